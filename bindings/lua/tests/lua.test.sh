#!/usr/bin/env bash
# The module as Lua's own program loads it. The other scripts here run under the sanitizers, through host.c.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LUA_CPATH_5_4="$PWD/build/lua/?.so" LUA_PATH_5_4="$PWD/bindings/lua/tests/?.lua"

node bindings/lua/tools/generate.js --check
lua5.4 bindings/lua/tests/tour.lua
[[ $OSTYPE != linux* || $(nm -D --defined-only -j build/lua/voxspan.so) == luaopen_voxspan ]]

build/example-town >"$work/town.obj"
cp examples/town/town.json "$work"
"$VOXSPAN" bake "$work/town.json" -o "$work/town.vxs" >/dev/null
lua5.4 bindings/lua/examples/room.lua "$work/town.vxs" | tee "$work/said"
grep -q '^3 monsters are at the market' "$work/said"
grep -qx 'the client is in step' "$work/said"

awk '/^```/ {inside = $0 == "```lua"; next} inside' bindings/lua/README.md >"$work/readme.lua"
(cd "$work" && lua5.4 readme.lua | grep -c . >/dev/null)
