// What the stages of a planet's picture share. Places count metres from the eye, along the planet's axes.
// Light is linear, and 1 is about as bright as white ground at noon.
#ifndef CLI_VISTA_SCENE_H
#define CLI_VISTA_SCENE_H

#include "cli/vista/raster.h"
#include "cli/vista/vista.h"
#include "voxspan/tract.h"

enum { SHADOW_MAPS_MAX = 5 };

typedef struct ground_vertex {
    float position[3];
    int8_t normal[3];
    uint8_t light, materials[2], blend, tint;
} ground_vertex;

typedef struct atmosphere {
    float base, height; ///< The radius at which it has its full density, and its height over that.
    float density;
    float level_depth; ///< The air along the horizon, as a multiple of that overhead.
    float outside;     ///< From 0 for an eye on the ground to 1 for one in space.
    float eye_rise;    ///< The sine of the sun's elevation there.
    vec zenith, horizon;
    vec dimming; ///< What it takes out of the sun's light.
} atmosphere;

typedef struct cloud_sample {
    vec light;
    float cover, distance;
} cloud_sample;

typedef struct cloud_layer {
    float base, thickness; ///< The first is a radius.
    float threshold;       ///< Of the noise, over which there is cloud.
    float puffiness;       ///< The strength of single clouds, beside that of the weather.
    vec shift;             ///< Of the noise, by the planet's seed.
    uint32_t width, height, step;
    cloud_sample *samples; ///< One for each `step` samples of the frame. NULL under a clear sky.
} cloud_layer;

typedef struct scene {
    const vxs_planet *planet;
    const vxs_planet_def *def;
    const vista_options *options;
    const vxs_runtime *runtime;
    vxs_point eye; ///< From the planet's centre.
    vec centre;
    vec anchor; ///< Added to a place, it fixes textures to the ground and keeps their numbers small.
    vec sun;    ///< Toward it.
    vec star, sea;
    float sea_radius;                    ///< 0 if there is no sea.
    vec colours[VXS_GROUNDS_MAX + 1][2]; ///< Each material's colour and accent.
    float linear[256];                   ///< For each level of sRGB.
    atmosphere air;
    cloud_layer clouds;
    batch *batches;
    uint32_t batch_count, batch_capacity;
    struct model_shelf *models;
    float detail;
    bool lacks_memory;
    raster frame;
    raster shadows[SHADOW_MAPS_MAX];
    uint32_t shadow_count;
    vec *lit; ///< For each sample of the frame.
} scene;

/// A point that is to be lit.
typedef struct surface {
    vec at, up;
    vec normal, bumped; ///< Without and with its texture.
    vec colour, glow;
    float footprint;    ///< Metres across a sample there.
    float openness;     ///< The share of the sky's light that reaches it.
    float gloss;        ///< 0 to 1.
    float translucence; ///< The share of the sun's light that comes through from behind.
} surface;

/// Where a ray from the eye is within a ball round the planet's centre. `far` is below 0 if it never is.
typedef struct stretch {
    float near, far;
} stretch;

// camera.c

bool camera_place(scene *self);
vec camera_find_direction(const vxs_tangents *frame, double bearing, double elevation);
stretch camera_cross_ball(const scene *self, vec along, float radius);

// gather.c

vxs_status gather_meshes(scene *self, vxs_progress progress);
void gather_release(scene *self);

// shadow.c

bool shadow_cast(scene *self);

/// The share of the sun that ground and props leave to a point.
float shadow_find_light(const scene *self, vec at, vec normal);

/// The share of the sky that what is round a sample leaves to it.
float shadow_find_openness(const scene *self, uint32_t x, uint32_t y);

// air.c

void air_prepare(scene *self);

/// On a surface that faces it. It is red when low, and none at night.
vec air_find_sunlight(const scene *self, vec at);

/// On a level surface.
vec air_find_skylight(const scene *self, vec up);

/// A colour as it looks through so many metres of air.
vec air_add_haze(const scene *self, vec colour, vec along, float distance);

/// The sky as it is seen from a point, with `behind` behind it.
vec air_find_sky(const scene *self, vec from, vec along, vec behind);

// space.c

/// The sun and the stars.
vec space_find_light(const scene *self, vec along);

// clouds.c

bool clouds_draw(scene *self);

/// The share of the sun that they leave to a point.
float clouds_find_light(const scene *self, vec at);

/// Lays them over the colour of a sample that shows something so far away.
vec clouds_cover(const scene *self, vec colour, uint32_t x, uint32_t y, float distance);

// texture.c

/// Sets the colour, glow, gloss and bumps of ground that has these shares of each material.
void texture_ground(const scene *self, const float shares[VXS_GROUNDS_MAX + 1], float tint, surface *point);

/// Roughens the colour and the normal that a prop has from its model.
void texture_prop(const scene *self, const batch *mesh, surface *point);

// surface.c

/// The light that leaves the ground or the prop of a sample.
vec surface_shade(const scene *self, uint32_t x, uint32_t y);

// sea.c

/// Metres to the sea in a sample. INFINITY if that shows none.
float sea_find_distance(const scene *self, uint32_t x, uint32_t y);

/// The light that leaves the sea there. Its own sample holds the bed, and those without sea are finished.
vec sea_shade(const scene *self, uint32_t x, uint32_t y, float distance);

// beacons.c

/// Adds the lights of buildings that are too far off to show their own.
void beacons_draw(scene *self);

// film.c

/// Turns the samples into pixels. False if there is no memory.
bool film_develop(const scene *self, uint8_t *pixels);

#endif
