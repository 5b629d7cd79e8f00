// From a sample's triangle to the light that leaves it.
#include "cli/vista/scene.h"

#define GLOW_STRENGTH 2.2f

/// The corners of the triangle under a sample, and the share of each.
typedef struct footing {
    const batch *mesh;
    const void *vertices[3];
    float shares[3];
    vec face; ///< Its normal, toward the eye.
} footing;

static footing find_footing(const scene *self, size_t sample, vec at) {
    const sighting seen = self->frame.sightings[sample];
    footing under = {.mesh = &self->batches[seen.batch]};
    vec corners[3];
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t index = under.mesh->indices[seen.first_index + corner];
        under.vertices[corner] = batch_vertex(under.mesh, index);
        corners[corner] = batch_corner(under.mesh, index) - at;
    }
    const vec face = unit(cross(corners[1] - corners[0], corners[2] - corners[0]));
    float total = 0;
    for (int corner = 0; corner < 3; corner++) {
        under.shares[corner] = greater(dot(cross(corners[(corner + 1) % 3], corners[(corner + 2) % 3]), face), 1e-12f);
        total += under.shares[corner];
    }
    for (int corner = 0; corner < 3; corner++)
        under.shares[corner] /= total;
    under.face = dot(face, at) > 0 ? -face : face;
    return under;
}

static vec vec_from_bytes(const int8_t bytes[3]) {
    return (vec){bytes[0], bytes[1], bytes[2]};
}

static void read_ground(const scene *self, const footing *under, surface *point) {
    float shares[VXS_GROUNDS_MAX + 1] = {0}, tint = 0, light = 0;
    for (int corner = 0; corner < 3; corner++) {
        const ground_vertex *vertex = under->vertices[corner];
        const float share = under->shares[corner] / 255;
        point->normal += vec_from_bytes(vertex->normal) * share;
        shares[vertex->materials[0]] += share * (255 - vertex->blend);
        shares[vertex->materials[1]] += share * vertex->blend;
        tint += share * vertex->tint;
        light += share * vertex->light;
    }
    point->normal = unit(point->normal);
    point->openness *= light;
    point->footprint /= sqrtf(greater(fabsf(dot(point->normal, unit(point->at))), 0.08f));
    texture_ground(self, shares, tint, point);
    if (self->sea_radius > 0 && self->def->sea_glow == 0) {
        const float wet = ease(0.7f, 0.15f, length(point->at - self->centre) - self->sea_radius);
        point->colour *= 1 - 0.3f * wet;
    }
}

static void read_prop(const scene *self, const footing *under, surface *point) {
    float sway = 0;
    for (int corner = 0; corner < 3; corner++) {
        const vxs_model_vertex *vertex = under->vertices[corner];
        const float share = under->shares[corner];
        const vec colour = {self->linear[vertex->colour[0]], self->linear[vertex->colour[1]],
                            self->linear[vertex->colour[2]]};
        point->normal += vec_from_bytes(vertex->normal) * share;
        point->colour += colour * share;
        point->glow += colour * (share * vertex->emission / 255);
        sway += share * vertex->sway;
    }
    point->normal = unit(batch_turn(under->mesh, point->normal));
    // What the wind moves is leaves.
    point->translucence = 0.3f * ease(0, 30, sway);
    texture_prop(self, under->mesh, point);
}

static vec find_highlight(const surface *point, vec sun) {
    const vec toward_eye = -unit(point->at);
    const float sharpness = 8 + 110 * point->gloss * point->gloss;
    const float lobe = powf(greater(dot(point->bumped, unit(sun + toward_eye)), 0), sharpness);
    return grey(point->gloss * lobe * (0.12f + 0.008f * sharpness));
}

static vec light_surface(const scene *self, const surface *point, vec face) {
    const vec sunlight = air_find_sunlight(self, point->at), skylight = air_find_skylight(self, point->up);
    const float facing = dot(point->bumped, self->sun), upward = 0.5f + 0.5f * dot(point->bumped, point->up);
    const float taken =
        lerp(greater(facing, 0) * ease(-0.08f, 0.1f, dot(point->normal, self->sun)), 0.55f, point->translucence);
    vec light = point->glow * GLOW_STRENGTH;
    if (taken > 0 && brightness(sunlight) > 0) {
        const vec lift = point->translucence > 0 && dot(face, self->sun) < 0 ? self->sun : point->normal;
        float sun = shadow_find_light(self, point->at, lift);
        sun *= sun > 0 ? clouds_find_light(self, point->at) * lerp(point->openness, 1, 0.65f) : 0;
        light += sunlight * sun * taken *
                 (point->gloss > 0 ? point->colour + find_highlight(point, self->sun) : point->colour);
    }
    // The sunlit ground round about is taken to be like this, but greyer.
    const vec bounce =
        mix(point->colour, grey(0.2f), 0.5f) * sunlight * (0.42f * greater(dot(point->up, self->sun), 0));
    vec ambient = skylight * lerp(0.25f, 1, upward) + bounce * (1.12f - upward);
    if (self->sea_radius > 0 && self->def->sea_glow > 0) {
        const float over = greater(length(point->at - self->centre) - self->sea_radius, 0);
        ambient += self->sea * (3 * (float)self->def->sea_glow * (1.15f - upward) / (1 + over * over / 250));
    }
    const float grazing = 1 - fabsf(dot(point->bumped, unit(point->at)));
    return light +
           (point->colour * ambient + skylight * (point->gloss * 0.7f * grazing * grazing * grazing)) * point->openness;
}

vec surface_shade(const scene *self, uint32_t x, uint32_t y) {
    const size_t sample = (size_t)y * self->frame.lens.width + x;
    const vec at = lens_ray(&self->frame.lens, x, y) / self->frame.nearness[sample];
    const footing under = find_footing(self, sample, at);
    surface point = {.at = at,
                     .up = unit(at - self->centre),
                     .footprint = length(at) / self->frame.lens.scale,
                     .openness = shadow_find_openness(self, x, y)};
    if (under.mesh->is_prop)
        read_prop(self, &under, &point);
    else
        read_ground(self, &under, &point);
    // No white is quite white, and light goes round the hollows of what is pale.
    const float paleness = lesser(brightness(point.colour), 1);
    point.colour *= 1 - 0.3f * paleness * paleness;
    point.openness = powf(point.openness, 1 - 0.75f * paleness);
    return light_surface(self, &point, under.face);
}
