// The heights at which a body fits over each square of a tile. A fine tile's squares are cells, and a coarse tile's
// are blocks of 8 x 8 cells, with the heights that suit all of those.
#ifndef VXSI_GAPS_H
#define VXSI_GAPS_H

#include "flight/space.h"

enum {
    VXSI_FINE = 0, // A square is 1 << grain cells wide.
    VXSI_COARSE = VXSI_BLOCK_SHIFT,
    VXSI_GAPS_SIDE = VXSI_TILE_SIDE + 2, // A tile, and one square all round it.
};

/// In tiles of its own grain.
typedef struct vxsi_tile_place {
    int32_t x, z;
    uint32_t grain;
    int32_t slack; // Steps; see divide.h.
} vxsi_tile_place;

/// Heights of the feet in steps, from `low` up to but not including `high`.
typedef struct vxsi_range {
    int32_t low, high;
} vxsi_range;

/// One square's ranges in the pool, lowest first. Squares that are alike often share them.
typedef struct vxsi_ranges {
    uint32_t first, count;
} vxsi_ranges;

/// All zero is ready, once it has an allocator.
typedef struct vxsi_gaps {
    const vxs_allocator *allocator;
    VXSI_ARRAY(vxsi_range) pool;
    VXSI_ARRAY(vxsi_ranges) wide;  // The squares within the body's reach of `squares`.
    VXSI_ARRAY(vxsi_range) hulls;  // For a coarse tile: those ranges of a block that suit any of its cells,
    VXSI_ARRAY(uint32_t) hulls_at; // and where they start, by the squares of `wide`.
    vxsi_ranges squares[VXSI_GAPS_SIDE * VXSI_GAPS_SIDE];
    // For a coarse tile: the most steps by which a range is shorter at one end than a cell's. INT32_MAX if a way may
    // have been lost altogether.
    int32_t loss;
    bool lacks_memory;
} vxsi_gaps;

VXSI_INLINE vxsi_extent vxsi_tile_cells(vxsi_tile_place place) {
    return vxsi_square_cells(place.x, place.z, VXSI_TILE_SHIFT + place.grain);
}

/// In squares. A coarse one always looks at its neighbours, so that it notices a way that opens on its border.
VXSI_INLINE int32_t vxsi_square_reach(const vxsi_space *space, uint32_t grain) {
    return grain == VXSI_FINE ? space->reach : (space->reach >> VXSI_COARSE) + 1;
}

/// All that a tile's gaps depend on.
VXSI_INLINE vxsi_extent vxsi_tile_surroundings(const vxsi_space *space, vxsi_tile_place place) {
    const int32_t margin = (vxsi_square_reach(space, place.grain) + 1) << place.grain;
    return vxsi_extent_common(vxsi_extent_grow(vxsi_tile_cells(place), margin), space->cells);
}

/// Sets `squares` and `loss`. Squares outside the world's bounds repeat those on its edge. False if there is no memory.
bool vxsi_gaps_find(vxsi_gaps *gaps, const vxsi_space *space, vxsi_tile_place place);

void vxsi_gaps_release(vxsi_gaps *gaps);

#endif
