# What happens when the machine or the input fails.
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
add_library(test-sample STATIC disk.c sample.c)
target_compile_definitions(test-sample PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test-sample PUBLIC test-support sward-io PkgConfig::SQLITE)
sward_add_test(world_file test-support sward-host sward-io PkgConfig::SQLITE)
target_compile_definitions(test_world_file PRIVATE _XOPEN_SOURCE=700) # For fork and kill.

# Any tests/*/fuzz_NAME.c is a fuzzer: see fuzz.h. A build without libFuzzer only compiles them.
add_library(test-fuzz STATIC exercise.c fuzz.c)
target_include_directories(test-fuzz PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-fuzz PUBLIC test-sample)
file(GLOB fuzzers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/*/fuzz_*.c)
foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM name)
    if(SWARD_SANITIZE MATCHES fuzzer)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE test-fuzz)
endforeach()
