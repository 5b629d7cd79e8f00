// The managed twins of structs that have pointers: strings, arrays and owners take the place of those.
import * as names from "./names.js";

const {baseOf, block, escaped, isOpaque, isPlain, memberName, rawType, structs, typeName} = names;
const prefixed = (list) => new Set(list.split(/\s+/).map((name) => `vxs_${name}`));

const GIVEN = prefixed(`actor_def actor_kind aim box_options builder_options cost crowd_def edit flight_options geometry
    hand_edit land_options landmark link material object_def part path_options piece_def remesh_options scene
    scenery_options socket vox_options voxelize_options zone`);
const TAKEN = prefixed(`change landmark leg link material object_def part pick piece ruling zone
    zone_info`);
// These check the lengths of their arrays, in Geometry.cs.
const WRITTEN_BY_HAND = prefixed("heightmap mesh zone_def");

// A builder leaves its search reading the instance, so the class keeps a search of its own.
const LEFT_OUT = /^(\w+\.(allocator|storage|user|colour)|vxs_scene\.volume(s|_count)|vxs_builder_options\.search)$/;

export const isGiven = (name) => GIVEN.has(name) || WRITTEN_BY_HAND.has(name);

function findCount(struct, {name}) {
    const counts = [name, name.slice(0, -1), name.slice(0, -2)].map((stem) => `${stem}_count`);
    return struct.fields.find((field) => counts.includes(field.name));
}

/** The statements that point `target` at copies of `source`'s items, or at the items themselves if they are plain. */
function giveArray(target, source, base) {
    const raw = rawType(base);
    if (!isGiven(base)) return [`${target} = (${raw}*) arena.Pin(${source});`];
    return [
        `${target} = (${raw}*) arena.Allocate(Guard.Count(${source}), sizeof(${raw}));`,
        `for (int index = 0; index < Guard.Count(${source}); index++) ${target}[index] = ${source}[index].ToC(arena);`,
    ];
}

/** The statements that point `target` at a copy of the nullable `source`, which is kept in `room`. */
export function giveOptional(target, source, base, room) {
    const struct = structs.get(base);
    const value = `${source}.GetValueOrDefault()${isGiven(base) ? ".ToC(arena)" : ""}`;
    const sizing =
        struct && isPlain(struct) && names.isSized(struct)
            ? ` ${target}->StructSize = (uint) sizeof(${rawType(base)});`
            : "";
    return [`if (${source}.HasValue) { ${target} = ${room}; *${target} = ${value};${sizing} }`];
}

function describeField(struct, field) {
    const [own, theirs] = [memberName(struct, field), `c.${escaped(field.name)}`];
    const {kind, spelling} = field.type;
    const base = baseOf(spelling);
    if (kind === "Text")
        return {type: "string", give: [`${theirs} = arena.Text(${own});`], take: `Utf8.Share(${theirs})`};
    if (kind === "Struct" && !isPlain(field.type))
        return {
            type: typeName(base),
            give: [`${theirs} = ${own}.ToC(arena);`],
            take: `${typeName(base)}.FromC(${theirs})`,
        };
    if (kind !== "Pointer") return {type: names.meaningOf(struct, field), give: [`${theirs} = ${own};`], take: theirs};
    if (isOpaque(base)) return {type: typeName(base), give: [`${theirs} = (${base}*) arena.Hold(${own});`]};
    const item = isGiven(base) ? typeName(base) : rawType(base);
    const count = findCount(struct, field);
    if (!count && field.name !== "usages") {
        const room = `(${rawType(base)}*) arena.Allocate(1, sizeof(${rawType(base)}))`;
        return {type: `${item}?`, give: giveOptional(theirs, own, base, room)};
    }
    const counting = count ? [`c.${count.name} = (uint) Guard.Count(${own});`] : [];
    return {type: `${item}[]`, give: [...giveArray(theirs, own, base), ...counting]};
}

function writeTwin(struct) {
    const name = typeName(struct.name);
    const counts = struct.fields.filter(({type}) => type.kind === "Pointer").map((field) => findCount(struct, field));
    const fields = struct.fields
        .slice(names.isSized(struct) ? 1 : 0)
        .filter((field) => !counts.includes(field) && !LEFT_OUT.test(`${struct.name}.${field.name}`))
        .map((field) => ({field, ...describeField(struct, field)}));
    const giving = block(`internal unsafe ${struct.name} ToC(Arena arena)`, [
        `var c = new ${struct.name}();`,
        ...(names.isSized(struct) ? [`c.size = (uint) sizeof(${struct.name});`] : []),
        ...fields.flatMap(({give}) => give),
        "return c;",
    ]);
    const taken = fields.filter(({take}) => take).map(({field, take}) => `${memberName(struct, field)} = ${take}`);
    const taking = `internal static unsafe ${name} FromC(${struct.name} c) => new ${name} { ${taken.join(", ")} };`;
    return [
        ...names.summary(`\`${struct.name}\`. ${struct.comment}`),
        ...block(`public struct ${name}`, [
            ...fields.flatMap(({field, type}) => [
                ...names.fieldSummary(struct, field),
                `public ${type} ${memberName(struct, field)};`,
            ]),
            ...(GIVEN.has(struct.name) ? giving : []),
            ...(TAKEN.has(struct.name) ? [taking] : []),
        ]),
    ];
}

export function writeTwins() {
    const all = [...new Set([...GIVEN, ...TAKEN])];
    return block(
        "namespace Voxspan",
        all.flatMap((name) => writeTwin(structs.get(name))),
    );
}
