# The files that people bring.
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
sward_add_test(images test-support sward-io PkgConfig::SPNG)
sward_add_test(tree_files test-support sward-io)
add_test(NAME real_files COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/real_files.sh
         $<TARGET_FILE:sward-command> ${PROJECT_SOURCE_DIR}/../shared/data)
set_tests_properties(real_files PROPERTIES SKIP_RETURN_CODE 77)
