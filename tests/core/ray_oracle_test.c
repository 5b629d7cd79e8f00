// Rays on random worlds, against a test of every span in 128-bit integers.
#include "support/check.h"
#include "support/layover.h"
#include "support/partial.h"

#include "collide/ray.h"

#include <stdlib.h>

__extension__ typedef __int128 wide;

typedef struct fraction {
    int64_t over, under; // `under` is positive.
} fraction;

static bool before(fraction a, fraction b) {
    return (wide)a.over * b.under < (wide)b.over * a.under;
}

static int64_t unit_of(int axis) {
    return axis == VXSI_Y ? VXSI_STEP_UNITS : VXSI_CELL_UNITS;
}

/// Lowers `first` to the share at which the ray first touches the box, if it does.
static void touch_box(const vxsi_ray *ray, vxsi_box box, fraction *first) {
    fraction enter = {0, 1}, leave = {1, 1};
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        int64_t from = ray->from[axis], move = ray->to[axis] - from;
        if (move == 0 && (from < box.low[axis] || from >= box.high[axis]))
            return;
        if (move == 0)
            continue;
        fraction in = move > 0 ? (fraction){box.low[axis] - from, move} : (fraction){from - box.high[axis], -move};
        fraction out = move > 0 ? (fraction){box.high[axis] - from, move} : (fraction){from - box.low[axis], -move};
        enter = before(enter, in) ? in : enter;
        leave = before(out, leave) ? out : leave;
    }
    if (!before(leave, enter) && leave.over > 0 && before(enter, *first))
        *first = enter;
}

static bool stops(const model *plain, const model_gate *gate, uint32_t layers) {
    return model_gate_is_shut(plain, gate) && (vxsi_traits_layer(gate->span.traits) & layers);
}

/// A span or shut gate that holds the unit cube starting at `at`, and has `material` unless that is -1. NULL if none.
static const vxsi_span *find_solid(const model *plain, const int64_t at[VXSI_AXES], uint32_t layers, int64_t material) {
    const model_column *column = model_at(plain, vxsi_cell_of(at[VXSI_X]), vxsi_cell_of(at[VXSI_Z]));
    int64_t step = at[VXSI_Y] >> VXSI_STEP_BITS;
    for (const vxsi_span *span = column->spans; span < column->spans + column->count; span++)
        if (span->bottom <= step && step < span->top && (vxsi_traits_layer(span->traits) & layers) &&
            (material < 0 || material == vxsi_traits_material(span->traits)))
            return span;
    const vxsi_extent cell = vxsi_square_cells(vxsi_cell_of(at[VXSI_X]), vxsi_cell_of(at[VXSI_Z]), 0);
    for (const model_gate *gate = plain->gates; gate < plain->gates + plain->gate_count; gate++)
        if (stops(plain, gate, layers) && vxsi_extents_overlap(gate->cells, cell) && gate->span.bottom <= step &&
            step < gate->span.top && (material < 0 || material == vxsi_traits_material(gate->span.traits)))
            return &gate->span;
    return NULL;
}

static bool solid_at(const model *plain, const int64_t at[VXSI_AXES], uint32_t layers) {
    return find_solid(plain, at, layers, -1) != NULL;
}

static bool is_inside(const model *plain, const vxsi_ray *ray) {
    for (int cube = 0; cube < 8; cube++) {
        int64_t at[] = {ray->from[0] - (cube & 1), ray->from[1] - (cube >> 1 & 1), ray->from[2] - (cube >> 2)};
        if (!solid_at(plain, at, ray->layers))
            return false;
    }
    return true;
}

/// Which of the three lines of cells beside the ray's are solid in the unit that starts at `place`, as bits 1 to 3.
static int solids_beside(const model *plain, const vxsi_ray *ray, int axis, int64_t place) {
    int solids = 0;
    for (int line = 1; line < 4; line++) {
        int64_t at[VXSI_AXES];
        at[axis] = place;
        at[(axis + 1) % 3] = ray->from[(axis + 1) % 3] - (line & 1);
        at[(axis + 2) % 3] = ray->from[(axis + 2) % 3] - (line >> 1);
        solids |= solid_at(plain, at, ray->layers) << line;
    }
    return solids;
}

/// Looks at the start and at each grid plane, and just after each, for two flanks with nothing behind them.
static void touch_seams(const model *plain, const vxsi_ray *ray, int axis, fraction *first) {
    enum { SEAM = 1 << 1 | 1 << 2 };
    int64_t move = ray->to[axis] - ray->from[axis], unit = unit_of(axis), sign = move < 0 ? -1 : 1;
    for (int64_t gone = 0; gone < move * sign;) {
        int64_t place = ray->from[axis] + gone * sign;
        int ahead = solids_beside(plain, ray, axis, place - (sign < 0));
        int here = gone ? ahead | solids_beside(plain, ray, axis, place - (sign > 0)) : ahead;
        if ((ahead == SEAM || here == SEAM) && before((fraction){gone, move * sign}, *first))
            *first = (fraction){gone, move * sign};
        gone += unit - (place * sign & (unit - 1));
    }
}

/// The share at which the ray hits; 1 if it misses.
static fraction oracle(const model *plain, const vxsi_ray *ray, int *seams) {
    fraction first = {1, 1};
    int moving_axes = 0, moving_axis = 0;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        moving_axes += ray->from[axis] != ray->to[axis];
        moving_axis = ray->from[axis] != ray->to[axis] ? axis : moving_axis;
    }
    if (moving_axes == 0)
        return (fraction){!is_inside(plain, ray), 1};
    int32_t x0 = vxsi_max(plain->x, vxsi_cell_of(vxsi_min64(ray->from[0], ray->to[0])) - 1);
    int32_t z0 = vxsi_max(plain->z, vxsi_cell_of(vxsi_min64(ray->from[2], ray->to[2])) - 1);
    int32_t x1 = vxsi_min(plain->x + plain->width, vxsi_cell_of(vxsi_max64(ray->from[0], ray->to[0])) + 1);
    int32_t z1 = vxsi_min(plain->z + plain->depth, vxsi_cell_of(vxsi_max64(ray->from[2], ray->to[2])) + 1);
    for (int32_t z = z0; z < z1; z++) {
        for (int32_t x = x0; x < x1; x++) {
            const model_column *column = model_at(plain, x, z);
            for (const vxsi_span *span = column->spans; span < column->spans + column->count; span++)
                if (vxsi_traits_layer(span->traits) & ray->layers)
                    touch_box(ray, vxsi_span_box(x, z, *span), &first);
        }
    }
    for (const model_gate *gate = plain->gates; gate < plain->gates + plain->gate_count; gate++) {
        vxsi_box box = vxsi_span_box(gate->cells.min_x, gate->cells.min_z, gate->span);
        box.high[VXSI_X] = vxsi_cell_start(gate->cells.max_x + 1);
        box.high[VXSI_Z] = vxsi_cell_start(gate->cells.max_z + 1);
        if (stops(plain, gate, ray->layers))
            touch_box(ray, box, &first);
    }
    fraction without_seams = first;
    if (moving_axes == 1)
        touch_seams(plain, ray, moving_axis, &first);
    *seams += before(first, without_seams);
    return first;
}

typedef struct trial {
    model plain;
    vxs_world *worlds[2]; // With regions of two sizes.
    vxs_query *queries[2];
    int hits, misses, insides, seams;
} trial;

static void begin_trial(trial *t, model plain, uint64_t seed) {
    t->plain = plain;
    for (uint32_t index = 0; index < 2; index++) {
        t->worlds[index] = model_world(&plain, index ? 64U << seed % 3 : 32, NULL);
        assert_ok(vxs_query_create(t->worlds[index], &t->queries[index], NULL));
    }
}

static void end_trial(trial *t) {
    for (int index = 0; index < 2; index++) {
        vxs_query_destroy(t->queries[index]);
        vxs_world_destroy(t->worlds[index]);
    }
    model_destroy(&t->plain);
}

static vxs_point in_metres(const model *plain, const int64_t at[VXSI_AXES]) {
    return (vxs_point){(double)at[0] * plain->cell / VXSI_CELL_UNITS,
                       (double)at[1] * plain->height_step / VXSI_STEP_UNITS,
                       (double)at[2] * plain->cell / VXSI_CELL_UNITS};
}

/// The point lies on a span of that material and layer, and the normal points from a grid plane toward the ray's start.
static void check_surface(const trial *t, const vxsi_ray *ray, const vxs_hit *hit) {
    vxsi_position point;
    assert_that(vxsi_position_from_point(&t->worlds[0]->view.grid, hit->point, &point), "the point is out of range");
    bool on_span = false;
    for (int cube = 0; cube < 8; cube++) {
        int64_t at[] = {point.x - (cube & 1), point.y - (cube >> 1 & 1), point.z - (cube >> 2)};
        on_span |= find_solid(&t->plain, at, ray->layers & hit->layer, hit->material) != NULL;
    }
    assert_true(on_span);
    const double normal[] = {hit->normal.x, hit->normal.y, hit->normal.z};
    const int64_t place[] = {point.x, point.y, point.z};
    assert_near(fabs(normal[0]) + fabs(normal[1]) + fabs(normal[2]), !hit->inside, 0);
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        double against = normal[axis] * (double)(ray->from[axis] - ray->to[axis]);
        assert_true(normal[axis] == 0 || (place[axis] % unit_of(axis) == 0 && (against > 0 || hit->distance == 0)));
    }
}

static void check_ray(trial *t, const vxsi_ray *ray) {
    fraction want = oracle(&t->plain, ray, &t->seams);
    vxs_point from = in_metres(&t->plain, ray->from), to = in_metres(&t->plain, ray->to);
    vxs_hit hit, other;
    assert_ok(vxs_ray_cast(t->queries[0], from, to, ray->layers, &hit));
    double share = (double)want.over / (double)want.under,
           length = hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z);
    assert_that(hit.hit == (want.over < want.under) && (!hit.hit || fabs(hit.distance - share * length) < 1e-6),
                "%.17g %.17g %.17g to %.17g %.17g %.17g: hit %d at %g, want %g of %g\n", from.x, from.y, from.z, to.x,
                to.y, to.z, hit.hit, hit.distance, share * length, length);
    assert_int_equal(hit.inside, is_inside(&t->plain, ray));
    if (hit.hit) {
        assert_near(hit.point.x, from.x + share * (to.x - from.x), 1e-5);
        assert_near(hit.point.y, from.y + share * (to.y - from.y), 1e-5);
        assert_near(hit.point.z, from.z + share * (to.z - from.z), 1e-5);
        check_surface(t, ray, &hit);
    }
    assert_ok(vxs_ray_cast(t->queries[1], from, to, ray->layers, &other));
    assert_true(other.hit == hit.hit && other.distance == hit.distance && other.material == hit.material &&
                other.normal.x == hit.normal.x && other.normal.y == hit.normal.y && other.normal.z == hit.normal.z);
    bool clear_backward;
    assert_ok(vxs_sight_check(t->queries[1], to, from, ray->layers, &clear_backward));
    assert_int_equal(clear_backward, !hit.hit);
    vxsi_contact fast = {0}, plain = {0};
    assert_int_equal(vxsi_ray_walk(t->queries[0], ray, &fast), vxsi_ray_walk_plainly(t->queries[0], ray, &plain));
    assert_true(fast.x == plain.x && fast.z == plain.z && fast.share == plain.share && fast.axis == plain.axis);
    t->hits += hit.hit;
    t->misses += !hit.hit;
    t->insides += hit.inside;
}

/// Somewhere in or near the model, and often on a face, edge or corner of a span, or one unit off.
static void random_place(const model *plain, rng *random, int32_t x, int32_t z, int64_t at[VXSI_AXES]) {
    const model_column *column = model_at(plain, x, z);
    vxsi_span span = column->count ? column->spans[random_int(random, 0, column->count - 1)] : (vxsi_span){0, 50, 0};
    int32_t height = random_chance(random, 0.7) ? span.top : span.bottom;
    height += random_chance(random, 0.4) ? random_int(random, -1, 4) * 50 : 0;
    const int32_t corner[] = {x, height, z};
    double snapped = random_chance(random, 0.7) ? 0.85 : 0.1;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        int32_t nudge = random_chance(random, 0.1) ? random_int(random, -1, 1) : 0;
        at[axis] = corner[axis] * unit_of(axis) +
                   (random_chance(random, snapped) ? nudge : random_int(random, 0, (int32_t)unit_of(axis) - 1));
    }
}

static vxsi_ray random_ray(const model *plain, rng *random, int32_t reach) {
    vxsi_ray ray = {.layers = random_chance(random, 0.8) ? VXS_LAYER_GROUND : (uint32_t)random_int(random, 1, 7)};
    int32_t x = plain->x + random_int(random, -2, plain->width + 1);
    int32_t z = plain->z + random_int(random, -2, plain->depth + 1);
    if (random_chance(random, 0.1)) {
        x &= -32;
        z &= -32;
    }
    random_place(plain, random, x, z, ray.from);
    random_place(plain, random, x + random_int(random, -reach, reach), z + random_int(random, -reach, reach), ray.to);
    // Going on past its first place makes the ray pass exactly through it.
    int64_t extend = random_int(random, 0, 1);
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        ray.to[axis] = random_chance(random, 0.25) ? ray.from[axis] : ray.to[axis];
        ray.from[axis] += extend * (ray.from[axis] - ray.to[axis]);
    }
    return ray;
}

/// Loose cubes of every layer, which touch in every way that cubes can.
static model random_cubes(rng *random, int32_t x, int32_t z, int32_t side, double density) {
    model plain = model_create(x, z, side, side);
    for (int32_t cube = 0; cube < side * side * 6; cube++) {
        uint32_t layer = random_chance(random, 0.9) ? 0 : (uint32_t)random_int(random, 1, 2);
        uint32_t traits = vxsi_traits_make((uint32_t)cube % MODEL_MATERIALS, 0, 0) | layer << VXSI_LAYER_SHIFT;
        if (random_chance(random, density))
            model_add(&plain, x + cube / 6 % side, z + cube / 6 / side,
                      (vxsi_span){cube % 6 * 50, cube % 6 * 50 + 50, traits});
    }
    return plain;
}

TEST(rays_over_storeys_and_hills_agree_with_the_oracle) {
    trial t = {0};
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng random = {seed};
        begin_trial(&t, model_random(&random, 80), seed);
        for (int index = 0; index < 2500; index++) {
            vxsi_ray ray = random_ray(&t.plain, &random, index % 16 ? 8 : 90);
            check_ray(&t, &ray);
        }
        end_trial(&t);
    }
    assert_true(t.hits > 5000 && t.misses > 5000 && t.insides > 500);
}

TEST(rays_among_cubes_that_touch_agree_with_the_oracle) {
    trial t = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        rng random = {seed};
        int32_t corner = seed % 4 ? -6 : VXSI_CELL_LIMIT - 134;
        begin_trial(&t, random_cubes(&random, corner, -corner - 12, 12, 0.05 + 0.02 * (double)seed), seed);
        for (int index = 0; index < 4000; index++) {
            vxsi_ray ray = random_ray(&t.plain, &random, 3);
            check_ray(&t, &ray);
        }
        end_trial(&t);
    }
    assert_true(t.hits > 20000 && t.misses > 20000 && t.seams > 200);
}

TEST(rays_through_changed_tiles_gates_and_water_agree_with_the_oracle) {
    trial t = {0};
    for (uint64_t seed = 0; seed < 16; seed++) {
        rng random = {seed};
        model base = seed % 4 ? model_random(&random, 100) : random_cubes(&random, -38, -38, 44, 0.1);
        model_add_layers(&base, &random);
        begin_trial(&t, base, seed);
        t.plain = model_random_change(&base, &random, 1 + (int)seed % 5, 12);
        model_add_gates(&t.plain, &random, 2 * (int)(seed % 7));
        t.plain.factions = 1 + seed % 2;
        layover laid[2] = {0};
        for (int index = 0; index < 2; index++)
            layover_change(&laid[index], t.queries[index], &base, &t.plain);
        for (int index = 0; index < 3000; index++) {
            vxsi_ray ray = random_ray(&t.plain, &random, index % 64 == 1 ? 20000 : index % 16 ? 8 : 90);
            ray.layers = (uint32_t)random_int(&random, 1, 7);
            check_ray(&t, &ray);
        }
        for (int index = 0; index < 2; index++)
            layover_release(&laid[index]);
        model_destroy(&base);
        end_trial(&t);
    }
    assert_true(t.hits > 10000 && t.misses > 10000 && t.insides > 500);
}

/// Whether a ray comes within a unit of a region, up to `distance` metres from its start.
static bool comes_near(const trial *t, vxsi_ray ray, double distance, vxs_region region) {
    const int64_t side = 32 * VXSI_CELL_UNITS, far = (int64_t)1 << 40;
    const vxsi_box box = {{region.x * side - 2, -far, region.z * side - 2},
                          {(region.x + 1) * side + 2, far, (region.z + 1) * side + 2}};
    const vxs_point from = in_metres(&t->plain, ray.from), to = in_metres(&t->plain, ray.to);
    fraction first = {2, 1};
    touch_box(&ray, box, &first);
    const double length = hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z);
    return first.over <= first.under && (double)first.over / (double)first.under * length <= distance + 1e-6;
}

TEST(a_ray_in_a_partial_world_is_right_or_names_a_missing_region_on_its_way) {
    int answered = 0, refused = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng random = {seed};
        trial t = {0};
        begin_trial(&t, seed % 2 ? model_random(&random, 80) : random_cubes(&random, -6, -6, 12, 0.3), seed);
        vxs_world *part = partial_world(t.worlds[0], keep_most_regions, &random);
        vxs_query_use_world(t.queries[1], part);
        for (int index = 0; index < 4000; index++) {
            const vxsi_ray ray = random_ray(&t.plain, &random, index % 16 ? 4 : 90);
            const vxs_point from = in_metres(&t.plain, ray.from), to = in_metres(&t.plain, ray.to);
            vxs_hit want, got;
            assert_ok(vxs_ray_cast(t.queries[0], from, to, ray.layers, &want));
            if (vxs_ray_cast(t.queries[1], from, to, ray.layers, &got) == VXS_OK) {
                assert_true(got.hit == want.hit && got.inside == want.inside && got.distance == want.distance);
                assert_memory_equal(&got.normal, &want.normal, sizeof got.normal);
                answered++;
                continue;
            }
            const vxs_region missing = vxs_query_get_missing_region(t.queries[1]);
            assert_true(got.status == VXS_NOT_LOADED && !got.hit && !vxs_world_is_loaded(part, missing));
            assert_true(comes_near(&t, ray, want.hit ? want.distance : INFINITY, missing));
            refused++;
        }
        vxs_world_destroy(part);
        end_trial(&t);
    }
    assert_true(answered > 10000 && refused > 5000);
}

TEST(rays_across_the_whole_grid_agree_with_the_oracle) {
    trial t = {0};
    for (uint64_t seed = 0; seed < 8; seed++) {
        rng random = {seed};
        begin_trial(&t, random_cubes(&random, -8, -8, 16, 0.03), seed);
        for (int index = 0; index < 1500; index++) {
            vxsi_ray ray = {.layers = VXS_LAYER_GROUND};
            int64_t through[VXSI_AXES];
            random_place(&t.plain, &random, random_int(&random, -8, 8), random_int(&random, -8, 8), through);
            for (int axis = 0; axis < VXSI_AXES; axis++) {
                int64_t most =
                    (axis == VXSI_Y ? 1 << 24 : 1 << 26) >> random_int(&random, 0, 1) * random_int(&random, 0, 24);
                int64_t move =
                    random_int(&random, 1, (int32_t)most) * (int64_t)(random_chance(&random, 0.5) ? 511 : -511);
                ray.from[axis] = through[axis] - 3 * move + random_int(&random, -1, 1) * (index % 2);
                ray.to[axis] = through[axis] + 2 * move;
            }
            check_ray(&t, &ray);
        }
        end_trial(&t);
    }
    assert_true(t.hits > 2000 && t.misses > 2000);
}

enum { SPECKS = 60 };

/// A region with one solid cell, on its border.
typedef struct speck {
    int32_t x, z;
    vxsi_span span;
} speck;

/// Their regions take some of the places of a grid, which are `spacing` regions apart.
static vxs_world *scatter_specks(rng *random, int32_t spacing, speck specks[SPECKS]) {
    const vxs_allocator allocator = {0};
    vxsi_grid grid;
    assert_ok(vxsi_grid_make(0.5, 0.01, 32, VXS_FRAME_GLTF, &grid, NULL));
    vxs_world *world = vxsi_world_create(&allocator, &grid, &(vxs_material){"stone", 0}, 1, SPECKS);
    vxsi_encoder encoder = {0};
    vxsi_columns columns = {0};
    for (int32_t index = 0, place = 0; index < SPECKS; index++, place += random_int(random, 1, 5)) {
        vxsi_region *region = &world->regions[index];
        *region = (vxsi_region){.x = (place % 16 - 8) * spacing, .z = (place / 16 - 8) * spacing};
        int32_t x = random_int(random, 0, 1) * 31, z = random_int(random, 0, 1) * 31, top = random_int(random, 1, 400);
        specks[index] = (speck){region->x * 32 + x, region->z * 32 + z, {top - 200, top, 0}};
        assert_that(vxsi_columns_reset(&allocator, &columns, 5) &&
                        vxsi_array_push(&allocator, &columns.spans, specks[index].span),
                    "no memory");
        for (int32_t cell = 0; cell <= 32 * 32; cell++)
            columns.starts.items[cell] = cell > z * 32 + x;
        assert_ok(vxsi_region_encode(&allocator, &grid, &encoder, &columns, region));
    }
    vxsi_encoder_release(&allocator, &encoder);
    vxsi_columns_release(&allocator, &columns);
    assert_ok(vxsi_world_finish(world));
    return world;
}

/// From one speck's corner through another's, or one unit beside it.
static vxsi_ray ray_between_specks(rng *random, const speck specks[SPECKS]) {
    vxsi_ray ray = {.layers = VXS_LAYER_GROUND};
    const speck *a = &specks[random_int(random, 0, SPECKS - 1)], *b = &specks[random_int(random, 0, SPECKS - 1)];
    const vxsi_box first = vxsi_span_box(a->x, a->z, a->span), second = vxsi_span_box(b->x, b->z, b->span);
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        int64_t from = random_chance(random, 0.5) ? first.low[axis] : first.high[axis];
        int64_t through = random_chance(random, 0.5) ? second.low[axis] : second.high[axis];
        ray.from[axis] = from;
        ray.to[axis] = 2 * through - from + (random_chance(random, 0.2) ? random_int(random, -1, 1) : 0);
    }
    return ray;
}

TEST(rays_find_regions_that_lie_far_apart) {
    int hits = 0, misses = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng random = {seed};
        speck specks[SPECKS];
        vxs_world *world = scatter_specks(&random, (int32_t[]){1, 2, 7, 130000}[seed % 4], specks);
        vxs_query *query;
        assert_ok(vxs_query_create(world, &query, NULL));
        for (int index = 0; index < 3000; index++) {
            vxsi_ray ray = ray_between_specks(&random, specks);
            fraction want = {1, 1};
            for (const speck *each = specks; each < specks + SPECKS; each++)
                touch_box(&ray, vxsi_span_box(each->x, each->z, each->span), &want);
            vxsi_contact contact = {.share = 1};
            assert_int_equal(vxsi_ray_walk(query, &ray, &contact), want.over < want.under);
            assert_near(contact.share, (double)want.over / (double)want.under, 1e-15);
            hits += want.over > 0 && want.over < want.under;
            misses += want.over == want.under;
        }
        vxs_query_destroy(query);
        vxs_world_destroy(world);
    }
    assert_true(hits > 10000 && misses > 2000);
}

/// Heights of every size, so that the bounds take every scale.
TEST(rays_in_very_tall_worlds_agree_with_the_oracle) {
    trial t = {0};
    for (uint64_t seed = 0; seed < 25; seed++) {
        rng random = {seed};
        const int32_t range = VXSI_HEIGHT_LIMIT / 2 >> seed;
        model plain = model_create(-20, -20, 40, 40);
        for (int index = 0; index < 900; index++) {
            int32_t top = random_int(&random, -range, range), thickness = 1 + (range >> random_int(&random, 2, 26));
            model_add(&plain, random_int(&random, -20, 19), random_int(&random, -20, 19),
                      (vxsi_span){top - thickness, top, 0});
        }
        begin_trial(&t, plain, seed);
        for (int index = 0; index < 600; index++) {
            vxsi_ray ray = random_ray(&t.plain, &random, index % 2 ? 4 : 40);
            // The oracle would try each height step of an upright ray.
            ray.to[VXSI_X] += ray.to[VXSI_X] == ray.from[VXSI_X] && ray.to[VXSI_Z] == ray.from[VXSI_Z];
            check_ray(&t, &ray);
        }
        end_trial(&t);
    }
    assert_true(t.hits > 3000 && t.misses > 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_over_storeys_and_hills_agree_with_the_oracle),
        cmocka_unit_test(rays_among_cubes_that_touch_agree_with_the_oracle),
        cmocka_unit_test(rays_through_changed_tiles_gates_and_water_agree_with_the_oracle),
        cmocka_unit_test(a_ray_in_a_partial_world_is_right_or_names_a_missing_region_on_its_way),
        cmocka_unit_test(rays_across_the_whole_grid_agree_with_the_oracle),
        cmocka_unit_test(rays_find_regions_that_lie_far_apart),
        cmocka_unit_test(rays_in_very_tall_worlds_agree_with_the_oracle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
