#include "studio/triangles.h"

#include <stdlib.h>
#include <string.h>

typedef struct head {
    uint32_t version, zero, vertex_count, index_count;
    double origin[3];
} head;

typedef struct packer {
    head head;
    blob *out;
    uint32_t *indices;
    /// For each vertex of a mesh, one more than its number in the output. Parts of a mesh share its vertices, and each
    /// takes only those that it uses.
    uint32_t *numbers;
} packer;

static void add_vertex(packer *self, const vxs_mesh *mesh, uint32_t vertex) {
    const double *at = mesh->positions64 + 3 * (size_t)vertex, *row = mesh->transform;
    float offset[3];
    for (int axis = 0; axis < 3; axis++, row += 4) {
        const double placed = row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3];
        if (!self->head.vertex_count)
            self->head.origin[axis] = placed;
        offset[axis] = (float)(placed - self->head.origin[axis]);
    }
    blob_append(&self->out, offset, sizeof offset);
    self->numbers[vertex] = ++self->head.vertex_count;
}

static bool mirrors(const double *m) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
               m[2] * (m[4] * m[9] - m[5] * m[8]) <
           0;
}

static void add_mesh(packer *self, const vxs_mesh *mesh) {
    const uint32_t first = self->head.vertex_count;
    const bool is_reversed = mirrors(mesh->transform) != (mesh->reversed != 0);
    for (size_t start = 0; start < 3 * (size_t)mesh->triangle_count; start += 3) {
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = mesh->indices[start + (is_reversed ? 2 - corner : corner)];
            if (self->numbers[vertex] <= first)
                add_vertex(self, mesh, vertex);
            self->indices[self->head.index_count++] = self->numbers[vertex] - 1;
        }
    }
}

blob *triangles_pack(const vxs_geometry *geometry) {
    size_t triangles = 0, most_vertices = 0;
    for (uint32_t index = 0; index < geometry->mesh_count; index++) {
        const vxs_mesh *mesh = &geometry->meshes[index];
        triangles += mesh->triangle_count;
        most_vertices = mesh->vertex_count > most_vertices ? mesh->vertex_count : most_vertices;
    }
    if (triangles > TRIANGLES_MAX)
        return NULL;
    packer self = {{.version = 1},
                   blob_make(NULL, sizeof(head)),
                   must(calloc(3 * triangles + 1, sizeof(uint32_t))),
                   must(calloc(most_vertices + 1, sizeof(uint32_t)))};
    for (uint32_t index = 0; index < geometry->mesh_count; index++)
        add_mesh(&self, &geometry->meshes[index]);
    blob_append(&self.out, self.indices, self.head.index_count * sizeof(uint32_t));
    memcpy(self.out->bytes, &self.head, sizeof self.head);
    free(self.indices);
    free(self.numbers);
    return self.out;
}
