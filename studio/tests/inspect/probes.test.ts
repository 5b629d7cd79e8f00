// Paths, rays and walks in the Inspect mode, against `voxspan query`.
import assert from "node:assert/strict";
import {test} from "node:test";
import type {Page} from "playwright-core";
import {button, drag, look, pixelOf, tapAt, until} from "../support/browser";
import {query} from "../support/program";
import {
    assertNear,
    lookDown,
    MARKUP,
    openCourse,
    pins,
    rows,
    slide,
    texts,
    toggle,
    untilSaid,
    written,
    type Point,
} from "./course";

const START: Point = [8.1, 0, 7.6];
const raised = ([x, y, z]: Point, by: number): Point => [x, y + by, z];

/** Takes a pin by its head. */
async function dragPin(page: Page, letter: "A" | "B", to: Point): Promise<void> {
    const {x, y, width, height} = (await button(page, `Pin ${letter}`).boundingBox())!;
    const head = {x: x + width / 2, y: y + height / 2};
    const [tip, goal] = [await pixelOf(page, (await pins(page))[letter === "A" ? 0 : 1]), await pixelOf(page, to)];
    const end = {x: head.x + goal.x - tip.x, y: head.y + goal.y - tip.y};
    await drag(page, [head, {x: (head.x + end.x) / 2, y: (head.y + end.y) / 2}, end]);
}

/** Waits for the length that the program finds between the pins, and gives its reply. */
async function assertPath(page: Page, world: string, request: object = {}, unit = "m") {
    const [from, to] = await pins(page);
    const [path] = query(world, [{op: "path", from, to, ...request}]);
    assert.equal(path.status, "complete");
    await untilSaid(page, `Length${unit === "m" ? written(path.length) : Math.round(path.length)} ${unit}`);
    return path;
}

test("a path follows its pins, on the ground, in the air and under water", async (t) => {
    const {page, world} = await openCourse(t);
    await lookDown(page);
    await page.keyboard.press("p");
    await tapAt(page, START);
    await tapAt(page, [7.6, 0, 1.1]);
    assert((await assertPath(page, world)).points.length > 2);

    await dragPin(page, "B", [3.6, 0.8, 3.6]);
    assertNear((await pins(page))[1], [3.6, 0.8, 3.6], 0.2);
    await untilSaid(page, "No way leads from A to B.");
    await untilSaid(page, "The step is 0.8 m high");
    await toggle(page, "Paths may jump");
    assert((await assertPath(page, world, {abilities: {jump_height: 1}})).legs.includes("jump"));
    assert.match((await texts(page, ".facts .item")).join(), /^Walking.*Jumps/);
    await toggle(page, "Paths may jump");

    await tapAt(page, [12.1, 3, 4.1]);
    assert((await assertPath(page, world)).legs.includes("link"));
    await button(page, "Swap ends").click();
    await untilSaid(page, "There is one from B to A.");
    await page.keyboard.press("f");

    await tapAt(page, [23.1, 0, 10.1]);
    await toggle(page, "Paths may swim");
    assert((await assertPath(page, world, {abilities: {swim_speed: 2.5}})).legs.includes("swim"));
    await untilSaid(page, "Swimming");

    const agent = {radius: 0.25, height: 0.4};
    await page.getByRole("group", {name: "Path through"}).getByRole("button", {name: "Air"}).click();
    await tapAt(page, [7.6, 0, 1.1]);
    await slide(page, "Height of B", 2);
    const [from, to] = await pins(page);
    assert(
        (await assertPath(page, world, {op: "fly", from: raised(from, 1.6), to: raised(to, 2), agent})).points.length >
            2,
    );

    await page.getByRole("group", {name: "Path through"}).getByRole("button", {name: "Water"}).click();
    await untilSaid(page, "At A, the body is not wholly under water.");
    await page.keyboard.press("Escape");
    await tapAt(page, [18.1, 0, 3.1]);
    await tapAt(page, [17.6, 0, 11.1]);
    const [dive, rise] = (await pins(page)).map((pin) => raised(pin, -1.4));
    await assertPath(page, world, {op: "fly", medium: "water", from: dive, to: rise, agent});
});

test("a ray stops where the program's does, in a world file too", async (t) => {
    const {page, world} = await openCourse(t, {baked: true});
    await lookDown(page);
    await button(page, "Ray").click();
    await tapAt(page, START);
    await tapAt(page, [7.6, 0, 1.1]);
    const cast = async (blocked_by: string[]) => {
        const [from, to] = (await pins(page)).map((pin) => raised(pin, 1.6));
        const [reply] = query(world, [{op: "ray", from, to, blocked_by}]);
        await untilSaid(page, reply.hit ? `Stopped after ${written(reply.distance)} m` : "Clear, all");
        if (reply.hit) assert.equal((await rows(page)).Point, reply.point.map(written).join(", "));
        return reply.layer;
    };
    assert.equal(await cast(["ground"]), undefined);
    await page.getByRole("group", {name: "Stopped by"}).getByRole("button", {name: "Air wall"}).click();
    assert.equal(await cast(["ground", "air_wall"]), "air_wall");
    await dragPin(page, "B", [13.3, 0, 0.5]);
    assert.equal(await cast(["ground", "air_wall"]), "ground");
    assert.equal((await rows(page)).Material, "brick");

    assert.equal(await page.getByRole("switch", {name: "Source mesh"}).count(), 0);
    await button(page, "Warnings").click();
    await untilSaid(page, "A world file keeps no warnings.");
});

const walkerAt = (page: Page) =>
    page.evaluate(() => window.studio.stage.space.getObjectByName("walker")!.position.toArray());

test("a walk reports what is underfoot, and ends where a move does", async (t) => {
    const {page, world} = await openCourse(t);
    await lookDown(page);
    await page.keyboard.press("g");
    await button(page, "Start at the spawn").click();
    await untilSaid(page, "grass", ".underfoot");
    const [{point}] = query(world, [{op: "move", from: [8, 0, 15], to: [8, 0, 0]}]);
    await page.keyboard.down("w");
    await until(page, (z) => window.studio.stage.space.getObjectByName("walker")!.position.z < z + 0.05, point[2]);
    await page.keyboard.up("w");
    const events = ["Onto grass", `Entered ${MARKUP}`, `Left ${MARKUP}`, "Onto sand", "Onto grass"];
    assert.deepEqual((await texts(page, ".panel .item")).reverse(), events);
    await page.keyboard.press("Space");
    await untilSaid(page, "Landed at");
    assertNear(await walkerAt(page), point, 0.3);
    assertNear(await page.evaluate(() => window.studio.stage.follow.target.toArray()), raised(point, 1.6), 0.5);

    await page.keyboard.down("s");
    await untilSaid(page, "Fell out of the world");
    await page.keyboard.up("s");
    await page.keyboard.press("Escape");
    await button(page, "Start at the spawn").waitFor();
    assert(await page.evaluate(() => window.studio.stage.rig.value === window.studio.stage.orbit));
});

test("a phone picks, drags and walks with a finger, in Unreal's frame", async (t) => {
    const scene = {
        frame: "unreal",
        meshes: [{file: "land.obj", material: "grass", solid_below: true}],
        zones: [{name: "north", cells: [[0, 0, 2400, 300]]}],
        edits: [{op: "add", min: [400, 700, 0], max: [800, 750, 200], material: "brick"}],
    };
    const {page, world} = await openCourse(t, {screen: "phone", scene});
    await look(page, [600, 800, 0], {distance: 34, yaw: 0, pitch: 1.1});
    await tapAt(page, [610, 750, 100]);
    await untilSaid(page, "The step is 200 cm high, and the agent climbs 50 cm.", ".panel-head");

    await button(page, "Path").tap();
    await tapAt(page, [610, 1110, 0]);
    await tapAt(page, [1010, 1110, 0]);
    await dragPin(page, "B", [610, 410, 0]);
    assertNear((await pins(page))[1], [610, 410, 0], 25);
    assert((await assertPath(page, world, {}, "cm")).points.length > 2);

    await button(page, "Walk").tap();
    await tapAt(page, [1010, 610, 0]);
    const {x, y, width} = (await page.locator(".stick").boundingBox())!;
    const finger = await page.context().newCDPSession(page);
    await finger.send("Input.dispatchTouchEvent", {type: "touchStart", touchPoints: [{x: x + width / 2, y: y + 15}]});
    await untilSaid(page, "Entered north");
    await finger.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
    await button(page, "Stop walking").tap();
    await button(page, "Material").waitFor();
});
