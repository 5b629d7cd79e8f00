// A planet's props at several levels, its nearest buildings, and its models.
#include "digest/workload.h"

enum { STYLES = 6, SEARCHES = 8 };

static void mix_models(const vxs_planet *planet, uint32_t style, work_result *result) {
    static vxs_model_vertex vertices[VXS_MODEL_VERTICES_MAX];
    for (uint32_t model = 0; model < VXS_MODELS; model++) {
        const vxs_model_info info = vxs_planet_make_model(planet, model, (model + style) % 3, vertices);
        work_record(result, info.vertex_count > 0, model, (vxs_point){info.height, info.radius, info.beacon});
        result->hash = work_mix_bytes(result->hash, vertices, info.vertex_count * sizeof *vertices);
    }
}

/// Buildings lead to dry land.
static vxs_status mix_props(const vxs_planet *planet, vxs_generator *generator, rng *random, work_result *result,
                            vxs_error *error) {
    vxs_point spot = {0};
    for (int search = 0; search < SEARCHES; search++) {
        vxs_prop building;
        vxs_planet_find_building(planet, work_random_point(random, (vxs_point){0}, 1, 1), &building);
        result->hash = work_mix_bytes(result->hash, &building, sizeof building);
        if (building.model < VXS_MODEL_BUILDINGS + VXS_MODEL_VARIANTS)
            spot = (vxs_point){building.position[0], building.position[1], building.position[2]};
    }
    const vxs_cube_place place = vxs_planet_to_cube(planet, spot);
    vxs_status status = VXS_OK;
    for (uint32_t level = 0; level < 6 && status == VXS_OK; level++) {
        const uint32_t side = VXS_VOLUME_REGION << level;
        const vxs_tract_key key = {place.face, level, (uint32_t)place.u / side ^ 2, (uint32_t)place.v / side};
        vxs_tract tract;
        status = vxs_tract_make(planet, generator, key, VXS_TRACT_PROPS, &tract, error);
        result->hash = work_mix_bytes(result->hash, tract.props, tract.prop_count * sizeof *tract.props);
    }
    return status;
}

vxs_status work_grow(work_result *result, vxs_error *error) {
    rng random = {9};
    vxs_system system = {.size = sizeof system};
    vxs_generator *generator = NULL;
    vxs_status status = vxs_system_generate(9, (vxs_coord){0, 0, 0}, &system, error);
    if (status == VXS_OK)
        status = vxs_generator_create(NULL, &generator, error);
    for (uint32_t style = 0; style < STYLES && status == VXS_OK; style++) {
        vxs_planet_def def = {.size = sizeof def};
        vxs_planet *planet = NULL;
        system.orbits[0].style = style;
        status = vxs_planet_describe(&system, 0, &def, error);
        if (status == VXS_OK)
            status = vxs_planet_create(&def, NULL, &planet, error);
        if (status == VXS_OK)
            status = mix_props(planet, generator, &random, result, error);
        if (status == VXS_OK)
            mix_models(planet, style, result);
        vxs_planet_destroy(planet);
    }
    vxs_generator_destroy(generator);
    return status;
}
