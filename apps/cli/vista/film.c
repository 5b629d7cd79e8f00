// Exposure, the glare round what is bright, and the curve that fits light into pixels.
#include "cli/vista/scene.h"

#include <stdlib.h>

enum { GLARE_ROWS = 120, GLARE_SCALES = 4 };

typedef struct film {
    const scene *view;
    uint8_t *pixels;
    float exposure;
    float sky_exposure;      ///< Nearer to 1, so that snow does not dull the sky, nor ash bleach it.
    int width, height, step; ///< Of the glare, which has one value for each `step` samples.
    vec *glare;
} film;

/// Part of the way toward a middling grey, so that snow stays bright and dusk dim. Space does not count.
static float choose_exposure(const scene *view) {
    const size_t count = (size_t)view->frame.lens.width * view->frame.lens.height;
    double sum = 0, taken = 1e-9;
    for (size_t sample = 0; sample < count; sample += 37) {
        const double weight = view->frame.nearness[sample] > 0 ? 1 : 0.4 * (1 - view->air.outside);
        sum += weight * lesser(brightness(view->lit[sample]), 2);
        taken += weight;
    }
    return clamp(powf(0.25f / (float)(sum / taken + 1e-3), 0.5f), 0.6f, lerp(1.9f, 1.3f, view->air.outside));
}

/// Averages each value with those within `reach` along its line, and writes the lines as columns.
static void smear(const vec *from, vec *to, int length, int lines, int reach) {
    for (int line = 0; line < lines; line++) {
        for (int along = 0; along < length; along++) {
            vec sum = {0};
            for (int other = along - reach; other <= along + reach; other++)
                if (other >= 0 && other < length)
                    sum += from[line * length + other] * (float)(reach + 1 - abs(other - along));
            to[along * lines + line] = sum / (float)((reach + 1) * (reach + 1));
        }
    }
}

static bool spread_glare(film *self) {
    const lens *frame = &self->view->frame.lens;
    self->step = (int)frame->height / GLARE_ROWS + 1;
    self->width = (int)frame->width / self->step + 2;
    self->height = (int)frame->height / self->step + 2;
    const size_t count = (size_t)self->width * self->height;
    self->glare = calloc(3 * count, sizeof *self->glare);
    if (!self->glare)
        return false;
    vec *bright = self->glare + count, *turned = bright + count;
    for (uint32_t y = 0; y < frame->height; y++) {
        for (uint32_t x = 0; x < frame->width; x++) {
            const vec light = self->view->lit[(size_t)y * frame->width + x] * self->exposure;
            const float peak = greater(light[0], greater(light[1], light[2]));
            bright[y / self->step * self->width + x / self->step] +=
                light * (lerp(0.12f, 1, ease(0.8f, 2.2f, peak)) / (float)(self->step * self->step));
        }
    }
    for (int scale = 0, reach = 1; scale < GLARE_SCALES; scale++, reach *= 3) {
        smear(bright, turned, self->width, self->height, reach);
        smear(turned, bright, self->height, self->width, reach);
        for (size_t index = 0; index < count; index++)
            self->glare[index] += bright[index] * 0.055f;
    }
    return true;
}

static vec find_glare(const film *self, float x, float y) {
    const float across = greater(x / self->step - 0.5f, 0), down = greater(y / self->step - 0.5f, 0);
    const int left = (int)across, top = (int)down;
    const vec *above = &self->glare[top * self->width + left], *below = above + self->width;
    return mix(mix(above[0], above[1], across - left), mix(below[0], below[1], across - left), down - top);
}

/// A gentle toe, a straight middle, and a shoulder that never quite reaches white.
static vec compress(vec light) {
    const float knee = 0.55f;
    for (int channel = 0; channel < 3; channel++) {
        const float given = greater(light[channel], 0), value = 1.06f * given * (given + 0.012f) / (given + 0.03f);
        const float over = (value - knee) / (1 - knee);
        light[channel] = over < 0 ? value : knee + (1 - knee) * over / sqrtf(1 + over * (over + 0.6f));
    }
    return light;
}

/// `dither`, from 0 to 1, keeps bands out of the sky.
static uint8_t encode(float value, float dither) {
    const float level = value < 0.0031308f ? 12.92f * value : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
    return (uint8_t)clamp(255 * level + dither, 0, 255);
}

static void develop_row(void *data, uint32_t y, uint32_t worker) {
    (void)worker;
    const film *self = data;
    const vista_options *options = self->view->options;
    const uint32_t samples = options->samples, width = self->view->frame.lens.width;
    for (uint32_t x = 0; x < options->width; x++) {
        const vec glare = find_glare(self, (x + 0.5f) * samples, (y + 0.5f) * samples);
        const vec off = {(x + 0.5f) / options->width - 0.5f, (y + 0.5f) / options->height - 0.5f};
        const float vignette = 1 - 0.3f * dot(off, off);
        const size_t first = ((size_t)y * width + x) * samples;
        vec sum = {0};
        for (uint32_t part = 0; part < samples * samples; part++) {
            const size_t sample = first + part / samples * width + part % samples;
            const float exposure = self->view->frame.nearness[sample] > 0 ? self->exposure : self->sky_exposure;
            sum += compress(self->view->lit[sample] * (exposure * vignette) + glare);
        }
        const float dither = ((x + y) % 2 * 2 + y % 2 + 0.5f) / 4;
        for (int channel = 0; channel < 3; channel++)
            self->pixels[3 * ((size_t)y * options->width + x) + channel] =
                encode(sum[channel] / (samples * samples), dither);
    }
}

bool film_develop(const scene *self, uint8_t *pixels) {
    film job = {.view = self, .pixels = pixels, .exposure = choose_exposure(self)};
    job.sky_exposure = powf(job.exposure, job.exposure < 1 ? 0.1f : 0.6f);
    if (!spread_glare(&job))
        return false;
    self->runtime->jobs.run(self->runtime->jobs.user, develop_row, &job, self->options->height);
    free(job.glare);
    return true;
}
