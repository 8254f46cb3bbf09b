#!/usr/bin/env bash
# Trees through the command. Usage: forests.sh SWARD WORLDS-FOLDER
sward=$1
worlds=$2
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

"$sward" bake "$worlds/orchard/scene.json" -o orchard.sward
"$sward" query orchard.sward --box 100,100,160,140 >counts.json
holds counts.json '.instances == 100 and .species[0].plants == 0 and .grass == 0'
"$sward" render orchard.sward --size 320x180 -o orchard.png --stats stats.json
holds stats.json '.instances_drawn > 20 and .instance_reach == null'

# Felling takes the circle's trees, and leaves the others as they were.
"$sward" export orchard.sward -o before.csv
[[ $(head -n 1 before.csv) == id,species,x,y,z,* ]] || fail "the columns are $(head -n 1 before.csv)"
"$sward" edit orchard.sward fell --at 100,100 --radius 40 >felled.json
"$sward" export orchard.sward -o after.csv
awk -F, 'NR == 1 || ($3 - 100) ^ 2 + ($5 - 100) ^ 2 > 1600' before.csv | cmp - after.csv
holds felled.json ".felled == $(wc -l <before.csv) - $(wc -l <after.csv) and .felled > 60"
"$sward" edit orchard.sward fell --at=100,100 --radius=40 >felled.json
holds felled.json '.felled == 0'

# The same world, as an earlier build saved it.
"$sward" export "$worlds/format-1-trees.sward" -o stored.csv
cmp <(cut -d, -f 1-5,7- stored.csv) <(cut -d, -f 1-5,7- after.csv)

# A list reads back to the same trees, and a name never becomes a formula.
grep -q ",'=apple," after.csv || fail "the apples' name is not guarded"
"$sward" export --plants after.csv -o again.csv
cmp <(cut -d, -f 2-5,7- after.csv | sort) <(cut -d, -f 2-5,7- again.csv | sort)

"$sward" export orchard.sward -o orchard.glb
head -c $((20 + $(od -An -j 12 -N 4 -t u4 orchard.glb))) orchard.glb | tail -c +21 >gltf.json
holds gltf.json "[.accessors[.nodes[].extensions.EXT_mesh_gpu_instancing.attributes.SCALE].count]
    | add == $(wc -l <after.csv) - 1"
"$sward" render --model orchard.glb --blades 0 --size 160x90 -o model.png --stats stats.json
holds stats.json '.instances_drawn > 100'

# A lone list gives a picture of its trees, wherever they are, at their own heights.
printf 'Survey\nX;Y;Height\n747000,5;4308000;20\n747010;4308005;8\n;;\n;3;4\n' >survey.csv
"$sward" render --plants survey.csv --size 160x90 -o survey.png --stats stats.json 2>warnings.txt
holds stats.json '.instances_drawn == 2'
grep -q '1 row is skipped' warnings.txt || fail "$(cat warnings.txt)"
"$sward" export --plants survey.csv -o heights.csv 2>/dev/null
[[ $(awk -F, 'NR > 1 { printf "%s %.1f;", $3, $6 }' heights.csv) == '747000.5 20.0;747010 8.0;' ]] ||
    fail "$(cat heights.csv)"

# Rows that cannot stand as they were listed are named.
printf 'x,z,species\n5,5,oak\n500,5,birch\n' >mixed.csv
echo '{"ground": {"extent": [99, 99]}, "plants": "mixed.csv",
    "species": [{"name": "oak", "look": "tree"}]}' >mixed.json
for output in 'bake -o mixed.sward' 'export -o one.csv'; do
    read -ra words <<<"$output"
    "$sward" "${words[@]}" mixed.json 2>warnings.txt
    [[ $(<warnings.txt) == *'such as "birch"'*'1 trees do not show'* ]] || fail "$(<warnings.txt)"
done

# A tree with a height of its own counts once, on the ground or off it.
echo '{"ground": {"extent": [99, 99]}, "species": [{"positions": [[5, 2, 5], [900, 2, 5]]}]}' >far.json
"$sward" query far.json --box 0,0,1000,1000 >counts.json
holds counts.json '.instances == 2'

echo '{"species": [{"shape": "bush"}]}' >endless.json
"$sward" export endless.json --box 0,0,100,100 -o some.csv
refuses 1 'give a smaller box' export endless.json -o all.csv
refuses 2 'cannot end in .txt' export orchard.sward -o trees.txt
refuses 2 'is an input' export --plants after.csv -o after.csv
refuses 1 'not a world file' edit endless.json fell --at 0,0 --radius 1
refuses 2 'burn or fell' edit orchard.sward chop --at 0,0 --radius 1
echo '{"species": [{"shape": "bush", "spacing": 10, "density": 1}]}' >crowded.json
refuses 1 'density at their spacing' info crowded.json
