#include "building/support.h"

#include "base/heap.h"
#include "base/status.h"
#include "building/contact.h"

#include <inttypes.h>

/// A node is an object's slot, or this plus the number of a deed.
enum { FIRST_DEED = VXSI_OBJECT_LIMIT };

/// Their addresses are what is known of a node.
static const char SEEN, HELD, LOOSE;

typedef struct survey {
    vxs_builder *builder;
    size_t arrivals; // The deeds that count. 0: it is of the instance as it is.
    vxsi_map states;
    vxsi_heap open;
    vxsi_slots seen, near, bearers;
} survey;

static void release_survey(survey *self) {
    const vxs_allocator *allocator = &self->builder->allocator;
    vxsi_map_release(allocator, &self->states);
    vxsi_release(allocator, self->open.items);
    vxsi_release(allocator, self->seen.items);
    vxsi_release(allocator, self->near.items);
    vxsi_release(allocator, self->bearers.items);
}

static const vxsi_figure *figure_of(const vxs_builder *builder, uint32_t node) {
    return node < FIRST_DEED ? vxsi_builder_figure(builder, node) : builder->deeds.items[node - FIRST_DEED].after;
}

static const char *state_of(const survey *self, uint32_t node) {
    return vxsi_table_find(&self->states.table, (int32_t)node, 0);
}

/// Lists the nodes that may touch a piece.
static void list_near(const survey *self, const vxsi_figure *piece, vxsi_slots *nodes) {
    vxs_builder *builder = self->builder;
    const vxsi_extent cells = vxsi_extent_grow(piece->cells, 1);
    vxsi_near_list(builder, cells, nodes);
    size_t kept = 0;
    for (size_t index = 0; index < nodes->count; index++)
        if (!self->arrivals || !vxsi_builder_takes_away(builder, nodes->items[index]))
            nodes->items[kept++] = nodes->items[index];
    nodes->count = kept;
    for (uint32_t index = 0; index < self->arrivals; index++) {
        const vxsi_figure *other = builder->deeds.items[index].after;
        if (other && vxsi_extents_overlap(other->cells, cells))
            vxsi_builder_has(builder, vxsi_array_push(&builder->allocator, nodes, FIRST_DEED + index));
    }
}

static void reach(survey *self, uint32_t node) {
    vxs_builder *builder = self->builder;
    if (!vxsi_builder_has(builder, vxsi_map_reserve(&builder->allocator, &self->states, self->states.count + 1) &&
                                       vxsi_array_reserve(&builder->allocator, &self->open, self->open.count + 1) &&
                                       vxsi_array_push(&builder->allocator, &self->seen, node)))
        return;
    vxsi_map_set(&self->states, (int32_t)node, 0, &SEEN);
    vxsi_heap_push(&self->open, (uint64_t)(figure_of(builder, node)->span.bottom - VXSI_ABYSS) << 32 | node);
}

/// True if the piece touches the ground, or a piece that is known to be supported. Else it reaches those that it
/// touches.
static bool expand(survey *self, const vxsi_figure *piece) {
    if (vxsi_touches_land(self->builder, piece))
        return true;
    list_near(self, piece, &self->near);
    for (size_t index = 0; index < self->near.count; index++) {
        const uint32_t node = self->near.items[index];
        const vxsi_figure *other = figure_of(self->builder, node);
        const char *state = state_of(self, node);
        if ((state && state != &HELD) || other->is_passable || !vxsi_touches_object(piece, other))
            continue;
        if (state || !other->type)
            return true;
        reach(self, node);
    }
    return false;
}

static bool may_go_on(const survey *self) {
    vxs_builder *builder = self->builder;
    if (builder->status == VXS_OK && self->states.count > self->arrivals &&
        self->states.count - self->arrivals > builder->options.support_limit)
        builder->status =
            vxsi_fail(builder->error, VXS_TOO_LARGE,
                      "the support of more than %" PRIu64
                      " pieces hangs on this; build or clear nearer the ground, or raise the builder's support_limit",
                      builder->options.support_limit);
    return builder->status == VXS_OK;
}

/// For a piece that bears others. All that one search sees are joined, and so share its answer.
static bool search_from(survey *self, uint32_t node) {
    if (state_of(self, node))
        return state_of(self, node) == &HELD;
    self->open.count = self->seen.count = 0;
    reach(self, node);
    bool is_held = false;
    while (!is_held && self->open.count && may_go_on(self))
        is_held = expand(self, figure_of(self->builder, (uint32_t)vxsi_heap_pop(&self->open)));
    for (size_t index = 0; index < self->seen.count; index++)
        vxsi_map_set(&self->states, (int32_t)self->seen.items[index], 0, is_held ? &HELD : &LOOSE);
    return is_held;
}

static bool is_supported(survey *self, uint32_t node) {
    const vxsi_figure *piece = figure_of(self->builder, node);
    if (!piece->is_passable)
        return search_from(self, node);
    if (vxsi_touches_land(self->builder, piece))
        return true;
    list_near(self, piece, &self->bearers);
    for (size_t index = 0; index < self->bearers.count; index++) {
        const vxsi_figure *other = figure_of(self->builder, self->bearers.items[index]);
        if (!other->is_passable && vxsi_touches_object(piece, other) &&
            (!other->type || search_from(self, self->bearers.items[index])))
            return true;
    }
    return false;
}

static bool has_node(const uint32_t *nodes, size_t count, uint32_t node) {
    while (count && nodes[count - 1] != node)
        count--;
    return count;
}

/// Lists the pieces that bear others and touch this one. False if an object that is no piece touches it too.
static bool list_bearers(survey *self, const vxsi_figure *piece, vxsi_slots *bearers) {
    list_near(self, piece, bearers);
    size_t kept = 0;
    bool is_aloft = true;
    for (size_t index = 0; index < bearers->count; index++) {
        const vxsi_figure *other = figure_of(self->builder, bearers->items[index]);
        if (other->is_passable || !vxsi_touches_object(piece, other))
            continue;
        is_aloft &= other->type != NULL;
        if (other->type)
            bearers->items[kept++] = bearers->items[index];
    }
    bearers->count = kept;
    return is_aloft;
}

/// If one piece in the air goes, and those that it touched are joined by a short way round, each of them is as
/// supported as it was. Then none need be followed to the ground, which may be far.
static void spare_detour(survey *after) {
    enum { MOST_PIECES = 64 };
    vxs_builder *builder = after->builder;
    const vxsi_figure *gone = builder->deeds.items[0].before;
    if (builder->gone.count != 1 || !gone || !gone->type || !list_bearers(after, gone, &after->bearers) ||
        !after->bearers.count || vxsi_touches_land(builder, gone))
        return;
    uint32_t joined[MOST_PIECES] = {after->bearers.items[0]}, count = 1, found = 1;
    for (uint32_t next = 0; next < count && count < MOST_PIECES && found < after->bearers.count; next++) {
        list_bearers(after, figure_of(builder, joined[next]), &after->near);
        for (size_t index = 0; index < after->near.count && count < MOST_PIECES; index++) {
            const uint32_t node = after->near.items[index];
            if (has_node(joined, count, node))
                continue;
            joined[count++] = node;
            found += has_node(after->bearers.items, after->bearers.count, node);
        }
    }
    if (found == after->bearers.count &&
        vxsi_builder_has(builder, vxsi_map_reserve(&builder->allocator, &after->states, after->states.count + count)))
        while (count)
            vxsi_map_set(&after->states, (int32_t)joined[--count], 0, &HELD);
}

/// What hung already, because it was placed under other rules, stays.
static void bring_down(survey *after) {
    vxs_builder *builder = after->builder;
    survey before = {builder, 0, .states = vxsi_map_empty()};
    for (size_t index = 0; index < builder->deeds.count && builder->status == VXS_OK; index++) {
        const vxsi_figure *gone = builder->deeds.items[index].before;
        if (!gone || !gone->type || gone->is_passable)
            continue;
        list_near(after, gone, &builder->near);
        for (size_t other = 0; other < builder->near.count; other++) {
            const uint32_t node = builder->near.items[other];
            const vxsi_figure *piece = figure_of(builder, node);
            if (node < FIRST_DEED && piece->type && vxsi_touches_object(gone, piece) && !is_supported(after, node) &&
                is_supported(&before, node))
                vxsi_draft_add(builder, (vxsi_deed){.kind = VXS_CHANGE_FELL, .id = vxsi_builder_id(builder, node)},
                               NULL);
        }
    }
    release_survey(&before);
}

bool vxsi_support_settle(vxs_builder *builder) {
    survey after = {builder, builder->deeds.count, .states = vxsi_map_empty()};
    bool stands = true;
    for (uint32_t index = 0; stands && index < after.arrivals; index++) {
        const vxsi_deed *deed = &builder->deeds.items[index];
        stands = !deed->after || deed->is_wreck || is_supported(&after, FIRST_DEED + index);
    }
    if (stands) {
        spare_detour(&after);
        bring_down(&after);
    }
    release_survey(&after);
    return stands;
}
