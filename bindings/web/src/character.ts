import {create} from "./errors";
import {defaultAbilities, putAgent, putOver} from "./frames";
import * as c from "./generated/calls";
import * as layouts from "./generated/layouts";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Land} from "./land";
import {Owner} from "./owner";
import type {Point, ReadonlyPoint} from "./plain";
import type {Query} from "./query";
import type {World, Zone} from "./world";

export type Footing = Omit<structs.Footing, "zoneCount"> & {zones: Zone[]};

/** An agent and its abilities on one grid. What is left out is the default of the world's frame. */
export class Profile extends Owner {
    constructor(world: World | Land, agent?: Partial<structs.Agent>, abilities: Partial<structs.Abilities> = {}) {
        const grid = "gridAddress" in world ? world.gridAddress : world.address;
        const {frame} = c.worldGetInfo(grid);
        const address = create((out, error) => {
            const given = putOver(structs.abilities, defaultAbilities(frame), abilities);
            return c.profileCreate(grid, putAgent(frame, agent), given, out, error);
        });
        super("profile", address, c.profileDestroy);
    }

    /** `wish` is a velocity in the frame's units a second, and `buttons` a sum of `Button`. */
    input(wish: ReadonlyPoint, buttons = 0): structs.Input {
        return c.inputMake(this.address, wish, buttons);
    }
}

/** A character's whole state. It lives in JavaScript, and needs no disposing. A call that fails leaves it as it was. */
export class Character {
    /** A `vxs_character`: the same bytes as on a server that has had the same inputs. */
    readonly bytes = new Uint8Array(layouts.character.size);

    /** Copies the bytes. */
    constructor(bytes: heap.Bytes) {
        if (bytes.byteLength !== this.bytes.length)
            throw new RangeError(`a character has ${this.bytes.length} bytes, not ${bytes.byteLength}`);
        this.bytes.set(heap.asBytes(bytes));
    }

    /** At rest, with its feet at `at`, or at the nearest free spot. */
    static place(query: Query, profile: Profile, at: ReadonlyPoint): Character {
        return heap.scoped(() => {
            const out = heap.reserve(layouts.character.size);
            query.check(c.characterPlace(query.address, profile.address, at, out));
            return new Character(heap.copyBytes(out, layouts.character.size));
        });
    }

    /** From fields such as `state` gives. */
    static fromState(state: structs.Character): Character {
        return heap.scoped(
            () => new Character(heap.copyBytes(heap.put(structs.character, state), layouts.character.size)),
        );
    }

    get state(): structs.Character {
        return heap.scoped(() => structs.character.read(heap.putBytes(this.bytes)));
    }

    clone(): Character {
        return new Character(this.bytes);
    }

    equals(other: Character): boolean {
        return this.bytes.every((byte, index) => byte === other.bytes[index]);
    }

    /** Advances by one tick. `others` are bodies that it may not move into. */
    step(
        query: Query,
        profile: Profile,
        input: structs.Input,
        others: readonly heap.Given<structs.Body>[] = [],
    ): structs.Tick {
        const [tick, after] = query.logged(() =>
            heap.scoped(() => {
                const self = heap.putBytes(this.bytes);
                const bodies = heap.putAll(structs.body, others);
                const out = heap.reserve(structs.tick.size);
                query.check(c.characterStep(query.address, profile.address, self, input, bodies, others.length, out));
                return [structs.tick.read(out), heap.copyBytes(self, this.bytes.length)] as const;
            }),
        );
        this.bytes.set(after);
        return tick;
    }

    /** A dash of so many ticks or, for 0, a knock-back. */
    push(profile: Profile, velocity: ReadonlyPoint, ticks = 0): void {
        heap.scoped(() => {
            const self = heap.putBytes(this.bytes);
            c.characterPush(self, c.impulseMake(profile.address, velocity, ticks));
            this.bytes.set(heap.copyBytes(self, this.bytes.length));
        });
    }

    /** Its feet. */
    point(profile: Profile): Point {
        return heap.scoped(() => c.characterGetPoint(profile.address, heap.putBytes(this.bytes)));
    }

    /** What it stands on, and where to draw it. */
    footing(query: Query, profile: Profile): Footing {
        return heap.scoped(() => {
            const self = heap.putBytes(this.bytes);
            const out = heap.reserve(structs.footing.size);
            const zones = heap.takeAll(structs.zone, (items, capacity, count) => {
                query.check(c.characterGetFooting(query.address, profile.address, self, out, items, capacity));
                heap.setU32(count, heap.getU32(out + layouts.footing.at.zoneCount));
            }) as Zone[];
            const {drawn, floor, depth, layer, material} = structs.footing.read(out);
            return {drawn, floor, depth, layer, material, zones};
        });
    }
}
