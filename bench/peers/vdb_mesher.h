// OpenVDB's volumeToMesh, a dual contourer of sparse grids.
#ifndef BENCH_VDB_MESHER_H
#define BENCH_VDB_MESHER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vdb_mesher vdb_mesher;

/// One level set of a dense array, whose narrow band is the densities short of their limits.
vdb_mesher *vdb_mesher_create(const int8_t *densities, const size_t side[3]);
void vdb_mesher_destroy(vdb_mesher *mesher);

/// `volumeToMesh` on the calling thread alone, into arrays that it keeps. Returns the number of quads.
size_t vdb_mesher_run(vdb_mesher *mesher);

/// Of the last run.
size_t vdb_mesher_point_count(const vdb_mesher *mesher);

/// Three floats each, counted from the middle of the first voxel.
const float *vdb_mesher_points(const vdb_mesher *mesher);

#ifdef __cplusplus
}
#endif
#endif
