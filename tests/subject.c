#include "subject.h"

const sward_species_id subject_trees = {3};

static const char *backend = "vulkan";
static sward_tier tier;

void choose_subject(int count, char **arguments)
{
    backend = count > 1 ? arguments[1] : backend;
    for (sward_tier known = SWARD_TIER_BEST; count > 2 && known <= SWARD_TIER_PORTABLE; ++known) {
        tier = strcmp(arguments[2], sward_tier_name(known)) == 0 ? known : tier;
    }
}

int subject_create(void **state)
{
    rig_create(state);
    test_rig *rig = *state;
    if (strcmp(backend, "vulkan") != 0) {
        const host_opengl_version older =
            strstr(backend, "-es") ? HOST_OPENGL_ES_3_0 : HOST_OPENGL_3_3;
        host_opengl_create(&rig->opengl, strchr(backend, '-') ? older : HOST_OPENGL_NEWEST, true);
    }
    const sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_TREE);
    return sward_world_add_species(rig->world, &desc, NULL).number ? 0 : -1;
}

void scatter_trees(const test_rig *rig, float density, float radius)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_TREE);
    desc.density = density;
    desc.radius = radius;
    desc.tree.same_model_as = subject_trees.number;
    assert_true(sward_world_change_species(rig->world, subject_trees, &desc, NULL));
}

int subject_reset(void **state)
{
    scatter_trees(*state, 0, 400);
    return rig_reset(state);
}

test_shot subject_shot(void)
{
    test_shot shot = default_shot();
    shot.camera.width = 320;
    shot.camera.height = 180;
    shot.opengl = strcmp(backend, "vulkan") != 0;
    shot.tier = tier;
    return shot;
}
