// The items of a scene's text. Those of another shape are passed over: the bake says what is wrong with them.
import type {Point} from "voxspan";
import type {JsonText} from "../document/json_text";
import {fingerprint, isObject, type Json} from "../document/values";
import {isHandEdit, isNumbers, isPoint, type HandEdit} from "../document/hand_edits";

export type Zone = {
    name: string;
    polygon?: number[][];
    cells?: number[][];
    heights?: number[];
    data?: Json;
    note?: string;
};
export type Spawn = {name?: string; at: Point};
export type Link = {name?: string; from: Point; to: Point; both_ways?: boolean};

/** What the parts of one zone have in common. */
export type ZoneKey = Pick<Zone, "name" | "data">;

export const zoneId = ({name, data}: ZoneKey): string => fingerprint({name, data});

export interface Items {
    zones: Zone;
    edits: HandEdit;
    spawns: Spawn;
    links: Link;
}

export type ListName = keyof Items;

const areRows = (rows: Json | undefined, ...lengths: number[]) =>
    rows === undefined ||
    (Array.isArray(rows) && rows.every((row) => lengths.some((length) => isNumbers(row, length))));

/** A spawn that is a bare point is given as an object. */
export function readItem<List extends ListName>(list: List, value: Json | undefined): Items[List] | undefined {
    const item = list === "spawns" && Array.isArray(value) ? {at: value} : value;
    if (!isObject(item) || typeof (item.name ?? "") !== "string") return undefined;
    const checks = {
        zones: () =>
            "name" in item &&
            areRows(item.polygon, 2) &&
            areRows(item.cells, 2, 4) &&
            (!item.heights || isNumbers(item.heights, 2)),
        edits: () => isHandEdit(item),
        spawns: () => isPoint(item.at),
        links: () => isPoint(item.from) && isPoint(item.to),
    };
    return checks[list]() ? (item as Items[List]) : undefined;
}

function valuesOf(json: JsonText, list: ListName): Json[] {
    const values = json.get([list]);
    return Array.isArray(values) ? values : [];
}

/** Those that the scene holds itself, each with its place in the list. */
export function readList<List extends ListName>(json: JsonText, list: List): {item: Items[List]; index: number}[] {
    return valuesOf(json, list).flatMap((value, index) => {
        const item = readItem(list, value);
        return item ? [{item, index}] : [];
    });
}
