// The peers work in floats. Their inputs are converted before the timing, as a game that used them would hold floats.
#ifndef BENCH_FLOATS_H
#define BENCH_FLOATS_H

#include "voxspan/base.h"

typedef struct float_segment {
    float from[3], to[3];
} float_segment;

static inline float_segment to_floats(vxs_segment line) {
    float_segment floats = {{(float)line.from.x, (float)line.from.y, (float)line.from.z},
                            {(float)line.to.x, (float)line.to.y, (float)line.to.z}};
    return floats;
}

#endif
