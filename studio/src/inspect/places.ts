// From what the pointer meets to cells and spans.
import type {Hit, Point, Span} from "voxspan";
import type {Frame} from "../stage/frame";
import type {Level} from "../stage/level";

export const distance = (one: Point, other: Point): number =>
    Math.hypot(...one.map((value, axis) => value - other[axis]));

export function atHeight(frame: Frame, point: Point, height: number): Point {
    return frame.point(point[0], height, point[frame.across]);
}

/** Half a cell or step out of the face that was hit, or into it for −1. */
export function offFace({frame, info}: Level, {point, normal}: Hit, sign: 1 | -1): Point {
    const half = (axis: number): number => (axis === frame.up ? info.heightStep : info.cell) / 2;
    return point.map((value, axis) => value + sign * normal[axis] * half(axis)) as Point;
}

export function cellMiddle({frame, info}: Level, at: Point): Point {
    const [x, z] = frame.plan(at).map((value) => (Math.floor(value / info.cell) + 0.5) * info.cell);
    return frame.point(x, at[frame.up], z);
}

export function spanBox(
    level: Level,
    at: Point,
    {bottom, top}: Pick<Span, "bottom" | "top">,
): {min: Point; max: Point} {
    const [x, z] = level.frame.plan(cellMiddle(level, at));
    const half = level.info.cell / 2;
    return {min: level.frame.point(x - half, bottom, z - half), max: level.frame.point(x + half, top, z + half)};
}

/** The one that holds a height, or else is nearest it. */
export function nearestSpan(spans: Span[], height: number): Span | undefined {
    const gap = ({bottom, top}: Span): number => Math.max(bottom - height, height - top);
    return spans.reduce<Span | undefined>((best, span) => (best && gap(best) <= gap(span) ? best : span), undefined);
}

/** The top that was hit, or the floor at the foot of the side that was. Null where a slice has opened a span. */
export function surfaceAt(level: Level, hit: Hit | null): Point | null {
    if (!hit || hit.inside) return null;
    if (hit.normal[level.frame.up] > 0) return hit.point;
    return level.query.floorBelow(offFace(level, hit, 1))?.point ?? null;
}
