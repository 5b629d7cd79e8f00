import {MathUtils} from "three";
import type {Hit, Point} from "voxspan";
import type {Pointer} from "../stage/gestures";
import type {Ground} from "./ground";
import type {Bounds} from "./previews";
import type {Rect} from "./rects";
import {tidy} from "./values";

/** In squares: a line of sight that grazes the face meets it no farther from the start than this. */
const REACH = 2048;
/** In metres: a box on a floor follows bumps and dips up to this. */
const BUMP = 1;
const SAMPLES = 48;

/** The plane of the face on which a gesture began, in squares of a cell. The gesture stays on it. */
export class Face {
    readonly start: [number, number];
    private readonly axis: number;
    private readonly sign: number;
    private readonly sides: number[];
    /** A corner of the squares. Along a wall they begin at the floor, so that a door does too. */
    private readonly origin: Point = [0, 0, 0];

    constructor(
        private readonly ground: Ground,
        hit: Hit,
    ) {
        const {grid} = ground;
        const {up, across} = grid.axes;
        const foot = hit.inside || hit.normal[up] ? undefined : ground.floorBefore(hit);
        const isLevel = hit.inside || this.isRiser(hit, foot?.top);
        this.axis = isLevel ? up : hit.normal.findIndex((part) => part !== 0);
        this.sign = isLevel ? 1 : Math.sign(hit.normal[this.axis]);
        this.sides = this.axis === up ? [0, across] : [this.axis === 0 ? across : 0, up];
        this.origin[up] = grid.height(foot?.top ?? 0);
        if (!isLevel || !foot) this.origin[this.axis] = this.snap(hit.point[this.axis], this.axis);
        this.start = this.squareOf(hit.point);
    }

    /** In squares, with their fractions. */
    placeAt(pointer: Pointer): [number, number] | undefined {
        const {from, to} = this.ground.stage.rayAt(pointer);
        const share = (this.origin[this.axis] - from[this.axis]) / (to[this.axis] - from[this.axis]);
        // What the slice has opened lies just where the line of sight begins.
        if (!(share > -1e-3 && share <= 1)) return undefined;
        const place = this.squareOf(from.map((at, axis) => MathUtils.lerp(at, to[axis], share)) as Point);
        return place.map((at, side) => MathUtils.clamp(at, this.start[side] - REACH, this.start[side] + REACH)) as [
            number,
            number,
        ];
    }

    /** The box over some squares, out of the face by `depth`, or into it if that is negative. */
    box(rect: Rect, depth: number): Bounds {
        const unit = this.unitOf(this.axis);
        const level = this.origin[this.axis];
        const far = level + this.sign * Math.sign(depth) * Math.max(1, Math.round(Math.abs(depth) / unit)) * unit;
        const near = this.axis === this.ground.grid.axes.up && this.sign > 0 ? this.hug(rect, Math.sign(depth)) : level;
        const corner = (squares: number[], along: number): Point => {
            const point: Point = [along, along, along];
            this.sides.forEach(
                (axis, side) => (point[axis] = this.origin[axis] + squares[side] * this.ground.grid.cell),
            );
            return point.map((at, axis) => this.snap(at, axis)) as Point;
        };
        return {min: corner(rect.slice(0, 2), Math.min(near, far)), max: corner(rect.slice(2), Math.max(near, far))};
    }

    /** A slope is made of little steps, whose sides are not meant as walls. */
    private isRiser({point, normal}: Hit, foot: number | undefined): boolean {
        const {grid} = this.ground;
        if (foot === undefined) return false;
        const [x, z] = grid
            .place(point.map((at, axis) => at - (normal[axis] * grid.cell) / 2) as Point)
            .map(Math.floor);
        const slab = this.ground.columns(x, z).find(({top}) => top >= grid.stepAt(point[grid.axes.up]));
        return !!slab && slab.top - foot < grid.stepAt(0.9 * grid.cell);
    }

    /** The height from which a box on uneven ground leaves no gap under it, or no crust over it. */
    private hug([x, z, endX, endZ]: Rect, outward: number): number {
        const {grid, columns} = this.ground;
        const level = grid.stepAt(this.origin[this.axis]);
        let reach = 0;
        for (let along = x; along < endX; along += Math.ceil((endX - x) / SAMPLES))
            for (let across = z; across < endZ; across += Math.ceil((endZ - z) / SAMPLES)) {
                const column = columns(along, across);
                const slab =
                    outward > 0
                        ? column.filter(({bottom}) => bottom < level).at(-1)
                        : column.find(({bottom, top}) => bottom < level + grid.steps(BUMP) && top >= level);
                const bump = slab ? outward * (level - slab.top) : 0;
                if (bump <= grid.steps(BUMP)) reach = Math.max(reach, bump);
            }
        return grid.height(level - outward * reach);
    }

    private squareOf(point: Point): [number, number] {
        return this.sides.map((axis) => (point[axis] - this.origin[axis]) / this.ground.grid.cell) as [number, number];
    }

    private unitOf(axis: number): number {
        const {grid} = this.ground;
        return axis === grid.axes.up ? grid.step : grid.cell;
    }

    private snap(at: number, axis: number): number {
        return tidy(Math.round(at / this.unitOf(axis)) * this.unitOf(axis));
    }
}
