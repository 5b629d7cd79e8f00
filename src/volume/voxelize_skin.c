// Finds the voxels that facets pass through, and the nearest facet of those round them.
#include "volume/voxelize.h"

#include <math.h>
#include <string.h>

/// In voxels.
typedef struct plate {
    double corner[3], ab[3], ac[3];
    double ab_ab, ab_ac, ac_ac, area_squared;
} plate;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double product[3]) {
    for (int axis = 0; axis < 3; axis++)
        product[axis] = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
}

static bool parts_along(double corners[3][3], const double half[3], const double direction[3]) {
    const double reach = half[0] * fabs(direction[0]) + half[1] * fabs(direction[1]) + half[2] * fabs(direction[2]);
    const double a = dot(corners[0], direction), b = dot(corners[1], direction), c = dot(corners[2], direction);
    return reach > 0 && ((a >= reach && b >= reach && c >= reach) || (a <= -reach && b <= -reach && c <= -reach));
}

bool vxsi_triangle_meets(double corners[3][3], vxsi_range range) {
    static const double axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double half[3], own[3][3], edges[3][3], direction[3];
    for (int axis = 0; axis < 3; axis++) {
        half[axis] = 0.5 * VXSI_SUBVOXELS * vxsi_range_side(range, axis);
        for (int corner = 0; corner < 3; corner++) {
            own[corner][axis] = corners[corner][axis] - range.min[axis] * VXSI_SUBVOXELS - half[axis];
            edges[corner][axis] = corners[(corner + 1) % 3][axis] - corners[corner][axis];
        }
    }
    cross(edges[0], edges[1], direction);
    if (parts_along(own, half, direction))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        if (parts_along(own, half, axes[axis]))
            return false;
        for (int edge = 0; edge < 3; edge++) {
            cross(edges[edge], axes[axis], direction);
            if (parts_along(own, half, direction))
                return false;
        }
    }
    return true;
}

static plate make_plate(const vxsi_facet *facet) {
    plate made;
    for (int axis = 0; axis < 3; axis++) {
        made.corner[axis] = (double)facet->corners[0][axis] / VXSI_SUBVOXELS;
        made.ab[axis] = (double)facet->corners[1][axis] / VXSI_SUBVOXELS - made.corner[axis];
        made.ac[axis] = (double)facet->corners[2][axis] / VXSI_SUBVOXELS - made.corner[axis];
    }
    double normal[3];
    cross(made.ab, made.ac, normal);
    made.ab_ab = dot(made.ab, made.ab);
    made.ab_ac = dot(made.ab, made.ac);
    made.ac_ac = dot(made.ac, made.ac);
    made.area_squared = dot(normal, normal);
    return made;
}

static double within_unit(double value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static double gap_at(const plate *own, const double offset[3], double u, double v) {
    double gap[3];
    for (int axis = 0; axis < 3; axis++)
        gap[axis] = offset[axis] - u * own->ab[axis] - v * own->ac[axis];
    return dot(gap, gap);
}

/// Returns the squared distance.
static double find_nearest(const plate *own, const int32_t voxel[3], double *u, double *v) {
    const double offset[3] = {voxel[0] + 0.5 - own->corner[0], voxel[1] + 0.5 - own->corner[1],
                              voxel[2] + 0.5 - own->corner[2]};
    const double on_ab = dot(offset, own->ab), on_ac = dot(offset, own->ac);
    *u = (on_ab * own->ac_ac - on_ac * own->ab_ac) / own->area_squared;
    *v = (on_ac * own->ab_ab - on_ab * own->ab_ac) / own->area_squared;
    if (*u >= 0 && *v >= 0 && *u + *v <= 1)
        return gap_at(own, offset, *u, *v);
    const double on_bc =
        within_unit((on_ac - on_ab + own->ab_ab - own->ab_ac) / (own->ab_ab - 2 * own->ab_ac + own->ac_ac));
    const double spots[3][2] = {
        {within_unit(on_ab / own->ab_ab), 0}, {0, within_unit(on_ac / own->ac_ac)}, {1 - on_bc, on_bc}};
    double least = INFINITY;
    for (int edge = 0; edge < 3; edge++) {
        const double gap = gap_at(own, offset, spots[edge][0], spots[edge][1]);
        if (gap < least) {
            least = gap;
            *u = spots[edge][0];
            *v = spots[edge][1];
        }
    }
    return least;
}

void vxsi_facet_locate(const vxsi_facet *facet, const int32_t voxel[3], double *u, double *v) {
    const plate own = make_plate(facet);
    (void)find_nearest(&own, voxel, u, v);
}

typedef struct pen {
    plate own;
    uint32_t facet;
    double sunk[3][3]; ///< The corners, a hair behind the facet, so that one on a voxel's face takes the voxel behind.
} pen;

static void draw_voxel(vxsi_skin *skin, pen *draw, const int32_t at[3]) {
    const double surely_touches = 0.24, never_touches = 0.76; // Squared distances to a voxel's face and corner.
    double u, v;
    const float gap = (float)find_nearest(&draw->own, at, &u, &v);
    const int32_t x = at[0] - skin->range.min[0];
    const int32_t row = (at[2] - skin->range.min[2]) * VXSI_PADDED + at[1] - skin->range.min[1];
    if (gap < skin->gaps[row * VXSI_PADDED + x]) {
        skin->gaps[row * VXSI_PADDED + x] = gap;
        skin->nearest[row * VXSI_PADDED + x] = draw->facet;
    }
    if (gap < never_touches && !(skin->touched[row] >> x & 1) &&
        (gap < surely_touches ||
         vxsi_triangle_meets(draw->sunk, (vxsi_range){{at[0], at[1], at[2]}, {at[0] + 1, at[1] + 1, at[2] + 1}})))
        skin->touched[row] |= (uint64_t)1 << x;
}

static void draw_facet(vxsi_skin *skin, const vxsi_facets *facets, uint32_t index, int32_t reach) {
    const vxsi_facet *facet = &facets->list.items[index];
    pen draw = {.own = make_plate(facet), .facet = index};
    int64_t exact[3];
    vxsi_facet_normal(facet, exact);
    const double normal[3] = {(double)exact[0], (double)exact[1], (double)exact[2]}, hair = 0.25;
    int deep = 0;
    for (int axis = 0; axis < 3; axis++) {
        deep = fabs(normal[axis]) > fabs(normal[deep]) ? axis : deep;
        for (int corner = 0; corner < 3; corner++)
            draw.sunk[corner][axis] =
                fmin(fmax(facet->corners[corner][axis] + hair * ((exact[axis] < 0) - (exact[axis] > 0)),
                          facets->bounds.min[axis] * VXSI_SUBVOXELS + hair),
                     facets->bounds.max[axis] * VXSI_SUBVOXELS - hair);
    }
    const int u = (deep + 1) % 3, v = (deep + 2) % 3;
    const vxsi_range range = vxsi_range_overlap(vxsi_facet_range(facet, reach * VXSI_SUBVOXELS), skin->range);
    const double thickness = reach * sqrt(dot(normal, normal)) / fabs(normal[deep]), *corner = draw.own.corner;
    int32_t at[3];
    for (at[v] = range.min[v]; at[v] < range.max[v]; at[v]++) {
        for (at[u] = range.min[u]; at[u] < range.max[u]; at[u]++) {
            const double rise = normal[u] * (corner[u] - at[u] - 0.5) + normal[v] * (corner[v] - at[v] - 0.5);
            const double plane = corner[deep] + rise / normal[deep] - 0.5;
            const int32_t end = vxsi_min(range.max[deep], (int32_t)(plane + thickness) + 1);
            for (at[deep] = vxsi_max(range.min[deep], (int32_t)(plane - thickness + 1)); at[deep] < end; at[deep]++)
                draw_voxel(skin, &draw, at);
        }
    }
}

void vxsi_skin_draw(vxsi_skin *skin, const vxsi_facets *facets, const uint64_t *bins, size_t count, int32_t reach) {
    for (size_t index = 0; index < VXSI_PADDED_VOXELS; index++)
        skin->gaps[index] = (float)(reach * reach);
    memset(skin->touched, 0, sizeof skin->touched);
    for (size_t index = 0; index < count; index++)
        draw_facet(skin, facets, (uint32_t)bins[index], reach);
}
