#include "scenes/alps.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "harness/support.h"
#include "scenes/triangles.h"
#include "voxspan/host.h"

enum { PLACINGS = 20000 };
static const double side = 8000, highest = 4810, turn = 6.283185307179586;

static FILE *create(const char *folder, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    if (!file)
        die("cannot write %s", path);
    return file;
}

static void finish(FILE *file) {
    if (ferror(file) | fclose(file))
        die("cannot write the scene; is the disk full?");
}

static void write_mesh(const char *folder, const char *name, triangles mesh) {
    FILE *file = create(folder, name);
    for (const float *at = mesh.positions; at < mesh.positions + 3 * mesh.vertex_count; at += 3)
        fprintf(file, "v %g %g %g\n", at[0], at[1], at[2]);
    for (const uint32_t *at = mesh.indices; at < mesh.indices + 3 * mesh.count; at += 3)
        fprintf(file, "f %u %u %u\n", at[0] + 1, at[1] + 1, at[2] + 1);
    finish(file);
    triangles_free(&mesh);
}

/// Its top runs from `near` at z0 to `far` at z1.
static void add_slab(triangles *mesh, double x0, double z0, double x1, double z1, double near, double far,
                     double depth) {
    triangles_add_prism(mesh, (vxs_point[]){{x0, near, z0}, {x0, far, z1}, {x1, far, z1}, {x1, near, z0}}, depth, true);
}

/// Two storeys on a foundation, with stairs, a pitched roof, and a door and two windows in each long wall.
static triangles make_house(void) {
    triangles mesh = {0};
    add_slab(&mesh, -5, -4, 5, 4, 0, 0, 6);
    add_slab(&mesh, -5, -4, 2.5, 4, 3, 3, 0.2);
    for (int step = 1; step <= 12; step++)
        add_slab(&mesh, 2.5, 0.4 * step - 3, 4.7, 0.4 * step - 2.6, 0.25 * step, 0.25 * step, 0.25 * step);
    for (int sign = -1; sign <= 1; sign += 2) {
        const double x = 4.85 * sign, z = 3.85 * sign;
        add_slab(&mesh, x - 0.15, -4, x + 0.15, 4, 6, 6, 6);
        add_slab(&mesh, -5, z - 0.15, 5, z + 0.15, 6, 6, 3.6);
        for (int pier = 0; pier < 4; pier++)
            add_slab(&mesh, 3 * pier - 5, z - 0.15, 3 * pier - 4, z + 0.15, 2.4, 2.4, 2.4);
        add_slab(&mesh, 3 * sign - 1, -4, 3 * sign + 1, -3.7, 1, 1, 1);
        add_slab(&mesh, 3 * sign - 1, 3.7, 3 * sign + 1, 4, 1, 1, 1);
    }
    add_slab(&mesh, -5.5, -4.5, 5.5, 0, 6, 9, 0.3);
    add_slab(&mesh, -5.5, 0, 5.5, 4.5, 9, 6, 0.3);
    return mesh;
}

/// A closed ball, whose inside has to be filled.
static triangles make_boulder(void) {
    enum { RINGS = 8, SIDES = 16 };
    triangles mesh = {0};
    for (uint32_t ring = 0; ring <= RINGS; ring++)
        for (uint32_t corner = 0; corner < SIDES; corner++) {
            const double angle = turn * corner / SIDES, rise = turn * ring / RINGS / 2, reach = 3 * sin(rise);
            const uint32_t here =
                triangles_add_vertex(&mesh, (vxs_point){reach * cos(angle), -2.5 * cos(rise), -reach * sin(angle)});
            const uint32_t next = ring * SIDES + (corner + 1) % SIDES;
            if (ring > 0)
                triangles_add_quad(&mesh, here - SIDES, next - SIDES, next, here);
        }
    return mesh;
}

static double ground_at(const vxs_heightmap *map, size_t column, size_t row) {
    return highest * map->samples[row * map->columns + column] / UINT16_MAX;
}

static void print_placings(FILE *file, const vxs_heightmap *map, double shift) {
    const double spacing = side / (map->columns - 1);
    rng random = {8};
    for (int index = 0; index < PLACINGS; index++) {
        const size_t column = 1 + random_index(&random, map->columns - 2),
                     row = 1 + random_index(&random, map->rows - 2);
        fprintf(file, "%s\n{\"file\": \"%s.obj\", \"yaw\": %.1f, \"translate\": [%.2f, %.2f, %.2f]}", index ? "," : "",
                index % 2 ? "boulder" : "house", random_real(&random, 0, 360),
                spacing * (double)column + (index ? 0 : shift), ground_at(map, column, row) + 1, spacing * (double)row);
    }
}

void write_alps(const char *folder, const char *heightmap, double shift) {
    vxs_heightmap map = {0};
    vxs_error error;
    require_ok(vxs_heightmap_read(heightmap, NULL, &map, &error), &error);
    write_mesh(folder, "house.obj", make_house());
    write_mesh(folder, "boulder.obj", make_boulder());
    FILE *file = create(folder, "alps.json");
    fprintf(file,
            "{\"cell\": %g, \"spawns\": [[1, %g, 1]],\n"
            "\"heightmaps\": [{\"file\": \"alps.png\", \"spacing\": %.17g, \"heights\": [0, %g]}],\n\"meshes\": [",
            CELL, ground_at(&map, 0, 0) + 10, side / (map.columns - 1), highest);
    print_placings(file, &map, shift);
    fputs("]}\n", file);
    finish(file);
    vxs_heightmap_release(&map);
}
