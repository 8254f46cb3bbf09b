#!/usr/bin/env bash
# Maps that people made, which are not part of the project. Usage: real_files.sh SWARD DATA
sward=$1
data=$2
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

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
