// Pieces that are not there yet, and tints over those that are. Each frame says anew which there are.
import {DoubleSide, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial} from "three";
import type {Frame} from "../../stage/frame";
import {approach, distance, mix, mixYaw} from "../net/points";
import {matrixOf, type Models, type Pose} from "./models";

export const FITS = 0x4dffa6;
export const REFUSED = 0xff4436;

export interface Look {
    colour: number;
    opacity: number;
    /** Seconds by which it trails its pose. 0 for a tint. */
    lag: number;
}

const SETTLED = {metres: 0.002, degrees: 0.05};
/** Drawn a little nearer than the piece that it lies on. */
const OVER = {
    transparent: true,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
};
/** It fills in the depth first, so that only the nearest face shows, and not all that are inside. */
const DEPTH = new MeshBasicMaterial({...OVER, colorWrite: false});

class Ghost extends Group {
    readonly material = new MeshLambertMaterial({...OVER, vertexColors: true, depthWrite: false, toneMapped: false});
    readonly meshes = [new Mesh(undefined, DEPTH), new Mesh(undefined, this.material)];
    isWanted = true;

    constructor(public pose: Pose) {
        super();
        this.matrixAutoUpdate = false;
        this.meshes.forEach((mesh, index) => this.add(Object.assign(mesh, {renderOrder: 3 + index})));
    }
}

export class Ghosts extends Group {
    private readonly ghosts = new Map<string, Ghost>();
    private isMoving = false;

    constructor(
        private readonly models: Models,
        private readonly frame: Frame,
    ) {
        super();
    }

    /** Where it is drawn, which trails where it was asked for. */
    poseOf(key: string): Pose | undefined {
        return this.ghosts.get(key)?.pose;
    }

    show(key: string, goal: Pose, {colour, opacity, lag}: Look, seconds: number): void {
        const model = this.models.get(goal.type);
        if (!model) return;
        const ghost = this.ghosts.get(key) ?? new Ghost(goal);
        const {at, yaw} = ghost.pose;
        const isSettled =
            distance(at, goal.at) < SETTLED.metres * this.frame.metre &&
            Math.abs(mixYaw(yaw, goal.yaw, 1) - yaw) < SETTLED.degrees;
        const share = lag && !isSettled ? approach(seconds, lag) : 1;
        this.isMoving ||= share < 1;
        ghost.pose = {type: goal.type, at: mix(at, goal.at, share), yaw: mixYaw(yaw, goal.yaw, share)};
        ghost.isWanted = true;
        ghost.matrix.copy(matrixOf(this.frame, ghost.pose));
        ghost.material.opacity = opacity;
        ghost.material.color.set(colour).multiplyScalar(0.6).addScalar(0.3);
        ghost.material.emissive.set(colour).multiplyScalar(0.38);
        for (const mesh of ghost.meshes) mesh.geometry = model.whole;
        if (!ghost.parent) this.add(ghost);
        this.ghosts.set(key, ghost);
    }

    /** Takes away those that were not shown since the last call. True if any was still on its way. */
    finish(): boolean {
        for (const [key, ghost] of this.ghosts) {
            if (!ghost.isWanted) {
                ghost.removeFromParent().material.dispose();
                this.ghosts.delete(key);
            }
            ghost.isWanted = false;
        }
        const wasMoving = this.isMoving;
        this.isMoving = false;
        return wasMoving;
    }

    override dispose(): void {
        this.finish();
        this.finish();
    }
}
