// Where a pointer puts a socket, and which way that faces.
import {MathUtils, Vector3} from "three";
import {Layer, type Point} from "voxspan";
import {tidy} from "../document/values";
import type {Frame} from "../stage/frame";
import type {Pointer} from "../stage/gestures";
import type {Bench} from "./bench";

const UP = new Vector3(0, 1, 0);
/** In metres: how far beside the piece a socket can be put on the table. */
const TABLE_REACH = 2;

const roundTo = (value: number, step: number): number => tidy(Math.round(value / step) * step);

/** On the stage. */
export function directionOf(frame: Frame, facing: number): Vector3 {
    return frame.toStage([1, 0, 0]).normalize().applyAxisAngle(UP, frame.turn(facing));
}

/** The reverse, to the nearest multiple of `step` degrees. */
export function facingOf(frame: Frame, direction: Vector3, step: number): number {
    const angle = ({x, z}: Vector3): number => Math.atan2(-z, x);
    return roundTo(frame.yaw(angle(direction) - angle(directionOf(frame, 0))), step) % 360;
}

export function turnPoint(frame: Frame, point: Readonly<Point>, yaw: number): Point {
    return frame.fromStage(frame.toStage(point).applyAxisAngle(UP, frame.turn(yaw)));
}

/** A height as far as it snaps: to a multiple, or to a top or bottom of the spans round the point if one is nearer. */
export function snapHeight(bench: Bench, at: Point): number {
    const {frame, info, query} = bench.stage.level.peek()!;
    const [x, z] = frame.plan(at);
    const aside = [-info.cell / 2, info.cell / 2];
    const spans = aside.flatMap((along) =>
        aside.flatMap((across) => query.column(frame.point(x + along, 0, z + across))),
    );
    const heights = [...spans.flatMap(({bottom, top}) => [bottom, top]), roundTo(at[frame.up], bench.snapLength)];
    const gap = (height: number): number => Math.abs(height - at[frame.up]);
    return tidy(heights.reduce((best, height) => (gap(height) < gap(best) ? height : best)));
}

export function snapPlan(bench: Bench, at: Point, height: number): Point {
    const [x, z] = bench.stage.frame.plan(at).map((part) => roundTo(part, bench.snapLength));
    return bench.stage.frame.point(x, height, z);
}

/** On the spans, or on the table near them. It faces out of a side, and else toward the nearest side. */
export function findSpot(bench: Bench, pointer: Pointer): {at: Point; facing: number} | undefined {
    const {stage} = bench;
    const {frame} = stage;
    const bounds = bench.bounds.peek();
    const hit = stage.pick(pointer, Layer.ground | Layer.airWall);
    const point = hit?.point ?? stage.pickAtHeight(pointer, 0);
    if (!point || bounds.distanceToPoint(frame.toStage(point)) > TABLE_REACH) return undefined;
    const at = snapPlan(bench, point, hit ? snapHeight(bench, point) : 0);
    const normal = frame.toStage(hit?.normal ?? [0, 0, 0]).setY(0);
    const size = bounds.getSize(new Vector3()).addScalar(1e-9);
    const outward = frame.toStage(at).sub(bounds.getCenter(new Vector3())).divide(size).setY(0);
    const direction = normal.lengthSq() ? normal : outward;
    return {at, facing: direction.length() > 1e-6 ? facingOf(frame, direction, 90) : 0};
}

/** Metres: an arrow that is easy to take hold of while the whole piece is in sight. */
export const arrowLength = (bench: Bench): number =>
    MathUtils.clamp(0.2 * bench.bounds.value.getSize(new Vector3()).length(), 0.35, 50);
