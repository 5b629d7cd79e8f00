import assert from "node:assert/strict";
import {test} from "node:test";
import {
    BoxKey,
    Builder,
    Catalog,
    Character,
    Flier,
    Graph,
    Instance,
    Neighbours,
    Profile,
    Query,
    Search,
    Status,
    Stream,
    World,
    memoryUse,
} from "voxspan";
import {bakeLevel, fetchCatalog, writeKit} from "./support";

const level = bakeLevel();
const kit = await fetchCatalog(level, writeKit());

/** Makes and uses one of everything, also in ways that fail. */
function useEverything() {
    const world = World.load(level.file);
    const stream = new Stream(level.file);
    while (stream.update([{at: [0, 0, 0], radius: 9}]).status === Status.partial) void stream.world;
    const catalog = Catalog.load(world, kit);
    const instance = new Instance(world);
    const profile = new Profile(world);
    const graph = new Graph(world, profile);
    const [query, search, flier, bodies] = [
        new Query(instance),
        new Search(graph),
        new Flier(instance),
        new Neighbours(world),
    ];
    instance.setCatalog(catalog);
    instance.addGraph(graph);
    instance.logDeltas();
    const options = {bodies, search, keepOpen: [{from: [-9, 0, 19], to: [9, 0, 19]} as const]};
    const builder = new Builder(instance, options);
    builder.set(options);
    builder.place("墙", {at: [0, 0, 19], yaw: 10});
    query.logCrossings();
    query.move([-19, 0, 19], [19, 0, 19]);
    query.boxes({min: [-9, -9, -9], max: [9, 9, 9], keys: BoxKey.area | BoxKey.cause, search}, () => {});
    Character.place(query, profile, [5, 0, 19]).step(query, profile, profile.input([1, 0, 0]));
    search.path([-9, 0, 19], [19, 22.5, -19]);
    flier.path([-9, 1, 19], [9, 1, 19]);
    instance.load(instance.save());
    assert.throws(() => World.load(new Uint8Array(200_000)));
    assert.throws(() => new Search(graph, world as never));
    assert.throws(() => new Stream(level.file.subarray(0, 100)));
    assert.throws(() => new Builder(instance, {...options, history: 1e6}));
    assert.throws(() => catalog.preview("x".repeat(100_000)));
    return [
        world,
        stream,
        catalog,
        catalog.preview("墙", 20),
        instance,
        profile,
        graph,
        query,
        search,
        flier,
        bodies,
        builder,
    ];
}

test("nothing leaks, whatever the order of disposing", () => {
    const {blocks} = memoryUse();
    let settled = 0;
    for (let round = 0; round < 24; round++) {
        const owners = useEverything();
        assert.ok(memoryUse().blocks > blocks);
        if (round % 2) owners.reverse();
        owners.forEach((_, index) => owners[(index + (round >> 1)) % owners.length].dispose());
        assert.equal(memoryUse().blocks, blocks);
        if (round === 11) settled = memoryUse().bytes;
    }
    assert.equal(memoryUse().bytes, settled);
});

test("a disposed owner throws, and so does one that reads a disposed instance", () => {
    const world = World.load(level.file);
    const instance = new Instance(world);
    const search = new Search(new Graph(world));
    search.use(instance);
    const [query, flier, builder] = [new Query(instance), new Flier(instance), new Builder(instance)];
    world.dispose();
    world.dispose();
    assert.throws(() => new Query(world), /the world has been disposed/);
    assert.equal(query.column([0, 0, 19]).length, 1);
    instance.dispose();
    const uses = [
        () => instance.info,
        () => query.column([0, 0, 19]),
        () => search.path([0, 0, 19], [1, 0, 19]),
        () => flier.path([0, 1, 19], [1, 1, 19]),
        () => builder.undo(),
    ];
    for (const use of uses) assert.throws(use, /the instance has been disposed/);
    query.use(level.world);
    assert.equal(query.column([0, 0, 19]).length, 1);
});

test("memory may grow in the middle of a call", () => {
    const search = new Search(new Graph(level.world));
    const walk = (name: string) =>
        search.path([-9, 0, 19], [19, 22.5, -19], {
            costs: [
                {name, factor: 2},
                {name: "grass", factor: 3},
            ],
        });
    const before = walk("nothing");
    const {bytes} = memoryUse();
    assert.deepEqual(walk("x".repeat(bytes)), before);
    assert.ok(memoryUse().bytes > bytes);
});

test("an owner of the wrong kind, or text for a number, throws before C sees it", () => {
    const {world} = level;
    const instance = new Instance(world);
    world.hold().dispose();
    const mistakes: [() => unknown, RegExp][] = [
        [() => new Graph(instance as never), /expected World, not Instance/],
        [() => new Instance(instance as never), /expected World, not Instance/],
        [() => new Search(world as never), /expected Graph, not World/],
        [() => new Profile({} as never), /expected World/],
        [() => new Builder(instance, {bodies: world as never}), /expected Neighbours, not World/],
        [() => instance.save([world as never]), /expected Prefab, not World/],
        [() => instance.add({role: "gate" as never}), /expected a number, not "gate"/],
        [() => World.load(Promise.resolve(level.file) as never), /not .object Promise/],
    ];
    for (const [mistake, message] of mistakes) assert.throws(mistake, {name: "TypeError", message});
});

test("bad arguments throw with their cause", () => {
    const query = new Query(level.world);
    assert.throws(() => query.column([NaN, 0, 0]), {name: "VoxspanError", status: Status.invalid, message: /number/});
    assert.throws(() => new Graph(level.world, {radius: -1}), {status: Status.invalid, message: /radius/});
    assert.throws(() => new Instance(level.world).remove(1.5), RangeError);
    assert.throws(() => Catalog.load(level.world, kit).type("rubble\0x"), RangeError);
    assert.throws(() => new Character(new Uint8Array(47)), RangeError);
});
