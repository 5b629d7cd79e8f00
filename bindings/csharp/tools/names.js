// The core's declarations, and what each is called in C#.
import {fileURLToPath} from "node:url";
import {readDeclarations} from "../../tools/declarations.js";

export const HEADER = fileURLToPath(new URL("../../../include/voxspan/voxspan.h", import.meta.url));
export const declarations = readDeclarations(HEADER, 8);
const byName = (list) => new Map(list.map((item) => [item.name, item]));
export const structs = byName(declarations.structs);
export const enums = byName(declarations.enums);
export const callbacks = byName(declarations.callbacks);

// The plain names of these are taken in System or UnityEngine, or would mislead.
const RENAMED = {
    vxs_actor: "ActorId",
    vxs_button: "Buttons",
    vxs_event: "TickEvents",
    vxs_input: "CharacterInput",
    vxs_material: "MaterialDef",
    vxs_mesh: "TriangleMesh",
    vxs_object: "ObjectId",
    vxs_plan: "PlanId",
    vxs_range: "BodyRange",
    vxs_scene: "SceneDef",
    vxs_socket: "PieceSocket",
    vxs_span: "ColumnSpan",
    vxs_stream: "WorldStream",
    vxs_system: "SolarSystem",
};

// What their comments do not say.
const MEANINGS = {"vxs_aim.flags": "BuildFlags", "vxs_planet_def.has_sea": "bool"};

const SCALARS = {
    _Bool: "bool",
    bool: "bool",
    char: "byte",
    double: "double",
    float: "float",
    int8_t: "sbyte",
    int32_t: "int",
    int64_t: "long",
    size_t: "UIntPtr",
    uint8_t: "byte",
    uint16_t: "ushort",
    uint32_t: "uint",
    uint64_t: "ulong",
    void: "void",
};

const KEYWORDS = new Set(["base", "checked", "event", "fixed", "in", "is", "object", "out", "params", "ref", "string"]);

export const pascal = (name) =>
    name
        .toLowerCase()
        .replace(/^vxs_/, "")
        .replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
export const typeName = (name) => RENAMED[name] ?? pascal(name.replace(/_flag$/, "_flags"));
export const escaped = (name) => (KEYWORDS.has(name) ? `@${name}` : name);

/** A Size would pass for that of a probe or a brush. */
export function memberName(struct, field) {
    if (field === struct.fields[0] && isSized(struct)) return "StructSize";
    return field.name === "hit" ? "IsHit" : pascal(field.name);
}

/** The C type under all of a spelling's stars and consts. */
export const baseOf = (spelling) => spelling.replace(/\bconst\b|\*|\[\d+\]|\s/g, "");
export const starsOf = (spelling) => spelling.split("*").length - 1;
export const isOpaque = (name) => name.startsWith("vxs_") && ![structs, enums, callbacks].some((all) => all.has(name));
export const isCallback = (spelling) => spelling.includes("(") || callbacks.has(baseOf(spelling));
export const isSized = (struct) => struct.fields[0].name === "size";

/** It has no pointers, so both layers use it as it is. */
export function isPlain(type) {
    if (type.fields) return type.name !== "vxs_error" && type.fields.every((field) => isPlain(field.type));
    return type.item ? isPlain(type.item) : type.kind !== "Pointer" && type.kind !== "Text";
}

/** The blittable type for a C spelling. */
export function rawType(spelling) {
    if (isCallback(spelling)) return "IntPtr";
    const base = baseOf(spelling);
    const isShared = enums.has(base) || (structs.has(base) && isPlain(structs.get(base)));
    return (SCALARS[base] ?? (isShared ? typeName(base) : base)) + "*".repeat(starsOf(spelling));
}

/** What a whole number stands for, by its comment: an enum, a truth or itself. */
export function meaningOf(struct, {name, type, comment}) {
    if (MEANINGS[`${struct.name}.${name}`]) return MEANINGS[`${struct.name}.${name}`];
    if (type.kind !== "U32" && type.kind !== "U8") return rawType(type.spelling);
    const [, named] = comment.match(/^(?:A|One|Its|The|Each|A sum of(?: the)?) `(vxs_\w+)`/) ?? [];
    if (enums.has(named)) return typeName(named);
    return comment.startsWith("Not 0:") && name !== "ticks" ? "bool" : rawType(type.spelling);
}

export function summary(comment) {
    const text = comment.replace(/\s+/g, " ").replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");
    return text ? [`/// <summary>${text.replace(/`([^`]*)`/g, "<c>$1</c>")}</summary>`] : [];
}

export const fieldSummary = (struct, field) =>
    summary(meaningOf(struct, field) === "bool" ? field.comment.replace(/^Not 0:/, "If true:") : field.comment);

export const block = (head, lines) => [head, "{", ...lines.map((line) => line && `    ${line}`), "}"];
