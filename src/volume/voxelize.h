// What the stages from triangles to voxels share. All is in a grid whose corner is that of a region.
#ifndef VXSI_VOXELIZE_H
#define VXSI_VOXELIZE_H

#include "volume/reshape.h"
#include "voxspan/generate.h"

enum {
    VXSI_SUBVOXELS = 256, ///< Vertices are snapped to so many places along a voxel.
    VXSI_PADDED_VOXELS = VXSI_PADDED_ROWS * VXSI_PADDED,
};

/// A triangle with an area.
typedef struct vxsi_facet {
    int32_t corners[3][3];
    uint32_t mesh, triangle;
    bool is_reversed;
} vxsi_facet;

typedef struct vxsi_facets {
    const vxs_allocator *allocator;
    VXSI_ARRAY(vxsi_facet) list;
    int32_t corner[3];  ///< Of the grid, in the volume.
    int32_t regions[3]; ///< Along its sides.
    vxsi_range bounds;  ///< The voxels that may be solid.
    /// For each region that a facet comes near: its place in a dense array of them, above the facet's number. Sorted.
    VXSI_ARRAY(uint64_t) bins;
} vxsi_facets;

/// It points outward, and is twice the area long.
VXSI_INLINE void vxsi_facet_normal(const vxsi_facet *facet, int64_t normal[3]) {
    const int32_t *a = facet->corners[0], *b = facet->corners[1], *c = facet->corners[2];
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] = (int64_t)(b[u] - a[u]) * (c[v] - a[v]) - (int64_t)(b[v] - a[v]) * (c[u] - a[u]);
        normal[axis] *= facet->is_reversed ? -1 : 1;
    }
}

/// The voxels whose middles lie within `reach` subvoxels of the box round a facet.
VXSI_INLINE vxsi_range vxsi_facet_range(const vxsi_facet *facet, int32_t reach) {
    vxsi_range range;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t a = facet->corners[0][axis], b = facet->corners[1][axis], c = facet->corners[2][axis];
        range.min[axis] = (vxsi_min(a, vxsi_min(b, c)) - reach + VXSI_SUBVOXELS / 2 - 1) / VXSI_SUBVOXELS;
        range.max[axis] = (vxsi_max(a, vxsi_max(b, c)) + reach + VXSI_SUBVOXELS / 2) / VXSI_SUBVOXELS;
    }
    return range;
}

/// Whether a triangle, in subvoxels, passes through the inside of a range of voxels.
bool vxsi_triangle_meets(double corners[3][3], vxsi_range range);

/// `facets` has only its allocator. Release it even after a failure.
vxs_status vxsi_facets_gather(vxsi_facets *facets, const vxs_geometry *geometry, const vxs_voxelize_options *options,
                              vxs_error *error);

/// Where the lines through the voxels' middles along one axis cross the facets.
typedef struct vxsi_lines {
    int axis;
    int32_t width, height; ///< Lines along the next axis, and along the one after.
    uint32_t *starts;      ///< Of each line's crossings, and of what follows the last.
    uint16_t *crossings;
} vxsi_lines;

/// Release its arrays even after a failure.
vxs_status vxsi_lines_draw(vxsi_lines *lines, const vxsi_facets *facets, int axis, vxs_error *error);

/// Gives a bit for each of VXSI_PADDED voxels from `first` on that a line takes to be inside. Returns the weight of its
/// vote: 1 if it has come through an open mesh, and else 2.
int32_t vxsi_lines_vote(const vxsi_lines *lines, int32_t u, int32_t v, int32_t first, uint64_t *inside);

/// What the facets leave in a padded region.
typedef struct vxsi_skin {
    vxsi_range range;
    float gaps[VXSI_PADDED_VOXELS];       ///< Squared, in voxels, to the nearest facet within reach. Else the reach's.
    uint32_t nearest[VXSI_PADDED_VOXELS]; ///< That facet.
    uint64_t touched[VXSI_PADDED_ROWS];
} vxsi_skin;

/// `reach` is 1 or VXSI_FRINGE voxels.
void vxsi_skin_draw(vxsi_skin *skin, const vxsi_facets *facets, const uint64_t *bins, size_t count, int32_t reach);

/// The point of a facet that is nearest a voxel's middle, as a `vxs_colourer` takes it.
void vxsi_facet_locate(const vxsi_facet *facet, const int32_t voxel[3], double *u, double *v);

#endif
