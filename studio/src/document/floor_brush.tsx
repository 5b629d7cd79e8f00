import type {JSX} from "preact";
import type {Pointer} from "../stage/gestures";
import {useTool} from "../stage/hooks";
import type {Stage} from "../stage/stage";
import type {Editor} from "./editor";
import {floorKey, type Floor} from "./floors";
import {Ground} from "./ground";
import {topsOf, usePreviews} from "./previews";
import {isSwept, strokeTool, type Stroke} from "./stroke";

interface FloorBrushProps {
    stage: Stage;
    editor: Editor;
    /** Its width, in cells. */
    size: number;
    colour: (start: Pointer) => number;
    /** The preview floats by so many of the world's units. */
    lift?: number;
    onStroke: (floors: Floor[], ground: Ground, start: Pointer) => void;
}

/** A round brush that takes the floors of the storey under the pointer. */
export function FloorBrush({stage, editor, size, colour, lift = 0, onStroke}: FloorBrushProps): JSX.Element {
    const previews = usePreviews(stage, editor);
    const begin = (start: Pointer): Stroke | undefined => {
        const ground = new Ground(stage);
        const floors = new Map<string, Floor>();
        let last: ReturnType<Ground["pick"]>;
        const reach = (pointer: Pointer): void => {
            const next = ground.pick(pointer);
            const [before, radius] = [last, Math.max(size / 2, 0.5)];
            last = next;
            if (!next) return;
            // Where the pointer leaps from a roof to the street, nothing between is meant.
            const gap = before
                ? Math.hypot(before.place[0] - next.place[0], before.place[1] - next.place[1])
                : Infinity;
            const joins = before && gap <= size + 16 && Math.abs(before.floor.top - next.floor.top) <= ground.rise;
            const from = (joins ? before : next).place;
            for (const floor of ground.spread([next.floor], (x, z) => isSwept(x, z, from, next.place, radius)))
                floors.set(floorKey(floor), floor);
        };
        reach(start);
        if (!floors.size) return undefined;
        return {
            reach,
            show(isHover) {
                const boxes = topsOf(ground.grid, floors.values(), Math.max(0, ground.grid.stepAt(lift)));
                previews.show({boxes, colour: colour(start), opacity: isHover ? 0.55 : 0.85});
            },
            finish() {
                onStroke([...floors.values()], ground, start);
                previews.leave();
            },
        };
    };
    useTool(stage, strokeTool(begin, previews.show, true));
    return <>{previews.view}</>;
}
