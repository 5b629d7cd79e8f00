// Spawns and links: their markers, and the tools that place them.
import {useSignal} from "@preact/signals";
import {PersonStanding} from "lucide-preact";
import type {JSX} from "preact";
import type {Point} from "voxspan";
import {Ground} from "../document/ground";
import {Dock, Hint} from "../shell/layout";
import {toast} from "../shell/messages";
import {Button} from "../shell/widgets";
import {linkLines, onBow} from "../stage/bows";
import type {Drag, Pointer} from "../stage/gestures";
import {useTool} from "../stage/hooks";
import {Handle, Label, Line} from "../stage/markers";
import type {Stage} from "../stage/stage";
import type {Desk} from "./desk";
import type {EntryOf} from "./entries";
import {editWords as words} from "./words";

const SPAWN_COLOUR = 0x6fdc9a;
const LINK_COLOUR = 0xf3c160;

/** The middle of the floor's cell that is pointed at. */
function spotAt(stage: Stage, pointer: Pointer | null): Point | undefined {
    const ground = new Ground(stage);
    const floor = pointer && ground.pick(pointer)?.floor;
    return floor ? ground.middleOf(floor) : undefined;
}

/** A point that can be dragged over the floors. */
function useSpot(stage: Stage, resting: Point, onDrop: (at: Point) => void) {
    const dragged = useSignal<Point | undefined>(undefined);
    const drag: Drag = {
        move: (pointer) => void (dragged.value = spotAt(stage, pointer) ?? dragged.peek()),
        end() {
            if (dragged.peek()) onDrop(dragged.peek()!);
            dragged.value = undefined;
        },
        cancel: () => void (dragged.value = undefined),
    };
    return {at: dragged.value ?? resting, drag};
}

export function moveSpawn(desk: Desk, {indices: [index]}: EntryOf<"spawns">, at: Point): void {
    desk.editor.change((json) =>
        json.set(Array.isArray(json.get(["spawns", index])) ? ["spawns", index] : ["spawns", index, "at"], at),
    );
}

export function SpawnMarker({desk, entry}: {desk: Desk; entry: EntryOf<"spawns">}): JSX.Element {
    const {stage} = desk;
    const {name} = entry.items[0];
    const {at, drag} = useSpot(stage, entry.items[0].at, (to) => moveSpawn(desk, entry, to));
    return (
        <>
            <Handle
                {...{stage, at}}
                shape="pin"
                colour={SPAWN_COLOUR}
                label={`${words.spawn}: ${name || words.unnamed}`}
                selected={desk.selected.value === entry}
                onTap={() => desk.select(entry)}
                onDrag={() => (desk.select(entry), drag)}
            >
                <PersonStanding size={17} />
            </Handle>
            {name && (
                <div class="over-pin">
                    <Label {...{stage, at}}>{name}</Label>
                </div>
            )}
        </>
    );
}

function Arc({
    stage,
    from,
    to,
    bothWays,
    isBold,
}: {
    stage: Stage;
    from: Point;
    to: Point;
    bothWays: boolean;
    isBold: boolean;
}): JSX.Element {
    return (
        <>
            {linkLines(stage.frame, from, to, bothWays).map((points) => (
                <Line {...{stage, points}} colour={LINK_COLOUR} width={isBold ? 4 : 2.5} />
            ))}
        </>
    );
}

export function LinkMarker({desk, entry}: {desk: Desk; entry: EntryOf<"links">}): JSX.Element {
    const {stage} = desk;
    const [link] = entry.items;
    const name = link.name || words.link;
    const isSelected = desk.selected.value === entry;
    const from = useSpot(stage, link.from, (at) => desk.set(entry, {from: at}));
    const to = useSpot(stage, link.to, (at) => desk.set(entry, {to: at}));
    return (
        <>
            <Arc stage={stage} from={from.at} to={to.at} bothWays={link.both_ways === true} isBold={isSelected} />
            {[from, to].map((end) => (
                <Handle
                    stage={stage}
                    at={end.at}
                    colour={LINK_COLOUR}
                    label={end === from ? words.startOf(name) : words.endOf(name)}
                    selected={isSelected}
                    onTap={() => desk.select(entry)}
                    onDrag={entry.source ? undefined : () => (desk.select(entry), end.drag)}
                />
            ))}
            {link.name && (
                <Label stage={stage} at={onBow(stage.frame, from.at, to.at, 0.5)} colour={LINK_COLOUR}>
                    {link.name}
                </Label>
            )}
        </>
    );
}

export function SpawnTool({desk}: {desk: Desk}): JSX.Element {
    useTool(desk.stage, {
        cursor: "crosshair",
        tap(pointer) {
            const at = spotAt(desk.stage, pointer);
            if (at) desk.add("spawns", "spawn", {at});
            else toast(words.noFloor);
        },
    });
    return <Hint>{words.spawnHint}</Hint>;
}

/** Two taps, so that the view can be turned between them. */
export function LinkTool({desk}: {desk: Desk}): JSX.Element {
    const {stage, bothWays} = desk;
    const start = useSignal<Point | undefined>(undefined);
    const cursor = useSignal<Point | undefined>(undefined);
    useTool(stage, {
        cursor: "crosshair",
        hover: (pointer) => void (cursor.value = start.peek() && spotAt(stage, pointer)),
        tap(pointer) {
            const [from, to] = [start.peek(), spotAt(stage, pointer)];
            if (!to) return toast(words.noFloor);
            if (`${to}` === `${from}`) return;
            if (from) desk.add("links", "link", {from, to, both_ways: bothWays.peek() || undefined});
            else desk.select(undefined);
            start.value = from ? undefined : to;
            cursor.value = undefined;
        },
    });
    if (!start.value) return <Hint>{words.linkHint}</Hint>;
    return (
        <>
            <Handle stage={stage} at={start.value} colour={LINK_COLOUR} label={words.startOf(words.link)} selected />
            {cursor.value && (
                <Arc stage={stage} from={start.value} to={cursor.value} bothWays={bothWays.value} isBold />
            )}
            <Hint>{words.linkEndHint}</Hint>
            <Dock>
                <div class="buttons card floating">
                    <Button label={words.cancel} keys="Escape" onClick={() => (start.value = undefined)} />
                </div>
            </Dock>
        </>
    );
}
