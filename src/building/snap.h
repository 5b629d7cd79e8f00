// Where a group of pieces goes when one of its sockets joins a placed piece's. A single piece is a group of one.
#ifndef VXSI_SNAP_H
#define VXSI_SNAP_H

#include "building/builder.h"

/// With the grid's axes.
typedef struct vxsi_bearing {
    vxs_point at;
    vxsi_turn turn;
} vxsi_bearing;

/// The cell corner and height step nearest a point, which stays as it is if it is out of range.
vxs_point vxsi_point_round(const vxsi_grid *grid, vxs_point at);

/// To a ten-thousandth of a degree, so that angles which add up to a quarter turn make exactly that.
vxsi_turn vxsi_turn_round(vxsi_turn turn);

/// Where a part stands when its group is at `group`.
vxsi_bearing vxsi_part_bearing(const vxsi_grid *grid, const vxs_part *part, vxsi_bearing group);

typedef struct vxsi_join {
    vxsi_bearing group;
    uint32_t distance; // Between the two sockets beforehand: in position units, so that equal ones tie.
    uint32_t swing;    // How far it turns the group.
    uint32_t slot;     // The placed piece's.
} vxsi_join;

typedef struct vxsi_suitor {
    const vxs_part *parts; // Their types are in the catalog.
    uint32_t count;
    vxsi_bearing group;
    double within;          // How near one of its sockets a placed one must be,
    const vxs_point *focus; // or else this point. May be NULL.
    uint32_t moving;        // The slot of a piece to pass over, or VXSI_NO_SLOT.
} vxsi_suitor;

/// Writes the best `capacity` joins that lead to different places, best first, and returns how many there are.
uint32_t vxsi_joins_find(vxs_builder *builder, vxsi_suitor suitor, vxsi_join *joins, uint32_t capacity);

/// Fails the call unless a distance to snap over is in range. Returns whether it is.
bool vxsi_snap_check(vxs_builder *builder, double within);

#endif
