// The materials of all that is solid.
import {CustomBlending, DoubleSide, OneFactor, ZeroFactor, type Material} from "three";
import type {Setting} from "./setting";
import atlas from "./shaders/atlas.glsl";
import beaconFragment from "./shaders/beacon.fragment.glsl";
import beaconVertex from "./shaders/beacon.vertex.glsl";
import groundFragment from "./shaders/ground.fragment.glsl";
import groundVertex from "./shaders/ground.vertex.glsl";
import impostorFragment from "./shaders/impostor.fragment.glsl";
import impostorVertex from "./shaders/impostor.vertex.glsl";
import lighting from "./shaders/lighting.glsl";
import meshFragment from "./shaders/mesh.fragment.glsl";
import meshVertex from "./shaders/mesh.vertex.glsl";
import model from "./shaders/model.glsl";
import pixel from "./shaders/pixel.glsl";
import prop from "./shaders/prop.glsl";

export type Looks = Record<"ground" | "mesh" | "impostor", Material> & {beacon?: Material};

export function makeLooks(setting: Setting): Looks {
    const adds = {blending: CustomBlending, blendSrc: OneFactor, blendDst: OneFactor, blendSrcAlpha: ZeroFactor};
    return {
        ground: setting.material([groundVertex], [lighting, groundFragment]),
        mesh: setting.material([prop, model, meshVertex], [pixel, lighting, meshFragment]),
        impostor: setting.material([prop, atlas, impostorVertex], [pixel, lighting, impostorFragment]),
        beacon: setting.material([prop, beaconVertex], [beaconFragment], {
            ...adds,
            transparent: true,
            depthWrite: false,
        }),
    };
}

/** For the sun's view, which needs only depths. */
export function makeCasters(setting: Setting): Looks {
    const casts = {defines: {CASTS: 1}, colorWrite: false, side: DoubleSide};
    return {
        ground: setting.material([groundVertex], ["void main() {}"], casts),
        mesh: setting.material([prop, model, meshVertex], [pixel, meshFragment], casts),
        impostor: setting.material([prop, atlas, impostorVertex], [pixel, impostorFragment], casts),
    };
}
