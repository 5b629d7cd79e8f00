// The placed pieces. Those of one type in one square of the map are a batch, which takes a draw call for each part of
// its model, is culled as a whole, and is written again only when one of them changes.
import {Group, InstancedMesh, MathUtils, Vector3} from "three";
import type {Id} from "voxspan";
import type {Frame} from "../../stage/frame";
import {matrixOf, type Model, type Models, type Pose} from "./models";

const SQUARE_METRES = 64;
const LANDING_SECONDS = 0.22;

class Batch extends Group {
    readonly poses = new Map<Id, Pose>();
    declare children: InstancedMesh[];

    constructor(
        readonly key: string,
        readonly pieceType: string,
        corner: Vector3,
    ) {
        super();
        this.position.copy(corner);
    }

    /** Gives it meshes with room for so many. */
    reserve({parts}: Model, count: number): void {
        if (count <= (this.children[0]?.instanceMatrix.count ?? 0)) return;
        this.empty();
        for (const {geometry, material} of parts) {
            const mesh = new InstancedMesh(geometry, material, MathUtils.ceilPowerOfTwo(count));
            mesh.castShadow = mesh.receiveShadow = !material.transparent;
            this.add(mesh);
        }
    }

    empty(): void {
        for (const mesh of this.children) mesh.dispose();
        this.clear();
    }
}

export class Pieces extends Group {
    private readonly batches = new Map<string, Batch>();
    private readonly homes = new Map<Id, Batch>();
    private readonly stale = new Set<Batch>();
    /** The seconds since each was put down, while it settles. */
    private readonly landing = new Map<Id, number>();
    private ceiling = Infinity;

    constructor(
        private readonly models: Models,
        private readonly frame: Frame,
    ) {
        super();
    }

    get(id: Id): Pose | undefined {
        return this.homes.get(id)?.poses.get(id);
    }

    set(id: Id, pose: Pose | undefined): void {
        const before = this.homes.get(id);
        before?.poses.delete(id);
        this.homes.delete(id);
        if (before) this.stale.add(before);
        if (!pose) return;
        const corner = this.frame.toStage(pose.at).divideScalar(SQUARE_METRES).floor().multiplyScalar(SQUARE_METRES);
        const key = `${corner.toArray()} ${pose.type}`;
        const batch = this.batches.get(key) ?? new Batch(key, pose.type, corner);
        if (!batch.parent) this.add(batch);
        batch.poses.set(id, pose);
        this.batches.set(key, batch);
        this.homes.set(id, batch);
        this.stale.add(batch);
    }

    /** Has a piece drop into its place. */
    land(id: Id): void {
        this.landing.set(id, 0);
    }

    /** Leaves out those that begin above a height of the world. */
    slice(height: number): void {
        if (height !== this.ceiling) for (const batch of this.batches.values()) this.stale.add(batch);
        this.ceiling = height;
    }

    /** True while something moves. */
    update(seconds: number): boolean {
        for (const [id, age] of this.landing) {
            const batch = this.homes.get(id);
            if (batch) this.stale.add(batch);
            if (batch && age + seconds < LANDING_SECONDS) this.landing.set(id, age + seconds);
            else this.landing.delete(id);
        }
        for (const batch of this.stale) {
            const model = this.models.get(batch.pieceType);
            if (!batch.poses.size) this.drop(batch);
            else if (model) this.write(batch, model);
        }
        return this.landing.size > 0;
    }

    override dispose(): void {
        for (const batch of this.batches.values()) this.drop(batch);
    }

    private drop(batch: Batch): void {
        batch.removeFromParent().empty();
        this.batches.delete(batch.key);
        this.stale.delete(batch);
    }

    private write(batch: Batch, model: Model): void {
        const {frame} = this;
        const shown = [...batch.poses].filter(
            ([, {at}]) => at[frame.up] + model.bounds.min.y * frame.metre < this.ceiling,
        );
        batch.reserve(model, shown.length);
        shown.forEach(([id, pose], index) => {
            const left = 1 - (this.landing.get(id) ?? LANDING_SECONDS) / LANDING_SECONDS;
            const place = frame.toStage(frame.raised(pose.at, 0.35 * left * left)).sub(batch.position);
            const matrix = matrixOf(frame, pose).setPosition(place);
            for (const mesh of batch.children) mesh.setMatrixAt(index, matrix);
        });
        for (const mesh of batch.children) {
            mesh.count = shown.length;
            mesh.instanceMatrix.needsUpdate = true;
            mesh.computeBoundingSphere();
        }
        this.stale.delete(batch);
    }
}
