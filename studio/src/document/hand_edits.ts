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

/** Such as "zone 3", with the least number that is free. */
export function freeName(stem: string, taken: readonly (string | undefined)[]): string {
    const names = new Set(taken);
    let number = 1;
    while (names.has(`${stem} ${number}`)) number++;
    return `${stem} ${number}`;
}

/** Gives the boxes of one gesture a name that none of `others` has, by which they stay together. One box needs none. */
export function nameStroke(edits: HandEdit[], others: readonly HandEdit[]): HandEdit[] {
    if (edits.length < 2) return edits;
    const name = freeName(
        edits[0].material ?? edits[0].op,
        others.map((edit) => edit.name),
    );
    return edits.map((edit) => ({name, ...edit}));
}

/** The lengths of the runs of edits that have one name and differ only in their boxes. */
export function findStrokes(edits: readonly HandEdit[]): number[] {
    const kinds = edits.map(({name, op, layer, material, amount}) =>
        JSON.stringify([name, op, layer, material, amount]),
    );
    const counts: number[] = [];
    edits.forEach(({name}, index) =>
        name && kinds[index] === kinds[index - 1] ? counts[counts.length - 1]++ : counts.push(1),
    );
    return counts;
}
