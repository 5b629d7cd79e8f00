import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test, type TestContext} from "node:test";
import type {Page} from "playwright-core";
import {button, drag, look, openPage, pixelOf, settle, tapAt, until, type PageOptions} from "../support/browser";
import {bake, makeFolder, query, run, start} from "../support/program";

type Point = [number, number, number];

/** A metre each way, standing on its origin. */
const CUBE = [
    ...Array.from({length: 8}, (_, bits) => `v ${bits & 1 ? 0.5 : -0.5} ${(bits >> 1) & 1} ${bits & 4 ? 0.5 : -0.5}`),
    ...["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"].map((face) => `f ${face}`),
].join("\n");
const MARKUP = "<img src=x onerror=alert(1)>";

/** From glTF's frame. */
const FRAMES = {
    gltf: (...point: Point): Point => point,
    unity: (...[x, y, z]: Point): Point => [0 - x, y, z],
    unreal: (...[x, y, z]: Point): Point => [100 * x, 100 * z, 100 * y],
};

async function openCatalog(t: TestContext, frame: keyof typeof FRAMES, options?: PageOptions) {
    const at = FRAMES[frame];
    const scale = frame === "unreal" ? [4, 2, 1] : [4, 1, 2];
    const sockets = [{type: "end", at: at(0, 0, 0), side: "plug", note: "kept"}];
    const pieces = [
        {name: "slab", mesh: "cube.obj", scale, material: "stone"},
        {name: "post", mesh: "cube.obj", sockets},
        {name: MARKUP, mesh: "cube.obj"},
    ];
    const folder = makeFolder(t, {
        "cube.obj": CUBE,
        "kit.json": {note: "A test's kit.", frame, pieces},
        "field.json": {edits: [{op: "add", min: [-9, -1, -9], max: [9, 0, 9]}]},
    });
    const file = join(folder, "kit.json");
    const page = await openPage(t, (await start(t, ["studio", file])).address, options);
    await settle(page);
    await look(page, at(0, 0.3, 0), {distance: options?.screen === "phone" ? 16 : 9, yaw: 0.5, pitch: 0.6});
    return {
        page,
        file,
        at,
        read: () => JSON.parse(readFileSync(file, "utf8")),
        /** In a world of glTF's frame. */
        ask: (...requests: object[]) => query(bake(join(folder, "field.json")), requests, "--catalog", file),
    };
}

async function save(page: Page, name = "Save"): Promise<void> {
    await button(page, name).click();
    await until(page, () => !window.studio.modes![0].isUnsaved!());
}

async function fill(page: Page, label: string, text: string): Promise<void> {
    await page.getByLabel(label, {exact: true}).fill(text);
    await page.keyboard.press("Enter");
    await settle(page);
}

async function stroke(page: Page, tool: string, ...points: Point[]): Promise<void> {
    await button(page, tool).click();
    await drag(page, points);
    await settle(page);
}

/** Drags a handle by as much as lies between two points on the screen. */
async function pull(page: Page, handle: string, from: Point, to: Point): Promise<void> {
    const {x, y, width, height} = (await button(page, handle).boundingBox())!;
    const [one, other] = [await pixelOf(page, from), await pixelOf(page, to)];
    const taken = {x: x + width / 2, y: y + height / 2};
    await drag(page, [taken, {x: taken.x + other.x - one.x, y: taken.y + other.y - one.y}]);
    await settle(page);
}

for (const frame of ["gltf", "unity", "unreal"] as const)
    test(`${frame}: touch-ups and a socket are saved, and the program builds with them`, async (t) => {
        const {page, at, read, ask} = await openCatalog(t, frame);
        const before = read();
        await until(page, () => {
            const tile = document.querySelector<HTMLCanvasElement>(".piece-tile canvas")!;
            const opacity = (x: number, y: number) => tile.getContext("2d")!.getImageData(x, y, 1, 1).data[3];
            return opacity(tile.width / 4, tile.height / 2) === 255 && opacity(0, 0) === 0;
        });
        await stroke(page, "Carve", at(-1.9, 1, -0.9), at(-1.1, 1, -0.1));
        await stroke(page, "Raise", at(-1.9, 1, 0.9), at(-1.1, 1, 0.6));
        await stroke(page, "Add", at(1.1, 1, -0.9), at(1.9, 1, -0.6));
        await button(page, "Paint").click();
        await fill(page, "Material", "moss");
        await tapAt(page, at(0.1, 1, 0.1));
        await button(page, "Socket").click();
        await tapAt(page, at(2, 0.52, 0.45));
        await button(page, "Seat").click();
        await fill(page, "Turn step", "90");
        await save(page);

        const {sockets, edits, ...rest} = read().pieces[0];
        const facing = frame === "unity" ? {facing: 180} : {};
        assert.deepEqual(sockets, [{type: "end", at: at(2, 0.5, 0.5), side: "seat", turn_step: 90, ...facing}]);
        assert.deepEqual([...new Set(edits.map(({op}: {op: string}) => op))], ["carve", "raise", "add", "repaint"]);
        assert.deepEqual({...read(), pieces: [rest, ...read().pieces.slice(1)]}, before);
        const floors = [
            [-1.5, -0.5],
            [-1.9, 0.9],
            [1.5, -0.75],
            [0.1, 0.1],
            [1.9, 0.9],
        ];
        const [, ...replies] = ask(
            {op: "place", piece: "slab", at: [0, 0, 0]},
            ...floors.map(([x, z]) => ({op: "floor", at: [x, 9, z]})),
            {op: "place", piece: "post", at: [2.25, 0.75, 0.25], snap: 1, force: true},
        );
        assert.deepEqual(replies.pop().at, [2, 0.5, 0.5]);
        assert.deepEqual(
            replies.map(({y}) => y),
            [0.75, 1.25, 1.25, 1, 1],
        );
        assert.deepEqual(
            replies.slice(3).map(({material}) => material),
            ["moss", "stone"],
        );
    });

test("a socket is dragged, lifted, pointed, tried, deleted and brought back", async (t) => {
    const {page, read} = await openCatalog(t, "unity");
    await button(page, "post").click();
    await look(page, [0, 0, 0], {distance: 3.5, yaw: 0, pitch: 0.6});
    await pull(page, "1. end", [0, 0, 0], [0.5, 0, 0.25]);
    const grip = 0.8 * 0.35;
    await pull(page, "Raise or lower", [0.5, grip, 0.25], [0.5, grip + 0.5, 0.25]);
    await pull(page, "Point it", [0.92, 0.5, 0.25], [0.5, 0.5, -0.2]);
    await page.keyboard.press("Control+d");
    await page.keyboard.press("t");
    await button(page, "Seat").click();
    await fill(page, "At x", "-0.5");
    await page.getByLabel("Try it with").selectOption("post");
    await page.getByText("They join, and fit.").waitFor();
    await fill(page, "At x", "0");
    await page.getByText("They join, but overlap.").waitFor();
    await button(page, "Plug").click();
    await page.getByText("They do not join here.").waitFor();
    await save(page);
    const moved = {type: "end", at: [0.5, 0.5, 0.25], side: "plug", note: "kept", facing: 90};
    assert.deepEqual(read().pieces[1].sockets, [moved, {type: "end", at: [0, 0.5, 0.25], side: "plug", facing: 180}]);

    await page.keyboard.press("Delete");
    await button(page, "1. end").click();
    await button(page, "Delete").click();
    await save(page);
    assert.deepEqual(read().pieces[1], {name: "post", mesh: "cube.obj"});
    await page.keyboard.press("Control+z");
    await save(page);
    assert.deepEqual(read().pieces[1].sockets, [moved]);
});

test("pieces are found by name, shown at any turn as the program bakes them, and follow the disk", async (t) => {
    const {page, file, read} = await openCatalog(t, "gltf");
    await page.getByLabel("Turn", {exact: true}).fill("30");
    const spans = run(["catalog", file, "--piece", "slab", "--turn", "30"]).match(/(\d+) spans/)![1];
    await page.getByText(`${spans} in cells of 0.25 m`).waitFor();

    await fill(page, "Find a piece", " ONERROR");
    assert.deepEqual(await page.locator(".piece-tile").allTextContents(), [MARKUP]);
    assert.equal(await page.locator(".panel-head strong").textContent(), MARKUP);

    const catalog = read();
    catalog.pieces[2].edits = ["fixes.jsonl", {op: "carve", min: [0, 0.5, 0], max: [0.5, 1, 0.5]}];
    writeFileSync(join(file, "../fixes.jsonl"), '{"op": "add", "min": [-0.5, 1, -0.5], "max": [0, 2, 0]}\n');
    writeFileSync(file, JSON.stringify({...catalog, pieces: catalog.pieces.reverse()}));
    await page.getByText("fixes.jsonl").waitFor();
    await page.locator(".item", {hasText: "Carve"}).click();
    await fill(page, "From y", "0.25");
    await save(page);
    assert.deepEqual(read().pieces[0].edits, ["fixes.jsonl", {op: "carve", min: [0, 0.25, 0], max: [0.5, 1, 0.5]}]);
});

test("on a phone and in Chinese, a finger carves, places a socket and drags it", async (t) => {
    const {page, file, read} = await openCatalog(t, "gltf", {screen: "phone", language: "zh"});
    await button(page, "挖除").tap();
    await page.locator(".panel-head").tap();
    await fill(page, "深度", "1");
    await page.locator(".panel-head").tap();
    await settle(page);
    await drag(page, [
        [-1.9, 1, -0.9],
        [-1.1, 1, 0.9],
    ]);
    await settle(page);
    await button(page, "接口").tap();
    await tapAt(page, [1, 1, 0.5]);
    await pull(page, "1. end", [1, 1, 0.5], [0, 1, 0.5]);
    await save(page, "保存");
    assert.deepEqual(read().pieces[0].sockets[0].at, [0, 1, 0.5]);
    assert.match(run(["catalog", file]), /slab +3 x 1 x 2 m, 1 socket/);
});
