// Reading a graph as one instance has changed it.
//
// A tile near a change is covered anew, with rectangles that are numbered on from the static ones. In the tiles round
// it, the static rectangles by the border keep their numbers, and get a copy whose portals lead to the new ones.
#ifndef VXSI_LENS_H
#define VXSI_LENS_H

#include "instance/state.h"
#include "nav/graph.h"

typedef struct vxsi_mended_rect {
    vxsi_rect rect;
    uint32_t anchor; // A static main rectangle close by, whose landmarks serve for this one; or VXSI_NONE.
    uint32_t gates;  // The first of its own among the mend's; 0 if it is near none.
} vxsi_mended_rect;

/// What an instance has in place of one tile. It never changes, so copies and snapshots share it.
typedef struct vxsi_mend {
    vxsi_count count;
    bool is_rebuilt; // Else the static rectangles stand, but for those here.
    bool is_linked;  // Until then, the portals that leave the tile lead nowhere.
    uint32_t rect_count, join_count, gate_count;
    uint64_t edit; // That made it.
    size_t bytes;
    const uint32_t *numbers, *boxes; // By rectangle.
    const vxsi_join *joins;          // All that leave the tile's sheets, in the order of `from`.
    const uint32_t *gates;           // Lists from vxsi_gate_word, each ended by VXSI_NONE. The first is empty.
    vxsi_mended_rect rects[];
} vxsi_mend;

/// That a rectangle is near a gate or in it. Deeper is greater.
VXSI_INLINE uint32_t vxsi_gate_word(uint32_t slot, vxsi_gate_depth depth) {
    return 2 * slot + (depth == VXSI_IN_GATE);
}

enum { VXSI_CHUNK_RECTS = 32 };

/// New rectangles take their numbers a chunk at a time.
typedef struct vxsi_chunk {
    const vxsi_mend *mend; // NULL if it is free,
    uint32_t first;        // and then this is the next free chunk, not the first of the mend's rectangles in it.
} vxsi_chunk;

/// One step of an edit that may yet be undone.
typedef struct vxsi_swap {
    int32_t x, z;
    const vxsi_mend *before, *after;
    bool renumbers; // Else both have the same chunks.
} vxsi_swap;

/// What an instance changes of a graph that swims or jumps. Each edit makes a new one, which shares what it can.
typedef struct vxsi_extras {
    vxsi_count count;
    vxsi_map shores; // From each of the instance's tiles to a vxsi_shore.
    vxsi_map jumps;  // To the vxsi_jump_list that takes the place of the static one.
    bool has_deep_water;
    size_t bytes;
} vxsi_extras;

/// All that one instance has changed of one graph.
typedef struct vxsi_mends {
    vxsi_follower follower;
    const vxs_graph *graph; // Held.
    vxsi_map tiles;         // To a vxsi_mend.
    VXSI_ARRAY(vxsi_chunk) chunks;
    uint32_t free_chunk;
    uint64_t edit;
    uint64_t edition; // Sums up the edits so far, and so which rectangles have which numbers.
    size_t mend_bytes;
    VXSI_ARRAY(vxsi_swap) swaps;
    const vxsi_extras *extras; // Held. NULL unless the graph swims or jumps.
    vxsi_extras *next_extras;  // Those of the edit in hand.
} vxsi_mends;

/// Other threads may be counting the graph's holders, so that field is left out.
VXSI_INLINE void vxsi_lens_make(const vxs_graph *graph, vxs_graph *lens) {
    memcpy(lens, graph, offsetof(vxs_graph, count));
}

/// NULL if the graph has not been added to that instance.
VXSI_INLINE const vxsi_mends *vxsi_mends_find(const vxsi_state *state, const vxs_graph *graph) {
    const vxsi_follower *follower = state->followers;
    while (follower && follower->key != graph)
        follower = follower->next;
    return (const vxsi_mends *)follower;
}

VXSI_INLINE bool vxsi_graph_has_deep_water(const vxs_graph *graph) {
    return graph->float_depth && (graph->has_deep_water || (graph->mends && graph->mends->extras->has_deep_water));
}

/// What a graph reads of an instance. `room` may come to hold it.
VXSI_INLINE const vxsi_overlay *vxsi_lens_overlay(const vxs_graph *graph, const vxsi_overlay *overlay,
                                                  const vxsi_extras *extras, vxsi_overlay *room) {
    if (VXSI_LIKELY(!graph->float_depth))
        return overlay;
    *room = *overlay;
    room->tiles = extras->shores;
    return room;
}

/// Numbers, of rectangles and of sheets, may run so far past the static ones.
VXSI_INLINE size_t vxsi_graph_new_numbers(const vxs_graph *graph) {
    return graph->mends ? graph->mends->chunks.count * VXSI_CHUNK_RECTS : 0;
}

VXSI_INLINE const vxsi_mend *vxsi_graph_mend(const vxs_graph *graph, int32_t x, int32_t z) {
    return VXSI_LIKELY(!graph->mends) ? NULL : vxsi_table_find(&graph->mends->tiles.table, x, z);
}

VXSI_INLINE const vxsi_chunk *vxsi_graph_chunk(const vxs_graph *graph, uint32_t number) {
    VXSI_KNOWN(graph->mends);
    return &graph->mends->chunks.items[(number - graph->rect_count) / VXSI_CHUNK_RECTS];
}

VXSI_INLINE const vxsi_mended_rect *vxsi_graph_new_rect(const vxs_graph *graph, uint32_t number) {
    const vxsi_chunk *chunk = vxsi_graph_chunk(graph, number);
    return &chunk->mend->rects[chunk->first + (number - graph->rect_count) % VXSI_CHUNK_RECTS];
}

/// Whether a number, which may be from before an edit, is a rectangle's.
VXSI_INLINE bool vxsi_rect_is_live(const vxs_graph *graph, uint32_t number) {
    if (number < graph->rect_count) {
        const int32_t *corner = graph->rects[number].corner;
        const vxsi_mend *mend = vxsi_graph_mend(graph, corner[0] >> VXSI_TILE_SHIFT, corner[1] >> VXSI_TILE_SHIFT);
        return !mend || !mend->is_rebuilt;
    }
    if (number - graph->rect_count >= vxsi_graph_new_numbers(graph))
        return false;
    const vxsi_chunk *chunk = vxsi_graph_chunk(graph, number);
    return chunk->mend && chunk->first + (number - graph->rect_count) % VXSI_CHUNK_RECTS < chunk->mend->rect_count;
}

/// A rectangle, for all but its portals.
VXSI_INLINE const vxsi_rect *vxsi_graph_rect_shape(const vxs_graph *graph, uint32_t number) {
    return VXSI_LIKELY(number < graph->rect_count) ? &graph->rects[number] : &vxsi_graph_new_rect(graph, number)->rect;
}

/// The graph must have mends.
VXSI_INLINE const vxsi_rect *vxsi_mended_graph_rect(const vxs_graph *graph, uint32_t number) {
    if (number >= graph->rect_count)
        return &vxsi_graph_new_rect(graph, number)->rect;
    const vxsi_rect *rect = &graph->rects[number];
    const vxsi_mend *mend = vxsi_table_find(&graph->mends->tiles.table, rect->corner[0] >> VXSI_TILE_SHIFT,
                                            rect->corner[1] >> VXSI_TILE_SHIFT);
    for (uint32_t index = 0; mend && index < mend->rect_count; index++)
        if (mend->numbers[index] == number)
            return &mend->rects[index].rect;
    return rect;
}

VXSI_INLINE const vxsi_rect *vxsi_graph_rect(const vxs_graph *graph, uint32_t number) {
    return VXSI_LIKELY(!graph->mends) ? &graph->rects[number] : vxsi_mended_graph_rect(graph, number);
}

typedef struct vxsi_tile_rects {
    const uint32_t *numbers, *boxes;
    uint32_t count;
} vxsi_tile_rects;

/// `x` and `z` are in tiles.
VXSI_INLINE vxsi_tile_rects vxsi_graph_tile_rects(const vxs_graph *graph, int32_t x, int32_t z) {
    const vxsi_mend *mend = vxsi_graph_mend(graph, x, z);
    if (mend && mend->is_rebuilt)
        return (vxsi_tile_rects){mend->numbers, mend->boxes, mend->rect_count};
    const vxsi_tile *tile = vxsi_table_find(&graph->tile_table, x, z);
    if (!tile)
        return (vxsi_tile_rects){0};
    return (vxsi_tile_rects){graph->rect_of_box + tile->first_rect, graph->boxes + tile->first_rect, tile->rects};
}

typedef struct vxsi_tile_joins {
    const vxsi_join *items;
    uint32_t count;
} vxsi_tile_joins;

VXSI_INLINE vxsi_tile_joins vxsi_graph_tile_joins(const vxs_graph *graph, int32_t x, int32_t z) {
    const vxsi_mend *mend = vxsi_graph_mend(graph, x, z);
    if (mend)
        return (vxsi_tile_joins){mend->joins, mend->join_count};
    const vxsi_tile *tile = vxsi_table_find(&graph->tile_table, x, z);
    return tile ? (vxsi_tile_joins){graph->joins + tile->first_join, tile->joins} : (vxsi_tile_joins){0};
}

/// A new sheet is numbered as far past the static sheets as its first rectangle is past the static rectangles.
VXSI_INLINE uint32_t vxsi_new_sheet(const vxs_graph *graph, uint32_t first_rect) {
    return first_rect - graph->rect_count + graph->sheet_count;
}

/// Whether no shut gate refuses a step from one sheet to another, which is near a gate.
bool vxsi_gates_let_through(const vxs_graph *graph, uint32_t from, uint32_t to);

VXSI_INLINE bool vxsi_portal_is_open(const vxs_graph *graph, const vxsi_rect *rect, const vxsi_portal *portal) {
    return VXSI_LIKELY(!portal->is_gated) ||
           vxsi_gates_let_through(graph, rect->sheet, vxsi_graph_new_rect(graph, portal->to)->rect.sheet);
}

/// Whether its steps can be taken back. A shut gate lets a body out, but not in again.
VXSI_INLINE bool vxsi_portal_leads_back(const vxs_graph *graph, const vxsi_rect *rect, const vxsi_portal *portal) {
    return portal->two_way &&
           (VXSI_LIKELY(rect->sheet < graph->sheet_count) ||
            vxsi_gates_let_through(graph, vxsi_graph_rect_shape(graph, portal->to)->sheet, rect->sheet));
}

#endif
