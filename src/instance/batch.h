// Every change to an instance is a batch. It changes the objects in place and remembers what they were, then rebuilds
// the tiles that they reach, and lets the followers prepare. A failure anywhere puts all of it back.
#ifndef VXSI_INSTANCE_BATCH_H
#define VXSI_INSTANCE_BATCH_H

#include "instance/instance.h"
#include "instance/tile.h"

typedef struct vxsi_old_object {
    uint32_t slot;
    vxsi_object object;
} vxsi_old_object;

/// An object that comes to a tile, or leaves it; or, with VXSI_NO_SLOT, ground that is dug.
typedef struct vxsi_mark {
    int32_t x, z;
    uint32_t slot;
    bool joins;
    vxsi_extent cells; // Where it may change where bodies go, or at what cost.
} vxsi_mark;

typedef struct vxsi_old_ground {
    int32_t x, z;
    const vxsi_dug_tile *ground; // NULL if there was none.
} vxsi_old_ground;

typedef struct vxsi_old_tile {
    int32_t x, z;
    const vxsi_changed_tile *tile; // NULL if there was none.
} vxsi_old_tile;

typedef struct vxsi_batch {
    vxs_instance *instance;
    vxsi_totals totals; // These four are as they were before it.
    vxsi_overlay overlay;
    const vxsi_palette *palette; // Held.
    size_t slots;
    VXSI_ARRAY(vxsi_old_object) old_objects;
    VXSI_ARRAY(vxsi_mark) marks;
    VXSI_ARRAY(vxsi_old_tile) old_tiles;
    VXSI_ARRAY(vxsi_old_ground) old_grounds;
    bool has_placed;  // So the budget counts.
    bool keeps_tiles; // Those that the instance has are right already.
} vxsi_batch;

vxsi_batch vxsi_batch_begin(vxs_instance *instance);

/// Fills a slot, which may be the one after the last. It takes over a hold of the object's figure, even if it fails
/// with VXS_NO_MEMORY or VXS_TOO_LARGE.
vxs_status vxsi_batch_put(vxsi_batch *batch, uint32_t slot, vxsi_object object, vxs_error *error);

/// The same with a new figure of `record`.
vxs_status vxsi_batch_place(vxsi_batch *batch, uint32_t slot, vxsi_object object, const vxsi_record *record,
                            vxs_error *error);

/// Keeps the batch if `status` is VXS_OK and its tiles can be built, and else undoes it. Returns the final status.
vxs_status vxsi_batch_end(vxsi_batch *batch, vxs_status status, vxs_error *error);

// ground.c

/// A batch digs each tile once. Fails with VXS_NO_MEMORY, VXS_TOO_LARGE or VXS_NOT_LOADED.
vxs_status vxsi_batch_dig(vxsi_batch *batch, vxsi_spade *spade, const vxsi_digging *digging, vxs_error *error);

/// Marks the tiles that the instance's ground needs, and that it lacks. False if there is no memory.
bool vxsi_batch_mark_grounds(vxsi_batch *batch);

// links.c

/// Gives the overlay a new set of links, if the batch has touched any. False if there is no memory.
bool vxsi_batch_gather_links(vxsi_batch *batch);

// batch_tiles.c

/// Rebuilds the tiles that the changed objects reach, and brings the followers up to date unless it fails.
vxs_status vxsi_batch_rebuild(vxsi_batch *batch, vxs_error *error);

/// Puts a tile, or NULL, in the instance and its totals, and returns the one before. A new place must have room.
const vxsi_changed_tile *vxsi_instance_swap_tile(vxs_instance *instance, int32_t x, int32_t z,
                                                 const vxsi_changed_tile *tile);

/// Fails with VXS_TOO_LARGE if the batch has placed something, and the instance is past its budget.
vxs_status vxsi_batch_check_budget(const vxsi_batch *batch, vxs_error *error);

#endif
