// The licences that must go wherever voxspan.wasm does. build.js has run first.
import {existsSync, readFileSync} from "node:fs";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

function readWasiLibc() {
    const path = process.env.WASI_LIBC_LICENCE ?? "/usr/share/doc/wasi-libc/copyright";
    if (existsSync(path)) return readFileSync(path, "utf8");
    console.error(`There is no ${path}. Before you pass this build on, set WASI_LIBC_LICENCE to wasi-libc's licence.`);
    return "Its licences are at https://github.com/WebAssembly/wasi-libc\n";
}

/** voxspan's own, then those of the C that is linked in, each under its name. */
export function gatherModuleLicences() {
    const [xxhash] = read("build-web/core/external/xxhash.h").split("*/");
    const texts = {voxspan: read("LICENSE"), xxHash: xxhash.replace(/^[/ ]\* ?/gm, ""), "wasi-libc": readWasiLibc()};
    return Object.entries(texts).map(([name, text]) => `${name}\n\n${text.trimStart()}`);
}
