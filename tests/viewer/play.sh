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
xdotool key 2 bracketright bracketright bracketright click 1
expect 'Saved lawn-001.sward' xdotool key ctrl+s
closes_after ctrl+q

(($(count grass lawn-001.sward "${cut[@]}") == 0)) || fail "the cut was not saved"
(($(count grass lawn-001.sward "${aim[@]}" --time 1e4) == 0)) || fail "nothing burnt"
(($(count grass lawn-001.sward "${eye[@]:0:2}" --time 1e4) > 20)) || fail "the rest did not stand"

# roughness PICTURE GEOMETRY
roughness() {
    convert "$1" -crop "$2" -colorspace gray -format '%[fx:standard_deviation]' info:
}

# The top of the window has nothing over it.
window_shows() {
    import -window "$window" window.png
    is_true "$(convert window.png "$1" -crop 256x48+0+0 +repage -scale 25% -metric RMSE -compare \
        -format '%[distortion]' info:) < 0.03"
}

echo 'not a picture' >lawn-001-001.png
open lawn-001.sward "${options[@]}" --camera "${cut[0]},3,${cut[1]}" --look-at "${cut[0]},0,${cut[1]}"
expect 'Wrote lawn-001-002.png' xdotool key F1 F12
await window_shows lawn-001-002.png
closes_after ctrl+q
[[ $(cat lawn-001-001.png) == 'not a picture' ]] || fail "a screenshot took a file's place"

# From above, stubble is smooth and the grass beside it is rough.
stubble=$(roughness lawn-001-002.png 40x40+108+52)
grass=$(roughness lawn-001-002.png 40x40+0+52)
is_true "2 * $stubble < $grass" || fail "the cut does not show: it has $stubble against $grass"
