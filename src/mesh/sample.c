#include "mesh/sample.h"

#include "mesh/smooth.h"

#include <math.h>

/// To length 1. Zero becomes up.
static void scale_normal(float normal[3]) {
    const float length = sqrtf(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = length > 0 ? normal[axis] / length : (float)(axis == 1);
}

float vxsi_samples_cross(const vxsi_sample *low, const vxsi_sample *high, int axis, float normal[3]) {
    const float drop = low->density - high->density, share = low->density / drop;
    for (int along = 0; along < 3; along++)
        normal[along] = low->fall[along] + share * (high->fall[along] - low->fall[along]);
    // Wide differences miss what is one voxel thin, and the edge itself does not.
    const float least = drop / (low->side + high->side);
    if (drop > 0 ? normal[axis] < least : normal[axis] > least)
        normal[axis] = least;
    scale_normal(normal);
    return share;
}

float vxsi_share_notch(float share) {
    const int32_t half_notches = (int32_t)(share * (2 * VXSI_NOTCHES));
    return (float)vxsi_clamp64((half_notches + 1) >> 1, 1, VXSI_NOTCHES - 1) / VXSI_NOTCHES;
}

void vxsi_vertex_set_normal(vxs_vertex *vertex, const float normal[3]) {
    float unit[3] = {normal[0], normal[1], normal[2]};
    scale_normal(unit);
    for (int axis = 0; axis < 3; axis++)
        vertex->normal[axis] = (int8_t)((int32_t)(unit[axis] * 127 + 128.5F) - 128);
    vertex->light = UINT8_MAX;
}

void vxsi_vertex_blend(vxs_vertex *vertex, const uint8_t materials[8]) {
    int32_t first = UINT8_MAX, second = UINT8_MAX; // A count, and under it the material's complement.
    for (int corner = 0; corner < 8; corner++) {
        int32_t rank = UINT8_MAX - materials[corner];
        for (int other = 0; other < 8; other++)
            rank += (materials[other] == materials[corner]) << 8;
        if (materials[corner] == 0 || rank == first)
            continue;
        second = vxsi_max(second, vxsi_min(first, rank));
        first = vxsi_max(first, rank);
    }
    const int32_t count = second >> 8, total = count + (first >> 8);
    vertex->materials[0] = (uint8_t)~first;
    vertex->materials[1] = (uint8_t) ~(count ? second : first);
    vertex->blend = count ? (uint8_t)((2 * UINT8_MAX * count + total) / (2 * total)) : 0;
    vertex->unused = 0;
}
