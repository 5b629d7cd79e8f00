#include "support/shapes.h"

#include "support/check.h"

#include <stdlib.h>

void shapes_release(shapes *scene) {
    free(scene->corners);
    free(scene->materials);
    *scene = (shapes){0};
}

static void *resize(void *block, size_t bytes) {
    void *resized = realloc(block, bytes);
    assert_that(resized, "no memory for shapes");
    return resized;
}

void shapes_triangle(shapes *scene, vxs_point a, vxs_point b, vxs_point c) {
    if (scene->count == scene->capacity) {
        scene->capacity = 2 * scene->capacity + 16;
        scene->corners = resize(scene->corners, sizeof *scene->corners * 3 * scene->capacity);
        scene->materials = resize(scene->materials, sizeof *scene->materials * scene->capacity);
    }
    vxs_point *corners = scene->corners + (size_t)3 * scene->count;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    scene->materials[scene->count++] = scene->material;
}

void shapes_quad(shapes *scene, vxs_point a, vxs_point b, vxs_point c, vxs_point d) {
    shapes_triangle(scene, a, b, c);
    shapes_triangle(scene, a, c, d);
}

void shapes_sheet(shapes *scene, double x0, double z0, double x1, double z1, double y) {
    shapes_quad(scene, (vxs_point){x0, y, z0}, (vxs_point){x0, y, z1}, (vxs_point){x1, y, z1}, (vxs_point){x1, y, z0});
}

void shapes_fence(shapes *scene, double x0, double z0, double x1, double z1, double bottom, double top) {
    shapes_quad(scene, (vxs_point){x0, bottom, z0}, (vxs_point){x1, bottom, z1}, (vxs_point){x1, top, z1},
                (vxs_point){x0, top, z0});
}

void shapes_box(shapes *scene, double x0, double y0, double z0, double x1, double y1, double z1) {
    shapes_wedge(scene, x0, y0, z0, x1, y1, y1, z1);
}

void shapes_wedge(shapes *scene, double x0, double y0, double z0, double x1, double top0, double top1, double z1) {
    const vxs_point low[] = {{x0, y0, z0}, {x0, y0, z1}, {x1, y0, z1}, {x1, y0, z0}};
    const vxs_point high[] = {{x0, top0, z0}, {x0, top0, z1}, {x1, top1, z1}, {x1, top1, z0}};
    shapes_quad(scene, high[0], high[1], high[2], high[3]);
    shapes_quad(scene, low[3], low[2], low[1], low[0]);
    for (int side = 0; side < 4; side++)
        shapes_quad(scene, low[side], low[(side + 1) % 4], high[(side + 1) % 4], high[side]);
}

vxs_mesh shapes_mesh(const shapes *scene) {
    return (vxs_mesh){.positions64 = (const double *)scene->corners,
                      .materials = scene->materials,
                      .name = "shapes",
                      .vertex_count = 3 * scene->count,
                      .triangle_count = scene->count};
}

vxs_status shapes_bake_with(const shapes *scene, const vxs_bake_options *options, const vxs_runtime *runtime,
                            vxs_world **world, vxs_error *error) {
    static const vxs_material materials[SHAPES_MATERIALS] = {{"earth", 1}, {"lava", 2}, {"stone", 4}};
    vxs_mesh mesh = shapes_mesh(scene);
    return vxs_world_bake(&(vxs_geometry){&mesh, materials, 1, SHAPES_MATERIALS}, options, runtime, world, error);
}

vxs_world *shapes_bake(shapes *scene) {
    vxs_bake_options options = {.size = sizeof options, .cell = 0.5};
    vxs_world *world;
    vxs_error error;
    assert_that(shapes_bake_with(scene, &options, NULL, &world, &error) == VXS_OK, "%s", error.message);
    shapes_release(scene);
    return world;
}

void shapes_rubble(shapes *scene, rng *random, uint32_t count, double reach, double size) {
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        const double x = random_real(random, -reach, reach), z = random_real(random, -reach, reach);
        vxs_point corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner].x = x + random_real(random, -size, size);
            corners[corner].y = corner && triangle % 4 == 0 ? corners[0].y : random_int(random, -20, 20) * size / 10;
            corners[corner].z = z + random_real(random, -size, size);
        }
        scene->material = (uint16_t)random_int(random, 0, SHAPES_MATERIALS - 1);
        shapes_triangle(scene, corners[0], corners[1], corners[2]);
    }
}
