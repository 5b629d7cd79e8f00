import {check, checked, create} from "./errors";
import * as c from "./generated/calls";
import {Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Instance, Piece} from "./instance";
import {allocate} from "./load";
import type {Neighbours} from "./neighbours";
import {Owner} from "./owner";
import type {Search} from "./paths";
import {type Id, type Point, type ReadonlyPoint, id} from "./plain";

export interface BuilderOptions extends Partial<
    Pick<structs.BuilderOptions, "rules" | "owner" | "groups" | "history" | "supportLimit">
> {
    /** No piece is put where one of these is. */
    bodies?: Neighbours;
    /** Nothing but breaking may take away the last way between the ends of each. It needs `search`. */
    keepOpen?: readonly heap.Given<structs.Segment>[];
    /** Of a graph that the instance has. It is left reading the instance. */
    search?: Search;
}

export type Change = Omit<structs.Change, "piece"> & {piece: Piece};

export interface Outcome extends Pick<structs.Outcome, "piece" | "joined" | "refusal"> {
    /** The objects that are in its way. */
    with: Id[];
    /** All that happened, or would in a dry run. None when refused. */
    changes: Change[];
}

export interface Picked {
    piece: Piece;
    point: Point;
    distance: number;
}

/** The name that requests give a `Refusal`, such as "no_surface". */
export const refusalName = (refusal: number): string => c.refusalName(refusal)!;

/**
 * One player's means of building in one instance; see building.h. A rule's no is an outcome with a `refusal`, and is
 * not thrown. `flags` are a sum of `BuildFlag`.
 */
export class Builder extends Owner {
    readonly #instance: Instance;
    #search?: Search;
    #keepOpen = 0;

    constructor(instance: Instance, options: BuilderOptions = {}) {
        super(
            "builder",
            create((out, error) => c.builderCreate(instance.address, 0, out, error)),
            c.builderDestroy,
        );
        this.#instance = instance;
        try {
            this.set(options);
        } catch (error) {
            this.dispose();
            throw error;
        }
    }

    /** Replaces all the options, and keeps the history. */
    set({bodies, search, keepOpen = [], ...rest}: BuilderOptions): void {
        void this.#instance.address;
        const size = keepOpen.length * structs.segment.size;
        const pairs = size && allocate(size);
        try {
            check((error) => {
                const from = heap.putAll(structs.segment, keepOpen);
                heap.bytes().copyWithin(pairs, from, from + size);
                const pointers = {bodies: bodies?.address, search: search?.ownAddress, keepOpen: pairs};
                const options = heap.put(structs.builderOptions, {
                    ...rest,
                    ...pointers,
                    keepOpenCount: keepOpen.length,
                });
                return c.builderSet(this.ownAddress, options, error);
            });
        } catch (error) {
            c.webRelease(pairs);
            throw error;
        }
        c.webRelease(this.#keepOpen);
        this.#keepOpen = pairs;
        this.#search = search;
        this.borrowed = [this.#instance, bodies ?? [], search ?? []].flat();
    }

    /** A dry run where a ray meets a surface. `placing` makes `place` or `move` decide the same, here or on a server. */
    aim(aim: heap.Given<structs.Aim>): Outcome & {placing: structs.Placing} {
        return heap.scoped(() => {
            const placing = heap.put(structs.placing, {});
            const outcome = this.#decide((self, ...out) =>
                c.pieceAim(self, heap.put(structs.aim, aim), placing, ...out),
            );
            return {...outcome, placing: structs.placing.read(placing)};
        });
    }

    /** The first piece that a ray meets before the world's ground, or null. */
    pick(from: ReadonlyPoint, to: ReadonlyPoint): Picked | null {
        const pick = checked(structs.pick, (out, error) => c.piecePick(this.address, from, to, out, error));
        return pick.piece.id ? (pick as Picked) : null;
    }

    place(type: string, placing: heap.Given<structs.Placing>): Outcome {
        return this.#decide((self, ...out) => c.piecePlace(self, type, heap.put(structs.placing, placing), ...out));
    }

    move(piece: Id, placing: heap.Given<structs.Placing>): Outcome {
        return this.#decide((self, ...out) => c.pieceMove(self, piece, heap.put(structs.placing, placing), ...out));
    }

    remove(piece: Id, flags = 0): Outcome {
        return this.#decide((self, ...out) => c.pieceRemove(self, piece, flags, ...out));
    }

    break(piece: Id, flags = 0): Outcome {
        return this.#decide((self, ...out) => c.pieceBreak(self, piece, flags, ...out));
    }

    undo(flags = 0): Outcome {
        return this.#decide((self, ...out) => c.builderUndo(self, flags, ...out));
    }

    redo(flags = 0): Outcome {
        return this.#decide((self, ...out) => c.builderRedo(self, flags, ...out));
    }

    override dispose(): void {
        super.dispose();
        c.webRelease(this.#keepOpen);
        this.#keepOpen = 0;
    }

    #decide(call: (builder: number, outcome: number, error: number) => Status): Outcome {
        const builder = this.address;
        // The core may point the search at the instance, and JavaScript must know what it borrows.
        this.#search?.use(this.#instance);
        const found = heap.take(structs.outcome, (out) => check((error) => call(builder, out, error), Status.refused));
        const changes = heap.readAll(structs.change, found.changes, found.changeCount) as Change[];
        const {piece, joined, refusal} = found;
        return {piece, joined, refusal, with: heap.readAll(id, found.with, found.withCount), changes};
    }
}
