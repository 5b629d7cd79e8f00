// Writes raw.py, _enums.py and _values.py from the headers. They are committed, so that installing needs no compiler.
import {readDeclarations} from "../../tools/declarations.js";
import {findEnum, header, isSum, isTruth, publish, shortenMembers} from "../../tools/scripts.js";

/** The structs that callers fill in, and those that they only get. What these contain follows. */
const GIVEN = "agent abilities body cost material object_def probe socket hand_edit zone link part";
const GOT = `world_info zone_info landmark span floor hit move sweep explanation fault difference instance_info tick footing
    graph_info leg catalog_info outcome pick volume_info voxel_hit export_info system planet_def planet_info
    ruling crowd_info crowd_event`;
const FROM_FRAME = ["vxs_agent", "vxs_abilities"];
const TUPLES = {vxs_point: "Point", vxs_coord: "Coord"};
const IDS = ["vxs_object", "vxs_actor"];
const KEYWORDS = ["from", "is", "with", "def", "in"];
const NOTICE = "# Generated from the headers by tools/generate.js.";
const SCALARS = {
    void: "None",
    _Bool: "c_bool",
    bool: "c_bool",
    char: "c_char",
    float: "c_float",
    double: "c_double",
    size_t: "c_size_t",
};

const all = readDeclarations(header("host.h"), 8);
const core = new Set(readDeclarations(header("voxspan.h"), 8).functions.map(({name}) => name));
const structs = new Map(all.structs.map((struct) => [struct.name, struct]));
const named = (list, name) => list.some((item) => item.name === name);
const fullNames = (words) => words.split(/\s+/).map((word) => `vxs_${word}`);
const safe = (name) => (KEYWORDS.includes(name) ? `${name}_` : name);
const className = (name) => name.slice(3).replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const handles = new Set();

function toCtypes(spelling) {
    const type = spelling.replace(/\bconst\b/g, "").trim();
    const [, result, parameters] = type.match(/^(.*?)(?:\(\*\))?\((.*)\)$/) ?? [];
    if (result) return `CFUNCTYPE(${[result, ...parameters.split(",")].map(toCtypes).join(", ")})`;
    const [, item, count] = type.match(/^(.*)\[(\d+)\]$/) ?? [];
    if (item) return `${toCtypes(item)} * ${count}`;
    if (type.endsWith("*")) return toPointer(type.slice(0, -1).trim());
    if (named(all.enums, type)) return "c_uint32";
    return SCALARS[type] ?? type.replace(/^(u?int\d+)_t$/, "c_$1");
}

function toPointer(target) {
    if (target === "void" || target === "char") return `c_${target}_p`;
    if (named(all.callbacks, target)) return target;
    if (!/^vxs_\w+$/.test(target) || structs.has(target) || named(all.enums, target))
        return `POINTER(${toCtypes(target)})`;
    handles.add(target);
    return target;
}

function emitFunction({name, result, parameters}) {
    const listed = parameters.map((parameter) => `, ("${safe(parameter.name)}", ${toCtypes(parameter.type.spelling)})`);
    const returned = result.enumName === "vxs_status" ? "vxs_status" : toCtypes(result.spelling);
    return `${name} = bind(${core.has(name) ? "CORE" : "HOST"}, "${name}", ${returned}${listed.join("")})`;
}

function emitRaw() {
    const fields = all.structs.map(({name, fields}) => {
        const listed = fields.map((field) => `("${safe(field.name)}", ${toCtypes(field.type.spelling)})`);
        return `${name}._fields_ = [${listed.join(", ")}]`;
    });
    const callbacks = all.callbacks.map(({name, spelling}) => `${name} = ${toCtypes(spelling)}`);
    const functions = all.functions.map(emitFunction);
    const constants = [...all.enums.flatMap(({members}) => members), ...all.constants];
    const body = [
        constants.map(({name, value}) => `${name} = ${value}`),
        [...handles].map((name) => `class ${name}(c_void_p): ...`),
        all.structs.map(({name}) => `class ${name}(Structure): ...`),
        callbacks,
        fields,
        functions,
    ].map((lines) => lines.join("\n"));
    const used = [...new Set(body.join().match(/\b(c_[a-z0-9_]+|POINTER|CFUNCTYPE|Structure)\b/g))].sort();
    return `${NOTICE}
"""The C API as ctypes has it. Nothing is checked here: the headers are the contract, and a mistake can crash."""
from ctypes import ${used.join(", ")}

from ._library import CORE, HOST, bind, vxs_status

${body.join("\n\n")}
`;
}

/** The field that says how much of an array is used. */
const isCount = (field, struct) =>
    struct.fields.some(({name}) => [name, name.slice(0, -1)].some((stem) => field.name === `${stem}_count`));

const pointee = ({spelling}) => structs.get(spelling.match(/^const (\w+) \*$/)?.[1]);

/** Collects the dataclasses, each after those that it contains, and the enums that they use. */
class Values {
    classes = new Map();
    enums = new Set();
    given = fullNames(GIVEN);

    /** A hint and a default. */
    describe(type, isGiven) {
        const name = type.name;
        if (name in TUPLES) return [isGiven ? "Vector" : TUPLES[name], `${TUPLES[name]}(0, 0, 0)`];
        if (IDS.includes(name)) return ["int", "0"];
        if (name) return [this.add(name), `field(default_factory=${className(name)})`];
        if (type.kind === "Text") return ["Optional[str]", "None"];
        if (type.kind === "Chars") return ["str", '""'];
        if (type.kind === "Array" || type.kind === "Pointer")
            return [`list[${this.describe(type.item ?? pointee(type), isGiven)[0]}]`, "field(default_factory=list)"];
        return type.kind.startsWith("F") ? ["float", "0.0"] : ["int", "0"];
    }

    describeField(field, struct) {
        const choice = findEnum(field, all.enums);
        if (choice) this.enums.add(choice);
        if (choice) return [className(choice), `${className(choice)}(0)`];
        if (isTruth(field)) return ["bool", "False"];
        const [hint, fallback] = this.describe(field.type, this.given.includes(struct.name));
        return FROM_FRAME.includes(struct.name) ? [`Optional[${hint}]`, "None"] : [hint, fallback];
    }

    add(name) {
        const struct = structs.get(name);
        const lines = struct.fields
            .filter((field) => !["size", "status"].includes(field.name) && !isCount(field, struct))
            .filter(({type}) => type.kind !== "Pointer" || pointee(type))
            .map((field) => `    ${safe(field.name)}: ${this.describeField(field, struct).join(" = ")}`);
        const note = FROM_FRAME.includes(name) ? " None is the default of the world's frame." : "";
        this.classes.set(
            name,
            `@dataclass\nclass ${className(name)}:\n    """A \`${name}\`.${note}"""\n${lines.join("\n")}`,
        );
        return className(name);
    }
}

function emitValues(values) {
    return `${NOTICE}
"""The structs that the classes take and give. The headers explain each field."""
from dataclasses import dataclass, field
from typing import Optional

from ._points import Coord, Point, Vector
from ._enums import ${[...values.enums].map(className).sort().join(", ")}


${[...values.classes.values()].join("\n\n\n")}
`;
}

function emitEnums() {
    const classes = all.enums.map((choice) => {
        const members = shortenMembers(choice).map(({short, value}) => `    ${short} = ${value}`);
        return `class ${className(choice.name)}(${isSum(choice) ? "IntFlag" : "IntEnum"}):\n${members.join("\n")}`;
    });
    return `${NOTICE}\n"""The headers' enums."""\nfrom enum import IntEnum, IntFlag\n\n\n${classes.join("\n\n\n")}\n`;
}

const values = new Values();
for (const name of fullNames(`${GIVEN} ${GOT}`)) values.add(name);
for (const [file, text] of Object.entries({raw: emitRaw(), _enums: emitEnums(), _values: emitValues(values)}))
    publish(new URL(`../voxspan/${file}.py`, import.meta.url), text);
