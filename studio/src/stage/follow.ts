import {MathUtils, Vector3, type PerspectiveCamera} from "three";
import {backward, facing, RADIANS_A_PIXEL, type Rig} from "./rig";
import type {Stage} from "./stage";

const FIELD_OF_VIEW = 62;
/** Metres that it keeps from what is behind it. */
const CLEARANCE = 0.3;

/** The view from behind a character, for a stage that draws frame after frame. It keeps out of walls. */
export class Follow implements Rig {
    /** Set it to the character's head before each frame. */
    readonly target = new Vector3();
    /** 0 is the character's own view. */
    distance = 5;
    yaw = 0;
    pitch = 0.3;
    /** Metres to the right, so that the character does not hide a crosshair. */
    shoulder = 0;
    /** The distance that walls left it in the latest frame. Hide the character when this is small. */
    gap = 5;
    private posedAt = 0;

    constructor(private readonly stage: Stage) {}

    private room(from: Vector3, direction: Vector3, wanted: number): number {
        const reach = this.stage.reach(from, direction, wanted + CLEARANCE);
        return reach === undefined ? wanted : Math.max(0, reach - CLEARANCE);
    }

    pose(camera: PerspectiveCamera): void {
        const right = new Vector3(1, 0, 0).applyEuler(facing(this.yaw, 0));
        const aside = this.room(this.target, right, this.shoulder * Math.min(1, this.distance));
        const pivot = this.target.clone().addScaledVector(right, aside);
        const back = backward(this.yaw, this.pitch);
        const room = this.room(pivot, back, this.distance);
        const now = performance.now();
        this.gap = Math.min(room, MathUtils.damp(this.gap, room, 6, (now - this.posedAt) / 1000));
        this.posedAt = now;
        camera.fov = FIELD_OF_VIEW;
        camera.rotation.copy(facing(this.yaw, this.pitch));
        camera.position.copy(pivot).addScaledVector(back, this.gap);
    }

    turn(right: number, down: number): void {
        this.yaw -= right * RADIANS_A_PIXEL;
        this.pitch = MathUtils.clamp(this.pitch + down * RADIANS_A_PIXEL, -1.3, 1.45);
        this.stage.invalidate();
    }

    slide(right: number, down: number): void {
        this.turn(right, down);
    }

    zoom(factor: number): void {
        this.distance = MathUtils.clamp((this.distance + 2) * factor - 2, 0, 20);
        this.stage.invalidate();
    }
}
