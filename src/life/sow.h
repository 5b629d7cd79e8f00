// The places that one growth's grid and noise offer in a tract, whatever the ground there is.
// Each cell offers one place. In each block of 2 × 2 cells one has rank 1, and in each of 4 × 4 one of those has
// rank 2: it is larger, and lasts as many levels longer.
#ifndef VXSI_SOW_H
#define VXSI_SOW_H

#include "life/life.h"

enum {
    VXSI_NOTCHES = 1024, ///< To a voxel.
    VXSI_RANK_MOST = 2,
    VXSI_FIRST_RANGE = 64, ///< Metres to which level 0 reaches at the default detail.
};

typedef struct vxsi_seed {
    uint64_t id, hash; ///< The hash's bits from 40 up are not used yet.
    int32_t u, v;      ///< In notches on the face.
    uint32_t rank;
} vxsi_seed;

typedef struct vxsi_sower {
    const vxs_growth *growth;
    uint64_t seed, name; ///< The latter is the start of its ids.
    uint32_t face;
    uint32_t last_level; ///< That has those of rank 0.
    uint32_t least_rank, most_rank;
    int32_t width;           ///< Of a cell, in notches,
    int32_t half_side;       ///< as are the cube's size
    int32_t low[2], high[2]; ///< and the tract's bounds.
    int32_t block[2];        ///< The next.
    vxsi_octave woods, glades;
} vxsi_sower;

/// False if the growth has no props at that level.
bool vxsi_sower_begin(vxsi_sower *sower, const vxsi_terrain *terrain, vxs_tract_key key, uint32_t growth);

/// Gives the next places, in order of id. 0 at the end.
uint32_t vxsi_sower_next(vxsi_sower *sower, vxsi_seed seeds[VXSI_SPOTS]);

/// Whether the place of a plant or a rock lies in a tract of its own face.
bool vxsi_seed_is_in(const vxsi_terrain *terrain, uint64_t id, vxs_tract_key key);

#endif
