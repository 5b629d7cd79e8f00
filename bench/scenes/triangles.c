#include "scenes/triangles.h"

#include <stdlib.h>

#include "harness/support.h"

uint32_t triangles_add_vertex(triangles *mesh, vxs_point at) {
    if (mesh->vertex_count == mesh->vertex_capacity) {
        mesh->vertex_capacity = 2 * mesh->vertex_capacity + 1024;
        mesh->positions = resize(mesh->positions, mesh->vertex_capacity, 3 * sizeof(float));
    }
    float *position = mesh->positions + 3 * mesh->vertex_count;
    position[0] = (float)at.x;
    position[1] = (float)at.y;
    position[2] = (float)at.z;
    return (uint32_t)mesh->vertex_count++;
}

void triangles_add(triangles *mesh, uint32_t a, uint32_t b, uint32_t c) {
    if (mesh->count == mesh->capacity) {
        mesh->capacity = 2 * mesh->capacity + 1024;
        mesh->indices = resize(mesh->indices, mesh->capacity, 3 * sizeof(uint32_t));
    }
    uint32_t *corners = mesh->indices + 3 * mesh->count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

void triangles_add_quad(triangles *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    triangles_add(mesh, a, b, c);
    triangles_add(mesh, a, c, d);
}

void triangles_add_prism(triangles *mesh, const vxs_point top[4], double depth, bool closed) {
    uint32_t upper[4], lower[4];
    for (int i = 0; i < 4; i++) {
        upper[i] = triangles_add_vertex(mesh, top[i]);
        lower[i] = triangles_add_vertex(mesh, (vxs_point){top[i].x, top[i].y - depth, top[i].z});
    }
    for (int i = 0; i < 4; i++)
        triangles_add_quad(mesh, upper[i], lower[i], lower[(i + 1) % 4], upper[(i + 1) % 4]);
    if (closed) {
        triangles_add_quad(mesh, upper[0], upper[1], upper[2], upper[3]);
        triangles_add_quad(mesh, lower[3], lower[2], lower[1], lower[0]);
    }
}

void triangles_free(triangles *mesh) {
    free(mesh->positions);
    free(mesh->indices);
    *mesh = (triangles){0};
}
