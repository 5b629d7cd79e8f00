// Volumes: their memory, reading, carving and rays.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "peers/dense_walk.h"
#include "peers/openvdb_grid.h"
#include "rows/groups.h"
#include "scenes/voxels.h"

enum { BYTES, GET, CARVE, RAY, ROWS };
static const bench_row rows[ROWS] = {{"volume.bytes", "kB", 0.4, 1},
                                     {"volume.get", "ns", 0.67, 1.2},
                                     {"volume.carve", "us", 3, 20},
                                     {"volume.ray", "ns", 3, 8}};

enum { SPOTS = 1 << 18, BALLS = 128, RAYS = 1 << 14, BALL_RADIUS = 16 };

typedef struct workload {
    dense_voxels voxels;
    vxs_volume *volume, *carved;
    vdb_grid *grid, *carved_grid;
    vxs_coord spots[SPOTS];
    vxs_point centres[BALLS];
    vxs_segment rays[RAYS];
    uint8_t our_materials[SPOTS], peer_materials[SPOTS];
    vxs_coord our_hits[RAYS], peer_hits[RAYS];
} workload;

static figures race(contender ours, contender peer, workload *work, double factor) {
    return scaled(time_runs(ours, options.with_peer ? peer : (contender){0}, work, CLOCK_THREAD_CPUTIME_ID), factor);
}

static size_t packed_size(const void *bytes, size_t size) {
    void *packed = allocate(ZSTD_compressBound(size), 1);
    const size_t result = ZSTD_compress(packed, ZSTD_compressBound(size), bytes, size, 3);
    if (ZSTD_isError(result))
        die("zstd: %s", ZSTD_getErrorName(result));
    free(packed);
    return result;
}

/// Neither side counts the palette.
static void measure_bytes(const dense_voxels *voxels, bool with_densities, const char *name) {
    vxs_volume *volume = voxels_to_volume(voxels, with_densities);
    const uint64_t ours = vxs_volume_get_info(volume).memory_bytes - sizeof(vxs_palette);
    const size_t peer = packed_size(voxels->materials, voxels->count) +
                        (with_densities ? packed_size(voxels->densities, voxels->count) : 0);
    row_record(&rows[BYTES], name, scaled((figures){(double)ours, (double)peer}, 1e-3));
    vxs_volume_destroy(volume);
}

static void our_gets(void *data) {
    workload *work = data;
    for (size_t i = 0; i < SPOTS; i++) {
        vxs_voxel voxel;
        vxs_voxel_get(work->volume, work->spots[i], &voxel);
        work->our_materials[i] = voxel.material;
    }
}

static void peer_gets(void *data) {
    workload *work = data;
    vdb_grid_read(work->grid, work->spots, SPOTS, work->peer_materials);
}

static void measure_gets(workload *work, const char *name) {
    rng random = {1};
    const vxs_coord min = work->voxels.extent.min;
    for (size_t i = 0; i < SPOTS; i++) {
        work->spots[i].x = min.x + (int32_t)random_index(&random, work->voxels.side[0]);
        work->spots[i].y = min.y + (int32_t)random_index(&random, work->voxels.side[1]);
        work->spots[i].z = min.z + (int32_t)random_index(&random, work->voxels.side[2]);
    }
    our_gets(work);
    peer_gets(work);
    if (memcmp(work->our_materials, work->peer_materials, SPOTS) != 0)
        die("%s: the two sides read different voxels", name);
    row_record(&rows[GET], name, race((contender){our_gets, NULL}, (contender){peer_gets, NULL}, work, 1e9 / SPOTS));
}

static void our_carves(void *data) {
    workload *work = data;
    vxs_brush ball = {.size = sizeof ball, .shape = VXS_BRUSH_BALL, .op = VXS_BRUSH_CARVE, .radius = BALL_RADIUS};
    vxs_error error;
    for (size_t i = 0; i < BALLS; i++) {
        ball.from = work->centres[i];
        require_ok(vxs_volume_brush(work->carved, &ball, &error), &error);
    }
}

static void our_undo(void *data) {
    workload *work = data;
    vxs_volume_restore(work->carved, work->volume, NULL);
}

static void peer_carves(void *data) {
    workload *work = data;
    vdb_grid_carve(work->carved_grid, work->centres, BALLS, BALL_RADIUS);
}

static void peer_undo(void *data) {
    workload *work = data;
    vdb_grid_destroy(work->carved_grid);
    work->carved_grid = vdb_grid_copy(work->grid);
}

static vxs_point spot_over_ground(rng *random, double height) {
    const double x = random_real(random, 0, TERRAIN_SIDE), z = random_real(random, 0, TERRAIN_SIDE);
    return (vxs_point){x, fmin(terrain_height(x, z) + height, TERRAIN_HEIGHT - 1), z};
}

/// Centres are on eighths of a voxel, so that neither side rounds.
static void measure_carves(workload *work, double depth, const char *name) {
    rng random = {2};
    for (size_t i = 0; i < BALLS; i++) {
        const vxs_point spot = spot_over_ground(&random, -depth);
        work->centres[i] = (vxs_point){floor(8 * spot.x) / 8, floor(8 * spot.y) / 8, floor(8 * spot.z) / 8};
    }
    vxs_error error;
    require_ok(vxs_volume_copy(work->volume, &work->carved, &error), &error);
    work->carved_grid = vdb_grid_copy(work->grid);
    our_carves(work);
    peer_carves(work);
    if (vxs_volume_get_info(work->carved).voxels != vdb_grid_count(work->carved_grid))
        die("%s: the two sides carved different voxels", name);
    our_undo(work);
    peer_undo(work);
    row_record(&rows[CARVE], name,
               race((contender){our_carves, our_undo}, (contender){peer_carves, peer_undo}, work, 1e6 / BALLS));
    vxs_volume_destroy(work->carved);
    vdb_grid_destroy(work->carved_grid);
}

static void our_rays(void *data) {
    workload *work = data;
    for (size_t i = 0; i < RAYS; i++) {
        vxs_voxel_hit hit;
        vxs_volume_cast_ray(work->volume, work->rays[i].from, work->rays[i].to, &hit);
        work->our_materials[i] = hit.material;
        work->our_hits[i] = hit.at;
    }
}

static void peer_rays(void *data) {
    workload *work = data;
    for (size_t i = 0; i < RAYS; i++) {
        work->peer_hits[i] = (vxs_coord){0};
        work->peer_materials[i] =
            dense_walk(work->voxels.materials, work->voxels.side, work->rays[i], &work->peer_hits[i]);
    }
}

/// From `height` over one spot of the ground to `end_height` over another.
static void measure_rays(workload *work, double height, double end_height, const char *name) {
    rng random = {3};
    for (size_t i = 0; i < RAYS; i++) {
        work->rays[i].from = spot_over_ground(&random, height);
        work->rays[i].to = spot_over_ground(&random, end_height);
    }
    our_rays(work);
    peer_rays(work);
    if (memcmp(work->our_materials, work->peer_materials, RAYS) != 0 ||
        memcmp(work->our_hits, work->peer_hits, sizeof work->our_hits) != 0)
        die("%s: the two sides' rays hit different voxels", name);
    row_record(&rows[RAY], name, race((contender){our_rays, NULL}, (contender){peer_rays, NULL}, work, 1e9 / RAYS));
}

static void measure(bench_scene *scene) {
    const bool is_terrain = scene->source->kind == SCENE_VOXEL_TERRAIN;
    workload *work = allocate(1, sizeof *work);
    work->voxels = voxels_open(scene);
    work->volume = voxels_to_volume(&work->voxels, false);
    if (row_wanted(&rows[GET]) || row_wanted(&rows[CARVE]))
        work->grid = vdb_grid_make(work->voxels.extent, work->voxels.materials);
    if (row_wanted(&rows[BYTES]))
        measure_bytes(&work->voxels, false, scene->name);
    if (row_wanted(&rows[BYTES]) && is_terrain)
        measure_bytes(&work->voxels, true, "terrain, smooth");
    if (row_wanted(&rows[GET]))
        measure_gets(work, scene->name);
    if (row_wanted(&rows[CARVE]) && is_terrain) {
        measure_carves(work, 0, "terrain, crater");
        measure_carves(work, BALL_RADIUS + 4, "terrain, cave");
    }
    if (row_wanted(&rows[RAY]) && is_terrain) {
        measure_rays(work, TERRAIN_HEIGHT, -2, "terrain, from the sky");
        measure_rays(work, 16, 16, "terrain, tower to tower");
        measure_rays(work, 3, 3, "terrain, eye to eye");
    }
    vdb_grid_destroy(work->grid);
    vxs_volume_destroy(work->volume);
    voxels_free(&work->voxels);
    free(work);
}

const bench_group volume_group = {rows, ROWS, SCENE_VOXEL_TERRAIN | SCENE_VOXEL_MODEL, measure};
