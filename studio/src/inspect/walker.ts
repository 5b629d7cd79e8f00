// A character in a world, and what happens under its feet.
import {Button, Character, Event, Layer, Mode, Profile, Query, type Point, type World} from "voxspan";
import {between} from "../stage/bows";
import type {Frame} from "../stage/frame";
import type {Traveller} from "./agent";
import {ifLoaded} from "./inspection";

/** Metres under the world at which it is given up. */
const ABYSS = 20;

export type Happening =
    | {kind: "onto" | "entered" | "left"; name: string}
    | {kind: "landed"; speed: number}
    | {kind: "enteredWater" | "leftWater" | "fellOut"};

export interface Underfoot {
    gait: "walking" | "wading" | "falling" | "slipping" | "swimming";
    /** The latest that it stood on. */
    material?: string;
    zones: string[];
}

export class Walker {
    underfoot: Underfoot = {gait: "falling", zones: []};
    /** It may be given an instance of the world to read. */
    readonly query: Query;
    private readonly profile: Profile;
    private character?: Character;
    /** Its feet as they are drawn, after the two latest ticks. */
    private before: Point;
    private after: Point;
    private ticksDue = 0;

    constructor(
        private readonly world: World,
        private readonly frame: Frame,
        private readonly traveller: Traveller,
        private readonly start: Point,
        at: Point,
        private readonly hear: (happening: Happening) => void,
    ) {
        this.profile = new Profile(world, traveller.agent, traveller.abilities);
        this.query = new Query(world);
        this.query.logCrossings();
        this.before = this.after = at;
    }

    get feet(): Point {
        return between(this.before, this.after, this.ticksDue);
    }

    /** Asks `read` what is wished for in each tick that is due. It waits at a region that is not loaded. */
    advance(seconds: number, read: () => {wish: Point; jump: boolean}): void {
        for (this.ticksDue += seconds * this.traveller.abilities.tickRate; this.ticksDue >= 1; this.ticksDue--) {
            this.before = this.after;
            ifLoaded(() => this.tick(read()));
        }
    }

    dispose(): void {
        this.query.dispose();
        this.profile.dispose();
    }

    private tick({wish, jump}: {wish: Point; jump: boolean}): void {
        const {query, profile, frame, hear} = this;
        const character = (this.character ??= Character.place(query, profile, this.after));
        const velocity = wish.map((share) => share * this.traveller.abilities.speed) as Point;
        const {events, impact, point} = character.step(query, profile, profile.input(velocity, jump ? Button.jump : 0));
        for (const {zone, entered} of query.takeCrossings())
            hear({kind: entered ? "entered" : "left", name: zone.name});
        if (events & Event.enteredWater) hear({kind: "enteredWater"});
        if (events & Event.leftWater) hear({kind: "leftWater"});
        if (events & Event.landed && impact > frame.metre) hear({kind: "landed", speed: impact});
        this.feel(character);
        if (point[frame.up] > this.world.info.min[frame.up] - ABYSS * frame.metre) return;
        hear({kind: "fellOut"});
        this.character = undefined;
        this.before = this.after = this.start;
    }

    private feel(character: Character): void {
        const {drawn, depth, layer, material, zones} = character.footing(this.query, this.profile);
        const {mode} = character.state;
        const stands = (mode === Mode.walking || mode === Mode.slipping) && layer === Layer.ground;
        const name = stands ? this.query.material(material)!.name : this.underfoot.material;
        if (name !== undefined && name !== this.underfoot.material) this.hear({kind: "onto", name});
        const gaits: Record<number, Underfoot["gait"]> = {
            [Mode.walking]: depth > 0 ? "wading" : "walking",
            [Mode.slipping]: "slipping",
            [Mode.swimming]: "swimming",
        };
        this.underfoot = {gait: gaits[mode] ?? "falling", material: name, zones: zones.map((zone) => zone.name)};
        this.after = drawn;
    }
}
