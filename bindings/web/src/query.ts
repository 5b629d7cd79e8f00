import {type Box, type BoxOptions, visitBoxes} from "./boxes";
import {VoxspanError, create} from "./errors";
import {putAgent} from "./frames";
import * as c from "./generated/calls";
import {Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Instance} from "./instance";
import {Owner} from "./owner";
import type {ReadonlyPoint} from "./plain";
import type {Material, With, World, Zone} from "./world";

export type Floor = Omit<structs.Floor, "status">;
export type Hit = Omit<structs.Hit, "status" | "hit">;
export type Move = Omit<structs.Move, "status">;
export type Explanation = With<structs.Explanation, "reason">;
export type Crossing = Omit<structs.Crossing, "zone"> & {zone: Zone};

type Agent = Partial<structs.Agent>;

/**
 * Columns, floors, rays and moves in a world or an instance; see query.h for each. A call gives null where there is no
 * floor or no hit. It throws for a bad argument, and with `Status.notLoaded` if it needs a region that is not loaded.
 */
export class Query extends Owner {
    #frame: number;
    #crossings?: Crossing[];

    constructor(subject: World | Instance) {
        const world = subject instanceof Instance ? subject.world : subject;
        super(
            "query",
            create((out, error) => c.queryCreate(world.address, out, error)),
            c.queryDestroy,
        );
        this.#frame = world.info.frame;
        this.use(subject);
    }

    /** From now on it reads that world or instance, and sees each edit at once. */
    use(subject: World | Instance): void {
        const isInstance = subject instanceof Instance;
        (isInstance ? c.queryUseInstance : c.queryUseWorld)(this.ownAddress, subject.address);
        this.borrowed = isInstance ? [subject] : [];
        this.#frame = (isInstance ? subject.world : subject).info.frame;
    }

    /** A gate lets it pass if it is open to any of these 32 bits. */
    setFactions(factions: number): void {
        c.querySetFactions(this.address, factions);
    }

    /** It also knows those that an instance has added. Null past the last. */
    material(index: number): Material | null {
        const material = c.queryGetMaterial(this.address, index);
        return material.name === null ? null : (material as Material);
    }

    /** Lowest first. */
    column(at: ReadonlyPoint): structs.Span[] {
        return heap.takeAll(structs.span, (...out) => this.check(c.columnGet(this.address, at, ...out)));
    }

    floorBelow(at: ReadonlyPoint): Floor | null {
        return this.#find(structs.floor, (out) => c.floorFindBelow(this.address, at, out));
    }

    nearestFloor(at: ReadonlyPoint, within: number, agent?: Agent): Floor | null {
        return this.#find(structs.floor, (out) =>
            c.floorFindNearest(this.address, putAgent(this.#frame, agent), at, within, out),
        );
    }

    zones(at: ReadonlyPoint): Zone[] {
        return heap.takeAll(structs.zone, (...out) => this.check(c.zonesFind(this.address, at, ...out))) as Zone[];
    }

    /** `blockedBy` is a sum of `Layer`. Default: ground. */
    ray(from: ReadonlyPoint, to: ReadonlyPoint, blockedBy = 0): Hit | null {
        const hit = this.#find(structs.hit, (out) => c.rayCast(this.address, from, to, blockedBy, out));
        return hit?.hit ? hit : null;
    }

    /** Moves a shape, such as a camera's sphere, until it would enter a solid. */
    sweep(probe: Partial<structs.Probe>, from: ReadonlyPoint, to: ReadonlyPoint, blockedBy = 0): structs.Sweep {
        return this.#find(structs.sweep, (out) =>
            c.sweepCast(this.address, heap.put(structs.probe, probe), from, to, blockedBy, out),
        )!;
    }

    move(from: ReadonlyPoint, to: ReadonlyPoint, agent?: Agent): Move | null {
        const move = (out: number) => c.moveCheck(this.address, putAgent(this.#frame, agent), from, to, out);
        return this.logged(() => this.#find(structs.move, move));
    }

    explainSpot(at: ReadonlyPoint, agent?: Agent): Explanation {
        const explain = (out: number) => c.spotExplain(this.address, putAgent(this.#frame, agent), at, out);
        return heap.take(structs.explanation, (out) => this.check(explain(out))) as Explanation;
    }

    explainMove(from: ReadonlyPoint, to: ReadonlyPoint, agent?: Agent): Explanation {
        const explain = (out: number) => c.moveExplain(this.address, putAgent(this.#frame, agent), from, to, out);
        return heap.take(structs.explanation, (out) => this.check(explain(out))) as Explanation;
    }

    /** Calls `visit` for boxes that hold each span in a part exactly once. Regions that are not loaded have none. */
    boxes(options: BoxOptions, visit: (box: Box) => void): void {
        visitBoxes(this.address, this.#frame, options, visit);
    }

    /** While it is on, each move and each character's step notes the zones that it enters and leaves. */
    logCrossings(isOn = true): void {
        this.#crossings = isOn ? (this.#crossings ?? []) : undefined;
    }

    /** Those noted since the last call, in order. */
    takeCrossings(): Crossing[] {
        return this.#crossings?.splice(0) ?? [];
    }

    /** @internal Notes the crossings of `walk`. It runs again if they were more than there was room for. */
    logged<T>(walk: () => T, capacity = 16): T {
        const noted = this.#crossings;
        if (!noted) return walk();
        return heap.scoped(() => {
            const crossings = heap.reserve(capacity * structs.crossing.size);
            const log = heap.put(structs.crossingLog, {crossings, capacity});
            c.queryLogCrossings(this.address, log);
            try {
                const result = walk();
                const {count} = structs.crossingLog.read(log);
                if (count > capacity) return this.logged(walk, count);
                for (const crossing of heap.readAll(structs.crossing, crossings, count))
                    noted.push(crossing as Crossing);
                return result;
            } finally {
                c.queryLogCrossings(this.address, 0);
            }
        });
    }

    /** @internal Throws unless a call that took this query has succeeded. */
    check(status: Status): void {
        if (status === Status.ok) return;
        if (status !== Status.notLoaded)
            throw new VoxspanError(status, status === Status.invalid ? c.queryGetCause(this.address) : null);
        const region = c.queryGetMissingRegion(this.address);
        throw new VoxspanError(status, `region (${region.x}, ${region.z}) is not loaded`, region);
    }

    #find<T>(codec: heap.Codec<T>, call: (out: number) => Status): T | null {
        return heap.scoped(() => {
            const out = heap.reserve(codec.size);
            const status = call(out);
            if (status === Status.noFloor) return null;
            this.check(status);
            return codec.read(out);
        });
    }
}
