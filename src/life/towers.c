// Buildings: a hall of eight walls with a door toward +z, under a tower that bears a beacon.
#include "life/models.h"

enum { WALLS = 8, STEPS = 12, PODIUM_STEPS = 6 };

// In metres. Radii are those of corners.
static const double floor_height = 0.2, hall_radius = 10, hall_height = 7, wall_depth = 0.8, terrace_radius = 14;
static const double door_height = 4, door_share = 0.42, deck_radius = 19, podium_height = 1;

static const vxsi_tube octagon = {.sides = WALLS, .turn = 0.5 / WALLS, .is_level = true};
static const vxsi_tube banded = {.sides = WALLS, .turn = 0.5 / WALLS, .is_level = true, .is_banded = true};

/// A point on the side of an octagon whose corners are `radius` out. `across` runs from -1 to 1.
static vxs_point on_wall(uint32_t wall, double across, double radius, double height) {
    const double turn = (double)wall / WALLS;
    return vxsi_point_add(vxsi_polar(turn, 0.92388 * radius, height),
                          vxsi_polar(turn + 0.25, 0.38268 * radius * across, 0));
}

/// A part of one wall.
typedef struct panel {
    double left, right, low, high;
    double proud; ///< Of both the wall's faces.
} panel;

static void shape_panel(vxsi_shaper *shaper, uint32_t wall, panel part, vxsi_paint paint) {
    vxs_point low[4], high[4];
    for (int corner = 0; corner < 4; corner++) {
        const double radius = corner % 3 ? hall_radius + part.proud : hall_radius - wall_depth - part.proud;
        high[corner] = low[corner] = on_wall(wall, corner < 2 ? part.left : part.right, radius, part.low);
        high[corner].y = part.high;
    }
    vxsi_shape_slab(shaper, low, high, vxsi_paint_shade(paint, 0.86), paint);
}

static void shape_drum(vxsi_shaper *shaper, vxsi_ring low, vxsi_ring high) {
    VXSI_SHAPE_TUBE(shaper, octagon, vxsi_ring_at(low.centre, 0, low.paint), low, high,
                    vxsi_ring_at(high.centre, 0, high.paint));
}

/// It leans on the hall's corner.
static void shape_buttress(vxsi_shaper *shaper, uint32_t corner) {
    const double turn = (corner + 0.5) / WALLS;
    vxs_point low[4], high[4];
    for (int index = 0; index < 4; index++) {
        const vxs_point aside = vxsi_polar(turn + 0.25, index < 2 ? -0.45 : 0.45, 0);
        low[index] = vxsi_point_add(vxsi_polar(turn, hall_radius + (index % 3 ? 1.9 : -0.4), 0), aside);
        high[index] = vxsi_point_add(vxsi_polar(turn, hall_radius + (index % 3 ? 0.4 : -0.4), hall_height), aside);
    }
    vxsi_shape_slab(shaper, low, high, vxsi_paint_shade(shaper->colour, 0.7), shaper->colour);
}

static vxsi_paint paving_of(const vxsi_shaper *shaper) {
    return vxsi_paint_mix(vxsi_paint_shade(shaper->colour, 0.72), (vxsi_paint){130, 128, 125, 0}, 0.5);
}

static void shape_hall(vxsi_shaper *shaper) {
    const vxsi_paint paving = paving_of(shaper);
    shape_drum(shaper, vxsi_ring_up(-8, terrace_radius, vxsi_paint_shade(paving, 0.6)),
               vxsi_ring_up(floor_height, terrace_radius, paving));
    shape_panel(shaper, 0, (panel){-1, -door_share, 0, hall_height, 0}, shaper->colour);
    shape_panel(shaper, 0, (panel){door_share, 1, 0, hall_height, 0}, shaper->colour);
    shape_panel(shaper, 0, (panel){-door_share, door_share, door_height, hall_height, 0}, shaper->colour);
    for (uint32_t wall = 0; wall < WALLS; wall++) {
        shape_buttress(shaper, wall);
        if (wall)
            shape_panel(shaper, wall, (panel){-1, 1, 0, hall_height, 0}, shaper->colour);
        for (int side = -1; side <= 1 && wall && vxsi_shaper_is_near(shaper); side += 2) {
            shape_panel(shaper, wall, (panel){0.36 * side - 0.16, 0.36 * side + 0.16, 2.3, 5, 0.1}, shaper->stem);
            shape_panel(shaper, wall, (panel){0.36 * side - 0.22, 0.36 * side + 0.22, 2, 2.3, 0.2}, shaper->accent);
        }
    }
    // A pedestal, for a lamp.
    shape_drum(shaper, vxsi_ring_up(0, 1.3, paving), vxsi_ring_up(1.2, 0.8, shaper->accent));
    if (!vxsi_shaper_is_near(shaper))
        return;
    vxsi_shape_blob(shaper,
                    (vxsi_blob){{0, 2.3, 0}, {0.55, 0.9, 0.55}, 8, .under = shaper->stem, .over = shaper->stem});
    shape_drum(shaper, vxsi_ring_up(0.1, 4.5, shaper->accent), vxsi_ring_up(floor_height + 0.02, 4.5, shaper->accent));
    shape_panel(shaper, 0, (panel){-door_share - 0.14, -door_share + 0.01, 0, door_height, 0.25}, shaper->accent);
    shape_panel(shaper, 0, (panel){door_share - 0.01, door_share + 0.14, 0, door_height, 0.25}, shaper->accent);
    shape_panel(shaper, 0, (panel){-door_share - 0.22, door_share + 0.22, door_height - 0.02, door_height + 0.7, 0.4},
                shaper->accent);
    shape_panel(shaper, 0, (panel){-0.3, 0.3, door_height + 1.1, door_height + 1.6, 0.1}, shaper->stem);
}

/// A roof with upturned eaves, which closes what is under it.
static void shape_roof(vxsi_shaper *shaper, double height, double radius, double rise) {
    if (shaper->use == VXS_MODEL_FAR) {
        VXSI_SHAPE_TUBE(shaper, octagon, vxsi_ring_up(height, 0, shaper->accent),
                        vxsi_ring_up(height, radius, shaper->accent), vxsi_ring_up(height + rise, 0, shaper->accent));
        return;
    }
    VXSI_SHAPE_TUBE(shaper, banded, vxsi_ring_up(height, 0, shaper->colour),
                    vxsi_ring_up(height, radius, vxsi_paint_shade(shaper->colour, 0.7)),
                    vxsi_ring_up(height + 0.5, radius + 0.3, vxsi_paint_shade(shaper->accent, 0.7)),
                    vxsi_ring_up(height + 0.35 * rise, 0.62 * radius, shaper->accent),
                    vxsi_ring_up(height + rise, 0, shaper->accent));
}

// Each of these returns its beacon's height.

static double shape_lighthouse(vxsi_shaper *shaper) {
    enum { BANDS = 7 };
    vxsi_ring rings[BANDS + 5] = {vxsi_ring_up(8, 0, shaper->colour)};
    for (uint32_t band = 0; band <= BANDS; band++) {
        const double left = 1 - (double)band / BANDS;
        rings[band + 1] = vxsi_ring_up(84 - 76 * left, 3.6 + 1.4 * left + 2 * left * left,
                                       band & 1 ? shaper->colour : shaper->accent);
    }
    rings[BANDS + 2] = vxsi_ring_up(87, 6.5, shaper->colour),
                  rings[BANDS + 3] = vxsi_ring_up(88.4, 6.5, shaper->accent);
    rings[BANDS + 4] = vxsi_ring_up(88.4, 0, shaper->colour);
    vxsi_shape_tube(shaper, banded, rings, BANDS + 5);
    shape_drum(shaper, vxsi_ring_up(88, 3.6, shaper->stem), vxsi_ring_up(96, 4, shaper->stem));
    shape_roof(shaper, 96, 5.6, 10);
    return 92;
}

static double shape_pagoda(vxsi_shaper *shaper) {
    for (uint32_t storey = 0; storey < 7; storey++) {
        const double low = 8 + 11.0 * storey, radius = 7.2 - 0.6 * storey;
        const bool is_near = vxsi_shaper_is_near(shaper);
        if (is_near)
            VXSI_SHAPE_TUBE(shaper, banded, vxsi_ring_up(low, radius, shaper->colour),
                            vxsi_ring_up(low + 6.5, radius, shaper->colour),
                            vxsi_ring_up(low + 8, radius, shaper->stem),
                            vxsi_ring_up(low + 10, radius, shaper->colour));
        shape_roof(shaper, low + 10, 1.25 * radius + 2.6, 7);
    }
    if (!vxsi_shaper_is_near(shaper))
        shape_drum(shaper, vxsi_ring_up(8, 7.4, shaper->colour), vxsi_ring_up(84, 3.4, shaper->colour));
    vxsi_shape_rod(shaper, 4, vxsi_ring_up(88, 0.9, shaper->accent), vxsi_ring_up(110, 0, shaper->accent));
    vxsi_shape_bead(shaper, (vxs_point){0, 98, 0}, 3, vxsi_shaper_pick(shaper, 32, 8), shaper->stem);
    return 98;
}

/// Four fins that sweep up round a shaft, and hold a shining stone between their tips.
static double shape_spire(vxsi_shaper *shaper) {
    VXSI_SHAPE_TUBE(shaper, banded, vxsi_ring_up(8, 0, shaper->colour), vxsi_ring_up(8, 5.5, shaper->colour),
                    vxsi_ring_up(36, 3.4, shaper->colour), vxsi_ring_up(38, 3.3, shaper->stem),
                    vxsi_ring_up(62, 2.4, shaper->colour), vxsi_ring_up(64, 2.3, shaper->stem),
                    vxsi_ring_up(88, 1.8, shaper->colour), vxsi_ring_up(92, 0, shaper->accent));
    for (uint32_t fin = 0; fin < 4; fin++) {
        const double turn = (fin + 0.5) / 4;
        VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 4, .turn = turn, .is_level = true}),
                        vxsi_ring_at(vxsi_polar(turn, 8.5, 7.5), 0, shaper->accent),
                        vxsi_ring_at(vxsi_polar(turn, 8.5, 7.5), 2, shaper->accent),
                        vxsi_ring_at(vxsi_polar(turn, 4.6, 32), 1.5, shaper->accent),
                        vxsi_ring_at(vxsi_polar(turn, 2.4, 78), 1, shaper->accent),
                        vxsi_ring_at(vxsi_polar(turn, 7.5, 98), 1.4, shaper->colour),
                        vxsi_ring_at(vxsi_polar(turn, 4, 120), 0, shaper->colour));
    }
    vxsi_shape_blob(shaper, (vxsi_blob){{0, 102, 0}, {3.8, 7.5, 3.8}, 8, .under = shaper->stem, .over = shaper->stem});
    return 102;
}

/// A slender stalk under a saucer with a ring of windows.
static double shape_lookout(vxsi_shaper *shaper) {
    const vxsi_tube round = {.sides = vxsi_shaper_pick(shaper, 16, 8), .is_level = true, .is_banded = true};
    VXSI_SHAPE_TUBE(shaper, round, vxsi_ring_up(8, 0, shaper->colour), vxsi_ring_up(8, 7, shaper->colour),
                    vxsi_ring_up(22, 3.8, shaper->colour), vxsi_ring_up(44, 2.5, shaper->colour),
                    vxsi_ring_up(46, 5, shaper->accent), vxsi_ring_up(48, 2.4, shaper->accent),
                    vxsi_ring_up(72, 3, shaper->colour), vxsi_ring_up(79, 6.5, shaper->colour),
                    vxsi_ring_up(82, 14, shaper->accent), vxsi_ring_up(85, 13, shaper->stem),
                    vxsi_ring_up(85.4, 14.5, shaper->accent), vxsi_ring_up(89, 6, shaper->colour),
                    vxsi_ring_up(93, 1, shaper->accent), vxsi_ring_up(116, 0, shaper->colour));
    vxsi_shape_bead(shaper, (vxs_point){0, 106, 0}, 2.4, vxsi_shaper_pick(shaper, 32, 8), shaper->stem);
    return 106;
}

/// A deck on piles, with stairs from before the door down into the water.
static void shape_platform(vxsi_shaper *shaper) {
    const vxsi_paint dark = vxsi_paint_shade(shaper->colour, 0.55), deck = vxsi_paint_shade(shaper->colour, 0.85);
    VXSI_SHAPE_TUBE(shaper, banded, vxsi_ring_up(-1.2, 0, dark), vxsi_ring_up(-1.2, deck_radius - 0.6, dark),
                    vxsi_ring_up(0, deck_radius, shaper->accent), vxsi_ring_up(0, 0, deck));
    if (shaper->use == VXS_MODEL_FAR)
        return;
    for (uint32_t corner = 0; corner < WALLS; corner++) {
        const double turn = (corner + 0.5) / WALLS;
        vxsi_shape_rod(shaper, 4, vxsi_ring_at(vxsi_polar(turn, deck_radius + 1, -14), 1.6, dark),
                       vxsi_ring_at(vxsi_polar(turn, deck_radius - 1.3, 1.4), 0.9, deck));
        if (vxsi_shaper_is_near(shaper))
            vxsi_shape_bead(shaper, vxsi_polar(turn, deck_radius - 1.3, 1.9), 0.55, 8, shaper->stem);
    }
    for (uint32_t step = 1; step <= STEPS; step++) {
        const double top = -0.3 * step, out = 0.92388 * deck_radius + 0.6 * step;
        vxsi_shape_box(shaper, (vxs_point){-3, top - 0.8, out - 1.2}, (vxs_point){3, top, out}, deck);
    }
}

/// Steps all round, from the terrace into the ground. On a rough mountain a pad is level only to within a metre.
static void shape_podium(vxsi_shaper *shaper) {
    const vxsi_paint paint = paving_of(shaper);
    for (uint32_t step = 1; shaper->use != VXS_MODEL_FAR && step <= PODIUM_STEPS; step++)
        shape_drum(shaper, vxsi_ring_up(-6, terrace_radius + 0.8 * step, vxsi_paint_shade(paint, 0.6)),
                   vxsi_ring_up(floor_height - 0.32 * step, terrace_radius + 0.8 * step,
                                vxsi_paint_shade(paint, step & 1 ? 0.9 : 1)));
}

double vxsi_shape_building(vxsi_shaper *shaper, bool has_platform) {
    static double (*const towers[VXS_MODEL_VARIANTS])(vxsi_shaper *) = {shape_lighthouse, shape_pagoda, shape_spire,
                                                                        shape_lookout};
    if (has_platform)
        shape_platform(shaper);
    else
        shape_podium(shaper);
    if (shaper->use == VXS_MODEL_FAR)
        shape_drum(shaper, vxsi_ring_up(-8, hall_radius + 1, shaper->colour),
                   vxsi_ring_up(hall_height, hall_radius, shaper->colour));
    else
        shape_hall(shaper);
    shape_roof(shaper, hall_height, hall_radius + 2.2, 7);
    const double beacon = towers[shaper->variant](shaper), rise = has_platform ? 0 : podium_height;
    for (uint32_t index = 0; index < shaper->count; index++)
        shaper->vertices[index].position[1] += (float)rise;
    return beacon + rise;
}
