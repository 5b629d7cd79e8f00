// What the stages of a planet's picture share. Places count metres from the eye, along the planet's axes.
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

typedef struct scene {
    const vxs_planet *planet;
    const vxs_planet_def *def;
    const vista_options *options;
    const vxs_runtime *runtime;
    vxs_point eye; ///< From the planet's centre.
    vec centre;
    vec sun; ///< Toward it.
    vec star, zenith, horizon, sea;
    vec colours[VXS_GROUNDS_MAX + 1][2];
    batch *batches;
    uint32_t batch_count, batch_capacity;
    raster frame;
    raster shadows[SHADOW_MAPS_MAX];
    uint32_t shadow_count;
    vec *lit;
} scene;

// camera.c
bool camera_place(scene *self);

// gather.c
vxs_status gather_meshes(scene *self);
void gather_release(scene *self);

// shadow.c
bool shadow_cast(scene *self);
float shadow_find_light(const scene *self, vec at, vec normal);

#endif
