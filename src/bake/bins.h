// The triangles that reach each region.
#ifndef VXSI_BINS_H
#define VXSI_BINS_H

#include "bake/survey.h"

typedef struct vxsi_bin {
    int32_t x, z;        // In regions.
    size_t first, count; // Its runs.
    uint64_t work;
} vxsi_bin;

typedef struct vxsi_bins {
    VXSI_ARRAY(vxsi_bin) bins; // By z, then x.
    vxsi_run *runs;
} vxsi_bins;

/// Fails if there are too many regions, or too much is in one. Release the bins even then.
vxs_status vxsi_bins_make(const vxs_allocator *allocator, const vxsi_soup *soup, const vxsi_survey *survey,
                          vxsi_bins *bins, vxs_error *error);

/// Surveys the soup, and then makes its bins. Fails as those do.
vxs_status vxsi_soup_bin(const vxs_runtime *runtime, const vxsi_soup *soup, vxsi_stage stage, vxsi_bins *bins,
                         vxs_error *error);

void vxsi_bins_release(const vxs_allocator *allocator, vxsi_bins *bins);

#endif
