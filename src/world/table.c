#include "world/table.h"

enum { FEW_SLOTS = 256 };

uint64_t vxsi_table_most_bytes(uint32_t count) {
    return (uint64_t)sizeof(vxsi_slot) << vxsi_bit_width(2 * (2 * count + FEW_SLOTS) - 1);
}

bool vxsi_table_make(const vxs_allocator *allocator, vxsi_extent extent, uint32_t count, vxsi_table *table) {
    if (count > VXSI_TABLE_LIMIT)
        return false;
    uint64_t width = count ? (uint64_t)((int64_t)extent.max_x - extent.min_x + 1) : 1;
    uint64_t depth = count ? (uint64_t)((int64_t)extent.max_z - extent.min_z + 1) : 1;
    bool dense = width * depth <= 2 * (uint64_t)count + FEW_SLOTS;
    // Every other slot of a dense table stays free, so a lookup of a missing place ends at once there too.
    uint32_t wanted = 2 * (dense ? (uint32_t)(width * depth) : count);
    uint32_t bits = vxsi_bit_width(wanted - 1), size = 1U << bits;
    *table = (vxsi_table){
        .slots = vxsi_allocate_zeroed(allocator, size, sizeof(vxsi_slot)),
        // Dense: slot 2 * (x + z * width). A negative x carries into that sum, and so takes the odd slots.
        .factor = dense ? ((uint64_t)2 << 32 | 2 * width) << (32 - bits) : 0x9E3779B97F4A7C15,
        .shift = 64 - bits,
        .mask = size - 1,
    };
    return table->slots != NULL;
}

void vxsi_table_add(vxsi_table *table, int32_t x, int32_t z, const void *value) {
    // A free slot's place of zero is harmless: it matches only (0, 0), and then says that there is no value.
    *vxsi_table_slot(table, vxsi_place(x, z)) = (vxsi_slot){vxsi_place(x, z), value};
}
