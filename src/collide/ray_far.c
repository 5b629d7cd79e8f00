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

/// The ray's heights along its longer course, in fine steps.
typedef struct profile {
    int64_t low, depth;     // The least over a block that starts where the ray does, and from that to the greatest.
    double slope;           // What they gain with each unit,
    int64_t rise_x, rise_z; // and with each cell. One of the two is 0.
    int64_t along_x;        // All ones if the longer course is x; else 0.
} profile;

/// What a step to the next block adds: along z, then along x.
typedef struct strides {
    int64_t index[2], left[2], rise[2];
} strides;

typedef struct walk {
    vxsi_track track;
    const vxs_query *query;
    const vxsi_ray *ray;
    vxsi_contact *contact;
    course x, z;
    profile heights;
    strides step;
    int64_t lead;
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

VXSI_INLINE uint64_t cells_from_start(const walk *w) {
    return vxsi_cells_from(unmirror(&w->x, w->x.start), unmirror(&w->z, w->z.start), w->x.run.backward,
                           w->z.run.backward);
}

VXSI_INLINE uint64_t cells_up_to_end(const walk *w) {
    return vxsi_cells_from(last_unit(&w->x), last_unit(&w->z), ~w->x.run.backward, ~w->z.run.backward);
}

VXSI_INLINE profile plot_profile(const vxsi_ray *ray, vxsi_run x, vxsi_run z) {
    const int64_t run = vxsi_max64(x.length, z.length), along_x = -(int64_t)(run == x.length);
    if (run < 2 * VXSI_BLOCK_UNITS) {
        const vxsi_climb whole = vxsi_whole_climb(ray);
        return (profile){.low = whole.low, .depth = whole.high - whole.low};
    }
    const int64_t from = ray->from[VXSI_Y] * VXSI_FINE_UNIT, move = ray->to[VXSI_Y] * VXSI_FINE_UNIT - from;
    const double slope = (double)move / (double)run;
    const int64_t rise = (int64_t)(slope * VXSI_CELL_UNITS), block_rise = VXSI_BLOCK_SIDE * rise;
    // The margin covers what rounding the rise adds up to across a region. A level ray needs none.
    const int64_t margin = move ? VXSI_FINE_UNIT / 2 : 0;
    return (profile){.low = from + vxsi_min64(block_rise, 0) - margin,
                     .depth = vxsi_abs64(block_rise) + 2 * margin,
                     .slope = slope,
                     .rise_x = rise & along_x,
                     .rise_z = rise & ~along_x,
                     .along_x = along_x};
}

VXSI_INLINE void begin_walk(walk *w) {
    const vxsi_extent *world = &w->query->world->cells;
    const course x = w->x = plot_course(w->ray, VXSI_X, world->min_x, world->max_x);
    const course z = w->z = plot_course(w->ray, VXSI_Z, world->min_z, world->max_z);
    const profile heights = w->heights = plot_profile(w->ray, x.run, z.run);
    const int64_t row = 1 << (w->query->view.grid.region_shift - VXSI_BLOCK_SHIFT);
    w->step = (strides){{(z.run.backward | 1) * row, x.run.backward | 1},
                        {-((int64_t)1 << 32), -1},
                        {heights.rise_z * VXSI_BLOCK_SIDE, heights.rise_x * VXSI_BLOCK_SIDE}};
    find_lead(w);
    vxsi_track_make(&w->track, x.run, z.run);
}

/// The ray's least height over the walk's block.
VXSI_INLINE int64_t find_low(const walk *w) {
    const int64_t along = (gone(&w->x) & w->heights.along_x) | (gone(&w->z) & ~w->heights.along_x);
    return w->heights.low + (int64_t)(w->heights.slope * (double)along);
}

VXSI_INLINE int32_t first_cell(const course *along, int64_t block) {
    return (int32_t)unmirror(along, block) * VXSI_BLOCK_SIDE;
}

/// From the least height over a whole block to the heights over its first cell, with no mirroring.
VXSI_INLINE vxsi_climb narrow_climb(const walk *w, int64_t low) {
    const int64_t last = VXSI_BLOCK_SIDE - 1, back_x = w->x.run.backward, back_z = w->z.run.backward;
    const int64_t rise_x = w->heights.rise_x, rise_z = w->heights.rise_z;
    const int64_t rise = last * (rise_x + rise_z), falling = rise >> 63;
    const int64_t first = low + last * ((rise_x & back_x) + (rise_z & back_z));
    return (vxsi_climb){first - (rise & falling), first + w->heights.depth - (rise & ~falling),
                        (rise_x ^ back_x) - back_x, (rise_z ^ back_z) - back_z};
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

VXSI_INLINE int64_t fine_bottom(const vxsi_bounds *bounds) {
    return (int64_t)bounds->bottom * (1 << VXSI_FINE_BITS);
}

VXSI_INLINE vxsi_suspects list_suspects(const walk *w, const uint8_t *image, int64_t index, int64_t left,
                                        uint64_t cells, int64_t low) {
    const int64_t x = block_x_at(w, left), z = block_z_at(w, left);
    if (x == w->x.last && z == w->z.last)
        cells &= cells_up_to_end(w);
    return (vxsi_suspects){.image = image,
                           .block = (const vxsi_block *)image + index,
                           .x = first_cell(&w->x, x),
                           .z = first_cell(&w->z, z),
                           .cells = cells,
                           .climb = narrow_climb(w, low)};
}

/// Starts to fetch one of `cells` and the block's first list. Asked for ahead of the branch on `cells`, they arrive
/// while the processor recovers from guessing it wrong.
VXSI_INLINE void fetch_suspect(const uint8_t *image, const vxsi_block *block, uint64_t cells) {
    const uint32_t cell = (uint32_t)__builtin_ctzll(cells | (uint64_t)1 << (VXSI_BLOCK_CELLS - 1));
    __builtin_prefetch(image + block->cells + cell * block->cell_bits / 8);
    __builtin_prefetch((const uint32_t *)image + block->list);
}

/// Walks until the ray ends or has left the region. Only `cells` of the first block count.
VXSI_INLINE bool cross_region(walk *w, const uint8_t *image, int64_t low, uint64_t cells, vxsi_kernels use) {
    const uint32_t region_shift = w->query->view.grid.region_shift;
    const vxsi_bounds *bounds = vxsi_image_bounds(image, region_shift);
    const uint64_t rough_shift = bounds->rough_shift + VXSI_FINE_BITS;
    const int64_t either_sign = INT64_MIN | (int64_t)1 << 31;
    int64_t index = vxsi_block_index(region_shift, first_cell(&w->x, w->x.block), first_cell(&w->z, w->z.block));
    int64_t left = count_steps_left(w), lead = w->lead;
    low -= fine_bottom(bounds);
    do {
        const vxsi_block_bounds *block = &bounds->blocks[index];
        if (low >> rough_shift < block->top && (low + w->heights.depth) >> rough_shift >= block->bottom) {
            const vxsi_slabs *slabs = vxsi_bounds_slabs(bounds, block->slabs);
            vxsi_fetch_block(slabs, (const vxsi_block *)image + index);
            cells &= vxsi_slabs_cells(slabs, low >> VXSI_FINE_BITS, (low + w->heights.depth) >> VXSI_FINE_BITS) &
                     vxsi_track_cells(&w->track, lead, use);
            fetch_suspect(image, (const vxsi_block *)image + index, cells);
            if (VXSI_UNLIKELY(cells)) {
                const vxsi_suspects suspects = list_suspects(w, image, index, left, cells, low + fine_bottom(bounds));
                if (use.visit_cells(w->ray, &suspects, w->contact))
                    return true;
            }
        }
        if (VXSI_UNLIKELY(lead == 0) &&
            visit_corner(w->query, w->ray, block_x_at(w, left), block_z_at(w, left), w->contact))
            return true;
        const int64_t along_x = (lead - 1) >> 63;
        lead = vxsi_lead_after_step(lead, w->x.run, w->z.run, along_x);
        index += w->step.index[-along_x];
        left += w->step.left[-along_x];
        low += w->step.rise[-along_x];
        cells = UINT64_MAX;
    } while (!(left & either_sign));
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
    // The ray leaves along one axis, so many blocks short of the corner along the other. No branch could guess which.
    const int64_t along_x = (lead_in_corner - 1) >> 63;
    const int64_t spare = ((lead_in_corner - 1) ^ along_x) / vxsi_max64(gain_x ^ ((gain_x ^ loss_z) & along_x), 1);
    steps_x -= vxsi_min64(steps_x, spare & ~along_x);
    steps_z -= vxsi_min64(steps_z, spare & along_x);
    w->x.block += steps_x;
    w->z.block += steps_z;
    w->lead += steps_x * gain_x - steps_z * loss_z;
    if (w->lead == 0 && visit_corner(w->query, w->ray, w->x.block, w->z.block, w->contact))
        return true;
    const int64_t next_along_x = (w->lead - 1) >> 63;
    w->x.block -= next_along_x;
    w->z.block += 1 + next_along_x;
    w->lead = vxsi_lead_after_step(w->lead, w->x.run, w->z.run, next_along_x);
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
VXSI_INLINE bool passes_region(const walk *w, const uint8_t *image, int64_t low) {
    const uint32_t region_shift = w->query->view.grid.region_shift;
    const vxsi_bounds *bounds = vxsi_image_bounds(image, region_shift);
    const int64_t rise = (w->heights.rise_x + w->heights.rise_z) * (1 << region_shift), falling = rise >> 63;
    return ((low + (rise & falling)) >> VXSI_FINE_BITS >= bounds->top) |
           ((low + w->heights.depth + (rise & ~falling)) >> VXSI_FINE_BITS < bounds->bottom);
}

VXSI_INLINE bool walk_far(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact, vxsi_kernels use) {
    walk w;
    w.query = query;
    w.ray = ray;
    w.contact = contact;
    begin_walk(&w);
    uint64_t cells = cells_from_start(&w);
    for (int empty_regions = 0; ((w.x.last - w.x.block) | (w.z.last - w.z.block)) >= 0; cells = UINT64_MAX) {
        const uint8_t *image = vxsi_view_image(&query->view, first_cell(&w.x, w.x.block), first_cell(&w.z, w.z.block));
        const int64_t low = find_low(&w);
        if (image && !passes_region(&w, image, low) ? cross_region(&w, image, low, cells, use) : skip_region(&w))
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
