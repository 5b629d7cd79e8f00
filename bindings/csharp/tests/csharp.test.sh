#!/usr/bin/env bash
# Builds the binding, its tests and its example, and runs them under Mono. With DOTNET set to a dotnet program, it
# also builds the project and runs the tests there.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binding=bindings/csharp
LD_LIBRARY_PATH=$(dirname "$VOXSPAN")/lib
# The C library then overwrites what is freed.
export LD_LIBRARY_PATH MALLOC_PERTURB_=165

compile() {
    mcs -langversion:7.2 -warnaserror -debug "$@"
}

node $binding/generate.js
node $binding/tests/meanings.js | LC_ALL=C sort | diff $binding/tests/meanings.txt -
node $binding/tests/layouts.js | cc -x c -Iinclude -o "$work/layouts" -
"$work/layouts" >"$work/layouts.txt"
compile -unsafe -optimize -target:library -doc:"$work/doc.xml" -nowarn:1591 -out:"$work/Voxspan.Core.dll" \
    $binding/src/*.cs $binding/src/generated/*.cs
compile -r:"$work/Voxspan.Core.dll" -out:"$work/Tests.exe" $binding/tests/*.cs
mono --debug "$work/Tests.exe" "$work"

compile -r:"$work/Voxspan.Core.dll" -out:"$work/Patrol.exe" $binding/example/Patrol.cs
printf 'v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n' >"$work/floor.obj"
"$VOXSPAN" bake "$work/floor.obj" -o "$work/floor.vxs" >/dev/null
mono "$work/Patrol.exe" "$work/floor.vxs" -3 0 -4 3 0 4 | tee /dev/stderr | grep -q '^Walked 10.0 m in 4. ticks, to 0.0 m'

if [[ -n ${DOTNET:-} ]]; then
    version=$("$DOTNET" --version)
    "$DOTNET" build $binding/tests/Tests.csproj -c Release -warnaserror --disable-build-servers \
        --artifacts-path "$work/dotnet" --source "$work" -p:VoxspanFramework="net${version%%.*}.0"
    "$DOTNET" "$work/dotnet/bin/Tests/release/Tests.dll" "$work"
fi
