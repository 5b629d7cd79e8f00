// Ground that has been dug: columns that take the place of the static ones, before any object works on them.
#ifndef VXSI_GROUND_H
#define VXSI_GROUND_H

#include "bake/pile.h"
#include "voxspan/instance.h"
#include "world/overlay.h"

/// Those of one tile that differ from the static world's: one at least. It never changes, so copies share it.
typedef struct vxsi_dug_tile {
    vxsi_count count;
    size_t bytes;
    int32_t x, z;                    // In tiles.
    vxsi_extent cells;               // The box round them.
    uint32_t rows[VXSI_TILE_SIDE];   // A bit for each.
    uint16_t firsts[VXSI_TILE_SIDE]; // How many lie in the rows before.
    uint32_t span_count;
    const uint32_t *starts; // Where each one's spans begin, and the last one's end.
    vxsi_span spans[];
} vxsi_dug_tile;

/// A cell's column, if it is dug; else the two are left alone. `ground` may be NULL.
VXSI_INLINE void vxsi_ground_column(const vxsi_dug_tile *ground, uint32_t cell, const vxsi_span **spans,
                                    size_t *count) {
    const uint32_t row = ground ? ground->rows[cell / VXSI_TILE_SIDE] : 0, bit = 1U << cell % VXSI_TILE_SIDE;
    if (!(row & bit))
        return;
    const uint32_t *start =
        ground->starts + ground->firsts[cell / VXSI_TILE_SIDE] + __builtin_popcount(row & (bit - 1));
    *spans = ground->spans + start[0];
    *count = start[1] - start[0];
}

/// Whether a tile needs an image of its own, as dug ground lies in it or within the sight of its calm.
bool vxsi_ground_is_near(const vxs_instance *instance, int32_t x, int32_t z);

/// NULL is ignored.
void vxsi_ground_release(const vxs_allocator *allocator, const vxsi_dug_tile *ground);

/// Puts ground, or NULL, in the instance and its totals, and returns that before. A new place must have room.
const vxsi_dug_tile *vxsi_instance_swap_ground(vxs_instance *instance, int32_t x, int32_t z,
                                               const vxsi_dug_tile *ground);

/// Gives `copy`, which has none, all the instance's ground, but none of the tiles. False if there is no memory.
bool vxsi_grounds_share(const vxs_instance *instance, vxs_instance *copy);
void vxsi_grounds_release(vxs_instance *instance);

/// In each of `cells`, which lie in one tile, the spans of `before` make way for those of `after` if the two differ.
typedef struct vxsi_digging {
    vxsi_extent cells;
    const vxsi_columns *before, *after; // Of the whole tile.
    const vxs_material *materials;      // What their traits count in.
} vxsi_digging;

enum { VXSI_DIGGING_MATERIALS = 512 };

/// Memory that is reused from tile to tile of one batch. All zero is ready.
typedef struct vxsi_spade {
    vxsi_columns still; // The static ones.
    vxsi_pile pile;
    vxsi_spans spans;
    VXSI_ARRAY(uint32_t) starts;
    uint16_t numbers[VXSI_DIGGING_MATERIALS]; // The instance's, by the digging's materials.
} vxsi_spade;

void vxsi_spade_release(const vxs_allocator *allocator, vxsi_spade *spade);

#endif
