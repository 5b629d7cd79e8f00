import {Euler, Vector3, type PerspectiveCamera} from "three";

/** A way of holding the camera. Moves are in pixels. */
export interface Rig {
    /** What it looks at, and from how far. Regions, shadows and fog are fitted round that. */
    readonly target: Vector3;
    readonly distance: number;
    pose(camera: PerspectiveCamera): void;
    /** A gesture begins. */
    grab?(): void;
    turn(right: number, down: number): void;
    slide(right: number, down: number): void;
    twist?(radians: number): void;
    /** `factor` is for the distance. */
    zoom(factor: number, at: {x: number; y: number}): void;
}

export const RADIANS_A_PIXEL = 0.006;

/** A pitch above 0 looks down. */
export function facing(yaw: number, pitch: number): Euler {
    return new Euler(-pitch, yaw, 0, "YXZ");
}

/** From a target toward a camera that faces it so. */
export function backward(yaw: number, pitch: number): Vector3 {
    return new Vector3(0, 0, 1).applyEuler(facing(yaw, pitch));
}
