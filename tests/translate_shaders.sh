#!/usr/bin/env bash
# SPIRV-Cross can write invalid GLSL and still succeed, and drivers accept more than they should. So
# this holds the build's text for OpenGL to the reference compiler. Usage: translate_shaders.sh FOLDER
folder=$1
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

# compiles FILE FIRST-LINES
compiles() {
    local copy=shader.${1##*.}
    {
        echo "$2"
        echo '#define fma(a, b, c) ((a) * (b) + (c))'
        echo '#define SWARD_OUTPUT(n) layout(location = n) out'
        echo '#define SWARD_FIX_DEPTH'
        echo '#define SWARD_HOOK(root, level) vec4(root, level)'
        printf '#define SWARD_CONSTANT_%d 1\n' 0 1 2 3 4
        cat "$1"
    } >"$copy"
    glslangValidator "$copy" >log || fail "$1 under ${2%%$'\n'*}: $(cat log)"
}

es=$(printf '#version 300 es\n' && printf 'precision highp %s;\n' float int {,u}sampler2D sampler2DArray)
for text in "$folder"/*.d.{comp,vert,frag}; do
    compiles "$text" '#version 430 core'
    case ${text##*/} in
    *.comp | *_strip_vert* | model_vert* | tree_* | impostor_*) [[ $text == */portable_* ]] || continue ;;
    esac
    compiles "$text" '#version 330 core'
    compiles "$text" "$es"
done
