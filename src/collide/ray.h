// A ray on the integer grid, and what it touches.
//
// The rule: a ray hits a span if any point between its two ends touches it, be it only on an edge or a corner. Along an
// axis in which the ray does not move, it lies where a point does: in the cell or height step that starts there. So a
// level ray glides over a floor, and an upright one sees the spans of one column. A ray that runs along a grid line
// also hits where two solids meet on that line from either side, unless a third fills the corner behind them.
#ifndef VXSI_RAY_H
#define VXSI_RAY_H

#include "collide/gate.h"
#include "collide/query.h"

enum { VXSI_X, VXSI_Y, VXSI_Z, VXSI_AXES };

typedef struct vxsi_ray {
    int64_t from[VXSI_AXES], to[VXSI_AXES]; // Position units.
    uint32_t layers;                        // Those that stop it.
    const vxsi_overlay *hider;              // If set, the ray passes the static spans that this replaces.
} vxsi_ray;

typedef struct vxsi_contact {
    int32_t x, z; // The cell.
    vxsi_span span;
    int axis;     // That of the face through which the ray enters.
    double share; // Of the ray's length, up to there.
} vxsi_contact;

/// A span in position units.
typedef struct vxsi_box {
    int64_t low[VXSI_AXES], high[VXSI_AXES];
} vxsi_box;

VXSI_INLINE vxsi_box vxsi_span_box(int32_t x, int32_t z, vxsi_span span) {
    return (vxsi_box){{vxsi_cell_start(x), (int64_t)span.bottom * VXSI_STEP_UNITS, vxsi_cell_start(z)},
                      {vxsi_cell_start(x + 1), (int64_t)span.top * VXSI_STEP_UNITS, vxsi_cell_start(z + 1)}};
}

VXSI_INLINE bool vxsi_ray_is_on_grid_plane(const vxsi_ray *ray, int axis) {
    return (ray->from[axis] & (axis == VXSI_Y ? VXSI_STEP_UNITS - 1 : VXSI_CELL_UNITS - 1)) == 0;
}

VXSI_INLINE int vxsi_ray_moving_axes(const vxsi_ray *ray) {
    int moving = 0;
    for (int axis = 0; axis < VXSI_AXES; axis++)
        moving += ray->from[axis] != ray->to[axis];
    return moving;
}

// ray_walk.c

/// Finds the first static solid that the ray touches, seams aside.
bool vxsi_ray_walk(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact);

/// The same, with no instructions that the processor may lack.
bool vxsi_ray_walk_plainly(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact);

// ray_layers.c

/// The same for all that the query sees: its instance, shut gates and water too.
bool vxsi_ray_walk_layers(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact);

VXSI_INLINE bool vxsi_ray_find_first(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    return VXSI_LIKELY(!query->view.overlay && !(ray->layers & VXS_LAYER_WATER))
               ? vxsi_ray_walk(query, ray, contact)
               : vxsi_ray_walk_layers(query, ray, contact);
}

// ray_far.c

/// The same for any ray, where vxsi_ray_walk has a quicker way for most short ones.
bool vxsi_ray_walk_far(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact);
bool vxsi_ray_walk_far_avx2(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact);

// ray_cells.c

enum {
    VXSI_FINE_BITS = 20,                                     // A height step is 1 << 20 fine steps,
    VXSI_FINE_UNIT = 1 << (VXSI_FINE_BITS - VXSI_STEP_BITS), // and a position unit so many.
};

/// In fine steps: heights that a ray keeps within over some cells, and what they gain for each cell further on.
typedef struct vxsi_climb {
    int64_t low, high;
    int64_t rise_x, rise_z;
} vxsi_climb;

VXSI_INLINE vxsi_climb vxsi_whole_climb(const vxsi_ray *ray) {
    return (vxsi_climb){vxsi_min64(ray->from[VXSI_Y], ray->to[VXSI_Y]) * VXSI_FINE_UNIT,
                        vxsi_max64(ray->from[VXSI_Y], ray->to[VXSI_Y]) * VXSI_FINE_UNIT, 0, 0};
}

/// Cells of one block that a ray may hit.
typedef struct vxsi_suspects {
    const uint8_t *image;
    const vxsi_block *block;
    int32_t x, z;     // The block's first cell.
    uint64_t cells;   // Row by row.
    vxsi_climb climb; // Over the first cell.
} vxsi_suspects;

/// Finds the first span of those cells that the ray touches.
bool vxsi_ray_visit_cells(const vxsi_ray *ray, const vxsi_suspects *suspects, vxsi_contact *contact);
bool vxsi_ray_visit_cells_avx2(const vxsi_ray *ray, const vxsi_suspects *suspects, vxsi_contact *contact);

/// Whether the ray touches one span, and where.
bool vxsi_ray_meet_span(const vxsi_ray *ray, int32_t x, int32_t z, vxsi_span span, vxsi_contact *contact);

// ray_leap.c

/// A share of the ray, at least `share`, before which it touches no further region. Over 1 if there is none.
double vxsi_ray_leap(const vxs_world *world, const vxsi_ray *ray, double share);

// ray_exact.c

/// The rule for one span, in integers.
bool vxsi_ray_touches(const vxsi_ray *ray, int32_t x, int32_t z, vxsi_span span);

/// For a ray that starts on or in a solid: false if it is inside, else the axis and sign of the face that it is on.
bool vxsi_ray_find_start_face(const vxs_query *query, const vxsi_ray *ray, int *axis, int *sign);

/// For a ray that moves along one axis at most: corrects what vxsi_ray_find_first has found, and says whether it hits.
bool vxsi_ray_settle_on_axis(const vxs_query *query, const vxsi_ray *ray, bool found, vxsi_contact *contact);

/// For a ray that has been tried with the layer of what is not loaded: whether its answer rests on such a cell, which
/// `contact` then holds. Seams and the face at its start are judged by the cells beside it.
bool vxsi_ray_needs_region(const vxs_query *query, const vxsi_ray *ray, bool found, vxsi_contact *contact);

#endif
