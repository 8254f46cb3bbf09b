# shellcheck shell=bash
# What the shell tests share. Each runs in a scratch folder of its own.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# holds FILE JQ-CONDITION
holds() {
    jq -e "$2" "$1" >/dev/null || fail "$2 is not true of $(cat "$1")"
}
