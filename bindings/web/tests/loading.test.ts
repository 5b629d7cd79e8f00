import assert from "node:assert/strict";
import {once} from "node:events";
import {test} from "node:test";
import {Worker} from "node:worker_threads";
import {buildSync} from "esbuild";
import {Query, Status, Stream, World} from "voxspan";
import {unpack} from "../src/zstd";
import {MODULE, bakeLevel, seeded} from "./support";

const level = bakeLevel();

test("the bundled package starts in a worker from a response, after a fetch that failed", async () => {
    const contents = `
        import {World, loadVoxspan} from "voxspan";
        import {parentPort, workerData} from "node:worker_threads";
        const load = () => { try { return World.load(workerData.file).info.hash; } catch (error) { return error.message; } };
        (async () => {
            const early = load();
            const missing = await loadVoxspan(new Response("", {status: 404})).catch((error) => error.message);
            await loadVoxspan(Promise.resolve(new Response(workerData.MODULE)));
            parentPort.postMessage({early, missing, hash: load()});
        })();`;
    const [bundle] = buildSync({
        stdin: {contents, resolveDir: "bindings/web/src"},
        bundle: true,
        platform: "node",
        logOverride: {"empty-import-meta": "silent"},
        write: false,
    }).outputFiles;
    const worker = new Worker(bundle.text, {eval: true, execArgv: [], workerData: {MODULE, file: level.file}});
    const [{early, missing, hash}] = await once(worker, "message");
    assert.match(early, /await loadVoxspan/);
    assert.match(missing, /404/);
    assert.equal(hash, level.world.info.hash);
});

test("a damaged or cut file is corrupt", () => {
    assert.ok(level.file.includes(Buffer.from("28b52ffd", "hex")), "the level has a zstd frame");
    const random = seeded(4);
    for (let round = 0; round < 50; round++) {
        const damaged = Uint8Array.from(level.file);
        const at = Math.floor(random(16, damaged.length));
        damaged[at] ^= 0x10;
        assert.throws(() => World.load(damaged), {status: Status.corrupt});
        assert.throws(() => World.load(level.file.subarray(0, at)), {status: Status.corrupt});
    }
});

test("unpacking takes frames of just the expected size", () => {
    const repeat = (count: number, isLast = 1) => [
        ((count << 3) | 2 | isLast) & 255,
        (count >> 5) & 255,
        count >> 13,
        7,
    ];
    const frame = (window: number, ...blocks: number[][]) => [0x28, 0xb5, 0x2f, 0xfd, 0, window << 3, ...blocks.flat()];
    const fills = (packed: number[], size: number) => {
        const plain = new Uint8Array(size);
        return unpack(Uint8Array.from(packed), plain) && plain.every((byte) => byte === 7);
    };
    const skippable = [0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 9];
    const packed = [...frame(7, repeat(100_000, 0), repeat(50_000)), ...skippable, ...frame(0, repeat(5))];
    assert.deepEqual(
        [150_004, 150_005, 150_006].map((size) => fills(packed, size)),
        [false, true, false],
    );
    for (let size = 0; size < packed.length; size++) assert.ok(!fills(packed.slice(0, size), 150_005));
    assert.ok(fills(frame(13, repeat(5)), 5));
    assert.ok(!fills(frame(20, repeat(5)), 5), "a window of 1 GiB is refused for five bytes");
});

test("a stream loads the regions round its foci, and they answer as the whole world does", () => {
    const stream = new Stream(level.file, {batch: 2});
    const query = new Query(stream.world);
    const whole = new Query(level.world);
    assert.throws(() => query.column([19, 0, -19]), {status: Status.notLoaded, missing: {x: 2, z: -3}});
    const first = stream.world;
    const kept = first.hold();
    const foci = [{at: [19, 0, -19], radius: 12} as const];
    assert.deepEqual(stream.update(foci), {status: Status.partial, changed: true});
    while (stream.update(foci).status === Status.partial);
    assert.deepEqual(stream.update(foci), {status: Status.ok, changed: false});
    assert.ok(first.isDisposed && !kept.isLoaded({x: 2, z: -3}) && stream.world.isLoaded({x: 2, z: -3}));
    assert.equal(stream.world.info.loadedRegions, stream.info.wanted);
    query.use(stream.world);
    stream.dispose();
    assert.deepEqual(query.column([19, 0, -19]), whole.column([19, 0, -19]));
    assert.throws(() => query.column([-19, 0, 19]), {status: Status.notLoaded});
});
