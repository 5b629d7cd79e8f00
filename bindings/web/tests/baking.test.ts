import assert from "node:assert/strict";
import {test} from "node:test";
import {Catalog, HandOp, type Mesh, Status, World, memoryUse} from "voxspan";
import {run, seeded, write} from "./support";

const hashOf = (path: string) => JSON.parse(run(["query", path], '{"op": "hash"}\n')).hash;
const triangle = {positions: [0, 0, 0, 0, 0, 2, 2, 1, 0]};

test("triangles in any of their forms give the world that the program bakes, and it opens the saved one", () => {
    const random = seeded(5);
    const positions = Array.from({length: 9 * 40}, () => Math.round(random(-80, 80)) / 8);
    const material = Array.from({length: 40}, (_, index) => index % 2);
    const materials = [{name: "stone"}, {name: "木头"}];
    const corners = (index: number) => positions.slice(9 * index, 9 * index + 9);
    const faces = material.map((which, index) => {
        const vertices = corners(index)
            .join(" ")
            .replace(/\S+ \S+ \S+ ?/g, "v $&\n");
        return `${vertices}usemtl ${materials[which].name}\nf -3 -2 -1\n`;
    });
    const path = write("soup.vxs", "");
    run(["bake", write("soup.obj", faces.join("")), "-o", path, "--cell", "0.5"]);
    const expected = hashOf(path);

    const backward = Array.from({length: 120}, (_, index) => index + 2 - 2 * (index % 3));
    const moved = positions.map((value, index) => (index % 3 === 0 ? value - 4 : value));
    const forms: Mesh[][] = [
        [{positions, material}],
        [{positions: new Float32Array([9, ...positions]).subarray(1), material: new Uint8Array(material)}],
        [{positions, material, indices: new Uint16Array(backward), reversed: true}],
        [{positions: moved, material, transform: [1, 0, 0, 4, 0, 1, 0, 0, 0, 0, 1, 0]}],
        material.map((which, index) => ({positions: corners(index), material: which})),
    ];
    for (const meshes of forms) assert.equal(World.bake({meshes, materials}, {cell: 0.5}).info.hash, expected);
    assert.equal(hashOf(write("saved.vxs", World.bake({meshes: forms[0], materials}, {cell: 0.5}).save())), expected);
});

test("a wrong mesh is refused with its cause, and leaks nothing", () => {
    const {blocks} = memoryUse();
    const large = {positions: new Float32Array(9 * 10_000)};
    const faults: [Partial<Mesh>, object][] = [
        [{positions: [0, 0, 0, 1]}, /4 coordinates/],
        [{positions: [0, 0, 0, 1, 1, 1]}, /2 vertices/],
        [{indices: [0, 1]}, /2 indices/],
        [{indices: [0, 1, 2 ** 32 + 2]}, /4294967298 is no index/],
        [{indices: [0, 1, 1.5]}, /1.5 is no index/],
        [{material: 0.5}, /0.5 is no index/],
        [{material: [65536]}, /65536 is no index/],
        [{material: []}, /1 triangles, but materials for 0/],
        [{transform: new Array(16).fill(0)}, /12 numbers/],
        [
            {indices: [0, 1, 3], name: "roof"},
            {status: Status.invalid, message: /roof/},
        ],
        [{positions: [NaN, ...triangle.positions.slice(1)]}, {status: Status.invalid}],
    ];
    for (const [fault, error] of faults)
        assert.throws(() => World.bake({meshes: [large, {...triangle, ...fault}]}), error);
    assert.equal(memoryUse().blocks, blocks);
});

test("meshes that share an array cost its memory once", () => {
    const positions = new Float32Array(3 * 100_000);
    positions.set(triangle.positions);
    const {bytes} = memoryUse();
    World.bake({meshes: Array.from({length: 100}, () => ({positions, indices: [0, 1, 2]}))}).dispose();
    assert.ok(memoryUse().bytes - bytes < 20 * positions.byteLength);
});

test("a catalog keeps what its defs say", () => {
    const geometry = {meshes: [triangle], materials: [{name: "oak", flags: 4}]};
    const sockets = [{type: "end", at: [2, 0, 0], turnStep: 90} as const];
    const edits = [{op: HandOp.carve, min: [0, 0, 0], max: [0.5, 1, 0.5]} as const];
    const defs = [
        {name: "ramp", geometry, sockets, edits, broken: "heap", sink: 0.25},
        {name: "heap", geometry},
    ];
    const catalog = Catalog.create(World.bake({meshes: [triangle]}), defs);
    const ramp = catalog.type("ramp")!;
    assert.deepEqual([ramp.broken, ramp.sink, ramp.materials], ["heap", 0.25, geometry.materials]);
    assert.deepEqual(
        ramp.sockets.map(({type, at, turnStep}) => ({type, at, turnStep})),
        sockets,
    );
    assert.deepEqual(
        ramp.edits.map(({op, min, max}) => ({op, min, max})),
        edits,
    );
    assert.deepEqual([...catalog.geometry("heap")!.positions], triangle.positions);
});
