// Where buildings stand: one in each cell of a grid on the cube, offset from its middle by a hash.
#ifndef VXSI_SITES_H
#define VXSI_SITES_H

#include "terrain/globe.h"

enum {
    VXSI_PAD_RADIUS = 26, ///< Metres of level ground round a site.
    VXSI_PAD_REACH = 56,  ///< Beyond this the ground is its own again. That is always inside the site's cell.
};

typedef struct vxsi_site_grid {
    uint64_t seed;
    int32_t cells; ///< Along an edge of the cube. 0 if there are no sites.
} vxsi_site_grid;

typedef struct vxsi_site {
    vxs_point up;
    double u, v;   ///< On its face, from -1 to 1.
    uint64_t name; ///< Its face and cell, in 48 bits.
    uint64_t hash;
} vxsi_site;

vxsi_site_grid vxsi_site_grid_make(const vxs_planet_def *def);

// These need a grid that has cells.

/// The cell along one axis of a place on a face, from -1 to 1. One that is beyond takes the last.
int32_t vxsi_site_grid_cell(const vxsi_site_grid *grid, double along);

vxsi_site vxsi_site_of_cell(const vxsi_site_grid *grid, uint32_t face, int32_t u, int32_t v);

/// The only site whose pad may reach a place on a face.
VXSI_INLINE vxsi_site vxsi_site_near(const vxsi_site_grid *grid, uint32_t face, double u, double v) {
    return vxsi_site_of_cell(grid, face, vxsi_site_grid_cell(grid, u), vxsi_site_grid_cell(grid, v));
}

/// `up` has length 1.
vxsi_site vxsi_site_nearest(const vxsi_site_grid *grid, vxs_point up);

#endif
