#!/usr/bin/env bash
# The benchmark's report and the product's picture error, but no timing. Usage: bench.sh SWARD-BENCH
bench=$1
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

"$bench" --quick --json --pictures . meadow >report.json
for case in meadow meadow-stylised; do
    for method in sward stored triangles; do
        holds report.json "any(.case == \"$case\" and .method == \"$method\" and .ratio_counts and
            .median_ms > 0 and .p99_ms > 0 and .rmse > 1 and .rmse < 15 and .grass_drawn > 100000)"
        [[ -s $case-$method.png ]] || fail "$case has no picture from $method"
    done
    holds report.json "map(select(.case == \"$case\") | {(.method): .flicker}) | add |
        .sward > 1 and .sward <= .triangles"
done

# This PATH hides Godot, which is too slow for a test.
PATH=/nonexistent "$bench" --quick --json meadow-portable >report.json
holds report.json 'length == 1 and (.[0] | .method == "sward" and .median_ms > 0 and .rmse > 1
    and .rmse < 15 and .grass_drawn > 100000)'

"$bench" --quick --json tufts stream world >report.json
holds report.json 'any(.case == "tufts" and .method == "cells" and .ratio_counts and .rmse > 1)'
holds report.json 'any(.case == "stream" and .method == "sward" and .frames > 10000 and .p99_ms > 0
    and .last_bytes < 1.1 * .first_bytes)'
holds report.json 'any(.case == "world" and .median_ms > 0 and .density_bytes > 0)'

"$bench" --quick --json tree-build tree-cull >report.json
holds report.json 'any(.case == "tree-build" and .method == "embree" and .median_ms > 0)'
holds report.json '[.[] | select(.case == "tree-cull")] | .[0].surplus < 0.03 and .[0].ranges < .[1].ranges'

"$bench" --quick --json forest tree-edit >report.json
holds report.json '[.[] | select(.case == "forest")] | .[0].instances_drawn < 0.05 * .[-1].instances_drawn
    and .[-1].method == "ranges" and .[0].rmse > 1 and .[0].rmse < 1.05 * .[-1].rmse'
holds report.json 'any(.case == "tree-edit" and .bytes_per_tree <= 32)'

"$bench" --quick --json trample cut fire meadow-disturbed >report.json
holds report.json 'any(.case == "trample" and .bodies == 1000) and any(.case == "cut" and .plants > 2000)
    and any(.case == "fire" and .m2_alight > 5000 and .median_ms > 0)'
holds report.json '[.[] | select(.case == "meadow-disturbed")] | .[0].grass_drawn > 0.95 * .[1].grass_drawn'

"$bench" --quick --json import-png count-tufts command-query >report.json
holds report.json 'length == 3 and all(.case == "survey" and .median_ms > 0 and .floor_ms > 0)
    and .[0].over_floor >= .[2].over_floor'

"$bench" --quick --alone --json meadow-shadows >report.json
holds report.json 'any(.case == "meadow-shadows" and .method == "sward" and .grass_drawn > 1000)'
