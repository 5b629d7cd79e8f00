// The level ground under buildings.
#ifndef VXSI_PAD_H
#define VXSI_PAD_H

#include "terrain/landform.h"

struct vxsi_terrain;

typedef struct vxsi_pad {
    int32_t spot[3];
    float floor;                ///< The base's height over the radius.
    float mesa_edge, mesa_rise; ///< All of a pad is on a mesa, or none of it.
} vxsi_pad;

enum {
    VXSI_PADS_MOST = 24, ///< More than any area has in sight.
    VXSI_PAD_LEVELS = 5, ///< So many levels have them.
    VXSI_PAD_SIGHT = 96, ///< A pad changes nothing further off, in metres.
};

typedef struct vxsi_pads {
    vxsi_pad items[VXSI_PADS_MOST];
    int32_t count;
} vxsi_pads;

/// Adds a site's pad, unless they have it or are full.
void vxsi_pads_add(vxsi_pads *pads, const struct vxsi_terrain *terrain, vxs_point site);

/// In metres.
VXSI_INLINE vxsi_arrows vxsi_pad_way(const vxsi_pad *pad, vxsi_spots to) {
    const vxsi_spots way = {to.x - (uint32_t)pad->spot[0], to.y - (uint32_t)pad->spot[1],
                            to.z - (uint32_t)pad->spot[2]};
    return vxsi_spots_times(way, 1.0F / VXSI_METRE);
}

/// Makes columns on a pad level where the elevation bends between their nodes.
void vxsi_pads_settle(const vxsi_pads *pads, const struct vxsi_terrain *terrain, const vxsi_locales *places,
                      vxsi_reals fields[VXSI_FIELDS]);

/// The 2D pass, with its pads. `pads` may be NULL.
void vxsi_nodes_find(const struct vxsi_terrain *terrain, uint32_t level, const vxsi_pads *pads,
                     const vxsi_locales *places, vxsi_nodes *nodes);

#endif
