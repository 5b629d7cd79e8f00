// Assembles the Unity package: its own sources, those of the C# binding, native libraries and the .meta files.
import {createHash} from "node:crypto";
import {cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {fileURLToPath} from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// For each platform: the library's name there, Unity's name for the player, its processor, and the editor's system.
const PLATFORMS = {
    linux: {file: "libvoxspan.so", player: "Standalone: Linux64", cpu: "x86_64", editor: "Linux"},
    windows: {file: "voxspan.dll", player: "Standalone: Win64", cpu: "x86_64", editor: "Windows"},
    macos: {file: "libvoxspan.dylib", player: "Standalone: OSXUniversal", cpu: "AnyCPU", editor: "OSX"},
    android: {file: "libvoxspan.so", player: "Android: Android", cpu: "ARM64"},
    ios: {file: "libvoxspan.a", player: "iPhone: iOS", cpu: "AnyCPU"},
};

const IMPORTERS = [
    [/\.cs$/, "MonoImporter"],
    [/\.asmdef$/, "AssemblyDefinitionImporter"],
    [/^package\.json$/, "PackageManifestImporter"],
    [/\.md$/, "TextScriptImporter"],
];

function fail(message) {
    console.error(`${message}\nUsage: node bindings/unity/assemble.js FOLDER [PLATFORM=LIBRARY...]`);
    console.error(`The platforms are ${Object.keys(PLATFORMS).join(", ")}. The default is the library of ./dev build.`);
    process.exit(2);
}

function describePlugin({player, cpu, editor}) {
    const entry = (name, enabled, settings) => [
        "  - first:",
        `      ${name}`,
        "    second:",
        `      enabled: ${enabled ? 1 : 0}`,
        ...(settings.length
            ? ["      settings:", ...settings.map((line) => `        ${line}`)]
            : ["      settings: {}"]),
    ];
    return [
        "PluginImporter:",
        "  serializedVersion: 2",
        "  platformData:",
        ...entry("Any: ", false, []),
        ...entry("Editor: Editor", editor, [
            `CPU: ${cpu}`,
            "DefaultValueInitialized: true",
            `OS: ${editor ?? "AnyOS"}`,
        ]),
        ...entry(player, true, [`CPU: ${cpu}`]),
    ];
}

function describeAsset(path, isFolder) {
    if (isFolder) return ["folderAsset: yes", "DefaultImporter:", "  externalObjects: {}"];
    const [, platform] = path.match(/^Plugins\/(\w+)\//) ?? [];
    if (platform) return describePlugin(PLATFORMS[platform]);
    const importer = IMPORTERS.find(([pattern]) => pattern.test(path))[1];
    return [
        `${importer}:`,
        "  externalObjects: {}",
        ...(importer === "MonoImporter" ? ["  serializedVersion: 2"] : []),
    ];
}

/** Scenes know a component by its file's GUID, which comes from its path: a released one must never be moved. */
function writeMetas(root, prefix = "") {
    for (const entry of readdirSync(join(root, prefix), {withFileTypes: true})) {
        const path = prefix + entry.name;
        const guid = createHash("sha256").update(`voxspan/${path}`).digest("hex").slice(0, 32);
        const lines = ["fileFormatVersion: 2", `guid: ${guid}`, ...describeAsset(path, entry.isDirectory()), ""];
        writeFileSync(join(root, `${path}.meta`), lines.join("\n"));
        if (entry.isDirectory()) writeMetas(root, `${path}/`);
    }
}

function readLibraries(words) {
    const own = process.platform === "darwin" ? "macos" : "linux";
    return (words.length ? words : [`${own}=${here(`../../build/lib/${PLATFORMS[own].file}`)}`]).map((word) => {
        const [, platform, path] = word.match(/^(\w+)=(.+)$/) ?? [];
        if (!Object.hasOwn(PLATFORMS, platform)) fail(`"${word}" names no platform.`);
        if (!existsSync(path)) fail(`There is no library at ${path}.`);
        return {platform, bytes: readFileSync(path)};
    });
}

/** Only an earlier package is replaced. */
function empty(folder, name) {
    const manifest = join(folder, "package.json");
    const isOurs = existsSync(manifest) && readFileSync(manifest, "utf8").includes(`"name": "${name}"`);
    if (existsSync(folder) && readdirSync(folder).length && !isOurs) fail(`${folder} holds something else.`);
    rmSync(folder, {recursive: true, force: true});
}

const [folder, ...words] = process.argv.slice(2);
if (!folder || folder.startsWith("-")) fail("Name the folder to make.");
const libraries = readLibraries(words);
const {name, ...manifest} = JSON.parse(readFileSync(here("package/package.json"), "utf8"));
const [, version] = readFileSync(here("../../include/voxspan/base.h"), "utf8").match(/VXS_VERSION "(.*)"/);

await import("../csharp/generate.js");
empty(folder, name);
cpSync(here("package"), folder, {recursive: true});
cpSync(here("../csharp/src"), join(folder, "Core"), {recursive: true, filter: (path) => !/\.\d+$/.test(path)});
cpSync(here("README.md"), join(folder, "README.md"));
cpSync(here("../../LICENSE"), join(folder, "LICENSE.md"));
writeFileSync(join(folder, "package.json"), `${JSON.stringify({name, version, ...manifest}, null, 4)}\n`);
for (const {platform, bytes} of libraries) {
    mkdirSync(join(folder, "Plugins", platform), {recursive: true});
    writeFileSync(join(folder, "Plugins", platform, PLATFORMS[platform].file), bytes);
}
writeMetas(folder);
