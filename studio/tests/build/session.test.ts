import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {once} from "node:events";
import {readFileSync, writeFileSync} from "node:fs";
import {dirname, join, resolve} from "node:path";
import {test, type TestContext} from "node:test";
import {setTimeout as pause} from "node:timers/promises";
import {BuildFlag, memoryUse, Query, refusalName} from "voxspan";
import {Player, until} from "./player";
import {Proxy} from "./proxy";
import {atEnd} from "../support/cleanup";
import {kit} from "../support/program";
import {withToken, Yard, type YardOptions} from "./yard";

const barrel = (x: number) => ({op: "place", piece: "barrel", at: [x, 0, 5]});

/** An owner on a good line, and a builder on one that the test can break. */
async function meet(t: TestContext, options?: YardOptions, silenceMilliseconds = 60_000) {
    const yard = await Yard.open(t, options);
    const owner = await Player.join(t, yard.address);
    const proxy = await Proxy.start(t, await owner.invite("builder", "Guest"));
    return {yard, owner, proxy, guest: await Player.join(t, proxy.address, {silenceMilliseconds})};
}

test("replicas follow every kind of edit, and a latecomer ends on the same hash", async (t) => {
    const {yard, owner, guest} = await meet(t);
    const {id: wall} = await guest.ask<{id: number}>({op: "place", piece: "wall", at: [4, 0, 4], yaw: 30});
    const {id: moved} = await guest.ask<{id: number}>(barrel(-5));
    await guest.ask({op: "move_piece", id: moved, at: [-7, 0, 5]});
    await guest.ask({op: "break", id: wall});
    await owner.ask(barrel(9));
    await owner.ask({op: "undo"});
    await owner.ask({op: "add", min: [10, 0, 10], max: [12, 1, 12]});
    const late = await Player.join(t, yard.address);
    for (const player of [owner, guest, late]) {
        await player.assertInStep();
        const pieces = [...player.replica.pieces.values()].map(({type, at}) => `${type} ${at}`);
        assert.deepEqual(pieces.sort(), ["barrel -7,0,5", "wall_shards 4,0,4"]);
        assert.deepEqual(
            player.differences.flatMap(({shapes}) => shapes.map(({min}) => min)),
            [[10, 0, 10]],
        );
        assert.equal(player.session.drifts, 0);
    }
    const land = new Query(guest.replica.land);
    assert.deepEqual([land.floorBelow([11, 5, 11])?.point[1], land.floorBelow([-7, 5, 5])?.point[1]], [1, 0]);
    assert.ok(guest.replica.query.floorBelow([-7, 5, 5])!.point[1] > 0);
    land.dispose();

    await owner.ask({op: "reset"});
    await guest.assertInStep();
    assert.equal(guest.replica.pieces.size, 0);
    assert.equal(guest.differences.at(-1)?.shapes.length, 1);
});

test("the replica's builder refuses what the server refuses", async (t) => {
    const flags = ["--rules", "support,owners", "--keep-open", "0,0,0,-20,0,-22"];
    const {owner, guest} = await meet(t, {flags});
    await owner.ask({op: "teleport", at: [-8, 0, 0]});
    await owner.ask(barrel(5));
    await owner.ask({op: "plot", min: [10, -1, 10], max: [20, 9, 20], owner: 1});
    await owner.ask({op: "add", min: [-24, 0, -20], max: [-18, 3, -19.5]});
    await owner.ask({op: "add", min: [-18.25, 0, -21], max: [-17.75, 3, -19.5]});
    await until(() => [...guest.session.bodies!.shown.values()].some(({at}) => at[0] < -7.999));
    await guest.assertInStep();
    for (const [refusal, piece, at, yaw] of [
        ["overlap", "barrel", [5, 0, 5], 0],
        ["body", "barrel", [-8, 0, 0], 0],
        ["unsupported", "barrel", [0, 9, 5], 0],
        ["plot", "barrel", [15, 0, 15], 0],
        ["seals", "wall", [-18, 0, -23], 90],
    ] as const) {
        assert.equal(
            refusalName(guest.replica.builder.place(piece, {at, yaw, flags: BuildFlag.dryRun}).refusal),
            refusal,
        );
        assert.equal((await guest.session.link.edit({op: "place", piece, at, yaw})).refused, refusal);
    }
});

test("a replica that has drifted is loaded anew", async (t) => {
    const {owner, guest} = await meet(t);
    await owner.ask(barrel(1));
    await guest.assertInStep();
    guest.replica.instance.add({min: [8, 0, 8], max: [9, 1, 9]});
    await owner.ask(barrel(3));
    await until(() => guest.replica.pieces.size === 2);
    await owner.ask(barrel(5));
    await guest.assertInStep();
    assert.deepEqual([guest.session.drifts, guest.replica.pieces.size, guest.status.state], [1, 3, "online"]);
});

test("an edit is made once, whether the request or its reply was lost", async (t) => {
    const {owner, proxy, guest} = await meet(t);
    const {link} = guest.session;
    proxy.cut.toClient = true;
    const applied = link.edit({...barrel(3), force: true});
    await until(() => owner.replica.pieces.size === 1);
    proxy.cut.toServer = true;
    const lost = link.edit(barrel(6));
    const question = link.ask({op: "hash"});
    await owner.ask(barrel(9));
    proxy.refusing = true;
    proxy.drop();
    await until(() => guest.status.state === "resuming");
    assert.equal((await question).code, "offline");
    assert.equal((await link.edit(barrel(12))).code, "offline");

    proxy.refusing = false;
    assert.deepEqual(
        [(await applied).repeated, (await lost).repeated, (await lost).error],
        [true, undefined, undefined],
    );
    await guest.assertInStep();
    assert.deepEqual(
        [...guest.replica.pieces.values()].map(({at}) => at[0]),
        [3, 9, 6],
    );
    assert.equal(guest.session.drifts, 0);
});

test("the pauses between attempts grow", async (t) => {
    const {proxy, guest} = await meet(t);
    proxy.refusing = true;
    proxy.arrivals.length = 0;
    const start = performance.now();
    proxy.drop();
    // Each attempt is a socket, and a look at the token.
    await until(() => proxy.arrivals.length > 2 * 3);
    assert.ok(proxy.arrivals[2 * 3] - start > (250 + 500 + 1000 + 2000) / 2);
    proxy.refusing = false;
    await until(() => (guest.session.link.retryNow(), guest.status.state === "online"));
});

test("a connection that falls silent is replaced, and the player goes on from where it stood", async (t) => {
    const {owner, proxy, guest} = await meet(t, {}, 1000);
    await owner.ask({op: "teleport", player: guest.session.hello.value?.player, at: [7, 0, 3]});
    await until(() => guest.feet[0] === 7);
    const former = guest.session.hello.value?.player;
    proxy.strand();
    await until(() => guest.session.hello.value?.player !== former && guest.status.state === "online");
    await until(() => guest.session.bodies?.shown.size && !owner.session.players.value.has(former!));
    assert.deepEqual(guest.feet, [7, 0, 3]);
    assert.deepEqual(
        [...guest.session.players.value.values()].map(({name}) => name),
        ["owner"],
    );
});

test("a server that comes back with another world or catalog is followed, and nothing leaks", async (t) => {
    const {yard, owner, proxy, guest} = await meet(t);
    await guest.ask(barrel(3));
    owner.session.close();
    const restart = async (options: YardOptions) => {
        const former = guest.session.hello.value;
        await yard.start(options);
        proxy.target = yard.address;
        await until(
            () => (guest.session.link.retryNow(), guest.session.hello.value !== former && guest.session.link.isOnline),
        );
        await guest.assertInStep();
        assert.equal(guest.replica.pieces.size, 1);
    };
    const first = guest.replica;
    await restart({});
    assert.equal(guest.replica, first);
    await restart({reach: 10});
    assert.equal(guest.replica.world.info.max[0], 10);

    const catalog = join(yard.folder, "barrels.json");
    writeFileSync(join(yard.folder, "barrel.glb"), readFileSync(resolve(dirname(kit), "barrel.glb")));
    writeFileSync(catalog, JSON.stringify({pieces: [{name: "barrel", mesh: "barrel.glb"}]}));
    await restart({reach: 10, catalog});
    assert.deepEqual([...guest.replica.types.keys()], ["barrel"]);
    guest.session.close();
    const {blocks} = memoryUse();
    (await Player.join(t, yard.address)).session.close();
    assert.equal(memoryUse().blocks, blocks);
    assert.ok(first.world.isDisposed);
});

test("edits are refused while another program keeps the database locked, and taken after", async (t) => {
    const {yard, owner, guest} = await meet(t);
    const locker = spawn("sqlite3", ["-bail", join(yard.folder, "yard.db")], {stdio: ["pipe", "pipe", "inherit"]});
    atEnd(t, () => locker.kill());
    locker.stdin.write(".timeout 60000\nBEGIN IMMEDIATE;\nSELECT 1;\n");
    await once(locker.stdout, "readable");
    const {code, error} = await guest.session.link.ask(barrel(3));
    assert.equal(code, "storage");
    assert.match(error, /database is locked/);
    await guest.assertInStep();
    assert.equal(guest.replica.pieces.size, 0);
    locker.stdin.end();
    for (let tries = 0; (await guest.session.link.ask(barrel(3))).code === "storage"; await pause(100))
        assert.ok(++tries < 600);
    await owner.assertInStep();
    assert.equal(owner.replica.pieces.size, 1);
});

test("a token that is revoked or wrong ends the session", async (t) => {
    const {yard, owner, guest} = await meet(t);
    await owner.ask({op: "revoke", user: guest.session.hello.value?.user});
    const stranger = await Player.connect(t, withToken(yard.address, "0".repeat(48)));
    for (const player of [guest, stranger]) {
        await until(() => player.status.state === "ended");
        assert.deepEqual(player.status, {state: "ended", cause: "token", detail: undefined});
    }
});

test("a visitor sees the others' ghosts, but cannot build", async (t) => {
    const {owner, guest} = await meet(t);
    const visitor = await Player.join(t, await owner.invite("visitor", "Visitor"));
    const player = guest.session.hello.value!.player;
    guest.session.ghost = {piece: "wall", at: [1.5, 0, 2], yaw: 30, fits: false};
    await until(() => visitor.session.ghosts.has(player));
    const {piece, at, yaw, fits} = visitor.session.ghosts.get(player)!;
    assert.deepEqual({piece, at, yaw, fits}, guest.session.ghost);
    assert.equal(visitor.session.players.value.get(player)?.name, "Guest");
    guest.session.ghost = undefined;
    await until(() => !visitor.session.ghosts.size);
    assert.equal((await visitor.session.link.edit(barrel(3))).code, "forbidden");
});
