// Walking a short ray from block to block. Most short rays stay in one region and pass no block's corner, and all their
// heights can be tried at once. That leaves little to set up, which is where a short ray's time goes.
#include "collide/ray_block.h"

enum { SHORT_RUN = 4 * VXSI_BLOCK_UNITS };

/// Units from `start` to where the ray leaves its block.
VXSI_INLINE int64_t room_in_block(int64_t start, vxsi_run run) {
    return ((~start ^ run.backward) & (VXSI_BLOCK_UNITS - 1)) + 1 + run.backward;
}

VXSI_INLINE bool visit_block(const vxs_query *query, const vxsi_ray *ray, const uint8_t *image, size_t index,
                             uint64_t cells, vxsi_contact *contact, vxsi_kernels use) {
    const uint32_t region_shift = query->view.grid.region_shift, shift = region_shift - VXSI_BLOCK_SHIFT;
    const int32_t corner = -(1 << region_shift);
    const vxsi_suspects suspects = {
        image,
        (const vxsi_block *)image + index,
        (vxsi_cell_of(ray->from[VXSI_X]) & corner) + (int32_t)(index & ((1U << shift) - 1)) * VXSI_BLOCK_SIDE,
        (vxsi_cell_of(ray->from[VXSI_Z]) & corner) + (int32_t)(index >> shift) * VXSI_BLOCK_SIDE,
        cells,
        vxsi_whole_climb(ray)};
    return use.visit_cells(ray, &suspects, contact);
}

VXSI_INLINE bool walk(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact, vxsi_kernels use) {
    const int64_t x0 = ray->from[VXSI_X], z0 = ray->from[VXSI_Z], x1 = ray->to[VXSI_X], z1 = ray->to[VXSI_Z];
    const uint32_t region_shift = query->view.grid.region_shift;
    const vxsi_run x = vxsi_ray_run(ray, VXSI_X), z = vxsi_ray_run(ray, VXSI_Z);
    const uint8_t *image = vxsi_view_image(&query->view, vxsi_cell_of(x0), vxsi_cell_of(z0));
    if (!image)
        return false;
    const vxsi_bounds *bounds = vxsi_image_bounds(image, region_shift);
    const int64_t row = (int64_t)1 << (region_shift - VXSI_BLOCK_SHIFT);
    const int64_t step_x = x.backward | 1, step_z = (row ^ z.backward) - z.backward;
    const int64_t last = (x1 >> VXSI_BLOCK_BITS & (row - 1)) + (z1 >> VXSI_BLOCK_BITS & (row - 1)) * row;
    int64_t index = (x0 >> VXSI_BLOCK_BITS & (row - 1)) + (z0 >> VXSI_BLOCK_BITS & (row - 1)) * row;
    int64_t lead = room_in_block(x0, x) * z.length - room_in_block(z0, z) * x.length;
    const int64_t low = (vxsi_min64(ray->from[VXSI_Y], ray->to[VXSI_Y]) >> VXSI_STEP_BITS) - bounds->bottom;
    const int64_t high = (vxsi_max64(ray->from[VXSI_Y], ray->to[VXSI_Y]) >> VXSI_STEP_BITS) - bounds->bottom;
    const int64_t rough_low = low >> bounds->rough_shift, rough_high = high >> bounds->rough_shift;
    const uint64_t up_to_end = vxsi_cells_from(x1, z1, ~x.backward, ~z.backward);
    vxsi_track track;
    vxsi_track_make(&track, x, z);
    for (uint64_t cells = vxsi_cells_from(x0, z0, x.backward, z.backward);; cells = UINT64_MAX) {
        // A block out of reach reads the header's slabs, which hold no cells: a branch would often be guessed wrong.
        const int64_t reached = vxsi_bounds_reach(&bounds->blocks[index], rough_low, rough_high);
        const vxsi_slabs *slabs = vxsi_bounds_slabs(bounds, bounds->blocks[index].slabs & reached);
        vxsi_fetch_block(slabs, (const vxsi_block *)image + (index & reached));
        cells &= vxsi_slabs_cells(slabs, low, high) & vxsi_track_cells(&track, lead, use);
        if (index == last)
            return (cells & up_to_end) &&
                   visit_block(query, ray, image, (size_t)index, cells & up_to_end, contact, use);
        if (VXSI_UNLIKELY(cells) && visit_block(query, ray, image, (size_t)index, cells, contact, use))
            return true;
        if (VXSI_UNLIKELY(lead == 0))
            return use.walk_far(query, ray, contact);
        const int64_t along_x = lead >> 63;
        index += step_z + ((step_x - step_z) & along_x);
        lead = vxsi_lead_after_step(lead, x, z, along_x);
    }
}

VXSI_NOINLINE VXSI_AVX2 static bool walk_avx2(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    return walk(query, ray, contact, VXSI_AVX2_KERNELS);
}

VXSI_INLINE bool is_short(const vxs_query *query, const vxsi_ray *ray) {
    const int64_t x0 = ray->from[VXSI_X], z0 = ray->from[VXSI_Z], x1 = ray->to[VXSI_X], z1 = ray->to[VXSI_Z];
    return vxsi_abs64(x1 - x0) + vxsi_abs64(z1 - z0) <= SHORT_RUN &&
           !(((x0 ^ x1) | (z0 ^ z1)) >> query->view.grid.region_shift >> VXSI_CELL_BITS);
}

VXSI_NOINLINE bool vxsi_ray_walk_plainly(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    return is_short(query, ray) ? walk(query, ray, contact, VXSI_PLAIN_KERNELS)
                                : vxsi_ray_walk_far(query, ray, contact);
}

bool vxsi_ray_walk(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    if (!vxsi_has_avx2())
        return vxsi_ray_walk_plainly(query, ray, contact);
    return is_short(query, ray) ? walk_avx2(query, ray, contact) : vxsi_ray_walk_far_avx2(query, ray, contact);
}
