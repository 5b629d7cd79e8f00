#include "terrain/landform.h"

#include <math.h>

vxsi_forms vxsi_forms_make(const vxs_planet_def *def, const vxsi_broad *broad, uint64_t *seed) {
    const vxs_features *features = &def->features;
    const double flat = def->landforms.rock + def->landforms.plain, local = fmin(def->radius, 20e3);
    vxsi_forms forms = {
        .rivers = broad->rivers,
        .rock_from = (float)(0.32 * vxsi_quantile(flat > 0 ? def->landforms.plain / flat : 1)),
        .hill_height = (float)features->hill_height,
        .dune_height = (float)features->dune_height,
        .mesa_height = (float)features->mesa_height,
        .ledges = (float)(10 * features->roughness),
        .river_width = (float)features->river_width,
        .cave_radius = (float)(features->cave_width / 2),
        .caves = (float)features->caves,
        .wetness = (float)(5 * def->climate.moisture - 2.5),
        .snow_line = (float)def->climate.snow_line,
        .sea_level = (float)(def->has_sea ? def->sea_level : -4000),
        .lava = def->grounds[def->roles.riverbed - 1].emission > 0,
    };
    forms.countries = vxsi_waves_make(seed, (vxsi_spectrum){fmax(local / 3.5, 1200), 0, 2, 3, 0.3});
    forms.hills = vxsi_waves_make(seed, (vxsi_spectrum){features->hill_size, 20, 5, 2.2, 0.4});
    forms.rills = vxsi_waves_make(seed, (vxsi_spectrum){78, 0, 2, 2.1, 0.8});
    forms.mesas = vxsi_waves_make(seed, (vxsi_spectrum){features->mesa_size, 24, 5, 2.4, 0.4});
    forms.moisture = vxsi_waves_make(seed, (vxsi_spectrum){def->radius / 1.8, 1200, 6, 2.6, 0.55});
    forms.patches = vxsi_waves_make(seed, (vxsi_spectrum){900, 0, 4, 3.1, 0.7});
    forms.mazes[0] = vxsi_waves_make(seed, (vxsi_spectrum){230, 0, 2, 3.4, 0.2});
    forms.mazes[1] = vxsi_waves_make(seed, (vxsi_spectrum){170, 0, 1, 2, 0});
    forms.cave_depths = vxsi_waves_make(seed, (vxsi_spectrum){140, 0, 1, 2, 0});
    forms.cave_widths = vxsi_waves_make(seed, (vxsi_spectrum){52, 0, 1, 2, 0});
    forms.dunes = vxsi_wave_make(seed, features->dune_size, 1);
    return forms;
}

enum { RIVER_FAR = 1000, LEDGE_HEIGHT = 52 };

/// One call's work.
typedef struct pass {
    const vxsi_forms *forms;
    const vxsi_locales *places;
    const vxsi_lie *lie;
    vxsi_reals *fields, *covers;
    float finest;
    vxsi_reals country; ///< The noise that parts rock from plain.
    vxsi_reals river_distance;
    vxsi_reals valley; ///< The weight of a river's flood plain.
    vxsi_reals steepness;
} pass;

/// Rivers and tunnels wind along the lines on which a noise is 0. This is the distance from those, with a sign.
VXSI_INLINE vxsi_reals side_of(const pass *work, const vxsi_waves *winding) {
    vxsi_sloped course;
    vxsi_waves_slope(winding, 0, &work->places->at, &course);
    const vxsi_reals steepness = vxsi_arrows_length(vxsi_arrows_cross(work->places->up, course.slope));
    return course.value / vxsi_at_least(steepness, 0.4F / winding->items[0].cell);
}

VXSI_INLINE void weigh_landforms(pass *work) {
    const vxsi_forms *forms = work->forms;
    const vxsi_lie *lie = work->lie;
    vxsi_waves_sum(&forms->countries, 0, &work->places->at, &work->country);
    const vxsi_reals open = vxsi_ease(lie->mountain, 0.32F, 0.04F) * vxsi_ease(lie->inland, -0.09F, -0.03F);
    work->fields[VXSI_FIELD_OPEN] = open;
    work->fields[VXSI_FIELD_ROCK] = open * vxsi_ease(work->country - forms->rock_from, -0.12F, 0.08F);
    work->river_distance = vxsi_reals_all(RIVER_FAR);
    if (vxsi_any_above(lie->river, 0))
        work->river_distance = vxsi_reals_pick(vxsi_reals_below(vxsi_reals_all(0), lie->river),
                                               vxsi_reals_abs(side_of(work, &forms->rivers)), work->river_distance);
    work->valley = lie->river * vxsi_ease(work->river_distance, 2 * forms->river_width + 120, forms->river_width / 2);
}

VXSI_INLINE void find_climate(pass *work) {
    const vxsi_forms *forms = work->forms;
    const vxsi_lie *lie = work->lie;
    vxsi_reals damp, patches;
    vxsi_waves_sum(&forms->moisture, work->finest, &work->places->at, &damp);
    vxsi_waves_sum(&forms->patches, 1.3F * work->finest, &work->places->at, &patches);
    const vxsi_reals tropics = vxsi_ease(vxsi_reals_abs(vxsi_reals_abs(work->places->up.y) - 0.35F), 0.3F, 0);
    work->covers[VXSI_COVER_MOISTURE] = forms->wetness + 1.7F * damp - 0.5F * tropics + 0.9F * work->valley -
                                        0.4F * vxsi_at_most(lie->inland, 0.5F) + 0.25F;
    const vxsi_reals chill = vxsi_ramp(lie->polar, -0.45F, 0);
    work->covers[VXSI_COVER_SNOW_LINE] =
        forms->snow_line - (fmaxf(forms->snow_line, 0) * 0.7F) * chill * chill -
        (fmaxf(forms->snow_line, 0) * 0.3F + 150) * vxsi_ease(lie->polar, -0.05F, 0.02F);
    // Rock country is never quite dry, so that it stands out from a sea of sand.
    vxsi_reals *moisture = &work->covers[VXSI_COVER_MOISTURE];
    *moisture = vxsi_reals_mix(
        *moisture, 0.3F * *moisture + 0.1F,
        vxsi_reals_max(work->fields[VXSI_FIELD_ROCK], vxsi_ease(lie->mountain, 0, 0.5F) * vxsi_ramp(*moisture, 0, -1)));
    work->covers[VXSI_COVER_PATCHES] = patches;
    work->covers[VXSI_COVER_FOLDS] = 30 * work->country + 1.5F * patches;
    work->covers[VXSI_COVER_BARE] =
        vxsi_reals_max(vxsi_ease(lie->mountain, 0.1F, 0.7F), vxsi_ease(lie->vent, 0.1F, 0.4F));
}

VXSI_INLINE void raise_hills(pass *work) {
    const vxsi_forms *forms = work->forms;
    const vxsi_lie *lie = work->lie;
    vxsi_reals hills;
    vxsi_waves_sum(&forms->hills, work->finest, &work->places->at, &hills);
    // Beaches and flood plains are flat, and so is the ground under mesas.
    const vxsi_reals lively = (0.15F + 0.85F * vxsi_ease(vxsi_reals_abs(lie->ground.height.value), 0, 30)) *
                              (1 - 0.8F * work->valley) * (1 - 0.6F * work->fields[VXSI_FIELD_ROCK]);
    vxsi_gullies rills = lie->ground;
    rills.height.value = hills * lively * forms->hill_height;
    vxsi_waves_erode(&forms->rills, 1.3F * work->finest, work->places, &rills);
    work->steepness = vxsi_arrows_length(vxsi_arrows_cross(work->places->up, rills.height.slope));
    work->fields[VXSI_FIELD_BASE] = rills.height.value;
    work->fields[VXSI_FIELD_CRAGS] = vxsi_ease(work->steepness, 0.55F, 0.95F);
    work->fields[VXSI_FIELD_BUMPS] = 0.25F * lively + vxsi_at_most(work->steepness, 0.9F);
    work->covers[VXSI_COVER_CRESTS] = rills.crests;
}

/// Steep ground breaks into benches and cliffs. Its layers dip and thicken, so that they do not look like contours.
VXSI_INLINE void step_ledges(pass *work) {
    const vxsi_reals *covers = work->covers;
    const vxsi_reals height = work->lie->ground.height.value + work->fields[VXSI_FIELD_BASE];
    const vxsi_reals turns = (height + 42 * covers[VXSI_COVER_PATCHES] + 4 * covers[VXSI_COVER_FOLDS]) / LEDGE_HEIGHT;
    const vxsi_reals stair = vxsi_zigzag(turns + 0.25F * vxsi_zigzag(0.37F * turns));
    // They are rounded, and lower where they crowd together, so that the lattice can follow them.
    const vxsi_reals weight = vxsi_ease(work->steepness, 0.3F, 0.65F) / vxsi_at_least(work->steepness, 1);
    const float shown = fminf(fmaxf(2 - work->finest / LEDGE_HEIGHT, 0), 1);
    work->fields[VXSI_FIELD_BASE] += stair * (1.5F - 0.5F * stair * stair) * weight * (work->forms->ledges * shown);
}

VXSI_INLINE void cut_river(pass *work) {
    const vxsi_lie *lie = work->lie;
    const vxsi_reals half = work->forms->river_width * (0.25F + 0.3F * lie->river * vxsi_ease(lie->inland, 0.5F, 0));
    const vxsi_reals out = work->river_distance / half, flow = vxsi_ease(lie->river, 0.6F, 0.98F);
    const vxsi_reals height = lie->ground.height.value + work->fields[VXSI_FIELD_BASE];
    // Its banks stand clear of the water, and its bed sinks to under the radius if that is near.
    const vxsi_reals bank =
        flow * vxsi_ease(out, 7, 2) * vxsi_ease(lie->inland, 0, 0.02F) * vxsi_reals_clamp(2 - height, 0, 6);
    const vxsi_reals bed = flow * vxsi_ease(out, 1.9F, 0.3F);
    const vxsi_reals sunk = vxsi_reals_clamp(height + bank + 3.5F, 0, 9) - 5 * vxsi_ease(height, 6, 20);
    work->fields[VXSI_FIELD_BASE] += bank - bed * sunk;
    // Lava wells up in calderas, and runs down the gullies.
    const vxsi_reals lava =
        vxsi_ease(lie->vent, 0.9F, 0.93F) +
        vxsi_ease(lie->vent, 0.2F, 0.5F) * vxsi_ease(lie->ground.crests / (lie->ground.depth + 0.01F), -0.55F, -0.8F);
    work->covers[VXSI_COVER_BED] = vxsi_at_most(vxsi_ease(bed, 0.3F, 0.7F) + work->forms->lava * lava, 1);
}

VXSI_INLINE void raise_mesas(pass *work) {
    const vxsi_forms *forms = work->forms;
    const vxsi_reals rock = work->fields[VXSI_FIELD_ROCK];
    vxsi_sloped outline = {0};
    if (forms->mesa_height > 0 && vxsi_any_above(rock, 0))
        vxsi_waves_slope(&forms->mesas, work->finest, &work->places->at, &outline);
    const float cell = forms->mesas.items[0].cell;
    const vxsi_ints has_any = vxsi_reals_below(vxsi_reals_all(0), rock * forms->mesa_height);
    const vxsi_reals steepness = vxsi_arrows_length(vxsi_arrows_cross(work->places->up, outline.slope)) * cell;
    const vxsi_reals inside = outline.value - 0.06F - 0.6F * (1 - rock);
    // A river runs through them in a canyon.
    const vxsi_reals canyon = work->river_distance - forms->river_width - 10 + 300 * (1 - work->lie->river);
    vxsi_reals edge = vxsi_reals_min(inside * (cell / 1.5F), canyon + 40 * outline.value);
    edge = vxsi_reals_min(edge, 400 * rock - VXSI_MESA_FAR);
    const vxsi_reals none = vxsi_reals_all(0);
    work->fields[VXSI_FIELD_MESA_EDGE] =
        vxsi_reals_pick(has_any, vxsi_reals_clamp(edge, -VXSI_MESA_FAR, VXSI_MESA_FAR), none - VXSI_MESA_FAR);
    work->fields[VXSI_FIELD_MESA_RISE] = forms->mesa_height * vxsi_ramp(rock, -0.8F, 1);
    work->fields[VXSI_FIELD_MESA_FLANK] = vxsi_reals_pick(has_any, vxsi_ease(steepness, 0.6F, 1.5F), none);
}

VXSI_INLINE void heap_dunes(pass *work) {
    const vxsi_forms *forms = work->forms;
    const vxsi_reals *fields = work->fields;
    const vxsi_reals sand = fields[VXSI_FIELD_OPEN] * (1 - fields[VXSI_FIELD_ROCK]) * (1 - work->valley) *
                            vxsi_ease(work->covers[VXSI_COVER_MOISTURE], -0.55F, -0.95F) *
                            vxsi_ease(work->lie->ground.height.value, 1, 16) * (forms->dune_height > 0 ? 1.0F : 0.0F);
    const vxsi_reals height = sand * (forms->dunes.cell >= work->finest ? forms->dune_height : 0);
    vxsi_stripes phase = {0};
    if (vxsi_any_above(height, 0)) {
        // The wind blows round the planet, and dies at the poles.
        const vxsi_arrows up = work->places->up, east = {up.z, {0}, -up.x};
        const vxsi_arrows wind = vxsi_arrows_times(east, 1 / (vxsi_arrows_length(east) + 0.02F));
        vxsi_wave_stripe(&forms->dunes, &work->places->at, &wind, &phase);
    }
    const vxsi_ints has_any = vxsi_reals_below(vxsi_reals_all(0), height);
    work->fields[VXSI_FIELD_DUNE_HEIGHT] = height * (0.8F + 0.3F * work->covers[VXSI_COVER_PATCHES]);
    work->fields[VXSI_FIELD_DUNE_COSINE] = vxsi_reals_pick(has_any, phase.cosine, vxsi_reals_all(0));
    work->fields[VXSI_FIELD_DUNE_SINE] = vxsi_reals_pick(has_any, phase.sine, vxsi_reals_all(0));
    work->covers[VXSI_COVER_SAND] = sand - (1 - sand) * vxsi_ease(work->lie->inland, 0.01F, 0.06F) * work->valley;
}

VXSI_INLINE void bore_tunnels(pass *work, uint32_t level) {
    const vxsi_forms *forms = work->forms;
    vxsi_reals *fields = work->fields;
    // They come in districts, and keep above the sea.
    const vxsi_reals dry = work->lie->ground.height.value + fields[VXSI_FIELD_BASE] - forms->sea_level;
    const vxsi_reals district = vxsi_ease(work->covers[VXSI_COVER_PATCHES] * -1 + 1.3F * forms->caves, 0.6F, 0.75F) *
                                vxsi_ease(dry, 14, 26) * (level < VXSI_CAVE_LEVELS && forms->caves > 0 ? 1.0F : 0.0F);
    vxsi_reals depth = {0}, width = {0}, sides[2] = {{0}};
    if (vxsi_any_above(district, 0)) {
        vxsi_waves_sum(&forms->cave_depths, 0, &work->places->at, &depth);
        vxsi_waves_sum(&forms->cave_widths, 0, &work->places->at, &width);
        for (int maze = 0; maze < 2; maze++)
            sides[maze] = vxsi_reals_clamp(side_of(work, &forms->mazes[maze]), -40, 40);
    }
    const vxsi_ints has_any = vxsi_reals_below(vxsi_reals_all(0), district);
    const vxsi_reals none = vxsi_reals_all(0), shut = none + VXSI_TUNNEL_NONE;
    const float radius = forms->cave_radius;
    const vxsi_reals roofed = vxsi_ease(depth, -0.42F, -0.16F), hall = vxsi_ease(width, 0.15F, 0.6F);
    const vxsi_reals upper = roofed * (2.2F * radius + 5) - 0.3F * radius + 10 * vxsi_ease(depth, -0.1F, 0.5F);
    const vxsi_reals lower = 2 * radius + 9 + 5 * vxsi_ease(depth, 0.5F, -0.3F);
    const vxsi_reals found[6] = {
        sides[0], upper, vxsi_reals_mix(shut, radius * (1 + 0.6F * hall * roofed), district),
        sides[1], lower, vxsi_reals_mix(shut, radius * (0.8F + 0.9F * hall), district * vxsi_ease(dry, 26, 40)),
    };
    for (int index = 0; index < 6; index++)
        fields[VXSI_FIELD_TUNNEL_SIDE + index] = vxsi_reals_pick(has_any, found[index], index % 3 == 2 ? shut : none);
}

VXSI_INLINE void find(const vxsi_forms *forms, uint32_t level, const vxsi_locales *places, const vxsi_lie *lie,
                      vxsi_nodes *nodes) {
    const float spacing = (float)(1 << vxsi_node_shift(level) << level);
    pass work = {forms, places, lie, nodes->fields, nodes->covers, .finest = 2.4F * spacing};
    nodes->fields[VXSI_FIELD_ELEVATION] = lie->ground.height.value;
    weigh_landforms(&work);
    find_climate(&work);
    raise_hills(&work);
    step_ledges(&work);
    cut_river(&work);
    raise_mesas(&work);
    heap_dunes(&work);
    bore_tunnels(&work, level);
}

VXSI_KERNEL(vxsi_forms_find, find,
            (const vxsi_forms *forms, uint32_t level, const vxsi_locales *places, const vxsi_lie *lie,
             vxsi_nodes *nodes),
            (forms, level, places, lie, nodes))
