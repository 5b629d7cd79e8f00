// A generated multi-storey scene and seeded queries of every kind, whose results are hashed. It needs neither libm
// nor cmocka, so that every platform is given the same bits.
#ifndef TEST_WORKLOAD_H
#define TEST_WORKLOAD_H

#include "support/random.h"
#include "voxspan/voxspan.h"

typedef enum work_kind {
    WORK_COLUMN,
    WORK_FLOOR,
    WORK_NEAREST,
    WORK_RAY,
    WORK_SIGHT,
    WORK_MOVE,
    WORK_PATH,
    WORK_EXACT_PATH,
    WORK_EDIT,
    WORK_CHARACTER,
    WORK_CHASE,
    WORK_CLAIM,
    WORK_SWEEP,
    WORK_FLIGHT,
    WORK_CROWD,
    WORK_ERRAND,
    WORK_BUILD,
    WORK_VOLUME,
    WORK_LIFE,
    WORK_PLANET,
    WORK_LAND,
    WORK_KINDS
} work_kind;

typedef struct work_result {
    uint64_t hash;
    uint32_t asked;
    uint32_t positive; // Answers that found a floor, hit, arrived and so on.
} work_result;

/// FNV-1a over the eight bytes of `value`, lowest first.
uint64_t work_mix(uint64_t hash, uint64_t value);
uint64_t work_mix_bytes(uint64_t hash, const void *bytes, size_t size);

void work_record(work_result *result, bool positive, uint64_t code, vxs_point point);
vxs_point work_random_point(rng *random, vxs_point centre, double reach, double rise);

vxs_status work_bake(const vxs_runtime *runtime, vxs_world **world, vxs_error *error);

/// Of the world's uncompressed file.
vxs_status work_hash_file(const vxs_world *world, const vxs_runtime *runtime, uint64_t *hash, vxs_error *error);

/// Adds `rounds` rounds of queries to `results`, with a query and a search of its own. `graph` is that of `agent`.
vxs_status work_ask(const vxs_world *world, const vxs_graph *graph, const vxs_agent *agent, uint64_t seed, int rounds,
                    work_result results[WORK_KINDS], vxs_error *error);

/// Adds the edits, steps, paths, rulings and sweeps of a recorded game. `graph` is the default agent's.
vxs_status work_replay(const vxs_world *world, const vxs_graph *graph, work_result results[WORK_KINDS],
                       vxs_error *error);

/// Adds paths with costs, links, jumps, swims and ranges, random points and a flow.
vxs_status work_run_errands(const vxs_world *world, work_result *result, vxs_error *error);

/// Adds the ghosts, verdicts and hashes of building.
vxs_status work_raise(const vxs_world *world, work_result *result, vxs_error *error);

/// Adds where each actor of a crowd is on every tick. `graph` is the default agent's.
vxs_status work_muster(const vxs_world *world, const vxs_graph *graph, uint64_t seed, work_result *result,
                       vxs_error *error);

vxs_status work_carve(work_result *result, vxs_error *error);

/// Adds the noise, and the description, tracts and edits of a planet of each style.
vxs_status work_visit_planets(work_result *result, vxs_error *error);

/// Adds the props and models of a planet of each style.
vxs_status work_grow(work_result *result, vxs_error *error);

/// Adds the steps, rays and creatures of a game on a planet's patches.
vxs_status work_roam(work_result *result, vxs_error *error);

#endif
