// The project's Markdown, taken apart for the tests.
import assert from "node:assert/strict";
import {existsSync, mkdtempSync, readFileSync, readdirSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {basename, join, resolve} from "node:path";

export interface Block {
    language: string;
    text: string;
    line: number; // Of its first line of code.
}

export interface Page {
    path: string;
    name: string;
    text: string;
    prose: string; // Without the blocks.
    blocks: Block[];
}

export const program = resolve(process.env.VOXSPAN ?? "build/voxspan");

export const read = (path: string): string => readFileSync(path, "utf8");

/** Group 1 of each match. */
export const matches = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, it]) => it);

const scratch = mkdtempSync(join(tmpdir(), "voxspan-"));
process.on("exit", () => rmSync(scratch, {recursive: true}));

/** An empty one, which goes when the process ends. */
export const makeFolder = (): string => mkdtempSync(join(scratch, "folder-"));

export function list(folder: string, ending: string): string[] {
    return readdirSync(folder)
        .filter((name) => name.endsWith(ending))
        .map((name) => `${folder}/${name}`);
}

export function readPage(path: string): Page {
    const text = read(path);
    const blocks: Block[] = [];
    const prose = text.replace(/^ *```(.*)\n([^]*?)^ *```$/gm, (_, language: string, code: string, at: number) => {
        blocks.push({language, text: code, line: text.slice(0, at).split("\n").length + 1});
        return "";
    });
    assert.doesNotMatch(prose, /```|^ *~~~|<pre|\n\n {4}/m, `${path} has code that is not between two lines of \`\`\``);
    return {path, name: basename(path, ".md"), text, prose, blocks};
}

const own = ["README.md", "README.zh-CN.md", ...list("docs", ".md")];
const ofBindings = readdirSync("bindings").map((name) => `bindings/${name}/README.md`);

export const pages = [...own, ...ofBindings.filter(existsSync)].map(readPage);

/** The examples of the others need a package installed, so they are run with the tests of that package. */
export const manual = pages.filter(({path}) => own.includes(path) && path !== "docs/install.md");
