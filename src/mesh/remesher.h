// The remesher works in rounds. A plan takes the newest volume and viewer, and finds the chunks that they change;
// those make one swap, whose results are staged until the last is in. Only then is the next plan made.
// When nothing is shown yet there is nothing to fit, so such a plan's chunks are early: each is shown once it is
// made, no later plan waits for them, and one that a later plan changes joins that plan's swap.
#ifndef VXSI_REMESHER_H
#define VXSI_REMESHER_H

#include "mesh/chunk.h"

/// A cube of the octree: blank, or a chunk, or split into parts.
typedef struct vxsi_chunk_slot {
    struct vxsi_chunk_slot *parts; ///< Eight, or NULL.
    uint64_t ticket;               ///< Of the one result that a chunk waits for, or 0.
    uint64_t hash;                 ///< Of the mesh that is shown.
    vxsi_steps steps;
    bool is_touched; ///< Its voxels have changed since it was last planned.
    bool is_blank, is_chunk, is_shown, is_early;
} vxsi_chunk_slot;

/// A chunk that needs meshing, as long as its slot has this ticket.
typedef struct vxsi_chunk_order {
    vxsi_cube cube;
    uint64_t ticket;
    uint64_t distance; ///< Squared, from the viewer.
} vxsi_chunk_order;

typedef struct vxsi_chunk_queue {
    VXSI_ARRAY(vxsi_chunk_order) orders; ///< The nearest is last.
    size_t awaited;                      ///< Chunks that are here or out as tasks.
} vxsi_chunk_queue;

/// Each owns its mesh.
typedef VXSI_ARRAY(vxs_chunk_change) vxsi_chunk_changes;

struct vxs_remesher {
    vxsi_recipe recipe;
    vxs_mesher *mesher;
    vxs_volume *wanted;  ///< From the last update, until it is planned.
    vxs_volume *planned; ///< What tasks read.
    int32_t viewer[3];
    int32_t centre[3]; ///< Of the levels: the viewer, as of its last long move.
    vxsi_chunk_slot top;
    size_t chunk_count, shown_count;
    size_t room; ///< The most chunks that the latest plan may leave.
    uint64_t last_ticket;
    bool is_planning; ///< A plan has begun, and failed part way.
    bool is_early;    ///< That plan's chunks are.
    bool has_moved;   ///< The centre has, for that plan.
    vxsi_chunk_queue swap, early;
    vxsi_chunk_changes staged, ready, collected;
};

VXSI_INLINE const vxs_allocator *vxsi_remesher_allocator(const vxs_remesher *remesher) {
    return &remesher->recipe.options.allocator;
}

VXSI_INLINE vxsi_chunk_queue *vxsi_remesher_queue(vxs_remesher *remesher, const vxsi_chunk_slot *slot) {
    return slot->is_early ? &remesher->early : &remesher->swap;
}

/// Touches the slots that `wanted` changes, and makes it the planned volume. After a failure it can be called again.
vxs_status vxsi_remesher_touch(vxs_remesher *remesher, vxs_error *error);

/// Whether the cube is too near the centre to be one chunk.
bool vxsi_remesher_splits(const vxs_remesher *remesher, vxsi_cube cube);

/// At most the chunks that a plan of the planned volume leaves, and most often nearly all. It stops past
/// VXS_CHUNKS_MAX.
size_t vxsi_remesher_count(const vxs_remesher *remesher);

/// Begins a plan, or goes on with one that failed. No task of a swap may be out.
vxs_status vxsi_remesher_plan(vxs_remesher *remesher, vxs_error *error);

/// NULL if the order is stale.
vxsi_chunk_slot *vxsi_remesher_find(vxs_remesher *remesher, const vxsi_chunk_order *order);

/// Frees its parts, and theirs.
void vxsi_chunk_slot_release(const vxs_allocator *allocator, vxsi_chunk_slot *slot);

#endif
