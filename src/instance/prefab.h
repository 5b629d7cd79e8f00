// A prefab's triangles, kept in metres so that each placing bakes them afresh.
#ifndef VXSI_PREFAB_H
#define VXSI_PREFAB_H

#include "base/count.h"
#include "voxspan/instance.h"

struct vxs_prefab {
    vxsi_count count;
    vxs_allocator allocator;
    uint64_t hash;           // By which deltas and saves name it.
    vxs_mesh mesh;           // All the triangles, with their transforms applied.
    vxs_material *materials; // In the order of their names, each name once.
    uint32_t material_count;
    bool is_hollow;
};

#endif
