// Tasks run on workers, across frames, while the volume is edited.
#include "support/check.h"
#include "support/screen.h"

#include <pthread.h>

enum { WORKERS = 3, FRAMES = 300 };

typedef struct worker {
    pthread_t thread;
    vxs_mesher *mesher;
    vxs_remesh_task *task; ///< NULL: it is idle.
    vxs_status status;
} worker;

static void *run(void *data) {
    worker *self = data;
    self->status = vxs_remesh_task_run(self->task, self->mesher, NULL);
    return NULL;
}

static void wait_for(worker *busy, vxs_remesher *remesher) {
    if (!busy->task)
        return;
    assert_int_equal(pthread_join(busy->thread, NULL), 0);
    assert_ok(busy->status);
    vxs_remesher_finish(remesher, busy->task);
}

static void play(uint32_t style) {
    static screen shown;
    shown.count = 0;
    const vxs_remesh_options options = {.size = sizeof options, .style = style, .detail = VXS_DETAIL_MIN};
    const vxs_point viewer = {30, 0, 0};
    vxs_volume *volume;
    vxs_remesher *remesher;
    worker workers[WORKERS] = {0};
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    assert_ok(vxs_remesher_create(&options, &remesher, NULL));
    for (int at = 0; at < WORKERS; at++)
        assert_ok(vxs_mesher_create(NULL, &workers[at].mesher, NULL));
    rng random = {style};
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 5 == 0)
            brush_at_random(&random, volume, 150);
        assert_ok(vxs_remesher_update(remesher, volume, viewer, NULL));
        worker *next = &workers[random_int(&random, 0, WORKERS - 1)];
        wait_for(next, remesher);
        assert_ok(vxs_remesher_take(remesher, &next->task, NULL));
        if (next->task)
            assert_int_equal(pthread_create(&next->thread, NULL, run, next), 0);
        screen_collect(&shown, remesher);
    }
    for (int at = 0; at < WORKERS; at++) {
        wait_for(&workers[at], remesher);
        vxs_mesher_destroy(workers[at].mesher);
    }
    assert_ok(vxs_remesher_work(remesher, 0, NULL, NULL, NULL));
    assert_true(screen_collect(&shown, remesher).is_current);
    assert_int_equal(screen_levels(&shown) & 3, 3);
    screen_check_fresh(&shown, volume, options, viewer);
    vxs_remesher_destroy(remesher);
    vxs_volume_destroy(volume);
}

TEST(workers_mesh_while_the_volume_changes) {
    play(VXS_MESH_CUBES);
    play(VXS_MESH_DUAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(workers_mesh_while_the_volume_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
