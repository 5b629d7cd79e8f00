// Creatures, which face along +z.
#include "life/models.h"

#include <math.h>

static vxs_point mirrored(vxs_point point, int side) {
    return (vxs_point){side * point.x, point.y, point.z};
}

static void shape_body(vxsi_shaper *shaper, vxs_point centre, vxs_point radii, vxsi_paint belly) {
    vxsi_shape_blob(shaper, (vxsi_blob){centre, radii, vxsi_shaper_pick(shaper, radii.z > 0.2 ? 80 : 32, 8),
                                        .under = vxsi_paint_mix(shaper->colour, belly, 0.7), .over = shaper->colour});
}

/// A pair of ears, horns or feelers.
static void shape_spikes(vxsi_shaper *shaper, vxs_point root, vxs_point tip, double radius, vxsi_paint paint) {
    const vxs_point middle = vxsi_point_times(vxsi_point_add(root, tip), 0.5);
    for (int side = -1; side <= 1 && vxsi_shaper_is_near(shaper); side += 2)
        VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 4}), vxsi_ring_at(mirrored(root, side), 0.6 * radius, paint),
                        vxsi_ring_at(mirrored(middle, side), radius, paint),
                        vxsi_ring_at(mirrored(tip, side), 0, paint));
}

static void shape_eyes(vxsi_shaper *shaper, vxs_point at, double radius) {
    for (int side = -1; side <= 1 && vxsi_shaper_is_near(shaper); side += 2)
        vxsi_shape_bead(shaper, mirrored(at, side), radius, 8, (vxsi_paint){20, 18, 22, 0});
}

/// A pair of legs, from hip through knee to foot. The left swings by `swing` at its foot, and the right by `other`.
static void shape_legs(vxsi_shaper *shaper, const vxs_point joints[3], double radius, double swing, double other) {
    for (int side = -1; side <= 1; side += 2) {
        shaper->sway = side < 0 ? other : swing, shaper->bend = -shaper->sway / (joints[0].y * joints[0].y);
        VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = vxsi_shaper_pick(shaper, 4, 3)}),
                        vxsi_ring_at(mirrored(joints[0], side), 2.2 * radius, shaper->colour),
                        vxsi_ring_at(mirrored(joints[1], side), radius, shaper->colour),
                        vxsi_ring_at(mirrored(joints[2], side), 0.85 * radius, shaper->stem));
    }
    shaper->sway = shaper->bend = 0;
}

static void shape_grazer(vxsi_shaper *shaper) {
    shape_body(shaper, (vxs_point){0, 0.5, 0}, (vxs_point){0.125, 0.135, 0.31}, shaper->accent);
    vxsi_shape_rod(shaper, 5, vxsi_ring_at((vxs_point){0, 0.51, 0.19}, 0.085, shaper->colour),
                   vxsi_ring_at((vxs_point){0, 0.76, 0.33}, 0.045, shaper->colour));
    shape_body(shaper, (vxs_point){0, 0.78, 0.35}, (vxs_point){0.058, 0.062, 0.08}, shaper->accent);
    vxsi_shape_rod(shaper, 5, vxsi_ring_at((vxs_point){0, 0.775, 0.38}, 0.046, shaper->colour),
                   vxsi_ring_at((vxs_point){0, 0.735, 0.5}, 0.022, shaper->stem));
    vxsi_shape_bead(shaper, (vxs_point){0, 0.57, -0.3}, 0.045, 8, shaper->accent);
    shape_eyes(shaper, (vxs_point){0.048, 0.8, 0.385}, 0.013);
    shape_spikes(shaper, (vxs_point){0.04, 0.81, 0.32}, (vxs_point){0.14, 0.86, 0.29}, 0.022, shaper->colour);
    shape_spikes(shaper, (vxs_point){0.025, 0.82, 0.35}, (vxs_point){0.11, 1, 0.27}, 0.012, shaper->accent);
    shape_spikes(shaper, (vxs_point){0.06, 0.89, 0.32}, (vxs_point){0.05, 0.99, 0.39}, 0.009, shaper->accent);
    shape_legs(shaper, (vxs_point[]){{0.065, 0.47, 0.18}, {0.07, 0.24, 0.2}, {0.07, 0, 0.19}}, 0.022, 1, -1);
    shape_legs(shaper, (vxs_point[]){{0.065, 0.49, -0.18}, {0.07, 0.25, -0.25}, {0.07, 0, -0.21}}, 0.025, -1, 1);
}

static void shape_hopper(vxsi_shaper *shaper) {
    shape_body(shaper, (vxs_point){0, 0.3, -0.05}, (vxs_point){0.23, 0.25, 0.34}, shaper->accent);
    shape_body(shaper, (vxs_point){0, 0.53, 0.26}, (vxs_point){0.15, 0.15, 0.19}, shaper->accent);
    vxsi_shape_bead(shaper, (vxs_point){0, 0.32, -0.42}, 0.09, vxsi_shaper_pick(shaper, 20, 8), shaper->accent);
    shape_eyes(shaper, (vxs_point){0.105, 0.58, 0.35}, 0.03);
    shape_spikes(shaper, (vxs_point){0.06, 0.62, 0.22}, (vxs_point){0.15, 1, 0.1}, 0.06,
                 vxsi_paint_mix(shaper->colour, shaper->accent, 0.25));
    shape_legs(shaper, (vxs_point[]){{0.1, 0.28, 0.14}, {0.1, 0.13, 0.19}, {0.1, 0, 0.22}}, 0.038, 1, 1);
    shape_legs(shaper, (vxs_point[]){{0.15, 0.26, -0.12}, {0.19, 0.06, -0.22}, {0.19, 0.03, 0.06}}, 0.055, -1, -1);
}

static void shape_strider(vxsi_shaper *shaper) {
    shape_body(shaper, (vxs_point){0, 0.55, -0.02}, (vxs_point){0.11, 0.115, 0.21}, shaper->colour);
    VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = vxsi_shaper_pick(shaper, 5, 3)}),
                    vxsi_ring_at((vxs_point){0, 0.56, 0.11}, 0.06, shaper->colour),
                    vxsi_ring_at((vxs_point){0, 0.68, 0.22}, 0.03, shaper->colour),
                    vxsi_ring_at((vxs_point){0, 0.8, 0.18}, 0.022, shaper->colour),
                    vxsi_ring_at((vxs_point){0, 0.91, 0.2}, 0.022, shaper->colour));
    shape_body(shaper, (vxs_point){0, 0.92, 0.22}, (vxs_point){0.038, 0.04, 0.055}, shaper->colour);
    vxsi_shape_rod(shaper, 4, vxsi_ring_at((vxs_point){0, 0.92, 0.26}, 0.02, shaper->accent),
                   vxsi_ring_at((vxs_point){0, 0.89, 0.39}, 0, shaper->accent));
    shape_eyes(shaper, (vxs_point){0.032, 0.932, 0.238}, 0.01);
    shape_spikes(shaper, (vxs_point){0.005, 0.94, 0.21}, (vxs_point){0.02, 1, 0.11}, 0.012, shaper->accent);
    shape_spikes(shaper, (vxs_point){0.02, 0.57, -0.13}, (vxs_point){0.06, 0.64, -0.42}, 0.05, shaper->accent);
    shape_spikes(shaper, (vxs_point){0.085, 0.58, 0.08}, (vxs_point){0.1, 0.5, -0.3}, 0.05,
                 vxsi_paint_shade(shaper->colour, 0.8));
    shape_legs(shaper, (vxs_point[]){{0.05, 0.5, 0}, {0.055, 0.26, -0.06}, {0.055, 0, 0.01}}, 0.013, 1, -1);
}

static void shape_crawler(vxsi_shaper *shaper) {
    shape_body(shaper, (vxs_point){0, 0.55, -0.15}, (vxs_point){0.48, 0.36, 0.66}, shaper->stem);
    shape_body(shaper, (vxs_point){0, 0.46, 0.56}, (vxs_point){0.26, 0.2, 0.2}, shaper->stem);
    shape_spikes(shaper, (vxs_point){0.1, 0.55, 0.66}, (vxs_point){0.3, 1, 1.02}, 0.045, shaper->accent);
    shape_eyes(shaper, (vxs_point){0.16, 0.5, 0.7}, 0.05);
    for (int pair = 0; pair < 3; pair++) {
        const double along = 0.25 - 0.38 * pair, swing = pair & 1 ? -1 : 1;
        shape_legs(shaper,
                   (vxs_point[]){{0.3, 0.45, along}, {0.7, 0.42, 1.3 * along + 0.05}, {0.85, 0, 1.6 * along + 0.05}},
                   0.04, swing, -swing);
        shape_spikes(shaper, (vxs_point){0.17, 0.72, 0.8 * along},
                     (vxs_point){0.25, 1 - 0.1 * fabs(pair - 1.0), 0.8 * along - 0.15}, 0.07, shaper->accent);
    }
}

void vxsi_shape_creature(vxsi_shaper *shaper, uint32_t form) {
    static void (*const shapes[])(vxsi_shaper *) = {[VXS_SPECIES_GRAZER] = shape_grazer,
                                                    [VXS_SPECIES_HOPPER] = shape_hopper,
                                                    [VXS_SPECIES_STRIDER] = shape_strider,
                                                    [VXS_SPECIES_CRAWLER] = shape_crawler};
    shapes[form](shaper);
}
