#include "support/hills.h"

void hills_brush(vxs_volume *volume, vxs_brush shape) {
    shape.size = sizeof shape;
    assert_ok(vxs_volume_brush(volume, &shape, NULL));
}

vxs_volume *hills_empty(void) {
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    return volume;
}

vxs_volume *hills_copy(const vxs_volume *volume) {
    vxs_volume *copy;
    assert_ok(vxs_volume_copy(volume, &copy, NULL));
    return copy;
}

vxs_point hills_random_point(rng *random, double half) {
    return (vxs_point){random_real(random, -half, half), random_real(random, -5, 7), random_real(random, -half, half)};
}

void hills_brush_randomly(vxs_volume *volume, rng *random, bool may_be_smooth) {
    const vxs_point from = hills_random_point(random, HILLS_HALF + 4), way = hills_random_point(random, 8);
    hills_brush(volume, (vxs_brush){.shape = (uint32_t)random_int(random, 0, 3),
                                    .op = (uint32_t)random_int(random, 0, 2),
                                    .material = (uint32_t)random_int(random, 1, 40),
                                    .from = from,
                                    .to = {from.x + way.x, from.y + way.y, from.z + way.z},
                                    .radius = random_real(random, 1, 5),
                                    .smooth = may_be_smooth && random_chance(random, 0.7)});
}

vxs_volume *hills_random(rng *random, bool may_be_smooth) {
    vxs_volume *volume = hills_empty();
    hills_brush(volume,
                (vxs_brush){.material = 1, .from = {-HILLS_HALF, -40, -HILLS_HALF}, .to = {HILLS_HALF, 0, HILLS_HALF}});
    for (int count = 0; count < 12; count++)
        hills_brush_randomly(volume, random, may_be_smooth);
    return volume;
}

vxs_world *hills_bake(const vxs_volume *volume, vxs_placement placement, vxs_bake_options options) {
    vxs_world *world;
    placement.size = sizeof placement;
    options.size = sizeof options;
    assert_ok(vxs_volume_bake(volume, &placement, &options, NULL, &world, NULL));
    return world;
}

vxs_query *hills_query(const vxs_world *world) {
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    return query;
}

uint32_t hills_column(vxs_query *query, vxs_point at, vxs_span *spans) {
    uint32_t count;
    assert_ok(vxs_column_get(query, at, spans, HILLS_MOST_SPANS, &count));
    assert_true(count <= HILLS_MOST_SPANS);
    return count;
}

const char *hills_material(const vxs_query *query, vxs_span span) {
    return vxs_query_get_material(query, span.material).name;
}

vxs_volume *hills_ridge(void) {
    vxs_volume *volume = hills_empty();
    hills_brush(volume,
                (vxs_brush){.material = 1, .from = {-HILLS_HALF, -8, -HILLS_HALF}, .to = {HILLS_HALF, 0, HILLS_HALF}});
    hills_brush(volume, (vxs_brush){.material = 2, .from = {-6, 0, -HILLS_HALF}, .to = {6, 16, HILLS_HALF}});
    return volume;
}

vxs_volume *hills_with_tunnel(const vxs_volume *ridge) {
    vxs_volume *volume = hills_copy(ridge);
    hills_brush(volume, (vxs_brush){.shape = VXS_BRUSH_LINE,
                                    .op = VXS_BRUSH_CARVE,
                                    .from = {-8, 3.7, 0},
                                    .to = {8, 3.7, 0},
                                    .radius = 4,
                                    .smooth = true});
    hills_brush(volume, (vxs_brush){.op = VXS_BRUSH_PAINT, .material = 9, .from = {-3, -4, -3}, .to = {3, 1, 3}});
    return volume;
}
