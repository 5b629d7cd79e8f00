// What is in sight, and within reach of a finger.
import assert from "node:assert/strict";
import {test} from "node:test";
import type {Page} from "playwright-core";
import {button, drag, pixelOf} from "../support/browser";
import {run} from "../support/program";
import {countOf, drawn, infoOf, laySlab, openWorkshop, save, SLAB, stroke, type, useTool, VOXEL} from "./workshop";

async function viewOf(page: Page): Promise<{distance: number; pitch: number; fitting: number}> {
    await drawn(page);
    return page.evaluate(() => {
        const {stage} = window.studio;
        return {distance: stage.orbit.distance, pitch: stage.orbit.pitch, fitting: stage.overview().distance};
    });
}

async function assertFitted(page: Page): Promise<void> {
    const {distance, fitting} = await viewOf(page);
    assert(Math.abs(distance / fitting - 1) < 0.01, `the camera is ${distance} m away, not ${fitting}`);
}

test("the view follows a resize and another model on disk, and a slip makes nothing huge", async (t) => {
    const {page, path} = await openWorkshop(t, "model.vxv");
    await page.getByText("Tap the grid to begin").waitFor();
    const {distance} = await viewOf(page);
    await laySlab(page);
    assert.equal((await viewOf(page)).distance, distance);

    await useTool(page, "Select");
    await button(page, "Double").click();
    await assertFitted(page);
    await button(page, "Undo").click();
    await assertFitted(page);
    for (const axis of "xyz") await type(page, `Size ${axis}`, "8000");
    await button(page, "Resize").click();
    await page.getByText("That would make more than").waitFor();
    assert.equal(await countOf(page), SLAB);

    await save(page);
    run(["voxelize", "--tree", "oak", "--height", "80", "-o", path]);
    await page.getByText("changed on disk").waitFor();
    await assertFitted(page);
    await button(page, "Undo").click();
    await assertFitted(page);

    await useTool(page, "Add");
    await page.evaluate(() => window.studio.stage.orbit.set({yaw: 0, pitch: 0.2}));
    await drawn(page);
    await stroke(page, [0.5, 3, 8.5], [0.5, 3, -250]);
    assert.equal((await infoOf(page)).bounds.min[2], -24 - 128);
});

test("on a phone the sheet shows what a tool needs, and one finger can tilt the view", async (t) => {
    const {page} = await openWorkshop(t, "model.vxv", {screen: "phone"});
    const choose = (name: string) => page.getByRole("navigation").getByRole("button", {name, exact: true}).tap();
    const [head, body] = [page.locator(".panel-head"), page.locator(".panel-body")];
    await laySlab(page);

    await choose("Look");
    const [{pitch}, {x, y}] = [await viewOf(page), await pixelOf(page, [0, 3 * VOXEL, 0])];
    await drag(
        page,
        [0, 20, 40].map((down) => ({x, y: y + down})),
    );
    assert.deepEqual([(await viewOf(page)).pitch > pitch, await countOf(page)], [true, SLAB]);

    await choose("Text");
    await page.getByRole("textbox", {name: "Words"}).waitFor();
    await body.evaluate((body) => (body.scrollTop = body.scrollHeight));
    await choose("Paint");
    await page.getByRole("button", {name: "Ball"}).waitFor();
    const isColourInSight = await page.locator(".colour-grid [aria-pressed=true]").evaluate((chosen) => {
        const {x, y, width, height} = chosen.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === chosen;
    });
    assert.deepEqual([await body.evaluate((body) => body.scrollTop), isColourInSight], [0, true]);

    await head.tap();
    assert.equal(await head.locator(".swatch").evaluate((swatch) => swatch.style.background), "rgb(102, 153, 204)");
    await choose("Select");
    await drawn(page);
    await stroke(page, [0.5, 3, 0.5], [8.5, 3, 8.5]);
    await button(page, "Delete").tap();
    assert.equal(await countOf(page), SLAB - 9 * 3 * 9);
});
