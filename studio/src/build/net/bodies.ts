// Other players and creatures, shown a little in the past so that there are always two states to move between.
import {approach, distance, mix, mixYaw} from "./points";
import type {Sighting, State} from "./protocol";

/** How far behind the newest state they are shown. It is what jitter may take without a body stopping. */
const DELAY_TICKS = 2.5;
/** Further from that than this, the clock is set instead of being hurried. */
const LOST_TICKS = 20;
/** The server steps a player when its input comes, so even its states are uneven by that player's jitter. */
const EVENING_SECONDS = 0.07;
const TELEPORT_METRES = 8;

interface Frame {
    tick: number;
    bodies: Map<number, Sighting>;
}

export class Bodies {
    /** Where to draw each, by its number. */
    readonly shown = new Map<number, Sighting>();
    private frames: Frame[] = [];
    private clock = 0;

    constructor(
        private readonly tickRate: number,
        private readonly metre: number,
    ) {}

    take({tick, bodies}: State): void {
        if (!this.frames.length || Math.abs(tick - this.clock) > LOST_TICKS) {
            this.frames = [];
            this.clock = tick - DELAY_TICKS;
        }
        this.frames.push({tick, bodies: new Map(bodies.map((body) => [body.id, body]))});
    }

    advance(seconds: number): void {
        const newest = this.frames.at(-1);
        if (!newest) return;
        const ticks = seconds * this.tickRate;
        const late = newest.tick - DELAY_TICKS - (this.clock + ticks);
        this.clock = Math.min(this.clock + Math.max(ticks + late * approach(seconds, 0.5), 0), newest.tick);
        while (this.frames.length > 1 && this.frames[1].tick <= this.clock) this.frames.shift();

        const [before, after = before] = this.frames;
        const share = after === before ? 0 : Math.max(this.clock - before.tick, 0) / (after.tick - before.tick);
        for (const id of this.shown.keys()) if (!after.bodies.has(id)) this.shown.delete(id);
        for (const to of after.bodies.values()) {
            const goal = this.between(before.bodies.get(to.id), to, share);
            this.shown.set(to.id, this.between(this.shown.get(to.id), goal, approach(seconds, EVENING_SECONDS)));
        }
    }

    private between(from: Sighting | undefined, to: Sighting, share: number): Sighting {
        if (!from || distance(from.at, to.at) > TELEPORT_METRES * this.metre) return to;
        return {...to, at: mix(from.at, to.at, share), yaw: mixYaw(from.yaw, to.yaw, share)};
    }
}
