// From a region's voxels to quads.
#include <stdlib.h>

#include "peers/stb_cubes.h"
#include "rows/groups.h"
#include "scenes/voxels.h"

static const bench_row cubes_row = {"mesh.cubes", "us", 6, 15};

enum { REGION = VXS_VOLUME_REGION, PADDED = VXS_CUBES_SIDE * VXS_CUBES_SIDE * VXS_CUBES_SIDE };

typedef struct work {
    uint8_t *regions; ///< Those that have faces.
    size_t count, faces, quads;
    vxs_mesher *mesher;
    stb_cubes *peer;
} work;

static vxs_quads mesh_region(const work *job, size_t index) {
    vxs_quads quads;
    vxs_error error;
    require_ok(vxs_quads_make(job->mesher, job->regions + index * PADDED, NULL, &quads, &error), &error);
    return quads;
}

static void mesh_ours(void *data) {
    const work *job = data;
    for (size_t index = 0; index < job->count; index++)
        mesh_region(job, index);
}

static void mesh_peer(void *data) {
    const work *job = data;
    for (size_t index = 0; index < job->count; index++)
        stb_cubes_mesh(job->peer, job->regions + index * PADDED);
}

/// Keeps the region if it has faces. Both sides must find as many.
static void add_region(work *job, const vxs_volume *volume, vxs_coord at) {
    const vxs_extent extent = {{at.x - 1, at.y - 1, at.z - 1},
                               {at.x + REGION + 1, at.y + REGION + 1, at.z + REGION + 1}};
    vxs_error error;
    job->regions = resize(job->regions, job->count + 1, PADDED);
    uint8_t *materials = job->regions + job->count * PADDED;
    require_ok(vxs_voxels_read(volume, extent, materials, NULL, &error), &error);
    const vxs_quads quads = mesh_region(job, job->count);
    size_t faces = 0;
    for (uint32_t index = 0; index < quads.count; index++)
        faces += (size_t)quads.quads[index].width * quads.quads[index].height;
    const size_t theirs = stb_cubes_mesh(job->peer, materials);
    if (faces != theirs)
        die("the region at (%d, %d, %d) has %zu faces, but %zu for the peer", at.x, at.y, at.z, faces, theirs);
    job->count += faces > 0;
    job->faces += faces;
    job->quads += quads.count;
}

static void measure(bench_scene *scene) {
    dense_voxels voxels = voxels_open(scene);
    vxs_volume *volume = voxels_to_volume(&voxels, false);
    const vxs_extent all = voxels.extent;
    voxels_free(&voxels);
    work job = {.peer = stb_cubes_create()};
    vxs_error error;
    require_ok(vxs_mesher_create(NULL, &job.mesher, &error), &error);
    for (int32_t z = all.min.z; z < all.max.z; z += REGION)
        for (int32_t y = all.min.y; y < all.max.y; y += REGION)
            for (int32_t x = all.min.x; x < all.max.x; x += REGION)
                add_region(&job, volume, (vxs_coord){x, y, z});
    vxs_volume_destroy(volume);
    note("%s: %zu faces in %zu regions merge into %zu quads", scene->name, job.faces, job.count, job.quads);
    const contender ours = {mesh_ours, NULL}, peer = {options.with_peer ? mesh_peer : NULL, NULL};
    row_record(&cubes_row, scene->name,
               scaled(time_runs(ours, peer, &job, CLOCK_THREAD_CPUTIME_ID), 1e6 / (double)job.count));
    vxs_mesher_destroy(job.mesher);
    stb_cubes_destroy(job.peer);
    free(job.regions);
}

const bench_group cubes_group = {&cubes_row, 1, SCENE_VOXEL_TERRAIN | SCENE_VOXEL_PATTERN | SCENE_VOXEL_MODEL, measure};
