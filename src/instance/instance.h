// An instance's parts.
#ifndef VXSI_INSTANCE_H
#define VXSI_INSTANCE_H

#include "instance/figure.h"
#include "instance/palette.h"
#include "instance/shelf.h"
#include "instance/state.h"
#include "voxspan/sync.h"
#include "world/bytes.h"

enum { VXSI_OBJECT_LIMIT = 1 << 20, VXSI_NO_SLOT = VXSI_OBJECT_LIMIT };

/// What a slot holds.
typedef struct vxsi_object {
    const vxsi_figure *figure; // Held. NULL: the slot is free.
    uint32_t generation;       // Of the latest object here.
    uint32_t open_to;          // A gate's.
    uint32_t next_free;        // A free slot's.
    bool is_on;
    bool is_logged; // The running batch has what was here before it.
} vxsi_object;

/// What a batch changes besides objects and tiles.
typedef struct vxsi_totals {
    uint64_t revision, objects_hash;
    uint64_t digs_hash; // The volumes as they are, less as they were baked: alike in any bake, and 0 without digs.
    uint64_t bytes;     // Of figures, tiles and dug ground.
    uint32_t objects;
    uint32_t first_free; // The latest slot to be freed is the first to be used, on a server and its clients alike.
} vxsi_totals;

struct vxs_instance {
    vxsi_state state;
    const vxsi_palette *palette; // Held.
    VXSI_ARRAY(vxsi_object) objects;
    VXSI_ARRAY(uint32_t) open_to; // The objects' own, as queries read them.
    vxsi_map grounds;             // From a tile to its vxsi_dug_tile, which is held.
    vxsi_totals totals;
    uint64_t budget;
    const vxs_catalog *catalog; // Held. May be NULL.
    vxsi_shelf *shelf;          // NULL until a piece is baked on the spot.
    const vxs_snapshot *frozen; // Held. One whose tiles, palette and followers are still the instance's; or NULL.
    vxs_delta_listener *listener;
    void *listener_user;
};

VXSI_INLINE const vxs_allocator *vxsi_instance_allocator(const vxs_instance *instance) {
    return &instance->state.world->allocator;
}

VXSI_INLINE vxsi_materials vxsi_instance_materials(const vxs_instance *instance) {
    const vxs_world *world = instance->state.world;
    return (vxsi_materials){world->materials, instance->state.overlay.materials, world->material_count};
}

/// NULL if the id is not live.
VXSI_INLINE const vxsi_object *vxsi_instance_find(const vxs_instance *instance, vxs_object id) {
    const vxsi_object *object = id.slot < instance->objects.count ? &instance->objects.items[id.slot] : NULL;
    return object && object->figure && object->generation == id.generation ? object : NULL;
}

/// The instance takes over a hold of `palette`, which may be NULL, and ends that of its old one.
void vxsi_instance_take_palette(vxs_instance *instance, const vxsi_palette *palette);

/// The next snapshot will share nothing with the last.
void vxsi_instance_thaw(vxs_instance *instance);

/// Gives `copy` its own table of the tiles, and its own followers. False if there is no memory; release it even then.
bool vxsi_state_share(const vxsi_state *state, vxsi_state *copy);

/// Releases the tiles and the followers, but not the world.
void vxsi_state_release(vxsi_state *state);

#endif
