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

while read -r file facts; do
    "$sward" info "$data/$file" --json >info.json 2>/dev/null
    holds info.json "$facts"
done <<'FILES'
heightmaps/N44W072.hgt [.width, .height, .min, .max, .no_data] == [1201, 1201, 115, 1908, 0]
heightmaps/srtm_utm_N00E010.tif [.width, .height, .min, .max, .no_data] == [1205, 1197, 1, 1005, 112]
heightmaps/scbi_plot_elevation.tif [.width, .height, (.min, .max | . * 100 | round)] == [82, 129, 27351, 33783]
heightmaps/terrain3d_mountain1.exr [.width, .min, (.max * 1e6 | round)] == [256, 0, 1004875]
models/quaternius_megakit/CommonTree_1.gltf .triangles == 6265 and (.min[1] * 100 | round) == -24
models/quaternius_megakit/Pine_5.obj .triangles == 1646
models/sanchez_tree/scene.gltf .triangles == 778 and (.max[1] | floor) == 2470
models/gpu_instancing/simple-instancing.glb .triangles == 12 and .instances == 125
models/msft_lod_torus/Torus.gltf .lods == [2048 + 2048, 2048 + 512, 2048 + 128]
inventories/scbi_dendro_cored_full.csv .rows == 1249 and .species == 24
inventories/vancouver_street_trees.csv .rows == 5000 and .skipped == 0
FILES

# draws CONDITION FLAG...
draws() {
    "$sward" render "${@:2}" --size 160x90 -o map.png --stats stats.json 2>/dev/null
    holds stats.json "$1"
}
draws '.instances_drawn > 10' --heightmap "$data/heightmaps/terrain3d_mountain1.exr" \
    --model "$data/models/msft_lod_torus/Torus.gltf"
draws '.instances_drawn > 100' --model "$data/models/gpu_instancing/simple-instancing.glb"
draws '.instances_drawn > 10' --plants "$data/inventories/vancouver_street_trees.csv" --blades 0

# Each of the inventory's trees is where its row says, at the height of the ground there.
inventory=$data/inventories/scbi_dendro_cored_full.csv
"$sward" bake --heightmap "$data/heightmaps/scbi_plot_elevation.tif" --plants "$inventory" \
    -o scbi.sward 2>/dev/null
draws '.instances_drawn > 100' scbi.sward
"$sward" export scbi.sward -o scbi.csv
awk -F, 'NR == FNR { species[NR] = $3; east[NR] = $(NF - 3); north[NR] = $(NF - 2); next }
    FNR > 1 && $4 > 273 && $4 < 338 {
        for (row in species) {
            if (species[row] == $2 && (east[row] - $3) ^ 2 + (north[row] - $5) ^ 2 < 1e-6) {
                delete species[row]
                ++found
                break
            }
        }
    }
    END { exit found != 1249 }' "$inventory" scbi.csv || fail "the inventory is not where it should be"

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
[[ $(<warnings.txt) == *Bark_NormalTree_Normal.png* && $(wc -l <warnings.txt) == 1 ]] ||
    fail "$(cat warnings.txt)"

echo '{"species": [{"prototypes": [{"model": "data/models/sanchez_tree/scene.gltf"}]}]}' >huge.json
refuses 1 'cannot be in metres: give its "height"' info huge.json

# Artists' trees, each scattered on open ground.
printf '\377%.0s' {1..16} >open.raw
for model in quaternius_megakit/{CommonTree_1.gltf,Pine_1.gltf,Pine_5.obj,Bush_Common_Flowers.gltf} \
    sanchez_tree/scene.gltf kaykit_forest/{Tree_4,Rock_3}_A_Color1.obj; do
    "$sward" render --model "data/models/$model" --density open.raw --extent 900,900 --blades 0 \
        --camera 450,30,850 --look-at 450,0,450 --size 160x90 -o trees.png --stats stats.json 2>warnings.txt
    holds stats.json '.instances_drawn > 300'
    [[ $model == *Tree_1* || $model == *Pine* || $model == sanchez* ]] && lines=1 || lines=0
    [[ $(wc -l <warnings.txt) == "$lines" ]] || fail "$(cat warnings.txt)"
done
