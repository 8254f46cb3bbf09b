# Builds as part of Sward, or by itself against an installed one. An example is left out where
# something that it needs is not found.
cmake_minimum_required(VERSION 3.21)
project(sward-examples C)

if(NOT TARGET sward::sward)
    find_package(sward 0.1 REQUIRED)
endif()

function(add_example name source)
    add_executable(example-${name} ${source})
    target_compile_features(example-${name} PRIVATE c_std_11)
    target_link_libraries(example-${name} PRIVATE ${ARGN})
    set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name})
endfunction()

add_example(server server.c sward::sward)

# These two link OpenGL's functions instead of loading them, which Windows does not allow.
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL QUIET)
find_package(glfw3 3.3 QUIET)
if(TARGET glfw AND TARGET OpenGL::GL AND NOT WIN32)
    add_example(own_renderer own_renderer.c sward::sward glfw OpenGL::GL)
    if(TARGET sward::render)
        add_example(opengl opengl.c sward::render glfw OpenGL::GL)
    endif()
endif()

find_package(raylib 6.0 QUIET)
if(raylib_FOUND AND TARGET sward::render)
    add_example(raylib raylib.c sward::render raylib)
endif()

find_package(Vulkan QUIET)
if(TARGET Vulkan::Vulkan AND TARGET Vulkan::glslc AND TARGET sward::render)
    add_example(deferred deferred/deferred.c sward::render Vulkan::Vulkan)
    target_include_directories(example-deferred PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    set(includes $<TARGET_PROPERTY:sward::sward,INTERFACE_INCLUDE_DIRECTORIES>)
    foreach(shader light.frag light.vert plants.frag stones.frag stones.vert)
        set(source ${CMAKE_CURRENT_SOURCE_DIR}/deferred/${shader})
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${shader}.inc)
        add_custom_command(
            OUTPUT ${output}
            COMMAND Vulkan::glslc -O --target-env=vulkan1.1 -mfmt=c "-I$<JOIN:${includes},;-I>"
                    -MD -MF ${output}.d -o ${output} ${source}
            DEPENDS ${source}
            DEPFILE ${output}.d
            COMMAND_EXPAND_LISTS VERBATIM)
        target_sources(example-deferred PRIVATE ${output})
    endforeach()
endif()
