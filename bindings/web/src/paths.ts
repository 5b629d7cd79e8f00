import {Profile} from "./character";
import {VoxspanError, check, create} from "./errors";
import {putAgent} from "./frames";
import * as c from "./generated/calls";
import {Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Instance} from "./instance";
import {Owner} from "./owner";
import {type Point, type ReadonlyPoint, point} from "./plain";
import type {World} from "./world";

export interface PathOptions extends Partial<Omit<structs.PathOptions, "costs" | "costCount">> {
    costs?: readonly Partial<structs.Cost>[];
}

export interface FlightOptions extends Partial<Omit<structs.FlightOptions, "agent">> {
    agent?: Partial<structs.Agent>;
}

export interface Route {
    /** `ok`, `partial`, `unreachable`, `noFloor` or `notLoaded`. Any other is thrown. */
    status: Status;
    /** At least two, or none. */
    points: Point[];
    length: number;
    /** Why the status is not `ok`. */
    reason: string | null;
    /** For `notLoaded`: a region to load. */
    missing: structs.Region | null;
    /** A measure of the search's work. */
    visited: number;
}

export interface Path extends Route {
    /** From each point to the next. */
    legs: structs.Leg[];
}

const ANSWERS: Status[] = [Status.ok, Status.partial, Status.unreachable, Status.noFloor, Status.notLoaded];

function readRoute(status: Status, {points, count, length, reason, missing, visited}: structs.Flight): Route {
    if (!ANSWERS.includes(status)) throw new VoxspanError(status, reason);
    const region = status === Status.notLoaded ? missing : null;
    return {status, points: heap.readAll(point, points, count), length, reason, missing: region, visited};
}

function build(world: World, walker?: Partial<structs.Agent> | Profile): number {
    return create((out, error) =>
        walker instanceof Profile
            ? c.graphBuildForProfile(world.address, walker.address, c.webGetRuntime(), out, error)
            : c.graphBuild(world.address, putAgent(world.info.frame, walker), c.webGetRuntime(), out, error),
    );
}

/** Where one agent can walk in one world; for a profile, also where it can jump and swim. */
export class Graph extends Owner {
    constructor(world: World, walker?: Partial<structs.Agent> | Profile) {
        super("graph", build(world, walker), c.graphDestroy);
    }

    get info(): structs.GraphInfo {
        return c.graphGetInfo(this.address);
    }
}

/** Finds ground paths in one graph, which it keeps alive. */
export class Search extends Owner {
    readonly #graph: number;

    constructor(graph: Graph, instance: Instance | null = null) {
        super(
            "search",
            create((out, error) => c.searchCreate(graph.address, out, error)),
            c.searchDestroy,
        );
        this.#graph = graph.address;
        try {
            this.use(instance);
        } catch (error) {
            this.dispose();
            throw error;
        }
    }

    /** From now on it reads that instance, to which it adds its graph; or, for null, the graph's own world. */
    use(instance: Instance | null): void {
        const search = this.ownAddress;
        if (instance) {
            check((error) => c.instanceAddGraph(instance.address, this.#graph, error));
            c.searchUseInstance(search, instance.address);
        } else c.searchUseWorld(search);
        this.borrowed = instance ? [instance] : [];
    }

    path(from: ReadonlyPoint, to: ReadonlyPoint, options: PathOptions = {}): Path {
        return this.#run(options, (given, out) => c.pathFind(this.address, from, to, given, out));
    }

    /** What `path` would say, without finding a route. */
    reach(
        from: ReadonlyPoint,
        to: ReadonlyPoint,
        options: PathOptions = {},
    ): Pick<Route, "status" | "reason" | "missing"> {
        const {status, reason, missing} = this.#run(options, (given, out) =>
            c.reachCheck(this.address, from, to, given, out),
        );
        return {status, reason, missing};
    }

    #run({costs = [], ...rest}: PathOptions, call: (options: number, out: number) => Status): Path {
        return heap.scoped(() => {
            const options = {...rest, costs: heap.putAll(structs.cost, costs), costCount: costs.length};
            const out = heap.reserve(structs.path.size);
            const status = call(heap.put(structs.pathOptions, options), out);
            const path = structs.path.read(out);
            return {
                ...readRoute(status, path),
                legs: heap.readAll(structs.leg, path.legs, Math.max(path.count - 1, 0)),
            };
        });
    }
}

/** Finds paths through air and water, for any body. */
export class Flier extends Owner {
    #frame: number;

    constructor(subject: World | Instance) {
        const world = subject instanceof Instance ? subject.world : subject;
        super(
            "flier",
            create((out, error) => c.flierCreate(world.address, out, error)),
            c.flierDestroy,
        );
        this.#frame = world.info.frame;
        this.use(subject);
    }

    /** From now on it reads that world or instance, and sees each edit at once. */
    use(subject: World | Instance): void {
        const isInstance = subject instanceof Instance;
        (isInstance ? c.flierUseInstance : c.flierUseWorld)(this.ownAddress, subject.address);
        this.borrowed = isInstance ? [subject] : [];
        this.#frame = (isInstance ? subject.world : subject).info.frame;
    }

    path(from: ReadonlyPoint, to: ReadonlyPoint, options: FlightOptions = {}): Route {
        return heap.scoped(() => {
            const given = heap.put(structs.flightOptions, {...options, agent: putAgent(this.#frame, options.agent)});
            const out = heap.reserve(structs.flight.size);
            return readRoute(c.flightFind(this.address, from, to, given, out), structs.flight.read(out));
        });
    }
}
