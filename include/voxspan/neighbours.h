/// Bodies that know of each other: who is near, who comes and goes, who is hit, and who stands in the way.
/// One thread changes a set of neighbours. Between changes, any number may make the calls that take it as a constant.
/// A call that fails changes nothing. It fails with VXS_INVALID for a bad argument or a body that is not live.
#ifndef VOXSPAN_NEIGHBOURS_H
#define VOXSPAN_NEIGHBOURS_H

#include "voxspan/character.h"
#include "voxspan/sweep.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The bodies of one instance, on a sparse grid.
typedef struct vxs_neighbours vxs_neighbours;

/// Uses the world's allocator, and rounds positions as its queries do. It may outlive the world.
VXS_API vxs_status vxs_neighbours_create(const vxs_world *world, vxs_neighbours **neighbours, vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_neighbours_destroy(vxs_neighbours *neighbours);

typedef struct vxs_neighbours_info {
    uint64_t memory_bytes;
    uint32_t bodies;
    uint32_t watchers;
} vxs_neighbours_info;

VXS_API vxs_neighbours_info vxs_neighbours_get_info(const vxs_neighbours *neighbours);

/// All zero: none. An id is never given twice in one set, and `slot` is below the most bodies that it has held at once.
typedef struct vxs_body_id {
    uint32_t slot, generation;
} vxs_body_id;

/// An upright cylinder. Zero means the default.
typedef struct vxs_body_def {
    uint32_t size;   ///< sizeof(vxs_body_def)
    uint32_t groups; ///< The caller's own bits, such as players and monsters, for calls to choose by. Default 1.
    vxs_point at;    ///< Its feet.
    double radius;   ///< Metres, at most 1,024 cells. Default 0.25.
    double height;   ///< Metres, at most 2^22 height steps. Default 1.8.
    uint64_t data;   ///< The caller's own.
} vxs_body_def;

/// Fails with VXS_NO_MEMORY, or with VXS_TOO_LARGE past 2^24 bodies. Bodies may be put where others are.
VXS_API vxs_status vxs_body_add(vxs_neighbours *neighbours, const vxs_body_def *def, vxs_body_id *body,
                                vxs_error *error);

// These four take constant time, and never allocate.

/// Puts it there, whatever is in the way.
VXS_API vxs_status vxs_body_move(vxs_neighbours *neighbours, vxs_body_id body, vxs_point at, vxs_error *error);

/// Changes all of it but its id and its watch, as when it crouches or dies.
VXS_API vxs_status vxs_body_set(vxs_neighbours *neighbours, vxs_body_id body, const vxs_body_def *def,
                                vxs_error *error);

/// Set `def->size` first.
VXS_API vxs_status vxs_body_get(const vxs_neighbours *neighbours, vxs_body_id body, vxs_body_def *def,
                                vxs_error *error);
VXS_API vxs_status vxs_body_remove(vxs_neighbours *neighbours, vxs_body_id body, vxs_error *error);

/// `vxs_character_step` among the nearest 16 bodies of `groups` (0: all) that could be in its way. It then moves
/// `body`, which stands for the character, to its feet. It fails as that call does, with the cause in `query`.
VXS_API vxs_status vxs_body_step(vxs_neighbours *neighbours, vxs_body_id body, uint32_t groups, vxs_query *query,
                                 const vxs_profile *profile, vxs_character *character, vxs_input input, vxs_tick *tick);

/// What counts as near. It is measured from feet to feet, and its edge is included.
typedef struct vxs_range {
    uint32_t size;   ///< sizeof(vxs_range)
    uint32_t groups; ///< Only bodies in any of these. 0: all.
    double radius;   ///< Metres in plan, at most 2^20 cells with the margin.
    double rise;     ///< Metres above or below, which keeps storeys apart. 0 means 2, and INFINITY any height.
    double margin;   ///< For a watch: a body that has entered leaves only this many metres past `radius` or `rise`.
} vxs_range;

typedef struct vxs_neighbour {
    vxs_body_id body;
    uint64_t data;
    vxs_point at;
    double distance; ///< Metres: what the call that found it sorts by.
} vxs_neighbour;

// The next two calls write the nearest `capacity` bodies to `found`, nearest first and then by slot. `count` gets the
// full number. They never allocate.

/// Finds the bodies in range of `at`. Their `distance` is in plan.
VXS_API vxs_status vxs_neighbours_find(const vxs_neighbours *neighbours, vxs_point at, const vxs_range *range,
                                       vxs_neighbour *found, uint32_t capacity, uint32_t *count, vxs_error *error);

/// Finds the bodies in any of `groups` (0: all) that `probe` enters on its way from `from` to `to`, which may be one
/// point. Their `distance` is how far it has come by then. Walls do not count: end it where `vxs_sweep_cast` stops.
VXS_API vxs_status vxs_neighbours_sweep(const vxs_neighbours *neighbours, const vxs_probe *probe, vxs_point from,
                                        vxs_point to, uint32_t groups, vxs_neighbour *found, uint32_t capacity,
                                        uint32_t *count, vxs_error *error);

/// Makes a body a watcher, or changes its range. NULL ends the watch. May fail with VXS_NO_MEMORY.
VXS_API vxs_status vxs_body_watch(vxs_neighbours *neighbours, vxs_body_id body, const vxs_range *range,
                                  vxs_error *error);

typedef struct vxs_watch_event {
    vxs_body_id watcher, body; ///< `body` is no longer live if it left by being removed.
    uint64_t watcher_data;
    uint64_t data; ///< The body's; if it left, as the update before found it.
    bool entered;  ///< If false, it left.
} vxs_watch_event;

/// Says who has entered or left each watcher's range since the update before. A watcher never hears of itself, and one
/// whose watch has ended hears nothing. Events are sorted by the watcher's slot and then the body's slot and
/// generation. They are owned by `neighbours`, until its next update. After VXS_NO_MEMORY, the next update gives them
/// all.
VXS_API vxs_status vxs_neighbours_update(vxs_neighbours *neighbours, const vxs_watch_event **events, uint32_t *count,
                                         vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
