// What the Inspect mode draws, and what it says of a span.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {test} from "node:test";
import type {Page} from "playwright-core";
import {button, look, settle, tapAt, until} from "../support/browser";
import {query, run} from "../support/program";
import {
    assertNear,
    colourAt,
    course,
    lookDown,
    MARKUP,
    openCourse,
    rows,
    slide,
    texts,
    toggle,
    untilSaid,
    written,
    type Point,
} from "./course";

const GRASS: Point = [8.1, 0, 13.6];
const PLINTH: Point = [3.6, 0.8, 3.6];
const UNDER_ROOF: Point = [1.6, 0, 13.4];

/** The entry of the legend whose hue is nearest to what is drawn at a point. */
async function legendAt(page: Page, at: Point): Promise<string> {
    await settle(page);
    const hue = (colour: number[]) => colour.map((part) => part / Math.hypot(...colour));
    const seen = hue(await colourAt(page, at));
    const keys = await page
        .locator(".legend .swatch")
        .evaluateAll((all) =>
            all.map((swatch) => [swatch.parentElement!.textContent!, getComputedStyle(swatch).backgroundColor]),
        );
    const gap = ([, colour]: string[]) =>
        Math.hypot(...hue(colour.match(/\d+/g)!.map(Number)).map((part, index) => part - seen[index]));
    return keys.sort((one, other) => gap(one) - gap(other))[0][0];
}

async function untilLegendAt(page: Page, at: Point, label: string): Promise<void> {
    for (let tries = 0; tries < 50 && (await legendAt(page, at)) !== label; tries++);
    assert.equal(await legendAt(page, at), label);
}

test("each colouring agrees with its legend and with the program", async (t) => {
    const {page, world} = await openCourse(t);
    await toggle(page, "Places and links");
    await lookDown(page, [7, 0, 9], 34);
    const tops: Point[] = [GRASS, [8, 0, 7.5], [12, 3, 4]];
    for (const [index, {material}] of query(
        world,
        tops.map((at) => ({op: "floor", at})),
    ).entries())
        assert.equal(await legendAt(page, tops[index]), material);

    await button(page, "Zone").click();
    assert.deepEqual(await texts(page, ".legend li"), [MARKUP]);
    await settle(page);
    assert.notDeepEqual(await colourAt(page, [8, 0, 10.5]), await colourAt(page, GRASS));
    await page.keyboard.press("4");
    assert.equal(await legendAt(page, GRASS), "0°");

    await page.keyboard.press("6");
    const reaches = (abilities?: object) =>
        query(world, [{op: "reach", from: GRASS, to: PLINTH, abilities}])[0].reachable;
    assert.deepEqual([reaches(), reaches({jump_height: 1})], [false, true]);
    assert.deepEqual([await legendAt(page, GRASS), await legendAt(page, PLINTH)], ["Largest", "Others"]);
    await toggle(page, "Paths may jump");
    await untilLegendAt(page, PLINTH, "Largest");

    await button(page, "Walkable").click();
    const byTower: Point = [12, 0, 5.6];
    assert.equal(await legendAt(page, byTower), "Can stand");
    await slide(page, "Radius", 1.2);
    await untilLegendAt(page, byTower, "Near a wall");
    await toggle(page, "Avoid sand");
    await untilLegendAt(page, [8, 0, 7.5], "Avoided");
    await toggle(page, "Slice off the top");
    await page.locator(".section", {hasText: "Slice off"}).getByRole("slider").fill("1");
    await untilLegendAt(page, [2.5, 0, 12.5], "Low ceiling");
});

test("layers and the source mesh come and go", async (t) => {
    const {page} = await openCourse(t);
    await lookDown(page);
    assert.deepEqual(await texts(page, ".tag"), ["gate", "far", "ladder", "rope"]);
    const stream: Point = [18, 0, 8];
    const blueness = async () =>
        (await settle(page), await colourAt(page, stream)).reduce((red, part, index) =>
            index === 2 ? part - red : red,
        );
    assert((await blueness()) > 30);
    await button(page, "Water").click();
    assert((await blueness()) < 0);

    // The stream is a hand edit, so the mesh goes straight over it.
    await button(page, "Ground").click();
    await settle(page);
    const sky = await colourAt(page, stream);
    await page.keyboard.press("m");
    await until(page, () => window.studio.stage.root.getObjectByName("source mesh"));
    assert.notDeepEqual(await colourAt(page, stream), sky);
    await page.keyboard.press("x");
    await page.locator(".section", {hasText: "Slice off"}).getByRole("slider").fill("-1");
    await settle(page);
    assert.deepEqual(await colourAt(page, stream), sky);
});

test("a picked span is described as the program describes it", async (t) => {
    const {page, scene, world} = await openCourse(t);
    await lookDown(page, [7, 0, 9], 34);
    for (const at of [PLINTH, [8.1, 0, 10.6], [2.6, 1.75, 12.6]] as Point[]) {
        await tapAt(page, at);
        const [{spans}, {zones}] = query(
            world,
            ["column", "floor"].map((op) => ({op, at})),
        );
        const {top, bottom, material, slope} = spans.at(-1);
        const {origins} = JSON.parse(run(["explain", scene, `${at}`, "--json"]));
        await untilSaid(page, `Top${written(top)} m`);
        await untilSaid(page, origins[0].name);
        const {Bottom, Material, Slope, Zones} = await rows(page);
        assert.deepEqual(
            [Bottom, Material, Slope, Zones],
            [`${written(bottom)} m`, material, `${slope}°`, zones[0] ?? "None"],
        );
        await untilSaid(page, "The agent can stand here.");
    }
    assert.equal(await page.locator("i").count(), 0);

    await page.locator(".section", {hasText: "This column"}).locator(".item", {hasText: "grass"}).click();
    const {measured, allowed} = JSON.parse(run(["explain", world, `${UNDER_ROOF}`, "--json"]));
    await untilSaid(page, `The headroom is ${measured} m, and the agent needs ${allowed} m.`);
    await slide(page, "Height", 1.2);
    await untilSaid(page, "The agent can stand here.");

    await look(page, [3.5, 0, 5], {distance: 10, pitch: 0.4});
    await tapAt(page, [3.6, 0.4, 5]);
    await untilSaid(page, "The step is 0.8 m high, and the agent climbs 0.5 m.");
    writeFileSync(scene, JSON.stringify({...course, agent: {climb: 0.6}}).replace("0.8,", "0.7,"));
    await untilSaid(page, "The step is 0.7 m high, and the agent climbs 0.6 m.");
    await page.keyboard.press("?");
    await button(page, "中文").click();
    await untilSaid(page, "台阶高 0.7 m，角色只能上 0.6 m。");
});

test("each warning and place can be gone to, also under a roof", async (t) => {
    const {page, scene, world} = await openCourse(t);
    const {notes} = JSON.parse(run(["bake", scene, "-o", world, "--json"]));
    const view = async () => (
        await settle(page),
        page.evaluate(() => ({
            at: window.studio.stage.orbit.target.toArray(),
            slice: window.studio.stage.terrain.slice.value,
        }))
    );
    assert.deepEqual(
        notes.map(({kind}: {kind: string}) => kind),
        ["stale_edit", "stale_edit", "loose_link"],
    );
    await button(page, "3 warnings").click();
    for (const {at, name} of notes) {
        await button(page, "Next").click();
        await untilSaid(page, name, ".note.warning");
        const seen = await view();
        assertNear(seen.at, at, 0.01);
        assert(name.startsWith("old hole") ? seen.slice > at[1] && seen.slice < 1.5 : seen.slice === Infinity);
    }
    await page.locator("summary", {hasText: "Places"}).click();
    await page.locator(".item", {hasText: "far"}).click();
    assertNear((await view()).at, course.points.far, 0.01);
});
