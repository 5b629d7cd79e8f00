// From a planet's description to its voxels. Each result depends only on the place and the level that it is asked for,
// never on what else is asked with it: that is why tracts, which are made alone, fit together.
#ifndef VXSI_TERRAIN_H
#define VXSI_TERRAIN_H

#include "base/count.h"
#include "terrain/column.h"
#include "terrain/crumb.h"

/// It never changes, so threads share it.
typedef struct vxsi_terrain {
    vxsi_count count;
    vxs_allocator allocator;
    vxs_planet_def def;
    vxsi_globe globe;
    vxsi_broad broad;
    vxsi_forms forms;
    vxsi_details details;
    vxsi_waves grains; ///< The paint's own noise.
} vxsi_terrain;

/// Checks a description. Its maker has the first hold.
vxs_status vxsi_terrain_create(const vxs_planet_def *def, const vxs_allocator *allocator, vxsi_terrain **terrain,
                               vxs_error *error);
void vxsi_terrain_release(const vxsi_terrain *terrain);

enum { VXSI_SPOTS = 256 };

/// Points of the planet's radius; see vxsi_globe_spot. Whole vectors are read, so all of it must have been set once.
typedef struct vxsi_spot_batch {
    int32_t x[VXSI_SPOTS], y[VXSI_SPOTS], z[VXSI_SPOTS];
    float elevations[VXSI_SPOTS]; ///< The broad one: metres from the radius to VXSI_SHELL_MIDDLE.
    uint32_t count;
} vxsi_spot_batch;

/// Eight of them.
VXSI_INLINE vxsi_spots vxsi_spots_of(const vxsi_spot_batch *spots, uint32_t first) {
    return (vxsi_spots){*(const vxsi_words *)&spots->x[first], *(const vxsi_words *)&spots->y[first],
                        *(const vxsi_words *)&spots->z[first]};
}

/// Sets the `elevations`.
void vxsi_terrain_elevate(const vxsi_terrain *terrain, vxsi_spot_batch *spots);

/// Likewise for one direction.
float vxsi_terrain_elevation(const vxsi_terrain *terrain, vxs_point direction);

/// The nodes round an area, which are 2^`shift` columns apart. The first is (u, v), and they run along u first.
typedef struct vxsi_node_grid {
    int32_t shift, u, v, width, depth;
} vxsi_node_grid;

enum { VXSI_NODES_ROOM = VXSI_AREA_COLUMNS_MOST + 2 * VXSI_AREA_SIDE_MOST };

/// One thread's working memory, which starts as zeros. It holds the 2D pass over the area that was filled last.
typedef struct vxsi_terrain_scratch {
    vxsi_area area;
    vxsi_node_grid lattice;

    float fields[VXSI_FIELDS][VXSI_NODES_ROOM], covers[VXSI_NODES_ROOM][VXSI_COVERS];
    float grounds[VXSI_NODES_ROOM], piles[VXSI_NODES_ROOM]; ///< By column.
    uint8_t crumb_room[VXSI_STACK_BYTES(VXSI_CRUMB_SIGHT * VXSI_CRUMB_SIGHT)];
} vxsi_terrain_scratch;

/// Generates an area that lies on its face, into a stack that is fresh from vxsi_stack_make. It writes few layers
/// beyond those that it must, and none below -4.
void vxsi_terrain_fill(const vxsi_terrain *terrain, vxsi_terrain_scratch *scratch, const vxsi_area *area,
                       vxsi_stack *stack);

/// Its plain twin, which skips no work: it writes the whole shell.
void vxsi_terrain_fill_plainly(const vxsi_terrain *terrain, vxsi_terrain_scratch *scratch, const vxsi_area *area,
                               vxsi_stack *stack);

/// Points in the ground or on it, and what they are made of.
typedef struct vxsi_paint_batch {
    vxsi_spot_batch spots;              ///< With their elevations.
    float u[VXSI_SPOTS], v[VXSI_SPOTS]; ///< In columns from the least corner of the scratch's area. They may be off it.
    float layers[VXSI_SPOTS];           ///< In metres.
    float uprights[VXSI_SPOTS];         ///< The ground's normal along up, from -1 to 1.
    // The results, as in a `vxs_ground_vertex`.
    uint8_t first_materials[VXSI_SPOTS], second_materials[VXSI_SPOTS], blends[VXSI_SPOTS], tints[VXSI_SPOTS];
    uint8_t lights[VXSI_SPOTS];
} vxsi_paint_batch;

void vxsi_terrain_paint(const vxsi_terrain *terrain, const vxsi_terrain_scratch *scratch, vxsi_paint_batch *batch);

#endif
