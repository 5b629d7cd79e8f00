// Finds the nearest triangle at each sample of a picture. Shading comes later, once for each sample.
#ifndef CLI_VISTA_RASTER_H
#define CLI_VISTA_RASTER_H

#include "cli/vista/vec.h"

/// A mesh, placed. Its vertices may be of any type that starts with three floats.
typedef struct batch {
    vec origin, axes[3];
    vec centre; ///< Of a ball round it as it is placed.
    float radius;
    const void *vertices;
    const uint32_t *indices;
    uint32_t stride, vertex_count, index_count;
    float beacon; ///< As in `vxs_model_info`.
    bool is_prop;
} batch;

/// It stands at the origin, unless it is parallel.
typedef struct lens {
    vec right, up, forward;
    vec centre;  ///< What a parallel lens looks at.
    float scale; ///< Samples for a metre: at a distance of one metre, unless it is parallel.
    uint32_t width, height;
    bool is_parallel;
} lens;

typedef struct sighting {
    uint32_t batch, first_index;
} sighting;

typedef struct raster {
    lens lens;
    /// Greater is nearer: one over the depth, or for a parallel lens the depth negated. -INFINITY where nothing is.
    float *nearness;
    sighting *sightings; ///< NULL for a parallel lens.
} raster;

static inline const void *batch_vertex(const batch *self, uint32_t index) {
    return (const char *)self->vertices + (size_t)index * self->stride;
}

static inline vec batch_turn(const batch *self, vec local) {
    return self->axes[0] * local[0] + self->axes[1] * local[1] + self->axes[2] * local[2];
}

static inline vec batch_corner(const batch *self, uint32_t index) {
    const float *at = batch_vertex(self, index);
    return self->origin + batch_turn(self, (vec){at[0], at[1], at[2]});
}

/// Samples from the left, samples from the top, and nearness.
static inline vec lens_project(const lens *self, vec at) {
    at -= self->centre;
    const float depth = dot(at, self->forward), nearness = self->is_parallel ? -depth : 1 / depth;
    const float scale = self->is_parallel ? self->scale : self->scale * nearness;
    return (vec){0.5f * self->width + dot(at, self->right) * scale, 0.5f * self->height - dot(at, self->up) * scale,
                 nearness};
}

/// The point at a depth of one metre behind the middle of a sample.
static inline vec lens_ray(const lens *self, float x, float y) {
    return self->forward +
           (self->right * (x + 0.5f - 0.5f * self->width) - self->up * (y + 0.5f - 0.5f * self->height)) / self->scale;
}

/// False if a ball is surely not in the rows from `top` to before `bottom`.
bool lens_may_show(const lens *self, vec centre, float radius, int top, int bottom);

/// Set the lens first. False if there is no memory. Call `raster_release` in either case.
bool raster_fill(raster *self, const batch *batches, uint32_t count, const vxs_jobs *jobs);
void raster_release(raster *self);

#endif
