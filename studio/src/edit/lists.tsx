import {useSignal} from "@preact/signals";
import {
    ArrowUpFromLine,
    Lock,
    PaintBucket,
    PersonStanding,
    Pickaxe,
    Spline,
    SquarePlus,
    TriangleAlert,
    type LucideIcon,
} from "lucide-preact";
import type {JSX} from "preact";
import {Ground} from "../document/ground";
import {describeEdit} from "../document/voxel_options";
import {Section} from "../shell/layout";
import {Button, Item, Note, Switch} from "../shell/widgets";
import {zoneColour} from "../stage/colouring";
import type {Desk} from "./desk";
import type {Entry} from "./entries";
import {lookAtEntry} from "./places";
import type {ListName} from "./scene";
import {editWords as words} from "./words";

const PAGE = 50;

export const ICONS = {
    add: SquarePlus,
    carve: Pickaxe,
    raise: ArrowUpFromLine,
    repaint: PaintBucket,
    spawns: PersonStanding,
    links: Spline,
};

export function titleOf(desk: Desk, entry: Entry): string {
    return (
        entry.items[0].name ||
        (entry.list === "edits" ? describeEdit(entry.items[0], desk.stage.frame.unit) : words.unnamed)
    );
}

function iconOf(entry: Entry): LucideIcon | undefined {
    if (entry.source || entry.isSuspect) return entry.source ? Lock : TriangleAlert;
    return entry.list === "zones" ? undefined : ICONS[entry.list === "edits" ? entry.items[0].op : entry.list];
}

function detailOf(entry: Entry): string | undefined {
    if (entry.source) return words.readOnly;
    if (entry.list === "links") return entry.items[0].both_ways ? words.bothWays : words.oneWay;
    return entry.items.length > 1
        ? (entry.list === "zones" ? words.parts : words.boxes)(entry.items.length)
        : undefined;
}

function List({desk, list}: {desk: Desk; list: ListName}): JSX.Element {
    const entries: Entry[] = desk.entries.value[list];
    const limit = useSignal(PAGE);
    const {splitsStrokes} = desk;
    const choose = (entry: Entry): void => {
        desk.select(entry);
        if (desk.stage.level.peek()) lookAtEntry(new Ground(desk.stage), entry);
    };
    return (
        <Section title={words[list]} count={entries.length}>
            {entries.slice(0, limit.value).map((entry) => (
                <Item
                    label={titleOf(desk, entry)}
                    detail={detailOf(entry)}
                    icon={iconOf(entry)}
                    colour={entry.list === "zones" ? zoneColour(entry.items[0].name) : undefined}
                    selected={desk.selected.value === entry}
                    onClick={() => choose(entry)}
                />
            ))}
            {!entries.length && <Note>{words.none}</Note>}
            {entries.length > limit.value && (
                <Button
                    label={words.more(Math.min(limit.value, entries.length - limit.value))}
                    onClick={() => (limit.value *= 2)}
                />
            )}
            {list === "edits" && (splitsStrokes.value || entries.some(({items}) => items.length > 1)) && (
                <Switch
                    label={words.eachBox}
                    value={splitsStrokes.value}
                    onChange={(value) => (splitsStrokes.value = value)}
                />
            )}
        </Section>
    );
}

export function Lists({desk, lists}: {desk: Desk; lists: ListName[]}): JSX.Element {
    return (
        <>
            {lists.map((list) => (
                <List key={list} {...{desk, list}} />
            ))}
        </>
    );
}
