import {signal, type Signal} from "@preact/signals";
import {
    Graph,
    Profile,
    Query,
    Search,
    Status,
    Stream,
    World,
    type Abilities,
    type Agent,
    type Point,
    type WorldInfo,
} from "voxspan";
import {Frame} from "./frame";

/** A world with more cells than this in its regions is unpacked only round the camera. */
const WHOLE_CELLS_MAX = 4096 * 4096;
const STREAM = {radiusCells: 1536, budgetBytes: 768 << 20, batch: 8};
const SEARCHES_MAX = 2;

/** A world, with what the stage needs to show it. */
export class Level {
    readonly info: WorldInfo;
    readonly frame: Frame;
    /** That of a streamed level is replaced as the camera moves. */
    readonly world: Signal<World>;
    /** What the pointer and the camera meet. It may be given an instance to read. */
    readonly query: Query;
    /** What the terrain is drawn from: the same, unless it is replaced. */
    drawn: Query;
    private readonly searches = new Map<string, Search>();

    /** Takes over the world and the stream. */
    constructor(
        world: World,
        private readonly stream?: Stream,
    ) {
        this.info = world.info;
        this.frame = new Frame(world.info.frame);
        this.world = signal(world);
        this.drawn = this.query = new Query(world);
    }

    static open(file: Uint8Array): Level {
        const stream = new Stream(file, {budgetBytes: STREAM.budgetBytes, batch: STREAM.batch});
        const {regions, region} = stream.world.info;
        if (regions * region * region > WHOLE_CELLS_MAX) return new Level(stream.world.hold(), stream);
        stream.dispose();
        return new Level(World.load(file));
    }

    get isStreamed(): boolean {
        return this.stream !== undefined;
    }

    /** How far from the point that it follows it has regions, in cells. */
    get rangeCells(): number {
        return this.stream ? STREAM.radiusCells : Infinity;
    }

    /** Loads a few of the regions round a point. True once they are all there. */
    follow(at: Point): boolean {
        if (!this.stream) return true;
        const {status} = this.stream.update([{at, radius: STREAM.radiusCells * this.info.cell}]);
        if (status === Status.partial) return false;
        const old = this.world.peek();
        this.dropSearches();
        this.query.use(this.stream.world);
        this.world.value = this.stream.world.hold();
        old.dispose();
        return true;
    }

    /** It builds the graph on first use, so ask again each time. Without abilities it neither jumps nor swims. */
    search(agent: Partial<Agent> = {}, abilities?: Partial<Abilities>): Search {
        const key = JSON.stringify([agent, abilities]);
        const search = this.searches.get(key) ?? this.makeSearch(agent, abilities);
        this.searches.delete(key);
        this.searches.set(key, search);
        this.dropSearches(SEARCHES_MAX);
        return search;
    }

    dispose(): void {
        this.dropSearches();
        for (const owner of [this.query, this.world.peek(), this.stream]) owner?.dispose();
    }

    private makeSearch(agent: Partial<Agent>, abilities?: Partial<Abilities>): Search {
        const world = this.world.peek();
        const profile = abilities && new Profile(world, agent, abilities);
        let graph;
        try {
            graph = new Graph(world, profile ?? agent);
            return new Search(graph);
        } finally {
            graph?.dispose();
            profile?.dispose();
        }
    }

    private dropSearches(kept = 0): void {
        for (const [key, search] of this.searches) {
            if (this.searches.size <= kept) return;
            search.dispose();
            this.searches.delete(key);
        }
    }
}
