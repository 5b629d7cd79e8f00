// Lists of regions, by z and then x.
#ifndef VXSI_PLACES_H
#define VXSI_PLACES_H

#include "base/memory.h"
#include "voxspan/world.h"
#include "world/extent.h"

typedef VXSI_ARRAY(vxs_region) vxsi_places;

/// For qsort and bsearch, of anything that starts with a vxs_region.
int vxsi_places_compare(const void *first, const void *second);

/// Appends a box of regions. Fails with VXS_NO_MEMORY, or VXS_TOO_LARGE once it finds more than `most` different ones.
vxs_status vxsi_places_add(const vxs_allocator *allocator, vxsi_places *places, vxsi_extent box, size_t most);

/// Sorts them, and keeps each once.
void vxsi_places_settle(vxsi_places *places);

/// The index of the first item that is not before `place`; `count` if all are. Each starts with a vxs_region.
size_t vxsi_places_seek(const void *items, size_t count, size_t item_size, vxs_region place);

#endif
