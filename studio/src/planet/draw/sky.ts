import {Matrix4, type Vector3} from "three";
import type {Chart, Heavens} from "../chart";
import {linear, type Setting} from "./setting";

/** Puts the star and the planets where the eye sees them. `skipped` is the one that has tracts, if any. */
export function setSky({values}: Setting, chart: Chart, heavens: Heavens, eye: Vector3, skipped?: number): void {
    const toStar = heavens.star.clone().sub(eye);
    values.sun.copy(toStar).normalize();
    values.sunSize = chart.system.starRadius / toStar.length();
    values.sunColour = linear(chart.system.starColour);
    values.planetToSystem.setFromMatrix4(new Matrix4().makeRotationFromQuaternion(heavens.turn)).transpose();
    const globes = heavens.planets
        .map((centre, index) => ({index, centre, offset: centre.clone().sub(eye)}))
        .filter(({index}) => index !== skipped)
        .sort((one, other) => other.offset.length() - one.offset.length());
    values.globeCount = globes.length;
    for (const [at, {index, centre, offset}] of globes.entries()) {
        const {radius, sky} = chart.defs[index];
        const air = linear(sky.zenith).lerp(linear(sky.horizon), 0.5).multiplyScalar(Math.min(sky.density, 1));
        const size = Math.min(radius / offset.length(), 1);
        values.globes.set([...offset.normalize(), size], 4 * at);
        values.globeAirs.set([...air, index], 4 * at);
        values.globeSuns.set(heavens.star.clone().sub(centre).normalize().toArray(), 3 * at);
    }
}
