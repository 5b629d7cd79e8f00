import assert from "node:assert/strict";
import {test} from "node:test";
import type {Page} from "playwright-core";
import {button, touch, until} from "../support/browser";
import {
    countOf,
    countOnDisk,
    drawn,
    infoOf,
    isUnsaved,
    laySlab,
    materialAt,
    openWorkshop,
    save,
    SLAB,
    slide,
    stroke,
    tap,
    type,
    useTool,
    VOXEL,
} from "./workshop";

/** Whether every normal that is drawn lies along an axis. */
const drawsCubes = (page: Page): Promise<boolean> =>
    page.evaluate(() =>
        window.studio.modes[0].sculptor.drawing.children.every(({geometry}) =>
            geometry.attributes.normal.array.every((part: number) => part % 127 === 0),
        ),
    );

test("a new file is brushed, painted, undone and saved", async (t) => {
    const {page, path} = await openWorkshop(t, "new.vxv");
    await laySlab(page);
    assert.deepEqual((await infoOf(page)).bounds, {min: [-12, 0, -12], max: [12, 3, 12]});
    await tap(page, [0.5, 3, 0.5]);
    assert.equal(await countOf(page), SLAB + 27);

    await useTool(page, "Carve");
    await button(page, "Cylinder").click();
    await tap(page, [8.5, 3, 8.5]);
    assert.deepEqual([await materialAt(page, [8, 0, 8]), await countOf(page)], [0, SLAB]);
    await page.keyboard.press("Control+Z");
    assert.equal(await countOf(page), SLAB + 27);
    await button(page, "Redo").click();
    assert.equal(await countOf(page), SLAB);

    const first = await materialAt(page, [0, 0, 0]);
    await useTool(page, "Paint");
    await button(page, "Ball").click();
    await button(page, "Colour 12").click();
    await stroke(page, [-8.5, 3, 8.5], [-4.5, 3, 8.5], [2.5, 3, 8.5]);
    assert.deepEqual([await materialAt(page, [-1, 2, 8]), await countOf(page)], [12, SLAB]);
    await page.getByLabel("Change this colour").fill("#123456");
    await page.getByText("#123456").waitFor();
    await button(page, "Undo").click();
    assert.deepEqual([await page.getByText("#123456").count(), await materialAt(page, [-1, 2, 8])], [0, 12]);
    await button(page, "Eyedropper").click();
    await tap(page, [8.5, 3, -4.5]);
    assert.equal(await button(page, `Colour ${first}`).getAttribute("aria-pressed"), "true");

    await useTool(page, "Add");
    await button(page, "Line").click();
    await page.getByRole("switch", {name: "Smooth edge"}).check();
    await stroke(page, [-8.5, 3, -8.5], [-8.5, 3, 4.5]);
    assert.deepEqual([await materialAt(page, [-9, 4, -2]), (await infoOf(page)).hasDensity], [first, true]);
    assert.equal(await drawsCubes(page), true);
    await button(page, "Smooth").click();
    await drawn(page);
    assert.equal(await drawsCubes(page), false);

    await save(page);
    assert.equal(countOnDisk(path), await countOf(page));
    await button(page, "Undo").click();
    assert.equal(await isUnsaved(page), true);
});

test("it is copied, cropped and resized, and gets text and a tree", async (t) => {
    const {page, path} = await openWorkshop(t, "model.vxv");
    await laySlab(page);
    await useTool(page, "Select");
    await stroke(page, [0.5, 3, 0.5], [5.5, 3, 3.5]);
    await button(page, "Copy").click();
    await useTool(page, "Paste");
    await page.keyboard.press("r");
    await tap(page, [-6.5, 3, 0.5]);
    assert.equal(await countOf(page), SLAB + 6 * 3 * 4);
    assert.deepEqual([(await materialAt(page, [-7, 3, -3])) > 0, await materialAt(page, [-10, 3, 0])], [true, 0]);
    await useTool(page, "Select");
    await button(page, "Crop").click();
    await button(page, "Double").click();
    assert.deepEqual((await infoOf(page)).bounds, {min: [0, 0, 0], max: [12, 6, 8]});
    await type(page, "Size y", "1");
    await button(page, "Resize").click();
    assert.equal(await countOf(page), 12 * 8);

    await useTool(page, "Text");
    await type(page, "Words", "Hi Ж");
    await tap(page, [-5.5, 0, 12.5]);
    await until(page, () => window.studio.modes[0].sculptor.model.volume.info.bounds.max[1] > 8);
    assert.equal((await infoOf(page)).bounds.max[2], 13);

    await useTool(page, "Tree");
    await button(page, "Pine").click();
    const plant = async (): Promise<string> => {
        await tap(page, [-8.5, 0, -8.5]);
        const {hash} = await infoOf(page);
        assert.notEqual(await materialAt(page, [-9, 0, -9]), 0);
        await button(page, "Undo").click();
        return hash;
    };
    const [one, next] = [await plant(), await plant()];
    await type(page, "Seed", "1");
    assert.deepEqual([next === one, (await plant()) === one], [false, true]);
    await button(page, "Redo").click();
    await save(page);
    assert.equal(countOnDisk(path), await countOf(page));
});

test("a character walks through a tunnel that was just dug, and digs on", async (t) => {
    const {page} = await openWorkshop(t, "hill.vxv");
    await laySlab(page);
    await slide(page, "Depth", 14);
    await stroke(page, [-11.5, 3, 1.5], [11.5, 3, -5.5]);
    await page.evaluate(() => window.studio.stage.orbit.set({yaw: 0, pitch: 0.4}));
    await drawn(page);
    await useTool(page, "Carve");
    await slide(page, "Depth", 6);
    await stroke(page, [-3.5, 12.5, 2], [3.5, 3.5, 2]);
    assert.equal(await materialAt(page, [0, 3, -4]), 0);

    await useTool(page, "Walk");
    await tap(page, [0, 3, 8]);
    const reaches = (z: number) =>
        until(page, (z) => window.studio.stage.space.getObjectByName("walker")?.position.z < z, z * VOXEL);
    await page.keyboard.down("w");
    await reaches(-2);
    await page.keyboard.up("w");
    await tap(page, [3, 8, -4]);
    await page.keyboard.down("w");
    await reaches(-6);
});

test("a finger sculpts on a phone, in Chinese, and two move the view", async (t) => {
    const {page, path} = await openWorkshop(t, "phone.vox", {screen: "phone", language: "zh"});
    await laySlab(page);
    await useTool(page, "挖除");
    await tap(page, [0.5, 3, 0.5]);
    assert.equal(await countOf(page), SLAB - 27);
    const distance = () => page.evaluate(() => window.studio.stage.orbit.distance);
    const before = await distance();
    const spread = (side: number) => [20, 50, 90].map((gap) => ({x: 195 + side * gap, y: 390}));
    await touch(page, spread(-1), spread(1));
    assert.deepEqual([(await distance()) < before, await countOf(page)], [true, SLAB - 27]);
    await button(page, "保存").tap();
    await page.getByText("已保存 phone.vox").waitFor();
    assert.equal(countOnDisk(path), SLAB - 27);
});
