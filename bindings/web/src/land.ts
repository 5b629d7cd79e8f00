import type {Profile} from "./character";
import {check, create} from "./errors";
import * as c from "./generated/calls";
import {Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import type {ReadonlyPoint} from "./plain";
import type {Planet} from "./planet";
import type {Hit} from "./query";
import {countedAllocator} from "./volume";

export type LandOptions = Partial<Pick<structs.LandOptions, "cell" | "heightStep" | "budgetBytes">>;

/** The patches of a planet, as span worlds; see land.h. A `Scenery` makes them. It is disposed with its planet. */
export class Land extends Owner {
    constructor(planet: Planet, options: LandOptions = {}) {
        const address = create((out, error) => {
            const given = heap.put(structs.landOptions, {...options, allocator: countedAllocator()});
            return c.landCreate(planet.address, given, out, error);
        });
        super("land", address, c.landDestroy);
        this.dependOn(planet);
    }

    get info(): structs.LandInfo {
        return c.landGetInfo(this.address);
    }

    /** @internal */
    get gridAddress(): number {
        return c.landGetGrid(this.address);
    }

    want(need: heap.Given<structs.Need>): void {
        check((error) => c.landWant(this.address, heap.put(structs.need, need), error));
    }

    /** Null for a miss, and also if it first comes to where there is no patch yet. */
    ray(from: ReadonlyPoint, to: ReadonlyPoint, blockedBy = 0): Hit | null {
        return heap.scoped(() => {
            const out = heap.reserve(structs.hit.size);
            const status = check(
                (error) => c.landCastRay(this.address, from, to, blockedBy, out, error),
                Status.notLoaded,
            );
            const hit = structs.hit.read(out);
            return status === Status.ok && hit.hit ? hit : null;
        });
    }
}

/** A character that goes from patch to patch. It lives in JavaScript, and needs no disposing. */
export class Traveller {
    #bytes = new Uint8Array(structs.traveller.size);

    /** If the ground is not there yet, one of its steps places it. */
    constructor(land: Land, profile: Profile, at: ReadonlyPoint) {
        this.#change((self, error) => c.travellerPlace(land.address, profile.address, at, self, error));
    }

    get state(): structs.Traveller {
        return heap.scoped(() => structs.traveller.read(heap.putBytes(this.#bytes)));
    }

    /** One tick. `wish` is metres a second, and `buttons` a sum of `Button`. False while it waits for ground. */
    step(land: Land, profile: Profile, wish: ReadonlyPoint, buttons = 0): boolean {
        return this.#change((self, error) =>
            c.travellerStep(land.address, profile.address, self, wish, buttons, 0, error),
        );
    }

    #change(call: (self: number, error: number) => Status): boolean {
        return heap.scoped(() => {
            const self = heap.putBytes(this.#bytes);
            const status = check((error) => call(self, error), Status.notLoaded);
            this.#bytes = heap.copyBytes(self, this.#bytes.length);
            return status === Status.ok;
        });
    }
}
