// A heightmap, drawn square by square with no triangles made. It leaves the tops that its triangles would.
#ifndef VXSI_TERRAIN_H
#define VXSI_TERRAIN_H

#include "bake/canvas.h"
#include "bake/soup.h"
#include "voxspan/scene.h"
#include "world/extent.h"

/// Lengths are snapped units, not yet rounded. Pairs are x, then z.
typedef struct vxsi_terrain {
    const uint16_t *samples;
    int32_t counts[2];
    double origin[2], spacing[2];
    double low, rise; // A sample's height is low + rise * sample.
    int32_t hole;     // -1 for none.
    uint32_t material;
    vxsi_extent cells;
} vxsi_terrain;

vxs_status vxsi_terrain_make(const vxsi_soup *soup, const vxs_heightmap *map, uint32_t index, vxsi_terrain *terrain,
                             vxs_error *error);

/// In snapped units; infinite if all is holes.
double vxsi_terrain_lowest(const vxsi_terrain *terrain);

/// Of the squares that reach `cells`, which some do.
uint64_t vxsi_terrain_hash(const vxsi_terrain *terrain, vxsi_extent cells, uint64_t seed);

/// Draws it, solid down to `base`, on a canvas whose first cell is (x, z). False if there is no memory.
bool vxsi_terrain_draw(const vxsi_terrain *terrain, const vxsi_slopes *slopes, int32_t base, int32_t x, int32_t z,
                       vxsi_canvas *canvas);

#endif
