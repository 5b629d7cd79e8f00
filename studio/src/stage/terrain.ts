import {effect, signal} from "@preact/signals";
import {Group, Mesh, Vector3} from "three";
import {Layer, type Abilities, type Agent, type Point} from "voxspan";
import {graphics} from "../shell/preferences";
import type {Colouring} from "./colouring";
import type {Level} from "./level";
import {Mesher} from "./mesher";
import {cellUniform, surfaces} from "./surfaces";
import {chooseTiles, distanceInPlan, overlaps, tileExtent, tileKey, type Extent, type Tile} from "./tiles";

interface Drawn {
    tile: Tile;
    meshes: Mesh[];
    isStale: boolean;
}

const SLICE_MILLISECONDS = 12;
const SHOW_EVERY_MILLISECONDS = 300;
const RANGE_CELLS = 6144;
/** A world with no more spans than this is drawn cell by cell all over. */
const SMALL_SPANS = {fine: 1_200_000, fast: 400_000};
const DETAIL_CELLS = {fine: 320, fast: 160};
/** Cells that the camera moves before the tiles are chosen again, and before a stream follows it. */
const STEP_CELLS = {tiles: 48, stream: 384};

/** The spans of a level. Tiles are made a few at a time, nearest first, and each stays until its successors are there. */
export class Terrain extends Group {
    readonly colouring = signal<Colouring>("material");
    /** A sum of `Layer`. */
    readonly shownLayers = signal<number>(Layer.ground | Layer.water);
    /** The height above which nothing is drawn or picked, in the world's units. */
    readonly slice = signal(Infinity);
    /** For the colourings "walkable" and "area"; and the abilities for the latter. */
    readonly agent = signal<Partial<Agent>>({});
    readonly abilities = signal<Partial<Abilities> | undefined>(undefined);
    readonly isBusy = signal(false);

    private level?: Level;
    private mesher?: Mesher;
    private readonly drawn = new Map<string, Drawn>();
    private wanted: Tile[] = [];
    private readonly eye = new Vector3();
    private readonly target = new Vector3();
    private chosenFrom?: Vector3;
    private streamedAt?: Vector3;
    private shownAt = 0;

    constructor(private readonly invalidate: () => void) {
        super();
        effect(() => this.restyle());
    }

    show(level: Level | undefined): void {
        const [before, after] = [this.level?.info, level?.info];
        if (before?.cell !== after?.cell || before?.frame !== after?.frame) this.drop(() => true);
        this.level = level;
        this.chosenFrom = this.streamedAt = undefined;
        this.wanted = [];
        if (level) {
            const {frame} = level;
            this.scale.copy(frame.toStage([1, 1, 1]));
            cellUniform.value = level.info.cell;
        }
        this.restyle();
    }

    /** Draws a box of the world again, as after an edit of the instance that `level.drawn` reads. */
    refresh(min: Point, max: Point): void {
        if (!this.level) return;
        const extent = this.toExtent(this.level, min, max, 1);
        for (const each of this.drawn.values()) each.isStale ||= overlaps(tileExtent(each.tile), extent);
        this.wake();
    }

    /** Called for each frame. */
    watch(eye: Vector3, target: Vector3): void {
        if (!this.level) return;
        const cell = this.scale.clone().multiplyScalar(this.level.info.cell);
        this.eye.copy(eye).divide(cell);
        this.target.copy(target).divide(cell);
        if (!(this.chosenFrom && this.chosenFrom.distanceTo(this.eye) < STEP_CELLS.tiles)) this.wake();
    }

    private restyle(): void {
        const colouring = this.colouring.value;
        const readsAgent = colouring === "walkable" || colouring === "area";
        const style = {
            colouring,
            layers: this.shownLayers.value,
            slice: this.slice.value,
            agent: readsAgent ? this.agent.value : {},
            abilities: colouring === "area" ? this.abilities.value : undefined,
        };
        this.mesher = this.level && new Mesher(this.level, style);
        for (const each of this.drawn.values()) each.isStale = true;
        this.wake();
    }

    private wake(): void {
        if (this.isBusy.peek()) return;
        this.isBusy.value = true;
        this.shownAt = performance.now();
        this.workSoon();
    }

    private workSoon(): void {
        setTimeout(() => {
            const start = performance.now();
            let isDone = true;
            try {
                do isDone = !this.work();
                while (!isDone && performance.now() - start < SLICE_MILLISECONDS);
            } catch (error) {
                isDone = true;
                reportError(error);
            }
            if (isDone || start - this.shownAt > SHOW_EVERY_MILLISECONDS) {
                this.shownAt = start;
                this.invalidate();
            }
            if (isDone) this.isBusy.value = false;
            else this.workSoon();
        });
    }

    /** Takes one step. False if there was none left. */
    private work(): boolean {
        const {level, mesher} = this;
        if (!level || !mesher) return false;
        if (!this.stream(level)) return true;
        if (!(this.chosenFrom && this.chosenFrom.distanceTo(this.eye) < STEP_CELLS.tiles)) this.choose(level);
        const isMissing = (tile: Tile): boolean => this.drawn.get(tileKey(tile))?.isStale !== false;
        const next = this.wanted.find(isMissing);
        if (next) this.draw(level, mesher, next);
        const keys = new Set(this.wanted.map(tileKey));
        const missing = this.wanted.filter(isMissing).map(tileExtent);
        this.drop((tile) => !keys.has(tileKey(tile)) && !missing.some((each) => overlaps(each, tileExtent(tile))));
        return next !== undefined;
    }

    /** True once the regions round the target are loaded. */
    private stream(level: Level): boolean {
        const {target, streamedAt} = this;
        if (!level.isStreamed || (streamedAt && streamedAt.distanceTo(target) < STEP_CELLS.stream)) return true;
        const {cell} = level.info;
        if (!level.follow(level.frame.point(target.x * cell, 0, target.z * cell))) return false;
        // Those at the rim were drawn without some of their regions.
        for (const each of this.drawn.values())
            each.isStale ||=
                !streamedAt || distanceInPlan(each.tile, streamedAt) + 1.5 * each.tile.side > level.rangeCells;
        this.streamedAt = target.clone();
        this.chosenFrom = undefined;
        return true;
    }

    private toExtent({frame, info}: Level, min: Point, max: Point, margin: number): Extent {
        const cells = (point: Point, by: number) => frame.plan(point).map((value) => value / info.cell + by);
        return {min: cells(min, -margin), max: cells(max, margin)} as Extent;
    }

    private choose(level: Level): void {
        const {eye, target} = this;
        const range = Math.min(RANGE_CELLS, level.rangeCells);
        // Edits can lie a little outside the baked world.
        const extent = this.toExtent(level, level.info.min, level.info.max, 64);
        for (const [axis, middle] of [target.x, target.z].entries()) {
            extent.min[axis] = Math.max(extent.min[axis], middle - range);
            extent.max[axis] = Math.min(extent.max[axis], middle + range);
        }
        const detail = level.info.spans <= SMALL_SPANS[graphics.peek()] ? RANGE_CELLS : DETAIL_CELLS[graphics.peek()];
        this.wanted = chooseTiles(extent, {x: eye.x, z: eye.z, height: eye.y - target.y}, detail);
        this.wanted.sort((one, other) => distanceInPlan(one, target) - distanceInPlan(other, target));
        this.chosenFrom = eye.clone();
    }

    private draw(level: Level, mesher: Mesher, tile: Tile): void {
        const meshes = mesher.mesh(tile).map(([surface, geometry]) => {
            const mesh = new Mesh(geometry, surfaces[surface]);
            mesh.position.set(tile.x, 0, tile.z).multiplyScalar(level.info.cell);
            mesh.castShadow = surface === "solid";
            mesh.receiveShadow = surface !== "veil";
            return mesh;
        });
        const key = tileKey(tile);
        this.drop((other) => tileKey(other) === key);
        this.drawn.set(key, {tile, meshes, isStale: false});
        for (const mesh of meshes) this.add(mesh);
    }

    private drop(isDropped: (tile: Tile) => boolean): void {
        for (const [key, {tile, meshes}] of this.drawn) {
            if (!isDropped(tile)) continue;
            for (const mesh of meshes) mesh.removeFromParent().geometry.dispose();
            this.drawn.delete(key);
        }
    }
}
