// Four triangles, one to a lane, turned into the linear functions that bound their cells and heights.
//
// Each bound is a fraction n / d of whole numbers, to be rounded outward. Moved inward by 1 / 2d it rounds the same
// way, but lies that far from any whole number, which is more than doubles can err by while the triangle's box has
// fewer than 2^46 snapped units in it. Moved outward by a half as well, it need only be rounded to the nearest.
// So the results are exact, and cost no division for each cell.
#ifndef VXSI_BATCH_H
#define VXSI_BATCH_H

#include "bake/soup.h"

enum { VXSI_X, VXSI_Y, VXSI_Z };

/// Far outside every box.
#define VXSI_UNBOUNDED 0x1p40

/// Rounded to the nearest, these are the first cell or step, and the one after the last.
typedef struct vxsi_reach {
    vxsi_reals from, to;
} vxsi_reach;

/// Over cell i, each edge allows from its `at_zero` plus i times its `gain`.
typedef struct vxsi_outline {
    vxsi_reach at_zero[3];
    vxsi_reals gain[3];
} vxsi_outline;

/// Cells and steps count from each triangle's own `first`.
typedef struct vxsi_batch {
    vxsi_reals first[3], size[3]; // The box of cells and steps; in plan, only the part within the region.
    vxsi_outline steps_by_x, steps_by_z, cells_by_z;
    vxsi_reach plane; // Over the first cell.
    vxsi_reals plane_by_x, plane_by_z;
    vxsi_reals steepness;
    vxsi_reals volume; // Of the whole triangle's box in snapped units, with a margin.
} vxsi_batch;

/// A triangle whose `volume` is more needs vxsi_raster_wide.
#define VXSI_BATCH_VOLUME_LIMIT 0x1p46

/// One coordinate of each corner.
typedef struct vxsi_axis {
    vxsi_reals at[3];
} vxsi_axis;

VXSI_INLINE vxsi_reach vxsi_reach_within(vxsi_reach a, vxsi_reach b) {
    return (vxsi_reach){vxsi_reals_max(a.from, b.from), vxsi_reals_min(a.to, b.to)};
}

VXSI_INLINE vxsi_reach vxsi_reach_moved(vxsi_reach reach, vxsi_reals by) {
    return (vxsi_reach){reach.from + by, reach.to + by};
}

/// What an outline allows over a cell, within a box of that size.
VXSI_INLINE vxsi_reach vxsi_outline_reach(const vxsi_outline *outline, vxsi_reals cell, vxsi_reals size) {
    vxsi_reach reach = {{0}, size};
    for (int edge = 0; edge < 3; edge++)
        reach = vxsi_reach_within(reach, vxsi_reach_moved(outline->at_zero[edge], outline->gain[edge] * cell));
    return reach;
}

VXSI_INLINE void vxsi_batch_transpose(const vxsi_triangle *triangles, vxsi_axis axes[3]) {
    for (int corner = 0; corner < 3; corner++) {
        vxsi_reals a = triangles[0].corners[corner], b = triangles[1].corners[corner];
        vxsi_reals c = triangles[2].corners[corner], d = triangles[3].corners[corner];
        vxsi_reals xz_ab = __builtin_shufflevector(a, b, 0, 4, 2, 6), y_ab = __builtin_shufflevector(a, b, 1, 5, 3, 7);
        vxsi_reals xz_cd = __builtin_shufflevector(c, d, 0, 4, 2, 6), y_cd = __builtin_shufflevector(c, d, 1, 5, 3, 7);
        axes[VXSI_X].at[corner] = __builtin_shufflevector(xz_ab, xz_cd, 0, 1, 4, 5);
        axes[VXSI_Y].at[corner] = __builtin_shufflevector(y_ab, y_cd, 0, 1, 4, 5);
        axes[VXSI_Z].at[corner] = __builtin_shufflevector(xz_ab, xz_cd, 2, 3, 6, 7);
    }
}

/// Twice the area of the outline in the plane of u and v: the normal's part along the third axis.
VXSI_INLINE vxsi_reals vxsi_axes_cross(const vxsi_axis *u, const vxsi_axis *v) {
    return (u->at[1] - u->at[0]) * (v->at[2] - v->at[0]) - (v->at[1] - v->at[0]) * (u->at[2] - u->at[0]);
}

/// Finds the box along one axis, moves a face that lies on a grid plane just behind it, and makes the corners count
/// from the box. `side` is the region's, or 0 for heights. Returns the triangle's length along the axis, and a margin.
VXSI_INLINE vxsi_reals vxsi_axis_settle(vxsi_axis *axis, vxsi_reals normal, double unit, double side, vxsi_reals *first,
                                        vxsi_reals *size) {
    const vxsi_reals zero = {0}, one = vxsi_reals_all(1);
    vxsi_reals low = vxsi_reals_min(vxsi_reals_min(axis->at[0], axis->at[1]), axis->at[2]);
    vxsi_reals high = vxsi_reals_max(vxsi_reals_max(axis->at[0], axis->at[1]), axis->at[2]);
    vxsi_reals from = vxsi_reals_round((low - (unit - 1) / 2) * (1 / unit));
    vxsi_reals to = vxsi_reals_round((high + (unit - 1) / 2) * (1 / unit));
    vxsi_reals facing =
        vxsi_reals_pick((vxsi_mask)(from == to), vxsi_reals_min(vxsi_reals_max(normal, -one), one), zero);
    from -= vxsi_reals_max(facing, zero);
    to -= vxsi_reals_min(facing, zero);
    if (side > 0) {
        from = vxsi_reals_max(from, zero);
        to = vxsi_reals_min(to, vxsi_reals_all(side));
    }
    *first = from;
    *size = to - from;
    for (int corner = 0; corner < 3; corner++)
        axis->at[corner] -= from * unit + facing;
    return high - low + 2 * unit;
}

/// The outline in the plane of u and v, in `unit`s of v. `turn` is negative if it runs clockwise.
VXSI_INLINE void vxsi_outline_make(const vxsi_axis *u, const vxsi_axis *v, vxsi_reals turn, double unit,
                                   vxsi_outline *outline) {
    const vxsi_reals zero = {0}, far = vxsi_reals_all(VXSI_UNBOUNDED);
    for (int edge = 0; edge < 3; edge++) {
        vxsi_reals run = u->at[(edge + 1) % 3] - u->at[edge], rise = v->at[(edge + 1) % 3] - v->at[edge];
        vxsi_reals per_run = 1 / (run + vxsi_reals_pick((vxsi_mask)(run == 0), far, zero)) * (1 / unit);
        vxsi_reals gain = rise * per_run * VXSI_SNAP_CELL;
        vxsi_reals start = (v->at[edge] * run - rise * u->at[edge]) * per_run;
        vxsi_reals outward = 0.5 - 0.5 * vxsi_reals_abs(per_run);
        vxsi_reals inside = run * (turn + 0.5); // Positive if the triangle lies above the edge.
        vxsi_reals from = start + vxsi_reals_min(gain, zero) - outward,
                   to = start + vxsi_reals_max(gain, zero) + outward;
        outline->at_zero[edge].from = vxsi_reals_pick((vxsi_mask)(inside > 0), from, -far);
        outline->at_zero[edge].to = vxsi_reals_pick((vxsi_mask)(inside < 0), to, far);
        outline->gain[edge] = gain;
    }
}

VXSI_INLINE void vxsi_batch_make_plane(const vxsi_axis axes[3], const vxsi_reals normal[3], vxsi_batch *batch) {
    const vxsi_reals zero = {0};
    // An upright face has no plane to keep to, and gets one that allows everything.
    vxsi_reals slack = vxsi_reals_pick((vxsi_mask)(normal[VXSI_Y] == 0), vxsi_reals_all(VXSI_UNBOUNDED), zero);
    vxsi_reals per_run = 1 / ((normal[VXSI_Y] + slack) * VXSI_SNAP_STEP);
    vxsi_reals start = (normal[VXSI_X] * axes[VXSI_X].at[0] + normal[VXSI_Y] * axes[VXSI_Y].at[0] +
                        normal[VXSI_Z] * axes[VXSI_Z].at[0]) *
                       per_run;
    vxsi_reals by_x = normal[VXSI_X] * per_run * -VXSI_SNAP_CELL, by_z = normal[VXSI_Z] * per_run * -VXSI_SNAP_CELL;
    vxsi_reals outward = 0.5 - 0.5 * vxsi_reals_abs(per_run) + slack;
    batch->plane.from = start + vxsi_reals_min(by_x, zero) + vxsi_reals_min(by_z, zero) - outward;
    batch->plane.to = start + vxsi_reals_max(by_x, zero) + vxsi_reals_max(by_z, zero) + outward;
    batch->plane_by_x = by_x;
    batch->plane_by_z = by_z;
}

/// The triangles' corners count from that of a region of `side` cells.
VXSI_INLINE void vxsi_batch_make(const vxsi_triangle *triangles, const vxsi_slopes *slopes, double side,
                                 vxsi_batch *batch) {
    vxsi_axis axes[3], *x = &axes[VXSI_X], *y = &axes[VXSI_Y], *z = &axes[VXSI_Z];
    vxsi_batch_transpose(triangles, axes);
    const vxsi_reals normal[3] = {vxsi_axes_cross(y, z), vxsi_axes_cross(z, x), vxsi_axes_cross(x, y)};
    vxsi_reals *first = batch->first, *size = batch->size;
    batch->steepness = VXSI_STEEPNESS(slopes, normal[VXSI_X], normal[VXSI_Y], normal[VXSI_Z]);
    batch->volume = vxsi_axis_settle(x, normal[VXSI_X], VXSI_SNAP_CELL, side, &first[VXSI_X], &size[VXSI_X]) *
                    vxsi_axis_settle(y, normal[VXSI_Y], VXSI_SNAP_STEP, 0, &first[VXSI_Y], &size[VXSI_Y]) *
                    vxsi_axis_settle(z, normal[VXSI_Z], VXSI_SNAP_CELL, side, &first[VXSI_Z], &size[VXSI_Z]);
    vxsi_outline_make(x, y, normal[VXSI_Z], VXSI_SNAP_STEP, &batch->steps_by_x);
    vxsi_outline_make(z, y, -normal[VXSI_X], VXSI_SNAP_STEP, &batch->steps_by_z);
    vxsi_outline_make(z, x, normal[VXSI_Y], VXSI_SNAP_CELL, &batch->cells_by_z);
    vxsi_batch_make_plane(axes, normal, batch);
}

#endif
