// Meshes of volumes, as a `Volume` gives them all at once and a `Remesher` as they change.
import {MeshStyle} from "./generated/enums";
import * as layouts from "./generated/layouts";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Coord} from "./plain";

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
export interface Chunk extends Triangles {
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

/** @internal */
export const readChunk = ({origin, level, surface}: structs.Chunk): Chunk => ({
    ...readTriangles(surface),
    origin,
    level,
});

/** @internal */
export function putRemeshOptions(options: RemeshOptions, allocator: structs.Allocator): number {
    if (options.style === MeshStyle.quads) throw new RangeError("meshes here have triangles, not quads");
    return heap.put(structs.remeshOptions, {...options, allocator});
}
