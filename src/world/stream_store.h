// What a stream shares with the worlds that it publishes, which may outlive it and be freed on any thread.
//
// A partial world lists only its loaded regions, and asks the store's table whether a missing one exists. So making one
// costs the same however large the whole world is.
#ifndef VXSI_STREAM_STORE_H
#define VXSI_STREAM_STORE_H

#include "world/file.h"

typedef struct vxsi_store {
    vxsi_count count;
    vxs_allocator allocator;
    vxs_world *frame; // The whole world without its regions. Its table gives `unloaded` for each.
    uint8_t *unloaded;
    size_t own_bytes;
    size_t lent_bytes; // Of all residents and partial worlds that are alive. Atomic.
} vxsi_store;

/// A loaded region.
typedef struct vxsi_resident {
    vxsi_count count;
    uint32_t index; // In the directory.
    vxsi_region region;
} vxsi_resident;

typedef struct vxsi_partial {
    vxs_world world;
    vxsi_store *store;         // Held.
    vxsi_resident **residents; // Held; one for each of the world's regions.
    size_t bytes;              // Without the residents.
} vxsi_partial;

/// Release the store even if this fails.
vxs_status vxsi_store_create(const vxs_allocator *allocator, const vxsi_head *head, vxsi_store **store,
                             vxs_error *error);

/// NULL is ignored.
void vxsi_store_release(vxsi_store *store);

/// All that the store, its residents and its worlds take. Other threads can only lower it.
static inline uint64_t vxsi_store_bytes(const vxsi_store *store) {
    return store->own_bytes + __atomic_load_n(&store->lent_bytes, __ATOMIC_ACQUIRE);
}

static inline uint64_t vxsi_resident_bytes(uint64_t image_bytes) {
    return sizeof(vxsi_resident) + image_bytes;
}

/// Takes over the region's image, unless it returns NULL for want of memory.
vxsi_resident *vxsi_resident_create(vxsi_store *store, uint32_t index, const vxsi_region *region);

/// NULL is ignored.
void vxsi_resident_release(vxsi_store *store, vxsi_resident *resident);

/// A bound on the `bytes` of a partial world of `count` regions. It never falls as `count` rises.
uint64_t vxsi_partial_most_bytes(uint32_t count);

/// `residents` are in the order of their indices. Release it as a world. NULL if there is no memory.
vxsi_partial *vxsi_partial_create(vxsi_store *store, vxsi_resident *const *residents, uint32_t count);

#endif
