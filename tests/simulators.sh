#!/usr/bin/env bash
# Cameras, poses and labels, on both back ends. Usage: simulators.sh SWARD
sward=$1
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

# label FILE OD-TYPE PIXEL [PARTS]: in a picture 96 pixels wide, as "COLUMN,ROW".
label() {
    local size=$((${2:1} * ${4:-1}))
    od -An -t "$2" -j $((128 + (${3#*,} * 96 + ${3%,*}) * size)) -N $size "$1" | xargs
}

near() {
    jq -en "$1 - $2 | fabs < $3" >/dev/null || fail "$1 is not within $3 of $2"
}

cat >scene.json <<'END'
{"species": [{"density": 20, "radius": 15}, {"look": "tree", "name": "oak", "density": 0}],
 "plants": "trees.csv",
 "events": [{"time": 0.5, "do": "cut", "position": [0, 14], "radius": 3, "height": 0.1}]}
END
printf 'Plot 7\nx,z\n40,-40\n\n0,0\n' >trees.csv
printf '\xef\xbb\xbfTime (s);X;Y;Z;Yaw;Pitch\r\n0;0;2;20;0;0\r\n1,5;0;2;20;0;0\r\n2;100;10;0;90;-90\r\n' >poses.csv

for backend in vulkan opengl; do
    "$sward" render scene.json --backend $backend --size 96x64 --poses poses.csv -o $backend-#.png \
        --intrinsics 200,200,30,20 --exact --stats stats.json --depth depth-#.npy \
        --normals normals-#.npy --species species-#.npy --ids ids-#.npy --rows rows-#.npy
    holds stats.json ".backend == \"$backend\""
    [[ $(head -c 128 normals-0.npy | tail -c 118) == *"'<f4'"*"(64, 96, 3)"* ]] || fail "bad header"

    # The trunk is on the camera's axis, and the sky beside it.
    near "$(label depth-0.npy f4 30,20)" 19.7 0.4
    [[ $(label species-0.npy u1 30,20) == 2 && $(label rows-0.npy u4 30,20) == 5 ]] || fail "no trunk"
    [[ $(label depth-0.npy f4 90,18) == inf && $(label ids-0.npy u8 90,18) == 0 ]] || fail "no sky"
    "$sward" export scene.json --box=-1,-1,1,1 -o tree.csv
    [[ $(label ids-0.npy u8 30,20) == $(tail -n 1 tree.csv | cut -d , -f 1) ]] || fail "another id"

    # From 10 m straight down, most pixels are bare ground.
    near "$(od -An -v -t f4 -w4 -j 128 depth-2.npy | jq -s max)" 10 0.001
    near "$(od -An -v -t f4 -w12 -j 128 normals-2.npy | awk '{ print $2 }' | jq -s 'sort[3000]')" 1 0.001

    "$sward" render scene.json --backend $backend --size 96x64 --poses poses.csv --frames 1:1 \
        --intrinsics 200,200,30,20 --exact -o part-#.png --ids part-#.npy
    cmp part-1.npy ids-1.npy || fail "a part of the sequence has other labels"
    cmp part-1.png $backend-1.png || fail "a part of the sequence has another picture"
done

# The three ways to turn a camera agree: to +X, and rolled a quarter turn clockwise.
printf 'time,x,y,z,yaw,pitch,roll\n0,-20,2,0,-90,0,90\n' >angles.csv
printf 'time,x,y,z,look_x,look_y,look_z,roll\n0,-20,2,0,0,2,0,90\n' >look.csv
printf 'time,x,y,z,qx,qy,qz,qw\n0,-20,2,0,0.5,-0.5,-0.5,0.5\n' >quaternion.csv
small=(scene.json --size 96x64 --tier portable)
for way in angles look quaternion; do
    "$sward" render "${small[@]}" --poses $way.csv --fov 90 -o $way#.png --depth $way#.npy
    near "$(label ${way}0.npy f4 48,32)" 19.7 0.6
    [[ $(label ${way}0.npy f4 2,60) == inf && $(label ${way}0.npy f4 94,60) != inf ]] || fail "$way rolls wrongly"
done

"$sward" render "${small[@]}" --poses look.csv --fov 90 --seed 5 -o seed#.png
"$sward" render "${small[@]}" --poses look.csv --fov 90 --sun 270,10 -o sun#.png
cmp -s seed0.png look0.png && fail "the seed changes nothing"
cmp -s sun0.png look0.png && fail "the sun changes nothing"

printf 'time,x,y,z,yaw\n1,0,2,0,0\n0,0,2,0,0\n' >backward.csv
printf 'time,x,y,z\n0,0,2,0\n' >blind.csv
refuses 1 "row 3: its time is earlier" render --poses backward.csv -o out.png
refuses 1 "the camera's way" render --poses blind.csv -o out.png
refuses 2 "frames 0 to 2" render --poses poses.csv --frames 0:3 -o out.png
refuses 2 "does not go with --poses" render --poses poses.csv --time 1 -o out.png
refuses 2 "does not go with --intrinsics" render --fov 50 --intrinsics 9,9,0,0 -o out.png
refuses 2 "both name" render --depth a.npy --ids a.npy -o out.png
refuses 2 "ends in .npy" render --depth depth.png -o out.png
