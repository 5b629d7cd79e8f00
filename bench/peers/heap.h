// The binary heap of the plain A* searches.
#ifndef BENCH_PEER_HEAP_H
#define BENCH_PEER_HEAP_H

#include "harness/support.h"

typedef struct peer_entry {
    uint64_t key;   // The whole estimate, and then the part that is ahead.
    uint32_t place; // Its coordinates.
} peer_entry;

/// All zero is empty. Free its entries.
typedef struct peer_heap {
    peer_entry *entries;
    size_t count, capacity;
} peer_heap;

static inline void peer_heap_reserve(peer_heap *heap, size_t more) {
    if (heap->count + more > heap->capacity) {
        heap->capacity = 2 * heap->capacity + more;
        heap->entries = resize(heap->entries, heap->capacity, sizeof *heap->entries);
    }
}

static inline void peer_heap_lift(peer_entry *entries, size_t hole, peer_entry entry) {
    for (; hole > 0 && entries[(hole - 1) / 2].key > entry.key; hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

/// There must be room for it.
static inline void peer_heap_push(peer_heap *heap, uint32_t cost, uint32_t ahead, uint32_t place) {
    peer_heap_lift(heap->entries, heap->count++, (peer_entry){(uint64_t)(cost + ahead) << 32 | ahead, place});
}

static inline uint32_t peer_heap_pop(peer_heap *heap) {
    peer_entry *entries = heap->entries;
    const uint32_t place = entries[0].place;
    const size_t count = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && entries[child + 1].key < entries[child].key;
        entries[hole] = entries[child];
        hole = child;
    }
    peer_heap_lift(entries, hole, entries[count]);
    return place;
}

#endif
