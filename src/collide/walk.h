// Walking a straight line, cell by cell.
#ifndef VXSI_WALK_H
#define VXSI_WALK_H

#include "collide/rule.h"

/// How far inside its cell a point that we choose is kept, in position units, so that it stays there as a float.
enum { VXSI_INSET = VXSI_CELL_UNITS / 128 };

/// A place in plan, in position units.
typedef struct vxsi_spot {
    int64_t x, z;
} vxsi_spot;

/// One axis of a line. A point on a grid line is in the cell on its greater side.
typedef struct vxsi_line_axis {
    int64_t length;    // Position units.
    int64_t first;     // From the start to the first grid line that it may cross.
    int32_t crossings; // How many it does.
    uint32_t way;
} vxsi_line_axis;

/// `axis` is VXSI_EAST or VXSI_SOUTH.
VXSI_INLINE vxsi_line_axis vxsi_line_axis_make(int64_t from, int64_t to, uint32_t axis) {
    // All ones when heading down the axis. Masks, because a branch here would be wrong half the time.
    int64_t back = (to - from) >> 63, within = from & (VXSI_CELL_UNITS - 1);
    int32_t cells = vxsi_cell_of(to) - vxsi_cell_of(from);
    return (vxsi_line_axis){((to - from) ^ back) - back, (within ^ ~back) + ((VXSI_CELL_UNITS + 1) & ~back),
                            (cells ^ (int32_t)back) - (int32_t)back, axis | ((uint32_t)back & 2)};
}

/// Hears of each step before it is tried. A way is VXSI_WAYS if the step keeps to its row or column.
typedef void vxsi_walk_watcher(void *user, const vxsi_floor *floor, uint32_t way_x, uint32_t way_z);

/// Moves `floor`, which is that of `from`, along the line to `to`. False if a step is refused on the way.
/// `watch` may be NULL.
VXSI_INLINE bool vxsi_walk_watched(const vxsi_view *view, const vxsi_walker *walker, vxsi_spot from, vxsi_spot to,
                                   vxsi_floor *floor, vxsi_walk_watcher *watch, void *user) {
    vxsi_line_axis x = vxsi_line_axis_make(from.x, to.x, VXSI_EAST), z = vxsi_line_axis_make(from.z, to.z, VXSI_SOUTH);
    // Below zero when the next grid line is one of x, and zero at a corner.
    int64_t order = x.first * z.length - z.first * x.length;
    while (x.crossings | z.crossings) {
        bool along_x = (x.crossings > 0) & ((order <= 0) | (z.crossings == 0));
        bool along_z = (z.crossings > 0) & ((order >= 0) | (x.crossings == 0));
        if (watch)
            watch(user, floor, along_x ? x.way : VXSI_WAYS, along_z ? z.way : VXSI_WAYS);
        vxsi_floor next;
        if (VXSI_UNLIKELY(along_x & along_z)) {
            vxsi_floor before = *floor, after;
            if (!vxsi_step_diagonally(view, walker, &before, x.way, z.way, &after))
                return false;
            next = after;
        } else if (!vxsi_step(view, walker, *floor, z.way ^ ((x.way ^ z.way) & -(uint32_t)along_x), &next)) {
            return false;
        }
        *floor = next;
        x.crossings -= along_x;
        z.crossings -= along_z;
        order += ((z.length & -(int64_t)along_x) - (x.length & -(int64_t)along_z)) * VXSI_CELL_UNITS;
    }
    return true;
}

VXSI_INLINE bool vxsi_walk(const vxsi_view *view, const vxsi_walker *walker, vxsi_spot from, vxsi_spot to,
                           vxsi_floor *floor) {
    return vxsi_walk_watched(view, walker, from, to, floor, NULL, NULL);
}

/// Finds a cell (x, z) that is not loaded, and is within `margin` cells of a line or a few more. False if none is.
static inline bool vxsi_line_find_unloaded(const vxsi_view *view, vxsi_spot from, vxsi_spot to, int32_t margin,
                                           int32_t *x, int32_t *z) {
    const int64_t run_x = to.x - from.x, run_z = to.z - from.z;
    const int64_t pieces = vxsi_max64(vxsi_abs64(run_x), vxsi_abs64(run_z)) / (2 * VXSI_CELL_UNITS) + 1;
    vxsi_spot start = from;
    for (int64_t piece = 1; piece <= pieces; piece++) {
        const double share = (double)piece / (double)pieces;
        const vxsi_spot end = {from.x + (int64_t)((double)run_x * share), from.z + (int64_t)((double)run_z * share)};
        vxsi_extent cells = VXSI_NO_EXTENT;
        vxsi_extent_include(&cells, vxsi_cell_of(start.x), vxsi_cell_of(start.z));
        vxsi_extent_include(&cells, vxsi_cell_of(end.x), vxsi_cell_of(end.z));
        if (vxsi_view_find_unloaded(view, vxsi_extent_grow(cells, margin), x, z))
            return true;
        start = end;
    }
    return false;
}

/// The coordinate nearest `wanted` within the cells [first, first + cells), kept `inset` units off their edges.
VXSI_INLINE int64_t vxsi_keep_inside(int64_t wanted, int32_t first, int32_t cells, int64_t inset) {
    return vxsi_clamp64(wanted, vxsi_cell_start(first) + inset, vxsi_cell_start(first + cells) - inset);
}

#endif
