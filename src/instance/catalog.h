// A catalog's parts. Instances read it, and src/building makes it.
#ifndef VXSI_CATALOG_H
#define VXSI_CATALOG_H

#include "instance/mould.h"
#include "voxspan/catalog.h"

/// A socket with the grid's axes.
typedef struct vxsi_socket {
    vxs_point at;
    uint64_t type; // The hash of its name.
    double turn_step, slack;
    vxsi_turn facing;
    uint32_t side;
} vxsi_socket;

struct vxsi_type {
    vxs_piece_def def;  // Its geometry is the prefab's, and its edits name those materials.
    vxs_prefab *prefab; // Held.
    const vxsi_mould *quarters[4];
    const vxsi_type *broken;
    vxsi_socket *sockets; // The block that also holds all that the def points at.
    uint64_t hash;
    double overhang; // No socket is further from its spans in plan.
    size_t bytes;
};

struct vxs_catalog {
    vxsi_count count;
    vxs_allocator allocator;
    vxsi_grid grid;
    vxs_catalog_info info;
    double overhang; // The greatest.
    vxsi_type *types;
    const vxsi_type **by_name;
};

/// Each takes NULL. A hold is ended by vxs_catalog_destroy.
const vxs_catalog *vxsi_catalog_hold(const vxs_catalog *catalog);
const vxsi_type *vxsi_catalog_find(const vxs_catalog *catalog, const char *name);

/// Says why that found none, and returns VXS_INVALID.
vxs_status vxsi_catalog_fail(const vxs_catalog *catalog, const char *name, vxs_error *error);

#endif
