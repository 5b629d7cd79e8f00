// One row of the columns that are being merged into boxes, and what each of their spans will look like.
#ifndef VXSI_STRIP_H
#define VXSI_STRIP_H

#include "nav/window.h"
#include "voxspan/boxes.h"

/// What the call was asked for, in the grid's integers.
typedef struct vxsi_drawing {
    const vxsi_view *view;
    const vxsi_walker *walker;
    const vxs_search *search;
    const vxs_allocator *allocator;
    vxsi_extent columns; // In squares of the stride.
    int32_t stride;
    int32_t bottom, top;
    uint32_t keys, layers;
    vxsi_window band; // For a wide agent: which floors of the rows in hand have room. Release it.
} vxsi_drawing;

/// All that spans which share a box have in common. It has no padding.
typedef struct vxsi_look {
    int32_t bottom, top;
    uint32_t material, zones, area;
    uint8_t layer, slope, cause, flags;
} vxsi_look;

typedef struct vxsi_slab {
    vxsi_look look;
    bool is_left; // It is to be drawn, and is in no box yet.
} vxsi_slab;

/// A column's spans lie from `spans` up to `gates`, lowest first, and its gates from there up to the next one's.
typedef struct vxsi_strip_column {
    uint32_t spans, gates;
} vxsi_strip_column;

/// The columns from one before the drawing's first to one after its last. All zero is ready.
typedef struct vxsi_strip {
    VXSI_ARRAY(vxsi_strip_column) columns;
    VXSI_ARRAY(vxsi_slab) slabs;
} vxsi_strip;

/// Rows are read in order. Columns beside the drawing, and layers that are not asked for, only cover others. False if
/// there is no memory.
bool vxsi_strip_read(vxsi_drawing *drawing, int32_t row, vxsi_strip *strip);

#endif
