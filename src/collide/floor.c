// Columns and floors.
#include "collide/batch.h"
#include "collide/walk.h"
#include "world/water.h"

vxs_status vxs_column_get(vxs_query *query, vxs_point at, vxs_span *spans, uint32_t capacity, uint32_t *count) {
    const vxsi_grid *grid = &query->view.grid;
    vxsi_spot spot;
    *count = 0;
    at = vxsi_swap_axes(grid, at);
    if (!vxsi_plan_from_metres(grid, at.x, &spot.x) || !vxsi_plan_from_metres(grid, at.z, &spot.z))
        return vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT);
    const int32_t x = vxsi_cell_of(spot.x), z = vxsi_cell_of(spot.z);
    if (vxsi_view_is_unloaded(&query->view, x, z))
        return vxsi_query_miss(query, x, z);
    vxsi_layers layers = vxsi_view_layers(&query->view, x, z);
    for (vxsi_span span; vxsi_layers_take(&layers, &span); ++*count)
        if (*count < capacity)
            spans[*count] = vxsi_span_describe(grid, span);
    return VXS_OK;
}

static vxs_status refuse(vxs_status status, vxs_floor *floor) {
    *floor = (vxs_floor){.status = status};
    return status;
}

vxs_status vxs_floor_find_below(vxs_query *query, vxs_point at, vxs_floor *floor) {
    vxsi_position position;
    if (!vxsi_position_from_point(&query->view.grid, at, &position))
        return refuse(vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT), floor);
    const int32_t x = vxsi_cell_of(position.x), z = vxsi_cell_of(position.z), height = vxsi_step_of_feet(position.y);
    const vxsi_column column = vxsi_view_column(&query->view, x, z);
    // A span of a column's own is always ground.
    vxsi_span below = column.own.top <= height ? column.own : (vxsi_span){.top = VXSI_ABYSS};
    for (const vxsi_span *span = column.list; span->bottom < height; span++)
        if (span->top <= height && span->top > below.top && vxsi_traits_is_ground(span->traits))
            below = *span;
    if (below.top == VXSI_ABYSS)
        return refuse(vxsi_view_is_unloaded(&query->view, x, z) ? vxsi_query_miss(query, x, z) : VXS_NO_FLOOR, floor);
    *floor =
        (vxs_floor){vxsi_point_at_top(&query->view.grid, at, below.top), vxsi_traits_material(below.traits), VXS_OK};
    return VXS_OK;
}

vxs_status vxs_floor_find_below_batch(vxs_query *query, const vxs_point *points, uint32_t count, vxs_floor *floors) {
    const size_t fetched = vxsi_is_worth_fetching(query) ? count : 0, lead = VXSI_FETCH_LEAD;
    vxs_status status = VXS_OK;
    for (size_t index = 0; index < count; index++) {
        if (index + 2 * lead < fetched) {
            vxsi_fetch_ahead(&query->view, &points[index + 2 * lead], false);
            vxsi_fetch_ahead(&query->view, &points[index + lead], true);
        }
        status = vxsi_batch_status(status, vxs_floor_find_below(query, points[index], &floors[index]));
    }
    return status;
}

typedef struct nearest_search {
    const vxs_query *query;
    vxs_point at; // With the grid's axes.
    vxsi_position position;
    double distance; // Squared metres: to `found`, or the limit until then.
    vxs_floor found;
} nearest_search;

/// The caller's own coordinate if it is in `cell`; else the nearest one just inside.
static double nearest_in_cell(const vxsi_grid *grid, double metres, int64_t units, int32_t cell) {
    return vxsi_cell_of(units) == cell ? metres
                                       : (double)vxsi_keep_inside(units, cell, 1, VXSI_INSET) * grid->plan_unit;
}

static void try_column(nearest_search *search, int32_t x, int32_t z) {
    const vxsi_view *view = &search->query->view;
    const vxsi_walker *walker = &search->query->walker;
    const vxs_point at = search->at;
    vxs_point point = {nearest_in_cell(&view->grid, at.x, search->position.x, x), 0,
                       nearest_in_cell(&view->grid, at.z, search->position.z, z)};
    double in_plan = (point.x - at.x) * (point.x - at.x) + (point.z - at.z) * (point.z - at.z);
    if (in_plan > search->distance)
        return;
    vxsi_column column = vxsi_view_column(view, x, z);
    for (vxsi_floor floor = {.x = x, .z = z}; vxsi_column_take_floor(view, walker, &column, &floor.gap);) {
        point.y = vxsi_metres_from_steps(&view->grid, floor.gap.top);
        double distance = in_plan + (point.y - at.y) * (point.y - at.y);
        bool is_nearer = search->found.status == VXS_OK ? distance < search->distance : distance <= search->distance;
        if (is_nearer && vxsi_is_clear(view, walker, &floor)) {
            search->distance = distance;
            search->found =
                (vxs_floor){vxsi_swap_axes(&view->grid, point), vxsi_traits_material(floor.gap.traits), VXS_OK};
        }
    }
}

vxs_status vxs_floor_find_nearest(vxs_query *query, const vxs_agent *agent, vxs_point at, double within,
                                  vxs_floor *floor) {
    enum { MOST_CELLS = 1024 };
    const vxsi_grid *grid = &query->view.grid;
    nearest_search search = {query, vxsi_swap_axes(grid, at), .distance = within * within,
                             .found = {.status = VXS_NO_FLOOR}};
    if (!vxsi_query_use_agent(query, agent))
        return refuse(VXS_INVALID, floor);
    if (!vxsi_position_from_point(grid, at, &search.position))
        return refuse(vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT), floor);
    if (!(within >= 0 && within <= MOST_CELLS * grid->cell))
        return refuse(vxsi_query_refuse(query, VXS_INVALID, "the distance to search must be 0 to 1,024 cells"), floor);
    const int32_t x = vxsi_cell_of(search.position.x), z = vxsi_cell_of(search.position.z);
    try_column(&search, x, z);
    // Square rings, until the nearest cell of the next is too far.
    for (int32_t ring = 1; (ring - 1) * grid->cell * (ring - 1) * grid->cell < search.distance; ring++) {
        for (int32_t along = -ring; along < ring; along++) {
            try_column(&search, x + along, z - ring);
            try_column(&search, x + ring, z + along);
            try_column(&search, x - along, z + ring);
            try_column(&search, x - ring, z - along);
        }
    }
    // Any floor that is as near, or a wall beside one, may lie in a region that is not loaded.
    const int32_t searched = (int32_t)(__builtin_sqrt(search.distance) / grid->cell) + (search.distance > 0);
    int32_t missing_x, missing_z;
    if (vxsi_view_find_unloaded(&query->view,
                                vxsi_extent_grow((vxsi_extent){x, z, x, z}, searched + query->walker.reach), &missing_x,
                                &missing_z))
        return refuse(vxsi_query_miss(query, missing_x, missing_z), floor);
    *floor = search.found;
    return floor->status;
}
