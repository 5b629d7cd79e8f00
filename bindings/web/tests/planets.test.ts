import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {ChunkAction, Constant, Land, Layout, Planet, Profile, Scenery, Status, TractPart, Traveller} from "voxspan";
import {describePlanet, findTangents, generateSystem, locateOrbit, memoryUse, readProps} from "voxspan";
import type {Point, Tract} from "voxspan";
import {assertLike, run, seeded, write} from "./support";

const SEED = 2n ** 63n + 5n;
const system = generateSystem(SEED);
const makePlanet = (): Planet => Planet.create(describePlanet(system, 0));
const distance = (one: number[], other: number[] = [0, 0, 0]) =>
    Math.hypot(...one.map((value, axis) => value - other[axis]));
const scaled = (point: number[], factor: number) => point.map((value) => value * factor) as Point;

/** The highest of some spots, which is dry. */
function findHill(planet: Planet): Point {
    const spots = Array.from({length: 36}, (_, step) => planet.findGround(planet.locate(10, 10 * step)));
    return spots.reduce((best, spot) => (distance(spot) > distance(best) ? spot : best));
}

function finish(scenery: Scenery, at: Point, shown = new Map<string, Tract>()): Map<string, Tract> {
    for (let isCurrent = false; !isCurrent;) {
        scenery.update({at});
        scenery.work();
        const swap = scenery.collect();
        for (const change of swap.changes)
            if (change.action === ChunkAction.drop) assert(shown.delete(JSON.stringify(change.key)));
            else shown.set(JSON.stringify(change.key), change);
        isCurrent = swap.isCurrent;
    }
    return shown;
}

test("a seed gives the program's system and descriptions", () => {
    const theirs = JSON.parse(run(["planet", "system", "--seed", `${SEED}`]));
    assert.equal(system.orbitCount, theirs.orbits.length);
    for (const [index, orbit] of system.orbits.slice(0, system.orbitCount).entries()) {
        const {radius, gravity, relief} = JSON.parse(
            run(["planet", "describe", "--seed", `${SEED}`, "--planet", `${index}`]),
        );
        assertLike(describePlanet(system, index), {radius, gravity, relief});
        assert(Math.abs(distance(locateOrbit(orbit, 1234)) / theirs.orbits[index].distance - 1) < 1e-4);
    }
    assert.throws(() => describePlanet(system, system.orbitCount), {status: Status.invalid});
    assert.throws(() => generateSystem(2n ** 64n), RangeError);
    assert.throws(() => Planet.create({...describePlanet(system, 0), radius: 5}), /radius/);
});

test("a scenery has the corners of the program's mesh, with what was dug here", () => {
    const planet = makePlanet();
    const ground = planet.findGround(planet.locate(20, 30));
    planet.edit({from: ground, radius: 5});
    const [file, mesh] = [write("dug.vxp", planet.save()), write("dug.obj", "")];
    run(["planet", "mesh", file, "--at", "20,30", "--detail", "16", "-o", mesh]);
    const near = (corners: number[][]) => new Set(corners.filter((corner) => distance(corner, ground) < 9).map(String));
    const lines = readFileSync(mesh, "utf8").match(/^v .*/gm)!;
    const theirs = lines.map((line) =>
        line
            .split(" ")
            .slice(1, 4)
            .map((text) => Math.round(Number(text) * 1024) / 1024),
    );
    const scenery = new Scenery({detail: 16});
    scenery.setPlanet(planet);
    const words = Layout.groundVertex.size / 4;
    const ours = [...finish(scenery, ground).values()].flatMap(({vertices, indices}) =>
        [...new Set(indices)].map((index) =>
            scaled([...vertices.subarray(words * index, words * index + 3)], 1 / Constant.planetMetre),
        ),
    );
    assert(near(theirs).size > 200);
    assert.deepEqual(near(ours), near(theirs));
    for (const owner of [planet, scenery]) owner.dispose();
});

test("deltas bring a copy up to date, and no other planet", () => {
    const [planet, other] = [makePlanet(), Planet.create(describePlanet(system, 1))];
    const copy = Planet.load(planet.save());
    const random = seeded(1);
    for (let revision = 0; revision < 20; revision++) {
        const ground = planet.findGround(planet.locate(random(-90, 90), random(-180, 180)));
        planet.edit({from: ground, radius: random(3, 6), material: revision % 2});
        copy.apply(planet.saveEdits(revision));
        assert.equal(copy.voxel(ground).materials[0] > 0, revision % 2 > 0);
        assert(distance(planet.fromCube(planet.toCube(ground)), ground) < 0.01);
        assert(
            distance(scaled(planet.gravity(ground), -1 / distance(planet.gravity(ground))), findTangents(ground).up) <
                1e-9,
        );
    }
    assert.equal(copy.info.hash, planet.info.hash);
    assert.throws(() => other.apply(planet.saveEdits()), {status: Status.outOfStep});
    assert.throws(() => Planet.load(planet.save().subarray(0, 50)), {status: Status.corrupt});
    for (const owner of [planet, other, copy]) owner.dispose();
});

test("the nearest building is among its tract's props, and has a model", () => {
    const planet = makePlanet();
    const building = planet.findBuilding(findHill(planet))!;
    const {face, u, v} = planet.toCube(scaled(building.position, 1 / Constant.planetMetre));
    const {props} = planet.makeTract({face, level: 0, u: u >> 5, v: v >> 5}, TractPart.props);
    assert.deepEqual(readProps(props).find(({id}) => id === building.id)?.position, building.position);
    const {vertices, vertexCount, beacon} = planet.makeModel(building.model);
    assert(vertexCount > 0 && beacon > 0);
    assert.equal(vertices.byteLength, vertexCount * Layout.modelVertex.size);
    planet.dispose();
});

/** A traveller that has waited for its ground. */
function setOut() {
    const planet = makePlanet();
    const [land, scenery] = [new Land(planet), new Scenery({unseen: true})];
    const [profile, start] = [new Profile(land), findHill(planet)];
    scenery.setPlanet(planet, land);
    const traveller = new Traveller(land, profile, start);
    const tick = (): boolean => (scenery.update({at: start}), scenery.work(), traveller.step(land, profile, [0, 0, 0]));
    assert(!traveller.step(land, profile, [0, 0, 0]));
    while (!tick());
    return {owners: [planet, land, scenery, profile], planet, land, traveller, start, tick};
}

test("a traveller stands on the ground, and falls into a hole that a ray finds too", () => {
    const {owners, planet, land, traveller, start, tick} = setOut();
    assert(distance(traveller.state.at, start) < 2);
    planet.edit({from: start, radius: 6});
    for (let ticks = 0; ticks < 60; ticks++) tick();
    assert(Math.abs(distance(start) - distance(traveller.state.at) - 6) < 1);
    assert(Math.abs(distance(land.ray(start, scaled(start, 1 - 20 / distance(start)))!.point, start) - 6) < 1);
    assert.equal(land.ray(scaled(start, -1), scaled(start, -0.999)), null);
    for (const owner of owners) owner.dispose();
});

test("they are disposed in any order, and nothing is left", () => {
    const {blocks} = memoryUse();
    for (const order of ["0123", "3210", "1023"]) {
        const {owners, land} = setOut();
        for (const index of order) owners[Number(index)].dispose();
        assert.throws(() => land.info, /disposed/);
        assert.equal(memoryUse().blocks, blocks);
    }
});
