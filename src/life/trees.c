// Conifers, broadleaves, palms and dead trees.
#include "life/models.h"

/// It flares at the ground, and leans toward `top`.
static void shape_trunk(vxsi_shaper *shaper, vxs_point top, double radius) {
    const vxsi_paint dark = vxsi_paint_shade(shaper->stem, 0.72);
    if (!vxsi_shaper_is_near(shaper)) {
        VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 3}), vxsi_ring_up(VXSI_ROOT, 1.6 * radius, dark),
                        vxsi_ring_at(top, 0.7 * radius, dark));
        return;
    }
    VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 6, .rough = 0.1}),
                    (vxsi_ring){{0, VXSI_ROOT, 0}, 3 * radius, dark, 0.4, 0},
                    vxsi_ring_up(0.05, 1.1 * radius, shaper->stem),
                    vxsi_ring_at((vxs_point){-0.4 * top.x, 0.55 * top.y, -0.4 * top.z}, 0.85 * radius, shaper->stem),
                    vxsi_ring_at(top, 0.65 * radius, dark));
}

/// A skirt of boughs from `low` to `high`.
static void shape_tier(vxsi_shaper *shaper, uint32_t tier, double low, double high, double radius) {
    const vxs_point off = vxsi_polar(tier * VXSI_SPIRAL, 0.008, 0);
    const vxsi_paint leaf = vxsi_paint_shade(shaper->colour, 0.9 + 0.3 * low);
    const vxsi_paint lit = vxsi_paint_mix(leaf, shaper->accent, 0.9 + 0.1 * low), dark = vxsi_paint_shade(leaf, 0.88);
    const vxsi_tube tube = {.sides = vxsi_shaper_pick(shaper, 14, 5),
                            .turn = tier * VXSI_SPIRAL,
                            .rough = 0.08,
                            .is_level = true,
                            .is_banded = vxsi_shaper_is_near(shaper)};
    if (!vxsi_shaper_is_near(shaper)) {
        VXSI_SHAPE_TUBE(shaper, tube, vxsi_ring_up(low, 0, dark),
                        vxsi_ring_up(low - 0.1 * radius, radius, vxsi_paint_mix(leaf, lit, 0.25)),
                        vxsi_ring_up(high, 0, lit));
        return;
    }
    // The accent lies on the boughs as snow does, and leaves their fringe bare.
    const vxsi_ring fringe = {{off.x, low, off.z}, radius, dark, 0.3, 0.22 * radius};
    const vxsi_ring hem = {{off.x, low + 0.13 * (high - low), off.z}, 0.76 * radius, leaf, 0.2, 0.1 * radius};
    VXSI_SHAPE_TUBE(shaper, tube, vxsi_ring_up(low + 0.3 * (high - low), 0, dark), fringe, hem,
                    vxsi_ring_up(high, 0, lit));
}

void vxsi_shape_conifer(vxsi_shaper *shaper) {
    static const double widths[] = {0.29, 0.23, 0.32, 0.25}, crowns[] = {0.18, 0.16, 0.2, 0.32};
    const uint32_t tiers = vxsi_shaper_pick(shaper, 6 - shaper->variant / 2, 3);
    const double crown = crowns[shaper->variant], step = (1 - crown) / (tiers + 0.55);
    shape_trunk(shaper, (vxs_point){0, crown + 0.12, 0}, 0.026);
    for (uint32_t tier = 0; tier < tiers; tier++) {
        const double low = crown + tier * step, share = (double)tier / tiers;
        const double radius = widths[shaper->variant] * (1 - 0.8 * share) * vxsi_shaper_draw(shaper, tier, 0.94, 1.06);
        shape_tier(shaper, tier, low, tier + 1 < tiers ? low + 1.9 * step : 1, radius);
    }
}

static void shape_foliage(vxsi_shaper *shaper, vxs_point centre, double width, double height, uint32_t faces) {
    const double light = (centre.y - 0.4) * 1.6;
    vxsi_shape_blob(shaper, (vxsi_blob){centre,
                                        {width, height, width},
                                        faces,
                                        0.13,
                                        .under = vxsi_paint_shade(shaper->colour, 0.62 + 0.3 * light),
                                        .over = vxsi_paint_mix(shaper->colour, shaper->accent, 0.5 + 0.7 * light)});
}

void vxsi_shape_broadleaf(vxsi_shaper *shaper) {
    // The crown's half width, its half height, and the height of the fork.
    static const double shapes[][3] = {{0.4, 0.33, 0.34}, {0.27, 0.39, 0.26}, {0.5, 0.25, 0.42}, {0.37, 0.34, 0.3}};
    const double width = shapes[shaper->variant][0], height = shapes[shaper->variant][1], middle = 1 - height;
    const vxs_point fork = vxsi_polar(vxsi_shaper_draw(shaper, 0, 0, 1), 0.03, shapes[shaper->variant][2]);
    if (!vxsi_shaper_is_near(shaper)) {
        shape_trunk(shaper, (vxs_point){0, middle, 0}, 0.038);
        for (uint32_t lobe = 0; lobe < 3; lobe++)
            shape_foliage(shaper,
                          vxsi_polar(lobe * 0.5, lobe ? 0.36 * width : 0, middle + height * (lobe ? -0.25 : 0.25)),
                          (lobe ? 0.68 : 0.85) * width, (lobe ? 0.62 : 0.75) * height, 20);
        return;
    }
    shape_trunk(shaper, fork, 0.038);
    shape_foliage(shaper, (vxs_point){fork.x, 1 - 0.66 * height, fork.z}, 0.64 * width, 0.66 * height, 80);
    for (uint32_t bough = 0; bough < 7; bough++) {
        const double share = bough / 6.0, size = vxsi_shaper_draw(shaper, 10 + bough, 0.38, 0.52);
        const vxs_point end =
            vxsi_polar(bough * VXSI_SPIRAL, width * (0.62 - 0.1 * share), middle + height * (0.85 * share - 0.5));
        shape_foliage(shaper, end, size * width, size * (0.35 * width + 0.55 * height), 32);
        if (bough < 5)
            VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 4}),
                            vxsi_ring_at((vxs_point){0.7 * fork.x, fork.y - 0.04, 0.7 * fork.z}, 0.022,
                                         vxsi_paint_shade(shaper->stem, 0.8)),
                            vxsi_ring_at(end, 0.01, vxsi_paint_shade(shaper->stem, 0.6)));
    }
}

void vxsi_shape_palm(vxsi_shaper *shaper) {
    const uint32_t stretches = vxsi_shaper_pick(shaper, 6, 2), fronds = vxsi_shaper_pick(shaper, 15, 7);
    const double lean = 0.05 + 0.06 * shaper->variant;
    vxsi_ring rings[7];
    for (uint32_t ring = 0; ring <= stretches; ring++) {
        const double share = (double)ring / stretches;
        rings[ring] = vxsi_ring_at((vxs_point){lean * share * share, VXSI_ROOT + 0.98 * share, 0},
                                   0.022 + 0.028 * (1 - share) * (1 - share),
                                   vxsi_paint_shade(shaper->stem, ring & 1 ? 0.82 : 1));
    }
    vxsi_shape_tube(shaper, (vxsi_tube){.sides = vxsi_shaper_pick(shaper, 5, 3), .is_banded = true}, rings,
                    stretches + 1);
    const vxs_point top = rings[stretches].centre;
    for (uint32_t nut = 0; nut < vxsi_shaper_pick(shaper, 2, 0); nut++)
        vxsi_shape_bead(shaper, vxsi_point_add(top, vxsi_polar(nut * 0.4, 0.028, -0.025)), 0.024, 8,
                        vxsi_paint_shade(shaper->stem, 0.55));
    shaper->skyward = 0.5;
    for (uint32_t frond = 0; frond < fronds; frond++) {
        const double youth = (double)frond / (fronds - 1);
        vxsi_shape_frond(shaper, (vxsi_frond){top, frond * VXSI_SPIRAL,
                                              (0.5 - 0.14 * youth * youth - 0.5 * (youth < 0.3) * (0.3 - youth)) *
                                                  vxsi_shaper_draw(shaper, frond, 0.9, 1.1),
                                              0.04 + 0.52 * youth, 0.36, 0.1, 0.6, vxsi_shaper_pick(shaper, 5, 2),
                                              vxsi_paint_shade(shaper->colour, 0.75 + 0.3 * youth),
                                              vxsi_paint_mix(shaper->colour, shaper->accent, 0.45 + 0.55 * youth)});
    }
}

/// A crooked limb that ends in a point. Returns its elbow.
static vxs_point shape_limb(vxsi_shaper *shaper, vxs_point from, double turn, double length, double radius) {
    const vxs_point elbow = vxsi_point_add(from, vxsi_polar(turn, 0.55 * length, 0.28 * length));
    const vxs_point tip = vxsi_point_add(elbow, vxsi_polar(turn + 0.1, 0.25 * length, 0.6 * length));
    VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 3 + (vxsi_shaper_is_near(shaper) && radius > 0.012)}),
                    vxsi_ring_at(from, radius, shaper->colour), vxsi_ring_at(elbow, 0.68 * radius, shaper->colour),
                    vxsi_ring_at(tip, 0, shaper->accent));
    return elbow;
}

void vxsi_shape_snag(vxsi_shaper *shaper) {
    vxsi_ring rings[6] = {{{0, VXSI_ROOT, 0}, 0.19, shaper->stem, 0.5, 0}};
    for (uint32_t ring = 1; ring < 6; ring++) {
        const double share = (ring - 1) / 4.0;
        rings[ring] = vxsi_ring_at(
            vxsi_polar(vxsi_shaper_draw(shaper, ring, 0, 1), 0.08 * share, 0.05 + 0.95 * share), 0.052 * (1 - share),
            ring < 5 ? vxsi_paint_mix(shaper->stem, shaper->colour, 0.4 + 2 * share) : shaper->accent);
    }
    if (vxsi_shaper_is_near(shaper))
        vxsi_shape_tube(shaper, (vxsi_tube){.sides = 6, .rough = 0.12}, rings, 6);
    else
        VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 3}), vxsi_ring_up(VXSI_ROOT, 0.08, shaper->stem), rings[3],
                        rings[5]);
    for (uint32_t limb = 0; limb < vxsi_shaper_pick(shaper, 5 + shaper->variant % 2, 4); limb++) {
        const double along = 2.1 + 0.36 * limb, turn = limb * VXSI_SPIRAL,
                     length = vxsi_shaper_draw(shaper, 20 + limb, 0.36, 0.5) - 0.035 * limb;
        const uint32_t below = (uint32_t)along;
        const vxs_point rest = vxsi_point_less(rings[below + 1].centre, rings[below].centre);
        const vxs_point from = vxsi_point_add(rings[below].centre, vxsi_point_times(rest, along - below));
        const vxs_point elbow = shape_limb(shaper, from, turn, length, 0.028 - 0.003 * limb);
        if (vxsi_shaper_is_near(shaper))
            shape_limb(shaper, elbow, turn - 0.16, 0.55 * length, 0.011);
    }
}
