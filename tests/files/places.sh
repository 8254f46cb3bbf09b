#!/usr/bin/env bash
# Map coordinates, lists' flags and inputs that must not be lost, through the command.
# Usage: places.sh SWARD
sward=$1
# shellcheck source=tests/common.sh
source "$(dirname "$0")/../common.sh"

# A tile that rises from 100 m in the north to 300 m in the south.
printf '\0\144\0\144\1\054\1\054' >N44W072.hgt
"$sward" info N44W072.hgt --json >info.json
holds info.json '[.width, .min, .max, .origin] == [2, 100, 300, [-72, 45]]'

printf 'Art;Breite;L\303\244nge;BHD\n"=ash;@b";44,75;-71,5;10\nelm;44,25;-71,5;20\nelm;;;\n' >trees.csv
refuses 1 '--column x=HEADING' info trees.csv
refuses 1 'no column is named "Hoehe"' info trees.csv --column height=Hoehe
refuses 2 '--column takes USE=HEADING' info trees.csv --column Art
columns=(--column species=Art --column latitude=Breite --column $'longitude=L\303\244nge'
    --column diameter=BHD)
"$sward" info trees.csv "${columns[@]}" --json >info.json 2>warnings.txt
holds info.json '.rows == 3 and .skipped == 1 and .species == 2'
[[ $(<warnings.txt) == *'give --diameter-unit'*'1 row is skipped, such as row 4'* ]] ||
    fail "$(<warnings.txt)"

# A world keeps its ground's coordinates, for exports, queries, edits and cameras.
"$sward" bake --heightmap N44W072.hgt --plants trees.csv "${columns[@]}" --diameter-unit in \
    --model-for elm=bush -o world.sward 2>/dev/null
"$sward" export world.sward -o out.csv
[[ $(awk -F, 'NR > 1 { printf "%s %.6f %.1f %.6f %.1f;", $2, $3, $4, $5, $6 }' out.csv) == \
    "\"'=ash;'@b\" -71.500000 150.0 44.750000 12.8;elm -71.500000 250.0 44.250000 20.1;" ]] ||
    fail "$(<out.csv)"
"$sward" export --heightmap N44W072.hgt --plants out.csv --model-for elm=bush -o again.csv
cmp out.csv again.csv
"$sward" export world.sward -o out.glb
"$sward" export --plants out.glb -o again.csv
cmp <(cut -d, -f 2-5,7- out.csv) <(cut -d, -f 2-5,7- again.csv)

# Surveyed trees move with their ground.
"$sward" export --heightmap N44W072.hgt --origin 10,0 --extent 200,400 --plants trees.csv \
    "${columns[@]}" -o moved.csv 2>/dev/null
[[ $(cut -d, -f 3-5 moved.csv | tail -n 2 | tr '\n' ' ') == '110,150,100 110,250,300 ' ]] ||
    fail "$(<moved.csv)"
"$sward" query world.sward --box=-71.5001,44.7499,-71.4999,44.7501 >counts.json
holds counts.json '.instances == 1'
"$sward" render world.sward --camera=-71.5,160,44.7496 --look-at=-71.5,155,44.75 --size 64x64 \
    -o tree.png --stats stats.json
holds stats.json '.instances_drawn == 1'
"$sward" edit world.sward fell --at=-71.5,44.25 --radius 2 >felled.json
holds felled.json '.felled == 1'
refuses 1 'no longitude and latitude, as the ground has: to use metres from its first sample, give --origin' \
    query --heightmap N44W072.hgt --box 0,0,500,500

# Nothing but a bake writes over a world, whatever its name, and nothing over a model's own files.
cp world.sward save
refuses 2 'save names a world file' export --plants out.csv -o save
refuses 2 'save names a world file' render -o out.png --stats save
printf 'mtllib paint.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n' >post.obj
echo 'newmtl a' >paint.mtl
refuses 2 'paint.mtl is an input' bake --model post.obj -o paint.mtl --force
refuses 2 'name it with --model' render post.obj -o out.png
"$sward" info post.obj --json >info.json
holds info.json '.triangles == 1 and .instances == 1 and .max == [1, 2, 0]'

# Past a scene's limits.
printf '[%.0s' {1..5000} >deep.json
refuses 1 'depth' info deep.json
truncate -s 65M long.json
refuses 1 'a scene file is at most' info long.json
