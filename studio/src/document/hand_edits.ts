// The items of an "edits" list, which scenes and pieces share, and how gestures become them.
import type {Point} from "voxspan";
import {findBands, padded, type Floor} from "./floors";
import type {Grid} from "./grid";
import {isObject, type Json} from "./values";

export const OPS = ["add", "carve", "raise", "repaint"] as const;
export const LAYERS = ["ground", "air_wall", "water"] as const;

export type LayerName = (typeof LAYERS)[number];

export type HandEdit = {
    name?: string;
    op: (typeof OPS)[number];
    layer?: LayerName;
    material?: string;
    amount?: number;
    min: Point;
    max: Point;
};

export function isNumbers(value: Json | undefined, length: number): boolean {
    return Array.isArray(value) && value.length === length && value.every((part) => typeof part === "number");
}

export const isPoint = (value: Json | undefined) => isNumbers(value, 3);

export function isHandEdit(item: Json | undefined): boolean {
    if (!isObject(item) || !OPS.some((op) => op === item.op) || !isPoint(item.min) || !isPoint(item.max)) return false;
    return typeof (item.material ?? "") === "string" && typeof (item.amount ?? 0) === "number";
}

/** In metres: how far a top may move, as its mesh changes, and stay in its box. */
const ROOM = 0.5;

/** Few boxes that hold the tops of these floors and no others. */
export function editFloors(grid: Grid, floors: readonly Floor[], edit: Omit<HandEdit, "min" | "max">): HandEdit[] {
    // A second stroke may be made before the first has been baked.
    const room = grid.steps(ROOM) + Math.abs(grid.stepAt(edit.amount ?? 0));
    const bands = findBands(floors);
    // No top may be moved into a box that is yet to come.
    if ((edit.amount ?? 0) > 0) bands.reverse();
    return bands.flatMap((band) => {
        const heights = padded(band, room, room, grid.steps(ROOM / 2));
        return band.rects.map((rect) => ({...edit, ...grid.box(rect, heights)}));
    });
}

export function boundsOfEdits(edits: readonly {min: Point; max: Point}[]): {min: Point; max: Point} {
    return edits.reduce((a, b) => ({
        min: a.min.map((value, axis) => Math.min(value, b.min[axis])) as Point,
        max: a.max.map((value, axis) => Math.max(value, b.max[axis])) as Point,
    }));
}

/** The lengths of the runs of edits that are alike and touch, as the boxes of one stroke do. */
export function findStrokes(edits: readonly HandEdit[]): number[] {
    const strokes: {kind: string; min: Point; max: Point; count: number}[] = [];
    for (const {name, op, layer, material, amount, min, max} of edits) {
        let stroke = {kind: JSON.stringify([name, op, layer, material, amount]), min, max, count: 1};
        const joins = (other?: typeof stroke) =>
            other?.kind === stroke.kind &&
            [0, 1, 2].every((axis) => other.min[axis] <= stroke.max[axis] && stroke.min[axis] <= other.max[axis]);
        while (joins(strokes.at(-1))) {
            const other = strokes.pop()!;
            stroke = {...stroke, ...boundsOfEdits([stroke, other]), count: stroke.count + other.count};
        }
        strokes.push(stroke);
    }
    return strokes.map((stroke) => stroke.count);
}
