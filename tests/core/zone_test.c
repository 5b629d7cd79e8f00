// Zones of scenes and of instances, and the crossings of bodies.
#include "support/check.h"
#include "support/stage.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CORNERS = 12, ZONES = 6, CROSSINGS = 64 };

static stage make_plain(void) {
    stage level = stage_create();
    shapes_box(&level.parts[PART_GROUND], -30, -1, -30, 30, 0, 30);
    return level;
}

static void add_zone(stage *level, vxs_zone_def zone) {
    level->zones[level->scene.zone_count++] = zone;
}

static vxs_query *open_query(vxs_world *world) {
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    vxs_world_destroy(world);
    return query;
}

/// Their names, joined by spaces.
static const char *zones_at(vxs_query *query, double x, double y, double z) {
    static char text[256];
    vxs_zone zones[STAGE_ITEMS];
    uint32_t count;
    assert_ok(vxs_zones_find(query, (vxs_point){x, y, z}, zones, STAGE_ITEMS, &count));
    *text = 0;
    for (uint32_t index = 0; index < count; index++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", index ? " " : "", zones[index].name);
    return text;
}

/// As "+a +b -a".
static const char *spell(const vxs_crossing_log *log) {
    static char text[1024];
    *text = 0;
    for (uint32_t index = 0; index < log->count; index++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%c%s", index ? " " : "",
                 log->crossings[index].entered ? '+' : '-', log->crossings[index].zone.name);
    return text;
}

static bool encloses(const double *corners, uint32_t count, double x, double z) {
    bool inside = false;
    for (size_t corner = 0; corner < count; corner++) {
        const double *a = corners + 2 * corner, *b = corners + 2 * ((corner + 1) % count);
        if ((a[1] > z) != (b[1] > z) && x < a[0] + (z - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
            inside = !inside;
    }
    return inside;
}

typedef struct tangle {
    double corners[ZONES][2 * MOST_CORNERS];
    uint32_t counts[ZONES];
    vxs_query *query;
} tangle;

/// Concave and self-crossing. Corners are on a grid that the bake keeps exactly.
static void make_tangle(tangle *self, rng *random) {
    static const char *const names[ZONES] = {"a", "b", "c", "d", "e", "f"};
    stage level = make_plain();
    for (int zone = 0; zone < ZONES; zone++) {
        self->counts[zone] = (uint32_t)random_int(random, 3, MOST_CORNERS);
        for (uint32_t index = 0; index < 2 * self->counts[zone]; index++)
            self->corners[zone][index] = (2 * random_int(random, -9000, 9000) + 1) / 512.0;
        add_zone(&level, (vxs_zone_def){{.name = names[zone], .data = (uint64_t)zone},
                                        self->corners[zone],
                                        .corner_count = self->counts[zone]});
    }
    self->query = open_query(stage_bake(&level));
    stage_release(&level);
}

static uint32_t enclosing(const tangle *self, double x, double z) {
    uint32_t set = 0;
    for (int zone = 0; zone < ZONES; zone++)
        set |= (uint32_t)encloses(self->corners[zone], self->counts[zone], floor(2 * x) / 2 + 0.25,
                                  floor(2 * z) / 2 + 0.25)
               << zone;
    return set;
}

TEST(a_zone_has_the_cells_whose_centres_its_polygon_encloses) {
    rng random = {1};
    for (int round = 0; round < 6; round++) {
        tangle level;
        make_tangle(&level, &random);
        for (int cell = 0; cell < 120 * 120; cell++) {
            const int row = cell / 120;
            const double x = cell % 120 / 2.0 - 29.9, z = row / 2.0 - 29.6;
            vxs_zone zones[ZONES];
            uint32_t count, set = 0;
            assert_ok(vxs_zones_find(level.query, (vxs_point){x, 0, z}, zones, ZONES, &count));
            for (uint32_t index = 0; index < count; index++)
                set += 1U << zones[index].data;
            assert_that(set == enclosing(&level, x, z), "round %d, at %g, %g\n", round, x, z);
        }
        vxs_query_destroy(level.query);
    }
}

TEST(the_crossings_of_a_move_lead_from_the_zones_of_its_start_to_those_of_its_end) {
    rng random = {2};
    tangle level;
    make_tangle(&level, &random);
    vxs_crossing crossings[4 * CROSSINGS];
    vxs_crossing_log log = {crossings, 4 * CROSSINGS, 0};
    vxs_query_log_crossings(level.query, &log);
    uint32_t seen = 0;
    for (int round = 0; round < 500; round++) {
        const vxs_point from = {random_real(&random, -29, 29), 0, random_real(&random, -29, 29)};
        const vxs_point to = {random_real(&random, -29, 29), 0, random_real(&random, -29, 29)};
        vxs_move move;
        log.count = 0;
        assert_ok(vxs_move_check(level.query, NULL, from, to, &move));
        uint32_t set = enclosing(&level, from.x, from.z);
        for (uint32_t index = 0; index < log.count; index++) {
            const vxs_crossing *crossing = &crossings[index];
            assert_int_equal(set >> crossing->zone.data & 1, !crossing->entered);
            set ^= 1U << crossing->zone.data;
            if (index + 1 == log.count || crossing[1].point.x != crossing->point.x ||
                crossing[1].point.z != crossing->point.z)
                assert_int_equal(set, enclosing(&level, crossing->point.x, crossing->point.z));
        }
        assert_int_equal(set, enclosing(&level, to.x, to.z));
        seen += log.count;
    }
    assert_true(seen > 1000);
    vxs_query_destroy(level.query);
}

TEST(brushed_cells_heights_and_the_callers_data_are_kept) {
    stage level = make_plain();
    shapes_box(&level.parts[PART_GROUND], 0, 3, 0, 4, 4, 4);
    add_zone(&level, (vxs_zone_def){{"loft", 7, "{\"rent\":3}"},
                                    .patches = (double[]){0, 0, 4, 4},
                                    .heights = (double[]){4, 6},
                                    .patch_count = 1});
    add_zone(&level, (vxs_zone_def){{.name = "paint"},
                                    .patches = (double[]){1.2, 1.2, 1.2, 1.2, -20, -20, -19, -18},
                                    .patch_count = 2});
    vxs_world *world = stage_bake(&level);
    assert_int_equal(vxs_world_get_zone(world, 0).cells, 64);
    assert_int_equal(vxs_world_get_zone(world, 1).cells, 9);
    vxs_query *query = open_query(world);
    assert_string_equal(zones_at(query, 1.4, 4, 1), "loft paint");
    assert_string_equal(zones_at(query, 1.4, 0, 1), "paint");
    assert_string_equal(zones_at(query, 1.6, 0, 1), "");
    assert_string_equal(zones_at(query, -19.1, 0, -18.1), "paint");
    vxs_zone zone;
    uint32_t count;
    assert_ok(vxs_zones_find(query, (vxs_point){1.4, 4, 1}, &zone, 1, &count));
    assert_true(count == 2 && zone.data == 7);
    assert_string_equal(zone.text, "{\"rent\":3}");
    vxs_query_destroy(query);
    stage_release(&level);
}

/// Along x: "thin" is one cell wide, "wide" overlaps "next", and "last" begins where that ends.
static vxs_world *bake_strips(void) {
    static const double strips[][4] = {{2, -9, 2.5, 9}, {4, -9, 8, 9}, {6, -9, 10, 9}, {10, -9, 29, 9}};
    static const char *const names[] = {"thin", "wide", "next", "last"};
    stage level = make_plain();
    for (int strip = 0; strip < 4; strip++)
        add_zone(&level, (vxs_zone_def){{.name = names[strip]}, .patches = strips[strip], .patch_count = 1});
    vxs_world *world = stage_bake(&level);
    stage_release(&level);
    return world;
}

TEST(a_character_reports_the_same_crossings_at_any_speed_on_foot_and_in_flight) {
    static const double speeds[] = {2, 50, 400};
    vxs_world *world = bake_strips();
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    for (uint32_t round = 0; round < 9; round++) {
        const uint32_t buttons = (uint32_t[]){0, VXS_BUTTON_CAREFUL, VXS_BUTTON_FLY}[round / 3];
        vxs_abilities can = VXS_ABILITIES_DEFAULT;
        can.speed = can.fly_speed = speeds[round % 3];
        vxs_profile *profile;
        vxs_character body;
        vxs_crossing crossings[CROSSINGS];
        vxs_crossing_log log = {crossings, CROSSINGS, 0};
        assert_ok(vxs_profile_create(world, NULL, &can, &profile, NULL));
        assert_ok(vxs_character_place(query, profile, (vxs_point){0, buttons == VXS_BUTTON_FLY ? 3 : 0, 0}, &body));
        vxs_query_log_crossings(query, &log);
        const vxs_input input = vxs_input_make(profile, (vxs_point){can.speed, 0, 0}, buttons);
        while (vxs_character_get_point(profile, &body).x < 11)
            assert_ok(vxs_character_step(query, profile, &body, input, NULL, 0, NULL));
        assert_string_equal(spell(&log), "+thin -thin +wide +next -wide -next +last");
        vxs_query_log_crossings(query, NULL);
        vxs_profile_destroy(profile);
    }
    vxs_query_destroy(query);
    vxs_world_destroy(world);
}

TEST(an_instance_adds_zones_beside_the_worlds_and_a_full_log_still_counts) {
    vxs_world *world = bake_strips();
    vxs_instance *instance;
    vxs_object trap;
    assert_ok(vxs_instance_create(world, &instance, NULL));
    vxs_query *query = open_query(world);
    vxs_query_use_instance(query, instance);
    const vxs_object_def def = {sizeof def, VXS_ROLE_ZONE, .min = {3, -1, -1}, .max = {5, 1, 1}, .zone.name = "trap"};
    assert_ok(vxs_object_add(instance, &def, &trap, NULL));
    assert_string_equal(zones_at(query, 4.5, 0, 0), "wide trap");

    vxs_crossing crossings[CROSSINGS];
    vxs_crossing_log log = {crossings, CROSSINGS, 0};
    vxs_move move;
    vxs_query_log_crossings(query, &log);
    assert_ok(vxs_move_check(query, NULL, (vxs_point){5.7, 0, 0}, (vxs_point){0, 0, 0}, &move));
    assert_string_equal(spell(&log), "+trap -wide -trap +thin -thin");
    assert_ok(vxs_object_remove(instance, trap, NULL));
    log = (vxs_crossing_log){crossings + CROSSINGS - 1, 1, 0};
    assert_ok(vxs_move_check(query, NULL, (vxs_point){5.7, 0, 0}, (vxs_point){0, 0, 0}, &move));
    assert_int_equal(log.count, 3);
    assert_string_equal(log.crossings->zone.name, "wide");
    vxs_query_destroy(query);
    vxs_instance_destroy(instance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_has_the_cells_whose_centres_its_polygon_encloses),
        cmocka_unit_test(the_crossings_of_a_move_lead_from_the_zones_of_its_start_to_those_of_its_end),
        cmocka_unit_test(brushed_cells_heights_and_the_callers_data_are_kept),
        cmocka_unit_test(a_character_reports_the_same_crossings_at_any_speed_on_foot_and_in_flight),
        cmocka_unit_test(an_instance_adds_zones_beside_the_worlds_and_a_full_log_still_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
