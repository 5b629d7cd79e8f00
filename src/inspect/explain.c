// The movement rule, taken apart to say which of its clauses refuses, and which span is to blame.
#include "inspect/explain.h"

#include "collide/query.h"
#include "collide/walk.h"

enum { STEEPEST_RAMP = 80 }; // Degrees. A steeper top is spoken of as a wall.

typedef struct judge {
    const vxsi_view *view;
    const vxsi_walker *walker;
    vxs_explanation *out;
} judge;

static const char *const reasons[] = {
    [VXS_CAUSE_NONE] = "nothing is in the way",
    [VXS_CAUSE_NO_GROUND] = "there is no ground",
    [VXS_CAUSE_IN_SOLID] = "the point is inside a solid",
    [VXS_CAUSE_AIR_WALL] = "there is an air wall",
    [VXS_CAUSE_TOO_STEEP] = "the ground is too steep",
    [VXS_CAUSE_AVOIDED] = "the agent avoids the material",
    [VXS_CAUSE_LOW_CEILING] = "the ceiling is too low",
    [VXS_CAUSE_TOO_HIGH] = "the step is too high",
    [VXS_CAUSE_TOO_DEEP] = "the drop is too deep",
    [VXS_CAUSE_NEAR_WALL] = "a wall is nearer than the agent's radius",
    [VXS_CAUSE_GATE] = "a gate is shut",
    [VXS_CAUSE_CORNER] = "the two ways round the corner end on different floors",
};

/// The span that is to blame is the one in that cell whose top, or else whose bottom, is at `height`. Returns true.
static bool blame(const judge *self, uint32_t cause, int32_t x, int32_t z, int32_t height, double measured,
                  double allowed) {
    const vxsi_grid *grid = &self->view->grid;
    vxs_span blamed = {0};
    for (vxsi_column column = vxsi_view_column(self->view, x, z);
         !blamed.layer && vxsi_column_bottom(&column) != VXSI_SKY;) {
        const vxsi_span span = vxsi_column_take(&column);
        if ((cause == VXS_CAUSE_LOW_CEILING ? span.bottom : span.top) == height)
            blamed = vxsi_span_describe(grid, span);
    }
    if (cause == VXS_CAUSE_LOW_CEILING && blamed.layer == VXS_LAYER_AIR_WALL)
        cause = VXS_CAUSE_AIR_WALL;
    vxs_point column = vxsi_point_in_cell(grid, x, height, z);
    if (!blamed.layer)
        column = vxsi_point_at_top(grid, column,
                                   (int32_t)__builtin_rint(vxsi_swap_axes(grid, self->out->point).y * grid->steps));
    *self->out = (vxs_explanation){cause, reasons[cause], self->out->point, column, blamed, measured, allowed};
    return true;
}

static bool blame_height(const judge *self, uint32_t cause, const vxsi_floor *place, int32_t height, int32_t measured,
                         int32_t allowed) {
    const vxsi_grid *grid = &self->view->grid;
    return blame(self, cause, place->x, place->z, height, vxsi_metres_from_steps(grid, measured),
                 vxsi_metres_from_steps(grid, allowed));
}

// Each of these returns whether it found a cause.

static bool blame_footing(const judge *self, const vxsi_floor *floor) {
    const uint32_t slope = vxsi_traits_flattest_slope(floor->gap.traits);
    if (!vxsi_traits_is_ground(floor->gap.traits))
        return blame(self, VXS_CAUSE_AIR_WALL, floor->x, floor->z, floor->gap.top, 0, 0);
    if (slope > self->walker->slope)
        return blame(self, VXS_CAUSE_TOO_STEEP, floor->x, floor->z, floor->gap.top, slope, self->walker->slope);
    return !vxsi_is_footing(self->view, self->walker, floor->gap.traits) &&
           blame(self, VXS_CAUSE_AVOIDED, floor->x, floor->z, floor->gap.top, 0, 0);
}

static bool blame_ceiling(const judge *self, const vxsi_floor *under, int32_t ceiling, int32_t feet) {
    return ceiling - feet < self->walker->height &&
           blame_height(self, VXS_CAUSE_LOW_CEILING, under, ceiling, ceiling - feet, self->walker->height);
}

typedef struct wall_search {
    const judge *judge;
    const vxsi_floor *from;
    uint32_t behind; // Walls in that way do not count. May be VXSI_WAYS.
    uint32_t distance;
    vxsi_floor wall;
} wall_search;

/// As vxsi_room_ahead: walks straight on, with at most one turn.
static void seek_wall(wall_search *self, vxsi_floor at, uint32_t way, bool may_turn) {
    while (way != self->behind) {
        const vxsi_stride stride = vxsi_stride_along(self->judge->view, self->judge->walker, at, way, &at);
        const uint32_t distance = vxsi_wall_distance(abs(at.x - self->from->x), abs(at.z - self->from->z));
        if (distance < self->distance && stride == VXSI_WALL) {
            self->distance = distance;
            self->wall = at;
        }
        if (distance >= self->distance || stride != VXSI_WALKS)
            return;
        for (uint32_t side = 1; may_turn && side <= 3; side += 2)
            seek_wall(self, at, way ^ side, false);
    }
}

static bool blame_wall(const judge *self, const vxsi_floor *floor, uint32_t behind, double radius) {
    wall_search search = {self, floor, behind, self->walker->clearance, *floor};
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        seek_wall(&search, *floor, way, true);
    return search.distance < self->walker->clearance &&
           blame(self, VXS_CAUSE_NEAR_WALL, search.wall.x, search.wall.z, search.wall.gap.top,
                 __builtin_sqrt(search.distance) / 2 * self->view->grid.cell, radius);
}

static int32_t ramp_rise(const judge *self, uint32_t traits) {
    return vxsi_traits_top_slope(traits) <= self->walker->slope ? self->view->slope_rises[vxsi_traits_top_slope(traits)]
                                                                : 0;
}

static bool blame_stride(const judge *self, const vxsi_floor *from, vxsi_floor to) {
    const vxsi_walker *walker = self->walker;
    const int32_t feet = from->gap.top;
    to.gap = vxsi_view_gap(self->view, to.x, to.z, feet + walker->height);
    if (to.gap.top == VXSI_ABYSS)
        return blame(self, VXS_CAUSE_NO_GROUND, to.x, to.z, VXSI_ABYSS, 0, 0);
    const int32_t ramp = vxsi_max(ramp_rise(self, from->gap.traits), ramp_rise(self, to.gap.traits)),
                  rise = to.gap.top - feet;
    const int32_t climb = vxsi_max(walker->climb, ramp), drop = vxsi_max(walker->drop, ramp);
    const vxsi_gap under = vxsi_view_gap(self->view, to.x, to.z, feet + climb + 1);
    const uint32_t slope = vxsi_traits_flattest_slope(to.gap.traits);
    const bool is_in_reach = rise <= climb && -rise <= drop;
    const bool is_ramp = slope <= STEEPEST_RAMP && abs(rise) <= 2 * self->view->slope_rises[slope];
    if ((is_in_reach || is_ramp || (rise > 0 && !vxsi_traits_is_ground(to.gap.traits))) && blame_footing(self, &to))
        return true;
    if (rise > climb)
        return (under.top < to.gap.top && blame_ceiling(self, &to, under.ceiling, feet)) ||
               blame_height(self, VXS_CAUSE_TOO_HIGH, &to, to.gap.top, rise, climb);
    if (-rise > drop)
        return blame_height(self, VXS_CAUSE_TOO_DEEP, &to, to.gap.top, -rise, drop);
    const vxsi_floor *lower = to.gap.ceiling < from->gap.ceiling ? &to : from;
    return blame_ceiling(self, lower, lower->gap.ceiling, vxsi_max(feet, to.gap.top));
}

/// If it finds no cause, `to` is the floor that the step ends on.
static bool blame_step(const judge *self, const vxsi_floor *from, uint32_t way, double radius, vxsi_floor *to) {
    if (vxsi_step(self->view, self->walker, *from, way, to))
        return false;
    const vxsi_stride stride = vxsi_stride_along(self->view, self->walker, *from, way, to);
    if (stride > VXSI_FALLS)
        return blame_stride(self, from, *to);
    if (vxsi_view_has_gates(self->view) &&
        !vxsi_gates_allow(self->view, self->walker, (vxsi_stance){from->x, from->z, from->gap.top},
                          (vxsi_stance){to->x, to->z, to->gap.top}))
        return blame(self, VXS_CAUSE_GATE, to->x, to->z, VXSI_ABYSS, 0, 0);
    return blame_wall(self, to, way ^ 2, radius);
}

/// Judges the top that is nearest in height, all but for walls. If it finds no cause, that is `floor`.
static bool blame_column(const judge *self, vxsi_position at, vxsi_floor *floor) {
    const int32_t feet = vxsi_step_of_feet(at.y);
    *floor = (vxsi_floor){vxsi_cell_of(at.x), vxsi_cell_of(at.z), {VXSI_ABYSS, VXSI_SKY, 0}};
    self->out->point = vxsi_point_in_cell(&self->view->grid, floor->x, feet, floor->z);
    int64_t nearest = INT64_MAX;
    for (vxsi_column column = vxsi_view_column(self->view, floor->x, floor->z);
         vxsi_column_bottom(&column) != VXSI_SKY;) {
        const vxsi_span span = vxsi_column_take(&column);
        const int64_t distance = vxsi_abs64((int64_t)span.top * VXSI_STEP_UNITS - at.y);
        if (span.bottom <= feet && span.top - feet > self->walker->rise)
            return blame_height(self, vxsi_traits_is_ground(span.traits) ? VXS_CAUSE_IN_SOLID : VXS_CAUSE_AIR_WALL,
                                floor, span.top, span.top - feet, 0);
        if (distance < nearest)
            floor->gap = (vxsi_gap){span.top, vxsi_column_bottom(&column), span.traits};
        nearest = vxsi_min64(nearest, distance);
    }
    if (nearest > self->walker->snap)
        return blame(self, VXS_CAUSE_NO_GROUND, floor->x, floor->z, floor->gap.top, 0, 0);
    self->out->point = vxsi_point_in_cell(&self->view->grid, floor->x, floor->gap.top, floor->z);
    return blame_footing(self, floor) || blame_ceiling(self, floor, floor->gap.ceiling, floor->gap.top);
}

/// Lets a move check the arguments, and that all is loaded, without its being logged.
static vxs_status begin(vxs_query *query, const vxs_agent *agent, vxs_point from, vxs_point to, vxsi_position *start,
                        vxs_explanation *explanation) {
    vxs_crossing_log *log = query->crossings;
    vxs_move move;
    *explanation = (vxs_explanation){.reason = ""};
    vxs_query_log_crossings(query, NULL);
    const vxs_status status = vxs_move_check(query, agent, from, to, &move);
    vxs_query_log_crossings(query, log);
    vxsi_position_from_point(&query->view.grid, from, start);
    return status == VXS_NO_FLOOR ? VXS_OK : status;
}

vxs_status vxs_spot_explain(vxs_query *query, const vxs_agent *agent, vxs_point at, vxs_explanation *explanation) {
    const judge self = {&query->view, &query->walker, explanation};
    vxsi_position position = {0};
    vxsi_floor floor;
    const vxs_status status = begin(query, agent, at, at, &position, explanation);
    if (status != VXS_OK || blame_column(&self, position, &floor) ||
        blame_wall(&self, &floor, VXSI_WAYS, vxsi_agent_or_default(query, agent)->radius))
        return status;
    const bool is_clear = vxsi_is_clear(self.view, self.walker, &floor);
    blame(&self, is_clear ? VXS_CAUSE_NONE : VXS_CAUSE_GATE, floor.x, floor.z, is_clear ? floor.gap.top : VXSI_ABYSS, 0,
          0);
    return VXS_OK;
}

vxs_cause vxsi_top_explain(const vxsi_view *view, const vxsi_walker *walker, vxsi_span span, vxsi_span above) {
    const bool is_under_ground = vxsi_traits_is_ground(above.traits);
    if (above.bottom == span.top && above.top - span.top > walker->rise)
        return is_under_ground ? VXS_CAUSE_IN_SOLID : VXS_CAUSE_AIR_WALL;
    if (!vxsi_is_footing(view, walker, span.traits))
        return !vxsi_traits_is_ground(span.traits)                       ? VXS_CAUSE_AIR_WALL
               : vxsi_traits_flattest_slope(span.traits) > walker->slope ? VXS_CAUSE_TOO_STEEP
                                                                         : VXS_CAUSE_AVOIDED;
    return above.bottom - walker->height >= span.top ? VXS_CAUSE_NONE
           : is_under_ground                         ? VXS_CAUSE_LOW_CEILING
                                                     : VXS_CAUSE_AIR_WALL;
}

static void note_ways(void *user, const vxsi_floor *floor, uint32_t way_x, uint32_t way_z) {
    uint32_t *ways = user;
    (void)floor;
    ways[0] = way_x;
    ways[1] = way_z;
}

vxs_status vxs_move_explain(vxs_query *query, const vxs_agent *agent, vxs_point from, vxs_point to,
                            vxs_explanation *explanation) {
    const judge self = {&query->view, &query->walker, explanation};
    const vxsi_grid *grid = &query->view.grid;
    vxsi_position start = {0};
    vxsi_floor floor, sides[2], end;
    const vxs_status status = begin(query, agent, from, to, &start, explanation);
    if (status != VXS_OK ||
        (!vxsi_floor_near(self.view, self.walker, start, &floor) && blame_column(&self, start, &floor)))
        return status;
    vxsi_spot goal = {0, 0};
    vxsi_plan_from_metres(grid, to.x, &goal.x);
    vxsi_plan_from_metres(grid, vxsi_swap_axes(grid, to).z, &goal.z);
    uint32_t ways[2] = {0};
    const bool arrives =
        vxsi_walk_watched(self.view, self.walker, (vxsi_spot){start.x, start.z}, goal, &floor, note_ways, ways);
    const double radius = vxsi_agent_or_default(query, agent)->radius;
    explanation->point = vxsi_point_in_cell(grid, floor.x, floor.gap.top, floor.z);
    for (int axis = 0; !arrives && axis < 2; axis++)
        if (ways[axis] != VXSI_WAYS && blame_step(&self, &floor, ways[axis], radius, &sides[axis]))
            return VXS_OK;
    for (int axis = 0; !arrives && ways[0] != VXSI_WAYS && ways[1] != VXSI_WAYS && axis < 2; axis++)
        if (blame_step(&self, &sides[axis], ways[!axis], radius, &end))
            return VXS_OK;
    blame(&self, arrives ? VXS_CAUSE_NONE : VXS_CAUSE_CORNER, floor.x, floor.z, floor.gap.top, 0, 0);
    return VXS_OK;
}
