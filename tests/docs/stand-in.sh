#!/usr/bin/env bash
# Takes the place of `voxspan` and `./dev` in the examples. It runs the real program, $VOXSPAN, but for the following.
set -euo pipefail

# These tests are a part of ./dev, which has built all already. Its other commands take minutes, or are what is running.
if [[ $(basename "$0") == dev ]]; then
    "$SOURCE/dev" help | grep -q "^  $1 "
    if [[ $1 == demo && ! -e build/oak.png ]]; then
        "$SOURCE/examples/demo.sh"
    fi
    exit
fi

case $* in
render* | "planet render"* | *--picture*)
    # A whole picture takes seconds.
    exec "$VOXSPAN" "$@" --size 64x36
    ;;
serve* | studio*)
    # They would never end. Each listens on any free port of loopback, opens no browser, and is stopped once it is up.
    [[ $1 == serve ]] || set -- "$@" --no-open
    coproc { exec "$VOXSPAN" "$@" --host 127.0.0.1 --port 0; }
    started=$COPROC_PID
    read -r address <&"${COPROC[0]}"
    echo "$address"
    kill "$started"
    wait "$started"
    ;;
*)
    exec "$VOXSPAN" "$@"
    ;;
esac
