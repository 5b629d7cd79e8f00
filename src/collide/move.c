// The checked move.
#include "collide/batch.h"
#include "collide/walk.h"

/// The share of the line that lies before it leaves `cell` along one axis.
static double share_before_leaving(int64_t from, int64_t to, int32_t cell) {
    if (vxsi_cell_of(to) == cell)
        return 1;
    return (double)(vxsi_cell_start(cell + (to > from)) - from) / (double)(to - from);
}

/// Just inside `cell`, but never behind the start.
static int64_t stop_along(int64_t from, int64_t to, double share, int32_t cell) {
    int64_t stop = vxsi_keep_inside(from + (int64_t)(share * (double)(to - from)), cell, 1, VXSI_INSET);
    return vxsi_clamp64(stop, vxsi_min64(from, to), vxsi_max64(from, to));
}

VXSI_NOINLINE static void stop_short(const vxsi_grid *grid, vxsi_spot from, vxsi_spot to, int32_t x, int32_t z,
                                     vxs_point *point) {
    double along_x = share_before_leaving(from.x, to.x, x), along_z = share_before_leaving(from.z, to.z, z);
    double share = along_x < along_z ? along_x : along_z;
    point->x = (double)stop_along(from.x, to.x, share, x) * grid->plan_unit;
    point->z = (double)stop_along(from.z, to.z, share, z) * grid->plan_unit;
}

static vxs_status refuse(vxs_status status, vxs_move *move) {
    *move = (vxs_move){.status = status};
    return status;
}

VXSI_INLINE vxs_status check_move(vxs_query *query, const vxs_point *from, const vxs_point *to, vxs_move *move) {
    const vxsi_view *view = &query->view;
    vxsi_position start;
    vxsi_spot goal;
    if (!vxsi_position_from_point(&view->grid, *from, &start) || !vxsi_plan_from_metres(&view->grid, to->x, &goal.x) ||
        !vxsi_plan_from_metres(&view->grid, to->z, &goal.z))
        return refuse(vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT), move);
    vxsi_floor floor;
    if (!vxsi_floor_near(view, &query->walker, start, &floor))
        return refuse(VXS_NO_FLOOR, move);
    bool arrived = vxsi_walk(view, &query->walker, (vxsi_spot){start.x, start.z}, goal, &floor);
    // The caller's own x and z, so that many small moves do not gather rounding.
    *move = (vxs_move){{to->x, vxsi_metres_from_steps(&view->grid, floor.gap.top), to->z},
                       vxsi_traits_material(floor.gap.traits),
                       VXS_OK,
                       arrived};
    if (!arrived)
        stop_short(&view->grid, (vxsi_spot){start.x, start.z}, goal, floor.x, floor.z, &move->point);
    return VXS_OK;
}

VXSI_NOINLINE static vxs_status check_move_plainly(vxs_query *query, const vxs_point *from, const vxs_point *to,
                                                   vxs_move *move) {
    return check_move(query, from, to, move);
}

VXSI_AVX2 static vxs_status check_move_avx2(vxs_query *query, const vxs_point *from, const vxs_point *to,
                                            vxs_move *move) {
    return check_move(query, from, to, move);
}

VXSI_INLINE vxs_status check_move_best(vxs_query *query, const vxs_point *from, const vxs_point *to, vxs_move *move) {
    return vxsi_has_avx2() ? check_move_avx2(query, from, to, move) : check_move_plainly(query, from, to, move);
}

vxs_status vxs_move_check(vxs_query *query, const vxs_agent *agent, vxs_point from, vxs_point to, vxs_move *move) {
    return vxsi_query_use_agent(query, agent) ? check_move_best(query, &from, &to, move) : refuse(VXS_INVALID, move);
}

vxs_status vxs_move_check_batch(vxs_query *query, const vxs_agent *agent, const vxs_segment *steps, size_t count,
                                vxs_move *moves) {
    if (!vxsi_query_use_agent(query, agent)) {
        for (size_t index = 0; index < count; index++)
            refuse(VXS_INVALID, &moves[index]);
        return VXS_INVALID;
    }
    const size_t fetched = vxsi_is_worth_fetching(query) ? count : 0, lead = VXSI_FETCH_LEAD;
    vxs_status status = VXS_OK;
    for (size_t index = 0; index < count; index++) {
        if (index + 2 * lead < fetched) {
            vxsi_fetch_ahead(&query->view, &steps[index + 2 * lead].from, false);
            vxsi_fetch_ahead(&query->view, &steps[index + lead].from, true);
        }
        status = vxsi_batch_status(status, check_move_best(query, &steps[index].from, &steps[index].to, &moves[index]));
    }
    return status;
}
