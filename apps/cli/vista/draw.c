// The stages of a planet's picture, in order.
#include "cli/vista/scene.h"

#include <stdlib.h>

#define MESHING_SHARE 0.5 // Of the progress.

static void mix_colours(scene *self) {
    const vxs_planet_def *def = self->def;
    const vec star = mix(colour_from_srgb(self->options->star_colour), grey(1), 0.35f);
    self->star = star / brightness(star);
    self->sea = colour_from_srgb(def->sea_colour);
    self->sea_radius = def->has_sea ? (float)(def->radius + def->sea_level) : 0;
    for (uint32_t material = 0; material <= def->ground_count; material++) {
        const vxs_ground *ground = &def->grounds[material ? material - 1 : 0];
        self->colours[material][0] = colour_from_srgb(ground->colour);
        self->colours[material][1] = colour_from_srgb(ground->accent);
    }
    for (int level = 0; level < 256; level++)
        self->linear[level] = colour_from_srgb((uint8_t[3]){(uint8_t)level})[0];
}

/// Finishes a sample without sea. One with sea gets the light of the bed, if that can show.
static vec shade_land(const scene *self, uint32_t x, uint32_t y) {
    const float nearness = self->frame.nearness[(size_t)y * self->frame.lens.width + x];
    const vec ray = lens_ray(&self->frame.lens, x, y), along = unit(ray);
    if (!isinf(sea_find_distance(self, x, y)))
        return nearness > 0 && length(ray / nearness - self->centre) > self->sea_radius - 60 ? surface_shade(self, x, y)
                                                                                             : grey(0);
    if (nearness < 0)
        return clouds_cover(self, air_find_sky(self, grey(0), along, space_find_light(self, along)), x, y, INFINITY);
    const float distance = length(ray) / nearness;
    return clouds_cover(self, air_add_haze(self, surface_shade(self, x, y), along, distance), x, y, distance);
}

static void shade_land_row(void *data, uint32_t y, uint32_t worker) {
    (void)worker;
    scene *self = data;
    for (uint32_t x = 0; x < self->frame.lens.width; x++)
        self->lit[(size_t)y * self->frame.lens.width + x] = shade_land(self, x, y);
}

static void shade_sea_row(void *data, uint32_t y, uint32_t worker) {
    (void)worker;
    scene *self = data;
    for (uint32_t x = 0; x < self->frame.lens.width; x++) {
        const float distance = sea_find_distance(self, x, y);
        if (isinf(distance))
            continue;
        const vec hazed =
            air_add_haze(self, sea_shade(self, x, y, distance), unit(lens_ray(&self->frame.lens, x, y)), distance);
        self->lit[(size_t)y * self->frame.lens.width + x] = clouds_cover(self, hazed, x, y, distance);
    }
}

static bool fill_frame(scene *self) {
    return raster_fill(&self->frame, self->batches, self->batch_count, &self->runtime->jobs);
}

static bool shade_frame(scene *self) {
    const vxs_jobs *jobs = &self->runtime->jobs;
    self->lit = malloc((size_t)self->frame.lens.width * self->frame.lens.height * sizeof *self->lit);
    if (!self->lit)
        return false;
    jobs->run(jobs->user, shade_land_row, self, self->frame.lens.height);
    jobs->run(jobs->user, shade_sea_row, self, self->frame.lens.height);
    beacons_draw(self);
    return true;
}

static bool report(const vxs_progress *progress, double fraction) {
    return !progress->report || progress->report(progress->user, fraction);
}

static bool report_meshing(void *user, double fraction) {
    return report(&((const scene *)user)->runtime->progress, MESHING_SHARE * fraction);
}

static vxs_status run_stages(scene *self, uint8_t *pixels) {
    static bool (*const stages[])(scene * self) = {shadow_cast, fill_frame, clouds_draw, shade_frame};
    const size_t count = sizeof stages / sizeof *stages;
    mix_colours(self);
    if (!pixels || !camera_place(self))
        return VXS_NO_MEMORY;
    air_prepare(self);
    const vxs_status status = gather_meshes(self, (vxs_progress){report_meshing, self});
    if (status != VXS_OK)
        return status;
    for (size_t stage = 0; stage < count; stage++) {
        if (!stages[stage](self))
            return VXS_NO_MEMORY;
        if (!report(&self->runtime->progress, MESHING_SHARE + (1 - MESHING_SHARE) * (stage + 1.0) / count))
            return VXS_CANCELLED;
    }
    return film_develop(self, pixels) ? VXS_OK : VXS_NO_MEMORY;
}

vxs_status vista_draw(const vxs_planet *planet, const vista_options *options, const vxs_runtime *runtime,
                      render_picture *picture) {
    scene self = {.planet = planet, .def = vxs_planet_get_def(planet), .options = options, .runtime = runtime};
    *picture = (render_picture){malloc((size_t)options->width * options->height * 3), options->width, options->height};
    const vxs_status status = run_stages(&self, picture->pixels);
    free(self.lit);
    free(self.clouds.samples);
    raster_release(&self.frame);
    for (uint32_t index = 0; index < self.shadow_count; index++)
        raster_release(&self.shadows[index]);
    gather_release(&self);
    if (status != VXS_OK) {
        free(picture->pixels);
        *picture = (render_picture){0};
    }
    return status;
}
