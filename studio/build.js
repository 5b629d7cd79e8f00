// Bundles the page into build-web/studio, from where the program embeds it. Build bindings/web first.
import {build} from "esbuild";
import {existsSync, mkdirSync, readFileSync, writeFileSync} from "node:fs";
import {basename, join} from "node:path";
import {fileURLToPath} from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const folder = join(root, "build-web/studio");

/** Leaves a file that is up to date alone, so that the program is not linked again. */
function write(name, bytes) {
    const path = join(folder, name);
    if (!existsSync(path) || !readFileSync(path).equals(bytes)) writeFileSync(path, bytes);
}

const {outputFiles} = await build({
    absWorkingDir: root,
    entryPoints: {studio: "studio/src/main.tsx"},
    outdir: folder,
    bundle: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    minify: !process.argv.includes("--readable"),
    write: false,
});
mkdirSync(folder, {recursive: true});
for (const file of outputFiles) write(basename(file.path), file.contents);
for (const path of ["studio/index.html", "studio/icon.svg", "build-web/voxspan.wasm"])
    write(basename(path), readFileSync(join(root, path)));
