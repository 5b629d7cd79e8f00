// A volume's oracle: a dense array round the origin, edited a voxel at a time. Also a pager in memory.
#ifndef TEST_LUMP_H
#define TEST_LUMP_H

#include "support/check.h"
#include "support/random.h"

enum { LUMP_LOW = -40, LUMP_HIGH = 40, LUMP_SIDE = 80, LUMP_VOXELS = LUMP_SIDE * LUMP_SIDE * LUMP_SIDE };

#define LUMP_EXTENT ((vxs_extent){{LUMP_LOW, LUMP_LOW, LUMP_LOW}, {LUMP_HIGH, LUMP_HIGH, LUMP_HIGH}})

typedef struct lump {
    uint8_t materials[LUMP_VOXELS];
    int8_t densities[LUMP_VOXELS];
} lump;

/// All air. Free it with free().
lump *lump_make(void);

/// Air outside.
vxs_voxel lump_get(const lump *oracle, int32_t x, int32_t y, int32_t z);

/// Makes a random edit of the volume. If that succeeds, and `oracle` is not NULL, makes it there too.
vxs_status lump_edit(lump *oracle, vxs_volume *volume, rng *random);

/// Asserts that the volume's voxels, their number and their bounds are the oracle's.
void lump_check(const lump *oracle, const vxs_volume *volume);

/// A file or a pager's space. All zero is empty and never fails. Free `bytes` with free().
typedef struct tape {
    uint8_t *bytes;
    size_t size;
    long calls, failing_call, closes; // Calls are counted from 1.
} tape;

vxs_writer tape_append;
vxs_pager tape_pager(tape *space);

#endif
