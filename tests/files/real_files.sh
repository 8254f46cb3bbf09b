#!/usr/bin/env bash
# Maps and models that people made, which are not part of the project. Usage: real_files.sh SWARD DATA
sward=$1
data=$2
# shellcheck source=tests/common.sh
source "$(dirname "$0")/../common.sh"

if [[ ! -d $data ]]; then
    echo "skipped: there is no $data"
    exit 77
fi

while read -r file side min max; do
    "$sward" info "$data/$file" --json >info.json
    holds info.json "[.width, .height, .min, .max] == [$side, $side, $min, $max]"
    [[ $file == masks/* ]] && flag=--density || flag=--heightmap
    "$sward" render "$flag" "$data/$file" --size 320x180 -o map.png --stats stats.json
    holds stats.json '.grass_drawn > 10000'
done <<'FILES'
heightmaps/dagon_heightmap.png 512 60 245
heightmaps/panda3d_heightfield.png 1024 6312 63555
heightmaps/scrawk_Heights.raw 1024 1468 63103
heightmaps/failtopia_terrain.raw 513 0 1586
masks/dagon_splatmap-grass.png 512 1 254
masks/pagedgeometry_densitymap.png 513 0 255
FILES

dagon=(--heightmap "$data/heightmaps/dagon_heightmap.png"
    --density "$data/masks/dagon_splatmap-grass.png" -o meadow.png --stats stats.json)
"$sward" render "${dagon[@]}"
holds stats.json '.tier == "raster" and .grass_drawn > 100000 and .budget_share == 1'

# The mask's corner is 1 of 255 and not 0, and must still be bare.
"$sward" render "${dagon[@]}" --size 64x64 --height-range 0,0 --camera 500,8,500 --look-at 500,0,500
holds stats.json '.grass_drawn == 0'

# Each mask, as the values that are stored, against the smallest PNG that optipng makes of them.
while read -r file channel flags; do
    # shellcheck disable=SC2086 # The flags are several words, or none.
    "$sward" bake --density "$data/masks/$file" $flags -o mask.sward
    convert "$data/masks/$file" -background black -alpha remove -channel "$channel" -separate \
        +channel -black-threshold 1% -depth 8 -strip same.png
    optipng -quiet -o5 same.png
    "$sward" info mask.sward --json >info.json
    holds info.json ".density_bytes > 1000 and .density_bytes <= $(wc -c <same.png)"
done <<'MASKS'
dagon_splatmap-grass.png R
pagedgeometry_densitymap.png R
mundus_splat_map.png R --density-channel r
mundus_splat_map.png G --density-channel g
mundus_splat_map.png B --density-channel b
MASKS

# Artists' plants. The pine's textures have another computer's paths, and lie beside it.
ln -s "$data" data
cat >plants.json <<'SCENE'
{"species": [{"radius": 20, "prototypes": [
    {"model": "data/models/quaternius_megakit/Grass_Common_Tall.gltf", "height": 0.6, "count": 2},
    {"model": "data/models/quaternius_megakit/Bush_Common_Flowers.gltf", "count": 0.05},
    {"model": "data/models/quaternius_megakit/Pine_5.obj", "height": 1, "count": 0.05},
    {"model": "data/models/sanchez_tree/scene.gltf", "height": 1, "count": 0.05},
    {"card": "data/textures/gunnell_grass3.png", "count": 2}]}]}
SCENE
"$sward" render plants.json --size 320x180 -o plants.png --stats stats.json 2>warnings.txt
holds stats.json '.grass_drawn > 500'
[[ ! -s warnings.txt ]] || fail "$(cat warnings.txt)"

echo '{"species": [{"prototypes": [{"model": "data/models/sanchez_tree/scene.gltf"}]}]}' >huge.json
refuses 1 'cannot be in metres: give its "height"' info huge.json

# Artists' trees, each scattered with no other flag.
for model in quaternius_megakit/{CommonTree_1.gltf,Pine_1.gltf,Pine_5.obj,Bush_Common_Flowers.gltf} \
    sanchez_tree/scene.gltf kaykit_forest/{Tree_4,Rock_3}_A_Color1.obj; do
    "$sward" render --model "data/models/$model" --blades 0 --size 480x270 -o trees.png \
        --stats stats.json 2>warnings.txt
    holds stats.json '.instances_drawn > 1000'
    [[ ! -s warnings.txt || $model == sanchez* ]] || fail "$(cat warnings.txt)"
done
