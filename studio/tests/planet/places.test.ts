import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {describePlanet, generateSystem, loadVoxspan, Planet} from "voxspan";
import {chartSeed, heavensFrom} from "../../src/planet/chart";
import {along, findLanding, fromWhole, lengthOf, seaRadiusOf} from "../../src/planet/workers/landing";

await loadVoxspan(readFileSync(new URL("../../../build-web/voxspan.wasm", import.meta.url)));

test("a landing is dry, and faces ground that is near enough to dig", () => {
    const system = generateSystem(7n);
    for (const index of [0, 1, 2]) {
        const planet = Planet.create(describePlanet(system, index));
        for (let spot = 0; spot < 16; spot++) {
            const {feet, ahead} = findLanding(planet, planet.locate(8 * spot - 60, 137 * spot), [1, 0, 0]);
            assert(lengthOf(feet) > seaRadiusOf(planet.def), `spot ${spot} of planet ${index} is wet`);
            const drop = lengthOf(feet) - lengthOf(planet.findGround(along(feet, ahead, 8)));
            assert(drop < 3, `spot ${spot} of planet ${index} faces a drop of ${drop} m`);
        }
        planet.dispose();
    }
});

test("a landing that aims at a building is outside it", () => {
    const planet = Planet.create(describePlanet(generateSystem(7n), 0));
    for (let spot = 0; spot < 8; spot++) {
        const {position, model, scale} = planet.findBuilding(planet.locate(15 * spot - 60, 137 * spot))!;
        const {feet} = findLanding(planet, fromWhole(position), [1, 0, 0]);
        assert(lengthOf(along(feet, fromWhole(position), -1)) > scale * planet.makeModel(model).radius);
    }
});

test("with no dry ground near enough, a landing is afloat at the spot", () => {
    const planet = Planet.create(describePlanet(generateSystem(7n), 0));
    const sea = seaRadiusOf(planet.def);
    const spots = Array.from({length: 200}, (_, spot) =>
        planet.locate(0.6 * spot - 60, 137 * spot, planet.def.seaLevel),
    );
    const deep = spots.find((spot) => lengthOf(planet.findGround(spot)) < sea - 100)!;
    assert(lengthOf(along(findLanding(planet, deep, [1, 0, 0], 25).feet, deep, -1)) < 0.1);
    assert(lengthOf(findLanding(planet, deep, [1, 0, 0]).feet) > sea + 1);
});

test("the largest planet from a file keeps clear of the star and its neighbours", () => {
    const guest = {...describePlanet(generateSystem(3n), 0), radius: 1e6};
    const {star, planets} = heavensFrom(chartSeed(7n, guest), 0, 0);
    for (const other of [star, ...planets.slice(1)]) assert(other.length() > 10 * guest.radius);
});
