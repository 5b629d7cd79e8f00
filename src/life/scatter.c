// Where one growth's props are. Each cell of its grid offers one place. In each block of 2 × 2 cells one has rank 1,
// and in each of 4 × 4 one of those has rank 2: it is larger, and lasts as many levels longer.
#include "base/mix.h"
#include "base/trig.h"
#include "life/life.h"
#include "terrain/survey.h"

#include <math.h>

enum {
    NOTCHES = 1024, ///< To a voxel.
    BLOCK = 4,
    RANK_MOST = 2,
    FIRST_RANGE = 64, ///< Metres to which level 0 reaches at the default detail.
    PAD_VERGE = 8,    ///< Metres round a pad that are kept clear too.
};

/// Metres by which the survey may miss the ground.
static const double doubt = 1.5;

typedef struct candidate {
    uint64_t id, hash;
    vxs_point up;
    int32_t u, v; ///< In notches on the face.
    uint32_t rank;
} candidate;

typedef struct scattering {
    const vxs_planet *planet;
    vxs_generator *generator;
    const vxs_growth *growth;
    uint32_t number, face;
    uint64_t seed;
    uint32_t last_level; ///< That has those of rank 0.
    uint32_t least_rank, most_rank;
    int32_t width;           ///< Of a cell, in notches,
    int32_t low[2], high[2]; ///< as are the tract's bounds.
    float least_upright;
    vxsi_octave woods, glades;
    vxsi_site_grid sites;
    uint32_t sifted; ///< So many of the candidates have passed the noise.
    candidate candidates[VXSI_SPOTS];
    vxsi_survey survey;
} scattering;

static bool is_on_pad(const scattering *work, const candidate *place) {
    if (!work->sites.cells)
        return false;
    const vxsi_globe *globe = &work->planet->terrain->globe;
    const double half = globe->side * (NOTCHES / 2.0);
    const vxsi_site site = vxsi_site_near(&work->sites, work->face, place->u / half - 1, place->v / half - 1);
    return vxsi_point_distance(site.up, place->up) * globe->radius < VXSI_PAD_RADIUS + PAD_VERGE;
}

/// Only an edit that shows at all of a prop's levels can take it from them all. It settles into a smaller one.
static bool is_felled(const scattering *work, vxs_point foot, uint32_t last_level) {
    const vxsi_dig_numbers *near = &work->generator->digs;
    for (size_t index = 0; index < near->count; index++) {
        const vxsi_dig *dig = &work->planet->digs.items[near->items[index]];
        if (!vxsi_dig_shows(dig, last_level))
            continue;
        const vxs_point from = vxsi_point_from_whole(dig->from), offset = vxsi_point_less(foot, from);
        const vxs_point along = vxsi_point_less(vxsi_point_from_whole(dig->to), from);
        const double share = vxsi_point_dot(offset, along) / fmax(vxsi_point_dot(along, along), 1e-9);
        const vxs_point nearest = vxsi_point_times(along, fmin(fmax(share, 0), 1));
        if (vxsi_point_distance(offset, nearest) < (double)dig->radius / VXSI_METRE + doubt)
            return true;
    }
    return false;
}

static vxs_prop prop_of(const scattering *work, const candidate *place, vxs_point foot) {
    static const double scales[RANK_MOST + 2] = {0.7, 1.05, 1.22, VXSI_SCALE_MOST};
    const uint64_t hash = vxsi_hash_mix(place->hash, 1);
    const double least = scales[place->rank], most = work->most_rank ? scales[place->rank + 1] : 1.3;
    vxs_prop prop = {.id = place->id,
                     .yaw = (float)(360 * vxsi_hash_share(hash, 0)),
                     .scale = (float)(least + (most - least) * vxsi_hash_share(hash, 10)),
                     .range = (float)(FIRST_RANGE << (work->last_level + place->rank)),
                     .fade = 1,
                     .model =
                         (uint16_t)(work->number * VXS_MODEL_VARIANTS + (uint32_t)(hash >> 20) % VXS_MODEL_VARIANTS)};
    vxsi_prop_place(&prop, foot);
    return prop;
}

/// Makes props of the candidates that the ground suits.
static bool plant(scattering *work) {
    const vxsi_terrain *terrain = work->planet->terrain;
    vxsi_survey *survey = &work->survey;
    vxsi_terrain_survey(terrain, survey);
    for (uint32_t spot = 0; spot < survey->spots.count; spot++) {
        const candidate *place = &work->candidates[spot];
        const uint32_t material = survey->materials[spot];
        if (!material || !(work->growth->grounds >> (material - 1) & 1) || survey->uprights[spot] < work->least_upright)
            continue;
        if (terrain->def.has_sea && survey->heights[spot] < terrain->def.sea_level + doubt)
            continue;
        const vxs_point foot = vxsi_point_times(place->up, terrain->globe.radius + survey->heights[spot]);
        if (!is_on_pad(work, place) && !is_felled(work, foot, work->last_level + place->rank) &&
            !vxsi_array_push(&work->generator->allocator, &work->generator->props, prop_of(work, place, foot)))
            return false;
    }
    survey->spots.count = work->sifted = 0;
    return true;
}

/// From 0 to 1. The two octaves are nearly normal, and the ease is nearly that distribution's integral.
static vxsi_reals noise_at(const scattering *work, uint32_t first) {
    const vxsi_spot_batch *spots = &work->survey.spots;
    vxsi_spots at;
    for (uint32_t lane = 0; lane < VXSI_LANES; lane++) {
        const uint32_t spot = first + lane < spots->count ? first + lane : first;
        at.x[lane] = (uint32_t)spots->x[spot], at.y[lane] = (uint32_t)spots->y[spot];
        at.z[lane] = (uint32_t)spots->z[spot];
    }
    const vxsi_reals sum = vxsi_noise_gradient(&work->woods, at) + 0.5F * vxsi_noise_gradient(&work->glades, at);
    return vxsi_noise_ease(vxsi_reals_clamp(0.5F + 0.57F * sum, 0, 1));
}

/// Keeps those of the new candidates that are in the growth's band of the noise.
static void sift(scattering *work) {
    vxsi_spot_batch *spots = &work->survey.spots;
    uint32_t kept = work->sifted;
    for (uint32_t first = kept; first < spots->count; first += VXSI_LANES) {
        const vxsi_reals noise = noise_at(work, first);
        for (uint32_t spot = first; spot < first + VXSI_LANES && spot < spots->count; spot++) {
            // A wood has a ragged edge.
            const double stray = 0.1 * (vxsi_hash_share(work->candidates[spot].hash, 30) - 0.5);
            const double value = noise[spot - first] + stray, within = value < 0 ? 0 : value > 1 ? 1 : value;
            if (within < work->growth->least || within > work->growth->most)
                continue;
            work->candidates[kept] = work->candidates[spot];
            spots->x[kept] = spots->x[spot], spots->y[kept] = spots->y[spot], spots->z[kept] = spots->z[spot];
            kept++;
        }
    }
    spots->count = work->sifted = kept;
}

/// Adds a cell's place to the candidates, if it is taken and is the tract's.
static void offer(scattering *work, uint64_t id, int32_t u, int32_t v, uint32_t rank) {
    const uint64_t hash = vxsi_hash_mix(work->seed, id);
    if (vxsi_hash_share(hash, 0) >= work->growth->density)
        return;
    u = u * work->width + (int32_t)(work->width * (0.1 + 0.8 * vxsi_hash_share(hash, 10)));
    v = v * work->width + (int32_t)(work->width * (0.1 + 0.8 * vxsi_hash_share(hash, 20)));
    if (u < work->low[0] || u >= work->high[0] || v < work->low[1] || v >= work->high[1])
        return;
    const vxsi_globe *globe = &work->planet->terrain->globe;
    const vxs_point up = vxsi_face_point_direction((vxsi_face_point){work->face, u, v}, (int64_t)globe->side * NOTCHES);
    vxsi_spot_batch *spots = &work->survey.spots;
    vxsi_globe_spot(globe, up, &spots->x[spots->count], &spots->y[spots->count], &spots->z[spots->count]);
    work->candidates[spots->count++] = (candidate){id, hash, up, u, v, rank};
}

static void offer_block(scattering *work, int32_t u, int32_t v) {
    const uint64_t name =
        (uint64_t)work->number << VXSI_ID_GROWTH | (uint64_t)work->face << 52 | (uint64_t)v << 28 | (uint64_t)u << 4;
    const uint32_t picks = (uint32_t)vxsi_hash_mix(~work->seed, name);
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const uint32_t best = picks >> 2 * quarter & 3;
        const uint32_t best_rank = !work->most_rank ? 0 : quarter == (picks >> 8 & 3) ? 2 : 1;
        for (uint32_t cell = 0; cell < 4 && best_rank >= work->least_rank; cell++)
            if (cell == best || !work->least_rank)
                offer(work, name | quarter << 2 | cell, u * BLOCK + (int32_t)((quarter & 1) * 2 + (cell & 1)),
                      v * BLOCK + (int32_t)((quarter & 2) + (cell >> 1)), cell == best ? best_rank : 0);
    }
}

static bool walk_blocks(scattering *work) {
    const int32_t side = work->width * BLOCK;
    for (int32_t v = work->low[1] / side; v * side < work->high[1]; v++)
        for (int32_t u = work->low[0] / side; u * side < work->high[0]; u++) {
            offer_block(work, u, v);
            if (work->survey.spots.count + BLOCK * BLOCK <= VXSI_SPOTS)
                continue;
            sift(work);
            if (work->sifted > VXSI_SPOTS / 2 && !plant(work))
                return false;
        }
    sift(work);
    return plant(work);
}

bool vxsi_life_scatter(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key, uint32_t growth) {
    const vxs_planet_def *def = &planet->terrain->def;
    const vxs_growth *own = &def->growths[growth];
    const uint32_t most_rank = own->height > 2 ? RANK_MOST : 0;
    uint32_t last_level = 0;
    while (FIRST_RANGE << last_level < own->range)
        last_level++;
    if (key.level > last_level + most_rank || !own->grounds)
        return true;
    const int32_t side = VXSI_TRACT_SIDE * NOTCHES << key.level;
    const uint64_t pattern = vxsi_hash_mix(def->seed, (uint64_t)(own->patch * VXSI_METRE));
    scattering work = {.planet = planet,
                       .generator = generator,
                       .growth = own,
                       .number = growth,
                       .face = key.face,
                       .seed = vxsi_hash_mix(def->seed, 0x5CA7),
                       .last_level = last_level,
                       .least_rank = key.level > last_level ? key.level - last_level : 0,
                       .most_rank = most_rank,
                       .width = (int32_t)(own->spacing / planet->terrain->globe.voxel * NOTCHES),
                       .low = {(int32_t)key.u * side, (int32_t)key.v * side},
                       .high = {(int32_t)(key.u + 1) * side, (int32_t)(key.v + 1) * side},
                       .least_upright = (float)vxsi_cosine(own->slope),
                       .woods = vxsi_octave_make(VXS_NOISE_GRADIENT, pattern, own->patch),
                       .glades = vxsi_octave_make(VXS_NOISE_GRADIENT, pattern + 1, own->patch / 4),
                       .sites = vxsi_site_grid_make(def)};
    return walk_blocks(&work);
}
