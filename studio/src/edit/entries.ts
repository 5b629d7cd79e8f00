// The lines of the scene's lists. One may stand for many items: the parts of a zone, or the boxes of a stroke.
import {findStrokes} from "../document/hand_edits";
import type {JsonText} from "../document/json_text";
import type {Json} from "../document/values";
import type {Bake} from "../source/source";
import {readItem, readList, zoneId, type Items, type ListName} from "./scene";

export interface EntryOf<List extends ListName> {
    list: List;
    items: Items[List][];
    /** Their places in the scene's list, or among the items of side files. */
    indices: number[];
    /** The side file and line of the first. Such an entry is read-only. */
    source?: string;
    /** The bake has a warning about it. */
    isSuspect: boolean;
}

export type Entry = {[List in ListName]: EntryOf<List>}[ListName];
export type Entries = {[List in ListName]: EntryOf<List>[]};

/** A zone goes by its id, and all else by the place of one of its items. */
export interface Selection {
    list: ListName;
    key: string | number;
    isIncluded?: boolean;
}

type Placed<List extends ListName> = {item: Items[List]; index: number; source?: string};

function groupZones(zones: Placed<"zones">[]): Placed<"zones">[][] {
    const groups = new Map<string, Placed<"zones">[]>();
    for (const zone of zones)
        (groups.get(zoneId(zone.item)) ?? groups.set(zoneId(zone.item), []).get(zoneId(zone.item))!).push(zone);
    return [...groups.values()];
}

function groupEdits(edits: Placed<"edits">[]): Placed<"edits">[][] {
    let next = 0;
    return findStrokes(edits.map(({item}) => item)).map((count) => edits.slice(next, (next += count)));
}

const alone = <Item>(items: Item[]): Item[][] => items.map((item) => [item]);

export function listEntries(json: JsonText, bake: Bake | undefined, splitsStrokes: boolean): Entries {
    const list = <List extends ListName>(
        list: List,
        group: (all: Placed<List>[]) => Placed<List>[][],
        warning?: string,
    ) => {
        const suspects = new Set(
            bake?.notes.filter(({kind}) => kind === warning).map((note) => note.source ?? note.entry),
        );
        const included = (bake?.included?.[list] ?? []).flatMap((value, index) => {
            const item = readItem(list, value as Json);
            return item ? [{item, index, source: (value as {source: string}).source}] : [];
        });
        return [...group(readList(json, list)), ...group(included)].map((parts) => ({
            list,
            items: parts.map(({item}) => item),
            indices: parts.map(({index}) => index),
            source: parts[0].source,
            isSuspect: parts.some(({source, index}) => suspects.has(source ?? index)),
        }));
    };
    return {
        zones: list("zones", groupZones),
        edits: list("edits", splitsStrokes ? alone : groupEdits, "stale_edit"),
        spawns: list("spawns", alone),
        links: list("links", alone, "loose_link"),
    };
}

export function selectionOf(entry: Entry): Selection {
    return {
        list: entry.list,
        key: entry.list === "zones" ? zoneId(entry.items[0]) : entry.indices[0],
        isIncluded: !!entry.source,
    };
}

export function findEntry(entries: Entries, {list, key, isIncluded = false}: Selection): Entry | undefined {
    const has = (entry: Entry) =>
        entry.list === "zones" ? zoneId(entry.items[0]) === key : entry.indices.includes(key as number);
    return (entries[list] as Entry[]).find((entry) => !!entry.source === isIncluded && has(entry));
}
