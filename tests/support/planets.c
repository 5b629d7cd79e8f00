#include "support/planets.h"

#include "base/hash.h"
#include "base/mix.h"
#include "base/point.h"
#include "support/check.h"

vxs_planet_def planet_def(uint64_t seed, vxs_planet_style style, double radius) {
    vxs_system system = {.size = sizeof system};
    assert_ok(vxs_system_generate(seed, (vxs_coord){0}, &system, NULL));
    system.orbits[0].style = style;
    system.orbits[0].radius = radius > 0 ? radius : system.orbits[0].radius;
    vxs_planet_def def = {.size = sizeof def};
    assert_ok(vxs_planet_describe(&system, 0, &def, NULL));
    return def;
}

vxs_planet *planet_make(uint64_t seed, vxs_planet_style style, double radius) {
    const vxs_planet_def def = planet_def(seed, style, radius);
    vxs_planet *planet;
    assert_ok(vxs_planet_create(&def, NULL, &planet, NULL));
    return planet;
}

vxs_generator *generator_make(void) {
    vxs_generator *generator;
    assert_ok(vxs_generator_create(NULL, &generator, NULL));
    return generator;
}

vxs_point random_direction(rng *random) {
    for (;;) {
        const double x = random_real(random, -1, 1), y = random_real(random, -1, 1);
        const vxs_point point = {x, y, random_real(random, -1, 1)};
        if (vxsi_point_length(point) < 1)
            return vxsi_point_unit(point);
    }
}

vxs_point planet_over(const vxs_planet *planet, vxs_generator *generator, vxs_point direction, double metres) {
    vxs_point ground;
    assert_ok(vxs_planet_find_ground(planet, generator, direction, &ground, NULL));
    return vxsi_point_add(ground, vxsi_point_times(vxsi_point_unit(ground), metres));
}

void planet_ball(vxs_planet *planet, vxs_point at, double radius, uint32_t material) {
    const vxs_planet_edit edit = {sizeof edit, material, at, at, .radius = radius};
    assert_ok(vxs_planet_edit_ground(planet, &edit, NULL));
}

static uint64_t hash_position(const int32_t position[3]) {
    return vxsi_hash_mix(vxsi_hash_mix(0, (uint64_t)position[0] << 32 | (uint32_t)position[1]), (uint32_t)position[2]);
}

static uint64_t sum_edges(const int32_t *const corners[3]) {
    const uint64_t hashes[3] = {hash_position(corners[0]), hash_position(corners[1]), hash_position(corners[2])};
    uint64_t sum = 0;
    for (int corner = 0; corner < 3; corner++) {
        const uint64_t from = hashes[corner], to = hashes[(corner + 1) % 3];
        sum += vxsi_hash_mix(3 * from, to) - vxsi_hash_mix(3 * to, from);
    }
    return sum;
}

static vxs_point metres_of(const int32_t position[3]) {
    return vxsi_point_times((vxs_point){position[0], position[1], position[2]}, 1.0 / VXS_PLANET_METRE);
}

void crust_add(crust *whole, const vxs_tract *tract, int sign) {
    const int32_t *corners[3];
    for (uint32_t index = 0; index < tract->index_count; index++) {
        if (tract->indices[index] >= tract->vertex_count)
            fail_here(__FILE__, __LINE__);
        corners[index % 3] = tract->vertices[tract->indices[index]].position;
        if (index % 3 < 2)
            continue;
        whole->open_edges += (uint64_t)sign * sum_edges(corners);
        whole->volume +=
            sign *
            vxsi_point_dot(metres_of(corners[0]), vxsi_point_cross(metres_of(corners[1]), metres_of(corners[2]))) / 6;
    }
    for (uint32_t index = 0; index < tract->water_index_count; index++) {
        if (tract->water_indices[index] >= tract->water_vertex_count)
            fail_here(__FILE__, __LINE__);
        corners[index % 3] = tract->water_vertices[tract->water_indices[index]].position;
        if (index % 3 == 2)
            whole->open_water_edges += (uint64_t)sign * sum_edges(corners);
    }
    uint64_t hash = XXH3_64bits(tract->vertices, tract->vertex_count * sizeof *tract->vertices);
    hash = XXH3_64bits_withSeed(tract->indices, tract->index_count * sizeof *tract->indices, hash);
    hash = XXH3_64bits_withSeed(tract->water_vertices, tract->water_vertex_count * sizeof *tract->water_vertices, hash);
    whole->hash += (uint64_t)sign * hash;
    whole->tracts += sign, whole->tracts_by_level[tract->key.level] += sign;
    whole->triangles += sign * (int64_t)tract->index_count / 3;
    whole->water_triangles += sign * (int64_t)tract->water_index_count / 3;
}

static bool add_visited(void *user, const vxs_tract *tract) {
    crust_add(user, tract, 1);
    return true;
}

crust crust_of(const vxs_planet *planet, vxs_point viewer, double detail) {
    const vxs_planet_mesh_options options = {sizeof options, VXS_TRACT_WATER, .detail = detail};
    crust whole = {0};
    assert_ok(vxs_planet_mesh(planet, viewer, &options, NULL, add_visited, &whole, NULL));
    return whole;
}
