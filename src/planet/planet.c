// Making a planet, and its geometry.
#include "planet/planet.h"

#include "base/allocator.h"
#include "base/hash.h"
#include "base/status.h"
#include "base/trig.h"
#include "terrain/def_bytes.h"

#include <math.h>

static bool hash_def(const vxsi_terrain *terrain, uint64_t *hash) {
    vxsi_sink sink = {.allocator = &terrain->allocator};
    vxsi_put_planet_def(&sink, &terrain->def);
    *hash = sink.failed ? 0 : XXH3_64bits(sink.bytes.items, sink.bytes.count);
    vxsi_release(sink.allocator, sink.bytes.items);
    return !sink.failed;
}

vxs_status vxs_planet_create(const vxs_planet_def *def, const vxs_allocator *allocator, vxs_planet **planet,
                             vxs_error *error) {
    *planet = NULL;
    const vxs_allocator lent = allocator ? *allocator : (vxs_allocator){0};
    if (vxsi_allocator_check(&lent, error))
        return VXS_INVALID;
    vxsi_terrain *terrain;
    const vxs_status status = vxsi_terrain_create(def, &lent, &terrain, error);
    if (status != VXS_OK)
        return status;
    uint64_t hash;
    vxs_planet *made = hash_def(terrain, &hash) ? vxsi_allocate(&lent, 1, sizeof *made) : NULL;
    if (!made) {
        vxsi_terrain_release(terrain);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    *made = (vxs_planet){.terrain = terrain, .def_hash = hash, .lists = vxsi_map_empty()};
    *planet = made;
    return VXS_OK;
}

void vxs_planet_destroy(vxs_planet *planet) {
    if (!planet)
        return;
    const vxsi_terrain *terrain = planet->terrain;
    if (!planet->is_excerpt)
        vxsi_planet_take_back(planet, 0);
    vxsi_map_release(&terrain->allocator, &planet->lists);
    vxsi_release(&terrain->allocator, planet->digs.items);
    vxsi_release(&terrain->allocator, planet);
    vxsi_terrain_release(terrain);
}

const vxs_planet_def *vxs_planet_get_def(const vxs_planet *planet) {
    return &planet->terrain->def;
}

vxs_planet_info vxs_planet_get_info(const vxs_planet *planet) {
    const vxsi_globe *globe = &planet->terrain->globe;
    return (vxs_planet_info){
        .hash = vxsi_planet_hash_at(planet, planet->digs.count),
        .revision = planet->digs.count,
        .memory_bytes = sizeof *planet + sizeof *planet->terrain + planet->digs.capacity * sizeof(vxsi_dig) +
                        vxsi_map_bytes(&planet->lists) + planet->list_bytes,
        .voxel = globe->voxel,
        .side = (uint32_t)globe->side,
        .levels = globe->levels,
    };
}

/// The cosine and sine. What is not finite counts as 0.
static void turn_by(double degrees, double *cosine, double *sine) {
    const vxsi_turn turn = vxsi_turn_from_degrees(isfinite(degrees) ? degrees : 0);
    *cosine = vxsi_turn_cosine(turn), *sine = vxsi_turn_sine(turn);
}

vxs_point vxs_planet_locate(const vxs_planet *planet, double latitude, double longitude, double height) {
    double out, north, ahead, east;
    turn_by(latitude, &out, &north);
    turn_by(longitude, &ahead, &east);
    const vxs_point up = vxsi_point_unit((vxs_point){out * east, north * VXSI_TRIG_ONE, out * ahead});
    return vxsi_point_times(up, planet->terrain->globe.radius + height);
}

static double layer_zero(const vxsi_terrain *terrain, vxs_point up) {
    return terrain->globe.radius + vxsi_terrain_elevation(terrain, up) - VXSI_SHELL_MIDDLE;
}

vxs_cube_place vxs_planet_to_cube(const vxs_planet *planet, vxs_point point) {
    const vxsi_terrain *terrain = planet->terrain;
    const double half = terrain->globe.side / 2.0, length = vxsi_point_length(point);
    const vxs_cube_place place = vxsi_globe_locate(point);
    return (vxs_cube_place){(place.u + 1) * half, (place.v + 1) * half,
                            (isfinite(length) ? length : 0) - layer_zero(terrain, vxsi_point_unit(point)), place.face};
}

vxs_point vxs_planet_from_cube(const vxs_planet *planet, vxs_cube_place place) {
    const double half = planet->terrain->globe.side / 2.0;
    const vxs_point up = vxsi_globe_direction(place.face % VXSI_FACES, fmin(fmax(place.u / half - 1, -1), 1),
                                              fmin(fmax(place.v / half - 1, -1), 1));
    return vxsi_point_times(up, layer_zero(planet->terrain, up) + place.layer);
}

/// Turns `right` by the least rotation that takes one up to the other.
static vxs_point carry(vxs_point right, vxs_point from, vxs_point to) {
    const double nearness = 1 + vxsi_point_dot(from, to);
    if (!(nearness > 1e-9))
        return right;
    return vxsi_point_less(right, vxsi_point_times(vxsi_point_add(from, to), vxsi_point_dot(right, to) / nearness));
}

vxs_tangents vxs_planet_find_tangents(vxs_point point, const vxs_tangents *before) {
    const vxs_point up = vxsi_point_unit(point), east = {up.z, 0, -up.x};
    const vxs_point guesses[3] = {before ? carry(before->right, before->up, up) : east, east, {1, 0, 0}};
    vxs_point back = {0};
    for (int guess = 0; guess < 3 && !(vxsi_point_length(back) > 1e-12 && vxsi_point_length(back) < 1e12); guess++)
        back = vxsi_point_cross(guesses[guess], up);
    back = vxsi_point_unit(back);
    return (vxs_tangents){vxsi_point_cross(up, back), up, back};
}

vxs_point vxs_planet_get_gravity(const vxs_planet *planet, vxs_point point) {
    const vxs_planet_def *def = &planet->terrain->def;
    const double nearness = def->radius / fmax(vxsi_point_length(point), def->radius);
    return vxsi_point_times(vxsi_point_unit(point), -def->gravity * nearness * nearness);
}
