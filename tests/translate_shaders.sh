#!/usr/bin/env bash
# SPIRV-Cross can write invalid GLSL and still succeed, so this checks what it writes for OpenGL.
# Usage: translate_shaders.sh SOURCE-FOLDER
root=$1
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

# translates SHADER SPIRV-CROSS-OPTION...
translates() {
    local shader=$1 translated
    shift
    translated=$(basename "$shader")
    glslc -O -I "$root/include" -I "$root/apps" -o shader.spv "$shader"
    spirv-cross shader.spv "$@" --output "$translated"
    glslangValidator "$translated" || fail "$shader with $*"
}

translates "$root/tests/shaders/portable.vert" --version 330 --no-420pack-extension
translates "$root/tests/shaders/portable.vert" --version 300 --es
translates "$root/tests/shaders/portable_tree.vert" --version 330 --no-420pack-extension
translates "$root/tests/shaders/portable_tree.vert" --version 300 --es
for shader in "$root"/shaders/{cull_*.comp,model.*,plan.comp,grow_strips.comp,*_strip.*} \
    "$root"/shaders/trees/{build_*,cull_*,host_*.comp,impostor.*,tree.*}; do
    translates "$shader" --version 430 --no-support-nonzero-baseinstance
done
