import {addCallback, removeCallback, written} from "./callbacks";
import {type Chunk, putRemeshOptions, readChunk, type RemeshOptions} from "./chunks";
import {check, create, VoxspanError} from "./errors";
import * as c from "./generated/calls";
import {Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import type {Coord, ReadonlyPoint} from "./plain";
import {World} from "./world";

type Extent = Record<"min" | "max", Readonly<Coord>>;

/** A byte for each voxel of an extent: along x first, then y, then z. */
export interface Dense {
    materials: Uint8Array;
    densities: Int8Array;
}

/** @internal The one that `memoryUse` counts. */
export const countedAllocator = (): structs.Allocator => structs.runtime.read(c.webGetRuntime()).allocator;

const putHome = (): number => heap.put(structs.volumeOptions, {allocator: countedAllocator()});
const countVoxels = ({min, max}: Extent): number =>
    max.reduce((count, end, axis) => count * Math.max(0, end - min[axis]), 1);

function expectOk(status: Status): void {
    if (status !== Status.ok) throw new VoxspanError(status);
}

/** Voxels that can be edited; see volume.h and shaping.h. An edit that fails changes nothing. */
export class Volume extends Owner {
    private constructor(make: (out: number, error: number) => Status) {
        super("volume", create(make), c.volumeDestroy);
    }

    /** All air, with MagicaVoxel's default colours. */
    static create(): Volume {
        return new Volume((out, error) => c.volumeCreate(putHome(), out, error));
    }

    /** Opens a .vxv. The bytes are not kept. */
    static load(file: heap.Bytes): Volume {
        return new Volume((out, error) => c.volumeLoad(heap.putBytes(file), file.byteLength, putHome(), out, error));
    }

    /** It stands on the voxel [0, 0, 0]. */
    static tree(options: heap.Given<structs.TreeOptions> = {}): Volume {
        return new Volume((out, error) =>
            c.volumeFromTree(heap.put(structs.treeOptions, options), putHome(), out, error),
        );
    }

    get info(): structs.VolumeInfo {
        return c.volumeGetInfo(this.address);
    }

    /** A snapshot, in constant time. */
    copy(): Volume {
        return new Volume((out, error) => c.volumeCopy(this.address, out, error));
    }

    /** Becomes what one of its copies, or its original, is. */
    restore(snapshot: Volume): void {
        check((error) => c.volumeRestore(this.address, snapshot.address, error));
    }

    clear(): void {
        c.volumeClear(this.address);
    }

    /** By material. The first is not used. */
    palette(): structs.Swatch[] {
        return structs.palette.read(c.volumeGetPalette(this.address)).swatches;
    }

    setPalette(swatches: heap.Given<structs.Swatch[]>): void {
        check((error) => c.volumeSetPalette(this.address, heap.put(structs.palette, {swatches}), error));
    }

    get(at: Readonly<Coord>): structs.Voxel {
        return heap.take(structs.voxel, (out) => expectOk(c.voxelGet(this.address, at, out)));
    }

    read(extent: Extent): Dense {
        return heap.scoped(() => {
            const count = countVoxels(extent);
            const [materials, densities] = [heap.reserve(count), heap.reserve(count)];
            check((error) => c.voxelsRead(this.address, extent, materials, densities, error));
            return {
                materials: heap.copyBytes(materials, count),
                densities: new Int8Array(heap.copyBytes(densities, count).buffer),
            };
        });
    }

    /** Without densities, they are plain cubes. */
    write(extent: Extent, materials: Uint8Array, densities?: Int8Array): void {
        const count = countVoxels(extent);
        for (const {length} of [materials, densities ?? materials])
            if (length !== count) throw new RangeError(`the extent has ${count} voxels, not ${length}`);
        check((error) =>
            c.voxelsWrite(
                this.address,
                extent,
                heap.putBytes(materials),
                densities ? heap.putBytes(densities) : 0,
                error,
            ),
        );
    }

    brush(brush: heap.Given<structs.Brush>): void {
        check((error) => c.volumeBrush(this.address, heap.put(structs.brush, brush), error));
    }

    ray(from: ReadonlyPoint, to: ReadonlyPoint): structs.VoxelHit | null {
        const hit = heap.take(structs.voxelHit, (out) => expectOk(c.volumeCastRay(this.address, from, to, out)));
        return hit.material ? hit : null;
    }

    /** Without `options.to`, the voxels keep their places. */
    paste(source: Volume, options: heap.Given<structs.PasteOptions> = {}): void {
        const placed = {...options, to: options.to ?? options.from?.min ?? source.info.bounds.min};
        check((error) => c.volumePaste(this.address, source.address, heap.put(structs.pasteOptions, placed), error));
    }

    crop(kept: Extent): void {
        check((error) => c.volumeCrop(this.address, kept, error));
    }

    /** Stretches and moves it all, so that `from` comes to fill `to`. */
    resize(from: Extent, to: Extent): void {
        check((error) => c.volumeResize(this.address, from, to, error));
    }

    /** All its meshes, in a fixed order. A `Remesher` keeps them up to date instead. */
    mesh(options: Omit<RemeshOptions, "detail"> = {}): Chunk[] {
        const chunks: Chunk[] = [];
        const user = addCallback((chunk) => chunks.push(readChunk(structs.chunk.read(chunk))) > 0);
        try {
            check((error) => {
                const given = putRemeshOptions(options, countedAllocator());
                return c.volumeMesh(this.address, given, c.webGetChunkVisitor(), user, error);
            });
            return chunks;
        } finally {
            removeCallback(user);
        }
    }

    /** A world in which each solid voxel is ground. `Instance.dig` keeps up with later edits. */
    bake(placement: heap.Given<structs.Placement> = {}, options: heap.Given<structs.BakeOptions> = {}): World {
        return new World(
            create((out, error) => {
                const given = [heap.put(structs.placement, placement), heap.put(structs.bakeOptions, options)] as const;
                return c.volumeBake(this.address, ...given, c.webGetRuntime(), out, error);
            }),
        );
    }

    /** As a .vxv. */
    save(): Uint8Array<ArrayBuffer> {
        return written((...writer) => c.volumeSave(this.address, ...writer));
    }
}
