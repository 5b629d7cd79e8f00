import {Decompress} from "fzstd";

/** Fills `plain`. False unless `packed` is sound and holds exactly that many bytes; it stops at the first too many. */
export function unpack(packed: Uint8Array, plain: Uint8Array): boolean {
    let filled = 0;
    try {
        new Decompress((block) => {
            plain.set(block, filled);
            filled += block.length;
        }).push(packed, true);
    } catch {
        return false;
    }
    return filled === plain.length;
}
