import type {Hit, Point} from "voxspan";
import type {Pointer} from "../stage/gestures";
import type {Stage} from "../stage/stage";
import {readColumns} from "./columns";
import {floorNear, spread, type Columns, type Floor} from "./floors";
import {Grid} from "./grid";

/** In metres: paint runs up and down a step of this height. */
const RISE = 0.6;
/** In metres: a wall that is hit no higher than this stands for the floor at its foot. */
const SKIRTING = 2;

export interface Spot {
    floor: Floor;
    /** In plan, in cells with their fractions. */
    place: [number, number];
}

/** The level on the stage, as a gesture sees it. Make one for each gesture, and only while a level is shown. */
export class Ground {
    readonly grid: Grid;
    readonly columns: Columns;
    /** In steps. */
    readonly rise: number;

    constructor(readonly stage: Stage) {
        const {frame, info} = stage.level.peek()!;
        this.grid = new Grid(frame, info.cell, info.heightStep);
        this.columns = readColumns(this.grid, () => stage.level.peek()!.query);
        this.rise = Math.max(this.grid.steps(RISE), this.grid.stepAt(2 * info.cell));
    }

    /** The highest floor at or under a point. */
    floorUnder(point: Point): Floor | undefined {
        const [x, z] = this.grid.place(point).map(Math.floor);
        const column = this.columns(x, z);
        const slab = column.filter(({top}) => top <= this.grid.stepAt(point[this.grid.axes.up])).at(-1);
        return slab && {x, z, top: slab.top, column};
    }

    /** The floor that a face looks onto. */
    floorBefore({point, normal}: Hit): Floor | undefined {
        const outward = point.map(
            (at, axis) => at + (axis === this.grid.axes.up ? 0 : (normal[axis] * this.grid.cell) / 2),
        );
        return this.floorUnder(outward as Point);
    }

    /** The floor that is pointed at. */
    pick(pointer: Pointer): Spot | undefined {
        const hit = this.stage.pick(pointer);
        const floor = hit && !hit.inside && this.floorBefore(hit);
        if (!floor || this.grid.stepAt(hit.point[this.grid.axes.up]) - floor.top > this.grid.steps(SKIRTING))
            return undefined;
        return {floor, place: this.grid.place(hit.point)};
    }

    /** The floor that is nearest to where the line of sight meets a height in steps, whatever hides it. */
    pickAtHeight(pointer: Pointer, height: number): Spot | undefined {
        const point = this.stage.pickAtHeight(pointer, this.grid.height(height));
        const place = point && this.grid.place(point);
        const floor = place && floorNear(this.columns, Math.floor(place[0]), Math.floor(place[1]), height);
        return floor ? {floor, place} : undefined;
    }

    middleOf({x, z, top}: Floor): Point {
        return this.grid.point(x + 0.5, top, z + 0.5);
    }

    spread(starts: Floor[], isInside: (x: number, z: number) => boolean): Floor[] {
        return spread(this.columns, starts, this.rise, isInside);
    }
}
