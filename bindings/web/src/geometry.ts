import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Material} from "./world";

/** Triangles in the world's frame; see bake.h. */
export interface Mesh {
    /** Three numbers a vertex. */
    positions: ArrayLike<number>;
    /** Three a triangle. Without them, vertices 0, 1 and 2 are the first, and so on. */
    indices?: ArrayLike<number>;
    /** An index into the geometry's materials: one for all triangles, or one for each. */
    material?: number | ArrayLike<number>;
    /** Three rows of four, applied to (x, y, z, 1). */
    transform?: ArrayLike<number>;
    /** The corners run the other way. */
    reversed?: boolean;
    /** Shown in errors. */
    name?: string;
}

export interface Geometry {
    meshes: readonly Mesh[];
    materials?: readonly (Pick<Material, "name"> & Partial<Material>)[];
}

function countTriples(numbers: ArrayLike<number>, what: string): number {
    if (numbers.length % 3) throw new RangeError(`a mesh has ${numbers.length} ${what}, which is no multiple of 3`);
    return numbers.length / 3;
}

/** A typed array would silently wrap or round what does not fit. */
function putIndices(given: ArrayLike<number>, type: Uint16ArrayConstructor | Uint32ArrayConstructor): number {
    const indices = new type(given);
    const wrong = indices.findIndex((index, at) => index !== given[at]);
    if (wrong >= 0) throw new RangeError(`${given[wrong]} is no index`);
    return heap.putBytes(indices);
}

function layMesh({positions, indices, material = 0, transform, reversed, name}: Mesh): heap.Given<structs.Mesh> {
    const vertexCount = countTriples(positions, "coordinates");
    const triangleCount = indices
        ? countTriples(indices, "indices")
        : countTriples({length: vertexCount}, "vertices and no indices");
    if (transform && transform.length !== 12)
        throw new RangeError(`a transform has 12 numbers, in three rows, not ${transform.length}`);
    const isOne = typeof material === "number";
    if (isOne && material !== material >>> 0) throw new RangeError(`${material} is no index`);
    if (!isOne && material.length !== triangleCount)
        throw new RangeError(`a mesh has ${triangleCount} triangles, but materials for ${material.length}`);
    return {
        ...{name, vertexCount, triangleCount, reversed: Number(reversed ?? false)},
        ...(positions instanceof Float32Array
            ? {positions: heap.putBytes(positions)}
            : {positions64: heap.putBytes(new Float64Array(positions))}),
        ...(isOne ? {material} : {materials: putIndices(material, Uint16Array)}),
        indices: indices && putIndices(indices, Uint32Array),
        transform: transform && heap.putBytes(new Float64Array(transform)),
    };
}

/** @internal Its arrays last until the scope ends. */
export const layGeometry = ({meshes, materials = []}: Geometry): structs.Geometry => ({
    meshes: heap.putAll(structs.mesh, meshes.map(layMesh)),
    meshCount: meshes.length,
    materials: heap.putAll(structs.material, materials),
    materialCount: materials.length,
});
