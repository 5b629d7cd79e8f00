#include "harness/support.h"
#include "scenes/triangles.h"
#include "voxspan/host.h"

static bool mirrors(const double *m) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
               m[2] * (m[4] * m[9] - m[5] * m[8]) <
           0;
}

static void add_mesh(triangles *all, const vxs_mesh *mesh, double scale) {
    static const double identity[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const double *transform = mesh->transform ? mesh->transform : identity;
    uint32_t first = (uint32_t)all->vertex_count;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        double local[3], placed[3];
        for (size_t axis = 0; axis < 3; axis++)
            local[axis] = mesh->positions ? mesh->positions[3 * vertex + axis] : mesh->positions64[3 * vertex + axis];
        for (size_t axis = 0; axis < 3; axis++) {
            const double *m = transform + 4 * axis;
            placed[axis] = scale * (m[0] * local[0] + m[1] * local[1] + m[2] * local[2] + m[3]);
        }
        triangles_add_vertex(all, (vxs_point){placed[0], placed[1], placed[2]});
    }
    int second = mirrors(transform) ? 2 : 1;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        uint32_t corners[3];
        for (uint32_t i = 0; i < 3; i++)
            corners[i] = first + (mesh->indices ? mesh->indices[3 * triangle + i] : 3 * triangle + i);
        triangles_add(all, corners[0], corners[second], corners[3 - second]);
    }
}

triangles read_level(const char *path, double scale) {
    vxs_mesh_file *model;
    vxs_error error;
    require_ok(vxs_mesh_file_open(path, &model, &error), &error);
    const vxs_geometry *geometry = vxs_mesh_file_get_geometry(model);
    triangles all = {0};
    for (uint32_t i = 0; i < geometry->mesh_count; i++)
        add_mesh(&all, &geometry->meshes[i], scale);
    vxs_mesh_file_destroy(model);
    return all;
}
