// Modelling with a few flat-shaded solids and leaves.
#ifndef VXSI_SHAPER_H
#define VXSI_SHAPER_H

#include "base/point.h"
#include "voxspan/life.h"

typedef struct vxsi_paint {
    double red, green, blue; ///< From 0 to 255.
    double emission;         ///< From 0 to 1.
} vxsi_paint;

vxsi_paint vxsi_paint_of(const uint8_t colour[3], double emission);

/// `share` is kept within 0 and 1.
vxsi_paint vxsi_paint_mix(vxsi_paint from, vxsi_paint to, double share);

vxsi_paint vxsi_paint_shade(vxsi_paint paint, double brightness);

typedef struct vxsi_shaper {
    vxs_model_vertex *vertices;
    uint32_t count;
    uint32_t use, variant;
    uint64_t seed;
    double scale; ///< Metres to a unit of the shapes.
    vxsi_paint colour, accent, stem;
    // These hold for the shapes that follow.
    double mottle;     ///< The share by which faces differ in brightness.
    double skyward;    ///< How far normals are bent toward up, as a tuft's should be.
    double sway, bend; ///< A vertex sways by the first, and by the second times the square of its height.
} vxsi_shaper;

/// A number between two that depends only on the model and `key`, so that all uses of a model agree on it.
double vxsi_shaper_draw(const vxsi_shaper *shaper, uint32_t key, double least, double most);

/// The point `out` from the y axis and `up` along it, so many turns round from +z toward +x.
vxs_point vxsi_polar(double turns, double out, double up);

typedef struct vxsi_knot {
    vxs_point at;
    vxsi_paint paint;
} vxsi_knot;

/// One that has no area is left out.
void vxsi_shape_triangle(vxsi_shaper *shaper, vxsi_knot a, vxsi_knot b, vxsi_knot c);

typedef struct vxsi_ring {
    vxs_point centre;
    double radius; ///< 0 closes the tube.
    vxsi_paint paint;
    double notch; ///< Every second corner is drawn in by this share,
    double droop; ///< and the others hang by so much.
} vxsi_ring;

enum { VXSI_SIDES_MOST = 16 };

typedef struct vxsi_tube {
    uint32_t sides;
    double turn;    ///< Of its first corner.
    double rough;   ///< The share of a radius by which corners stray.
    bool is_level;  ///< Its rings lie level, and not across its path.
    bool is_banded; ///< A stretch has its far ring's paint throughout.
} vxsi_tube;

void vxsi_shape_tube(vxsi_shaper *shaper, vxsi_tube tube, const vxsi_ring *rings, size_t count);

#define VXSI_SHAPE_TUBE(shaper, tube, ...)                                                                             \
    vxsi_shape_tube(shaper, tube, (const vxsi_ring[]){__VA_ARGS__},                                                    \
                    sizeof((const vxsi_ring[]){__VA_ARGS__}) / sizeof(vxsi_ring))

VXSI_INLINE vxsi_ring vxsi_ring_at(vxs_point centre, double radius, vxsi_paint paint) {
    return (vxsi_ring){centre, radius, paint, 0, 0};
}

/// One round the y axis.
VXSI_INLINE vxsi_ring vxsi_ring_up(double height, double radius, vxsi_paint paint) {
    return (vxsi_ring){{0, height, 0}, radius, paint, 0, 0};
}

/// A closed tube between two rings, which may have a radius of 0.
void vxsi_shape_rod(vxsi_shaper *shaper, uint32_t sides, vxsi_ring from, vxsi_ring to);

typedef struct vxsi_blob {
    vxs_point centre, radii;
    uint32_t faces; ///< 8, 20, 32 or 80.
    double rough;   ///< The share of a radius by which corners stray.
    uint32_t cuts;  ///< Planes that flatten it, as a rock is.
    vxsi_paint under, over;
    vxsi_paint top; ///< Of the faces that look further up than `top_from`, unless that is 0.
    double top_from;
} vxsi_blob;

void vxsi_shape_blob(vxsi_shaper *shaper, vxsi_blob blob);

/// A plain blob that is as wide as it is high.
void vxsi_shape_bead(vxsi_shaper *shaper, vxs_point centre, double radius, uint32_t faces, vxsi_paint paint);

/// A leaf that arches away from its root, and is folded along its rib.
typedef struct vxsi_frond {
    vxs_point root;
    double turn, reach; ///< Where its tip is, seen from above.
    double rise, fall;  ///< At a share t of its length it is rise × t - fall × t² above its root.
    double width, fold; ///< Of each half, and how far that hangs, by its width.
    uint32_t stretches; ///< At least 2.
    vxsi_paint inner, outer;
} vxsi_frond;

void vxsi_shape_frond(vxsi_shaper *shaper, vxsi_frond frond);

/// A closed solid between two outlines of four corners. Both run counter-clockwise, seen from beyond the second.
void vxsi_shape_slab(vxsi_shaper *shaper, const vxs_point low[4], const vxs_point high[4], vxsi_paint under,
                     vxsi_paint over);

void vxsi_shape_box(vxsi_shaper *shaper, vxs_point least, vxs_point most, vxsi_paint paint);

#endif
