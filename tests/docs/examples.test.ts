// Every block of the manual is compiled or run. Each page has its own copy of what prepare.sh makes, and its blocks are
// taken in order. stand-in.sh says which commands are not run just as they are written, and why.
import assert from "node:assert/strict";
import {randomUUID} from "node:crypto";
import {spawn} from "node:child_process";
import {once} from "node:events";
import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {createInterface} from "node:readline";
import {test} from "node:test";
import {runInNewContext} from "node:vm";
import WebSocket from "ws";
import {helps} from "./helps";
import {type Block, type Page, makeFolder, manual, matches, program} from "./pages";
import {compileFragment, guides, runGuide} from "./snippets";
import {shell} from "./shell";

type Check = (block: Block, folder: string, page: Page) => void | Promise<void>;

/** "…" stands for any text, and a port is whichever was free. */
function runConsole({text}: Block, folder: string): void {
    for (const exchange of text.split(/^\$ /m).slice(1)) {
        const [command, ...lines] = exchange.split("\n");
        const pattern = lines
            .join("\n")
            .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
            .replace(/:\d+\/\\\?token=\w*/, ":\\d+/\\?token=")
            .replaceAll("…", "[^]*");
        assert.match(shell(command, folder), new RegExp(`^${pattern}$`));
    }
}

/** Of a CI job, only the script can run here. It fails a level that players can leave, so it gets the town. */
function runJob({text}: Block, folder: string): void {
    const scripts = matches(text, /^ {8}run: \|\n((?: {10}.*\n)+)/gm);
    assert.equal(scripts.length, text.split("run:").length - 1);
    shell(`rm scenes/*; cp town.json town.obj scenes/\n${scripts.join("")}test -s changes/town.png`, folder);
}

/** Runs a client's script against a real server, and gives what it logs up to its first state after an edit. */
async function runClient(script: string, folder: string): Promise<Record<string, unknown>[]> {
    const command = "serve build/town.vxs --catalog kit.json --port 0 --db".split(" ");
    const server = spawn(program, [...command, `${randomUUID()}.db`], {
        cwd: folder,
        stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(server, "exit");
    try {
        const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
        const address = new URL(line);
        const heard: Record<string, unknown>[] = [];
        await new Promise<void>((done, fail) => {
            const log = (message: string | Record<string, unknown>, x?: number): void => {
                if (typeof message !== "string") heard.push(message);
                else if (heard.some(({tag}) => tag === 2)) (x === 42 ? done : fail)();
            };
            setTimeout(() => fail(new Error(`It heard only ${JSON.stringify(heard)}`)), 120_000).unref();
            const token = address.searchParams.get("token");
            const globals = {WebSocket, token, crypto: {randomUUID}, console: {log}};
            runInNewContext(script.replace("127.0.0.1:7420", address.host), globals);
        });
        return heard;
    } finally {
        server.kill();
        await ended;
    }
}

let lastEdit: object = {};

async function runScript({text}: Block, folder: string): Promise<void> {
    const heard = await runClient(text, folder);
    assert.deepEqual(
        heard.filter((message) => "error" in message || "refused" in message),
        [],
    );
    lastEdit = heard.find(({event}) => event === "edit") ?? assert.fail("no edit was heard of");
}

/** The keys and types, without the values. */
function shapeOf(value: unknown): unknown {
    if (typeof value !== "object" || !value) return typeof value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, shapeOf(each)]));
}

/** Gives the block to the command that reads its kind. A page that names the file with "as `NAME`:" gets it there. */
function feedJson({text}: Block, folder: string, page: Page): void {
    const name = /as `([\w.]+)`:\n\n```json\n$/.exec(page.text.split(text)[0])?.[1] ?? "example.json";
    const feed = (content: string, command: string): void => {
        writeFileSync(join(folder, name), content);
        shell(`voxspan ${command} ${name}`, folder);
    };
    const bake = "bake -o example.vxs --no-cache --no-warnings";
    if (/^(\{.*"op".*\}\n)+$/.test(text)) {
        writeFileSync(join(folder, "example.jsonl"), text);
        return feed('{"meshes": [{"file": "level.obj"}], "edits": ["example.jsonl"]}', bake);
    }
    const json = JSON.parse(text);
    if (json.meshes) feed(text, bake);
    else if (json.pieces) feed(text, "catalog");
    else if (json.mesh) feed(`{"pieces": [${text}]}`, "catalog");
    else if (json.kind) feed(text, "info");
    else if (json.event === "edit") assert.deepEqual(shapeOf(json), shapeOf(lastEdit));
    else assert.fail("nothing reads this kind of JSON");
}

const checks: Record<string, Check> = {
    c: (block, folder, page) => (guides.includes(page.name) ? undefined : compileFragment(block, page, folder)),
    sh: ({text}, folder) => void shell(text, folder),
    console: runConsole,
    yaml: runJob,
    js: runScript,
    json: feedJson,
    text: ({text}) => assert.doesNotMatch(text, /voxspan |\.\/dev|vxs_\w+\(|\{"/, "a diagram holds no example"),
};

const prepared = makeFolder();
shell('"$SOURCE/tests/docs/prepare.sh"', prepared);

for (const page of manual.filter(({blocks}) => blocks.length)) {
    test(page.path, async (context) => {
        const folder = makeFolder();
        shell(`cp -RP '${prepared}/.' .`, folder);
        for (const block of page.blocks)
            await context.test(`${page.path}:${block.line}`, async () => {
                assert.ok(block.language in checks, `nothing checks a block of "${block.language}"`);
                await checks[block.language](block, folder, page);
            });
        if (guides.includes(page.name)) await context.test("as one program", () => runGuide(page, folder));
    });
}

// Their files and points are a reader's own, so they are only read: --help at the end stops a command after its options.
test("the examples in the help have options that their commands take", () => {
    const examples = helps.flatMap(({text}) => matches(text, /^Examples:\n((?: .*\n)+)/gm));
    assert.equal(examples.length, helps.length);
    shell(
        `set +o pipefail; touch requests.jsonl house.jsonl; voxspan() { "$VOXSPAN" "$@" --help; }\n${examples.join("")}`,
        makeFolder(),
    );
});
