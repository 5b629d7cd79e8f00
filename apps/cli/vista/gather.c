#include "cli/vista/scene.h"

#include <stdlib.h>
#include <string.h>

static bool add_batch(scene *self, const batch *mesh) {
    if (self->batch_count == self->batch_capacity) {
        const uint32_t capacity = 2 * self->batch_capacity + 256;
        batch *grown = realloc(self->batches, capacity * sizeof *grown);
        if (!grown)
            return false;
        self->batches = grown;
        self->batch_capacity = capacity;
    }
    self->batches[self->batch_count++] = *mesh;
    return true;
}

static bool add_ground(scene *self, const vxs_tract *tract) {
    if (!tract->index_count)
        return true;
    ground_vertex *vertices = malloc(tract->vertex_count * sizeof *vertices + tract->index_count * sizeof(uint32_t));
    if (!vertices)
        return false;
    for (uint32_t index = 0; index < tract->vertex_count; index++) {
        const vxs_ground_vertex *from = &tract->vertices[index];
        const double metre = VXS_PLANET_METRE;
        const vec at = vec_between(
            self->eye, (vxs_point){from->position[0] / metre, from->position[1] / metre, from->position[2] / metre});
        vertices[index] = (ground_vertex){{at[0], at[1], at[2]}, {from->normal[0], from->normal[1], from->normal[2]},
                                          from->light,           {from->materials[0], from->materials[1]},
                                          from->blend,           from->tint};
    }
    const batch mesh = {
        .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        .centre = vec_between(self->eye, tract->centre),
        .radius = (float)tract->radius,
        .vertices = vertices,
        .indices = memcpy(vertices + tract->vertex_count, tract->indices, tract->index_count * sizeof(uint32_t)),
        .stride = sizeof *vertices,
        .vertex_count = tract->vertex_count,
        .index_count = tract->index_count,
    };
    if (add_batch(self, &mesh))
        return true;
    free(vertices);
    return false;
}

static bool add_tract(void *user, const vxs_tract *tract) {
    return add_ground(user, tract);
}

vxs_status gather_meshes(scene *self, vxs_progress progress) {
    const vista_options *options = self->options;
    const double suited =
        options->view.from_orbit ? fmin(options->height * 0.75, 1024) : fmin(fmax(options->height / 6.0, 48), 192);
    const vxs_planet_mesh_options meshing = {sizeof meshing, 0, options->detail ? options->detail : fmax(suited, 16)};
    vxs_runtime runtime = *self->runtime;
    runtime.progress = progress;
    return vxs_planet_mesh(self->planet, self->eye, &meshing, &runtime, add_tract, self, NULL);
}

void gather_release(scene *self) {
    for (uint32_t index = 0; index < self->batch_count; index++)
        if (!self->batches[index].is_prop)
            free((void *)self->batches[index].vertices);
    free(self->batches);
}
