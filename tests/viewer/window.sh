# shellcheck shell=bash
# Driving the viewer's window. Nothing here depends on how fast it runs.
viewer=

clean_up() {
    [[ -z $viewer ]] || kill "$viewer" || true
    rm -rf "${scratch:?}"
}
trap clean_up EXIT

# await COMMAND...: until it succeeds, for as long as the viewer lives.
await() {
    local deadline=$((SECONDS + 240))
    until "$@"; do
        kill -0 "$viewer" 2>/dev/null || { viewer= && fail "the viewer ended, saying: $(cat log)"; }
        ((SECONDS < deadline)) || fail "$* never came true; the viewer said: $(cat log)"
        sleep 0.05
    done
}

said() {
    grep -c -e "$1" log || true
}

has_said() {
    (($(said "$1") >= $2))
}

# expect WORDS COMMAND...: runs the command, and waits for the viewer to say the words once more.
expect() {
    local words=$1 count
    count=$(said "$1")
    shift
    "$@"
    await has_said "$words" $((count + 1))
}

has_window() {
    window=$(xdotool search --onlyvisible --name ' - Sward$')
}

# Sets `eye` and `aim`: X and Z of the player, and of the crosshair on flat ground. All that was
# sent before has then been done.
locate() {
    expect --camera xdotool key p
    read -r -a eye < <(grep -e --camera log | tail -1 | tr , ' ' |
        awk '{ t = $3 / ($3 - $7); print $2, $4, $2 + t * ($6 - $2), $4 + t * ($8 - $4) }')
    # shellcheck disable=SC2034 # For the tests.
    aim=("${eye[@]:2}")
}

# open ARGUMENT...
open() {
    : >log
    "${sward:?}" view "$@" >>log 2>&1 &
    viewer=$!
    await has_window
    xdotool windowfocus --sync "$window"
    locate
}

# closes_after KEY...
closes_after() {
    local process=$viewer
    xdotool key "$@"
    await eval "! kill -0 $process 2>/dev/null"
    viewer=
    wait "$process" || fail "the viewer failed, saying: $(cat log)"
    ! grep 'Validation \(Error\|Warning\)' log || fail "the validation layer objects"
}

# count KIND WORLD X Z [OPTION...]: the grass, or the instances, in the square metre round a place.
count() {
    local box
    box=$(awk "BEGIN { print $3 - 0.5 \",\" $4 - 0.5 \",\" $3 + 0.5 \",\" $4 + 0.5 }")
    "$sward" query "$2" --box "$box" "${@:5}" | jq ".$1"
}

is_true() {
    awk "BEGIN { exit !($1) }"
}
