// node pack.js FOLDER: makes the npm package there, from what build.js has built.
import {buildSync} from "esbuild";
import {execFileSync} from "node:child_process";
import {copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {dirname, join, resolve} from "node:path";
import {fileURLToPath} from "node:url";
import ts from "typescript";
import {gatherModuleLicences} from "./tools/notices.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = join(here, "../..");
const read = (path) => readFileSync(join(root, path), "utf8");

function writeCode(stage) {
    buildSync({
        absWorkingDir: root,
        entryPoints: {index: join(here, "src/index.ts"), node: join(here, "package/node.js")},
        outdir: stage,
        chunkNames: "core",
        external: ["node:*"],
        bundle: true,
        splitting: true,
        format: "esm",
        target: "es2022",
    });
    copyFileSync(join(root, "build-web/voxspan.wasm"), join(stage, "voxspan.wasm"));
}

function writeTypes(stage) {
    const {options} = ts.convertCompilerOptionsFromJson(JSON.parse(read("tsconfig.json")).compilerOptions, root);
    const emitting = {noEmit: false, declaration: true, emitDeclarationOnly: true, stripInternal: true};
    const program = ts.createProgram([join(here, "src/index.ts")], {
        ...options,
        ...emitting,
        outDir: join(stage, "types"),
    });
    const {diagnostics} = program.emit(undefined, (path, text) => {
        if (path.endsWith("/calls.d.ts")) return;
        mkdirSync(dirname(path), {recursive: true});
        // Node's way of resolving imports wants their extensions.
        writeFileSync(path, text.replace(/(from |import\()"(\.[^"]*)"/g, '$1"$2.js"'));
    });
    if (diagnostics.length) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

function writePapers(stage) {
    const [, version] = read("include/voxspan/base.h").match(/VXS_VERSION "(.*)"/);
    const {name, ...rest} = JSON.parse(read("bindings/web/package/package.json"));
    writeFileSync(join(stage, "package.json"), `${JSON.stringify({name, version, ...rest}, null, 2)}\n`);

    const licences = [...gatherModuleLicences(), `fzstd\n\n${read("node_modules/fzstd/LICENSE")}`];
    writeFileSync(join(stage, "LICENSE"), licences.join("\n\n"));

    // The package has neither the sources that the README links to, nor the means to build them.
    const [manual] = read("bindings/web/README.md").split("\n## Building");
    const linked = manual.replace("[index.ts](src/index.ts)", "[index.d.ts](types/index.d.ts)");
    writeFileSync(join(stage, "README.md"), linked.replace(/\[([^\]]*)\]\(\.\.[^)]*\)/g, "$1"));
    copyFileSync(join(here, "example.js"), join(stage, "example.js"));
}

if (process.argv.length !== 3) {
    console.error("Usage: node bindings/web/pack.js FOLDER");
    process.exit(2);
}
const folder = resolve(process.argv[2]);
const stage = mkdtempSync(join(tmpdir(), "voxspan-npm-"));
try {
    writeCode(stage);
    writeTypes(stage);
    writePapers(stage);
    mkdirSync(folder, {recursive: true});
    execFileSync("npm", ["pack", "--offline", "--pack-destination", folder], {cwd: stage, stdio: "pipe"});
} finally {
    rmSync(stage, {recursive: true});
}
