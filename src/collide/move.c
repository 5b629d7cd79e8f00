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
    if (!vxsi_position_from_point(&view->grid, *from, &start) || !vxsi_plan_from_metres(&view->grid, to->x, &goal.x) ||
        !vxsi_plan_from_metres(&view->grid, to->z, &goal.z))
        return refuse(vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT), move);
    vxsi_floor floor;
    if (!vxsi_floor_near(view, &query->walker, start, &floor))
        return refuse(VXS_NO_FLOOR, move);
    bool arrived = vxsi_walk(view, &query->walker, (vxsi_spot){start.x, start.z}, goal, &floor);
    end_on(view, to, floor.gap.top, floor.gap.traits, move);
    move->arrived = arrived;
    if (!arrived)
        stop_short(&view->grid, (vxsi_spot){start.x, start.z}, goal, floor.x, floor.z, &move->point);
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

/// Whether the cell by which a move to the diagonal neighbour goes round is calm too.
VXSI_INLINE bool turns_calmly(const vxs_query *query, const uint8_t *image, vxsi_spot from, vxsi_spot to,
                              int32_t head) {
    vxsi_line_axis x = vxsi_line_axis_make(from.x, to.x, VXSI_EAST), z = vxsi_line_axis_make(from.z, to.z, VXSI_SOUTH);
    int64_t order = x.first * z.length - z.first * x.length;
    vxsi_span turn = vxsi_image_top_below(image, query->view.grid.region_shift,
                                          vxsi_select(order < 0, vxsi_cell_of(to.x), vxsi_cell_of(from.x)),
                                          vxsi_select(order < 0, vxsi_cell_of(from.z), vxsi_cell_of(to.z)), head);
    return order != 0 && vxsi_traits_calm(turn.traits) >= query->walker.calm;
}

/// Most moves are short and end on calm ground. If the calm square there holds the start, and the reach of every cell
/// on the way, no step can be refused, and that one top is all that is read. False, with nothing decided, if not.
VXSI_INLINE bool glide(const vxs_query *query, const vxs_point *from, const vxs_point *to, vxs_move *move) {
    const vxsi_view *view = &query->view;
    const vxsi_walker *walker = &query->walker;
    vxsi_position start;
    vxsi_spot goal;
    if (!vxsi_position_from_point(&view->grid, *from, &start) || !vxsi_plan_from_metres(&view->grid, to->x, &goal.x) ||
        !vxsi_plan_from_metres(&view->grid, to->z, &goal.z))
        return false;
    const int32_t x = vxsi_cell_of(goal.x), z = vxsi_cell_of(goal.z), y = (int32_t)(start.y >> VXSI_STEP_BITS);
    const int32_t across = __builtin_abs(x - vxsi_cell_of(start.x)), down = __builtin_abs(z - vxsi_cell_of(start.z));
    const int32_t steps = across + down, head = y + walker->glide;
    const uint8_t *image = vxsi_view_image(view, x, z);
    if (VXSI_UNLIKELY(!image || steps > VXSI_CALM_MASK))
        return false;
    const vxsi_span last = vxsi_image_top_below(image, view->grid.region_shift, x, z, head);
    // The start's top is within so many calm rises of this one, and must be the floor nearest the body.
    if (VXSI_UNLIKELY(__builtin_abs(last.top - y) + steps * walker->calm_rise >= walker->glide))
        return false;
    // The first cell entered is as far from the last as the start is, unless the move is straight.
    const int32_t calm = (int32_t)vxsi_traits_calm(last.traits), farthest = vxsi_max(across, down);
    const int32_t needed = vxsi_max(vxsi_max(farthest, 1), vxsi_min(steps - 1, farthest) + walker->reach);
    if (VXSI_UNLIKELY(calm < needed) && !(across == 1 && down == 1 && calm > 0 && calm >= walker->reach &&
                                          turns_calmly(query, image, (vxsi_spot){start.x, start.z}, goal, head)))
        return false;
    end_on(view, to, last.top, last.traits, move);
    return true;
}

VXSI_NOINLINE static vxs_status check_move_plainly(vxs_query *query, const vxs_point *from, const vxs_point *to,
                                                   vxs_move *move) {
    return glide(query, from, to, move) ? VXS_OK : walk_cells_plainly(query, from, to, move);
}

VXSI_AVX2 static vxs_status check_move_avx2(vxs_query *query, const vxs_point *from, const vxs_point *to,
                                            vxs_move *move) {
    return glide(query, from, to, move) ? VXS_OK : walk_cells_avx2(query, from, to, move);
}

VXSI_INLINE vxs_status check_move(vxs_query *query, const vxs_point *from, const vxs_point *to, vxs_move *move) {
    return vxsi_has_avx2() ? check_move_avx2(query, from, to, move) : check_move_plainly(query, from, to, move);
}

vxs_status vxs_move_check(vxs_query *query, const vxs_agent *agent, vxs_point from, vxs_point to, vxs_move *move) {
    return vxsi_query_use_agent(query, agent) ? check_move(query, &from, &to, move) : refuse(VXS_INVALID, move);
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
        status = vxsi_batch_status(status, check_move(query, &steps[index].from, &steps[index].to, &moves[index]));
    }
    return status;
}
