#include "world/guide.h"

size_t vxsi_guide_make(const vxs_allocator *allocator, const vxsi_table *regions, uint32_t region_count,
                       uint32_t region_shift, vxsi_guide *guide) {
    const size_t blocks = (size_t)1 << 2 * (region_shift - VXSI_BLOCK_SHIFT), slots = (size_t)regions->mask + 1;
    const size_t bytes = slots * sizeof *guide->firsts + region_count * (blocks / 2 + 1) * sizeof *guide->marks;
    guide->firsts = vxsi_allocate(allocator, bytes, 1);
    if (!guide->firsts)
        return 0;
    uint16_t *mark = guide->marks = (uint16_t *)(guide->firsts + slots);
    for (size_t slot = 0; slot < slots; slot++) {
        const vxsi_block *block = regions->slots[slot].value;
        guide->firsts[slot] = (uint32_t)(mark - guide->marks);
        if (!block)
            continue;
        for (size_t index = 0; index < blocks; index += 2)
            *mark++ = (uint16_t)(block[index].cells / sizeof(uint64_t));
        // A block has as many words as a cell has bits.
        *mark++ = (uint16_t)(block[blocks - 1].cells / sizeof(uint64_t) + block[blocks - 1].cell_bits);
    }
    return bytes;
}
