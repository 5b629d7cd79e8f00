// The public calls for rays: from metres to the grid, and from a contact back to metres.
#include "collide/batch.h"
#include "collide/ray_block.h"

enum {
    ALL_LAYERS = VXS_LAYER_GROUND | VXS_LAYER_AIR_WALL | VXS_LAYER_WATER,
    FETCH_LEAD = 3, // Rays.
};

VXSI_INLINE bool read_point(const vxsi_grid *grid, const vxs_point *point, int64_t units[VXSI_AXES]) {
    const vxs_point at = vxsi_swap_axes(grid, *point);
    return vxsi_plan_from_metres(grid, at.x, &units[VXSI_X]) && vxsi_rise_from_metres(grid, at.y, &units[VXSI_Y]) &&
           vxsi_plan_from_metres(grid, at.z, &units[VXSI_Z]);
}

VXSI_INLINE vxs_status read_ray(vxs_query *query, const vxs_point *from, const vxs_point *to, uint32_t blocked_by,
                                vxsi_ray *ray) {
    if (VXSI_UNLIKELY(!read_point(&query->view.grid, from, ray->from) || !read_point(&query->view.grid, to, ray->to)))
        return vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT);
    if (VXSI_UNLIKELY(blocked_by > ALL_LAYERS))
        return vxsi_query_refuse(query, VXS_INVALID, "blocked_by is not a sum of layers");
    ray->layers = (blocked_by ? blocked_by : VXS_LAYER_GROUND) | VXSI_LAYER_UNLOADED;
    ray->hider = NULL;
    return VXS_OK;
}

/// `found` is false unless this returns VXS_OK.
VXSI_INLINE vxs_status find_contact(vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact, bool *found) {
    *found = vxsi_ray_find_first(query, ray, contact);
    if (VXSI_UNLIKELY(ray->from[VXSI_X] == ray->to[VXSI_X] || ray->from[VXSI_Z] == ray->to[VXSI_Z]) &&
        vxsi_ray_moving_axes(ray) <= 1)
        *found = vxsi_ray_settle_on_axis(query, ray, *found, contact);
    if (VXSI_LIKELY(!query->view.unloaded) || !vxsi_ray_needs_region(query, ray, *found, contact))
        return VXS_OK;
    *found = false;
    return vxsi_query_miss(query, contact->x, contact->z);
}

VXSI_INLINE void describe_hit(const vxs_query *query, const vxsi_ray *ray, const vxsi_contact *contact, vxs_hit *hit) {
    const vxsi_grid *grid = &query->view.grid;
    const double metres[] = {grid->plan_unit, grid->rise_unit, grid->plan_unit};
    int face = contact->axis, sign = ray->to[face] < ray->from[face] ? 1 : -1;
    bool inside = contact->share == 0 && !vxsi_ray_find_start_face(query, ray, &face, &sign);
    double place[VXSI_AXES], squared_length = 0;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        double move = (double)(ray->to[axis] - ray->from[axis]), length = move * metres[axis];
        // Rounding to a thousandth of a unit puts the point exactly on the face.
        place[axis] = (double)ray->from[axis] + contact->share * move + 0x1.8p42 - 0x1.8p42;
        squared_length += length * length;
    }
    const vxs_point point = {place[VXSI_X] * grid->plan_unit, place[VXSI_Y] / VXSI_STEP_UNITS / grid->steps,
                             place[VXSI_Z] * grid->plan_unit};
    // From a table: reading back an array that was just written in part stalls the processor.
    static const vxs_point normals[2][VXSI_AXES + 1] = {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                                                        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    *hit = (vxs_hit){
        .point = vxsi_swap_axes(grid, point),
        .normal = vxsi_swap_axes(grid, normals[sign > 0][inside ? VXSI_AXES : face]),
        .distance = contact->share * __builtin_sqrt(squared_length),
        .material = vxsi_traits_material(contact->span.traits),
        .layer = (uint8_t)vxsi_traits_layer(contact->span.traits),
        .hit = true,
        .inside = inside,
    };
}

VXSI_INLINE vxs_status cast(vxs_query *query, const vxs_point *from, const vxs_point *to, uint32_t blocked_by,
                            vxs_hit *hit) {
    vxsi_ray ray;
    vxsi_contact contact;
    bool found = false;
    vxs_status status = read_ray(query, from, to, blocked_by, &ray);
    if (status == VXS_OK)
        status = find_contact(query, &ray, &contact, &found);
    if (found)
        describe_hit(query, &ray, &contact, hit);
    else
        *hit = (vxs_hit){.status = status};
    return status;
}

VXSI_INLINE vxs_status check(vxs_query *query, const vxs_point *from, const vxs_point *to, uint32_t blocked_by,
                             bool *clear) {
    vxsi_ray ray;
    vxsi_contact contact;
    bool found = false;
    vxs_status status = read_ray(query, from, to, blocked_by, &ray);
    if (status == VXS_OK)
        status = find_contact(query, &ray, &contact, &found);
    *clear = status == VXS_OK && !found;
    return status;
}

vxs_status vxs_ray_cast(vxs_query *query, vxs_point from, vxs_point to, uint32_t blocked_by, vxs_hit *hit) {
    return cast(query, &from, &to, blocked_by, hit);
}

vxs_status vxs_sight_check(vxs_query *query, vxs_point from, vxs_point to, uint32_t blocked_by, bool *clear) {
    return check(query, &from, &to, blocked_by, clear);
}

/// Starts to fetch the bounds of the block at `point` or, once those have come, its slabs and header if it is near.
VXSI_INLINE void fetch_place(const vxsi_view *view, const vxs_point *point, bool has_bounds) {
    int64_t at[VXSI_AXES];
    if (!read_point(&view->grid, point, at))
        return;
    int32_t x = vxsi_cell_of(at[VXSI_X]), z = vxsi_cell_of(at[VXSI_Z]);
    const uint8_t *image = vxsi_view_image(view, x, z);
    if (!image)
        return;
    const vxsi_bounds *bounds = vxsi_image_bounds(image, view->grid.region_shift);
    const uint32_t index = vxsi_block_index(view->grid.region_shift, x, z);
    if (!has_bounds) {
        __builtin_prefetch(bounds->solid_slabs);
        __builtin_prefetch(&bounds->blocks[index]);
        return;
    }
    const int64_t rough = ((at[VXSI_Y] >> VXSI_STEP_BITS) - bounds->bottom) >> bounds->rough_shift;
    const int64_t reached = vxsi_bounds_reach(&bounds->blocks[index], rough, rough);
    const vxsi_slabs *slabs = vxsi_bounds_slabs(bounds, bounds->blocks[index].slabs & reached);
    __builtin_prefetch(slabs);
    vxsi_fetch_block(slabs, (const vxsi_block *)image + (index & reached));
}

/// `rest` is the number of rays from `ray` on.
VXSI_INLINE void fetch_ahead(const vxs_query *query, const vxs_segment *ray, size_t rest) {
    if (rest <= 2 * FETCH_LEAD || !vxsi_is_worth_fetching(query))
        return;
    fetch_place(&query->view, &ray[2 * FETCH_LEAD].from, false);
    fetch_place(&query->view, &ray[FETCH_LEAD].from, true);
    fetch_place(&query->view, &ray[FETCH_LEAD].to, true);
}

vxs_status vxs_ray_cast_batch(vxs_query *query, const vxs_segment *rays, uint32_t count, uint32_t blocked_by,
                              vxs_hit *hits) {
    vxs_status first = VXS_OK;
    for (size_t index = 0; index < count; index++) {
        fetch_ahead(query, &rays[index], count - index);
        vxs_status status = cast(query, &rays[index].from, &rays[index].to, blocked_by, &hits[index]);
        first = vxsi_batch_status(first, status);
    }
    return first;
}

vxs_status vxs_sight_check_batch(vxs_query *query, const vxs_segment *rays, uint32_t count, uint32_t blocked_by,
                                 bool *clear) {
    vxs_status first = VXS_OK;
    for (size_t index = 0; index < count; index++) {
        fetch_ahead(query, &rays[index], count - index);
        vxs_status status = check(query, &rays[index].from, &rays[index].to, blocked_by, &clear[index]);
        first = vxsi_batch_status(first, status);
    }
    return first;
}
