// The air along a ray is summed, with the sunlight on it. The sum then picks a colour between the sky's two, so an
// artist gets the colours that were asked for, however small the planet and however deep its air.
#include "cli/vista/scene.h"

#define THINNING 3.2f    // How fast the air thins with height.
#define OVERHEAD 0.2188f // The mean of `density_at` from the ground to the top.
#define SUN_STRENGTH 2.2f

typedef struct passage {
    float depth; ///< 1 is as much air as is overhead.
    vec light;   ///< The mean on it, and white by day.
    vec direct;  ///< The part of that which comes straight from the sun.
} passage;

/// Within a few hundredths of exp(-x), for x over -1.
static float decay(float x) {
    const float root = 1 + x * (0.25f + x * (0.03125f + x * 0.0033f)), square = root * root;
    return 1 / (square * square);
}

static float density_at(const atmosphere *air, float radius) {
    const float height = clamp((radius - air->base) / air->height, -0.1f, 1);
    return decay(THINNING * height) * (1 - height);
}

void air_prepare(scene *self) {
    const vxs_planet_def *def = self->def;
    atmosphere *air = &self->air;
    air->base = greater((float)def->radius, self->sea_radius);
    air->height = greater((float)(def->radius + def->sky.height) - air->base, 1);
    air->density = air->height > 1 ? (float)def->sky.density : 0;
    air->level_depth = greater(sqrtf(PI / 2 * air->base / (OVERHEAD * air->height)), 2);
    air->outside = ease(0.35f, 1.6f, (length(self->centre) - air->base) / air->height);
    air->eye_rise = -dot(unit(self->centre), self->sun);
    air->zenith = colour_from_srgb(def->sky.zenith);
    air->horizon = colour_from_srgb(def->sky.horizon);
    // A little of the Earth's blue keeps every sunset warm.
    const vec hue = air->zenith / (greater(air->zenith[0], greater(air->zenith[1], air->zenith[2])) + 1e-4f);
    air->dimming = (hue * 0.02f + (vec){0.012f, 0.06f, 0.14f}) * lesser(air->density, 2);
}

/// The sine of the sun's elevation at a point, which counts from the planet's centre. On so small a planet noon would
/// be in sight of dusk, so from the ground all that is seen has nearly the eye's hour.
static float find_rise(const scene *self, vec at, float radius) {
    return lerp(self->air.eye_rise, dot(at, self->sun) / radius, lerp(0.15f, 1, self->air.outside));
}

static vec pass_sunlight(const atmosphere *air, float radius, float rise) {
    const float height = greater(radius - air->base, 0);
    const float over = rise + lerp(0.12f, 0.6f, air->outside) * sqrtf(2 * height / radius),
                path = 1.3f / (greater(over, 0) + 0.06f);
    const vec lost = air->dimming * (path * lerp(0.55f, 1, density_at(air, radius)));
    return (vec){decay(lost[0]), decay(lost[1]), decay(lost[2])} * ease(-0.08f, 0.04f, over);
}

vec air_find_sunlight(const scene *self, vec at) {
    const float radius = length(at - self->centre);
    return self->star * SUN_STRENGTH * pass_sunlight(&self->air, radius, find_rise(self, at - self->centre, radius));
}

static float daylight(float rise) {
    const float day = ease(-0.35f, 0.35f, rise);
    return day * sqrtf(day);
}

vec air_find_skylight(const scene *self, vec up) {
    const atmosphere *air = &self->air;
    const vec sky = mix(air->zenith, air->horizon, 0.22f),
              starlight = (vec){0.004f, 0.006f, 0.013f} * lerp(6, 1, air->outside);
    const vec evened = mix(sky, grey(brightness(sky)), 0.22f) / sqrtf(brightness(sky) + 0.02f);
    return evened * (0.58f * daylight(find_rise(self, up, 1)) * (1 - 0.85f * decay(3 * air->density))) + starlight;
}

static passage pass_through(const scene *self, vec from, vec along, float distance) {
    const atmosphere *air = &self->air;
    const vec start = from - self->centre;
    const float top = air->base + air->height, middle = -dot(start, along);
    const float square = top * top - dot(start + along * middle, start + along * middle);
    passage sum = {0};
    if (square <= 0 || air->density == 0)
        return sum;
    const float near = greater(middle - sqrtf(square), 0), far = lesser(middle + sqrtf(square), distance);
    if (far <= near)
        return sum;
    const int steps = far - near < 0.3f * air->height ? 2 : far - near < 1.5f * air->height ? 5 : 9;
    const float step = (far - near) / steps;
    float weights = 1e-20f;
    for (int index = 0; index < steps; index++) {
        const vec at = start + along * (near + (index + 0.5f) * step);
        const float radius = length(at), rise = find_rise(self, at, radius);
        const float depth = density_at(air, radius) * step * air->density / (OVERHEAD * air->height);
        const float weight = depth * decay(0.1f * sum.depth);
        const vec direct = pass_sunlight(air, radius, rise);
        sum.direct += direct * weight;
        sum.light += mix(direct, grey(1), 0.8f) * (daylight(rise + 0.06f) * weight);
        sum.depth += depth;
        weights += weight;
    }
    sum.light *= 1.08f / weights;
    sum.direct /= weights;
    return sum;
}

/// What dust throws forward, round the sun.
static vec find_halo(const scene *self, const passage *air, vec along) {
    const float away = 1 - dot(along, self->sun);
    const float strength = 0.36f * decay(3.6f * away) + 0.8f * decay(40 * away);
    return self->star * air->direct * air->direct * (strength / (air->direct[0] + 0.05f));
}

static vec find_colour(const atmosphere *air, const passage *through, float bias) {
    const float share = through->depth / (air->level_depth * sqrtf(air->density + 1e-6f));
    const float paleness = 1 - decay(lerp(2.7f * share, 0.55f, air->outside) * share * sqrtf(share) + bias);
    // The horizon takes on the colour of a low sun, and the zenith keeps its own.
    const vec warmth = (through->direct + 0.02f) / (brightness(through->direct) + 0.02f);
    const vec horizon = air->horizon * mix(grey(1), warmth, 0.75f * ease(0.9f, 0.55f, brightness(through->direct)));
    return mix(air->zenith, horizon, paleness * sqrtf(paleness)) * through->light *
           (1 + 0.7f * paleness * (1 - paleness));
}

vec air_add_haze(const scene *self, vec colour, vec along, float distance) {
    const passage through = pass_through(self, grey(0), along, distance);
    const float outside = self->air.outside;
    const vec haze = find_colour(&self->air, &through, 0.3f * (1 - outside)) + find_halo(self, &through, along) * 0.7f;
    return mix(haze, colour, decay(lerp(0.115f, 0.075f, outside) * through.depth));
}

vec air_find_sky(const scene *self, vec from, vec along, vec behind) {
    const passage through = pass_through(self, from, along, INFINITY);
    const float outside = dot(from, from) > 0 ? 0 : self->air.outside;
    const float opacity = 1 - decay(5 * powf(0.05f, outside) * through.depth);
    const vec sky = find_colour(&self->air, &through, 0) * opacity +
                    find_halo(self, &through, along) * (1 - decay(0.3f * through.depth));
    // A bright sky drowns the stars, but not the sun.
    const vec seen = brightness(behind) > 2 ? through.direct + decay(through.depth) * (1 - through.direct)
                                            : grey(decay(60 * brightness(sky)));
    return sky + behind * seen;
}
