// One column whose spans are being added to and cut, by the rules of the bake.
#ifndef VXSI_PILE_H
#define VXSI_PILE_H

#include "voxspan/world.h"
#include "world/span.h"

typedef VXSI_ARRAY(vxsi_span) vxsi_spans;

/// In the traits of a hole, in place of one layer.
enum { VXSI_EVERY_LAYER = VXSI_LAYER_UNLOADED };

/// Set the first two fields, and release the arrays in the end.
typedef struct vxsi_pile {
    const vxs_allocator *allocator;
    int32_t cell_steps; // A cell's width in height steps.
    /// Of two materials, the one whose name sorts first. NULL: the lower number.
    uint32_t (*first_material)(const void *materials, uint32_t a, uint32_t b);
    const void *materials;
    vxsi_spans spans, spare;
} vxsi_pile;

/// Makes a column of spans in any order: ground wins where layers overlap, and then air walls. False if there is no
/// memory.
bool vxsi_pile_settle(vxsi_pile *self);

/// Both the holes and the column are in order. A cut leaves a level top. False if there is no memory.
bool vxsi_pile_carve(vxsi_pile *self, const vxsi_span *hole, uint32_t count);

/// Appends `over` and what it leaves of `under`, lowest first. Both lists are in order. `out` has room for twice their
/// spans.
void vxsi_spans_lay_under(const vxsi_span *over, const vxsi_span *over_end, const vxsi_span *under,
                          const vxsi_span *under_end, vxsi_spans *out);

#endif
