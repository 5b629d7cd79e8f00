// Building with a finger, with a mouse, and on foot.
import assert from "node:assert/strict";
import {join} from "node:path";
import {test} from "node:test";
import type {Page} from "playwright-core";
import type {Point} from "voxspan";
import {button, drag, pixelOf, tapAt, touch, until} from "../support/browser";
import {makeFolder} from "../support/program";
import {awaitPieces, listPieces, openFromAbove, openWalking, pointAt} from "./pages";
import {Player} from "./player";
import {Yard} from "./yard";

/** Drags the ring's knob until it is toward a point. */
async function dragKnob(page: Page, toward: Point): Promise<void> {
    await until(page, () => game.stage.isIdle && site.ring.knob);
    const knob = await page.evaluate(() => site.ring.knob!);
    await drag(page, [knob, [(knob[0] + toward[0]) / 2, 0.04, (knob[2] + toward[2]) / 2], toward]);
}

test("a phone places, turns, moves and removes a piece", async (t) => {
    const yard = await Yard.open(t);
    const owner = await Player.join(t, yard.address);
    const page = await openFromAbove(t, await owner.invite("builder", "Guest"), {screen: "phone"});
    await button(page, "wall").tap();
    await tapAt(page, [0, 0, -6]);
    await until(page, () => site.hand.preview?.placing.at[2] === -6);
    await button(page, "Turn").tap();
    assert.deepEqual(await listPieces(page), []);
    await button(page, "Place").tap();
    await awaitPieces(page, "wall 0,0,-6 90");
    await button(page, "Put away").tap();

    await tapAt(page, [0, 2.75, -6]);
    await button(page, "Turn").tap();
    await awaitPieces(page, "wall 0,0,-6 180");
    await dragKnob(page, [3, 0, -3]);
    await awaitPieces(page, "wall 0,0,-6 45");

    const [grip, from, to] = await Promise.all(
        (
            [
                [0, 1.5, -6],
                [0, 0, -6],
                [-2, 0, -9],
            ] as Point[]
        ).map((point) => pixelOf(page, point)),
    );
    const along = (share: number) => ({x: grip.x + (to.x - from.x) * share, y: grip.y + (to.y - from.y) * share});
    await touch(page, [0, 0.5, 1].map(along));
    await awaitPieces(page, "wall -2,0,-9 45");

    await button(page, "Remove").tap();
    await awaitPieces(page);
    await owner.assertInStep();
    assert.deepEqual([owner.replica.pieces.size, owner.replica.revision], [0, 5]);
});

test("a mouse is told what is in the way, forces, turns to any angle, and takes steps back", async (t) => {
    const yard = await Yard.open(t);
    const owner = await Player.join(t, yard.address);
    await owner.ask({op: "place", piece: "barrel", at: [-6, 0, -4]});
    const page = await openFromAbove(t, yard.address);
    const barrel = "barrel -6,0,-4 0";
    assert.equal(await button(page, "rubble").count(), 0);
    await page.keyboard.press("5");
    await pointAt(page, [1, 0, 0]);
    await page.getByText("Someone is standing there").waitFor();
    await tapAt(page, [-4.5, 0, -4]);
    await page.locator(".hint").getByText("In the way: barrel").waitFor();
    await page.keyboard.press("f");
    await tapAt(page, [-4.5, 0, -4]);
    await awaitPieces(page, barrel, "wall -4.5,0,-4 0");

    await drag(page, [
        [0, 0, -9],
        [1, 0, -8],
        [4 * Math.sin(0.4), 0, -9 + 4 * Math.cos(0.4)],
    ]);
    await page.getByText("23°").waitFor();
    await page.keyboard.press("q");
    await tapAt(page, [0, 0, -9]);
    await awaitPieces(page, barrel, "wall -4.5,0,-4 0", "wall 0,0,-9 28");
    await button(page, "Undo").click();
    await awaitPieces(page, barrel, "wall -4.5,0,-4 0");
    await page.keyboard.press("Control+z");
    await awaitPieces(page, barrel);
    await button(page, "Redo").click();
    await awaitPieces(page, barrel, "wall -4.5,0,-4 0");
});

test("a walker is seen to walk, builds at the crosshair, and calls creatures", async (t) => {
    const yard = await Yard.open(t, {reach: 100});
    const watcher = await Player.join(t, yard.address);
    const page = await openWalking(t, yard.address);
    await page.keyboard.down("w");
    await until(page, () => game.session.own!.drawn[2] < -2);
    await page.keyboard.up("w");
    await button(page, "barrel").click();
    await page.mouse.click(200, 200);
    await until(page, () => game.aiming.isLocked.value && game.stage.isIdle && site.hand.preview);
    assert.deepEqual(await listPieces(page), []);
    const aimed = await page.evaluate(() => game.stage.pick({x: innerWidth / 2, y: innerHeight / 2})!.point);
    await page.mouse.down();
    await page.mouse.up();
    await until(page, () => site.replica.pieces.size === 1);
    const [{at}] = await listPieces(page);
    assert.ok(Math.hypot(at[0] - aimed[0], at[2] - aimed[2]) < 0.3 && at[2] < -4, `${at} for ${aimed}`);
    const [walker] = watcher.session.bodies!.shown.values();
    assert.ok(walker.at[2] < -2 && Math.abs(walker.yaw - 90) < 30, JSON.stringify(walker));

    await page.keyboard.press("k");
    await until(page, () => game.creatures.value === 5);
});

test("a large catalog is searched, and a builder sees the plot that is another's", async (t) => {
    const mesh = "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 1 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";
    const pieces = Array.from({length: 150}, (_, index) => ({name: `<i>wedge_${index}`, mesh: "wedge.obj"}));
    const catalog = join(makeFolder(t, {"wedge.obj": mesh, "kit.json": {pieces}}), "kit.json");
    const yard = await Yard.open(t, {catalog});
    const owner = await Player.join(t, yard.address);
    await owner.ask({op: "plot", min: [-10, -1, -8], max: [-2, 9, -2], yaw: 20, owner: 1});
    const page = await openFromAbove(t, await owner.invite("builder", "Guest"));
    const objects = await page.evaluate(() => game.stage.space.children.length);
    await page.getByRole("searchbox").fill("WEDGE 149");
    await button(page, "<i>wedge 149").click();
    await pointAt(page, [-6, 0, -5]);
    await page.getByText("This ground is not yours to build on").waitFor();
    assert.equal(await page.evaluate(() => game.stage.space.children.length), objects + 1);

    await tapAt(page, [3, 0, -5]);
    await awaitPieces(page, "<i>wedge_149 3,0,-5 0");
});
