#include "terrain/sites.h"

#include "base/mix.h"

#include <math.h>

/// The share of its cell, along each axis, over which a site may lie.
static const double stray = 0.5;

/// Cells are skewed toward the cube's corners, so a site two cells off may be the nearest.
enum { SEARCH = 2 };

/// The coarsest tracts list every building.
enum { CELLS_MOST = 64 };

vxsi_site_grid vxsi_site_grid_make(const vxs_planet_def *def) {
    const double cells = def->sites.spacing > 0 ? fmax(def->radius * 1.5707963267948966 / def->sites.spacing, 1) : 0;
    return (vxsi_site_grid){vxsi_hash_mix(def->seed, 0x517E), (int32_t)fmin(cells, CELLS_MOST)};
}

int32_t vxsi_site_grid_cell(const vxsi_site_grid *grid, double along) {
    return vxsi_min(vxsi_max((int32_t)((along + 1) / 2 * grid->cells), 0), grid->cells - 1);
}

static double along_face(const vxsi_site_grid *grid, int32_t cell, uint64_t bits) {
    return 2 * (cell + 0.5 + stray * ((double)(bits & 0xFFFF) / 0xFFFF - 0.5)) / grid->cells - 1;
}

vxsi_site vxsi_site_of_cell(const vxsi_site_grid *grid, uint32_t face, int32_t u, int32_t v) {
    vxsi_site site = {.name = (uint64_t)face << 44 | (uint64_t)v << 22 | (uint64_t)u};
    site.hash = vxsi_hash_mix(grid->seed, site.name);
    site.u = along_face(grid, u, site.hash), site.v = along_face(grid, v, site.hash >> 16);
    site.up = vxsi_globe_direction(face, site.u, site.v);
    return site;
}

/// The cell along one axis of a face that is nearest to a direction, to within one.
static int32_t cell_toward(const vxsi_site_grid *grid, const int8_t axis[3], const int8_t up[3], vxs_point direction) {
    const double along = vxsi_axis_project(axis, direction), out = fmax(vxsi_axis_project(up, direction), fabs(along));
    int32_t low = 0, high = grid->cells - 1;
    while (low < high) {
        const int32_t middle = (low + high + 1) / 2;
        if (vxsi_globe_warp(2.0 * middle / grid->cells - 1) * out <= along)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

vxsi_site vxsi_site_nearest(const vxsi_site_grid *grid, vxs_point up) {
    const double furthest = fmax(fabs(up.x), fmax(fabs(up.y), fabs(up.z)));
    vxsi_site nearest = {0};
    double least = INFINITY;
    for (uint32_t face = 0; face < VXSI_FACES; face++) {
        const vxsi_face_axes *axes = &vxsi_faces[face];
        // No site is two cells' width from any point, and this difference grows no faster than 1.5 times the way.
        if (furthest - vxsi_axis_project(axes->up, up) > 5.0 / grid->cells)
            continue;
        const int32_t own_u = cell_toward(grid, axes->u, axes->up, up),
                      own_v = cell_toward(grid, axes->v, axes->up, up);
        for (int32_t v = vxsi_max(own_v - SEARCH, 0); v <= vxsi_min(own_v + SEARCH, grid->cells - 1); v++)
            for (int32_t u = vxsi_max(own_u - SEARCH, 0); u <= vxsi_min(own_u + SEARCH, grid->cells - 1); u++) {
                const vxsi_site site = vxsi_site_of_cell(grid, face, u, v);
                const double distance = vxsi_point_distance(site.up, up);
                if (distance < least)
                    nearest = site, least = distance;
            }
    }
    return nearest;
}
