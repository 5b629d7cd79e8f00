// The triangles that both sides are given, and the scenes' sources.
#ifndef BENCH_TRIANGLES_H
#define BENCH_TRIANGLES_H

#include "voxspan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// The grid and the agent of every row. Metres, and degrees for the slope.
#define CELL 0.5
#define AGENT_HEIGHT 2.0
#define AGENT_RADIUS 0.5
#define AGENT_CLIMB 0.5
#define AGENT_SLOPE 45.0

typedef struct triangles {
    float *positions;
    uint32_t *indices;
    size_t vertex_count, vertex_capacity;
    size_t count, capacity;
} triangles;

/// Returns the new vertex's index.
uint32_t triangles_add_vertex(triangles *mesh, vxs_point at);

// Corners run counter-clockwise, seen from the front.
void triangles_add(triangles *mesh, uint32_t a, uint32_t b, uint32_t c);
void triangles_add_quad(triangles *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

/// Adds the four sides under a top, down to `depth` below each of its corners, and if `closed` the top and bottom.
void triangles_add_prism(triangles *mesh, const vxs_point top[4], double depth, bool closed);

void triangles_free(triangles *mesh);

/// Rolling terrain with boxes and bridges: `area` times 1,024 m square, at the same density of objects.
triangles make_valley(double area);

/// Any mesh file that `vxs_mesh_file_open` reads, as one mesh.
triangles read_level(const char *path, double scale);

/// A Moving AI map, as walls on a floor.
triangles read_grid_map(const char *path);

#ifdef __cplusplus
}
#endif
#endif
