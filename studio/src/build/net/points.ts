import type {Point} from "voxspan";

export function add(a: Point, b: Point, share = 1): Point {
    return [a[0] + b[0] * share, a[1] + b[1] * share, a[2] + b[2] * share];
}

export function subtract(a: Point, b: Point): Point {
    return add(a, b, -1);
}

export function scale(a: Point, factor: number): Point {
    return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function mix(a: Point, b: Point, share: number): Point {
    return add(a, subtract(b, a), share);
}

export function distance(a: Point, b: Point): number {
    return Math.hypot(...subtract(a, b));
}

/** The same angle, from 0 up to 360 degrees. */
export function wrapYaw(yaw: number): number {
    return ((yaw % 360) + 360) % 360;
}

/** Turns the short way round. */
export function mixYaw(a: number, b: number, share: number): number {
    return a + (wrapYaw(b - a + 180) - 180) * share;
}

/** The share of the way left that something covers in `seconds`, if it lags its goal by `lag` seconds. */
export function approach(seconds: number, lag: number): number {
    return 1 - Math.exp(-seconds / lag);
}
