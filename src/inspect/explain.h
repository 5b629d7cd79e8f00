// The cause alone, for those who judge many tops.
#ifndef VXSI_EXPLAIN_H
#define VXSI_EXPLAIN_H

#include "collide/walker.h"
#include "voxspan/inspect.h"

/// What vxs_spot_explain says at the top of a span that is not water, walls and gates aside. `above` is the next such
/// span; its bottom is VXSI_SKY if there is none.
vxs_cause vxsi_top_explain(const vxsi_view *view, const vxsi_walker *walker, vxsi_span span, vxsi_span above);

#endif
