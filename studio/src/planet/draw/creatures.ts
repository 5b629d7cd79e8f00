import {MathUtils, Vector3} from "three";
import {Constant, findTangents, type Creature, type Model} from "voxspan";
import {HERDS} from "../workers/scout";
import {PROP} from "./layout";

/** The length of a whole stride for a creature's height, and the speed at which its legs swing fully. */
const STRIDE = {length: 1.3, speed: 0.8};

/** Lays them out as props. `seconds` is the shaders' clock. */
export function packCreatures(creatures: Creature[], models: Model[], seconds: number): Int32Array {
    const words = new Int32Array(creatures.length * PROP.words);
    const floats = new Float32Array(words.buffer);
    for (const [index, {at, facing, speed, walked, age, species}] of creatures.entries()) {
        const [start, model] = [index * PROP.words, Constant.modelSpecies + species];
        const {right, back} = findTangents(at);
        const [east, south] = [right, back].map((axis) => new Vector3(...axis).dot(new Vector3(...facing)));
        const strides = walked / (STRIDE.length * (models[model]?.height || 1));
        words.set(new Vector3(...at).multiplyScalar(Constant.planetMetre).round().toArray(), start + PROP.foot);
        words[start + PROP.model] = model;
        floats[start + PROP.yaw] = MathUtils.radToDeg(Math.atan2(east, south));
        floats[start + PROP.scale] = 1;
        floats[start + PROP.range] = HERDS.leave;
        floats[start + PROP.shownAt] = seconds - age;
        floats[start + PROP.stride] = Math.sin(2 * Math.PI * strides) * Math.min(speed / STRIDE.speed, 1);
    }
    return words;
}
