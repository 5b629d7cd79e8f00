// Each role covers a share of what the ones before it left. The two that show most are a point's materials.
#include "terrain/paint.h"

#include <math.h>

/// The three heaviest so far. Weights are whole numbers over a byte that holds the material.
typedef struct contest {
    vxsi_reals bare; ///< The share that nothing covers yet.
    vxsi_reals best[3];
} contest;

VXSI_INLINE void cover(contest *coats, uint32_t material, vxsi_reals share) {
    const vxsi_reals weight = coats->bare * share;
    coats->bare -= weight;
    vxsi_reals entry = vxsi_reals_from(vxsi_ints_from(weight * 32767) << 8 | (int32_t)material);
    VXSI_UNROLL
    for (int rank = 0; rank < 3; rank++) {
        const vxsi_reals loser = vxsi_reals_min(entry, coats->best[rank]);
        coats->best[rank] = vxsi_reals_max(entry, coats->best[rank]), entry = loser;
    }
}

/// Less the third's weight, so that the colour does not jump where that takes the second's place.
VXSI_INLINE void judge(const contest *coats, vxsi_coats *result) {
    const vxsi_ints first = vxsi_ints_from(coats->best[0]), second = vxsi_ints_from(coats->best[1]);
    const vxsi_ints third = vxsi_ints_from(coats->best[2]) >> 8;
    const vxsi_reals lead = vxsi_reals_from((first >> 8) - third), rest = vxsi_reals_from((second >> 8) - third);
    result->blend = vxsi_ints_from(255 * rest / (lead + rest + 1));
    const vxsi_ints is_pure = (result->blend - 1) >> 31;
    result->first = first & 0xFF, result->second = ((first & is_pure) | (second & ~is_pure)) & 0xFF;
}

/// The bands in the rock, from -1 to 1. Those that a level cannot show fade to 0.
VXSI_INLINE vxsi_reals strata_at(const vxsi_terrain *terrain, float side, const vxsi_points *points) {
    const float period = terrain->details.strata;
    const vxsi_reals turns = (points->height + points->covers[VXSI_COVER_FOLDS]) * (1 / period);
    const float shown = period / side;
    return vxsi_zigzag(turns * 2.3F) * fminf(fmaxf(0.2F * (shown - 5), 0), 0.35F) +
           vxsi_zigzag(turns) * fminf(fmaxf(0.3F * (shown - 2.5F), 0), 0.5F) +
           vxsi_zigzag(turns * 0.31F) * fminf(fmaxf(0.3F * (shown - 0.8F), 0), 0.35F);
}

VXSI_INLINE void paint_points(const vxsi_terrain *terrain, uint32_t level, const vxsi_points *points,
                              vxsi_coats *result) {
    const vxs_roles *roles = &terrain->def.roles;
    const vxsi_reals *covers = points->covers, patches = covers[VXSI_COVER_PATCHES];
    const float side = (float)(1 << level), shore = (float)terrain->def.climate.shore_height;
    // Where a voxel is wider than a mountain, the peaks that it happens to hit would be specks.
    const float kept = fminf(1024 / side, 1);
    const vxsi_reals crests = covers[VXSI_COVER_CRESTS] * kept;
    vxsi_reals grain;
    vxsi_waves_sum(&terrain->grains, 3 * side, &points->at, &grain);
    const vxsi_reals ragged = 0.5F * patches + 0.35F * grain;
    const vxsi_reals over_sea = points->height - terrain->forms.sea_level, bare = covers[VXSI_COVER_BARE];
    const vxsi_reals buried = (points->depth - 0.4F * side) * (level < VXSI_CAVE_LEVELS ? 1.0F : 0.0F);
    // Coarse voxels see gentler slopes than there are.
    const float softer = 0.012F * (float)vxsi_min((int32_t)level, 6), blur = 0.05F + 0.01F * (float)level;
    const vxsi_reals slope = points->upright + 0.06F * ragged - 0.05F * bare * crests - softer;
    const vxsi_reals steep = vxsi_ease(slope, 0.76F + blur, 0.76F - blur) *
                             (1 - vxsi_ramp(covers[VXSI_COVER_SAND], 0.1F, 0.5F) * vxsi_ramp(points->depth, -2, -1));
    const vxsi_reals strata = strata_at(terrain, side, points);
    const vxsi_reals height = points->height * kept + 0.2F * terrain->broad.relief * (1 - kept);
    const vxsi_reals over_snow = height - covers[VXSI_COVER_SNOW_LINE] + 110 * ragged - 70 * crests;
    // Below the snow lies a belt of bare ground, and below that woods give way to steppe.
    const float belt = fminf(fmaxf(0.3F * terrain->forms.snow_line, 30), 180);
    const vxsi_reals chill = vxsi_ramp(over_snow, -belt, 0);
    const vxsi_reals moisture = covers[VXSI_COVER_MOISTURE] + 1.1F * ragged - 0.6F * crests - 1.6F * chill;
    const vxsi_reals beach = shore * vxsi_ramp(covers[VXSI_COVER_SAND], -1.3F, 0);

    contest coats = {vxsi_reals_all(1), {{0}}};
    cover(&coats, roles->cave, vxsi_ease(buried, 3, 8));
    cover(&coats, roles->blocks, points->outcrop);
    cover(&coats, roles->riverbed, covers[VXSI_COVER_BED] * (1 - steep * (1 - terrain->forms.lava)));
    cover(&coats, roles->snow,
          vxsi_ease(over_snow, -20, 25) * vxsi_ease(slope, 0.54F, 0.7F) * vxsi_ease(over_sea, -1, 1) *
              vxsi_ramp(buried, 3, 1.5F));
    const vxsi_reals rock = vxsi_reals_max(steep, vxsi_ease(buried, 1.5F, 3)), band = vxsi_ease(strata, -0.45F, 0.85F);
    cover(&coats, roles->strata, rock * band);
    cover(&coats, roles->cliff, rock * (1 - band) / (1.0001F - rock * band));
    cover(&coats, roles->seabed, vxsi_ease(over_sea, -1.5F, -14));
    cover(&coats, roles->shore, vxsi_ease(over_sea - beach * (1 + ragged), 0.4F + 0.02F * fminf(side, 1024), -0.4F));
    const vxsi_reals lofty = bare * vxsi_ramp(height, 0, 0.6F * terrain->broad.range_height + 1) +
                             0.22F * (ragged + crests) * vxsi_ramp(bare, 0, 0.3F);
    cover(&coats, roles->highland, vxsi_ease(vxsi_reals_max(lofty, chill - 0.28F), 0.4F, 0.62F));
    cover(&coats, roles->lush, vxsi_ease(moisture, 0.3F, 0.62F));
    cover(&coats, roles->dry,
          vxsi_reals_max(vxsi_ease(moisture, -0.25F, -0.8F), vxsi_ramp(covers[VXSI_COVER_SAND], 0, 0.4F)));
    cover(&coats, roles->plain, vxsi_reals_all(1));
    judge(&coats, result);

    const vxsi_reals tint = vxsi_reals_mix(0.5F * patches + 0.5F * grain - 0.15F * vxsi_reals_clamp(moisture, -1, 1),
                                           0.3F * strata + 0.5F * grain + 0.25F * crests, rock);
    result->tint = vxsi_ints_from(vxsi_reals_clamp(tint + 0.5F, 0, 1) * 255);
    result->light = vxsi_ints_from(255 - 215 * vxsi_ease(buried, 2, 14));
}

VXSI_KERNEL(vxsi_points_paint, paint_points,
            (const vxsi_terrain *terrain, uint32_t level, const vxsi_points *points, vxsi_coats *coats),
            (terrain, level, points, coats))

/// Where points lie among a row of so many samples, which are at the whole numbers.
typedef struct between {
    vxsi_ints before;
    vxsi_reals share;
} between;

VXSI_INLINE between locate(vxsi_reals along, int32_t samples) {
    const vxsi_reals inside = vxsi_reals_clamp(along, 0, (float)(samples - 1));
    const vxsi_ints before = vxsi_ints_from(vxsi_at_most(inside, (float)vxsi_max(samples - 2, 0)));
    return (between){before, inside - vxsi_reals_from(before)};
}

VXSI_INLINE void read_covers(const vxsi_terrain_scratch *scratch, vxsi_reals u, vxsi_reals v, vxsi_points *points) {
    const vxsi_node_grid *lattice = &scratch->lattice;
    const float scale = 1 / (float)(1 << lattice->shift);
    const between across =
        locate((u + (float)(scratch->area.u - (lattice->u << lattice->shift))) * scale, lattice->width);
    const between ahead =
        locate((v + (float)(scratch->area.v - (lattice->v << lattice->shift))) * scale, lattice->depth);
    vxsi_reals mixed[VXSI_LANES];
    for (int lane = 0; lane < VXSI_LANES; lane++) {
        const vxsi_reals *near =
            (const vxsi_reals *)scratch->covers[ahead.before[lane] * lattice->width + across.before[lane]];
        const vxsi_reals *far = near + lattice->width, share = vxsi_reals_all(across.share[lane]);
        mixed[lane] = vxsi_reals_mix(vxsi_reals_mix(near[0], near[1], share), vxsi_reals_mix(far[0], far[1], share),
                                     vxsi_reals_all(ahead.share[lane]));
    }
    for (int cover = 0; cover < VXSI_COVERS; cover++)
        for (int lane = 0; lane < VXSI_LANES; lane++)
            points->covers[cover][lane] = mixed[lane][cover];
}

VXSI_INLINE void read_columns(const vxsi_terrain_scratch *scratch, vxsi_reals u, vxsi_reals v, vxsi_reals layers,
                              vxsi_points *points) {
    const vxsi_area *area = &scratch->area;
    const between across = locate(u - 0.5F, area->width), ahead = locate(v - 0.5F, area->depth);
    const int32_t steps[4] = {0, area->width > 1, (area->depth > 1) * area->width,
                              (area->width > 1) + (area->depth > 1) * area->width};
    float round[2][4][VXSI_LANES];
    for (int lane = 0; lane < VXSI_LANES; lane++) {
        const int32_t first = ahead.before[lane] * area->width + across.before[lane];
        VXSI_UNROLL
        for (int corner = 0; corner < 4; corner++)
            round[0][corner][lane] = scratch->grounds[first + steps[corner]],
            round[1][corner][lane] = scratch->piles[first + steps[corner]];
    }
    const vxsi_reals *grounds = (const vxsi_reals *)round[0], *piles = (const vxsi_reals *)round[1];
    points->depth = vxsi_reals_mix(vxsi_reals_mix(grounds[0], grounds[1], across.share),
                                   vxsi_reals_mix(grounds[2], grounds[3], across.share), ahead.share) -
                    layers;
    const vxsi_reals pile = vxsi_reals_max(vxsi_reals_max(piles[0], piles[1]), vxsi_reals_max(piles[2], piles[3]));
    points->outcrop = vxsi_ramp(pile, 0, 1) * vxsi_ramp(pile + (float)(1 << area->level) - layers, -1, 0) *
                      vxsi_ramp(points->depth, 0.3F, -0.7F);
}

VXSI_INLINE void paint_batch(const vxsi_terrain *terrain, const vxsi_terrain_scratch *scratch,
                             vxsi_paint_batch *batch) {
    for (uint32_t first = 0; first < batch->spots.count; first += VXSI_LANES) {
        const vxsi_reals u = *(vxsi_reals *)&batch->u[first], v = *(vxsi_reals *)&batch->v[first];
        const vxsi_reals layers = *(vxsi_reals *)&batch->layers[first];
        vxsi_points points;
        points.at = vxsi_spots_of(&batch->spots, first);
        points.height = *(vxsi_reals *)&batch->spots.elevations[first] + layers - VXSI_SHELL_MIDDLE;
        points.upright = *(vxsi_reals *)&batch->uprights[first];
        read_covers(scratch, u, v, &points);
        read_columns(scratch, u, v, layers, &points);
        vxsi_coats coats;
        vxsi_points_paint(terrain, scratch->area.level, &points, &coats);
        for (uint32_t lane = 0; lane < VXSI_LANES; lane++) {
            batch->first_materials[first + lane] = (uint8_t)coats.first[lane];
            batch->second_materials[first + lane] = (uint8_t)coats.second[lane];
            batch->blends[first + lane] = (uint8_t)coats.blend[lane];
            batch->tints[first + lane] = (uint8_t)coats.tint[lane],
                                 batch->lights[first + lane] = (uint8_t)coats.light[lane];
        }
    }
}

VXSI_KERNEL(vxsi_terrain_paint, paint_batch,
            (const vxsi_terrain *terrain, const vxsi_terrain_scratch *scratch, vxsi_paint_batch *batch),
            (terrain, scratch, batch))
