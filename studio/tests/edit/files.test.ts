// What becomes of unsaved work when the disk, the connection or the page changes under it.
import assert from "node:assert/strict";
import {readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import type {Page} from "playwright-core";
import {button, openPage, pixelOf, settle, tapAt, until} from "../support/browser";
import {bake, makeFolder, query, start} from "../support/program";
import {enterEdit, field, floorMesh, hear, isUnsaved, openYard, save, type, useTool, YARD} from "./yard";

async function placeSpawn(page: Page, x = 4.125): Promise<void> {
    await useTool(page, "Spawn");
    await tapAt(page, [x, 0, 4.125]);
    await settle(page);
}

async function download(page: Page, name: string): Promise<{name: string; text: string}> {
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    return {name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8")};
}

const seesTop = (page: Page, height: number) =>
    until(page, (height) => window.studio.stage.level.value!.query.floorBelow([0, 9, 0])?.point[1] === height, height);

test("a change on disk reloads, or asks what to keep", async (t) => {
    const {page, path, folder, read, scene} = await openYard(t);
    const rename = (name: string) =>
        writeFileSync(
            path,
            read().replace(
                /"name": "[^"]*", +"op": "add", "material": "stone"/,
                `"name": "${name}", "op": "add", "material": "stone"`,
            ),
        );
    rename("first");
    await button(page, "first").waitFor();
    assert.equal(await isUnsaved(page), false);

    await placeSpawn(page);
    writeFileSync(join(folder, "floor.obj"), floorMesh(-0.5));
    await seesTop(page, -0.5);
    writeFileSync(join(folder, "floor.obj"), floorMesh());
    await seesTop(page, 0);
    assert.equal(await button(page, "spawn 1").count(), 1);

    rename("second");
    const mine = await download(page, "Download mine");
    assert.match(mine.text, /"first".*"spawn 1"/s);
    await button(page, "Save").click();
    await hear(page, /First choose which version to keep/);
    await button(page, "Use the disk's").click();
    await button(page, "spawn 1").waitFor({state: "detached"});
    await button(page, "Undo").click();
    await save(page);
    assert.equal(read(), mine.text);

    await placeSpawn(page, 2.125);
    rename("third");
    await button(page, "Keep both").click();
    await save(page);
    assert.deepEqual([scene().edits[1].name, scene().spawns.length], ["third", 2]);

    await placeSpawn(page, 0.125);
    rmSync(path);
    await button(page, "Keep mine").click();
    await save(page);
    assert.deepEqual([scene().edits[1].name, scene().spawns.length], ["third", 3]);
});

test("unsaved work outlives the connection and the page, and closing it is warned of", async (t) => {
    const {page, path, studio, read, scene} = await openYard(t);
    await placeSpawn(page);
    const asked = page.waitForEvent("dialog").then(async (dialog) => (await dialog.accept(), dialog.type()));
    await page.reload();
    assert.equal(await asked, "beforeunload");
    await enterEdit(page);
    await button(page, "spawn 1").waitFor();

    await studio.stop();
    await page.getByText("Your changes are kept in this browser.").waitFor();
    await button(page, "Save").click();
    await page.getByText("Not saved").waitFor();
    assert.equal(read(), YARD);

    writeFileSync(path, YARD.replace("Mind the gap.", "Changed meanwhile."));
    const again = await start(t, ["studio", path]);
    await page.getByText("was started again").waitFor();
    assert.notEqual(new URL((await start(t, ["studio", path])).address).port, new URL(again.address).port);
    page.once("dialog", (dialog) => void dialog.accept());
    await page.goto(again.address);
    await enterEdit(page);
    await button(page, "Keep both").click();
    await save(page);
    assert.deepEqual([scene().note, scene().spawns[0].name], ["Changed meanwhile.", "spawn 1"]);
});

test("a draft that does not bake says why and is undone, and a save that fails keeps it", async (t) => {
    const {page, path, folder, read, scene} = await openYard(t);
    await placeSpawn(page);
    await type(page, "Place y", "-1");
    await page
        .getByRole("alert")
        .filter({hasText: /spawn 1.*solid/})
        .waitFor();
    await page.getByRole("alert").getByRole("button", {name: "Undo"}).click();
    await page.getByText("This does not bake").waitFor({state: "detached"});

    rmSync(join(folder, "floor.obj"));
    await button(page, "Save").click();
    await page
        .getByRole("alert")
        .filter({hasText: /Not saved.*floor\.obj/})
        .waitFor();
    assert.equal(read(), YARD);
    writeFileSync(join(folder, "floor.obj"), floorMesh());
    await button(page, "Try again").click();
    await hear(page, /Saved yard.json/);
    assert.deepEqual(scene().spawns, [{name: "spawn 1", at: [4.125, 0, 4.125]}]);

    writeFileSync(path, '{"zones": [');
    await page.getByText("The scene cannot be read.").waitFor();
    await tapAt(page, [0, 0, 0]);
    await hear(page, /Mend the file in a text editor first/);
    assert.equal(await isUnsaved(page), false);
});

test("names stay text, and a side file's items are shown but never written", async (t) => {
    const markup = "<img src=x onerror=alert(1)>";
    const side = `${JSON.stringify({name: `side ${markup}`, op: "add", min: [0, 0, 0], max: [2, 1, 2]})}\n`;
    const items = {
        zones: [{name: markup, cells: [[-4, 2, -2, 4]]}],
        spawns: [{name: markup, at: [4, 0, 4]}],
        edits: ["side.jsonl"],
    };
    const {page, folder, scene} = await openYard(t, {
        "yard.json": {meshes: [{file: "floor.obj", material: markup}], ...items},
        "side.jsonl": side,
    });
    await tapAt(page, [1, 1, 1]);
    await page.getByText("It is in side.jsonl, line 1.").waitFor();
    assert.equal(await field(page, "Name").inputValue(), `side ${markup}`);
    assert.deepEqual(
        [
            await field(page, "Name").isDisabled(),
            await button(page, "Delete").count(),
            await button(page, "Move").count(),
        ],
        [true, 0, 0],
    );
    await page.keyboard.press("Backspace");
    assert.equal(await isUnsaved(page), false);

    await button(page, `Spawn: ${markup}`).click();
    await type(page, "Name", `"${markup}\\ 门`);
    await page.locator(".tag", {hasText: `"${markup}\\ 门`}).waitFor();
    await useTool(page, "Paint");
    await button(page, markup).waitFor();
    await save(page);
    assert.equal(await page.locator("img[src=x]").count(), 0);
    assert.deepEqual([scene().spawns[0].name, scene().edits], [`"${markup}\\ 门`, ["side.jsonl"]]);
    assert.deepEqual(readdirSync(folder).sort(), ["floor.obj", "side.jsonl", "yard.json"]);
    assert.equal(readFileSync(join(folder, "side.jsonl"), "utf8"), side);
});

test("a mesh is edited as a scene to download", async (t) => {
    const {page, folder, read} = await openYard(t, {"floor.obj": floorMesh()});
    await useTool(page, "Zone");
    await tapAt(page, [2, 0, 2]);
    assert.equal(await isUnsaved(page), true);
    const {name, text} = await download(page, "Download");
    assert.deepEqual(
        [name, await isUnsaved(page), readdirSync(folder), read()],
        ["floor.json", false, ["floor.obj"], floorMesh()],
    );
    writeFileSync(join(folder, name), text);
    assert.deepEqual(query(bake(join(folder, name)), [{op: "floor", at: [2, 0, 2]}])[0].zones, ["zone 1"]);
});

test("a world is read-only, and says why in Chinese too", async (t) => {
    const world = bake(join(makeFolder(t, {"floor.obj": floorMesh()}), "floor.obj"));
    const page = await openPage(t, (await start(t, ["studio", world])).address, {language: "zh"});
    await button(page, "编辑").click();
    await page.getByText("此世界为只读").waitFor();
    assert.equal(await button(page, "保存").count(), 0);
});

test("a spawn that is deleted while it is dragged does not move the next", async (t) => {
    const {page, scene} = await openYard(t);
    await placeSpawn(page);
    await placeSpawn(page, 0.125);
    await button(page, "Spawn: spawn 1").hover();
    await page.mouse.down();
    const {x, y} = await pixelOf(page, [-4, 0, 2]);
    await page.mouse.move(x, y);
    await button(page, "Delete").waitFor();
    await page.keyboard.press("Delete");
    await page.mouse.up();
    await save(page);
    assert.deepEqual(scene().spawns, [{name: "spawn 2", at: [0.125, 0, 4.125]}]);
});

test("an empty scene is offered a floor to begin on", async (t) => {
    const {page, spansAt} = await openYard(t, {"空 场景.json": {frame: "unreal"}});
    await button(page, "Add a floor").click();
    await save(page);
    assert.deepEqual(spansAt([1500, -1500, 0]), [[-100, 0]]);
    assert.equal(await button(page, "Add a floor").count(), 0);
});

test("what one page saves reaches another, which keeps its own work", async (t) => {
    const {page, studio, scene} = await openYard(t);
    const other = await openPage(t, studio.address);
    await enterEdit(other);
    await useTool(other, "Zone");
    await tapAt(other, [2, 0, 2]);
    await placeSpawn(page);
    await save(page);
    await button(other, "Keep both").click();
    await save(other);
    await useTool(page, "Select");
    await button(page, "zone 1").waitFor();
    assert.deepEqual([scene().spawns.length, scene().zones.length, await isUnsaved(page)], [1, 1, false]);
});
