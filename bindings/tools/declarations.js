// Picks the library's enums, structs and functions out of clang's syntax tree, and lays the structs out. Each binding is
// generated from these, or checked against them.
import {execFileSync} from "node:child_process";
import {fileURLToPath} from "node:url";

const INCLUDE = fileURLToPath(new URL("../../include", import.meta.url));

const SCALARS = {
    _Bool: ["Bool", 1],
    bool: ["Bool", 1],
    char: ["U8", 1],
    int8_t: ["I8", 1],
    uint8_t: ["U8", 1],
    uint16_t: ["U16", 2],
    int32_t: ["I32", 4],
    uint32_t: ["U32", 4],
    int64_t: ["I64", 8],
    uint64_t: ["U64", 8],
    float: ["F32", 4],
    double: ["F64", 8],
};

const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const roundUp = (offset, align) => Math.ceil(offset / align) * align;
const scalar = (kind, size) => ({kind, size, align: size});

function readComment(node) {
    const text = (part) => part.text ?? (part.inner ?? []).map(text).join("");
    return children(node, "FullComment").map(text).join("").trim();
}

const readType = (spelling, known) => ({...readShape(spelling, known), spelling});

function readShape(spelling, known) {
    const {enums, structs, pointerSize} = known;
    if (spelling === "const char *") return scalar("Text", pointerSize);
    const [, item, count] = spelling.match(/^(.*?) ?\[(\d+)\]$/) ?? [];
    if (item) {
        const type = readType(item, known);
        return {
            kind: item === "char" ? "Chars" : "Array",
            item: type,
            count,
            size: type.size * count,
            align: type.align,
        };
    }
    if (spelling.includes("*")) return scalar("Pointer", pointerSize);
    const name = spelling.replace(/^const /, "");
    if (name === "void") return scalar("Void", 0);
    if (name === "size_t") return scalar(`U${8 * pointerSize}`, pointerSize);
    if (name in SCALARS) return scalar(...SCALARS[name]);
    if (enums.has(name)) return {...scalar("U32", 4), enumName: name};
    if (structs.has(name)) return {kind: "Struct", ...structs.get(name)};
    throw new Error(`The generator does not know the type "${spelling}".`);
}

function readEnum(node) {
    const findValue = (part) => part.value ?? findValue(part.inner[0]);
    let next = 0;
    const members = children(node, "EnumConstantDecl").map((member) => {
        const given = member.inner?.find((part) => part.kind !== "FullComment");
        if (given) next = Number(findValue(given));
        return {name: member.name, value: next++, comment: readComment(member)};
    });
    return {name: node.name, comment: readComment(node), members};
}

function readStruct(node, known) {
    let end = 0;
    const fields = children(node, "FieldDecl").map((field) => {
        const type = readType(field.type.qualType, known);
        const offset = roundUp(end, type.align);
        end = offset + type.size;
        return {name: field.name, type, offset, comment: readComment(field)};
    });
    const align = Math.max(...fields.map((field) => field.type.align));
    return {name: node.name, comment: readComment(node), fields, align, size: roundUp(end, align)};
}

function readFunction(node, known) {
    const parameters = children(node, "ParmVarDecl").map(({name, type}) => ({
        name,
        type: readType(type.qualType, known),
    }));
    const result = readType(node.type.qualType.split("(")[0].trim(), known);
    return {name: node.name, comment: readComment(node), parameters, result};
}

/** Of a header and all that it includes, with pointers of 4 or 8 bytes. A callback has only its C spelling. */
export function readDeclarations(header, pointerSize, names = /^vxs_/) {
    const target = [`--target=wasm${8 * pointerSize}`, "-ffreestanding", "-nostdlibinc", `-I${INCLUDE}`];
    const words = [...target, "-fsyntax-only", "-Xclang", "-ast-dump=json", header];
    const tree = JSON.parse(execFileSync("clang", words, {encoding: "utf8", maxBuffer: 1 << 28}));
    const known = {enums: new Map(), structs: new Map(), functions: new Map(), pointerSize};
    const callbacks = [];
    for (const node of tree.inner.filter(({name}) => names.test(name ?? ""))) {
        if (node.kind === "EnumDecl") known.enums.set(node.name, readEnum(node));
        if (node.kind === "RecordDecl" && node.completeDefinition)
            known.structs.set(node.name, readStruct(node, known));
        if (node.kind === "FunctionDecl") known.functions.set(node.name, readFunction(node, known));
        if (node.kind === "TypedefDecl" && node.type.qualType.includes("("))
            callbacks.push({name: node.name, spelling: node.type.qualType, comment: readComment(node)});
    }
    const constants = children(tree, "EnumDecl")
        .filter(({name}) => !name)
        .flatMap((node) => readEnum(node).members)
        .filter(({name}) => name.startsWith("VXS_"));
    return {
        callbacks,
        constants,
        enums: [...known.enums.values()],
        structs: [...known.structs.values()],
        functions: [...known.functions.values()],
    };
}
