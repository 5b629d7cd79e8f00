#include "life/models.h"

#include "base/mix.h"
#include "planet/planet.h"

#include <math.h>

typedef struct form {
    void (*shape)(vxsi_shaper *shaper);
    double bend;
    double post_radius, post_height; ///< Of its solid.
    bool is_own_solid;
} form;

static const form forms[] = {
    [VXS_GROWTH_CONIFER] = {vxsi_shape_conifer, 0.4, 0.028, 0.7, false},
    [VXS_GROWTH_BROADLEAF] = {vxsi_shape_broadleaf, 0.6, 0.04, 0.6, false},
    [VXS_GROWTH_PALM] = {vxsi_shape_palm, 0.9, 0.035, 0.4, false},
    [VXS_GROWTH_CACTUS] = {vxsi_shape_cactus, 0, 0.08, 0.9, false},
    [VXS_GROWTH_MUSHROOM] = {vxsi_shape_mushroom, 0.2, 0.065, 0.6, false},
    [VXS_GROWTH_SNAG] = {vxsi_shape_snag, 0.1, 0.045, 0.45, false},
    [VXS_GROWTH_TENDRIL] = {vxsi_shape_tendril, 1, 0.06, 0.3, false},
    [VXS_GROWTH_BUSH] = {vxsi_shape_bush, 0.4, 0, 0, false},
    [VXS_GROWTH_FERN] = {vxsi_shape_fern, 1, 0, 0, false},
    [VXS_GROWTH_GRASS] = {vxsi_shape_grass, 1, 0, 0, false},
    [VXS_GROWTH_FLOWER] = {vxsi_shape_flower, 1, 0, 0, false},
    [VXS_GROWTH_BOULDER] = {vxsi_shape_boulder, 0, 0, 0, true},
    [VXS_GROWTH_CRYSTAL] = {vxsi_shape_crystal, 0, 0, 0, true},
    [VXS_GROWTH_COLUMN] = {vxsi_shape_column, 0, 0, 0, true},
};

/// Pebbles and toadstools would only trip a walker.
static bool is_solid(const vxs_growth *growth) {
    const form *own = &forms[growth->form];
    return own->is_own_solid ? growth->height >= 1 : own->post_radius > 0 && growth->height > 2;
}

static void shape_growth(vxsi_shaper *shaper, const vxs_growth *growth) {
    const form *own = &forms[growth->form];
    // The variants differ a little in hue, so that a wood is not of one green.
    const vxsi_paint colour = vxsi_paint_of(growth->colour, 0), accent = vxsi_paint_of(growth->accent, 0);
    shaper->colour =
        vxsi_paint_shade(vxsi_paint_mix(colour, accent, 0.05 * shaper->variant), 0.94 + 0.12 * (shaper->variant & 1));
    shaper->accent = vxsi_paint_of(growth->accent, growth->emission);
    shaper->stem = vxsi_paint_of(growth->stem, 0);
    shaper->scale = growth->height, shaper->bend = own->bend, shaper->mottle = 0.06;
    if (shaper->use == VXS_MODEL_SOLID && !is_solid(growth))
        return;
    if (shaper->use != VXS_MODEL_SOLID || own->is_own_solid)
        own->shape(shaper);
    else
        vxsi_shape_rod(shaper, 6, vxsi_ring_up(VXSI_ROOT, own->post_radius, shaper->stem),
                       vxsi_ring_up(own->post_height, own->post_radius, shaper->stem));
}

static vxs_model_info measure(const vxsi_shaper *shaper, double beacon) {
    vxs_model_info info = {.vertex_count = shaper->count, .beacon = (float)beacon};
    for (uint32_t index = 0; index < shaper->count; index++) {
        const float *at = shaper->vertices[index].position;
        info.height = fmaxf(info.height, at[1]);
        info.radius = fmaxf(info.radius, sqrtf(at[0] * at[0] + at[2] * at[2]));
    }
    return info;
}

vxs_model_info vxs_planet_make_model(const vxs_planet *planet, uint32_t model, uint32_t use,
                                     vxs_model_vertex *vertices) {
    const vxs_planet_def *def = &planet->terrain->def;
    vxsi_shaper shaper = {.vertices = vertices,
                          .use = use,
                          .variant = model % VXS_MODEL_VARIANTS,
                          .seed = vxsi_hash_mix(def->seed, model),
                          .scale = 1};
    double beacon = 0;
    if (use > VXS_MODEL_SOLID)
        return (vxs_model_info){0};
    if (model / VXS_MODEL_VARIANTS < def->growth_count) {
        shape_growth(&shaper, &def->growths[model / VXS_MODEL_VARIANTS]);
    } else if (model >= VXS_MODEL_BUILDINGS && model < VXS_MODEL_SPECIES && def->sites.spacing > 0) {
        shaper.colour = vxsi_paint_of(def->sites.colour, 0), shaper.accent = vxsi_paint_of(def->sites.accent, 0);
        shaper.stem = vxsi_paint_of(def->sites.light, 1);
        beacon = vxsi_shape_building(&shaper, model >= VXS_MODEL_BUILDINGS + VXS_MODEL_VARIANTS);
    } else if (model >= VXS_MODEL_SPECIES && model - VXS_MODEL_SPECIES < def->species_count && use != VXS_MODEL_SOLID) {
        const vxs_species *kind = &def->species[model - VXS_MODEL_SPECIES];
        shaper.colour = vxsi_paint_of(kind->colour, 0), shaper.accent = vxsi_paint_of(kind->accent, 0);
        shaper.stem = vxsi_paint_shade(shaper.colour, 0.45), shaper.scale = kind->height, shaper.mottle = 0.03;
        vxsi_shape_creature(&shaper, kind->form);
    }
    return measure(&shaper, beacon);
}
