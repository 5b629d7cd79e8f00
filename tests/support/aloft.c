#include "support/aloft.h"

#include "base/heap.h"
#include "support/check.h"

#include <string.h>

static const double HAIR = 1e-5, LAYER = 0.25;

typedef struct barrier {
    double bottom, top;
} barrier;

enum { MOST_BARRIERS = MODEL_SPANS + MODEL_GATES + 1 };

/// The heights of a cell that are not the medium.
static int list_barriers(const model *world, const vxs_flight_options *options, int32_t x, int32_t z, barrier *list) {
    const model_column *column = model_at(world, x, z);
    int count = 0;
    double dry = -INFINITY;
    for (const vxsi_span *span = column->spans; span < column->spans + column->count; span++) {
        const barrier solid = {span->bottom * world->height_step, span->top * world->height_step};
        const bool is_water = vxsi_traits_layer(span->traits) == VXS_LAYER_WATER;
        if (options->medium == VXS_MEDIUM_WATER && is_water) {
            if (dry < solid.bottom)
                list[count++] = (barrier){dry, solid.bottom};
            dry = solid.top;
        } else if (options->medium == VXS_MEDIUM_AIR || (options->medium == VXS_MEDIUM_BOTH && !is_water)) {
            list[count++] = solid;
        }
    }
    if (options->medium == VXS_MEDIUM_WATER)
        list[count++] = (barrier){dry, INFINITY};
    for (const model_gate *gate = world->gates; gate < world->gates + world->gate_count; gate++)
        if (!(gate->open_to & (options->factions ? options->factions : 1)) &&
            vxsi_extents_overlap(gate->cells, (vxsi_extent){x, z, x, z}))
            list[count++] = (barrier){gate->span.bottom * world->height_step, gate->span.top * world->height_step};
    return count;
}

/// In plan, from a share of the way along a segment to a cell.
static double distance_to_cell(double cell, vxs_segment way, double share, int32_t x, int32_t z) {
    const double east = fabs(way.from.x + (way.to.x - way.from.x) * share - (x + 0.5) * cell) - cell / 2;
    const double south = fabs(way.from.z + (way.to.z - way.from.z) * share - (z + 0.5) * cell) - cell / 2;
    return east < 0 && south < 0 ? fmax(east, south) : hypot(fmax(east, 0), fmax(south, 0));
}

/// The distance is convex, so a search by thirds finds its least.
static double least_distance(double cell, vxs_segment way, double since, double until, int32_t x, int32_t z) {
    for (int round = 0; round < 60; round++) {
        const double third = (until - since) / 3;
        if (distance_to_cell(cell, way, since + third, x, z) < distance_to_cell(cell, way, until - third, x, z))
            until -= third;
        else
            since += third;
    }
    return distance_to_cell(cell, way, since, x, z);
}

static bool enters_cell(const model *world, const vxs_flight_options *options, vxs_segment way, int32_t x, int32_t z) {
    barrier list[MOST_BARRIERS];
    const double rise = way.to.y - way.from.y;
    for (int index = list_barriers(world, options, x, z, list); index--;) {
        const double low = list[index].bottom - options->agent->height + HAIR - way.from.y;
        const double high = list[index].top - HAIR - way.from.y;
        const double since = rise == 0 ? !(low < 0 && high > 0) : fmax(0, (rise > 0 ? low : high) / rise);
        const double until = rise == 0 ? 1 : fmin(1, (rise > 0 ? high : low) / rise);
        if (since < until && least_distance(world->cell, way, since, until, x, z) < options->agent->radius - HAIR)
            return true;
    }
    return false;
}

static bool is_within_limits(double cell, vxsi_extent bounds, const vxs_flight_options *options, vxs_point at) {
    const double radius = options->agent->radius - HAIR;
    return at.x - radius >= bounds.min_x * cell && at.x + radius <= (bounds.max_x + 1) * cell &&
           at.z - radius >= bounds.min_z * cell && at.z + radius <= (bounds.max_z + 1) * cell &&
           (options->bottom == options->top ||
            (at.y >= options->bottom - HAIR && at.y + options->agent->height <= options->top + HAIR));
}

bool aloft_is_clear(const model *world, vxsi_extent bounds, const vxs_flight_options *options, vxs_point from,
                    vxs_point to) {
    if (!is_within_limits(world->cell, bounds, options, from) || !is_within_limits(world->cell, bounds, options, to))
        return false;
    const double cell = world->cell, reach = options->agent->radius + cell;
    const double east = to.x - from.x, south = to.z - from.z, length = hypot(east, south);
    for (int32_t z = (int32_t)floor((fmin(from.z, to.z) - reach) / cell); z * cell < fmax(from.z, to.z) + reach; z++)
        for (int32_t x = (int32_t)floor((fmin(from.x, to.x) - reach) / cell); x * cell < fmax(from.x, to.x) + reach;
             x++)
            if (fabs(((x + 0.5) * cell - from.x) * south - ((z + 0.5) * cell - from.z) * east) <= reach * length &&
                enters_cell(world, options, (vxs_segment){from, to}, x, z))
                return false;
    return true;
}

vxs_point aloft_grid_point(const aloft_grid *grid, int32_t node) {
    const int32_t layer = node % grid->layers, x = node / grid->layers % grid->width;
    const int32_t z = node / grid->layers / grid->width;
    return (vxs_point){(grid->bounds.min_x + x - 0.5) * grid->cell, grid->bottom + (layer - 1) * LAYER,
                       (grid->bounds.min_z + z - 0.5) * grid->cell};
}

/// `first` is the column's lowest node.
static void fill_column(aloft_grid *grid, const model *world, const vxs_flight_options *options, int32_t first) {
    const vxs_point at = aloft_grid_point(grid, first);
    for (int32_t layer = 1; layer < grid->layers - 1; layer++)
        grid->fits[first + layer] =
            is_within_limits(grid->cell, grid->bounds, options, (vxs_point){at.x, at.y + layer * LAYER, at.z});
    const int32_t reach = (int32_t)(options->agent->radius / grid->cell + 0.5), side = 2 * reach + 1;
    for (int32_t index = 0; index < side * side; index++) {
        const int32_t x = (int32_t)floor(at.x / grid->cell) + index % side - reach;
        const int32_t z = (int32_t)floor(at.z / grid->cell) + index / side - reach;
        if (distance_to_cell(grid->cell, (vxs_segment){at, at}, 0, x, z) >= options->agent->radius - HAIR)
            continue;
        barrier list[MOST_BARRIERS];
        for (int count = list_barriers(world, options, x, z, list); count--;) {
            const double low = (list[count].bottom - options->agent->height + HAIR - at.y) / LAYER;
            const double high = fmin((list[count].top - HAIR - at.y) / LAYER, grid->layers - 1);
            for (int32_t layer = (int32_t)fmin(ceil(fmax(low, 0)), grid->layers); layer < high; layer++)
                grid->fits[first + layer] = false;
        }
    }
}

aloft_grid aloft_grid_create(const model *world, vxsi_extent bounds, const vxs_flight_options *options, double bottom,
                             double top) {
    aloft_grid grid = {bounds,
                       bounds.max_x - bounds.min_x + 3,
                       bounds.max_z - bounds.min_z + 3,
                       (int32_t)((top - bottom) / LAYER) + 3,
                       world->cell,
                       bottom,
                       NULL,
                       NULL};
    const size_t nodes = (size_t)grid.width * (size_t)grid.depth * (size_t)grid.layers;
    grid.fits = calloc(nodes, sizeof *grid.fits);
    grid.lengths = calloc(nodes, sizeof *grid.lengths);
    assert_that(grid.fits && grid.lengths, "no memory");
    for (int32_t z = 1; z < grid.depth - 1; z++)
        for (int32_t x = 1; x < grid.width - 1; x++)
            fill_column(&grid, world, options, (z * grid.width + x) * grid.layers);
    return grid;
}

void aloft_grid_destroy(aloft_grid *grid) {
    free(grid->fits);
    free(grid->lengths);
}

int32_t aloft_grid_draw(const aloft_grid *grid, rng *random) {
    for (int tries = 0; tries < 10000; tries++) {
        const int32_t node = random_int(random, 0, grid->width * grid->depth * grid->layers - 1);
        if (grid->fits[node])
            return node;
    }
    return -1;
}

enum { MOVES = 27, STAY = 13 };

typedef struct grid_move {
    int32_t offset;
    uint32_t needs; // A bit for each neighbour at which the body must fit.
    float length;
} grid_move;

static grid_move make_move(const aloft_grid *grid, int index) {
    const int x = index % 3 - 1, y = index / 3 % 3 - 1, z = index / 9 - 1;
    grid_move move = {(z * grid->width + x) * grid->layers + y, 0, (float)hypot(hypot(x, z) * grid->cell, y * LAYER)};
    for (int part = 0; part < 8; part++)
        move.needs |= 1U << (STAY + (part & 1) * x + (part >> 1 & 1) * 3 * y + (part >> 2) * 9 * z);
    return move;
}

void aloft_grid_search(aloft_grid *grid, int32_t start) {
    const vxs_allocator allocator = {0};
    grid_move moves[MOVES];
    for (int index = 0; index < MOVES; index++)
        moves[index] = make_move(grid, index);
    for (int32_t node = 0; node < grid->width * grid->depth * grid->layers; node++)
        grid->lengths[node] = node == start ? 0 : INFINITY;
    vxsi_heap heap = {0};
    assert_that(vxsi_array_push(&allocator, &heap, vxsi_heap_key(0, (uint32_t)start)), "no memory");
    while (heap.count) {
        const uint64_t key = vxsi_heap_pop(&heap);
        const int32_t node = (int32_t)(uint32_t)key;
        if (key != vxsi_heap_key(grid->lengths[node], (uint32_t)node))
            continue;
        uint32_t blocked = 0;
        for (int index = 0; index < MOVES; index++)
            blocked |= (uint32_t)!grid->fits[node + moves[index].offset] << index;
        assert_that(vxsi_array_reserve(&allocator, &heap, heap.count + MOVES), "no memory");
        for (const grid_move *move = moves; move < moves + MOVES; move++) {
            const float length = grid->lengths[node] + move->length;
            if (!(blocked & move->needs) && length < grid->lengths[node + move->offset]) {
                grid->lengths[node + move->offset] = length;
                vxsi_heap_push(&heap, vxsi_heap_key(length, (uint32_t)(node + move->offset)));
            }
        }
    }
    vxsi_release(&allocator, heap.items);
}

static double distance(vxs_point a, vxs_point b) {
    return hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y);
}

void aloft_check(const model *world, vxsi_extent bounds, const vxs_flight_options *options, vxs_point from,
                 vxs_point to, const vxs_flight *flight) {
    assert_that(flight->count >= 2 && !flight->reason, "a flight has %u points", flight->count);
    assert_near(distance(flight->points[0], from), 0, 1e-3);
    assert_near(distance(flight->points[flight->count - 1], to), 0, 1e-3);
    double length = 0;
    for (const vxs_point *at = flight->points; at < flight->points + flight->count - 1; at++) {
        assert_that(aloft_is_clear(world, bounds, options, at[0], at[1]),
                    "the body does not fit from (%g, %g, %g) to (%g, %g, %g)", at[0].x, at[0].y, at[0].z, at[1].x,
                    at[1].y, at[1].z);
        length += distance(at[0], at[1]);
    }
    assert_near(flight->length, length, 1e-6);
}
