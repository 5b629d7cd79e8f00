import * as layouts from "./generated/layouts";
import * as structs from "./generated/structs";
import * as heap from "./heap";

/** A `vxs_tract`, as arrays that a GPU takes and that a worker can hand over. `Layout` describes their structs. */
export interface Tract extends Pick<structs.Tract, "key" | "centre" | "radius"> {
    /** Each a `vxs_ground_vertex`. */
    vertices: Int32Array<ArrayBuffer>;
    indices: Uint32Array<ArrayBuffer>;
    /** Each a `vxs_water_vertex`. */
    waterVertices: Int32Array<ArrayBuffer>;
    waterIndices: Uint32Array<ArrayBuffer>;
    /** Each a `vxs_prop`; see `readProps`. */
    props: Int32Array<ArrayBuffer>;
}

export const readProps = (words: Int32Array): structs.Prop[] =>
    heap.scoped(() => heap.readAll(structs.prop, heap.putBytes(words), words.byteLength / structs.prop.size));

const copyIndices = (at: number, count: number): Uint32Array<ArrayBuffer> =>
    new Uint32Array(heap.copyBytes(at, count * Uint32Array.BYTES_PER_ELEMENT).buffer);

/** @internal */
export const copyTract = (tract: structs.Tract): Tract => ({
    key: tract.key,
    centre: tract.centre,
    radius: tract.radius,
    vertices: heap.copyWords(tract.vertices, tract.vertexCount * layouts.groundVertex.size),
    indices: copyIndices(tract.indices, tract.indexCount),
    waterVertices: heap.copyWords(tract.waterVertices, tract.waterVertexCount * layouts.waterVertex.size),
    waterIndices: copyIndices(tract.waterIndices, tract.waterIndexCount),
    props: heap.copyWords(tract.props, tract.propCount * layouts.prop.size),
});
