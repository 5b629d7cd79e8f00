// Boulders, crystals and columns of basalt.
#include "life/models.h"

/// A solid is the near model, so that feet meet what is seen.
static uint32_t unless_far(const vxsi_shaper *shaper, uint32_t near, uint32_t far) {
    return shaper->use == VXS_MODEL_FAR ? far : near;
}

void vxsi_shape_boulder(vxsi_shaper *shaper) {
    static const vxs_point shapes[] = {{0.85, 0.9, 0.75}, {1.05, 0.7, 0.8}, {0.62, 1.05, 0.55}, {0.8, 0.8, 0.9}};
    const bool is_large = shaper->scale > 1;
    for (uint32_t stone = 0; stone < unless_far(shaper, 1 + (shaper->variant + 1) % 3, 1); stone++) {
        const double size = stone ? vxsi_shaper_draw(shaper, stone, 0.32, 0.46) : 1;
        const vxs_point centre =
            vxsi_polar(stone * 0.27 + vxsi_shaper_draw(shaper, 10, 0, 1), stone ? 0.82 : 0, 0.25 * size - 0.05);
        vxsi_shape_blob(shaper, (vxsi_blob){centre, vxsi_point_times(shapes[(shaper->variant + stone) % 4], size),
                                            is_large ? unless_far(shaper, stone ? 20 : 80, 20)
                                                     : unless_far(shaper, stone ? 20 : 32, 20),
                                            0.1, 8, shaper->stem, vxsi_paint_shade(shaper->colour, 1.1),
                                            vxsi_paint_mix(shaper->colour, shaper->accent, 0.8), 0.82});
    }
}

void vxsi_shape_crystal(vxsi_shaper *shaper) {
    const uint32_t shards = unless_far(shaper, shaper->scale > 1 ? 7 + shaper->variant : 4, 3);
    vxsi_paint body = shaper->colour;
    body.emission = 0.3 * shaper->accent.emission;
    shaper->mottle = 0;
    for (uint32_t shard = 0; shard < shards; shard++) {
        const double turn = shard * VXSI_SPIRAL, lean = shard ? 0.22 + 0.075 * shard : 0.05 * shaper->variant;
        const double length = shard ? vxsi_shaper_draw(shaper, shard, 0.8, 1.1) * (0.88 - 0.05 * shard) : 1.12;
        const double radius = 0.025 + 0.085 * length;
        const vxs_point foot = vxsi_polar(turn, shard ? 0.06 + 0.008 * shard : 0, VXSI_ROOT),
                        way = vxsi_point_unit(vxsi_polar(turn, lean, 1));
        const vxs_point shoulder = vxsi_point_add(foot, vxsi_point_times(way, length - 1.7 * radius));
        VXSI_SHAPE_TUBE(
            shaper, ((vxsi_tube){.sides = unless_far(shaper, 6 - shard % 2, 4), .turn = turn}),
            vxsi_ring_at(foot, 0, shaper->stem), vxsi_ring_at(foot, 0.65 * radius, shaper->stem),
            vxsi_ring_at(shoulder, radius,
                         vxsi_paint_mix(body, shaper->accent, vxsi_shaper_draw(shaper, 20 + shard, 0.1, 0.45))),
            vxsi_ring_at(vxsi_point_add(foot, vxsi_point_times(way, length)), 0, shaper->accent));
    }
}

void vxsi_shape_column(vxsi_shaper *shaper) {
    // The middles of a honeycomb's cells, as turns and steps from the first.
    static const double cells[][2] = {
        {0, 0},       {0, 1},           {1 / 6.0, 1},      {3 / 6.0, 1},      {2 / 6.0, 1},
        {5 / 6.0, 1}, {4 / 6.0, 1},     {1 / 12.0, 1.732}, {7 / 12.0, 1.732}, {11 / 12.0, 1.732},
        {0, 2},       {5 / 12.0, 1.732}};
    const double radius = 0.13 + 0.015 * shaper->variant;
    shaper->mottle = 0.02;
    for (uint32_t column = 0; column < unless_far(shaper, 12 - shaper->variant, 3); column++) {
        const double height = (1 - 0.075 * column) * (column ? vxsi_shaper_draw(shaper, column, 0.75, 1) : 1);
        const vxs_point foot = vxsi_polar(cells[column][0], cells[column][1] * radius * 1.78, 3 * VXSI_ROOT),
                        top = {foot.x, height, foot.z};
        const vxsi_paint side = vxsi_paint_shade(shaper->colour, vxsi_shaper_draw(shaper, 20 + column, 0.9, 1.2));
        const vxsi_tube tube = {.sides = 6, .turn = 1 / 12.0, .is_level = true};
        if (shaper->use == VXS_MODEL_FAR)
            VXSI_SHAPE_TUBE(shaper, tube, vxsi_ring_at(foot, 2 * radius, shaper->stem), vxsi_ring_at(top, radius, side),
                            vxsi_ring_at(top, 0, shaper->accent));
        else
            VXSI_SHAPE_TUBE(shaper, tube, vxsi_ring_at(foot, 0, shaper->stem), vxsi_ring_at(foot, radius, shaper->stem),
                            vxsi_ring_at((vxs_point){top.x, top.y - 0.015, top.z}, radius, side),
                            vxsi_ring_at(top, 0.85 * radius, shaper->accent), vxsi_ring_at(top, 0, shaper->accent));
    }
}
