// Files that a test types, in its working folder.
#ifndef TESTS_FILES_TEXT_FILES_H
#define TESTS_FILES_TEXT_FILES_H

#include "support.h"

#include <sward/scene.h>

static inline const char *put_text(const char *path, const char *text)
{
    assert_true(sward_write_file(path, text, strlen(text), NULL));
    return path;
}

// Exactly one of them has the words.
static inline void assert_warned(const char *const *warnings, uint32_t count, const char *words)
{
    int found = 0;
    for (uint32_t i = 0; i < count; ++i) {
        found += strstr(warnings[i], words) != NULL;
    }
    assert_int_equal(found, 1);
}

#endif
