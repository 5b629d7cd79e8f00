// Cacti, mushrooms and tendrils.
#include "life/models.h"

/// A ribbed limb along a path, with a round tip.
static void shape_ribbed(vxsi_shaper *shaper, const vxs_point *path, uint32_t count, double radius, uint32_t sides) {
    const double notch = vxsi_shaper_is_near(shaper) ? 0.22 : 0;
    const vxs_point end = path[count - 1];
    vxsi_ring rings[6];
    for (uint32_t ring = 0; ring < count; ring++)
        rings[ring] = (vxsi_ring){path[ring], radius * (ring ? 1 : 0.85),
                                  vxsi_paint_mix(shaper->colour, shaper->stem, 0.7 * path[ring].y), notch, 0};
    if (vxsi_shaper_is_near(shaper))
        rings[count++] = (vxsi_ring){{end.x, end.y + 0.6 * radius, end.z}, 0.68 * radius, shaper->stem, notch, 0};
    rings[count++] = vxsi_ring_at((vxs_point){end.x, end.y + 0.9 * radius, end.z}, 0, shaper->stem);
    vxsi_shape_tube(shaper, (vxsi_tube){.sides = sides}, rings, count);
    if (vxsi_shaper_is_near(shaper) && shaper->variant & 1)
        vxsi_shape_bead(shaper, (vxs_point){end.x + 0.2 * radius, end.y + radius, end.z}, 0.45 * radius, 8,
                        shaper->accent);
}

void vxsi_shape_cactus(vxsi_shaper *shaper) {
    static const uint32_t arm_counts[] = {2, 3, 1, 2};
    const uint32_t arms = arm_counts[shaper->variant];
    shaper->mottle = 0.02;
    shape_ribbed(shaper, (vxs_point[]){{0, VXSI_ROOT, 0}, {0, 0.92, 0}}, 2, 0.085, vxsi_shaper_pick(shaper, 14, 4));
    for (uint32_t arm = 0; arm < arms; arm++) {
        const double turn = (arm + vxsi_shaper_draw(shaper, arm, 0, 0.2)) / arms,
                     out = vxsi_shaper_draw(shaper, 10 + arm, 0.2, 0.25);
        const double low = 0.3 + 0.11 * arm, high = low + vxsi_shaper_draw(shaper, 20 + arm, 0.24, 0.36);
        const vxs_point path[] = {{0, low, 0},
                                  vxsi_polar(turn, 0.72 * out, low + 0.015),
                                  vxsi_polar(turn, out, low + 0.09),
                                  vxsi_polar(turn, out, high)};
        if (vxsi_shaper_is_near(shaper))
            shape_ribbed(shaper, path, 4, 0.058, 10);
        else
            shape_ribbed(shaper, (vxs_point[]){path[0], path[2], path[3]}, 3, 0.06, 3);
    }
}

typedef struct toadstool {
    vxs_point foot, head; ///< The ends of its stalk.
    double width, height; ///< Of its cap: the radius, and from its rim to its top.
    uint32_t sides, spots;
} toadstool;

/// The cap's outline, from its rim to its top, as shares of its width and its height.
static const double cap_outline[][2] = {{1, 0}, {0.9, 0.4}, {0.56, 0.82}, {0, 1}};

static void shape_spots(vxsi_shaper *shaper, const toadstool *own) {
    for (uint32_t spot = 0; spot < own->spots; spot++) {
        const double along = 0.5 + 1.9 * spot / own->spots,
                     size = own->width * vxsi_shaper_draw(shaper, 40 + spot, 0.08, 0.14);
        const double *from = cap_outline[(uint32_t)along], *to = cap_outline[(uint32_t)along + 1],
                     share = along - (uint32_t)along;
        const double turn = (double)(spot * 5 % own->sides * 2 + 1) / (2 * own->sides);
        const vxs_point at =
            vxsi_point_add(own->head, vxsi_polar(turn, 0.955 * own->width * (from[0] + share * (to[0] - from[0])),
                                                 own->height * (from[1] + share * (to[1] - from[1]))));
        const vxs_point out =
            vxsi_point_unit(vxsi_polar(turn, own->height * (to[1] - from[1]), own->width * (from[0] - to[0])));
        VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 6}),
                        vxsi_ring_at(vxsi_point_add(at, vxsi_point_times(out, 0.1 * size)), size, shaper->accent),
                        vxsi_ring_at(vxsi_point_add(at, vxsi_point_times(out, 0.4 * size)), 0, shaper->accent));
    }
}

static void shape_toadstool(vxsi_shaper *shaper, toadstool own) {
    const double girth = 0.055 * own.head.y + 0.012;
    const vxs_point head = own.head,
                    waist = {0.6 * own.foot.x + 0.25 * head.x, 0.5 * head.y, 0.6 * own.foot.z + 0.25 * head.z};
    const vxsi_paint dark = vxsi_paint_shade(shaper->stem, 0.65),
                     lit = vxsi_paint_mix(shaper->stem, shaper->accent, 0.5);
    const vxsi_paint rim = vxsi_paint_mix(shaper->colour, shaper->accent, 0.22),
                     deep = vxsi_paint_shade(shaper->colour, 0.78);
    const vxsi_tube cap = {.sides = own.sides, .is_level = true};
    const vxsi_ring top = vxsi_ring_at((vxs_point){head.x, head.y + own.height, head.z}, 0, deep);
    const vxsi_ring crown = vxsi_ring_at((vxs_point){head.x, head.y + cap_outline[2][1] * own.height, head.z},
                                         cap_outline[2][0] * own.width, shaper->colour);
    if (own.sides < 8) {
        VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 3}), vxsi_ring_at(own.foot, 1.7 * girth, dark),
                        vxsi_ring_at(head, girth, lit));
        VXSI_SHAPE_TUBE(shaper, cap, vxsi_ring_at(head, 0, shaper->accent), vxsi_ring_at(head, 1.08 * own.width, rim),
                        crown, top);
        return;
    }
    VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = own.sides / 2 + 1}), vxsi_ring_at(own.foot, 2.3 * girth, dark),
                    vxsi_ring_at((vxs_point){own.foot.x, 0.12 * head.y, own.foot.z}, 1.2 * girth, shaper->stem),
                    vxsi_ring_at(waist, 0.85 * girth, shaper->stem), vxsi_ring_at(head, girth, lit));
    VXSI_SHAPE_TUBE(
        shaper, cap,
        vxsi_ring_at((vxs_point){head.x, head.y - 0.12 * own.width, head.z}, 0, vxsi_paint_shade(shaper->accent, 0.6)),
        (vxsi_ring){head, 0.94 * own.width, shaper->accent, 0.02, 0}, vxsi_ring_at(head, own.width, rim),
        vxsi_ring_at((vxs_point){head.x, head.y + cap_outline[1][1] * own.height, head.z},
                     cap_outline[1][0] * own.width, shaper->colour),
        crown, top);
    shape_spots(shaper, &own);
}

void vxsi_shape_mushroom(vxsi_shaper *shaper) {
    static const double caps[][2] = {{0.42, 0.24}, {0.52, 0.13}, {0.25, 0.34}, {0.33, 0.17}};
    const double width = caps[shaper->variant][0], height = caps[shaper->variant][1];
    const double turn = vxsi_shaper_draw(shaper, 0, 0, 1);
    const bool is_large = shaper->scale > 2;
    shaper->mottle = 0.03;
    shape_toadstool(shaper, (toadstool){{0, VXSI_ROOT, 0},
                                        vxsi_polar(turn, 0.09, 1 - height),
                                        width,
                                        height,
                                        vxsi_shaper_pick(shaper, is_large ? 12 : 8, 6),
                                        vxsi_shaper_pick(shaper, is_large ? 11 : 0, 0)});
    for (uint32_t child = 0; child < vxsi_shaper_pick(shaper, shaper->variant > 1 ? 2 : shaper->variant, 0); child++) {
        const double size = 0.5 - 0.2 * child, way = turn + 0.4 + 0.3 * child;
        shape_toadstool(shaper, (toadstool){vxsi_polar(way, 0.09, VXSI_ROOT), vxsi_polar(way, 0.3, size * (1 - height)),
                                            size * width, size * height, child || !is_large ? 6 : 8, 0});
    }
}

void vxsi_shape_tendril(vxsi_shaper *shaper) {
    const bool is_fine = vxsi_shaper_is_near(shaper) && shaper->scale > 2;
    const uint32_t stretches = is_fine ? 8 : vxsi_shaper_pick(shaper, 4, 2);
    for (uint32_t stalk = 0; stalk < (is_fine ? 5 - shaper->variant % 2 : 3); stalk++) {
        const double height = (1 - 0.15 * stalk) * vxsi_shaper_draw(shaper, stalk, 0.92, 1), turn = stalk * VXSI_SPIRAL;
        const double curl = vxsi_shaper_draw(shaper, 10 + stalk, 0.28, 0.42);
        vxsi_ring rings[9];
        for (uint32_t ring = 0; ring <= stretches; ring++) {
            // It rises, and then bows under its lantern.
            const double share = (double)ring / stretches, cube = share * share * share;
            const vxs_point at = vxsi_polar(turn + 0.15 * share, 0.02 + curl * (0.45 * share + 0.7 * cube),
                                            VXSI_ROOT + height * (1.75 * share - 0.8 * cube * share));
            rings[ring] = vxsi_ring_at(at, 0.036 * (1 - share) * (1 - share) + 0.008,
                                       vxsi_paint_mix(shaper->stem, shaper->colour, 1.6 * share));
        }
        vxsi_shape_tube(shaper, (vxsi_tube){.sides = is_fine ? 4 : 3}, rings, stretches + 1);
        const vxs_point end = rings[stretches].centre;
        vxsi_shape_blob(shaper, (vxsi_blob){{end.x, end.y - 0.06, end.z},
                                            {0.06, 0.085, 0.06},
                                            is_fine ? 20 : 8,
                                            .under = shaper->accent,
                                            .over = vxsi_paint_mix(shaper->accent, shaper->colour, 0.35)});
    }
}
