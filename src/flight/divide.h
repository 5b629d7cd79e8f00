// Dividing a tile's gaps into boxes, which are the leaves of a tree of cuts.
//
// The boxes need not cover a tile's `slack` along a floor or a ceiling, or a slope would take one for each cell.
// But they keep the middle of whatever two neighbouring gaps share, so they are joined wherever the gaps are.
#ifndef VXSI_DIVIDE_H
#define VXSI_DIVIDE_H

#include "flight/gaps.h"

/// What a cut is, if not along an axis.
enum { VXSI_CUT_BOX = VXSI_AXES, VXSI_CUT_SOLID };

/// The tree is stored depth first: the part below a cut's plane comes next.
typedef struct vxsi_cut {
    uint32_t kind : 3;   // An axis, or one of the above.
    uint32_t above : 29; // The part from the plane on.
    int32_t plane;       // On the lattice. For a box, its number in the tile.
} vxsi_cut;

/// A row of squares that are shut to the feet between two heights.
typedef struct vxsi_bar {
    vxsi_range shut;
    vxsi_range spare;      // The same with the heights that need no box.
    int16_t first, end, z; // Squares of the tile.
} vxsi_bar;

/// All zero is ready, once it has an allocator.
typedef struct vxsi_divider {
    const vxs_allocator *allocator;
    VXSI_ARRAY(vxsi_bar) bars; // A stack: those of each part that is being divided.
    VXSI_ARRAY(vxsi_cut) cuts;
    VXSI_ARRAY(vxsi_lattice_box) boxes;
    vxsi_tile_place place;
    float step; // A height step, in squares.
} vxsi_divider;

/// Sets `cuts` and `boxes`. False if there is no memory.
bool vxsi_divide(vxsi_divider *divider, const vxsi_space *space, vxsi_tile_place place, const vxsi_gaps *gaps);

void vxsi_divider_release(vxsi_divider *divider);

#endif
