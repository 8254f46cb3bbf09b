// The library asks for a setting by its key in a scene file. With loose files, that is a flag.
#ifndef APP_HINTS_H
#define APP_HINTS_H

#include <sward/base.h>

_Noreturn void fail_on_file(const sward_error *error, bool in_scene);
void print_warnings(const char *const *warnings, uint32_t count, bool in_scene);

#endif
