import assert from "node:assert/strict";
import {test, type TestContext} from "node:test";
import {Button, convertPoint, Frame, metreOf, type Point} from "voxspan";
import {distance, scale} from "../../src/build/net/points";
import {FRAME_SECONDS, Player, until} from "./player";
import {Proxy} from "./proxy";
import {Yard, type YardOptions} from "./yard";

const SPEED = 5;
/** Metres that a walker covers between two frames. */
const STRIDE = SPEED * FRAME_SECONDS;

/** An owner on a good line, and a player who is 150 ms from the server in each direction. */
async function meet(t: TestContext, options: YardOptions = {}) {
    const yard = await Yard.open(t, {reach: 60, ...options});
    const owner = await Player.join(t, yard.address);
    const proxy = await Proxy.start(t, await owner.invite("builder", "Guest"), {milliseconds: 150, jitter: 30});
    return {owner, proxy, guest: await Player.join(t, proxy.address)};
}

function strides(trail: Point[]): number[] {
    return trail.slice(1).map((point, index) => distance(trail[index], point));
}

for (const frame of ["gltf", "unity", "unreal"] as const) {
    test(`steady walking is never corrected, in the frame of ${frame}`, async (t) => {
        const {owner, guest} = await meet(t, {frame});
        const [own, metre] = [guest.session.own!, metreOf(Frame[frame])];
        await owner.ask({op: "place", piece: "wall", at: convertPoint([4, 0, 0], Frame.gltf, Frame[frame]), yaw: 60});
        await guest.assertInStep();
        guest.trail.length = 0;
        guest.onFrame = () => {
            const bend = Math.max(0, guest.trail.length - 90) / 50;
            guest.intent.wish = convertPoint(
                scale([Math.cos(bend), 0, Math.sin(bend)], SPEED),
                Frame.gltf,
                Frame[frame],
            );
        };
        await until(() => guest.trail.length > 180);
        guest.onFrame = undefined;
        guest.intent.wish = [0, 0, 0];
        const watched = () => owner.session.bodies!.shown.get(guest.session.hello.value!.player)!;
        await until(() => distance(watched().at, guest.feet) < 0.001 * metre);

        assert.equal(own.corrections, 0);
        assert.ok(distance(guest.feet, [0, 0, 0]) > 6 * metre);
        assert.ok(Math.max(...strides(guest.trail)) < 1.05 * STRIDE * metre);
    });
}

test("the picture does not jump when a wall goes up ahead, and ends where the server has it", async (t) => {
    const {owner, proxy, guest} = await meet(t);
    await owner.ask({op: "teleport", at: [0, 0, 10]});
    guest.intent.wish = [SPEED, 0, 0];
    await until(() => guest.feet[0] > 3);
    // The wall goes where the client has foreseen itself to be, and the server has not yet stepped it to.
    proxy.hold();
    guest.waitsForServer = false;
    const x = guest.feet[0] + 1;
    await until(() => guest.feet[0] > x + 0.25);
    guest.isPaused = true;
    await owner.ask({op: "place", piece: "wall", at: [x, 0, 0], yaw: 90});
    proxy.release();
    guest.isPaused = false;
    await until(() => guest.feet[0] < x && distance(guest.trail.at(-1)!, guest.feet) < 0.001);

    assert.ok(guest.session.own!.corrections > 0);
    assert.ok(Math.max(...guest.trail.map((point) => point[0])) > x);
    assert.ok(Math.max(...strides(guest.trail)) < 1.5 * STRIDE);
});

test("jumping through a dropped connection never makes the picture jump", async (t) => {
    const {proxy, guest} = await meet(t);
    guest.intent = {wish: [SPEED, 0, 0], buttons: Button.jump, yaw: 0};
    await until(() => guest.feet[0] > 4);
    proxy.drop();
    await until(() => guest.status.state === "resuming");
    await until(() => guest.status.state === "online" && guest.feet[0] > 10);
    const level = guest.trail.map(([x, , z]): Point => [x, 0, z]);
    assert.ok(Math.max(...guest.trail.map((point) => point[1])) > 0.8);
    assert.ok(Math.max(...strides(level)) < 1.5 * STRIDE);
});

test("a creature is seen to go round a wall that goes up", async (t) => {
    const {owner, guest} = await meet(t);
    const way: Point[] = [];
    guest.onFrame = () =>
        way.push(...[...guest.session.bodies!.shown.values()].flatMap((body) => (body.isCreature ? [body.at] : [])));
    await Promise.all([
        owner.ask({op: "spawn", at: [8, 0, 0], within: 0.25}),
        owner.ask({op: "place", piece: "wall", at: [3, 0, 0], yaw: 90}),
    ]);
    await until(() => way.length && distance(way.at(-1)!, [0, 0, 0]) < 1.5);
    assert.ok(Math.max(...way.map(([, , z]) => Math.abs(z))) > 1.9);
});
