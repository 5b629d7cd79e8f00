// What the walks of short and long rays share: finding, with no branch, the cells of a block that a ray may hit.
#ifndef VXSI_RAY_BLOCK_H
#define VXSI_RAY_BLOCK_H

#include "collide/ray.h"
#include "collide/ray_lanes.h"
#include "world/bounds.h"

enum { VXSI_BLOCK_BITS = VXSI_CELL_BITS + VXSI_BLOCK_SHIFT, VXSI_BLOCK_UNITS = 1 << VXSI_BLOCK_BITS };

/// The instructions to use.
typedef struct vxsi_kernels {
    vxsi_sign_gatherer *gather_signs;
    bool (*visit_cells)(const vxsi_ray *ray, const vxsi_suspects *suspects, vxsi_contact *contact);
    bool (*walk_far)(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact);
} vxsi_kernels;

#define VXSI_PLAIN_KERNELS ((vxsi_kernels){vxsi_gather_signs, vxsi_ray_visit_cells, vxsi_ray_walk_far})
#define VXSI_AVX2_KERNELS ((vxsi_kernels){vxsi_gather_signs_avx2, vxsi_ray_visit_cells_avx2, vxsi_ray_walk_far_avx2})

/// A ray's move along x or z.
typedef struct vxsi_run {
    int64_t length;   // Units.
    int64_t backward; // All ones, or 0.
} vxsi_run;

VXSI_INLINE vxsi_run vxsi_ray_run(const vxsi_ray *ray, int axis) {
    int64_t move = ray->to[axis] - ray->from[axis], backward = move >> 63;
    return (vxsi_run){(move ^ backward) - backward, backward};
}

/// A walk's lead in a block is how much later the ray leaves it along x than along z, times the lengths of both runs.
/// It is exact, so it says which block comes next; and it also says where the ray's line crosses the block.
typedef struct vxsi_track {
    vxsi_line line;
    int64_t bias;   // From a lead to the offset of the block's first cell, before it is scaled
    uint32_t shift; // by this.
} vxsi_track;

VXSI_INLINE void vxsi_track_make(vxsi_track *track, vxsi_run x, vxsi_run z) {
    // The offset of a cell is the lead at its corner that is furthest along x and least far along z.
    const int64_t last = VXSI_BLOCK_SIDE - 1, fine = 256 << VXSI_WIDTH_BITS;
    uint32_t bits = 63 ^ (uint32_t)__builtin_clzll((uint64_t)(2 * (x.length + z.length) + 1));
    track->shift = bits + VXSI_CELL_BITS - VXSI_WIDTH_BITS;
    track->bias = (x.length * (1 + (last & ~z.backward)) - z.length * (last & ~x.backward)) * VXSI_CELL_UNITS;
    vxsi_line_make(&track->line, ((z.length ^ x.backward) - x.backward) * fine >> bits,
                   (z.backward - (x.length ^ z.backward)) * fine >> bits,
                   (x.length + z.length) << VXSI_WIDTH_BITS >> bits);
}

VXSI_INLINE uint64_t vxsi_track_cells(const vxsi_track *track, int64_t lead, vxsi_kernels use) {
    return vxsi_line_cells(&track->line, (lead + track->bias) >> track->shift, use.gather_signs);
}

/// `along_x` is all ones for a step along x, and 0 for one along z.
VXSI_INLINE int64_t vxsi_lead_after_step(int64_t lead, vxsi_run x, vxsi_run z, int64_t along_x) {
    return lead - x.length * VXSI_BLOCK_UNITS + ((x.length + z.length) * VXSI_BLOCK_UNITS & along_x);
}

/// The cells of a block that lie from the place (x, z) onward, in a direction that is given as in vxsi_run.
VXSI_INLINE uint64_t vxsi_cells_from(int64_t x, int64_t z, int64_t backward_x, int64_t backward_z) {
    // Columns, then rows: from each of the eight forward, then from each backward.
    static const uint64_t masks[2][16] = {
        {0xFFFFFFFFFFFFFFFF, 0xFEFEFEFEFEFEFEFE, 0xFCFCFCFCFCFCFCFC, 0xF8F8F8F8F8F8F8F8, 0xF0F0F0F0F0F0F0F0,
         0xE0E0E0E0E0E0E0E0, 0xC0C0C0C0C0C0C0C0, 0x8080808080808080, 0x0101010101010101, 0x0303030303030303,
         0x0707070707070707, 0x0F0F0F0F0F0F0F0F, 0x1F1F1F1F1F1F1F1F, 0x3F3F3F3F3F3F3F3F, 0x7F7F7F7F7F7F7F7F,
         0xFFFFFFFFFFFFFFFF},
        {0xFFFFFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF00, 0xFFFFFFFFFFFF0000, 0xFFFFFFFFFF000000, 0xFFFFFFFF00000000,
         0xFFFFFF0000000000, 0xFFFF000000000000, 0xFF00000000000000, 0x00000000000000FF, 0x000000000000FFFF,
         0x0000000000FFFFFF, 0x00000000FFFFFFFF, 0x000000FFFFFFFFFF, 0x0000FFFFFFFFFFFF, 0x00FFFFFFFFFFFFFF,
         0xFFFFFFFFFFFFFFFF}};
    return masks[0][(x >> VXSI_CELL_BITS & 7) + (backward_x & 8)] &
           masks[1][(z >> VXSI_CELL_BITS & 7) + (backward_z & 8)];
}

/// On a large world each of these is a wait for memory, so they are asked for together.
VXSI_INLINE void vxsi_fetch_block(const vxsi_slabs *slabs, const vxsi_block *block) {
    enum { CACHE_LINE = 64 };
    __builtin_prefetch((const char *)slabs + CACHE_LINE - sizeof(uint64_t));
    __builtin_prefetch(block);
}

#endif
