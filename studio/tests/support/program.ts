// Runs the real program, on files in a folder of the test's own.
import {execFileSync, spawn} from "node:child_process";
import {once} from "node:events";
import {mkdtempSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {dirname, join, resolve} from "node:path";
import {createInterface} from "node:readline";
import {atEnd, type Owner} from "./cleanup";

export const program = resolve(process.env.VOXSPAN ?? "build/voxspan");
export const kit = join(dirname(program), "kit/catalog.json");

/** A new folder with these files, which goes when the test ends. An object is written as JSON. */
export function makeFolder(test: Owner, files: Record<string, string | object> = {}): string {
    const folder = mkdtempSync(join(tmpdir(), "voxspan-"));
    atEnd(test, () => rmSync(folder, {recursive: true, force: true}));
    for (const [name, content] of Object.entries(files))
        writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
    return folder;
}

/** Its standard output. It throws if the program fails. */
export function run(args: string[], input = ""): string {
    return execFileSync(program, args, {input, encoding: "utf8", stdio: "pipe"});
}

/** Bakes a scene or a mesh, beside it. */
export function bake(file: string): string {
    run(["bake", file, "-o", `${file}.vxs`]);
    return `${file}.vxs`;
}

/** The replies of `voxspan query`. */
export function query(world: string, requests: object[], ...options: string[]) {
    const replies = run(
        ["query", world, ...options],
        requests.map((request) => `${JSON.stringify(request)}\n`).join(""),
    );
    return replies
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
}

export interface Running {
    address: string;
    stop(): Promise<void>;
}

/** Starts `voxspan studio` or `voxspan serve`, until the test ends. */
export async function start(test: Owner, args: string[]): Promise<Running> {
    const extra = args[0] === "studio" ? ["--no-open"] : args.includes("--port") ? [] : ["--port", "0"];
    const child = spawn(program, [...args, ...extra], {stdio: ["ignore", "pipe", "pipe"]});
    const ended = once(child, "close");
    let said = "";
    child.stderr.on("data", (text) => (said += text));
    const stop = async () => void (child.kill(), await ended);
    atEnd(test, stop);
    for await (const line of createInterface(child.stdout)) return {address: line.match(/http\S+/)![0], stop};
    await ended;
    throw new Error(`voxspan ${args.join(" ")} ended: ${said}`);
}
