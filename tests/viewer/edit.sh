#!/usr/bin/env bash
# Each tool and its undo, unsaved work, reloading and resizing, in the real window.
# Usage: xvfb-run edit.sh SWARD   (a full path)
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/common.sh
source "$here/../common.sh"
# shellcheck source=tests/viewer/window.sh
source "$here/window.sh"
sward=$1
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation

convert -size 16x16 'xc:gray(50%)' -depth 8 mask.png
cat >plot.json <<'END'
{"ground": {"extent": [16, 16]}, "fire_speed": 0, "camera": [8, 4, 9], "look_at": [8, 0, 8],
 "species": [{"density": 40, "radius": 8, "map": "mask.png"},
             {"shape": "bush", "positions": [[8.1, 8.1]], "scale": [0.2, 0.2], "radius": 8}],
 "events": [{"time": 0.1, "do": "cut", "position": [2, 2], "radius": 1}]}
END
half=$(count grass plot.json 8 8)

save() {
    expect 'Saved kept.sward' xdotool key "$@" ctrl+s
}

# has GRASS TREES: the comparisons hold under the crosshair, in what was saved.
has() {
    local grass trees
    grass=$(count grass kept.sward 8 8 --time 1e4)
    trees=$(count instances kept.sward 8 8)
    is_true "$grass $1 && $trees $2" || fail "$grass blades and $trees trees are not $1 and $2"
}

# undoes KEY GRASS TREES: the tool does that, and undo takes it back even after a save.
undoes() {
    save "$1" e
    has "$2" "$3"
    save ctrl+z
    has "== $half" '== 1'
}

event_has_played() {
    save
    (($(count grass kept.sward 2 2) == 0))
}

open plot.json -o kept.sward --size 96x54 --tier portable
await event_has_played
undoes 1 '== 0' '== 1'
undoes 2 '< 5' '== 1'
undoes 3 "> 1.5 * $half" '== 1'
undoes 4 '== 0' '== 1'
undoes 5 "== $half" '== 2'
undoes 6 "== $half" '== 0'

# A tree that was planted, felled and brought back is still the one that undo takes away.
save 5 e 6 e ctrl+z ctrl+z
has "== $half" '== 1'

xdotool windowsize --sync "$window" 120 50
expect 'Wrote plot-001.png' xdotool key F6 F7 F8 F9 F3 F12
[[ $(identify -format %wx%h plot-001.png) == 120x50 ]] || fail "the picture did not follow the window"

# A broken map or scene is reported, and the work goes on in the old one.
xdotool key 1 e
cp plot.json good.json
expect mask.png eval 'echo broken >mask.png'
expect plot.json eval 'echo "{" >plot.json'
expect 'unsaved work' xdotool key ctrl+q
xdotool key Escape

convert -size 16x16 xc:white mask.png
expect 'unsaved work' cp good.json plot.json
expect Reloaded xdotool key y
has '== 0' '== 1'

# That save holds work that the new scene does not, so it is not replaced.
expect 'saved as plot-001.sward instead' xdotool key ctrl+s
has '== 0' '== 1'
(($(count grass plot-001.sward 8 8) > half)) || fail "the new map was not loaded"

expect 'unsaved work' xdotool key e ctrl+q
closes_after n
(($(count grass plot-001.sward 8 8) > half)) || fail "what was to be lost was saved"
