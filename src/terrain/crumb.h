// Where a ledge or a cave's roof thins out, voxels may catch a crumb of it and miss what holds that. It would float.
#ifndef VXSI_CRUMB_H
#define VXSI_CRUMB_H

#include "terrain/stack.h"

/// A crumb is a piece of ground that touches no other face to face, nor an edge of the cube, and is no larger than
/// this.
enum { VXSI_CRUMB_WIDTH = 6, VXSI_CRUMB_VOXELS = 160, VXSI_CRUMB_SIGHT = 2 * VXSI_CRUMB_WIDTH + 1 };

/// Generates an area of up to VXSI_CRUMB_SIGHT columns a side, with its crumbs.
typedef vxsi_stack vxsi_crumb_source(void *user, const vxsi_area *area);

/// Turns an area's crumbs to air. `source` is asked about a piece that the area cuts off, so the result does not depend
/// on where that ends. An edge of the cube has `side` columns.
void vxsi_crumbs_sweep(const vxsi_area *area, int32_t side, vxsi_stack *stack, vxsi_crumb_source *source, void *user);

#endif
