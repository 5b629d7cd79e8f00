// A world as a plain array of columns: what the oracles read, and a way to make worlds without a bake.
#ifndef TEST_MODEL_H
#define TEST_MODEL_H

#include "support/random.h"
#include "world/world.h"

enum { MODEL_SPANS = 12, MODEL_MATERIALS = 3 }; // Material m has the flags 1 << m.

typedef struct model_column {
    vxsi_span spans[MODEL_SPANS];
    int count;
} model_column;

typedef struct model {
    double cell, height_step;
    int32_t x, z, width, depth; // Cells.
    model_column *columns;
} model;

/// Empty, with cells of 0.5 m and steps of 0.01 m.
model model_create(int32_t x, int32_t z, int32_t width, int32_t depth);
void model_destroy(model *world);

/// An empty column outside the model.
const model_column *model_at(const model *world, int32_t x, int32_t z);

/// Merges a span into a column. Outside the model, or in a full column, it does nothing.
void model_add(model *world, int32_t x, int32_t z, vxsi_span span);

/// Level-topped, of material 0, over the cells [x0, x1) and [z0, z1).
void model_add_box(model *world, int32_t x0, int32_t bottom, int32_t z0, int32_t x1, int32_t top, int32_t z1);

/// Ground with holes, and walls, pillars, ledges, ramps, stairs and decks on several storeys, round the origin.
model model_random(rng *random, int32_t side);

vxs_world *model_world(const model *world, uint32_t region, const vxs_runtime *runtime);

#endif
