// The client's copy of the server's instance, and a builder that judges as the server's does.
import {
    Builder,
    BuildingRule,
    Catalog,
    Graph,
    type Id,
    Instance,
    Neighbours,
    type ObjectDef,
    type Piece,
    type PieceType,
    type Point,
    Profile,
    Query,
    Search,
    World,
} from "voxspan";
import type {Hello} from "./protocol";

const RULES = {support: BuildingRule.support, owners: BuildingRule.owners, own_plot: BuildingRule.ownPlot};

/** What some edits have changed. */
export interface Difference {
    /** Pieces that came, went or moved. */
    pieces: Id[];
    /** Other objects that did, both as they were and as they are. */
    shapes: ObjectDef[];
}

function describe(object: ObjectDef | Piece | undefined): string | undefined {
    return JSON.stringify(object, (_, value) => (typeof value === "bigint" ? String(value) : value));
}

export class Replica {
    readonly world: World;
    readonly catalog?: Catalog;
    readonly types = new Map<string, PieceType>();
    readonly instance: Instance;
    /** The same objects without the catalog, so that its pieces have no spans. */
    readonly land: Instance;
    readonly query: Query;
    readonly profile: Profile;
    readonly builder: Builder;
    readonly pieces = new Map<Id, Piece>();
    /** The objects that are no pieces. */
    readonly shapes = new Map<Id, ObjectDef>();
    private readonly neighbours: Neighbours;
    private readonly bodies = new Map<number, Id>();
    private search?: Search;
    private readonly owned: {dispose(): void}[] = [];

    constructor(worldFile: Uint8Array, catalogFile?: Uint8Array) {
        try {
            this.world = this.own(World.load(worldFile));
            this.catalog = catalogFile && this.own(Catalog.load(this.world, catalogFile));
            this.instance = this.own(new Instance(this.world));
            this.land = this.own(new Instance(this.world));
            this.instance.setCatalog(this.catalog ?? null);
            for (const each of [this.instance, this.land]) each.setBudget(Number.MAX_SAFE_INTEGER);
            this.query = this.own(new Query(this.instance));
            this.profile = this.own(new Profile(this.world));
            this.neighbours = this.own(new Neighbours(this.world));
            this.builder = this.own(new Builder(this.instance));
        } catch (error) {
            this.dispose();
            throw error;
        }
        for (const type of this.catalog?.types() ?? []) this.types.set(type.name, type);
    }

    get revision(): number {
        return Number(this.instance.info.revision);
    }

    /** Whether it has the world and the catalog of that server. */
    serves(hello: Hello): boolean {
        return hello.world === this.world.info.hash && hello.catalog === (this.catalog?.info.hash ?? null);
    }

    takeRules(hello: Hello): void {
        if (hello.keep_open.length && !this.search) {
            const graph = this.own(new Graph(this.world));
            this.instance.addGraph(graph);
            this.search = this.own(new Search(graph));
        }
        this.builder.set({
            rules: hello.rules.reduce((sum, rule) => sum | RULES[rule], 0),
            owner: BigInt(hello.user),
            bodies: this.neighbours,
            keepOpen: hello.keep_open.map(([from, to]) => ({from, to})),
            search: this.search,
        });
    }

    load(save: Uint8Array): void {
        this.instance.load(save);
        this.land.load(save);
    }

    apply(delta: Uint8Array): void {
        this.instance.apply(delta);
        this.land.apply(delta);
    }

    /** Brings `pieces` up to date after loading and applying. `ids` are all that can have changed. */
    review(ids: Iterable<Id> = [...this.pieces.keys(), ...this.shapes.keys(), ...this.instance.objects()]): Difference {
        const difference: Difference = {pieces: [], shapes: []};
        for (const id of new Set(ids)) {
            const piece = this.instance.piece(id) ?? undefined;
            const [before, shape] = [this.shapes.get(id), piece ? undefined : (this.instance.object(id) ?? undefined)];
            if (replace(this.pieces, id, piece)) difference.pieces.push(id);
            if (replace(this.shapes, id, shape)) difference.shapes.push(...[before ?? [], shape ?? []].flat());
        }
        return difference;
    }

    /** Says where players and creatures stand, by their numbers, so that the builder puts nothing on them. */
    placeBodies(places: ReadonlyMap<number, Point>): void {
        for (const [number, body] of this.bodies) {
            if (places.has(number)) continue;
            this.neighbours.remove(body);
            this.bodies.delete(number);
        }
        for (const [number, at] of places) {
            const body = this.bodies.get(number);
            if (body) this.neighbours.move(body, at);
            else this.bodies.set(number, this.neighbours.add({at}));
        }
    }

    dispose(): void {
        for (const each of this.owned.splice(0).reverse()) each.dispose();
    }

    private own<Owned extends {dispose(): void}>(owned: Owned): Owned {
        this.owned.push(owned);
        return owned;
    }
}

/** False if the map had the like of it already. */
function replace<Value extends ObjectDef | Piece>(map: Map<Id, Value>, id: Id, value: Value | undefined): boolean {
    if (describe(map.get(id)) === describe(value)) return false;
    if (value) map.set(id, value);
    else map.delete(id);
    return true;
}
