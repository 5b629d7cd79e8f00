import {addCallback, removeCallback, written} from "./callbacks";
import type {Catalog} from "./catalog";
import {check, checked, create} from "./errors";
import * as c from "./generated/calls";
import {Shape, Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import type {Graph} from "./paths";
import {type Id, type ReadonlyPoint, id} from "./plain";
import {type Prefab, putKnown} from "./prefab";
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

    /** Makes the edits of a delta, whose prefabs must be `known`. Throws with `Status.outOfStep` if one was missed. */
    apply(delta: heap.Bytes, known: readonly Prefab[] = []): void {
        check((error) => c.instanceApply(this.address, heap.putBytes(delta), delta.byteLength, putKnown(known), error));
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

    /** Replaces its objects, ids and revision with those of a save. False if that instance had been dug otherwise. */
    load(save: heap.Bytes, known: readonly Prefab[] = []): boolean {
        const load = (error: number) =>
            c.instanceLoad(this.address, heap.putBytes(save), save.byteLength, putKnown(known), error);
        return check(load, Status.partial) === Status.ok;
    }

    /** It includes the prefabs in use, but for those that are `known`. */
    save(known: readonly Prefab[] = []): Uint8Array<ArrayBuffer> {
        return written((...writer) => c.instanceSave(this.address, putKnown(known), ...writer));
    }

    /** From now on each edit also mends the instance's view of the graph, which must be of its world. */
    addGraph(graph: Graph): void {
        check((error) => c.instanceAddGraph(this.address, graph.address, error));
    }

    removeGraph(graph: Graph): void {
        c.instanceRemoveGraph(this.address, graph.address);
    }

    /** With a prefab, that is its shape. */
    add(def: heap.Given<ObjectDef>, prefab?: Prefab): Id {
        const shaped = prefab ? {...def, shape: Shape.prefab, prefab: prefab.address} : {...def, prefab: 0};
        return checked(id, (out, error) => c.objectAdd(this.address, heap.put(structs.objectDef, shaped), out, error));
    }

    move(object: Id, at: ReadonlyPoint, yaw = 0): void {
        check((error) => c.objectMove(this.address, object, at, yaw, error));
    }

    /** One that is off keeps its id, and has no effect. */
    switch(object: Id, on: boolean): void {
        check((error) => c.objectSwitch(this.address, object, on, error));
    }

    /** `openTo` is 32 bits, one for each faction: 0 shuts it, and ~0 opens it to all. */
    setGate(gate: Id, openTo: number): void {
        check((error) => c.gateSet(this.address, gate, openTo, error));
    }

    /** The same for the links of one name. */
    setLink(name: string, openTo: number): void {
        check((error) => c.linkSet(this.address, name, openTo, error));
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
