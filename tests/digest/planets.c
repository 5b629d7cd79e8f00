// The noise, and a planet of each style: its description, its tracts at each level, and digging and filling on it.
#include "digest/workload.h"

enum { STYLES = 6, TRACTS = 24, POINTS = 509, EDITS = 4 };

static vxs_status mix_noise(rng *random, work_result *result, vxs_error *error) {
    static int32_t points[3][POINTS];
    static float values[POINTS];
    for (int axis = 0; axis < 3; axis++)
        for (int index = 0; index < POINTS; index++)
            points[axis][index] = (int32_t)(uint32_t)random_bits(random) >> index % 20;
    vxs_status status = VXS_OK;
    for (uint32_t trial = 0; trial < 12 && status == VXS_OK; trial++) {
        const vxs_noise noise = {.size = sizeof noise,
                                 .kind = trial % 3,
                                 .seed = trial,
                                 .cell = 0.7 * (1 << trial),
                                 .turbulence = trial % 2 * 30,
                                 .octaves = 1 + trial % 4};
        status = vxs_noise_sample(&noise, points[0], points[1], points[2], POINTS, values, error);
        result->hash = work_mix_bytes(result->hash, values, sizeof values);
    }
    return status;
}

static vxs_status mix_tract(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key, work_result *result,
                            vxs_error *error) {
    vxs_tract tract;
    const vxs_status status = vxs_tract_make(planet, generator, key, VXS_TRACT_WATER, &tract, error);
    if (status != VXS_OK)
        return status;
    work_record(result, tract.water_index_count > 0, tract.regions, tract.centre);
    uint64_t hash = work_mix_bytes(result->hash, tract.vertices, tract.vertex_count * sizeof *tract.vertices);
    hash = work_mix_bytes(hash, tract.indices, tract.index_count * sizeof *tract.indices);
    hash = work_mix_bytes(hash, tract.water_vertices, tract.water_vertex_count * sizeof *tract.water_vertices);
    result->hash = work_mix_bytes(hash, tract.water_indices, tract.water_index_count * sizeof *tract.water_indices);
    return VXS_OK;
}

/// Half are of level 0, which alone has every shape.
static vxs_status mix_ground(const vxs_planet *planet, vxs_generator *generator, rng *random, work_result *result,
                             vxs_error *error) {
    const vxs_planet_info info = vxs_planet_get_info(planet);
    vxs_status status = VXS_OK;
    for (uint32_t index = 0; index < TRACTS && status == VXS_OK; index++) {
        vxs_tract_key key = {index % 6, index % 2 ? 0 : index / 2 % info.levels, 0, 0};
        const int32_t last = (int32_t)(info.side / VXS_VOLUME_REGION >> key.level) - 1;
        key.u = (uint32_t)random_int(random, 0, last);
        key.v = (uint32_t)random_int(random, 0, last);
        status = mix_tract(planet, generator, key, result, error);
    }
    return status;
}

/// Digs, fills, and fills with cubes round a spot of the ground.
static vxs_status edit_round(vxs_planet *planet, vxs_generator *generator, vxs_point ground, rng *random,
                             work_result *result, vxs_error *error) {
    vxs_status status = VXS_OK;
    for (uint32_t index = 0; index < EDITS && status == VXS_OK; index++) {
        vxs_planet_edit edit = {sizeof edit, .material = index % 2 * (index + 4), .blocky = index == 3};
        edit.from = work_random_point(random, ground, 6, 6);
        edit.to = work_random_point(random, edit.from, 5, 5);
        edit.radius = random_real(random, 2, 6);
        vxs_planet_voxel voxel = {0};
        status = vxs_planet_edit_ground(planet, &edit, error);
        if (status == VXS_OK)
            status = vxs_planet_get_voxel(planet, generator, work_random_point(random, ground, 4, 4), &voxel, error);
        const uint8_t bytes[] = {(uint8_t)voxel.density, voxel.materials[0], voxel.materials[1], voxel.blend,
                                 voxel.is_block};
        result->hash = work_mix_bytes(result->hash, bytes, sizeof bytes);
    }
    return status;
}

static bool mix_written(void *user, const void *bytes, size_t size) {
    work_result *result = user;
    result->hash = work_mix_bytes(result->hash, bytes, size);
    return true;
}

static vxs_status mix_edits(vxs_planet *planet, vxs_generator *generator, vxs_point direction, rng *random,
                            work_result *result, vxs_error *error) {
    vxs_point ground = {0};
    vxs_status status = vxs_planet_find_ground(planet, generator, direction, &ground, error);
    if (status == VXS_OK)
        status = edit_round(planet, generator, ground, random, result, error);
    const vxs_cube_place place = vxs_planet_to_cube(planet, ground);
    const double last = vxs_planet_get_info(planet).side - 1;
    const uint32_t u = (uint32_t)(place.u < last ? place.u : last), v = (uint32_t)(place.v < last ? place.v : last);
    for (uint32_t level = 0; level < 2 && status == VXS_OK; level++) {
        const uint32_t side = VXS_VOLUME_REGION << level;
        status = mix_tract(planet, generator, (vxs_tract_key){place.face, level, u / side, v / side}, result, error);
    }
    result->hash = work_mix(result->hash, vxs_planet_get_info(planet).hash);
    return status == VXS_OK ? vxs_planet_save_edits(planet, 0, mix_written, result, error) : status;
}

vxs_status work_visit_planets(work_result *result, vxs_error *error) {
    rng random = {10};
    vxs_system system = {.size = sizeof system, .generator = 1};
    vxs_generator *generator = NULL;
    vxs_status status = mix_noise(&random, result, error);
    if (status == VXS_OK)
        status = vxs_system_generate(10, (vxs_coord){0, 0, 0}, &system, error);
    if (status == VXS_OK)
        status = vxs_generator_create(NULL, &generator, error);
    // The first planets of that system have a style each.
    for (uint32_t index = 0; index < STYLES && status == VXS_OK; index++) {
        vxs_planet_def def = {.size = sizeof def};
        vxs_planet *planet = NULL;
        const vxs_point corner = {1, 1, 1}, orbit = vxs_orbit_locate(&system.orbits[index], 1234.5);
        work_record(result, false, system.orbits[index].style, orbit);
        status = vxs_planet_describe(&system, index, &def, error);
        if (status == VXS_OK)
            status = vxs_planet_create(&def, NULL, &planet, error);
        if (status == VXS_OK)
            status = mix_ground(planet, generator, &random, result, error);
        if (status == VXS_OK)
            status = mix_edits(planet, generator, index == 0 ? corner : orbit, &random, result, error);
        vxs_planet_destroy(planet);
    }
    vxs_generator_destroy(generator);
    return status;
}
