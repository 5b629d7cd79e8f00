import assert from "node:assert/strict";
import {join} from "node:path";
import {test} from "node:test";
import type {Page} from "playwright-core";
import {describePlanet, generateSystem, Planet} from "voxspan";
import {button, drag, touch, until} from "../support/browser";
import {makeFolder} from "../support/program";
import * as voyage from "./voyage";
import {visitOf} from "./voyage";

const distance = (one: number[], other: number[]) => Math.hypot(...one.map((value, axis) => value - other[axis]));

/** Notes each call that the page's own instance of the core gets. */
function spyOnCore(): void {
    const {instantiate} = WebAssembly;
    window.called = new Set();
    WebAssembly.instantiate = async (...given) => {
        const {exports} = await instantiate(...given);
        const get = (all, name) => (window.called.add(name), all[name]);
        return {exports: new Proxy({...exports}, {get})};
    };
}

/** Notes in each frame how much of the cube the tracts cover, and how high the eye is. */
function watchGround(): void {
    const {voyage} = window.studio.modes[0].parts;
    window.watched = [];
    window.onFrame = () => {
        const tracts = [...voyage.picture.tracts.shown.values()];
        const area = tracts.reduce((sum, {key}) => sum + (32 * 2 ** key.level) ** 2, 0);
        window.watched.push({area, clearance: voyage.pilot.clearance});
    };
}

/** Draws one frame, and gives the mean colour of a square at the middle of the view. */
const colourAhead = (page: Page): Promise<number[]> =>
    page.evaluate((side) => {
        const {canvas, renderer, offset} = window.studio.stage;
        const gl = renderer.getContext();
        const bytes = new Uint8Array(4 * side * side);
        const [left, bottom] = [(canvas.width - side) / 2 - offset.value.x, (canvas.height - side) / 2];
        window.paint();
        gl.readPixels(left, bottom, side, side, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        const meanOf = (part) => bytes.reduce((sum, byte, at) => sum + (at % 4 === part ? byte : 0), 0) / side ** 2;
        return [0, 1, 2].map(meanOf);
    }, 100);

const countTriangles = (page: Page): Promise<number> =>
    page.evaluate(() =>
        [...window.studio.modes[0].parts.voyage.picture.tracts.shown.values()].reduce(
            (sum, {ground}) => sum + ground.geometry.index.count / 3,
            0,
        ),
    );

test("from a seed down to the ground, on foot, into a hole, and on to the next planet", async (context) => {
    const path = join(makeFolder(context), "home.vxp");
    const page = await voyage.openVoyage(context, [path], {scripts: [spyOnCore]});
    const system = generateSystem(7n);
    const planet = Planet.create(describePlanet(system, 0));

    await context.test("a seed gives the core's planet, which is seen from orbit", async () => {
        await voyage.chooseSeed(page, "7");
        await voyage.generated(page);
        const {hash, height, def} = await visitOf(page);
        assert.equal(hash, planet.info.hash);
        assert(height > def.radius);
        assert(Math.max(...(await colourAhead(page))) > 60, "the planet is lit");
    });

    await context.test("the ground is whole in each frame of the descent, and the eye is over it", async () => {
        await page.evaluate(watchGround);
        await voyage.land(page);
        const watched = await page.evaluate(() => (delete window.onFrame, window.watched));
        assert(watched.length > 10);
        for (const {area, clearance} of watched) {
            assert.equal(area, 6 * planet.info.side ** 2);
            assert(clearance > -1, `the eye was ${-clearance} m under the ground`);
        }
        const {at} = await visitOf(page);
        assert(Math.abs(distance(at, planet.findGround(at)) - 1.7) < 1);
    });

    await context.test("a click digs a hole, which is drawn, and which the body falls into", async () => {
        await drag(page, [
            {x: 250, y: 70},
            {x: 250, y: 330},
        ]);
        await page.getByRole("slider", {name: "Radius"}).fill("6");
        await voyage.generated(page);
        const [before, triangles, colour] = [await visitOf(page), await countTriangles(page), await colourAhead(page)];
        await page.mouse.click(260, 245);
        await voyage.editsAre(page, 1);
        await until(page, (height) => window.studio.modes[0].parts.voyage.pilot.height < height - 3, before.height);
        await voyage.generated(page);
        assert.notEqual(await countTriangles(page), triangles);
        assert.notDeepEqual(await colourAhead(page), colour);
        await button(page, "Save").click();
        await until(page, () => !window.studio.modes[0].isUnsaved());
        const saved = voyage.planetIn(path);
        assert(distance(before.at, saved.findGround(before.at)) > 5);
    });

    await context.test("the keys walk, and the nearest building can be flown to", async () => {
        await voyage.hurry(page);
        await page.keyboard.press("b");
        await voyage.standing(page);
        const {at} = await visitOf(page);
        const foot = planet.findBuilding(at)!.position.map((whole) => whole / 1024);
        assert(distance(at, foot) < 200);
        await page.keyboard.down("w");
        await until(page, ([x, y, z]) => window.studio.modes[0].parts.voyage.pilot.at.distanceTo({x, y, z}) > 2, at);
        await page.keyboard.up("w");
    });

    await context.test("fine graphics draw the same view", async () => {
        const fast = await colourAhead(page);
        await page.keyboard.press("?");
        await button(page, "Fine").click();
        const fine = await colourAhead(page);
        await button(page, "Fast").click();
        await button(page, "Close").click();
        assert(Math.max(...fine) > 20 && distance(fine, fast) < 0.7 * Math.hypot(...fast), `${fine} is unlike ${fast}`);
    });

    await context.test("the next planet is flown to", async () => {
        await button(page, "Next planet").click();
        await voyage.reach(page, "flying");
        await voyage.generated(page);
        const {index, hash, height, def} = await visitOf(page);
        assert.deepEqual([index, hash], [1, Planet.create(describePlanet(system, 1)).info.hash]);
        assert(height > def.radius && height < 3 * def.radius);
        assert(Math.max(...(await colourAhead(page))) > 60, "the planet is lit");
    });

    await context.test("the page's own thread has generated nothing", async () => {
        const called = await page.evaluate(() => [...window.called]);
        assert(called.includes("vxs_planet_edit_ground"));
        assert.deepEqual(
            called.filter((name) => /generator|scenery|land|tract|model/.test(name)),
            [],
        );
    });
});

test("on a phone, a pinch flies, a button lands and a tap digs", async (context) => {
    const page = await voyage.openVoyage(context, ["--planet", "--seed", "3"], {screen: "phone"});
    await voyage.hurry(page);
    const {height} = await visitOf(page);
    const finger = (way: number) => [20, 40, 60, 80].map((pixels) => ({x: 195 + way * pixels, y: 380}));
    await touch(page, finger(-1), finger(1));
    assert((await visitOf(page)).height < 0.7 * height);
    await button(page, "Land here").tap();
    await voyage.standing(page);
    await drag(page, [
        {x: 195, y: 150},
        {x: 195, y: 350},
    ]);
    await page.touchscreen.tap(195, 450);
    await voyage.editsAre(page, 1);
});
