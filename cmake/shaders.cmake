# Compiles GLSL and embeds it. The target's sources can then include <HEADER>.h, in which a file
# such as strip.vert is the array of SPIR-V words strip_vert.
function(sward_embed_shaders target header)
    find_program(SWARD_GLSLC glslc REQUIRED)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
    set(declarations "#include <stdint.h>\n")
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} array)
        set(words ${folder}/${name}.inc)
        add_custom_command(
            OUTPUT ${words}
            COMMAND ${SWARD_GLSLC} -O -Werror --target-env=vulkan1.1 -mfmt=c
                    -I ${PROJECT_SOURCE_DIR}/include -I ${PROJECT_SOURCE_DIR}/apps
                    -MD -MF ${words}.d -o ${words} ${source}
            DEPENDS ${source}
            DEPFILE ${words}.d
            COMMENT "Compiling shader ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE ${words})
        string(APPEND declarations "static const uint32_t ${array}[] =\n#include \"${name}.inc\"\n;\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/${header}.h CONTENT "${declarations}")
    target_include_directories(${target} PRIVATE ${folder})
endfunction()
