// Covering a window's floors with rectangles, and finding their portals.
#ifndef VXSI_COVER_H
#define VXSI_COVER_H

#include "nav/window.h"

/// The tiles of one region, numbered among themselves. A portal out of its window leads to VXSI_NONE as yet.
typedef struct vxsi_cover {
    VXSI_ARRAY(vxsi_tile) tiles;
    VXSI_ARRAY(vxsi_rect) rects;
    VXSI_ARRAY(vxsi_portal) portals;
    VXSI_ARRAY(int32_t) landings; // For each step of those portals, in order: the top that it ends on.
    uint32_t sheets;              // The rectangles of one are together.
} vxsi_cover;

/// Appends those tiles of a filled window that have floors. False if there is no memory.
bool vxsi_cover_window(const vxs_allocator *allocator, vxsi_window *window, vxsi_cover *cover);

/// The last stage of that: appends the portals of the window's rectangles, which start at `first_rect`.
bool vxsi_portals_list(const vxs_allocator *allocator, const vxsi_window *window, vxsi_cover *cover, size_t first_rect);

void vxsi_cover_release(const vxs_allocator *allocator, vxsi_cover *cover);

#endif
