#!/usr/bin/env bash
# Timed events, sequences, cuts and burns through the command. Usage: events.sh SWARD WORLDS-FOLDER
sward=$1
worlds=$2
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

# standing SOURCE [OPTION...]
standing() {
    "$sward" query --box 0,0,80,80 "$@" | jq .grass
}

moor=$worlds/moor/scene.json
whole=$(standing "$moor")
((whole == 384000)) || fail "the moor has $whole plants"
cut=$((whole - $(standing "$moor" --time 0.5)))
((cut > 720 && cut < 810)) || fail "a circle of 2 m took $cut plants"
burnt=$(standing "$moor" --time 20)
((burnt < whole - 10000 && burnt == $(standing "$moor" --time 25))) || fail "the fire left $burnt plants"
(($(standing "$moor" --time 1e9) == whole)) || fail "the moor did not regrow"

# A sequence is the same however it is split, and from the scene as from its world file.
"$sward" bake "$moor" -o moor.sward
picture=(--size 160x90 --tier raster --fps 4)
"$sward" render "$moor" "${picture[@]}" --frames 0:9 -o all.png
"$sward" render moor.sward "${picture[@]}" --frames=8:9 -o 'part-##.png'
[[ $(echo all*.png) == all0000.png*all0009.png ]] || fail "the frames are $(echo all*.png)"
cmp all0008.png part-08.png
cmp all0009.png part-09.png
! cmp -s all0008.png all0009.png || fail "nothing moves"

# Edits are saved, and do nothing the second time.
"$sward" edit moor.sward cut --at 20,20 --radius 5 >cut.json
"$sward" edit moor.sward burn --at 22,20 --radius 5 >burnt.json
holds cut.json '.cut > 4600 and .cut < 4800'
holds burnt.json '.burnt > 1100 and .burnt < 1300'
(($(standing moor.sward) == whole - $(jq .cut cut.json) - $(jq .burnt burnt.json))) || fail "an edit was lost"
"$sward" edit moor.sward cut --at 20,20 --radius 5 --height 0.2 >cut.json
holds cut.json '.cut == 0'
refuses 1 "--force" bake "$moor" -o moor.sward
"$sward" edit moor.sward burn --at 0,0 --radius 1e6 >burnt.json
(($(standing moor.sward) == 0)) || fail "not all of it burnt"

# A world that an earlier build saved in mid-fire goes on as the scene does.
for time in 10 19; do
    (($(standing "$worlds/format-1-fire.sward" --time $time) == $(standing "$moor" --time $time))) ||
        fail "the stored fire differs at $time s"
done

refuses 2 "cut, burn or fell" edit moor.sward mow --at 0,0 --radius 1
refuses 2 "--height" edit moor.sward burn --at 0,0 --radius 1 --height 1
refuses 2 "lesser first" render "$moor" --frames 5:2 -o bad.png
refuses 2 "needs --frames" render "$moor" --fps 5 -o bad.png

# bad_event WORDS JSON
bad_event() {
    echo "{\"events\": [{\"do\": \"wind\"}, $2]}" >bad.json
    refuses 1 "$1" query bad.json --box 0,0,1,1
}
bad_event 'events[1] needs the key "do"' '{"time": 1}'
bad_event 'events[1] needs the key "radius"' '{"do": "cut", "position": [0, 0]}'
bad_event 'unknown key "height"' '{"do": "ignite", "position": [0, 0], "radius": 1, "height": 1}'
bad_event 'events[1] needs the key "position"' '{"do": "extinguish", "radius": 1}'
bad_event "events[1]: the wind's strength" '{"do": "wind", "strength": -1, "time": 99}'
bad_event "events[1]: the number of points" '{"do": "body", "path": []}'
bad_event "degrees from 0 to 360" '{"do": "cut", "shape": "arc", "position": [0, 0], "radius": 1, "angle": 400}'
