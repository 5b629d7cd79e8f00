// An OpenVDB grid of materials. Air is its background, and is inactive.
#ifndef BENCH_OPENVDB_GRID_H
#define BENCH_OPENVDB_GRID_H

#include "voxspan/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vdb_grid vdb_grid;

/// From a dense array, with its uniform blocks pruned to tiles.
vdb_grid *vdb_grid_make(vxs_extent extent, const uint8_t *materials);
vdb_grid *vdb_grid_copy(const vdb_grid *grid);
void vdb_grid_destroy(vdb_grid *grid);

/// Reads each voxel through one accessor.
void vdb_grid_read(const vdb_grid *grid, const vxs_coord *spots, size_t count, uint8_t *materials);

/// Makes air of each voxel whose middle is in one of the balls, through one accessor.
void vdb_grid_carve(vdb_grid *grid, const vxs_point *centres, size_t count, double radius);

uint64_t vdb_grid_count(const vdb_grid *grid);

#ifdef __cplusplus
}
#endif
#endif
