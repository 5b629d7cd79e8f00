// The sea is a true sphere. What it mirrors is looked for in the picture itself, and else taken from the sky.
#include "cli/vista/pattern.h"
#include "cli/vista/scene.h"

typedef struct water {
    vec at, up, along;
    vec normal;
    float footprint;
    float roughness; ///< The variance of the slopes that are too fine to draw.
    float swell;     ///< The waves' height, about ±1.
    float path;      ///< Metres along the ray to the bed,
    float depth;     ///< which is so far down.
} water;

float sea_find_distance(const scene *self, uint32_t x, uint32_t y) {
    if (self->sea_radius == 0)
        return INFINITY;
    const vec ray = lens_ray(&self->frame.lens, x, y);
    const float nearness = self->frame.nearness[(size_t)y * self->frame.lens.width + x];
    const float distance = camera_cross_ball(self, unit(ray), self->sea_radius).near;
    return distance > 0 && distance * nearness < length(ray) ? distance : INFINITY;
}

static void raise_waves(const scene *self, water *sea) {
    const vec at = (sea->at + self->anchor) * (vec){1, 0.8f, 0.55f};
    const float wind = 0.75f + 0.9f * pattern_value(at / 170) * pattern_fade(170, sea->footprint);
    const float blur = sea->footprint / sqrtf(greater(-dot(sea->along, sea->up), 0.03f));
    vec slope = {0};
    float size = 14;
    sea->roughness = 0.0012f;
    for (int octave = 0; octave < 4; octave++) {
        const float strength = pattern_fade(size, blur);
        if (strength > 0)
            slope += pattern_noise(at / size + 31.7f * octave) * strength;
        sea->roughness += 0.004f * (1 - strength);
        size /= 2.9f;
    }
    sea->swell = slope[3];
    slope[3] = 0;
    sea->normal = unit(sea->up - (slope - sea->up * dot(slope, sea->up)) * (0.03f * wind));
}

static vec find_mirrored(const scene *self, const water *sea) {
    const lens *view = &self->frame.lens;
    vec way = sea->along - sea->normal * (2 * dot(sea->along, sea->normal));
    way = unit(way + sea->up * greater(0.01f - dot(way, sea->up), 0));
    const vec sky = air_find_sky(self, sea->at, way, grey(0));
    float reach = 0.3f + 2 * sea->footprint;
    for (int step = 0; step < 56 && self->air.outside < 1; step++) {
        reach *= 1.2f;
        const vec seen = lens_project(view, sea->at + way * reach);
        if (!(seen[2] > 0 && seen[0] >= 0 && seen[1] >= 0 && seen[0] < view->width && seen[1] < view->height))
            break;
        const uint32_t x = (uint32_t)seen[0], y = (uint32_t)seen[1];
        const size_t sample = (size_t)y * view->width + x;
        const float nearness = self->frame.nearness[sample];
        const bool meets_land = nearness > seen[2] && 1 / seen[2] - 1 / nearness < 0.4f * reach + 1;
        const bool meets_sky = nearness < 0 && reach > 12 * length(sea->at);
        if ((meets_land || meets_sky) && isinf(sea_find_distance(self, x, y))) {
            const vec found = self->lit[sample];
            return mix(sky, found / greater(brightness(found) / 2, 1), ease(0, 0.08f * view->height, seen[1]));
        }
    }
    return sky;
}

static float find_glint(const scene *self, const water *sea) {
    const vec half = unit(self->sun - sea->along);
    const float facing = greater(dot(half, sea->normal), 0.01f), tilt = 1 / (facing * facing) - 1;
    const float turned = 1 - dot(half, self->sun), mirrored = 0.025f + 0.975f * powf(turned, 5);
    const float spread = 1 + tilt / (2 * sea->roughness);
    return lesser(mirrored / (8 * sea->roughness * spread * spread * greater(-dot(sea->along, sea->normal), 0.15f)),
                  12);
}

static vec shade_water(const scene *self, water *sea, vec bed) {
    raise_waves(self, sea);
    const vec sunlight =
        air_find_sunlight(self, sea->at) * shadow_find_light(self, sea->at, sea->up) * clouds_find_light(self, sea->at);
    const vec light = sunlight * (0.7f * greater(dot(sea->up, self->sun), 0)) + air_find_skylight(self, sea->up);
    // Shallows are a paler and greener kind of the sea's colour, since that is what they take least of.
    const vec hue = self->sea / (greater(self->sea[0], greater(self->sea[1], self->sea[2])) + 1e-4f);
    const vec pale = {sqrtf(hue[0]) * 0.8f, sqrtf(sqrtf(hue[1])), sqrtf(hue[2]) * 0.92f};
    const vec loss = (0.05f + 0.38f * (1 - pale)) * (sea->depth + lesser(sea->path, 2.5f * sea->depth));
    const vec clear = {expf(-loss[0]), expf(-loss[1]), expf(-loss[2])};
    const vec body = mix(self->sea * 0.62f, mix(self->sea, pale * pale * 0.3f, 0.55f), 1 / (1 + sea->depth / 35));
    vec colour = bed * clear + body * light * (1 - clear);
    const float turned = 1 - clamp(-dot(sea->along, sea->normal), 0, 1);
    const float mirrored = (0.025f + 0.8f * powf(turned, 4.5f)) * ease(0, 0.25f, sea->depth);
    colour = mix(colour, find_mirrored(self, sea), mirrored) +
             sunlight * (find_glint(self, sea) * lerp(1, 0.4f, self->air.outside));
    const float surf = ease(0.55f, 0.1f, sea->depth + 0.4f * sea->swell) * ease(0, 0.06f, sea->depth);
    return mix(colour, light * 0.85f, 0.6f * surf * pattern_fade(6, sea->footprint));
}

/// Plates of crust, with the melt between them.
static vec shade_lava(const scene *self, const water *sea) {
    const vec at = sea->at + self->anchor;
    float heat = 0.6f + 0.4f / (1 + sea->depth / (3 + sea->footprint / 2)), size = 2700;
    vec drift = {0};
    for (int octave = 0; octave < 7; octave++) {
        drift = pattern_noise(at / size + 13.1f * octave) * pattern_fade(size, sea->footprint);
        heat += 0.36f * drift[3];
        size /= 3;
    }
    const float gap = 0.03f + 0.45f * ease(0.3f, 1.3f, heat);
    const float seam = ease(gap, 0, pattern_find_cell(pattern_turn(at / 9 + drift * 0.16f)).margin);
    const float melt =
        lesser(lerp(0.22f + 1.2f * gap, seam, pattern_fade(2.5f, sea->footprint)) + ease(0.9f, 1.4f, heat), 1.2f);
    const vec light =
        air_find_sunlight(self, sea->at) * greater(dot(sea->up, self->sun), 0) + air_find_skylight(self, sea->up);
    return light * 0.02f + self->sea * (0.04f + 2 * melt * melt) +
           (vec){1, 0.55f, 0.08f} * (brightness(self->sea) * 2 * powf(melt, 5));
}

vec sea_shade(const scene *self, uint32_t x, uint32_t y, float distance) {
    const size_t sample = (size_t)y * self->frame.lens.width + x;
    const vec ray = lens_ray(&self->frame.lens, x, y);
    water sea = {.along = unit(ray), .at = unit(ray) * distance, .footprint = distance / self->frame.lens.scale};
    sea.up = unit(sea.at - self->centre);
    // A ray that grazes the sea may leave it again, so only a bed near by tells its depth.
    const float nearness = self->frame.nearness[sample];
    sea.path = nearness > 0 ? length(ray) / nearness - distance : 1e4f;
    sea.depth = sea.path * greater(-dot(sea.along, sea.up), 0.02f);
    const float glow = (float)self->def->sea_glow;
    return (glow < 1 ? shade_water(self, &sea, self->lit[sample]) * (1 - glow) : grey(0)) +
           (glow > 0 ? shade_lava(self, &sea) * glow : grey(0));
}
