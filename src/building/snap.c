#include "building/snap.h"

#include "base/point.h"
#include "base/status.h"
#include "building/contact.h"

bool vxsi_snap_check(vxs_builder *builder, double within) {
    const double furthest = VXSI_SNAP_CELLS_LIMIT * builder->grid->cell;
    if (within >= 0 && within <= furthest)
        return true;
    return vxsi_builder_note(builder, vxsi_fail(builder->error, within > 0 ? VXS_TOO_LARGE : VXS_INVALID,
                                                "snap must be 0 to %d cells (%g %s)", VXSI_SNAP_CELLS_LIMIT, furthest,
                                                vxsi_grid_unit(builder->grid)));
}

vxs_point vxsi_point_round(const vxsi_grid *grid, vxs_point at) {
    vxsi_origin origin;
    return vxsi_origin_find(grid, at, &origin) ? vxsi_origin_point(grid, origin) : at;
}

vxsi_turn vxsi_turn_round(vxsi_turn turn) {
    const vxsi_turn rest = turn % VXSI_QUARTER_TURN;
    return turn - rest + vxsi_turn_from_degrees(__builtin_floor(vxsi_turn_degrees(rest) * 1e4 + 0.5) / 1e4);
}

static vxs_point turn_point(vxs_point point, vxsi_turn turn) {
    return vxsi_point_turn(point, vxsi_turn_sine(turn), vxsi_turn_cosine(turn));
}

vxsi_bearing vxsi_part_bearing(const vxsi_grid *grid, const vxs_part *part, vxsi_bearing group) {
    return (vxsi_bearing){vxsi_point_add(group.at, turn_point(vxsi_swap_axes(grid, part->at), group.turn)),
                          vxsi_turn_round(group.turn + vxsi_turn_from_degrees(vxsi_swap_yaw(grid, part->yaw)))};
}

typedef struct snapper {
    vxs_builder *builder;
    vxsi_suitor suitor;
    vxsi_join *joins;
    uint32_t count, capacity;
    // The part in hand.
    const vxs_part *part;
    const vxsi_type *type;
    vxsi_bearing own;
    vxs_point sockets[VXSI_SOCKET_LIMIT], low, high; // In the world, and the box round them.
} snapper;

/// How far a part must turn for two sockets to face each other, or to be a multiple of their step off that.
static vxsi_turn find_swing(vxsi_turn own, vxsi_turn other, double own_step, double other_step) {
    if (own_step == 0 || other_step == 0)
        return 0;
    const double step = __builtin_fmax(own_step, other_step);
    const vxsi_turn off = own - (other + 2U * VXSI_QUARTER_TURN);
    const double degrees = (int32_t)off * 90.0 / VXSI_QUARTER_TURN;
    return vxsi_turn_from_degrees(__builtin_floor(degrees / step + 0.5) * step) - off;
}

static bool is_better(const vxsi_join *a, const vxsi_join *b) {
    return a->distance != b->distance ? a->distance < b->distance : a->swing < b->swing;
}

static bool is_same_place(const vxsi_grid *grid, vxsi_bearing a, vxsi_bearing b) {
    return a.turn == b.turn && vxsi_point_distance(a.at, b.at) < grid->cell / 64;
}

/// Among equals the first stays first: that of the first part, and then of the lowest slot.
static void offer(snapper *self, vxsi_join join) {
    uint32_t hole = 0;
    while (hole < self->count && !is_same_place(self->builder->grid, self->joins[hole].group, join.group))
        hole++;
    if (hole == self->count && self->count < self->capacity)
        self->count++;
    else if (!is_better(&join, &self->joins[hole -= hole == self->capacity]))
        return;
    for (; hole && is_better(&join, &self->joins[hole - 1]); hole--)
        self->joins[hole] = self->joins[hole - 1];
    self->joins[hole] = join;
}

/// Where the group goes if the part's socket is put at `there`, on the piece `other`.
static vxsi_bearing join_at(const snapper *self, const vxsi_socket *socket, vxsi_turn swing, const vxsi_figure *other,
                            vxs_point there) {
    const vxsi_grid *grid = self->builder->grid;
    const vxsi_turn turn = vxsi_turn_round(self->own.turn + swing);
    vxs_point at = vxsi_point_less(there, turn_point(socket->at, turn));
    // A building at a free angle has a grid of its own, on which its pieces fit as they would unturned.
    if (turn % VXSI_QUARTER_TURN == 0) {
        at = vxsi_point_round(grid, at);
    } else if ((turn - other->record.turn) % VXSI_QUARTER_TURN == 0) {
        const vxs_point way = vxsi_point_turn(vxsi_point_less(at, other->record.at), -other->sine, other->cosine);
        at = vxsi_point_add(other->record.at, vxsi_point_turn(vxsi_point_round(grid, way), other->sine, other->cosine));
    }
    const vxsi_turn group = vxsi_turn_round(self->suitor.group.turn + swing);
    return (vxsi_bearing){vxsi_point_less(at, turn_point(vxsi_swap_axes(grid, self->part->at), group)), group};
}

static void try_socket(snapper *self, uint32_t slot, const vxsi_figure *other, const vxsi_socket *seat) {
    const vxs_point there = vxsi_socket_place(seat, other->record.at, other->sine, other->cosine);
    if (there.x < self->low.x || there.y < self->low.y || there.z < self->low.z || there.x > self->high.x ||
        there.y > self->high.y || there.z > self->high.z)
        return;
    const bool is_meant = self->suitor.focus && vxsi_point_distance(there, *self->suitor.focus) <= self->suitor.within;
    for (uint32_t index = 0; index < self->type->def.socket_count; index++) {
        const vxsi_socket *own = &self->type->sockets[index];
        if (own->type != seat->type || (own->side && own->side == seat->side))
            continue;
        const double distance = vxsi_point_distance(there, self->sockets[index]);
        if (distance > self->suitor.within && !is_meant)
            continue;
        const vxsi_turn swing = find_swing(self->own.turn + own->facing, other->record.turn + seat->facing,
                                           own->turn_step, seat->turn_step);
        vxsi_join join = {.distance =
                              (uint32_t)__builtin_fmin(distance * self->builder->grid->plan_units + 0.5, UINT32_MAX),
                          .swing = (uint32_t)vxsi_abs64((int32_t)swing),
                          .slot = slot};
        if (self->count == self->capacity && !is_better(&join, &self->joins[self->count - 1]))
            continue;
        join.group = join_at(self, own, swing, other, there);
        offer(self, join);
    }
}

static void place_sockets(snapper *self) {
    const int32_t sine = vxsi_turn_sine(self->own.turn), cosine = vxsi_turn_cosine(self->own.turn);
    const double far = __builtin_inf(), reach = self->suitor.within;
    vxs_point low = self->suitor.focus ? *self->suitor.focus : (vxs_point){far, far, far};
    vxs_point high = self->suitor.focus ? low : (vxs_point){-far, -far, -far};
    for (uint32_t index = 0; index < self->type->def.socket_count; index++) {
        const vxs_point at = self->sockets[index] =
            vxsi_socket_place(&self->type->sockets[index], self->own.at, sine, cosine);
        low = (vxs_point){__builtin_fmin(low.x, at.x), __builtin_fmin(low.y, at.y), __builtin_fmin(low.z, at.z)};
        high = (vxs_point){__builtin_fmax(high.x, at.x), __builtin_fmax(high.y, at.y), __builtin_fmax(high.z, at.z)};
    }
    self->low = vxsi_point_less(low, (vxs_point){reach, reach, reach});
    self->high = vxsi_point_add(high, (vxs_point){reach, reach, reach});
}

static void try_part(snapper *self) {
    vxs_builder *builder = self->builder;
    const vxsi_grid *grid = builder->grid;
    place_sockets(self);
    // Turning and rounding each move a piece's cells by up to one, of either grid.
    const vxs_catalog *catalog = builder->instance->catalog;
    const double margin = catalog->overhang + 2 * (grid->cell + catalog->grid.cell);
    vxsi_origin low, high;
    if (!vxsi_origin_find(grid, (vxs_point){self->low.x - margin, 0, self->low.z - margin}, &low) ||
        !vxsi_origin_find(grid, (vxs_point){self->high.x + margin, 0, self->high.z + margin}, &high))
        return;
    vxsi_near_list(builder, (vxsi_extent){low.x, low.z, high.x, high.z}, &builder->near);
    for (size_t index = 0; index < builder->near.count; index++) {
        const uint32_t slot = builder->near.items[index];
        const vxsi_figure *other = vxsi_builder_figure(builder, slot);
        for (uint32_t socket = 0; other->type && slot != self->suitor.moving && socket < other->type->def.socket_count;
             socket++)
            try_socket(self, slot, other, &other->type->sockets[socket]);
    }
}

uint32_t vxsi_joins_find(vxs_builder *builder, vxsi_suitor suitor, vxsi_join *joins, uint32_t capacity) {
    snapper self = {builder, suitor, joins, .capacity = capacity};
    // A distance of exactly `within` counts, however it was rounded.
    self.suitor.within += builder->grid->plan_unit / 16;
    for (self.part = suitor.parts; suitor.within > 0 && self.part < suitor.parts + suitor.count; self.part++) {
        self.type = vxsi_catalog_find(builder->instance->catalog, self.part->type);
        self.own = vxsi_part_bearing(builder->grid, self.part, suitor.group);
        if (self.type->def.socket_count)
            try_part(&self);
        // The other parts need look no further than the worst join that is kept.
        if (self.count == capacity && !suitor.focus)
            self.suitor.within =
                __builtin_fmin(self.suitor.within, (joins[capacity - 1].distance + 1.0) * builder->grid->plan_unit);
    }
    return self.count;
}
