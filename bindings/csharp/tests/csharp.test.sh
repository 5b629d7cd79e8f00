#!/usr/bin/env bash
# Builds the binding, its tests and its example, and runs them under Mono. With DOTNET set to a dotnet program, it
# also builds the project and runs the tests there.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binding=bindings/csharp
LD_LIBRARY_PATH=$(cd "$(dirname "$VOXSPAN")/lib" && pwd)
# The C library then overwrites what is freed.
export LD_LIBRARY_PATH MALLOC_PERTURB_=165

compile() {
    mcs -langversion:7.2 -warnaserror -debug "$@"
}

# expect PATTERN COMMAND...
expect() {
    local output
    output=$("${@:2}")
    echo "$output"
    [[ $output =~ $1 ]]
}

node $binding/generate.js
node $binding/tests/layouts.js | cc -x c -Iinclude -o "$work/layouts" -
"$work/layouts" >"$work/layouts.txt"
compile -unsafe -optimize -target:library -doc:"$work/doc.xml" -nowarn:1591 -out:"$work/Voxspan.Core.dll" \
    $binding/src/*.cs $binding/src/generated/*.cs
compile -r:"$work/Voxspan.Core.dll" -out:"$work/Tests.exe" $binding/tests/*.cs
mono --debug "$work/Tests.exe" "$work"

compile -r:"$work/Voxspan.Core.dll" -out:"$work/Patrol.exe" $binding/example/Patrol.cs
printf 'v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n' >"$work/floor.obj"
"$VOXSPAN" bake "$work/floor.obj" -o "$work/floor.vxs" >/dev/null
expect '^Walked 10.0 m in 4. ticks, to 0.0 m' mono "$work/Patrol.exe" "$work/floor.vxs" -3 0 -4 3 0 4

{
    echo 'using System; using System.IO; using Voxspan; static class Readme { static void Main() {'
    awk '/^```/ { inside = /csharp/; next } inside' $binding/README.md
    echo '} }'
} >"$work/Readme.cs"
compile -r:"$work/Voxspan.Core.dll" -out:"$work/Readme.exe" "$work/Readme.cs"
# A ramp through the examples' two points.
printf 'v %s\n' '50 0 9' '40 0 9' '40 0 -30' '50 0 -30' '-20 19 9' '-20 19 -30' '-30 19 9' '-30 19 -30' \
    >"$work/town.obj"
printf 'f %s\n' '4 3 2 1' '3 6 5 2' '6 8 7 5' >>"$work/town.obj"
"$VOXSPAN" bake "$work/town.obj" -o "$work/town.vxs" >/dev/null
(cd "$work" && expect '^\(42, 0, 4\).*[0-9] points.*Ok$' mono Readme.exe)

if [[ -n ${DOTNET:-} ]]; then
    version=$("$DOTNET" --version)
    "$DOTNET" build $binding/tests/Tests.csproj -c Release -warnaserror --disable-build-servers \
        --artifacts-path "$work/dotnet" --source "$work" -p:VoxspanFramework="net${version%%.*}.0"
    "$DOTNET" "$work/dotnet/bin/Tests/release/Tests.dll" "$work"
fi
