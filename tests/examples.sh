#!/usr/bin/env bash
# Runs examples, and checks that their pictures show plants.
# Usage: examples.sh PROGRAM...   (full paths)
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

# runs COMMAND...: leaves what it said in `log`.
runs() {
    "$@" >log 2>&1 || fail "$* said: $(cat log)"
}

in_window() {
    runs xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' "$@"
}

# shows_plants PICTURE SHARE: more than that share is green, and unlike the pixel beside it. Bare
# ground is green too, but flat.
shows_plants() {
    local share
    share=$(convert "$1" -alpha off -sample 100%x10% \
        -fx 'g > r && g > b && g != p[1,0].g' -format '%[fx:mean]' info:)
    awk "BEGIN { exit !($share > $2) }" || fail "plants cover $share of $1, and not $2"
}

for program in "$@"; do
    case ${program##*/} in
    server)
        runs "$program"
        grep -q '^At first: .* 100% hidden' log || fail "the grass hides nobody: $(cat log)"
        grep -q '^On the client: .* 0% hidden' log || fail "the client has no lane: $(cat log)"
        ;;
    deferred)
        VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation runs "$program" deferred.ppm
        grep -m 3 'Validation \(Error\|Warning\)' log && fail "the validation layer objects"
        shows_plants deferred.ppm 0.4
        ;;
    opengl)
        in_window "$program" opengl.ppm
        shows_plants opengl.ppm 0.5
        MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 \
            MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader in_window "$program" portable.ppm
        grep -q 'portable tier' log || fail "plain OpenGL 3.3 gave: $(cat log)"
        shows_plants portable.ppm 0.5
        ;;
    own_renderer)
        in_window "$program" trees.ppm
        shows_plants trees.ppm 0.15
        ;;
    raylib)
        in_window "$program" raylib.png
        shows_plants raylib.png 0.5
        ;;
    *) fail "$program is no example" ;;
    esac
done
