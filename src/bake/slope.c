#include "bake/slope.h"

void vxsi_slopes_make(double ratio, vxsi_slopes *slopes) {
    slopes->aspect = ratio * ratio;
    for (uint32_t degrees = 0; degrees < VXSI_SLOPE_MAX; degrees++) {
        double tangent = vxsi_slope_tangent(degrees);
        slopes->limits[degrees] = tangent * tangent;
    }
    slopes->limits[VXSI_SLOPE_MAX] = __builtin_inf();
    slopes->buckets[0] = 0; // It also takes all that is flatter.
    uint8_t degrees = 0;
    for (uint32_t bucket = 1; bucket < VXSI_SLOPE_BUCKETS; bucket++) {
        uint64_t bits = (uint64_t)(VXSI_SLOPE_FIRST_BUCKET + bucket) << VXSI_SLOPE_BUCKET_SHIFT;
        double least;
        memcpy(&least, &bits, sizeof least);
        while (least > slopes->limits[degrees])
            degrees++;
        slopes->buckets[bucket] = degrees;
    }
}
