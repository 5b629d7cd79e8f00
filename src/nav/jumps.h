// Jumps between the centres of cells, kept by the tile that they start in. They name floors, so an edit needs only
// those near it found again.
#ifndef VXSI_JUMPS_H
#define VXSI_JUMPS_H

#include "base/jobs.h"
#include "nav/waypoint.h"

typedef struct vxsi_jump {
    vxsi_stance from, to;
    uint32_t rects[2]; // That held those when it was found. An edit may have given them other numbers since.
} vxsi_jump;

/// It never changes, so it is shared.
typedef struct vxsi_jump_list {
    vxsi_count count;
    int32_t x, z; // In tiles.
    uint32_t size;
    vxsi_jump items[];
} vxsi_jump_list;

typedef VXSI_ARRAY(vxsi_jump) vxsi_jump_array;

VXSI_INLINE size_t vxsi_jump_list_bytes(const vxsi_jump_list *list) {
    return sizeof *list + list->size * sizeof(vxsi_jump);
}

/// NULL if a tile has none.
VXSI_INLINE const vxsi_jump_list *vxsi_graph_jumps(const vxs_graph *graph, int32_t x, int32_t z) {
    const vxsi_jump_list *own = graph->mends ? vxsi_table_find(&graph->mends->extras->jumps.table, x, z) : NULL;
    return own ? own : vxsi_table_find(&graph->jumps.table, x, z);
}

// jumps.c

/// Fills a graph's table. Fails with VXS_NO_MEMORY or VXS_CANCELLED.
vxs_status vxsi_jumps_find(vxs_graph *graph, const vxs_runtime *runtime, vxsi_stage stage);

/// Fills `jumps`, which is empty, with the lists in which a lens differs from its graph: those of `old`, but near the
/// boxes. `overlay` is the instance's own. False if there is no memory; release it even then.
bool vxsi_jumps_follow(const vxs_graph *lens, const vxsi_overlay *overlay, const vxsi_extent *boxes, size_t count,
                       const vxsi_map *old, vxsi_map *jumps);

void vxsi_jumps_release(const vxs_allocator *allocator, vxsi_map *jumps);

// jump_search.c

vxsi_leap vxsi_leap_measure(const vxs_profile *profile);

/// Replaces `found` by the jumps that start in a tile. `real` reads the spans as the controller does. False if there
/// is no memory.
bool vxsi_jumps_search(const vxs_graph *graph, vxs_query *real, int32_t x, int32_t z, vxsi_jump_array *found);

/// Whether a character that is steered along a jump gets there.
bool vxsi_jump_is_made(const vxs_graph *graph, vxs_query *real, vxsi_jump jump);

#endif
