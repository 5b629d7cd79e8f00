import assert from "node:assert/strict";
import {test} from "node:test";
import {
    BuildFlag,
    Builder,
    BuildingRule,
    Catalog,
    ChangeKind,
    Graph,
    HandOp,
    Instance,
    Neighbours,
    type Outcome,
    Query,
    Refusal,
    Role,
    Search,
    SocketSide,
    Status,
    refusalName,
} from "voxspan";
import {FRAMES, assertLike, bakeLevel, fetchCatalog, run, seeded, writeKit} from "./support";

const kit = writeKit();

const describe = ({type, owner, ...pose}: Outcome["piece"]) => ({...pose, piece: type, owner: Number(owner)});

function asReply({piece, refusal, changes, ...rest}: Outcome) {
    const told = changes.map(({piece, kind, animation}) => ({
        ...describe(piece),
        change: Object.keys(ChangeKind)[kind],
        animation,
    }));
    return {...describe(piece), ...rest, refused: refusalName(refusal), changes: told, removed: !refusal};
}

for (const frame of FRAMES) {
    const level = bakeLevel(frame);
    const {world, metre, at, anywhere} = level;
    const catalog = Catalog.load(world, await fetchCatalog(level, kit));
    const ask = (requests: object[]) => level.ask(requests, "--catalog", kit);
    const open = () => {
        const instance = new Instance(world);
        instance.setCatalog(catalog);
        return instance;
    };

    test(`${frame}: a catalog has the program's types, and previews their spans`, () => {
        const [{hash, pieces}] = ask([{op: "catalog"}]);
        assert.equal(catalog.info.hash, hash);
        assertLike(
            catalog.types(),
            pieces.map(({name, min, max, sink}: Record<string, unknown>) => ({name, min, max, sink})),
        );
        const seat = {type: "end", at: at(-2, 0, 0), turnStep: 90, slack: metre / 2, side: SocketSide.seat};
        assertLike(catalog.type("墙"), {
            broken: "rubble",
            animation: "fall.glb",
            model: null,
            sockets: [{}, seat],
            edits: [{op: HandOp.carve}],
        });
        assert.equal(catalog.type("door"), null);

        const {positions, indices, materials} = catalog.geometry("墙")!;
        assert.equal(indices.length, 36);
        assert.equal(Math.max(...Array.from(indices, (vertex) => positions[vertex * 3])), 2 * metre);
        assert.equal(catalog.type("墙")!.materials[materials[11]].name, "brick");

        const turned = `${level.path}.turned`;
        run(["catalog", kit, "--world", level.path, "--piece", "墙", "--turn", "30", "-o", turned]);
        const {columns, spans, bounds} = JSON.parse(run(["info", turned, "--json"]));
        assertLike(catalog.preview("墙", 30).info, {columns, spans, ...bounds});
    });

    test(`${frame}: a builder decides as the program does, and deltas and saves carry what it built`, () => {
        const instance = open();
        instance.logDeltas();
        const builder = new Builder(instance, {owner: 7n, rules: BuildingRule.support});
        const random = seeded(3);
        const requests: object[] = [{op: "builder", owner: 7, rules: ["support"]}];
        const mine: object[] = [{owner: 7}];
        const both = (request: object, outcome: object) => (requests.push(request), mine.push(outcome));
        for (let round = 0; round < 120; round++) {
            const aim = {
                from: at(random(-20, 20), 8, random(-20, 20)),
                to: anywhere(-1),
                yaw: Math.floor(random(0, 12)) * 30,
                snap: metre,
            };
            const aimed = builder.aim({type: "墙", ...aim});
            if (aimed.refusal === Refusal.noSurface) continue;
            const {at: spot, yaw, snap} = aimed.placing;
            const placed = builder.place("墙", aimed.placing);
            assert.equal(placed.refusal, aimed.refusal);
            both({op: "place", piece: "墙", at: spot, yaw, snap}, asReply(placed));
            const picked = builder.pick(aim.from, aim.to);
            both(
                {op: "pick", from: aim.from, to: aim.to},
                picked ? {...picked, ...describe(picked.piece), hit: true} : {hit: false},
            );
            const {id} = placed.piece;
            if (placed.refusal) continue;
            if (round % 6 === 0) both({op: "break", id}, asReply(builder.break(id)));
            if (round % 6 === 1)
                both({op: "move_piece", id, at: spot, yaw: 45}, asReply(builder.move(id, {at: spot, yaw: 45})));
            if (round % 6 === 2) both({op: "remove", id, dry_run: true}, asReply(builder.remove(id, BuildFlag.dryRun)));
            if (round % 6 >= 4) both({op: "undo"}, asReply(builder.undo()));
            if (round % 6 === 5) both({op: "redo"}, asReply(builder.redo()));
        }
        const crater = {min: at(0, -1, 18), max: at(1, 1, 19)};
        both({op: "carve", ...crater}, {id: instance.add({role: Role.carve, ...crater})});
        both({op: "hash"}, {hash: instance.hash});
        const replies = ask(requests);
        replies.forEach((reply, index) => assertLike(mine[index], reply, JSON.stringify(requests[index])));
        assert.ok(replies.some(({refused}) => refused === "overlap") && instance.pieces().length > 10);
        assertLike(instance.object(instance.objects().find((id) => !instance.piece(id))!), {
            role: Role.carve,
            ...crater,
        });

        const [follower, late] = [open(), open()];
        const deltas = instance.takeDeltas();
        assert.throws(() => follower.apply(deltas[1]), {status: Status.outOfStep});
        for (const delta of deltas) follower.apply(delta);
        late.load(instance.save());
        for (const copy of [follower, late, new Instance(world, instance)]) {
            assert.equal(copy.hash, instance.hash);
            assert.deepEqual(copy.pieces(), instance.pieces());
        }
    });

    test(`${frame}: a builder minds bodies and the ways that are kept open`, () => {
        const instance = open();
        const graph = new Graph(world);
        instance.addGraph(graph);
        const search = new Search(graph);
        const bodies = new Neighbours(world);
        const body = bodies.add({at: at(1.5, 0, 19)});
        const builder = new Builder(instance, {bodies, search, keepOpen: [{from: at(0, 0, 19), to: at(-5, 0, 19)}]});
        const tryWall = (x: number) => builder.place("墙", {at: at(x, 0, 19), flags: BuildFlag.dryRun}).refusal;
        assert.equal(tryWall(0), Refusal.body);
        bodies.move(body, at(8, 0, 19));
        assert.deepEqual([tryWall(0), tryWall(7), tryWall(-6.5)], [Refusal.none, Refusal.body, Refusal.seals]);
        bodies.remove(body);
        assert.equal(tryWall(7), Refusal.none);

        const walk = () => search.path(at(0, 0, 19), at(4, 0, 19));
        const block = instance.add({min: at(1, 0, 18), max: at(2, 3, 20)});
        assert.ok(walk().length > 4.5 * metre && new Query(instance).ray(at(0, 1, 19), at(4, 1, 19)));
        instance.move(block, at(12, 0, 19));
        assertLike(walk().length, 4 * metre);
        instance.remove(block);
        assert.equal(instance.hash, world.info.hash);
    });
}
