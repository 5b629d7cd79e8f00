import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Material} from "./world";

/** Triangles in the world's frame; see bake.h. Meshes may share arrays, which are then copied once. */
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

function once<T>(put: (given: T) => number): (given: T) => number {
    const addresses = new Map<T, number>();
    return (given) => addresses.get(given) ?? addresses.set(given, put(given)).get(given)!;
}

const makeCopier = () => ({
    floats: once(heap.putBytes),
    doubles: once((given: ArrayLike<number>) => heap.putBytes(new Float64Array(given))),
    indices: once((given: ArrayLike<number>) => putIndices(given, Uint32Array)),
    materials: once((given: ArrayLike<number>) => putIndices(given, Uint16Array)),
});

function layMesh(mesh: Mesh, copy: ReturnType<typeof makeCopier>): heap.Given<structs.Mesh> {
    const {positions, indices, material = 0, transform, reversed, name} = mesh;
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
        ...{name, vertexCount, triangleCount, reversed},
        ...(positions instanceof Float32Array
            ? {positions: copy.floats(positions)}
            : {positions64: copy.doubles(positions)}),
        ...(isOne ? {material} : {materials: copy.materials(material)}),
        indices: indices && copy.indices(indices),
        transform: transform && copy.doubles(transform),
    };
}

/** @internal Its arrays last until the scope ends. */
export function layGeometry({meshes, materials = []}: Geometry): structs.Geometry {
    const copy = makeCopier();
    const laid = meshes.map((mesh) => layMesh(mesh, copy));
    return {
        meshes: heap.putAll(structs.mesh, laid),
        meshCount: meshes.length,
        materials: heap.putAll(structs.material, materials),
        materialCount: materials.length,
    };
}
