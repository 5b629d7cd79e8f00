// Sockets, blueprints, the optional rules and history.
#include "support/partial.h"
#include "support/yard.h"

#include <stdlib.h>

static const vxs_allocator allocator;

static vxs_point shifted(vxs_point origin, vxs_point way, double yaw) {
    way = turned_by(way, yaw);
    return (vxs_point){origin.x + way.x, origin.y + way.y, origin.z + way.z};
}

static double angle_between(double a, double b) {
    return fabs(remainder(a - b, 360));
}

/// A piece is offered near where it belongs, and a little askew.
static vxs_object snap_roughly(yard *site, rng *random, const char *type, vxs_point at, double yaw) {
    vxs_placing placing = {.at = at, .yaw = yaw + random_real(random, -6, 6), .snap = 1};
    placing.at.x += random_real(random, -0.3, 0.3);
    placing.at.y += random_real(random, -0.05, 0.05);
    placing.at.z += random_real(random, -0.3, 0.3);
    const vxs_object id = yard_put(site, type, placing);
    const vxs_piece piece = site->outcome.piece;
    assert_that(
        site->outcome.joined.generation && distance_between(piece.smooth, fmod(yaw, 90) == 0 ? piece.at : at) < 1e-6 &&
            angle_between(piece.yaw, yaw) < 1e-9 && distance_between(piece.at, at) < 0.18,
        "%s at yaw %g is %g m and %g degrees off\n", type, yaw, distance_between(piece.smooth, at), piece.yaw - yaw);
    return id;
}

enum { HOUSE_PIECES = 12 };

/// Four floors, and eight walls round them.
static void build_house(yard *site, rng *random, vxs_point origin, double yaw, vxs_object *ids) {
    *ids++ = yard_put(site, "floor", (vxs_placing){.at = origin, .yaw = yaw});
    const vxs_point floors[] = {{4, 0, 0}, {4, 0, 4}, {0, 0, 4}};
    for (int index = 0; index < 3; index++)
        *ids++ = snap_roughly(site, random, "floor", shifted(origin, floors[index], yaw), yaw + 90 * index);
    for (int index = 0; index < 8; index++) {
        const double along = index % 2 * 4, across = index / 2 % 2 * 8 - 2;
        const vxs_point at = index < 4 ? (vxs_point){along, 0.2, across} : (vxs_point){across, 0.2, along};
        *ids++ = snap_roughly(site, random, "wall", shifted(origin, at, yaw), yaw + (index < 4 ? 0 : 90));
    }
}

/// No ray leaves the house, and its floor has no hole.
static void check_house(const yard *site, vxs_point origin, double yaw) {
    vxs_query *query;
    assert_ok(vxs_query_create(site->world, &query, NULL));
    vxs_query_use_instance(query, site->instance);
    const vxs_point middle = shifted(origin, (vxs_point){2, 1, 2}, yaw);
    for (int index = 0; index < 3600; index++) {
        bool is_clear;
        vxs_floor floor;
        assert_ok(vxs_sight_check(query, middle, shifted(middle, (vxs_point){9, 0, 0}, index / 10.0), 0, &is_clear));
        const int row = index / 60;
        assert_ok(vxs_floor_find_below(
            query, shifted(middle, (vxs_point){index % 60 / 10.0 - 3, 0, row / 10.0 - 3}, yaw), &floor));
        assert_that(!is_clear && floor.point.y == 0.2, "yaw %g, probe %d\n", yaw, index);
    }
    vxs_query_destroy(query);
}

TEST(a_house_snaps_together_tight_at_any_angle_and_its_pieces_still_hinder_others) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        rng random = {seed};
        yard site = yard_open(NULL, VXS_RULE_SUPPORT, NULL);
        const double yaw = seed < 4 ? 90.0 * (double)seed : seed == 4 ? 45 : random_int(&random, 0, 35999) / 100.0;
        const vxs_point origin = {random_int(&random, -40, 40) / 4.0, 0, 1.25};
        vxs_object ids[HOUSE_PIECES];
        build_house(&site, &random, origin, yaw, ids);
        check_house(&site, origin, yaw);
        const vxs_point taken = shifted(origin, (vxs_point){0, 0.2, -2}, yaw);
        assert_int_equal(yard_try(&site, "wall", (vxs_placing){.at = taken, .yaw = yaw + 180, .snap = 1}),
                         VXS_REFUSAL_OVERLAP);
        assert_true(site.outcome.with_count == 1 && is_same_id(site.outcome.with[0], ids[4]));
        // A wall that branches off a corner at 45 degrees.
        const vxs_point corner = shifted(origin, (vxs_point){-2, 0.2, -2}, yaw);
        snap_roughly(&site, &random, "wall", shifted(corner, (vxs_point){2, 0, 0}, yaw + 135), yaw + 135);
        yard_close(&site);
    }
}

TEST(only_sockets_that_match_and_are_in_reach_join) {
    yard site = yard_open(NULL, 0, NULL);
    const vxs_object wall = yard_put(&site, "wall", (vxs_placing){.at = {0, 1, 0}});
    const vxs_placing plug = {.flags = VXS_BUILD_DRY_RUN | VXS_BUILD_FORCE, .at = {0, 1, 0.75}, .yaw = 90, .snap = 1};
    assert_true(!yard_try(&site, "wall", plug) && !site.outcome.joined.generation && !site.outcome.piece.id.generation);
    vxs_placing end = {.flags = VXS_BUILD_DRY_RUN, .at = {5, 1, 0}, .snap = 1};
    assert_true(!yard_try(&site, "wall", end) && is_same_id(site.outcome.joined, wall) && site.outcome.piece.at.x == 4);
    end.snap = 0.99;
    assert_true(!yard_try(&site, "wall", end) && site.outcome.piece.at.x == 5);
    // It does not join itself.
    const vxs_placing along = {sizeof along, .at = {3.5, 1, 0}, .snap = 1};
    assert_true(!vxs_piece_move(site.builder, wall, &along, &site.outcome, NULL) && site.outcome.piece.at.x == 3.5);
    yard_close(&site);
}

TEST(a_blueprint_is_placed_whole_or_not_at_all_at_any_angle) {
    yard site = yard_open(NULL, VXS_RULE_SUPPORT, NULL);
    rng random = {1};
    vxs_object ids[HOUSE_PIECES], reversed[HOUSE_PIECES];
    build_house(&site, &random, (vxs_point){-25, 0, -25}, 20, ids);
    for (int index = 0; index < HOUSE_PIECES; index++)
        reversed[index] = ids[HOUSE_PIECES - 1 - index];
    vxs_blueprint *captured, *blueprint;
    vxsi_sink saved = {.allocator = &allocator};
    assert_ok(
        vxs_blueprint_capture(site.instance, reversed, HOUSE_PIECES, (vxs_point){-25.1, 0, -25}, &captured, NULL));
    assert_ok(vxs_blueprint_save(captured, file_append, &saved, NULL));
    for (size_t size = 0; size < saved.bytes.count; size++)
        assert_int_equal(vxs_blueprint_load(saved.bytes.items, size, NULL, &blueprint, NULL), VXS_CORRUPT);
    assert_ok(vxs_blueprint_load(saved.bytes.items, saved.bytes.count, NULL, &blueprint, NULL));
    const uint64_t hash = yard_hash(&site);
    for (int yaw = -20; yaw < 340; yaw += 15) {
        const vxs_placing placing = {sizeof placing, .at = {3, 0, 5}, .yaw = yaw};
        assert_ok(vxs_blueprint_place(site.builder, blueprint, &placing, &site.outcome, NULL));
        assert_int_equal(site.outcome.change_count, HOUSE_PIECES);
        check_house(&site, placing.at, yaw + 20);
        assert_true(!vxs_builder_undo(site.builder, 0, NULL, NULL) && yard_hash(&site) == hash);
    }
    vxs_placing placing = {sizeof placing, .at = {3, 1, 5}, .yaw = -20};
    assert_int_equal(yard_verdict(&site, vxs_blueprint_place(site.builder, blueprint, &placing, &site.outcome, NULL)),
                     VXS_REFUSAL_UNSUPPORTED);
    const vxs_object crate = yard_put(&site, "crate", (vxs_placing){.at = {7, 0, 9}});
    placing.at.y = 0;
    assert_int_equal(yard_verdict(&site, vxs_blueprint_place(site.builder, blueprint, &placing, &site.outcome, NULL)),
                     VXS_REFUSAL_OVERLAP);
    assert_true(is_same_id(site.outcome.with[0], crate) &&
                vxs_instance_get_info(site.instance).objects == HOUSE_PIECES + 1);
    // Its nearest socket turns and shifts all of it.
    yard_put(&site, "floor", (vxs_placing){.at = {20, 0, -20}});
    placing = (vxs_placing){sizeof placing, .at = {24.3, 0, -20.2}, .yaw = -17, .snap = 1};
    assert_ok(vxs_blueprint_place(site.builder, blueprint, &placing, &site.outcome, NULL));
    assert_true(distance_between(site.outcome.piece.at, (vxs_point){24, 0, -20}) < 1e-6 &&
                angle_between(site.outcome.piece.yaw, -20) < 1e-6);
    check_house(&site, (vxs_point){24, 0, -20}, 0);
    vxs_blueprint_destroy(blueprint);
    const vxs_part parts[] = {{"crate", {0, 0, 0}, 0}, {"crate", {1, 0, 0}, 0}, {"throne", {5, 0, 0}, 0}};
    placing = (vxs_placing){sizeof placing, .at = {-20, 0, 20}};
    for (uint32_t count = 2; count <= 3; count++) {
        assert_ok(vxs_blueprint_create(parts, count, NULL, &blueprint, NULL));
        assert_int_equal(vxs_blueprint_place(site.builder, blueprint, &placing, NULL, NULL),
                         count == 2 ? VXS_REFUSED : VXS_INVALID);
        vxs_blueprint_destroy(blueprint);
    }
    vxs_blueprint_destroy(captured);
    assert_int_equal(vxs_blueprint_capture(site.instance, (vxs_object[]){crate, crate}, 2, placing.at, &captured, NULL),
                     VXS_INVALID);
    free(saved.bytes.items);
    yard_close(&site);
}

static void act_as(const yard *site, uint64_t owner, uint32_t rules) {
    assert_ok(vxs_builder_set(site->builder, &(vxs_builder_options){sizeof(vxs_builder_options), rules, .owner = owner},
                              NULL));
}

static void add_plot(const yard *site, uint64_t owner, vxs_point min, vxs_point max) {
    const vxs_object_def def = {sizeof def, VXS_ROLE_ZONE, .min = min, .max = max, .zone = {VXS_PLOT, owner, NULL}};
    assert_ok(vxs_object_add(site->instance, &def, NULL, NULL));
}

static uint32_t try_removing(yard *site, vxs_object id) {
    return yard_verdict(site, vxs_piece_remove(site->builder, id, VXS_BUILD_DRY_RUN, &site->outcome, NULL));
}

TEST(plots_and_owners_say_who_may_build_and_change_what) {
    yard site = yard_open(NULL, 0, NULL);
    const vxs_object squatter = yard_put(&site, "crate", (vxs_placing){.at = {9.5, 0, 8}});
    add_plot(&site, 1, (vxs_point){0, -0.5, 0}, (vxs_point){10, 6, 10});
    add_plot(&site, 2, (vxs_point){10, 1, 0}, (vxs_point){20, 2, 10});
    const vxs_placing inside = {.at = {5, 0, 5}}, outside = {.at = {-9, 0, 5}}, astride = {.at = {1.75, 0, 1}};
    act_as(&site, 2, VXS_RULE_OWNERS);
    assert_int_equal(yard_try(&site, "wall", inside), VXS_REFUSAL_PLOT);
    assert_int_equal(yard_try(&site, "wall", (vxs_placing){.flags = VXS_BUILD_FORCE, .at = {-1.75, 0, 5}}),
                     VXS_REFUSAL_PLOT);
    yard_put(&site, "wall", (vxs_placing){.at = {-2, 0, 5}});
    const vxs_object theirs = yard_put(&site, "wall", outside);
    assert_int_equal(site.outcome.piece.owner, 2);
    assert_int_equal(try_removing(&site, squatter), VXS_REFUSAL_OWNER);
    act_as(&site, 1, VXS_RULE_OWNERS);
    assert_int_equal(yard_try(&site, "wall", (vxs_placing){.at = {15, 0, 5}}), VXS_REFUSAL_PLOT);
    yard_put(&site, "floor", (vxs_placing){.at = {15, 0, 5}});
    assert_int_equal(try_removing(&site, squatter), VXS_REFUSAL_NONE);
    assert_true(try_removing(&site, theirs) == VXS_REFUSAL_OWNER && is_same_id(site.outcome.with[0], theirs));
    assert_int_equal(vxs_piece_break(site.builder, theirs, 0, NULL, NULL), VXS_REFUSED);
    act_as(&site, 1, VXS_RULE_OWN_PLOT);
    assert_int_equal(yard_try(&site, "wall", astride), VXS_REFUSAL_PLOT);
    assert_int_equal(yard_try(&site, "wall", (vxs_placing){.at = {5, 4, 5}}), VXS_REFUSAL_PLOT);
    yard_put(&site, "footing", inside);
    yard_close(&site);
}

TEST(no_piece_goes_where_a_body_is) {
    yard site = yard_open(NULL, 0, NULL);
    vxs_neighbours *bodies;
    assert_ok(vxs_neighbours_create(site.world, &bodies, NULL));
    const vxs_builder_options options = {sizeof options, .bodies = bodies, .groups = 1};
    assert_ok(vxs_builder_set(site.builder, &options, NULL));
    rng random = {3};
    int refused = 0;
    for (int round = 0; round < 1000; round++) {
        vxs_body_def def = {sizeof def, round % 10 ? 1 : 2, .radius = random_real(&random, 0.1, 1.5)};
        def.at.x = random_real(&random, -4, 4);
        def.at.y = random_int(&random, 0, 60) / 10.0;
        def.at.z = random_real(&random, -2, 2);
        const double gap = hypot(fmax(fabs(def.at.x) - 2, 0), fmax(fabs(def.at.z) - 0.25, 0)) - def.radius;
        vxs_body_id body;
        assert_ok(vxs_body_add(bodies, &def, &body, NULL));
        const vxs_placing placing = {.flags = VXS_BUILD_DRY_RUN | VXS_BUILD_FORCE, .at = {0, 2, 0}};
        const bool is_in = def.groups == 1 && gap < 0 && def.at.y > 0.25 && def.at.y < 4.95;
        assert_true(fabs(gap) < 0.002 || yard_try(&site, "wall", placing) == (is_in ? VXS_REFUSAL_BODY : 0));
        assert_int_equal(yard_try(&site, "litter", placing), VXS_REFUSAL_NONE);
        assert_ok(vxs_body_remove(bodies, body, NULL));
        refused += is_in;
    }
    assert_true(refused > 100 && refused < 900);
    vxs_neighbours_destroy(bodies);
    yard_close(&site);
}

TEST(the_last_way_stays_open_and_a_broken_wall_lets_a_path_through) {
    shapes ground = {0};
    shapes_sheet(&ground, -6, -10, 6, 10, 0);
    yard site = yard_open(&ground, 0, NULL);
    vxs_graph *graph;
    vxs_search *search = NULL;
    assert_ok(vxs_graph_build(site.world, NULL, NULL, &graph, NULL) || vxs_search_create(graph, &search, NULL));
    const vxs_segment ways[] = {{{0, 0, -5}, {50, 0, 5}}, {{0, 0, -5}, {0, 0, 5}}};
    const vxs_builder_options options = {sizeof options, .keep_open = ways, .keep_open_count = 2, .search = search};
    assert_ok(vxs_builder_set(site.builder, &options, NULL));
    assert_int_equal(vxs_piece_place(site.builder, "wall", &(vxs_placing){.size = sizeof(vxs_placing)}, NULL, NULL),
                     VXS_INVALID);
    assert_ok(vxs_instance_add_graph(site.instance, graph, NULL));
    const vxs_object middle = yard_put(&site, "wall", (vxs_placing){.at = {0, 0, 0}});
    yard_put(&site, "wall", (vxs_placing){.at = {-4, 0, 0}});
    const uint64_t hash = yard_hash(&site);
    assert_int_equal(yard_try(&site, "wall", (vxs_placing){.at = {4, 0, 0}}), VXS_REFUSAL_SEALS);
    assert_int_equal(yard_try(&site, "wall", (vxs_placing){.at = {0, 0, 5}}), VXS_REFUSAL_SEALS);
    assert_int_equal(yard_hash(&site), hash);
    assert_ok(vxs_piece_break(site.builder, middle, 0, &site.outcome, NULL));
    assert_true(site.outcome.changes[0].kind == VXS_CHANGE_BROKE &&
                !strcmp(site.outcome.changes[0].animation, "crumble"));
    assert_string_equal(site.outcome.piece.type, "rubble");
    yard_put(&site, "wall", (vxs_placing){.at = {4, 0, 0}});
    vxs_path path;
    assert_true(vxs_path_find(search, ways[1].from, ways[1].to, NULL, &path) == VXS_OK && path.count == 2);
    vxs_search_destroy(search);
    yard_close(&site);
    vxs_graph_destroy(graph);
}

TEST(the_land_is_what_the_instance_has_made_of_it_and_a_box_bears_weight) {
    yard site = yard_open(NULL, VXS_RULE_SUPPORT, NULL);
    const vxs_object_def defs[] = {
        {sizeof *defs, VXS_ROLE_RAISE, .min = {0, -1, 0}, .max = {9, 1, 9}, .amount = 2},
        {sizeof *defs, VXS_ROLE_CARVE, .min = {-9, -1, 0}, .max = {0, 1, 9}},
        {sizeof *defs, .min = {20, 9, 0}, .max = {21, 10, 1}},
        {sizeof *defs, .layer = VXS_LAYER_WATER, .min = {20, 0, 20}, .max = {30, 3, 30}},
        {sizeof *defs, .layer = VXS_LAYER_AIR_WALL, .min = {-30, 0, 20}, .max = {-20, 3, 30}}};
    vxs_object ids[5];
    for (int index = 0; index < 5; index++)
        assert_ok(vxs_object_add(site.instance, &defs[index], &ids[index], NULL));
    assert_true(yard_try(&site, "crate", (vxs_placing){.at = {4, 0, 4}}) == VXS_REFUSAL_OVERLAP &&
                !site.outcome.with_count);
    yard_put(&site, "crate", (vxs_placing){.at = {4, 2, 4}});
    assert_int_equal(yard_try(&site, "crate", (vxs_placing){.at = {-4, -0.5, 4}}), VXS_REFUSAL_UNSUPPORTED);
    yard_put(&site, "crate", (vxs_placing){.at = {20, 10, 0}});
    assert_true(yard_try(&site, "crate", (vxs_placing){.at = {20, 8.5, 0}}) &&
                is_same_id(site.outcome.with[0], ids[2]));
    yard_put(&site, "crate", (vxs_placing){.at = {25, 0, 25}});
    assert_int_equal(yard_try(&site, "crate", (vxs_placing){.at = {25, 3, 25}}), VXS_REFUSAL_UNSUPPORTED);
    assert_int_equal(yard_try(&site, "crate", (vxs_placing){.at = {-25, 0, 25}}), VXS_REFUSAL_OVERLAP);
    assert_int_equal(yard_try(&site, "crate", (vxs_placing){.at = {-25, 3, 25}}), VXS_REFUSAL_UNSUPPORTED);
    assert_int_equal(vxs_piece_remove(site.builder, ids[2], 0, NULL, NULL), VXS_INVALID);
    yard_close(&site);
}

TEST(support_is_followed_only_so_far_but_a_hole_in_a_deck_needs_no_search) {
    yard site = yard_open(NULL, VXS_RULE_SUPPORT, NULL);
    const vxs_object pillar = yard_put(&site, "crate", (vxs_placing){.at = {-20.5, 0, -20.5}});
    vxs_object decks[10][10];
    for (int z = 0; z < 10; z++)
        for (int x = 0; x < 10; x++)
            decks[z][x] = yard_put(&site, "floor", (vxs_placing){.at = {4 * x - 20, 1, 4 * z - 20}});
    const vxs_builder_options options = {sizeof options, VXS_RULE_SUPPORT, .support_limit = 20};
    assert_ok(vxs_piece_remove(site.builder, pillar, VXS_BUILD_DRY_RUN, &site.outcome, NULL));
    assert_int_equal(site.outcome.change_count, 101);
    assert_ok(vxs_builder_set(site.builder, &options, NULL));
    assert_int_equal(vxs_piece_remove(site.builder, pillar, 0, NULL, NULL), VXS_TOO_LARGE);
    assert_true(!vxs_piece_remove(site.builder, decks[8][8], 0, &site.outcome, NULL) && site.outcome.change_count == 1);
    yard_close(&site);
}

TEST(history_is_bounded_and_passes_over_what_others_have_changed) {
    yard site = yard_open(NULL, 0, NULL);
    vxs_builder *other;
    assert_ok(vxs_builder_create(site.instance, NULL, &other, NULL));
    assert_ok(vxs_builder_set(site.builder, &(vxs_builder_options){sizeof(vxs_builder_options), .history = 3}, NULL));
    vxs_object ids[4];
    for (int index = 0; index < 4; index++)
        ids[index] = yard_put(&site, "crate", (vxs_placing){.at = {3.0 * index, 0, 0}});
    assert_ok(vxs_piece_remove(other, ids[3], 0, NULL, NULL));
    assert_ok(vxs_piece_move(other, ids[2], &(vxs_placing){sizeof(vxs_placing), .at = {9, 0, 0}}, NULL, NULL));
    const uint32_t verdicts[] = {VXS_REFUSAL_STALE, VXS_REFUSAL_STALE, VXS_REFUSAL_NONE, VXS_REFUSAL_NO_HISTORY};
    for (int index = 0; index < 4; index++)
        for (int flags = VXS_BUILD_DRY_RUN; flags >= 0; flags--)
            assert_int_equal(yard_verdict(&site, vxs_builder_undo(site.builder, (uint32_t)flags, &site.outcome, NULL)),
                             verdicts[index]);
    // What is in the way of a step's return refuses it, and a new step ends redoing.
    assert_ok(vxs_piece_move(other, ids[2], &(vxs_placing){sizeof(vxs_placing), .at = {3, 0, 0}}, NULL, NULL));
    assert_int_equal(yard_verdict(&site, vxs_builder_redo(site.builder, 0, &site.outcome, NULL)), VXS_REFUSAL_OVERLAP);
    yard_put(&site, "crate", (vxs_placing){.at = {0, 0, 9}});
    assert_int_equal(yard_verdict(&site, vxs_builder_redo(site.builder, 0, &site.outcome, NULL)),
                     VXS_REFUSAL_NO_HISTORY);
    vxs_builder_destroy(other);
    yard_close(&site);
}

static bool is_western(void *user, vxs_region region) {
    (void)user;
    return region.x < 0;
}

TEST(bad_placings_and_missing_regions_are_named) {
    yard site = yard_open(NULL, 0, NULL);
    const struct {
        const char *type;
        vxs_placing placing;
        vxs_status status;
        const char *words;
    } cases[] = {
        {"throne", {.size = sizeof(vxs_placing)}, VXS_INVALID, "no piece \"throne\""},
        {NULL, {.size = sizeof(vxs_placing)}, VXS_INVALID, "name of its type"},
        {"wall", {0}, VXS_INVALID, "placing.size"},
        {"wall", {sizeof(vxs_placing), .flags = 4}, VXS_INVALID, "flag"},
        {"wall", {sizeof(vxs_placing), .at.y = NAN}, VXS_INVALID, "not a number"},
        {"wall", {sizeof(vxs_placing), .at.y = 671088}, VXS_TOO_LARGE, "reach"},
        {"wall", {sizeof(vxs_placing), .at.x = 33554431, .snap = 9}, VXS_TOO_LARGE, "reach"},
        {"wall", {sizeof(vxs_placing), .yaw = INFINITY}, VXS_INVALID, "yaw"},
        {"wall", {sizeof(vxs_placing), .snap = NAN}, VXS_INVALID, "snap"},
        {"wall", {sizeof(vxs_placing), .snap = 33}, VXS_TOO_LARGE, "128 cells"},
    };
    vxs_error error;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        assert_int_equal(vxs_piece_place(site.builder, cases[index].type, &cases[index].placing, &site.outcome, &error),
                         cases[index].status);
        assert_that(strstr(error.message, cases[index].words), "%s\n", error.message);
    }
    char name[302] = "a";
    for (size_t index = 1; index < 301; index++)
        name[index] = "墙"[(index - 1) % 3];
    assert_int_equal(vxs_piece_place(site.builder, name, &cases[0].placing, NULL, &error), VXS_INVALID);
    assert_non_null(strstr(error.message, "墙墙\""));
    const vxs_object beam = yard_put(&site, "beam", (vxs_placing){.at = {-20, 0, 0}});
    assert_true(vxs_piece_break(site.builder, beam, 0, NULL, &error) == VXS_INVALID &&
                strstr(error.message, "no broken form"));
    yard part = {partial_world(site.world, is_western, NULL), .catalog = NULL};
    assert_ok(vxs_instance_copy(site.instance, part.world, &part.instance, NULL) ||
              vxs_builder_create(part.instance, NULL, &part.builder, NULL));
    assert_int_equal(yard_try(&part, "wall", (vxs_placing){.at = {-18, 0, 0}}), VXS_REFUSAL_OVERLAP);
    assert_int_equal(
        vxs_piece_place(part.builder, "wall", &(vxs_placing){sizeof(vxs_placing), .at.x = -1}, NULL, &error),
        VXS_NOT_LOADED);
    assert_non_null(strstr(error.message, "region (0, -1)"));
    yard_close(&part);
    yard_close(&site);
}

TEST(no_rule_decides_without_the_regions_that_it_needs) {
    yard site = yard_open(NULL, 0, NULL);
    add_plot(&site, 1, (vxs_point){-30, -1, -30}, (vxs_point){30, 9, 30});
    const vxs_object wall = yard_put(&site, "wall", (vxs_placing){.at = {2, 0, 0}});
    yard_put(&site, "crate", (vxs_placing){.at = {2, 3, 0}});
    yard part = {partial_world(site.world, is_western, NULL), .catalog = NULL};
    assert_ok(vxs_instance_copy(site.instance, part.world, &part.instance, NULL) ||
              vxs_builder_create(part.instance, NULL, &part.builder, NULL));
    const vxs_placing beside = {sizeof beside, .at = {-2.75, 0, 0}, .snap = 1}, east = {sizeof east, .at = {9, 0, 9}};
    assert_int_equal(vxs_piece_place(part.builder, "wall", &beside, NULL, NULL), VXS_NOT_LOADED);
    for (uint32_t rule = VXS_RULE_SUPPORT; rule <= VXS_RULE_OWN_PLOT; rule *= 2) {
        act_as(&part, 1, rule);
        assert_int_equal(vxs_piece_place(part.builder, "wall", &east, NULL, NULL), VXS_NOT_LOADED);
        assert_int_equal(vxs_piece_remove(part.builder, wall, 0, NULL, NULL), VXS_NOT_LOADED);
    }
    yard_close(&part);
    yard_close(&site);
}

/// Its sockets are off the grid, so the two of a joint lie apart.
TEST(whether_two_pieces_overlap_does_not_depend_on_which_came_first) {
    yard site = yard_open(NULL, 0, NULL);
    shapes body = {0};
    shapes_box(&body, -2.1, 0, -0.4, 2.1, 3, 0.4);
    const vxs_mesh mesh = shapes_mesh(&body);
    const vxs_socket ends[] = {{"end", {2.1, 0, 0}, .slack = 0.5}, {"end", {-2.1, 0, 0}, .slack = 0.5}};
    const vxs_piece_def def = {sizeof def, 0, "wall", {&mesh, NULL, 1, 0}, .sockets = ends, .socket_count = 2};
    vxs_catalog_destroy(site.catalog);
    assert_ok(vxs_catalog_create(site.world, &def, 1, NULL, &site.catalog, NULL) ||
              vxs_instance_set_catalog(site.instance, site.catalog, NULL));
    int fitted = 0;
    for (int yaw = 0; yaw < 360; yaw += 2) {
        const vxs_object first = yard_put(&site, "wall", (vxs_placing){.yaw = 0});
        const vxs_placing next = {.at = shifted((vxs_point){2.1, 0, 0}, (vxs_point){2.1, 0, 0}, yaw), .yaw = yaw};
        const uint32_t verdict = yard_try(&site, "wall", next);
        assert_ok(verdict ? VXS_OK : vxs_builder_undo(site.builder, 0, NULL, NULL));
        assert_ok(vxs_object_remove(site.instance, first, NULL));
        const vxs_object second = yard_put(&site, "wall", next);
        assert_that(yard_try(&site, "wall", (vxs_placing){.flags = VXS_BUILD_DRY_RUN}) == verdict, "yaw %d\n", yaw);
        assert_ok(vxs_object_remove(site.instance, second, NULL));
        fitted += !verdict;
    }
    assert_true(fitted > 30 && fitted < 150);
    shapes_release(&body);
    yard_close(&site);
}

TEST(a_tile_of_one_height_step_is_in_the_way_of_another) {
    yard site = yard_open(NULL, 0, NULL);
    shapes body = {0};
    shapes_box(&body, -1, 0, -1, 1, 0.01, 1);
    const vxs_mesh mesh = shapes_mesh(&body);
    const vxs_socket middle = {.type = "middle"};
    const vxs_piece_def def = {sizeof def, 0, "tile", {&mesh, NULL, 1, 0}, .sockets = &middle, .socket_count = 1};
    vxs_catalog_destroy(site.catalog);
    assert_ok(vxs_catalog_create(site.world, &def, 1, NULL, &site.catalog, NULL) ||
              vxs_instance_set_catalog(site.instance, site.catalog, NULL));
    yard_put(&site, "tile", (vxs_placing){.yaw = 0});
    for (int yaw = 0; yaw < 360; yaw += 45)
        assert_int_equal(yard_try(&site, "tile", (vxs_placing){.yaw = yaw}), VXS_REFUSAL_OVERLAP);
    shapes_release(&body);
    yard_close(&site);
}

/// The same scene in Unreal's frame, which swaps y and z, has centimetres, and so turns the other way.
TEST(pieces_turn_snap_and_are_aimed_in_a_frame_with_z_up) {
    shapes ground = {0}, body = {0};
    shapes_box(&ground, -2000, -2000, -100, 2000, 2000, 0);
    shapes_box(&body, 0, 0, 0, 400, 25, 300);
    const vxs_bake_options options = {.size = sizeof options, .frame = VXS_FRAME_UNREAL};
    yard site = {0};
    assert_ok(shapes_bake_with(&ground, &options, NULL, &site.world, NULL));
    const vxs_mesh mesh = shapes_mesh(&body);
    const vxs_socket ends[] = {{"end", {0, 0, 0}, 180, 360, 0, 0}, {"end", {400, 0, 0}, 30, 360, 0, 0}};
    const vxs_piece_def def = {sizeof def, 0, "wall", {&mesh, NULL, 1, 0}, .sockets = ends, .socket_count = 2};
    assert_ok(vxs_catalog_create(site.world, &def, 1, NULL, &site.catalog, NULL) ||
              vxs_instance_create(site.world, &site.instance, NULL));
    assert_ok(vxs_instance_set_catalog(site.instance, site.catalog, NULL) ||
              vxs_builder_create(site.instance, NULL, &site.builder, NULL));
    const vxs_object first = yard_put(&site, "wall", (vxs_placing){.at = {100, 0, 0}, .yaw = 90});
    vxs_pick pick;
    assert_ok(vxs_piece_pick(site.builder, (vxs_point){0, 350, 100}, (vxs_point){500, 350, 100}, &pick, NULL));
    assert_true(is_same_id(pick.piece.id, first) && distance_between(pick.point, (vxs_point){75, 350, 100}) < 1e-6);
    const vxs_aim aim = {sizeof aim, 0,          "wall", .from = {300, 700, 200}, .to = {-60, 200, -200},
                         .yaw = 70,  .snap = 100};
    vxs_placing placing = {.size = sizeof placing};
    assert_ok(vxs_piece_aim(site.builder, &aim, &placing, NULL, NULL));
    yard_put(&site, "wall", placing);
    assert_true(distance_between(site.outcome.piece.at, (vxs_point){100, 400, 0}) < 1e-6 &&
                angle_between(site.outcome.piece.yaw, 120) < 1e-6);
    assert_ok(vxs_piece_pick(site.builder, (vxs_point){-60, 660, 900}, (vxs_point){-60, 660, 0}, &pick, NULL));
    assert_true(is_same_id(pick.piece.id, site.outcome.piece.id) && fabs(pick.distance - 600) < 0.01);
    shapes_release(&ground);
    shapes_release(&body);
    yard_close(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_house_snaps_together_tight_at_any_angle_and_its_pieces_still_hinder_others),
        cmocka_unit_test(only_sockets_that_match_and_are_in_reach_join),
        cmocka_unit_test(a_blueprint_is_placed_whole_or_not_at_all_at_any_angle),
        cmocka_unit_test(plots_and_owners_say_who_may_build_and_change_what),
        cmocka_unit_test(no_piece_goes_where_a_body_is),
        cmocka_unit_test(the_last_way_stays_open_and_a_broken_wall_lets_a_path_through),
        cmocka_unit_test(the_land_is_what_the_instance_has_made_of_it_and_a_box_bears_weight),
        cmocka_unit_test(support_is_followed_only_so_far_but_a_hole_in_a_deck_needs_no_search),
        cmocka_unit_test(history_is_bounded_and_passes_over_what_others_have_changed),
        cmocka_unit_test(bad_placings_and_missing_regions_are_named),
        cmocka_unit_test(no_rule_decides_without_the_regions_that_it_needs),
        cmocka_unit_test(whether_two_pieces_overlap_does_not_depend_on_which_came_first),
        cmocka_unit_test(a_tile_of_one_height_step_is_in_the_way_of_another),
        cmocka_unit_test(pieces_turn_snap_and_are_aimed_in_a_frame_with_z_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
