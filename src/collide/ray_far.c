// Walking any ray from block to block and region to region, in integers.
#include "collide/ray_block.h"

enum { REGIONS_BEFORE_LEAP = 4 };

/// The ray along x or z, mirrored if it runs backward: then cell c is called ~c, and block b is called ~b.
typedef struct course {
    vxsi_run run;
    int64_t start; // Units.
    int64_t block; // Where the walk is.
    int64_t last;  // The block in which the ray ends, or the world does.
} course;

typedef struct walk {
    vxsi_track track;
    const vxs_query *query;
    const vxsi_ray *ray;
    vxsi_contact *contact;
    course x, z;
    int64_t lead;
    uint64_t from_start, up_to_end; // The cells of the first and the last block that are not beyond the ray's ends.
} walk;

/// `min` and `max` are the world's outermost cells.
VXSI_INLINE course plot_course(const vxsi_ray *ray, int axis, int32_t min, int32_t max) {
    const vxsi_run run = vxsi_ray_run(ray, axis);
    const int64_t start = (ray->from[axis] ^ run.backward) - run.backward;
    const int64_t world_end = (~min & run.backward) | (max & ~run.backward);
    return (course){run, start, start >> VXSI_BLOCK_BITS,
                    vxsi_min64((start + run.length) >> VXSI_BLOCK_BITS, world_end >> VXSI_BLOCK_SHIFT)};
}

/// Units from the ray's start to where the walk's block starts.
VXSI_INLINE int64_t gone(const course *along) {
    return along->block * VXSI_BLOCK_UNITS - along->start;
}

/// Each product may overflow, but their difference is small.
VXSI_INLINE void find_lead(walk *w) {
    w->lead = (int64_t)((uint64_t)(gone(&w->x) + VXSI_BLOCK_UNITS) * (uint64_t)w->z.run.length -
                        (uint64_t)(gone(&w->z) + VXSI_BLOCK_UNITS) * (uint64_t)w->x.run.length);
}

/// A unit on a course, as a place in the world.
VXSI_INLINE int64_t unmirror(const course *along, int64_t unit) {
    return unit ^ along->run.backward;
}

VXSI_INLINE int64_t last_unit(const course *along) {
    return unmirror(along, vxsi_min64(along->start + along->run.length, (along->last + 1) * VXSI_BLOCK_UNITS - 1));
}

VXSI_INLINE void begin_walk(walk *w) {
    const vxsi_extent *world = &w->query->world->cells;
    const course x = w->x = plot_course(w->ray, VXSI_X, world->min_x, world->max_x);
    const course z = w->z = plot_course(w->ray, VXSI_Z, world->min_z, world->max_z);
    find_lead(w);
    vxsi_track_make(&w->track, x.run, z.run);
    w->from_start = vxsi_cells_from(unmirror(&x, x.start), unmirror(&z, z.start), x.run.backward, z.run.backward);
    w->up_to_end = vxsi_cells_from(last_unit(&x), last_unit(&z), ~x.run.backward, ~z.run.backward);
}

/// The ray's heights over the walk's block, and what they gain with each cell along its longer course.
VXSI_INLINE vxsi_climb find_climb(const walk *w) {
    const int64_t run = vxsi_max64(w->x.run.length, w->z.run.length), along_x = -(int64_t)(run == w->x.run.length);
    if (run < 2 * VXSI_BLOCK_UNITS)
        return vxsi_whole_climb(w->ray);
    const int64_t from = w->ray->from[VXSI_Y] * VXSI_FINE_UNIT, move = w->ray->to[VXSI_Y] * VXSI_FINE_UNIT - from;
    const double slope = (double)move / (double)run;
    const int64_t height = from + (int64_t)(slope * (double)((gone(&w->x) & along_x) | (gone(&w->z) & ~along_x)));
    const int64_t rise = (int64_t)(slope * VXSI_CELL_UNITS), falling = rise >> 63;
    // The margin covers what rounding the rise adds up to across a region. A level ray needs none.
    const int64_t margin = move ? VXSI_FINE_UNIT / 2 : 0;
    return (vxsi_climb){height + (VXSI_BLOCK_SIDE * rise & falling) - margin,
                        height + (VXSI_BLOCK_SIDE * rise & ~falling) + margin, rise & along_x, rise & ~along_x};
}

VXSI_INLINE int32_t first_cell(const course *along, int64_t block) {
    return (int32_t)unmirror(along, block) * VXSI_BLOCK_SIDE;
}

/// From the heights over a whole block to those over its first cell, with no mirroring.
VXSI_INLINE vxsi_climb narrow_climb(const walk *w, vxsi_climb block) {
    const int64_t last = VXSI_BLOCK_SIDE - 1, back_x = w->x.run.backward, back_z = w->z.run.backward;
    int64_t rise = last * (block.rise_x + block.rise_z), falling = rise >> 63;
    int64_t first = last * ((block.rise_x & back_x) + (block.rise_z & back_z));
    return (vxsi_climb){block.low + first - (rise & falling), block.high + first - (rise & ~falling),
                        (block.rise_x ^ back_x) - back_x, (block.rise_z ^ back_z) - back_z};
}

/// Where the ray leaves a block exactly through its corner, the walk goes on along x. This is the cell on the other
/// side.
VXSI_NOINLINE static bool visit_corner(const vxs_query *query, const vxsi_ray *ray, int64_t block_x, int64_t block_z,
                                       vxsi_contact *contact) {
    const int32_t last = VXSI_BLOCK_SIDE - 1;
    int32_t x = (int32_t)((block_x * VXSI_BLOCK_SIDE + last) ^ vxsi_ray_run(ray, VXSI_X).backward);
    int32_t z = (int32_t)((block_z + 1) * VXSI_BLOCK_SIDE ^ vxsi_ray_run(ray, VXSI_Z).backward);
    const uint8_t *image = vxsi_view_image(&query->view, x, z);
    if (!image)
        return false;
    const vxsi_suspects suspects = {.image = image,
                                    .block = vxsi_image_block(image, query->view.grid.region_shift, x, z),
                                    .x = x & ~last,
                                    .z = z & ~last,
                                    .cells = (uint64_t)1 << ((z & last) * VXSI_BLOCK_SIDE + (x & last)),
                                    .climb = vxsi_whole_climb(ray)};
    return vxsi_ray_visit_cells(ray, &suspects, contact);
}

/// The last block that the walk may reach along one course, in this region.
VXSI_INLINE int64_t last_in_region(const walk *w, const course *along) {
    return vxsi_min64(along->last, along->block | ((1 << (w->query->view.grid.region_shift - VXSI_BLOCK_SHIFT)) - 1));
}

/// Within a region, the walk counts down the steps that are left along x and z. They share a word, x in its lower half,
/// so that one test sees either run out.
VXSI_INLINE int64_t count_steps_left(const walk *w) {
    return (last_in_region(w, &w->x) - w->x.block) | (last_in_region(w, &w->z) - w->z.block) << 32;
}

VXSI_INLINE int64_t block_x_at(const walk *w, int64_t left) {
    return last_in_region(w, &w->x) - (int32_t)left;
}

VXSI_INLINE int64_t block_z_at(const walk *w, int64_t left) {
    return last_in_region(w, &w->z) - ((left - (int32_t)left) >> 32);
}

VXSI_INLINE bool visit_block(const walk *w, const uint8_t *image, int64_t index, int64_t left, uint64_t cells,
                             vxsi_climb heights, vxsi_kernels use) {
    const int64_t x = block_x_at(w, left), z = block_z_at(w, left);
    const uint64_t is_not_last = -(uint64_t)(((x ^ w->x.last) | (z ^ w->z.last)) != 0);
    const vxsi_suspects suspects = {.image = image,
                                    .block = (const vxsi_block *)image + index,
                                    .x = first_cell(&w->x, x),
                                    .z = first_cell(&w->z, z),
                                    .cells = cells & (w->up_to_end | is_not_last),
                                    .climb = narrow_climb(w, heights)};
    return use.visit_cells(w->ray, &suspects, w->contact);
}

/// What a step to the next block adds.
typedef struct stride {
    int64_t index, left, rise;
} stride;

/// Walks until the ray ends or has left the region.
VXSI_INLINE bool cross_region(walk *w, const uint8_t *image, vxsi_climb heights, vxsi_kernels use) {
    const uint32_t region_shift = w->query->view.grid.region_shift;
    const vxsi_bounds *bounds = vxsi_image_bounds(image, region_shift);
    const uint64_t rough_shift = bounds->rough_shift + VXSI_FINE_BITS;
    const int64_t base = (int64_t)bounds->bottom * (1 << VXSI_FINE_BITS), depth = heights.high - heights.low;
    const int64_t row = 1 << (region_shift - VXSI_BLOCK_SHIFT), either_sign = INT64_MIN | (int64_t)1 << 31;
    const stride strides[] = {{(w->z.run.backward | 1) * row, -((int64_t)1 << 32), heights.rise_z * VXSI_BLOCK_SIDE},
                              {w->x.run.backward | 1, -1, heights.rise_x * VXSI_BLOCK_SIDE}};
    int64_t index = vxsi_block_index(region_shift, first_cell(&w->x, w->x.block), first_cell(&w->z, w->z.block));
    int64_t left = count_steps_left(w), lead = w->lead, low = heights.low - base;
    for (uint64_t cells = w->from_start; !(left & either_sign); cells = UINT64_MAX) {
        if (vxsi_bounds_reach(&bounds->blocks[index], low >> rough_shift, (low + depth) >> rough_shift)) {
            const vxsi_slabs *slabs = vxsi_bounds_slabs(bounds, bounds->blocks[index].slabs);
            vxsi_fetch_block(slabs, (const vxsi_block *)image + index);
            cells &= vxsi_slabs_cells(slabs, low >> VXSI_FINE_BITS, (low + depth) >> VXSI_FINE_BITS) &
                     vxsi_track_cells(&w->track, lead, use);
            const vxsi_climb here = {base + low, base + low + depth, heights.rise_x, heights.rise_z};
            if (VXSI_UNLIKELY(cells) && visit_block(w, image, index, left, cells, here, use))
                return true;
        }
        if (VXSI_UNLIKELY(lead == 0) &&
            visit_corner(w->query, w->ray, block_x_at(w, left), block_z_at(w, left), w->contact))
            return true;
        const int64_t along_x = (lead - 1) >> 63;
        lead = vxsi_lead_after_step(lead, w->x.run, w->z.run, along_x);
        index += strides[-along_x].index;
        left += strides[-along_x].left;
        low += strides[-along_x].rise;
    }
    w->lead = lead;
    w->x.block = block_x_at(w, left);
    w->z.block = block_z_at(w, left);
    return false;
}

/// Goes to the region's last block on the ray, and one step on.
VXSI_INLINE bool skip_region(walk *w) {
    const int64_t gain_x = w->z.run.length * VXSI_BLOCK_UNITS, loss_z = w->x.run.length * VXSI_BLOCK_UNITS;
    int64_t steps_x = last_in_region(w, &w->x) - w->x.block, steps_z = last_in_region(w, &w->z) - w->z.block;
    const int64_t lead_in_corner = w->lead + steps_x * gain_x - steps_z * loss_z;
    if (lead_in_corner <= 0)
        steps_z -= vxsi_min64(steps_z, -lead_in_corner / vxsi_max64(loss_z, 1));
    else
        steps_x -= vxsi_min64(steps_x, (lead_in_corner - 1) / vxsi_max64(gain_x, 1));
    w->x.block += steps_x;
    w->z.block += steps_z;
    w->lead += steps_x * gain_x - steps_z * loss_z;
    if (w->lead == 0 && visit_corner(w->query, w->ray, w->x.block, w->z.block, w->contact))
        return true;
    w->x.block += w->lead <= 0;
    w->z.block += w->lead > 0;
    w->lead += w->lead <= 0 ? gain_x : -loss_z;
    return false;
}

VXSI_INLINE int64_t block_at(const course *along, double share) {
    return vxsi_max64(along->block, (along->start + (int64_t)(share * (double)along->run.length)) >> VXSI_BLOCK_BITS);
}

/// Goes on to near the next region on the ray. False if there is none.
VXSI_INLINE bool leap(walk *w) {
    const bool along_x = w->x.run.length >= w->z.run.length;
    const int64_t behind = vxsi_max64((along_x ? gone(&w->x) : gone(&w->z)) - 1, 0);
    double share = (double)behind / (double)(along_x ? w->x.run.length : w->z.run.length);
    share = vxsi_ray_leap(w->query->world, w->ray, share);
    if (share > 1)
        return false;
    w->x.block = block_at(&w->x, share);
    w->z.block = block_at(&w->z, share);
    find_lead(w);
    return true;
}

/// Whether the ray is over or under all of a region's spans, for as far as it can be in that region.
VXSI_INLINE bool passes_region(const walk *w, const uint8_t *image, vxsi_climb heights) {
    const uint32_t region_shift = w->query->view.grid.region_shift;
    const vxsi_bounds *bounds = vxsi_image_bounds(image, region_shift);
    const int64_t rise = (heights.rise_x + heights.rise_z) * (1 << region_shift), falling = rise >> 63;
    return ((heights.low + (rise & falling)) >> VXSI_FINE_BITS >= bounds->top) |
           ((heights.high + (rise & ~falling)) >> VXSI_FINE_BITS < bounds->bottom);
}

VXSI_INLINE bool walk_far(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact, vxsi_kernels use) {
    walk w;
    w.query = query;
    w.ray = ray;
    w.contact = contact;
    begin_walk(&w);
    for (int empty_regions = 0; ((w.x.last - w.x.block) | (w.z.last - w.z.block)) >= 0; w.from_start = UINT64_MAX) {
        const uint8_t *image = vxsi_view_image(&query->view, first_cell(&w.x, w.x.block), first_cell(&w.z, w.z.block));
        const vxsi_climb heights = find_climb(&w);
        if (image && !passes_region(&w, image, heights) ? cross_region(&w, image, heights, use) : skip_region(&w))
            return true;
        if (!image && ++empty_regions % REGIONS_BEFORE_LEAP == 0 && !leap(&w))
            return false;
    }
    return false;
}

bool vxsi_ray_walk_far(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    return walk_far(query, ray, contact, VXSI_PLAIN_KERNELS);
}

VXSI_AVX2 bool vxsi_ray_walk_far_avx2(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    return walk_far(query, ray, contact, VXSI_AVX2_KERNELS);
}
