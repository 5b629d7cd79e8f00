// A sparse table from places (x, z) to addresses. Where the places are close together, each has a slot of its own and
// a lookup is one multiplication. Scattered ones are hashed by the same arithmetic, with another factor.
#ifndef VXSI_TABLE_H
#define VXSI_TABLE_H

#include "base/memory.h"
#include "world/extent.h"

enum { VXSI_TABLE_LIMIT = 1 << 28 }; // Places.

typedef struct vxsi_slot {
    uint64_t place;
    const void *value; // NULL: the slot is free.
} vxsi_slot;

typedef struct vxsi_table {
    vxsi_slot *slots;
    uint64_t factor;
    uint32_t shift; // The highest bits of a place times the factor are its first slot.
    uint32_t mask;
} vxsi_table;

/// An empty table for up to `count` places within `extent`. Free its `slots`. False if there is no memory.
bool vxsi_table_make(const vxs_allocator *allocator, vxsi_extent extent, uint32_t count, vxsi_table *table);

/// The most bytes that such a table takes, wherever its places lie.
uint64_t vxsi_table_most_bytes(uint32_t count);

/// The place must be new, and `value` not NULL.
void vxsi_table_add(vxsi_table *table, int32_t x, int32_t z, const void *value);

VXSI_INLINE size_t vxsi_table_bytes(const vxsi_table *table) {
    return ((size_t)table->mask + 1) * sizeof *table->slots;
}

VXSI_INLINE uint64_t vxsi_place(int32_t x, int32_t z) {
    return (uint64_t)(uint32_t)z << 32 | (uint32_t)x;
}

/// The slot that holds the place, or the free one where it belongs.
VXSI_INLINE vxsi_slot *vxsi_table_slot(const vxsi_table *table, uint64_t place) {
    vxsi_slot *slot = &table->slots[place * table->factor >> table->shift];
    while (VXSI_UNLIKELY(slot->place != place) && slot->value)
        slot = &table->slots[(size_t)(slot + 1 - table->slots) & table->mask];
    return slot;
}

VXSI_INLINE const void *vxsi_table_find(const vxsi_table *table, int32_t x, int32_t z) {
    return vxsi_table_slot(table, vxsi_place(x, z))->value;
}

#endif
