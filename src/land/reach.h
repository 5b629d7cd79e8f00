// How far the solids of a planet's props reach, and so how far round a square its bake must look.
#ifndef VXSI_LAND_REACH_H
#define VXSI_LAND_REACH_H

#include "voxspan/life.h"

/// Metres from the line through a foot.
typedef struct vxsi_prop_reach {
    double growth, building;
} vxsi_prop_reach;

/// False if there is no memory.
bool vxsi_prop_reach_measure(const vxs_allocator *allocator, const vxs_planet *planet, vxsi_prop_reach *reach);

#endif
