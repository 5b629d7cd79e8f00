import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {describePlanet, generateSystem, loadVoxspan, Planet} from "voxspan";
import {along, findLanding, lengthOf, seaRadiusOf} from "../../src/planet/workers/landing";

await loadVoxspan(readFileSync(new URL("../../../build-web/voxspan.wasm", import.meta.url)));

test("a landing is dry, and faces ground that is near enough to dig", () => {
    const system = generateSystem(7n);
    for (const index of [0, 1, 2]) {
        const planet = Planet.create(describePlanet(system, index));
        for (let spot = 0; spot < 16; spot++) {
            const {feet, ahead} = findLanding(planet, planet.point(8 * spot - 60, 137 * spot), [1, 0, 0]);
            assert(lengthOf(feet) > seaRadiusOf(planet.def), `spot ${spot} of planet ${index} is wet`);
            const drop = lengthOf(feet) - lengthOf(planet.findGround(along(feet, ahead, 8)));
            assert(drop < 3, `spot ${spot} of planet ${index} faces a drop of ${drop} m`);
        }
        planet.dispose();
    }
});
