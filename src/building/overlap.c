// At a free angle the spans of two pieces that only touch share cells, as each is rounded outward. So two that stand
// square to each other are compared as if neither were turned, and any two that are joined may share the cells round
// the joint.
#include "actor/visit.h"
#include "building/contact.h"

/// Whether two columns share, at or above `floor`, more than `allowed` steps at a stretch, or a whole span of each.
static bool stacks_overlap(vxsi_stack a, vxsi_stack b, int32_t floor, int32_t allowed) {
    for (uint32_t left = 0, right = 0; left < a.count && right < b.count;) {
        const vxsi_span one = vxsi_stack_span(a, left), other = vxsi_stack_span(b, right);
        const int32_t bottom = vxsi_max(vxsi_max(one.bottom, other.bottom), floor);
        const bool is_same = one.bottom == other.bottom && one.top == other.top;
        if (vxsi_min(one.top, other.top) - bottom > (is_same ? 0 : allowed) && vxsi_span_hinders(one) &&
            vxsi_span_hinders(other))
            return true;
        *(one.top < other.top ? &left : &right) += 1;
    }
    return false;
}

bool vxsi_overlaps_land(vxs_builder *builder, const vxsi_figure *piece) {
    const int32_t waterline = vxsi_piece_waterline(builder->grid, piece);
    for (int32_t z = piece->cells.min_z; z <= piece->cells.max_z; z++) {
        const vxsi_row row = vxsi_figure_row(piece, z);
        for (int32_t x = row.first; x <= row.last; x++)
            if (stacks_overlap(vxsi_figure_stack(piece, x, z), vxsi_land_stack(builder, x, z), waterline, 0))
                return true;
    }
    return false;
}

/// A circle in plan, in cells.
typedef struct joint {
    double x, z, radius;
} joint;

typedef struct joints {
    joint items[2 * VXSI_SOCKET_LIMIT];
    uint32_t count;
} joints;

/// Adds a circle round each socket of `a` that is joined: only the rounding of an origin parts it from one of `b`.
static void find_joints(const vxsi_grid *grid, const vxsi_figure *a, const vxsi_figure *b, joints *found) {
    const bool is_rough = (a->record.turn | b->record.turn) % VXSI_QUARTER_TURN;
    for (const vxsi_socket *own = a->type->sockets; own < a->type->sockets + a->type->def.socket_count; own++) {
        const vxs_point at = vxsi_socket_place(own, a->record.at, a->sine, a->cosine);
        double slack = -1;
        for (const vxsi_socket *other = b->type->sockets; other < b->type->sockets + b->type->def.socket_count;
             other++) {
            if (other->type != own->type)
                continue;
            const vxs_point there = vxsi_socket_place(other, b->record.at, b->sine, b->cosine);
            const double x = (there.x - at.x) / grid->cell, z = (there.z - at.z) / grid->cell;
            if (x * x + z * z <= 0.5625 && __builtin_fabs(there.y - at.y) <= grid->height_step)
                slack = __builtin_fmax(slack, __builtin_fmax(own->slack, other->slack) / grid->cell);
        }
        if (slack >= 0)
            found->items[found->count++] =
                (joint){at.x / grid->cell, at.z / grid->cell, is_rough ? __builtin_fmax(slack, 1) + 1.5 : slack};
    }
}

static bool is_in_joint(const joints *all, int32_t x, int32_t z) {
    for (const joint *one = all->items; one < all->items + all->count; one++)
        if ((x + 0.5 - one->x) * (x + 0.5 - one->x) + (z + 0.5 - one->z) * (z + 0.5 - one->z) <
            one->radius * one->radius)
            return true;
    return false;
}

static bool figures_overlap(const vxsi_grid *grid, const vxsi_figure *a, const vxsi_figure *b) {
    const vxsi_extent cells = vxsi_extent_common(a->cells, b->cells);
    if (vxsi_extent_is_empty(cells))
        return false;
    joints joined;
    joined.count = 0;
    // However much slack it has, a piece is in the way of its own double.
    const bool is_double = a->mould && a->type == b->type && a->record.turn == b->record.turn && a->lift == b->lift &&
                           a->cells.min_x == b->cells.min_x && a->cells.min_z == b->cells.min_z;
    if (b->type && !is_double)
        find_joints(grid, a, b, &joined);
    // The two sockets of a joint may lie apart, and the verdict must not depend on which piece came first.
    if (joined.count)
        find_joints(grid, b, a, &joined);
    // A socket's height is rounded to the nearest step, and the face that it lies on outward.
    const int32_t allowed = joined.count > 0;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++)
        for (int32_t x = cells.min_x; x <= cells.max_x; x++)
            if (stacks_overlap(vxsi_figure_stack(a, x, z), vxsi_figure_stack(b, x, z), VXSI_ABYSS, allowed) &&
                !is_in_joint(&joined, x, z))
                return true;
    return false;
}

/// Finds where `b` stands, in cells, in the frame of `a`. False unless that is a cell corner, and a quarter turn.
static bool stands_square(const vxsi_grid *grid, const vxsi_figure *a, const vxsi_figure *b, vxsi_origin *offset) {
    if (!b->type || (a->record.turn - b->record.turn) % VXSI_QUARTER_TURN)
        return false;
    const vxs_point way = vxsi_point_turn(
        (vxs_point){b->record.at.x - a->record.at.x, 0, b->record.at.z - a->record.at.z}, -a->sine, a->cosine);
    return vxsi_origin_find(grid, way, offset) && __builtin_fabs(way.x / grid->cell - offset->x) < 1.0 / 64 &&
           __builtin_fabs(way.z / grid->cell - offset->z) < 1.0 / 64;
}

/// A sketch of the piece at its own height, but at another corner and turn.
static vxsi_figure *sketch_unturned(vxs_builder *builder, const vxsi_figure *piece, vxsi_origin origin,
                                    vxsi_turn turn) {
    vxsi_record record = piece->record;
    record.turn = turn;
    record.at = (vxs_point){origin.x * builder->grid->cell, record.at.y, origin.z * builder->grid->cell};
    vxsi_figure *sketch = NULL;
    if (builder->status == VXS_OK)
        builder->status = vxsi_piece_sketch(builder->instance, &record, &sketch, builder->error);
    return sketch;
}

bool vxsi_overlaps_object(vxs_builder *builder, const vxsi_figure *piece, const vxsi_figure *other) {
    if (other->is_passable || !vxsi_extents_overlap(piece->cells, other->cells) ||
        (other->type && (piece->span.top <= other->span.bottom || other->span.top <= piece->span.bottom)))
        return false;
    vxsi_origin offset;
    if (piece->record.turn % VXSI_QUARTER_TURN == 0 || !stands_square(builder->grid, piece, other, &offset))
        return figures_overlap(builder->grid, piece, other);
    const vxsi_figure *a = sketch_unturned(builder, piece, (vxsi_origin){0}, 0);
    const vxsi_figure *b = sketch_unturned(builder, other, offset, other->record.turn - piece->record.turn);
    const bool overlaps = a && b && figures_overlap(builder->grid, a, b);
    vxsi_figure_release(&builder->allocator, a);
    vxsi_figure_release(&builder->allocator, b);
    return overlaps;
}

typedef struct body_search {
    const vxsi_figure *piece;
    bool is_found;
} body_search;

/// How far `units` lie outside a cell, along one axis.
static int64_t measure_gap(int64_t units, int32_t cell) {
    return vxsi_abs64(units - vxsi_clamp64(units, vxsi_cell_start(cell), vxsi_cell_start(cell + 1)));
}

static void test_body(void *data, const vxsi_member *body) {
    body_search *search = data;
    const int64_t radius = vxsi_max(body->radius, 1);
    const vxsi_span heights = {vxsi_step_of_feet(body->at.y),
                               vxsi_step_of_feet(body->at.y + body->height + VXSI_STEP_UNITS * 15 / 16), 0};
    const vxsi_extent cells = vxsi_extent_common(
        search->piece->cells, (vxsi_extent){vxsi_cell_of(body->at.x - radius), vxsi_cell_of(body->at.z - radius),
                                            vxsi_cell_of(body->at.x + radius), vxsi_cell_of(body->at.z + radius)});
    for (int32_t z = cells.min_z; z <= cells.max_z && !search->is_found; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const int64_t east = measure_gap(body->at.x, x), south = measure_gap(body->at.z, z);
            search->is_found |=
                east * east + south * south < radius * radius &&
                stacks_overlap(vxsi_figure_stack(search->piece, x, z), (vxsi_stack){&heights, 1, 0}, VXSI_ABYSS, 0);
        }
    }
}

bool vxsi_overlaps_body(const vxs_builder *builder, const vxsi_figure *piece) {
    const vxs_builder_options *options = &builder->options;
    const vxsi_extent cells = piece->cells;
    const vxsi_area area = {vxsi_cell_start(cells.min_x),
                            vxsi_cell_start(cells.min_z),
                            vxsi_cell_start(cells.max_x + 1),
                            vxsi_cell_start(cells.max_z + 1),
                            NULL,
                            options->groups ? options->groups : UINT32_MAX};
    body_search search = {piece, false};
    if (options->bodies)
        vxsi_visit_area(options->bodies, &area, true, test_body, &search);
    return search.is_found;
}
