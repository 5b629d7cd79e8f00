// The core's structs go to the GPU as they are, in words of 32 bits, and the shaders take those apart.
import {InstancedInterleavedBuffer, InterleavedBuffer, InterleavedBufferAttribute, type BufferGeometry} from "three";
import {Layout} from "voxspan";

const WORD = Int32Array.BYTES_PER_ELEMENT;

function attach(geometry: BufferGeometry, buffer: InterleavedBuffer, fields: Record<string, number[]>): void {
    for (const [name, [offset, words]] of Object.entries(fields))
        geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, words, offset / WORD));
}

export function attachGround(geometry: BufferGeometry, words: Int32Array): void {
    const {size, at} = Layout.groundVertex;
    attach(geometry, new InterleavedBuffer(words, size / WORD), {whole: [at.position, 3], paint: [at.normal, 2]});
}

export function attachModel(geometry: BufferGeometry, words: Int32Array): void {
    const {size, at} = Layout.modelVertex;
    attach(geometry, new InterleavedBuffer(words, size / WORD), {cornerBits: [at.position, 3], paint: [at.normal, 2]});
    geometry.setDrawRange(0, words.byteLength / size);
}

/** Where a prop's fields are, in words. The two of its id are taken for `shownAt` and `stride`. */
export const PROP = {
    words: Layout.prop.size / WORD,
    shownAt: Layout.prop.at.id / WORD,
    stride: Layout.prop.at.id / WORD + 1,
    foot: Layout.prop.at.position / WORD,
    yaw: Layout.prop.at.yaw / WORD,
    scale: Layout.prop.at.scale / WORD,
    range: Layout.prop.at.range / WORD,
    model: Layout.prop.at.model / WORD,
};

export const modelOf = (props: Int32Array, start: number): number => props[start + PROP.model] & 0xffff;

export function attachProps(geometry: BufferGeometry, words: Int32Array): InterleavedBuffer {
    const {at} = Layout.prop;
    const buffer = new InstancedInterleavedBuffer(words, PROP.words);
    attach(geometry, buffer, {
        foot: [at.position, 3],
        clock: [at.id, 2],
        yawBits: [at.yaw, 1],
        scaleBits: [at.scale, 1],
        rangeBits: [at.range, 1],
        liftBits: [at.lift, 1],
        fadeBits: [at.fade, 1],
        modelBits: [at.model, 1],
    });
    return buffer;
}
