// Which gaps stay when a world is filled by walking reach: those within a metre of air from a top that was reached.
#ifndef VXSI_UNWALKED_H
#define VXSI_UNWALKED_H

#include "scene/marks.h"
#include "world/world.h"

typedef struct vxsi_opening {
    uint32_t cell, span; // The gap over that span of ground.
} vxsi_opening;

/// One worker's memory, reused from region to region. All zero is ready.
typedef struct vxsi_keeper {
    vxsi_columns columns; // The region, and a metre round it.
    VXSI_ARRAY(uint8_t) is_near, kept;
    VXSI_ARRAY(vxsi_opening) queue;
} vxsi_keeper;

void vxsi_keeper_release(const vxs_allocator *allocator, vxsi_keeper *keeper);

/// Leaves in `keeper->kept` a byte for each span of ground in `cells`, which is set if the gap over it stays.
/// False if there is no memory.
bool vxsi_keeper_find(const vxs_allocator *allocator, const vxs_world *world, const vxsi_marks *reached,
                      vxsi_extent cells, vxsi_keeper *keeper);

#endif
