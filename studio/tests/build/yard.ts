// A real server on a small flat world, with the example kit.
import {writeFileSync} from "node:fs";
import {join} from "node:path";
import type {TestContext} from "node:test";
import {bake, kit, makeFolder, type Running, start} from "../support/program";

export interface YardOptions {
    frame?: "gltf" | "unity" | "unreal";
    /** Metres from its middle, where players start, to each edge. */
    reach?: number;
    catalog?: string;
    flags?: string[];
}

/** Writes its scene into a folder, and gives that file. */
export function writeYard(folder: string, {frame = "gltf", reach = 24}: YardOptions = {}): string {
    const corners = [`-${reach} 0 -${reach}`, `-${reach} 0 ${reach}`, `${reach} 0 ${reach}`, `${reach} 0 -${reach}`];
    const meshes = [{file: "yard.obj", material: "sand", solid_below: true}];
    writeFileSync(join(folder, "yard.obj"), `${corners.map((corner) => `v ${corner}\n`).join("")}f 1 2 3 4\n`);
    writeFileSync(join(folder, "yard.json"), JSON.stringify({frame, meshes, spawns: [[0, 0, 0]]}));
    return join(folder, "yard.json");
}

export class Yard {
    readonly folder: string;
    /** The owner's. */
    address = "";
    private server?: Running;

    private constructor(private readonly test: TestContext) {
        this.folder = makeFolder(test);
    }

    static async open(test: TestContext, options?: YardOptions): Promise<Yard> {
        const yard = new Yard(test);
        await yard.start(options);
        return yard;
    }

    /** Bakes and serves, in the place of the server before and with its database. The port is another. */
    async start({catalog = kit, flags = [], ...shape}: YardOptions = {}): Promise<void> {
        await this.server?.stop();
        const [world, database] = [bake(writeYard(this.folder, shape)), join(this.folder, "yard.db")];
        this.server = await start(this.test, ["serve", world, "--catalog", catalog, "--db", database, ...flags]);
        this.address = this.server.address;
    }
}

export function withToken(address: string, token: string | undefined): string {
    return new URL(`/?token=${token}`, address).href;
}
