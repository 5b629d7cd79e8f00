#include "terrain/column.h"

#include "terrain/sites.h"

vxsi_details vxsi_details_make(const vxs_planet_def *def, uint64_t *seed) {
    const vxs_features *features = &def->features;
    vxsi_details details = {
        .spire_share = (float)features->spires,
        .spire_height = (float)features->spire_height,
        .spire_caps = (float)features->spire_caps,
        .arch_share = (float)features->arches,
        .isle_share = (float)features->floating,
        .outcrop_share = (float)features->blocks,
        .outcrop_height = (float)features->block_height,
        .roughness = (float)features->roughness,
        .overhangs = (float)features->overhangs,
        .strata = (float)def->climate.strata,
    };
    details.bumps = vxsi_waves_make(seed, (vxsi_spectrum){13, 0, 2, 2.4, 0.4});
    details.spires = vxsi_wave_make(seed, 1.4 * features->spire_height + 24, 1);
    details.arches = vxsi_wave_make(seed, 130, 1);
    details.isles = vxsi_wave_make(seed, 170, 1);
    details.outcrops = vxsi_wave_make(seed, 56, 1);
    details.prisms = vxsi_octave_make(VXS_NOISE_CELLULAR, *seed + 1, 3.2);
    details.swells = vxsi_octave_make(VXS_NOISE_GRADIENT, *seed + 2, 12);
    details.lumps = vxsi_octave_make(VXS_NOISE_SIMPLEX, *seed + 3, 7);
    details.facets = vxsi_octave_make(VXS_NOISE_CELLULAR, *seed + 4, 7.5);
    return details;
}

/// One call's work.
typedef struct pass {
    const vxsi_details *details;
    const vxsi_pads *pads;
    const vxsi_locales *places;
    const vxsi_reals *fields;
    vxsi_profiles *columns;
    uint32_t level;
    vxsi_reals burden; ///< 1 under what stands on the ground, where no cave may open.
} pass;

/// A gentle slope into the wind, a sharp crest and a steep face. From 0 to 1.
VXSI_INLINE vxsi_reals dune_profile(vxsi_reals cosine, vxsi_reals sine) {
    // The phase is bent, which brings the trough nearer to the crest on one side.
    const vxsi_reals strength = vxsi_hypot(cosine, sine), bend = 0.45F * (1 - cosine);
    const vxsi_reals bent = (cosine + sine * bend) / vxsi_reals_sqrt(1 + bend * bend);
    return strength - vxsi_reals_sqrt((vxsi_at_least(strength - bent, 0) * strength + 0.0004F) * 0.5F);
}

VXSI_INLINE void lay_ground(pass *work) {
    const vxsi_reals *fields = work->fields;
    vxsi_profiles *columns = work->columns;
    vxsi_reals bumps;
    vxsi_waves_sum(&work->details->bumps, 2.6F * (float)(1 << work->level), &work->places->at, &bumps);
    const vxsi_reals base = columns->base =
        VXSI_SHELL_MIDDLE + vxsi_reals_clamp(fields[VXSI_FIELD_BASE], -VXSI_BASE_MOST, VXSI_BASE_MOST);
    // Cliffs have buttresses, and scree at their feet.
    const vxsi_reals rise = fields[VXSI_FIELD_MESA_RISE], flank = fields[VXSI_FIELD_MESA_FLANK];
    const vxsi_reals edge = fields[VXSI_FIELD_MESA_EDGE] + 3.5F * bumps * flank;
    const vxsi_reals scree = vxsi_ramp(edge, -44, 5), ledge_scree = vxsi_ramp(edge, 12, VXSI_MESA_SETBACK + 4);
    const vxsi_reals detail = bumps * fields[VXSI_FIELD_BUMPS];
    const vxsi_reals dunes =
        fields[VXSI_FIELD_DUNE_HEIGHT] * dune_profile(fields[VXSI_FIELD_DUNE_COSINE], fields[VXSI_FIELD_DUNE_SINE]);
    const float highest = VXSI_SHELL_TOP - 5;
    columns->ground = vxsi_at_most(base + detail + dunes + 0.3F * rise * scree * scree, highest);
    columns->crags = fields[VXSI_FIELD_CRAGS] * (work->level < 2 ? 1.6F * work->details->roughness : 0);
    columns->elevation = fields[VXSI_FIELD_ELEVATION];
    columns->mesa_edge = edge, columns->mesa_flank = flank;
    columns->mesa_tops[0] = vxsi_at_most(base + detail + rise * (0.74F + 0.08F * ledge_scree * ledge_scree), highest);
    columns->mesa_tops[1] = vxsi_at_most(base + detail + rise, highest);
    work->burden = vxsi_ramp(edge, -22, -6);
}

/// The discs that hold a shape, of which there are so many in rock country, and fewer elsewhere. Their sizes shrink
/// to 0 toward where there are none, and beside a pad. False if there are none.
VXSI_INLINE bool choose(const pass *work, const vxsi_wave *wave, vxsi_reals share, vxsi_discs *discs) {
    if (!vxsi_any_above(share, 0))
        return false;
    vxsi_wave_scatter(wave, work->places, discs);
    const vxsi_reals radius = discs->size * (VXSI_DISC_RADIUS * wave->cell);
    discs->size *= vxsi_ramp(share * 1.2F - vxsi_chance(discs->name, 0), 0, 0.2F);
    for (int32_t index = 0; index < work->pads->count; index++) {
        const vxsi_arrows way = vxsi_pad_way(&work->pads->items[index], work->places->at);
        const vxsi_reals apart = vxsi_arrows_length(vxsi_arrows_add(way, discs->from_middle, vxsi_reals_all(-1)));
        discs->size *= vxsi_ramp(apart - vxsi_at_most(radius, 30), VXSI_PAD_RADIUS, VXSI_PAD_RADIUS + 8);
    }
    discs->size = vxsi_reals_pick(vxsi_reals_below(discs->distance, radius), discs->size, vxsi_reals_all(0));
    return vxsi_any_above(discs->size, 0);
}

/// `values` where the disc is large enough for a shape, and else VXSI_NOWHERE.
VXSI_INLINE vxsi_reals if_over(const vxsi_discs *discs, float least, vxsi_reals values) {
    return vxsi_reals_pick(vxsi_reals_below(vxsi_reals_all(least), discs->size), values, vxsi_reals_all(VXSI_NOWHERE));
}

/// A shape is as common as its knob says in rock country. Elsewhere it is rare, unless the knob is high.
VXSI_INLINE vxsi_reals frequency(const pass *work, float knob, uint32_t levels) {
    const vxsi_reals country =
        vxsi_reals_max(work->fields[VXSI_FIELD_ROCK], work->fields[VXSI_FIELD_OPEN] * (0.3F * knob));
    return country * (work->level < levels ? knob : 0);
}

VXSI_INLINE void bear(pass *work, const vxsi_discs *discs, const vxsi_wave *wave) {
    const vxsi_reals within = discs->size * (VXSI_DISC_RADIUS * wave->cell) - discs->distance;
    work->burden = vxsi_reals_max(work->burden, vxsi_ramp(within, 0, 7));
}

/// A noise that depends only on the bearing from a disc's middle, so that a shape drawn with it stays in one piece.
VXSI_INLINE vxsi_reals lobes_of(const pass *work, const vxsi_discs *discs) {
    const vxsi_spots round = vxsi_spots_move(work->places->at, discs->from_middle, 9 / (discs->distance + 0.5F) - 1);
    vxsi_reals lobes;
    vxsi_waves_sum(&work->details->bumps, 0, &round, &lobes);
    return vxsi_reals_clamp(lobes, -0.6F, 0.8F);
}

VXSI_INLINE void raise_spires(pass *work) {
    const vxsi_details *details = work->details;
    vxsi_upright *spire = &work->columns->spire;
    *spire = (vxsi_upright){vxsi_reals_all(VXSI_NOWHERE), vxsi_reals_all(1), {0}};
    vxsi_discs discs;
    if (!choose(work, &details->spires, frequency(work, details->spire_share, VXSI_SHAPE_LEVELS), &discs))
        return;
    const vxsi_reals height = details->spire_height * discs.size * (0.45F + 0.55F * vxsi_chance(discs.name, 1));
    const vxsi_reals room = VXSI_SHELL_TOP - 5 - work->columns->base;
    const vxsi_reals distance = discs.distance * (1 + (0.45F - 0.25F * details->spire_caps) * lobes_of(work, &discs));
    *spire = (vxsi_upright){if_over(&discs, 0, distance), vxsi_at_least(vxsi_reals_min(height, room), 0.01F),
                            vxsi_chance(discs.name, 2)};
    bear(work, &discs, &details->spires);
}

VXSI_INLINE void raise_arches(pass *work) {
    const vxsi_details *details = work->details;
    vxsi_profiles *columns = work->columns;
    columns->arch_along = columns->arch_across = vxsi_reals_all(VXSI_NOWHERE);
    columns->arch_radius = vxsi_reals_all(1);
    vxsi_discs discs;
    if (!choose(work, &details->arches, frequency(work, details->arch_share, VXSI_SHAPE_LEVELS - 1), &discs))
        return;
    const vxsi_arrows any = {vxsi_chance(discs.name, 1) - 0.5F, vxsi_chance(discs.name, 2) - 0.5F,
                             vxsi_chance(discs.name << 24, 0) - 0.5F};
    vxsi_arrows along = vxsi_arrows_cross(any, work->places->up);
    along = vxsi_arrows_times(along, 1 / (vxsi_arrows_length(along) + 1e-6F));
    const vxsi_reals room = (VXSI_SHELL_TOP - 7 - columns->base) * 0.75F;
    columns->arch_radius =
        vxsi_at_least(vxsi_reals_min(discs.size * (16 + 12 * vxsi_chance(discs.name, 1)), room), 0.01F);
    columns->arch_along = vxsi_arrows_dot(discs.from_middle, along);
    // It bends a little, as seen from above.
    const vxsi_reals across = vxsi_arrows_dot(discs.from_middle, vxsi_arrows_cross(along, work->places->up));
    columns->arch_across = if_over(&discs, 0, across + columns->arch_along * columns->arch_along * any.y * 0.02F);
    bear(work, &discs, &details->arches);
}

VXSI_INLINE void hang_isles(pass *work) {
    const vxsi_details *details = work->details;
    vxsi_upright *isle = &work->columns->isle;
    *isle = (vxsi_upright){vxsi_reals_all(VXSI_NOWHERE), vxsi_reals_all(1), {0}};
    vxsi_discs discs;
    const float share = work->level < VXSI_SHAPE_LEVELS ? details->isle_share : 0;
    if (!choose(work, &details->isles, (work->fields[VXSI_FIELD_OPEN] - 0.8F * work->fields[VXSI_FIELD_ROCK]) * share,
                &discs))
        return;
    const vxsi_reals trait = vxsi_chance(discs.name, 2);
    *isle = (vxsi_upright){if_over(&discs, 0, discs.distance * (1 + 0.5F * lobes_of(work, &discs))),
                           vxsi_at_least(discs.size * (12 + 24 * vxsi_chance(discs.name, 1)), 0.01F), trait};
}

VXSI_INLINE void pile_blocks(pass *work) {
    const vxsi_details *details = work->details;
    work->columns->pile = vxsi_reals_all(0);
    vxsi_discs discs;
    if (!choose(work, &details->outcrops, frequency(work, details->outcrop_share, VXSI_SHAPE_LEVELS - 1), &discs))
        return;
    // They stand in prisms, of which a few are far the tallest.
    const vxsi_noise_pair prism = vxsi_noise_cellular(&details->prisms, work->places->at);
    const vxsi_reals luck = work->level < 2 ? vxsi_chance(prism.name, 0) : vxsi_reals_all(0.6F);
    const vxsi_reals radius = discs.size * (7 + 10 * vxsi_chance(discs.name, 1)) + 0.01F;
    const vxsi_reals inside = vxsi_at_least(1 - discs.distance / radius, 0);
    const vxsi_reals height = details->outcrop_height * discs.size * inside * (0.45F + 0.75F * luck * luck);
    const vxsi_reals top = vxsi_at_most(work->columns->ground + height, VXSI_SHELL_TOP - 2);
    work->columns->pile = vxsi_reals_pick(vxsi_reals_below(vxsi_reals_all(0.8F), height), top, vxsi_reals_all(0));
    bear(work, &discs, &details->outcrops);
}

VXSI_INLINE void lay_tunnels(pass *work) {
    for (int maze = 0; maze < 2; maze++) {
        const vxsi_reals *fields = work->fields + (maze ? VXSI_FIELD_DEEP_SIDE : VXSI_FIELD_TUNNEL_SIDE);
        const vxsi_reals radius = fields[2], buried = vxsi_reals_max(fields[1], radius + 4);
        const vxsi_reals middle =
            work->columns->base - vxsi_reals_mix(fields[1], buried, maze ? vxsi_reals_all(1) : work->burden);
        work->columns->tunnels[maze] = (vxsi_tunnel){fields[0], middle, radius};
    }
}

VXSI_INLINE void find(const vxsi_details *details, uint32_t level, const vxsi_pads *pads, const vxsi_locales *places,
                      const vxsi_reals *fields, vxsi_profiles *columns) {
    pass work = {details, pads, places, fields, columns, level, {0}};
    lay_ground(&work);
    raise_spires(&work);
    raise_arches(&work);
    hang_isles(&work);
    pile_blocks(&work);
    lay_tunnels(&work);
}

VXSI_KERNEL(vxsi_profiles_find, find,
            (const vxsi_details *details, uint32_t level, const vxsi_pads *pads, const vxsi_locales *places,
             const vxsi_reals fields[VXSI_FIELDS], vxsi_profiles *columns),
            (details, level, pads, places, fields, columns))
