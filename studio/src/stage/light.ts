import {
    BackSide,
    Color,
    DirectionalLight,
    Fog,
    Group,
    HemisphereLight,
    Mesh,
    ShaderMaterial,
    SphereGeometry,
    Vector3,
} from "three";
import type {Rig} from "./rig";

const TOWARD_SUN = new Vector3(-0.48, 0.8, 0.36).normalize();
const HORIZON = 0xdcebf7;
const SHADOW_PIXELS = 2048;

function makeSky(): Mesh {
    const material = new ShaderMaterial({
        side: BackSide,
        depthWrite: false,
        uniforms: {
            zenith: {value: new Color(0x62a0e4)},
            horizon: {value: new Color(HORIZON)},
            nadir: {value: new Color(0xa9bccf)},
        },
        vertexShader: `
            varying vec3 direction;
            void main() {
                direction = position;
                gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
            }`,
        fragmentShader: `
            uniform vec3 zenith, horizon, nadir;
            varying vec3 direction;
            void main() {
                float rise = normalize(direction).y;
                gl_FragColor = vec4(mix(horizon, rise > 0.0 ? zenith : nadir, 1.0 - exp(-3.0 * abs(rise))), 1.0);
                #include <colorspace_fragment>
            }`,
    });
    const sky = new Mesh(new SphereGeometry(100, 16, 12), material);
    sky.frustumCulled = false;
    sky.renderOrder = 1; // After the solids, which then spare it their pixels.
    return sky;
}

/** Sun, sky and haze. The sky is bright enough to see by indoors. */
export class Daylight extends Group {
    readonly fog = new Fog(HORIZON);
    readonly sun = new DirectionalLight(0xfff0da, 2.0);

    constructor() {
        super();
        // It tells apart the walls that the sun does not reach.
        const fill = new DirectionalLight(0xdce8ff, 0.45);
        fill.position.set(0.8, 0.1, 0.35);
        this.sun.shadow.mapSize.set(SHADOW_PIXELS, SHADOW_PIXELS);
        this.sun.shadow.radius = 2;
        this.add(
            this.sun,
            this.sun.target,
            fill,
            fill.target,
            new HemisphereLight(0xe2ecff, 0xa9a193, 1.95),
            makeSky(),
        );
    }

    /** `range` is how far from the target there is anything to see. */
    fit({target, distance}: Rig, range: number): void {
        // In steps, and on whole texels, so that the edges of shadows do not crawl.
        const radius = 1.25 ** Math.ceil(Math.log(Math.min(range, 24 + 0.75 * distance)) / Math.log(1.25));
        const texel = (2 * radius) / SHADOW_PIXELS;
        const {camera} = this.sun.shadow;
        const middle = target.clone().applyQuaternion(camera.quaternion.clone().invert());
        middle.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(camera.quaternion);
        this.sun.target.position.copy(middle);
        this.sun.position.copy(middle).addScaledVector(TOWARD_SUN, 3 * radius);
        this.sun.shadow.normalBias = 2.5 * texel;
        Object.assign(camera, {left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far: 6 * radius});
        camera.updateProjectionMatrix();
        this.fog.near = distance + 30;
        this.fog.far = 4 * distance + 450;
    }
}
