// A list of promises, and the rules by which it may change. Each is a line: its name, and after ": " what is promised.
import {existsSync, readFileSync} from "node:fs";

export type List = Map<string, string>;

export function parseList(text: string): List {
    const lines = text.split(/\r?\n/).filter((line) => line && !line.startsWith("#"));
    return new Map(lines.map((line) => [line.split(": ")[0], line.split(": ").slice(1).join(": ")]));
}

const formatLine = (name: string, value: string) => (value ? `${name}: ${value}` : name);

export function formatList(list: List): string {
    const lines = [...list].map(([name, value]) => `${formatLine(name, value)}\n`);
    return `# Written by renew.ts; see README.md.\n${lines.join("")}`;
}

export const readList = (path: string): List => parseList(existsSync(path) ? readFileSync(path, "utf8") : "");

/** A struct's size and a field's offset are each given twice: "16/12" is with pointers of 8 bytes, and of 4. */
const readBytes = (value: string) => value.split(" ")[0].split("/").map(Number);
const mayGrow = (value: string) => value.endsWith("may grow");

/** Why a struct that was `before` may not now be `after`, if it may not. */
function judgeStruct(before: string, after: string): string | undefined {
    if (!mayGrow(before)) return "only a struct that starts with `size`, and is never passed by value, may change";
    if (!mayGrow(after)) return "it could no longer grow";
    const old = readBytes(before);
    return readBytes(after).some((size, index) => size < old[index]) ? "it may only grow" : undefined;
}

/** Why a struct that was `owner` may not gain `field`, if it may not. */
function judgeNewField(owner: string, field: string): string | undefined {
    if (!mayGrow(owner)) return "its struct may not change, not even in its padding";
    const ends = readBytes(owner);
    const isPast = readBytes(field).every((offset, index) => offset >= ends[index]);
    return isPast
        ? undefined
        : `a new field begins at the old size, ${ends.join("/")}, since padding may hold anything`;
}

/** Why a line that was `before` may not now be `after`, if it may not. */
function judgeChange(name: string, before: string, after: string): string | undefined {
    if (name.startsWith("struct ")) return judgeStruct(before, after);
    const [old, now] = [before, after].map((value) => value.split(", ").filter(Boolean));
    if (name.startsWith("call "))
        return old.every((word, index) => word === now[index]) ? undefined : "new parameters go last";
    if (!name.startsWith("names ")) return "it may not change";
    const lost = old.filter((word) => !now.includes(word));
    return lost.length ? `it has lost ${lost.join(", ")}` : undefined;
}

export interface Changes {
    breaks: string[];
    additions: string[];
}

export function compareLists(promised: List, today: List): Changes {
    const breaks = [...promised].filter(([name]) => !today.has(name)).map(([name]) => `${name} is gone`);
    const additions: string[] = [];
    for (const [name, value] of today) {
        const before = promised.get(name);
        if (before === value) continue;
        const owner = promised.get(name.replace(/^field (\w+)\..*/, "struct $1"));
        let fault: string | undefined;
        if (before === undefined) fault = owner && judgeNewField(owner, value);
        else fault = judgeChange(name, before, value);
        const was = before === undefined ? "is new" : `was "${before}"`;
        if (fault) breaks.push(`${name} ${was}, and is now "${value}": ${fault}`);
        else additions.push(formatLine(name, value));
    }
    return {breaks, additions};
}
