// What lies between the classes and the raw layer. Each call keeps its owners alive while it runs, converts its
// arguments, throws if it fails, and returns what it has made.
import * as names from "./names.js";
import {giveOptional, isGiven} from "./twins.js";

const {baseOf, block, escaped, isOpaque, pascal, rawType, starsOf, structs, typeName} = names;

// Statuses that are ordinary outcomes of a call, and so are returned.
const OUTCOMES = [
    [/^vxs_(piece_(place|move|remove|break|aim)|builder_(undo|redo)|blueprint_place)$/, "Refused"],
    [/^vxs_(floor_find_(below|nearest)|move_check|points_draw|edge_find|flow_spread)$/, "NoFloor"],
    [/^vxs_(remesher|scenery)_work$/, "InProgress"],
    [/^vxs_(floor_find_below|ray_cast|move_check)(_batch)?$/, "NotLoaded"],
    [/^vxs_(floor_find_nearest|points_draw|edge_find|flow_spread|traveller_(place|step)|land_cast_ray)$/, "NotLoaded"],
    [/^vxs_character_steer$/, "AtLink"],
    [/^vxs_(instance_load|stream_update)$/, "Partial"],
    [/^vxs_stream_update$/, "TooLarge"],
    [/^vxs_scenery_task_run$/, "Cancelled"],
];

// Their reason is in their result, so the class judges their status.
const UNJUDGED = /^vxs_((path|flight)_(find|find_nearest|resume|check)|reach_check|flow_follow|plan_get)$/;

const BY_TYPE = {
    "vxs_error *": () => ({before: ["vxs_error error;"], argument: "&error"}),
    "const vxs_allocator *": () => ({argument: "null"}),
    "const vxs_volume_options *": () => ({argument: "null"}),
    "const char *": (name) => ({
        declared: `string ${name}`,
        argument: `arena.Text(Guard.NotNull(${name}, nameof(${name})))`,
    }),
    "const vxs_runtime *": (name) => ({declared: `RunOptions ${name}`, argument: `Callbacks.Runtime(arena, ${name})`}),
    "const vxs_prefab_list *": (name) => ({declared: `Prefab[] ${name}`, argument: `Prefab.List(arena, ${name})`}),
    "const void *": (name) => ({
        declared: `byte[] ${name}`,
        argument: `arena.Pin(Guard.NotNull(${name}, nameof(${name})))`,
    }),
    "vxs_writer *": () => ({declared: "System.IO.Stream stream", argument: "Callbacks.Write"}),
};

function describePointer(name, spelling) {
    const base = baseOf(spelling);
    if (isOpaque(base) && starsOf(spelling) === 2) return {before: [`${base}* made;`], argument: "&made", makes: true};
    if (isOpaque(base)) {
        const lease = `${name}Lease`;
        const opening = `using (var ${lease} = new Lease(Guard.NotNull(${name}, nameof(${name}))))`;
        return {declared: `${typeName(base)} ${name}`, opening, argument: `(${base}*) ${lease}.Pointer`};
    }
    const struct = structs.get(base);
    if (!spelling.startsWith("const") || !struct || !(names.isSized(struct) || base === "vxs_geometry"))
        return undefined;
    const [raw, pointer] = [rawType(base), `${name}Pointer`];
    return {
        declared: `${isGiven(base) ? typeName(base) : raw}? ${name}`,
        before: [
            `${raw} ${name}Value;`,
            `${raw}* ${pointer} = null;`,
            ...giveOptional(pointer, name, base, `&${name}Value`),
        ],
        argument: pointer,
    };
}

function describeParameter(parameter, index, all) {
    const {spelling} = parameter.type;
    const name = escaped(parameter.name);
    const earlier = all[index - 1];
    if (earlier?.type.spelling === "const void *") return {argument: `(UIntPtr) ${earlier.name}.Length`};
    if (earlier?.type.spelling === "vxs_writer *")
        return {argument: "arena.Lend(Guard.NotNull(stream, nameof(stream)))"};
    if (/_(visitor|receiver) \*$|^vxs_time_left \*$/.test(earlier?.type.spelling))
        return {declared: "object target", argument: "arena.Lend(target)"};
    const isArray = all[index + 1]?.name === "count" && !isOpaque(baseOf(spelling));
    const described = BY_TYPE[spelling]?.(name) ?? (starsOf(spelling) && !isArray && describePointer(name, spelling));
    return described || {declared: `${rawType(spelling)} ${name}`, argument: name};
}

function writeJudging({name, parameters}, usesArena, makes) {
    const outcomes = OUTCOMES.filter(([pattern]) => pattern.test(name)).map(([, status]) => status);
    const has = (spelling) => parameters.some(({type}) => type.spelling === spelling);
    const cause = has("vxs_query *") ? "(vxs_query*) queryLease.Pointer" : "(byte*) null";
    const failure = `VoxspanException.For(status, ${has("vxs_error *") ? "error.message" : cause})`;
    const failed = ["Ok", ...outcomes].map((status) => `status != Status.${status}`).join(" && ");
    return [
        ...(usesArena ? [`arena.Rethrow(status, ${makes});`] : []),
        ...(UNJUDGED.test(name) ? [] : [`if (${failed}) throw ${failure};`]),
    ];
}

function writeCall(declaration) {
    const parts = declaration.parameters.map(describeParameter);
    const call = `C.${declaration.name}(${parts.map(({argument}) => argument).join(", ")});`;
    const before = parts.flatMap((part) => part.before ?? []);
    const usesArena = /\barena\b/.test([...before, call].join());
    const makes = parts.some((part) => part.makes);
    const result = rawType(declaration.result.spelling);
    const calling =
        result === "Status"
            ? [
                  `Status status = ${call}`,
                  ...writeJudging(declaration, usesArena, makes),
                  `return ${makes ? "(IntPtr) made" : "status"};`,
              ]
            : [`${result === "void" ? "" : "return "}${call}`];
    const openings = [
        ...parts.flatMap((part) => part.opening ?? []),
        ...(usesArena ? ["using (var arena = Arena.Open())"] : []),
    ];
    const declared = parts.flatMap((part) => part.declared ?? []).join(", ");
    const head = `public static ${makes ? "IntPtr" : result} ${pascal(declaration.name)}(${declared})`;
    return block(head, [...openings, ...block("", [...before, ...calling]).slice(1)]);
}

/** Only those that `source` names. */
export function writeCalls(source) {
    const named = new Set([...source.matchAll(/\bCalls\.(\w+)/g)].map(([, name]) => name));
    const calls = names.declarations.functions.filter(({name}) => named.has(pascal(name)));
    return block("namespace Voxspan", block("static unsafe class Calls", calls.flatMap(writeCall)));
}
