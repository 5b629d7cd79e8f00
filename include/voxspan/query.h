/// Columns, floors, rays and moves. No call here locks, and none allocates but `vxs_query_create`.
/// Each returns VXS_INVALID for a NaN, a point outside the grid's range or a bad agent; `vxs_query_get_cause` says why.
/// Each returns VXS_NOT_LOADED if its answer needs a region that is not loaded; `vxs_query_get_missing_region` names
/// it.
#ifndef VOXSPAN_QUERY_H
#define VOXSPAN_QUERY_H

#include "voxspan/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One thread's handle on a world.
typedef struct vxs_query vxs_query;

/// Uses the world's allocator.
VXS_API vxs_status vxs_query_create(const vxs_world *world, vxs_query **query, vxs_error *error);
VXS_API void vxs_query_destroy(vxs_query *query);

/// From now on the query reads that static world, with no instance.
VXS_API void vxs_query_use_world(vxs_query *query, const vxs_world *world);

/// A gate lets the query's bodies and rays pass if it is open to any of these 32 bits. 0 means 1, as at first.
VXS_API void vxs_query_set_factions(vxs_query *query, uint32_t factions);

/// As `vxs_world_get_material`, but it also knows those that the query's instance has added.
VXS_API vxs_material vxs_query_get_material(const vxs_query *query, uint32_t index);

/// What was wrong with the latest call that returned VXS_INVALID. A string constant.
VXS_API const char *vxs_query_get_cause(const vxs_query *query);

/// The region that the latest call which returned VXS_NOT_LOADED needs. With it loaded, the call may need another.
VXS_API vxs_region vxs_query_get_missing_region(const vxs_query *query);

/// A walking body: an upright cylinder. Zero is a value here, so start from VXS_AGENT_DEFAULT.
/// A NULL `agent` argument means the default.
typedef struct vxs_agent {
    uint32_t size;  ///< sizeof(vxs_agent)
    uint32_t avoid; ///< A top whose material has any of these 16 flag bits is no floor.
    double radius;  ///< Metres, 0 to 64 cells. 0 fits one cell.
    double height;  ///< Metres, above 0.
    double climb;   ///< Metres that one step may rise.
    double slope;   ///< Degrees, 0 to 90: the steepest floor.
    double drop;    ///< Metres that one step may fall. VXS_DROP_AS_CLIMB: the same as `climb`.
} vxs_agent;

#define VXS_DROP_AS_CLIMB (-1.0)
#define VXS_AGENT_DEFAULT                                                                                              \
    { sizeof(vxs_agent), 0, 0.25, 1.8, 0.5, 45, VXS_DROP_AS_CLIMB }

/// Fills `agent` with VXS_AGENT_DEFAULT in the unit of a `vxs_frame`. VXS_INVALID if its `size` was not set.
VXS_API vxs_status vxs_agent_get_default(uint32_t frame, vxs_agent *agent);

/// A solid stretch of one column, from `bottom` up to but not including `top`.
typedef struct vxs_span {
    double bottom, top;
    uint32_t material;      ///< That of its top face; see `vxs_world_get_material`.
    uint8_t layer;          ///< A `vxs_layer`.
    uint8_t top_slope;      ///< Whole degrees, rounded up: of its top face. Both slopes are 0 unless it is ground.
    uint8_t flattest_slope; ///< Of the flattest face within a cell's width below its top.
} vxs_span;

/// Writes up to `capacity` spans of the column at `at` (y is ignored), lowest first. `count` gets the full number.
VXS_API vxs_status vxs_column_get(vxs_query *query, vxs_point at, vxs_span *spans, uint32_t capacity, uint32_t *count);

typedef struct vxs_floor {
    vxs_point point; ///< y is the top of the span.
    uint32_t material;
    vxs_status status; ///< What the call returned for it. The rest is zero unless this is VXS_OK.
} vxs_floor;

/// Finds the highest ground top at or below `at`, whether or not an agent could stand there; else VXS_NO_FLOOR.
VXS_API vxs_status vxs_floor_find_below(vxs_query *query, vxs_point at, vxs_floor *floor);

/// Finds the point nearest `at` where `agent` can stand clear of walls, at most `within` metres away in 3D;
/// else VXS_NO_FLOOR. `within` is at most 1,024 cells.
VXS_API vxs_status vxs_floor_find_nearest(vxs_query *query, const vxs_agent *agent, vxs_point at, double within,
                                          vxs_floor *floor);

/// Writes up to `capacity` of the zones that hold the feet at `at`, such as a floor's point. `count` gets the full
/// number. The world's own come first, and live as long as it does; an instance's live until it is next edited, or as
/// long as the snapshot. Zones of one name and `data` are parts of one zone, which is given once.
VXS_API vxs_status vxs_zones_find(vxs_query *query, vxs_point at, vxs_zone *zones, uint32_t capacity, uint32_t *count);

typedef struct vxs_crossing {
    vxs_zone zone;
    vxs_point point; ///< The middle of the first floor that is in the zone, or no longer in it.
    bool entered;    ///< If false, the body left.
} vxs_crossing;

/// The caller's buffer. Set `count` to 0 to empty it.
typedef struct vxs_crossing_log {
    vxs_crossing *crossings;
    uint32_t capacity;
    uint32_t count; ///< The full number, which may pass `capacity`.
} vxs_crossing_log;

/// From now on each move and each character's step that the query makes appends the zones that it enters and leaves,
/// in order and at any speed. Within one cell, leaving comes first. NULL ends it.
VXS_API void vxs_query_log_crossings(vxs_query *query, vxs_crossing_log *log);

typedef struct vxs_hit {
    vxs_point point;   ///< Where the ray enters the solid.
    vxs_point normal;  ///< Of the span's face there: along one axis. Zero if `inside`.
    double distance;   ///< Metres from the ray's start.
    uint32_t material; ///< That of the span.
    vxs_status status; ///< What the call returned for it.
    uint8_t layer;     ///< A `vxs_layer`.
    bool hit;          ///< If false, all but `status` is zero.
    bool inside;       ///< The ray starts inside a solid, and `distance` is 0.
} vxs_hit;

/// Finds the first span of one of the layers in `blocked_by` (0: ground) that the segment enters. Exact: it hits or
/// misses alike in both directions, and never slips between solids that touch. Only starting or ending on a surface
/// is a miss. Returns VXS_OK for hit and miss alike.
VXS_API vxs_status vxs_ray_cast(vxs_query *query, vxs_point from, vxs_point to, uint32_t blocked_by, vxs_hit *hit);

/// Says whether `vxs_ray_cast` would miss, without describing the hit.
VXS_API vxs_status vxs_sight_check(vxs_query *query, vxs_point from, vxs_point to, uint32_t blocked_by, bool *clear);

typedef struct vxs_move {
    vxs_point point;   ///< Where the body ends. y is the top of its floor.
    uint32_t material; ///< Of that floor.
    vxs_status status; ///< What the call returned for it. The rest is zero unless this is VXS_OK.
    bool arrived;      ///< If false, `point` is just short of the first refused step.
} vxs_move;

/// Walks `agent` straight from `from` toward `to` (whose y is ignored), by the movement rule of docs/rules.md.
/// It starts on the floor of that column that is nearest in height; VXS_NO_FLOOR if none is within 2 m.
VXS_API vxs_status vxs_move_check(vxs_query *query, const vxs_agent *agent, vxs_point from, vxs_point to,
                                  vxs_move *move);

// Batches give the answers of the single calls, and fetch memory ahead, which pays on large worlds.
// They answer every item, and return VXS_OK or the first VXS_INVALID or VXS_NOT_LOADED among them.
// The cause and the missing region are then those of the last such item.

VXS_API vxs_status vxs_floor_find_below_batch(vxs_query *query, const vxs_point *points, uint32_t count,
                                              vxs_floor *floors);
VXS_API vxs_status vxs_ray_cast_batch(vxs_query *query, const vxs_segment *rays, uint32_t count, uint32_t blocked_by,
                                      vxs_hit *hits);
/// An item that is refused is not clear.
VXS_API vxs_status vxs_sight_check_batch(vxs_query *query, const vxs_segment *rays, uint32_t count, uint32_t blocked_by,
                                         bool *clear);
VXS_API vxs_status vxs_move_check_batch(vxs_query *query, const vxs_agent *agent, const vxs_segment *steps,
                                        uint32_t count, vxs_move *moves);

#ifdef __cplusplus
}
#endif
#endif
