/// Whole scenes: layers, terrain, zones, hand edits and filling, baked again only where they change.
/// See docs/scenes.md. All is in the world's frame, where "plan" is x and z, or x and y for Unreal.
#ifndef VOXSPAN_SCENE_H
#define VOXSPAN_SCENE_H

#include "voxspan/bake.h"
#include "voxspan/character.h"
#include "voxspan/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a mesh becomes. All zero is ground.
typedef struct vxs_usage {
    uint32_t layer;       ///< A `vxs_layer`. Water is a surface, and fills each column down to the ground.
    uint32_t solid_below; ///< Not 0: ground or an air wall is solid down to the scene's base.
} vxs_usage;

/// Terrain that is solid down to the scene's base. Each square is split from its first corner to its last.
typedef struct vxs_heightmap {
    const uint16_t *samples; ///< Row by row. A row runs along x.
    const char *name;        ///< Shown in errors. May be NULL.
    uint32_t columns, rows;  ///< 2 to 65,536 each.
    double origin[2];        ///< The first sample's place in plan.
    double spacing[2];       ///< Metres between columns and between rows: at least an eighth of a cell.
    double heights[2];       ///< Of the samples 0 and 65,535.
    uint32_t material;       ///< An index into the geometry's.
    uint16_t hole;           ///< The squares round such a sample are left out,
    bool has_holes;          ///< if this is set.
} vxs_heightmap;

/// What the voxels of one of a volume's materials become.
typedef struct vxs_swatch_use {
    vxs_usage usage;
    uint32_t material; ///< An index into the geometry's.
    uint32_t skip;     ///< Not 0: they are left out.
} vxs_swatch_use;

/// A volume among the geometry, which becomes spans as in `vxs_volume_bake`. Only the calling thread reads it.
typedef struct vxs_placed_volume {
    const vxs_volume *volume;
    const vxs_swatch_use *uses; ///< 256 of them, by material. The first is not read.
    const double *transform;    ///< From its voxels to the world's frame, as a mesh's. NULL: none.
    const char *name;           ///< Shown in errors. May be NULL.
} vxs_placed_volume;

/// A zone has the floors whose cell's centre is in its polygon or in one of its patches.
typedef struct vxs_zone_def {
    vxs_zone zone;
    const double *polygon; ///< Two numbers a corner, in plan. It may be concave; what it encloses twice is outside.
    const double *patches; ///< Brushed cells: the least and greatest corner of each box in plan. A point is its cell.
    const double *heights; ///< The lowest and highest top of its floors. NULL: all.
    uint32_t corner_count, patch_count;
} vxs_zone_def;

typedef enum vxs_hand_op {
    VXS_HAND_ADD = 0,
    VXS_HAND_CARVE = 1,
    VXS_HAND_RAISE = 2,   ///< Moves each ground top in the box by `amount`, which may be negative.
    VXS_HAND_REPAINT = 3, ///< Changes the material of each top in the box.
} vxs_hand_op;

/// A box, rounded outward to the grid, that is applied after the meshes.
typedef struct vxs_hand_edit {
    uint32_t op;    ///< A `vxs_hand_op`.
    uint32_t layer; ///< A `vxs_layer`. 0: ground, but a carve then cuts every layer.
    vxs_point min, max;
    double amount;     ///< Metres.
    uint32_t material; ///< To add or repaint with: an index into the geometry's.
    const char *name;  ///< Shown in errors. May be NULL.
} vxs_hand_edit;

/// Which gaps between two spans of ground become solid. Without spawns, none do.
typedef enum vxs_fill {
    VXS_FILL_SEALED = 0,   ///< Those that no opening joins to a spawn, an end of a link or the outside.
    VXS_FILL_UNWALKED = 1, ///< Those over a metre from all that `agent` can walk, climb, drop or swim to.
    VXS_FILL_NOTHING = 2,
} vxs_fill;

/// Zero means none, or the default. Of zones, links and landmarks there are at most 65,536 each.
typedef struct vxs_scene {
    uint32_t size;                   ///< sizeof(vxs_scene)
    uint32_t fill;                   ///< A `vxs_fill`.
    const vxs_bake_options *options; ///< Their `scale` applies to the geometry and the volumes alone.
    vxs_geometry geometry;
    const vxs_usage *usages; ///< One for each mesh.
    const vxs_heightmap *heightmaps;
    const vxs_zone_def *zones;
    const vxs_hand_edit *edits; ///< Applied in order.
    const vxs_link *links;
    const vxs_landmark *landmarks;
    uint32_t heightmap_count, zone_count, edit_count, link_count, landmark_count;
    uint32_t uninspected;           ///< Not 0: do not look for closed openings and steep stairs.
    const double *base;             ///< A height. Default: 32 m under the lowest point of all that reaches down to it.
    const vxs_agent *agent;         ///< For the warnings, and for VXS_FILL_UNWALKED,
    const vxs_abilities *abilities; ///< which also reads how high it jumps and whether it swims.
    const vxs_placed_volume *volumes;
    uint32_t volume_count;
} vxs_scene;

/// Bakes a scene once. It makes no notes. Fails as `vxs_world_bake` does, and with VXS_INVALID for a spawn inside a
/// solid.
VXS_API vxs_status vxs_scene_bake(const vxs_scene *scene, const vxs_runtime *runtime, vxs_world **world,
                                  vxs_error *error);

/// Bakes one scene again and again. It keeps each region as the file has it, so it needs far less memory than the
/// world. One thread at a time may use it.
typedef struct vxs_baker vxs_baker;

/// `saving` says how `vxs_baker_save_world` writes. It and `allocator` may be NULL.
VXS_API vxs_status vxs_baker_create(const vxs_save_options *saving, const vxs_allocator *allocator, vxs_baker **baker,
                                    vxs_error *error);
VXS_API void vxs_baker_destroy(vxs_baker *baker);

/// Rasterises the regions whose inputs differ from the last run's. The result is that of a new baker, byte for byte.
/// The scene may be freed afterwards. The allocator of `runtime` is not used. After a failure there is no result,
/// but the next run still reuses what is sound.
VXS_API vxs_status vxs_baker_run(vxs_baker *baker, const vxs_scene *scene, const vxs_runtime *runtime,
                                 vxs_error *error);

typedef enum vxs_note_kind {
    VXS_NOTE_CLOSED_OPENING = 0, ///< The agent fits between the triangles, but not the cells. `amount`: the width.
    VXS_NOTE_STEEP_STAIRS = 1,   ///< `amount` is the tallest rise from one cell to the next.
    VXS_NOTE_STALE_EDIT = 2,     ///< Edit `index` touches nothing that was there before it.
    VXS_NOTE_LOOSE_LINK = 3,     ///< This end of link `index` has no ground top within 2 m.
    VXS_NOTE_FILLED = 4,         ///< No fault: a hollow became solid. `amount` is its volume.
} vxs_note_kind;

typedef struct vxs_note {
    uint32_t kind; ///< A `vxs_note_kind`.
    uint32_t index;
    vxs_point at;       ///< A spot to look at,
    vxs_point min, max; ///< and the box round all of it.
    double amount;
} vxs_note;

typedef struct vxs_bake_report {
    vxs_world_info world;  ///< Its memory is not counted.
    const vxs_note *notes; ///< By kind; of those that were filled, the largest first. They last until the next run.
    uint64_t triangles;
    uint32_t note_count;
    uint32_t regions;    ///< Those that the scene reaches.
    uint32_t rasterised; ///< Those of them that this run rasterised.
} vxs_bake_report;

/// All zero unless the latest run succeeded. The next three calls then fail with VXS_INVALID.
VXS_API vxs_bake_report vxs_baker_get_report(const vxs_baker *baker);

VXS_API vxs_status vxs_baker_make_world(const vxs_baker *baker, const vxs_runtime *runtime, vxs_world **world,
                                        vxs_error *error);

/// The bytes that `vxs_world_save` gives for that world. Unless they are to be mappable, the world is never made.
VXS_API vxs_status vxs_baker_save_world(const vxs_baker *baker, const vxs_runtime *runtime, vxs_writer *write,
                                        void *user, vxs_error *error);

/// Saves what a later process needs, besides the world's file, to go on from this run.
VXS_API vxs_status vxs_baker_save_cache(const vxs_baker *baker, vxs_writer *write, void *user, vxs_error *error);

/// Replaces what the baker remembers with a cache and the world file that was saved with it. Both may be freed
/// afterwards. Regions in which they disagree are left to the next run. Fails with VXS_CORRUPT, or VXS_UNSUPPORTED for
/// another release's cache; the baker is then as new, and as usable.
VXS_API vxs_status vxs_baker_load_cache(vxs_baker *baker, const void *cache, size_t cache_size, const void *world,
                                        size_t world_size, vxs_error *error);

typedef enum vxs_origin_kind {
    VXS_ORIGIN_MESH = 0,
    VXS_ORIGIN_HEIGHTMAP = 1,
    VXS_ORIGIN_EDIT = 2,
    VXS_ORIGIN_VOLUME = 3,
} vxs_origin_kind;

typedef struct vxs_origin {
    uint32_t kind;      ///< A `vxs_origin_kind`.
    uint32_t index;     ///< Among the scene's of that kind.
    double bottom, top; ///< What it reaches of the span.
} vxs_origin;

/// Says what made a span of the column at `at`: the meshes, heightmaps and volumes of its layer that lie in it,
/// highest first, and then the edits that touch it, last first. Writes up to `capacity`; `count` gets the full
/// number. It reads every triangle and voxel, but rasterises only those nearby.
VXS_API vxs_status vxs_scene_find_origins(const vxs_scene *scene, const vxs_runtime *runtime, vxs_point at,
                                          const vxs_span *span, vxs_origin *origins, uint32_t capacity, uint32_t *count,
                                          vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
