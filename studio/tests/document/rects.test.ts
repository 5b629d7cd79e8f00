import assert from "node:assert/strict";
import {test} from "node:test";
import {cover, disc, holds, type Rect} from "../../src/document/rects";
import {Random} from "./random";

test("a cover holds each cell that is added and not taken just once", () => {
    for (let seed = 1; seed <= 300; seed++) {
        const random = new Random(seed);
        const rect = (): Rect => {
            const [x, z] = [random.below(14) - 8, random.below(14) - 8];
            return [x, z, x + random.below(7), z + random.below(7)];
        };
        const [added, taken] = [random.some(12, rect), random.some(4, rect)];
        const result = cover(added, taken);
        for (let x = -9; x < 13; x++)
            for (let z = -9; z < 13; z++) {
                const count = (rects: Rect[]) => rects.filter((each) => holds(each, x, z)).length;
                assert.equal(count(result), +(count(added) > 0 && !count(taken)), `seed ${seed}, cell ${x}, ${z}`);
            }
    }
});

test("a straight stroke takes few boxes, whichever way it runs", () => {
    const dabs = (x: number, z: number) => Array.from({length: 200}, (_, step) => disc(step * x, step * z, 4)).flat();
    for (const stroke of [dabs(1, 0), dabs(0, 1)]) assert.ok(cover(stroke).length <= 5, `${cover(stroke).length}`);
});
