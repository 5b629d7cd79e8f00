// Brushes of every kind in a volume, rays through it, its coarser levels and its meshes; and a tree.
#include "digest/workload.h"

enum { ROUNDS = 48, RAYS_A_ROUND = 40, STYLES = 5 };

static vxs_status look_round(const vxs_volume *volume, rng *random, uint32_t level, work_result *result,
                             vxs_error *error) {
    for (int ray = 0; ray < RAYS_A_ROUND; ray++) {
        const vxs_point from = work_random_point(random, (vxs_point){0}, 70, 70);
        vxs_voxel_hit hit;
        const vxs_status status = vxs_volume_cast_ray(volume, from, work_random_point(random, from, 90, 90), &hit);
        work_record(result, hit.material != 0, (uint64_t)status << 8 | hit.material, hit.point);
    }
    uint8_t materials[6 * 6 * 6];
    int8_t densities[sizeof materials];
    const vxs_status status =
        vxs_voxels_read_level(volume, level, (vxs_extent){{-3, -3, -3}, {3, 3, 3}}, materials, densities, error);
    for (size_t i = 0; i < sizeof materials && status == VXS_OK; i++)
        result->hash = work_mix(result->hash, (uint64_t)materials[i] << 8 | (uint8_t)densities[i]);
    return status;
}

static bool mix_chunk(void *hash, const vxs_chunk *chunk) {
    const vxs_surface *surface = &chunk->surface;
    uint64_t *sum = hash;
    for (size_t index = 0; index < surface->vertex_count * sizeof *surface->vertices; index++)
        *sum = work_mix(*sum, ((const uint8_t *)surface->vertices)[index]);
    for (uint32_t index = 0; index < surface->index_count; index++)
        *sum = work_mix(*sum, surface->indices[index]);
    return true;
}

static vxs_status mix_meshes(const vxs_volume *volume, work_result *result, vxs_error *error) {
    vxs_status status = VXS_OK;
    for (uint32_t style = 0; style < STYLES && status == VXS_OK; style++) {
        const vxs_remesh_options options = {sizeof options, .style = style, .shaded = 1};
        status = vxs_volume_mesh(volume, &options, mix_chunk, &result->hash, error);
    }
    return status;
}

vxs_status work_carve(work_result *result, vxs_error *error) {
    rng random = {8};
    vxs_volume *volume = NULL;
    vxs_status status = vxs_volume_from_tree(NULL, NULL, &volume, error);
    for (uint32_t round = 0; round < ROUNDS && status == VXS_OK; round++) {
        vxs_brush brush = {sizeof brush, round % 4, round % 5 % 3, 1 + round % 7, .smooth = round % 3 == 1};
        brush.from = work_random_point(&random, (vxs_point){0}, 40, 40);
        brush.to = work_random_point(&random, brush.from, 40, 40);
        brush.radius = random_real(&random, 0, 20);
        brush.yaw = round % 8 ? random_real(&random, 0, 360) : 0;
        status = vxs_volume_brush(volume, &brush, error);
        result->hash = work_mix(result->hash, vxs_volume_get_info(volume).hash);
        if (status == VXS_OK)
            status = look_round(volume, &random, round % 5, result, error);
    }
    if (status == VXS_OK)
        status = mix_meshes(volume, result, error);
    vxs_volume_destroy(volume);
    return status;
}
