/// The spans of a world as few boxes, for debug drawing. See docs/boxes.md.
#ifndef VOXSPAN_BOXES_H
#define VOXSPAN_BOXES_H

#include "voxspan/inspect.h"
#include "voxspan/path.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What spans must have in common to share a box, besides their layer and heights. The others are 0 in a box.
typedef enum vxs_box_key {
    VXS_BOX_MATERIAL = 1,
    VXS_BOX_SLOPE = 2,
    VXS_BOX_ZONES = 4,
    VXS_BOX_CAUSE = 8,
    VXS_BOX_AREA = 16,
} vxs_box_key;

/// Zero means the default.
typedef struct vxs_box_options {
    uint32_t size; ///< sizeof(vxs_box_options)
    uint32_t keys; ///< A sum of `vxs_box_key`.
    /// The part to draw: the columns whose middles lie in it in plan, from `min` up to but not including `max`, and at
    /// most 1,024 by 1,024. Spans are cut at the height steps nearest its heights, which may be infinite.
    vxs_point min, max;
    uint32_t layers; ///< A sum of `vxs_layer`. 0: all.
    /// A power of two up to 32, for the distance: each square of the grid with that side is one column, with the
    /// spans of the cell that starts at its middle.
    uint32_t stride;
    const vxs_agent *agent; ///< For VXS_BOX_CAUSE. NULL: the default.
    /// For VXS_BOX_AREA. It must read what the query does, and its task is cancelled. It keeps the areas, which take a
    /// pass over its whole graph, until its content changes.
    vxs_search *search;
} vxs_box_options;

typedef enum vxs_box_flag {
    VXS_BOX_CUT_TOP = 1,    ///< Its spans go on above `max`.
    VXS_BOX_CUT_BOTTOM = 2, ///< They go on below `min`.
    VXS_BOX_GATE = 4,       ///< It is a gate that is shut to the query. It may overlap others, and is all bare.
} vxs_box_flag;

typedef struct vxs_box {
    vxs_point min, max;
    /// For each side, the least and greatest height between which any of it is bare: not covered by ground, or by the
    /// box's own layer, in the next column. They are equal if none is. The sides face to lesser and greater x, and then
    /// likewise along the plan's other axis.
    double bare[8];
    uint32_t material;
    uint32_t zones; ///< Stands for the set of zones on its top; 0 for none. `vxs_zones_find` there names them.
    /// Tops from each of which the search's agent can get to the other have one number, from 1 for the area with the
    /// most floor. 0 is no floor of its graph. Water has the area of those who swim in it.
    uint32_t area;
    uint8_t layer; ///< A `vxs_layer`.
    uint8_t slope; ///< Whole degrees: the one that an agent's is compared with. 0 unless it is ground.
    uint8_t cause; ///< A `vxs_cause`: why the agent cannot stand on its top, as `vxs_spot_explain` says. 0 in water.
    uint8_t flags; ///< A sum of `vxs_box_flag`.
} vxs_box;

/// Takes the next boxes, which last until it returns. Returns false to cancel.
typedef bool vxs_box_receiver(void *user, const vxs_box *boxes, uint32_t count);

/// Passes `receive` boxes that hold each span of the query's world or instance in that part exactly once. Regions that
/// are not loaded have none. Fails with VXS_INVALID, VXS_TOO_LARGE, VXS_NO_MEMORY or VXS_CANCELLED.
VXS_API vxs_status vxs_boxes_find(vxs_query *query, const vxs_box_options *options, vxs_box_receiver *receive,
                                  void *user, vxs_error *error);

/// A colour that suits a material's name, as 0xRRGGBB in sRGB: green for "Grass_02", and a muted one of its own for a
/// name that says nothing. "#ff8800" is that colour. `voxspan render` and the studio use it.
VXS_API uint32_t vxs_material_get_colour(const char *name);

#ifdef __cplusplus
}
#endif
#endif
