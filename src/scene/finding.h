// A place that a bake has something to say about, in the grid's integers.
#ifndef VXSI_FINDING_H
#define VXSI_FINDING_H

#include "base/memory.h"
#include "voxspan/scene.h"
#include "world/extent.h"
#include "world/grid.h"

/// It has no padding, and caches hold it as it is.
typedef struct vxsi_finding {
    uint32_t kind; // A vxs_note_kind.
    vxsi_extent cells;
    int32_t bottom, top;
    int32_t x, y, z; // A spot in it.
    double amount;   // An opening's width in cells, a rise in steps, or a volume in cells times steps.
} vxsi_finding;

typedef VXSI_ARRAY(vxsi_finding) vxsi_findings;

/// Makes one of two of a kind. It keeps the first's spot, unless the other is the worse fault.
void vxsi_finding_absorb(vxsi_finding *finding, const vxsi_finding *other);

/// Makes one of those of a kind that touch. The result does not depend on their order.
void vxsi_findings_merge(vxsi_findings *findings);

bool vxsi_finding_is_sound(const vxsi_finding *finding);

vxs_note vxsi_finding_note(const vxsi_grid *grid, const vxsi_finding *finding);

#endif
