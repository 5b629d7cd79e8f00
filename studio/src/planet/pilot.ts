import {MathUtils, Matrix4, Quaternion, Vector3} from "three";

const X = new Vector3(1, 0, 0);
const Y = new Vector3(0, 1, 0);
const PITCH_MAX = Math.PI / 2 - 0.01;
/** In radii from the centre. Further out there is no up. */
const NEAR = 4;

/** Level, with a line of sight that is `pitch` above the horizon. `ahead` need not be level. */
export function facingFrom(at: Vector3, ahead: Vector3, pitch: number): Quaternion {
    const up = at.clone().normalize();
    const right = ahead.clone().cross(up);
    if (right.lengthSq() < 1e-12) right.set(up.z, up.x, -up.y).projectOnPlane(up);
    const basis = new Matrix4().makeBasis(right.normalize(), up, right.clone().cross(up));
    return new Quaternion().setFromRotationMatrix(basis).multiply(new Quaternion().setFromAxisAngle(X, pitch));
}

/** The least turn about the planet's centre that takes one direction to the other. */
export const turnBetween = (from: Vector3, to: Vector3): Quaternion =>
    new Quaternion().setFromUnitVectors(from.clone().normalize(), to.clone().normalize());

/** Where the eye is, in metres from the centre of the planet, and how it is turned. */
export class Pilot {
    readonly at = new Vector3(0, 0, 1);
    readonly facing = new Quaternion();
    /** The planet's. */
    radius = 1;
    /** The height of the ground or the sea underneath, as last reported. */
    floor = 0;

    get height(): number {
        return this.at.length() - this.radius;
    }

    get clearance(): number {
        return this.height - this.floor;
    }

    get up(): Vector3 {
        return this.at.clone().normalize();
    }

    get sight(): Vector3 {
        return new Vector3(0, 0, -1).applyQuaternion(this.facing);
    }

    get right(): Vector3 {
        return X.clone().applyQuaternion(this.facing);
    }

    /** Along the ground, even when the eye looks straight down. */
    get ahead(): Vector3 {
        return this.up.cross(this.right).normalize();
    }

    private get isNear(): boolean {
        return this.at.length() < NEAR * this.radius;
    }

    /** Near the planet the eye tilts with it, so that the horizon stays where it was. */
    moveTo(at: Vector3): void {
        if (this.isNear) this.facing.premultiply(turnBetween(this.at, at)).normalize();
        this.at.copy(at);
    }

    lift(metres: number): void {
        this.at.setLength(this.at.length() + metres);
    }

    /** Carries the eye round the planet. */
    orbit(turn: Quaternion): void {
        this.at.applyQuaternion(turn);
        this.facing.premultiply(turn).normalize();
    }

    /** Radians. */
    look(right: number, down: number): void {
        const {isNear, sight, up} = this;
        const pitch = Math.atan2(sight.dot(up), sight.dot(this.ahead));
        const rise = isNear ? MathUtils.clamp(pitch - down, -PITCH_MAX, PITCH_MAX) - pitch : -down;
        // High up, a turn about the vertical would only spin the planet that is looked down on.
        const axis = this.height < this.radius / 4 ? up : Y.clone().applyQuaternion(this.facing);
        this.facing.premultiply(new Quaternion().setFromAxisAngle(axis, -right));
        this.facing.multiply(new Quaternion().setFromAxisAngle(X, axis === up ? rise : -down)).normalize();
    }

    /** Rolls the horizon level, once the planet is close enough to have one. False if there was nothing to do. */
    level(seconds: number): boolean {
        const {right, up} = this;
        const overhead = Y.clone().applyQuaternion(this.facing).dot(up);
        const isLevel = Math.abs(right.dot(up)) < 1e-3 && overhead > -1e-3;
        if (isLevel || this.height > this.radius / 4) return false;
        const roll = Math.atan2(-right.dot(up), overhead) * (1 - Math.exp(-3 * seconds));
        this.facing.multiply(new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), roll));
        return true;
    }
}
