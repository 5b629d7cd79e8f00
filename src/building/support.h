// A piece is supported if a chain of pieces that touch leads from it to the land, or to an object that is no piece.
// Nothing is kept between calls: a search heads downward, and ends at the first piece that is on the ground.
#ifndef VXSI_SUPPORT_H
#define VXSI_SUPPORT_H

#include "building/builder.h"

/// False if a piece of the draft would hang. Else it adds those that would lose their support, as falling.
bool vxsi_support_settle(vxs_builder *builder);

#endif
