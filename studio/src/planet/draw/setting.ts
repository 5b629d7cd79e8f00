// The uniforms that all shaders share, and the materials that are made from those.
import {
    Color,
    GLSL3,
    MathUtils,
    Matrix3,
    Matrix4,
    RawShaderMaterial,
    SRGBColorSpace,
    Vector2,
    Vector3,
    type IUniform,
    type ShaderMaterialParameters,
    type Texture,
} from "three";
import {Constant, type PlanetDef} from "voxspan";
import {VAST_LAYER} from "../workers/patterns";
import common from "./shaders/common.glsl";

/** Every texture repeats within so many metres. */
const PATTERN_METRES = 4096;
const NO_SEA = -4000;

/** Of the impostors: the cells along a side, and the views of each model. */
export const ATLAS = {cells: 16, cellPixels: 96, views: 4};

type Sampler = "billows" | "grains" | "portraits" | "shadows" | "solids" | "depths" | "picture";

export const linear = ([red, green, blue]: number[]): Color =>
    new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);

/** As an eye would, it makes up for some of a planet's darkness or glare. */
function exposureOf({grounds, roles}: PlanetDef): number {
    const colours = [roles.dry, roles.plain, roles.lush].map((material) => linear(grounds[material - 1].colour));
    const brightness = colours.reduce((sum, {r, g, b}) => sum + Math.max(r, g, b) / colours.length, 0);
    return MathUtils.clamp((0.26 / brightness) ** 0.3, 0.7, 1.5);
}

function makeValues() {
    return {
        eyeWhole: new Int32Array(3),
        eyeRest: new Vector3(),
        eyeUp: new Vector3(),
        eyeInPattern: new Vector3(),
        eyeHeight: 0,
        seconds: 0,
        placeToScreen: new Matrix4(),
        screenToRay: new Matrix3(),
        clips: new Vector2(),
        pixelAngle: 0,

        radius: 1,
        hasGround: false,
        seaLevel: 0,
        seaColour: new Color(),
        seaGlow: 0,
        beaconColour: new Color(),
        exposure: 1,
        zenith: new Color(),
        horizon: new Color(),
        airHeight: 1,
        airDensity: 0,
        cloudCover: 0,
        cloudHeight: 0,
        colours: new Float32Array(4 * Constant.groundsMax),
        accents: new Float32Array(4 * Constant.groundsMax),
        shapes: new Float32Array(4 * Constant.models),

        sun: new Vector3(),
        sunColour: new Color(),
        sunSize: 0,
        planetToSystem: new Matrix3(),
        globeCount: 0,
        globes: new Float32Array(4 * Constant.orbitsMax),
        globeAirs: new Float32Array(4 * Constant.orbitsMax),
        globeSuns: new Float32Array(3 * Constant.orbitsMax),
        placeToShadow: new Matrix4(),
        shadowTexel: 0,

        ...({} as Record<Sampler | "atlasColours" | "atlasNormals", Texture | null>),
    };
}

export class Setting {
    /** By their names in the shaders. Set all that a material reads before it is made. */
    readonly values = makeValues();

    /** The shaders are lists of files, which follow common.glsl. */
    material(vertex: string[], fragment: string[], more: ShaderMaterialParameters = {}): RawShaderMaterial {
        const values: Record<string, unknown> = this.values;
        const uniformOf = (name: string): IUniform => ({
            get value() {
                return values[name];
            },
        });
        return new RawShaderMaterial({
            ...more,
            glslVersion: GLSL3,
            vertexShader: [common, ...vertex].join("\n"),
            fragmentShader: [common, ...fragment].join("\n"),
            uniforms: {
                ...Object.fromEntries(Object.keys(values).map((name) => [name, uniformOf(name)])),
                ...more.uniforms,
            },
            defines: {
                METRE: Constant.planetMetre.toFixed(1),
                GROUNDS: Constant.groundsMax,
                ORBITS: Constant.orbitsMax,
                MODELS: Constant.models,
                MODEL_SPECIES: Constant.modelSpecies,
                ATLAS_CELLS: ATLAS.cells,
                VIEWS: ATLAS.views,
                VAST_LAYER,
                ...more.defines,
            },
        });
    }

    setPlanet(def: PlanetDef): void {
        const {values} = this;
        const {sky} = def;
        values.radius = def.radius;
        values.seaLevel = def.hasSea ? def.seaLevel : Math.max(NO_SEA, -def.radius / 2);
        values.seaColour = linear(def.seaColour);
        values.beaconColour = linear(def.sites.light);
        values.exposure = exposureOf(def);
        values.seaGlow = def.seaGlow;
        [values.zenith, values.horizon] = [linear(sky.zenith), linear(sky.horizon)];
        values.airHeight = Math.max(sky.height, 1);
        values.airDensity = sky.height > 0 ? sky.density : 0;
        values.cloudCover = values.airDensity > 0 ? sky.clouds : 0;
        values.cloudHeight = Math.min(def.relief + 250, 0.55 * values.airHeight);
        for (const [index, {colour, accent, emission, grain}] of def.grounds.entries()) {
            values.colours.set([...linear(colour), emission], 4 * index);
            values.accents.set([...linear(accent), grain], 4 * index);
        }
    }

    setEye(at: Vector3): void {
        const {values} = this;
        const metre = Constant.planetMetre;
        // The whole part stays so near that no difference from a vertex overflows.
        const anchor = at.clone().clampLength(0, values.radius + 2 ** 15);
        values.eyeWhole.set(anchor.multiplyScalar(metre).round().toArray());
        values.eyeRest.copy(at).addScaledVector(anchor, -1 / metre);
        values.eyeUp.copy(at).normalize();
        values.eyeHeight = at.length() - values.radius;
        values.eyeInPattern.fromArray(at.toArray().map((value) => MathUtils.euclideanModulo(value, PATTERN_METRES)));
    }
}
