#!/usr/bin/env bash
# The limits of the program and of the files that it reads. Each is tried under caps on memory and processor time.
set -euo pipefail
program=$(realpath "$VOXSPAN")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
faults=0

# run ARGUMENT...: all that it says goes to the file "said". MEBIBYTES raises the cap.
run() {
    (ulimit -v $((${MEBIBYTES:-512} << 10)) -t 60 && exec "$program" "$@") >said 2>&1
}

complain() {
    echo "${1:0:200}: $(head -c 400 said)" >&2
    faults=$((faults + 1))
}

taken() {
    run "$@" || complain "Not taken: $*"
}

# refused WORDS ARGUMENT...: it must fail by itself, not by a signal, and leave no output.
refused() {
    local status=0
    rm -f out.*
    run "${@:2}" || status=$?
    if ((status != 1 && status != 2)) || ! grep -qF -- "$1" said || compgen -G 'out.*' >/dev/null; then
        complain "Status $status without '$1': ${*:2}"
    fi
}

# repeat COUNT TEXT [SEPARATOR]: each %d in the text becomes the item's number.
repeat() {
    awk -v count="$1" -v text="$2" -v separator="${3-,}" \
        'BEGIN { for (item = 1; item <= count; item++) printf "%s" text, (item > 1 ? separator : ""), item }'
}

# hollow NAME BYTES [START]: a long file that takes no room.
hollow() {
    printf %s "${3:-}" >"$1"
    dd if=/dev/null of="$1" bs=1 seek="$2" 2>/dev/null
}

# scene KEYS: bakes the floor with those keys, after `taken` or `refused WORDS`.
scene() {
    echo "{\"meshes\": [{\"file\": \"floor.obj\"}], $1}" >scene.json
    "${@:2}" bake scene.json -o out.vxs --no-cache --threads 1
}

printf 'usemtl earth\nv 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n' >floor.obj
taken bake floor.obj -o floor.vxs --threads 1

# Files.
hollow vast.json $((256 * 1048576 + 1)) '{"meshes": ['
refused "limit of 256 MiB" bake vast.json -o out.vxs
refused "limit of 256 MiB" catalog vast.json
scene '"edits": ["vast.json"]' refused "limit of 256 MiB"
hollow vast.r16 $((1024 * 1048576 + 2))
scene '"heightmaps": [{"file": "vast.r16", "heights": [0, 1]}]' refused "limit of 1024 MiB"
# The head of a PNG of 16,385 by 16,384 grey samples.
printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\x01\0\0\x40\0\x08\0\0\0\0\0\0\0\0\0\0\0\0IDAT' >vast.png
scene '"heightmaps": [{"file": "vast.png", "heights": [0, 1]}]' refused "over 268 million samples"
hollow vast.glb $((2048 * 1048576 + 1)) glTF
refused "limit of 2048 MiB" bake vast.glb -o out.vxs
printf '%-1048576s' '{"kind": "planet", "seed": "1"}' >planet.json
taken planet describe planet.json
{ cat planet.json && echo; } >long.json
refused "limit of 1 MiB" planet describe long.json
refused "the most is 12288" planet mesh --seed 7 --detail 1024 -o out.glb

# Scenes and catalogs.
scene "\"rules\": [$(repeat 4096 '{"match": "leaf%d", "skip": true}')]" taken
scene "\"rules\": [$(repeat 4097 '{"match": "leaf%d", "skip": true}')]" refused 4096
catalog() {
    echo "{\"pieces\": [{\"name\": \"floor\", \"mesh\": \"floor.obj\"}],
           \"rules\": [$(repeat "$1" '{"match": "leaf%d", "skip": true}')]}" >kit.json
    "${@:2}" catalog kit.json --threads 1
}
catalog 4097 refused 4096
catalog 4096 taken

# copies NODES PRIMITIVES TRIANGLES: a glTF file whose nodes share one mesh.
hollow corners.bin 3145728
copies() {
    echo "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [$(repeat "$1" '{"mesh": 0}')],
       \"meshes\": [{\"primitives\": [$(repeat "$2" '{"attributes": {"POSITION": 0}, "indices": 1}')]}],
       \"buffers\": [{\"uri\": \"corners.bin\", \"byteLength\": 3145728}],
       \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 3145728}],
       \"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": 1},
                     {\"bufferView\": 0, \"componentType\": 5121, \"type\": \"SCALAR\", \"count\": $((3 * $3))}]}" >copies.gltf
}
copies 1025 1 1048576
refused "more than 1073741824 triangles" bake copies.gltf -o out.vxs --threads 1
copies 2049 2048 1
refused "more than 4194304 meshes" bake copies.gltf -o out.vxs --threads 1

# 4,097 copies of a file of 1,024 parts.
{ cat floor.obj && repeat 1023 'o part%d\nf 1 2 3\n' ''; } >parts.obj
echo "{\"meshes\": [$(repeat 4097 '{"file": "parts.obj"}')]}" >parts.json
MEBIBYTES=2048 refused "over 4194304 parts" bake parts.json -o out.vxs --threads 1

# A wall parts the air over a forest of spikes, in which nearly every column is a box of its own.
head -c $((2 * 2560 * 2560)) /dev/zero | openssl enc -aes-128-ctr -K "$(repeat 32 0 '')" -iv "$(repeat 32 0 '')" >spikes.r16
echo '{"cell": 1, "fill": "nothing", "heightmaps": [{"file": "spikes.r16", "spacing": 1, "heights": [0, 100]}],
       "edits": [{"op": "add", "min": [1280, 0, -10], "max": [1281, 200, 2570]}]}' >spikes.json
taken bake spikes.json -o spikes.vxs --no-cache --threads 1
MEBIBYTES=1024 refused "2 million boxes" fly spikes.vxs 400,101,700 2200,101,700 --band 0,104 --radius 0 --height 0.5 \
    --threads 1

# Options.
read -ra rules <<<"$(repeat 1024 --flags=earth=1 ' ')"
taken bake floor.obj -o out.vxs --threads 1 "${rules[@]}"
refused "at most 1024 rules" bake floor.obj -o out.vxs "${rules[@]}" --flags=earth=1
refused "1 to 256" bake floor.obj -o out.vxs --threads 257
taken render floor.vxs -o out.png --size 16x8192 --threads 1
refused "16 to 8192" render floor.vxs -o out.png --size 16x8193
refused "16 to 8192" render floor.vxs -o out.png --size 15x16
refused "4096" planet render planet.json -o out.png --size 16x4097
refused "1 to 4" planet render planet.json -o out.png --samples 5
refused "samples" planet render planet.json -o out.png --size 4096x4096 --samples 3
read -ra origins <<<"$(repeat 17 --origin=http://localhost:%d ' ')"
refused "at most 16 origins" serve floor.vxs --db out.db --port 0 "${origins[@]}"
read -ra ways <<<"$(repeat 65 --keep-open=0,0,0,1,0,%d ' ')"
refused "at most 64 ways" serve floor.vxs --db out.db --port 0 "${ways[@]}"

# Text.
taken voxelize --text "$(repeat 4096 . '')" --height 6 -o out.vxv
refused "4096 characters" voxelize --text "$(repeat 4097 . '')" --height 6 -o out.vxv
refused "6 to 512" voxelize --text A --height 5 -o out.vxv
refused "6 to 512" voxelize --text A --height 513 -o out.vxv
refused "512" voxelize --text A --depth 513 -o out.vxv
refused "over 268435456 voxels" voxelize --text "$(repeat 4096 W '')" --height 512 --depth 512 -o out.vxv
read -ra fonts <<<"$(repeat 33 --font=%d.ttf ' ')"
refused "32" voxelize --text A "${fonts[@]}" -o out.vxv

# answers COUNT WORDS: of the replies to the requests on its input, so many are no errors, and the last has the words.
answers() {
    run query floor.vxs --catalog kit.json --threads 1 || complain "The queries end badly"
    [[ $(grep -vc '^{"error"' said) == "$1" && $(tail -n 1 said) == *"$2"* ]] || complain "Not $1 answers and '$2'"
}

answers 1 100000 < <(printf '{"op": "random", "at": [1, 0, 1], "within": 1, "count": %d}\n' 100000 100001)
MEBIBYTES=1024 answers 65536 "at most 65536 instances" < <(
    repeat 65537 '{"op": "link_gate", "name": "rope", "instance": %d}\n' ''
)
# Of 1,025 owners, the first loses its history and the second does not.
answers 2054 no_history < <(
    for ((owner = 1; owner <= 1025; owner++)); do
        printf '{"op": "builder", "owner": %d}\n{"op": "place", "piece": "floor", "at": [%d, 1, 0]}\n' $owner $((5 * owner))
    done
    printf '{"op": "builder", "owner": %d}\n{"op": "undo"}\n' 2 1
)
(($(grep -c refused said) == 1)) || complain "More than one step is refused"

((faults == 0))
