#!/usr/bin/env bash
# Fills the current folder with the files that the examples speak of: the town and the kit, and small stand-ins for a
# reader's own.
set -euo pipefail

built=$(dirname "$VOXSPAN")
mkdir bin build docs props scenes worlds yesterday
ln -s "$SOURCE/tests/docs/stand-in.sh" bin/voxspan
cp -P bin/voxspan build/voxspan
cp -P bin/voxspan dev
ln -s "$SOURCE/examples" "$built"/kit/*.glb .
ln -s "$built/kit" "$built/example-town" build/
./dev demo
cp build/town.{json,obj,vxs} .
cp town.vxs worlds/
cp town.vxs yesterday/
cp build/kit/catalog.json kit.json

# square MATERIAL X Z SIDE Y
square() {
    echo "usemtl $1"
    echo "v $2 $5 $3"
    echo "v $2 $5 $(($3 + $4))"
    echo "v $(($2 + $4)) $5 $(($3 + $4))"
    echo "v $(($2 + $4)) $5 $3"
    echo "f -4 -3 -2 -1"
}
{ square grass 0 0 42 0 && square water 2 30 4 0.1 && square lava 8 30 4 0.1; } >level.obj
"$VOXSPAN" bake level.obj -o level.vxs
"$VOXSPAN" mesh level.vxs -o level.glb
"$VOXSPAN" voxelize wall.glb -o castle.vox --size 16
cp castle.vox house.vox
for name in statue arch props/house; do
    cp doorway.glb $name.glb
done
"$VOXSPAN" planet describe -o mine.json
# A grey PNG of 2 x 2 samples, all 0.
base64 -d >hills.png <<<iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAAC0lEQVR4nGNgAAEAAAYAAf6MZ8gAAAAASUVORK5CYII=

cat >scenes/yard.json <<'END'
{"meshes": [{"file": "../level.obj"}], "points": {"gate": [2, 0, 2], "well": [30, 0, 20]}}
END
echo '{"op": "add", "min": [1, 0, 1], "max": [2, 1, 2]}' >fixes.jsonl
echo : >workers # This machine, without a login.
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost -keyout key.pem -out chain.pem
