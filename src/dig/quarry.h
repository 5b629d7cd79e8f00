// The volumes of one bake. They are read once, on the calling thread, and any worker may then draw them.
#ifndef VXSI_QUARRY_H
#define VXSI_QUARRY_H

#include "base/jobs.h"
#include "dig/pillars.h"
#include "voxspan/scene.h"

typedef struct vxsi_sited {
    vxsi_siting siting;
    const vxs_swatch_use *uses;
    size_t set; // Placings of one volume share their pillars.
} vxsi_sited;

/// A stand that reaches a region.
typedef struct vxsi_parcel {
    vxs_region place;
    uint32_t volume, stand;
} vxsi_parcel;

typedef struct vxsi_quarry {
    vxsi_grid grid;
    vxsi_sited *volumes;
    VXSI_ARRAY(vxsi_pillars) sets;
    VXSI_ARRAY(vxsi_parcel) parcels; // By z, then x.
    uint32_t count;
} vxsi_quarry;

/// It points into `volumes`, whose materials are not checked. Release it even if this fails.
vxs_status vxsi_quarry_make(const vxs_runtime *runtime, const vxsi_grid *grid, double scale,
                            const vxs_placed_volume *volumes, uint32_t count, vxsi_quarry *quarry, vxs_error *error);
void vxsi_quarry_release(const vxs_allocator *allocator, vxsi_quarry *quarry);

/// The parcels of one region, up to `*end`.
size_t vxsi_quarry_find(const vxsi_quarry *quarry, vxs_region place, size_t *end);

/// A use's layer is never 0 here, and water is never solid below.
VXSI_INLINE vxs_usage vxsi_usage_settle(vxs_usage usage) {
    return (vxs_usage){usage.layer ? usage.layer : VXS_LAYER_GROUND,
                       usage.solid_below && usage.layer != VXS_LAYER_WATER};
}

/// What is drawn: the voxels of one settled usage, with `ranks` from the uses' materials to the spans'.
typedef struct vxsi_pick {
    vxs_usage usage;
    const uint16_t *ranks;
    const vxsi_slopes *slopes;
} vxsi_pick;

/// These draw on a canvas whose first cell is (x, z). False if there is no memory.
bool vxsi_parcel_draw(const vxsi_quarry *quarry, vxsi_parcel parcel, vxsi_pick pick, int32_t x, int32_t z,
                      vxsi_canvas *canvas);
bool vxsi_quarry_draw(const vxsi_quarry *quarry, vxsi_pick pick, int32_t x, int32_t z, vxsi_canvas *canvas);

/// Of all that is drawn in a region. `names` are the hashes of the spans' materials.
uint64_t vxsi_quarry_hash(const vxsi_quarry *quarry, vxs_region place, const uint16_t *ranks, const uint64_t *names,
                          int32_t base);

/// Of the volumes that have voxels which are solid below, in snapped units; infinite if there are none.
double vxsi_quarry_lowest(const vxsi_quarry *quarry);

/// Fails with VXS_TOO_LARGE, the size of those voxels and the cure. `excess` says what is wrong.
vxs_status vxsi_siting_refuse(const vxsi_siting *siting, const vxsi_grid *grid, vxs_extent extent, const char *label,
                              const char *excess, vxs_error *error);

#endif
