// What a game would show of a scenery.
#ifndef TEST_SHOWING_H
#define TEST_SHOWING_H

#include "support/planets.h"

enum { SHOWING_MOST = 4096 };

/// All zero shows nothing.
typedef struct showing {
    vxs_tract tracts[SHOWING_MOST];
    uint32_t count;
    crust whole;
} showing;

/// Collects and applies the changes, and asserts that they fit what is shown and leave it closed. True if it is
/// current.
bool showing_collect(showing *shown, vxs_scenery *scenery);

/// Works on this thread until it is current.
void showing_settle(showing *shown, vxs_scenery *scenery, vxs_generator *generator, vxs_point viewer);

/// NULL if it is not shown.
const vxs_tract *showing_find(const showing *shown, vxs_tract_key key);

#endif
