#include "scenes/voxel_map.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/support.h"
#include "scenes/triangles.h"
#include "voxspan/bake.h"

enum { LINE_BYTES = 256, MOST_SIDE = 1024 };

static FILE *open_text(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        die("%s: %s", path, strerror(errno));
    return file;
}

/// Reads three numbers from 0 up to but not including `limits`, and returns what follows them.
static char *read_voxel(const char *path, char *text, const int *limits, int *at) {
    for (int axis = 0; axis < 3; axis++) {
        const char *start = text;
        const long number = strtol(start, &text, 10);
        if (text == start || number < 0 || number >= limits[axis])
            die("%s has a line without a voxel of the map", path);
        at[axis] = (int)number;
    }
    return text;
}

static const int any_side[] = {MOST_SIDE, MOST_SIDE, MOST_SIDE};

voxel_map voxel_map_read(const char *path) {
    FILE *file = open_text(path);
    char line[LINE_BYTES];
    voxel_map map;
    if (!fgets(line, sizeof line, file) || strncmp(line, "voxel", 5) != 0)
        die("%s is not a Moving AI voxel map", path);
    read_voxel(path, line + 5, any_side, map.size);
    map.is_solid = memset(allocate(voxel_count(&map), 1), 1, voxel_count(&map));
    for (int z = 0; z < map.size[2]; z++)
        for (int y = 0; y < map.size[1]; y++)
            memset(map.is_solid + voxel_index(&map, (int[]){0, y, z}), 0, (size_t)map.size[0]);
    for (int at[3]; fgets(line, sizeof line, file);) {
        read_voxel(path, line, map.size, at);
        map.is_solid[voxel_index(&map, at)] = 1;
    }
    fclose(file);
    return map;
}

static void add_column(triangles *mesh, int x, int z, int bottom, int top) {
    const vxs_point corners[] = {{x, top, z}, {x, top, z + 1}, {x + 1, top, z + 1}, {x + 1, top, z}};
    triangles_add_prism(mesh, corners, top - bottom, true);
}

vxs_world *voxel_map_bake(const voxel_map *map) {
    triangles mesh = {0};
    add_column(&mesh, 0, 0, -1, 0); // These two set the bounds.
    add_column(&mesh, map->size[0] - 1, map->size[2] - 1, -1, 0);
    for (int z = 0; z < map->size[2]; z++) {
        for (int x = 0; x < map->size[0]; x++) {
            for (int bottom = 0, top; bottom < map->size[1]; bottom = top + 1) {
                for (top = bottom; top < map->size[1] && map->is_solid[voxel_index(map, (int[]){x, top, z})];)
                    top++;
                if (top > bottom)
                    add_column(&mesh, x, z, bottom, top);
            }
        }
    }
    const vxs_mesh whole = {.positions = mesh.positions,
                            .indices = mesh.indices,
                            .vertex_count = (uint32_t)mesh.vertex_count,
                            .triangle_count = (uint32_t)mesh.count};
    const vxs_bake_options settings = {.size = sizeof settings, .cell = 1};
    vxs_world *world;
    vxs_error error;
    require_ok(vxs_world_bake(&(vxs_geometry){.meshes = &whole, .mesh_count = 1}, &settings, NULL, &world, &error),
               &error);
    triangles_free(&mesh);
    return world;
}

voxel_task *voxel_tasks_read(const char *path, size_t stride, size_t *count) {
    enum { HEAD_LINES = 2 };
    char name[PATH_MAX + 8], line[LINE_BYTES];
    snprintf(name, sizeof name, "%s.3dscen", path);
    FILE *file = open_text(name);
    voxel_task *tasks = NULL;
    *count = 0;
    for (size_t index = 0; fgets(line, sizeof line, file); index++) {
        if (index < HEAD_LINES || (index - HEAD_LINES) % stride)
            continue;
        tasks = resize(tasks, *count + 1, sizeof *tasks);
        voxel_task *task = &tasks[(*count)++];
        task->shortest =
            strtod(read_voxel(name, read_voxel(name, line, any_side, task->from), any_side, task->to), NULL);
    }
    fclose(file);
    return tasks;
}
