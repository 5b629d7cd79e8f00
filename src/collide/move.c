// The checked move. It glides if it can, else creeps if it can, and else walks; all three give the same answers.
#include "collide/batch.h"
#include "collide/creep.h"

/// The share of the line that lies before it leaves `cell` along one axis.
VXSI_INLINE double share_before_leaving(int64_t from, int64_t to, int32_t cell) {
    // Where it never leaves, this is 1 over 1: a branch here would be wrong half the time.
    const int64_t leaves = -(int64_t)(vxsi_cell_of(to) != cell);
    const int64_t part = vxsi_cell_start(cell + (to > from)) - from, whole = to - from;
    return (double)(((part - 1) & leaves) + 1) / (double)(((whole - 1) & leaves) + 1);
}

/// Just inside `cell`, but never behind the start.
VXSI_INLINE int64_t stop_along(int64_t from, int64_t to, double share, int32_t cell) {
    int64_t stop = vxsi_keep_inside(from + (int64_t)(share * (double)(to - from)), cell, 1, VXSI_INSET);
    return vxsi_clamp64(stop, vxsi_min64(from, to), vxsi_max64(from, to));
}

VXSI_INLINE void stop_short(const vxsi_grid *grid, vxsi_spot from, vxsi_spot to, int32_t x, int32_t z, vxs_move *move) {
    double along_x = share_before_leaving(from.x, to.x, x), along_z = share_before_leaving(from.z, to.z, z);
    double share = along_x < along_z ? along_x : along_z;
    move->arrived = false;
    move->point.x = (double)stop_along(from.x, to.x, share, x) * grid->plan_unit;
    move->point.z = (double)stop_along(from.z, to.z, share, z) * grid->plan_unit;
}

static vxs_status refuse(vxs_status status, vxs_move *move) {
    *move = (vxs_move){.status = status};
    return status;
}

/// The caller's own x and z are kept, so that many small moves do not gather rounding.
VXSI_INLINE void end_on(const vxsi_view *view, const vxs_point *to, int32_t top, uint32_t traits, vxs_move *move) {
    move->point = (vxs_point){to->x, vxsi_metres_from_steps(&view->grid, top), to->z};
    move->material = vxsi_traits_material(traits);
    move->status = VXS_OK;
    move->arrived = true;
}

VXSI_INLINE vxs_status walk_cells(vxs_query *query, const vxs_point *from, const vxs_point *to, vxs_move *move) {
    const vxsi_view *view = &query->view;
    vxsi_position start;
    vxsi_spot goal;
    if (!vxsi_position_from_upright(&view->grid, *from, &start) ||
        !vxsi_plan_from_metres(&view->grid, to->x, &goal.x) || !vxsi_plan_from_metres(&view->grid, to->z, &goal.z))
        return refuse(vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT), move);
    vxsi_floor floor;
    if (!vxsi_floor_near(view, &query->walker, start, &floor))
        return refuse(VXS_NO_FLOOR, move);
    bool arrived = vxsi_walk(view, &query->walker, (vxsi_spot){start.x, start.z}, goal, &floor);
    end_on(view, to, floor.gap.top, floor.gap.traits, move);
    if (!arrived)
        stop_short(&view->grid, (vxsi_spot){start.x, start.z}, goal, floor.x, floor.z, move);
    return VXS_OK;
}

VXSI_NOINLINE static vxs_status walk_cells_plainly(vxs_query *query, const vxs_point *from, const vxs_point *to,
                                                   vxs_move *move) {
    return walk_cells(query, from, to, move);
}

VXSI_NOINLINE VXSI_AVX2 static vxs_status walk_cells_avx2(vxs_query *query, const vxs_point *from, const vxs_point *to,
                                                          vxs_move *move) {
    return walk_cells(query, from, to, move);
}

VXSI_INLINE vxs_status creep(vxs_query *query, vxs_move *move, const vxs_point *from, const vxs_point *to,
                             vxsi_top last) {
    const vxsi_view *view = &query->view;
    vxsi_floor floor;
    const vxsi_verdict verdict = vxsi_creep(view, &query->walker, &query->glider, from, to, last, &floor);
    if (verdict == VXSI_UNDECIDED)
        return vxsi_has_avx2() ? walk_cells_avx2(query, from, to, move) : walk_cells_plainly(query, from, to, move);
    end_on(view, to, floor.gap.top, floor.gap.traits, move);
    if (verdict == VXSI_STOPS)
        stop_short(&view->grid, vxsi_spot_of(&view->grid, from), vxsi_spot_of(&view->grid, to), floor.x, floor.z, move);
    return VXS_OK;
}

VXSI_NOINLINE VXSI_AVX2 static vxs_status creep_avx2(vxs_query *query, vxs_move *move, const vxs_point *from,
                                                     const vxs_point *to, vxsi_top last) {
    return creep(query, move, from, to, last);
}

VXSI_INLINE bool glide(const vxs_query *query, vxs_move *move, const vxs_point *from, const vxs_point *to,
                       vxsi_ground ground, vxsi_top *last) {
    *last = (vxsi_top){0};
    if (VXSI_UNLIKELY(!vxsi_glide(&query->view, &query->walker, &query->glider, from, to, ground, last)))
        return false;
    end_on(&query->view, to, last->top, last->traits, move);
    return true;
}

static vxsi_ground ground_of(const vxsi_view *view) {
    return view->overlay ? VXSI_INSTANCE : view->guide.marks ? VXSI_LARGE_WORLD : VXSI_SMALL_WORLD;
}

/// Whether a shut gate may refuse a move that is short enough to glide or creep.
VXSI_INLINE bool may_meet_gate(const vxs_query *query, const vxs_point *from, const vxs_point *to) {
    if (!vxsi_view_has_gates(&query->view))
        return false;
    const uint64_t goal = vxsi_course_make(&query->view.grid, &query->glider, from, to).goal;
    const int32_t x = (int32_t)vxsi_clamp64((int32_t)goal, -VXSI_CELL_LIMIT, VXSI_CELL_LIMIT);
    const int32_t z = (int32_t)vxsi_clamp64((int32_t)(goal >> 32), -VXSI_CELL_LIMIT, VXSI_CELL_LIMIT);
    return vxsi_gates_may_bar(&query->view,
                              vxsi_extent_grow((vxsi_extent){x, z, x, z}, VXSI_GLIDE_CELLS + query->walker.reach));
}

static vxs_status check_plainly(vxs_query *query, vxs_move *move, vxs_point from, vxs_point to) {
    if (may_meet_gate(query, &from, &to))
        return walk_cells_plainly(query, &from, &to, move);
    vxsi_top last;
    return glide(query, move, &from, &to, ground_of(&query->view), &last) ? VXS_OK
                                                                          : creep(query, move, &from, &to, last);
}

VXSI_AVX2 static vxs_status check_in_small_world_avx2(vxs_query *query, vxs_move *move, vxs_point from, vxs_point to) {
    vxsi_top last;
    return glide(query, move, &from, &to, VXSI_SMALL_WORLD, &last) ? VXS_OK : creep_avx2(query, move, &from, &to, last);
}

VXSI_AVX2 static vxs_status check_in_large_world_avx2(vxs_query *query, vxs_move *move, vxs_point from, vxs_point to) {
    vxsi_top last;
    return glide(query, move, &from, &to, VXSI_LARGE_WORLD, &last) ? VXS_OK : creep_avx2(query, move, &from, &to, last);
}

VXSI_AVX2 static vxs_status check_in_instance_avx2(vxs_query *query, vxs_move *move, vxs_point from, vxs_point to) {
    if (may_meet_gate(query, &from, &to))
        return walk_cells_avx2(query, &from, &to, move);
    vxsi_top last;
    return glide(query, move, &from, &to, VXSI_INSTANCE, &last) ? VXS_OK : creep_avx2(query, move, &from, &to, last);
}

static vxsi_move_checker *checker_for_loaded(const vxsi_view *view) {
    static vxsi_move_checker *const by_ground[] = {check_in_small_world_avx2, check_in_large_world_avx2,
                                                   check_in_instance_avx2};
    return vxsi_has_avx2() ? by_ground[ground_of(view)] : check_plainly;
}

/// A region that is not loaded reads as a wall, so the answer stands unless the body came within reach of one.
static vxs_status check_in_partial_world(vxs_query *query, vxs_move *move, vxs_point from, vxs_point to) {
    const vxsi_view *view = &query->view;
    const vxs_status status = checker_for_loaded(view)(query, move, from, to);
    if (status == VXS_INVALID)
        return status;
    const vxsi_spot start = vxsi_spot_of(&view->grid, &from);
    const vxsi_spot end = status == VXS_OK ? vxsi_spot_of(&view->grid, &move->point) : start;
    int32_t x, z;
    return vxsi_line_find_unloaded(view, start, end, status == VXS_OK ? query->walker.reach + 1 : 0, &x, &z)
               ? refuse(vxsi_query_miss(query, x, z), move)
               : status;
}

/// All those above take points with the grid's axes.
static vxs_status check_in_any_frame(vxs_query *query, vxs_move *move, vxs_point from, vxs_point to) {
    const vxsi_view *view = &query->view;
    from = vxsi_swap_axes(&view->grid, from);
    to = vxsi_swap_axes(&view->grid, to);
    const vxs_status status =
        (view->unloaded ? check_in_partial_world : checker_for_loaded(view))(query, move, from, to);
    if (status == VXS_OK && query->crossings)
        vxsi_log_walk(query, from, to);
    move->point = vxsi_swap_axes(&view->grid, move->point);
    return status;
}

vxsi_move_checker *vxsi_move_checker_for(const vxs_query *query) {
    const vxsi_view *view = &query->view;
    return view->unloaded || view->grid.is_z_up || query->crossings ? check_in_any_frame : checker_for_loaded(view);
}

VXSI_NOINLINE static vxs_status check_for_new_agent(vxs_query *query, const vxs_agent *agent, vxs_point from,
                                                    vxs_point to, vxs_move *move) {
    return vxsi_query_change_agent(query, agent) ? query->check_move(query, move, from, to) : refuse(VXS_INVALID, move);
}

vxs_status vxs_move_check(vxs_query *query, const vxs_agent *agent, vxs_point from, vxs_point to, vxs_move *move) {
    agent = vxsi_agent_or_default(query, agent);
    if (VXSI_UNLIKELY(!vxsi_query_has_agent(query, agent)))
        return check_for_new_agent(query, agent, from, to, move);
    return query->check_move(query, move, from, to);
}

vxs_status vxs_move_check_batch(vxs_query *query, const vxs_agent *agent, const vxs_segment *steps, uint32_t count,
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
        status = vxsi_batch_status(status, query->check_move(query, &moves[index], steps[index].from, steps[index].to));
    }
    return status;
}
