// What a caller of the remesher would draw, reduced to sums that can be compared.
#ifndef TEST_SCREEN_H
#define TEST_SCREEN_H

#include "support/random.h"
#include "voxspan/remesh.h"

typedef struct screen_sums {
    uint64_t hash;     ///< Of the meshes and their places, in any order.
    uint64_t openness; ///< 0 if every stretch of every edge is run as often one way as the other.
    double volume;
} screen_sums;

enum { SCREEN_CHUNKS = 1 << 12 };

/// All zero is an empty one.
typedef struct screen {
    struct screen_chunk {
        vxs_coord origin;
        uint32_t level;
        screen_sums sums;
    } chunks[SCREEN_CHUNKS];
    uint32_t count;
} screen;

/// A `vxs_chunk_visitor` for a screen.
bool screen_add(void *user, const vxs_chunk *chunk);

/// Collects the remesher's changes, and checks that each suits what is shown.
vxs_chunk_changes screen_collect(screen *shown, vxs_remesher *remesher);

screen_sums screen_total(const screen *shown);

/// A bit for each level that is shown.
uint32_t screen_levels(const screen *shown);

/// Checks that it is what a new remesher would show.
void screen_check_fresh(const screen *shown, const vxs_volume *volume, vxs_remesh_options options, vxs_point viewer);

/// A random brush of materials 1 to 3, somewhere along the x axis within `reach` of the origin.
void brush_at_random(rng *random, vxs_volume *volume, double reach);

#endif
