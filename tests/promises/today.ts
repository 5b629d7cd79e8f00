// The lists as they are today, by the file that holds what was promised. Paths are from the repository's root.
import {createHash} from "node:crypto";
import {readdirSync, readFileSync} from "node:fs";
import {dirname, join, resolve} from "node:path";
import {listLua, listPython, listWeb} from "./bindings";
import {listLibrary} from "./library";
import type {List} from "./list";
import {listProgram} from "./program";
import {listReplies} from "./replies";

const PROGRAM = resolve(process.env.VOXSPAN ?? "build/voxspan");
const FILES = "tests/promises/files";

export const LIBRARIES = join(dirname(PROGRAM), "lib");

function listFiles(): List {
    const paths = readdirSync(FILES).flatMap((release) =>
        readdirSync(join(FILES, release)).map((name) => `${release}/${name}`),
    );
    const hash = (path: string) =>
        createHash("sha256")
            .update(readFileSync(join(FILES, path)))
            .digest("hex");
    return new Map(paths.map((path) => [`file ${path}`, hash(path).slice(0, 16)]));
}

export const LISTS: Record<string, () => List | Promise<List>> = {
    "tests/promises/library.txt": () => listLibrary(LIBRARIES),
    "tests/promises/program.txt": () => listProgram(PROGRAM),
    "tests/promises/replies.txt": () => listReplies(PROGRAM),
    "tests/promises/files.txt": listFiles,
    "tests/promises/lua.txt": listLua,
    "tests/promises/python.txt": () => listPython(LIBRARIES),
    "tests/promises/web.txt": listWeb,
};
