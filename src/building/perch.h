// Where a piece comes to rest at the spot that a ray meets. Spans are stepped, so the ghost follows a smooth surface
// through their tops instead, and only the pose that is tested keeps to the cells.
#ifndef VXSI_PERCH_H
#define VXSI_PERCH_H

#include "building/sight.h"

enum { VXSI_PERCH_SPOTS = 5 };

/// In the units of a sightline, for the piece's origin.
typedef struct vxsi_perch {
    vxs_point smooth;
    vxs_point spots[VXSI_PERCH_SPOTS]; // To try in turn. Against a side, each is further out than the one before.
    uint32_t count;
    uint32_t nearest; // The spot that is nearest `smooth`.
} vxsi_perch;

/// `piece` stands at the origin, and the line does not start inside what it hits. `moving` is a slot that does not
/// count, or VXSI_NO_SLOT.
vxsi_perch vxsi_perch_find(vxs_builder *builder, const vxsi_figure *piece, const vxsi_sightline *line,
                           vxsi_sighting hit, uint32_t moving);

#endif
