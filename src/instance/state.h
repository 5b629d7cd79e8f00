// What an instance and its snapshots show to queries, and how a layer above keeps up with their edits.
#ifndef VXSI_STATE_H
#define VXSI_STATE_H

#include "voxspan/instance.h"
#include "world/world.h"

typedef struct vxsi_follower vxsi_follower;

/// An edit puts its tiles in the overlay, asks each follower to `prepare`, and then tells those that did to `finish`.
typedef struct vxsi_follower_type {
    /// Spans, gates or zones may have changed within `boxes`, which are in cells. Allocates all that following takes.
    /// False, with nothing changed or left to finish, if there is no memory.
    bool (*prepare)(vxsi_follower *follower, const vxsi_overlay *overlay, const vxsi_extent *boxes, size_t count);
    /// Keeps what was prepared, or throws it away. It cannot fail.
    void (*finish)(vxsi_follower *follower, bool keeps);
    /// For a snapshot, or a copy on the same world. NULL if there is no memory.
    vxsi_follower *(*copy)(const vxsi_follower *follower);
    void (*release)(vxsi_follower *follower);
    size_t (*bytes)(const vxsi_follower *follower);
} vxsi_follower_type;

/// The first field of something that is derived from an instance's tiles, such as one graph's patches.
struct vxsi_follower {
    const vxsi_follower_type *type;
    const void *key; // What it is derived for.
    vxsi_follower *next;
};

/// The first field of a vxs_instance and of a vxs_snapshot.
typedef struct vxsi_state {
    const vxs_world *world; // Held.
    vxsi_overlay overlay;
    vxsi_follower *followers; // Owned.
} vxsi_state;

VXSI_INLINE const vxsi_state *vxsi_instance_state(const vxs_instance *instance) {
    return (const vxsi_state *)instance;
}

VXSI_INLINE const vxsi_state *vxsi_snapshot_state(const vxs_snapshot *snapshot) {
    return (const vxsi_state *)snapshot;
}

/// The instance takes over `follower`, which is up to date with it. Later snapshots have a copy.
void vxsi_instance_add_follower(vxs_instance *instance, vxsi_follower *follower);

/// Releases the follower with that key, if there is one.
void vxsi_instance_remove_follower(vxs_instance *instance, const void *key);

#endif
