// Cuts polygons into triangles.
#ifndef VXSI_IMPORT_POLYGON_H
#define VXSI_IMPORT_POLYGON_H

#include "import/model.h"

enum { VXSI_MOST_CONCAVE_CORNERS = 10000 };

/// Appends to `indices` (uint32_t) the triangles that cover a polygon, wound as it is. It may be concave, touch itself
/// (as one with holes does), or be slightly warped. `corners` index the `positions64` of `vertices`, and are checked.
bool vxsi_polygon_cut(vxsi_import *import, const vxs_mesh *vertices, const uint32_t *corners, uint32_t count,
                      vxsi_list *indices);

#endif
