// Dual contouring of terrain.
#include <math.h>
#include <stdlib.h>

#include "peers/vdb_mesher.h"
#include "rows/groups.h"
#include "scenes/voxels.h"

static const bench_row smooth_row = {"mesh.smooth", "us", 15, 40};

enum { SIDE = VXS_SMOOTH_SIDE, PAD = (SIDE - VXS_VOLUME_REGION) / 2, VOXELS = SIDE * SIDE * SIDE };

typedef struct region {
    uint8_t materials[VOXELS];
    int8_t densities[VOXELS];
    vxs_coord least;
} region;

typedef struct work {
    region *regions;
    size_t count;
    vxs_mesher *mesher;
    vdb_mesher *peer;
} work;

static vxs_surface mesh_region(const work *job, const region *part) {
    vxs_surface surface;
    vxs_error error;
    require_ok(vxs_surface_make(job->mesher, part->materials, part->densities, NULL, &surface, &error), &error);
    return surface;
}

static void mesh_ours(void *data) {
    const work *job = data;
    for (size_t index = 0; index < job->count; index++)
        mesh_region(job, &job->regions[index]);
}

static void mesh_peer(void *data) {
    vdb_mesher_run(((work *)data)->peer);
}

static size_t within(int32_t along, size_t side) {
    return along < 0 ? 0 : (size_t)along < side ? (size_t)along : side - 1;
}

/// Beyond the terrain its outermost voxels repeat, so that it has no walls.
static void copy_region(const dense_voxels *voxels, region *part) {
    for (int32_t index = 0; index < VOXELS; index++) {
        const size_t x = within(part->least.x + index % SIDE - PAD, voxels->side[0]);
        const size_t y = within(part->least.y + index / SIDE % SIDE - PAD, voxels->side[1]);
        const size_t z = within(part->least.z + index / SIDE / SIDE - PAD, voxels->side[2]);
        const size_t from = x + voxels->side[0] * (y + voxels->side[1] * z);
        part->materials[index] = voxels->materials[from];
        part->densities[index] = voxels->densities[from];
    }
}

/// Keeps the regions that the surface passes through.
static void cut_regions(const dense_voxels *voxels, work *job) {
    job->regions = allocate(voxels->count / VXS_VOLUME_REGION / VXS_VOLUME_REGION / VXS_VOLUME_REGION, sizeof(region));
    for (int32_t z = 0; z < TERRAIN_SIDE; z += VXS_VOLUME_REGION)
        for (int32_t y = 0; y < TERRAIN_HEIGHT; y += VXS_VOLUME_REGION)
            for (int32_t x = 0; x < TERRAIN_SIDE; x += VXS_VOLUME_REGION) {
                region *part = &job->regions[job->count];
                part->least = (vxs_coord){x, y, z};
                copy_region(voxels, part);
                job->count += mesh_region(job, part).index_count > 0;
            }
}

static void check_point(bench_dispute *strays, const float point[3], vxs_point offset) {
    const vxs_point at = {point[0] + offset.x, point[1] + offset.y, point[2] + offset.z};
    const vxs_point ground = {at.x, terrain_height(at.x, at.z), at.z};
    if (!(fabs(at.y - ground.y) < 0.25))
        dispute_add(strays, (vxs_segment){at, ground});
}

static void check_meshes(const char *scene, const work *job) {
    // The peer closes the rim of its narrow band, and we carry the ground on for half a voxel.
    bench_dispute strays = {.what = "our vertices off the ground", .percent_allowed = 1};
    size_t vertices = 0, quads = 0;
    for (const region *part = job->regions; part < job->regions + job->count; part++) {
        const vxs_surface surface = mesh_region(job, part);
        for (uint32_t vertex = 0; vertex < surface.vertex_count; vertex++)
            check_point(&strays, surface.vertices[vertex].position,
                        (vxs_point){part->least.x, part->least.y, part->least.z});
        vertices += surface.vertex_count;
        quads += surface.index_count / 6;
    }
    dispute_judge(&strays, scene, vertices);
    note("%s: %zu regions, %zu vertices, %zu quads", scene, job->count, vertices, quads);
    if (!job->peer)
        return;
    const size_t peer_quads = vdb_mesher_run(job->peer), points = vdb_mesher_point_count(job->peer);
    strays = (bench_dispute){.what = "OpenVDB's vertices off the ground", .percent_allowed = 3};
    for (size_t point = 0; point < points; point++)
        check_point(&strays, vdb_mesher_points(job->peer) + 3 * point, (vxs_point){0.5, 0.5, 0.5});
    dispute_judge(&strays, scene, points);
    if (fabs(percent(peer_quads, quads) - 100) > 3)
        die("%s: OpenVDB made %zu quads, and we %zu", scene, peer_quads, quads);
}

static void measure(bench_scene *scene) {
    dense_voxels voxels = voxels_open(scene);
    work job = {.peer = options.with_peer ? vdb_mesher_create(voxels.densities, voxels.side) : NULL};
    vxs_error error;
    require_ok(vxs_mesher_create(NULL, &job.mesher, &error), &error);
    cut_regions(&voxels, &job);
    voxels_free(&voxels);
    check_meshes(scene->name, &job);
    const contender ours = {mesh_ours, NULL}, peer = {job.peer ? mesh_peer : NULL, NULL};
    row_record(&smooth_row, scene->name,
               scaled(time_runs(ours, peer, &job, CLOCK_THREAD_CPUTIME_ID), 1e6 / (double)job.count));
    vdb_mesher_destroy(job.peer);
    vxs_mesher_destroy(job.mesher);
    free(job.regions);
}

const bench_group smooth_group = {&smooth_row, 1, SCENE_VOXEL_TERRAIN, measure};
