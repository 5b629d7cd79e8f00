#!/usr/bin/env bash
# Bakes the example town, draws a path to the top of its tower, builds a house in it, and opens the studio.
# `./dev demo` builds the programs and the kit, and runs this.
set -euo pipefail

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

build/example-town >build/town.obj
cp examples/town/town.json build/
show build/voxspan bake build/town.json -o build/town.vxs
show build/voxspan check build/town.vxs
show build/voxspan path build/town.vxs 42,0,4 -26,19,-22 --avoid 1 --picture build/town.png

build=(build/voxspan query build/town.vxs --catalog build/kit/catalog.json --picture build/house.png
    --area '20,-8,49,18.5')
printf '\n$ %s < examples/kit/house.jsonl\n' "${build[*]}"
"${build[@]}" <examples/kit/house.jsonl >build/house.jsonl
echo "$(grep -c '"placed"' build/house.jsonl) pieces are placed, and the path to the bedroom is" \
    "$(grep -o 'complete' build/house.jsonl). The replies are in build/house.jsonl"

show build/voxspan voxelize --tree oak --seed 7 --height 80 -o build/oak.vox
show build/voxspan mesh build/oak.vox -o build/oak.glb --shaded --scale 0.1
show build/voxspan render build/oak.vox -o build/oak.png --pitch 20

cat <<'END'

Open build/town.png: the path crosses the bridge, as the agent avoids the stream's mud, and climbs the tower.
In build/house.png, a house of the example kit stands by the pond.
build/oak.png shows a tree of voxels, which is also a MagicaVoxel file and a mesh. Next, try:

  Walk into the cave, and cut the hill open to see it
    build/voxspan path build/town.vxs -14,0,8 35,0,-24 --avoid 1 --cut 2.5 --picture build/cave.png
  Keep to the roads, or fly
    build/voxspan path build/town.vxs 42,0,4 -26,6,-15 --cost road=0.3 --cost mud=never --picture build/road.png
    build/voxspan fly build/town.vxs 35,1,-24 -26,19.5,-22 --radius 0.4 --height 0.5 --picture build/flight.png
  See where a giant can stand, in the same world
    build/voxspan render build/town.vxs -o build/giant.png --colour walkable --radius 1.2 --height 4 --avoid 1
  Ask why a step is refused, and which mesh is to blame
    build/voxspan explain build/town.json -14,0,8 -14,0,0
  Change build/town.json, bake only what that touches, and see the difference
    cp build/town.vxs build/old.vxs && build/voxspan bake build/town.json -o build/town.vxs
    build/voxspan diff build/old.vxs build/town.vxs --picture build/diff.png
  Shoot a ray at the tower
    echo '{"op": "ray", "from": [-14, 2, 10], "to": [-26, 16, -22]}' | build/voxspan query build/town.vxs
  See the spans of the kit's pieces, or of one at a free angle
    build/voxspan catalog build/kit/catalog.json --picture build/kit.png
    build/voxspan catalog build/kit/catalog.json --piece stairs --turn 30 --picture build/stairs.png
  Find a path from C: this is examples/path.c
    build/example-path
  Run a server with 1,000 instances and 10,000 monsters: this is examples/server.c
    build/example-server
  Bake a level of your own: OBJ, glTF, GLB or FBX
    build/voxspan bake level.glb -o level.vxs && build/voxspan render level.vxs -o level.png
END

studio=(build/voxspan studio build/town.json --catalog build/kit/catalog.json)
if [[ -t 0 && -t 1 ]]; then
    printf '\nNow the town opens in a browser, to inspect, edit and build in. Ctrl-C ends it.\n\n$ %s\n' "${studio[*]}"
    exec "${studio[@]}"
fi
printf '\nTo inspect, edit and build in the town in a browser, run:\n\n  %s\n' "${studio[*]}"
