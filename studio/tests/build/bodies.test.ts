import assert from "node:assert/strict";
import {test} from "node:test";
import {Bodies} from "../../src/build/net/bodies";
import type {Sighting} from "../../src/build/net/protocol";

const [TICK_RATE, FRAME_RATE, SPEED] = [20, 60, 5];

function state(tick: number, ...bodies: Partial<Sighting>[]) {
    const whole = bodies.map((body): Sighting => ({id: 1, at: [0, 0, 0], yaw: 0, isCreature: false, mode: 0, ...body}));
    return {tick, bodies: whole, sequence: 0, inputsWaiting: 0, character: new Uint8Array()};
}

test("a body that walks evenly is shown so, though its states come late, in bunches or not at all", () => {
    for (let seed = 1; seed <= 20; seed++) {
        let random = seed * 7919;
        const draw = () => (random = (random * 48271) % 2147483647) / 2147483647;
        const arrivals = Array.from({length: 240}, (_, tick) => ({
            tick,
            time: tick / TICK_RATE + 0.12 + 0.06 * draw(),
        }));
        const coming = arrivals.filter(({tick}) => tick % 7 !== 3);
        const bodies = new Bodies(TICK_RATE, 1);
        let before = 0;
        for (let time = 0; time < 10; time += 1 / FRAME_RATE) {
            for (; coming[0].time <= time; coming.shift())
                bodies.take(state(coming[0].tick, {at: [(SPEED * coming[0].tick) / TICK_RATE, 0, 0]}));
            bodies.advance(1 / FRAME_RATE);
            const x = bodies.shown.get(1)?.at[0] ?? 0;
            if (time > 1) {
                assert.ok(Math.abs(((x - before) * FRAME_RATE) / SPEED - 1) < 0.2, `seed ${seed} at ${time} s`);
                assert.ok(time - x / SPEED < 0.45);
            }
            before = x;
        }
    }
});

test("a body turns the short way, is not slid across a teleport, and goes when it is no longer seen", () => {
    const bodies = new Bodies(TICK_RATE, 1);
    const seen: (Sighting | undefined)[] = [];
    for (let tick = 0; tick < 60; tick++) {
        const body: Partial<Sighting> = {yaw: tick < 10 ? 350 : 10, at: [tick < 25 ? 0 : 30, 0, 0]};
        bodies.take(tick < 45 ? state(tick, body) : state(tick));
        bodies.advance(1 / TICK_RATE);
        seen.push(bodies.shown.get(1));
    }
    assert.ok(seen.every((body) => !body || Math.cos((body.yaw * Math.PI) / 180) > 0.98));
    assert.deepEqual([...new Set(seen.map((body) => body?.at[0]))], [0, 30, undefined]);
});
