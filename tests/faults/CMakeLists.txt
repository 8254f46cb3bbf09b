# What happens when the machine or the input fails.
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
sward_add_test(world_file test-support sward-host sward-io PkgConfig::SQLITE)
target_compile_definitions(test_world_file PRIVATE _XOPEN_SOURCE=700) # For fork and kill.
