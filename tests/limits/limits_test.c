// Tries each limit from both sides, under caps on memory and on processor time.
#define _POSIX_C_SOURCE 200809L

#include "limits/limit.h"
#include "support/heap.h"
#include "support/shapes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { USUAL_MEBIBYTES = 16, MOST_SECONDS = 120, MOST_LIMITS = 256 };

void *trial_array(trial *test, double count, size_t item_size) {
    int free_slot = 0;
    while (test->blocks[free_slot])
        assert_that(++free_slot < TRIAL_BLOCKS, "too many arrays");
    void *block = calloc((size_t)count + 1, item_size);
    assert_that(block, "no memory");
    return test->blocks[free_slot] = block;
}

const char *trial_text(trial *test, double length) {
    return memset(trial_array(test, length, 1), 'a', (size_t)length);
}

vxs_material *trial_materials(trial *test, double count) {
    char(*names)[12] = trial_array(test, count, sizeof *names);
    vxs_material *materials = trial_array(test, count, sizeof *materials);
    for (int index = 0; index < count; index++) {
        snprintf(names[index], sizeof *names, "%d", index);
        materials[index].name = names[index];
    }
    return materials;
}

vxs_mesh *trial_triangles(trial *test, double count, double width, double depth) {
    double *corners = trial_array(test, 9, sizeof *corners);
    uint32_t *indices = trial_array(test, 3 * count, sizeof *indices);
    vxs_mesh *mesh = trial_array(test, 1, sizeof *mesh);
    corners[5] = depth, corners[6] = width;
    for (size_t index = 0; index < 3 * (size_t)count; index++)
        indices[index] = (uint32_t)(index % 3);
    *mesh =
        (vxs_mesh){.positions64 = corners, .indices = indices, .vertex_count = 3, .triangle_count = (uint32_t)count};
    return mesh;
}

vxs_status trial_note(trial *test, vxs_status status, const char *reason) {
    test->error->status = status;
    snprintf(test->error->message, sizeof test->error->message, "%s", status && reason ? reason : "");
    return status;
}

static trial open_trial(const vxs_runtime *runtime, vxs_error *error) {
    trial test = {.runtime = runtime, .error = error};
    shapes ground = {0};
    shapes_sheet(&ground, -4, -4, 4, 4, 0);
    assert_ok(shapes_bake_with(&ground, NULL, runtime, &test.ground, NULL));
    shapes_release(&ground);
    assert_ok(vxs_instance_create(test.ground, &test.instance, NULL));
    assert_ok(vxs_query_create(test.ground, &test.query, NULL));
    assert_ok(vxs_graph_build(test.ground, NULL, runtime, &test.graph, NULL));
    assert_ok(vxs_search_create(test.graph, &test.search, NULL));
    const vxs_volume_options storage = {.size = sizeof storage, .allocator = runtime->allocator};
    assert_ok(vxs_volume_create(&storage, &test.volume, NULL));
    return test;
}

static void close_trial(trial *test) {
    vxs_volume_destroy(test->volume);
    vxs_search_destroy(test->search);
    vxs_graph_destroy(test->graph);
    vxs_query_destroy(test->query);
    vxs_instance_destroy(test->instance);
    vxs_world_destroy(test->ground);
    for (int index = 0; index < TRIAL_BLOCKS; index++)
        free(test->blocks[index]);
}

/// The system ends the program once it has computed for so much longer.
static void cap_time(void) {
    struct rlimit cap;
    assert_int_equal(getrlimit(RLIMIT_CPU, &cap), 0);
    const rlim_t end = (rlim_t)(clock() / CLOCKS_PER_SEC + MOST_SECONDS);
    cap.rlim_cur = end < cap.rlim_max ? end : cap.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_CPU, &cap), 0);
}

static vxs_status try_amount(const limit *row, double amount, vxs_error *error) {
    test_heap heap = {.most_bytes = (row->mebibytes ? row->mebibytes : USUAL_MEBIBYTES) << 20};
    const vxs_runtime runtime = heap_runtime(&heap);
    *error = (vxs_error){0};
    cap_time();
    trial test = open_trial(&runtime, error);
    const vxs_status status = row->run(&test, amount);
    close_trial(&test);
    assert_int_equal(heap.live_blocks, 0);
    return status;
}

static void try_limit(void **state) {
    const limit *row = *state;
    vxs_error error;
    assert_that(isnan(row->taken) || try_amount(row, row->taken, &error) == VXS_OK, "%.10g is not taken: %s",
                row->taken, error.message);
    const vxs_status status = try_amount(row, row->refused, &error);
    assert_that((status == VXS_INVALID || status == VXS_TOO_LARGE) && error.status == status &&
                    strstr(error.message, row->words),
                "%.10g gives %s: %s", row->refused, vxs_status_name(status), error.message);
}

/// An argument chooses the limits whose names match it, such as "*zone*".
int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const limit *const tables[] = {world_limits,    path_limits,   instance_limits,
                                   building_limits, volume_limits, planet_limits};
    static struct CMUnitTest tests[MOST_LIMITS];
    size_t count = 0;
    for (size_t table = 0; table < sizeof tables / sizeof(const limit *); table++)
        for (const limit *row = tables[table]; row->name; row++) {
            if (count == MOST_LIMITS)
                return EXIT_FAILURE;
            tests[count++] = (struct CMUnitTest){.name = row->name, try_limit, .initial_state = (void *)row};
        }
    return _cmocka_run_group_tests("limits", tests, count, NULL, NULL);
}
