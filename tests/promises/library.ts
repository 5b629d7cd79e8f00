// What the headers declare and the shared libraries export.
import {execFileSync} from "node:child_process";
import {readdirSync} from "node:fs";
import {join} from "node:path";
import {readDeclarations} from "../../bindings/tools/declarations.js";
import type {List} from "./list";

interface Type {
    spelling: string;
}

interface Value {
    name: string;
    value: number;
}

interface Struct {
    name: string;
    size: number;
    fields: {name: string; offset: number; type: Type}[];
}

export interface Declarations {
    functions: {name: string; result: Type; parameters: {type: Type}[]}[];
    callbacks: {name: string; spelling: string}[];
    enums: {name: string; members: Value[]}[];
    constants: Value[];
    structs: Struct[];
}

const ALL_HEADERS = "include/voxspan/host.h";
const RISING = ["VXS_VERSION", "VXS_GENERATOR"];

export const declare = (pointerSize: 4 | 8, header = ALL_HEADERS): Declarations =>
    readDeclarations(header, pointerSize);

export function listExports(library: string): string[] {
    const table = execFileSync("nm", ["-D", "--defined-only", "--format=just-symbols", library], {encoding: "utf8"});
    return table.trim().split("\n").sort();
}

function listHeaders(folder: string): string[] {
    return readdirSync(join("include", folder), {withFileTypes: true}).flatMap((entry) =>
        entry.isDirectory() ? listHeaders(join(folder, entry.name)) : [join(folder, entry.name)],
    );
}

/** An initialiser has a line for each item, so that it can grow with its struct. */
function addMacros(list: List) {
    const text = execFileSync("clang", ["-Iinclude", "-dM", "-E", ALL_HEADERS], {encoding: "utf8"});
    for (const line of text.split("\n").sort()) {
        const [, name, value] = /^#define (VXS_\S+) ?(.*)$/.exec(line) ?? [];
        if (!name || name === "VXS_API") continue;
        const items = /^\{(.*)\}$/.exec(value)?.[1].split(",");
        if (items) items.forEach((item, index) => list.set(`macro ${name}[${index}]`, item.trim()));
        else list.set(`macro ${name}`, RISING.includes(name) ? "" : value);
    }
}

/** A caller's copy of a struct that goes by value has the size that it was compiled with, whatever `size` says. */
function addStructs(list: List, wide: Declarations, narrow: Declarations) {
    const signatures = [
        ...wide.functions.flatMap(({result, parameters}) => [result, ...parameters.map(({type}) => type)]),
        ...wide.callbacks,
        ...wide.structs.flatMap(({fields}) => fields.map(({type}) => type)),
    ];
    const spellings = signatures.map(({spelling}) => spelling).join(";");
    wide.structs.forEach(({name, size, fields}, index) => {
        const twin = narrow.structs[index];
        const isSized = fields[0].name === "size" && fields[0].type.spelling === "uint32_t";
        const grows = isSized && !new RegExp(`\\b${name}\\b(?! \\*)`).test(spellings);
        list.set(`struct ${name}`, `${size}/${twin.size} bytes${grows ? ", may grow" : ""}`);
        fields.forEach(({name: field, offset, type}, place) =>
            list.set(`field ${name}.${field}`, `${offset}/${twin.fields[place].offset} ${type.spelling}`),
        );
    });
}

export function listDeclarations(wide: Declarations, narrow: Declarations): List {
    const list: List = new Map();
    for (const {name, result, parameters} of wide.functions)
        list.set(`function ${name}`, `${result.spelling} (${parameters.map(({type}) => type.spelling).join(", ")})`);
    for (const {name, spelling} of wide.callbacks) list.set(`callback ${name}`, spelling);
    for (const {name, members} of wide.enums)
        for (const member of members) list.set(`enum ${name} ${member.name}`, `${member.value}`);
    for (const {name, value} of wide.constants) list.set(`constant ${name}`, RISING.includes(name) ? "" : `${value}`);
    addStructs(list, wide, narrow);
    // Versions of clang spell it either way.
    return new Map([...list].map(([name, value]) => [name, value.replaceAll("_Bool", "bool")]));
}

/** `folder` has the shared libraries. */
export function listLibrary(folder: string, wide = declare(8), narrow = declare(4)): List {
    const list = listDeclarations(wide, narrow);
    addMacros(list);
    for (const header of listHeaders("voxspan")) list.set(`header ${header}`, "");
    for (const library of ["libvoxspan", "libvoxspan-host"])
        for (const name of listExports(join(folder, `${library}.so`))) list.set(`export ${library} ${name}`, "");
    return list;
}
