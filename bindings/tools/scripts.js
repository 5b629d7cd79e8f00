// What the generators of the Python and Lua bindings share.
import {readFileSync, writeFileSync} from "node:fs";
import {fileURLToPath} from "node:url";

export const header = (name) => fileURLToPath(new URL(`../../include/voxspan/${name}`, import.meta.url));

/** The members of an enum, each with its `short` name: without the words that all begin with. */
export function shortenMembers({members}) {
    const names = members.map(({name}) => name.split("_"));
    let shared = 0;
    while (names.every((words) => words.length > shared + 1 && words[shared] === names[0][shared])) shared++;
    return members.map((member, index) => ({...member, short: names[index].slice(shared).join("_")}));
}

/** Whether the members of an enum are bits, to be summed. */
export const isSum = ({members}) => members.every(({value}) => value > 0 && (value & (value - 1)) === 0);

/** The name of the enum that a field holds, by its comment. */
export function findEnum(field, enums) {
    const [, name] = field.comment.match(/^(?:A|A sum of|A sum of the|One|The|Its) `(vxs_\w+)`/) ?? [];
    return enums.find((known) => known.name === name)?.name;
}

/** Whether a field is a truth value, which options keep in a whole number. */
export const isTruth = (field) =>
    field.type.kind === "Bool" ||
    (/^Not 0: /.test(field.comment) && field.type.kind === "U32" && field.name !== "ticks");

/** Writes a generated file. With --check it fails instead, unless the file is already so. */
export function publish(url, text) {
    if (!process.argv.includes("--check")) writeFileSync(url, text);
    else if (readFileSync(url, "utf8") !== text) {
        console.error(`${fileURLToPath(url)} is behind the headers. Run: node ${process.argv[1]}`);
        process.exitCode = 1;
    }
}
