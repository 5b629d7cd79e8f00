// The curves that stand for links and jumps.
import {Vector3} from "three";
import type {Point} from "voxspan";
import type {Frame} from "./frame";

const STEPS = 16;

export const between = (one: Point, other: Point, share = 0.5): Point =>
    one.map((start, axis) => start + (other[axis] - start) * share) as Point;

export function onBow(frame: Frame, from: Point, to: Point, share: number): Point {
    const metres = frame.toStage(from).distanceTo(frame.toStage(to));
    return frame.raised(between(from, to, share), (0.4 + 0.15 * metres) * 4 * share * (1 - share));
}

export function bow(frame: Frame, from: Point, to: Point): Point[] {
    return Array.from({length: STEPS + 1}, (_, step) => onBow(frame, from, to, step / STEPS));
}

function arrowhead(frame: Frame, from: Point, to: Point): Point[] {
    const [tip, tail] = [0.85, 0.77].map((share) => frame.toStage(onBow(frame, from, to, share)));
    const back = tail.sub(tip).clampLength(0, 0.7);
    const side = new Vector3().crossVectors(back, new Vector3(1e-3, 1, 0)).setLength(0.5 * back.length());
    const base = back.add(tip);
    return [base.clone().add(side), tip, base.sub(side)].map((point) => frame.fromStage(point));
}

/** Its bow, and an arrowhead for each way. */
export function linkLines(frame: Frame, from: Point, to: Point, bothWays: boolean): Point[][] {
    return [bow(frame, from, to), arrowhead(frame, from, to), ...(bothWays ? [arrowhead(frame, to, from)] : [])];
}
