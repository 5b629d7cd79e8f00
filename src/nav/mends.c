// Keeping one instance's mends of one graph in step with its edits.
#include "base/mix.h"
#include "base/status.h"
#include "nav/mending.h"

static void release_mend(const vxs_allocator *allocator, const vxsi_mend *mend) {
    if (mend && vxsi_count_drop(&mend->count))
        vxsi_release(allocator, (void *)mend);
}

static uint32_t chunk_of(const vxsi_mends *mends, uint32_t number) {
    return (number - mends->graph->rect_count) / VXSI_CHUNK_RECTS;
}

/// Leads a mend's chunks to it. NULL is ignored here and in the next.
static void point_chunks(vxsi_mends *mends, const vxsi_mend *mend) {
    for (uint32_t first = 0; mend && mend->is_rebuilt && first < mend->rect_count; first += VXSI_CHUNK_RECTS)
        mends->chunks.items[chunk_of(mends, mend->numbers[first])] = (vxsi_chunk){mend, first};
}

static void free_chunks(vxsi_mends *mends, const vxsi_mend *mend) {
    for (uint32_t first = 0; mend && mend->is_rebuilt && first < mend->rect_count; first += VXSI_CHUNK_RECTS) {
        mends->chunks.items[chunk_of(mends, mend->numbers[first])] = (vxsi_chunk){NULL, mends->free_chunk};
        mends->free_chunk = chunk_of(mends, mend->numbers[first]);
    }
}

bool vxsi_numbers_choose(vxsi_mending *work, size_t count) {
    enum { CHUNK_LIMIT = (1 << 28) / VXSI_CHUNK_RECTS };
    vxsi_mends *mends = work->mends;
    const vxs_allocator *allocator = &work->lens.allocator;
    const size_t chunks = (count + VXSI_CHUNK_RECTS - 1) / VXSI_CHUNK_RECTS;
    work->numbers.count = 0;
    if (mends->chunks.count + chunks > CHUNK_LIMIT || !vxsi_array_reserve(allocator, &work->numbers, count) ||
        !vxsi_array_reserve(allocator, &mends->chunks, mends->chunks.count + chunks))
        return false;
    for (uint32_t *next = &mends->free_chunk; work->numbers.count < count; next = &mends->chunks.items[*next].first) {
        if (*next == VXSI_NONE) {
            *next = (uint32_t)mends->chunks.count++;
            mends->chunks.items[*next] = (vxsi_chunk){NULL, VXSI_NONE};
        }
        for (uint32_t index = 0; index < VXSI_CHUNK_RECTS && work->numbers.count < count; index++)
            work->numbers.items[work->numbers.count++] = work->lens.rect_count + *next * VXSI_CHUNK_RECTS + index;
    }
    return true;
}

static void *append(uint8_t **room, const void *items, size_t bytes) {
    void *start = bytes ? memcpy(*room, items, bytes) : *room;
    *room += bytes;
    return start;
}

/// One block holds the mend in hand.
static vxsi_mend *pack_mend(const vxsi_mending *work, const vxsi_mend *kind) {
    static const vxsi_portal padding[VXSI_PORTAL_PADDING];
    const size_t rects = work->rects.count, portal_bytes = work->portals.count * sizeof(vxsi_portal);
    const size_t bytes = sizeof(vxsi_mend) + rects * (sizeof(vxsi_mended_rect) + 2 * sizeof(uint32_t)) + portal_bytes +
                         sizeof padding + work->joins.count * sizeof(vxsi_join) + work->gates.count * sizeof(uint32_t);
    vxsi_mend *mend = vxsi_allocate(&work->lens.allocator, bytes, 1);
    if (!mend)
        return NULL;
    *mend = (vxsi_mend){.count = {1},
                        .is_rebuilt = kind->is_rebuilt,
                        .is_linked = kind->is_linked,
                        .rect_count = (uint32_t)rects,
                        .join_count = (uint32_t)work->joins.count,
                        .gate_count = (uint32_t)work->gates.count,
                        .edit = work->mends->edit,
                        .bytes = bytes};
    uint8_t *room = (uint8_t *)mend->rects;
    append(&room, work->rects.items, rects * sizeof(vxsi_mended_rect));
    append(&room, work->portals.items, portal_bytes);
    append(&room, padding, sizeof padding);
    mend->joins = append(&room, work->joins.items, work->joins.count * sizeof(vxsi_join));
    mend->gates = append(&room, work->gates.items, work->gates.count * sizeof(uint32_t));
    mend->numbers = append(&room, work->numbers.items, rects * sizeof(uint32_t));
    uint32_t *boxes = (uint32_t *)room;
    mend->boxes = boxes;
    _Static_assert(sizeof(vxsi_mended_rect) % sizeof(vxsi_portal) == 0, "portals are counted from their rectangle");
    for (size_t index = 0; index < rects; index++) {
        boxes[index] = vxsi_rect_box(&mend->rects[index].rect);
        mend->rects[index].rect.first_portal += (uint32_t)((rects - index) * sizeof *mend->rects / sizeof(vxsi_portal));
    }
    return mend;
}

static const vxsi_mend *swap_mend(vxsi_mends *mends, int32_t x, int32_t z, const vxsi_mend *mend) {
    const vxsi_mend *before = vxsi_map_set(&mends->tiles, x, z, mend);
    mends->mend_bytes += (mend ? mend->bytes : 0) - (before ? before->bytes : 0);
    point_chunks(mends, mend);
    return before;
}

bool vxsi_mend_put(vxsi_mending *work, int32_t x, int32_t z, const vxsi_mend *kind) {
    vxsi_mends *mends = work->mends;
    const vxs_allocator *allocator = &work->lens.allocator;
    if (!vxsi_map_reserve(allocator, &mends->tiles, (size_t)mends->tiles.count + 1) ||
        !vxsi_array_reserve(allocator, &mends->swaps, mends->swaps.count + 1))
        return false;
    const vxsi_mend *mend = kind ? pack_mend(work, kind) : NULL;
    if (kind && !mend)
        return false;
    const uint64_t taken = mend ? 2 * mend->rect_count + mend->is_rebuilt : 0;
    mends->edition = vxsi_hash_mix(vxsi_hash_mix(mends->edition, vxsi_place(x, z)), taken);
    const bool renumbers = !mend || !mend->is_linked;
    for (uint32_t first = 0; mend && renumbers && first < mend->rect_count; first += VXSI_CHUNK_RECTS)
        mends->free_chunk = mends->chunks.items[mends->free_chunk].first;
    mends->swaps.items[mends->swaps.count++] = (vxsi_swap){x, z, swap_mend(mends, x, z, mend), mend, renumbers};
    return true;
}

static void finish(vxsi_follower *follower, bool keeps) {
    vxsi_mends *mends = (vxsi_mends *)follower;
    const vxs_allocator *allocator = &mends->graph->allocator;
    while (mends->swaps.count) {
        const vxsi_swap swap = mends->swaps.items[--mends->swaps.count];
        if (!keeps)
            swap_mend(mends, swap.x, swap.z, swap.before);
        if (swap.renumbers)
            free_chunks(mends, keeps ? swap.before : swap.after);
        release_mend(allocator, keeps ? swap.before : swap.after);
    }
    mends->edition += !keeps; // An edit that is undone leaves the free numbers in another order.
    vxsi_extras_release(mends->graph, keeps ? mends->extras : mends->next_extras);
    mends->extras = keeps ? mends->next_extras : mends->extras;
    mends->next_extras = NULL;
    vxsi_release(allocator, mends->swaps.items);
    mends->swaps.items = NULL;
    mends->swaps.capacity = 0;
}

/// Whether a tile lies so near a change that its static rectangles may be wrong.
static bool is_near_change(const vxsi_mending *work, int32_t x, int32_t z) {
    const vxsi_extent cells =
        vxsi_extent_grow(vxsi_square_cells(x, z, VXSI_TILE_SHIFT), vxsi_graph_margin(&work->lens));
    const vxsi_extent tiles = vxsi_extent_squares(cells, VXSI_TILE_SHIFT);
    for (int32_t row = tiles.min_z; row <= tiles.max_z; row++) {
        for (int32_t column = tiles.min_x; column <= tiles.max_x; column++) {
            const vxsi_change *change = vxsi_table_find(&work->lens.view.overlay->tiles.table, column, row);
            if (change && vxsi_extents_overlap(change->touched, cells))
                return true;
        }
    }
    return false;
}

/// A change's `touched` may have moved anywhere in the tiles of the box, so all round those are looked at.
static bool cover_round(vxsi_mending *work, vxsi_extent box) {
    const int32_t margin = vxsi_graph_margin(&work->lens), within = VXSI_TILE_SIDE - 1;
    const vxsi_extent whole = {box.min_x & ~within, box.min_z & ~within, box.max_x | within, box.max_z | within};
    const vxsi_extent tiles = vxsi_extent_squares(vxsi_extent_grow(whole, margin), VXSI_TILE_SHIFT);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_mend *mend = vxsi_graph_mend(&work->lens, x, z);
            const bool is_rebuilt = mend && mend->is_rebuilt;
            if (is_rebuilt && mend->edit == work->mends->edit)
                continue;
            if (!is_near_change(work, x, z)) {
                if (is_rebuilt && !vxsi_mend_put(work, x, z, NULL))
                    return false;
                continue;
            }
            const bool is_dirty =
                vxsi_extents_overlap(vxsi_extent_grow(box, margin), vxsi_square_cells(x, z, VXSI_TILE_SHIFT));
            if ((!is_rebuilt || is_dirty) && !vxsi_mend_cover(work, x, z))
                return false;
        }
    }
    return true;
}

static bool link_round(vxsi_mending *work, int32_t x, int32_t z) {
    for (uint32_t way = 0; way <= VXSI_WAYS; way++) {
        const int32_t next_x = x + (way < VXSI_WAYS ? vxsi_way_x(way) : 0);
        const int32_t next_z = z + (way < VXSI_WAYS ? vxsi_way_z(way) : 0);
        const vxsi_mend *mend = vxsi_graph_mend(&work->lens, next_x, next_z);
        if (!(mend && mend->is_linked && mend->edit == work->mends->edit) && !vxsi_mend_link(work, next_x, next_z))
            return false;
    }
    return true;
}

static bool prepare(vxsi_follower *follower, const vxsi_overlay *overlay, const vxsi_extent *boxes, size_t count) {
    vxsi_mending work = {.mends = (vxsi_mends *)follower};
    const vxs_allocator *allocator = &work.mends->graph->allocator;
    vxsi_lens_make(work.mends->graph, &work.lens);
    work.lens.mends = work.mends;
    work.mends->edit++;
    vxsi_overlay floated;
    bool has_memory = vxsi_extras_begin(work.mends, overlay);
    if (has_memory)
        work.lens.view.overlay = vxsi_lens_overlay(&work.lens, overlay, work.mends->next_extras, &floated);
    for (size_t index = 0; index < count && has_memory; index++)
        has_memory = cover_round(&work, boxes[index]);
    for (size_t index = 0, covered = work.mends->swaps.count; index < covered && has_memory; index++)
        has_memory = link_round(&work, work.mends->swaps.items[index].x, work.mends->swaps.items[index].z);
    has_memory = has_memory && vxsi_extras_end(&work, overlay, boxes, count);
    vxsi_window_release(allocator, &work.window);
    vxsi_cover_release(allocator, &work.cover);
    void *parts[] = {work.parts.items, work.rects.items, work.portals.items, work.numbers.items,
                     work.gates.items, work.joins.items, work.scratch.items};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(allocator, parts[part]);
    if (!has_memory)
        finish(follower, false);
    return has_memory;
}

static void release(vxsi_follower *follower) {
    vxsi_mends *mends = (vxsi_mends *)follower;
    const vxs_graph *graph = mends->graph;
    const vxsi_table *tiles = &mends->tiles.table;
    for (const vxsi_slot *slot = tiles->slots; slot <= tiles->slots + tiles->mask; slot++)
        release_mend(&graph->allocator, slot->value);
    vxsi_extras_release(graph, mends->extras);
    vxsi_map_release(&graph->allocator, &mends->tiles);
    vxsi_release(&graph->allocator, mends->chunks.items);
    vxsi_release(&graph->allocator, mends);
    vxsi_graph_release(graph);
}

static size_t count_bytes(const vxsi_follower *follower) {
    const vxsi_mends *mends = (const vxsi_mends *)follower;
    return sizeof *mends + mends->mend_bytes + vxsi_map_bytes(&mends->tiles) +
           mends->chunks.capacity * sizeof(vxsi_chunk) + (mends->extras ? mends->extras->bytes : 0);
}

static vxsi_follower *copy(const vxsi_follower *follower);

/// NULL if there is no memory.
static vxsi_mends *create_mends(const vxs_graph *graph) {
    static const vxsi_follower_type type = {prepare, finish, copy, release, count_bytes};
    vxsi_mends *mends = vxsi_allocate(&graph->allocator, 1, sizeof *mends);
    if (mends)
        *mends = (vxsi_mends){{&type, graph, NULL}, vxsi_graph_hold(graph), vxsi_map_empty(), .free_chunk = VXSI_NONE};
    return mends;
}

static vxsi_follower *copy(const vxsi_follower *follower) {
    const vxsi_mends *mends = (const vxsi_mends *)follower;
    const vxs_allocator *allocator = &mends->graph->allocator;
    vxsi_mends *made = create_mends(mends->graph);
    if (!made)
        return NULL;
    if (!vxsi_array_reserve(allocator, &made->chunks, mends->chunks.count) ||
        !vxsi_map_copy(allocator, &mends->tiles, &made->tiles)) {
        release(&made->follower);
        return NULL;
    }
    for (; made->chunks.count < mends->chunks.count; made->chunks.count++)
        made->chunks.items[made->chunks.count] = mends->chunks.items[made->chunks.count];
    const vxsi_table *tiles = &made->tiles.table;
    for (const vxsi_slot *slot = tiles->slots; slot <= tiles->slots + tiles->mask; slot++)
        if (slot->value)
            vxsi_count_hold(&((const vxsi_mend *)slot->value)->count);
    made->extras = mends->extras;
    if (made->extras)
        vxsi_count_hold(&made->extras->count);
    made->free_chunk = mends->free_chunk;
    made->edit = mends->edit;
    made->edition = mends->edition;
    made->mend_bytes = mends->mend_bytes;
    return &made->follower;
}

static bool catch_up(vxsi_mends *mends, const vxsi_overlay *overlay) {
    VXSI_ARRAY(vxsi_extent) boxes = {0};
    const vxsi_table *tiles = &overlay->tiles.table;
    bool has_memory = true;
    for (const vxsi_slot *slot = tiles->slots; slot <= tiles->slots + tiles->mask && has_memory; slot++) {
        const vxsi_change *change = slot->value;
        if (change && !vxsi_extent_is_empty(change->touched))
            has_memory = vxsi_array_push(&mends->graph->allocator, &boxes, change->touched);
    }
    has_memory = has_memory && prepare(&mends->follower, overlay, boxes.items, boxes.count);
    if (has_memory)
        finish(&mends->follower, true);
    vxsi_release(&mends->graph->allocator, boxes.items);
    return has_memory;
}

vxs_status vxs_instance_add_graph(vxs_instance *instance, const vxs_graph *graph, vxs_error *error) {
    const vxsi_state *state = vxsi_instance_state(instance);
    if (graph->world != state->world)
        return vxsi_fail(error, VXS_INVALID, "the graph is of another world than the instance; build one for that");
    if (vxsi_mends_find(state, graph))
        return VXS_OK;
    vxsi_mends *mends = create_mends(graph);
    if (mends && catch_up(mends, &state->overlay)) {
        vxsi_instance_add_follower(instance, &mends->follower);
        return VXS_OK;
    }
    if (mends)
        release(&mends->follower);
    return vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

void vxs_instance_remove_graph(vxs_instance *instance, const vxs_graph *graph) {
    vxsi_instance_remove_follower(instance, graph);
}
