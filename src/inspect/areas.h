// Areas: the sets of sheets from each of which an agent can get to every other, by steps, drops, jumps and links.
#ifndef VXSI_AREAS_H
#define VXSI_AREAS_H

#include "nav/search.h"

/// Makes `search->areas` those of its content, unless they are: from 1, by falling size. The errand must have been
/// read. False if there is no memory.
bool vxsi_areas_refresh(vxs_search *search);

/// The area on a span of cell (x, z), or 0. `*latest` is a guess at its rectangle, at first VXSI_NONE.
uint32_t vxsi_area_find(const vxs_search *search, int32_t x, int32_t z, vxsi_span span, uint32_t *latest);

#endif
