// Repeats tests/digest/tour_test.c, and prints the lines of tour.inc. package.test.sh runs it on the installed package.
import * as vxs from "voxspan";

const BLOCKS = 40;
const ROUNDS = 200;

let state = 1;
let hash = 0n;

function draw(low: number, width: number): number {
    state = (state * 48271) % 2147483647;
    return low + (state % (64 * width)) / 64;
}

const drawPoint = (y: number): vxs.Point => [draw(-19, 38), y, draw(-19, 38)];

function mix(...values: (bigint | number | boolean)[]): void {
    for (const value of values) {
        hash = BigInt.asUintN(64, (hash ^ BigInt(value)) * 0x9e3779b97f4a7c15n);
        hash ^= hash >> 32n;
    }
}

const mixHash = (digits: string) => mix(BigInt(`0x${digits}`));
const mixPoint = (point: ArrayLike<number>) => mix(...new BigUint64Array(new Float64Array(point).buffer));

const makeBox = (transform: number[]): vxs.Mesh => ({
    positions: new Float32Array([0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0]),
    indices: [
        0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7,
    ],
    transform,
});

function bake(): vxs.World {
    const meshes = [makeBox([40, 0, 0, -20, 0, 1, 0, -1, 0, 0, 40, -20])];
    for (let block = 0; block < BLOCKS; block++) {
        const [x, , z] = drawPoint(0);
        const [shear, height] = [draw(-2, 4), draw(0.25, 3)];
        meshes.push(makeBox([3, 0, shear, x, 0, height, 0, 0, 0, 0, 2, z]));
    }
    const world = vxs.World.bake({meshes});
    mixHash(world.info.hash);
    return world;
}

function ask(world: vxs.World) {
    const query = new vxs.Query(world);
    for (let round = 0; round < ROUNDS; round++) {
        const [from, to] = [drawPoint(5), drawPoint(0.5)];
        const floor = query.floorBelow(from)!;
        const hit = query.ray(from, to);
        const move = query.move(floor.point, to)!;
        mixPoint(floor.point);
        mix(hit !== null);
        mixPoint(hit?.point ?? [0, 0, 0]);
        mix(move.arrived);
        mixPoint(move.point);
    }
    return [query];
}

function walk(world: vxs.World) {
    const query = new vxs.Query(world);
    const profile = new vxs.Profile(world);
    const character = vxs.Character.place(query, profile, [0, 5, 0]);
    let wish: vxs.Point = [0, 0, 0];
    for (let round = 0; round < ROUNDS; round++) {
        if (round % 10 === 0) wish = drawPoint(0);
        const tick = character.step(query, profile, profile.input(wish, round % 25 ? 0 : vxs.Button.jump));
        mixPoint(tick.point);
        mix(tick.events);
    }
    return [profile, query];
}

function findPaths(world: vxs.World) {
    const graph = new vxs.Graph(world);
    const search = new vxs.Search(graph);
    for (let round = 0; round < ROUNDS; round++) {
        const {status, points} = search.path(drawPoint(0), drawPoint(0));
        mix(status);
        points.forEach(mixPoint);
    }
    return [search, graph];
}

function build(world: vxs.World) {
    const wall = makeBox([4, 0, 0, -2, 0, 3, 0, 0, 0, 0, 0.25, 0]);
    const catalog = vxs.Catalog.create(world, [{name: "wall", geometry: {meshes: [wall]}}]);
    const instance = new vxs.Instance(world);
    instance.setCatalog(catalog);
    const builder = new vxs.Builder(instance);
    for (let round = 0; round < BLOCKS; round++) {
        mix(builder.place("wall", {at: drawPoint(0), yaw: 15 * round}).refusal);
        mixHash(instance.info.hash);
    }
    return [builder, instance, catalog];
}

function mesh() {
    const volume = vxs.Volume.create();
    for (let round = 0; round < 6; round++) {
        const op = round % 3 === 2 ? vxs.BrushOp.carve : vxs.BrushOp.add;
        volume.brush({shape: vxs.BrushShape.ball, op, material: 1, from: drawPoint(3), radius: 9, smooth: true});
    }
    mixHash(volume.info.hash);
    for (const style of [vxs.MeshStyle.cubes, vxs.MeshStyle.dual])
        for (const {positions, indices} of volume.mesh({style}))
            for (const index of indices) mixPoint(positions.subarray(3 * index, 3 * index + 3));
    return [volume];
}

function visitPlanet() {
    const planet = vxs.Planet.create(vxs.describePlanet(vxs.generateSystem(7n), 0));
    for (let round = 0; round < 10; round++) {
        const above = planet.locate(7 * round, 30 * round);
        planet.edit({from: planet.findGround(above), radius: 3});
        mixPoint(planet.findGround(above));
    }
    mixHash(planet.info.hash);
    return [planet];
}

function leave(stop: string, owners: {dispose(): void}[]): void {
    console.log(`"${stop} ${hash.toString(16).padStart(16, "0")}",`);
    hash = 0n;
    for (const owner of owners) owner.dispose();
}

await vxs.loadVoxspan();
const {blocks} = vxs.memoryUse();
const world = bake();
leave("bake", []);
leave("queries", ask(world));
leave("controller", walk(world));
leave("paths", findPaths(world));
leave("building", build(world));
leave("meshes", mesh());
leave("planets", [...visitPlanet(), world]);
if (vxs.memoryUse().blocks !== blocks) throw new Error("the tour has leaked");
