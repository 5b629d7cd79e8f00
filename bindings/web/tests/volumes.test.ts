import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {test} from "node:test";
import {
    BrushOp,
    BrushShape,
    ChunkAction,
    Instance,
    MeshStyle,
    Query,
    Remesher,
    Status,
    TreeKind,
    Volume,
    memoryUse,
    type ChunkChange,
    type Coord,
} from "voxspan";
import {assertLike, run, seeded, write} from "./support";

const box = (min: Coord, max: Coord, material = 0) => ({
    ...{from: min, to: max, material},
    shape: BrushShape.box,
    op: material ? BrushOp.add : BrushOp.carve,
});

/** What closed meshes enclose. */
function enclosed(chunks: Iterable<ChunkChange>): number {
    let sum = 0;
    for (const {positions, indices, origin, level} of chunks)
        for (let first = 0; first < indices.length; first += 3) {
            const [a, b, c] = [...indices.subarray(first, first + 3)].map((index) =>
                origin.map((start, axis) => start + positions[3 * index + axis] * 2 ** level),
            );
            for (const [x, y, z] of [
                [0, 1, 2],
                [1, 2, 0],
                [2, 0, 1],
            ])
                sum += a[x] * (b[y] * c[z] - b[z] * c[y]);
        }
    return sum / 6;
}

function show(remesher: Remesher, volume: Volume, shown = new Map<string, ChunkChange>()) {
    remesher.update(volume);
    while (!remesher.work(0));
    for (const change of remesher.collect()) {
        const key = `${change.origin} ${change.level}`;
        assert.equal(shown.has(key), change.action !== ChunkAction.add);
        if (change.action === ChunkAction.drop) shown.delete(key);
        else shown.set(key, change);
    }
    return shown;
}

test("edits agree with an array, and the meshes enclose them", () => {
    const [random, side] = [seeded(8), 40];
    const all = {min: [-20, -20, -20] as Coord, max: [20, 20, 20] as Coord};
    const [volume, remesher, dense] = [Volume.create(), new Remesher(), new Uint8Array(side ** 3)];
    const shown = new Map<string, ChunkChange>();
    for (let edit = 0; edit < 20; edit++) {
        const min = all.min.map((low) => Math.floor(random(low, 5))) as Coord;
        const max = min.map((low) => low + Math.ceil(random(0, 15))) as Coord;
        const material = edit % 3 === 2 ? 0 : Math.ceil(random(0, 255));
        volume.brush(box(min, max, material));
        for (let z = min[2]; z < max[2]; z++)
            for (let y = min[1]; y < max[1]; y++) {
                const row = ((z + 20) * side + y + 20) * side + 20;
                dense.fill(material, row + min[0], row + max[0]);
            }
        assert.deepEqual(volume.read(all).materials, dense);
        assert.equal(enclosed(show(remesher, volume, shown).values()), dense.filter(Boolean).length);
    }
    const other = Volume.create();
    other.write(all, dense);
    assert.equal(other.info.hash, volume.info.hash);
    assert.throws(() => other.write(all, dense.subarray(1)), RangeError);
    assert.throws(() => other.get([0.5, 0, 0]), RangeError);
});

test("a smooth ball has its volume, its colour and outward normals", () => {
    const volume = Volume.create();
    volume.brush({shape: BrushShape.ball, radius: 10, material: 7, smooth: true});
    assert.deepEqual([volume.get([0, 0, 0]).material, volume.get([0, 30, 0]).density], [7, -127]);
    const chunks = [...show(new Remesher({style: MeshStyle.dual}), volume).values()];
    assert(Math.abs(enclosed(chunks) / ((4 / 3) * Math.PI * 1000) - 1) < 0.03);
    for (const {positions, normals, paints, origin} of chunks)
        for (let vertex = 0; vertex < positions.length / 3; vertex++) {
            const along = (axis: number) => (origin[axis] + positions[3 * vertex + axis]) * normals[3 * vertex + axis];
            assert(along(0) + along(1) + along(2) > 0.9 * 10 * 127);
            assert.deepEqual([...paints.subarray(4 * vertex, 4 * vertex + 2)], [255, 7]);
        }
});

test("snapshots, rays, pasting, cropping and resizing", () => {
    const volume = Volume.create();
    volume.brush(box([0, 0, 0], [4, 2, 6], 9));
    const before = volume.copy();
    const {at, normal, distance} = volume.ray([1.5, 9, 1.5], [1.5, -9, 1.5])!;
    assertLike({at, normal, distance}, {at: [1, 1, 1], normal: [0, 1, 0], distance: 7});
    assert.equal(volume.ray([9, 9, 9], [9, -9, 9]), null);
    volume.paste(before, {to: [10, 0, 0], axes: [3, 2, -1]});
    assert.deepEqual(volume.info.bounds.max, [16, 2, 6]);
    volume.crop({min: [10, 0, 0], max: [12, 9, 9]});
    assert.equal(volume.info.voxels, 2 * 2 * 4);
    volume.resize(volume.info.bounds, {min: [0, 0, 0], max: [4, 4, 8]});
    assert.equal(volume.info.voxels, 4 * 4 * 8);
    volume.restore(before);
    assert.equal(volume.info.hash, before.info.hash);
    assert.throws(() => volume.restore(Volume.create()), {status: Status.invalid});
});

test("a tree's file is the same to the program", () => {
    const tree = Volume.tree({kind: TreeKind.pine, seed: 3});
    const palette = tree.palette();
    palette[200] = {...palette[200], name: "苔藓", rgba: [1, 2, 3, 4]};
    tree.setPalette(palette);
    const path = write("tree.vxv", "");
    writeFileSync(path, tree.save());
    assert.equal(JSON.parse(run(["info", path, "--json"])).voxels, tree.info.voxels);
    const loaded = Volume.load(tree.save());
    assert.deepEqual([loaded.info.hash, loaded.palette()], [tree.info.hash, palette]);
    assert.throws(() => Volume.load(tree.save().subarray(0, 99)), {status: Status.corrupt});
});

test("a dug pit is in the spans at once, and nothing leaks", () => {
    const {blocks} = memoryUse();
    const [volume, remesher, placement] = [Volume.create(), new Remesher(), {voxel: 0.5}];
    volume.brush(box([0, 0, 0], [16, 8, 16], 1));
    const [world, before] = [volume.bake(placement), volume.copy()];
    const instance = new Instance(world);
    const query = new Query(instance);
    assert.equal(query.floorBelow([4, 9, 4])?.point[1], 4);
    volume.brush(box([4, 2, 4], [12, 8, 12]));
    instance.dig(volume, before, placement);
    assert.equal(query.floorBelow([4, 9, 4])?.point[1], 1);
    show(remesher, volume);
    assert(memoryUse().blocks > blocks);
    for (const owner of [volume, remesher, world, before, query, instance]) owner.dispose();
    assert.equal(memoryUse().blocks, blocks);
});
