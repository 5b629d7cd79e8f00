// Crowds of one world and graph run side by side. Under ThreadSanitizer this also shows that they do not race.
#include "digest/workload.h"
#include "support/check.h"

#include <pthread.h>

enum { THREADS = 2 };

typedef struct room {
    const vxs_world *world;
    const vxs_graph *graph;
    uint64_t seed;
    work_result result;
    vxs_error error;
    vxs_status status;
} room;

static void *play(void *data) {
    room *self = data;
    self->status = work_muster(self->world, self->graph, self->seed, &self->result, &self->error);
    return NULL;
}

TEST(crowds_on_other_threads_change_no_result) {
    vxs_world *world;
    vxs_graph *graph;
    assert_ok(work_bake(NULL, &world, NULL));
    assert_ok(vxs_graph_build(world, NULL, NULL, &graph, NULL));
    static room rooms[THREADS];
    pthread_t threads[THREADS];
    for (uint64_t index = 0; index < THREADS; index++) {
        rooms[index] = (room){world, graph, .seed = index};
        assert_int_equal(pthread_create(&threads[index], NULL, play, &rooms[index]), 0);
    }
    for (uint64_t index = 0; index < THREADS; index++) {
        room alone = {world, graph, .seed = index};
        play(&alone);
        assert_int_equal(pthread_join(threads[index], NULL), 0);
        assert_ok(rooms[index].status);
        assert_true(alone.result.positive > 0 && alone.result.hash == rooms[index].result.hash);
    }
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crowds_on_other_threads_change_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
