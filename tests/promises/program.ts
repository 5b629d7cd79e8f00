// What the program takes: commands and options, requests and their keys, the server's routes and binary messages,
// and the keys of JSON files.
import assert from "node:assert/strict";
import {execFileSync, spawnSync} from "node:child_process";
import {readdirSync, readFileSync} from "node:fs";
import {readDeclarations} from "../../bindings/tools/declarations.js";
import {listDeclarations} from "./library";
import type {List} from "./list";

interface Schema {
    $ref?: string;
    enum?: unknown[];
    properties?: Record<string, Schema>;
    items?: Schema;
    definitions?: Record<string, Schema>;
}

const WORLD = "tests/promises/files/0.1.0/plain.vxs";

function addCommand(list: List, program: string, words: string[]) {
    const help = execFileSync(program, [...words, "--help"], {encoding: "utf8"});
    const section = (title: string) => help.split(`\n${title}:\n`)[1]?.split("\n\n")[0] ?? "";
    const command = ["voxspan", ...words].join(" ");
    list.set(`command ${command}`, "");
    for (const [, letter, name, value] of section("Options").matchAll(/^ {2}(?:(-\w), )?(--\S+)( [A-Z])?/gm))
        for (const option of letter ? [name, letter] : [name])
            list.set(`option ${command} ${option}`, value ? "takes a value" : "");
    for (const [, name] of section("Commands").matchAll(/^ {2}(\w+)/gm)) addCommand(list, program, [...words, name]);
}

/** The program names what it knows when it refuses a request. */
function addRequests(list: List, program: string) {
    const learn = (request: object[]) => {
        const input = request.map((item) => `${JSON.stringify(item)}\n`).join("");
        const {stdout, stderr} = spawnSync(program, ["query", WORLD], {input, encoding: "utf8"});
        const lists = [...stdout.matchAll(/(?:one of|keys are) ([\w, ]+)/g)].map((found) => found[1].split(", "));
        assert.equal(lists.length, request.length, `These refusals should list what is known: ${stdout}${stderr}`);
        return lists;
    };
    const [ops] = learn([{}]);
    learn(ops.map((op) => ({op, "?": 0}))).forEach((keys, index) => addKeys(list, `request ${ops[index]}`, keys));
    const ends = {op: "path", from: [0, 0, 0], to: [0, 0, 0]};
    for (const part of ["agent", "abilities"])
        addKeys(list, `request's ${part}`, learn([{...ends, [part]: {"?": 0}}])[0]);
}

function addKeys(list: List, owner: string, keys: string[]) {
    for (const key of keys) list.set(`${owner} ${key}`, "");
}

/** From the rows of its tables, so that no server has to run. */
function addServer(list: List) {
    const sources = readdirSync("apps/server").map((name) => readFileSync(`apps/server/${name}`, "utf8"));
    const text = sources.join("");
    for (const [, op, keys] of text.matchAll(/\{"(\w+)", op_\w+,[^}]*"([\w, ]+)"\}/g))
        addKeys(list, `server request ${op}`, keys.split(", "));
    for (const [, route] of text.matchAll(/\{"(\/\w+)", get_\w+,/g)) list.set(`server route ${route}`, "");
}

/** The binary messages are these structs, byte for byte. */
function addWire(list: List) {
    const [wide, narrow] = [8, 4].map((size) => readDeclarations("apps/server/wire.h", size, /^(vxs|wire)_/));
    for (const [name, value] of listDeclarations(wide, narrow)) if (name.includes(" wire_")) list.set(name, value);
}

function addSchema(list: List, path: string, schema: Schema, root: Schema) {
    const definition = schema.$ref && root.definitions?.[schema.$ref.replace("#/definitions/", "")];
    for (const part of [definition, schema.items]) if (part) addSchema(list, path, part, root);
    for (const value of schema.enum ?? []) list.set(`json ${path} = ${value}`, "");
    for (const [key, part] of Object.entries(schema.properties ?? {})) {
        list.set(`json ${path}.${key}`, "");
        addSchema(list, `${path}.${key}`, part, root);
    }
}

export function listProgram(program: string): List {
    const list: List = new Map();
    addCommand(list, program, []);
    addRequests(list, program);
    addServer(list);
    addWire(list);
    for (const kind of ["scene", "catalog"]) {
        const schema = JSON.parse(execFileSync(program, ["schema", kind], {encoding: "utf8"})) as Schema;
        addSchema(list, kind, schema, schema);
    }
    return list;
}
