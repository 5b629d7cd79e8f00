import type {Point} from "voxspan";
import type {Rect} from "./rects";
import {tidy} from "./values";

/** Which of a point's numbers is its height and which the plan's second, and the units in a metre. */
interface Axes {
    up: 1 | 2;
    across: 1 | 2;
    metre: number;
}

/** Between the numbers of a file, which are in its frame, and cells and steps. */
export class Grid {
    constructor(
        readonly axes: Axes,
        readonly cell: number,
        readonly step: number,
    ) {}

    /** The whole steps in so many metres, and at least one. */
    steps(metres: number): number {
        return Math.max(1, Math.round((metres * this.axes.metre) / this.step));
    }

    stepAt(height: number): number {
        return Math.round(height / this.step);
    }

    height(steps: number): number {
        return tidy(steps * this.step);
    }

    /** In cells, with their fractions. */
    place(point: Readonly<Point>): [number, number] {
        return [point[0] / this.cell, point[this.axes.across] / this.cell];
    }

    /** From cells and steps, which may have fractions. */
    point(x: number, steps: number, z: number): Point {
        const [along, height, across] = [tidy(x * this.cell), this.height(steps), tidy(z * this.cell)];
        return this.axes.up === 1 ? [along, height, across] : [along, across, height];
    }

    box([x, z, endX, endZ]: Rect, [low, high]: [number, number]): {min: Point; max: Point} {
        return {min: this.point(x, low, z), max: this.point(endX, high, endZ)};
    }

    /** Its two corners in plan. */
    corners(rect: Rect): number[] {
        return rect.map((cells) => tidy(cells * this.cell));
    }
}
