// The shell and the stage, whatever the mode.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {test, type TestContext} from "node:test";
import type {Page} from "playwright-core";
import {button, drag, look, openPage, pixelOf, settle, touch, until, type PageOptions} from "./support/browser";
import {makeFolder, start} from "./support/program";

const add = (min: number[], max: number[], material: string) => ({op: "add", min, max, material});
const YARD = {edits: [add([-8, -1, -8], [8, 0, 8], "grass"), add([2, 0, 3], [4, 3, 5], "lava")]};

async function open(t: TestContext, scene: object | string, options?: PageOptions) {
    const file = join(makeFolder(t, {"scene.json": scene}), "scene.json");
    return {file, page: await openPage(t, (await start(t, ["studio", file])).address, options)};
}

const viewOf = (page: Page) =>
    page.evaluate(() => {
        const {yaw, pitch, distance, target} = window.studio.stage.orbit;
        return {yaw, pitch, distance, x: target.x, eye: window.studio.stage.camera.position.toArray()};
    });

/** The strongest of red, green and blue where a point is drawn. */
async function hueAt(page: Page, point: [number, number, number]) {
    const [red, green, blue] = await page.evaluate(
        ({x, y}) =>
            new Promise<number[]>((resolve) => {
                const {stage} = window.studio;
                stage.invalidate();
                requestAnimationFrame(() => {
                    const copy = new OffscreenCanvas(1, 1).getContext("2d")!;
                    copy.drawImage(stage.canvas, -x, -y);
                    resolve([...copy.getImageData(0, 0, 1, 1).data]);
                });
            }),
        await pixelOf(page, point),
    );
    return red > green && red > blue ? "red" : green > blue ? "green" : "blue";
}

for (const [frame, convert] of Object.entries({
    gltf: ([x, y, z]: number[]) => [x, y, z],
    unity: ([x, y, z]: number[]) => [-x, y, z],
    unreal: ([x, y, z]: number[]) => [100 * x, 100 * z, 100 * y],
}))
    test(`a level in the frame of ${frame} is drawn and picked as the same level`, async (t) => {
        const at = (...point: number[]) => convert(point) as [number, number, number];
        const edits = YARD.edits.map(({min, max, material}) => {
            const ends = [convert(min), convert(max)];
            const corner = (choose: typeof Math.min) => ends[0].map((value, axis) => choose(value, ends[1][axis]));
            return add(corner(Math.min), corner(Math.max), material);
        });
        const {page} = await open(t, {frame, edits});
        await settle(page);
        await look(page, at(0, 0, 0), {distance: 30, yaw: 0, pitch: 0.9});
        const [block, lawn] = [await pixelOf(page, at(3, 3, 4)), await pixelOf(page, at(-3, 0, 4))];
        assert(block.x > lawn.x);
        assert.equal(await hueAt(page, at(3, 3, 4)), "red");
        assert.equal(await hueAt(page, at(3, 1.5, 5)), "red");
        assert.equal(await hueAt(page, at(-3, 0, 4)), "green");
        const hit = await page.evaluate((pixel) => window.studio.stage.pick(pixel).point, block);
        for (const [axis, value] of at(3, 3, 4).entries()) assert(Math.abs(hit[axis] - value) < Math.abs(value) / 100);

        await page.evaluate((height) => (window.studio.stage.terrain.slice.value = height), at(0.5, 0.5, 0.5)[1]);
        await settle(page);
        assert.equal(await hueAt(page, at(3, 3, 4)), "green");
        assert.equal(await page.evaluate((pixel) => window.studio.stage.pick(pixel).inside, block), false);
    });

test("the mouse turns, slides and zooms toward what it points at", async (t) => {
    const {page} = await open(t, YARD);
    await settle(page);
    const before = await viewOf(page);
    await drag(page, [
        {x: 300, y: 400},
        {x: 340, y: 400},
        {x: 400, y: 420},
    ]);
    const turned = await viewOf(page);
    assert(turned.yaw < before.yaw - 0.3 && turned.pitch > before.pitch);

    await look(page, [0, 0, 0], {yaw: 0, pitch: 0.8, distance: 25});
    const pixel = await pixelOf(page, [-4, 0, 2]);
    await page.mouse.move(pixel.x, pixel.y);
    await page.mouse.wheel(0, -400);
    await until(page, () => window.studio.stage.orbit.distance < 20);
    await settle(page);
    const after = await pixelOf(page, [-4, 0, 2]);
    assert(Math.hypot(after.x - pixel.x, after.y - pixel.y) < 2);

    const {x} = await viewOf(page);
    await page.keyboard.down("d");
    await until(page, (x) => window.studio.stage.orbit.target.x > x + 1, x);
    await page.keyboard.up("d");
});

test("two fingers zoom and twist, and nothing is wider than a phone", async (t) => {
    const {page} = await open(t, YARD, {screen: "phone"});
    await settle(page);
    const before = await viewOf(page);
    await touch(
        page,
        [
            {x: 170, y: 380},
            {x: 150, y: 365},
            {x: 110, y: 340},
        ],
        [
            {x: 220, y: 380},
            {x: 240, y: 395},
            {x: 280, y: 420},
        ],
    );
    await until(page, (before) => window.studio.stage.orbit.distance < before.distance / 2, before);
    assert((await viewOf(page)).yaw > before.yaw + 0.2);
    for (const each of await page.getByRole("button").all()) {
        const box = await each.boundingBox();
        assert(
            !box || (box.x >= 0 && box.x + box.width <= 390.5),
            `${await each.getAttribute("aria-label")} sticks out`,
        );
    }
});

test("the language is the browser's, and a choice of another lasts", async (t) => {
    const {page} = await open(t, YARD, {language: "zh"});
    await button(page, "快捷键与设置").click();
    await button(page, "English").click();
    await page.getByRole("dialog", {name: "Shortcuts and settings"}).getByText("See it all").waitFor();
    await page.reload();
    await button(page, "Shortcuts and settings").waitFor();
});

test("a scene that is broken says why, and shows once it is mended", async (t) => {
    const {page, file} = await open(t, '{"<b>cel</b>": 1}');
    await page.getByText("<b>cel</b>").first().waitFor();
    writeFileSync(file, JSON.stringify(YARD));
    await settle(page);
    assert.equal(await hueAt(page, [3, 3, 4]), "red");
    assert.equal(await page.getByText("<b>cel</b>").count(), 0);
});

test("a large world is unpacked round the camera, also far from the origin", async (t) => {
    const FAR = 900_000;
    const posts = Array.from({length: 300}, (_, index) =>
        add([FAR + 64 * index, 0, 0], [FAR + 64 * index + 8, 1, 8], "lava"),
    );
    const {page} = await open(t, {region: 256, edits: posts});
    await settle(page);
    const isLoaded = (x: number) =>
        page.evaluate((x) => window.studio.stage.level.value.world.value.isLoaded({x, z: 0}), Math.floor(x / 64));
    for (const [here, there] of [
        [FAR, FAR + 64 * 299],
        [FAR + 64 * 299, FAR],
    ]) {
        await look(page, [here + 4, 1, 4], {distance: 40});
        assert.deepEqual([await isLoaded(here), await isLoaded(there)], [true, false]);
        assert.equal(await hueAt(page, [here + 4, 1, 4]), "red");
    }
});

test("Enter presses the button that has the focus, and is the stage's again after a click", async (t) => {
    const {page} = await open(t, {...YARD, spawns: [[0, 0, 0]]});
    await settle(page);
    await page.keyboard.press("g");
    await button(page, "Edit").press("Enter");
    await button(page, "Save").waitFor();

    await button(page, "Inspect").click();
    await page.locator(".panel summary").first().click();
    await page.keyboard.press("Enter");
    await button(page, "Stop walking").waitFor();
});

test("the first view of deep ground is of its top", async (t) => {
    const {page} = await open(t, {edits: [add([-8, -64, -8], [8, 0, 8], "grass")]});
    await settle(page);
    assert(Math.abs(await page.evaluate(() => window.studio.stage.orbit.target.y)) < 0.01);
});
