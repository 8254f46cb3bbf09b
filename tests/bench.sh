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
done
