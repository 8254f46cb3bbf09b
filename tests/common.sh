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

# refuses STATUS WORDS ARGUMENT...: one line on stderr with those words, and no file written.
refuses() {
    local expected=$1 words=$2 status=0 before message
    shift 2
    before=$(ls)
    message=$("${sward:?}" "$@" 2>&1) || status=$?
    [[ $status == "$expected" ]] || fail "sward $* exited $status: $message"
    [[ $message == *"$words"* && $message != *$'\n'* ]] || fail "sward $* said: $message"
    [[ $(ls) == "$before" ]] || fail "sward $* left a file behind"
}
