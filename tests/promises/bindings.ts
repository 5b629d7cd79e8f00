// The public names of the Lua module, the Python package and the npm package.
import {execFileSync} from "node:child_process";
import {readdirSync, readFileSync} from "node:fs";
import ts from "typescript";
import {type List, parseList} from "./list";

const findAll = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, ...groups]) => groups);

/** From its sources, since a plain build does not make the module. */
export function listLua(): List {
    const read = (name: string) => readFileSync(`bindings/lua/src/${name}`, "utf8");
    const list: List = new Map();
    const top = findAll(read("module.c"), /lua_setfield\(L, -2, "(\w+)"/g).flat();
    for (const text of readdirSync("bindings/lua/src").map(read)) {
        const kinds = findAll(text, /const vxl_kind vxl_(\w+) = \{[^,]*,[^,]*,[^,]*,\s*(\w+)/g);
        for (const [table, body] of findAll(text, /vxl_call (\w+)\[\] = (\{[^;]*);/g)) {
            const names = findAll(body, /\{"(\w+)"/g).flat();
            const [kind] = kinds.find(([, methods]) => methods === table) ?? [];
            if (kind) list.set(`names ${kind}`, names.join(", "));
            else top.push(...names);
        }
    }
    for (const block of read("layouts.inc").split(/^(?=CHOICES|LAYOUT)/m)) {
        const [, choices, isSum] = block.match(/^CHOICES\((\w+), (\w+)/) ?? [];
        const [, layout] = block.match(/^LAYOUT\((\w+)/) ?? [];
        const fields = findAll(block, /FIELD\(\w+, (\w+), VXL_(\w+)(?:, .choices = &vxl_(\w+)_choices)?/g);
        const keys = fields.map(([key, type, of]) => (of || type === "TRUTH" ? `${key} (${of ?? "boolean"})` : key));
        if (isSum === "true") top.push(choices);
        if (choices) list.set(`names "${choices}"`, findAll(block, /"(\w+)"/g).join(", "));
        if (layout) list.set(`names {${layout}}`, keys.join(", "));
    }
    return new Map([["names vxs", top.sort().join(", ")], ...list]);
}

export function listPython(libraries: string): List {
    const env = {...process.env, PYTHONPATH: "bindings/python", VOXSPAN_LIBRARY_DIR: libraries};
    const text = execFileSync("python3", ["-B", "tests/promises/python_names.py"], {env, encoding: "utf8"});
    return parseList(text.replace(/: $/gm, ""));
}

function isOffered(node: ts.Declaration): boolean {
    const isHidden = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier;
    const isInternal = ts.getJSDocTags(node).some(({tagName}) => tagName.text === "internal");
    return !isHidden && !isInternal && !node.getSourceFile().fileName.includes("node_modules");
}

const isPublic = (symbol: ts.Symbol) =>
    !/^(#|prototype$)/.test(symbol.name) && (symbol.declarations ?? []).every(isOffered);

/** One that is destructured has only a name of the compiler's. */
const nameParameter = ({name}: ts.Symbol) => (name.startsWith("__") ? "options" : name);

/** Each export, the members of each as a value and as a type, and the parameters of those that are called. */
export function listWeb(): List {
    const entry = "bindings/web/src/index.ts";
    const options = {strict: true, lib: ["lib.es2022.d.ts"], types: [], target: ts.ScriptTarget.ES2022};
    const program = ts.createProgram([entry], {...options, moduleResolution: ts.ModuleResolutionKind.Bundler});
    const checker = program.getTypeChecker();
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!);
    const names = exported.map(({name}) => name).sort();
    const list: List = new Map([["names voxspan", names.join(", ")]]);
    const describe = (member: ts.Symbol) => {
        const isTruth = checker.getNonNullableType(checker.getTypeOfSymbol(member)).flags & ts.TypeFlags.Boolean;
        return isTruth ? `${member.name} (boolean)` : member.name;
    };
    const addCalls = (name: string, type: ts.Type) =>
        [...type.getCallSignatures(), ...type.getConstructSignatures()]
            .filter(({declaration}) => declaration && isOffered(declaration))
            .forEach(({parameters}, overload) =>
                list.set(`call ${name}${overload ? ` ${overload + 1}` : ""}`, parameters.map(nameParameter).join(", ")),
            );
    const addMembers = (name: string, type: ts.Type) => {
        const members = checker.isArrayLikeType(type) ? [] : type.getProperties().filter(isPublic);
        if (members.length) list.set(`names ${name}`, members.map(describe).sort().join(", "));
        addCalls(name.replace(".*", ""), type);
        for (const member of members)
            addCalls(`${name}.${member.name}`, checker.getNonNullableType(checker.getTypeOfSymbol(member)));
    };
    for (const alias of exported.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name))) {
        const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
        if (symbol.flags & ts.SymbolFlags.Type) addMembers(alias.name, checker.getDeclaredTypeOfSymbol(symbol));
        if (symbol.flags & ts.SymbolFlags.Value) addMembers(`${alias.name}.*`, checker.getTypeOfSymbol(symbol));
    }
    return list;
}
