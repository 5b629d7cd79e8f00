#include "scenes/voxels.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/support.h"
#include "voxspan/host.h"

static double lattice_value(double x, double z, int octave) {
    rng random = {(uint64_t)(int64_t)(x + 4099 * z) * 8 + (uint64_t)octave};
    return random_real(&random, -1, 1);
}

static double ease(double low, double high, double share) {
    return low + (high - low) * share * share * (3 - 2 * share);
}

/// Five octaves of value noise, from hills 128 voxels apart down to bumps 8 apart.
double terrain_height(double x, double z) {
    double height = 0.5 * TERRAIN_HEIGHT;
    for (int octave = 0; octave < 5; octave++) {
        const double u = ldexp(x, octave - 7), v = ldexp(z, octave - 7), i = floor(u), k = floor(v);
        const double near = ease(lattice_value(i, k, octave), lattice_value(i + 1, k, octave), u - i),
                     far = ease(lattice_value(i, k + 1, octave), lattice_value(i + 1, k + 1, octave), u - i);
        height += ldexp(32, -octave) * ease(near, far, v - k);
    }
    return height;
}

static dense_voxels make_room(vxs_extent extent) {
    dense_voxels voxels = {.extent = extent,
                           .side = {(size_t)(extent.max.x - extent.min.x), (size_t)(extent.max.y - extent.min.y),
                                    (size_t)(extent.max.z - extent.min.z)}};
    voxels.count = voxels.side[0] * voxels.side[1] * voxels.side[2];
    voxels.materials = allocate(voxels.count, 1);
    return voxels;
}

/// Turf, which is sand low down and snow high up, lies on earth, and that on rock.
static uint8_t ground_material(double height, double depth) {
    enum { ROCK = 1, EARTH, GRASS, SAND, SNOW };
    const uint8_t turf = height < 45 ? SAND : height > 90 ? SNOW : GRASS;
    return depth <= 0 ? 0 : depth <= 1 ? turf : depth <= 4 ? EARTH : ROCK;
}

static dense_voxels make_terrain(void) {
    dense_voxels voxels = make_room((vxs_extent){{0, 0, 0}, {TERRAIN_SIDE, TERRAIN_HEIGHT, TERRAIN_SIDE}});
    voxels.densities = allocate(voxels.count, 1);
    for (size_t z = 0, at = 0; z < TERRAIN_SIDE; z++) {
        double heights[TERRAIN_SIDE], scales[TERRAIN_SIDE];
        for (size_t x = 0; x < TERRAIN_SIDE; x++) {
            const double u = (double)x + 0.5, v = (double)z + 0.5, height = heights[x] = terrain_height(u, v);
            const double slope = hypot(terrain_height(u + 0.1, v) - height, terrain_height(u, v + 0.1) - height) * 10;
            scales[x] = VXS_DENSITY_VOXEL / hypot(1, slope);
        }
        for (size_t y = 0; y < TERRAIN_HEIGHT; y++)
            for (size_t x = 0; x < TERRAIN_SIDE; x++, at++) {
                const double depth = heights[x] - ((double)y + 0.5), density = depth * scales[x];
                voxels.materials[at] = ground_material(heights[x], depth);
                voxels.densities[at] =
                    (int8_t)(fabs(density) < VXS_DENSITY_MAX ? ceil(density) : copysign(VXS_DENSITY_MAX, density));
            }
    }
    return voxels;
}

/// A ball, a checkerboard, or a random half of the voxels: of one material, or of 255 for "colours".
static dense_voxels make_pattern(const char *name) {
    const bool is_ball = strcmp(name, "sphere") == 0, is_checked = strcmp(name, "checkerboard") == 0;
    const size_t colours = strcmp(name, "colours") == 0 ? 255 : 1;
    const int32_t side = is_ball ? 192 : 96;
    dense_voxels voxels = make_room((vxs_extent){{0, 0, 0}, {side, side, side}});
    rng random = {1};
    for (int32_t at = 0; at < side * side * side; at++) {
        const int32_t x = at % side, y = at / side % side, z = at / side / side;
        const double middle = (side - 1) / 2.0, u = x - middle, v = y - middle, w = z - middle;
        const bool is_solid = is_ball      ? u * u + v * v + w * w < middle * middle
                              : is_checked ? (x + y + z) % 2
                                           : random_index(&random, 2) == 1;
        voxels.materials[at] = is_solid ? (uint8_t)(1 + random_index(&random, colours)) : 0;
    }
    return voxels;
}

dense_voxels voxels_open(const bench_scene *scene) {
    if (scene->source->kind == SCENE_VOXEL_PATTERN)
        return make_pattern(scene->name);
    if (scene->source->kind == SCENE_VOXEL_TERRAIN)
        return make_terrain();
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("VOXSPAN_DATA"), scene->source->file);
    vxs_volume *volume;
    vxs_error error;
    require_ok(vxs_volume_open(path, NULL, &volume, NULL, &error), &error);
    dense_voxels voxels = make_room(vxs_volume_get_info(volume).bounds);
    require_ok(vxs_voxels_read(volume, voxels.extent, voxels.materials, NULL, &error), &error);
    vxs_volume_destroy(volume);
    return voxels;
}

void voxels_free(dense_voxels *voxels) {
    free(voxels->materials);
    free(voxels->densities);
}

vxs_volume *voxels_to_volume(const dense_voxels *voxels, bool with_densities) {
    vxs_volume *volume;
    vxs_error error;
    require_ok(vxs_volume_create(NULL, &volume, &error), &error);
    const int8_t *densities = with_densities ? voxels->densities : NULL;
    require_ok(vxs_voxels_write(volume, voxels->extent, voxels->materials, densities, &error), &error);
    return volume;
}
