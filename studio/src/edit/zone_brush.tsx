import {Brush, Eraser} from "lucide-preact";
import type {JSX} from "preact";
import {FloorBrush} from "../document/floor_brush";
import type {Floor} from "../document/floors";
import type {Ground} from "../document/ground";
import {BrushSize} from "../document/voxel_options";
import {documentWords} from "../document/words";
import {toast} from "../shell/messages";
import {useShortcuts} from "../shell/shortcuts";
import {Segments, Select, TextField} from "../shell/widgets";
import {PLAIN, zoneColour} from "../stage/colouring";
import type {Pointer} from "../stage/gestures";
import type {Desk} from "./desk";
import type {EntryOf} from "./entries";
import {editWords as words} from "./words";
import {eraseZone, paintZone, partsOf} from "./zones";

/** The selected zone, if it is the scene's own. */
function targetOf(desk: Desk): EntryOf<"zones"> | undefined {
    const entry = desk.selected.value;
    return entry?.list === "zones" && !entry.source ? entry : undefined;
}

export function ZoneBrush({desk}: {desk: Desk}): JSX.Element {
    const {stage, editor} = desk;
    const zone = targetOf(desk)?.items[0] ?? desk.newZone;
    const erases = (start: Pointer): boolean => desk.erases.peek() !== start.alt;
    const outlines = (): number => partsOf(editor.draft.json.peek(), zone).filter(({item}) => item.polygon).length;
    const apply = (floors: Floor[], {grid}: Ground, start: Pointer): void => {
        if (erases(start) && !partsOf(editor.draft.json.peek(), zone).length) return toast(words.pickToErase);
        const before = outlines();
        if (!editor.change((json) => (erases(start) ? eraseZone : paintZone)(json, grid, zone, floors))) return;
        if (outlines() < before) toast(words.outlineLost);
        desk.selectZone(zone);
    };
    const colour = (start: Pointer): number => (erases(start) ? PLAIN : zoneColour(zone.name));
    return <FloorBrush {...{stage, editor, colour}} size={desk.voxels.size.value} onStroke={apply} />;
}

export function NewZoneName({desk}: {desk: Desk}): JSX.Element {
    return (
        <TextField
            label={documentWords.name}
            value={desk.newZone.name}
            onChange={(name) => (desk.zoneName.value = name.trim())}
        />
    );
}

export function ZoneBrushOptions({desk}: {desk: Desk}): JSX.Element {
    const {erases} = desk;
    const target = targetOf(desk);
    const zones = desk.entries.value.zones
        .filter(({source}) => !source)
        .map((entry) => ({value: entry, label: entry.items[0].name}));
    const actions = [
        {value: false, label: words.paint, icon: Brush},
        {value: true, label: words.erase, icon: Eraser},
    ];
    useShortcuts([{keys: "E", label: words.flip, run: () => (erases.value = !erases.value)}]);
    return (
        <>
            <Segments
                label={words.flip}
                options={actions}
                value={erases.value}
                onChange={(value) => (erases.value = value)}
            />
            <BrushSize stage={desk.stage} size={desk.voxels.size} />
            <Select<EntryOf<"zones"> | undefined>
                label={words.zone}
                options={[{value: undefined, label: words.newZone}, ...zones]}
                value={target}
                onChange={(entry) => desk.select(entry)}
            />
            {!target && <NewZoneName desk={desk} />}
        </>
    );
}
