// Bushes, ferns, grass and flowers.
#include "life/models.h"

void vxsi_shape_bush(vxsi_shaper *shaper) {
    const uint32_t lobes = vxsi_shaper_pick(shaper, 3 + shaper->variant % 2, 1);
    for (uint32_t lobe = 0; lobe < lobes; lobe++) {
        const double size = lobe ? vxsi_shaper_draw(shaper, lobe, 0.36, 0.5) : 0.64;
        const double width = size * (lobes > 1 ? 1.1 : 1.4);
        const vxs_point centre = vxsi_polar(lobe * VXSI_SPIRAL, lobe ? 0.58 : 0, 0.55 * size);
        vxsi_shape_blob(shaper, (vxsi_blob){centre,
                                            {width, size, width},
                                            lobe || lobes == 1 ? 20 : 32,
                                            0.14,
                                            .under = vxsi_paint_shade(shaper->colour, 0.6),
                                            .over = vxsi_paint_mix(shaper->colour, shaper->accent, 0.3 + size)});
    }
    for (uint32_t berry = 0; berry < vxsi_shaper_pick(shaper, shaper->variant > 1 ? 7 : 0, 0); berry++) {
        const vxs_point way = vxsi_point_unit(vxsi_polar(berry * VXSI_SPIRAL, 1, 0.35 + 0.2 * berry));
        vxsi_shape_bead(shaper, (vxs_point){0.68 * way.x, 0.35 + 0.62 * way.y, 0.68 * way.z}, 0.055, 8, shaper->stem);
    }
}

void vxsi_shape_fern(vxsi_shaper *shaper) {
    const uint32_t fronds = vxsi_shaper_pick(shaper, 7 + shaper->variant % 2, 4);
    shaper->skyward = 0.9;
    for (uint32_t frond = 0; frond < fronds; frond++) {
        const double youth = (double)frond / fronds, size = vxsi_shaper_draw(shaper, frond, 0.85, 1.1);
        vxsi_shape_frond(shaper, (vxsi_frond){{0, -0.05, 0},
                                              frond * VXSI_SPIRAL,
                                              size * (1.15 - 0.6 * youth),
                                              size * (1.4 + 0.8 * youth),
                                              size * 1.15,
                                              0.22,
                                              0.25,
                                              vxsi_shaper_pick(shaper, 4, 2),
                                              vxsi_paint_mix(shaper->stem, shaper->colour, 0.7),
                                              vxsi_paint_mix(shaper->colour, shaper->accent, 0.55 + 0.5 * youth)});
    }
}

/// One narrow triangle, with both its sides.
static void shape_blade(vxsi_shaper *shaper, vxsi_knot root, vxsi_knot tip, double turn, double width) {
    vxsi_knot left = root, right = root;
    left.at = vxsi_point_add(root.at, vxsi_polar(turn, width, 0));
    right.at = vxsi_point_less(root.at, vxsi_polar(turn, width, 0));
    vxsi_shape_triangle(shaper, left, right, tip);
    vxsi_shape_triangle(shaper, right, left, tip);
}

void vxsi_shape_grass(vxsi_shaper *shaper) {
    const uint32_t blades = vxsi_shaper_pick(shaper, 32, 8), tufts = 4;
    shaper->skyward = 2.5;
    for (uint32_t blade = 0; blade < blades; blade++) {
        const uint32_t tuft = blade % tufts;
        const vxs_point middle =
            vxsi_polar((tuft + vxsi_shaper_draw(shaper, 100 + tuft, 0, 0.6)) / tufts, 0.3 + 0.33 * tuft, -0.15);
        const double turn = (blade - tuft) * VXSI_SPIRAL / tufts + 0.2 * tuft,
                     height = vxsi_shaper_draw(shaper, blade, blade < tufts ? 1.05 : 0.7, 1.2) * (1 - 0.11 * tuft);
        const vxsi_knot root = {vxsi_point_add(middle, vxsi_polar(turn, 0.07, 0)),
                                vxsi_paint_mix(shaper->stem, shaper->colour, 0.5)};
        const vxsi_knot tip = {
            vxsi_point_add(middle, vxsi_polar(turn, vxsi_shaper_draw(shaper, 50 + blade, 0.18, 0.5), height)),
            vxsi_paint_mix(shaper->colour, shaper->accent, height)};
        shape_blade(shaper, root, tip, turn + 0.25, vxsi_shaper_is_near(shaper) ? 0.075 : 0.13);
    }
}

static void shape_blossom(vxsi_shaper *shaper, vxs_point at, double turn, double radius) {
    const vxs_point way = vxsi_point_unit(vxsi_polar(turn, 0.5, 1));
    const vxs_point mouth = vxsi_point_add(at, vxsi_point_times(way, 0.35 * radius));
    const vxsi_paint petal = {shaper->colour.red, shaper->colour.green, shaper->colour.blue,
                              0.6 * shaper->accent.emission};
    if (!vxsi_shaper_is_near(shaper)) {
        vxsi_shape_bead(shaper, at, 0.8 * radius, 8, petal);
        return;
    }
    VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 10}),
                    vxsi_ring_at(vxsi_point_less(at, vxsi_point_times(way, 0.1 * radius)), 0, petal),
                    (vxsi_ring){mouth, radius, petal, 0.42, 0}, vxsi_ring_at(mouth, 0, petal));
    VXSI_SHAPE_TUBE(shaper, ((vxsi_tube){.sides = 4}), vxsi_ring_at(mouth, 0.36 * radius, shaper->accent),
                    vxsi_ring_at(vxsi_point_add(mouth, vxsi_point_times(way, 0.25 * radius)), 0, shaper->accent));
}

void vxsi_shape_flower(vxsi_shaper *shaper) {
    shaper->skyward = 1.5;
    for (uint32_t stalk = 0; stalk < vxsi_shaper_pick(shaper, 3 + shaper->variant % 2, 2); stalk++) {
        const double turn = stalk * VXSI_SPIRAL, out = vxsi_shaper_draw(shaper, stalk, 0.2, 0.4) + 0.16 * stalk;
        const vxsi_knot root = {vxsi_polar(turn, out - 0.12, -0.15), vxsi_paint_shade(shaper->stem, 0.8)};
        const vxsi_knot head = {vxsi_polar(turn, out, 0.92 - 0.13 * stalk), shaper->stem};
        shape_blade(shaper, root, head, turn, 0.035);
        if (vxsi_shaper_is_near(shaper)) {
            shape_blade(shaper, root, head, turn + 0.25, 0.035);
            shape_blade(shaper, root, (vxsi_knot){vxsi_polar(turn + 0.12, out + 0.1, 0.4), shaper->stem}, turn, 0.08);
        }
        shape_blossom(shaper, head.at, turn, vxsi_shaper_draw(shaper, 10 + stalk, 0.15, 0.2));
    }
}
