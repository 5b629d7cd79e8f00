// From gestures to the core's brushes.
import {Box3, Vector3} from "three";
import {BrushOp, BrushShape, type Brush} from "voxspan";
import {axisOf, type Spot} from "./aim";

export interface BrushSettings {
    op: keyof typeof BrushOp;
    shape: keyof typeof BrushShape;
    /** In voxels: its width, and how far a box or a cylinder reaches out of a face, or into it. */
    size: number;
    depth: number;
    smooth: boolean;
    material: number;
}

/** Such that a brush of this width takes as many voxels on each side. */
function middleOf({op, size}: BrushSettings, {point, at, normal, material}: Spot): Vector3 {
    const voxel = op === "add" ? at.clone().add(normal) : at.clone();
    const middle = size % 2 ? voxel.addScalar(0.5) : point.clone().round();
    if (!material) middle.y = point.y + size / 2;
    return middle;
}

/** The heights, along a face's axis, between which a box or a cylinder lies. */
function reachOf({op, depth}: BrushSettings, {at, normal}: Spot): [number, number] {
    const axis = axisOf(normal);
    const outward = normal.getComponent(axis);
    const face = at.getComponent(axis) + Math.max(0, outward);
    return [face, face + outward * (op === "add" ? depth : -depth)];
}

function findEnds(settings: BrushSettings, start: Spot, end?: Spot): {from: Vector3; to: Vector3; radius: number} {
    const {shape, size} = settings;
    const middle = middleOf(settings, start);
    if (shape === "ball" || shape === "line")
        return {from: middle, to: end ? middleOf(settings, end) : middle, radius: size / 2};
    const axis = axisOf(start.normal);
    const [near, far] = reachOf(settings, start);
    const box = new Box3(middle.clone(), middle.clone());
    if (shape === "box" && end) box.setFromPoints([start.at, end.at]).max.addScalar(1);
    else if (shape === "box") box.expandByScalar(size / 2);
    const radius = end ? Math.max(0.5, Math.round(2 * end.point.distanceTo(start.point)) / 2) : size / 2;
    return {from: box.min.setComponent(axis, near), to: box.max.setComponent(axis, far), radius};
}

/** For a tap, or a drag as far as `end`. A ball that is dragged leaves a line. */
export function makeBrush(settings: BrushSettings, start: Spot, end?: Spot): Brush {
    const {op, shape, smooth, material} = settings;
    const {from, to, radius} = findEnds(settings, start, end);
    const isRound = shape === "ball" || shape === "line";
    return {
        ...{material, radius, yaw: 0, smooth, from: from.toArray(), to: to.toArray()},
        op: BrushOp[op],
        shape: BrushShape[isRound ? (from.equals(to) ? "ball" : "line") : shape],
    };
}
