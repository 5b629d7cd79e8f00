/// Editable volumes of voxels. See docs/volumes.md.
/// Voxel (x, y, z) is the cube from there to (x + 1, y + 1, z + 1), with y up, and a `vxs_point` here counts voxels.
/// A volume and its copies share their blocks, so one thread at a time uses that family. A call that fails changes
/// nothing. Any that reads or edits can fail with VXS_NO_MEMORY and, if the volume has a pager, VXS_IO or VXS_CORRUPT.
#ifndef VOXSPAN_VOLUME_H
#define VOXSPAN_VOLUME_H

#include "voxspan/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_volume vxs_volume;

enum {
    VXS_VOLUME_REACH = 1 << 24, ///< Coordinates run from minus this up to it.
    VXS_VOLUME_REGION = 32,     ///< Voxels along the side of a region, by which changes are told and meshes made.
    VXS_DENSITY_VOXEL = 64,     ///< The density of a spot that is one voxel deep.
    VXS_DENSITY_MAX = 127,
};

typedef struct vxs_coord {
    int32_t x, y, z;
} vxs_coord;

/// The voxels from `min` up to but not including `max`.
typedef struct vxs_extent {
    vxs_coord min, max;
} vxs_extent;

typedef struct vxs_voxel {
    uint8_t material; ///< 0 is air.
    /// How deep its middle lies under the surface: above 0 just if it is solid. Plain cubes have ±VXS_DENSITY_MAX.
    int8_t density;
} vxs_voxel;

/// What one of a volume's materials is.
typedef struct vxs_swatch {
    char name[64];   ///< UTF-8, for spans and mesh files. Empty: it is called by its colour, such as "#ff8800".
    uint8_t rgba[4]; ///< In sRGB. An alpha under 255 is transparent.
    float roughness, metalness, emission; ///< Each from 0 to 1.
} vxs_swatch;

/// By material. The first is not used.
typedef struct vxs_palette {
    vxs_swatch swatches[256];
} vxs_palette;

/// Where a volume puts what does not fit its budget. It lasts as long as the family. False is a failure.
typedef struct vxs_pager {
    bool (*write)(void *user, uint64_t offset, const void *bytes, size_t size);
    bool (*read)(void *user, uint64_t offset, void *bytes, size_t size);
    void (*close)(void *user); ///< May be NULL. Called once: when the family ends, or cannot be made.
    void *user;
} vxs_pager;

/// Zero means the default.
typedef struct vxs_volume_options {
    uint32_t size;         ///< sizeof(vxs_volume_options)
    uint64_t budget_bytes; ///< For the whole family. Past it, the regions used longest ago go to `pager`. 0: no limit.
    vxs_pager pager;
    vxs_allocator allocator;
} vxs_volume_options;

/// All air, with MagicaVoxel's default colours. `options` may be NULL.
VXS_API vxs_status vxs_volume_create(const vxs_volume_options *options, vxs_volume **volume, vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_volume_destroy(vxs_volume *volume);

/// A snapshot, in constant time. Either may be edited, and destroyed first.
VXS_API vxs_status vxs_volume_copy(const vxs_volume *volume, vxs_volume **copy, vxs_error *error);

/// Undoes or redoes: the volume becomes what another of its family is, palette and all, in constant time but for
/// freeing what nothing else holds. Fails with VXS_INVALID for one of another family.
VXS_API vxs_status vxs_volume_restore(vxs_volume *volume, const vxs_volume *snapshot, vxs_error *error);

/// Makes it all air, and keeps its palette.
VXS_API void vxs_volume_clear(vxs_volume *volume);

typedef struct vxs_volume_info {
    vxs_extent bounds;     ///< Of the solid voxels; all zero if there are none.
    uint64_t voxels;       ///< The solid ones, or UINT64_MAX if there are more.
    uint64_t hash;         ///< Of the voxels, however they came about.
    uint64_t memory_bytes; ///< The whole family's,
    uint64_t paged_bytes;  ///< and likewise what is with the pager.
    bool has_density;      ///< Some voxel is no plain cube.
} vxs_volume_info;

/// Takes constant time.
VXS_API vxs_volume_info vxs_volume_get_info(const vxs_volume *volume);

/// It lasts until the volume's palette is next set or restored.
VXS_API const vxs_palette *vxs_volume_get_palette(const vxs_volume *volume);

/// Fails with VXS_INVALID for a name that is not printable UTF-8 or has no end, or a number out of range.
VXS_API vxs_status vxs_volume_set_palette(vxs_volume *volume, const vxs_palette *palette, vxs_error *error);

VXS_API vxs_status vxs_voxel_get(const vxs_volume *volume, vxs_coord at, vxs_voxel *voxel);

// A dense array has a byte for each voxel of an extent: along x first, then y, then z.

/// Either array may be NULL. Out of reach, all is air.
VXS_API vxs_status vxs_voxels_read(const vxs_volume *volume, vxs_extent extent, uint8_t *materials, int8_t *densities,
                                   vxs_error *error);

/// Replaces all voxels of the extent. NULL `densities` are plain cubes. The material decides what is solid, and a
/// density of the wrong sign becomes the nearest of the right one.
VXS_API vxs_status vxs_voxels_write(vxs_volume *volume, vxs_extent extent, const uint8_t *materials,
                                    const int8_t *densities, vxs_error *error);

/// As `vxs_voxels_read`, from a coarser level, 0 to 20. A voxel there stands for a cube of 2^level a side, and the
/// extent and densities count such voxels. Each has the mean depth and the commonest material of the eight below it,
/// and is solid if that depth is 0 or more and any of them is.
/// Levels are kept with the blocks, so that only what an edit touched is worked out again.
VXS_API vxs_status vxs_voxels_read_level(const vxs_volume *volume, uint32_t level, vxs_extent extent,
                                         uint8_t *materials, int8_t *densities, vxs_error *error);

/// A cube of the volume's tree: a region, or 2, 4, 8... times as wide, on a multiple of its side.
typedef struct vxs_block {
    vxs_extent extent;
    bool is_uniform; ///< All its voxels are `voxel`. Else it is one region.
    vxs_voxel voxel;
} vxs_block;

/// It may read any volume, and edit any but those that are being visited. Returns false to cancel.
typedef bool vxs_block_visitor(void *user, const vxs_block *block);

/// Visits the blocks that reach into `within` (NULL: all) and are not all plain air, in a fixed order.
VXS_API vxs_status vxs_volume_visit(const vxs_volume *volume, const vxs_extent *within, vxs_block_visitor *visit,
                                    void *user, vxs_error *error);

/// Visits the blocks of `volume` in which it differs from `before`, in time by their number. Between two families,
/// blocks with equal hashes count as equal.
VXS_API vxs_status vxs_volume_compare(const vxs_volume *volume, const vxs_volume *before, vxs_block_visitor *visit,
                                      void *user, vxs_error *error);

typedef enum vxs_brush_shape {
    VXS_BRUSH_BOX = 0,      ///< Between the corners `from` and `to`, turned by `yaw` about its middle.
    VXS_BRUSH_BALL = 1,     ///< Round `from`.
    VXS_BRUSH_CYLINDER = 2, ///< From `from` to `to`, with flat ends.
    VXS_BRUSH_LINE = 3,     ///< Likewise, with round ones. However thin, it has each voxel that it passes through.
} vxs_brush_shape;

typedef enum vxs_brush_op {
    VXS_BRUSH_ADD = 0,
    VXS_BRUSH_CARVE = 1,
    VXS_BRUSH_PAINT = 2, ///< Changes the material of what is solid.
} vxs_brush_op;

/// It takes the voxels whose middles are inside it. Zero means the default.
typedef struct vxs_brush {
    uint32_t size;     ///< sizeof(vxs_brush)
    uint32_t shape;    ///< A `vxs_brush_shape`.
    uint32_t op;       ///< A `vxs_brush_op`.
    uint32_t material; ///< 1 to 255, to add or to paint.
    vxs_point from, to;
    double radius;
    double yaw;      ///< Degrees: 90 takes +x to -z.
    uint32_t smooth; ///< Not 0: it also leaves the densities of its surface.
} vxs_brush;

/// Takes time by the brush's surface, not by its volume, and a box along the axes far less. Fails with VXS_TOO_LARGE
/// for any other brush of over 2^28 square voxels. What is out of reach is left out.
VXS_API vxs_status vxs_volume_brush(vxs_volume *volume, const vxs_brush *brush, vxs_error *error);

typedef struct vxs_voxel_hit {
    vxs_point point;  ///< Where the ray enters the voxel.
    double distance;  ///< From the ray's start.
    vxs_coord at;     ///< The voxel.
    vxs_coord normal; ///< Of its face there. Zero if the ray starts inside it.
    uint8_t material; ///< 0: it is a miss, and the rest is zero.
} vxs_voxel_hit;

/// Finds the first solid voxel that the segment enters. One that only starts or ends on a face misses it, and none
/// slips between two voxels that share an edge. Fails with VXS_INVALID for a coordinate beyond ±10^12.
VXS_API vxs_status vxs_volume_cast_ray(const vxs_volume *volume, vxs_point from, vxs_point to, vxs_voxel_hit *hit);

/// Passes the volume's file to `write`. Equal voxels and palettes give equal bytes, with one version of zstd.
VXS_API vxs_status vxs_volume_save(const vxs_volume *volume, vxs_writer *write, void *user, vxs_error *error);

/// The bytes may come from anyone. Also fails with VXS_CORRUPT or VXS_UNSUPPORTED. `options` may be NULL.
VXS_API vxs_status vxs_volume_load(const void *bytes, size_t size, const vxs_volume_options *options,
                                   vxs_volume **volume, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
