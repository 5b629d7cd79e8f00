// A convex polygon is a fan. Any other loses its ears one by one: corners whose triangle holds no other corner.
#include "import/polygon.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct flat_point {
    double u, v;
} flat_point;

typedef struct polygon {
    const double *positions;
    const uint32_t *corners;
    uint32_t count;
    int u, v;      ///< The axes in whose plane the polygon runs counter-clockwise.
    uint32_t *out; ///< Where the next triangle goes.
} polygon;

typedef struct ring_corner {
    flat_point at;
    uint32_t before, after;
    bool ear;
} ring_corner;

static const double *position(const polygon *shape, uint32_t corner) {
    return shape->positions + 3 * (size_t)shape->corners[corner];
}

static void add_normal(double *sum, const double *a, const double *b, const double *c) {
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        sum[axis] += (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
}

static void choose_plane(polygon *shape) {
    double normal[3] = {0};
    for (uint32_t corner = 2; corner < shape->count; corner++)
        add_normal(normal, position(shape, 0), position(shape, corner - 1), position(shape, corner));
    int facing = fabs(normal[1]) > fabs(normal[0]);
    if (fabs(normal[2]) > fabs(normal[facing]))
        facing = 2;
    shape->u = (facing + (normal[facing] < 0 ? 2 : 1)) % 3;
    shape->v = 3 - facing - shape->u;
}

static flat_point flatten(const polygon *shape, uint32_t corner) {
    const double *at = position(shape, corner);
    return (flat_point){at[shape->u], at[shape->v]};
}

/// Positive where the way from `a` through `b` to `c` turns left.
static double turn(flat_point a, flat_point b, flat_point c) {
    return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

static bool same_point(flat_point a, flat_point b) {
    return a.u == b.u && a.v == b.v;
}

/// Whether no triangle of the fan from the first corner faces backward, so that the fan covers the polygon exactly.
static bool is_fan(const polygon *shape) {
    for (uint32_t corner = 2; corner < shape->count; corner++)
        if (turn(flatten(shape, 0), flatten(shape, corner - 1), flatten(shape, corner)) < 0)
            return false;
    return true;
}

/// Corners in a line make no triangle: it would have no front.
static void emit(polygon *shape, uint32_t a, uint32_t b, uint32_t c) {
    double normal[3] = {0};
    add_normal(normal, position(shape, a), position(shape, b), position(shape, c));
    if (normal[0] == 0 && normal[1] == 0 && normal[2] == 0)
        return;
    *shape->out++ = shape->corners[a];
    *shape->out++ = shape->corners[b];
    *shape->out++ = shape->corners[c];
}

static double turn_at(const ring_corner *ring, uint32_t corner) {
    return turn(ring[ring[corner].before].at, ring[corner].at, ring[ring[corner].after].at);
}

static bool is_ear(const ring_corner *ring, uint32_t corner) {
    uint32_t before = ring[corner].before, after = ring[corner].after;
    flat_point a = ring[before].at, b = ring[corner].at, c = ring[after].at;
    if (!(turn(a, b, c) > 0))
        return false;
    for (uint32_t other = ring[after].after; other != before; other = ring[other].after) {
        flat_point p = ring[other].at;
        if (turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !same_point(p, a) && !same_point(p, b) &&
            !same_point(p, c))
            return false;
    }
    return true;
}

/// Corners that do not turn go first: the tip of a spike without width would make false ears of its neighbours.
/// Returns UINT32_MAX if no corner can go.
static uint32_t pick_corner(const ring_corner *ring, uint32_t start) {
    uint32_t ear = UINT32_MAX, corner = start;
    do {
        if (turn_at(ring, corner) == 0)
            return corner;
        if (ear == UINT32_MAX && ring[corner].ear)
            ear = corner;
        corner = ring[corner].after;
    } while (corner != start);
    return ear;
}

static void mark_ears(ring_corner *ring, uint32_t start) {
    uint32_t corner = start;
    do {
        ring[corner].ear = is_ear(ring, corner);
        corner = ring[corner].after;
    } while (corner != start);
}

static void clip_ears(polygon *shape, ring_corner *ring) {
    uint32_t count = shape->count, start = 0;
    for (uint32_t corner = 0; corner < count; corner++)
        ring[corner] = (ring_corner){flatten(shape, corner), (corner + count - 1) % count, (corner + 1) % count, false};
    // Clipping changes only the two neighbours, except where the outline touches itself; so a few fresh looks do.
    for (int looks = 0; count > 3 && looks < 16;) {
        uint32_t corner = pick_corner(ring, start);
        if (corner == UINT32_MAX) {
            mark_ears(ring, start);
            looks++;
            continue;
        }
        uint32_t before = ring[corner].before, after = ring[corner].after;
        emit(shape, before, corner, after);
        ring[before].after = after;
        ring[after].before = before;
        ring[before].ear = is_ear(ring, before);
        ring[after].ear = is_ear(ring, after);
        start = ring[after].after;
        count--;
    }
    // One triangle is left, or else an outline that crosses itself and so has no inside to be true to.
    for (uint32_t corner = ring[start].after; ring[corner].after != start; corner = ring[corner].after)
        emit(shape, start, corner, ring[corner].after);
}

bool vxsi_polygon_cut(vxsi_import *import, const vxs_mesh *vertices, const uint32_t *corners, uint32_t count,
                      vxsi_list *indices) {
    for (uint32_t corner = 0; corner < count; corner++)
        if (corners[corner] >= vertices->vertex_count)
            return vxsi_import_fail(import, VXS_CORRUPT,
                                    "a face uses vertex %u, but there are only %u; export it again", corners[corner],
                                    vertices->vertex_count);
    if (count < 3)
        return true;
    uint32_t *out = vxsi_import_extend(import, indices, 3 * (size_t)(count - 2), sizeof *out);
    if (!out)
        return false;
    if (count == 3) {
        memcpy(out, corners, 3 * sizeof *out);
        return true;
    }
    polygon shape = {.positions = vertices->positions64, .corners = corners, .count = count, .out = out};
    choose_plane(&shape);
    if (is_fan(&shape)) {
        for (uint32_t corner = 2; corner < count; corner++)
            emit(&shape, 0, corner - 1, corner);
    } else {
        if (count > VXSI_MOST_CONCAVE_CORNERS)
            return vxsi_import_fail(import, VXS_TOO_LARGE,
                                    "a concave face has %u corners, and the most is %d; triangulate it when exporting",
                                    count, VXSI_MOST_CONCAVE_CORNERS);
        ring_corner *ring = calloc(count, sizeof *ring);
        if (!ring)
            return vxsi_import_no_memory(import);
        clip_ears(&shape, ring);
        free(ring);
    }
    indices->count = (size_t)(shape.out - (uint32_t *)indices->items);
    return true;
}
