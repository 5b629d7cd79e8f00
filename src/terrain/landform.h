// The 2D pass: the weights of the landforms, and all else that changes slowly enough to be found on a coarse lattice.
#ifndef VXSI_LANDFORM_H
#define VXSI_LANDFORM_H

#include "terrain/broad.h"

/// Lengths are metres, heights count from the broad elevation, and weights run from 0 to 1.
typedef enum vxsi_field {
    VXSI_FIELD_ELEVATION,
    VXSI_FIELD_BASE,       ///< The height of hills, gullies and river beds.
    VXSI_FIELD_BUMPS,      ///< The height of the finest detail on that.
    VXSI_FIELD_CRAGS,      ///< The weight of the 3D noise in it.
    VXSI_FIELD_ROCK,       ///< The weight of rock country.
    VXSI_FIELD_OPEN,       ///< That of gentle land, dry or not.
    VXSI_FIELD_MESA_EDGE,  ///< The distance in from a mesa's cliff.
    VXSI_FIELD_MESA_RISE,  ///< Its height over the base.
    VXSI_FIELD_MESA_FLANK, ///< 0 in the middle of a butte or a ridge, which a hollow could cut through.
    VXSI_FIELD_DUNE_HEIGHT,
    VXSI_FIELD_DUNE_COSINE,
    VXSI_FIELD_DUNE_SINE,
    VXSI_FIELD_TUNNEL_SIDE,   ///< The distance from its middle, with a sign.
    VXSI_FIELD_TUNNEL_DEPTH,  ///< Of that, under the base.
    VXSI_FIELD_TUNNEL_RADIUS, ///< Below 0 where there is none.
    VXSI_FIELD_DEEP_SIDE,     ///< Likewise for a second maze of tunnels, which meets the first but never the sky.
    VXSI_FIELD_DEEP_DEPTH,
    VXSI_FIELD_DEEP_RADIUS,
    VXSI_FIELDS,
} vxsi_field;

/// What only the paint needs. There is one for each lane of a vector.
typedef enum vxsi_cover {
    VXSI_COVER_MOISTURE,  ///< Lush over 0.5, and dry under -0.5.
    VXSI_COVER_SNOW_LINE, ///< A height over the radius.
    VXSI_COVER_BARE,      ///< The weight of highland.
    VXSI_COVER_BED,       ///< That of a river's bed.
    VXSI_COVER_PATCHES,   ///< A noise, within about ±1.
    VXSI_COVER_CRESTS,    ///< As in vxsi_gullies.
    VXSI_COVER_FOLDS,     ///< Metres by which strata are lifted.
    VXSI_COVER_SAND,      ///< The weight of dunes. Down to -1 away from the coast, where beaches are narrow.
    VXSI_COVERS,
} vxsi_cover;

typedef struct vxsi_nodes {
    vxsi_reals fields[VXSI_FIELDS], covers[VXSI_COVERS];
} vxsi_nodes;

enum {
    VXSI_BASE_MOST = 52,    ///< VXSI_FIELD_BASE counts up to so much either way.
    VXSI_MESA_FAR = 64,     ///< VXSI_FIELD_MESA_EDGE keeps within this.
    VXSI_TUNNEL_NONE = -16, ///< The least radius.
    VXSI_CAVE_LEVELS = 3,   ///< So many levels have caves.
};

/// What a description comes to.
typedef struct vxsi_forms {
    vxsi_waves countries, rivers, hills, rills, mesas, moisture, patches, mazes[2], cave_depths, cave_widths;
    vxsi_wave dunes;
    float rock_from; ///< A value of `countries`.
    float hill_height, dune_height, mesa_height, ledges, river_width, cave_radius, caves, wetness, snow_line, sea_level;
    float lava; ///< 1 if volcanoes run with what is in the rivers' beds.
} vxsi_forms;

vxsi_forms vxsi_forms_make(const vxs_planet_def *def, const vxsi_broad *broad, uint64_t *seed);

/// The voxels from node to node of a level's lattice are 2 to this power.
VXSI_INLINE int32_t vxsi_node_shift(uint32_t level) {
    return level == 0 ? 2 : level <= 2;
}

/// Leaves out the octaves that the level cannot show.
void vxsi_forms_find(const vxsi_forms *forms, uint32_t level, const vxsi_locales *places, const vxsi_lie *lie,
                     vxsi_nodes *nodes);

#endif
