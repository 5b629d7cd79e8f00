#include "cli/vista/scene.h"

#include <stdlib.h>

static vec shade(const scene *self, uint32_t x, uint32_t y) {
    const size_t sample = (size_t)y * self->frame.lens.width + x;
    const vec ray = lens_ray(&self->frame.lens, x, y), along = unit(ray);
    const bool from_orbit = self->options->view.from_orbit;
    if (self->frame.nearness[sample] < 0)
        return from_orbit ? grey(0)
                          : mix(self->horizon, self->zenith, ease(-0.1f, 0.5f, -dot(along, unit(self->centre))));
    const vec at = ray / self->frame.nearness[sample];
    const batch *mesh = &self->batches[self->frame.sightings[sample].batch];
    const uint32_t *indices = mesh->indices + self->frame.sightings[sample].first_index;
    vec corners[3], normal = {0}, colour = {0};
    for (int corner = 0; corner < 3; corner++)
        corners[corner] = batch_corner(mesh, indices[corner]) - at;
    const vec face = cross(corners[1] - corners[0], corners[2] - corners[0]);
    float light = 0, glow = 0;
    for (int corner = 0; corner < 3; corner++) {
        const float share =
            clamp(dot(cross(corners[(corner + 1) % 3], corners[(corner + 2) % 3]), face) / dot(face, face), 0, 1);
        const ground_vertex *vertex = batch_vertex(mesh, indices[corner]);
        normal += (vec){vertex->normal[0], vertex->normal[1], vertex->normal[2]} * share;
        light += vertex->light / 255.0f * share;
        for (int side = 0; side < 2; side++) {
            const vec *pair = self->colours[vertex->materials[side]];
            const float part = share * (side ? vertex->blend : 255 - vertex->blend) / 255;
            colour += mix(pair[0], pair[1], vertex->tint / 255.0f) * part;
            glow +=
                vertex->materials[side] ? part * (float)self->def->grounds[vertex->materials[side] - 1].emission : 0;
        }
    }
    normal = unit(normal);
    const float depth = (float)(self->def->radius + self->def->sea_level) - length(at - self->centre);
    if (self->def->has_sea && depth > 0) {
        colour = mix(colour, self->sea, 0.5f + 0.5f * ease(0, 8, depth));
        normal = unit(at - self->centre);
    }
    const float sun = greater(dot(normal, self->sun), 0) * shadow_find_light(self, at, normal);
    colour *= self->star * (1.5f * sun) +
              mix(self->zenith, self->horizon, 0.6f) * ((from_orbit ? 0.1f : 0.5f) * light) + 2 * glow;
    return from_orbit ? colour : mix(self->horizon, colour, expf(-length(at) / 9000));
}

static void shade_row(void *data, uint32_t y, uint32_t worker) {
    (void)worker;
    scene *self = data;
    for (uint32_t x = 0; x < self->frame.lens.width; x++)
        self->lit[(size_t)(y)*self->frame.lens.width + x] = shade(self, x, y);
}

vxs_status vista_draw(const vxs_planet *planet, const vista_options *options, const vxs_runtime *runtime,
                      render_picture *picture) {
    const vxs_planet_def *def = vxs_planet_get_def(planet);
    scene self = {planet,
                  def,
                  options,
                  runtime,
                  .star = colour_from_srgb(options->star_colour),
                  .zenith = colour_from_srgb(def->sky.zenith),
                  .horizon = colour_from_srgb(def->sky.horizon),
                  .sea = colour_from_srgb(def->sea_colour)};
    for (uint32_t index = 0; index < def->ground_count; index++) {
        self.colours[index + 1][0] = colour_from_srgb(def->grounds[index].colour);
        self.colours[index + 1][1] = colour_from_srgb(def->grounds[index].accent);
    }
    vxs_status status = camera_place(&self) ? gather_meshes(&self) : VXS_NO_MEMORY;
    const uint32_t width = self.frame.lens.width, samples = options->samples;
    *picture = (render_picture){malloc((size_t)options->width * options->height * 3), options->width, options->height};
    self.lit = malloc((size_t)width * self.frame.lens.height * sizeof *self.lit);
    if (!status && !(picture->pixels && self.lit && shadow_cast(&self) &&
                     raster_fill(&self.frame, self.batches, self.batch_count, &runtime->jobs)))
        status = VXS_NO_MEMORY;
    if (!status)
        runtime->jobs.run(runtime->jobs.user, shade_row, &self, self.frame.lens.height);
    for (size_t pixel = 0; !status && pixel < (size_t)options->width * options->height; pixel++) {
        vec sum = {0};
        for (uint32_t part = 0; part < samples * samples; part++)
            sum += self.lit[(pixel / options->width * samples + part / samples) * width +
                            pixel % options->width * samples + part % samples];
        for (int channel = 0; channel < 3; channel++)
            picture->pixels[3 * pixel + channel] =
                (uint8_t)(255 * powf(clamp(sum[channel] / (samples * samples), 0, 1), 1 / 2.2f));
    }
    free(self.lit);
    raster_release(&self.frame);
    for (uint32_t index = 0; index < self.shadow_count; index++)
        raster_release(&self.shadows[index]);
    gather_release(&self);
    if (status)
        free(picture->pixels);
    return status;
}
