/// Patches of a planet as span worlds, and the bodies that travel over them. See docs/land.md.
#ifndef VOXSPAN_LAND_H
#define VOXSPAN_LAND_H

#include "voxspan/building.h"
#include "voxspan/planet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a world lies on its planet. x and z are where the line from the planet's centre meets a level plane, and y is
/// the height over the planet's radius. So columns follow gravity.
typedef struct vxs_chart {
    vxs_tangents tangents; ///< At x = z = 0.
    double radius;         ///< The planet's.
    double plane;          ///< Metres from the centre to that plane, which is at the broad elevation.
} vxs_chart;

/// The chart round `spot`, with x to the east and z to the south.
VXS_API vxs_chart vxs_planet_get_chart(const vxs_planet *planet, vxs_point spot);

/// A point on the far half of the planet has no place on the chart, and gives NaNs.
VXS_API vxs_point vxs_chart_from_planet(const vxs_chart *chart, vxs_point point);
VXS_API vxs_point vxs_chart_to_planet(const vxs_chart *chart, vxs_point point);

/// These turn a direction, and keep its length. Both take `at`, where it points from, in the planet's coordinates.
VXS_API vxs_point vxs_chart_turn_from_planet(const vxs_chart *chart, vxs_point at, vxs_point direction);
VXS_API vxs_point vxs_chart_turn_to_planet(const vxs_chart *chart, vxs_point at, vxs_point direction);

/// What a yaw about up at `at` gains when it is told on the chart, and not from `vxs_planet_find_tangents`. In degrees.
VXS_API double vxs_chart_get_twist(const vxs_chart *chart, vxs_point at);

/// Bakes the square of side `size` in the middle of the chart round `spot`: the finest ground with its edits, solid
/// down to the bedrock, its water, and what stands on it. Fails with VXS_TOO_LARGE past 1,024 m or 8,192 cells.
/// `options` may be NULL, and must leave the scale and the frame as they are. The result does not depend on `runtime`.
VXS_API vxs_status vxs_planet_bake(const vxs_planet *planet, vxs_point spot, double size,
                                   const vxs_bake_options *options, const vxs_runtime *runtime, vxs_world **world,
                                   vxs_error *error);

/// The patches of one planet that are there now, and all that has been built on it. A `vxs_scenery` makes the patches.
/// Every call belongs to the thread that edits the planet, and none of them bakes or builds a graph.
typedef struct vxs_land vxs_land;

/// Zero means the default.
typedef struct vxs_land_options {
    uint32_t size;                  ///< sizeof(vxs_land_options)
    double cell, height_step;       ///< As in `vxs_bake_options`, but the cell is from 0.1 to 1 m.
    const vxs_agent *agent;         ///< The one that its graphs are for.
    const vxs_abilities *abilities; ///< Not NULL: paths also jump and swim, as far as these allow.
    /// Past it, the patches that were wanted longest ago are dropped, and only those that are needed at once are made.
    /// Default 128 MiB.
    uint64_t budget_bytes;
    vxs_allocator allocator; ///< Running a task calls it too.
} vxs_land_options;

/// The planet must outlive it. `options` may be NULL.
VXS_API vxs_status vxs_land_create(const vxs_planet *planet, const vxs_land_options *options, vxs_land **land,
                                   vxs_error *error);

/// Its scenery must have been destroyed, or have gone to another. NULL is ignored.
VXS_API void vxs_land_destroy(vxs_land *land);

/// An empty world with the grid of the patches, to make profiles and catalogs for. It lives as long as the land.
VXS_API const vxs_world *vxs_land_get_grid(const vxs_land *land);

/// Where ground is needed.
typedef struct vxs_need {
    vxs_point at;
    vxs_point velocity; ///< Metres a second. Ground is made ahead by three seconds, and under a fall.
    double radius;      ///< Metres round `at`, at most 256.
    uint32_t paths;     ///< Not 0: graphs are needed too.
} vxs_need;

/// Asks for patches, until 32 more calls of `vxs_scenery_update` have been made. A scenery asks for its viewer, and
/// travellers and creatures ask for themselves. What is high in the sky needs none.
VXS_API vxs_status vxs_land_want(vxs_land *land, const vxs_need *need, vxs_error *error);

enum { VXS_PATCH_SIDE = 128 }; ///< In metres. Some patch reaches at least 16 m beyond any point.

/// What `vxs_planet_bake` makes round one anchor, with the pieces that touch it. All but the chart lasts until the
/// scenery is next updated, finishes a task or works; and for as long after that as the patch has the same `edition`.
typedef struct vxs_patch {
    vxs_chart chart;
    const vxs_world *world;
    /// Build in it with building.h: the land takes up its pieces. Other objects last only for this edition.
    vxs_instance *instance;
    const vxs_graph *graph; ///< NULL until paths were wanted there, and it has been built. The instance has it.
    vxs_query *query;       ///< These read the instance. The land's thread may use them between other calls.
    vxs_search *search;     ///< NULL while the graph is.
    uint32_t anchor;        ///< Its place in the planet's lattice. Never 0.
    uint32_t edition;       ///< A new number whenever any of the above is replaced.
    bool is_stale;          ///< At the last update it lacked an edit or a piece. It is renewed while it is wanted.
} vxs_patch;

/// Of the patches that are there and hold a point, finds that with the nearest anchor. Else VXS_NOT_LOADED, or
/// VXS_INVALID for a NaN.
VXS_API vxs_status vxs_land_find(const vxs_land *land, vxs_point at, vxs_patch *patch);

/// Likewise that of one anchor, such as a traveller's.
VXS_API vxs_status vxs_land_get(const vxs_land *land, uint32_t anchor, vxs_patch *patch);

/// As `vxs_ray_cast`, in the planet's coordinates and through any patches, for at most 1,024 m. It is straight to 2 cm.
/// Returns VXS_NOT_LOADED if it comes to where there is no patch before it hits anything.
VXS_API vxs_status vxs_land_cast_ray(const vxs_land *land, vxs_point from, vxs_point to, uint32_t blocked_by,
                                     vxs_hit *hit, vxs_error *error);

typedef struct vxs_land_info {
    uint64_t memory_bytes;    ///< Of its patches, which is what the budget counts.
    uint64_t made, cancelled; ///< Editions so far.
    uint64_t revision;        ///< It rises whenever the pieces change.
    uint32_t patches, pieces;
} vxs_land_info;

VXS_API vxs_land_info vxs_land_get_info(const vxs_land *land);

/// From now on the land holds `catalog` (NULL: none), and renews its patches with it. Fails with VXS_INVALID if that
/// was made for another frame than the land's grid.
VXS_API vxs_status vxs_land_set_catalog(vxs_land *land, const vxs_catalog *catalog, vxs_error *error);

/// A piece in the planet's coordinates. It stands upright.
typedef struct vxs_land_piece {
    uint64_t id;      ///< Never given twice in one land. A piece that is moved or loaded gets a new one.
    const char *type; ///< It lasts until the land's `revision` changes.
    vxs_point at;
    double yaw; ///< Degrees about up, from `vxs_planet_find_tangents`.
    uint64_t owner;
} vxs_land_piece;

/// Writes up to `capacity` of the pieces whose origins are within `radius` of `at` (at most 512 m), as of the
/// scenery's last update. `count` gets the full number. No patch needs to be there.
VXS_API vxs_status vxs_land_find_pieces(const vxs_land *land, vxs_point at, double radius, vxs_land_piece *pieces,
                                        uint32_t capacity, uint32_t *count, vxs_error *error);

/// Passes all pieces to `write`, also those that were built since the last update.
VXS_API vxs_status vxs_land_save(vxs_land *land, vxs_writer *write, void *user, vxs_error *error);

/// Replaces all pieces, and renews the patches. The bytes may come from anyone. Fails with VXS_CORRUPT,
/// VXS_UNSUPPORTED, and VXS_OUT_OF_STEP if they are another planet's.
VXS_API vxs_status vxs_land_load(vxs_land *land, const void *bytes, size_t size, vxs_error *error);

/// A character that goes from patch to patch. It has no pointers, so copy it freely. Leave the writing to the calls
/// below and to `vxs_character_push`, but for `patience`.
typedef struct vxs_traveller {
    vxs_point at;            ///< Its feet.
    vxs_point drawn;         ///< The same, but rising smoothly over cells and from patch to patch.
    vxs_point velocity;      ///< Metres a second.
    vxs_character character; ///< On the chart of its anchor.
    double lift;             ///< What is left of the difference in height between its last two patches.
    double patience;         ///< The caller's own, and 0 at first: its ground counts as needed so many seconds later.
    double depth;            ///< Metres of water over its feet.
    uint32_t material;       ///< Of the top under them; see `vxs_query_get_material`.
    uint32_t anchor;         ///< 0 until it has been placed.
    uint32_t asked;          ///< When it last asked for patches.
} vxs_traveller;

// These return VXS_NOT_LOADED while the ground that it needs is missing. It then keeps still, and has asked for that
// ground. They fail with VXS_INVALID for a NaN or a profile of another grid, and with VXS_NO_MEMORY.

/// As `vxs_character_place`. It also waits for a patch that lacks an edit or a piece. One of its next steps then places
/// it.
VXS_API vxs_status vxs_traveller_place(vxs_land *land, const vxs_profile *profile, vxs_point at,
                                       vxs_traveller *traveller, vxs_error *error);

/// As `vxs_character_step`, with `wish` (metres a second) and `tick->point` in the planet's coordinates. Near the
/// ground, its own speed and a push are each cut to 7 m a tick. `tick` may be NULL.
VXS_API vxs_status vxs_traveller_step(vxs_land *land, const vxs_profile *profile, vxs_traveller *traveller,
                                      vxs_point wish, uint32_t buttons, vxs_tick *tick, vxs_error *error);

/// Takes one step along a path that was found in the patch of its anchor, and keeps to that patch. `next` is as in
/// `vxs_character_steer`. Returns VXS_IN_PROGRESS, or VXS_OK once it has arrived; it may then have another anchor.
/// Returns VXS_UNREACHABLE, and keeps still, where the path comes within 2 m of the patch's edge.
VXS_API vxs_status vxs_traveller_follow(vxs_land *land, const vxs_profile *profile, vxs_traveller *traveller,
                                        const vxs_path *path, uint32_t *next, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
