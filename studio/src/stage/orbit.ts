import {MathUtils, Vector3, type PerspectiveCamera} from "three";
import {backward, facing, RADIANS_A_PIXEL, type Rig} from "./rig";
import type {Stage} from "./stage";

interface View {
    target: Vector3;
    distance: number;
    yaw: number;
    pitch: number;
}

const FIELD_OF_VIEW = 40;
const DISTANCE = {min: 0.5, max: 6000};
const PITCH = {min: -1.2, usual: 0.68, max: Math.PI / 2};
const GLIDE_MILLISECONDS = 350;

/** The view from outside: it turns round a target, and slides over the ground. */
export class Orbit implements Rig, View {
    readonly target = new Vector3();
    distance = 30;
    yaw = 0.5;
    pitch = PITCH.usual;
    /** It has been set at least once. */
    isAimed = false;
    private endGlide?: () => void;

    constructor(private readonly stage: Stage) {}

    pose(camera: PerspectiveCamera): void {
        camera.fov = FIELD_OF_VIEW;
        camera.rotation.copy(facing(this.yaw, this.pitch));
        camera.position.copy(this.target).addScaledVector(backward(this.yaw, this.pitch), this.distance);
    }

    /** Goes there at once. What is left out stays. */
    set({target = this.target, distance = this.distance, yaw = this.yaw, pitch = this.pitch}: Partial<View>): void {
        this.target.copy(target);
        this.distance = MathUtils.clamp(distance, DISTANCE.min, DISTANCE.max);
        this.isAimed = true;
        this.yaw = yaw;
        this.pitch = MathUtils.clamp(pitch, PITCH.min, PITCH.max);
        this.stage.invalidate();
    }

    get isGliding(): boolean {
        return this.endGlide !== undefined;
    }

    private stop(): void {
        this.endGlide?.();
        this.endGlide = undefined;
    }

    glide(view: Partial<View>): void {
        const from = {target: this.target.clone(), distance: this.distance, yaw: this.yaw, pitch: this.pitch};
        const to = {...from, ...view};
        const start = performance.now();
        this.stop();
        this.endGlide = this.stage.onFrame(() => {
            const share = MathUtils.smootherstep(performance.now() - start, 0, GLIDE_MILLISECONDS);
            this.set({
                target: from.target.clone().lerp(to.target, share),
                distance: from.distance * (to.distance / from.distance) ** share,
                yaw: MathUtils.lerp(from.yaw, to.yaw, share),
                pitch: MathUtils.lerp(from.pitch, to.pitch, share),
            });
            if (share === 1) this.stop();
        });
    }

    /** From how far a ball fills the view. */
    distanceToFit(radius: number): number {
        const {clientWidth, clientHeight} = this.stage.canvas;
        const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) * Math.min(1, clientWidth / clientHeight);
        return MathUtils.clamp(radius / Math.sin(Math.atan(slope)), DISTANCE.min, DISTANCE.max);
    }

    toggleFromAbove(): void {
        const square = Math.round(this.yaw / (Math.PI / 2)) * (Math.PI / 2);
        this.glide(this.pitch > PITCH.max - 0.05 ? {pitch: PITCH.usual} : {pitch: PITCH.max, yaw: square});
    }

    /** Moves the target along the line of sight to what is seen there, so that the view turns round that. */
    grab(): void {
        this.stop();
        const back = backward(this.yaw, this.pitch);
        const eye = this.target.clone().addScaledVector(back, this.distance);
        const distance = this.stage.reach(eye, back.clone().negate(), 4 * this.distance + 100);
        if (distance && distance > DISTANCE.min) this.set({target: eye.addScaledVector(back, -distance), distance});
    }

    turn(right: number, down: number): void {
        this.set({yaw: this.yaw - right * RADIANS_A_PIXEL, pitch: this.pitch + down * RADIANS_A_PIXEL});
    }

    twist(radians: number): void {
        this.set({yaw: this.yaw + radians});
    }

    slide(right: number, down: number): void {
        const slant = Math.max(0.4, Math.sin(this.pitch));
        const shift = new Vector3(-right, 0, -down / slant).applyEuler(facing(this.yaw, 0));
        this.set({target: this.target.clone().addScaledVector(shift, this.stage.metresAPixel(this.target))});
    }

    zoom(factor: number, at: {x: number; y: number}): void {
        this.grab();
        const fixed = this.stage.meet(this.stage.rayAt(at)) ?? this.target.clone();
        const distance = MathUtils.clamp(this.distance * factor, DISTANCE.min, DISTANCE.max);
        this.set({target: fixed.lerp(this.target, distance / this.distance), distance});
    }
}
