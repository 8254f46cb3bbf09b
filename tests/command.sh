#!/usr/bin/env bash
# The sward command, as a user meets it. Usage: command.sh SWARD
sward=$1
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

small=(--size=160x90 --radius 30)

"$sward" render --size=160x90 -o demo.png --stats stats.json
holds stats.json '.tier == "raster" and .grass_drawn > 1000 and .instances_drawn > 10000 and .device
    and .milliseconds.shadows > 0'
"$sward" info demo.png --json >info.json
holds info.json '.width == 160 and .height == 90 and .max > .min'

# From the air no blade is a triangle, so the picture repeats to the bit.
printf '\377%.0s' {1..16} >full.raw
aerial=("${small[@]}" --density full.raw --extent '99,99' --camera '55,9,55' --look-at '50,0,40')
"$sward" render "${aerial[@]}" -o demo.png
"$sward" render "${aerial[@]}" -o again.png
cmp -s demo.png again.png || fail "the same command drew two pictures"
"$sward" render "${aerial[@]}" -o again.png --time 2.5
cmp -s demo.png again.png && fail "the wind did not move"
"$sward" render "${aerial[@]}" -o again.png --tier compute --style stylised --stats stats.json
holds stats.json '.tier == "compute" and .grass_as_triangles == .grass_drawn'

ln -s again.png link.png
"$sward" render "${aerial[@]}" -o link.png
[[ -L link.png ]] || fail "the link was replaced"
cmp -s demo.png again.png || fail "the picture did not reach the link's target"

# White ground of 4 by 4 samples, and a mask whose left half is black.
printf '\377%.0s' {1..16} >ground.raw
printf '\0\0\377\377%.0s' {1..4} >mask.raw
maps=(--heightmap ground.raw --density mask.raw --origin '-500,100' --extent '200,200'
    --height-range '5,25')
"$sward" render "${small[@]}" "${maps[@]}" -o map.png --stats stats.json
holds stats.json '.grass_drawn > 0 and (.camera[1] - 26.7 | fabs) < 0.001'
for side in '-470 == 0' '-330 > 1000'; do
    "$sward" render "${small[@]}" "${maps[@]}" -o map.png --stats stats.json \
        --camera "${side%% *},27,200" --look-at "${side%% *},25,190"
    holds stats.json ".grass_drawn ${side#* }"
done

head -c 300 demo.png >cut.png
printf 'abc' >odd.raw
refuses 1 'absent.png: No such file' render --heightmap absent.png -o out.png
refuses 1 'cut.png: cannot read the PNG' render --density cut.png -o out.png
refuses 1 '--raw-size' info odd.raw
refuses 1 '--density-channel' render --density demo.png -o out.png
refuses 1 'must be grey' render --heightmap demo.png -o out.png
refuses 1 'cannot write absent/out.png' render "${aerial[@]}" -o absent/out.png
VK_DRIVER_FILES=absent.json VK_ICD_FILENAMES=absent.json refuses 1 'no Vulkan device' \
    render "${aerial[@]}" -o out.png

refuses 2 'expected a command'
refuses 2 "unknown command 'draw'" draw
refuses 2 '--hieghtmap: unknown option' render --hieghtmap a.png -o out.png
refuses 2 'needs -o' render
refuses 2 'writes a PNG' render -o out.jpg
refuses 2 "--size takes WxH, not '640'" render --size 640 -o out.png
refuses 2 '--size takes numbers from 1 to 16384' render --size 99999x1 -o out.png
refuses 2 '--camera takes X,Y,Z' render --camera 1,2,3,4 -o out.png
refuses 2 '--time takes numbers' render --time nan -o out.png
refuses 2 '--tier takes raster|compute' render --tier fast -o out.png
refuses 2 'camera to its target' render --density full.raw --camera 1,2,3 --look-at 1,2,3 -o out.png
refuses 2 'would be overwritten' render --density demo.png -o ./demo.png
