// Tracts and patches are made on workers while the planet is edited, built on, walked over and left.
#include "base/point.h"
#include "support/lands.h"
#include "support/showing.h"
#include "support/yard.h"

#include <pthread.h>

enum { WORKERS = 3, FRAMES = 900 };

typedef struct worker {
    pthread_t thread;
    vxs_generator *generator;
    vxs_scenery_task *task; ///< NULL: it is idle.
    vxs_status status;
} worker;

static void *run(void *data) {
    worker *self = data;
    self->status = vxs_scenery_task_run(self->task, self->generator, NULL);
    return NULL;
}

static void wait_for(worker *busy, vxs_scenery *scenery) {
    if (!busy->task)
        return;
    assert_int_equal(pthread_join(busy->thread, NULL), 0);
    assert_true(busy->status == VXS_OK || busy->status == VXS_CANCELLED);
    vxs_scenery_finish(scenery, busy->task);
    busy->task = NULL;
}

static void hand_out(worker *next, vxs_scenery *scenery) {
    wait_for(next, scenery);
    assert_ok(vxs_scenery_take(scenery, &next->task, NULL));
    if (next->task)
        assert_int_equal(pthread_create(&next->thread, NULL, run, next), 0);
}

static country make_small(uint64_t seed) {
    const vxs_planet_def def = planet_def(seed, VXS_STYLE_TEMPERATE, 1000);
    country here = country_make(&def, &(vxs_land_options){.size = sizeof(vxs_land_options), .cell = 1});
    assert_ok(vxs_scenery_set_planet(here.scenery, NULL, NULL, NULL));
    vxs_catalog *catalog;
    assert_ok(yard_catalog(vxs_land_get_grid(here.land), NULL, NULL, &catalog));
    assert_ok(vxs_land_set_catalog(here.land, catalog, NULL));
    vxs_catalog_destroy(catalog);
    return here;
}

/// Returns whether it has built.
static bool play(country *here, rng *random, vxs_point at, int frame) {
    assert_ok(vxs_land_want(here->land, &(vxs_need){at, .paths = true}, NULL));
    if (frame % 60 == 0)
        planet_ball(here->planet, point_beside(at, random_real(random, -9, 9), -2, 0), 3, frame % 120 == 0);
    vxs_patch patch;
    if (frame % 20 || vxs_land_find(here->land, at, &patch) != VXS_OK)
        return false;
    patch_top(&patch, at);
    const vxs_object_def crate = {sizeof crate, .shape = VXS_SHAPE_PIECE, .piece = "crate", .yaw = frame,
                                  .at = vxs_chart_from_planet(&patch.chart, at)};
    assert_ok(vxs_object_add(patch.instance, &crate, NULL, NULL));
    return true;
}

TEST(workers_make_tracts_and_patches_while_the_game_goes_on) {
    static showing shown;
    const vxs_scenery_options options = {sizeof options, VXS_TRACT_WATER | VXS_TRACT_PROPS, .detail = 16};
    vxs_scenery *scenery;
    assert_ok(vxs_scenery_create(&options, &scenery, NULL));
    worker workers[WORKERS] = {0};
    for (int index = 0; index < WORKERS; index++)
        workers[index].generator = generator_make();
    rng random = {1};
    country here = {0};
    vxs_viewer viewer = {0};
    uint32_t built = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        // The first planet is destroyed while its tasks run.
        if (frame == 0 || frame == 40) {
            country left = here;
            here = make_small((uint64_t)frame);
            assert_ok(vxs_scenery_set_planet(scenery, here.planet, here.land, NULL));
            country_release(&left);
            viewer.at = planet_over(here.planet, here.generator, (vxs_point){1, 1, 1}, 2);
            built = 0;
        }
        viewer.seconds = frame / 60.0;
        built += play(&here, &random, viewer.at, frame);
        assert_ok(vxs_scenery_update(scenery, &viewer, NULL));
        hand_out(&workers[random_int(&random, 0, WORKERS - 1)], scenery);
        showing_collect(&shown, scenery);
    }
    for (int index = 0; index < WORKERS; index++) {
        wait_for(&workers[index], scenery);
        vxs_generator_destroy(workers[index].generator);
    }
    for (bool is_current = false; !is_current; is_current = showing_collect(&shown, scenery)) {
        assert_ok(vxs_land_want(here.land, &(vxs_need){viewer.at, .paths = true}, NULL));
        assert_ok(vxs_scenery_update(scenery, &viewer, NULL));
        assert_ok(vxs_scenery_work(scenery, here.generator, NULL, NULL, NULL));
    }
    vxs_patch patch;
    vxs_world *fresh;
    assert_ok(vxs_land_find(here.land, viewer.at, &patch));
    assert_ok(vxs_planet_bake(here.planet, patch.chart.tangents.up, VXS_PATCH_SIDE,
                              &(vxs_bake_options){.size = sizeof(vxs_bake_options), .cell = 1}, NULL, &fresh, NULL));
    assert_int_equal(vxs_world_get_info(patch.world).hash, vxs_world_get_info(fresh).hash);
    assert_true(built > 5 && patch.graph);
    assert_int_equal(vxs_instance_get_info(patch.instance).objects, built);
    assert_int_equal(shown.whole.hash, crust_of(here.planet, viewer.at, options.detail).hash);
    vxs_world_destroy(fresh);
    vxs_scenery_destroy(scenery);
    country_release(&here);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(workers_make_tracts_and_patches_while_the_game_goes_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
