// Small geometry in metres, counter-clockwise from outside, and the worlds baked from it.
#ifndef TEST_SHAPES_H
#define TEST_SHAPES_H

#include "support/random.h"
#include "voxspan/bake.h"

enum { SHAPES_MATERIALS = 3 }; // "earth", "lava" and "stone". Material m has the flags 1 << m.

/// All zero is empty.
typedef struct shapes {
    vxs_point *corners; // Three a triangle.
    uint16_t *materials;
    uint32_t count, capacity;
    uint16_t material; // Of the triangles that are added next.
} shapes;

void shapes_release(shapes *scene);

void shapes_triangle(shapes *scene, vxs_point a, vxs_point b, vxs_point c);
void shapes_quad(shapes *scene, vxs_point a, vxs_point b, vxs_point c, vxs_point d);

/// A floor without thickness, facing up.
void shapes_sheet(shapes *scene, double x0, double z0, double x1, double z1, double y);

/// A wall without thickness.
void shapes_fence(shapes *scene, double x0, double z0, double x1, double z1, double bottom, double top);

void shapes_box(shapes *scene, double x0, double y0, double z0, double x1, double y1, double z1);

/// A block whose top runs from `top0` at x0 to `top1` at x1.
void shapes_wedge(shapes *scene, double x0, double y0, double z0, double x1, double top0, double top1, double z1);

/// Triangles of all materials within `reach` of the origin, whose corners lie up to `size` from their middles in plan.
void shapes_rubble(shapes *scene, rng *random, uint32_t count, double reach, double size);

/// Points into `scene`.
vxs_mesh shapes_mesh(const shapes *scene);

/// As vxs_world_bake.
vxs_status shapes_bake_with(const shapes *scene, const vxs_bake_options *options, const vxs_runtime *runtime,
                            vxs_world **world, vxs_error *error);

/// Bakes with cells of 0.5 m and steps of 0.01 m, or fails the test. Leaves `scene` empty.
vxs_world *shapes_bake(shapes *scene);

#endif
