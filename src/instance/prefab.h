// A prefab's triangles, kept in metres so that each placing bakes them afresh.
#ifndef VXSI_PREFAB_H
#define VXSI_PREFAB_H

#include "bake/stamp.h"
#include "base/count.h"
#include "base/trig.h"
#include "voxspan/instance.h"

enum { VXSI_STAMP_CELLS_LIMIT = 1024 }; // Across a turned prefab or piece.

struct vxs_prefab {
    vxsi_count count;
    vxs_allocator allocator;
    uint64_t hash;           // By which deltas and saves name it.
    vxs_mesh mesh;           // All the triangles, with their transforms applied.
    vxs_material *materials; // In the order of their names, each name once.
    uint32_t material_count;
    bool is_hollow;
};

/// `at` has the grid's axes. Fails as vxsi_stamp_bake does, and the stamp's columns must be released even then.
vxs_status vxsi_prefab_bake(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_prefab *prefab,
                            vxs_point at, vxsi_turn turn, vxsi_stamp *stamp, vxs_error *error);

#endif
