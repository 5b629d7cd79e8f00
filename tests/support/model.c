#include "support/model.h"

#include "support/check.h"

#include <stdlib.h>

model model_create(int32_t x, int32_t z, int32_t width, int32_t depth) {
    model world = {
        0.5,          0.01, x, z, width, depth, .columns = calloc((size_t)width * (size_t)depth, sizeof(model_column)),
        .factions = 1};
    assert_that(world.columns, "no memory for a model");
    return world;
}

model model_copy(const model *world) {
    model copy = *world;
    copy.columns = model_create(world->x, world->z, world->width, world->depth).columns;
    memcpy(copy.columns, world->columns, (size_t)world->width * (size_t)world->depth * sizeof *copy.columns);
    return copy;
}

void model_destroy(model *world) {
    free(world->columns);
}

static model_column *find_column(const model *world, int32_t x, int32_t z) {
    x -= world->x;
    z -= world->z;
    return x >= 0 && x < world->width && z >= 0 && z < world->depth ? &world->columns[z * world->width + x] : NULL;
}

const model_column *model_at(const model *world, int32_t x, int32_t z) {
    static const model_column empty;
    const model_column *column = find_column(world, x, z);
    return column ? column : &empty;
}

/// A column while it is changed, in no order.
typedef struct loose_spans {
    vxsi_span spans[2 * MODEL_SPANS + 2];
    int count;
} loose_spans;

static loose_spans loosen(const model_column *column) {
    loose_spans loose = {.count = column->count};
    memcpy(loose.spans, column->spans, sizeof column->spans);
    return loose;
}

/// Takes the heights of `hole` out of the spans of `layers`.
static void cut(loose_spans *loose, vxsi_span hole, uint32_t layers) {
    const loose_spans before = *loose;
    loose->count = 0;
    for (const vxsi_span *span = before.spans; span < before.spans + before.count; span++) {
        const bool is_cut = vxsi_traits_layer(span->traits) & layers;
        if (!is_cut || span->bottom < hole.bottom)
            loose->spans[loose->count++] =
                (vxsi_span){span->bottom, is_cut ? vxsi_min(span->top, hole.bottom) : span->top, span->traits};
        if (is_cut && span->top > hole.top)
            loose->spans[loose->count++] = (vxsi_span){vxsi_max(span->bottom, hole.top), span->top, span->traits};
    }
}

static void keep_if_room(const loose_spans *loose, model_column *column) {
    if (loose->count > MODEL_SPANS)
        return;
    *column = (model_column){.count = loose->count};
    for (int index = 0; index < loose->count; index++) {
        int rank = 0;
        for (int other = 0; other < loose->count; other++)
            rank += loose->spans[other].bottom < loose->spans[index].bottom;
        column->spans[rank] = loose->spans[index];
    }
}

void model_add(model *world, int32_t x, int32_t z, vxsi_span span) {
    model_column *column = find_column(world, x, z);
    if (!column || column->count == MODEL_SPANS)
        return;
    const uint32_t layer = vxsi_traits_layer(span.traits);
    if (layer != VXS_LAYER_GROUND)
        span.traits = vxsi_traits_of_layer(vxsi_traits_material(span.traits), layer);
    loose_spans loose = {.count = 0};
    for (const vxsi_span *old = column->spans; old < column->spans + column->count; old++) {
        if (vxsi_traits_layer(old->traits) == layer && old->top >= span.bottom && old->bottom <= span.top)
            span = (vxsi_span){vxsi_min(span.bottom, old->bottom), vxsi_max(span.top, old->top),
                               old->top > span.top ? old->traits : span.traits};
        else
            loose.spans[loose.count++] = *old;
    }
    cut(&loose, span, ~(2 * layer - 1));
    loose.spans[loose.count++] = span;
    for (const vxsi_span *old = column->spans; old < column->spans + column->count; old++)
        if (vxsi_traits_layer(old->traits) < layer)
            cut(&loose, *old, layer);
    keep_if_room(&loose, column);
}

void model_carve(model *world, int32_t x, int32_t z, int32_t bottom, int32_t top) {
    model_column *column = find_column(world, x, z);
    if (!column)
        return;
    loose_spans loose = loosen(column);
    cut(&loose, (vxsi_span){bottom, top, 0}, UINT32_MAX);
    keep_if_room(&loose, column);
}

void model_add_box(model *world, int32_t x0, int32_t bottom, int32_t z0, int32_t x1, int32_t top, int32_t z1) {
    for (int32_t z = z0; z < z1; z++)
        for (int32_t x = x0; x < x1; x++)
            model_add(world, x, z, (vxsi_span){bottom, top, 0});
}

static void add_ground(model *world, rng *random) {
    double swell = random_chance(random, 0.5) ? random_real(random, 10, 120) : 0;
    double holes = random_chance(random, 0.5) ? random_real(random, 0, 0.05) : 0;
    for (int32_t z = world->z; z < world->z + world->depth; z++) {
        for (int32_t x = world->x; x < world->x + world->width; x++) {
            int32_t top = (int32_t)(swell * sin(0.21 * x) * cos(0.17 * z));
            uint32_t slope = swell > 0 ? (uint32_t)random_int(random, 1, 25) : 0;
            if (!random_chance(random, holes))
                model_add(world, x, z, (vxsi_span){top - 1 - (int32_t)slope, top, vxsi_traits_make(0, slope, slope)});
        }
    }
}

/// A strip at any angle, whose top starts at `top` and gains `rise` a cell: a wall, deck, ramp or flight of stairs.
static void add_strip(model *world, rng *random, int32_t top, int32_t rise, int32_t thickness, int32_t width) {
    double angle = random_chance(random, 0.6) ? random_int(random, 0, 3) * asin(1) : random_real(random, 0, 7);
    double x = random_real(random, world->x, world->x + world->width);
    double z = random_real(random, world->z, world->z + world->depth);
    int32_t length = random_int(random, 1, 24);
    uint32_t slope = random_chance(random, 0.7) ? (uint32_t)ceil(atan(abs(rise) / 50.0) * 90 / asin(1)) : 0;
    uint32_t traits = vxsi_traits_make((uint32_t)random_int(random, 0, MODEL_MATERIALS - 1), slope, slope);
    for (int32_t along = 0; along < 2 * length; along++) {
        for (int32_t across = 0; across < 2 * width - 1; across++) {
            int32_t height = top + rise * (along / 2);
            model_add(world, (int32_t)floor(x + (along * cos(angle) - across * sin(angle)) / 2),
                      (int32_t)floor(z + (along * sin(angle) + across * cos(angle)) / 2),
                      (vxsi_span){height - thickness, height, traits});
        }
    }
}

model model_random(rng *random, int32_t side) {
    int32_t x = random_int(random, -side, 0), z = random_int(random, -side, 0);
    model world = model_create(x, z, side, side);
    add_ground(&world, random);
    for (int32_t strips = random_int(random, side * side / 300, side * side / 50); strips > 0; strips--) {
        int32_t storey = 250 * random_int(random, 0, 2), width = random_int(random, 1, 9);
        int32_t rise = random_int(random, -20, 60), ledge = random_int(random, 10, 150);
        switch (random_int(random, 0, 5)) {
        case 0:
        case 1:
            add_strip(&world, random, storey + 300, 0, 400, 1 + width / 8);
            break;
        case 2:
            add_strip(&world, random, storey + 250, 0, 20, 2 * width);
            break;
        case 3:
            add_strip(&world, random, ledge, 0, 300, width);
            break;
        default:
            add_strip(&world, random, storey / 2, rise, 15 + abs(rise), width + 2);
        }
    }
    return world;
}

/// Some are long and thin, as walls and doors are.
static vxsi_extent random_cells(const model *world, rng *random, int32_t most) {
    const int32_t x = world->x + random_int(random, 0, world->width - 1);
    const int32_t z = world->z + random_int(random, 0, world->depth - 1), thin = random_int(random, 0, 2);
    return (vxsi_extent){x, z, vxsi_min(x + (thin == 1 ? 0 : random_int(random, 0, most)), world->x + world->width - 1),
                         vxsi_min(z + (thin == 2 ? 0 : random_int(random, 0, most)), world->z + world->depth - 1)};
}

static vxsi_span random_span(rng *random, uint32_t layer) {
    const int32_t bottom = 50 * (random_chance(random, 0.6) ? -2 : random_int(random, 0, 8));
    const uint32_t material = (uint32_t)random_int(random, 0, MODEL_MATERIALS - 1);
    return (vxsi_span){bottom, bottom + 10 * random_int(random, 1, 40), vxsi_traits_of_layer(material, layer)};
}

void model_add_layers(model *world, rng *random) {
    for (int32_t boxes = 2 + world->width * world->depth / 200; boxes > 0; boxes--) {
        const bool is_water = random_chance(random, 0.5);
        const vxsi_extent cells = random_cells(world, random, is_water ? 24 : 10);
        const vxsi_span span = random_span(random, is_water ? VXS_LAYER_WATER : VXS_LAYER_AIR_WALL);
        for (int32_t z = cells.min_z; z <= cells.max_z; z++)
            for (int32_t x = cells.min_x; x <= cells.max_x; x++)
                model_add(world, x, z, span);
    }
}

void model_add_gates(model *world, rng *random, int count) {
    static const uint32_t openings[] = {0, 0, 0, 1, 2, UINT32_MAX};
    for (; count > 0 && world->gate_count < MODEL_GATES; count--) {
        model_gate *gate = &world->gates[world->gate_count++];
        gate->cells = random_cells(world, random, 10);
        gate->span =
            random_span(random, random_chance(random, 0.6) ? VXS_LAYER_GROUND : 2U << random_int(random, 0, 1));
        gate->open_to = openings[random_int(random, 0, 5)];
    }
}

void model_columns(const model *world, int32_t x, int32_t z, uint32_t shift, const vxs_allocator *allocator,
                   vxsi_columns *columns) {
    int32_t side = 1 << shift;
    assert_that(vxsi_columns_reset(allocator, columns, shift) && columns->starts.items, "no memory");
    for (int32_t cell = 0; cell < side * side; cell++) {
        const model_column *column = model_at(world, x * side + cell % side, z * side + cell / side);
        columns->starts.items[cell] = (uint32_t)columns->spans.count;
        for (int span = 0; span < column->count; span++)
            assert_that(vxsi_array_push(allocator, &columns->spans, column->spans[span]), "no memory");
    }
    columns->starts.items[columns->starts.count - 1] = (uint32_t)columns->spans.count;
}

vxs_world *model_world(const model *world, uint32_t region, const vxs_runtime *runtime) {
    static const vxs_material materials[MODEL_MATERIALS] = {{"earth", 1}, {"lava", 2}, {"stone", 4}};
    vxs_allocator allocator = runtime ? runtime->allocator : (vxs_allocator){0};
    vxsi_grid grid;
    assert_ok(vxsi_grid_make(world->cell, world->height_step, region, VXS_FRAME_GLTF, &grid, NULL));
    int32_t x0 = world->x >> grid.region_shift, z0 = world->z >> grid.region_shift;
    int32_t width = ((world->x + world->width - 1) >> grid.region_shift) - x0 + 1;
    int32_t depth = ((world->z + world->depth - 1) >> grid.region_shift) - z0 + 1;
    vxs_world *made = vxsi_world_create(&allocator, &grid, materials, MODEL_MATERIALS, (uint32_t)(width * depth));
    assert_that(made, "no memory");
    vxsi_encoder encoder = {0};
    vxsi_columns columns = {0};
    for (int32_t index = 0; index < width * depth; index++) {
        made->regions[index] = (vxsi_region){.x = x0 + index % width, .z = z0 + index / width};
        model_columns(world, made->regions[index].x, made->regions[index].z, grid.region_shift, &allocator, &columns);
        assert_ok(vxsi_region_encode(&allocator, &grid, &encoder, &columns, &made->regions[index]));
    }
    vxsi_encoder_release(&allocator, &encoder);
    vxsi_columns_release(&allocator, &columns);
    assert_ok(vxsi_world_finish(made));
    return made;
}
