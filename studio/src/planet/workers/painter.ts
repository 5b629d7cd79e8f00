import {Planet, type PlanetDef} from "voxspan";
import {makeBillows, makeGrains} from "./patterns";

export const PORTRAIT = {width: 64, height: 32};

/** The worker that makes textures. */
export class Painter {
    readonly makeGrains = makeGrains;
    readonly makeBillows = makeBillows;

    /** A small map of a planet's colours, for when it is far away: RGBA, by longitude and then from the south. */
    makePortrait(def: PlanetDef): Uint8Array<ArrayBuffer> {
        const {width, height} = PORTRAIT;
        const texels = new Uint8Array(4 * width * height);
        const planet = Planet.create(def);
        for (let at = 0; at < width * height; at++) {
            const latitude = (180 * (Math.floor(at / width) + 0.5)) / height - 90;
            const ground = planet.findGround(planet.locate(latitude, (360 * ((at % width) + 0.5)) / width - 180));
            const level = Math.hypot(...ground);
            const [x, y, z] = ground.map((value) => value * (1 - 1 / level));
            const isSea = def.hasSea && level < def.radius + def.seaLevel;
            const material = isSea ? 0 : planet.voxel([x, y, z]).materials[0] || 1;
            texels.set(isSea ? def.seaColour : def.grounds[material - 1].colour, 4 * at);
        }
        planet.dispose();
        return texels;
    }
}
