// Sheets: connected floors of one material in one tile, with at most one in a column.
#ifndef VXSI_SHEET_H
#define VXSI_SHEET_H

#include "nav/window.h"

enum { VXSI_TILE_BLOCKS = VXSI_TILE_SIDE / VXSI_BLOCK_SIDE }; // Along a side.

/// One bit a cell, one word a row. The rows past the tile stay empty, so that any row can be shifted in.
typedef struct vxsi_bitboard {
    uint32_t rows[2 * VXSI_TILE_SIDE];
} vxsi_bitboard;

/// A sheet's floors are marked `on_sheet`, and its patches are listed in the window's `sheet`.
typedef struct vxsi_sheet {
    vxsi_bitboard free;        // Not in a rectangle yet.
    vxsi_bitboard east, south; // That edge is open both ways, to the sheet's own floor.
    int32_t cells;
} vxsi_sheet;

/// Floods from a patch's first kept floor, and takes the floors that it finds out of `kept`. `sheet` must have none
/// free. The window's `sheet` must have room for twice its patches.
void vxsi_sheet_spread(vxsi_window *window, uint32_t patch, vxsi_sheet *sheet);

#endif
