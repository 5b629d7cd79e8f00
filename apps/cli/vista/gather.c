// Collects the ground and the props of the whole planet as batches.
#include "cli/vista/scene.h"

#include <stdlib.h>
#include <string.h>

#define FAR_SAMPLES 20 // A prop that is lower than this in the frame has its far model.

typedef struct model {
    vxs_model_info info;
    vxs_model_vertex *vertices; ///< NULL until it is needed.
} model;

typedef struct model_shelf {
    model models[VXS_MODELS][VXS_MODEL_FAR + 1];
    uint32_t in_order[VXS_MODEL_VERTICES_MAX]; ///< The indices of them all.
} model_shelf;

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

static vxs_point point_from_fixed(const int32_t position[3]) {
    const double metre = VXS_PLANET_METRE;
    return (vxs_point){position[0] / metre, position[1] / metre, position[2] / metre};
}

static bool add_ground(scene *self, const vxs_tract *tract) {
    if (!tract->index_count)
        return true;
    ground_vertex *vertices = malloc(tract->vertex_count * sizeof *vertices + tract->index_count * sizeof(uint32_t));
    if (!vertices)
        return false;
    for (uint32_t index = 0; index < tract->vertex_count; index++) {
        const vxs_ground_vertex *from = &tract->vertices[index];
        const vec at = vec_between(self->eye, point_from_fixed(from->position));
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

static const model *fetch_model(scene *self, uint32_t number, vxs_model_use use) {
    model *own = &self->models->models[number][use];
    if (!own->vertices) {
        own->vertices = malloc(VXS_MODEL_VERTICES_MAX * sizeof *own->vertices);
        if (!own->vertices)
            return NULL;
        own->info = vxs_planet_make_model(self->planet, number, use, own->vertices);
    }
    return own;
}

static bool add_prop(scene *self, const vxs_prop *prop) {
    const vxs_point foot = point_from_fixed(prop->position);
    const vec origin = vec_between(self->eye, foot);
    // A still picture has no need to fade, but shrinking hides where a layer ends.
    const float distance = length(origin), reach = self->detail / 64;
    const float scale = prop->scale * sqrtf(vxs_prop_get_look(prop, 1, distance / greater(reach, 1)).fade);
    const model *shape = fetch_model(self, prop->model, VXS_MODEL_FAR);
    if (shape && shape->info.height * scale * self->frame.lens.scale > FAR_SAMPLES * distance)
        shape = fetch_model(self, prop->model, VXS_MODEL_NEAR);
    if (!shape)
        return false;
    const vxs_tangents frame = vxs_planet_find_tangents(foot, NULL);
    const vec up = vec_from(frame.up), ahead = camera_find_direction(&frame, 180 - prop->yaw, 0);
    const float height = shape->info.height * scale, radius = shape->info.radius * scale;
    const float rise = -dot(origin, up);
    const bool holds_eye = rise > 0 && rise < height + 1 && length(origin + up * rise) < 1.5f * radius;
    // Out of sight, it matters only for the shadow that it casts.
    const lens *view = &self->frame.lens;
    const bool matters =
        lens_may_show(view, origin - self->sun * (1.5f * height), 2.5f * height + radius, 0, (int)view->height);
    if (scale == 0 || !matters || (holds_eye && prop->model < VXS_MODEL_BUILDINGS))
        return true;
    return add_batch(self, &(batch){
                               .origin = origin,
                               .axes = {cross(up, ahead) * scale, up * scale, ahead * scale},
                               .centre = origin,
                               .radius = 1.5f * (height + radius),
                               .vertices = shape->vertices,
                               .indices = self->models->in_order,
                               .stride = sizeof *shape->vertices,
                               .vertex_count = shape->info.vertex_count,
                               .index_count = shape->info.vertex_count,
                               .beacon = shape->info.beacon,
                               .is_prop = true,
                           });
}

static bool add_tract(void *user, const vxs_tract *tract) {
    scene *self = user;
    self->lacks_memory = !add_ground(self, tract);
    for (uint32_t index = 0; !self->lacks_memory && index < tract->prop_count; index++)
        self->lacks_memory = !add_prop(self, &tract->props[index]);
    return !self->lacks_memory;
}

/// From afar the whole planet has one level, which can be fine. Near the ground each level adds its tracts.
static float choose_detail(const scene *self) {
    const float pixels = self->frame.lens.scale / self->options->samples;
    const bool is_afar = self->options->view.height > self->def->radius / 2;
    return is_afar ? clamp(pixels / 1.5f, 64, 1024) : clamp(pixels / 6, 64, 192);
}

vxs_status gather_meshes(scene *self, vxs_progress progress) {
    self->models = calloc(1, sizeof *self->models);
    if (!self->models)
        return VXS_NO_MEMORY;
    for (uint32_t index = 0; index < VXS_MODEL_VERTICES_MAX; index++)
        self->models->in_order[index] = index;
    self->detail = self->options->detail > 0 ? (float)self->options->detail : choose_detail(self);
    const vxs_planet_mesh_options meshing = {sizeof meshing, self->options->is_bare ? 0 : VXS_TRACT_PROPS,
                                             .detail = self->detail};
    vxs_runtime runtime = *self->runtime;
    runtime.progress = progress;
    const vxs_status status = vxs_planet_mesh(self->planet, self->eye, &meshing, &runtime, add_tract, self, NULL);
    return self->lacks_memory ? VXS_NO_MEMORY : status;
}

void gather_release(scene *self) {
    for (uint32_t index = 0; index < self->batch_count; index++)
        if (!self->batches[index].is_prop)
            free((void *)self->batches[index].vertices);
    free(self->batches);
    for (int number = 0; self->models && number < VXS_MODELS; number++)
        for (int use = 0; use <= VXS_MODEL_FAR; use++)
            free(self->models->models[number][use].vertices);
    free(self->models);
}
