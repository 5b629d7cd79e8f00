// Scanning for jump points. Inside a rectangle nothing can force a turn, so a scan crosses it in one jump. Along its
// side a turn is forced only where a portal starts, and a bit scan finds those.
#include "nav/exact.h"

enum { LONGEST_SCAN = 256 }; // Cells. A scan of open ground ends in a point, so that a vast plain costs no more.

VXSI_INLINE int32_t sign_of(uint32_t way) {
    return way < VXSI_WEST ? 1 : -1;
}

/// The last cell of a rectangle along a way.
VXSI_INLINE int32_t last_cell(const vxsi_rect *rect, uint32_t way) {
    return vxsi_rect_side(rect, way) - (way < VXSI_WEST);
}

/// `*is_two_way` is cleared by a step that cannot be taken back.
VXSI_INLINE vxsi_footing step(const vxs_graph *graph, vxsi_footing at, uint32_t way, bool *is_two_way) {
    if (at.rect == VXSI_NONE)
        return at;
    const vxsi_rect *rect = vxsi_graph_rect(graph, at.rect);
    if (at.cell[way & 1] == last_cell(rect, way)) {
        const vxsi_portal *portal = vxsi_portal_at(graph, rect, way, at.cell[~way & 1]);
        *is_two_way &= portal && vxsi_portal_leads_back(graph, rect, portal);
        at.rect = portal ? portal->to : VXSI_NONE;
    }
    at.cell[way & 1] += sign_of(way);
    return at;
}

VXSI_INLINE vxsi_footing step_diagonally(const vxs_graph *graph, vxsi_footing at, uint32_t way, bool *is_two_way) {
    const uint32_t other = (way + 1) % VXSI_WAYS;
    vxsi_footing inside = at;
    inside.cell[way & 1] += sign_of(way);
    inside.cell[other & 1] += sign_of(other);
    if (vxsi_rect_covers(vxsi_graph_rect_shape(graph, at.rect), inside.cell[0], inside.cell[1]))
        return inside;
    bool ignored = true;
    vxsi_footing end = step(graph, step(graph, at, way, &ignored), other, is_two_way);
    if (end.rect != VXSI_NONE && step(graph, step(graph, at, other, &ignored), way, is_two_way).rect != end.rect)
        end.rect = VXSI_NONE;
    return end;
}

/// Whether a step from `before` along `way` to `at` forces a turn to `side`.
static bool is_forced(const vxs_graph *graph, vxsi_footing before, vxsi_footing at, uint32_t way, uint32_t side) {
    bool ignored = true;
    const uint32_t beside = step(graph, at, side, &ignored).rect;
    return beside != VXSI_NONE && step(graph, step(graph, before, side, &ignored), way, &ignored).rect != beside;
}

/// A bit for each cell of a side where a body that goes along `way` comes abreast of another portal.
VXSI_INLINE uint32_t find_portal_starts(const vxsi_rect *rect, uint32_t side, uint32_t way) {
    uint32_t starts = 0;
    for (const vxsi_portal *portal = vxsi_rect_portals(rect), *end = portal + rect->portals; portal < end; portal++)
        starts |= (uint32_t)(portal->way == side) << (portal->offset + (way < VXSI_WEST ? 0 : portal->length - 1));
    return starts;
}

/// Moves on within a rectangle to the first floor that forces a turn, or else to its last. True for the first.
VXSI_INLINE bool cross_rect(const vxs_graph *graph, const vxsi_rect *rect, uint32_t way, vxsi_footing *at) {
    const uint32_t axis = way & 1, sides[] = {way ^ 1, way ^ 3};
    const int32_t offset = at->cell[axis] - rect->corner[axis];
    uint32_t starts[2];
    for (int side = 0; side < 2; side++)
        starts[side] = at->cell[!axis] == last_cell(rect, sides[side]) ? find_portal_starts(rect, sides[side], way) : 0;
    for (uint32_t left = (starts[0] | starts[1]) & (way < VXSI_WEST ? ~1U << offset : (1U << offset) - 1); left;) {
        const int32_t next = way < VXSI_WEST ? __builtin_ctz(left) : 31 - __builtin_clz(left);
        left ^= 1U << next;
        at->cell[axis] = rect->corner[axis] + next;
        vxsi_footing before = *at;
        before.cell[axis] -= sign_of(way);
        for (int side = 0; side < 2; side++)
            if ((starts[side] >> next & 1) && is_forced(graph, before, *at, way, sides[side]))
                return true;
    }
    at->cell[axis] = last_cell(rect, way);
    return false;
}

/// Moves on to the next jump point, and returns its heading; or VXSI_DEAD_END, at the last floor before a refusal.
VXSI_INLINE uint32_t scan_straight(const vxs_graph *graph, uint32_t way, vxsi_footing *at) {
    const uint32_t axis = way & 1;
    for (const int32_t start = at->cell[axis]; __builtin_abs(at->cell[axis] - start) < LONGEST_SCAN;) {
        const vxsi_rect *rect = vxsi_graph_rect(graph, at->rect);
        if (cross_rect(graph, rect, way, at))
            return way;
        const vxsi_portal *portal = vxsi_portal_at(graph, rect, way, at->cell[!axis]);
        if (!portal)
            return VXSI_DEAD_END;
        const vxsi_footing before = *at;
        const int32_t within = at->cell[!axis] - vxsi_portal_start(rect, portal);
        at->cell[axis] += sign_of(way);
        at->rect = portal->to;
        if (!vxsi_portal_leads_back(graph, rect, portal))
            return VXSI_ANY_HEADING;
        if ((within == 0 && is_forced(graph, before, *at, way, !axis ^ 2)) ||
            (within == portal->length - 1 && is_forced(graph, before, *at, way, !axis)))
            return way;
    }
    return way;
}

vxsi_footing vxsi_footing_advance(const vxs_graph *graph, vxsi_footing at, uint32_t heading, int32_t steps) {
    const uint32_t way = heading % VXSI_WAYS, other = heading < VXSI_WAYS ? way : (way + 1) % VXSI_WAYS;
    bool ignored = true;
    while (steps > 0 && at.rect != VXSI_NONE) {
        const vxsi_rect *rect = vxsi_graph_rect_shape(graph, at.rect);
        const int32_t inside =
            vxsi_min(steps - 1, vxsi_min(__builtin_abs(last_cell(rect, way) - at.cell[way & 1]),
                                         __builtin_abs(last_cell(rect, other) - at.cell[other & 1])));
        at.cell[way & 1] += inside * sign_of(way);
        at.cell[other & 1] += other == way ? 0 : inside * sign_of(other);
        at = other == way ? step(graph, at, way, &ignored) : step_diagonally(graph, at, way, &ignored);
        steps -= inside + 1;
    }
    return at;
}

static uint32_t *find_slot(const vxsi_exact *exact, vxsi_footing at) {
    const uint64_t hash = (vxsi_place(at.cell[0], at.cell[1]) + at.rect * 0x10001ULL) * 0x9E3779B97F4A7C15;
    for (size_t index = (size_t)(hash >> 34);; index++) {
        uint32_t *slot = &exact->table.items[index & (exact->table.count - 1)];
        if (*slot == VXSI_NONE || memcmp(&exact->points.items[*slot].at, &at, sizeof at) == 0)
            return slot;
    }
}

static bool grow_table(const vxs_allocator *allocator, vxsi_exact *exact) {
    const size_t size = exact->table.count ? 2 * exact->table.count : 256;
    if (!vxsi_array_reserve(allocator, &exact->table, size))
        return false;
    exact->table.count = size;
    memset(exact->table.items, 0xFF, size * sizeof(uint32_t));
    for (uint32_t point = 0; point < exact->points.count; point++)
        *find_slot(exact, exact->points.items[point].at) = point;
    return true;
}

typedef struct scan {
    const vxs_graph *graph;
    vxsi_exact *exact;
    vxsi_footing from;
    vxsi_fan *fan;
    bool has_memory;
} scan;

/// The number of the jump point on a floor. It is 0 if there is no memory.
static uint32_t find_point(scan *self, vxsi_footing at) {
    const vxs_allocator *allocator = &self->graph->allocator;
    vxsi_exact *exact = self->exact;
    const size_t count = exact->points.count;
    self->has_memory = self->has_memory && !(count >> 28) &&
                       (2 * count < exact->table.count || grow_table(allocator, exact)) &&
                       vxsi_array_reserve(allocator, &exact->points, count + 1) &&
                       vxsi_array_reserve(allocator, &exact->point_fans, count + 1);
    if (!self->has_memory)
        return 0;
    uint32_t *slot = find_slot(exact, at);
    if (*slot == VXSI_NONE) {
        *slot = (uint32_t)count;
        exact->points.items[exact->points.count++] = (vxsi_jump_point){at, 0};
        memset(&exact->point_fans.items[exact->point_fans.count++], 0xFF, sizeof(vxsi_point_fans));
    }
    return *slot;
}

VXSI_INLINE void add_spoke(scan *self, vxsi_footing at, uint32_t point, uint32_t heading) {
    self->has_memory &= vxsi_array_push(&self->graph->allocator, &self->exact->spokes,
                                        (vxsi_spoke){point, (uint32_t)vxsi_grid_cost(self->from, at), heading});
}

/// Lists a rectangle's exits as unscanned. False if there is no memory.
static bool add_exits(scan *self, const vxsi_rect *rect, uint32_t number) {
    vxsi_exact *exact = self->exact;
    const size_t end = exact->exits.count + 1 + 2 * ((size_t)rect->size[0] + rect->size[1]);
    if (end >> 31 || !vxsi_array_reserve(&self->graph->allocator, &exact->exits, end))
        return self->has_memory = false;
    exact->first_exits.items[number] = (uint32_t)exact->exits.count;
    exact->exits.items[exact->exits.count++] = (vxsi_exit){number, 0, VXSI_EXITS_OF_RECT};
    while (exact->exits.count < end)
        exact->exits.items[exact->exits.count++] = (vxsi_exit){0, 0, VXSI_UNSCANNED};
    return true;
}

/// From the last floor of a rectangle along a way.
VXSI_INLINE vxsi_exit find_exit(scan *self, const vxsi_rect *rect, vxsi_footing at, uint32_t way) {
    vxsi_exact *exact = self->exact;
    const uint32_t axis = way & 1, first = exact->first_exits.items[at.rect];
    if (VXSI_UNLIKELY(first >= exact->exits.count || exact->exits.items[first].heading != VXSI_EXITS_OF_RECT ||
                      exact->exits.items[first].point != at.rect) &&
        !add_exits(self, rect, at.rect))
        return (vxsi_exit){0, 0, VXSI_DEAD_END};
    const int32_t before = (way >> 1) * (rect->size[0] + rect->size[1]) + axis * rect->size[1];
    vxsi_exit *exit =
        &exact->exits.items[exact->first_exits.items[at.rect] + 1 + before + (at.cell[!axis] - rect->corner[!axis])];
    if (VXSI_UNLIKELY(exit->heading == VXSI_UNSCANNED)) {
        const int32_t start = at.cell[axis];
        const uint32_t heading = scan_straight(self->graph, way, &at);
        *exit = (vxsi_exit){heading == VXSI_DEAD_END ? 0 : find_point(self, at),
                            (uint16_t)__builtin_abs(at.cell[axis] - start), (uint16_t)heading};
    }
    return *exit;
}

VXSI_INLINE void note_seen(scan *self, vxsi_footing at) {
    for (int axis = 0; axis < 2; axis++) {
        const int32_t cells = at.cell[axis] - self->from.cell[axis];
        self->fan->least[axis] = (int16_t)vxsi_min(self->fan->least[axis], cells);
        self->fan->most[axis] = (int16_t)vxsi_max(self->fan->most[axis], cells);
    }
}

VXSI_INLINE void look_along(scan *self, vxsi_footing at, uint32_t way) {
    const vxsi_rect *rect = vxsi_graph_rect(self->graph, at.rect);
    const vxsi_exit exit = cross_rect(self->graph, rect, way, &at) ? (vxsi_exit){find_point(self, at), 0, (uint16_t)way}
                                                                   : find_exit(self, rect, at, way);
    at.cell[way & 1] += exit.cells * sign_of(way);
    note_seen(self, at);
    if (exit.heading != VXSI_DEAD_END)
        add_spoke(self, at, exit.point, exit.heading);
}

VXSI_INLINE void look_diagonally(scan *self, uint32_t way) {
    vxsi_footing at = self->from;
    for (int32_t steps = 1;; steps++) {
        bool is_two_way = true;
        at = step_diagonally(self->graph, at, way, &is_two_way);
        if (at.rect == VXSI_NONE)
            return;
        if (!is_two_way || steps == LONGEST_SCAN) {
            note_seen(self, at);
            add_spoke(self, at, find_point(self, at), is_two_way ? VXSI_WAYS + way : VXSI_ANY_HEADING);
            return;
        }
        look_along(self, at, way);
        look_along(self, at, (way + 1) % VXSI_WAYS);
    }
}

/// A bit for each heading that a route may go on with.
static uint32_t find_headings(const vxs_graph *graph, vxsi_footing at, uint32_t heading) {
    const uint32_t way = heading % VXSI_WAYS, right = (way + 1) % VXSI_WAYS, left = (way + 3) % VXSI_WAYS;
    if (heading >= VXSI_WAYS)
        return heading == VXSI_ANY_HEADING ? UINT8_MAX : 1U << heading | 1U << way | 1U << right;
    bool ignored = true;
    const vxsi_footing before = step(graph, at, way ^ 2, &ignored);
    return 1U << way | (is_forced(graph, before, at, way, right) ? 1U << right | 1U << (VXSI_WAYS + way) : 0) |
           (is_forced(graph, before, at, way, left) ? 1U << left | 1U << (VXSI_WAYS + left) : 0);
}

bool vxsi_fan_scan(const vxs_graph *graph, vxsi_exact *exact, vxsi_footing from, uint32_t heading, vxsi_fan *fan) {
    *fan = (vxsi_fan){.first = (uint32_t)exact->spokes.count, .headings = find_headings(graph, from, heading)};
    scan self = {graph, exact, from, fan, true};
#pragma GCC unroll 4
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        if (fan->headings >> way & 1)
            look_along(&self, from, way);
        if (fan->headings >> (VXSI_WAYS + way) & 1)
            look_diagonally(&self, way);
    }
    fan->count = (uint32_t)exact->spokes.count - fan->first;
    self.has_memory &= !(exact->spokes.count >> 31);
    exact->content = self.has_memory ? exact->content : 0; // What is kept may then be wrong.
    return self.has_memory;
}
