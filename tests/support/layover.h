// Shows a query a changed world, with no instance in between.
#ifndef TEST_LAYOVER_H
#define TEST_LAYOVER_H

#include "support/model.h"
#include "voxspan/query.h"

typedef struct layover {
    vxsi_overlay overlay;
    uint32_t open_to[MODEL_GATES];
} layover;

/// Turns a query, whose world is that of `base`, to `changed` with its gates and factions. The two cover the same
/// cells. `laid` is all zero, and stays where it is until it is released.
void layover_change(layover *laid, vxs_query *query, const model *base, const model *changed);

void layover_release(layover *laid);

/// A copy with a few boxes of every layer added and carved out, each of at most `size` cells along a side.
model model_random_change(const model *base, rng *random, int boxes, int32_t size);

#endif
