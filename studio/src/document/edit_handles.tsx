import {useSignal} from "@preact/signals";
import {Move} from "lucide-preact";
import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import {Ray, Vector3} from "three";
import type {Point} from "voxspan";
import type {Drag, Pointer} from "../stage/gestures";
import {BoxOutline, Handle} from "../stage/markers";
import type {Stage} from "../stage/stage";
import {boundsOfEdits, type HandEdit} from "./hand_edits";
import {Skin, type Bounds} from "./previews";
import {tidy} from "./values";
import {editColour} from "./voxel_tool";
import {documentWords as words} from "./words";
import "./document.css";

/** In cells: the farthest that one drag pulls a side. */
const PULL_MAX = 2048;

interface EditHandlesProps {
    stage: Stage;
    /** One edit, or those of a stroke. */
    edits: HandEdit[];
    /** Gets a box for each. Without it they are only shown. */
    onChange?: (boxes: Bounds[]) => void;
}

/** How far along an axis from a point the line of sight passes. */
function pullAlong(stage: Stage, pointer: Pointer, at: Point, axis: number): number {
    const {from, to} = stage.rayAt(pointer);
    const sight = new Ray(new Vector3(...from), new Vector3(...to).sub(new Vector3(...from)).normalize());
    const end = (cells: number) =>
        new Vector3(...at).setComponent(axis, at[axis] + cells * stage.level.peek()!.info.cell);
    const nearest = new Vector3();
    sight.distanceSqToSegment(end(-PULL_MAX), end(PULL_MAX), undefined, nearest);
    return nearest.getComponent(axis) - at[axis];
}

/** Shows edits, with a handle that moves them in plan and, for one box, a handle on each side. They go by whole cells. */
export function EditHandles({stage, edits, onChange}: EditHandlesProps): JSX.Element {
    const dragged = useSignal<Bounds[] | undefined>(undefined);
    const boxes: Bounds[] = dragged.value ?? edits;
    const colour = editColour(edits[0]);
    const {min, max} = boundsOfEdits(boxes);
    const {up} = stage.frame;
    const {cell} = stage.level.value!.info;
    const middle = min.map((at, axis) => (at + max[axis]) / 2) as Point;
    const sideOf = (corner: Point, axis: number) =>
        middle.map((at, each) => (each === axis ? corner[axis] : at)) as Point;
    const whole = (length: number): number => Math.round(length / cell) * cell;

    const drag = (reshape: (pointer: Pointer) => Bounds[] | undefined) => (): Drag => ({
        move: (pointer) => void (dragged.value = reshape(pointer) ?? dragged.peek()),
        end() {
            if (dragged.peek()) onChange?.(dragged.peek()!);
            dragged.value = undefined;
        },
        cancel: () => void (dragged.value = undefined),
    });
    const move = drag((pointer) => {
        const at = stage.pickAtHeight(pointer, max[up]);
        const shift = (point: Point) =>
            point.map((old, axis) => (axis === up ? old : tidy(old + whole(at![axis] - middle[axis])))) as Point;
        return at ? edits.map((edit) => ({min: shift(edit.min), max: shift(edit.max)})) : undefined;
    });
    const resize = (end: "min" | "max", axis: number) =>
        drag((pointer) => {
            const box: Bounds = {min: [...min], max: [...max]};
            const pulled = box[end][axis] + whole(pullAlong(stage, pointer, sideOf(box[end], axis), axis));
            box[end][axis] = tidy(
                end === "min" ? Math.min(pulled, max[axis] - cell) : Math.max(pulled, min[axis] + cell),
            );
            return [box];
        });

    const preview = useMemo(() => ({boxes, colour, opacity: 0.15}), [boxes, colour]);
    return (
        <>
            <BoxOutline {...{stage, min, max, colour}} opacity={0} />
            <Skin {...{stage, preview}} />
            {onChange && (
                <Handle {...{stage, colour}} shape="pin" at={sideOf(max, up)} label={words.move} onDrag={move}>
                    <Move size={14} />
                </Handle>
            )}
            <div class="minor">
                {onChange &&
                    boxes.length === 1 &&
                    (["min", "max"] as const).flatMap((end) =>
                        [0, 1, 2].map((axis) => (
                            <Handle
                                {...{stage, colour}}
                                at={sideOf(boxes[0][end], axis)}
                                label={`${words.resize} ${end === "min" ? "−" : "+"}${"xyz"[axis]}`}
                                onDrag={resize(end, axis)}
                            />
                        )),
                    )}
            </div>
        </>
    );
}
