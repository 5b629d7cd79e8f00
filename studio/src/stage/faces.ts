import {BufferAttribute, BufferGeometry} from "three";

/** For each of a box's faces, its corners counter-clockwise. Bits 0, 1 and 2 choose the greater x, y and z. */
const CORNERS = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
];

/** The four sides come first, in the order of a box's `bare`. */
export const Face = {sides: 4, bottom: 4, top: 5} as const;

/** Collects faces of boxes as one geometry. Set `box`, `normal` and `colour`, and then `add`. */
export class Faces {
    /** Its least x, y and z, and then its greatest. */
    readonly box = new Float32Array(6);
    readonly normal = new Float32Array(3);
    /** 0xRRGGBB in sRGB, which the terrain's material expects. */
    colour = 0;
    private count = 0;
    private positions = new Float32Array(12 << 10);
    /** A normal and a colour for each face, of four bytes each. */
    private looks = new Uint32Array(2 << 10);

    /** `dimming` darkens a side toward its foot, from 0 to 1. */
    add(face: number, dimming = 0): void {
        if (this.looks.length === 2 * this.count) this.grow();
        const {box, normal, colour, positions} = this;
        let at = 12 * this.count;
        for (const corner of CORNERS[face]) {
            positions[at++] = box[corner & 1 ? 3 : 0];
            positions[at++] = box[corner & 2 ? 4 : 1];
            positions[at++] = box[corner & 4 ? 5 : 2];
        }
        const byte = (value: number): number => Math.round(127 * value) & 255;
        this.looks[2 * this.count] = byte(normal[0]) | (byte(normal[1]) << 8) | (byte(normal[2]) << 16) | (face << 24);
        this.looks[2 * this.count + 1] =
            (colour >> 16) | (colour & 0xff00) | ((colour & 255) << 16) | ((255 * dimming) << 24);
        this.count++;
    }

    /** Empties it. Nothing, if it has no faces. */
    take(): BufferGeometry | undefined {
        const {count, looks} = this;
        if (!count) return undefined;
        const normals = new Uint32Array(4 * count);
        const colours = new Uint32Array(4 * count);
        const indices = 4 * count > 0xffff ? new Uint32Array(6 * count) : new Uint16Array(6 * count);
        for (let face = 0; face < count; face++) {
            const corners = CORNERS[looks[2 * face] >>> 24];
            for (let corner = 0; corner < 4; corner++) {
                normals[4 * face + corner] = looks[2 * face];
                colours[4 * face + corner] = looks[2 * face + 1] & (corners[corner] & 2 ? 0xffffff : -1);
            }
            for (let index = 0; index < 6; index++)
                indices[6 * face + index] = 4 * face + (index < 3 ? index : (index - 1) % 4);
        }
        const geometry = new BufferGeometry()
            .setAttribute("position", new BufferAttribute(this.positions.slice(0, 12 * count), 3))
            .setAttribute("normal", new BufferAttribute(new Int8Array(normals.buffer), 4, true))
            .setAttribute("paint", new BufferAttribute(new Uint8Array(colours.buffer), 4, true))
            .setIndex(new BufferAttribute(indices, 1));
        this.count = 0;
        return geometry;
    }

    private grow(): void {
        const [positions, looks] = [this.positions, this.looks];
        (this.positions = new Float32Array(2 * positions.length)).set(positions);
        (this.looks = new Uint32Array(2 * looks.length)).set(looks);
    }
}
