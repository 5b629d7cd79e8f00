// The core's limits in docs/limits.md, as tables: each is tried at its bound and just past it.
#ifndef TEST_LIMIT_H
#define TEST_LIMIT_H

#include "support/check.h"

enum { TRIAL_BLOCKS = 8 };

/// What one attempt works with. All that is left in it is freed afterwards.
typedef struct trial {
    const vxs_runtime *runtime; ///< Its allocator has a cap.
    vxs_error *error;
    vxs_world *ground; ///< Level at 0, 8 m square round the origin, with cells of 0.25 m.
    vxs_instance *instance;
    vxs_query *query;
    vxs_graph *graph;
    vxs_search *search;
    vxs_volume *volume; ///< Empty.
    void *blocks[TRIAL_BLOCKS];
} trial;

/// Makes a call with so much of something. It leaves the message of a failure in the trial's error.
typedef vxs_status attempt(trial *test, double amount);

/// In place of an amount that would take too long.
#define UNTRIED NAN

/// A table of them ends with one that has no name.
typedef struct limit {
    const char *name;
    attempt *run;
    double taken, refused;
    const char *words; ///< Of the refusal.
    long mebibytes;    ///< The cap on memory, where the usual one is too low.
} limit;

extern const limit world_limits[], path_limits[], instance_limits[], building_limits[], volume_limits[],
    planet_limits[];

/// Zeroed memory for input, which the cap does not count.
void *trial_array(trial *test, double count, size_t item_size);

/// A text of so many bytes.
const char *trial_text(trial *test, double length);

/// So many materials, each with a name of its own.
vxs_material *trial_materials(trial *test, double count);

/// So many copies of one level triangle, whose short sides lie along +x and +z from the origin.
vxs_mesh *trial_triangles(trial *test, double count, double width, double depth);

/// For calls that give a reason in place of an error. Returns `status`.
vxs_status trial_note(trial *test, vxs_status status, const char *reason);

#endif
