cmake_minimum_required(VERSION 3.21)
project(sward VERSION 0.1.0 LANGUAGES C)

option(SWARD_BUILD_RENDER "Build sward-render, which needs glslc and the Vulkan headers" ON)
option(SWARD_BUILD_IO "Build sward-io, which needs the libraries of file formats" ${PROJECT_IS_TOP_LEVEL})
option(SWARD_BUILD_APPS "Build the sward command and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(SWARD_BUILD_TESTS "Build the tests" OFF)
option(SWARD_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release)
    endif()
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-adds would let a plant's height differ from one CPU to the next.
    add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla
                        -Wundef -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings)
    # These let loops with square roots and comparisons use SIMD.
    add_compile_options(-fno-math-errno -fno-trapping-math)
    if(SWARD_WARNINGS_AS_ERRORS)
        add_compile_options(-Werror)
    endif()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(CGLM REQUIRED cglm)
find_path(SWARD_SIMDE simde/x86/avx2.h REQUIRED)
include(cmake/shaders.cmake)

add_subdirectory(src)
if(SWARD_BUILD_APPS)
    add_subdirectory(apps)
    add_subdirectory(bench)
endif()
if(SWARD_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
