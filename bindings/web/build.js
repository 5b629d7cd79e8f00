// Writes src/generated from the C headers, and builds build-web/voxspan.wasm. Only what has changed is made again.
import {spawnSync} from "node:child_process";
import {existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import {readDeclarations} from "../tools/declarations.js";
import {emit} from "./tools/emit.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = join(here, "../..");
const build = join(root, "build-web");

function run(program, ...words) {
    const {status, stdout, stderr, error} = spawnSync(program, words, {encoding: "utf8", maxBuffer: 1 << 28});
    if (status === 0) return stdout;
    console.error(error ? `Cannot run ${program}: ${error.message}` : stderr || stdout);
    process.exit(1);
}

function generate() {
    const declarations = readDeclarations(join(here, "glue.h"), 4);
    const sources = readdirSync(join(here, "src"))
        .filter((name) => name.endsWith(".ts"))
        .map((name) => readFileSync(join(here, "src", name), "utf8"));
    const folder = join(here, "src/generated");
    mkdirSync(folder, {recursive: true});
    for (const [name, text] of Object.entries(emit(declarations, sources.join("\n")))) {
        const path = join(folder, name);
        if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
    }
}

generate();
if (!existsSync(join(build, "build.ninja"))) {
    const options = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG"];
    const toolchain = join(root, "cmake/wasm32-wasi.cmake");
    run("cmake", "-G", "Ninja", "-S", here, "-B", build, "--toolchain", toolchain, ...options);
}
run("cmake", "--build", build);
