/// Making a piece's broken form ahead of time. See docs/fracture.md.
#ifndef VOXSPAN_HOST_FRACTURE_H
#define VOXSPAN_HOST_FRACTURE_H

#include "voxspan/host/import.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    VXS_FRACTURE_SHARDS_MAX = 2000,
    VXS_FRACTURE_TRIANGLES_MAX = 100000,
    VXS_FRACTURE_SECONDS_MAX = 30,
};

/// Zero means the default. Points and directions are in metres with y up, after `scale`.
typedef struct vxs_fracture_options {
    uint32_t size;              ///< sizeof(vxs_fracture_options)
    uint32_t shards;            ///< How many to aim for. Default 64.
    uint32_t seed;              ///< Another gives other shards.
    uint32_t close_holes;       ///< Not 0: an open mesh is patched instead of refused.
    double seconds;             ///< The animation's length, from 0.1. Default 3.
    double scale;               ///< Metres in a unit of the model. Default 1.
    const vxs_point *impact;    ///< Shards are smaller and faster round it. NULL: the piece crumbles evenly.
    vxs_point direction;        ///< Of the blow, of any length. Default: outward from the impact, or from the middle.
    double strength;            ///< A factor on the speeds that shards start with, at most 10. Default 1.
    const char *inner_material; ///< The name for the cut faces: UTF-8, 1 to 255 bytes. Default "inner".
    const char *const *skip;    ///< Globs for parts to leave out, as `vxs_mesh_rule.match`. Each must fit some part.
    uint32_t skip_count;
} vxs_fracture_options;

typedef struct vxs_fracture_info {
    uint32_t shards, triangles;
    uint32_t keyframes;       ///< Summed over the shards.
    uint32_t holes;           ///< How many `close_holes` patched.
    uint64_t animation_bytes; ///< What the animation adds to the file, its JSON included.
    double volume;            ///< Of all the shards, in cubic metres.
    double height;            ///< Of the heap, in metres.
} vxs_fracture_info;

/// Cuts a model into closed shards, drops them on the level of its lowest point, and writes a GLB file as atomically as
/// `vxs_world_write`. Its animation "break" starts as the whole model, and its nodes' own poses are the last frame.
/// The bytes do not depend on `runtime`, whose allocator is not used. `options` and `info` may be NULL.
/// Fails with VXS_INVALID (the message says where an open mesh is open), VXS_TOO_LARGE, VXS_CANCELLED or VXS_IO.
VXS_API vxs_status vxs_mesh_file_fracture(const vxs_mesh_file *model, const char *path,
                                          const vxs_fracture_options *options, const vxs_runtime *runtime,
                                          vxs_fracture_info *info, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
