// The movement rule, applied to every floor of a tile at once. A window is the tile and as wide a margin as its walls
// can matter in.
#ifndef VXSI_WINDOW_H
#define VXSI_WINDOW_H

#include "nav/graph.h"

/// A floor in a window.
typedef struct vxsi_pad {
    vxsi_gap gap;
    uint32_t next[VXSI_WAYS];     // The pad that a stride reaches, or VXSI_NONE.
    uint32_t rect;                // For vxsi_cover_tile; VXSI_NONE at first.
    int16_t x, z;                 // Cells from the tile's corner.
    uint8_t strides[VXSI_WAYS];   // Each a vxsi_stride.
    uint8_t wall_runs[VXSI_WAYS]; // Cells straight on to a wall that is within reach; else 0.
    uint16_t rooms[VXSI_WAYS];    // As vxsi_room_ahead; set only if `is_tight`.
    bool is_tight;                // A wall is too near.
    bool is_kept; // It is in the tile, and clear of walls or open to a step from a pad that may be kept.
} vxsi_pad;

/// All zero is ready.
typedef struct vxsi_window {
    VXSI_ARRAY(vxsi_pad) pads;   // By z, x and height.
    VXSI_ARRAY(uint32_t) starts; // By cell, and one more: its range in `pads`.
    VXSI_ARRAY(uint32_t) queue;  // Scratch, with room for every pad.
    int32_t x, z;                // The tile's corner, in cells.
    int32_t margin, side;
} vxsi_window;

/// Afterwards, a pad of the tile has a `next` exactly for the steps that the whole rule allows; so has a pad beside the
/// tile, for its step into it. False if there is no memory.
bool vxsi_window_fill(vxsi_window *window, const vxs_graph *graph, int32_t tile_x, int32_t tile_z);

void vxsi_window_release(const vxs_allocator *allocator, vxsi_window *window);

/// The cell's entry in `starts`.
VXSI_INLINE const uint32_t *vxsi_window_cell(const vxsi_window *window, int32_t x, int32_t z) {
    return &window->starts.items[(z + window->margin) * window->side + x + window->margin];
}

VXSI_INLINE bool vxsi_pad_is_in_tile(const vxsi_pad *pad) {
    return (uint32_t)(pad->x | pad->z) < VXSI_TILE_SIDE;
}

#endif
