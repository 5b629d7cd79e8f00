// What the parts of the smooth mesher share. lattice.h explains places, points, cells and edges.
#ifndef VXSI_SMOOTH_H
#define VXSI_SMOOTH_H

#include "mesh/lattice.h"
#include "mesh/mesher.h"

enum {
    VXSI_NOTCHES = 256, ///< To a voxel. Vertices lie on them, so that moving a region's mesh to its place is exact.
    VXSI_MOST_POINTS = (VXS_VOLUME_REGION + 1) * (VXS_VOLUME_REGION + 1) * (VXS_VOLUME_REGION + 1),
    VXSI_MOST_EDGES = (VXS_VOLUME_REGION + 1) * (VXS_VOLUME_REGION + 2) * (VXS_VOLUME_REGION + 2), ///< Along one axis.
    VXSI_TALLY_BYTES = 32,
    VXSI_BATCH = 8, ///< Cells that are solved at once.
};

/// The triangles of a cell for marching cubes.
typedef struct vxsi_marching_case {
    uint8_t edge_count;
    uint8_t edges[15]; ///< Three a triangle.
} vxsi_marching_case;

typedef struct vxsi_smooth_scratch {
    vxsi_places region;   ///< Its own voxels. It never changes.
    vxsi_places reach[3]; ///< The edges of the cells at their corners. Nor do these.
    vxsi_places solid;    ///< In a coarser border, by the voxel there.
    vxsi_places seam;     ///< The points that touch another level.
    vxsi_places points;   ///< Those whose cells are meshed.
    vxsi_places faces[3]; ///< Those that dual contouring makes polygons of.
    vxsi_places rim[4];   ///< The other crossed edges in reach; and last, those of all three axes.
    vxsi_places edges[3]; ///< Those that have an entry in `edge_numbers`.
    vxsi_marching_case cases[256];
    uint32_t point_count;
    uint16_t point_numbers[VXSI_PLACES]; ///< 0, or one more than where the point is in `point_list` and the vertices.
    // All from here on is written before it is read. Lists have room for a whole last batch.
    uint32_t edge_counts[3], face_counts[3]; ///< The edges of the faces come first.
    uint16_t point_list[VXSI_MOST_POINTS + VXSI_BATCH], edge_lists[3][VXSI_MOST_EDGES + VXSI_BATCH];
    uint32_t edge_numbers[3][VXSI_PLACES]; ///< Where each edge is in the mesher's `crossings`.
} vxsi_smooth_scratch;

/// One call's work.
typedef struct vxsi_smoother {
    vxs_mesher *mesher;
    vxsi_smooth_scratch *scratch;
    const uint8_t *materials;
    const int8_t *densities;
    vxs_smooth_options options; ///< Its `borders` are NULL unless one is of another level, or there are folds.
    uint32_t folds;
    bool may_use_avx2;
    vxs_error *error;
} vxsi_smoother;

/// The sides of a region that lie on an edge of a planet's cube, where z is up. The region beyond has its x and y
/// turned, and still gives shared vertices the same place. Between two folds there is no region.
enum { VXSI_FOLD_LOW_X = 1, VXSI_FOLD_HIGH_X = 2, VXSI_FOLD_LOW_Y = 4, VXSI_FOLD_HIGH_Y = 8 };

/// As `vxs_surface_make`. With `folds` it needs dual contouring and borders. The bytes do not depend on `may_use_avx2`.
vxs_status vxsi_surface_make(vxs_mesher *mesher, const uint8_t *materials, const int8_t *densities,
                             const vxs_smooth_options *options, uint32_t folds, bool may_use_avx2, vxs_surface *surface,
                             vxs_error *error);

// Each method fills the mesher's vertices and indices.
vxs_status vxsi_dual_contour(const vxsi_smoother *job);
vxs_status vxsi_march(const vxsi_smoother *job);

/// Adds each listed edge to the tallies of its cells, which are by `point_numbers`, and aligned to their size.
void vxsi_dual_tally(const vxsi_smoother *job, void *tallies);

/// Makes a vertex for each listed point. There is room for a whole last batch.
void vxsi_dual_place(const vxsi_smoother *job, const void *tallies);

/// Makes the triangles of each listed face. False if there is no memory.
bool vxsi_dual_join(const vxsi_smoother *job);

/// By which corners of a cell are solid.
void vxsi_marching_cases_derive(vxsi_marching_case cases[256]);

/// Lists the scratch's `edges` in the mesher's `crossings`, and has the field correct them, if there is one.
vxs_status vxsi_crossings_find(const vxsi_smoother *job);

#endif
