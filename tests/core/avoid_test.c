// Avoidance without a crowd, and the crowd's search for company against a plain one.
#include "actor/throng.h"
#include "support/check.h"
#include "support/troupe.h"

enum { MOST_MOVERS = 20 };

static troupe cast;
static vxs_mover movers[MOST_MOVERS];

/// All take their suggestions at the same time. Returns the least gap between two centres.
static double move_all(uint32_t count, const vxs_point *targets, double speed) {
    vxs_point suggested[MOST_MOVERS];
    for (uint32_t index = 0; index < count; index++) {
        const vxs_mover self = movers[index];
        const vxs_point at = self.body.at, to = targets[index];
        const double scale = fmin(4, speed / (plan_gap(at, to) + 1e-9));
        movers[index].body.height = NAN; // Which leaves it out.
        suggested[index] = self.velocity;
        if (self.avoids)
            assert_ok(vxs_velocity_suggest(cast.query, cast.kinds[0].profile, at, self.velocity,
                                           (vxs_point){(to.x - at.x) * scale, 0, (to.z - at.z) * scale}, movers, count,
                                           &suggested[index]));
        movers[index] = self;
    }
    double least = INFINITY;
    for (uint32_t index = 0; index < count; index++) {
        vxs_mover *self = &movers[index];
        assert_true(plan_gap(suggested[index], (vxs_point){0}) <= 5);
        self->velocity = suggested[index];
        self->body.at.x += self->velocity.x / 20;
        self->body.at.z += self->velocity.z / 20;
        for (uint32_t other = 0; other < index; other++)
            least = fmin(least, plan_gap(self->body.at, movers[other].body.at));
    }
    return least;
}

static void open_yard(void) {
    shapes scene = troupe_yard(12);
    shapes_box(&scene, 9, 0, -12, 10, 3, 12);
    troupe_open(&cast, troupe_bake(&scene, 0.25), NULL, NULL);
}

TEST(a_ring_of_movers_changes_sides_without_touching) {
    open_yard();
    for (uint32_t count = 2; count <= MOST_MOVERS; count++) {
        vxs_point targets[MOST_MOVERS];
        for (uint32_t index = 0; index < count; index++) {
            const double angle = 6.283185307179586 * index / count;
            movers[index] = (vxs_mover){{{6 * cos(angle), 0, 6 * sin(angle)}, 0.25, 1.8}, .avoids = 1};
            targets[index] = (vxs_point){-6 * cos(angle), 0, -6 * sin(angle)};
        }
        double least = INFINITY;
        for (int tick = 0; tick < 240; tick++)
            least = fmin(least, move_all(count, targets, 2 + count % 4));
        assert_that(least > 0.495, "%u movers come within %g\n", count, least);
        for (uint32_t index = 0; index < count; index++)
            assert_that(plan_gap(movers[index].body.at, targets[index]) < 0.05, "of %u movers, one ends at (%g, %g)\n",
                        count, movers[index].body.at.x, movers[index].body.at.z);
    }
    troupe_close(&cast);
}

TEST(a_mover_dodges_one_that_does_not) {
    open_yard();
    for (int seed = 0; seed < 20; seed++) {
        const vxs_point targets[2] = {{6, 0, 0}};
        const double angle = 0.15 * (seed - 10), x = 3 * cos(angle), z = 3 * sin(angle);
        movers[0] = (vxs_mover){{{-6, 0, 0}, 0.25, 1.8}, {3, 0, 0}, 1};
        movers[1] = (vxs_mover){{{2 * x, 0, 2 * z}, 0.5, 1.8}, {-x, 0, -z}, 0};
        for (int tick = 0; tick < 140; tick++)
            assert_true(move_all(2, targets, 3) > 0.74);
        assert_near(plan_gap(movers[0].body.at, targets[0]), 0, 0.05);
    }
    troupe_close(&cast);
}

TEST(movers_on_one_spot_part) {
    open_yard();
    for (uint32_t count = 2; count <= MOST_MOVERS; count += 3) {
        vxs_point targets[MOST_MOVERS];
        double least = 0;
        for (uint32_t index = 0; index < count; index++)
            movers[index] = (vxs_mover){{{1, 0, 2}, 0.25, 1.8}, .avoids = 1};
        for (int tick = 0; tick < 100; tick++) {
            for (uint32_t index = 0; index < count; index++)
                targets[index] = movers[index].body.at;
            least = move_all(count, targets, 3);
        }
        assert_that(least > 0.48, "%u movers stay %g apart\n", count, least);
    }
    troupe_close(&cast);
}

TEST(a_suggestion_minds_walls_and_no_other_storey) {
    open_yard();
    const vxs_profile *profile = cast.kinds[0].profile;
    const vxs_point wish = {2.5, 0, 2.5};
    const vxs_mover others[] = {
        {.body = {{1, 1.8, 1}, 1, 1.8}}, {.body = {{1, -1.8, 1}, 1, 1.8}}, {.body = {{1, 0, NAN}, 1, 1}}};
    vxs_point got;
    assert_ok(vxs_velocity_suggest(cast.query, profile, (vxs_point){0}, wish, wish, others, 3, &got));
    assert_near(plan_gap(got, wish), 0, 1e-9);
    for (int is_lifted = 0; is_lifted < 2; is_lifted++) {
        assert_ok(vxs_velocity_suggest(cast.query, profile, (vxs_point){8.748, 0.03 * is_lifted, 0}, wish, wish, NULL,
                                       0, &got));
        assert_near(plan_gap(got, (vxs_point){0, 0, 2.5}), 0, 0.05);
    }
    assert_int_equal(vxs_velocity_suggest(cast.query, profile, (vxs_point){NAN, 0, 0}, wish, wish, NULL, 0, &got),
                     VXS_INVALID);
    troupe_close(&cast);
}

static bool is_listed(const uint32_t *seats, uint32_t count, uint32_t seat) {
    uint32_t times = 0;
    for (uint32_t index = 0; index < count; index++)
        times += seats[index] == seat;
    assert_true(times <= 1);
    return times;
}

/// The least distance from the other's centre within the horizon.
static double nearest_pass(vxsi_vector at, vxsi_vector closing, double horizon) {
    const double ticks = fmax(0, fmin(horizon, vxsi_dot(at, closing) / (vxsi_dot(closing, closing) + 1e-9)));
    return hypot(at.x - closing.x * ticks, at.z - closing.z * ticks);
}

TEST(a_scan_finds_just_those_that_a_plain_search_does) {
    enum { MOST = 300, SHIFT = 13, SIGHT = 3 << SHIFT, RADIUS = 1000 };
    static uint32_t words[8192];
    int close = 0, threats = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        rng random = {seed};
        const uint32_t count = (uint32_t)random_int(&random, 1, seed % 2 ? MOST : 20);
        const int64_t middle = seed % 3 ? 0 : (int64_t)1 << 32, reach = 4000 * (int64_t)sqrt(count);
        int64_t x[MOST], z[MOST];
        uint32_t buckets[MOST];
        vxsi_throng throng;
        assert_true(vxsi_throng_words(count) <= sizeof words / sizeof *words);
        vxsi_throng_clear(&throng, words, count, SHIFT);
        for (uint32_t slot = 0; slot < count; slot++) {
            x[slot] = middle + random_int(&random, (int32_t)-reach, (int32_t)reach);
            z[slot] = random_int(&random, (int32_t)-reach, (int32_t)reach) - middle;
            buckets[slot] = vxsi_throng_count(&throng, x[slot], z[slot]);
        }
        vxsi_throng_sum(&throng);
        for (uint32_t slot = 0; slot < count; slot++) {
            const uint32_t seat = vxsi_throng_seat(&throng, buckets[slot]);
            throng.slots[seat] = slot;
            throng.x[seat] = (uint32_t)x[slot];
            throng.z[seat] = (uint32_t)z[slot];
            throng.top[seat] = (throng.bottom[seat] = 90 * random_int(&random, -1, 1)) + 180;
            throng.move_x[seat] = (float)random_int(&random, -400, 400);
            throng.move_z[seat] = (float)random_int(&random, -400, 400);
            throng.radius[seat] = RADIUS;
        }
        for (uint32_t seat = 0; seat < count; seat++) {
            const uint32_t slot = throng.slots[seat];
            const vxsi_lookout look = {
                x[slot],    z[slot], seat,  {-2000, 900}, {throng.move_x[seat], throng.move_z[seat]},
                2 * RADIUS, RADIUS,  SIGHT, 15,           RADIUS};
            vxsi_company company;
            vxsi_throng_scan(&throng, &look, &company);
            bool has_near = false;
            for (uint32_t other = 0; other < count; other++) {
                const vxsi_vector at = {(float)(x[throng.slots[other]] - x[slot]),
                                        (float)(z[throng.slots[other]] - z[slot])};
                const vxsi_vector closing =
                    vxsi_minus(look.move, (vxsi_vector){throng.move_x[other], throng.move_z[other]});
                const bool counts = other != seat && abs(throng.bottom[other] - throng.bottom[seat]) < 180;
                const bool is_close = counts && vxsi_norm(at) < 3 * RADIUS;
                const bool threatens = counts && !is_close && nearest_pass(at, closing, look.horizon) < 2 * RADIUS;
                assert_int_equal(is_listed(company.close, company.close_count, other), is_close);
                assert_int_equal(is_listed(company.threats, company.threat_count, other), threatens);
                has_near |= counts && vxsi_norm(at) < 4 * RADIUS;
                close += is_close;
                threats += threatens;
            }
            assert_int_equal(company.has_near != 0, has_near);
        }
    }
    assert_true(close > 300 && threats > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_of_movers_changes_sides_without_touching),
        cmocka_unit_test(a_mover_dodges_one_that_does_not),
        cmocka_unit_test(movers_on_one_spot_part),
        cmocka_unit_test(a_suggestion_minds_walls_and_no_other_storey),
        cmocka_unit_test(a_scan_finds_just_those_that_a_plain_search_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
