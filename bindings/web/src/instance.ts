import {addCallback, removeCallback, written} from "./callbacks";
import type {Catalog} from "./catalog";
import {check, checked, create} from "./errors";
import * as c from "./generated/calls";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import type {Graph} from "./paths";
import {type Id, type ReadonlyPoint, id} from "./plain";
import type {Volume} from "./volume";
import type {With, World} from "./world";

export type ObjectDef = Omit<structs.ObjectDef, "prefab">;
export type Piece = With<structs.Piece, "type">;

/** A world with changes of its own; see instance.h and sync.h. An edit that fails changes nothing. */
export class Instance extends Owner {
    /** The instance's own hold on its world, which it disposes. */
    readonly world: World;
    readonly #deltas: Uint8Array<ArrayBuffer>[] = [];
    #listener = 0;

    /** With `original`, it starts with that one's objects, ids, revision, budget and catalog. */
    constructor(world: World, original?: Instance) {
        const address = create((out, error) =>
            original
                ? c.instanceCopy(original.address, world.address, out, error)
                : c.instanceCreate(world.address, out, error),
        );
        super("instance", address, c.instanceDestroy);
        this.world = world.hold();
    }

    get info(): structs.InstanceInfo {
        return c.instanceGetInfo(this.address);
    }

    /** Of the world with the instance's changes: the one that a server gives. */
    get hash(): string {
        const sum = BigInt(`0x${this.world.info.hash}`) + BigInt(`0x${this.info.hash}`);
        return heap.formatHash(BigInt.asUintN(64, sum));
    }

    /** Set it before loading a save or applying deltas. The instance keeps it alive. */
    setCatalog(catalog: Catalog | null): void {
        check((error) => c.instanceSetCatalog(this.address, catalog?.address ?? 0, error));
    }

    /** Brings ground that has `before`, as it was baked or last dug, to `volume`. */
    dig(volume: Volume, before: Volume, placement: heap.Given<structs.Placement> = {}): void {
        check((error) =>
            c.instanceDig(this.address, volume.address, before.address, heap.put(structs.placement, placement), error),
        );
    }

    setBudget(bytes: number): void {
        c.instanceSetBudget(this.address, bytes);
    }

    /** Makes the edits of a delta. Throws with `Status.outOfStep` if an earlier one is missing. */
    apply(delta: heap.Bytes): void {
        check((error) => c.instanceApply(this.address, heap.putBytes(delta), delta.byteLength, 0, error));
    }

    /** From now on each edit notes its delta, for another instance to `apply`. */
    logDeltas(): void {
        const {address} = this;
        this.#listener ||= addCallback((delta, size) => this.#deltas.push(heap.copyBytes(delta, size)) > 0);
        c.instanceListen(address, c.webGetDeltaListener(), this.#listener);
    }

    /** Those noted since the last call, in order. */
    takeDeltas(): Uint8Array<ArrayBuffer>[] {
        return this.#deltas.splice(0);
    }

    /** Replaces its objects, ids and revision with those of a save. */
    load(save: heap.Bytes): void {
        check((error) => c.instanceLoad(this.address, heap.putBytes(save), save.byteLength, 0, error));
    }

    save(): Uint8Array<ArrayBuffer> {
        return written((...writer) => c.instanceSave(this.address, 0, ...writer));
    }

    /** From now on each edit also mends the instance's view of the graph, which must be of its world. */
    addGraph(graph: Graph): void {
        check((error) => c.instanceAddGraph(this.address, graph.address, error));
    }

    removeGraph(graph: Graph): void {
        c.instanceRemoveGraph(this.address, graph.address);
    }

    add(def: heap.Given<ObjectDef>): Id {
        return checked(id, (out, error) =>
            c.objectAdd(this.address, heap.put(structs.objectDef, {...def, prefab: 0}), out, error),
        );
    }

    move(object: Id, at: ReadonlyPoint, yaw = 0): void {
        check((error) => c.objectMove(this.address, object, at, yaw, error));
    }

    remove(object: Id): void {
        check((error) => c.objectRemove(this.address, object, error));
    }

    /** The ids that are live. */
    objects(): Id[] {
        return heap.scoped(() => {
            const ids = [];
            for (const next = heap.reserve(id.size); c.objectNext(this.address, next);) ids.push(id.read(next));
            return ids;
        });
    }

    /** Null if the id is not live. */
    object(object: Id): ObjectDef | null {
        return heap.scoped(() => {
            const out = heap.put(structs.objectDef, {});
            return c.objectGet(this.address, object, out) ? structs.objectDef.read(out) : null;
        });
    }

    /** Null if the id is not that of a live piece. */
    piece(object: Id): Piece | null {
        return heap.scoped(() => {
            const out = heap.reserve(structs.piece.size);
            return c.pieceGet(this.address, object, out) ? (structs.piece.read(out) as Piece) : null;
        });
    }

    pieces(): Piece[] {
        return this.objects().flatMap((object) => this.piece(object) ?? []);
    }

    override dispose(): void {
        super.dispose();
        this.world.dispose();
        removeCallback(this.#listener);
    }
}
