import {Matrix4, Vector3} from "three";
import {convertPoint, metreOf, type Point} from "voxspan";

/** A world's axes and unit. The stage itself is in metres with y up, as glTF is, and a `Vector3` is always in those. */
export class Frame {
    /** Which of a point's numbers is its height, and which is the plan's second. */
    readonly up: 1 | 2;
    readonly across: 1 | 2;
    /** The world's units in a metre. */
    readonly metre: number;
    readonly unit: string;
    /** From the world to the stage. */
    readonly matrix: Matrix4;
    private readonly inverse: Matrix4;

    constructor(readonly id: number) {
        const axis = (...point: Point): Vector3 => new Vector3(...convertPoint(point, id, 0));
        this.matrix = new Matrix4().makeBasis(axis(1, 0, 0), axis(0, 1, 0), axis(0, 0, 1));
        this.inverse = this.matrix.clone().invert();
        this.up = axis(0, 1, 0).y ? 1 : 2;
        this.across = this.up === 1 ? 2 : 1;
        this.metre = metreOf(id);
        this.unit = this.metre === 1 ? "m" : "cm";
    }

    /** Also for directions. */
    toStage(point: Readonly<Point>): Vector3 {
        return new Vector3(...point).applyMatrix4(this.matrix);
    }

    fromStage(point: Vector3): Point {
        return point.clone().applyMatrix4(this.inverse).toArray();
    }

    /** From a place in plan and a height. */
    point(along: number, height: number, across: number): Point {
        return this.up === 1 ? [along, height, across] : [along, across, height];
    }

    plan(point: Readonly<Point>): [number, number] {
        return [point[0], point[this.across]];
    }

    raised(point: Readonly<Point>, metres: number): Point {
        return this.point(point[0], point[this.up] + metres * this.metre, point[this.across]);
    }

    /** The radians about the stage's y for a yaw of the world. */
    turn(yaw: number): number {
        return (Math.sign(this.matrix.determinant()) * yaw * Math.PI) / 180;
    }

    /** The reverse, from 0 up to 360. */
    yaw(turn: number): number {
        return (((turn / this.turn(1)) % 360) + 360) % 360;
    }
}
