// A real server on a small flat world, with the example kit.
import {execFileSync, spawn} from "node:child_process";
import {once} from "node:events";
import {mkdtempSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {dirname, join} from "node:path";
import {createInterface} from "node:readline";
import type {TestContext} from "node:test";

const program = process.env.VOXSPAN ?? "build/voxspan";
export const KIT = join(dirname(program), "kit/catalog.json");

export interface YardOptions {
    frame?: "gltf" | "unity" | "unreal";
    /** Metres from its middle, where players start, to each edge. */
    reach?: number;
    catalog?: string;
    flags?: string[];
}

export class Yard {
    readonly folder = mkdtempSync(join(tmpdir(), "voxspan-yard-"));
    /** The owner's. */
    address = "";
    private stopServer = async () => {};

    static async open(test: TestContext, options: YardOptions = {}): Promise<Yard> {
        const yard = new Yard();
        test.after(async () => {
            await yard.stopServer();
            rmSync(yard.folder, {recursive: true});
        });
        await yard.start(options);
        return yard;
    }

    /** Bakes and serves, in the place of the server before and with its database. The port is another. */
    async start({frame = "gltf", reach = 24, catalog = KIT, flags = []}: YardOptions = {}): Promise<void> {
        await this.stopServer();
        const file = (name: string) => join(this.folder, name);
        const corners = [
            `${-reach} 0 ${-reach}`,
            `${-reach} 0 ${reach}`,
            `${reach} 0 ${reach}`,
            `${reach} 0 ${-reach}`,
        ];
        const meshes = [{file: "yard.obj", material: "grass", solid_below: true}];
        writeFileSync(file("yard.obj"), `${corners.map((corner) => `v ${corner}\n`).join("")}f 1 2 3 4\n`);
        writeFileSync(file("yard.json"), JSON.stringify({frame, meshes, spawns: [[0, 0, 0]]}));
        execFileSync(program, ["bake", file("yard.json"), "-o", file("yard.vxs")], {stdio: "pipe"});

        const options = ["--catalog", catalog, "--db", file("yard.db"), "--port", "0", ...flags];
        const server = spawn(program, ["serve", file("yard.vxs"), ...options], {stdio: ["ignore", "pipe", "inherit"]});
        const ended = once(server, "exit");
        this.stopServer = async () => void (server.kill(), await ended);
        for await (const line of createInterface(server.stdout)) return void (this.address = line);
        throw new Error("the server did not start");
    }
}

export function withToken(address: string, token: string | undefined): string {
    return new URL(`/?token=${token}`, address).href;
}
