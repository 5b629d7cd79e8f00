// A frame: the sun's view for shadows, all that is solid, and then the sea, the air and the sky round that.
import {
    DepthTexture,
    HalfFloatType,
    LessEqualCompare,
    LinearFilter,
    MathUtils,
    Matrix3,
    Matrix4,
    OrthographicCamera,
    PerspectiveCamera,
    Scene,
    Vector2,
    Vector3,
    WebGLRenderTarget,
    type Camera,
    type Material,
    type WebGLRenderer,
} from "three";
import type {Pilot} from "../pilot";
import {makeCasters, makeLooks, type Looks} from "./looks";
import {Props} from "./props";
import {coverScreen} from "./screen";
import {Setting} from "./setting";
import air from "./shaders/air.glsl";
import edges from "./shaders/edges.fragment.glsl";
import picture from "./shaders/picture.fragment.glsl";
import pixel from "./shaders/pixel.glsl";
import screen from "./shaders/screen.vertex.glsl";
import sea from "./shaders/sea.glsl";
import space from "./shaders/space.glsl";
import {Textures} from "./textures";
import {Tracts} from "./tracts";

/** Degrees, across the screen's longer side and at least across its shorter. */
const FIELD = {longer: 88, shorter: 52};
const SHADOW = {pixels: 2048, reachLeast: 128, reachMost: 2048, depth: 6};

function makeShadowTarget(): WebGLRenderTarget {
    const depthTexture = new DepthTexture(SHADOW.pixels, SHADOW.pixels);
    Object.assign(depthTexture, {compareFunction: LessEqualCompare, minFilter: LinearFilter, magFilter: LinearFilter});
    return new WebGLRenderTarget(SHADOW.pixels, SHADOW.pixels, {depthTexture});
}

export class Picture {
    readonly setting = new Setting();
    readonly textures: Textures;
    readonly tracts = new Tracts();
    readonly props = new Props(this.setting);
    readonly camera = new PerspectiveCamera();
    /** Pixels of the page by which the middle is moved left and up, out from under a panel. */
    offset = {x: 0, y: 0};
    private readonly sunCamera = new OrthographicCamera();
    private readonly scene = new Scene().add(this.tracts, this.props);
    private readonly shadows = makeShadowTarget();
    private readonly solids = new WebGLRenderTarget(1, 1, {type: HalfFloatType, depthTexture: new DepthTexture(1, 1)});
    private readonly jagged = new WebGLRenderTarget(1, 1, {depthBuffer: false});
    private readonly looks: Looks;
    private readonly casters: Looks;
    private readonly surroundings: Material;
    private readonly smoothing: Material;

    constructor(
        private readonly renderer: WebGLRenderer,
        invalidate: () => void,
    ) {
        const {setting} = this;
        const {grains, billows, portraits} = (this.textures = new Textures(invalidate));
        Object.assign(setting.values, {grains, billows, portraits, picture: this.jagged.texture});
        Object.assign(setting.values, {solids: this.solids.texture, depths: this.solids.depthTexture});
        setting.values.shadows = this.shadows.depthTexture;
        [this.looks, this.casters] = [makeLooks(setting), makeCasters(setting)];
        this.surroundings = setting.material([screen], [pixel, space, air, sea, picture], {depthTest: false});
        this.smoothing = setting.material([screen], [edges], {depthTest: false});
        renderer.setClearColor(0, 0);
        renderer.domElement.addEventListener("webglcontextrestored", () => this.props.refresh());
    }

    /** The direction that a pixel of the page looks in. */
    rayAt(pilot: Pilot, {x, y}: {x: number; y: number}): Vector3 {
        const {clientWidth, clientHeight} = this.renderer.domElement;
        this.pose(pilot);
        const ray = new Vector3((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight, 1);
        return ray.applyMatrix3(this.setting.values.screenToRay).normalize();
    }

    /** Null outside the view. */
    pixelOf(pilot: Pilot, point: Vector3): {x: number; y: number} | null {
        const {clientWidth, clientHeight} = this.renderer.domElement;
        this.pose(pilot);
        const seen = point.clone().sub(pilot.at).applyMatrix3(this.setting.values.screenToRay.clone().invert());
        if (!(Math.max(Math.abs(seen.x), Math.abs(seen.y)) < seen.z)) return null;
        return {x: (clientWidth * (1 + seen.x / seen.z)) / 2, y: (clientHeight * (1 - seen.y / seen.z)) / 2};
    }

    /** `isFine` adds shadows and smooth edges. No ground lies within `core` metres of the centre. */
    draw(pilot: Pilot, core: number, isFine: boolean): void {
        const {renderer} = this;
        const size = renderer.getDrawingBufferSize(new Vector2());
        this.pose(pilot);
        this.props.prepare(renderer, this.tracts.shown.values(), pilot.at);
        renderer.initRenderTarget(this.shadows);
        if (this.aimShadows(pilot, isFine)) this.drawSolids(this.shadows, this.sunCamera, this.casters, core);
        this.solids.setSize(size.x, size.y);
        this.drawSolids(this.solids, this.camera, this.looks, core);
        if (isFine) this.jagged.setSize(size.x, size.y);
        renderer.setRenderTarget(isFine ? this.jagged : null);
        coverScreen(renderer, this.surroundings);
        renderer.setRenderTarget(null);
        if (isFine) coverScreen(renderer, this.smoothing);
    }

    private pose(pilot: Pilot): void {
        const {camera, setting} = this;
        const {width, height, clientWidth, clientHeight} = this.renderer.domElement;
        const slopeOf = (degrees: number): number => Math.tan(MathUtils.degToRad(degrees / 2));
        const slope = Math.max(
            slopeOf(FIELD.longer) / Math.max(width, height),
            slopeOf(FIELD.shorter) / Math.min(width, height),
        );
        camera.fov = 2 * MathUtils.radToDeg(Math.atan(slope * height));
        // Depths are as exact as the near plane is far, so it keeps its distance.
        camera.near = Math.max(0.15, pilot.clearance / 60, pilot.height - pilot.radius / 2);
        camera.far = 2 * (pilot.at.length() + pilot.radius);
        camera.position.copy(pilot.at);
        camera.quaternion.copy(pilot.facing);
        camera.setViewOffset(clientWidth, clientHeight, this.offset.x, this.offset.y, clientWidth, clientHeight);
        setting.setEye(pilot.at);
        const axes = new Matrix4().makeRotationFromQuaternion(pilot.facing);
        setting.values.screenToRay.setFromMatrix4(axes.scale(new Vector3(slope * width, slope * height, -1)));
        setting.values.screenToRay.multiply(
            new Matrix3().makeTranslation((2 * this.offset.x) / clientWidth, (-2 * this.offset.y) / clientHeight),
        );
        setting.values.clips.set(camera.near, camera.far);
        setting.values.pixelAngle = 2 * slope;
    }

    /** False if there are to be none. */
    private aimShadows(pilot: Pilot, isFine: boolean): boolean {
        const {sunCamera, setting} = this;
        const {sun} = setting.values;
        const reach = MathUtils.ceilPowerOfTwo(Math.max(SHADOW.reachLeast, 3.5 * pilot.clearance));
        const texel = (2 * reach) / SHADOW.pixels;
        setting.values.shadowTexel = isFine && reach <= SHADOW.reachMost && sun.dot(pilot.up) > -0.15 ? texel : 0;
        if (!setting.values.shadowTexel) return false;
        const middle = pilot.at.clone().addScaledVector(pilot.ahead, 0.6 * reach);
        middle.addScaledVector(pilot.up, -pilot.clearance);
        // It moves by whole texels, or the shadows' edges would crawl.
        sunCamera.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), sun);
        middle.applyQuaternion(sunCamera.quaternion.clone().invert()).divideScalar(texel).round().multiplyScalar(texel);
        sunCamera.position.copy(middle.applyQuaternion(sunCamera.quaternion));
        const depth = SHADOW.depth * reach;
        Object.assign(sunCamera, {left: -reach, right: reach, bottom: -reach, top: reach, near: -depth, far: depth});
        sunCamera.updateProjectionMatrix();
        this.project(sunCamera, setting.values.placeToShadow);
        return true;
    }

    /** From metres off the eye. It is worked out in doubles, so nothing of the planet's size reaches a shader. */
    private project(camera: Camera, matrix: Matrix4): void {
        const offset = camera.position.clone().sub(this.camera.position);
        matrix.compose(offset, camera.quaternion, camera.scale).invert().premultiply(camera.projectionMatrix);
    }

    private drawSolids(target: WebGLRenderTarget, camera: Camera, looks: Looks, core: number): void {
        this.project(camera, this.setting.values.placeToScreen);
        this.tracts.dress(looks, this.camera.position, core);
        this.props.dress(looks);
        this.renderer.setRenderTarget(target);
        this.renderer.render(this.scene, camera);
    }
}
