// Flights in random worlds, beside a body that is tested by brute force and a plain search of the grid.
#include "support/aloft.h"
#include "support/check.h"
#include "support/edits.h"
#include "support/partial.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct trial {
    rng random;
    model ground;
    vxsi_extent bounds;
    vxs_agent body;
    vxs_flight_options options;
    vxs_flier *flier; // One for all worlds and bodies, so that its cache must tell them apart.
    double flown, shortest, worst;
    int found, turning, refused;
} trial;

static int world_count(int usual) {
    const char *asked = getenv("VOXSPAN_TEST_WORLDS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

/// Radii are whole position units, so the oracle's body is the library's.
static void choose_body(trial *self, uint32_t medium) {
    static const double radii[] = {0.0625, 0.25, 0.25, 0.375, 0.5, 0.75, 1.375}, heights[] = {0.25, 0.5, 1, 1.75};
    self->body = (vxs_agent)VXS_AGENT_DEFAULT;
    self->body.radius = radii[random_int(&self->random, 0, medium == VXS_MEDIUM_WATER ? 4 : 6)];
    self->body.height = heights[random_int(&self->random, 0, medium == VXS_MEDIUM_WATER ? 2 : 3)];
    self->options = (vxs_flight_options){sizeof self->options, medium, &self->body,
                                         .factions = (uint32_t)random_int(&self->random, 0, 2)};
}

static vxs_world *bake(trial *self) {
    vxs_world *world = model_world(&self->ground, 32U << random_int(&self->random, 0, 2), NULL);
    self->bounds = world->cells;
    if (!self->flier)
        assert_ok(vxs_flier_create(world, &self->flier, NULL));
    vxs_flier_use_world(self->flier, world);
    return world;
}

/// Flies between one random node and several others, in both directions.
static void compare(trial *self, const model *now, double bottom, double top, int flights) {
    aloft_grid grid = aloft_grid_create(now, self->bounds, &self->options, bottom, top);
    const int32_t start = aloft_grid_draw(&grid, &self->random);
    if (start >= 0)
        aloft_grid_search(&grid, start);
    for (int index = 0; start >= 0 && index < flights; index++) {
        const int32_t goal = aloft_grid_draw(&grid, &self->random);
        if (goal < 0)
            continue;
        const vxs_point from = aloft_grid_point(&grid, index % 2 ? start : goal);
        const vxs_point to = aloft_grid_point(&grid, index % 2 ? goal : start);
        const double shortest = grid.lengths[goal];
        vxs_flight flight;
        const vxs_status status = vxs_flight_find(self->flier, from, to, &self->options, &flight);
        if (status == VXS_UNREACHABLE && isinf(shortest)) {
            self->refused++;
            continue;
        }
        assert_that(status == VXS_OK && flight.length <= 1.25 * shortest + 1,
                    "(%g, %g, %g) to (%g, %g, %g) is %s and %g long, but the grid has %g", from.x, from.y, from.z, to.x,
                    to.y, to.z, vxs_status_name(status), flight.length, shortest);
        aloft_check(now, self->bounds, &self->options, from, to, &flight);
        self->found++;
        if (flight.count == 2 || isinf(shortest))
            continue;
        self->turning++;
        self->flown += flight.length;
        self->shortest += shortest;
        self->worst = fmax(self->worst, (flight.length - 1) / shortest);
    }
    aloft_grid_destroy(&grid);
}

static void conclude(trial *self, int least_turning, int least_refused) {
    printf("%d flights, of which %d turn and are %.3f of the grid's, at worst %.3f and 1 m; %d unreachable\n",
           self->found, self->turning, self->flown / self->shortest, self->worst, self->refused);
    assert_true(self->turning >= least_turning && self->refused >= least_refused);
    assert_true(self->flown <= self->shortest);
    vxs_flier_destroy(self->flier);
}

static void flood(model *world, int32_t bottom, int32_t top) {
    for (int32_t z = world->z; z < world->z + world->depth; z++)
        for (int32_t x = world->x; x < world->x + world->width; x++)
            model_add(world, x, z, (vxsi_span){bottom, top, vxsi_traits_of_layer(0, VXS_LAYER_WATER)});
}

TEST(flights_match_the_grid_in_every_medium_and_band) {
    trial self = {.random = {1}};
    for (int round = 0; round < world_count(24); round++) {
        self.ground = model_random(&self.random, random_int(&self.random, 30, 50));
        model_add_layers(&self.ground, &self.random);
        choose_body(&self, (uint32_t)round % 3);
        if (self.options.medium != VXS_MEDIUM_AIR)
            flood(&self.ground, -100, 25 * random_int(&self.random, 6, 16));
        if (round % 2) {
            self.options.bottom = 0.25 * random_int(&self.random, -4, 4);
            self.options.top = self.options.bottom + self.body.height + 0.25 * random_int(&self.random, 0, 12);
        }
        vxs_world *world = bake(&self);
        compare(&self, &self.ground, -2, 6, 40);
        vxs_world_destroy(world);
        model_destroy(&self.ground);
    }
    conclude(&self, 200, 50);
}

/// In cells and quarters of a metre, without the far ends.
typedef struct room {
    int32_t low[3], high[3];
} room;

static void fill(model *world, room box, bool is_solid) {
    for (int32_t z = box.low[2]; z < box.high[2]; z++) {
        for (int32_t x = box.low[0]; x < box.high[0]; x++) {
            if (is_solid)
                model_add(world, x, z, (vxsi_span){25 * box.low[1], 25 * box.high[1], 0});
            else
                model_carve(world, x, z, 25 * box.low[1], 25 * box.high[1]);
        }
    }
}

/// Cuts a room in two by a wall or a deck with a few holes, and each part likewise.
static void partition(model *world, rng *random, room whole, int32_t hole, int32_t smallest) {
    int axis = random_int(random, 0, 2);
    for (int tries = 0; tries < 3 && whole.high[axis] - whole.low[axis] < smallest; tries++)
        axis = (axis + 1) % 3;
    if (whole.high[axis] - whole.low[axis] < smallest)
        return;
    room wall = whole, near = whole, far = whole;
    near.high[axis] = wall.low[axis] = random_int(random, whole.low[axis] + 4, whole.high[axis] - 5);
    far.low[axis] = wall.high[axis] = wall.low[axis] + 1;
    fill(world, wall, true);
    for (int holes = random_int(random, 1, 3); holes > 0; holes--) {
        room opening = wall;
        for (int other = (axis + 1) % 3; other != axis; other = (other + 1) % 3) {
            const int32_t size = vxsi_min(hole + random_int(random, 0, 3), wall.high[other] - wall.low[other]);
            opening.low[other] = random_int(random, wall.low[other], wall.high[other] - size);
            opening.high[other] = opening.low[other] + size;
        }
        fill(world, opening, false);
    }
    partition(world, random, near, hole, smallest);
    partition(world, random, far, hole, smallest);
}

TEST(flights_match_the_grid_in_mazes_with_tight_holes) {
    trial self = {.random = {2}};
    for (int round = 0; round < world_count(10); round++) {
        const int32_t side = random_int(&self.random, 36, 70), x = -random_int(&self.random, 0, side);
        self.ground = model_create(x, x, side, side);
        choose_body(&self, VXS_MEDIUM_AIR);
        self.body.radius = fmin(self.body.radius, 0.5);
        self.body.height = fmin(self.body.height, 0.5);
        model_add_box(&self.ground, x, -10, x, x + side, 0, x + side);
        model_add_box(&self.ground, x, 600, x, x + side, 610, x + side);
        partition(&self.ground, &self.random, (room){{x, 0, x}, {x + side, 24, x + side}},
                  self.body.radius > 0.25 ? 3 : 1 + (self.body.height > 0.25) - round % 5 / 4,
                  random_int(&self.random, 12, 24));
        vxs_world *world = bake(&self);
        compare(&self, &self.ground, 0, 5.75, 60);
        vxs_world_destroy(world);
        model_destroy(&self.ground);
    }
    conclude(&self, 300, 0);
}

/// These cross coarse tiles: some with only rolling ground, and some with walls whose holes those would hide.
TEST(long_flights_match_the_grid) {
    trial self = {.random = {3}};
    for (int round = 0; round < world_count(4); round++) {
        enum { LENGTH = 1400, WIDTH = 24 };
        const int32_t x = -random_int(&self.random, 0, LENGTH), z = -random_int(&self.random, 0, WIDTH);
        self.ground = model_create(x, z, LENGTH, WIDTH);
        for (int32_t cell = 0; cell < LENGTH * WIDTH; cell++) {
            const int32_t top = (int32_t)(60 * sin(0.02 * (cell % LENGTH))) + cell / LENGTH;
            model_add(&self.ground, x + cell % LENGTH, z + cell / LENGTH, (vxsi_span){-200, top, 0});
        }
        for (int walls = 0; walls < 3; walls++) {
            const int32_t at = x + random_int(&self.random, 0, LENGTH - 1), hole = z + random_int(&self.random, 0, 20);
            fill(&self.ground, (room){{at, -8, z}, {at + 1, round % 2 ? 1200 : 10, z + WIDTH}}, true);
            fill(&self.ground, (room){{at, 5, hole}, {at + 1, 8, hole + 3}}, false);
        }
        choose_body(&self, VXS_MEDIUM_AIR);
        self.body.radius = fmin(self.body.radius, 0.5);
        self.body.height = 0.5;
        self.options.bottom = -1;
        self.options.top = round % 4 < 2 ? INFINITY : 3;
        vxs_world *world = bake(&self);
        compare(&self, &self.ground, 0, 2, 30);
        vxs_world_destroy(world);
        model_destroy(&self.ground);
    }
    conclude(&self, 50, 0);
}

static vxs_point random_point(trial *self) {
    return (vxs_point){random_int(&self->random, self->bounds.min_x * 64, self->bounds.max_x * 64) / 128.0,
                       random_int(&self->random, 0, 400) / 100.0,
                       random_int(&self->random, self->bounds.min_z * 64, self->bounds.max_z * 64) / 128.0};
}

/// Checks straight lines between any points, and flies between them too.
static void compare_lines(trial *self, const model *now) {
    for (int round = 0; round < 30; round++) {
        const vxs_point ends[] = {random_point(self), random_point(self)};
        const bool is_clear = aloft_is_clear(now, self->bounds, &self->options, ends[0], ends[1]);
        vxs_flight flight = {ends, .count = 2};
        assert_int_equal(vxs_flight_check(self->flier, &self->options, &flight), is_clear ? VXS_OK : VXS_UNREACHABLE);
        const vxs_status status = vxs_flight_find(self->flier, ends[0], ends[1], &self->options, &flight);
        assert_int_equal(flight.count == 2, is_clear);
        if (status == VXS_OK)
            aloft_check(now, self->bounds, &self->options, ends[0], ends[1], &flight);
    }
}

TEST(flights_see_edits_and_gates_at_once) {
    trial self = {.random = {4}};
    for (int round = 0; round < world_count(6); round++) {
        self.ground = model_random(&self.random, 36);
        choose_body(&self, (uint32_t)round % 3);
        if (self.options.medium == VXS_MEDIUM_WATER)
            flood(&self.ground, 0, 400);
        vxs_world *world = bake(&self);
        vxs_instance *instance;
        assert_ok(vxs_instance_create(world, &instance, NULL));
        vxs_flier_use_instance(self.flier, instance);
        editor builder = {&self.ground, NULL, {random_bits(&self.random)}, true};
        for (int turn = 0; turn < 8; turn++) {
            for (int edits = 0; edits < 2; edits++)
                edits_make(&builder, instance);
            model now = edits_read_model(instance, world, &self.ground);
            self.options.factions = (uint32_t)random_int(&self.random, 0, 2);
            compare(&self, &now, 0, 3, 16);
            compare_lines(&self, &now);
            model_destroy(&now);
        }
        vxs_instance_destroy(instance);
        vxs_world_destroy(world);
        model_destroy(&self.ground);
    }
    conclude(&self, 150, 0);
}

/// Mostly along faces and edges of cells, where the quick sweep's margins matter.
static vxs_point grazing_point(rng *random, vxs_point near, int32_t reach) {
    const double grain = random_chance(random, 0.7) ? 0.125 : 0.5 / 1024;
    const int32_t steps = (int32_t)(reach / grain);
    return (vxs_point){near.x + grain * random_int(random, -steps, steps) * random_chance(random, 0.8),
                       near.y + 0.1 * random_int(random, -10, 10) * random_chance(random, 0.6),
                       near.z + grain * random_int(random, -steps, steps) * random_chance(random, 0.8)};
}

TEST(a_line_is_clear_exactly_when_a_sweep_says_so) {
    trial self = {.random = {7}};
    int clear = 0, blocked = 0;
    for (int round = 0; round < world_count(8); round++) {
        self.ground = model_random(&self.random, 60);
        model_add_layers(&self.ground, &self.random);
        self.ground.x += round % 2 * 100000000;
        model_add_box(&self.ground, self.ground.x, -900, self.ground.z, self.ground.x + 60, -800, self.ground.z + 60);
        vxs_world *world = bake(&self);
        vxs_query *query;
        assert_ok(vxs_query_create(world, &query, NULL));
        for (int line = 0; line < 3000; line++) {
            choose_body(&self, line % 2 ? VXS_MEDIUM_AIR : VXS_MEDIUM_BOTH);
            const vxs_probe probe = {sizeof probe, VXS_PROBE_CYLINDER, .radius = self.body.radius,
                                     .height = self.body.height};
            const vxs_point middle = {self.ground.x / 2.0 + 15, 0.5 * random_int(&self.random, 0, 12),
                                      self.ground.z / 2.0 + 15};
            const vxs_point from = grazing_point(&self.random, middle, 7);
            const vxs_point ends[] = {from, grazing_point(&self.random, from, 6)};
            vxs_sweep sweep;
            assert_ok(vxs_sweep_cast(query, &probe, ends[0], ends[1], line % 2 ? 7 : 0, &sweep));
            assert_int_equal(vxs_flight_check(self.flier, &self.options, &(vxs_flight){ends, .count = 2}),
                             sweep.hit ? VXS_UNREACHABLE : VXS_OK);
            ++*(sweep.hit ? &blocked : &clear);
        }
        vxs_query_destroy(query);
        vxs_world_destroy(world);
        model_destroy(&self.ground);
    }
    assert_true(clear > 3000 && blocked > 3000);
    vxs_flier_destroy(self.flier);
}

/// Whatever the edits in between, the answer holds in the instance as it is at the end.
TEST(a_budgeted_flight_survives_edits) {
    trial self = {.random = {5}};
    int interrupted = 0;
    for (int round = 0; round < world_count(6); round++) {
        self.ground = model_random(&self.random, 80);
        choose_body(&self, VXS_MEDIUM_BOTH);
        self.options.top = 3;
        vxs_world *world = bake(&self);
        vxs_instance *instance;
        assert_ok(vxs_instance_create(world, &instance, NULL));
        vxs_flier_use_instance(self.flier, instance);
        editor builder = {&self.ground, NULL, {random_bits(&self.random)}, true};
        for (int turn = 0; turn < 30; turn++) {
            vxs_point from = random_point(&self), to = random_point(&self);
            from.y = to.y = 1.25;
            vxs_flight flight;
            vxs_status status;
            assert_ok(vxs_flight_begin(self.flier, from, to, &self.options, NULL));
            for (int edits = 4; (status = vxs_flight_resume(self.flier, 4, &flight)) == VXS_IN_PROGRESS;)
                if (edits && random_chance(&self.random, 0.4) && edits--)
                    interrupted += edits_make(&builder, instance) == VXS_OK;
            if (status == VXS_OK) {
                model now = edits_read_model(instance, world, &self.ground);
                aloft_check(&now, self.bounds, &self.options, from, to, &flight);
                model_destroy(&now);
            }
            assert_int_equal(status, vxs_flight_find(self.flier, from, to, &self.options, &flight));
        }
        vxs_instance_destroy(instance);
        vxs_world_destroy(world);
        model_destroy(&self.ground);
    }
    assert_true(interrupted > 100);
    vxs_flier_destroy(self.flier);
}

typedef struct loaded_regions {
    vxs_region regions[32];
    int count;
} loaded_regions;

static bool is_listed(void *user, vxs_region region) {
    const loaded_regions *list = user;
    for (int index = 0; index < list->count; index++)
        if (list->regions[index].x == region.x && list->regions[index].z == region.z)
            return true;
    return false;
}

TEST(loading_what_is_asked_for_leads_to_the_whole_worlds_verdict) {
    trial self = {.random = {6}};
    int between = 0;
    for (int round = 0; round < world_count(4); round++) {
        self.ground = model_random(&self.random, 100);
        choose_body(&self, VXS_MEDIUM_AIR);
        self.options.top = 3;
        vxs_world *whole = model_world(&self.ground, 32, NULL);
        self.bounds = whole->cells;
        assert_ok(vxs_flier_create(whole, &self.flier, NULL));
        for (int turn = 0; turn < 12; turn++) {
            vxs_point from = random_point(&self), to = random_point(&self);
            from.y = to.y = 1.25;
            loaded_regions list = {0};
            vxs_flight flight;
            vxs_flier_use_world(self.flier, whole);
            const vxs_status verdict = vxs_flight_find(self.flier, from, to, &self.options, &flight);
            vxs_status status;
            do {
                vxs_world *part = partial_world(whole, is_listed, &list);
                vxs_flier_use_world(self.flier, part);
                status = vxs_flight_find(self.flier, from, to, &self.options, &flight);
                vxs_world_destroy(part);
                assert_false(status == VXS_NOT_LOADED && is_listed(&list, flight.missing));
                list.regions[list.count++] = flight.missing;
                between += status == VXS_NOT_LOADED && flight.visited;
            } while (status == VXS_NOT_LOADED);
            assert_int_equal(status, verdict);
            if (status == VXS_OK)
                aloft_check(&self.ground, self.bounds, &self.options, from, to, &flight);
        }
        vxs_flier_destroy(self.flier);
        vxs_world_destroy(whole);
        model_destroy(&self.ground);
    }
    assert_true(between > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flights_match_the_grid_in_every_medium_and_band),
        cmocka_unit_test(flights_match_the_grid_in_mazes_with_tight_holes),
        cmocka_unit_test(long_flights_match_the_grid),
        cmocka_unit_test(flights_see_edits_and_gates_at_once),
        cmocka_unit_test(a_line_is_clear_exactly_when_a_sweep_says_so),
        cmocka_unit_test(a_budgeted_flight_survives_edits),
        cmocka_unit_test(loading_what_is_asked_for_leads_to_the_whole_worlds_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
