// What becomes of a model when the disk or the page changes under it.
import assert from "node:assert/strict";
import {copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import type {Page} from "playwright-core";
import {button, until} from "../support/browser";
import {run} from "../support/program";
import {countOf, countOnDisk, drawn, isUnsaved, laySlab, openWorkshop, save, SLAB, tap, useTool} from "./workshop";

const comesTo = (page: Page, voxels: number) =>
    until(page, (voxels) => window.studio.modes[0].sculptor.model.volume.info.voxels === voxels, voxels);

test("a change on disk reloads, or asks what to keep", async (t) => {
    const {page, path, folder} = await openWorkshop(t, "model.vxv");
    assert.equal(existsSync(path), false);
    await laySlab(page);
    await save(page);
    const slab = readFileSync(path);
    await tap(page, [0.5, 3, 0.5]);
    await save(page);
    const grown = readFileSync(path);
    writeFileSync(path, slab);
    await comesTo(page, SLAB);
    assert.equal(await isUnsaved(page), false);

    writeFileSync(path, grown);
    await comesTo(page, SLAB + 27);
    await tap(page, [0.5, 6, 0.5]);
    writeFileSync(path, slab);
    await button(page, "Use the disk's").click();
    assert.deepEqual([await countOf(page), await isUnsaved(page)], [SLAB, false]);
    await button(page, "Undo").click();
    await button(page, "Undo").click();

    page.on("dialog", (dialog) => void dialog.accept());
    await page.reload();
    await drawn(page);
    assert.deepEqual([await countOf(page), await isUnsaved(page)], [SLAB + 27, true]);

    writeFileSync(path, "damaged");
    await button(page, "Keep mine").waitFor();
    await button(page, "Save").click();
    await page.getByText("First choose").waitFor();
    await button(page, "Keep mine").click();
    await save(page);
    assert.equal(countOnDisk(path), SLAB + 27);

    rmSync(path);
    await page.getByText("is gone from the disk").waitFor();
    await save(page);
    assert.equal(countOnDisk(path), SLAB + 27);
    assert.deepEqual(readdirSync(folder), ["model.vxv"]);

    assert.throws(() => run(["studio", join(folder, "none/new.vxv"), "--no-open"]), /no such folder/);
});

test("it says what a .vox would lose, and offers a .vxv", async (t) => {
    const {page, path, folder} = await openWorkshop(t, "model.vox");
    await laySlab(page);
    await useTool(page, "Tree");
    await tap(page, [-8.5, 3, -8.5]);
    await save(page);
    await button(page, "Undo").click();
    await save(page);
    await useTool(page, "Add");
    await button(page, "Ball").click();
    await page.getByRole("switch", {name: "Smooth edge"}).check();
    await tap(page, [0.5, 3, 0.5]);
    await button(page, "Save").click();
    await page.getByRole("dialog").waitFor();
    assert.deepEqual(await page.getByRole("listitem").allTextContents(), ["Smooth surfaces, which become plain cubes"]);
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download a .vxv").click()]);
    const copy = join(folder, download.suggestedFilename());
    copyFileSync(await download.path(), copy);
    assert.deepEqual([countOnDisk(copy), countOnDisk(path)], [await countOf(page), SLAB]);

    await button(page, "Save").click();
    await button(page, "Save anyway").click();
    await until(page, () => !window.studio.modes[0].isUnsaved());
    assert.equal(countOnDisk(path), await countOf(page));
});
