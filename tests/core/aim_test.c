// Aiming and picking.
#include "support/yard.h"

static uint32_t aim_at(yard *site, vxs_aim aim, vxs_placing *placing) {
    aim.size = sizeof aim;
    return yard_verdict(site, vxs_piece_aim(site->builder, &aim, placing, &site->outcome, NULL));
}

/// A ray from `from` through `target`, and as far again.
static vxs_aim aim_through(const char *type, vxs_point from, vxs_point target, double yaw) {
    return (vxs_aim){.type = type,
                     .from = from,
                     .yaw = yaw,
                     .to = {2 * target.x - from.x, 2 * target.y - from.y, 2 * target.z - from.z}};
}

TEST(on_a_slope_the_ghost_glides_and_the_piece_rests_without_sinking) {
    for (int degrees = 0; degrees <= 36; degrees += 12) {
        const double rise = tan(degrees * acos(-1) / 180);
        shapes ground = {0};
        shapes_wedge(&ground, -20, -30, -20, 20, -20 * rise, 20 * rise, 20);
        yard site = yard_open(&ground, VXS_RULE_SUPPORT, NULL);
        static const char *const types[] = {"crate", "wall", "footing"};
        for (int kind = 0; kind < 3; kind++) {
            vxs_point before = {0};
            double widest_hop = 0;
            for (int step = 0; step < 150; step++) {
                const vxs_point target = {step * 0.01, step * 0.01 * rise, step * 0.004};
                assert_int_equal(
                    aim_at(&site, aim_through(types[kind], (vxs_point){-4, 4, 3}, target, 25 * kind), NULL), 0);
                const vxs_piece ghost = site.outcome.piece;
                assert_true(hypot(ghost.smooth.x - target.x, ghost.smooth.z - target.z) < 0.15);
                assert_true(fabs(ghost.smooth.x - ghost.at.x) <= 0.125 && fabs(ghost.smooth.z - ghost.at.z) <= 0.125);
                widest_hop = step ? fmax(widest_hop, distance_between(before, ghost.smooth)) : 0;
                before = ghost.smooth;
            }
            assert_that(widest_hop < 0.02, "%s on %d degrees hops %g m\n", types[kind], degrees, widest_hop);
            assert_true(degrees || before.y == 0);
        }
        yard_close(&site);
    }
}

TEST(a_piece_stands_against_a_wall_of_any_angle_and_hangs_from_a_ceiling) {
    for (int yaw = 0; yaw < 360; yaw += 18) {
        yard site = yard_open(NULL, VXS_RULE_SUPPORT, NULL);
        const vxs_object wall = yard_put(&site, "wall", (vxs_placing){.yaw = yaw});
        const vxs_point eye = turned_by((vxs_point){0.5, 1.7, 5}, yaw);
        vxs_point before = {0};
        for (int step = 0; step < 100; step++) {
            const vxs_point target = turned_by((vxs_point){step * 0.01 - 0.5, 0.2 + step * 0.02, 0.25}, yaw);
            const uint32_t verdict = aim_at(&site, aim_through("crate", eye, target, yaw), NULL);
            const vxs_piece ghost = site.outcome.piece;
            const vxs_point local = turned_by(ghost.smooth, -yaw);
            assert_that(!verdict && local.z > 0.2 && local.z < 1 && fabs(local.y - fmax(target.y - 0.5, 0)) < 0.12,
                        "yaw %d, step %d: %s at %g, %g\n", yaw, step, vxs_refusal_name(verdict), local.y, local.z);
            assert_that(!step || distance_between(before, ghost.smooth) < 0.05, "yaw %d, step %d hops %g m\n", yaw,
                        step, distance_between(before, ghost.smooth));
            before = ghost.smooth;
        }
        yard_put(&site, "floor", (vxs_placing){.at = {0, 3, 0}, .yaw = yaw});
        assert_int_equal(aim_at(&site, aim_through("crate", eye, turned_by((vxs_point){0, 3, 1}, yaw), yaw), NULL), 0);
        assert_near(site.outcome.piece.at.y, 2, 1e-9);
        // The ray passes through what is being moved.
        vxs_aim moving = aim_through(NULL, eye, turned_by((vxs_point){0, 0, -5}, yaw), 0);
        moving.moving = wall;
        assert_int_equal(aim_at(&site, moving, NULL), 0);
        assert_true(distance_between(site.outcome.piece.smooth, turned_by((vxs_point){0, 0, -5}, yaw)) < 1e-3);
        assert_true(is_same_id(site.outcome.piece.id, wall) && site.outcome.changes[1].kind == VXS_CHANGE_FELL);
        yard_close(&site);
    }
}

TEST(a_wall_under_a_roof_is_a_side_and_no_riser) {
    shapes ground = yard_ground(0);
    shapes_box(&ground, -5, 0, -1, 5, 3.2, 0);
    shapes_box(&ground, -5, 3, 0, 5, 3.2, 6);
    yard site = yard_open(&ground, VXS_RULE_SUPPORT, NULL);
    assert_int_equal(aim_at(&site, aim_through("crate", (vxs_point){0, 1.7, 4}, (vxs_point){0, 1.5, 0}, 0), NULL), 0);
    assert_true(distance_between(site.outcome.piece.at, (vxs_point){0, 1, 0}) < 1e-9);
    yard_close(&site);
}

TEST(a_piece_rests_on_the_upper_of_two_treads_that_overlap) {
    shapes ground = yard_ground(0);
    for (int step = 0; step < 12; step++)
        shapes_box(&ground, step * 0.25, step * 0.2 + 0.15, -3, step * 0.25 + 0.5, step * 0.2 + 0.2, 3);
    yard site = yard_open(&ground, VXS_RULE_SUPPORT, NULL);
    const vxs_aim aim = {.type = "crate", .from = {0.51, 5, 0}, .to = {0.51, -1, 0}};
    assert_int_equal(aim_at(&site, aim, NULL), 0);
    assert_near(site.outcome.piece.at.y, 1.4, 1e-9);
    yard_close(&site);
}

TEST(an_aim_prefers_a_socket_that_is_free_and_joins_in_mid_air) {
    yard site = yard_open(NULL, 0, NULL);
    const vxs_object deck = yard_put(&site, "floor", (vxs_placing){.at = {0, 3, 0}});
    vxs_aim aim = {.type = "floor", .from = {0, 5, 0}, .to = {3.5, 3.5, 0.5}, .yaw = 10};
    assert_int_equal(aim_at(&site, aim, NULL), VXS_REFUSAL_NO_SURFACE);
    assert_true(distance_between(site.outcome.piece.smooth, aim.to) < 1e-9);
    aim.snap = 2;
    assert_true(!aim_at(&site, aim, NULL) && is_same_id(site.outcome.joined, deck));
    assert_true(distance_between(site.outcome.piece.smooth, (vxs_point){4, 3, 0}) < 1e-9 &&
                site.outcome.piece.yaw == 0);
    yard_put(&site, "wall", (vxs_placing){.at = {2, 3.2, 0}, .yaw = 90});
    aim = aim_through("wall", (vxs_point){0, 6, 0}, (vxs_point){1.2, 3.2, 0.8}, 45);
    aim.snap = 2;
    assert_true(!aim_at(&site, aim, NULL) && site.outcome.joined.generation);
    // A socket near the spot counts, though the piece's own is further off.
    aim = aim_through("floor", (vxs_point){0, 6, 0}, (vxs_point){0, 3.2, -1.7}, 0);
    aim.snap = 0.5;
    assert_true(!aim_at(&site, aim, NULL) && distance_between(site.outcome.piece.at, (vxs_point){0, 3, -4}) < 1e-9);
    yard_close(&site);
}

TEST(placing_decides_as_the_aim_did_and_a_pick_meets_what_a_ray_does) {
    int placed = 0, joined = 0, refused = 0, picked = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        rng random = {seed};
        shapes ground = yard_ground(0);
        shapes_rubble(&ground, &random, 30, 12, 1.5);
        yard site = yard_open(&ground, VXS_RULE_SUPPORT, NULL);
        vxs_query *query;
        assert_ok(vxs_query_create(site.world, &query, NULL));
        for (int round = 0; round < 200; round++) {
            vxs_aim aim = {.type = yard_types[random_int(&random, 0, 4)].name, .snap = round % 3};
            aim.yaw = seed % 2 ? random_real(&random, 0, 360) : 90 * round;
            double *axes[] = {&aim.from.x, &aim.from.z, &aim.to.x, &aim.to.z};
            for (int axis = 0; axis < 4; axis++)
                *axes[axis] = random_real(&random, -12, 12);
            aim.from.y = random_real(&random, 0.5, 9);
            aim.to.y = random_real(&random, -3, 2);
            vxs_pick pick;
            vxs_hit hit, bare;
            assert_ok(vxs_piece_pick(site.builder, aim.from, aim.to, &pick, NULL));
            vxs_query_use_world(query, site.world);
            assert_ok(vxs_ray_cast(query, aim.from, aim.to, 0, &bare));
            vxs_query_use_instance(query, site.instance);
            assert_ok(vxs_ray_cast(query, aim.from, aim.to, 0, &hit));
            if (pick.piece.id.generation)
                assert_true(hit.hit && fabs(hit.distance - pick.distance) < 0.001 &&
                            distance_between(hit.point, pick.point) < 0.001);
            else
                assert_that(hit.hit == bare.hit && hit.distance == bare.distance, "%.12f, not %.12f\n", hit.distance,
                            bare.distance);
            picked += pick.piece.id.generation > 0;
            vxs_placing placing = {.size = sizeof placing};
            const uint32_t verdict = aim_at(&site, aim, &placing);
            const vxs_outcome told = site.outcome;
            if (verdict == VXS_REFUSAL_NO_SURFACE)
                continue;
            assert_int_equal(yard_try(&site, aim.type, placing), verdict);
            assert_true(distance_between(told.piece.at, site.outcome.piece.at) == 0 &&
                        told.piece.yaw == site.outcome.piece.yaw);
            ++*(verdict ? &refused : told.joined.generation ? &joined : &placed);
        }
        vxs_query_destroy(query);
        yard_close(&site);
    }
    assert_that(placed > 100 && joined > 20 && refused > 100 && picked > 100, "%d %d %d %d\n", placed, joined, refused,
                picked);
}

TEST(a_pick_finds_litter_and_the_smallest_of_several_owners) {
    yard site = yard_open(NULL, 0, NULL);
    const vxs_object wall = yard_put(&site, "wall", (vxs_placing){.at = {0, 0, 0}});
    const vxs_object crate = yard_put(&site, "crate", (vxs_placing){.flags = VXS_BUILD_FORCE, .at = {0, 1, -0.25}});
    const uint64_t hash = yard_hash(&site);
    const vxs_object litter = yard_put(&site, "litter", (vxs_placing){.at = {0, 0, -3}});
    assert_int_not_equal(yard_hash(&site), hash);
    const vxs_object want[] = {litter, wall, crate, wall, {0}};
    const double heights[] = {0.1, 0.5, 1.5, 2.5, 3.5};
    vxs_pick pick;
    for (int index = 0; index < 5; index++) {
        assert_ok(vxs_piece_pick(site.builder, (vxs_point){0.5, heights[index], -9},
                                 (vxs_point){0.5, heights[index], 9}, &pick, NULL));
        assert_true(is_same_id(pick.piece.id, want[index]));
    }
    assert_int_equal(vxs_piece_pick(site.builder, (vxs_point){0}, (vxs_point){1025, 0, 0}, &pick, NULL), VXS_TOO_LARGE);
    assert_int_equal(vxs_piece_pick(site.builder, (vxs_point){0}, (vxs_point){NAN, 0, 0}, &pick, NULL), VXS_INVALID);
    yard_close(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_slope_the_ghost_glides_and_the_piece_rests_without_sinking),
        cmocka_unit_test(a_piece_stands_against_a_wall_of_any_angle_and_hangs_from_a_ceiling),
        cmocka_unit_test(a_wall_under_a_roof_is_a_side_and_no_riser),
        cmocka_unit_test(a_piece_rests_on_the_upper_of_two_treads_that_overlap),
        cmocka_unit_test(an_aim_prefers_a_socket_that_is_free_and_joins_in_mid_air),
        cmocka_unit_test(placing_decides_as_the_aim_did_and_a_pick_meets_what_a_ray_does),
        cmocka_unit_test(a_pick_finds_litter_and_the_smallest_of_several_owners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
