#include "building/support.h"

#include "base/heap.h"
#include "building/contact.h"

/// A node is an object's slot, or this plus the number of a deed.
enum { FIRST_DEED = VXSI_OBJECT_LIMIT };

/// Their addresses are what is known of a node.
static const char SEEN, HELD, LOOSE;

typedef struct survey {
    vxs_builder *builder;
    size_t arrivals; // The deeds that count. 0: it is of the instance as it is.
    size_t limit;    // The most nodes that one search may see.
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

/// For a piece that bears others. All that one search sees are joined, and so share its answer.
static bool search_from(survey *self, uint32_t node) {
    if (state_of(self, node))
        return state_of(self, node) == &HELD;
    self->open.count = self->seen.count = 0;
    reach(self, node);
    bool is_held = false;
    while (!is_held && self->open.count && self->seen.count <= self->limit && self->builder->status == VXS_OK)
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

/// What hung already, because it was placed under other rules, stays.
static void bring_down(survey *after) {
    vxs_builder *builder = after->builder;
    survey before = {builder, 0, SIZE_MAX, .states = vxsi_map_empty()};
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
    survey after = {builder, builder->deeds.count, VXSI_SUPPORT_LIMIT, .states = vxsi_map_empty()};
    bool stands = true;
    for (uint32_t index = 0; stands && index < after.arrivals; index++) {
        const vxsi_deed *deed = &builder->deeds.items[index];
        stands = !deed->after || deed->is_wreck || is_supported(&after, FIRST_DEED + index);
    }
    after.limit = SIZE_MAX;
    if (stands)
        bring_down(&after);
    release_survey(&after);
    return stands;
}
