// Threads change no result. Under ThreadSanitizer this also shows that they do not race.
#include "digest/workload.h"
#include "support/check.h"
#include "support/stage.h"
#include "voxspan/host.h"

#include <pthread.h>

enum { THREADS = 6, ROUNDS = 80 };

static const vxs_agent agent = VXS_AGENT_DEFAULT;

typedef struct level {
    vxs_world *world;
    vxs_graph *graph;
    uint64_t file_hash;
} level;

static level level_make(const vxs_runtime *runtime) {
    level made;
    assert_ok(work_bake(runtime, &made.world, NULL));
    assert_ok(work_hash_file(made.world, runtime, &made.file_hash, NULL));
    assert_ok(vxs_graph_build(made.world, &agent, runtime, &made.graph, NULL));
    return made;
}

static void level_destroy(const level *made) {
    vxs_graph_destroy(made->graph);
    vxs_world_destroy(made->world);
}

typedef struct asker {
    const level *in;
    uint64_t seed;
    work_result results[WORK_KINDS];
    vxs_status status;
} asker;

static void *ask(void *data) {
    asker *self = data;
    self->status = work_ask(self->in->world, self->in->graph, &agent, self->seed, ROUNDS, self->results, NULL);
    return NULL;
}

static void assert_same_answers(const asker *got, const level *in) {
    asker want = {.in = in, .seed = got->seed};
    ask(&want);
    assert_ok(got->status);
    assert_true(want.results[WORK_PATH].positive > 0);
    for (int kind = 0; kind < WORK_KINDS; kind++)
        assert_int_equal(got->results[kind].hash, want.results[kind].hash);
}

/// It takes no lock, as the library promises one caller at a time.
static bool count_reports(void *user, double fraction) {
    *(int *)user += fraction == 1;
    return true;
}

TEST(a_pool_bakes_saves_and_builds_what_one_thread_does) {
    vxs_pool *pool;
    int finished = 0;
    assert_ok(vxs_pool_create(THREADS, &pool, NULL));
    vxs_runtime runtime = {
        .size = sizeof runtime, .jobs = vxs_pool_get_jobs(pool), .progress = {count_reports, &finished}};
    level alone = level_make(NULL), pooled = level_make(&runtime);
    assert_true(finished >= 2);
    assert_int_equal(pooled.file_hash, alone.file_hash);
    assert_int_equal(vxs_graph_get_info(pooled.graph).portals, vxs_graph_get_info(alone.graph).portals);
    asker got = {.in = &pooled};
    ask(&got);
    assert_same_answers(&got, &alone);
    level_destroy(&pooled);
    level_destroy(&alone);
    vxs_pool_destroy(pool);
}

/// A hash of the world, its notes, its faults, a coarser copy, and what a second bake changes.
static uint64_t run_pipeline(stage *site, const vxs_runtime *runtime) {
    vxs_baker *baker;
    vxs_world *worlds[2], *coarse;
    vxs_diff *diff;
    uint64_t hash = 0;
    uint32_t count;
    assert_ok(vxs_baker_create(NULL, NULL, &baker, NULL));
    for (uint32_t edits = 0; edits < 2; edits++) {
        site->scene.edit_count = edits;
        site->scene.fill = edits ? VXS_FILL_UNWALKED : VXS_FILL_SEALED;
        assert_ok(vxs_baker_run(baker, stage_scene(site), runtime, NULL));
        assert_ok(vxs_baker_make_world(baker, runtime, &worlds[edits], NULL));
        const vxs_bake_report report = vxs_baker_get_report(baker);
        hash = work_mix(work_mix(hash, report.world.hash), report.note_count);
    }
    assert_ok(vxs_world_check(worlds[1], NULL, runtime, NULL, 0, &count, NULL));
    hash = work_mix(hash, count);
    assert_ok(vxs_world_diff(worlds[0], worlds[1], runtime, &diff, NULL));
    hash = work_mix(hash, vxs_diff_get(diff, &count)->columns);
    assert_ok(vxs_world_coarsen(worlds[1], 2, 2, runtime, &coarse, NULL));
    hash = work_mix(hash, vxs_world_get_info(coarse).hash);
    vxs_world_destroy(coarse);
    vxs_diff_destroy(diff);
    vxs_world_destroy(worlds[0]);
    vxs_world_destroy(worlds[1]);
    vxs_baker_destroy(baker);
    return hash;
}

TEST(a_pool_rebakes_checks_compares_and_coarsens_as_one_thread_does) {
    vxs_pool *pool;
    stage site = stage_create();
    shapes_box(&site.parts[PART_GROUND], -30, -4, -30, 30, 0, 30);
    shapes_rubble(&site.parts[PART_GROUND], &(rng){1}, 300, 25, 3);
    stage_spawn(&site, 29, 0, 29);
    stage_edit(&site, VXS_HAND_ADD, (vxs_point){-2, 0, -2}, (vxs_point){2, 3, 2});
    assert_ok(vxs_pool_create(THREADS, &pool, NULL));
    const vxs_runtime runtime = {.size = sizeof runtime, .jobs = vxs_pool_get_jobs(pool)};
    assert_int_equal(run_pipeline(&site, &runtime), run_pipeline(&site, NULL));
    vxs_pool_destroy(pool);
    stage_release(&site);
}

TEST(many_threads_share_one_world_and_one_graph) {
    level shared = level_make(NULL);
    pthread_t threads[THREADS];
    asker askers[THREADS];
    for (int index = 0; index < THREADS; index++) {
        askers[index] = (asker){.in = &shared, .seed = (uint64_t)index};
        assert_int_equal(pthread_create(&threads[index], NULL, ask, &askers[index]), 0);
    }
    for (int index = 0; index < THREADS; index++)
        assert_int_equal(pthread_join(threads[index], NULL), 0);
    for (int index = 0; index < THREADS; index++)
        assert_same_answers(&askers[index], &shared);
    level_destroy(&shared);
}

typedef struct chase {
    const vxs_flow *flow;
    vxs_search *search;
    const vxs_point *starts;
    double length;
} chase;

enum { CHASERS = 60 };

static void *follow_flow(void *data) {
    chase *self = data;
    vxs_path path;
    for (int index = 0; index < CHASERS; index++)
        self->length +=
            vxs_flow_follow(self->flow, self->search, self->starts[index], 0, &path) == VXS_OK ? path.length : 0;
    return NULL;
}

TEST(a_planner_runs_on_a_pool_and_threads_share_a_flow) {
    const level in = level_make(NULL);
    const vxs_world_info info = vxs_world_get_info(in.world);
    vxs_pool *pool;
    vxs_query *query;
    vxs_planner *planner;
    vxs_flow *flow;
    vxs_floor target;
    vxs_point starts[CHASERS];
    vxs_plan plans[CHASERS];
    chase chases[2] = {{.starts = starts}, {.starts = starts}};
    assert_ok(vxs_pool_create(THREADS, &pool, NULL));
    assert_ok(vxs_query_create(in.world, &query, NULL));
    assert_ok(vxs_planner_create(in.graph, THREADS, &planner, NULL));
    assert_ok(vxs_flow_create(in.graph, &flow, NULL));
    for (int index = 0; index < 2; index++) {
        assert_ok(vxs_search_create(in.graph, &chases[index].search, NULL));
        chases[index].flow = flow;
    }
    vxs_search *search = chases[0].search;
    assert_ok(vxs_floor_find_nearest(
        query, &agent, (vxs_point){(info.min.x + info.max.x) / 2, info.min.y, (info.min.z + info.max.z) / 2}, 50,
        &target));
    assert_ok(vxs_points_draw(search, target.point, 20, 1, NULL, starts, CHASERS, NULL));
    for (int index = 0; index < CHASERS; index++)
        assert_ok(vxs_plan_add(planner, &(vxs_plan_def){sizeof(vxs_plan_def), 1, target.point, .goals = &starts[index]},
                               &plans[index], NULL));
    const vxs_jobs jobs = vxs_pool_get_jobs(pool);
    while (vxs_planner_update(planner, 100, &jobs)) {
    }
    for (int index = 0; index < CHASERS; index++) {
        vxs_path planned, found;
        assert_ok(vxs_plan_get(planner, plans[index], &planned));
        assert_ok(vxs_path_find(search, target.point, starts[index], NULL, &found));
        assert_true(planned.length == found.length);
    }
    assert_ok(vxs_flow_spread(flow, search, target.point, 60, NULL, NULL));
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, follow_flow, &chases[1]), 0);
    follow_flow(&chases[0]);
    assert_int_equal(pthread_join(other, NULL), 0);
    assert_true(chases[0].length > 100 && chases[0].length == chases[1].length);
    for (int index = 0; index < 2; index++)
        vxs_search_destroy(chases[index].search);
    vxs_flow_destroy(flow);
    vxs_planner_destroy(planner);
    vxs_query_destroy(query);
    vxs_pool_destroy(pool);
    level_destroy(&in);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planner_runs_on_a_pool_and_threads_share_a_flow),
        cmocka_unit_test(a_pool_bakes_saves_and_builds_what_one_thread_does),
        cmocka_unit_test(a_pool_rebakes_checks_compares_and_coarsens_as_one_thread_does),
        cmocka_unit_test(many_threads_share_one_world_and_one_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
