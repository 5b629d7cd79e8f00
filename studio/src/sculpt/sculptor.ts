import {computed, effect, signal} from "@preact/signals";
import {Box3, Group, Vector3} from "three";
import type {Extent, Point, Volume} from "voxspan";
import type {Line} from "../source/line";
import type {Stage} from "../stage/stage";
import {toBox} from "./aim";
import type {BrushSettings} from "./brushes";
import {Drawing} from "./drawing";
import type {Model} from "./model";
import {nearestMaterial} from "./palette";

export type ToolName = BrushSettings["op"] | "select" | "paste" | "text" | "tree" | "walk" | "look";

export interface ViewProps {
    sculptor: Sculptor;
}

/** In voxels. */
export const FLOOR = {square: 8, margin: 8, emptyHalf: 24};
const FIRST_COLOUR = 0x6699cc;
/** How far a corner of the model moves, as a share of its diagonal, before the view follows. */
const REFRAMING_SHARE = 0.25;

/** The state of the Sculpt mode. */
export class Sculptor {
    readonly tool = signal<ToolName>("add");
    readonly brush = signal<Omit<BrushSettings, "op" | "material">>({shape: "box", size: 3, depth: 3, smooth: false});
    readonly material = signal(1);
    readonly isPicking = signal(false);
    readonly selection = signal<Extent | undefined>(undefined);
    readonly clipboard = signal<Volume | undefined>(undefined);
    /** Quarter turns of what is pasted. */
    readonly turns = signal(0);
    readonly text = signal({text: "", height: 16, depth: 2});
    readonly tree = signal({kind: 0, seed: 1, height: 40});
    readonly isSmooth = signal(false);
    /** Metres along a voxel's side, which is how large a character finds it. */
    readonly voxel = signal(0.25);
    /** For objects that are measured in voxels. */
    readonly space = new Group();
    readonly drawing: Drawing;
    /** The flat box of the grid, which reaches a little beyond the model. */
    readonly floor = computed(() => this.measureFloor());
    private readonly floorHeight = signal(0);

    constructor(
        readonly stage: Stage,
        readonly line: Line,
        readonly model: Model,
        /** Whether the file can hold the names of colours. */
        readonly holdsNames: boolean,
    ) {
        const {bounds, hasDensity} = model.info.peek();
        this.floorHeight.value = bounds.min[1];
        this.isSmooth.value = hasDensity;
        this.material.value = nearestMaterial(model.palette.peek(), FIRST_COLOUR);
        this.drawing = new Drawing(this);
        stage.space.add(this.space.add(this.drawing));
        stage.subject = {bounds: () => this.measure(), cast: (from, to) => this.cast(from, to)};
        effect(() => void (this.space.scale.setScalar(this.voxel.value), stage.invalidate()));
        stage.orbit.set(stage.overview());
        model.onReplace = (before) => this.reframe(toBox(before));
    }

    /** Takes a material in hand. Air is passed over. */
    choose(material: number): void {
        if (!material) return;
        this.material.value = material;
        this.isPicking.value = false;
    }

    /** The view stays as it is. */
    setVoxel(metres: number): void {
        const {orbit} = this.stage;
        const ratio = metres / this.voxel.peek();
        this.voxel.value = metres;
        orbit.set({target: orbit.target.clone().multiplyScalar(ratio), distance: orbit.distance * ratio});
    }

    /** Else the camera could be left inside the model, or with nothing in sight. */
    private reframe(before: Box3): void {
        const now = toBox(this.model.info.peek().bounds);
        const shift = Math.max(now.min.distanceTo(before.min), now.max.distanceTo(before.max));
        if (shift <= REFRAMING_SHARE * before.min.distanceTo(before.max)) return;
        this.floorHeight.value = now.min.y;
        this.stage.seeAll();
    }

    private measureFloor(): Box3 {
        const {bounds, voxels} = this.model.kept.value.info;
        const floor = toBox(bounds).expandByScalar(FLOOR.margin);
        const size = floor.getSize(new Vector3());
        floor.expandByVector(
            size
                .negate()
                .addScalar(2 * FLOOR.emptyHalf)
                .divideScalar(2)
                .max(new Vector3()),
        );
        floor.min.divideScalar(FLOOR.square).floor().multiplyScalar(FLOOR.square);
        floor.max.divideScalar(FLOOR.square).ceil().multiplyScalar(FLOOR.square);
        floor.min.y = floor.max.y = voxels ? Math.max(this.floorHeight.value, bounds.min[1]) : 0;
        return floor;
    }

    private measure(): Box3 {
        const {bounds, voxels} = this.model.info.peek();
        const box = voxels ? toBox(bounds) : this.floor.peek().clone();
        return new Box3(box.min.multiplyScalar(this.voxel.peek()), box.max.multiplyScalar(this.voxel.peek()));
    }

    private cast(from: Point, to: Point): Point | null {
        const voxel = this.voxel.peek();
        const scaled = (point: Point, by: number): Point => point.map((value) => value * by) as Point;
        const hit = this.model.volume.ray(scaled(from, 1 / voxel), scaled(to, 1 / voxel));
        return hit && scaled(hit.point, voxel);
    }
}
