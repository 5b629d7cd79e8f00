import {effect, signal, type Signal} from "@preact/signals";
import {Box3, Group, MathUtils, PerspectiveCamera, Ray, Scene, Vector3, WebGLRenderer} from "three";
import {Layer, Status, VoxspanError, type Hit, type Point} from "voxspan";
import {graphics} from "../shell/preferences";
import {Creases} from "./creases";
import {Follow} from "./follow";
import {Frame} from "./frame";
import {Gestures} from "./gestures";
import {heldDirection} from "./held_keys";
import type {Level} from "./level";
import {Daylight} from "./light";
import {Orbit} from "./orbit";
import type {Rig} from "./rig";
import {Terrain} from "./terrain";

interface Pixel {
    x: number;
    y: number;
}

/** What a mode draws itself, in place of a level, for the camera to frame and to meet. It is in metres with y up. */
export interface Subject {
    bounds(): Box3;
    cast(from: Point, to: Point): Point | null;
}

const KEY_PIXELS_A_SECOND = 700;

/** The 3D view. It draws only when something has changed. A `Point` is in the world's frame. */
export class Stage {
    readonly renderer: WebGLRenderer;
    /** For objects in metres with y up; see `Frame.toStage`. */
    readonly space = new Group();
    /** For geometry in the world's own frame. */
    readonly root = new Group();
    readonly camera = new PerspectiveCamera();
    readonly terrain = new Terrain(() => this.invalidate());
    readonly orbit = new Orbit(this);
    readonly follow = new Follow(this);
    readonly rig: Signal<Rig> = signal(this.orbit);
    readonly level = signal<Level | undefined>(undefined);
    readonly gestures: Gestures;
    frame = new Frame(0);
    subject?: Subject;
    /** Draws each frame, in place of all that the stage has. */
    painter?: () => void;
    /** With fine graphics. It suits a level, but smudges what is drawn as glass. */
    darkensCreases = true;
    /** Pixels by which the orbit's middle is moved left and up, out from under a panel. */
    readonly offset = signal({x: 0, y: 0});

    private readonly scene = new Scene();
    private readonly daylight = new Daylight();
    private readonly creases = new Creases();
    private readonly tickers = new Set<(seconds: number) => void>();
    private readonly watchers = new Set<() => void>();
    private isDue = false;
    private drawnAt = 0;

    constructor(readonly canvas: HTMLCanvasElement) {
        this.renderer = new WebGLRenderer({canvas});
        this.renderer.shadowMap.enabled = true;
        this.root.matrixAutoUpdate = false;
        this.scene.fog = this.daylight.fog;
        this.scene.add(this.space.add(this.root, this.camera, this.terrain, this.daylight));
        this.gestures = new Gestures(canvas, () => this.rig.peek());
        new ResizeObserver(() => this.resize()).observe(canvas);
        effect(() => this.resize());
        effect(() => void (this.rig.value, this.offset.value, this.invalidate()));
        canvas.addEventListener("webglcontextrestored", () => this.invalidate());
        addEventListener("keydown", () => this.rig.peek() === this.orbit && this.invalidate());
    }

    /** All that there is to draw has been drawn. */
    get isIdle(): boolean {
        return !this.isDue && !this.terrain.isBusy.peek();
    }

    /** It draws frame after frame for something other than the camera. */
    get isAnimating(): boolean {
        return this.tickers.size > 0 && !this.orbit.isGliding;
    }

    /** The caller keeps the level alive while it is shown. The camera stays, but for the first. */
    show(level: Level | undefined): void {
        const before = this.level.peek();
        if (level === before) return;
        if (level) {
            this.frame = level.frame;
            this.root.matrix.copy(level.frame.matrix);
        }
        this.terrain.show(level);
        this.level.value = level;
        if (level && !this.orbit.isAimed) this.orbit.set(this.overview());
        this.invalidate();
    }

    /** Asks for a frame. Call it after changing anything that is drawn. */
    invalidate(): void {
        if (this.isDue) return;
        this.isDue = true;
        requestAnimationFrame(() => this.draw());
    }

    /** Draws frame after frame, and calls `tick` before each, until the returned function is called. */
    onFrame(tick: (seconds: number) => void): () => void {
        this.tickers.add(tick);
        this.invalidate();
        return () => void this.tickers.delete(tick);
    }

    /** Calls `watch` in each frame that is drawn anyway, once the camera is posed. */
    onView(watch: () => void): () => void {
        this.watchers.add(watch);
        this.invalidate();
        return () => void this.watchers.delete(watch);
    }

    seeAll(): void {
        this.orbit.glide(this.overview());
    }

    /** Glides to a ball of so many metres. */
    lookAt(point: Point, radius = 5): void {
        this.orbit.glide({target: this.frame.toStage(point), distance: this.orbit.distanceToFit(radius)});
    }

    /** The line of sight through a pixel, so many metres long. It starts under the slice. */
    rayAt({x, y}: Pixel, metres = this.camera.far): {from: Point; to: Point} {
        this.pose();
        const {clientWidth, clientHeight} = this.canvas;
        const direction = new Vector3((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight, 0);
        direction.applyMatrix4(this.camera.projectionMatrixInverse).applyQuaternion(this.camera.quaternion);
        return this.cut(new Ray(this.camera.position, direction.normalize()), metres);
    }

    /** What is seen at a pixel. `inside` is set where the slice has opened a span. */
    pick(pixel: Pixel, layers: number = Layer.ground): Hit | null {
        return this.cast(this.rayAt(pixel), layers);
    }

    /** Where the line of sight through a pixel meets a height. */
    pickAtHeight(pixel: Pixel, height: number): Point | null {
        const {from, to} = this.rayAt(pixel);
        const share = (height - from[this.frame.up]) / (to[this.frame.up] - from[this.frame.up]);
        return share >= 0 && share <= 1
            ? (from.map((start, axis) => MathUtils.lerp(start, to[axis], share)) as Point)
            : null;
    }

    /** Metres to the ground that is drawn in a direction, if it is within so many. */
    reach(from: Vector3, direction: Vector3, metres: number): number | undefined {
        return this.meet(this.cut(new Ray(from, direction), metres))?.distanceTo(from);
    }

    /** The first spot of a segment that is on the ground, or on the subject. */
    meet(segment: {from: Point; to: Point}): Vector3 | undefined {
        const point = this.subject?.cast(segment.from, segment.to) ?? this.cast(segment, Layer.ground)?.point;
        return point && this.frame.toStage(point);
    }

    /** Null behind the camera. */
    project(point: Readonly<Point>): Pixel | null {
        const seen = this.frame.toStage(point).sub(this.camera.position);
        if (seen.applyQuaternion(this.camera.quaternion.clone().invert()).z >= 0) return null;
        seen.applyMatrix4(this.camera.projectionMatrix);
        return {x: ((1 + seen.x) * this.canvas.clientWidth) / 2, y: ((1 - seen.y) * this.canvas.clientHeight) / 2};
    }

    metresAPixel(at: Vector3): number {
        const slope = Math.tan(MathUtils.degToRad(this.camera.fov / 2));
        return (2 * slope * at.distanceTo(this.camera.position)) / this.canvas.clientHeight;
    }

    /** The view that shows it all. */
    overview(): {target: Vector3; distance: number} {
        const bounds = this.bounds();
        const level = this.level.peek();
        const target = bounds.getCenter(new Vector3());
        const size = bounds.getSize(new Vector3());
        const sky = target.clone().setY(bounds.max.y + 1);
        const down = new Vector3(0, -1, 0);
        const depth = this.reach(sky, down, size.y + 2);
        // The middle of ground that is solid far down lies deep under all that there is to see.
        const isBuried =
            this.cast(this.cut(new Ray(target, down), 1), Layer.ground)?.inside &&
            size.y > Math.max(size.x, size.z) / 2;
        if (depth) target.y = isBuried ? sky.y - depth : Math.min(target.y, sky.y - depth);
        const range = level ? (level.rangeCells * level.info.cell) / this.frame.metre : Infinity;
        return {
            target,
            distance: this.orbit.distanceToFit(MathUtils.clamp(0.47 * size.length(), 4, Math.max(4, range / 2))),
        };
    }

    private cut(ray: Ray, metres: number): {from: Point; to: Point} {
        const over = ray.origin.y - this.terrain.slice.peek() / this.frame.metre + 0.001;
        const crossing = MathUtils.clamp(-over / ray.direction.y || 0, 0, metres);
        const rises = ray.direction.y >= 0;
        const [start, end] =
            over > 0 ? [rises ? metres : crossing, metres] : [0, ray.direction.y > 0 ? crossing : metres];
        return {
            from: this.frame.fromStage(ray.at(start, new Vector3())),
            to: this.frame.fromStage(ray.at(end, new Vector3())),
        };
    }

    private cast({from, to}: {from: Point; to: Point}, layers: number): Hit | null {
        try {
            return this.level.peek()?.query.ray(from, to, layers) ?? null;
        } catch (error) {
            // The ray has left the loaded regions, or the range of the grid.
            if (error instanceof VoxspanError && (error.status === Status.notLoaded || error.status === Status.invalid))
                return null;
            throw error;
        }
    }

    private bounds(): Box3 {
        if (this.subject) return this.subject.bounds();
        const {min, max} = this.level.peek()?.info ?? {min: [0, 0, 0] as Point, max: [0, 0, 0] as Point};
        return new Box3().setFromPoints([this.frame.toStage(min), this.frame.toStage(max)]);
    }

    private resize(): void {
        const isFine = graphics.value === "fine";
        this.daylight.sun.castShadow = isFine;
        this.renderer.setDrawingBufferSize(
            this.canvas.clientWidth,
            this.canvas.clientHeight,
            Math.min(devicePixelRatio, isFine ? 2 : 1),
        );
        this.invalidate();
    }

    private pose(): void {
        const {camera, canvas} = this;
        const rig = this.rig.peek();
        const {x, y} = rig === this.orbit ? this.offset.peek() : {x: 0, y: 0};
        rig.pose(camera);
        camera.near = Math.max(0.05, rig === this.orbit ? rig.distance / 100 : 0);
        camera.far = 4 * rig.distance + 600;
        camera.setViewOffset(canvas.clientWidth, canvas.clientHeight, x, y, canvas.clientWidth, canvas.clientHeight);
    }

    private paint(rig: Rig): void {
        this.pose();
        for (const watch of this.watchers) watch();
        // Shaders have 32-bit floats, so the origin is kept near what is seen.
        this.space.position.copy(rig.target).divideScalar(-256).round().multiplyScalar(256);
        this.daylight.fit(rig, this.bounds().getSize(new Vector3()).length() + 20);
        this.terrain.watch(this.camera.position, rig.target);
        if (graphics.peek() === "fine" && this.darkensCreases)
            this.creases.render(this.renderer, this.scene, this.camera);
        else this.renderer.render(this.scene, this.camera);
    }

    private draw(): void {
        const now = performance.now();
        const seconds = this.drawnAt ? Math.min((now - this.drawnAt) / 1000, 0.5) : 1 / 60;
        const rig = this.rig.peek();
        const {right, ahead} = rig === this.orbit ? heldDirection() : {right: 0, ahead: 0};
        try {
            if (right || ahead)
                rig.slide(-right * KEY_PIXELS_A_SECOND * seconds, ahead * KEY_PIXELS_A_SECOND * seconds);
            for (const tick of this.tickers) tick(seconds);
            if (this.painter) this.painter();
            else this.paint(rig);
        } finally {
            this.isDue = false;
        }
        const goesOn = this.tickers.size > 0 || right !== 0 || ahead !== 0;
        this.drawnAt = goesOn ? now : 0;
        if (goesOn) this.invalidate();
    }
}
