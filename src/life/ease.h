// Handing props on from the tracts that are shown to the one that replaces them, so that nothing pops.
#ifndef VXSI_EASE_H
#define VXSI_EASE_H

#include "planet/generator.h"

enum { VXSI_FOREBEARS = 4 };

/// What the last step needs to know.
typedef struct vxsi_heritage {
    double seconds[VXSI_FOREBEARS]; ///< Those of the forebears.
    bool is_pending;                ///< Some of them were still easing.
} vxsi_heritage;

/// The tracts that show a tract's ground now: an older self, an ancestor or its children. The rest are NULL.
typedef struct vxsi_forebears {
    const vxs_tract *tracts[VXSI_FOREBEARS];
    vxs_point viewer;
    double seconds;
} vxsi_forebears;

/// On a worker: gives the props of the generator's `tract` their lifts and fades, and adds those that are leaving.
/// False if there is no memory.
bool vxsi_props_inherit(const vxsi_terrain *terrain, vxs_generator *generator, const vxsi_forebears *before,
                        vxs_tract *tract, vxsi_heritage *heritage);

/// When the tract is shown, which the worker could not foresee: takes up the eases from where they have come to.
void vxsi_props_show(vxs_tract *tract, const vxsi_heritage *heritage, double seconds);

#endif
