#!/usr/bin/env bash
# Scene files and world files, through the command. Usage: scenes.sh SWARD WORLDS
sward=$1
worlds=$2
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

view=(--size 160x90 --camera '20,16,26' --look-at '20,2,14')

# The scene uses every kind of key, and lies in a folder of its own.
cp -r "$worlds/garden" .
"$sward" query garden/scene.json --box -99,-99,99,99 >scene.json.out
holds scene.json.out '.grass == ([.species[].plants] | add) and all(.species[]; .plants > 100)'
"$sward" render garden/scene.json "${view[@]}" -o scene.png

"$sward" bake garden/scene.json -o garden.sward --progress 2>progress.txt
grep -q '100%' progress.txt || fail "the bar never filled"
mv garden elsewhere
"$sward" bake garden.sward -o copy.sward

# Worlds that earlier releases stored must go on giving what the scene does.
cp "$worlds"/format-?.sward .
for world in garden.sward copy.sward format-?.sward; do
    "$sward" query "$world" --box 99,99,-99,-99 | cmp -s - scene.json.out || fail "$world has other plants"
    "$sward" render "$world" "${view[@]}" -o world.png
    cmp -s scene.png world.png || fail "$world draws another picture"
    "$sward" info "$world" --json >info.json
    holds info.json '.kind == "world" and .format == 1 and .extent == [40, 30] and .exclusions == 4
        and [.species[].look] == ["natural", "stylised", "modelled", "modelled"]'
done
holds scene.json.out '[.species[].plants] == [23080, 2433, 309, 2202]'

# Boxes that share an edge share no plant, on endless ground too.
echo '{"species": [{"density": 2}]}' >endless.json
count() { "$sward" query endless.json --box "$1" | jq .grass; }
[[ $(count -1200,0,1200,8) == $((2400 * 8 * 2)) ]] || fail "endless ground has the wrong count"
[[ $(count 0,0,9,9) == $(($(count 0,0,3.3,9) + $(count 3.3,0,9,9))) ]] || fail "halves do not add up"
"$sward" render endless.json --size 64x64 -o endless.png --stats stats.json
holds stats.json '.grass_drawn > 100'
echo '{"species": []}' >bare.json
"$sward" render bare.json --size 64x64 -o bare.png --stats stats.json
holds stats.json '.grass_drawn == 0'

# As Notepad saves it, with Windows paths.
printf '\357\273\277{\r\n"species": [{"map": "elsewhere\\\\splat.png"}]}\r\n' >notepad.json
refuses 1 'give "channel"' info notepad.json

# scene_refused WORDS JSON
scene_refused() {
    echo "$2" >bad.json
    refuses 1 "$1" bake bad.json -o bad.sward
}
scene_refused 'species[1] has the unknown key "densty"' '{"species": [{}, {"densty": 1}]}'
scene_refused 'species[0] has the unknown key "width"' '{"species": [{"look": "modelled", "width": 1}]}'
scene_refused 'line 2, column 6: duplicate' $'{"seed": 1,\n"seed": 2}'
scene_refused 'ground.extent must be a list of 2 numbers' '{"ground": {"extent": 5}}'
scene_refused 'species[0].slope must give the lesser' '{"species": [{"slope": [40, 30]}]}'
scene_refused 'species[0].slope has 120, but takes degrees' '{"species": [{"slope": [0, 120]}]}'
scene_refused "species[0]: the species' radius is 1e+06" '{"species": [{"radius": 1e6}]}'
scene_refused 'exclusions[0] needs the key "radius"' '{"exclusions": [{"shape": "circle", "position": [0, 0]}]}'
scene_refused 'species[0].prototypes[0].model: absent.obj: No such' '{"species": [{"prototypes": [{"model": "absent.obj"}]}]}'
scene_refused 'absent.png: No such file' '{"ground": {"heightmap": "absent.png"}}'

refuses 1 'scene.png would be lost: not a world file (--force' bake endless.json -o scene.png
"$sward" bake endless.json -o scene.png --force
refuses 2 'would be overwritten' bake garden.sward -o garden.sward --force
refuses 2 'would be overwritten' render elsewhere/scene.json -o elsewhere/splat.png
refuses 2 '--radius does not go with a scene' render endless.json --radius 5 -o out.png
refuses 2 'name it with --heightmap' render world.png -o out.png
refuses 2 'needs --box' query garden.sward
refuses 1 'more than 65536 m' query endless.json --box 0,0,1e6,1
head -c 3000 garden.sward >cut.sward
refuses 1 'cut.sward: the world file is damaged' query cut.sward --box 0,0,1,1
