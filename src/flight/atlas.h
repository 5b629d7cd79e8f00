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
    int32_t loss; // See vxsi_gaps.
    uint64_t era; // The latest in which it was known to be the tile of its place.
    vxsi_cut cuts[];
} vxsi_air_tile;

enum { VXSI_UNLINKED = INT32_MAX };

/// The body fits everywhere between its lattice points.
typedef struct vxsi_air_box {
    vxsi_lattice_box shape;
    vxsi_air_tile *tile;
    uint32_t first_link, link_count; // The boxes of its tile that share a face with it; VXSI_UNLINKED at first.
    uint32_t label;                  // The search's. It may be left from an earlier one.
} vxsi_air_box;

typedef VXSI_ARRAY(uint32_t) vxsi_box_list;

typedef struct vxsi_atlas {
    const vxs_allocator *allocator;
    vxsi_map tiles; // By the two halves of their keys.
    VXSI_ARRAY(vxsi_air_box) boxes;
    vxsi_box_list links;
    uint64_t era;      // It passes whenever the space changes.
    uint64_t surveyed; // A measure of the work that has gone into tiles, in expansions of a box.
    size_t tile_bytes;
    vxsi_gaps gaps;
    vxsi_divider divider;
} vxsi_atlas;

/// The lattice points that lie next to one face of a box. Faces 2n and 2n + 1 are the low and the high one of axis n.
VXSI_INLINE vxsi_lattice_box vxsi_box_beyond(vxsi_lattice_box box, int face) {
    const int axis = face / 2;
    box.low[axis] = face % 2 ? box.high[axis] : box.low[axis] - 1;
    box.high[axis] = box.low[axis] + 1;
    return box;
}

/// Whether a face lies on the border of the box's tile.
VXSI_INLINE bool vxsi_face_is_border(const vxsi_air_box *box, int face) {
    const int32_t plane = face % 2 ? box->shape.high[face / 2] : box->shape.low[face / 2];
    return face / 2 != VXSI_Y && !(plane & ((VXSI_TILE_SIDE << box->tile->place.grain) - 1));
}

void vxsi_atlas_make(const vxs_allocator *allocator, vxsi_atlas *atlas);
void vxsi_atlas_release(vxsi_atlas *atlas);
uint64_t vxsi_atlas_bytes(const vxsi_atlas *atlas);

/// The place must hold some of the space's lattice. NULL if there is no memory.
vxsi_air_tile *vxsi_atlas_tile(vxsi_atlas *atlas, const vxsi_space *space, vxsi_tile_place place);

/// Whether it is still the tile of its place.
bool vxsi_atlas_is_current(const vxsi_atlas *atlas, const vxsi_space *space, vxsi_air_tile *tile);

/// Appends the boxes of that grain and slack that have a point of `within`. False if there is no memory.
bool vxsi_atlas_gather(vxsi_atlas *atlas, const vxsi_space *space, uint32_t grain, int32_t slack,
                       vxsi_lattice_box within, vxsi_box_list *list);

/// Lists a box's links. False if there is no memory.
bool vxsi_atlas_link(vxsi_atlas *atlas, const vxsi_space *space, uint32_t box);

#endif
