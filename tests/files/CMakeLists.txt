# The files that people bring.
include(${PROJECT_SOURCE_DIR}/cmake/file-formats.cmake)
sward_find_file_formats(REQUIRED)
add_compile_definitions(_XOPEN_SOURCE=700 SAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/samples")
foreach(name elevations images lists model_files)
    sward_add_test(${name} test-support sward-io sward::file-formats)
endforeach()
sward_add_test(tree_files test-support sward-io)
add_test(NAME places COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/places.sh $<TARGET_FILE:sward-command>)
add_test(NAME real_files COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/real_files.sh
         $<TARGET_FILE:sward-command> ${PROJECT_SOURCE_DIR}/../shared/data)
set_tests_properties(real_files PROPERTIES SKIP_RETURN_CODE 77)
