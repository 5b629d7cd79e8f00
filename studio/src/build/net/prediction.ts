// The player's own character. It is stepped at once by each input that is sent, and put right by the server's states.
import {Character, type Input, metreOf, type Point} from "voxspan";
import {add, distance, mix, scale, subtract} from "./points";
import {type State, STEPS_SAVED} from "./protocol";
import type {Replica} from "./replica";

const ZERO: Point = [0, 0, 0];
/** With no word from the server for so long, the character waits rather than walk on alone. */
const UNCONFIRMED_SECONDS_MAX = 1.5;
/** The clock's speed while inputs queue at the server. Skipping a tick would do, but would show. */
const SLOWED = 0.9;
/** Of the spring that draws the picture after a correction, in 1/s: most of it is made up in a third of a second. */
const STIFFNESS = 10;
/** A correction of more is a teleport, and is shown as one. */
const TELEPORT_METRES = 8;

export class Prediction {
    character: Character;
    /** How often the server's word has put it elsewhere than it was foreseen to be. */
    corrections = 0;
    private confirmed: Character;
    private inputs: {sequence: number; input: Input}[] = [];
    private sequence = 0;
    /** The share of the next tick that has passed. */
    private phase = 0;
    private speed = 1;
    /** Its feet before and after the latest step, at the height that is smooth over stairs. */
    private before: Point;
    private after: Point;
    /** How far the picture still is from those, and how fast that changes. */
    private error = ZERO;
    private errorSpeed = ZERO;

    constructor(
        private readonly replica: Replica,
        private readonly tickRate: number,
        first: State,
    ) {
        this.confirmed = new Character(first.character);
        this.character = this.confirmed.clone();
        this.before = this.after = this.findFeet();
    }

    /** Where to draw its feet. */
    get drawn(): Point {
        return add(mix(this.before, this.after, this.phase), this.error);
    }

    /** The inputs that the server has yet to step. */
    get unconfirmed(): number {
        return this.inputs.length;
    }

    /** Takes the steps that fall due in so many seconds. `send` gives each its input, and tells the server. */
    advance(seconds: number, send: (sequence: number) => Input): void {
        this.relax(seconds);
        this.phase += seconds * this.tickRate * this.speed;
        const due = Math.min(Math.floor(this.phase), STEPS_SAVED);
        this.phase %= 1;
        for (let step = 0; step < due; step++) {
            this.before = this.after;
            if (this.inputs.length >= UNCONFIRMED_SECONDS_MAX * this.tickRate) continue;
            const input = send(++this.sequence);
            this.inputs.push({sequence: this.sequence, input});
            this.character.step(this.replica.query, this.replica.profile, input);
            this.after = this.findFeet();
        }
    }

    reconcile(state: State): void {
        this.speed = state.inputsWaiting ? SLOWED : 1;
        this.confirmed = new Character(state.character);
        this.inputs = this.inputs.filter(({sequence}) => sequence > state.sequence);
        this.replay();
    }

    /** The server has a new character for the player, which no earlier input will reach. */
    restart(first: State): void {
        this.inputs = [];
        this.reconcile(first);
    }

    /** Steps the unconfirmed inputs again, as is due after a state or an edit. The picture does not move. */
    replay(): void {
        const {query, profile, world} = this.replica;
        const foreseen = this.character.point(profile);
        this.character = this.confirmed.clone();
        for (const {input} of this.inputs) this.character.step(query, profile, input);
        if (distance(foreseen, this.character.point(profile)) > 0) this.corrections++;

        const feet = this.findFeet();
        const shift = subtract(feet, this.after);
        this.before = add(this.before, shift);
        this.after = feet;
        this.error = subtract(this.error, shift);
        if (Math.hypot(...this.error) > TELEPORT_METRES * metreOf(world.info.frame))
            this.error = this.errorSpeed = ZERO;
    }

    private findFeet(): Point {
        return this.character.footing(this.replica.query, this.replica.profile).drawn;
    }

    /** The exact motion of a critically damped spring, so that not even the picture's speed jumps. */
    private relax(seconds: number): void {
        const fade = Math.exp(-STIFFNESS * seconds);
        const drift = add(this.errorSpeed, this.error, STIFFNESS);
        this.error = scale(add(this.error, drift, seconds), fade);
        this.errorSpeed = scale(add(this.errorSpeed, drift, -STIFFNESS * seconds), fade);
    }
}
