// The links of a world or of an instance, with an index of their ends by tile. A set never changes, so it is shared.
#ifndef VXSI_LINKS_H
#define VXSI_LINKS_H

#include "base/count.h"
#include "voxspan/world.h"
#include "world/grid.h"
#include "world/table.h"

/// Lets only some factions take the links of one name.
typedef struct vxsi_link_gate {
    const char *name;
    uint32_t open_to;
} vxsi_link_gate;

typedef struct vxsi_link_end {
    vxsi_position at, other;
    uint32_t link;
    bool is_entry, is_exit;
    bool is_last; // In its tile.
} vxsi_link_end;

/// One block, but for the table's slots.
typedef struct vxsi_link_set {
    vxsi_count count;
    uint32_t end_count, gate_count;
    vxsi_link_end *ends;   // Two a link, tile by tile.
    const char **names;    // By link.
    vxsi_link_gate *gates; // In the order of their names, of which each comes once.
    vxsi_table tiles;      // To the first of a tile's ends.
    uint64_t hash;
    size_t bytes;
} vxsi_link_set;

/// Copies links, whose ends are in the grid's range, and gates, which it sorts. NULL if there is no memory.
const vxsi_link_set *vxsi_link_set_make(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_link *links,
                                        uint32_t link_count, vxsi_link_gate *gates, uint32_t gate_count);

/// NULL is ignored.
void vxsi_link_set_release(const vxs_allocator *allocator, const vxsi_link_set *set);

/// Whether no gate of `set`, which may be NULL, shuts the links of that name to all of `factions`.
bool vxsi_link_is_open(const vxsi_link_set *set, const char *name, uint32_t factions);

#endif
