// Writes src/layouts.inc from the headers: the names of the enums' members and of the structs' fields. It is committed,
// so that building needs no Node, and the C compiler works out each offset.
import {readDeclarations} from "../../tools/declarations.js";
import {findEnum, header, isSum, isTruth, publish, shortenMembers} from "../../tools/scripts.js";

/** What these contain follows. */
const STRUCTS = `bake_options save_options mesh material world_info landmark agent abilities zone instance_info object_def
    prefab_options path_options flight_options body_def range crowd_def actor_def piece_def builder_options placing outcome
    pick brush remesh_options placement volume_info planet_edit planet_info crossing aim part stream_options
    focus stream_request stream_info land_options need land_info fauna_options`;
const ENUMS = "button event mode verdict leg_kind actor_state news";
const SPECIAL = {vxs_point: "POINT", vxs_coord: "COORD", vxs_object: "OBJECT", vxs_body_id: "BODY"};
/** These hold handles or callbacks. */
const BY_HAND = ["vxs_allocator", "vxs_geometry", "vxs_actor_kind"];
/** Their comments name a member of the enum, and not the enum. */
const ENUM_FIELDS = {"vxs_aim.flags": "vxs_build_flag"};

const all = readDeclarations(header("voxspan.h"), 8);
const fullNames = (words) => words.split(/\s+/).map((word) => `vxs_${word}`);
const findStruct = (name) => all.structs.find((struct) => struct.name === name);
const blocks = new Map();

function addEnum(name) {
    const choice = all.enums.find((known) => known.name === name);
    const members = shortenMembers(choice).map((member) => `{"${member.short.toLowerCase()}", ${member.name}}`);
    blocks.set(name, `CHOICES(${[name.slice(4), isSum(choice), ...members].join(",\n    ")})`);
    return name.slice(4);
}

function describeList(field, struct) {
    const item = field.type.spelling.match(/^const (\w+) \*$/)?.[1];
    const count = struct.fields.find(({name}) => name === `${field.name.replace(/s$/, "")}_count`);
    if (!count || !findStruct(item) || BY_HAND.includes(item)) return undefined;
    const of =
        item in SPECIAL
            ? `.item = VXL_${SPECIAL[item]}`
            : `.item = VXL_STRUCT, .layout = &vxl_${addStruct(item)}_layout`;
    return `VXL_LIST, ${of}, .item_size = sizeof(${item}), .count_offset = offsetof(${struct.name}, ${count.name})`;
}

function describe(field, struct) {
    const {kind, name} = field.type;
    const choice = ENUM_FIELDS[`${struct.name}.${field.name}`] ?? findEnum(field, all.enums);
    const isOwnSize = field.name === "size" && field === struct.fields[0];
    if (isOwnSize || field.name.endsWith("_count") || BY_HAND.includes(name)) return undefined;
    if (choice) return `VXL_WHOLE, .choices = &vxl_${addEnum(choice)}_choices`;
    if (isTruth(field)) return "VXL_TRUTH";
    if (kind === "Struct")
        return name in SPECIAL ? `VXL_${SPECIAL[name]}` : `VXL_STRUCT, .layout = &vxl_${addStruct(name)}_layout`;
    if (kind === "Pointer") return describeList(field, struct);
    const type = {F64: "REAL", Text: "TEXT", I32: "SIGNED", U16: "WHOLE", U32: "WHOLE", U64: "WHOLE"}[kind];
    if (!type) throw new Error(`The generator does not know the type of ${struct.name}.${field.name}.`);
    return `VXL_${type}`;
}

function addStruct(name) {
    const struct = findStruct(name);
    const fields = struct.fields.flatMap((field) => {
        const description = describe(field, struct);
        return description ? [`FIELD(${name}, ${field.name}, ${description})`] : [];
    });
    blocks.set(name, `LAYOUT(${[name.slice(4), ...fields].join(",\n    ")})`);
    return name.slice(4);
}

fullNames(STRUCTS).forEach(addStruct);
fullNames(ENUMS).forEach(addEnum);
const text = ["// Generated from the headers by tools/generate.js.", ...blocks.values(), ""].join("\n");
publish(new URL("../src/layouts.inc", import.meta.url), text.replace(/,\n {4}(true|false)/g, ", $1"));
