import {Decompress} from "fzstd";

const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a50;
const REPEAT_BLOCK = 1;

/**
 * fzstd allocates the window that a frame asks for, and shifts all of it after each block. This adds up those bytes
 * from the headers alone, by RFC 8878, so that a few forged ones cannot stall a page. It throws past the end.
 */
function measureWork(packed: Uint8Array): number {
    let at = 0;
    const take = (size: number) => {
        if ((at += size) > packed.length) throw new RangeError("the frame is cut short");
        return packed.subarray(at - size, at);
    };
    const takeNumber = (size: number) => take(size).reduceRight((sum, byte) => sum * 256 + byte, 0);
    let work = 0;
    while (at < packed.length) {
        const magic = takeNumber(4);
        if (magic >>> 4 === SKIPPABLE_MAGIC >>> 4) {
            take(takeNumber(4));
            continue;
        }
        if (magic !== FRAME_MAGIC) return Infinity;
        const flags = takeNumber(1);
        const isOneSegment = (flags >> 5) & 1;
        const descriptor = isOneSegment ? 0 : takeNumber(1);
        take([0, 1, 2, 4][flags & 3]);
        const content = takeNumber([isOneSegment, 2, 4, 8][flags >> 6]);
        const window = isOneSegment ? content + 256 : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
        for (let header = 0; !(header & 1); work += window) {
            header = takeNumber(3);
            take(((header >> 1) & 3) === REPEAT_BLOCK ? 1 : header >> 3);
        }
        take(flags & 4);
    }
    return work;
}

/** Fills `plain`. False unless `packed` is sound and holds exactly that many bytes; it stops at the first too many. */
export function unpack(packed: Uint8Array, plain: Uint8Array): boolean {
    let filled = 0;
    try {
        if (measureWork(packed) > 256 * (plain.length + 2 ** 20)) return false;
        new Decompress((block) => {
            plain.set(block, filled);
            filled += block.length;
        }).push(packed, true);
    } catch {
        return false;
    }
    return filled === plain.length;
}
