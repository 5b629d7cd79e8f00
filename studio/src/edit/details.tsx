// The fields of the selected entry.
import {ArrowLeftRight, Crosshair, Trash2, X} from "lucide-preact";
import type {JSX} from "preact";
import {Ground} from "../document/ground";
import {Verbatim} from "../document/values";
import {EditFields, NumbersField} from "../document/voxel_options";
import {documentWords} from "../document/words";
import {toast} from "../shell/messages";
import {useShortcuts} from "../shell/shortcuts";
import {Button, Note, Switch, TextField} from "../shell/widgets";
import type {Desk} from "./desk";
import type {Entry, EntryOf} from "./entries";
import {moveSpawn} from "./landmarks";
import {titleOf} from "./lists";
import {boundsOfEntry, lookAtEntry} from "./places";
import {editWords as words} from "./words";

/** In metres, round its floors: the heights that a zone gets when it is first given some. */
const ROOM = {below: 1, above: 2};

function rename(desk: Desk, entry: Entry, name: string): void {
    const path = [entry.list, entry.indices[0]];
    // The name is what holds the parts together.
    if (!name && (entry.list === "zones" || entry.items.length > 1)) return;
    if (!Array.isArray(desk.editor.draft.json.peek().get(path))) desk.set(entry, {name: name || undefined});
    else if (name) desk.editor.change((json) => json.set(path, {name, at: json.quote(path)}));
    if (entry.list === "zones") desk.selectZone({name, data: entry.items[0].data});
}

function ZoneFields({desk, entry}: {desk: Desk; entry: EntryOf<"zones">}): JSX.Element {
    const {stage, editor} = desk;
    const {up, metre} = stage.frame;
    const [{name, data}] = entry.items;
    const disabled = !!entry.source;
    const spelt = disabled
        ? JSON.stringify(data)
        : editor.draft.json.value.quote(["zones", entry.indices[0], "data"])?.text;
    const setData = (text: string): void => {
        let typed;
        try {
            typed = text.trim() ? new Verbatim(text.trim()) : undefined;
        } catch {
            return toast(words.notJson, "warning");
        }
        desk.set(entry, {data: typed});
        desk.selectZone({name, data: typed?.value});
    };
    const limit = (): void => {
        const bounds = boundsOfEntry(new Ground(stage), entry);
        desk.set(entry, {
            heights: [(bounds?.min[up] ?? 0) - ROOM.below * metre, (bounds?.max[up] ?? 0) + ROOM.above * metre],
        });
    };
    return (
        <>
            <TextField
                label={words.data}
                placeholder="JSON"
                value={spelt?.replace(/\s*\n\s*/g, " ") ?? ""}
                disabled={disabled}
                onChange={setData}
            />
            <Switch
                label={words.allHeights}
                value={entry.items.every(({heights}) => !heights)}
                disabled={disabled}
                onChange={(isAll) => (isAll ? desk.set(entry, {heights: undefined}) : limit())}
            />
            {entry.items.map(
                ({heights}, place) =>
                    heights && (
                        <NumbersField
                            label={entry.items.length > 1 ? `${words.heights} ${place + 1}` : words.heights}
                            names={[words.lowest, words.highest]}
                            value={heights}
                            disabled={disabled}
                            onChange={(typed) =>
                                editor.change((json) =>
                                    json.set(
                                        ["zones", entry.indices[place], "heights"],
                                        typed.sort((a, b) => a - b),
                                    ),
                                )
                            }
                        />
                    ),
            )}
        </>
    );
}

function LinkFields({desk, entry}: {desk: Desk; entry: EntryOf<"links">}): JSX.Element {
    const [{from, to, both_ways}] = entry.items;
    const disabled = !!entry.source;
    return (
        <>
            <NumbersField
                label={documentWords.from}
                value={from}
                disabled={disabled}
                onChange={(from) => desk.set(entry, {from})}
            />
            <NumbersField
                label={documentWords.to}
                value={to}
                disabled={disabled}
                onChange={(to) => desk.set(entry, {to})}
            />
            <Switch
                label={words.bothWays}
                value={both_ways === true}
                disabled={disabled}
                onChange={(isBoth) => {
                    desk.bothWays.value = isBoth;
                    desk.set(entry, {both_ways: isBoth || undefined});
                }}
            />
            {!both_ways && !disabled && (
                <Button
                    icon={ArrowLeftRight}
                    label={words.reverse}
                    onClick={() => desk.set(entry, {from: to, to: from})}
                />
            )}
        </>
    );
}

function Fields({desk, entry}: {desk: Desk; entry: Entry}): JSX.Element {
    switch (entry.list) {
        case "zones":
            return <ZoneFields {...{desk, entry}} />;
        case "links":
            return <LinkFields {...{desk, entry}} />;
        case "spawns":
            return (
                <NumbersField
                    label={words.place}
                    value={entry.items[0].at}
                    onChange={(at) => moveSpawn(desk, entry, at)}
                />
            );
        case "edits":
            return (
                <EditFields
                    stage={desk.stage}
                    edits={entry.items}
                    disabled={!!entry.source}
                    onChange={(keys) => desk.set(entry, keys)}
                />
            );
    }
}

export function Details({desk, entry}: {desk: Desk; entry: Entry}): JSX.Element {
    const {source} = entry;
    const kind = {zones: words.zone, spawns: words.spawn, links: words.link, edits: undefined}[entry.list];
    useShortcuts([{keys: "Backspace", run: () => desk.remove(entry)}]);
    return (
        <div class="details" role="group" aria-label={titleOf(desk, entry)}>
            <header>
                <strong>{kind ?? (entry.list === "edits" && documentWords[entry.items[0].op])}</strong>
                <Button
                    bare
                    icon={Crosshair}
                    label={words.look}
                    keys="."
                    onClick={() => lookAtEntry(new Ground(desk.stage), entry)}
                />
                {!source && (
                    <Button
                        bare
                        tone="danger"
                        icon={Trash2}
                        label={words.delete}
                        keys="Delete"
                        onClick={() => desk.remove(entry)}
                    />
                )}
                <Button bare icon={X} label={words.deselect} keys="Escape" onClick={() => desk.select(undefined)} />
            </header>
            {source && <Note>{words.inSideFile(source)}</Note>}
            {entry.isSuspect && <Note tone="warning">{entry.list === "edits" ? words.stale : words.loose}</Note>}
            <TextField
                label={documentWords.name}
                value={entry.items[0].name ?? ""}
                placeholder={words.unnamed}
                disabled={!!source}
                onChange={(name) => rename(desk, entry, name.trim())}
            />
            <Fields {...{desk, entry}} />
        </div>
    );
}
