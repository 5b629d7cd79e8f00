import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {describePlanet, generateSystem, Planet} from "voxspan";
import {button, until} from "../support/browser";
import {makeFolder, run} from "../support/program";
import {chooseSeed, digAt, editsAre, isUnsaved, opened, openVoyage, planetIn, visitOf} from "./voyage";

function dug(seed: bigint, index: number, ...latitudes: number[]): Planet {
    const planet = Planet.create(describePlanet(generateSystem(seed), index));
    for (const latitude of latitudes) planet.edit({from: planet.findGround(planet.locate(latitude, 0)), radius: 3});
    return planet;
}

test("what was dug outlives another seed and a reload, and its download opens", async (context) => {
    const page = await openVoyage(context, ["--planet", "--seed", "18446744073709551615"]);
    const {hash} = dug(2n ** 64n - 1n, 0, 10).info;
    await digAt(page, 10);
    await chooseSeed(page, "18446744073709551616");
    await page.getByText("A seed is a whole number").waitFor();
    await chooseSeed(page, " ４２ ");
    assert.equal((await visitOf(page)).hash, dug(42n, 0).info.hash);
    assert(await isUnsaved(page));
    await page.reload();
    await opened(page);
    assert.equal((await visitOf(page)).hash, hash);
    await chooseSeed(page, "5");
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("1 edit").click()]);
    const path = join(makeFolder(context), download.suggestedFilename());
    await download.saveAs(path);
    assert(!(await isUnsaved(page)));
    await page.close();
    assert.equal((await visitOf(await openVoyage(context, [path]))).hash, hash);
});

test("a saved planet follows the disk, and asks before it drops unsaved edits", async (context) => {
    const path = join(makeFolder(context), "moon.vxp");
    writeFileSync(path, dug(9n, 2, 10).save());
    const page = await openVoyage(context, [path, "--seed", "9"]);
    assert.equal((await visitOf(page)).index, 2);
    writeFileSync(path, dug(9n, 2, 10, 20).save());
    await editsAre(page, 2);
    for (const [choice, kept] of [
        ["Use the disk's", [50]],
        ["Keep mine", [50, 30]],
    ] as const) {
        await digAt(page, 30);
        writeFileSync(path, dug(9n, 2, choice === "Keep mine" ? 60 : 50).save());
        await button(page, choice).click();
        assert.equal((await visitOf(page)).hash, dug(9n, 2, ...kept).info.hash);
    }
    await button(page, "Save").click();
    await until(page, () => !window.studio.modes[0].isUnsaved());
    assert.equal(planetIn(path).info.hash, dug(9n, 2, 50, 30).info.hash);
});

test("a description is followed as it is edited, and a fault in it is named", async (context) => {
    const path = join(makeFolder(context), "planet.json");
    run(["planet", "describe", "--seed", "4", "-o", path]);
    const description = JSON.parse(readFileSync(path, "utf8"));
    const page = await openVoyage(context, [path]);
    assert.equal((await visitOf(page)).hash, dug(4n, 0).info.hash);
    await digAt(page, 10);
    writeFileSync(path, JSON.stringify({...description, radius: 5}));
    await page
        .getByRole("alert")
        .getByText(/radius/)
        .waitFor();
    writeFileSync(path, JSON.stringify({...description, radius: 12000}));
    await until(page, () => window.studio.modes[0].parts.voyage.visit.value.def.radius === 12000);
    await page.getByText("1 edit").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
});

test("a system's JSON gives its planets", async (context) => {
    const path = join(makeFolder(context), "system.json");
    run(["planet", "system", "--seed", "11", "-o", path]);
    const page = await openVoyage(context, [path]);
    assert.equal((await visitOf(page)).hash, dug(11n, 0).info.hash);
});
