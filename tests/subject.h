// Tests that run once for each back end and tier. Their arguments name those.
#ifndef TESTS_SUBJECT_H
#define TESTS_SUBJECT_H

#include "rig.h"

#include <sward/trees.h>

// Takes vulkan, opengl, opengl-3.3 or opengl-es, and then a tier.
void choose_subject(int count, char **arguments);

// The rig, with a third species of broadleaves that has none until a test plants some.
#define SUBJECT_TEST(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, subject_reset, rig_check_validation)
#define RUN_SUBJECT_TESTS(tests) cmocka_run_group_tests(tests, subject_create, rig_destroy)
int subject_create(void **state);
int subject_reset(void **state);

extern const sward_species_id subject_trees;
void scatter_trees(const test_rig *rig, float density, float radius);

// The default shot, smaller, drawn by the subject.
test_shot subject_shot(void);

#endif
