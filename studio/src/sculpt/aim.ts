// What the pointer means, in voxels.
import {Box3, Vector3} from "three";
import type {Coord, Extent, Point, Volume} from "voxspan";
import type {Pointer} from "../stage/gestures";
import type {Sculptor} from "./sculptor";

/** A face of a voxel, or of the floor. */
export interface Spot {
    point: Vector3;
    /** The voxel under the face. */
    at: Vector3;
    normal: Vector3;
    /** 0 for the floor. */
    material: number;
}

/** How many voxels past the grid and the model a drag reaches. */
const SLIDE_BEYOND = 128;

export const toExtent = ({min, max}: Box3): Extent => ({min: min.toArray() as Coord, max: max.toArray() as Coord});
export const toBox = ({min, max}: Extent): Box3 => new Box3(new Vector3(...min), new Vector3(...max));
export const sizeOf = ({min, max}: Extent): Coord => max.map((end, axis) => end - min[axis]) as Coord;
export const axisOf = (normal: Vector3): number => (normal.x ? 0 : normal.y ? 1 : 2);

function sightAt({stage, voxel}: Sculptor, pointer: Pointer): [Vector3, Vector3] {
    const {from, to} = stage.rayAt(pointer);
    const inVoxels = (point: Point): Vector3 => new Vector3(...point).divideScalar(voxel.peek());
    return [inVoxels(from), inVoxels(to)];
}

/** Where the line of sight meets the plane at a height along an axis. */
function crossPlane(sculptor: Sculptor, pointer: Pointer, axis: number, height: number): Vector3 | undefined {
    const [from, to] = sightAt(sculptor, pointer);
    const share = (height - from.getComponent(axis)) / (to.getComponent(axis) - from.getComponent(axis));
    return share > 0 && share <= 1 ? from.lerp(to, share).setComponent(axis, height) : undefined;
}

/** The voxel beside a spot's own, in the plane of its face, that the pointer is over. */
export function slideFrom(sculptor: Sculptor, start: Spot, pointer: Pointer): Spot | undefined {
    const axis = axisOf(start.normal);
    const point = crossPlane(sculptor, pointer, axis, start.point.getComponent(axis));
    // Toward the horizon a pixel is thousands of voxels, which a brush would take seconds to fill.
    const reach = sculptor.floor.peek().clone().union(toBox(sculptor.model.kept.peek().info.bounds));
    if (point) reach.expandByScalar(SLIDE_BEYOND).clampPoint(point, point);
    return point && {...start, point, at: point.clone().floor().setComponent(axis, start.at.getComponent(axis))};
}

/** It passes through a trial, so that a stroke does not climb on itself. */
export function pickVoxel(sculptor: Sculptor, pointer: Pointer): Spot | undefined {
    const [from, to] = sightAt(sculptor, pointer);
    const volume: Volume = sculptor.model.kept.peek();
    const hit = volume.ray(from.toArray(), to.toArray());
    if (!hit || hit.distance === 0) return undefined;
    const [point, at, normal] = [hit.point, hit.at, hit.normal].map((each) => new Vector3(...each));
    return {point, at, normal, material: hit.material};
}

/** A voxel, or else the floor's grid. */
export function pickSupport(sculptor: Sculptor, pointer: Pointer): Spot | undefined {
    const floor = sculptor.floor.peek();
    const hit = pickVoxel(sculptor, pointer);
    const point = hit ? undefined : crossPlane(sculptor, pointer, 1, floor.min.y);
    if (!point || !floor.containsPoint(point)) return hit;
    const at = point.clone().floor();
    return {point, at: at.setY(at.y - 1), normal: new Vector3(0, 1, 0), material: 0};
}

/** Where something of this size stands on a face, or hangs from it. */
export function restOn({at, normal}: Spot, size: Coord): Box3 {
    const sides = new Vector3(...size);
    const min = at.clone().sub(sides.clone().divideScalar(2).floor());
    const axis = axisOf(normal);
    min.setComponent(axis, at.getComponent(axis) + (normal.getComponent(axis) > 0 ? 1 : -size[axis]));
    return new Box3(min, min.clone().add(sides));
}
