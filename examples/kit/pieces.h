// The kit's pieces. A house is made of squares of 4 m and storeys of 3 m, and each piece's lowest point is at y = 0.
#ifndef KIT_PIECES_H
#define KIT_PIECES_H

#include "model.h"

typedef void piece_maker(model *self);

/// These have their origin in the middle of a square. Stairs and roofs rise toward -z.
piece_maker make_foundation, make_floor, make_stairwell, make_stairs, make_roof, make_roof_corner;

/// These have it in the middle of a square's edge, which runs along x. Outdoors is toward +z.
piece_maker make_wall, make_doorway, make_window, make_fence, make_steps, make_rubble;

piece_maker make_table, make_chair, make_bed, make_barrel, make_splinters;

#endif
