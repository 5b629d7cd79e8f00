/// For tools and build servers: why a move is refused, whether a world is sound, what changed, and a coarser copy.
#ifndef VOXSPAN_INSPECT_H
#define VOXSPAN_INSPECT_H

#include "voxspan/character.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum vxs_cause {
    VXS_CAUSE_NONE = 0,
    VXS_CAUSE_NO_GROUND = 1,
    VXS_CAUSE_IN_SOLID = 2,    ///< `measured` is the depth under the span's top.
    VXS_CAUSE_AIR_WALL = 3,    ///< The span is one: it is in the way, or its top is no floor.
    VXS_CAUSE_TOO_STEEP = 4,   ///< In degrees.
    VXS_CAUSE_AVOIDED = 5,     ///< The span's material has a flag that the agent avoids.
    VXS_CAUSE_LOW_CEILING = 6, ///< The span is the ceiling, and `measured` the headroom.
    VXS_CAUSE_TOO_HIGH = 7,    ///< `measured` is the rise,
    VXS_CAUSE_TOO_DEEP = 8,    ///< or the drop.
    VXS_CAUSE_NEAR_WALL = 9,   ///< The span is the wall, and `measured` its distance from the middle of the cell.
    VXS_CAUSE_GATE = 10,
    VXS_CAUSE_CORNER = 11, ///< The two ways round a corner end on different floors.
} vxs_cause;

typedef struct vxs_explanation {
    uint32_t cause;     ///< A `vxs_cause`.
    const char *reason; ///< The cause in words. A string constant.
    vxs_point point;    ///< The middle of the floor that was judged, or of the last one that a move reached.
    vxs_point column;   ///< The middle of the cell that is to blame.
    vxs_span span; ///< The span there that is to blame, or the floor's if none is. Its layer is 0 if there is none.
    double measured, allowed;
} vxs_explanation;

/// Says why `agent` cannot stand clear of walls on the top that is nearest `at` in height. Fails as a move does.
VXS_API vxs_status vxs_spot_explain(vxs_query *query, const vxs_agent *agent, vxs_point at,
                                    vxs_explanation *explanation);

/// Says why `vxs_move_check` finds no floor or does not arrive. The cause is VXS_CAUSE_NONE just if it arrives.
VXS_API vxs_status vxs_move_explain(vxs_query *query, const vxs_agent *agent, vxs_point from, vxs_point to,
                                    vxs_explanation *explanation);

typedef struct vxs_check_options {
    uint32_t size;                  ///< sizeof(vxs_check_options)
    uint32_t open_edges;            ///< Not 0: players may leave the map.
    const vxs_agent *agent;         ///< NULL: the default.
    const vxs_abilities *abilities; ///< For leaving the map: how high it jumps, and whether it swims.
} vxs_check_options;

typedef enum vxs_fault_kind {
    VXS_FAULT_NO_FLOOR = 0,    ///< The landmark has none within 2 m.
    VXS_FAULT_UNREACHABLE = 1, ///< There is no way from `landmark` to `other`.
    VXS_FAULT_LEAK = 2,        ///< A player can get to `at`, and fall out of the world from there.
} vxs_fault_kind;

typedef struct vxs_fault {
    uint32_t kind;            ///< A `vxs_fault_kind`.
    uint32_t landmark, other; ///< See `vxs_world_get_landmark`.
    vxs_point at;
} vxs_fault;

/// Checks that a world's named points reach each other by paths and links, and that every spawn reaches them; without
/// named points, that the spawns reach each other. Then it looks for ways to walk, climb, drop or swim out of the world
/// from a spawn, or from a named point if there are none: one in each square of 16 m, nearest first.
/// Writes up to `capacity` faults; `count` gets the full number. `options` may be NULL.
/// Fails with VXS_INVALID for a world without landmarks, and with VXS_NOT_LOADED.
VXS_API vxs_status vxs_world_check(const vxs_world *world, const vxs_check_options *options, const vxs_runtime *runtime,
                                   vxs_fault *faults, uint32_t capacity, uint32_t *count, vxs_error *error);

typedef enum vxs_subject {
    VXS_SUBJECT_SPANS = 0,
    VXS_SUBJECT_MATERIAL = 1, ///< Its flags.
    VXS_SUBJECT_ZONE = 2,
    VXS_SUBJECT_LINK = 3,
    VXS_SUBJECT_LANDMARK = 4,
} vxs_subject;

/// A patch of columns that differ, or a named thing that does.
typedef struct vxs_difference {
    uint32_t subject;      ///< A `vxs_subject`.
    bool was, is;          ///< Whether the thing is in the old world, and in the new.
    const char *name;      ///< NULL for spans.
    vxs_point min, max;    ///< The box round it: in the new world, if it is there.
    uint64_t columns;      ///< For spans: how many differ,
    uint64_t repainted;    ///< how many of them only in material or slope,
    double added, removed; ///< and the volumes. What changed its layer is in both.
} vxs_difference;

/// It keeps both worlds alive.
typedef struct vxs_diff vxs_diff;

/// Materials are matched by name, and the size of regions does not count.
/// Fails with VXS_INVALID unless cell, height step and frame agree, and with VXS_NOT_LOADED.
VXS_API vxs_status vxs_world_diff(const vxs_world *before, const vxs_world *after, const vxs_runtime *runtime,
                                  vxs_diff **diff, vxs_error *error);
VXS_API void vxs_diff_destroy(vxs_diff *diff);

/// By subject: spans with the most columns first, and the others by name. They live as long as `diff`.
VXS_API const vxs_difference *vxs_diff_get(const vxs_diff *diff, uint32_t *count);

/// Makes a world whose cell is `factor` times as wide, and whose height step `height_factor` times as tall; each is 1
/// to 64. It is conservative: all that was ground is ground, and all that was in a zone is in it. So a ray that is
/// clear in it is clear in the fine world. Fails with VXS_INVALID, VXS_TOO_LARGE or VXS_NOT_LOADED.
VXS_API vxs_status vxs_world_coarsen(const vxs_world *fine, uint32_t factor, uint32_t height_factor,
                                     const vxs_runtime *runtime, vxs_world **coarse, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
