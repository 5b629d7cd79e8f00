import {check, create} from "./errors";
import * as c from "./generated/calls";
import {MeshStyle, Status, type ChunkAction} from "./generated/enums";
import * as layouts from "./generated/layouts";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import type {Coord, ReadonlyPoint} from "./plain";
import {countedAllocator, type Volume} from "./volume";

export type RemeshOptions = Partial<Omit<structs.RemeshOptions, "allocator">>;

/** A `vxs_surface`, as arrays that a GPU takes. */
export interface Triangles {
    /** Three numbers a vertex, in both. */
    positions: Float32Array;
    normals: Int8Array;
    /** Four a vertex: its light, its two materials, and the share of the second. */
    paints: Uint8Array;
    indices: Uint32Array;
    opaqueIndexCount: number;
}

/** A position `p` of it stands at `origin + p * 2 ** level`. */
export interface ChunkChange extends Triangles {
    action: ChunkAction;
    origin: Coord;
    level: number;
}

function readTriangles({vertices, vertexCount, indices, indexCount, opaqueIndexCount}: structs.Surface): Triangles {
    const {size, at} = layouts.vertex;
    const bytes = heap.bytes();
    const floats = new Float32Array(bytes.buffer);
    const [positions, normals] = [new Float32Array(3 * vertexCount), new Int8Array(3 * vertexCount)];
    const paints = new Uint8Array(4 * vertexCount);
    for (let index = 0, vertex = vertices; index < vertexCount; index++, vertex += size) {
        for (let axis = 0; axis < 3; axis++) {
            positions[3 * index + axis] = floats[(vertex + at.position) / floats.BYTES_PER_ELEMENT + axis];
            normals[3 * index + axis] = bytes[vertex + at.normal + axis];
        }
        paints[4 * index] = bytes[vertex + at.light];
        paints[4 * index + 1] = bytes[vertex + at.materials];
        paints[4 * index + 2] = bytes[vertex + at.materials + 1];
        paints[4 * index + 3] = bytes[vertex + at.blend];
    }
    const copied = heap.copyBytes(indices, indexCount * Uint32Array.BYTES_PER_ELEMENT);
    return {positions, normals, paints, indices: new Uint32Array(copied.buffer), opaqueIndexCount};
}

/** The triangles of a volume, kept up with its edits and a viewer; see remesh.h. */
export class Remesher extends Owner {
    constructor(options: RemeshOptions = {}) {
        if (options.style === MeshStyle.quads) throw new RangeError("a remesher here gives triangles, not quads");
        const address = create((out, error) =>
            c.remesherCreate(heap.put(structs.remeshOptions, {...options, allocator: countedAllocator()}), out, error),
        );
        super("remesher", address, c.remesherDestroy);
    }

    /** Says what is to be shown, in constant time. `viewer` counts voxels. */
    update(volume: Volume, viewer: ReadonlyPoint = [0, 0, 0]): void {
        check((error) => c.remesherUpdate(this.address, volume.address, viewer, error));
    }

    /** Meshes one chunk, and more while the time lasts. True once all is up to date. */
    work(milliseconds = Infinity): boolean {
        const end = performance.now() + milliseconds;
        const step = (error: number): Status => c.remesherWork(this.address, 1, 0, 0, error);
        while (check(step, Status.inProgress) !== Status.ok) if (performance.now() >= end) return false;
        return true;
    }

    /** The changes since the last call. Apply them all, in order, before drawing. */
    collect(): ChunkChange[] {
        const {changes, count} = c.remesherCollect(this.address);
        return heap
            .readAll(structs.chunkChange, changes, count)
            .map(({action, chunk: {origin, level, surface}}) => ({
                ...readTriangles(surface),
                ...{action: action as ChunkAction, origin, level},
            }));
    }
}
