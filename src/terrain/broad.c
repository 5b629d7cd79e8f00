#include "terrain/broad.h"

#include <math.h>

/// No finer cell, in metres, since every level of detail shows all of this.
static const double finest = 150;

double vxsi_quantile(double share) {
    return 5.4 * (sqrt(sqrt(sqrt(share))) - sqrt(sqrt(sqrt(1 - share))));
}

/// One landform's share of them all.
static double landform_share(const vxs_landforms *landforms, double landform) {
    return landform / (landforms->mountain + landforms->plain + landforms->river + landforms->rock);
}

static void make_waves(vxsi_broad *broad, double continent, double range, uint64_t *seed) {
    const double coast = fmax(continent / 4.4, finest);
    broad->belts = vxsi_waves_make(seed, (vxsi_spectrum){4.5 * range, finest, 1, 2, 0});
    broad->continents = vxsi_waves_make(seed, (vxsi_spectrum){continent, finest, 2, 2.1, 0.55});
    broad->coasts = vxsi_waves_make(seed, (vxsi_spectrum){coast, 2 * finest, VXSI_WAVES_MOST, 2.25, 0.52});
    broad->rivers = vxsi_waves_make(seed, (vxsi_spectrum){2.2 * range, 2 * finest, 3, 3.6, 0.3});
    broad->ridges = vxsi_waves_make(seed, (vxsi_spectrum){1.05 * range, finest, 1, 2, 0});
    broad->spurs = vxsi_waves_make(seed, (vxsi_spectrum){fmax(0.42 * range, finest), finest, 1, 2, 0});
    broad->gullies =
        vxsi_waves_make(seed, (vxsi_spectrum){fmin(fmax(range / 4.4, finest), 1400), finest, 4, 1.95, 1.08});
    broad->volcanoes = vxsi_wave_make(seed, 2.4 * range, 1);
    broad->craters[0] = vxsi_wave_make(seed, 2.8 * range, 1);
    broad->craters[1] = vxsi_wave_make(seed, fmax(0.7 * range, 4 * finest), 1);
}

vxsi_broad vxsi_broad_make(const vxs_planet_def *def, uint64_t *seed) {
    const vxs_features *features = &def->features;
    const double continent = def->radius * (1.15 - 0.85 * features->continents);
    const double range = fmin(features->range_size, def->radius / 3);
    const double mountain = landform_share(&def->landforms, def->landforms.mountain);
    const double river = landform_share(&def->landforms, def->landforms.river);
    vxsi_broad broad = {
        .relief = (float)def->relief,
        .sea_depth = (float)fmin(0.3 * def->relief, continent / 30),
        .shelf_depth = (float)(0.06 * def->relief),
        .upland_height = (float)(0.16 * def->relief),
        .range_height = (float)fmin(1.05 * def->relief, 0.36 * range),
        .warp = (float)(0.05 * 4.5 * range * fmin(continent, 4.5 * range)),
        .coast = (float)(0.37 * vxsi_quantile(1 - features->land)),
        .belt_width = (float)(0.3 * vxsi_quantile(0.5 + mountain / 2) + 0.2 * fmin(8 * mountain, 1)),
        .river_reach = (float)(river > 0 ? 0.1 + 1.6 * river : -8),
        .cap = (float)(def->climate.ice_caps > 0 ? 1 - def->climate.ice_caps : 2),
        .erosion = (float)features->erosion,
        .volcano_share = (float)features->volcanoes,
        .crater_share = (float)features->craters,
    };
    make_waves(&broad, continent, range, seed);
    return broad;
}

/// The sea's bed, with a shelf along the coast. 0 on land.
VXSI_INLINE vxsi_reals sea_bed(const vxsi_broad *broad, vxsi_reals inland) {
    const vxsi_reals out = vxsi_at_least(-inland, 0);
    return -broad->shelf_depth * out / (out + 0.14F) - broad->sea_depth * vxsi_ease(out, 0.04F, 0.45F);
}

/// From 0 to 1, with sharp crests. Spurs are strongest beside the high ridges.
VXSI_INLINE vxsi_sloped ridges_at(const vxsi_broad *broad, const vxsi_spots *at) {
    vxsi_sloped ridge, spur;
    vxsi_waves_slope(&broad->ridges, 0, at, &ridge);
    vxsi_waves_slope(&broad->spurs, 0, at, &spur);
    ridge = vxsi_sloped_scale(vxsi_sloped_fold(ridge, 0.004F, 0.08F), -1.2F, 1);
    spur = vxsi_sloped_scale(vxsi_sloped_fold(spur, 0.008F, 0.12F), -0.68F, 1);
    return vxsi_sloped_times(vxsi_sloped_times(ridge, ridge), spur);
}

/// The share of its height that the land keeps beside a river.
VXSI_INLINE vxsi_sloped cut_valley(const vxsi_broad *broad, const vxsi_locales *places, vxsi_sloped river) {
    vxsi_sloped course = {0};
    if (vxsi_any_above(river.value, 0))
        vxsi_waves_slope(&broad->rivers, 0, &places->at, &course);
    const vxsi_sloped aside = vxsi_sloped_fold(course, 0.002F, 0.05F);
    return vxsi_sloped_scale(vxsi_sloped_times(river, vxsi_sloped_ease(aside, 0.24F, 0.006F)), -1, 1);
}

/// The distance from a disc's middle, as a share of its radius. At most 1.
VXSI_INLINE vxsi_sloped share_of_radius(const vxsi_discs *discs, vxsi_reals radius) {
    const vxsi_reals scale = 1 / (radius + 1);
    return (vxsi_sloped){vxsi_at_most((discs->distance + 1) * scale, 1),
                         vxsi_arrows_times(discs->from_middle, scale / (discs->distance + 1))};
}

/// 0 for the discs that are not among such a share of them.
VXSI_INLINE vxsi_reals chosen_radius(const vxsi_wave *wave, const vxsi_discs *discs, float share) {
    return vxsi_reals_pick(vxsi_reals_below(vxsi_chance(discs->name, 0), vxsi_reals_all(share * 1.001F)),
                           discs->size * (VXSI_DISC_RADIUS * wave->cell), vxsi_reals_all(0));
}

VXSI_INLINE void raise_volcanoes(const vxsi_broad *broad, const vxsi_locales *places, vxsi_lie *lie) {
    vxsi_discs discs;
    vxsi_wave_scatter(&broad->volcanoes, places, &discs);
    const vxsi_reals radius = chosen_radius(&broad->volcanoes, &discs, broad->volcano_share);
    const vxsi_sloped out = share_of_radius(&discs, radius), in = vxsi_sloped_scale(out, -1, 1);
    const vxsi_sloped caldera = vxsi_sloped_ease(out, 0.15F, 0.03F);
    const vxsi_sloped cone = vxsi_sloped_add(vxsi_sloped_times(in, in), caldera, -0.36F);
    const vxsi_reals height = radius * (1.15F * broad->range_height / (VXSI_DISC_RADIUS * broad->volcanoes.cell));
    // It takes the place of the land that was there.
    const vxsi_reals kept = 1 - 0.8F * vxsi_ease(in.value * discs.size, 0, 0.7F);
    vxsi_sloped *ground = &lie->ground.height;
    ground->value = ground->value * kept + cone.value * height;
    ground->slope = vxsi_arrows_add(vxsi_arrows_times(ground->slope, kept), cone.slope, height);
    lie->ground.depth *= 1 - 0.85F * vxsi_ease(in.value, 0.3F, 0.85F);
    lie->mountain = vxsi_reals_max(lie->mountain, in.value * discs.size);
    lie->vent = in.value * vxsi_ease(discs.size, 0.3F, 0.6F);
}

VXSI_INLINE void sink_craters(const vxsi_broad *broad, const vxsi_wave *wave, const vxsi_locales *places,
                              vxsi_lie *lie) {
    vxsi_discs discs;
    vxsi_wave_scatter(wave, places, &discs);
    const vxsi_reals radius = chosen_radius(wave, &discs, broad->crater_share);
    const vxsi_reals out = share_of_radius(&discs, radius).value;
    const vxsi_reals rim = vxsi_at_least(1 - vxsi_hypot(out - 0.66F, vxsi_reals_all(0.025F)) * 3, 0);
    const vxsi_reals shape = 0.5F * rim * rim - 0.7F * vxsi_ease(out, 0.7F, 0.25F) + 0.35F * vxsi_ease(out, 0.16F, 0);
    lie->ground.height.value += shape * radius * (0.8F * broad->range_height / broad->craters[0].cell);
}

VXSI_INLINE void find(const vxsi_broad *broad, const vxsi_locales *places, vxsi_lie *lie) {
    vxsi_sloped belt, continent;
    vxsi_reals coast;
    vxsi_waves_slope(&broad->belts, 0, &places->at, &belt);
    const vxsi_spots pushed = vxsi_spots_move(places->at, belt.slope, vxsi_reals_all(broad->warp));
    vxsi_waves_slope(&broad->continents, 0, &pushed, &continent);
    vxsi_waves_sum(&broad->coasts, 0, &pushed, &coast);
    lie->polar = vxsi_reals_abs(places->up.y) + 0.03F * continent.value + 0.045F * coast - broad->cap;
    continent.value -= broad->coast;
    lie->inland = continent.value + 0.36F * coast;
    // Ice shelves cover the polar seas.
    lie->inland += vxsi_at_least(0.06F - lie->inland, 0) * vxsi_ease(lie->polar, -0.06F, 0.015F);

    const vxsi_sloped chain =
        vxsi_sloped_ease(vxsi_sloped_fold(belt, 0.03F, 0.1F), broad->belt_width, broad->belt_width - 0.38F);
    const vxsi_sloped mountain = vxsi_sloped_times(chain, vxsi_sloped_ease(continent, -0.16F, 0.24F));
    const vxsi_reals ashore = vxsi_at_least(lie->inland, 0), upland = broad->upland_height * ashore / (ashore + 0.3F);
    lie->mountain = mountain.value, lie->vent = (vxsi_reals){0};
    vxsi_sloped massif = vxsi_sloped_scale(mountain, broad->range_height, 0);
    massif.value += 1.3F * upland;
    const vxsi_sloped lowland = vxsi_sloped_ease(mountain, 0.45F, 0.05F);
    const vxsi_reals reached =
        vxsi_ease(broad->river_reach - continent.value, 0, 0.25F) * vxsi_ease(lie->polar, 0, -0.08F);
    const vxsi_sloped river = {lowland.value * reached, vxsi_arrows_times(lowland.slope, reached)};
    lie->river = river.value;
    vxsi_sloped land = {0};
    if (vxsi_any_above(massif.value, 0)) {
        land = vxsi_sloped_times(massif, ridges_at(broad, &pushed));
        land.value += 0.35F * upland;
        land = vxsi_sloped_times(land, cut_valley(broad, places, river));
    }
    land.value += sea_bed(broad, lie->inland);

    lie->ground = (vxsi_gullies){land, vxsi_reals_all(broad->erosion), {0}};
    if (broad->volcano_share > 0)
        raise_volcanoes(broad, places, lie);
    vxsi_waves_erode(&broad->gullies, 0, places, &lie->ground);
    for (int size = 0; size < 2 && broad->crater_share > 0; size++)
        sink_craters(broad, &broad->craters[size], places, lie);

    // The highest peaks bend under the relief.
    const vxsi_reals share = lie->ground.height.value * (1 / (broad->relief + 0.01F)),
                     fourth = share * share * share * share;
    lie->ground.height.value =
        share * broad->relief / vxsi_reals_sqrt(vxsi_reals_sqrt(vxsi_reals_sqrt(1 + fourth * fourth)));
}

VXSI_KERNEL(vxsi_broad_find, find, (const vxsi_broad *broad, const vxsi_locales *places, vxsi_lie *lie),
            (broad, places, lie))
