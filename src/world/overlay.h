// What an instance lays over a static world: the tiles that differ. Queries read it through their view.
#ifndef VXSI_OVERLAY_H
#define VXSI_OVERLAY_H

#include "base/count.h"
#include "voxspan/world.h"
#include "world/image.h"
#include "world/links.h"
#include "world/map.h"

/// The part of a gate or a zone that lies in one tile.
typedef struct vxsi_volume {
    uint32_t rows[VXSI_TILE_SIDE]; // A bit a cell: row z has bit x, both from the tile's corner.
    int32_t bottom, top;           // [bottom, top) in height steps.
    uint32_t slot;                 // Its object's. A tile's volumes are in that order.
    uint32_t traits;               // A gate's layer and material.
    vxs_zone zone;                 // A zone's. The name lives as long as the tile.
} vxsi_volume;

/// A tile of 32 x 32 cells that an instance has changed. It never changes itself, so copies and snapshots share it.
typedef struct vxsi_change {
    const uint8_t *image; // As that of a region of 32 cells. NULL: the static spans stand.
    const vxsi_volume *gates, *zones;
    uint32_t gate_count, zone_count;
    int32_t x, z; // In tiles.
    // The box round the cells whose spans or gates may differ from the static world's, or that a zone sets apart from
    // others here. It may be VXSI_NO_EXTENT: a tile near a change has an image too, as calm looks three cells round.
    vxsi_extent touched;
    bool may_open; // False if it can only take steps away, as gates and air walls do.
    vxsi_count count;
    size_t bytes;
} vxsi_change;

/// An instance changes its own in place, so a view of it sees each edit at once. A snapshot's never changes.
typedef struct vxsi_overlay {
    vxsi_map tiles;                // To a vxsi_change. None lies in a region that is not loaded.
    vxsi_extent cells;             // A box that holds all those tiles, perhaps loosely; or VXSI_NO_EXTENT.
    const uint32_t *open_to;       // By a gate's slot: the factions that pass it.
    const vxs_material *materials; // Those that the world lacks, numbered on from its last.
    const vxsi_link_set *links;    // Held. NULL if it has neither links nor gates on them.
    uint32_t material_count;
    uint32_t gate_count;    // Over all tiles. Only whether it is 0 matters.
    uint32_t opening_count; // Of the tiles that `may_open`.
    uint64_t hash;          // Of all that differs, the gates' settings included. 0 if nothing does.
} vxsi_overlay;

/// The change in the tile that holds cell (x, z), or NULL.
VXSI_INLINE const vxsi_change *vxsi_overlay_change(const vxsi_overlay *overlay, int32_t x, int32_t z) {
    return vxsi_table_find(&overlay->tiles.table, x >> VXSI_TILE_SHIFT, z >> VXSI_TILE_SHIFT);
}

/// Whether the static spans of cell (x, z) have been replaced. `overlay` may be NULL.
VXSI_INLINE bool vxsi_overlay_hides(const vxsi_overlay *overlay, int32_t x, int32_t z) {
    const vxsi_change *change = overlay ? vxsi_overlay_change(overlay, x, z) : NULL;
    return change && change->image;
}

/// `x` and `z` are cells of the volume's tile.
VXSI_INLINE bool vxsi_volume_covers(const vxsi_volume *volume, int32_t x, int32_t z) {
    return volume->rows[z & (VXSI_TILE_SIDE - 1)] >> (x & (VXSI_TILE_SIDE - 1)) & 1;
}

VXSI_INLINE bool vxsi_volume_holds(const vxsi_volume *volume, int32_t x, int32_t height, int32_t z) {
    return volume->bottom <= height && height < volume->top && vxsi_volume_covers(volume, x, z);
}

#endif
