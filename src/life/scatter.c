// Which of a growth's places the ground suits.
#include "base/trig.h"
#include "life/sow.h"
#include "terrain/survey.h"

#include <math.h>

/// Metres round a pad that are kept clear too.
enum { PAD_VERGE = 8 };

/// Metres by which the survey may miss the ground.
static const double doubt = 1.5;

typedef struct scattering {
    const vxs_planet *planet;
    vxs_generator *generator;
    vxsi_sower sower;
    vxsi_site_grid sites;
    int32_t site_cell[2]; ///< That was met last,
    vxs_point site;       ///< and its site's direction.
    vxsi_seed seeds[VXSI_SPOTS];
    vxs_point ups[VXSI_SPOTS];
    vxsi_ground_survey survey;
} scattering;

/// Metres to the only site whose pad may reach a seed.
static double way_to_site(scattering *work, const vxsi_seed *seed, vxs_point up) {
    if (!work->sites.cells)
        return INFINITY;
    const double per_notch = 1.0 / work->sower.half_side;
    const int32_t u = vxsi_site_grid_cell(&work->sites, seed->u * per_notch - 1);
    const int32_t v = vxsi_site_grid_cell(&work->sites, seed->v * per_notch - 1);
    if (u != work->site_cell[0] || v != work->site_cell[1]) {
        work->site = vxsi_site_of_cell(&work->sites, work->sower.face, u, v).up;
        work->site_cell[0] = u, work->site_cell[1] = v;
    }
    return vxsi_point_distance(work->site, up) * work->planet->terrain->globe.radius;
}

/// Drops the seeds that are on a pad, and surveys the rest.
static void survey_seeds(scattering *work, uint32_t count) {
    const vxsi_terrain *terrain = work->planet->terrain;
    vxsi_spot_batch *spots = &work->survey.spots;
    spots->count = 0, work->survey.is_off_pads = true;
    for (const vxsi_seed *seed = work->seeds; seed < work->seeds + count; seed++) {
        const vxs_point up = vxsi_face_point_direction((vxsi_face_point){work->sower.face, seed->u, seed->v},
                                                       2 * (int64_t)work->sower.half_side);
        const double way = way_to_site(work, seed, up);
        if (way < VXSI_PAD_RADIUS + PAD_VERGE)
            continue;
        const uint32_t spot = spots->count++;
        work->survey.is_off_pads &= way > VXSI_SURVEY_SIGHT;
        work->seeds[spot] = *seed, work->ups[spot] = up;
        vxsi_globe_spot(&terrain->globe, up, &spots->x[spot], &spots->y[spot], &spots->z[spot]);
    }
    vxsi_terrain_survey(terrain, &work->survey);
}

/// Only an edit that shows at all of a prop's levels can take it from them all. It settles into a smaller one.
static bool is_felled(const scattering *work, vxs_point foot, uint32_t last_level) {
    return vxsi_planet_find_last_dig(work->planet, work->generator, &(vxsi_dig_query){foot, doubt, last_level, false});
}

static vxs_prop prop_of(const vxsi_sower *sower, const vxsi_seed *seed, vxs_point foot) {
    static const double scales[VXSI_RANK_MOST + 2] = {0.7, 1.05, 1.22, VXSI_SCALE_MOST};
    const double least = scales[seed->rank], most = sower->most_rank ? scales[seed->rank + 1] : 1.3;
    const uint64_t growth = seed->id >> VXSI_ID_GROWTH;
    vxs_prop prop = {.id = seed->id,
                     .yaw = (float)(360 * vxsi_hash_share(seed->hash, 40)),
                     .scale = (float)(least + (most - least) * vxsi_hash_share(seed->hash, 50)),
                     .range = (float)(VXSI_FIRST_RANGE << (sower->last_level + seed->rank)),
                     .fade = 1,
                     .model = (uint16_t)(growth * VXS_MODEL_VARIANTS + (seed->hash >> 60) % VXS_MODEL_VARIANTS)};
    vxsi_prop_place(&prop, foot);
    return prop;
}

static bool plant(scattering *work) {
    const vxs_planet_def *def = &work->planet->terrain->def;
    const vxsi_ground_survey *survey = &work->survey;
    const float least_upright = (float)vxsi_cosine(work->sower.growth->slope);
    for (uint32_t spot = 0; spot < survey->spots.count; spot++) {
        const vxsi_seed *seed = &work->seeds[spot];
        if (!(work->sower.growth->grounds << 1 >> survey->materials[spot] & 1) ||
            survey->uprights[spot] < least_upright)
            continue;
        if (def->has_sea && survey->heights[spot] < def->sea_level + doubt)
            continue;
        const vxs_point foot = vxsi_point_times(work->ups[spot], def->radius + survey->heights[spot]);
        if (!is_felled(work, foot, work->sower.last_level + seed->rank) &&
            !vxsi_array_push(&work->generator->allocator, &work->generator->props, prop_of(&work->sower, seed, foot)))
            return false;
    }
    return true;
}

bool vxsi_life_scatter(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key) {
    const vxs_planet_def *def = &planet->terrain->def;
    scattering work = {
        .planet = planet, .generator = generator, .sites = vxsi_site_grid_make(def), .site_cell = {-1, -1}};
    for (uint32_t growth = 0; growth < def->growth_count; growth++) {
        if (!vxsi_sower_begin(&work.sower, planet->terrain, key, growth))
            continue;
        work.survey.unwanted = ~def->growths[growth].grounds;
        for (uint32_t count; (count = vxsi_sower_next(&work.sower, work.seeds));) {
            survey_seeds(&work, count);
            if (!plant(&work))
                return false;
        }
    }
    return true;
}
