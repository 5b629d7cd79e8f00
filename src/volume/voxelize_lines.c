// Tells inside from outside along lines. All is in integers, so no line slips between two facets that share an edge.
#include "volume/voxelize.h"

#include <math.h>

// A crossing is twice the first voxel beyond it. Its lowest bit says that the line enters, and once the line has been
// judged, that it is inside from there on.
enum { IS_OPEN = 1 << 15, HALF = VXSI_SUBVOXELS / 2, MOST_CROSSINGS = 1 << 29 };

/// The first voxel whose middle is at or beyond `base + above / below` subvoxels.
static int32_t first_beyond(int32_t base, int64_t above, int64_t below) {
    const int64_t whole = above / below, rounded_up = whole + (above % below && (above < 0) == (below < 0));
    return (int32_t)((base + rounded_up + HALF - 1) / VXSI_SUBVOXELS);
}

/// Counts a facet's crossings, or if there is room for them by now, notes them.
static void cross(vxsi_lines *lines, const vxsi_facet *facet) {
    const int axis = lines->axis, u = (axis + 1) % 3, v = (axis + 2) % 3;
    int64_t normal[3];
    vxsi_facet_normal(facet, normal);
    const vxsi_range range = vxsi_facet_range(facet, 0);
    const int32_t *a = facet->corners[0];
    for (int32_t row = range.min[v]; normal[axis] && row < range.max[v]; row++) {
        const int32_t middle = row * VXSI_SUBVOXELS + HALF;
        int32_t first = INT32_MAX, end = 0;
        for (int edge = 0; edge < 3; edge++) {
            const int32_t *from = facet->corners[edge], *to = facet->corners[(edge + 1) % 3];
            if ((from[v] <= middle) == (to[v] <= middle))
                continue;
            const int32_t at = first_beyond(from[u], (int64_t)(to[u] - from[u]) * (middle - from[v]), to[v] - from[v]);
            first = vxsi_min(first, at);
            end = vxsi_max(end, at);
        }
        uint32_t *starts = lines->starts + (size_t)row * (size_t)lines->width;
        for (int32_t column = first; column < end; column++) {
            if (!lines->crossings) {
                starts[column]++;
                continue;
            }
            const int64_t rise = normal[u] * (a[u] - column * VXSI_SUBVOXELS - HALF) + normal[v] * (a[v] - middle);
            lines->crossings[--starts[column]] =
                (uint16_t)(first_beyond(a[axis], rise, normal[axis]) << 1 | (normal[axis] < 0));
        }
    }
}

static int compare_crossings(const void *first, const void *second) {
    return *(const uint16_t *)first - *(const uint16_t *)second;
}

/// A line that leaves as often as it enters is inside where those counts differ. Any other has met faces that are
/// turned over, and goes by odd and even, or a sheet, and is inside from its first entry to its last exit.
static void judge(uint16_t *crossings, uint32_t count) {
    qsort(crossings, count, sizeof *crossings, compare_crossings);
    uint32_t entries = 0, last_exit = 0;
    for (uint32_t index = 0; index < count; index++) {
        entries += crossings[index] & 1;
        last_exit = crossings[index] & 1 ? last_exit : index;
    }
    const bool is_closed = 2 * entries == count;
    for (uint32_t index = 0, entered = 0; index < count; index++) {
        entered += crossings[index] & 1;
        const bool is_inside = is_closed   ? 2 * entered != index + 1
                               : count % 2 ? entered && index < last_exit
                                           : index % 2 == 0;
        crossings[index] = (uint16_t)((crossings[index] & ~1) | is_inside | (is_closed ? 0 : IS_OPEN));
    }
}

/// Roughly, and at once.
static double count_crossings(const vxsi_facets *facets, int axis) {
    double count = 0;
    for (size_t index = 0; index < facets->list.count; index++) {
        int64_t normal[3];
        vxsi_facet_normal(&facets->list.items[index], normal);
        count += fabs((double)normal[axis]) / (2 * VXSI_SUBVOXELS * VXSI_SUBVOXELS);
    }
    return count;
}

static vxs_status refuse(vxs_error *error) {
    return vxsi_fail(error, VXS_TOO_LARGE, "the triangles cover over %d voxels; use larger ones", MOST_CROSSINGS);
}

vxs_status vxsi_lines_draw(vxsi_lines *lines, const vxsi_facets *facets, int axis, vxs_error *error) {
    *lines = (vxsi_lines){.axis = axis,
                          .width = facets->regions[(axis + 1) % 3] * VXS_VOLUME_REGION,
                          .height = facets->regions[(axis + 2) % 3] * VXS_VOLUME_REGION};
    if (count_crossings(facets, axis) > MOST_CROSSINGS)
        return refuse(error);
    const size_t count = (size_t)lines->width * (size_t)lines->height;
    if (!(lines->starts = vxsi_allocate_zeroed(facets->allocator, count + 1, sizeof *lines->starts)))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (size_t index = 0; index < facets->list.count; index++)
        cross(lines, &facets->list.items[index]);
    for (size_t line = 1; line <= count; line++)
        if ((lines->starts[line] += lines->starts[line - 1]) > MOST_CROSSINGS)
            return refuse(error);
    if (!(lines->crossings = vxsi_allocate(facets->allocator, lines->starts[count] + 1, sizeof *lines->crossings)))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (size_t index = 0; index < facets->list.count; index++)
        cross(lines, &facets->list.items[index]);
    for (size_t line = 0; line < count; line++)
        if (lines->starts[line + 1] > lines->starts[line])
            judge(lines->crossings + lines->starts[line], lines->starts[line + 1] - lines->starts[line]);
    return VXS_OK;
}

int32_t vxsi_lines_vote(const vxsi_lines *lines, int32_t u, int32_t v, int32_t first, uint64_t *inside) {
    *inside = 0;
    if (u < 0 || v < 0 || u >= lines->width || v >= lines->height)
        return 2;
    const uint32_t *start = lines->starts + (size_t)v * (size_t)lines->width + u;
    for (uint32_t index = start[0]; index < start[1]; index++) {
        const int32_t at = ((lines->crossings[index] & ~IS_OPEN) >> 1) - first;
        if (at >= VXSI_PADDED)
            break;
        const uint64_t onward = UINT64_MAX << vxsi_max(at, 0);
        *inside = lines->crossings[index] & 1 ? *inside | onward : *inside & ~onward;
    }
    return start[0] < start[1] && lines->crossings[start[0]] & IS_OPEN ? 1 : 2;
}
