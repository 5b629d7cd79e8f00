// Choosing the slivers of one tile alone, for a mend. A build's stage is in draft.h.
#ifndef VXSI_SLIVERS_H
#define VXSI_SLIVERS_H

#include "nav/graph.h"

enum { VXSI_SLIVER_ROOM = 3 }; // Words a rectangle.

/// The portals lead only to these rectangles. None on the tile's border is chosen, as the next tile may change.
/// `room` is scratch, whose first words get the rectangles' depths.
void vxsi_slivers_choose_in_tile(const vxsi_rect *rects, const vxsi_portal *portals, uint32_t count, uint32_t *room);

#endif
