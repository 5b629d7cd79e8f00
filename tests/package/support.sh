# shellcheck shell=bash
# What the tests of packages share. It leaves them in an empty folder, with level.obj and a copy of this one as `user`.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root/tests/package" "$work/user"
cd "$work"
cp user/level.obj .
unset CMAKE_BUILD_TYPE CMAKE_EXPORT_COMPILE_COMMANDS CMAKE_PREFIX_PATH CFLAGS LD_LIBRARY_PATH

fail() {
    echo "$*" >&2
    exit 1
}

quietly() {
    "$@" >"$work/log" 2>&1 || fail "$(cat "$work/log")"$'\n'"Failed: $*"
}

# refuses TEXT COMMAND...: it must fail, and say that, however it wraps its lines.
refuses() {
    local said
    if said=$("${@:2}" 2>&1); then fail "Did not fail: ${*:2}"; fi
    [[ $(tr -s ' \n' ' ' <<<"$said") == *"$1"* ]] || fail "$said"$'\n'"Did not say '$1': ${*:2}"
}

# bake PROGRAM [OPTION...]: makes level.vxs, and notes the length of the program's route in it.
bake() {
    quietly "$1" bake level.obj -o level.vxs "${@:2}"
    length=$("$1" path level.vxs 1,0,2 9,0,2 --json | node -p 'JSON.parse(fs.readFileSync(0)).length.toFixed(3)')
    [[ $length == 1[34].* ]] || fail "The way round the wall is not $length m long."
}

# routes static|shared PROGRAM: a build of route.c must be linked so, and agree with the program.
routes() {
    local linking=static
    if [[ $(readelf -d "$2") == *'[libvoxspan'*'.so.0]'* ]]; then linking=shared; fi
    [[ $linking == "$1" ]] || fail "$2 is $linking."
    [[ $("$2" <level.vxs) == "$length" ]] || fail "$2 does not find the route of $length m."
}

# CMake's options for a machine that has no library but C's.
# shellcheck disable=SC2034
bare=(-DCMAKE_FIND_ROOT_PATH="$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE}"=ONLY")
