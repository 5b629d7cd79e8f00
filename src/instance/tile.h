// Building a changed tile from the static spans, its dug ground and the objects that reach it. What came before plays
// no part.
#ifndef VXSI_TILE_H
#define VXSI_TILE_H

#include "instance/column.h"
#include "instance/ground.h"

enum { VXSI_MEMBER_LIMIT = 1024 };

/// What each vxsi_change of an instance is the start of.
typedef struct vxsi_changed_tile {
    vxsi_change change;
    uint64_t hash;           // Summed over the columns that differ.
    const uint32_t *members; // The slots of the objects that are on and reach it, lowest first.
    uint32_t member_count;
} vxsi_changed_tile;

/// How many cells past its own a figure has an effect on tiles. Calm looks round, and so does sinking terrain.
VXSI_INLINE int32_t vxsi_figure_margin(const vxsi_figure *figure) {
    return vxsi_figure_is_volume(figure) ? 0 : VXSI_CALM_MASK + vxsi_role_is_terrain(figure->record.role);
}

/// Memory that is reused from tile to tile. All zero is ready.
typedef struct vxsi_tiler {
    vxsi_composer composer;
    const vxsi_dug_tile *ground; // Of the tile in hand. May be NULL.
    vxsi_columns before, after;
    vxsi_encoder encoder;
    VXSI_ARRAY(const vxsi_figure *) figures;
} vxsi_tiler;

void vxsi_tiler_release(const vxs_allocator *allocator, vxsi_tiler *tiler);

/// The tile's region is loaded, and it has members or dug ground near it. NULL if there is no memory.
const vxsi_changed_tile *vxsi_tile_build(const vxs_instance *instance, vxsi_tiler *tiler, int32_t x, int32_t z,
                                         const uint32_t *members, uint32_t member_count);

/// NULL is ignored.
void vxsi_tile_release(const vxs_allocator *allocator, const vxsi_changed_tile *tile);

#endif
