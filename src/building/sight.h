// A ray that knows whose spans it meets, and can pass through one piece. It walks cell by cell, as it is short and
// rare.
#ifndef VXSI_SIGHT_H
#define VXSI_SIGHT_H

#include "building/land.h"

/// x and z in cells, y in height steps.
typedef struct vxsi_sightline {
    vxs_point from, way;
    double length; // Metres.
} vxsi_sightline;

VXSI_INLINE vxs_point vxsi_sightline_at(const vxsi_sightline *line, double share) {
    return (vxs_point){line->from.x + line->way.x * share, line->from.y + line->way.y * share,
                       line->from.z + line->way.z * share};
}

/// From those units to metres, still with the grid's axes.
VXSI_INLINE vxs_point vxsi_sight_to_metres(const vxsi_grid *grid, vxs_point at) {
    return (vxs_point){at.x * grid->cell, at.y / grid->steps, at.z * grid->cell};
}

/// False if the call has failed.
bool vxsi_sightline_read(vxs_builder *builder, vxs_point from, vxs_point to, vxsi_sightline *line);

typedef struct vxsi_sighting {
    double share;                         // Of the line. Over 1 if it meets nothing.
    uint32_t slot;                        // VXSI_NO_SLOT for the land.
    vxsi_span span;                       // As it stands in the world,
    int32_t x, z;                         // in this cell.
    int32_t normal_x, normal_y, normal_z; // Along one axis, or all 0 if the line starts inside.
} vxsi_sighting;

/// Finds the first ground that the line meets. `ignored` is a slot, or VXSI_NO_SLOT.
vxsi_sighting vxsi_sight_cast(vxs_builder *builder, const vxsi_sightline *line, uint32_t ignored, bool meets_passable);

#endif
