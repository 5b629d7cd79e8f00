// Rays. The world is mirrored so that the ray rises along every axis. Each choice compares the times at which it
// crosses two planes, and a plane's time is always worked out alike, so no rounding lets it slip between two voxels.
#include "volume/leaf.h"

#include <float.h>
#include <math.h>

static const double FARTHEST = 1e12, NEVER = 1e280;

typedef struct tracer {
    double from[3], slowness[3]; // Mirrored. Time runs from 0 to 1.
    uint32_t mirrored;           // A bit an axis.
    uint32_t mirrored_cell;      // Likewise two, for the cells of a word.
    vxsi_family *family;
    vxs_status status;
    int32_t found[3]; // Mirrored.
    uint32_t material;
} tracer;

/// Both ends count.
typedef struct stretch {
    double enter, leave;
} stretch;

VXSI_INLINE double time_at(const tracer *ray, uint32_t axis, int32_t plane) {
    return (plane - ray->from[axis]) * ray->slowness[axis];
}

VXSI_INLINE double later(double a, double b) {
    return a > b ? a : b;
}

VXSI_INLINE double sooner(double a, double b) {
    return a < b ? a : b;
}

/// A walk through a grid of 2³ or 4³ cells.
typedef struct stroll {
    double times[3][4]; // At which each layer is left. The last is never.
    uint32_t cell, bits;
    stretch here; // In the cell.
    double end;
} stroll;

VXSI_INLINE uint32_t stroll_layer(const stroll *walk, uint32_t axis) {
    return walk->cell >> walk->bits * axis & ((1u << walk->bits) - 1);
}

VXSI_INLINE void stroll_begin(stroll *walk, const tracer *ray, const int32_t *corner, uint32_t bits, int32_t side,
                              stretch within) {
    const uint32_t last = (1u << bits) - 1;
    walk->bits = bits;
    walk->cell = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        for (uint32_t layer = 0; layer < last; layer++) {
            const double time = time_at(ray, axis, corner[axis] + (int32_t)(layer + 1) * side);
            walk->times[axis][layer] = time;
            walk->cell += (uint32_t)(time <= within.enter) << bits * axis;
        }
        walk->times[axis][last] = INFINITY;
    }
    walk->here.leave = within.enter;
    walk->end = within.leave;
}

/// Finds the stretch in the cell, and returns what to add for the next one: 0 at the end.
VXSI_INLINE uint32_t stroll_look(stroll *walk) {
    const double x = walk->times[0][stroll_layer(walk, 0)], y = walk->times[1][stroll_layer(walk, 1)],
                 z = walk->times[2][stroll_layer(walk, 2)], first = sooner(x, sooner(y, z));
    walk->here = (stretch){walk->here.leave, sooner(first, walk->end)};
    const uint32_t axis = (uint32_t)(x > first) << (y > first);
    return (uint32_t)(first <= walk->end) << walk->bits * axis;
}

VXSI_INLINE void stroll_corner(const stroll *walk, const int32_t *whole, int32_t side, int32_t *corner) {
    for (uint32_t axis = 0; axis < 3; axis++)
        corner[axis] = whole[axis] + (int32_t)stroll_layer(walk, axis) * side;
}

/// The ray has come to a solid cube.
static VXSI_NOINLINE bool strike(tracer *ray, const int32_t *corner, int32_t side, double time, uint32_t material) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t at = corner[axis];
        for (int32_t step = side / 2; step; step /= 2)
            at += step & -(int32_t)(time_at(ray, axis, at + step) <= time);
        ray->found[axis] = at;
    }
    ray->material = material;
    return true;
}

// Each of these returns true once the ray has hit, or failed.

VXSI_INLINE bool trace_clump(tracer *ray, const uint8_t *record, const int32_t *corner, stretch within) {
    const uint64_t solid = vxsi_record_solid(record);
    stroll walk;
    stroll_begin(&walk, ray, corner, 2, 1, within);
    for (uint32_t step = 1; step; walk.cell += step) {
        const uint32_t bit = walk.cell ^ ray->mirrored_cell;
        if (solid >> bit & 1) {
            stroll_corner(&walk, corner, 1, ray->found);
            ray->material = vxsi_record_voxel(record, bit).material;
            return true;
        }
        step = stroll_look(&walk);
    }
    return false;
}

VXSI_INLINE bool trace_brick(tracer *ray, const uint8_t *bytes, uint32_t brick, const int32_t *corner, stretch within) {
    if (vxsi_slot_is_uniform(brick))
        return strike(ray, corner, VXSI_BRICK_SIDE, within.enter, brick);
    stroll walk;
    stroll_begin(&walk, ray, corner, 1, VXSI_CLUMP_SIDE, within);
    for (uint32_t step = 1; step; walk.cell += step) {
        step = stroll_look(&walk);
        const uint32_t slot = vxsi_slot_part(bytes, brick, walk.cell ^ ray->mirrored);
        if (!slot)
            continue;
        int32_t at[3];
        stroll_corner(&walk, corner, VXSI_CLUMP_SIDE, at);
        if (vxsi_slot_is_uniform(slot))
            return strike(ray, at, VXSI_CLUMP_SIDE, walk.here.enter, slot);
        if (trace_clump(ray, vxsi_slot_record(bytes, slot), at, walk.here))
            return true;
    }
    return false;
}

static bool trace_leaf(tracer *ray, vxsi_leaf *leaf, const int32_t *corner, stretch within) {
    stroll walk;
    stroll_begin(&walk, ray, corner, 2, VXSI_BRICK_SIDE, within);
    for (uint32_t step = 1; step; walk.cell += step) {
        step = stroll_look(&walk);
        const uint32_t brick = walk.cell ^ ray->mirrored_cell;
        if (!(leaf->occupied >> brick & 1))
            continue;
        ray->status = vxsi_leaf_fetch(ray->family, leaf);
        int32_t at[3];
        stroll_corner(&walk, corner, VXSI_BRICK_SIDE, at);
        if (ray->status != VXS_OK || trace_brick(ray, leaf->bytes, vxsi_slot_at(leaf->bytes, brick), at, walk.here))
            return true;
    }
    return false;
}

/// Cuts a stretch down to the box round a node's solid voxels.
VXSI_INLINE stretch clip(const tracer *ray, const vxsi_range *bounds, const int32_t *corner, int32_t side,
                         stretch within) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        const bool is_mirrored = ray->mirrored >> axis & 1;
        const int32_t near = vxsi_select(is_mirrored, side - bounds->max[axis], bounds->min[axis]),
                      far = near + bounds->max[axis] - bounds->min[axis];
        within.enter = later(within.enter, time_at(ray, axis, corner[axis] + near));
        within.leave = sooner(within.leave, time_at(ray, axis, corner[axis] + far));
    }
    return within;
}

static bool trace_parts(tracer *ray, const vxsi_child *parts, const int32_t *corner, int32_t side, stretch within) {
    stroll walk;
    stroll_begin(&walk, ray, corner, 1, side, within);
    for (uint32_t step = 1; step; walk.cell += step) {
        step = stroll_look(&walk);
        const vxsi_child child = parts[walk.cell ^ ray->mirrored];
        if (!child)
            continue;
        int32_t at[3];
        stroll_corner(&walk, corner, side, at);
        if (vxsi_child_is_uniform(child))
            return strike(ray, at, side, walk.here.enter, (uint32_t)child);
        const stretch inner = clip(ray, &vxsi_child_node(child)->tally.bounds, at, side, walk.here);
        if (inner.enter > inner.leave)
            continue;
        if (side == VXS_VOLUME_REGION ? trace_leaf(ray, vxsi_child_leaf(child), at, inner)
                                      : trace_parts(ray, vxsi_child_branch(child)->children, at, side / 2, inner))
            return true;
    }
    return false;
}

static vxs_voxel_hit describe(const tracer *ray, const double *from, const double *run) {
    int32_t at[3], normal[3] = {0};
    uint32_t face = 0;
    double time = -INFINITY, point[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double entry = time_at(ray, axis, ray->found[axis]);
        face = (uint32_t)vxsi_select(entry >= time, (int32_t)axis, (int32_t)face);
        time = later(time, entry);
        at[axis] = ray->found[axis] ^ -(int32_t)(ray->mirrored >> axis & 1);
    }
    time = later(time, 0);
    for (uint32_t axis = 0; axis < 3; axis++)
        point[axis] = from[axis] + time * run[axis];
    if (time > 0) {
        const int32_t is_mirrored = (int32_t)(ray->mirrored >> face & 1);
        normal[face] = 2 * is_mirrored - 1;
        point[face] = at[face] + is_mirrored;
    }
    return (vxs_voxel_hit){{point[0], point[1], point[2]},
                           time * sqrt(run[0] * run[0] + run[1] * run[1] + run[2] * run[2]),
                           {at[0], at[1], at[2]},
                           {normal[0], normal[1], normal[2]},
                           (uint8_t)ray->material};
}

vxs_status vxs_volume_cast_ray(const vxs_volume *volume, vxs_point from, vxs_point to, vxs_voxel_hit *hit) {
    *hit = (vxs_voxel_hit){0};
    const double start[3] = {from.x, from.y, from.z}, end[3] = {to.x, to.y, to.z};
    double run[3];
    tracer ray = {.family = volume->family};
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!(fabs(start[axis]) <= FARTHEST && fabs(end[axis]) <= FARTHEST))
            return VXS_INVALID;
        run[axis] = end[axis] - start[axis];
        const uint32_t falls = run[axis] < 0;
        ray.mirrored |= falls << axis;
        ray.mirrored_cell |= 3 * falls << 2 * axis;
        ray.from[axis] = start[axis] * (1 - 2 * (int32_t)falls);
        ray.slowness[axis] = 1 / later(fabs(run[axis]), 1 / NEVER);
    }
    const int32_t side = vxsi_block_side(volume->root.height), corner[3] = {-side, -side, -side};
    const vxsi_range all = {{0}, {2 * side, 2 * side, 2 * side}};
    // The ends are left out, so that a ray which only starts or ends on a face misses it.
    const stretch within = clip(&ray, &all, corner, 2 * side, (stretch){DBL_MIN, 1 - 2 * DBL_EPSILON});
    if (within.enter <= within.leave && trace_parts(&ray, volume->root.octants, corner, side, within) &&
        ray.status == VXS_OK)
        *hit = describe(&ray, start, run);
    return ray.status;
}
