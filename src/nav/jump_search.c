// Finding the jumps out of a tile. From each cell at the edge of a floor it looks along the grid and its diagonals for
// floors that cannot be walked to, and lets the controller try for them.
#include "nav/jumps.h"

enum {
    REACH_LIMIT = 64,  // Cells.
    MOST_LANDINGS = 3, // Along one look,
    MOST_FAILURES = 3, // and so many tries that miss.
    DETOUR = 3,        // Cells aside. What can be walked round so closely is not worth a jump.
};

/// Position units in plan that a jump to so many steps higher can cover.
static double reach_to(const vxs_profile *profile, int32_t rise) {
    const int64_t height = (int64_t)(rise - profile->walker.climb) * VXSI_STEP_UNITS;
    return (vxsi_ticks_aloft(profile, profile->jump_speed, height) + 1) *
           (double)vxsi_scaled(vxsi_max(profile->speed, profile->wade_speed), profile->plan_scale);
}

vxsi_leap vxsi_leap_measure(const vxs_profile *profile) {
    if (!profile->jump_speed || !profile->speed)
        return (vxsi_leap){0};
    const double speed = profile->jump_speed, scale = (double)profile->rise_scale / (1 << VXSI_SCALE_BITS);
    const double steps = speed * speed / (2.0 * profile->gravity) * scale / VXSI_STEP_UNITS;
    const int32_t up = (int32_t)(steps < VXSI_HEIGHT_LIMIT ? steps : VXSI_HEIGHT_LIMIT) + 1 + profile->walker.climb;
    const int32_t down = vxsi_max(up, profile->walker.drop);
    const double cells = reach_to(profile, -down) / VXSI_CELL_UNITS + 1;
    return (vxsi_leap){(int32_t)(cells < REACH_LIMIT ? cells : REACH_LIMIT), up, down};
}

bool vxsi_jump_is_made(const vxs_graph *graph, vxs_query *real, vxsi_jump jump) {
    static const vxs_leg leg = {.kind = VXS_LEG_JUMP};
    const vxs_profile *profile = &graph->profile;
    const vxs_point points[] = {vxsi_point_in_cell(&profile->grid, jump.from.x, jump.from.feet, jump.from.z),
                                vxsi_point_in_cell(&profile->grid, jump.to.x, jump.to.feet, jump.to.z)};
    const int64_t rise = (int64_t)(jump.to.feet - jump.from.feet) * VXSI_STEP_UNITS;
    const double aloft = vxsi_ticks_aloft(profile, profile->jump_speed, rise), rate = profile->tick_rate;
    vxs_character body;
    if (vxs_character_place(real, profile, points[0], &body) != VXS_OK)
        return false;
    uint32_t next = 1, jumps = 0;
    for (uint32_t ticks = (uint32_t)((aloft < 20 * rate ? aloft : 20 * rate) + 3 * rate) + 2; ticks > 0; ticks--) {
        vxs_input input;
        vxs_tick tick;
        vxs_character_steer(profile, &body, points, &leg, 2, &next, &input);
        if (next == 2) {
            const int64_t off = vxsi_abs64(body.y - (int64_t)jump.to.feet * VXSI_STEP_UNITS);
            return jumps && off <= (body.mode == VXS_MODE_SWIMMING ? profile->swim_depth : 0);
        }
        const vxs_character before = body;
        if (vxs_character_step(real, profile, &body, input, NULL, 0, &tick) != VXS_OK ||
            tick.events & VXS_EVENT_FREED || body.mode == VXS_MODE_SLIPPING ||
            memcmp(&body, &before, sizeof body) == 0 || (jumps += tick.events & VXS_EVENT_JUMPED) > 1)
            return false;
    }
    return false;
}

typedef struct scout {
    const vxs_graph *graph;
    vxs_query *real;
    vxsi_jump_array *found;
    int32_t spacing; // Cells between jumps that are alike.
    bool has_memory;
} scout;

/// Whether one close by joins the same two sheets.
static bool has_like(const scout *self, vxsi_jump jump) {
    for (size_t index = self->found->count; index-- > 0;) {
        const vxsi_jump *known = &self->found->items[index];
        bool is_like = vxsi_max(__builtin_abs(known->from.x - jump.from.x),
                                __builtin_abs(known->from.z - jump.from.z)) < self->spacing;
        for (int end = 0; end < 2 && is_like; end++)
            is_like = vxsi_graph_rect_shape(self->graph, known->rects[end])->sheet ==
                      vxsi_graph_rect_shape(self->graph, jump.rects[end])->sheet;
        if (is_like)
            return true;
    }
    return false;
}

static bool can_walk_round(const vxs_graph *graph, const vxsi_waypoint *from, const vxsi_waypoint *to, int32_t x,
                           int32_t z) {
    for (int64_t aside = -DETOUR * VXSI_CELL_UNITS; aside <= DETOUR * VXSI_CELL_UNITS;
         aside += DETOUR * VXSI_CELL_UNITS / 2) {
        const vxsi_spot spot = {(from->spot.x + to->spot.x) / 2 + aside * z,
                                (from->spot.z + to->spot.z) / 2 - aside * x};
        const vxsi_waypoint middle = vxsi_waypoint_at(spot, vxsi_line_follow(graph, from, spot, true), VXSI_ABYSS);
        if (middle.rect != VXSI_NONE && vxsi_line_follow(graph, &middle, to->spot, true) == to->rect)
            return true;
    }
    return false;
}

/// A surface that a look has come to, as far as it runs on level.
typedef struct track {
    int32_t cells, top; // Of its latest floor.
} track;

/// One look from a floor.
typedef struct look {
    vxsi_waypoint from;
    int32_t x, z;                    // Its way: each is -1, 0 or 1.
    int32_t cells;                   // That it has come.
    track tracks[MOST_LANDINGS + 1]; // Its own comes first, and then those of the landings.
    uint32_t track_count, failures;
} look;

static void try_floor(scout *self, look *ahead, const vxsi_floor *floor) {
    const vxs_graph *graph = self->graph;
    const vxsi_waypoint *from = &ahead->from;
    const track here = {ahead->cells, floor->gap.top};
    for (track *known = ahead->tracks; known < ahead->tracks + ahead->track_count; known++) {
        if (known->cells + 1 == here.cells && __builtin_abs(known->top - here.top) <= graph->walker.rise) {
            *known = here;
            return;
        }
    }
    vxsi_waypoint to = vxsi_waypoint_at(vxsi_cell_centre(floor->x, floor->z), VXSI_NONE, here.top);
    if (vxsi_distance_between(from->spot, to.spot) > reach_to(&graph->profile, to.top - from->top) / VXSI_CELL_UNITS ||
        (to.rect = vxsi_rect_find(graph, floor)) == VXSI_NONE)
        return;
    const vxsi_jump jump = {{vxsi_cell_of(from->spot.x), vxsi_cell_of(from->spot.z), from->top},
                            {floor->x, floor->z, to.top},
                            {from->rect, to.rect}};
    if (!has_like(self, jump) && !can_walk_round(graph, from, &to, ahead->x, ahead->z)) {
        if (!vxsi_jump_is_made(graph, self->real, jump)) {
            ahead->failures++;
            return;
        }
        self->has_memory = self->has_memory && vxsi_array_push(&graph->allocator, self->found, jump);
    }
    ahead->tracks[ahead->track_count++] = here;
}

/// Tries the floors of one column. False if no jump can pass it.
static bool try_column(scout *self, look *ahead, int32_t x, int32_t z) {
    const vxs_graph *graph = self->graph;
    const int32_t lowest = ahead->from.top - graph->leap.down, highest = ahead->from.top + graph->leap.up;
    vxsi_column column = vxsi_view_column(&graph->view, x, z);
    bool has_room = vxsi_column_bottom(&column) - graph->walker.height >= lowest;
    while (vxsi_column_bottom(&column) < highest && ahead->track_count <= MOST_LANDINGS) {
        const vxsi_span span = vxsi_column_take(&column);
        const vxsi_floor floor = {x, z, {span.top, vxsi_column_bottom(&column), span.traits}};
        has_room |= span.top <= highest && floor.gap.ceiling - graph->walker.height >= vxsi_max(span.top, lowest);
        if (span.top >= lowest && span.top <= highest && vxsi_is_floor(&graph->view, &graph->walker, floor.gap))
            try_floor(self, ahead, &floor);
    }
    return has_room;
}

/// `slant` is 0 to look straight out of the side, and else the way along it.
static void look_from_side(scout *self, uint32_t number, uint32_t way, int32_t slant) {
    const vxs_graph *graph = self->graph;
    const vxsi_rect *rect = vxsi_graph_rect(graph, number);
    const uint32_t axis = way & 1;
    uint32_t edge = (uint32_t)(((uint64_t)1 << rect->size[!axis]) - 1);
    for (const vxsi_portal *portal = vxsi_rect_portals(rect), *end = portal + rect->portals; portal < end; portal++)
        edge &= portal->way == way && portal->two_way ? ~vxsi_portal_cells(portal) : UINT32_MAX;
    for (; edge; edge &= edge - 1) {
        int32_t cell[2];
        cell[axis] = vxsi_rect_side(rect, way) - (way < VXSI_WEST);
        cell[!axis] = rect->corner[!axis] + __builtin_ctz(edge);
        look ahead = {vxsi_waypoint_at(vxsi_cell_centre(cell[0], cell[1]), number, VXSI_ABYSS),
                      axis ? slant : vxsi_way_x(way), axis ? vxsi_way_z(way) : slant, .track_count = 1};
        ahead.from.top = vxsi_waypoint_top(graph, &ahead.from);
        ahead.tracks[0].top = ahead.from.top;
        // A floor that runs on for more than a body's radius had no edge here, but only a wall beside it.
        while (++ahead.cells <= graph->leap.reach && ahead.failures < MOST_FAILURES &&
               ahead.tracks[0].cells <= 2 * graph->walker.reach + 1 &&
               try_column(self, &ahead, cell[0] + ahead.cells * ahead.x, cell[1] + ahead.cells * ahead.z)) {
        }
    }
}

bool vxsi_jumps_search(const vxs_graph *graph, vxs_query *real, int32_t x, int32_t z, vxsi_jump_array *found) {
    static const int32_t slants[] = {0, -1, 1}; // Straight looks come first, and leave most others needless.
    const vxsi_grid *grid = &graph->view.grid;
    const vxsi_tile_rects rects = vxsi_graph_tile_rects(graph, x, z);
    const double spacing = 1.5 * grid->metre / grid->cell;
    scout self = {graph, real, found, .spacing = (int32_t)(spacing < VXSI_TILE_SIDE ? spacing : VXSI_TILE_SIDE),
                  .has_memory = true};
    found->count = 0;
    for (size_t slant = 0; slant < sizeof slants / sizeof *slants; slant++)
        for (uint32_t index = 0; index < rects.count; index++)
            for (uint32_t way = 0; way < VXSI_WAYS; way++)
                look_from_side(&self, rects.numbers[index], way, slants[slant]);
    return self.has_memory;
}
