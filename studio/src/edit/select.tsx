// The tool that picks what is there, and the markers of the scene's items.
import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import {Layer, type Point} from "voxspan";
import {EditHandles} from "../document/edit_handles";
import {Ground} from "../document/ground";
import type {Bounds} from "../document/previews";
import {Hint} from "../shell/layout";
import type {Pointer} from "../stage/gestures";
import {useOverride, useTool} from "../stage/hooks";
import {Label} from "../stage/markers";
import type {Desk} from "./desk";
import type {Entry, EntryOf} from "./entries";
import {LinkMarker, SpawnMarker} from "./landmarks";
import {OutlineHandles} from "./outline_handles";
import {labelPlace} from "./places";
import {editWords as words} from "./words";

/** Of each list, only so many have a marker, besides the selected one. */
const MARKERS_MAX = 100;

/** The edits that made what is pointed at, the latest first, and then the zones there. */
function entriesAt(desk: Desk, pointer: Pointer): Entry[] {
    const {stage} = desk;
    const hit = stage.pick(pointer);
    if (!hit) return [];
    const ground = new Ground(stage);
    const {edits, zones} = desk.entries.peek();
    const margin = ground.grid.step / 2;
    const holds = ({min, max}: Bounds, point: Point) =>
        point.every((at, axis) => min[axis] - margin <= at && at <= max[axis] + margin);
    const floor = ground.pick(pointer)?.floor;
    const names = floor
        ? stage.level
              .peek()!
              .query.zones(ground.middleOf(floor))
              .map(({name}) => name)
        : [];
    const made = edits.filter(({items}) =>
        items.some(
            (edit) =>
                holds(edit, hit.point) ||
                (edit.amount && holds(edit, stage.frame.raised(hit.point, -edit.amount / stage.frame.metre))),
        ),
    );
    return [...made.reverse(), ...zones.filter(({items}) => names.includes(items[0].name))];
}

/** Another tap on one spot takes the next of the things there. */
export function SelectTool({desk}: {desk: Desk}): JSX.Element {
    const selected = desk.selected.value;
    const showsWalls = selected?.list === "edits" && selected.items[0].layer === "air_wall";
    useOverride(desk.stage.terrain.shownLayers, Layer.ground | Layer.water | (showsWalls ? Layer.airWall : 0));
    useTool(desk.stage, {
        tap(pointer) {
            const entries = entriesAt(desk, pointer);
            desk.select(entries[(entries.indexOf(desk.selected.peek()!) + 1) % entries.length]);
        },
    });
    if (selected?.list === "edits" && !selected.source)
        return <Hint>{selected.items.length > 1 ? words.strokeHint : words.boxHint}</Hint>;
    return <Hint>{hasOutline(selected) ? words.pointsHint : words.selectHint}</Hint>;
}

export const hasOutline = (entry: Entry | undefined): boolean =>
    entry?.list === "zones" && !entry.source && entry.items.some(({polygon}) => polygon);

function ZoneLabel({desk, entry}: {desk: Desk; entry: EntryOf<"zones">}): JSX.Element | null {
    const {stage} = desk;
    const at = useMemo(() => labelPlace(new Ground(stage), entry), [entry, stage.level.value]);
    if (!at) return null;
    return <Label {...{stage, at}}>{entry.items[0].name}</Label>;
}

export function Markers({desk}: {desk: Desk}): JSX.Element {
    const {zones, spawns, links} = desk.entries.value;
    const selected = desk.selected.value;
    const shown = <Some extends Entry>(entries: Some[]): Some[] =>
        entries.filter((entry, index) => desk.shows(entry.list) && (index < MARKERS_MAX || entry === selected));
    const hasHandles = !selected?.source && desk.tool.value !== "zone";
    return (
        <>
            {shown(zones).map((entry) => (
                <ZoneLabel {...{desk, entry}} />
            ))}
            {shown(links).map((entry) => (
                <LinkMarker {...{desk, entry}} />
            ))}
            {shown(spawns).map((entry) => (
                <SpawnMarker {...{desk, entry}} />
            ))}
            {selected?.list === "zones" &&
                selected.items.map(
                    (part, place) =>
                        part.polygon && (
                            <OutlineHandles
                                key={selected.indices[place]}
                                desk={desk}
                                part={part as Required<typeof part>}
                                index={hasHandles ? selected.indices[place] : undefined}
                            />
                        ),
                )}
            {selected?.list === "edits" && (
                <EditHandles
                    stage={desk.stage}
                    edits={selected.items}
                    onChange={
                        hasHandles
                            ? (boxes) =>
                                  desk.set(
                                      selected,
                                      boxes.map(({min, max}) => ({min, max})),
                                  )
                            : undefined
                    }
                />
            )}
        </>
    );
}
