import assert from "node:assert/strict";
import {readdirSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import type {Page} from "playwright-core";
import {button, drag, pixelOf, settle, tapAt, touch} from "../support/browser";
import {bake, query, run} from "../support/program";
import {field, floorMesh, hear, isUnsaved, openYard, save, type, useTool, YARD, type Point} from "./yard";

/** Pulls a handle so that its point goes from one place to another. */
async function dragHandle(page: Page, name: string, from: Point, to: Point): Promise<void> {
    await settle(page);
    const box = (await button(page, name).boundingBox())!;
    const [start, end] = [await pixelOf(page, from), await pixelOf(page, to)];
    const grip = {x: box.x + box.width / 2, y: box.y + box.height / 2};
    await drag(page, [grip, {x: grip.x + end.x - start.x, y: grip.y + end.y - start.y}]);
}

test("a zone is painted on one storey, erased, undone and saved, and the rest of the file stays", async (t) => {
    const {page, folder, read, zonesAt} = await openYard(t);
    await useTool(page, "Zone");
    await type(page, "Name", "arena");
    await drag(page, [
        [5, 0, 3],
        [-4.5, 0, 3],
        [-4.5, 0, -6],
    ]);
    await save(page);
    await hear(page, /Saved yard.json. No region needed a rebake/);
    assert.deepEqual(readdirSync(folder).sort(), ["floor.obj", "yard.json"]);
    assert.equal(readFileSync(join(folder, "floor.obj"), "utf8"), floorMesh());
    const painted = read();
    assert.equal(painted.replace(/,\r\n\t"zones": .*\]/s, ""), YARD);
    assert.doesNotMatch(painted, /[^\r]\n/);
    assert.deepEqual(zonesAt([0, 0, 3], [0, 0, 5], [-4.5, 0, -5.5], [-4.5, 3, -5.5]), ["arena", "", "arena", ""]);

    await page.keyboard.press("e");
    await drag(page, [
        [0, 0, 1],
        [0, 0, 5],
    ]);
    await page.keyboard.press("e");
    await tapAt(page, [-4.5, 3, -5.5]);
    await save(page);
    const erased = read();
    assert.deepEqual(zonesAt([0, 0, 3], [3, 0, 3], [-4.5, 3, -5.5]), ["", "arena", "arena"]);

    for (const [keys, text] of [
        [["Control+z", "Control+z"], painted],
        [["Control+z"], YARD],
        [["Control+Shift+z", "Control+y", "Control+y"], erased],
    ] as const) {
        for (const key of keys) await page.keyboard.press(key);
        await save(page);
        assert.equal(read(), text);
    }
});

test("the pen outlines a zone, whose points are then dragged, added and deleted", async (t) => {
    const {page, scene, zonesAt} = await openYard(t);
    await useTool(page, "Pen");
    for (const corner of [
        [-7.5, 0, -4],
        [0, 0, -4],
        [0, 0, 4],
        [-7.5, 0, 4],
    ] as Point[])
        await tapAt(page, corner);
    await tapAt(page, [-4, 0, 0]);
    await page.keyboard.press("Control+z");
    await button(page, "Point 1").click();
    await save(page);
    assert.deepEqual(scene().zones[0].polygon, [
        [-7.5, -4],
        [0, -4],
        [0, 4],
        [-7.5, 4],
    ]);
    assert.deepEqual(zonesAt([-4, 0, -3.5], [-4, 3, -3.5], [2, 0, 3]), ["zone 1", "", ""]);

    await dragHandle(page, "Point 3", [0, 0, 4], [4, 0, 4]);
    await dragHandle(page, "Add a point after 3", [-1.75, 0, 4], [-2, 0, 6]);
    await button(page, "Point 1").click();
    await page.keyboard.press("Delete");
    await type(page, "Name", "yard");
    await type(page, "Data", '{"id": 7}');
    await save(page);
    const [{polygon, data}] = scene().zones;
    assert.deepEqual(
        {polygon, data},
        {
            polygon: [
                [0, -4],
                [4, 4],
                [-2, 6],
                [-7.5, 4],
            ],
            data: {id: 7},
        },
    );
    assert.deepEqual(zonesAt([2, 0, 3], [-2, 0, 5.5], [-6, 0, -3]), ["yard", "yard", ""]);
});

test("materials are painted, and voxels added, carved and raised, by box and by brush", async (t) => {
    const {page, ask, spansAt, scene} = await openYard(t);
    await useTool(page, "Paint");
    await type(page, "Material", "lava");
    await drag(page, [
        [-4.5, 0, -1],
        [-4.5, 0, -5],
    ]);
    await save(page);
    await hear(page, /Rebaked [12] of 4 regions/);
    const floors = ask("floor", [
        [-4.5, 0, -4],
        [-4.5, 3, -4],
        [0, 0, 0],
    ]);
    assert.deepEqual(
        floors.map(({material}) => material),
        ["lava", "wood", "grass"],
    );
    assert.ok(scene().edits.length <= 2 + 9, "a straight stroke takes few boxes");

    await useTool(page, "Add");
    await drag(page, [
        [-5.9, 0, 3.1],
        [-4.1, 0, 4.9],
    ]);
    await field(page, "Layer").selectOption({label: "Air wall"});
    await button(page, "Brush").click();
    await drag(page, [
        [4, 0, 5],
        [6, 0, 5],
    ]);
    await useTool(page, "Carve");
    await tapAt(page, [0, 0, 0]);
    await button(page, "Box").click();
    await drag(page, [
        [3.1, 0.1, -6.5],
        [3.9, 1.9, -6.5],
    ]);
    await useTool(page, "Raise");
    await drag(page, [
        [3.1, 0, -1.9],
        [4.9, 0, -0.1],
    ]);
    await button(page, "Brush").click();
    await type(page, "Raise by", "-0,5");
    await tapAt(page, [0, 0, 5]);
    await save(page);
    const edits = scene().edits;
    assert.deepEqual(
        edits.find(({op, name}: Record<string, string>) => op === "add" && !name),
        {op: "add", material: "lava", min: [-6, 0, 3], max: [-4, 1, 5]},
    );
    assert.deepEqual(
        ask("column", [[5, 0, 5]])[0].spans.map(({layer}: Record<string, string>) => layer),
        ["ground", "air_wall"],
    );
    assert.deepEqual(spansAt([-5, 0, 4], [0, 0, 0], [3.5, 0, -6.75], [4.5, 0, -6.75], [4, 0, -1], [0, 0, 5]), [
        [-2, 1],
        [-2, -1],
        [-2, 0, 2, 3],
        [-2, 3],
        [-2, 0.25],
        [-2, -0.5],
    ]);

    await useTool(page, "Select");
    await settle(page);
    await tapAt(page, [-4.4, 1, 4.6]);
    await dragHandle(page, "Move", [-5, 1, 4], [-5, 1, 2]);
    await dragHandle(page, "Resize +x", [-4, 0.5, 2], [-3, 0.5, 2]);
    await type(page, "To y", "1.5");
    await page.getByRole("button", {name: /^lava 1/}).click();
    await button(page, "Delete").click();
    await save(page);
    assert.deepEqual(spansAt([-5, 0, 4], [-3.2, 0, 2]), [
        [-2, 0],
        [-2, 1.5],
    ]);
    assert.equal(ask("floor", [[-4.5, 0, -4]])[0].material, "grass");
});

test("strokes that run off a ledge leave no edit that the bake warns of", async (t) => {
    const post = '{"op": "add", "min": [-7, 0, -7], "max": [-6.5, 3, -6.5]},';
    const {page, path, spansAt} = await openYard(t, {"yard.json": YARD.replace('"edits": [', `"edits": [${post}`)});
    await useTool(page, "Carve");
    await button(page, "Brush").click();
    await drag(page, [
        [-6, 3, -4],
        [-6, 3, 1],
    ]);
    await settle(page);
    await useTool(page, "Add");
    await drag(page, [
        [-3, 3, -4],
        [2, 3, -5],
    ]);
    await save(page);
    assert.deepEqual(spansAt([-6, 0, -4], [1, 0, -5]), [
        [-2, 0],
        [-2, 0, 3, 4],
    ]);
    run(["bake", path, "-o", `${path}.vxs`, "--strict"]);
});

test("spawns and links are placed, dragged, named and deleted", async (t) => {
    const {page, path, scene} = await openYard(t, {
        "yard.json": YARD.replace('"base"', '"spawns": [[-4.0, 0, 4]], "base"'),
    });
    const status = (from: Point, to: Point) => query(bake(path), [{op: "path", from, to}])[0].status;
    const [below, above]: Point[] = [
        [0.125, 0, -1.125],
        [-4.125, 3, -5.125],
    ];
    await useTool(page, "Spawn");
    await tapAt(page, [4.125, 0, 4.125]);
    await dragHandle(page, "Spawn: spawn 1", [4.125, 0, 4.125], [2.125, 0, 1.125]);
    await button(page, "Spawn: No name").click();
    await type(page, "Name", "gate");
    await useTool(page, "Link");
    await tapAt(page, [2.125, 0, -1.125]);
    await tapAt(page, above);
    await dragHandle(page, "Start of link 1", [2.125, 0, -1.125], below);
    await type(page, "Name", "ladder");
    await save(page);
    assert.deepEqual(scene().spawns, [
        {name: "gate", at: [-4, 0, 4]},
        {name: "spawn 1", at: [2.125, 0, 1.125]},
    ]);
    assert.deepEqual(scene().links, [{name: "ladder", from: below, to: above, both_ways: true}]);
    assert.deepEqual([status(below, above), status(above, below)], ["complete", "complete"]);

    await field(page, "Both ways").click();
    await useTool(page, "Select");
    await button(page, "Spawn: gate").click();
    await page.keyboard.press("Delete");
    await save(page);
    assert.deepEqual([status(below, above), status(above, below)], ["complete", "unreachable"]);
    assert.deepEqual(scene().spawns, [{name: "spawn 1", at: [2.125, 0, 1.125]}]);
});

for (const frame of ["unity", "unreal"]) {
    test(`the tools write ${frame}'s axes and unit`, async (t) => {
        const at = (x: number, height: number, z: number): Point =>
            frame === "unreal" ? [100 * x, 100 * z, 100 * height] : [x, height, z];
        const {page, scene, zonesAt} = await openYard(t, {"yard.json": {frame, meshes: [{file: "floor.obj"}]}});
        await useTool(page, "Zone");
        await drag(page, [at(1, 0, 4), at(5, 0, 4)]);
        await useTool(page, "Pen");
        await page.keyboard.press("Escape");
        for (const corner of [at(-6, 0, 2), at(-2, 0, 2), at(-2, 0, 6)]) await tapAt(page, corner);
        await page.keyboard.press("Enter");
        await useTool(page, "Add");
        await drag(page, [at(1.1, 0, -4.9), at(2.9, 0, -2.1)]);
        await settle(page);
        await useTool(page, "Carve");
        await drag(page, [at(1.6, 0.3, -2), at(2.4, 0.7, -2)]);
        await useTool(page, "Raise");
        await drag(page, [at(-5.9, 0, -3.9), at(-4.1, 0, -2.1)]);
        await useTool(page, "Spawn");
        await tapAt(page, at(5.125, 0, 0.125));
        await save(page);
        assert.deepEqual(zonesAt(at(3, 0, 4), at(-3, 0, 3), at(4, 0, -3)), ["zone 1", "zone 2", ""]);
        assert.deepEqual(scene().edits, [
            {op: "add", material: "default", min: at(1, 0, -5), max: at(3, 1, -2)},
            {op: "carve", min: at(1.5, 0.25, -3), max: at(2.5, 0.75, -2)},
            {op: "raise", amount: frame === "unreal" ? 25 : 0.25, min: at(-6, -0.01, -4), max: at(-4, 0.01, -2)},
        ]);
        assert.deepEqual(scene().spawns[0].at, at(5.125, 0, 0.125));
    });
}

test("on a phone one finger paints and drags, and two move the view", async (t) => {
    const {page, scene, zonesAt} = await openYard(t, undefined, {screen: "phone"});
    await useTool(page, "Zone");
    await touch(
        page,
        [
            {x: 150, y: 380},
            {x: 145, y: 380},
            {x: 138, y: 380},
        ],
        [
            {x: 240, y: 380},
            {x: 245, y: 380},
            {x: 252, y: 380},
        ],
    );
    await settle(page);
    assert.equal(await isUnsaved(page), false);
    await drag(page, [
        [-4, 0, 3],
        [0, 0, 3],
        [4, 0, 3],
    ]);
    await useTool(page, "Spawn");
    await tapAt(page, [3.125, 0, -1.125]);
    await dragHandle(page, "Spawn: spawn 1", [3.125, 0, -1.125], [-0.125, 0, 0.125]);
    await save(page);
    assert.deepEqual(zonesAt([2, 0, 3], [2, 0, 6]), ["zone 1", ""]);
    assert.deepEqual(scene().spawns[0].at, [-0.125, 0, 0.125]);
});
