#include "cli/vista/raster.h"

#include <stdlib.h>

enum { BANDS = 16 }; // Each job fills a band of rows.

#define NEAREST_DEPTH 0.05f

typedef struct raster_job {
    raster *target;
    const batch *batches;
    uint32_t count, most_vertices;
    vec *scratch; ///< For each worker, a batch's projected vertices.
} raster_job;

typedef struct band {
    raster *target;
    int top, bottom; ///< Its first row, and the one after its last.
    sighting drawing;
} band;

/// An edge's side is worked out from its ends alone, exactly negated for its other triangle, so no sample slips
/// between.
typedef struct edge {
    double per_x, per_y, offset;
} edge;

static edge edge_between(vec from, vec to) {
    return (edge){(double)to[1] - from[1], (double)from[0] - to[0], (double)to[0] * from[1] - (double)from[0] * to[1]};
}

/// The first sample whose middle is past `at`.
static int sample_after(float at, int low, int high) {
    return (int)(clamp(at, (float)low, (float)high) + 0.5f);
}

/// Only its front shows, from which it runs counter-clockwise.
static void fill_triangle(const band *self, vec a, vec b, vec c) {
    raster *target = self->target;
    const int width = (int)target->lens.width;
    if ((b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]))
        return;
    const int top = sample_after(lesser(a[1], lesser(b[1], c[1])) - 0.002f, self->top, self->bottom);
    const int bottom = sample_after(greater(a[1], greater(b[1], c[1])), self->top, self->bottom);
    if (top == bottom)
        return;
    const int left = sample_after(lesser(a[0], lesser(b[0], c[0])) - 0.002f, 0, width);
    const int right = sample_after(greater(a[0], greater(b[0], c[0])), 0, width);
    const edge edges[3] = {edge_between(b, c), edge_between(c, a), edge_between(a, b)};
    const double area = edges[0].offset + edges[1].offset + edges[2].offset;
    if (left == right || area == 0)
        return;
    const double per_area = 1 / area;
    for (int y = top; y < bottom; y++) {
        double starts[3];
        for (int side = 0; side < 3; side++)
            starts[side] = edges[side].per_y * (y + 0.5) + edges[side].offset;
        bool has_entered = false;
        for (int x = left; x < right; x++) {
            const double of_a = (edges[0].per_x * (x + 0.5) + starts[0]) * per_area;
            const double of_b = (edges[1].per_x * (x + 0.5) + starts[1]) * per_area;
            const double of_c = (edges[2].per_x * (x + 0.5) + starts[2]) * per_area;
            if (of_a < 0 || of_b < 0 || of_c < 0) {
                if (has_entered)
                    break;
                continue;
            }
            has_entered = true;
            const float nearness = (float)(of_a * a[2] + of_b * b[2] + of_c * c[2]);
            const size_t sample = (size_t)y * width + x;
            if (nearness > target->nearness[sample]) {
                target->nearness[sample] = nearness;
                if (target->sightings)
                    target->sightings[sample] = self->drawing;
            }
        }
    }
}

/// For a triangle that reaches behind the eye.
static void clip_triangle(const band *self, const batch *mesh, const uint32_t indices[3]) {
    const lens *view = &self->target->lens;
    vec kept[4];
    int count = 0;
    for (int corner = 0; corner < 3; corner++) {
        const vec from = batch_corner(mesh, indices[corner]), to = batch_corner(mesh, indices[(corner + 1) % 3]);
        const float before = dot(from, view->forward) - NEAREST_DEPTH, after = dot(to, view->forward) - NEAREST_DEPTH;
        if (before >= 0)
            kept[count++] = lens_project(view, from);
        if ((before >= 0) != (after >= 0))
            kept[count++] = lens_project(view, (from * after - to * before) / (after - before));
    }
    for (int corner = 2; corner < count; corner++)
        fill_triangle(self, kept[0], kept[corner - 1], kept[corner]);
}

/// Whether a ball lies wholly past the line `bound` samples from the picture's middle, along `outward`.
static bool is_past(const lens *view, vec at, float radius, vec outward, float bound) {
    if (view->is_parallel)
        return dot(at, outward) - bound / view->scale > radius;
    return dot(at, unit(outward * view->scale - view->forward * bound)) > radius;
}

bool lens_may_show(const lens *self, vec centre, float radius, int top, int bottom) {
    const float middle = 0.5f * self->height, side = 0.5f * self->width;
    const vec at = centre - self->centre;
    return !is_past(self, at, radius, self->up, middle - top) &&
           !is_past(self, at, radius, -self->up, bottom - middle) && !is_past(self, at, radius, self->right, side) &&
           !is_past(self, at, radius, -self->right, side);
}

static bool may_show(const band *self, const batch *mesh) {
    const lens *view = &self->target->lens;
    const bool is_speck = view->is_parallel && mesh->radius * view->scale < 2;
    return !is_speck && lens_may_show(view, mesh->centre, mesh->radius, self->top, self->bottom);
}

static void fill_batch(band *self, const batch *mesh, vec *projected) {
    const lens *view = &self->target->lens;
    for (uint32_t index = 0; index < mesh->vertex_count; index++) {
        const vec at = batch_corner(mesh, index);
        const bool is_behind = !view->is_parallel && dot(at, view->forward) < NEAREST_DEPTH;
        projected[index] = is_behind ? (vec){0, 0, 0, 1} : lens_project(view, at);
    }
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        const uint32_t *indices = mesh->indices + first;
        const vec a = projected[indices[0]], b = projected[indices[1]], c = projected[indices[2]];
        const float behind = a[3] + b[3] + c[3];
        self->drawing.first_index = first;
        if (behind == 0)
            fill_triangle(self, a, b, c);
        else if (behind < 3)
            clip_triangle(self, mesh, indices);
    }
}

static void fill_band(void *data, uint32_t index, uint32_t worker) {
    const raster_job *job = data;
    const lens *view = &job->target->lens;
    band self = {job->target, (int)(view->height * index / BANDS), (int)(view->height * (index + 1) / BANDS), {0}};
    for (size_t sample = (size_t)self.top * view->width; sample < (size_t)self.bottom * view->width; sample++)
        job->target->nearness[sample] = -INFINITY;
    for (; self.drawing.batch < job->count; self.drawing.batch++)
        if (may_show(&self, &job->batches[self.drawing.batch]))
            fill_batch(&self, &job->batches[self.drawing.batch], job->scratch + (size_t)worker * job->most_vertices);
}

bool raster_fill(raster *self, const batch *batches, uint32_t count, const vxs_jobs *jobs) {
    raster_job job = {self, batches, count, 1, NULL};
    for (uint32_t index = 0; index < count; index++)
        if (batches[index].vertex_count > job.most_vertices)
            job.most_vertices = batches[index].vertex_count;
    const size_t samples = (size_t)self->lens.width * self->lens.height;
    self->nearness = malloc(samples * sizeof *self->nearness);
    self->sightings = self->lens.is_parallel ? NULL : malloc(samples * sizeof *self->sightings);
    job.scratch = malloc((size_t)jobs->workers * job.most_vertices * sizeof *job.scratch);
    const bool has_memory = self->nearness && (self->sightings || self->lens.is_parallel) && job.scratch;
    if (has_memory)
        jobs->run(jobs->user, fill_band, &job, BANDS);
    free(job.scratch);
    return has_memory;
}

void raster_release(raster *self) {
    free(self->nearness);
    free(self->sightings);
}
