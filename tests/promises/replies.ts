// What the program gives: the keys and types of its --json output, its replies, and the server's events.
import assert from "node:assert/strict";
import {spawn, spawnSync} from "node:child_process";
import {on, once} from "node:events";
import {cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {createInterface} from "node:readline";
import WebSocket from "ws";
import type {List} from "./list";

type Message = Record<string, unknown>;
type Ask = (request: Message) => Promise<Message>;

interface Survey {
    list: List;
    program: string;
    /** It has a copy of the first release's files. */
    folder: string;
}

const add = (min: number[], max: number[], rest = {}) => ({op: "add", min, max, ...rest});

/** A field with a wall, a gap that the grid closes, steep stairs, a sealed cellar, and an island that a link leads to. */
const SCENE = {
    meshes: [
        {file: "box.obj", scale: [40, 1, 40], translate: [-20, -1, -20]},
        {file: "box.obj", scale: [19.6, 4, 1], translate: [-20, 0, 14]},
        {file: "box.obj", scale: [19.6, 4, 1], translate: [0.4, 0, 14]},
        ...[1, 2, 3, 4].map((step) => ({file: "box.obj", scale: [0.5, 0.6 * step, 2], translate: [step / 2, 0, -18]})),
    ],
    spawns: [[0, 0, 0]],
    points: {middle: [0, 0, 0], island: [31, 0, 1], sky: [0, 50, 0]},
    zones: [{name: "yard", cells: [[1, -1, 3, 1]], data: {safe: true}}],
    links: [
        {name: "ferry", from: [19, 0, 1], to: [31, 0, 1]},
        {name: "loose", from: [0, 30, 0], to: [0, 40, 0]},
    ],
    edits: [
        add([30, -1, 0], [33, 0, 3]),
        add([-15, 0, -15], [-10, 4, -10]),
        {op: "carve", min: [-14, 1, -14], max: [-11, 3, -11]},
    ],
};

const COMMANDS = {
    bake: ["bake field.json -o field.vxs"],
    "info of a world": ["info field.vxs"],
    "info of a volume": ["info volume.vox"],
    "info of a planet": ["info planet.vxp"],
    "info of a system": ["info system.json"],
    path: ["path field.vxs 0,0,0 31,0,1", "path field.vxs 31,0,1 0,0,0"],
    fly: ["fly field.vxs 0,1,0 5,1,0", "fly field.vxs 0,1,0 5,1,0 --medium water"],
    explain: ["explain field.json 0,-0.5,0", "explain field.vxs 99,0,0"],
    check: ["check field.vxs"],
    diff: ["diff field.vxs bare.vxs"],
    fracture: ["fracture box.obj -o shards.glb --shards 2 --seconds 0.1"],
};

/** A line for each key, with its type. A null has a line of its own. */
function addShape(list: List, name: string, value: unknown) {
    if (value === null) list.set(`${name} may be null`, "");
    else if (Array.isArray(value)) for (const item of value) addShape(list, `${name}[]`, item);
    else if (typeof value !== "object") list.set(name, typeof value);
    else for (const [key, part] of Object.entries(value)) addShape(list, `${name}.${key}`, part);
}

function addCommands({list, program, folder}: Survey) {
    const run = (words: string) => spawnSync(program, words.split(" "), {cwd: folder, encoding: "utf8"});
    writeFileSync(join(folder, "field.json"), JSON.stringify(SCENE));
    run("bake box.obj -o bare.vxs");
    for (const [name, commands] of Object.entries(COMMANDS))
        for (const command of commands) {
            const {stdout, stderr} = run(`${command} --json`);
            assert.ok(stdout, stderr);
            addShape(list, `--json ${name}`, JSON.parse(stdout));
        }
}

/** Notes each reply under its op. */
function noting(list: List, owner: string, ask: Ask): Ask {
    return async (request) => {
        const reply = await ask(request);
        assert.equal("error" in reply, "tag" in request, `Only a sample with a tag fails: ${JSON.stringify(reply)}`);
        addShape(list, "error" in reply ? `${owner} error` : `${owner} ${String(request.op)}`, reply);
        return reply;
    };
}

async function askOfTheWorld(ask: Ask) {
    const [here, there, island, nowhere] = [
        [0, 0, 0],
        [5, 0, 0],
        [31, 0, 1],
        [99, 0, 0],
    ];
    for (const at of [[2, 0, 0], nowhere]) {
        for (const op of ["column", "floor", "nearest"]) await ask({op, at});
        await ask({op: "random", at, within: 1});
    }
    for (const op of ["ray", "sight"]) await ask({op, from: [0, 1, 0], to: [0, -1, 0]});
    for (const op of ["move", "path", "reach"]) for (const from of [here, nowhere]) await ask({op, from, to: there});
    await ask({op: "path", from: here, goals: [island]});
    for (const medium of ["air", "water"]) await ask({op: "fly", from: here, to: there, medium});

    const shape = {min: [-9, -0.5, -9], max: [-8, 1, -8]};
    const roles = {add: {}, carve: {}, raise: {amount: 1}, flatten: {height: 0}, gate: {}, zone: {name: "new"}};
    for (const [op, keys] of Object.entries(roles)) await ask({op, ...shape, ...keys});
    const {id} = await ask({op: "plot", ...shape, owner: 7});
    await ask({op: "plots"});
    await ask({op: "change", id, on: false});
    await ask({op: "remove", id});
    await ask({op: "link", name: "rope", from: here, to: there});
    await ask({op: "link_gate", name: "rope"});
    for (const op of ["hash", "reset"]) await ask({op});
    await ask({op: "floor", tag: 1});
}

async function askOfPieces(ask: Ask) {
    const at = [4, 0, 4];
    const down = {from: [4.5, 9, 4.25], to: [4.5, -9, 4.25]};
    await ask({op: "builder", owner: 1});
    await ask({op: "catalog", count: 1});
    const {id} = await ask({op: "place", piece: "wall", at});
    await ask({op: "place", piece: "wall", at});
    await ask({op: "place", piece: "post", at: [8.1, 0, 4], snap: 1});
    await ask({op: "pieces", count: 1});
    await ask({op: "piece", id});
    await ask({op: "pick", ...down});
    await ask({op: "aim", piece: "crate", ...down});
    const {parts} = await ask({op: "capture", ids: [id], at});
    await ask({op: "place_blueprint", parts, at: [4, 0, 8]});
    await ask({op: "move_piece", id, at: [4, 0, -8]});
    await ask({op: "remove", id: (await ask({op: "break", id})).id});
    for (const op of ["undo", "redo"]) await ask({op});
}

/** The first release's catalog, and a piece that joins its wall. */
function writeCatalog(folder: string) {
    const catalog = JSON.parse(readFileSync(join(folder, "catalog.json"), "utf8")) as {pieces: object[]};
    catalog.pieces.push({name: "post", mesh: "box.obj", sockets: [{type: "end", at: [0, 0, 0]}]});
    writeFileSync(join(folder, "pieces.json"), JSON.stringify(catalog));
}

/** Runs the program for as long as `talk` takes. */
async function converse(
    {program, folder}: Survey,
    command: string,
    talk: (read: () => Promise<string>, write: (line: string) => void) => Promise<void>,
) {
    const child = spawn(program, command.split(" "), {cwd: folder, stdio: ["pipe", "pipe", "ignore"]});
    const ended = once(child, "close");
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const read = async () => ((await lines.next()).value as string | undefined) ?? assert.fail(`${command} has ended`);
    try {
        await talk(read, (line) => child.stdin.write(`${line}\n`));
    } finally {
        child.kill();
        await ended;
    }
}

/** A client of the server, which notes each event that comes before a reply or the event `until`. */
async function connect(list: List, address: URL, token: unknown = address.searchParams.get("token")) {
    const socket = new WebSocket(`ws://${address.host}/ws?token=${String(token)}`);
    const messages = on(socket, "message", {signal: AbortSignal.timeout(300_000)});
    const hear = async (until?: string) => {
        for (;;) {
            const [data, isBinary] = (await messages.next()).value as [Buffer, boolean];
            if (isBinary) continue;
            const message = JSON.parse(data.toString()) as Message;
            if (message.event) addShape(list, `/ws event ${message.event as string}`, message);
            if (message.event === until) return message;
        }
    };
    const ask = noting(list, "/ws reply", (request) => (socket.send(JSON.stringify(request)), hear()));
    await hear("hello");
    return {ask, hear};
}

async function askOfTheServer(list: List, address: URL) {
    const {ask, hear} = await connect(list, address);
    const {user, token} = await ask({op: "grant", role: "builder", name: "guest"});
    const guest = await connect(list, address, token);
    await guest.ask({op: "users", tag: 1});
    for (const op of ["sync", "join", "spawn", "despawn"]) await ask({op});
    await guest.ask({op: "join"});
    await guest.ask({op: "ghost", piece: "wall", at: [4, 0, 4]});
    await hear("ghost");
    await guest.ask({op: "leave"});
    await hear("left");
    await ask({op: "teleport", at: [1, 0, 1]});
    const placing = {op: "place", piece: "wall", at: [-9, 0, 9], key: "again"};
    await ask(placing);
    await ask({op: "break", id: (await ask(placing)).id});
    await ask({op: "revoke", user});
    await ask({op: "users", count: 1});
    await ask({op: "place", piece: "wall", at: [-9, 0, 4]});
}

export async function listReplies(program: string): Promise<List> {
    const list: List = new Map();
    const survey = {list, program, folder: mkdtempSync(join(tmpdir(), "voxspan-replies-"))};
    try {
        cpSync("tests/promises/files/0.1.0", survey.folder, {recursive: true});
        writeCatalog(survey.folder);
        addCommands(survey);
        await converse(survey, "query field.vxs --catalog pieces.json", async (read, write) => {
            const ask = noting(list, "reply", async (request) => {
                write(JSON.stringify(request));
                return JSON.parse(await read()) as Message;
            });
            await askOfTheWorld(ask);
            await askOfPieces(ask);
        });
        const serve = "serve field.vxs --db field.db --port 0 --keep-open 0,0,0,1,0,1";
        await converse(survey, `${serve} --catalog pieces.json`, async (read) =>
            askOfTheServer(list, new URL(await read())),
        );
        // Without their catalog, the pieces are there to report.
        await converse(survey, serve, async (read) => {
            await (await connect(list, new URL(await read()))).ask({op: "report", count: 1});
        });
    } finally {
        rmSync(survey.folder, {recursive: true});
    }
    return new Map([...list].sort(([a], [b]) => (a < b ? -1 : 1)));
}
