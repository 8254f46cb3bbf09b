#!/usr/bin/env bash
# Ready species, and the light that the command draws them in. Usage: looks.sh SWARD
sward=$1
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

# grey PICTURE GEOMETRY: its mean there, 0..1.
grey() {
    convert "$1" -crop "$2" -colorspace Gray -format '%[fx:mean]' info:
}

words='["lawn", "meadow", "tall_grass", "wheat", "reeds", "flowers", "stylised"]'
echo "{\"ground\": {\"extent\": [40, 40]}, \"species\": $words}" >ready.json
"$sward" bake ready.json -o ready.sward
"$sward" query ready.sward --box 10,10,20,20 >count.json
holds count.json "[.species[].name] == $words and
    ([[.species[].plants], [900, 256, 140, 40, 14, 8, 160]] | transpose |
        all(.[0] / .[1] / 100 | . > 0.95 and . < 1.05))"

echo '{"species": [{"kind": "wheat", "name": "barley", "density": 10}, "birch"]}' >changed.json
"$sward" query changed.json --box 0,0,100,100 >count.json
holds count.json '.species[0].name == "barley" and (.grass - 100000 | fabs) < 2000 and .instances > 50'
echo '{"species": ["weat"]}' >wrong.json
refuses 1 'lawn|meadow' query wrong.json --box 0,0,1,1

# The tree is behind the camera, with the sun behind it. Its shadow lies on blades, and on the turf
# where they end.
cat >shade.json <<'END'
{"species": [{"kind": "meadow", "radius": 14}, {"kind": "oak", "positions": [[0, 0]], "scale": [1, 1]}],
 "wind": {"strength": 0}, "camera": [0, 5, -10], "look_at": [0, 0, -21]}
END
for backend in vulkan opengl; do
    "$sward" render shade.json --backend $backend --sun 180,20 --size 160x90 -o shade.png
    for row in 60 32; do
        jq -en "$(grey shade.png "10x4+75+$row") < 0.6 * $(grey shade.png "6x4+0+$((row < 40 ? row : 40))")" \
            >/dev/null || fail "$backend has no shadow on row $row"
    done
done
