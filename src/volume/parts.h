// A flood over the parts of a volume. It steps from scrap to scrap: a uniform block, or what is joined in one region.
#ifndef VXSI_PARTS_H
#define VXSI_PARTS_H

#include "base/heap.h"
#include "volume/reshape.h"
#include "voxspan/shaping.h"

enum { VXSI_REGION_ROWS = VXS_VOLUME_REGION * VXS_VOLUME_REGION };

/// A region's solid voxels as runs along x, each labelled with its scrap. Scraps count in the order of their seeds.
typedef struct vxsi_labels {
    uint8_t materials[VXSI_REGION_VOXELS];
    uint32_t rows[VXSI_REGION_ROWS];
    uint32_t first_run[VXSI_REGION_ROWS];
    uint32_t of_run[VXSI_REGION_VOXELS / 2];
    uint32_t count;
} vxsi_labels;

/// Sets all else from `materials`.
void vxsi_labels_find(vxsi_labels *labels);

VXSI_INLINE uint32_t vxsi_run_starts(uint32_t row) {
    return row & ~(row << 1);
}

/// Of a solid voxel.
VXSI_INLINE uint32_t vxsi_labels_run(const vxsi_labels *labels, uint32_t row, uint32_t x) {
    return labels->first_run[row] + (uint32_t)__builtin_popcount(vxsi_run_starts(labels->rows[row]) << (31 - x)) - 1;
}

/// A block that the flood has come to.
typedef struct vxsi_flooded {
    vxs_block block;
    uint32_t first_scrap, scrap_count;
    uint32_t faces[6][VXS_VOLUME_REGION]; ///< The solid voxels at -x, +x, -y and so on.
    uint16_t (*labels)[VXSI_REGION_ROWS]; ///< Of those. NULL if it has just one scrap.
} vxsi_flooded;

typedef struct vxsi_scrap {
    uint32_t block;
    int32_t lowest;
    uint8_t faces; ///< A bit for each of its block's that it touches.
    bool is_reached;
    // The first scrap of a part has these for all of it that is known.
    uint32_t waiting; ///< Reached, but not yet spread from.
    vxs_coord seed;
    vxsi_range bounds;
    uint64_t voxels;
} vxsi_scrap;

typedef struct vxsi_flood {
    const vxs_volume *volume;
    const vxs_allocator *allocator;
    uint32_t anchor; ///< A `vxs_anchor`.
    int32_t ground;
    vxsi_range start;
    VXSI_ARRAY(vxsi_flooded) blocks;
    VXSI_ARRAY(vxsi_scrap) scraps;
    VXSI_ARRAY(uint32_t) parents;
    VXSI_ARRAY(vxs_block) found;
    uint32_t *slots; ///< A table of blocks by place, each counted from 1.
    size_t slot_count;
    vxsi_heap queue;
    uint32_t reached, open_parts;
    uint64_t largest_whole; ///< Of the parts that have been followed to their end.
    vxsi_labels labels;
} vxsi_flood;

/// Follows each part that has a voxel in `start`, to its end or until it is anchored. Destroy it even if it fails.
vxs_status vxsi_flood_run(const vxs_volume *volume, vxsi_range start, uint32_t anchor, int32_t ground,
                          vxsi_flood **flood, vxs_error *error);
void vxsi_flood_destroy(vxsi_flood *flood);

/// Sets `found` to the blocks that reach into a range.
vxs_status vxsi_flood_list(vxsi_flood *flood, vxsi_range within, vxs_error *error);

/// Finds a block among `blocks`, or adds it with its scraps. A region that it adds is left in `labels`.
vxs_status vxsi_flood_load(vxsi_flood *flood, const vxs_block *block, uint32_t *index, vxs_error *error);

VXSI_INLINE bool vxsi_coord_precedes(vxs_coord a, vxs_coord b) {
    return a.z != b.z ? a.z < b.z : a.y != b.y ? a.y < b.y : a.x < b.x;
}

#endif
