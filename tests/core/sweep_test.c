// Sweeps and overlaps, against a search for the closest moment with each solid.
#include "support/check.h"
#include "support/layover.h"
#include "support/partial.h"
#include "support/probe.h"

static const double SLACK = 0.002; // Metres: a few position units.

typedef struct trip {
    vxs_probe probe;
    vxs_point from, to;
    uint32_t layers;
} trip;

static plain_solid solid_of(vxsi_extent cells, vxsi_span span) {
    return (plain_solid){{cells.min_x * 0.5, span.bottom * 0.01, cells.min_z * 0.5},
                         {(cells.max_x + 1) * 0.5, span.top * 0.01, (cells.max_z + 1) * 0.5},
                         0};
}

/// The share of the way at which the gap to any solid first falls below `gap`; 2 if it never does.
static double first_reach(const model *plain, const trip *way, double gap) {
    const double reach = fmax(way->probe.radius, hypot(way->probe.width, way->probe.depth) / 2) + 0.5;
    double first = 2;
    for (int32_t z = (int32_t)floor(2 * (fmin(way->from.z, way->to.z) - reach));
         z < 2 * (fmax(way->from.z, way->to.z) + reach); z++) {
        for (int32_t x = (int32_t)floor(2 * (fmin(way->from.x, way->to.x) - reach));
             x < 2 * (fmax(way->from.x, way->to.x) + reach); x++) {
            const model_column *column = model_at(plain, x, z);
            for (const vxsi_span *span = column->spans; span < column->spans + column->count; span++) {
                const plain_solid solid = solid_of(vxsi_square_cells(x, z, 0), *span);
                if (vxsi_traits_layer(span->traits) & way->layers)
                    first = fmin(first, probe_reach(&way->probe, way->from, way->to, &solid, gap));
            }
        }
    }
    for (const model_gate *gate = plain->gates; gate < plain->gates + plain->gate_count; gate++) {
        const plain_solid solid = solid_of(gate->cells, gate->span);
        if (model_gate_is_shut(plain, gate) && (vxsi_traits_layer(gate->span.traits) & way->layers))
            first = fmin(first, probe_reach(&way->probe, way->from, way->to, &solid, gap));
    }
    return first;
}

static trip random_trip(const model *plain, rng *random, double length) {
    trip way = {probe_random(random, 1.0 / 32, 1.5), .layers = (uint32_t)random_int(random, 1, 7)};
    way.from =
        (vxs_point){plain->x * 0.5 + random_int(random, 0, 4 * plain->width) / 8.0, random_int(random, 0, 24) / 4.0,
                    plain->z * 0.5 + random_int(random, 0, 4 * plain->depth) / 8.0};
    way.to = (vxs_point){way.from.x + random_int(random, 0, 1) * random_real(random, -length, length),
                         way.from.y + random_int(random, 0, 1) * random_real(random, -4, 3),
                         way.from.z + random_int(random, 0, 1) * random_real(random, -length, length)};
    return way;
}

TEST(a_sweep_stops_where_it_first_enters_a_span_or_gate_and_ends_outside_all) {
    int hits = 0, misses = 0, insides = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        rng random = {seed};
        model base = model_random(&random, 70);
        model_add_layers(&base, &random);
        model plain = model_random_change(&base, &random, (int)seed % 4, 10);
        model_add_gates(&plain, &random, (int)seed);
        vxs_world *world = model_world(&base, 32U << seed % 2, NULL);
        vxs_query *query;
        layover laid = {0};
        assert_ok(vxs_query_create(world, &query, NULL));
        layover_change(&laid, query, &base, &plain);
        for (int round = 0; round < 200; round++) {
            const trip way = random_trip(&plain, &random, round % 20 ? 3 : 24);
            vxs_sweep sweep;
            bool overlaps;
            assert_ok(vxs_sweep_cast(query, &way.probe, way.from, way.to, way.layers, &sweep));
            const double length = point_distance(way.from, way.to);
            const double near = first_reach(&plain, &way, SLACK), deep = first_reach(&plain, &way, -SLACK);
            assert_that(sweep.hit ? near <= 1 : deep > 1, "seed %d, round %d", (int)seed, round);
            assert_true(!sweep.hit ||
                        (sweep.distance > near * length - 5 * SLACK && sweep.distance < deep * length + SLACK));
            assert_ok(vxs_overlap_check(query, &way.probe, sweep.point, way.layers, &overlaps));
            assert_int_equal(overlaps, sweep.inside);
            const vxs_point normal = sweep.normal;
            assert_near(point_distance(normal, (vxs_point){0}), sweep.hit && !sweep.inside, 1e-9);
            assert_true(normal.x * (way.to.x - way.from.x) + normal.y * (way.to.y - way.from.y) +
                            normal.z * (way.to.z - way.from.z) <=
                        SLACK);
            assert_true(sweep.hit ? sweep.layer & way.layers : point_distance(sweep.point, way.to) < SLACK);
            hits += sweep.hit && !sweep.inside;
            misses += !sweep.hit;
            insides += sweep.inside;
        }
        layover_release(&laid);
        vxs_query_destroy(query);
        vxs_world_destroy(world);
        model_destroy(&plain);
        model_destroy(&base);
    }
    assert_that(hits > 150 && misses > 500 && insides > 150, "%d %d %d", hits, misses, insides);
}

TEST(touching_is_not_entering_and_a_sweep_of_any_length_is_quick) {
    model plain = model_create(-20, -20, 40, 40);
    model_add_box(&plain, -20, -10, -20, 20, 0, 20);
    model_add_box(&plain, 10, 0, -20, 11, 300, 20);
    vxs_world *world = model_world(&plain, 32, NULL);
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    const vxs_probe body = {sizeof body, VXS_PROBE_CYLINDER, .radius = 0.5, .height = 2};
    vxs_sweep sweep;
    assert_ok(vxs_sweep_cast(query, &body, (vxs_point){4.5, 0, -8}, (vxs_point){4.5, 0, 8}, 0, &sweep));
    assert_false(sweep.hit);
    assert_ok(vxs_sweep_cast(query, &body, (vxs_point){-6e7, 0, 1}, (vxs_point){6e7, 0, 1}, 0, &sweep));
    assert_true(sweep.hit && sweep.normal.x == -1 && fabs(sweep.point.x - 4.5) < SLACK);
    const vxs_probe bad[] = {
        {0}, {sizeof body, 7, .radius = 1}, {sizeof body, .radius = NAN}, {sizeof body, .radius = 600}};
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++) {
        assert_int_equal(vxs_sweep_cast(query, &bad[index], sweep.point, sweep.point, 0, &sweep), VXS_INVALID);
        assert_non_null(strstr(vxs_query_get_cause(query), "probe"));
    }
    vxs_query_destroy(query);
    vxs_world_destroy(world);
    model_destroy(&plain);
}

TEST(in_a_partial_world_a_sweep_is_right_or_names_a_missing_region) {
    int counts[2] = {0};
    for (uint64_t seed = 0; seed < 8; seed++) {
        rng random = {seed};
        model plain = model_random(&random, 90);
        vxs_world *world = model_world(&plain, 32, NULL), *part = partial_world(world, keep_most_regions, &random);
        vxs_query *whole, *query;
        assert_ok(vxs_query_create(world, &whole, NULL));
        assert_ok(vxs_query_create(part, &query, NULL));
        for (int round = 0; round < 600; round++) {
            const trip way = random_trip(&plain, &random, round % 10 ? 5 : 5000);
            vxs_sweep got, want;
            assert_ok(vxs_sweep_cast(whole, &way.probe, way.from, way.to, way.layers, &want));
            const vxs_status status = vxs_sweep_cast(query, &way.probe, way.from, way.to, way.layers, &got);
            if (status == VXS_OK)
                assert_true(got.hit == want.hit && fabs(got.distance - want.distance) < SLACK);
            else
                assert_true(status == VXS_NOT_LOADED &&
                            !vxs_world_is_loaded(part, vxs_query_get_missing_region(query)));
            counts[status == VXS_OK]++;
        }
        vxs_query_destroy(whole);
        vxs_query_destroy(query);
        vxs_world_destroy(part);
        vxs_world_destroy(world);
        model_destroy(&plain);
    }
    assert_true(counts[0] > 500 && counts[1] > 1500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_stops_where_it_first_enters_a_span_or_gate_and_ends_outside_all),
        cmocka_unit_test(touching_is_not_entering_and_a_sweep_of_any_length_is_quick),
        cmocka_unit_test(in_a_partial_world_a_sweep_is_right_or_names_a_missing_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
