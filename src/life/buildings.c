// The buildings on a planet's sites, as props.
#include "life/life.h"
#include "life/models.h"
#include "terrain/survey.h"

/// Up to this level the ground shows a pad well enough.
enum { PAD_LEVEL = 2 };

static vxs_prop building_of_site(const vxsi_terrain *terrain, const vxsi_site *site) {
    vxsi_ground_survey survey = {.spots.count = 1, .unwanted = UINT32_MAX};
    vxsi_globe_spot(&terrain->globe, site->up, survey.spots.x, survey.spots.y, survey.spots.z);
    vxsi_terrain_survey(terrain, &survey);
    const bool is_at_sea = terrain->def.has_sea && survey.heights[0] < terrain->def.sea_level + 1;
    const uint32_t design = (uint32_t)(site->hash >> 32) % VXS_MODEL_VARIANTS;
    vxs_prop prop = {.id = (uint64_t)VXSI_ID_BUILDINGS << VXSI_ID_GROWTH | site->name,
                     .yaw = (float)(360 * vxsi_hash_share(site->hash, 40)),
                     .scale = 1,
                     .range = (float)(16 * terrain->globe.radius),
                     .fade = 1,
                     .model = (uint16_t)(VXS_MODEL_BUILDINGS + is_at_sea * VXS_MODEL_VARIANTS + design)};
    const double height = is_at_sea ? terrain->def.sea_level + VXSI_DECK_HEIGHT : survey.heights[0];
    vxsi_prop_place(&prop, vxsi_point_times(site->up, terrain->globe.radius + height));
    return prop;
}

bool vxsi_building_keeps_height(const vxs_prop *prop, uint32_t level) {
    return prop->model >= VXS_MODEL_BUILDINGS + (level > PAD_LEVEL ? VXS_MODEL_VARIANTS : 0);
}

bool vxsi_life_build(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key) {
    const vxsi_site_grid grid = vxsi_site_grid_make(&planet->terrain->def);
    if (!grid.cells)
        return true;
    const int32_t tracts = vxsi_globe_tracts(&planet->terrain->globe, key.level), cells = grid.cells;
    const int32_t own_u = (int32_t)key.u, own_v = (int32_t)key.v;
    for (int32_t v = own_v * cells / tracts; v * tracts < (own_v + 1) * cells; v++)
        for (int32_t u = own_u * cells / tracts; u * tracts < (own_u + 1) * cells; u++) {
            const vxsi_site site = vxsi_site_of_cell(&grid, key.face, u, v);
            if ((int32_t)((site.u + 1) / 2 * tracts) == own_u && (int32_t)((site.v + 1) / 2 * tracts) == own_v &&
                !vxsi_array_push(&generator->allocator, &generator->props, building_of_site(planet->terrain, &site)))
                return false;
        }
    return true;
}

bool vxs_planet_find_building(const vxs_planet *planet, vxs_point point, vxs_prop *building) {
    *building = (vxs_prop){0};
    const vxsi_site_grid grid = vxsi_site_grid_make(&planet->terrain->def);
    if (!grid.cells)
        return false;
    const vxsi_site site = vxsi_site_nearest(&grid, vxsi_point_unit(point));
    *building = building_of_site(planet->terrain, &site);
    return true;
}
