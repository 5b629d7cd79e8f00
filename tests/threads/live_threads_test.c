// Readers on other threads while one edits, streams, and swaps worlds. ThreadSanitizer shows that they do not race.
#include "support/check.h"
#include "support/edits.h"
#include "support/partial.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { READERS = 3, ROUNDS = 60 };

/// What the writer has published, under a lock that is held only to take a hold.
typedef struct board {
    pthread_mutex_t lock;
    const vxs_world *world;
    const vxs_snapshot *snapshot;
    vxs_search *searches[READERS]; // New ones, for their readers to take.
    uint64_t answers;              // What the writer got from the snapshot.
    atomic_bool is_over;
    atomic_int readings, mismatches;
} board;

typedef struct reader {
    board *shared;
    int index;
} reader;

static uint64_t ask(vxs_query *query, vxs_search *search, const vxs_snapshot *snapshot) {
    rng random = {1};
    uint64_t sum = 0;
    vxs_query_use_snapshot(query, snapshot);
    vxs_search_use_snapshot(search, snapshot);
    for (int round = 0; round < 20; round++) {
        const vxs_point from = {random_real(&random, -25, 5), 1, random_real(&random, -25, 5)};
        const vxs_point to = {random_real(&random, -25, 5), 0.5, random_real(&random, -25, 5)};
        vxs_hit hit;
        vxs_path path;
        sum = 31 * sum + vxs_ray_cast(query, from, to, 7, &hit);
        sum = 31 * sum + vxs_path_find(search, from, to,
                                       &(vxs_path_options){sizeof(vxs_path_options), .flags = VXS_PATH_PARTIAL}, &path);
        sum += (uint64_t)(1e6 * path.length) + (uint64_t)(1e6 * hit.distance);
    }
    return sum;
}

static void *read_on(void *data) {
    board *shared = ((reader *)data)->shared;
    vxs_search *search = NULL, **fresh = &shared->searches[((reader *)data)->index];
    vxs_query *query = NULL;
    while (!shared->is_over) {
        pthread_mutex_lock(&shared->lock);
        const vxs_snapshot *snapshot = shared->snapshot;
        const uint64_t answers = shared->answers;
        vxs_snapshot_hold(snapshot);
        vxs_search *old = *fresh ? search : NULL;
        search = *fresh ? *fresh : search;
        *fresh = NULL;
        shared->mismatches += !query && vxs_query_create(shared->world, &query, NULL) != VXS_OK;
        pthread_mutex_unlock(&shared->lock);
        vxs_search_destroy(old);
        shared->mismatches += ask(query, search, snapshot) != answers;
        vxs_snapshot_release(snapshot);
        shared->readings++;
    }
    vxs_search_destroy(search);
    vxs_query_destroy(query);
    return NULL;
}

typedef struct writer {
    board shared;
    vxs_instance *instance;
    vxs_query *query;
    vxs_search *search;
} writer;

/// With a `world`, the instance first moves onto it. Only the readers then keep the old one and its graph alive.
static void publish(writer *self, const vxs_world *world) {
    vxs_search *searches[READERS] = {0};
    if (world) {
        vxs_instance *moved;
        vxs_graph *graph;
        assert_ok(vxs_graph_build(world, NULL, NULL, &graph, NULL));
        assert_ok(vxs_instance_copy(self->instance, world, &moved, NULL));
        assert_ok(vxs_instance_add_graph(moved, graph, NULL));
        vxs_instance_destroy(self->instance);
        vxs_search_destroy(self->search);
        self->instance = moved;
        for (int index = 0; index <= READERS; index++)
            assert_ok(vxs_search_create(graph, index < READERS ? &searches[index] : &self->search, NULL));
        vxs_graph_destroy(graph);
    }
    const vxs_snapshot *snapshot, *old = self->shared.snapshot;
    assert_ok(vxs_instance_snapshot(self->instance, &snapshot, NULL));
    const uint64_t answers = ask(self->query, self->search, snapshot);
    pthread_mutex_lock(&self->shared.lock);
    for (int index = 0; world && index < READERS; index++) {
        vxs_search_destroy(self->shared.searches[index]);
        self->shared.searches[index] = searches[index];
    }
    self->shared.world = world ? world : self->shared.world;
    self->shared.snapshot = snapshot;
    self->shared.answers = answers;
    pthread_mutex_unlock(&self->shared.lock);
    vxs_snapshot_release(old);
}

/// Edits, and every few rounds swaps in a rebaked world or, with a stream, the one round a new focus.
static void write_while_others_read(bool streams) {
    rng random = {11};
    model ground = model_random(&random, 80);
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    vxs_world *first = model_world(&ground, 32, NULL);
    const vxsi_bytes file = file_of(first, NULL, NULL);
    const vxs_stream_source source = source_of(&file);
    vxs_stream *stream;
    writer self = {.shared.lock = PTHREAD_MUTEX_INITIALIZER};
    assert_ok(vxs_stream_create(&source, NULL, NULL, &stream, NULL));
    assert_ok(vxs_instance_create(first, &self.instance, NULL));
    assert_ok(vxs_query_create(first, &self.query, NULL));
    publish(&self, first);
    vxs_world_destroy(first);
    pthread_t threads[READERS];
    reader readers[READERS];
    for (int index = 0; index < READERS; index++) {
        readers[index] = (reader){&self.shared, index};
        assert_int_equal(pthread_create(&threads[index], NULL, read_on, &readers[index]), 0);
    }
    editor edits = {&ground, prefab, random, true};
    for (int round = 0; round < ROUNDS || self.shared.readings < ROUNDS; round++) {
        assert_ok(edits_make(&edits, self.instance));
        publish(&self, NULL);
        if (round % 6 == 0 && streams) {
            const vxs_focus focus = {{random_real(&random, -30, 10), 0, random_real(&random, -30, 10)}, 12};
            assert_ok(stream_settle(stream, &focus, 1, NULL));
            publish(&self, vxs_stream_get_world(stream));
        } else if (round % 6 == 0) {
            model changed = model_random(&random, 80);
            vxs_world *rebaked = model_world(&changed, 64, NULL);
            publish(&self, rebaked);
            vxs_world_destroy(rebaked);
            model_destroy(&changed);
        }
    }
    self.shared.is_over = true;
    for (int index = 0; index < READERS; index++) {
        assert_int_equal(pthread_join(threads[index], NULL), 0);
        vxs_search_destroy(self.shared.searches[index]);
    }
    assert_int_equal(self.shared.mismatches, 0);
    vxs_snapshot_release(self.shared.snapshot);
    vxs_search_destroy(self.search);
    vxs_query_destroy(self.query);
    vxs_instance_destroy(self.instance);
    vxs_stream_destroy(stream);
    vxs_prefab_destroy(prefab);
    free(file.items);
    model_destroy(&ground);
}

TEST(snapshots_answer_alike_while_the_instance_is_edited_and_its_world_swapped) {
    write_while_others_read(false);
}

TEST(searches_run_on_while_their_regions_are_unloaded) {
    write_while_others_read(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_answer_alike_while_the_instance_is_edited_and_its_world_swapped),
        cmocka_unit_test(searches_run_on_while_their_regions_are_unloaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
