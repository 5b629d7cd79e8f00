// A small level and kit, baked by the program, which is also the oracle.
import assert from "node:assert/strict";
import {execFileSync, spawn} from "node:child_process";
import {once} from "node:events";
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {createInterface} from "node:readline";
import {Frame, Layer, type Point, World, convertPoint, loadVoxspan, metreOf} from "voxspan";

export const MODULE = readFileSync(new URL("../../../build-web/voxspan.wasm", import.meta.url));
await loadVoxspan(MODULE);

const PROGRAM = process.env.VOXSPAN ?? "build/voxspan";
const folder = mkdtempSync(join(tmpdir(), "voxspan-web-"));
process.on("exit", () => rmSync(folder, {recursive: true}));

export const LAYER_NAMES = {[Layer.ground]: "ground", [Layer.airWall]: "air_wall", [Layer.water]: "water"} as Record<
    number,
    string
>;
export const FRAMES = ["gltf", "unreal"] as const;

export const run = (words: string[], input = "") =>
    execFileSync(PROGRAM, words, {input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26});

export function write(name: string, content: string | object): string {
    writeFileSync(
        join(folder, name),
        typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
    return join(folder, name);
}

/** Gives numbers from `low` up to `high`. */
export function seeded(seed: number) {
    return (low: number, high: number) => {
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        return low + (seed / 2 ** 32) * (high - low);
    };
}

/** Equal, but for the digits that replies leave out. Keys that `expected` lacks are passed over. */
export function assertLike(actual: unknown, expected: unknown, where = ""): void {
    if (typeof expected === "number" && typeof actual === "number")
        return assert.ok(Math.abs(actual - expected) <= 1e-9, `${where}: ${actual} is not ${expected}`);
    if (!expected || !actual || typeof expected !== "object")
        return assert.equal(actual, expected, `${where}: ${actual} is not ${expected}`);
    if (Array.isArray(expected)) assert.equal((actual as unknown[]).length, expected.length, `${where}: length`);
    for (const [key, value] of Object.entries(expected))
        assertLike((actual as Record<string, unknown>)[key], value, `${where}.${key}`);
}

/** A field of 40 m with blocks, pools and fences, a tower of 20 slabs, and 40 strips of zone. */
function makeScene(frame: keyof typeof Frame) {
    const random = seeded(1);
    const metre = metreOf(Frame[frame]);
    const at = (...point: Point) => convertPoint(point, Frame.gltf, Frame[frame]);
    const add = (min: Point, max: Point, more: object) => ({op: "add", min: at(...min), max: at(...max), ...more});
    const edits = [add([-20, -2, -20], [20, 0, 20], {material: "grass"})];
    for (let index = 0; index < 60; index++) {
        const [x, z] = [random(-19, 15), random(-17, 13)];
        const kinds = [{material: "stone"}, {material: "木头"}, {layer: "water"}, {layer: "air_wall"}];
        edits.push(add([x, 0, z], [x + random(0.5, 4), random(0.2, 3), z + random(0.5, 4)], kinds[index % 4]));
    }
    for (let slab = 0; slab < 20; slab++)
        edits.push(add([18, slab + 3, -20], [20, slab + 3.5, -18], {material: "stone"}));
    const strip = (x: number) => ({name: `strip ${x}`, cells: [[x, 18, x + 0.5, 20].map((value) => value * metre)]});
    const zones = [
        {
            name: "市场",
            polygon: [
                [-9, -9],
                [9, -7],
                [0, 9],
            ].map((corner) => corner.map((value) => value * metre)),
            data: {safe: true},
        },
        ...Array.from({length: 40}, (_, index) => strip(index - 20)),
    ];
    const links = [{name: "lift", from: at(17, 0, -19), to: at(19, 22.5, -19), both_ways: true}];
    return {frame, region: 32, edits, zones, links, spawns: [{name: "start", at: at(0, 0, 19)}], flags: {stone: 1}};
}

export type Level = ReturnType<typeof bakeLevel>;

export function bakeLevel(frame: keyof typeof Frame = "gltf") {
    const path = join(folder, `${frame}.vxs`);
    run(["bake", write(`${frame}.json`, makeScene(frame)), "-o", path]);
    const file = readFileSync(path);
    const random = seeded(2);
    const at = (...point: Point) => convertPoint(point, Frame.gltf, Frame[frame]);
    return {
        path,
        file,
        world: World.load(file),
        metre: metreOf(Frame[frame]),
        at,
        anywhere: (top = 4) => at(random(-21, 21), random(0, top), random(-21, 21)),
        /** The replies of `voxspan query`. */
        ask(requests: object[], ...options: string[]) {
            const lines = run(
                ["query", path, ...options],
                requests.map((request) => `${JSON.stringify(request)}\n`).join(""),
            );
            return lines
                .trim()
                .split("\n")
                .map((line) => JSON.parse(line));
        },
    };
}

export function writeKit(): string {
    const corners = Array.from(
        {length: 8},
        (_, bits) => `v ${bits & 1 ? 0.5 : -0.5} ${(bits >> 1) & 1} ${bits & 4 ? 0.5 : -0.5}`,
    );
    const faces = ["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"].map((face) => `f ${face}`);
    write("cube.obj", [...corners, ...faces].join("\n"));
    const sockets = [
        {type: "end", at: [2, 0, 0], turn_step: 90, slack: 0.5},
        {type: "end", at: [-2, 0, 0], facing: 180, turn_step: 90, slack: 0.5, side: "seat"},
    ];
    const edits = [{op: "carve", min: [-0.5, 0, -1], max: [0.5, 2, 1]}];
    const wall = {
        name: "墙",
        scale: [4, 3, 0.5],
        material: "brick",
        sockets,
        edits,
        broken: "rubble",
        animation: "fall.glb",
    };
    const rubble = {name: "rubble", scale: [2, 0.25, 1], model: "rubble.glb", sink: 0.1};
    return write("kit.json", {pieces: [wall, rubble].map((piece) => ({mesh: "cube.obj", ...piece}))});
}

/** The bytes for `Catalog.load`, as a client gets them. */
export async function fetchCatalog(level: Level, kit: string): Promise<Uint8Array> {
    const words = ["serve", level.path, "--catalog", kit, "--db", `${level.path}.db`, "--port", "0"];
    const server = spawn(PROGRAM, words, {stdio: ["ignore", "pipe", "ignore"]});
    const ended = once(server, "exit");
    try {
        for await (const line of createInterface(server.stdout)) {
            const address = new URL(line.match(/http:\S+/)![0]);
            address.pathname = "/catalog";
            return new Uint8Array(await (await fetch(address)).arrayBuffer());
        }
        throw new Error("the server gave no address");
    } finally {
        server.kill();
        await ended;
    }
}
