// From a face's normal to its slope in whole degrees.
#ifndef VXSI_SLOPE_H
#define VXSI_SLOPE_H

#include "world/grid.h"

#include <string.h>

// A squared tangent's exponent and first four bits pick a bucket, which is narrower than any degree.
enum {
    VXSI_SLOPE_BUCKET_SHIFT = 48,
    VXSI_SLOPE_FIRST_BUCKET = (1023 - 12) << 4, // 2^-12, under one degree.
    VXSI_SLOPE_BUCKETS = (24 << 4) + 1,         // To 2^12, over 89.1 degrees.
};

typedef struct vxsi_slopes {
    double aspect;                       // Turns a squared gradient in snapped units into a squared tangent.
    double limits[VXSI_SLOPE_MAX + 1];   // The greatest squared tangent of each degree.
    uint8_t buckets[VXSI_SLOPE_BUCKETS]; // The least degree in each.
} vxsi_slopes;

/// `ratio` is the length of a snapped unit of height over that of one in plan.
void vxsi_slopes_make(double ratio, vxsi_slopes *slopes);

/// The squared tangent of a face with that normal, for doubles or vectors of them. Infinite or NaN if `y` is 0.
#define VXSI_STEEPNESS(slopes, x, y, z) (((x) * (x) + (z) * (z)) * (slopes)->aspect / ((y) * (y)))

/// A face without a normal counts as upright.
VXSI_INLINE uint32_t vxsi_slope_degrees(const vxsi_slopes *slopes, double steepness) {
    uint64_t bits;
    memcpy(&bits, &steepness, sizeof bits);
    int32_t bucket = (int32_t)(bits >> VXSI_SLOPE_BUCKET_SHIFT) - VXSI_SLOPE_FIRST_BUCKET;
    uint32_t degrees = slopes->buckets[vxsi_min(vxsi_max(bucket, 0), VXSI_SLOPE_BUCKETS - 1)];
    return degrees + (steepness > slopes->limits[degrees]);
}

#endif
