// Flights that need no steering.
import {MathUtils, Quaternion, Vector3} from "three";
import {turnBetween, type Pilot} from "./pilot";

export interface Leg {
    to: Vector3;
    facing: Quaternion;
    /** Metres from the centre. The height above that changes by the same factor each second. */
    base: number;
    /** The shares of the time between which the eye turns. */
    turning?: [number, number];
}

/** Round the planet and up or down at once. Call it with each frame's time, until it gives true. */
export type Course = (seconds: number) => boolean;

const SECONDS = {least: 1.5, aHalving: 0.62, aRadian: 1.2};
/** A long way over low ground is flown in an arc, which is so high for its length. */
const ARCH = 0.3;
/** A descent comes in at a slant, from so far back for its height. */
const SLANT = 1.1;

const ease = (share: number, [start, end]: [number, number] = [0, 1]): number =>
    MathUtils.smoothstep(share, start, end);

export function plotCourse(pilot: Pilot, {to, facing, base, turning = [0, 0.8]}: Leg): Course {
    const from = pilot.at.clone();
    const heights = [from, to].map((point) => Math.max(point.length() - base, 0) + 1);
    const bottom = (share: number): number =>
        MathUtils.lerp(from.length() - heights[0], to.length() - heights[1], share);
    const [turn, angle] = [turnBetween(from, to), from.angleTo(to)];
    const peak = Math.max(...heights, ARCH * angle * base);
    const [climb, fall] = heights.map((height) => Math.log2(peak / height));
    const duration = SECONDS.least + SECONDS.aHalving * Math.min(climb + fall, 16) + SECONDS.aRadian * angle;
    const facings = [pilot.facing.clone(), turn.clone().invert().multiply(facing)];
    const backward = new Vector3(0, 0, 1).applyQuaternion(facing).projectOnPlane(to);
    let time = 0;
    return (seconds) => {
        const share = Math.min((time += seconds) / duration, 1);
        // The way is made good while it is high: `rising` and `falling` are shares of the peak.
        const doublings = ease(share) * (climb + fall) - climb;
        const [rising, falling] = [2 ** Math.min(doublings, 0), 2 ** -Math.max(doublings, 0)];
        const way = [rising - 2 ** -climb + 1 - falling, 2 - 2 ** -climb - 2 ** -fall];
        const along = (way[0] + 1e-3 * ease(share)) / (way[1] + 1e-3);
        const height = peak * rising * falling;
        const slant = fall > 4 ? SLANT * Math.min(height - heights[1], base / 6) * ease(1 - falling, [0.3, 1]) : 0;
        const turned = new Quaternion().slerp(turn, along);
        const above = from.clone().applyQuaternion(turned).setLength(base);
        pilot.at.copy(above).addScaledVector(backward, Math.max(slant, 0));
        pilot.at.setLength(bottom(along) + height);
        pilot.facing.slerpQuaternions(facings[0], facings[1], ease(share, turning));
        pilot.facing.premultiply(turned).premultiply(turnBetween(above, pilot.at));
        return share === 1;
    };
}
