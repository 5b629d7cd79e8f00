// A flier's cache of tiles. Each is found by a hash of all that it was made from, so none is ever out of date, and
// instances share those that they have not changed.
#ifndef VXSI_ATLAS_H
#define VXSI_ATLAS_H

#include "flight/divide.h"
#include "world/map.h"

typedef struct vxsi_air_tile {
    vxsi_tile_place place;
    uint64_t key;
    uint32_t first_box;
    uint32_t era; // The latest in which it was known to be the tile of its place.
    int32_t loss; // See vxsi_gaps.
    vxsi_cut cuts[];
} vxsi_air_tile;

/// The body fits everywhere between its lattice points.
typedef struct vxsi_air_box {
    vxsi_lattice_box shape;
    vxsi_air_tile *tile;
    uint32_t first_link, link_count; // The boxes that share a face with it,
    uint32_t linked;                 // if this is still what vxsi_atlas_link would set.
    uint32_t label;                  // The search's. It may be left from an earlier one.
} vxsi_air_box;

typedef VXSI_ARRAY(uint32_t) vxsi_box_list;

typedef struct vxsi_atlas {
    const vxs_allocator *allocator;
    vxsi_map tiles; // By the two halves of their keys.
    VXSI_ARRAY(vxsi_air_box) boxes;
    vxsi_box_list links;
    uint32_t era;      // It passes whenever the space changes.
    uint64_t surveyed; // A measure of the work that has gone into tiles, in expansions of a box.
    size_t tile_bytes;
    vxsi_gaps gaps;
    vxsi_divider divider;
} vxsi_atlas;

/// The sides of a box in plan, in the order -x, +x, -z, +z.
enum { VXSI_SIDES = 4 };

void vxsi_atlas_make(const vxs_allocator *allocator, vxsi_atlas *atlas);
void vxsi_atlas_release(vxsi_atlas *atlas);
uint64_t vxsi_atlas_bytes(const vxsi_atlas *atlas);

/// Forgets all links, as other tiles may now lie side by side.
void vxsi_atlas_turn_era(vxsi_atlas *atlas);

/// The place must hold some of the space's lattice. NULL if there is no memory.
vxsi_air_tile *vxsi_atlas_tile(vxsi_atlas *atlas, const vxsi_space *space, vxsi_tile_place place);

/// Whether it is still the tile of its place.
bool vxsi_atlas_is_current(const vxsi_atlas *atlas, const vxsi_space *space, vxsi_air_tile *tile);

/// Appends the boxes of that grain and slack that have a point of `within`. False if there is no memory.
bool vxsi_atlas_gather(vxsi_atlas *atlas, const vxsi_space *space, uint32_t grain, int32_t slack,
                       vxsi_lattice_box within, vxsi_box_list *list);

/// Lists a box's links. Bit n of `coarse_sides` says that the tiles past side n of its own are coarse. False if there
/// is no memory.
bool vxsi_atlas_link(vxsi_atlas *atlas, const vxsi_space *space, uint32_t box, uint32_t coarse_sides);

VXSI_INLINE uint32_t vxsi_atlas_link_mark(const vxsi_atlas *atlas, uint32_t coarse_sides) {
    return atlas->era << VXSI_SIDES | coarse_sides;
}

#endif
