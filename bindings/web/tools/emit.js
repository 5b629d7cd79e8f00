// Turns the declarations into the files of src/generated.
import {isTruth} from "../../tools/scripts.js";

const NOTICE = "// Written by bindings/web/build.js from the C headers. Do not edit.\n";

// Structs that JavaScript sees as something plainer. src/plain.ts converts them.
const PLAIN = {vxs_point: "Point", vxs_coord: "Coord", vxs_object: "Id", vxs_body_id: "Id"};

const camel = (name) => name.replace(/^vxs_/, "").replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const pascal = (name) => camel(name).replace(/^./, (letter) => letter.toUpperCase());
const doc = (comment, indent = "") => (comment ? `${indent}/** ${comment} */\n` : "");
const isOwnSize = (field) => field.name === "size" && field.offset === 0;

// Hashes are text, 64 bits that the caller chose are a bigint, and counts and positions are numbers.
function kindOf(type, name) {
    if (type.kind === "Pointer") return "U32";
    if (type.kind !== "U64") return type.kind;
    return /hash$/.test(name) ? "Hash" : /(data|owner|stamp|seed|^id)$/.test(name) ? "Big" : "U64";
}

/** Notes which whole numbers are truth values, and which pointers lead to what an `Owner` has. */
function annotate(declarations) {
    const {structs, enums, callbacks, functions} = declarations;
    const known = new Set([...structs, ...enums, ...callbacks].map(({name}) => name));
    const mark = (item) => {
        const [, target] = item.type.spelling.match(/^(?:const )?(vxs_\w+) \*$/) ?? [];
        if (target && !known.has(target)) return {...item, type: {...item.type, owner: target.slice(4)}};
        const isFlag = item.comment && item.type.kind === "U32" && isTruth(item);
        return isFlag ? {...item, type: {...item.type, kind: "Truth"}} : item;
    };
    return {
        ...declarations,
        structs: structs.map((struct) => ({...struct, fields: struct.fields.map(mark)})),
        functions: functions.map((call) => ({...call, parameters: call.parameters.map(mark)})),
    };
}

const emitOwned = (type, value) => (type.owner ? `expectOwner(${value}, "${type.owner}")` : value);

function typeOf(type, name, structs = "") {
    if (type.kind === "Struct") return PLAIN[type.name] ? `plain.${PLAIN[type.name]}` : structs + pascal(type.name);
    if (type.kind === "Array") return `${typeOf(type.item, name, structs)}[]`;
    if (type.enumName) return `enums.${pascal(type.enumName)}`;
    const others = {
        Void: "void",
        Bool: "boolean",
        Truth: "boolean",
        Big: "bigint",
        Hash: "string",
        Chars: "string",
        Text: "string | null",
    };
    return others[kindOf(type, name)] ?? "number";
}

const codecOf = (type, structs = "") =>
    PLAIN[type.name] ? `plain.${camel(PLAIN[type.name].toLowerCase())}` : structs + camel(type.name);

function emitRead(type, name, at) {
    if (type.kind === "Struct") return `${codecOf(type)}.read(${at})`;
    if (type.kind !== "Array") return `heap.get${kindOf(type, name)}(${at})`;
    return `Array.from({length: ${type.count}}, (_, i) => ${emitRead(type.item, name, `${at} + i * ${type.item.size}`)})`;
}

function emitWrite(type, name, at, value) {
    if (type.kind === "Struct") return `${codecOf(type)}.write(${at}, ${value})`;
    if (type.kind === "Chars") return `heap.setChars(${at}, ${value}, ${type.count})`;
    if (type.kind !== "Array") return `heap.set${kindOf(type, name)}(${at}, ${emitOwned(type, value)})`;
    const write = emitWrite(type.item, name, `${at} + i * ${type.item.size}`, "item");
    return `${value}.slice(0, ${type.count}).forEach((item, i) => ${write})`;
}

function emitEnum({name, comment, members}) {
    let prefix = members[0].name.replace(/[^_]*$/, "");
    while (!members.every((member) => member.name.startsWith(prefix))) prefix = prefix.replace(/[^_]*_$/, "");
    const key = (member) => camel(member.name.slice(prefix.length).toLowerCase());
    const lines = members.map((member) => `${doc(member.comment, "    ")}    ${key(member)}: ${member.value},\n`);
    const type = pascal(name);
    return `${doc(comment)}export const ${type} = {\n${lines.join("")}} as const;
export type ${type} = (typeof ${type})[keyof typeof ${type}];\n`;
}

function emitConstants(constants) {
    const line = ({name, value, comment}) => `${doc(comment, "    ")}    ${camel(name.toLowerCase())}: ${value},\n`;
    return `/** Those of the enums that have no name. */\nexport const Constant = {\n${constants.map(line).join("")}} as const;`;
}

function emitStruct(struct) {
    const fields = struct.fields.filter((field) => !isOwnSize(field));
    const each = (line) =>
        fields.map((field) => line({...field, key: camel(field.name), at: `at + ${field.offset}`})).join("");
    const stamp = fields.length < struct.fields.length ? `        heap.setU32(at, ${struct.size});\n` : "";
    const type = pascal(struct.name);
    return `${doc(struct.comment)}export interface ${type} {
${each(({key, name, type, comment}) => `${doc(comment, "    ")}    ${key}: ${typeOf(type, name)};\n`)}}
export const ${camel(struct.name)}: heap.Codec<${type}> = {
    size: ${struct.size},
    read: (at) => ({
${each(({key, name, type, at}) => `        ${key}: ${emitRead(type, name, at)},\n`)}    }),
    write(at, value) {
${stamp}${each(({key, name, type, at}) => `        if (value.${key} !== undefined) ${emitWrite(type, name, at, `value.${key}`)};\n`)}    },
};\n`;
}

function emitLayout({name, size, fields}) {
    const offsets = fields.map((field) => `${camel(field.name)}: ${field.offset}`);
    return `export const ${camel(name)} = {size: ${size}, at: {${offsets.join(", ")}}} as const;`;
}

function emitArgument({name, type}) {
    if (type.kind === "Struct") return `heap.put(${codecOf(type, "structs.")}, ${camel(name)}_)`;
    const wrap = {Text: "heap.putText", Bool: "Number", U64: "BigInt", I64: "BigInt"}[kindOf(type, name)];
    return wrap ? `${wrap}(${camel(name)}_)` : emitOwned(type, `${camel(name)}_`);
}

function emitFunction({name, comment, parameters, result}) {
    // The calling convention passes every other struct through memory.
    if ([result, ...parameters.map(({type}) => type)].some((type) => type.fields?.length === 1))
        throw new Error(`${name} passes a struct of one field by value, which the generator cannot.`);
    const declare = ({name, type}) => {
        const given = typeOf(type, name, "structs.");
        return `${camel(name)}_: ${type.kind === "Struct" ? `heap.Given<${given}>` : given}`;
    };
    const isStruct = result.kind === "Struct";
    const call = `heap.core().${name}(${[...(isStruct ? ["out"] : []), ...parameters.map(emitArgument)].join(", ")})`;
    const results = {Bool: `${call} !== 0`, Text: `heap.readText(${call} >>> 0)`, U64: `Number(${call})`};
    results.U32 = result.enumName ? `${call} as ${typeOf(result)}` : `${call} >>> 0`;
    let body = results[kindOf(result, "")] ?? call;
    if (isStruct) body = `heap.take(${codecOf(result, "structs.")}, (out) => ${call})`;
    else if (parameters.some(({type}) => type.kind === "Struct" || type.kind === "Text"))
        body = `heap.scoped(() => ${body})`;
    const signature = `(${parameters.map(declare).join(", ")}): ${typeOf(result, "", "structs.")}`;
    return `${doc(comment)}export const ${camel(name)} = ${signature} =>\n    ${result.kind === "Void" ? "void " : ""}${body};\n`;
}

function emitAssertions({name, size, fields}) {
    const facts = fields.map((field) => `offsetof(${name}, ${field.name}) == ${field.offset}`);
    return `_Static_assert(${[`sizeof(${name}) == ${size}`, ...facts].join(" && ")}, "the layout of ${name}");`;
}

/** Gives the text of each file by its name. The module exports just the functions that `sources` call, as `c.name`. */
export function emit(declarations, sources) {
    const {constants, enums, structs, functions} = annotate(declarations);
    const called = new Set(sources.match(/(?<=\bc\.)\w+/g));
    const exported = functions.filter(({name}) => called.has(camel(name)));
    const file = (...lines) => `${[NOTICE, ...lines].join("\n")}\n`;
    const imports = [
        'import * as heap from "../heap";',
        'import type * as enums from "./enums";',
        'import {expectOwner} from "../owner";',
        'import * as plain from "../plain";',
    ];
    return {
        "enums.ts": file(...enums.map(emitEnum), emitConstants(constants)),
        "layouts.ts": file(...structs.map(emitLayout)),
        "structs.ts": file(...imports, "", ...structs.filter(({name}) => !PLAIN[name]).map(emitStruct)),
        "calls.ts": file(...imports, 'import * as structs from "./structs";\n', ...functions.map(emitFunction)),
        "layouts.c": file('#include "../../glue.h"\n', ...structs.map(emitAssertions)),
        "exports.txt": exported.map(({name}) => `--export=${name}\n`).join(""),
    };
}
