// Moving AI maps at 1 m a tile. Only the blocked tiles beside open ones are built, and they have no roofs,
// so that all the floor in the scene is the map's own.
#include "scenes/grid_map.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/support.h"
#include "scenes/scene.h"

grid_map grid_map_read(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        die("%s: %s", path, strerror(errno));
    char height[5], width[5];
    if (fscanf(file, "type octile height %4[0-9] width %4[0-9] map", height, width) != 2)
        die("%s is not a Moving AI map", path);
    grid_map map = {.width = (int)strtol(width, NULL, 10), .height = (int)strtol(height, NULL, 10)};
    map.tiles = allocate((size_t)map.width * map.height, 1);
    for (int i = 0; i < map.width * map.height; i++)
        if (fscanf(file, " %c", &map.tiles[i]) != 1)
            die("%s ends before its last tile", path);
    fclose(file);
    return map;
}

bool grid_map_is_open(const grid_map *map, int x, int z) {
    return x >= 0 && x < map->width && z >= 0 && z < map->height && map->tiles[z * map->width + x] == '.';
}

static bool is_near_open(const grid_map *map, int x, int z) {
    for (int i = 0; i < 9; i++)
        if (grid_map_is_open(map, x + i % 3 - 1, z + i / 3 - 1))
            return true;
    return false;
}

static void add_floor(triangles *mesh, int x, int z) {
    uint32_t first = (uint32_t)mesh->vertex_count;
    triangles_add_vertex(mesh, (vxs_point){x, 0, z});
    triangles_add_vertex(mesh, (vxs_point){x, 0, z + 1});
    triangles_add_vertex(mesh, (vxs_point){x + 1, 0, z + 1});
    triangles_add_vertex(mesh, (vxs_point){x + 1, 0, z});
    triangles_add_quad(mesh, first, first + 1, first + 2, first + 3);
}

// The two sides give a face on a grid plane to different cells, so walls stand just inside their tile.
static void add_wall(triangles *mesh, int x, int z) {
    const double height = 3, near = 0.01, far = 1 - near;
    vxs_point top[4] = {{x + near, height, z + near},
                        {x + near, height, z + far},
                        {x + far, height, z + far},
                        {x + far, height, z + near}};
    triangles_add_prism(mesh, top, height, false);
}

triangles read_grid_map(const char *path) {
    grid_map map = grid_map_read(path);
    triangles mesh = {0};
    for (int z = -1; z <= map.height; z++)
        for (int x = -1; x <= map.width; x++) {
            if (!is_near_open(&map, x, z))
                continue;
            add_floor(&mesh, x, z);
            if (!grid_map_is_open(&map, x, z))
                add_wall(&mesh, x, z);
        }
    free(map.tiles);
    return mesh;
}

vxs_world *grid_map_bake(const grid_map *map) {
    triangles mesh = {0};
    for (int tile = 0; tile < map->width * map->height; tile++)
        if (grid_map_is_open(map, tile % map->width, tile / map->width))
            add_floor(&mesh, tile % map->width, tile / map->width);
    vxs_world *world = bake_triangles_at(&mesh, 1, NULL);
    triangles_free(&mesh);
    return world;
}

/// A line has a bucket, the map's name and size, the two ends and the length.
static grid_task read_task(const char *path, char *line) {
    char *next = strstr(line, ".map");
    if (!next)
        die("%s has a line that is no scenario: %s", path, line);
    next += strlen(".map");
    int numbers[6];
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        numbers[index] = (int)strtol(next, &next, 10);
    return (grid_task){{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, strtod(next, NULL)};
}

grid_task *grid_tasks_read(const char *map_path, size_t most, size_t *count) {
    char path[PATH_MAX], line[512];
    snprintf(path, sizeof path, "%s.scen", map_path);
    FILE *file = fopen(path, "r");
    if (!file || !fgets(line, sizeof line, file))
        die("%s: %s", path, strerror(errno));
    grid_task *tasks = NULL;
    size_t all = 0;
    while (fgets(line, sizeof line, file)) {
        if (strspn(line, " \r\n") == strlen(line))
            continue;
        tasks = resize(tasks, all + 1, sizeof *tasks);
        tasks[all++] = read_task(path, line);
    }
    fclose(file);
    *count = all < most ? all : most;
    for (size_t index = 0; index < *count; index++)
        tasks[index] = tasks[index * all / *count];
    return tasks;
}
