// The blocks that hold finished tracts. They are kept for reuse, also from planet to planet.
#ifndef VXSI_TRACT_POOL_H
#define VXSI_TRACT_POOL_H

#include "life/ease.h"
#include "tract/tract.h"

#include <stdatomic.h>

typedef struct vxsi_kept_tract {
    uint32_t holders; ///< Once it has left its task, only the scenery's thread counts them.
    uint32_t size_class;
    vxsi_tract_steps steps;
    vxsi_heritage heritage;
    vxs_tract tract;
    uint64_t room[];
} vxsi_kept_tract;

enum { VXSI_POOL_CLASSES = 48, VXSI_POOL_SLOTS = 256 };

/// Workers take blocks while the scenery's thread gives them back, and neither ever waits.
typedef struct vxsi_tract_pool {
    vxs_allocator allocator;
    uint64_t budget_bytes;
    atomic_size_t bytes; ///< Of all blocks, in use or not.
    _Atomic(vxsi_kept_tract *) spares[VXSI_POOL_CLASSES][VXSI_POOL_SLOTS];
} vxsi_tract_pool;

size_t vxsi_kept_tract_bytes(const vxsi_kept_tract *kept);

/// A copy with one holder, on any thread. NULL if there is no memory.
vxsi_kept_tract *vxsi_pool_keep(vxsi_tract_pool *pool, const vxs_tract *tract, const vxsi_tract_steps *steps);

/// Ends a hold. NULL is ignored.
void vxsi_pool_drop(vxsi_tract_pool *pool, vxsi_kept_tract *kept);

/// Frees spare blocks until all blocks take at most `bytes`, or none is left.
void vxsi_pool_trim(vxsi_tract_pool *pool, uint64_t bytes);

#endif
