// Rays. A branch that cannot be guessed costs more than any sum here, so each block's cells along the ray are found at
// once, and only those with something in them are looked at.
#include "volume/tracer.h"

static const double FARTHEST = 1e12;

static const vxsi_triple OCTANT_CORNERS[8] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                              {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};

/// The solid cube that the ray has come to.
typedef struct find {
    vxsi_triple corner;
    int32_t side;
    uint32_t material;
    vxs_status status;
} find;

// Each of these returns true once the ray has hit, or failed.

VXSI_INLINE bool strike(find *found, const vxsi_triple *corner, int32_t side, uint32_t material) {
    *found = (find){*corner, side, material, VXS_OK};
    return true;
}

VXSI_INLINE void cell_corner(const vxsi_triple *grid, uint32_t cell, int32_t side, vxsi_triple *corner) {
    const vxsi_whole_triple steps = ((vxsi_whole_triple){0} + (int32_t)cell) & (vxsi_whole_triple){3, 12, 48, 0};
    const vxsi_triple lengths = {side, side / 4.0, side / 16.0, 0};
    *corner = *grid + (vxsi_triple){steps[0], steps[1], steps[2], steps[3]} * lengths;
}

VXSI_INLINE bool enters_voxel(const vxsi_tracer *ray, const vxsi_triple *clump, uint32_t bit, vxsi_triple *corner) {
    cell_corner(clump, bit, 1, corner);
    const vxsi_transit within = vxsi_tracer_cross_cube(ray, corner, 1);
    return within.enter <= within.leave;
}

VXSI_INLINE bool trace_clump(const vxsi_tracer *ray, const uint8_t *record, const vxsi_triple *clump, find *found,
                             bool wide) {
    for (uint64_t voxels = vxsi_tracer_cells(ray, clump, 1, wide) & vxsi_record_solid(record); voxels;) {
        const uint32_t bit = vxsi_tracer_first(ray, voxels);
        voxels ^= 1ull << bit;
        vxsi_triple corner;
        if (enters_voxel(ray, clump, bit, &corner))
            return strike(found, &corner, 1, vxsi_record_material(record, bit));
    }
    return false;
}

VXSI_INLINE bool trace_folded(const vxsi_tracer *ray, const uint8_t *record, const vxsi_triple *brick,
                              vxsi_octant_tour tour, find *found, bool wide) {
    const vxsi_fold fold = vxsi_fold_open(record);
    uint32_t filled = 0;
    for (uint32_t stop = 4; stop--;)
        filled = 2 * filled + (record[offsetof(vxsi_fold_head, filled)] >> vxsi_tour_octant(tour, stop) & 1);
    for (tour.stops &= filled; tour.stops; tour.stops &= tour.stops - 1) {
        const uint32_t index = vxsi_tour_octant(tour, (uint32_t)__builtin_ctz(tour.stops));
        const vxsi_triple clump = *brick + OCTANT_CORNERS[index] * VXSI_CLUMP_SIDE;
        for (uint64_t voxels = vxsi_tracer_cells(ray, &clump, 1, wide); voxels;) {
            const uint32_t bit = vxsi_tracer_first(ray, voxels);
            voxels ^= 1ull << bit;
            const uint32_t material = vxsi_fold_material(&fold, 4 * index + (bit & 3), 2 * (index & 2) + (bit >> 2 & 3),
                                                         (index & 4) + (bit >> 4));
            vxsi_triple corner;
            if (material && enters_voxel(ray, &clump, bit, &corner))
                return strike(found, &corner, 1, material);
        }
    }
    return false;
}

VXSI_INLINE bool trace_brick(const vxsi_tracer *ray, const uint8_t *bytes, uint32_t brick_slot,
                             const vxsi_triple *brick, find *found, bool wide) {
    const vxsi_transit within = vxsi_tracer_cross_cube(ray, brick, VXSI_BRICK_SIDE);
    if (within.enter > within.leave)
        return false;
    if (vxsi_slot_is_uniform(brick_slot))
        return strike(found, brick, VXSI_BRICK_SIDE, brick_slot);
    const uint8_t *slots = vxsi_slot_record(bytes, brick_slot);
    vxsi_octant_tour tour = vxsi_tracer_tour(ray, brick, VXSI_CLUMP_SIDE, within, wide);
    if (vxsi_record_is_folded(slots))
        return trace_folded(ray, slots, brick, tour, found, wide);
    uint32_t filled = 0;
    for (uint32_t stop = 4; stop--;)
        filled = 2 * filled + (vxsi_slot_at(slots, vxsi_tour_octant(tour, stop)) != 0);
    for (tour.stops &= filled; tour.stops; tour.stops &= tour.stops - 1) {
        const uint32_t clump = vxsi_tour_octant(tour, (uint32_t)__builtin_ctz(tour.stops));
        const uint32_t slot = vxsi_slot_at(slots, clump);
        const vxsi_triple corner = *brick + OCTANT_CORNERS[clump] * VXSI_CLUMP_SIDE;
        if (vxsi_slot_is_uniform(slot))
            return strike(found, &corner, VXSI_CLUMP_SIDE, slot);
        if (trace_clump(ray, vxsi_slot_record(bytes, slot), &corner, found, wide))
            return true;
    }
    return false;
}

/// The records of a brick's clumps mostly lie just before its own.
VXSI_INLINE void prefetch_brick(const uint8_t *bytes, uint32_t brick) {
    enum { LINE = 64 };
    const uint8_t *record =
        vxsi_slot_record(bytes, (uint32_t)vxsi_max((int32_t)vxsi_slot_at(bytes, brick), VXSI_MATERIALS + LINE));
    __builtin_prefetch(record);
    __builtin_prefetch(record - LINE);
}

VXSI_INLINE bool trace_leaf(const vxsi_tracer *ray, vxsi_family *family, vxsi_leaf *leaf, const vxsi_triple *region,
                            find *found, bool wide) {
    __builtin_prefetch(leaf->bytes);
    for (uint64_t bricks = vxsi_tracer_cells(ray, region, VXSI_BRICK_SIDE, wide) & leaf->occupied; bricks;) {
        const uint32_t brick = vxsi_tracer_first(ray, bricks);
        bricks ^= 1ull << brick;
        vxsi_triple corner;
        cell_corner(region, brick, VXSI_BRICK_SIDE, &corner);
        found->status = vxsi_leaf_fetch(family, leaf);
        if (found->status != VXS_OK)
            return true;
        prefetch_brick(leaf->bytes, brick);
        prefetch_brick(leaf->bytes, vxsi_tracer_first(ray, bricks ? bricks : 1));
        if (trace_brick(ray, leaf->bytes, vxsi_slot_at(leaf->bytes, brick), &corner, found, wide))
            return true;
    }
    return false;
}

/// A branch with parts that are left to look at.
typedef struct fork {
    vxsi_triple corner;
    const vxsi_child *parts;
    vxsi_octant_tour tour;
    int32_t half;
} fork;

/// Returns the new top of the stack.
VXSI_INLINE fork *push_fork(fork *top, const vxsi_tracer *ray, const vxsi_child *parts, const vxsi_triple *corner,
                            int32_t half, vxsi_transit within, bool wide) {
    vxsi_octant_tour tour = vxsi_tracer_tour(ray, corner, half, within, wide);
    uint32_t filled = 0;
    for (uint32_t stop = 4; stop--;)
        filled = 2 * filled + (parts[vxsi_tour_octant(tour, stop)] != 0);
    tour.stops &= filled;
    top->corner = *corner;
    top->parts = parts;
    top->tour = tour;
    top->half = half;
    return top + (tour.stops != 0);
}

VXSI_INLINE vxsi_transit cross_bounds(const vxsi_tracer *ray, const vxsi_triple *corner, const vxsi_range *bounds) {
    vxsi_whole_triple head, tail;
    memcpy(&head, bounds, sizeof head);
    memcpy(&tail, (const char *)(bounds + 1) - sizeof tail, sizeof tail);
    return vxsi_tracer_cross(ray, corner, head, __builtin_shufflevector(tail, tail, 1, 2, 3, 0));
}

VXSI_INLINE bool trace_tree(const vxsi_tracer *ray, const vxs_volume *volume, find *found, bool wide) {
    const int32_t half = vxsi_block_side(volume->root.height);
    vxsi_triple corner = -(double)half - ray->from;
    vxsi_transit within = vxsi_tracer_cross_cube(ray, &corner, 2 * half);
    if (within.enter > within.leave)
        return false;
    fork stack[VXSI_TREE_HEIGHT + 2], *top = push_fork(stack, ray, volume->root.octants, &corner, half, within, wide);
    while (top > stack) {
        fork *at = top - 1;
        const uint32_t octant = vxsi_tour_octant(at->tour, (uint32_t)__builtin_ctz(at->tour.stops));
        const vxsi_child child = at->parts[octant];
        const int32_t side = at->half;
        corner = at->corner + OCTANT_CORNERS[octant] * (double)side;
        at->tour.stops &= at->tour.stops - 1;
        top -= at->tour.stops == 0;
        if (vxsi_child_is_uniform(child))
            return strike(found, &corner, side, (uint32_t)child);
        within = cross_bounds(ray, &corner, &vxsi_child_node(child)->tally.bounds);
        if (within.enter > within.leave)
            continue;
        if (side > VXS_VOLUME_REGION)
            top = push_fork(top, ray, vxsi_child_branch(child)->children, &corner, side / 2, within, wide);
        else if (trace_leaf(ray, volume->family, vxsi_child_leaf(child), &corner, found, wide))
            return true;
    }
    return false;
}

/// Narrows the cube down to the voxel at which the ray enters it.
VXSI_INLINE void narrow(const vxsi_tracer *ray, find *found, bool wide) {
    const double enter = vxsi_tracer_cross_cube(ray, &found->corner, found->side).enter;
    for (int32_t half = found->side / 2; half; half /= 2) {
        const vxsi_triple_truths passed = (found->corner + (double)half) * ray->slowness <= enter;
        found->corner += OCTANT_CORNERS[vxsi_truth_bits(&passed, wide) ^ ray->first_octant] * (double)half;
    }
}

VXSI_INLINE void describe(const vxsi_tracer *ray, const find *found, const vxsi_triple *run, vxs_voxel_hit *hit) {
    const vxsi_triple near = found->corner + OCTANT_CORNERS[ray->first_octant], entry = near * ray->slowness;
    const double time = vxsi_fmax(vxsi_fmax(entry[0], entry[1]), vxsi_fmax(entry[2], 0));
    const uint32_t face = (uint32_t)(entry[2] >= time) * 2 | ((entry[2] < time) & (entry[1] >= time));
    const vxsi_triple_truths is_face = OCTANT_CORNERS[(uint32_t)(time > 0) << face] > 0;
    const vxsi_triple_truths along = (vxsi_triple_truths)(*run * time), on_face = (vxsi_triple_truths)near;
    const vxsi_triple point = ray->from + (vxsi_triple)((on_face & is_face) | (along & ~is_face)), square = *run * *run;
    const vxsi_whole_triple at = __builtin_convertvector(found->corner + ray->from, vxsi_whole_triple),
                            normal = __builtin_convertvector(is_face, vxsi_whole_triple) & (~ray->falls | 1);
    *hit = (vxs_voxel_hit){{point[0], point[1], point[2]},
                           time * sqrt(square[0] + square[1] + square[2]),
                           {at[0], at[1], at[2]},
                           {normal[0], normal[1], normal[2]},
                           (uint8_t)found->material};
}

VXSI_INLINE vxs_status cast(const vxs_volume *volume, const vxs_point *start, const vxs_point *end, vxs_voxel_hit *hit,
                            bool wide) {
    const vxsi_triple from = {start->x, start->y, start->z, 0}, to = {end->x, end->y, end->z, 0}, run = to - from;
    const vxsi_triple_truths is_sound = (from <= FARTHEST) & (from >= -FARTHEST) & (to <= FARTHEST) & (to >= -FARTHEST);
    *hit = (vxs_voxel_hit){0};
    if (vxsi_truth_bits(&is_sound, wide) != 7)
        return VXS_INVALID;
    const double reach = fabs(from[0]) + fabs(from[1]) + fabs(from[2]) + vxsi_block_side(volume->root.height);
    vxsi_tracer ray;
    vxsi_tracer_aim(&ray, &from, &to, reach, wide);
    find found = {.status = VXS_OK};
    if (trace_tree(&ray, volume, &found, wide) && found.status == VXS_OK) {
        if (found.side > 1)
            narrow(&ray, &found, wide);
        describe(&ray, &found, &run, hit);
    }
    return found.status;
}

static VXSI_AVX2 vxs_status cast_wide(const vxs_volume *volume, const vxs_point *from, const vxs_point *to,
                                      vxs_voxel_hit *hit) {
    return cast(volume, from, to, hit, true);
}

static VXSI_NOINLINE vxs_status cast_plain(const vxs_volume *volume, const vxs_point *from, const vxs_point *to,
                                           vxs_voxel_hit *hit) {
    return cast(volume, from, to, hit, false);
}

vxs_status vxs_volume_cast_ray(const vxs_volume *volume, vxs_point from, vxs_point to, vxs_voxel_hit *hit) {
    return vxsi_has_avx2() ? cast_wide(volume, &from, &to, hit) : cast_plain(volume, &from, &to, hit);
}
