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
    const proxy = await Proxy.start(await owner.invite("builder", "Mei"), {milliseconds: 150, jitter: 30});
    t.after(() => proxy.close());
    return {owner, proxy, mei: await Player.join(t, proxy.address)};
}

function strides(trail: Point[]): number[] {
    return trail.slice(1).map((point, index) => distance(trail[index], point));
}

for (const frame of ["gltf", "unity", "unreal"] as const) {
    test(`steady walking is never corrected, in the frame of ${frame}`, async (t) => {
        const {owner, mei} = await meet(t, {frame});
        const [own, metre] = [mei.session.own!, metreOf(Frame[frame])];
        await owner.ask({op: "place", piece: "wall", at: convertPoint([4, 0, 0], Frame.gltf, Frame[frame]), yaw: 60});
        await mei.assertInStep();
        mei.trail.length = 0;
        mei.onFrame = () => {
            const bend = Math.max(0, mei.trail.length - 90) / 50;
            mei.intent.wish = convertPoint(scale([Math.cos(bend), 0, Math.sin(bend)], SPEED), Frame.gltf, Frame[frame]);
        };
        await until(() => mei.trail.length > 180);
        mei.onFrame = undefined;
        mei.intent.wish = [0, 0, 0];
        const watched = () => owner.session.bodies!.shown.get(mei.session.hello.value!.player)!;
        await until(() => distance(watched().at, mei.feet) < 0.001 * metre);

        assert.equal(own.corrections, 0);
        assert.ok(distance(mei.feet, [0, 0, 0]) > 6 * metre);
        assert.ok(Math.max(...strides(mei.trail)) < 1.05 * STRIDE * metre);
    });
}

test("the picture does not jump when a wall goes up ahead, and ends where the server has it", async (t) => {
    const {owner, proxy, mei} = await meet(t);
    await owner.ask({op: "teleport", at: [0, 0, 10]});
    mei.intent.wish = [SPEED, 0, 0];
    await until(() => mei.feet[0] > 3);
    // Where she has foreseen herself to be, and the server has not yet stepped her to.
    proxy.hold();
    mei.waitsForServer = false;
    const x = mei.feet[0] + 1;
    await until(() => mei.feet[0] > x + 0.25);
    mei.isPaused = true;
    await owner.ask({op: "place", piece: "wall", at: [x, 0, 0], yaw: 90});
    proxy.release();
    mei.isPaused = false;
    await until(() => mei.feet[0] < x && distance(mei.trail.at(-1)!, mei.feet) < 0.001);

    assert.ok(mei.session.own!.corrections > 0);
    assert.ok(Math.max(...mei.trail.map((point) => point[0])) > x);
    assert.ok(Math.max(...strides(mei.trail)) < 1.5 * STRIDE);
});

test("jumping through a dropped connection never makes the picture jump", async (t) => {
    const {proxy, mei} = await meet(t);
    mei.intent = {wish: [SPEED, 0, 0], buttons: Button.jump, yaw: 0};
    await until(() => mei.feet[0] > 4);
    proxy.drop();
    await until(() => mei.status.state === "resuming");
    await until(() => mei.status.state === "online" && mei.feet[0] > 10);
    const level = mei.trail.map(([x, , z]): Point => [x, 0, z]);
    assert.ok(Math.max(...mei.trail.map((point) => point[1])) > 0.8);
    assert.ok(Math.max(...strides(level)) < 1.5 * STRIDE);
});

test("a creature is seen to go round a wall that goes up", async (t) => {
    const {owner, mei} = await meet(t);
    const way: Point[] = [];
    mei.onFrame = () =>
        way.push(...[...mei.session.bodies!.shown.values()].flatMap((body) => (body.isCreature ? [body.at] : [])));
    await Promise.all([
        owner.ask({op: "spawn", at: [8, 0, 0], within: 0.25}),
        owner.ask({op: "place", piece: "wall", at: [3, 0, 0], yaw: 90}),
    ]);
    await until(() => way.length && distance(way.at(-1)!, [0, 0, 0]) < 1.5);
    assert.ok(Math.max(...way.map(([, , z]) => Math.abs(z))) > 1.9);
});
