// What a world has besides its spans: zones, links and landmarks. They are kept as the bytes that its file has, which
// docs/format.md specifies, with an index over those.
//
// A zone's outline is cut into pieces, one for each square of 8 x 8 tiles that it reaches. Only a tile that the outline
// runs through has a bit for each cell. So a lookup reads one word, whatever the shape, and a vast zone is small.
#ifndef VXSI_ANNEX_H
#define VXSI_ANNEX_H

#include "voxspan/world.h"
#include "world/bytes.h"
#include "world/grid.h"
#include "world/image.h"
#include "world/table.h"

enum {
    VXSI_NAME_LIMIT = 255,
    VXSI_ZONE_TEXT_LIMIT = 65535,
    VXSI_ANNEX_ITEM_LIMIT = 1 << 16, // Each of zones, links and landmarks.
    VXSI_PIECE_SHIFT = VXSI_TILE_SHIFT + 3,
    VXSI_BOARD_BYTES = VXSI_TILE_SIDE * sizeof(uint32_t),
};

typedef struct vxsi_own_zone {
    vxs_zone_info info;
    int32_t bottom, top; // [bottom, top) in height steps; VXSI_ABYSS and VXSI_SKY for no limit.
    vxsi_extent cells;
} vxsi_own_zone;

typedef struct vxsi_zone_piece {
    int32_t x, z; // In squares.
    const vxsi_own_zone *zone;
    uint64_t whole, partial; // A bit a tile, row by row.
    const uint8_t *boards;   // For each partial tile, its rows as 32-bit words.
    bool is_last;            // In its square.
} vxsi_zone_piece;

/// One block, but for the table's slots.
typedef struct vxsi_annex {
    vxsi_source bytes;
    vxsi_own_zone *zones;
    vxs_link *links;
    vxs_landmark *landmarks;
    vxsi_zone_piece *pieces;
    uint32_t zone_count, link_count, landmark_count, piece_count;
    vxsi_table squares; // To the first of a square's pieces.
    size_t memory_bytes;
} vxsi_annex;

/// Checks and copies `bytes`, which are not empty. Fails with VXS_CORRUPT or VXS_NO_MEMORY.
vxs_status vxsi_annex_read(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_source bytes, vxsi_annex **out);

/// NULL is ignored.
void vxsi_annex_release(const vxs_allocator *allocator, const vxsi_annex *annex);

/// The first piece in the square of cell (x, z), or NULL. `annex` may be NULL.
VXSI_INLINE const vxsi_zone_piece *vxsi_annex_pieces(const vxsi_annex *annex, int32_t x, int32_t z) {
    return annex ? vxsi_table_find(&annex->squares, x >> VXSI_PIECE_SHIFT, z >> VXSI_PIECE_SHIFT) : NULL;
}

/// A piece's bit for the tile of cell (x, z).
VXSI_INLINE uint64_t vxsi_piece_tile(int32_t x, int32_t z) {
    return (uint64_t)1 << ((z >> VXSI_TILE_SHIFT & 7) * 8 + (x >> VXSI_TILE_SHIFT & 7));
}

/// `x` and `z` are cells of the piece's square.
VXSI_INLINE bool vxsi_piece_covers(const vxsi_zone_piece *piece, int32_t x, int32_t z) {
    const uint64_t tile = vxsi_piece_tile(x, z);
    if (!(piece->partial & tile))
        return piece->whole & tile;
    const uint8_t *board = piece->boards + __builtin_popcountll(piece->partial & (tile - 1)) * VXSI_BOARD_BYTES;
    return board[(z & (VXSI_TILE_SIDE - 1)) * 4 + (x & (VXSI_TILE_SIDE - 1)) / 8] >> (x & 7) & 1;
}

#endif
