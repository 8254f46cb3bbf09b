# Compiles GLSL and embeds it. The target's sources can then include <HEADER>.h, in which a file
# such as strip.vert is sward_shader_strip_vert, with the fields of embedded_shader.h.in.
#
# It sets <HEADER>_FOLDER to where that header is.
#
#   FOLDER     where they are, in full
#   SPIRV      shaders that only Vulkan runs
#   BOTH      shaders that are also translated for OpenGL
#   PORTABLE  the same, compiled with SWARD_PORTABLE, as sward_shader_portable_*
#   TEXT      GLSL that is embedded as it is
#
# A source package has the results in generated/, and needs no shader tools.
add_custom_target(sward-shaders)

function(sward_generate_shader source kind name file)
    find_program(SWARD_GLSLC glslc REQUIRED)
    find_program(SWARD_SPIRV_CROSS spirv-cross REQUIRED)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_shader.cmake)
    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${name}.d)
    add_custom_command(
        OUTPUT ${file}
        COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -DKIND=${kind} -DNAME=${name} -DOUTPUT=${file}
                -DDEPFILE=${depfile} -DROOT=${PROJECT_SOURCE_DIR} -DGLSLC=${SWARD_GLSLC}
                -DSPIRV_CROSS=${SWARD_SPIRV_CROSS} -P ${script}
        DEPENDS ${source} ${script}
        DEPFILE ${depfile}
        COMMENT "Compiling shader ${name}"
        VERBATIM)
endfunction()

function(sward_embed_shaders target header)
    cmake_parse_arguments(PARSE_ARGV 2 given "" FOLDER "SPIRV;BOTH;PORTABLE;TEXT")
    set(folder ${PROJECT_SOURCE_DIR}/generated/${header})
    if(NOT EXISTS ${folder})
        set(generates ON)
        set(folder ${PROJECT_BINARY_DIR}/generated/${header})
    endif()
    foreach(kind SPIRV BOTH PORTABLE TEXT)
        foreach(source IN LISTS given_${kind})
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${given_FOLDER} NORMALIZE)
            cmake_path(GET source FILENAME name)
            if(kind STREQUAL PORTABLE)
                string(PREPEND name portable_)
            endif()
            string(MAKE_C_IDENTIFIER ${name} name)
            if(generates)
                sward_generate_shader(${source} ${kind} ${name} ${folder}/${name}.c)
            endif()
            list(APPEND files ${folder}/${name}.c)
            string(APPEND declarations "extern const sward_embedded_shader sward_shader_${name};\n")
        endforeach()
    endforeach()
    if(generates)
        configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_shader.h.in ${folder}/${header}.h)
        file(CONFIGURE OUTPUT ${folder}/declarations.h CONTENT "#include \"${header}.h\"\n")
        add_custom_target(${target}-shader-files DEPENDS ${files})
        add_dependencies(sward-shaders ${target}-shader-files)
        add_dependencies(${target} ${target}-shader-files)
    endif()
    target_sources(${target} PRIVATE ${files})
    target_include_directories(${target} PRIVATE ${folder})
    set(${header}_FOLDER ${folder} PARENT_SCOPE)
endfunction()
