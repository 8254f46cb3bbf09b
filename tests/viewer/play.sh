#!/usr/bin/env bash
# Walks, cuts, burns and saves in the real window, and finds the cut when it is opened again.
# Usage: xvfb-run play.sh SWARD BACKEND   (a full path)
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/common.sh
source "$here/../common.sh"
# shellcheck source=tests/viewer/window.sh
source "$here/window.sh"
sward=$1
options=(--backend "$2" --size 256x144)

cat >lawn.json <<'END'
{"ground": {"extent": [30, 400]}, "species": [{"density": 40, "radius": 10}], "fire_speed": 0,
 "wind": {"strength": 0}, "camera": [15, 1.7, 390], "look_at": [15, 0, 387]}
END
DISPLAY='' refuses 1 'no display' view lawn.json

has_walked() {
    locate
    is_true "${eye[1]} < 388"
}

has_stopped() {
    local before=${eye[1]}
    locate
    [[ ${eye[1]} == "$before" ]]
}

open lawn.json "${options[@]}"
xdotool keydown w
await has_walked
xdotool keyup w
await has_stopped

# The first click only takes the mouse.
xdotool mousemove --window "$window" 128 72 click 1
locate
xdotool click 1
locate
cut=("${aim[@]}")

has_turned() {
    locate
    is_true "${aim[0]} > ${cut[0]} + 2.5"
}

xdotool mousemove_relative 700 0
await has_turned
xdotool key 2 bracketright bracketright bracketright bracketright bracketright click 1
expect 'Saved lawn-001.sward' xdotool key ctrl+s
closes_after ctrl+q

(($(count grass lawn-001.sward "${cut[@]}") == 0)) || fail "the cut was not saved"
(($(count grass lawn-001.sward "${aim[@]}" --time 1e4) == 0)) || fail "nothing burnt"
(($(count grass lawn-001.sward "${eye[@]:0:2}" --time 1e4) > 20)) || fail "the rest did not stand"

# roughness PICTURE GEOMETRY: from green to red.
roughness() {
    convert "$1" -crop "$2" -colorspace Lab -channel G -separate -format '%[fx:standard_deviation]' info:
}

# The top left corner has nothing over it.
window_shows() {
    import -window "$window" window.png
    is_true "$(convert window.png "$1" -crop 48x48+0+0 +repage -metric RMSE -compare \
        -format '%[distortion]' info:) < 0.02"
}

echo 'not a picture' >lawn-001-001.png
open lawn-001.sward "${options[@]}" --camera "${cut[0]},3,${cut[1]}" --look-at "${cut[0]},0,${cut[1]}"
expect 'Wrote lawn-001-002.png' xdotool key F1 F6 F12
await window_shows lawn-001-002.png

# A file that was baked anew meanwhile is not saved over, and the work is not lost either.
xdotool key e
locate
expect 'unsaved work' "$sward" bake lawn.json --force -o lawn-001.sward
xdotool key ctrl+q
closes_after y
(($(count grass lawn-001.sward "${cut[@]}") > 20)) || fail "the new bake was replaced"
(($(count grass lawn-001-001.sward "${cut[@]}") == 0)) || fail "the work was not saved beside it"
[[ $(cat lawn-001-001.png) == 'not a picture' ]] || fail "a screenshot took a file's place"

# From above, stubble is smooth, and blades in their LODs' colours are not.
stubble=$(roughness lawn-001-002.png 40x40+108+52)
grass=$(roughness lawn-001-002.png 40x40+0+52)
is_true "2 * $stubble < $grass" || fail "the cut does not show: it has $stubble against $grass"
