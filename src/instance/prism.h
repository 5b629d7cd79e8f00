// A box or a cylinder as the bake would see it: a convex outline with snapped corners, and two heights.
#ifndef VXSI_PRISM_H
#define VXSI_PRISM_H

#include "instance/figure.h"
#include "world/grid.h"

enum { VXSI_CYLINDER_SIDES = 64 };

typedef struct vxsi_prism {
    int64_t x[VXSI_CYLINDER_SIDES], z[VXSI_CYLINDER_SIDES]; // Snapped units.
    uint32_t corners;
    vxsi_extent cells;
    int32_t bottom, top;
} vxsi_prism;

/// Fails with VXS_TOO_LARGE if the shape is too wide, or leaves the grid.
vxs_status vxsi_prism_make(const vxsi_grid *grid, const vxsi_record *record, vxsi_prism *prism, vxs_error *error);

/// Writes a row for each of the prism's: the cells whose inside it meets, or only those whose centre it holds.
void vxsi_prism_rows(const vxsi_prism *prism, bool by_centres, vxsi_row *rows);

#endif
