import {check, create} from "./errors";
import * as c from "./generated/calls";
import {Status, type ChunkAction} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Land} from "./land";
import {Owner} from "./owner";
import {sharedGenerator, type Planet} from "./planet";
import {copyTract, type Tract} from "./tract";
import {countedAllocator} from "./volume";

export type SceneryOptions = Partial<Omit<structs.SceneryOptions, "allocator">>;

/** One that is dropped has only its key. */
export type TractChange = Tract & {action: ChunkAction};

const readChange = ({action, tract}: structs.TractChange): TractChange => ({
    ...copyTract(tract),
    action: action as ChunkAction,
});

/** A planet, generated round a moving viewer; see scenery.h. It generates in `work`, so keep it in a worker. */
export class Scenery extends Owner {
    #held: Owner[] = [];
    readonly #letGo = (): void => this.setPlanet(null);

    constructor(options: SceneryOptions = {}) {
        const address = create((out, error) =>
            c.sceneryCreate(heap.put(structs.sceneryOptions, {...options, allocator: countedAllocator()}), out, error),
        );
        super("scenery", address, c.sceneryDestroy);
        this.farewells.add(() => this.#hold([]));
    }

    get info(): structs.SceneryInfo {
        return c.sceneryGetInfo(this.address);
    }

    /** Drops all tracts, and keeps their memory. Disposing of the planet or the land leaves it with none. */
    setPlanet(planet: Planet | null, land?: Land): void {
        check((error) => c.scenerySetPlanet(this.address, planet?.address ?? 0, land?.address ?? 0, error));
        this.#hold([planet, land].filter((each) => !!each));
    }

    #hold(owners: Owner[]): void {
        for (const owner of this.#held) owner.farewells.delete(this.#letGo);
        for (const owner of owners) owner.farewells.add(this.#letGo);
        this.#held = owners;
    }

    /** It also takes up the planet's new edits. */
    update(viewer: heap.Given<structs.Viewer>): void {
        check((error) => c.sceneryUpdate(this.address, heap.put(structs.viewer, viewer), error));
    }

    /** Runs one task, and more while the time lasts. True if there is none until the next `collect` or `update`. */
    work(milliseconds = Infinity): boolean {
        const end = performance.now() + milliseconds;
        const step = (error: number): Status => c.sceneryWork(this.address, sharedGenerator(), 0, 0, error);
        while (check(step, Status.inProgress) !== Status.ok) if (performance.now() >= end) return false;
        return true;
    }

    /** The changes since the last call. Apply them all, in order, before drawing. */
    collect(): {changes: TractChange[]; isCurrent: boolean} {
        const {changes, count, isCurrent} = c.sceneryCollect(this.address);
        return {changes: heap.readAll(structs.tractChange, changes, count).map(readChange), isCurrent};
    }
}
