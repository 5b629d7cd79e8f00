// Every kind of GLB that the program writes passes Khronos's validator, without a warning.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {createRequire} from "node:module";
import {tmpdir} from "node:os";
import {join, resolve} from "node:path";
import {after, test} from "node:test";

interface Report {
    issues: {messages: {severity: number}[]};
    info: {totalTriangleCount: number; materialCount: number; animationCount: number};
}

const validator = createRequire(import.meta.url)("gltf-validator") as {
    validateBytes(bytes: Uint8Array): Promise<Report>;
};
const program = resolve(process.env.VOXSPAN ?? "build/voxspan");
const folder = mkdtempSync(join(tmpdir(), "voxspan-"));
after(() => {
    rmSync(folder, {recursive: true});
});

function run(command: string): void {
    execFileSync(program, command.split(" "), {cwd: folder});
}

async function validate(command: string): Promise<Report["info"]> {
    run(`${command} -o out.glb`);
    const report = await validator.validateBytes(new Uint8Array(readFileSync(join(folder, "out.glb"))));
    const errorsAndWarnings = report.issues.messages.filter((message) => message.severity <= 1);
    assert.deepEqual(errorsAndWarnings, [], command);
    assert.ok(report.info.totalTriangleCount > 0);
    return report.info;
}

const ints = (...numbers: number[]) => Buffer.from(new Int32Array(numbers).buffer);
const text = (words: string) => Buffer.concat([ints(words.length), Buffer.from(words)]);

function chunk(name: string, content: Buffer[], children: Buffer[] = []): Buffer {
    const [own, rest] = [Buffer.concat(content), Buffer.concat(children)];
    return Buffer.concat([Buffer.from(name), ints(own.length, rest.length), own, rest]);
}

/** A checkerboard of plain, glass, metal and glowing voxels. */
function writeCheckerboard(name: string, side: number): void {
    const voxels: number[] = [];
    for (let z = 0; z < side; z++)
        for (let y = 0; y < side; y++) for (let x = (y + z) % 2; x < side; x += 2) voxels.push(x, y, z, 1 + (x % 5));
    const materials = ["_glass", "_metal", "_emit"].map((kind, index) =>
        chunk("MATL", [ints(index + 1, 2), ...["_type", kind, "_weight", "0.5"].map(text)]),
    );
    const model = [
        chunk("SIZE", [ints(side, side, side)]),
        chunk("XYZI", [ints(voxels.length / 4), Buffer.from(voxels)]),
    ];
    writeFileSync(
        join(folder, name),
        Buffer.concat([Buffer.from("VOX "), ints(150), chunk("MAIN", [], [...model, ...materials])]),
    );
}

void test("cubes, with every kind of material, and indices of 16 and of 32 bits", async () => {
    for (const side of [6, 20]) {
        writeCheckerboard("board.vox", side);
        const info = await validate("mesh board.vox --transparent --shaded");
        assert.equal(info.totalTriangleCount, 6 * side ** 3);
        assert.equal(info.materialCount, 4);
    }
});

void test("smooth surfaces, of volumes and of worlds", async () => {
    writeCheckerboard("board.vox", 6);
    run("voxelize --tree birch -o tree.vxv");
    run("bake tree.vxv -o tree.vxs --scale 0.25");
    for (const input of ["board.vox", "tree.vxv --level 1", "tree.vxs"])
        for (const look of ["--smooth", "--marching", "--smooth --faceted"]) await validate(`mesh ${input} ${look}`);
});

void test("a broken piece", async () => {
    writeCheckerboard("cube.vox", 1);
    run("mesh cube.vox -o cube.obj");
    assert.equal((await validate("fracture cube.obj --shards 12")).animationCount, 1);
});

void test("a planet, with and without grounds that glow", async () => {
    for (const style of ["temperate", "volcanic"])
        assert.ok((await validate(`planet mesh --style ${style} --at 12,34 --detail 16`)).totalTriangleCount > 10_000);
});
