# Writes one shader as a C file. shaders.cmake runs this.
#
# One text serves OpenGL 3.3, 4.3 and ES 3.0. The older two cannot number a binding or a varying,
# so the numbers go into names, which the program looks up once it has linked:
#
#   sward_texture_N  sward_vert_block_N  sward_frag_block_N  sward_comp_block_N  sward_output_N
#
# It also defines SWARD_CONSTANT_N, SWARD_OUTPUT(N) and SWARD_FIX_DEPTH before the text.
function(translate spirv_file stage result)
    execute_process(
        COMMAND ${SPIRV_CROSS} ${spirv_file} --version 430 --fixup-clipspace
                --no-support-nonzero-baseinstance --remove-unused-variables
        OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    set(id "(_[0-9]+)")
    set(location "layout\\(location = ([0-9]+)\\)")
    set(outward "out")
    if(stage STREQUAL frag)
        set(outward "in")
        string(REGEX REPLACE "${location} out ([a-z0-9]+) ${id}"
            "#define \\3 sward_output_\\1\nSWARD_OUTPUT(\\1) \\2 \\3" text "${text}")
    endif()
    string(REGEX REPLACE "${location} ([a-z ]*${outward} [a-z0-9]+) ${id}"
        "#define \\3 sward_varying_\\1\n\\2 \\3" text "${text}")

    # A host's function stands in for reading a sampler3D, which survives the optimiser.
    if(text MATCHES "uniform sampler3D ${id}")
        string(REPLACE "textureLod(${CMAKE_MATCH_1}," "SWARD_HOOK(" text "${text}")
        string(REGEX REPLACE "[^\n]*uniform sampler3D[^\n]*" "" text "${text}")
    endif()
    string(REGEX REPLACE "layout\\(binding = ([0-9]+)\\) (uniform [a-zA-Z0-9]+) ${id}"
        "#define \\3 sward_texture_\\1\n\\2 \\3" text "${text}")
    string(REGEX REPLACE "layout\\(binding = ([0-9]+), std140\\) uniform [_0-9]+"
        "layout(std140) uniform sward_${stage}_block_\\1" text "${text}")
    string(REGEX REPLACE "const ([a-z]+) ${id} = SPIRV_CROSS_CONSTANT_ID_([0-9]+)"
        "const \\1 \\2 = \\1(SWARD_CONSTANT_\\3)" text "${text}")
    string(REPLACE "gl_Position.z = 2.0 * gl_Position.z - gl_Position.w" "SWARD_FIX_DEPTH"
        text "${text}")
    string(REPLACE "#version 430\n" "" text "${text}")
    string(REGEX REPLACE "\n +" "\n" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

set(words "0,")
if(KIND STREQUAL TEXT)
    file(READ ${SOURCE} glsl)
    file(WRITE ${DEPFILE} "${OUTPUT}: ${SOURCE}\n")
else()
    if(KIND STREQUAL PORTABLE)
        set(defines -DSWARD_PORTABLE)
    endif()
    set(spirv_file ${DEPFILE}.spv)
    execute_process(
        COMMAND ${GLSLC} -O -Werror --target-env=vulkan1.1 ${defines} -I ${ROOT}/include
                -I ${ROOT}/apps -MD -MF ${DEPFILE} -MT ${OUTPUT} -o ${spirv_file} ${SOURCE}
        COMMAND_ERROR_IS_FATAL ANY)
    file(READ ${spirv_file} words HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${words}")
    if(NOT KIND STREQUAL SPIRV)
        string(REGEX MATCH "[a-z]+$" stage ${SOURCE})
        translate(${spirv_file} ${stage} glsl)
        file(WRITE ${DEPFILE}.${stage} "${glsl}")
    endif()
endif()

# As bytes, since compilers limit the length of a string.
string(HEX "${glsl}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include \"declarations.h\"
static const uint32_t spirv[] = {${words}};
static const char glsl[] = {${bytes}0};
const sward_embedded_shader sward_shader_${NAME} = {spirv, sizeof spirv, glsl};
")
