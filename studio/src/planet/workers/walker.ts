import {Button, Profile, Traveller, type Land, type Point, type ReadonlyPoint} from "voxspan";
import {along} from "./landing";

export interface Stride {
    /** At most 1 long. */
    wish: Point;
    jump: boolean;
    run: boolean;
}

export interface Body {
    feet: Point;
    /** Its ground is still being made. */
    isWaiting: boolean;
}

const TICK_RATE = 60;
const SPEEDS = {walk: 6, run: 13};
const AGENT = {radius: 0.35, step: 0.75, slope: 55};

/** The traveller's body. */
export class Walker {
    private readonly profile: Profile;
    private readonly traveller: Traveller;
    private ticksDue = 1;
    private isWaiting = true;
    private before?: Point;
    private isJumpDue = false;

    constructor(
        private readonly land: Land,
        gravity: number,
        private readonly start: ReadonlyPoint,
    ) {
        // Games fall about twice as fast as the world does. The jump clears a hole that one stroke has dug.
        const abilities = {tickRate: TICK_RATE, speed: SPEEDS.run, gravity: 2 * gravity, jumpHeight: 1.7};
        this.profile = new Profile(land, AGENT, {...abilities, acceleration: 60, airAcceleration: 25, swimSpeed: 4});
        this.traveller = new Traveller(land, this.profile, start);
    }

    advance(seconds: number, {wish, jump, run}: Stride): Body {
        const velocity = along([0, 0, 0], wish, run ? SPEEDS.run : SPEEDS.walk);
        this.isJumpDue ||= jump;
        for (this.ticksDue += seconds * TICK_RATE; this.ticksDue >= 1; this.ticksDue--) {
            const {anchor, drawn} = this.traveller.state;
            this.before = anchor ? drawn : undefined;
            this.isWaiting = !this.traveller.step(this.land, this.profile, velocity, this.isJumpDue ? Button.jump : 0);
            this.isJumpDue = jump;
        }
        const {before, isWaiting} = this;
        const after = this.traveller.state.drawn;
        return {feet: before ? along(before, along(after, before, -1), this.ticksDue) : [...this.start], isWaiting};
    }

    dispose(): void {
        this.profile.dispose();
    }
}
