#include "terrain/survey.h"

#include "terrain/density.h"
#include "terrain/paint.h"
#include "terrain/sites.h"

/// Metres to the two places from which a slope is taken, and that a place must keep from any shape.
static const float stride = 2, clearance = 1.5F;

static void gather_pads(const vxsi_terrain *terrain, const vxsi_locales *places, uint32_t count, vxsi_pads *pads) {
    pads->count = 0;
    const vxsi_site_grid grid = vxsi_site_grid_make(&terrain->def);
    for (uint32_t lane = 0; lane < count && grid.cells > 0; lane++) {
        const vxs_point up = {places->up.x[lane], places->up.y[lane], places->up.z[lane]};
        const vxs_cube_place place = vxsi_globe_locate(up);
        const vxsi_site site = vxsi_site_near(&grid, place.face, place.u, place.v);
        if (vxsi_point_distance(site.up, up) * terrain->globe.radius < VXSI_PAD_SIGHT + stride)
            vxsi_pads_add(pads, terrain, site.up);
    }
}

/// What lies at eight places.
typedef struct sounding {
    vxsi_nodes nodes;
    vxsi_profiles columns;
    vxsi_reals layer, height; ///< Of the ground, or of the mesa on it.
} sounding;

VXSI_INLINE void sound(const vxsi_terrain *terrain, const vxsi_pads *pads, const vxsi_locales *places,
                       sounding *found) {
    const vxsi_profiles *columns = &found->columns;
    vxsi_nodes_find(terrain, 0, pads, places, &found->nodes);
    vxsi_profiles_find(&terrain->details, 0, pads, places, found->nodes.fields, &found->columns);
    const vxsi_reals edge = columns->mesa_edge;
    found->layer = columns->ground;
    for (int tier = 0; tier < 2; tier++) {
        const vxsi_ints is_on = vxsi_reals_below(vxsi_reals_all(tier ? VXSI_MESA_SETBACK + 2 : 4), edge);
        found->layer = vxsi_reals_pick(is_on, vxsi_reals_max(found->layer, columns->mesa_tops[tier]), found->layer);
    }
    found->height = columns->elevation + found->layer - VXSI_SHELL_MIDDLE;
}

VXSI_INLINE vxsi_reals upright_at(const vxsi_terrain *terrain, const vxsi_pads *pads, const vxsi_locales *places,
                                  vxsi_reals height) {
    const vxsi_reals none = {0};
    const vxsi_reals is_polar =
        vxsi_reals_pick(vxsi_reals_below(none + 0.8F, vxsi_reals_abs(places->up.y)), none + 1, none);
    vxsi_arrows way = vxsi_arrows_cross(places->up, (vxsi_arrows){is_polar, 1 - is_polar, none});
    way = vxsi_arrows_times(way, 1 / (vxsi_arrows_length(way) + 1e-9F));
    vxsi_reals square = none + 1;
    for (int turn = 0; turn < 2; turn++) {
        const vxsi_locales beside =
            vxsi_locales_make(vxsi_spots_move(places->at, way, none + stride), terrain->globe.radius);
        sounding found;
        sound(terrain, pads, &beside, &found);
        const vxsi_reals slope = (found.height - height) * (1 / stride);
        square += slope * slope;
        way = vxsi_arrows_cross(places->up, way);
    }
    return 1 / vxsi_reals_sqrt(square);
}

VXSI_INLINE void survey_all(const vxsi_terrain *terrain, vxsi_survey *survey) {
    for (uint32_t first = 0; first < survey->spots.count; first += VXSI_LANES) {
        const vxsi_locales places = vxsi_locales_make(vxsi_spots_of(&survey->spots, first), terrain->globe.radius);
        vxsi_pads pads;
        gather_pads(terrain, &places, (uint32_t)vxsi_min64(survey->spots.count - first, VXSI_LANES), &pads);
        sounding found;
        sound(terrain, &pads, &places, &found);
        vxsi_points points = {places.at, .height = found.height, .depth = found.columns.ground - found.layer,
                              .upright = upright_at(terrain, &pads, &places, found.height)};
        memcpy(points.covers, found.nodes.covers, sizeof points.covers);
        vxsi_coats coats;
        vxsi_points_paint(terrain, 0, &points, &coats);
        vxsi_reals room;
        vxsi_profiles_measure_room(&terrain->details, &found.columns, &room);
        *(vxsi_reals *)&survey->spots.elevations[first] = found.columns.elevation;
        *(vxsi_reals *)&survey->heights[first] = found.height;
        *(vxsi_reals *)&survey->uprights[first] = points.upright;
        for (uint32_t lane = 0; lane < VXSI_LANES; lane++)
            survey->materials[first + lane] = room[lane] < clearance ? 0 : (uint8_t)coats.first[lane];
    }
}

VXSI_KERNEL(vxsi_terrain_survey, survey_all, (const vxsi_terrain *terrain, vxsi_survey *survey), (terrain, survey))
