// The structs that JavaScript sees as something plainer.
import * as layouts from "./generated/layouts";
import {type Codec, getF64, getI32, getU32, setF64, setI32, setU32} from "./heap";

/** In the world's frame. */
export type Point = [x: number, y: number, z: number];
export type ReadonlyPoint = Readonly<Point>;

/** An object or a body: the number that JSON requests know it by. 0 is none. */
export type Id = number;

const {x, y, z} = layouts.point.at;

export const point: Codec<Point> = {
    size: layouts.point.size,
    // Adding zero turns -0 into 0.
    read: (at) => [getF64(at + x) + 0, getF64(at + y) + 0, getF64(at + z) + 0],
    write(at, value) {
        setF64(at + x, value[0]);
        setF64(at + y, value[1]);
        setF64(at + z, value[2]);
    },
};

/** Of a voxel. */
export type Coord = Point;

const axes = Object.values(layouts.coord.at);

export const coord: Codec<Coord> = {
    size: layouts.coord.size,
    read: (at) => axes.map((offset) => getI32(at + offset)) as Coord,
    write(at, value) {
        if (value.some((number) => number !== (number | 0))) throw new RangeError(`${value} is no voxel's place`);
        axes.forEach((offset, axis) => setI32(at + offset, value[axis]));
    },
};

const SLOTS = 2 ** 20;
const {slot, generation} = layouts.object.at;

export const id: Codec<Id> = {
    size: layouts.object.size,
    read: (at) => getU32(at + generation) * SLOTS + getU32(at + slot),
    write(at, value) {
        if (!Number.isInteger(value) || value < 0 || value >= SLOTS * 2 ** 32)
            throw new RangeError(`${value} is no id`);
        setU32(at + slot, value % SLOTS);
        setU32(at + generation, Math.floor(value / SLOTS));
    },
};
