import {useSignal} from "@preact/signals";
import {Trash2} from "lucide-preact";
import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import type {Point} from "voxspan";
import {Ground} from "../document/ground";
import {tidy} from "../document/values";
import {Dock} from "../shell/layout";
import {toast} from "../shell/messages";
import {useShortcuts} from "../shell/shortcuts";
import {Button} from "../shell/widgets";
import {between} from "../stage/bows";
import {zoneColour} from "../stage/colouring";
import type {Drag, Pointer} from "../stage/gestures";
import {Handle, Line} from "../stage/markers";
import type {Desk} from "./desk";
import {drape} from "./places";
import type {Zone} from "./scene";
import {editWords as words} from "./words";

/** An outline with more corners was not drawn by hand, and is only shown. */
const HANDLES_MAX = 256;

function DeletePoint({onDelete}: {onDelete: () => void}): JSX.Element {
    useShortcuts([{keys: "Backspace", run: onDelete}]);
    return (
        <Dock>
            <div class="buttons card floating">
                <Button tone="danger" icon={Trash2} label={words.deletePoint} keys="Delete" onClick={onDelete} />
            </div>
        </Dock>
    );
}

/** The polygon of a zone's part. With its `index` in the scene's list, its points can be dragged, added and deleted. */
export function OutlineHandles({
    desk,
    part,
    index,
}: {
    desk: Desk;
    part: Zone & {polygon: number[][]};
    index?: number;
}): JSX.Element {
    const {stage, editor} = desk;
    const {frame, level} = stage;
    const corners = useMemo(() => drape(new Ground(stage), part, part.polygon), [part, level.value]);
    const dragged = useSignal<Point[] | undefined>(undefined);
    const chosen = useSignal<number | undefined>(undefined);
    const points = dragged.value ?? corners;
    const colour = zoneColour(part.name);
    const path = ["zones", index ?? -1, "polygon"];

    const snap = (point: Point): Point => {
        const {cell} = level.peek()!.info;
        return point.map((at, axis) => (axis === frame.up ? at : tidy(Math.round(at / cell) * cell))) as Point;
    };
    /** Over another storey, it keeps its height. */
    const follow = (pointer: Pointer, from: Point): Point | null => {
        const hit = stage.pick(pointer)?.point;
        const [low, high] = part.heights ?? [-Infinity, Infinity];
        return hit && low <= hit[frame.up] && hit[frame.up] <= high ? hit : stage.pickAtHeight(pointer, from[frame.up]);
    };
    const write = (place: number, inserts: boolean, point: Point): void => {
        editor.change((json) =>
            inserts ? json.splice(path, place, 0, [frame.plan(point)]) : json.set([...path, place], frame.plan(point)),
        );
        chosen.value = place;
    };
    const drag = (place: number, inserts: boolean, from: Point) => (): Drag => ({
        move(pointer) {
            const point = follow(pointer, from);
            if (point)
                dragged.value = [
                    ...corners.slice(0, place),
                    snap(point),
                    ...corners.slice(inserts ? place : place + 1),
                ];
        },
        end() {
            if (dragged.peek()) write(place, inserts, dragged.peek()![place]);
            dragged.value = undefined;
        },
        cancel: () => void (dragged.value = undefined),
    });
    // One stays chosen, so that a second Delete does not take the whole zone.
    const remove = (): void => {
        const place = chosen.peek()!;
        if (corners.length <= 3) return toast(words.threePoints);
        editor.change((json) => json.remove([...path, place]));
        chosen.value = Math.max(0, place - 1);
    };

    const hasHandles = index !== undefined && corners.length <= HANDLES_MAX;
    const middles =
        hasHandles && !dragged.value
            ? corners.map((at, place) => between(at, corners[(place + 1) % corners.length]))
            : [];
    return (
        <>
            <Line stage={stage} points={points.length ? [...points, points[0]] : []} colour={0xffffff} width={2.5} />
            <div class="minor">
                {middles.map((at, place) => (
                    <Handle
                        {...{stage, at, colour}}
                        label={words.insertPoint(place + 1)}
                        onTap={() => write(place + 1, true, snap(at))}
                        onDrag={drag(place + 1, true, at)}
                    />
                ))}
            </div>
            {hasHandles &&
                points.map((at, place) => (
                    <Handle
                        {...{stage, at, colour}}
                        label={words.point(place + 1)}
                        selected={chosen.value === place}
                        onTap={() => (chosen.value = chosen.peek() === place ? undefined : place)}
                        onDrag={drag(place, false, at)}
                    />
                ))}
            {hasHandles && points[chosen.value ?? -1] && <DeletePoint onDelete={remove} />}
        </>
    );
}
