// Strokes on a level of several storeys, checked floor by floor against what the program bakes from them.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {after, before, test} from "node:test";
import {loadVoxspan, Query, World} from "voxspan";
import {readColumns} from "../../src/document/columns";
import {floorKey, spread, type Floor} from "../../src/document/floors";
import {Grid} from "../../src/document/grid";
import {editFloors, findStrokes, nameStroke, type HandEdit} from "../../src/document/hand_edits";
import {JsonText} from "../../src/document/json_text";
import type {Rect} from "../../src/document/rects";
import {eraseZone, paintZone} from "../../src/edit/zones";
import {Random} from "../document/random";
import {program} from "../support/program";

const GRIDS = {
    gltf: new Grid({up: 1, across: 2, metre: 1}, 0.25, 0.01),
    unity: new Grid({up: 1, across: 2, metre: 1}, 0.3, 0.05),
    unreal: new Grid({up: 2, across: 1, metre: 100}, 25, 1),
};
const REACH = 12;
const folder = mkdtempSync(join(tmpdir(), "voxspan-brush-"));

before(() => loadVoxspan(readFileSync(new URL("../../../build-web/voxspan.wasm", import.meta.url))));
after(() => rmSync(folder, {recursive: true}));

/** Stairs that rise 4.8 m, a second flight 2.5 m over half of them, and a roof over a part of both. */
function makeLevel(frame: string, grid: Grid): JsonText {
    const slab = (rect: Rect, top: number) => ({
        op: "add",
        ...grid.box(rect, [grid.steps(top - 0.3), grid.steps(top)]),
    });
    const flight = (z: number, height: number) =>
        Array.from({length: REACH}, (_, stair) =>
            slab([2 * stair - REACH, z, 2 * stair + 2 - REACH, REACH], height + 0.4 * stair),
        );
    const edits = [...flight(-REACH, 1), ...flight(0, 3.5), slab([-5, -6, 6, 5], 12)];
    return new JsonText("{}").set([], {frame, cell: grid.cell, height_step: grid.step, edits});
}

/** Every floor of the baked level, with its zones and material. */
function bake(json: JsonText, grid: Grid) {
    writeFileSync(join(folder, "scene.json"), json.text);
    execFileSync(program, ["bake", join(folder, "scene.json"), "-o", join(folder, "world.vxs")], {stdio: "pipe"});
    const query = new Query(World.load(readFileSync(join(folder, "world.vxs"))));
    const columns = readColumns(grid, () => query);
    const floors: Floor[] = [];
    for (let x = -REACH; x < REACH; x++)
        for (let z = -REACH; z < REACH; z++)
            floors.push(...columns(x, z).map(({top}) => ({x, z, top, column: columns(x, z)})));
    const pointOf = ({x, z, top}: Floor) => grid.point(x + 0.5, top, z + 0.5);
    const keysOf = (has: (floor: Floor) => boolean) => floors.filter(has).map(floorKey).sort();
    return {
        floors,
        inZone: (name: string) => keysOf((floor) => query.zones(pointOf(floor)).some((zone) => zone.name === name)),
        ofMaterial: (name: string) =>
            keysOf((floor) => query.material(query.floorBelow(pointOf(floor))!.material)!.name === name),
        stroke(random: Random): Floor[] {
            const [start, radius] = [random.pick(floors), 1 + random.below(16)];
            return spread(columns, [start], grid.steps(0.6), (x, z) => Math.hypot(x - start.x, z - start.z) < radius);
        },
    };
}

for (const [frame, grid] of Object.entries(GRIDS)) {
    test(`${frame}: a zone has just the floors that were painted and not erased`, () => {
        for (let seed = 1; seed <= 8; seed++) {
            const random = new Random(seed);
            const corner = () => [0, 0].map(() => ((random.below(240) - 120) * grid.cell) / 10);
            const byHand = {name: "a", polygon: [corner(), corner(), corner(), corner(), corner()], data: {safe: true}};
            const cells = [corner(), [...corner(), ...corner()]];
            let json = makeLevel(frame, grid).append(
                ["zones"],
                seed % 2
                    ? [
                          {...byHand, cells},
                          {name: "b", cells},
                      ]
                    : [],
            );
            const level = bake(json, grid);
            const expected = new Set(level.inZone("a"));
            for (let step = 0; step < 8; step++) {
                const [floors, erases] = [level.stroke(random), random.below(5) < 2];
                json = (erases ? eraseZone : paintZone)(json, grid, seed % 2 ? byHand : {name: "a"}, floors);
                for (const floor of floors) expected[erases ? "delete" : "add"](floorKey(floor));
            }
            const result = bake(json, grid);
            assert.deepEqual(result.inZone("a"), [...expected].sort(), `seed ${seed}`);
            assert.deepEqual(result.inZone("b"), level.inZone("b"));
            const parts = (json.get(["zones"]) as (typeof byHand)[]).filter((part) => part.name === "a");
            for (const part of parts) assert.deepEqual(part.data, seed % 2 ? byHand.data : undefined);
        }
    });

    test(`${frame}: a material and a raise reach the brushed floors and no others`, () => {
        const json = makeLevel(frame, grid);
        const level = bake(json, grid);
        for (let seed = 1; seed <= 8; seed++) {
            const random = new Random(seed);
            const floors = level.stroke(random);
            const edits = editFloors(grid, floors, {op: "repaint", material: "moss"});
            assert.deepEqual(bake(json.append(["edits"], edits), grid).ofMaterial("moss"), floors.map(floorKey).sort());
            assert.ok(
                edits.length <= Math.max(5, floors.length / 5),
                `${edits.length} boxes for ${floors.length} floors`,
            );

            const amount = grid.steps(0.2) * random.pick([-1, 3]);
            const raised = bake(
                json.append(["edits"], editFloors(grid, floors, {op: "raise", amount: grid.height(amount)})),
                grid,
            );
            const brushed = new Set(floors.map(floorKey));
            const expected = level.floors.map((floor) => ({
                ...floor,
                top: floor.top + (brushed.has(floorKey(floor)) ? amount : 0),
            }));
            assert.deepEqual(raised.floors.map(floorKey), expected.map(floorKey));
        }
    });
}

test("painting what a zone has already changes nothing", () => {
    const level = bake(makeLevel("gltf", GRIDS.gltf), GRIDS.gltf);
    const floors = level.stroke(new Random(3));
    const json = paintZone(new JsonText("{}"), GRIDS.gltf, {name: "a"}, floors);
    assert.equal(paintZone(json, GRIDS.gltf, {name: "a"}, floors.slice(0, 9)).text, json.text);
    assert.deepEqual(eraseZone(json, GRIDS.gltf, {name: "a"}, floors).value, {zones: []});
});

test("the boxes of a stroke stay together by a name of their own", () => {
    const box = {op: "repaint" as const, material: "moss", ...GRIDS.gltf.box([0, 0, 1, 1], [0, 1])};
    const edits: HandEdit[] = [];
    for (const count of [3, 2, 1, 1]) edits.push(...nameStroke(Array(count).fill(box), edits));
    assert.deepEqual(findStrokes(edits), [3, 2, 1, 1]);
    assert.deepEqual([edits[2].name, edits[3].name, edits[5].name], ["moss 1", "moss 2", undefined]);
});
