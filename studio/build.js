// Bundles the page into build-web/studio, from where the program embeds it. Build bindings/web first.
import {build} from "esbuild";
import {existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {basename, join} from "node:path";
import {fileURLToPath} from "node:url";
import {gatherModuleLicences} from "../bindings/web/tools/notices.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const folder = join(root, "build-web/studio");

/** Leaves a file that is up to date alone, so that the program is not linked again. */
function write(name, bytes) {
    const path = join(folder, name);
    if (!existsSync(path) || !readFileSync(path).equals(bytes)) writeFileSync(path, bytes);
}

/** The licence of all that is in the module, and of each package that is in the bundle. */
function gatherLicences(inputs) {
    const packages = new Set(inputs.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
    const texts = [...packages].sort().map((home) => {
        const name = readdirSync(join(root, home)).find((file) => file.startsWith("LICENSE"));
        return `${home.replace("node_modules/", "")}\n\n${readFileSync(join(root, home, name), "utf8")}`;
    });
    return Buffer.from([...gatherModuleLicences(), ...texts].join("\n\n"));
}

const {outputFiles, metafile} = await build({
    absWorkingDir: root,
    entryPoints: {studio: "studio/src/main.tsx", worker: "studio/src/planet/workers/main.ts"},
    outdir: folder,
    bundle: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    minify: !process.argv.includes("--readable"),
    loader: {".woff2": "dataurl", ".glsl": "text"},
    legalComments: "none",
    metafile: true,
    write: false,
});
mkdirSync(folder, {recursive: true});
for (const file of outputFiles) write(basename(file.path), file.contents);
write("licences.txt", gatherLicences(Object.keys(metafile.inputs)));
for (const path of ["studio/index.html", "studio/icon.svg", "build-web/voxspan.wasm"])
    write(basename(path), readFileSync(join(root, path)));
