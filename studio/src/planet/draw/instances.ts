import {BufferAttribute, InstancedBufferGeometry, Mesh, Sphere, type InterleavedBuffer} from "three";
import {attachProps, PROP} from "./layout";

/** A square that a shader turns to face the eye. */
export function makeCard(): InstancedBufferGeometry {
    const card = new InstancedBufferGeometry();
    card.setAttribute("offset", new BufferAttribute(Float32Array.of(-1, -1, 1, -1, 1, 1, -1, 1), 2));
    return card.setIndex([0, 1, 2, 0, 2, 3]);
}

/** Props of one shape, listed anew whenever they change: `empty`, `append` and `commit`. */
export class Instances extends Mesh<InstancedBufferGeometry> {
    private words = new Int32Array(0);
    private buffer?: InterleavedBuffer;
    private used = 0;

    constructor(geometry: InstancedBufferGeometry) {
        super(geometry);
        geometry.boundingSphere = new Sphere();
        this.frustumCulled = this.visible = false;
    }

    empty(): void {
        this.used = 0;
    }

    /** `start` is the first word of one of `props`. */
    append(props: Int32Array, start: number): void {
        if (this.used === this.words.length) {
            const larger = new Int32Array(2 * this.used + 16 * PROP.words);
            larger.set(this.words);
            this.words = larger;
        }
        for (let word = 0; word < PROP.words; word++) this.words[this.used++] = props[start + word];
    }

    commit(): void {
        this.geometry.instanceCount = this.used / PROP.words;
        this.visible = this.used > 0;
        if (!this.visible) return;
        if (this.buffer?.array !== this.words) {
            this.geometry.dispose();
            this.buffer = attachProps(this.geometry, this.words);
        }
        this.buffer.needsUpdate = true;
    }
}
