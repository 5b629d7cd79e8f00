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

/// Spots that wait for their slopes, until they fill the lanes.
typedef struct shortlist {
    vxsi_points points;
    uint32_t numbers[VXSI_LANES], count;
} shortlist;

VXSI_INLINE void enlist(shortlist *list, const vxsi_points *from, uint32_t lane, uint32_t number) {
    vxsi_points *to = &list->points;
    const uint32_t place = list->count++;
    list->numbers[place] = number;
    to->at.x[place] = from->at.x[lane], to->at.y[place] = from->at.y[lane], to->at.z[place] = from->at.z[lane];
    to->height[place] = from->height[lane], to->depth[place] = from->depth[lane];
    for (int cover = 0; cover < VXSI_COVERS; cover++)
        to->covers[cover][place] = from->covers[cover][lane];
}

VXSI_INLINE void take_slopes(const vxsi_terrain *terrain, shortlist *list, vxsi_ground_survey *survey) {
    const vxsi_locales places = vxsi_locales_make(list->points.at, terrain->globe.radius);
    vxsi_pads pads;
    gather_pads(terrain, &places, survey->is_off_pads ? 0 : list->count, &pads);
    list->points.upright = upright_at(terrain, &pads, &places, list->points.height);
    vxsi_coats coats;
    vxsi_points_paint(terrain, 0, &list->points, &coats);
    for (uint32_t lane = 0; lane < list->count; lane++) {
        survey->uprights[list->numbers[lane]] = list->points.upright[lane];
        survey->materials[list->numbers[lane]] = (uint8_t)coats.first[lane];
    }
    list->count = 0;
}

/// Sets the heights of eight spots. Returns a bit for each that needs its slope.
VXSI_INLINE uint32_t take_heights(const vxsi_terrain *terrain, vxsi_ground_survey *survey, uint32_t first,
                                  vxsi_points *points) {
    const uint32_t count = (uint32_t)vxsi_min64(survey->spots.count - first, VXSI_LANES);
    const vxsi_locales places = vxsi_locales_make(vxsi_spots_of(&survey->spots, first), terrain->globe.radius);
    vxsi_pads pads;
    gather_pads(terrain, &places, survey->is_off_pads ? 0 : count, &pads);
    sounding found;
    sound(terrain, &pads, &places, &found);
    *points = (vxsi_points){places.at, .height = found.height, .depth = found.columns.ground - found.layer,
                            .upright = vxsi_reals_all(1)};
    memcpy(points->covers, found.nodes.covers, sizeof points->covers);
    vxsi_coats if_level;
    vxsi_points_paint(terrain, 0, points, &if_level);
    vxsi_reals room;
    vxsi_profiles_measure_room(&terrain->details, &found.columns, &room);
    *(vxsi_reals *)&survey->spots.elevations[first] = found.columns.elevation;
    *(vxsi_reals *)&survey->heights[first] = found.height;
    // A slope can only turn the ground into rock.
    const uint32_t rock = (1U << terrain->def.roles.cliff | 1U << terrain->def.roles.strata) >> 1;
    uint32_t needy = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        survey->uprights[first + lane] = 0, survey->materials[first + lane] = 0;
        const uint32_t possible = rock | 1U << if_level.first[lane] >> 1;
        needy |= (uint32_t)(room[lane] >= clearance && possible & ~survey->unwanted) << lane;
    }
    return needy;
}

VXSI_INLINE void survey_all(const vxsi_terrain *terrain, vxsi_ground_survey *survey) {
    shortlist list = {.count = 0};
    vxsi_points points;
    // One loop does both, so that each is compiled once.
    for (uint32_t next = 0, first = 0, needy = 0; next < survey->spots.count || needy || list.count;) {
        if (list.count == VXSI_LANES || (!needy && next >= survey->spots.count)) {
            take_slopes(terrain, &list, survey);
        } else if (needy) {
            const uint32_t lane = (uint32_t)__builtin_ctz(needy);
            enlist(&list, &points, lane, first + lane);
            needy &= needy - 1;
        } else {
            first = next, next += VXSI_LANES;
            needy = take_heights(terrain, survey, first, &points);
            if (first == 0)
                list.points = points;
        }
    }
}

VXSI_KERNEL(vxsi_terrain_survey, survey_all, (const vxsi_terrain *terrain, vxsi_ground_survey *survey),
            (terrain, survey))
