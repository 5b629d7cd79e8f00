#!/usr/bin/env bash
# Assembles the package, builds its assemblies against stubs of Unity, and runs them with its own native library.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
package=$work/package
library=$(dirname "$VOXSPAN")/lib/libvoxspan.so

# compile NAME [OPTION OR SOURCE...]
compile() {
    mcs -langversion:7.2 -warnaserror -debug -target:library -lib:"$work" -out:"$work/$1.dll" "${@:2}"
}

node bindings/unity/assemble.js "$package" linux="$library"
grep -q '"version": "[0-9]' "$package/package.json"
# Unity ignores a package's file that has no .meta, and those that share a GUID.
assets=$(find "$package" -mindepth 1 ! -name '*.meta' | wc -l)
guids=$(grep -rhE --include='*.meta' '^guid: [0-9a-f]{32}$' "$package" | sort -u | wc -l)
((assets == guids))
# Users' scenes name the components by these.
cat "$package"/Runtime/Voxspan{Spawn,Surface,Viewer}.cs.meta | grep ^guid | diff - bindings/unity/tests/guids.txt

mkdir "$work/taken"
touch "$work/taken/keep"
refusal=$(node bindings/unity/assemble.js "$work/taken" linux="$library" 2>&1 || true)
[[ $refusal == *"holds something else"* && -e $work/taken/keep ]]

compile Stubs bindings/unity/tests/Stubs.cs
compile Voxspan.Core -unsafe -recurse:"$package/Core/*.cs"
compile Voxspan.Unity -r:Stubs.dll,Voxspan.Core.dll "$package"/Runtime/*.cs
compile Alone -r:Voxspan.Core.dll "$package"/Editor/Export/*.cs
compile Voxspan.Unity.Editor -r:Stubs.dll,Voxspan.Core.dll,Voxspan.Unity.dll -recurse:"$package/Editor/*.cs"
awk '/^```/ { inside = /csharp/; next } inside' bindings/unity/README.md >"$work/Readme.cs"
compile Tests -target:exe -r:Stubs.dll,Voxspan.Core.dll,Voxspan.Unity.dll,Voxspan.Unity.Editor.dll \
    bindings/csharp/tests/{Check,Promises,Yard}.cs bindings/unity/tests/*Tests.cs "$work/Readme.cs"
LC_ALL=C.UTF-8 LD_LIBRARY_PATH=$package/Plugins/linux mono --debug "$work/Tests.dll" "$work"
