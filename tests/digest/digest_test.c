// Same input, same bytes: a bake, its file, thousands of answers and a recorded game hash to one value with every
// compiler and platform.
#include "digest/workload.h"

#include <inttypes.h>
#include <stdio.h>

/// It changes only when a result is meant to change. All builds must then print the same new value.
static const uint64_t pinned = 0x12da75d14f2f9fff;

static const char *const kind_names[WORK_KINDS] = {
    "columns",     "floors",  "nearest",    "rays",    "sight",  "moves",   "paths",
    "exact paths", "edits",   "characters", "chases",  "claims", "sweeps",  "flights",
    "crowds",      "errands", "building",   "volumes", "life",   "planets", "land"};

static vxs_status ask_all(const vxs_world *world, work_result *results, vxs_error *error) {
    vxs_agent agents[] = {VXS_AGENT_DEFAULT, VXS_AGENT_DEFAULT};
    agents[1].radius = 0.7;
    agents[1].slope = 40;
    agents[1].drop = 4;
    agents[1].avoid = 1;
    vxs_status status = VXS_OK;
    for (uint64_t index = 0; index < 2 && status == VXS_OK; index++) {
        vxs_graph *graph = NULL;
        status = vxs_graph_build(world, &agents[index], NULL, &graph, error);
        if (status == VXS_OK)
            status = work_ask(world, graph, &agents[index], index, 1000, results, error);
        if (status == VXS_OK && index == 0)
            status = work_replay(world, graph, results, error);
        if (status == VXS_OK && index == 0)
            status = work_muster(world, graph, 9, &results[WORK_CROWD], error);
        vxs_graph_destroy(graph);
    }
    if (status == VXS_OK)
        status = work_raise(world, &results[WORK_BUILD], error);
    if (status == VXS_OK)
        status = work_carve(&results[WORK_VOLUME], error);
    if (status == VXS_OK)
        status = work_grow(&results[WORK_LIFE], error);
    if (status == VXS_OK)
        status = work_visit_planets(&results[WORK_PLANET], error);
    if (status == VXS_OK)
        status = work_roam(&results[WORK_LAND], error);
    return status == VXS_OK ? work_run_errands(world, &results[WORK_ERRAND], error) : status;
}

/// Prints each part, to show where two builds differ.
static bool check(uint64_t world_hash, uint64_t file_hash, const work_result *results) {
    printf("%-12s %016" PRIx64 "\n%-12s %016" PRIx64 "\n", "world", world_hash, "file", file_hash);
    uint64_t digest = work_mix(world_hash, file_hash);
    bool varied = true;
    for (int kind = 0; kind < WORK_KINDS; kind++) {
        work_result result = results[kind];
        printf("%-12s %016" PRIx64 "  %u of %u positive\n", kind_names[kind], result.hash, result.positive,
               result.asked);
        digest = work_mix(digest, result.hash);
        varied = varied && result.positive > result.asked / 20 && result.positive < result.asked;
    }
    if (!varied)
        puts("Some kind of query nearly always has one answer, so its hash proves little.");
    if (digest != pinned)
        printf("The digest is 0x%016" PRIx64 ", but %s pins 0x%016" PRIx64 ".\n", digest, __FILE__, pinned);
    return varied && digest == pinned;
}

int main(void) {
    vxs_world *world = NULL;
    vxs_error error;
    uint64_t file_hash;
    work_result results[WORK_KINDS] = {0};
    bool ran = work_bake(NULL, &world, &error) == VXS_OK && work_hash_file(world, NULL, &file_hash, &error) == VXS_OK &&
               ask_all(world, results, &error) == VXS_OK;
    if (!ran)
        puts(error.message);
    bool passed = ran && check(vxs_world_get_info(world).hash, file_hash, results);
    vxs_world_destroy(world);
    return !passed;
}
