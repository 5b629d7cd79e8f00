// A min-heap of 64-bit keys. Callers put a cost in a key's high bits and an id in its low ones, so ties break by id.
#ifndef VXSI_HEAP_H
#define VXSI_HEAP_H

#include "base/memory.h"

typedef VXSI_ARRAY(uint64_t) vxsi_heap;

VXSI_INLINE void vxsi_heap_lift(uint64_t *keys, size_t hole, uint64_t key) {
    for (; hole > 0 && keys[(hole - 1) / 2] > key; hole = (hole - 1) / 2)
        keys[hole] = keys[(hole - 1) / 2];
    keys[hole] = key;
}

/// There must be room for it.
VXSI_INLINE void vxsi_heap_push(vxsi_heap *heap, uint64_t key) {
    vxsi_heap_lift(heap->items, heap->count++, key);
}

/// The heap must not be empty. The hole sinks to the bottom without a branch, and the last key rises from there.
VXSI_INLINE uint64_t vxsi_heap_pop(vxsi_heap *heap) {
    uint64_t *keys = heap->items, lowest = keys[0];
    size_t count = --heap->count, hole = 0;
    uint64_t last = keys[count];
    keys[count] = UINT64_MAX;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += keys[child + 1] < keys[child];
        keys[hole] = keys[child];
        hole = child;
    }
    vxsi_heap_lift(keys, hole, last);
    return lowest;
}

/// A key that orders by `cost`, which is not negative, and then by `id`.
VXSI_INLINE uint64_t vxsi_heap_key(float cost, uint32_t id) {
    uint32_t bits;
    __builtin_memcpy(&bits, &cost, sizeof bits);
    return (uint64_t)bits << 32 | id;
}

#endif
