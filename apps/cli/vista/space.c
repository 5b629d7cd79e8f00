#include "cli/vista/pattern.h"
#include "cli/vista/scene.h"

/// Each cube of a lattice, `count` of which reach from the eye to the sky, holds one star. Few lie near enough to show.
static vec find_star(vec along, float count, float width) {
    const vec at = along * count;
    const int x = floor_int(at[0]), y = floor_int(at[1]), z = floor_int(at[2]);
    const vec place = (vec){(float)x, (float)y, (float)z} + 0.5f + pattern_scatter(x, y, z) * 0.3f;
    const vec off = (unit(place) - along) / width, kind = pattern_scatter(z, x + 999, y);
    if (dot(off, off) > 6 || fabsf(length(place) - count) > 0.25f)
        return grey(0);
    const float size = kind[0] * kind[0];
    return mix((vec){1, 0.75f, 0.55f}, (vec){0.65f, 0.8f, 1}, 0.5f + 0.5f * kind[1]) *
           ((0.06f + size * size * size) * expf(-dot(off, off)));
}

/// The band of the galaxy, with dust across it.
static vec find_galaxy(const scene *self, vec along) {
    const lens *view = &self->frame.lens;
    const float across = dot(along, unit(view->up + view->right * 0.55f - view->forward * 0.08f));
    if (fabsf(across) > 0.45f)
        return grey(0);
    float clumps = 0, strength = 1;
    vec at = along * 5;
    for (int octave = 0; octave < 4; octave++) {
        clumps += strength * pattern_value(at);
        strength *= 0.6f;
        at = pattern_turn(at) * 2.4f;
    }
    const float band = ease(0.45f, 0, fabsf(across));
    return mix((vec){0.003f, 0.005f, 0.013f}, (vec){0.014f, 0.010f, 0.017f}, ease(-0.2f, 0.7f, clumps)) *
           (band * band * ease(-0.9f, 0.8f, clumps));
}

vec space_find_light(const scene *self, vec along) {
    const float disc = ease(0.016f, 0.013f, length(along - self->sun));
    if (disc > 0)
        return self->star * (60 * disc);
    if (self->air.outside == 0 && self->air.density > 0.5f && self->air.eye_rise > 0.1f)
        return grey(0);
    const float width = 0.6f * self->options->samples / self->frame.lens.scale;
    // A star is as wide as a pixel, so in wide pixels it is dimmer.
    const vec stars =
        find_star(along, 30, width * 1.2f) * 1.4f + find_star(pattern_turn(along), 110, width * 0.8f) * 0.25f;
    return stars * lesser(3e-7f / (width * width), 1) + find_galaxy(self, along) + (vec){0.0012f, 0.0016f, 0.0036f};
}
