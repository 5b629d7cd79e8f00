// The work of one edit on one graph: some tiles are covered anew, and then they and their neighbours are linked.
#ifndef VXSI_MENDING_H
#define VXSI_MENDING_H

#include "nav/cover.h"
#include "nav/lens.h"

/// A gate's part in one changed tile.
typedef struct vxsi_gate_part {
    const vxsi_change *tile;
    const vxsi_volume *volume;
} vxsi_gate_part;

typedef struct vxsi_mending {
    vxsi_mends *mends;
    vxs_graph lens;
    vxsi_window window;
    vxsi_cover cover;
    VXSI_ARRAY(vxsi_gate_part) parts; // Those round the window's tile, by slot.
    VXSI_ARRAY(uint32_t) scratch;
    // The mend in hand. A rectangle's `first_portal` is an index here.
    VXSI_ARRAY(vxsi_mended_rect) rects;
    VXSI_ARRAY(vxsi_portal) portals;
    VXSI_ARRAY(uint32_t) numbers, gates;
    vxsi_joins joins;
} vxsi_mending;

VXSI_INLINE void vxsi_mending_clear(vxsi_mending *work) {
    work->rects.count = work->portals.count = work->numbers.count = work->gates.count = work->joins.count = 0;
}

// Each of these is false if there is no memory.

// mends.c

/// Gives the mend in hand that many new numbers. They are taken only if it is put in place next.
bool vxsi_numbers_choose(vxsi_mending *work, size_t count);

/// Puts the mend in hand in a tile's place, with the flags of `kind`; or, if that is NULL, gives the static tile back.
/// One that is not linked takes the numbers that were chosen for it.
bool vxsi_mend_put(vxsi_mending *work, int32_t x, int32_t z, const vxsi_mend *kind);

// mend_cover.c

/// Covers a tile anew, and leaves it unlinked.
bool vxsi_mend_cover(vxsi_mending *work, int32_t x, int32_t z);

// mend_link.c

/// Leads a tile's portals to the rectangles that its neighbours now have.
bool vxsi_mend_link(vxsi_mending *work, int32_t x, int32_t z);

// mend_extras.c

/// Makes the next extras, with their shores, if the graph has any.
bool vxsi_extras_begin(vxsi_mends *mends, const vxsi_overlay *overlay);

/// Gives them their jumps, once the lens has its rectangles.
bool vxsi_extras_end(vxsi_mending *work, const vxsi_overlay *overlay, const vxsi_extent *boxes, size_t count);

/// NULL is ignored.
void vxsi_extras_release(const vxs_graph *graph, const vxsi_extras *extras);

// mend_gates.c

/// Makes the filled window's floors differ wherever they are not equally deep in every gate.
bool vxsi_gates_paint(vxsi_mending *work);

/// Appends the list of gates that a floor of that window is near, and gives where it starts: 0 if it is empty.
bool vxsi_gates_list(vxsi_mending *work, const vxsi_floor *floor, uint32_t *first);

#endif
