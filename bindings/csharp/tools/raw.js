// The raw layer: each enum, struct, constant, callback and function of the core.
import {execFileSync} from "node:child_process";
import {dirname} from "node:path";
import * as names from "./names.js";

const {block, declarations, escaped, isPlain, pascal, rawType, summary, typeName} = names;
const SEQUENTIAL = "[StructLayout(LayoutKind.Sequential)]";
const RETURNS_BYTE = "[return: MarshalAs(UnmanagedType.U1)]";

function writeEnum({name, comment, members}) {
    const words = members.map((member) => member.name.split("_"));
    const shared = words[0].findIndex((word, index) => words.some((other) => other[index] !== word));
    const areBits = members.every(({value}) => value && !(value & (value - 1)));
    const lines = members.flatMap((member, index) => [
        ...summary(member.comment),
        `${pascal(words[index].slice(shared).join("_")).replace(/^Io$/, "IO")} = ${member.value},`,
    ]);
    return [
        ...summary(comment),
        ...(areBits ? ["[Flags]"] : []),
        ...block(`public enum ${typeName(name)} : uint`, lines),
    ];
}

const arrayName = ({item, count, kind}) =>
    kind === "Chars"
        ? `Chars${count}`
        : `${rawType(item.spelling).replace(/^sb|^./, (first) => first.toUpperCase())}Array${count}`;

// Items are fields of their own: a fixed buffer cannot hold structs, nor be read by safe code.
function writeArray(type) {
    const name = arrayName(type);
    const item = rawType(type.item.spelling);
    const fields = Array.from({length: type.count}, (_, index) => `item${index}`).join(", ");
    const pinned = `fixed (${item}* items = &item0)`;
    const at = "items[Guard.Index(index, Length)]";
    const access =
        type.kind === "Chars"
            ? [
                  `public override string ToString() { ${pinned} return Utf8.Read(items, Length); }`,
                  `public static implicit operator string(${name} chars) => chars.ToString();`,
                  ...block(`public static implicit operator ${name}(string text)`, [
                      `var chars = new ${name}();`,
                      "Utf8.Write(text, &chars.item0, Length);",
                      "return chars;",
                  ]),
              ]
            : block(`public ${item} this[int index]`, [
                  `get { ${pinned} return ${at}; }`,
                  `set { ${pinned} ${at} = value; }`,
              ]);
    return [
        ...summary(
            type.kind === "Chars" ? `A text of fewer than ${type.count} bytes.` : `${type.count} items, in place.`,
        ),
        SEQUENTIAL,
        ...block(`public unsafe struct ${name}`, [
            `public const int Length = ${type.count};`,
            `${item} ${fields};`,
            ...access,
        ]),
    ];
}

/** The name under which a field is stored, and its lines. A bool is not blittable, so a number stands behind it. */
export function describeField(struct, field) {
    const plain = isPlain(struct);
    const name = plain ? names.memberName(struct, field) : field.name;
    const {type} = field;
    if (struct.name === "vxs_error" && type.item)
        return {stored: name, lines: [`public fixed byte ${name}[${type.count}];`]};
    const meaning = type.item ? arrayName(type) : names.meaningOf(struct, field);
    if (/^(reserved|unused)$/.test(field.name)) return {stored: field.name, lines: [`${meaning} ${field.name};`]};
    const about =
        name === "StructSize"
            ? summary("Its own size, for raw calls. The classes set it.")
            : names.fieldSummary(struct, field);
    const needsNumber = meaning === "bool" || (type.kind === "U8" && meaning !== "byte");
    if (!needsNumber) return {stored: name, lines: [...about, `public ${meaning} ${escaped(name)};`]};
    const stored = `_${field.name}`;
    const number = type.size === 1 ? "byte" : "uint";
    const [get, set] = meaning === "bool" ? [`${stored} != 0`, "(value ? 1 : 0)"] : [`(${meaning}) ${stored}`, "value"];
    const property = `public ${meaning} ${escaped(name)} { get { return ${get}; } set { ${stored} = (${number}) ${set}; } }`;
    return {stored, lines: [`${number} ${stored};`, ...about, property]};
}

/** Ids and coordinates are compared, and are keys of dictionaries. */
function writeEquality(struct) {
    const name = typeName(struct.name);
    const members = struct.fields.map((field) => names.memberName(struct, field));
    const hash = members.map((member) => `${member}.GetHashCode()`).reduce((all, next) => `(${all} * 31 + ${next})`);
    const parameters = struct.fields.map((field) => `${rawType(field.type.spelling)} ${field.name}`).join(", ");
    const shown = members.map((member) => `{${member}}`).join(", ");
    return [
        `public ${name}(${parameters}) { ${struct.fields.map((field, at) => `${members[at]} = ${field.name};`).join(" ")} }`,
        `public bool Equals(${name} other) => ${members.map((member) => `${member}.Equals(other.${member})`).join(" && ")};`,
        `public override bool Equals(object other) => other is ${name} && Equals((${name}) other);`,
        `public override int GetHashCode() => unchecked${hash};`,
        `public override string ToString() => FormattableString.Invariant($"(${shown})");`,
        `public static bool operator ==(${name} a, ${name} b) => a.Equals(b);`,
        `public static bool operator !=(${name} a, ${name} b) => !a.Equals(b);`,
    ];
}

const COMPARED = /^vxs_(point|coord|region|segment|extent|object|actor|body_id|plan|tract_key)$/;

function writeStruct(struct) {
    const name = rawType(struct.name);
    const fields = struct.fields.flatMap((field) => describeField(struct, field).lines);
    const body = COMPARED.test(struct.name)
        ? block(`public partial struct ${name} : IEquatable<${name}>`, [...fields, ...writeEquality(struct)])
        : block(`public ${isPlain(struct) ? "" : "unsafe "}partial struct ${name}`, fields);
    return [...summary(struct.comment), SEQUENTIAL, ...body];
}

function writeConstants() {
    const words = ["-dM", "-E", `-I${dirname(dirname(names.HEADER))}`, names.HEADER];
    const macros = execFileSync("clang", words, {encoding: "utf8"}).replace(/ UINT32_MAX$/gm, " 4294967295U");
    const typeOf = (value) =>
        value[0] === '"' ? "string" : value.endsWith("U") ? "uint" : value.includes(".") ? "double" : "int";
    const constants = [...macros.matchAll(/^#define (VXS_\w+) \(?("[^"]*"|-?[\d.]+U?)\)?$/gm)]
        .map(([, name, value]) => ({name, value, comment: ""}))
        .concat(declarations.constants);
    const lines = constants.flatMap(({name, value, comment}) => [
        ...summary(comment || `\`${name}\`.`),
        `public const ${typeOf(String(value))} ${pascal(name)} = ${value};`,
    ]);
    return [...summary("The constants of the headers."), ...block("public static class Constants", lines)];
}

function writeDelegate({name, spelling, comment}) {
    const [, result, list] = spelling.replace("(*)", "").match(/^(.*?) ?\((.*)\)$/);
    const parameters = list.split(", ").map((type, index) => `${rawType(type)} argument${index}`);
    return [
        ...summary(comment),
        "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
        ...(rawType(result) === "bool" ? [RETURNS_BYTE] : []),
        `public unsafe delegate ${rawType(result)} ${name}(${parameters.join(", ")});`,
    ];
}

function writeFunction({name, comment, parameters, result}) {
    const list = parameters.map((parameter) => {
        const type = rawType(parameter.type.spelling);
        return `${type === "bool" ? "[MarshalAs(UnmanagedType.U1)] " : ""}${type} ${escaped(parameter.name)}`;
    });
    return [
        ...summary(comment),
        "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
        ...(result.kind === "Bool" ? [RETURNS_BYTE] : []),
        `public static extern ${rawType(result.spelling)} ${name}(${list.join(", ")});`,
    ];
}

const fields = declarations.structs.flatMap((struct) => struct.fields.map((field) => ({struct, ...field})));

/** What has no pointers, for both layers. */
export function writeValues() {
    const arrays = fields.filter(({struct, type}) => type.item && struct.name !== "vxs_error");
    return block("namespace Voxspan", [
        ...declarations.enums.flatMap(writeEnum),
        ...writeConstants(),
        ...[...new Map(arrays.map(({type}) => [arrayName(type), type])).values()].flatMap(writeArray),
        ...declarations.structs.filter(isPlain).flatMap(writeStruct),
    ]);
}

export function writeNative() {
    const used = [...fields, ...declarations.functions.flatMap(({parameters}) => parameters)];
    const opaque = new Set(used.map(({type}) => names.baseOf(type.spelling)).filter(names.isOpaque));
    const inStructs = fields
        .filter(({type}) => type.spelling.includes("("))
        .map(({struct, name, type, comment}) => ({name: `${struct.name}_${name}`, spelling: type.spelling, comment}));
    const library = [
        "#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR",
        'const string Library = "__Internal";',
        "#else",
        'const string Library = "voxspan";',
        "#endif",
    ];
    return block("namespace Voxspan.Native", [
        ...[...opaque].map((name) => `public struct ${name} { }`),
        ...declarations.structs.filter((struct) => !isPlain(struct)).flatMap(writeStruct),
        ...[...declarations.callbacks, ...inStructs].flatMap(writeDelegate),
        ...summary("Every function of the core, unchecked. The headers are their contract."),
        ...block("public static unsafe class C", [...library, ...declarations.functions.flatMap(writeFunction)]),
    ]);
}
