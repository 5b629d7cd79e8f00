// A shell of noise that rays march through, into a picture of its own that is coarser than the frame.
#include "cli/vista/pattern.h"
#include "cli/vista/scene.h"

#include <stdlib.h>

/// The fronts and clear skies that show from orbit. They are drawn out from east to west, and curled.
static float find_weather(const cloud_layer *layer, vec up) {
    vec at = up * (vec){1.7f, 2.8f, 1.7f} + layer->shift;
    const vec swirl = pattern_noise(at);
    at += cross(swirl, up) * (0.3f + 0.5f * fabsf(swirl[3])) + 17;
    float weather = 0, strength = 0.9f;
    for (int octave = 0; octave < 3; octave++) {
        weather += strength * pattern_value(at);
        strength *= 0.6f;
        at = pattern_turn(at) * 2.5f;
    }
    return weather;
}

/// Over 0 within a cloud. `at` counts from the planet's centre. Each octave is smaller, and less often needed.
static float find_excess(const cloud_layer *layer, vec at, float weather, int octaves) {
    const float height = (length(at) - layer->base) / layer->thickness;
    if (height <= 0 || height >= 1)
        return -1;
    const float taper = 0.55f * height * height + 0.7f * ease(0.12f, 0, height) + ease(0.8f, 1, height);
    float excess = 0.72f * lesser(weather, layer->threshold + 0.6f) - layer->threshold - taper,
          strength = layer->puffiness;
    vec place = at / (2.1f * layer->thickness) + layer->shift;
    for (int octave = 0; octave < octaves && excess > -1.3f * strength; octave++) {
        const float noise = pattern_value(place);
        // Billows grow on a cloud, but make no specks of their own.
        const float billow = 1.7f * fabsf(noise) - 0.4f;
        excess += strength * (octave < 2 ? noise : billow > 0 ? billow * ease(-0.22f, 0.05f, excess) : billow);
        strength *= 0.55f;
        place = pattern_turn(place) * 2.45f;
    }
    return excess;
}

static vec light_cloud(const scene *self, vec at, vec along, float weather, float excess) {
    const cloud_layer *layer = &self->clouds;
    const vec toward = self->sun * layer->thickness;
    const float shade = 2.2f * greater(find_excess(layer, at + toward * 0.1f, weather, 4), 0) +
                        3.6f * greater(find_excess(layer, at + toward * 0.36f, weather, 2), 0) + 0.6f * excess;
    const float height = (length(at) - layer->base) / layer->thickness, facing = greater(dot(along, self->sun), 0);
    const float lining = 1 + 2.5f * powf(facing, 8) * expf(-6 * shade);
    const float low = lerp(1, ease(-0.35f, 0.7f, dot(unit(at), self->sun)), self->air.outside);
    const float reached = (0.72f * expf(-3.2f * shade) + 0.28f * expf(-0.6f * shade)) * lining * low;
    return air_find_sunlight(self, at + self->centre) * (0.52f * reached) +
           air_find_skylight(self, unit(at)) * lerp(0.7f, 1.05f, height);
}

/// Adds the part of a ray that lies within the shell. `jitter` hides its steps.
static void march(const scene *self, vec along, stretch part, float jitter, cloud_sample *sum) {
    const cloud_layer *layer = &self->clouds;
    const float span = part.far - part.near;
    if (span <= 0)
        return;
    const float fineness = self->options->height > 500 ? 30 : 11;
    const float step = greater(layer->thickness / fineness, span / (5 * fineness));
    float weather = 0, ahead = find_weather(layer, unit(along * part.near - self->centre));
    for (int index = 0; (index + jitter) * step < span && sum->cover < 0.985f; index++) {
        const float distance = part.near + (index + jitter) * step;
        if (index % 8 == 0) {
            weather = ahead;
            ahead = find_weather(layer, unit(along * (part.near + (index + 8) * step) - self->centre));
        }
        const vec at = along * distance - self->centre;
        const float here = lerp(weather, ahead, (index % 8 + jitter) / 8), excess = find_excess(layer, at, here, 5);
        if (excess <= 0)
            continue;
        const float density =
            ease(0, lerp(0.14f, 0.3f, self->air.outside), excess) * lerp(15, 9, self->air.outside) / layer->thickness;
        const float taken = (1 - sum->cover) * (1 - expf(-density * step));
        sum->light += light_cloud(self, at, along, here, excess) * taken;
        sum->distance += distance * taken;
        sum->cover += taken;
    }
}

static cloud_sample look(const scene *self, vec along, float jitter) {
    const cloud_layer *layer = &self->clouds;
    const stretch outer = camera_cross_ball(self, along, layer->base + layer->thickness);
    const stretch inner = camera_cross_ball(self, along, layer->base);
    const float start = greater(outer.near, 0);
    cloud_sample sum = {0};
    march(self, along, (stretch){start, inner.far > 0 ? inner.near : outer.far}, jitter, &sum);
    if (inner.far > 0 && camera_cross_ball(self, along, self->air.base - (float)self->def->relief).far < 0)
        march(self, along, (stretch){inner.far, outer.far}, jitter, &sum);
    if (sum.cover > 0)
        sum.light = air_add_haze(self, sum.light / sum.cover, along, sum.distance / sum.cover) * sum.cover;
    return sum;
}

/// Whether what is near hides all the sky round a sample of the layer.
static bool is_hidden(const scene *self, uint32_t column, uint32_t row) {
    const lens *view = &self->frame.lens;
    const int step = (int)self->clouds.step;
    const float gap = greater(self->clouds.base - length(self->centre), 1);
    for (int y = ((int)row - 2) * step; y < ((int)row + 3) * step; y++)
        for (int x = ((int)column - 2) * step; x < ((int)column + 3) * step; x++)
            if (x >= 0 && y >= 0 && x < (int)view->width && y < (int)view->height &&
                self->frame.nearness[(size_t)y * view->width + x] < 2 / gap)
                return false;
    return true;
}

static void draw_row(void *data, uint32_t row, uint32_t worker) {
    (void)worker;
    const scene *self = data;
    const cloud_layer *layer = &self->clouds;
    static const float jitters[4] = {0.125f, 0.625f, 0.875f, 0.375f};
    for (uint32_t column = 0; column < layer->width; column++) {
        const vec ray =
            lens_ray(&self->frame.lens, (column + 0.5f) * layer->step - 0.5f, (row + 0.5f) * layer->step - 0.5f);
        layer->samples[(size_t)row * layer->width + column] =
            is_hidden(self, column, row) ? (cloud_sample){0} : look(self, unit(ray), jitters[column % 2 + row % 2 * 2]);
    }
}

bool clouds_draw(scene *self) {
    const vxs_planet_def *def = self->def;
    cloud_layer *layer = &self->clouds;
    if (self->options->is_bare || def->sky.clouds <= 0 || self->air.density == 0)
        return true;
    const float share = clamp((float)def->sky.clouds, 0.01f, 0.99f);
    layer->base =
        self->air.base + lesser(greater(0.85f * (float)def->relief, 0.25f * self->air.height), 0.5f * self->air.height);
    // From space they are flatter and smoother, lest they hide the shape of the planet.
    layer->thickness = clamp(lerp(0.16f, 0.085f, self->air.outside) * self->air.height, 30, 2000);
    layer->puffiness = lerp(0.78f, 0.26f, self->air.outside);
    layer->threshold = 0.06f + lerp(0.21f, 0.16f, self->air.outside) * logf((1 - share) / share);
    layer->shift = pattern_scatter((int)(def->seed & 0xFFFFFF), 0, 0) * 50;
    layer->step = self->options->samples * (self->options->height > 500 || self->air.outside == 1 ? 1 : 2);
    layer->width = self->frame.lens.width / layer->step + 1;
    layer->height = self->frame.lens.height / layer->step + 1;
    layer->samples = malloc((size_t)layer->width * layer->height * sizeof *layer->samples);
    if (layer->samples)
        self->runtime->jobs.run(self->runtime->jobs.user, draw_row, self, layer->height);
    return layer->samples;
}

float clouds_find_light(const scene *self, vec at) {
    const cloud_layer *layer = &self->clouds;
    const vec start = at - self->centre;
    const float radius = layer->base + 0.25f * layer->thickness, inside = radius * radius - dot(start, start);
    if (!layer->samples || inside <= 0)
        return 1;
    const float rise = dot(start, self->sun);
    const vec crossing = start + self->sun * (sqrtf(rise * rise + inside) - rise);
    const float shade = ease(-0.04f, 0.2f, find_excess(layer, crossing, find_weather(layer, unit(crossing)), 3));
    // The foreground is always in the sun.
    return 1 - 0.72f * shade * ease(250, 900, length(at));
}

vec clouds_cover(const scene *self, vec colour, uint32_t x, uint32_t y, float distance) {
    const cloud_layer *layer = &self->clouds;
    if (!layer->samples)
        return colour;
    // A box two samples wide holds each jitter equally.
    const float across = clamp((x + 0.5f) / layer->step - 1, 0, layer->width - 3.001f);
    const float down = clamp((y + 0.5f) / layer->step - 1, 0, layer->height - 3.001f);
    const int left = (int)across, top = (int)down;
    const float columns[3] = {left + 1 - across, 1, across - left}, rows[3] = {top + 1 - down, 1, down - top};
    cloud_sample sum = {0};
    for (int index = 0; index < 9; index++) {
        const cloud_sample *own = &layer->samples[(size_t)(top + index / 3) * layer->width + left + index % 3];
        const float weight = 0.25f * columns[index % 3] * rows[index / 3];
        sum.light += own->light * weight;
        sum.cover += own->cover * weight;
        sum.distance += own->distance * weight;
    }
    if (sum.cover < 1e-4f)
        return colour;
    const float before = ease(-0.2f, 0.3f, (distance - sum.distance / sum.cover) / layer->thickness);
    return colour * (1 - lesser(sum.cover / 0.985f, 1) * before) + sum.light * before;
}
