import assert from "node:assert/strict";
import {test} from "node:test";
import {Graph, Instance, Prefab, Query, Role, Search, Status, Volume, World, memoryUse} from "voxspan";
import "./support";

const indices = [0, 1, 2, 0, 2, 3];
const square = (side: number) => ({positions: [0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0], indices});
const world = World.bake({meshes: [square(10)]});
const WALL = {min: [5, 0, 0], max: [6, 3, 10]} as const;

test("objects are switched, and gates and links are opened and shut", () => {
    const [instance, graph] = [new Instance(world), new Graph(world)];
    const search = new Search(graph, instance);
    graph.dispose();
    search.use(instance);
    const isOpen = () => search.reach([1, 0, 5], [9, 0, 5]).status === Status.ok;
    const wall = instance.add({...WALL, off: true});
    assert.deepEqual([instance.object(wall)!.off, isOpen()], [true, true]);
    instance.switch(wall, true);
    assert.deepEqual([instance.object(wall)!.off, isOpen()], [false, false]);
    instance.add({role: Role.link, link: {name: "ladder", from: [3, 0, 5], to: [8, 0, 5]}});
    assert.ok(isOpen());
    instance.setLink("ladder", 0);
    instance.remove(wall);
    const gate = instance.add({...WALL, role: Role.gate});
    assert.ok(!isOpen());
    instance.setGate(gate, ~0);
    assert.ok(isOpen());
});

test("prefabs are placed, and named by deltas and saves", () => {
    const {blocks} = memoryUse();
    const [server, client, late] = [new Instance(world), new Instance(world), new Instance(world)];
    const [shelf, same] = [new Prefab({meshes: [square(2)]}), new Prefab({meshes: [square(2)]})];
    server.logDeltas();
    server.add({at: [4, 2, 4]}, shelf);
    const [delta] = server.takeDeltas();
    assert.throws(() => client.apply(delta), /prefab/);
    client.apply(delta, [same]);
    assert.ok(server.save([shelf]).length < server.save().length);
    assert.ok(late.load(server.save([shelf]), [same]));
    assert.deepEqual([client.hash, late.hash], [server.hash, server.hash]);
    const query = new Query(client);
    assert.ok(query.floorBelow([5, 9, 5])!.point[1] > 1.9);
    for (const owner of [shelf, same, server, client, late, query]) owner.dispose();
    assert.equal(memoryUse().blocks, blocks);
});

test("a save of ground that was dug otherwise is loaded, and says so", () => {
    const before = Volume.create();
    before.brush({from: [0, 0, 0], to: [8, 8, 8], material: 1});
    const [ground, after] = [before.bake(), before.copy()];
    after.crop({min: [0, 0, 0], max: [8, 4, 8]});
    const [dug, whole] = [new Instance(ground), new Instance(ground)];
    dug.dig(after, before);
    const crate = dug.add({min: [1, 8, 1], max: [2, 9, 2]});
    assert.deepEqual([whole.load(dug.save()), whole.objects()], [false, [crate]]);
});
