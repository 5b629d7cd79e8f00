#include "terrain/terrain.h"

#include "base/memory.h"
#include "base/status.h"
#include "terrain/check.h"

// A newer generator takes a branch of its own here, so that a saved planet keeps its ground.
static void plan(vxsi_terrain *terrain) {
    const vxs_planet_def *def = &terrain->def;
    uint64_t seed = def->seed;
    terrain->globe = vxsi_globe_make(def->radius);
    terrain->broad = vxsi_broad_make(def, &seed);
    terrain->forms = vxsi_forms_make(def, &terrain->broad, &seed);
    terrain->details = vxsi_details_make(def, &seed);
    terrain->grains = vxsi_waves_make(&seed, (vxsi_spectrum){13, 0, 2, 3, 0.7});
}

vxs_status vxsi_terrain_create(const vxs_planet_def *def, const vxs_allocator *allocator, vxsi_terrain **terrain,
                               vxs_error *error) {
    *terrain = NULL;
    vxs_planet_def known;
    const vxs_status status = vxsi_planet_def_read(def, &known, error);
    if (status != VXS_OK)
        return status;
    vxsi_terrain *made = *terrain = vxsi_allocate(allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxsi_terrain){.count = {1}, .allocator = *allocator, .def = known};
    plan(made);
    return VXS_OK;
}

void vxsi_terrain_release(const vxsi_terrain *terrain) {
    const vxs_allocator allocator = terrain->allocator;
    if (vxsi_count_drop(&terrain->count))
        vxsi_release(&allocator, (void *)terrain);
}

void vxsi_terrain_elevate(const vxsi_terrain *terrain, vxsi_spot_batch *spots) {
    for (uint32_t first = 0; first < spots->count; first += VXSI_LANES) {
        const vxsi_locales places = vxsi_locales_make(vxsi_spots_of(spots, first), terrain->globe.radius);
        vxsi_lie lie;
        vxsi_broad_find(&terrain->broad, &places, &lie);
        *(vxsi_reals *)&spots->elevations[first] = lie.ground.height.value;
    }
}

float vxsi_terrain_elevation(const vxsi_terrain *terrain, vxs_point direction) {
    int32_t spot[3];
    vxsi_globe_spot(&terrain->globe, direction, &spot[0], &spot[1], &spot[2]);
    const vxsi_locales places = vxsi_locales_make(vxsi_spots_all(spot), terrain->globe.radius);
    vxsi_lie lie;
    vxsi_broad_find(&terrain->broad, &places, &lie);
    return lie.ground.height.value[0];
}
