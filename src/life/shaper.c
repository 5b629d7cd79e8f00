#include "life/shaper.h"

#include "base/mix.h"
#include "base/trig.h"

#include <math.h>

vxsi_paint vxsi_paint_of(const uint8_t colour[3], double emission) {
    return (vxsi_paint){colour[0], colour[1], colour[2], emission};
}

vxsi_paint vxsi_paint_mix(vxsi_paint from, vxsi_paint to, double share) {
    share = fmin(fmax(share, 0), 1);
    return (vxsi_paint){from.red + share * (to.red - from.red), from.green + share * (to.green - from.green),
                        from.blue + share * (to.blue - from.blue),
                        from.emission + share * (to.emission - from.emission)};
}

vxsi_paint vxsi_paint_shade(vxsi_paint paint, double brightness) {
    return (vxsi_paint){paint.red * brightness, paint.green * brightness, paint.blue * brightness, paint.emission};
}

double vxsi_shaper_draw(const vxsi_shaper *shaper, uint32_t key, double least, double most) {
    return least + (most - least) * (double)(vxsi_hash_mix(shaper->seed, key) >> 40) * 0x1p-24;
}

vxs_point vxsi_polar(double turns, double out, double up) {
    const vxsi_turn turn = vxsi_turn_from_degrees(360 * turns);
    return (vxs_point){out * vxsi_turn_sine(turn) / VXSI_TRIG_ONE, up, out * vxsi_turn_cosine(turn) / VXSI_TRIG_ONE};
}

/// From -1 to 1, for one detail of the shape that is begun.
static double stray(const vxsi_shaper *shaper, uint32_t detail) {
    return vxsi_shaper_draw(shaper, (shaper->count + 1) << 16 | detail, -1, 1);
}

static uint8_t to_byte(double value) {
    return (uint8_t)fmin(fmax(value + 0.5, 0), UINT8_MAX);
}

static int8_t to_signed(double share) {
    return (int8_t)(to_byte(fmin(fmax(share, -1), 1) * 127 + 128) - 128);
}

static vxs_point cross_of(vxs_point a, vxs_point b, vxs_point c) {
    return vxsi_point_cross(vxsi_point_less(b, a), vxsi_point_less(c, a));
}

void vxsi_shape_triangle(vxsi_shaper *shaper, vxsi_knot a, vxsi_knot b, vxsi_knot c) {
    const vxs_point cross = cross_of(a.at, b.at, c.at);
    if (vxsi_point_length(cross) < 1e-12 || shaper->count + 3 > VXS_MODEL_VERTICES_MAX)
        return;
    const vxs_point normal =
        vxsi_point_unit(vxsi_point_add(vxsi_point_unit(cross), (vxs_point){0, shaper->skyward, 0}));
    const double brightness = 1 + shaper->mottle * stray(shaper, 0);
    const vxsi_knot knots[3] = {a, b, c};
    for (int corner = 0; corner < 3; corner++) {
        const vxs_point unscaled = knots[corner].at, at = vxsi_point_times(unscaled, shaper->scale);
        const vxsi_paint paint = vxsi_paint_shade(knots[corner].paint, brightness);
        const double height = fmax(unscaled.y, 0);
        shaper->vertices[shaper->count++] =
            (vxs_model_vertex){{(float)at.x, (float)at.y, (float)at.z},
                               {to_signed(normal.x), to_signed(normal.y), to_signed(normal.z)},
                               to_signed(shaper->sway + shaper->bend * height * height),
                               {to_byte(paint.red), to_byte(paint.green), to_byte(paint.blue)},
                               to_byte(paint.emission * UINT8_MAX)};
    }
}

static void shape_quad(vxsi_shaper *shaper, vxsi_knot a, vxsi_knot b, vxsi_knot c, vxsi_knot d) {
    vxsi_shape_triangle(shaper, a, b, c);
    vxsi_shape_triangle(shaper, a, c, d);
}

/// The way that a tube runs at a ring. Where it only widens, it keeps its `last` way.
static vxs_point way_at(const vxsi_ring *rings, size_t count, size_t index, vxs_point last) {
    const vxs_point way = vxsi_point_less(rings[index + (index + 1 < count)].centre, rings[index - (index > 0)].centre);
    return vxsi_point_length(way) > 1e-9 ? vxsi_point_unit(way) : last;
}

static void place_ring(const vxsi_shaper *shaper, vxsi_tube tube, const vxsi_ring *ring, const vxs_tangents *frame,
                       vxsi_knot *knots) {
    for (uint32_t side = 0; side < tube.sides; side++) {
        const double radius =
            ring->radius * (1 - (side & 1) * ring->notch) * (1 + tube.rough * stray(shaper, side + 1));
        const double droop = side & 1 ? 0 : ring->droop * (1 + 2 * tube.rough * stray(shaper, side + 32));
        const vxs_point flat = vxsi_polar(tube.turn + (double)side / tube.sides, radius, 0);
        const vxs_point out =
            vxsi_point_add(vxsi_point_times(frame->right, flat.x), vxsi_point_times(frame->back, flat.z));
        knots[side] = (vxsi_knot){vxsi_point_add(ring->centre, (vxs_point){out.x, out.y - droop, out.z}),
                                  vxsi_paint_shade(ring->paint, 1 - (side & 1) * fmin(ring->notch, 0.22))};
    }
}

void vxsi_shape_tube(vxsi_shaper *shaper, vxsi_tube tube, const vxsi_ring *rings, size_t count) {
    vxs_tangents frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vxsi_knot knots[2][VXSI_SIDES_MOST];
    for (size_t index = 0; index < count; index++) {
        if (!tube.is_level)
            frame = vxs_planet_find_tangents(way_at(rings, count, index, frame.up), &frame);
        vxsi_knot *near = knots[~index & 1], *far = knots[index & 1];
        place_ring(shaper, tube, &rings[index], &frame, far);
        for (uint32_t side = 0; index && tube.is_banded && side < tube.sides; side++)
            near[side].paint = far[side].paint;
        for (uint32_t side = 0; index && side < tube.sides; side++) {
            const uint32_t next = (side + 1) % tube.sides;
            if (side & 1)
                shape_quad(shaper, near[side], near[next], far[next], far[side]);
            else
                shape_quad(shaper, near[next], far[next], far[side], near[side]);
        }
    }
}

void vxsi_shape_rod(vxsi_shaper *shaper, uint32_t sides, vxsi_ring from, vxsi_ring to) {
    VXSI_SHAPE_TUBE(shaper, (vxsi_tube){.sides = sides}, vxsi_ring_at(from.centre, 0, from.paint), from, to,
                    vxsi_ring_at(to.centre, 0, to.paint));
}

/// The faces that share a corner find the same knot for it.
static vxsi_knot blob_knot(const vxsi_shaper *shaper, const vxsi_blob *blob, vxs_point way) {
    const uint32_t name = (uint32_t)(int32_t)(4096 + 211 * way.x + 733 * way.y + 1931 * way.z);
    double out = 1 + blob->rough * stray(shaper, name);
    for (uint32_t cut = 0; cut < blob->cuts; cut++) {
        const vxs_point facing = vxsi_polar(0.382 * cut + 0.1 * stray(shaper, cut), 1, 0.5 + stray(shaper, cut + 32));
        const double toward = cut ? vxsi_point_dot(way, vxsi_point_unit(facing)) : way.y;
        const double depth = 0.72 + 0.12 * stray(shaper, cut + 64);
        out = out * toward > depth ? depth / toward : out;
    }
    const vxs_point offset = {way.x * out * blob->radii.x, way.y * out * blob->radii.y, way.z * out * blob->radii.z};
    return (vxsi_knot){vxsi_point_add(blob->centre, offset),
                       vxsi_paint_mix(blob->under, blob->over, 0.5 + 0.55 * way.y)};
}

/// `begun` is the shaper as it was before the blob.
static void blob_face(vxsi_shaper *shaper, const vxsi_shaper *begun, const vxsi_blob *blob, const vxs_point ways[3]) {
    vxsi_knot knots[3];
    for (int corner = 0; corner < 3; corner++)
        knots[corner] = blob_knot(begun, blob, ways[corner]);
    if (blob->top_from > 0 && vxsi_point_unit(cross_of(knots[0].at, knots[1].at, knots[2].at)).y > blob->top_from)
        knots[0].paint = knots[1].paint = knots[2].paint = blob->top;
    vxsi_shape_triangle(shaper, knots[0], knots[1], knots[2]);
}

/// One face of an octahedron or an icosahedron that stands on a corner.
static void solid_face(uint32_t faces, uint32_t face, double turn, vxs_point ways[3]) {
    const uint32_t sides = faces == 8 ? 4 : 5, side = face % sides, band = face / sides;
    const double sign = band & 1 ? -1 : 1, up = faces == 8 ? 0 : 0.4472135954999579 * sign, out = sqrt(1 - up * up);
    const uint32_t first = 2 * side + (faces != 8 && band & 1);
    const vxs_point left = vxsi_polar(turn + 0.5 * (first % (2 * sides)) / sides, out, up);
    const vxs_point right = vxsi_polar(turn + 0.5 * ((first + 2) % (2 * sides)) / sides, out, up);
    const bool is_apex_above = band == 0 || band == 3;
    ways[0] = is_apex_above ? left : right, ways[1] = is_apex_above ? right : left;
    ways[2] =
        band < 2 ? (vxs_point){0, sign, 0} : vxsi_polar(turn + 0.5 * ((first + 1) % (2 * sides)) / sides, out, -up);
}

void vxsi_shape_blob(vxsi_shaper *shaper, vxsi_blob blob) {
    const vxsi_shaper begun = *shaper;
    const uint32_t faces = blob.faces > 20 ? blob.faces / 4 : blob.faces;
    for (uint32_t face = 0; face < faces; face++) {
        vxs_point ways[3], halves[3];
        solid_face(faces, face, blob.rough > 0 ? stray(&begun, 0) : 0, ways);
        if (faces == blob.faces) {
            blob_face(shaper, &begun, &blob, ways);
            continue;
        }
        for (int corner = 0; corner < 3; corner++)
            halves[corner] = vxsi_point_unit(vxsi_point_add(ways[corner], ways[(corner + 1) % 3]));
        blob_face(shaper, &begun, &blob, halves);
        for (int corner = 0; corner < 3; corner++)
            blob_face(shaper, &begun, &blob, (vxs_point[3]){ways[corner], halves[corner], halves[(corner + 2) % 3]});
    }
}

void vxsi_shape_bead(vxsi_shaper *shaper, vxs_point centre, double radius, uint32_t faces, vxsi_paint paint) {
    vxsi_shape_blob(shaper, (vxsi_blob){centre, {radius, radius, radius}, faces, .under = paint, .over = paint});
}

static void both_sides(vxsi_shaper *shaper, vxsi_knot a, vxsi_knot b, vxsi_knot c) {
    vxsi_shape_triangle(shaper, a, b, c);
    vxsi_shape_triangle(shaper, a, c, b);
}

static vxsi_knot rib_at(const vxsi_frond *frond, double share) {
    const vxs_point along = vxsi_polar(frond->turn, frond->reach * share, (frond->rise - frond->fall * share) * share);
    return (vxsi_knot){vxsi_point_add(frond->root, along), vxsi_paint_mix(frond->inner, frond->outer, share)};
}

// Each stretch of the rib bears a pointed leaflet on either side, which sweeps toward the tip.
void vxsi_shape_frond(vxsi_shaper *shaper, vxsi_frond frond) {
    const double step = 1.0 / frond.stretches;
    for (uint32_t stretch = 0; stretch < frond.stretches; stretch++) {
        const double share = (stretch + 0.5) * step,
                     width = frond.width * (0.3 + 5 * share * (1 - share) * (1 - share));
        for (int side = -1; side <= 1; side += 2) {
            vxsi_knot point = rib_at(&frond, (stretch + (stretch + 1 < frond.stretches ? 0.95 : 0.3)) * step);
            point.at = vxsi_point_add(point.at, vxsi_polar(frond.turn + 0.25 * side, width, -frond.fold * width));
            both_sides(shaper, rib_at(&frond, fmax(stretch - 0.7, 0) * step), rib_at(&frond, (stretch + 1) * step),
                       point);
        }
    }
}

void vxsi_shape_slab(vxsi_shaper *shaper, const vxs_point low[4], const vxs_point high[4], vxsi_paint under,
                     vxsi_paint over) {
    vxsi_knot lows[4], highs[4];
    for (int corner = 0; corner < 4; corner++)
        lows[corner] = (vxsi_knot){low[corner], under}, highs[corner] = (vxsi_knot){high[corner], over};
    shape_quad(shaper, lows[3], lows[2], lows[1], lows[0]);
    shape_quad(shaper, highs[0], highs[1], highs[2], highs[3]);
    for (int corner = 0; corner < 4; corner++)
        shape_quad(shaper, lows[corner], lows[(corner + 1) % 4], highs[(corner + 1) % 4], highs[corner]);
}

void vxsi_shape_box(vxsi_shaper *shaper, vxs_point least, vxs_point most, vxsi_paint paint) {
    vxs_point low[4], high[4];
    for (int corner = 0; corner < 4; corner++) {
        high[corner] = low[corner] = (vxs_point){corner < 2 ? least.x : most.x, least.y, corner % 3 ? most.z : least.z};
        high[corner].y = most.y;
    }
    vxsi_shape_slab(shaper, low, high, paint, paint);
}
