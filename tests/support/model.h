// A world as a plain array of columns: what the oracles read, and a way to make worlds without a bake.
#ifndef TEST_MODEL_H
#define TEST_MODEL_H

#include "support/random.h"
#include "world/world.h"

enum { MODEL_SPANS = 12, MODEL_GATES = 16, MODEL_MATERIALS = 3 }; // Material m has the flags 1 << m.

typedef struct model_column {
    vxsi_span spans[MODEL_SPANS];
    int count;
} model_column;

/// A box of cells, ends included, with the heights, layer and material of `span`.
typedef struct model_gate {
    vxsi_extent cells;
    vxsi_span span;
    uint32_t open_to;
} model_gate;

typedef struct model {
    double cell, height_step;
    int32_t x, z, width, depth;    // Cells.
    model_column *columns;         // Of all layers.
    model_gate gates[MODEL_GATES]; // The oracles know them, but model_world does not: see layover.h.
    int gate_count;
    uint32_t factions; // Of the bodies and rays that the oracles judge.
} model;

/// Empty, with cells of 0.5 m and steps of 0.01 m.
model model_create(int32_t x, int32_t z, int32_t width, int32_t depth);
model model_copy(const model *world);
void model_destroy(model *world);

/// An empty column outside the model.
const model_column *model_at(const model *world, int32_t x, int32_t z);

/// Merges a span into a column. Where layers overlap, ground wins, and then air walls. Outside the model, or if the
/// column has no room, it does nothing.
void model_add(model *world, int32_t x, int32_t z, vxsi_span span);

/// Takes all layers out of those heights of a column, likewise.
void model_carve(model *world, int32_t x, int32_t z, int32_t bottom, int32_t top);

/// Level-topped, of material 0, over the cells [x0, x1) and [z0, z1).
void model_add_box(model *world, int32_t x0, int32_t bottom, int32_t z0, int32_t x1, int32_t top, int32_t z1);

/// Ground with holes, and walls, pillars, ledges, ramps, stairs and decks on several storeys, round the origin.
model model_random(rng *random, int32_t side);

/// Adds random air walls, and water: lakes that rest on the ground, and some that hang in the air.
void model_add_layers(model *world, rng *random);

/// Adds random gates of every layer: shut, open, or open to one of the two lowest factions.
void model_add_gates(model *world, rng *random, int count);

static inline bool model_gate_is_shut(const model *world, const model_gate *gate) {
    return !(gate->open_to & world->factions);
}

/// The plain columns of the square of 1 << shift cells at (x, z), which are counted in such squares.
void model_columns(const model *world, int32_t x, int32_t z, uint32_t shift, const vxs_allocator *allocator,
                   vxsi_columns *columns);

vxs_world *model_world(const model *world, uint32_t region, const vxs_runtime *runtime);

#endif
