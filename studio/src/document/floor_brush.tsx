import type {JSX} from "preact";
import type {Pointer} from "../stage/gestures";
import {useTool} from "../stage/hooks";
import type {Stage} from "../stage/stage";
import type {Editor} from "./editor";
import {floorKey, type Floor} from "./floors";
import {Ground, type Spot} from "./ground";
import {topsOf, usePreviews, type Bounds} from "./previews";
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

/** In metres: a floor that is farther above or below the last, and not joined to it, is another storey's. */
const STOREY = 1.5;
/** In cells: the longest gap between two dabs that is filled. */
const GAP_MAX = 256;

/** The floors that a stroke has covered. It follows stairs and slopes, but passes under roofs and over streets. */
class Trail {
    readonly floors = new Map<string, Floor>();
    /** Those that have not been shown yet. */
    readonly fresh: Floor[] = [];

    constructor(
        private readonly ground: Ground,
        private last: Spot,
        private readonly radius: number,
    ) {
        this.take(last, this.sweep(last, last));
    }

    reach(pointer: Pointer): void {
        const {ground} = this;
        if (!this.goTo(ground.pick(pointer))) this.goTo(ground.pickAtHeight(pointer, this.last.floor.top));
    }

    private goTo(next: Spot | undefined): boolean {
        if (!next) return false;
        const {floor, place} = this.last;
        const isNear = Math.hypot(place[0] - next.place[0], place[1] - next.place[1]) <= GAP_MAX;
        const swept = isNear ? this.sweep(this.last, next) : [];
        const isJoined = swept.some(
            ({x, z, top}) => x === next.floor.x && z === next.floor.z && top === next.floor.top,
        );
        if (!isJoined && Math.abs(floor.top - next.floor.top) > this.ground.grid.steps(STOREY)) return false;
        this.take(next, isJoined ? swept : this.sweep(next, next));
        return true;
    }

    private sweep(from: Spot, to: Spot): Floor[] {
        return this.ground.spread([from.floor], (x, z) => isSwept(x, z, from.place, to.place, this.radius));
    }

    private take(spot: Spot, floors: Floor[]): void {
        this.last = spot;
        for (const floor of floors) {
            if (!this.floors.has(floorKey(floor))) this.fresh.push(floor);
            this.floors.set(floorKey(floor), floor);
        }
    }
}

/** A round brush that takes the floors of the storey on which it is put down. */
export function FloorBrush({stage, editor, size, colour, lift = 0, onStroke}: FloorBrushProps): JSX.Element {
    const previews = usePreviews(stage, editor);
    const begin = (start: Pointer): Stroke | undefined => {
        const ground = new Ground(stage);
        const first = ground.pick(start);
        if (!first) return undefined;
        const trail = new Trail(ground, first, size / 2);
        let boxes: Bounds[] = [];
        return {
            reach: (pointer) => trail.reach(pointer),
            show(isHover) {
                boxes = [
                    ...boxes,
                    ...topsOf(ground.grid, trail.fresh.splice(0), Math.max(0, ground.grid.stepAt(lift))),
                ];
                previews.show({boxes, colour: colour(start), opacity: isHover ? 0.55 : 0.85});
            },
            finish() {
                onStroke([...trail.floors.values()], ground, start);
                previews.leave();
            },
        };
    };
    useTool(stage, strokeTool(begin, previews.show, true));
    return <>{previews.view}</>;
}
