import assert from "node:assert/strict";
import {test} from "node:test";
import {chooseTiles, distanceInPlan, type Extent} from "../src/stage/tiles";

test("tiles cover each cell once, finely near the eye and coarsely far off", () => {
    let seed = 7;
    const random = (most: number) => (seed = (seed * 48271) % 2147483647) % most;
    for (let round = 0; round < 200; round++) {
        const min: Extent["min"] = [random(9000) - 6000, random(9000) - 6000];
        const size = [1 + random(8000), 1 + random(8000)];
        const eye = {x: random(8000) - 4000, z: random(8000) - 4000, height: random(2) * random(900)};
        const detail = 100 + random(400);
        const tiles = chooseTiles({min, max: [min[0] + size[0], min[1] + size[1]]}, eye, detail);
        for (let probe = 0; probe < 50; probe++) {
            const at = {x: min[0] + random(size[0]) + 0.5, z: min[1] + random(size[1]) + 0.5};
            const holders = tiles.filter((tile) => distanceInPlan(tile, at) === 0);
            assert.equal(holders.length, 1);
            const distance = Math.hypot(at.x - eye.x, at.z - eye.z, eye.height);
            assert(holders[0].stride === 1 || distance > (detail * holders[0].stride) / 2);
        }
        for (const {side, stride} of tiles) assert(side <= 1024 && side / stride <= 128);
        assert(tiles.length < 400);
    }
});
