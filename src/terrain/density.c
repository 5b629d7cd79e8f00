// Each shape gives a depth, which is near the true distance under its surface, and how far the 3D noise may move that.
// The noise is too gentle to part more than a crumb from a shape, and each shape but the isles is rooted in the ground.
// A depth of two voxels fills a density, so what is further than that from a voxel is skipped.
#include "terrain/density.h"

#include <math.h>

typedef enum shape { MESA, SPIRE, ARCH, ISLE, TUNNEL, DEEP_TUNNEL, SHAPES } shape;

/// The most that the noise moves any shape, and the width over which a tunnel's mouth is rounded, in metres.
static const float noise_most = 2.2F, rounding = 2.5F;

/// Metres in for each metre up a mesa's cliff, and the depth of its hollows.
static const float batter = 0.13F, hollow_most = 5;

/// Layers, in metres. It is empty if `low` is not under `high`.
typedef struct band {
    float low, high;
} band;

/// One call's work.
typedef struct pass {
    const vxsi_details *details;
    const vxsi_run *run;
    const vxsi_profiles *columns;
    float side;     ///< Of a voxel.
    float sight;    ///< No shape that is further off changes a voxel.
    float thinnest; ///< The radius of a stalk that no column of the level misses.
    float rough;    ///< How far the noise moves bare rock.
    vxsi_reals ground;
    band bands[SHAPES]; ///< Outside which they are out of sight.
} pass;

/// From 0 to 1. Soft strata are hollowed out.
VXSI_INLINE vxsi_reals softness(const pass *work, float layer) {
    const vxsi_reals turns = (layer + work->columns->elevation) * (1 / fmaxf(work->details->strata * 1.7F, 12));
    return vxsi_ease(vxsi_zigzag(turns) + 0.45F * vxsi_zigzag(turns * 2.37F), -0.5F, 0.9F);
}

VXSI_INLINE vxsi_reals mesa_depth(const pass *work, float layer, vxsi_reals *rough) {
    const vxsi_profiles *columns = work->columns;
    const vxsi_reals rise = layer - columns->base;

    const float hollow = work->run->level < 3 ? hollow_most * work->details->overhangs : 0;
    const vxsi_reals wall = columns->mesa_edge - batter * rise - hollow * softness(work, layer) * columns->mesa_flank;
    const vxsi_reals lower = vxsi_reals_min(wall, columns->mesa_tops[0] - layer);
    const vxsi_reals upper = vxsi_reals_min(wall - (VXSI_MESA_SETBACK - 3), columns->mesa_tops[1] - layer);
    const vxsi_reals near = vxsi_reals_min(vxsi_reals_abs(wall), vxsi_reals_abs(wall - (VXSI_MESA_SETBACK - 3)));
    *rough = work->rough * columns->mesa_flank * vxsi_ramp(near, 7, 2.5F);
    return vxsi_reals_max(lower, upper);
}

/// The radius of its cap.
VXSI_INLINE vxsi_reals spire_cap(const vxsi_details *details, const vxsi_upright *spire) {
    return spire->size * details->spire_caps * (0.24F + 0.2F * spire->trait);
}

VXSI_INLINE vxsi_reals spire_reach(const pass *work) {
    const vxsi_upright *spire = &work->columns->spire;
    return vxsi_reals_max(spire_cap(work->details, spire), 0.34F * spire->size + work->thinnest);
}

VXSI_INLINE vxsi_reals spire_depth(const pass *work, float layer, vxsi_reals *rough) {
    const vxsi_upright *spire = &work->columns->spire;
    const vxsi_reals under_top = work->columns->base + spire->size - layer;
    const vxsi_reals down = vxsi_reals_clamp(under_top / spire->size, 0, 1), foot = vxsi_ramp(down, 0.6F, 1);
    const float caps = work->details->spire_caps;
    const vxsi_reals taper =
        (0.13F - 0.13F * caps) * down + 0.06F * vxsi_reals_all(sqrtf(caps)) + 0.1F * foot * foot * foot;
    const vxsi_reals worn = 1 - 0.4F * work->details->overhangs * softness(work, layer) * (1 - foot);
    const vxsi_reals radius = spire->size * taper * worn + work->thinnest * vxsi_ramp(spire->size, 0, 4);
    // Without a cap it comes to a point.
    const float point = caps > 0 ? 1 : 0.22F;
    const vxsi_reals stalk =
        vxsi_reals_min(radius - spire->distance, vxsi_reals_min(point * under_top, under_top) - spire->distance);
    *rough = vxsi_at_most(0.3F * radius, work->rough);
    // The cap has a flat underside and a blunt rim. A small one is a slab, and a large one a dome.
    const vxsi_reals cap = spire_cap(work->details, spire), thickness = 0.42F * cap + 1.5F * work->side;
    const vxsi_reals out = spire->distance / (cap + 0.01F), sag = 0.42F * caps * cap * vxsi_at_most(out * out, 1);
    const vxsi_reals slab = vxsi_reals_min(under_top - sag, thickness + 0.2F * sag + 0.6F - under_top);
    return work->run->level < 4 && caps > 0 ? vxsi_reals_max(stalk, vxsi_reals_min(slab, cap - spire->distance))
                                            : stalk;
}

/// Its legs are thicker than its crown.
VXSI_INLINE vxsi_reals arch_girth(const pass *work, vxsi_reals rise) {
    const vxsi_reals radius = work->columns->arch_radius, low = vxsi_reals_clamp(1 - rise / radius, 0, 1);
    return radius * (0.07F + 0.2F * low * low + 0.06F * low) + work->thinnest * vxsi_ramp(radius, 0, 4);
}

VXSI_INLINE vxsi_reals arch_depth(const pass *work, float layer, vxsi_reals *rough) {
    const vxsi_profiles *columns = work->columns;
    const vxsi_reals rise = layer - columns->base, girth = arch_girth(work, rise);
    const vxsi_reals from_ring = vxsi_hypot(columns->arch_along, vxsi_at_least(rise, 0)) - columns->arch_radius;
    *rough = vxsi_at_most(0.35F * girth, work->rough);
    return girth - vxsi_hypot(from_ring, 0.8F * columns->arch_across);
}

VXSI_INLINE vxsi_reals isle_top(const vxsi_upright *isle) {
    return VXSI_SHELL_TOP - 3 - 8 * isle->trait;
}

VXSI_INLINE vxsi_reals isle_depth(const pass *work, float layer, vxsi_reals *rough) {
    const vxsi_upright *isle = &work->columns->isle;
    const vxsi_reals under_top = isle_top(isle) - layer, out = vxsi_at_most(isle->distance / isle->size, 1);
    const vxsi_reals keel = isle->size * (0.25F + 0.65F * (1 - out) * (1 - 0.3F * out));
    *rough = work->rough * vxsi_ramp(under_top, 1, 6);
    return vxsi_reals_min(vxsi_reals_min(under_top - 0.08F * isle->size * out * out, isle->size - isle->distance),
                          keel - under_top);
}

/// The distance into the rock round it. Its floor is flat.
VXSI_INLINE vxsi_reals tunnel_depth(const vxsi_tunnel *tunnel, float layer) {
    const vxsi_reals rise = layer - tunnel->middle;
    const vxsi_reals floor = vxsi_at_least(tunnel->middle - 0.55F * tunnel->radius, VXSI_SHELL_BOTTOM + 6);
    return vxsi_reals_max(vxsi_hypot(tunnel->side, rise) - tunnel->radius, floor - layer);
}

/// From -1 to 1. The first octave also pushes the others about.
VXSI_INLINE vxsi_reals rock_noise(const pass *work, float layer) {
    const vxsi_details *details = work->details;
    const vxsi_locales *places = &work->run->places;
    const vxsi_spots at = vxsi_spots_move(places->at, places->up, layer + work->columns->elevation);
    const vxsi_reals swell = vxsi_noise_gradient(&details->swells, at);
    const vxsi_words push = (vxsi_words)vxsi_ints_from(swell * (1.6F * VXSI_METRE));
    const vxsi_spots stirred = {at.x + push, at.y - push, at.z + push};
    const vxsi_reals facet = vxsi_noise_cellular(&details->facets, stirred).nearest;
    const vxsi_reals lump = work->run->level == 0 ? vxsi_noise_simplex(&details->lumps, stirred) : vxsi_reals_all(0);
    return vxsi_reals_clamp(0.9F * swell + 0.2F * lump + 0.9F * (0.68F - facet), -1, 1);
}

VXSI_INLINE bool is_in(band span, float layer) {
    return layer > span.low && layer < span.high;
}

/// The depth of a voxel in all the shapes, by a value of the noise.
typedef struct sample {
    vxsi_reals ground, cave;
    bool has_cave;
} sample;

VXSI_INLINE vxsi_reals join(const pass *work, const sample *found, vxsi_reals noise, vxsi_reals stone) {
    const vxsi_reals solid = vxsi_reals_max(found->ground + work->columns->crags * noise, stone);
    if (!found->has_cave)
        return solid;
    const vxsi_reals cave = found->cave + 0.8F * work->rough * noise;
    const vxsi_reals both = vxsi_at_least(rounding - vxsi_reals_abs(solid - cave), 0);
    const vxsi_reals near = vxsi_ramp(vxsi_reals_max(solid, cave), 2 * work->side + rounding, 2 * work->side);
    return vxsi_reals_min(solid, cave) - both * both * near * (0.4F / rounding);
}

VXSI_INLINE vxsi_reals depth_at(const pass *work, float layer) {
    sample found = {work->ground - layer, .cave = vxsi_reals_all(VXSI_NOWHERE)};
    vxsi_reals depths[TUNNEL], roughs[TUNNEL];
    int count = 0;
    if (is_in(work->bands[MESA], layer))
        depths[count] = mesa_depth(work, layer, &roughs[count]), count++;
    if (is_in(work->bands[SPIRE], layer))
        depths[count] = spire_depth(work, layer, &roughs[count]), count++;
    if (is_in(work->bands[ARCH], layer))
        depths[count] = arch_depth(work, layer, &roughs[count]), count++;
    if (is_in(work->bands[ISLE], layer))
        depths[count] = isle_depth(work, layer, &roughs[count]), count++;
    for (int maze = 0; maze < 2; maze++)
        if (is_in(work->bands[TUNNEL + maze], layer))
            found.cave = vxsi_reals_min(found.cave, tunnel_depth(&work->columns->tunnels[maze], layer)),
            found.has_cave = true;

    // The depth grows with the noise. If it is the same at both ends of that, or out of sight, the noise is not needed.
    vxsi_reals least = vxsi_reals_all(-VXSI_NOWHERE), most = least;
    for (int index = 0; index < count; index++) {
        least = vxsi_reals_max(least, depths[index] - roughs[index]);
        most = vxsi_reals_max(most, depths[index] + roughs[index]);
    }
    const float full = 2 * work->side;
    least = vxsi_reals_clamp(join(work, &found, vxsi_reals_all(-1), least), -full, full);
    most = vxsi_reals_clamp(join(work, &found, vxsi_reals_all(1), most), -full, full);
    if (!vxsi_any_below(least, most) && !work->run->skips_nothing)
        return least;
    const vxsi_reals noise = rock_noise(work, layer);
    vxsi_reals stone = vxsi_reals_all(-VXSI_NOWHERE);
    for (int index = 0; index < count; index++)
        stone = vxsi_reals_max(stone, depths[index] + roughs[index] * noise);
    return vxsi_reals_min(vxsi_reals_max(join(work, &found, noise, stone), least), most);
}

/// The band round those of the run's columns whose `distance` from a shape is in sight.
VXSI_INLINE band band_of(const pass *work, vxsi_reals distance, vxsi_reals low, vxsi_reals high) {
    band span = {VXSI_NOWHERE, -VXSI_NOWHERE};
    if (work->run->skips_nothing)
        return (band){span.high, span.low};
    if (!vxsi_any_below(distance, vxsi_reals_all(work->sight)))
        return span;
    for (int lane = 0; lane < work->run->count; lane++)
        if (distance[lane] < work->sight) {
            span.low = low[lane] < span.low ? low[lane] : span.low;
            span.high = high[lane] > span.high ? high[lane] : span.high;
        }
    return (band){span.low - work->sight, span.high + work->sight};
}

VXSI_INLINE void find_bands(pass *work) {
    const vxsi_profiles *columns = work->columns;
    const vxsi_reals ground = work->ground, base = columns->base;
    // A cliff leans out toward its foot, which is in the ground.
    const vxsi_reals lean = batter * (base - ground + 2 * work->sight);
    work->bands[MESA] = band_of(work, -columns->mesa_edge - lean, ground - work->sight, columns->mesa_tops[1]);
    work->bands[SPIRE] =
        band_of(work, columns->spire.distance - spire_reach(work), ground - work->sight, base + columns->spire.size);
    const vxsi_reals girth = arch_girth(work, vxsi_reals_all(0));
    const vxsi_reals from_arch = vxsi_reals_max(0.8F * vxsi_reals_abs(columns->arch_across),
                                                vxsi_reals_abs(columns->arch_along) - columns->arch_radius);
    work->bands[ARCH] = band_of(work, from_arch - girth, ground - work->sight, base + columns->arch_radius + girth);
    const vxsi_reals top = isle_top(&columns->isle);
    work->bands[ISLE] =
        band_of(work, columns->isle.distance - columns->isle.size, top - 0.9F * columns->isle.size, top);
    work->bands[TUNNEL] = work->bands[DEEP_TUNNEL] = (band){VXSI_NOWHERE, -VXSI_NOWHERE};
    for (int maze = 0; maze < 2 && work->run->level < VXSI_CAVE_LEVELS; maze++) {
        const vxsi_tunnel *tunnel = &columns->tunnels[maze];
        work->bands[TUNNEL + maze] = band_of(work, vxsi_reals_abs(tunnel->side) - tunnel->radius,
                                             tunnel->middle - 0.55F * tunnel->radius, tunnel->middle + tunnel->radius);
    }
}

typedef int8_t densities __attribute__((vector_size(VXSI_LANES)));

VXSI_INLINE void put(const vxsi_run *run, vxsi_stack *stack, int32_t layer, densities values) {
    int8_t *first = stack->densities + vxsi_stack_index(stack, layer, run->first);
    if (run->count == VXSI_LANES)
        memcpy(first, &values, VXSI_LANES);
    else
        for (int lane = 0; lane < run->count; lane++)
            first[lane] = values[lane];
}

VXSI_INLINE densities quantise(const pass *work, vxsi_reals depth) {
    const vxsi_reals scaled =
        vxsi_reals_clamp(depth * (VXS_DENSITY_VOXEL / work->side), -VXS_DENSITY_MAX, VXS_DENSITY_MAX);
    return __builtin_convertvector(vxsi_ints_from(scaled + 128.5F) - 128, densities);
}

/// Level 0 has an outcrop as cubes, from just under the ground.
static void stack_blocks(const vxsi_run *run, vxsi_stack *stack) {
    for (int lane = 0; lane < run->count; lane++) {
        const int32_t low = (int32_t)run->columns.ground[lane] - 2, high = (int32_t)(run->columns.pile[lane] + 0.5F);
        if (high <= low)
            continue;
        vxsi_stack_extend(stack, low, high);
        vxsi_stack_allow_blocks(stack);
        for (int32_t layer = low; layer < high; layer++) {
            const ptrdiff_t index = vxsi_stack_index(stack, layer, run->first + lane);
            stack->densities[index] = VXS_DENSITY_MAX, stack->blocks[index] = run->block;
        }
    }
}

VXSI_INLINE pass start_pass(const vxsi_details *details, const vxsi_run *run, const vxsi_profiles *columns,
                            uint32_t level) {
    const float side = (float)(1 << level), rough = level < 2 ? noise_most * details->roughness : 0;
    return (pass){details,
                  run,
                  columns,
                  side,
                  .sight = 2 * side + (level < VXSI_CAVE_LEVELS ? rough + rounding : 0),
                  .thinnest = level < 4 ? fmaxf(1.7F, 0.85F * side) : 1.7F,
                  .rough = rough,
                  .ground = vxsi_reals_max(columns->ground, columns->pile * (level > 0 ? 1.0F : 0.0F))};
}

VXSI_INLINE void write_run(const vxsi_details *details, const vxsi_run *run, vxsi_stack *stack, bool *has_shapes) {
    pass work = start_pass(details, run, &run->columns, run->level);
    find_bands(&work);
    const vxsi_reals margin = run->columns.crags + (2 * work.side - work.sight);
    band all = band_of(&work, vxsi_reals_all(0), work.ground - margin, work.ground + margin);
    bool is_plain = !vxsi_any_above(run->columns.crags, 0);
    for (int index = 0; index < SHAPES; index++) {
        is_plain &= work.bands[index].low >= work.bands[index].high;
        all.high = index < TUNNEL && work.bands[index].high > all.high ? work.bands[index].high : all.high;
        all.low = index >= TUNNEL && work.bands[index].low < all.low ? work.bands[index].low : all.low;
    }
    const int32_t low = (int32_t)floorf(fmaxf(all.low, VXSI_SHELL_BOTTOM - 2 * work.side) / work.side + 0.5F);
    const int32_t high = (int32_t)(fminf(all.high, VXSI_SHELL_TOP + 2 * work.side) / work.side + 0.5F);
    *has_shapes |= !is_plain;
    if (stack->low == stack->high)
        stack->low = stack->high = low;
    vxsi_stack_extend(stack, low, high);
    for (int32_t layer = stack->low; layer < low; layer++)
        put(run, stack, layer, (densities){0} + VXS_DENSITY_MAX);
    for (int32_t layer = low; layer < high; layer++) {
        const float metres = ((float)layer + 0.5F) * work.side;
        vxsi_reals depth = work.ground - metres;
        if (!is_plain)
            depth = depth_at(&work, metres);
        put(run, stack, layer, quantise(&work, depth));
    }
    for (int32_t layer = high; layer < stack->high; layer++)
        put(run, stack, layer, (densities){0} - VXS_DENSITY_MAX);
    if (run->level == 0 && vxsi_any_above(run->columns.pile, 0))
        stack_blocks(run, stack);
}

VXSI_KERNEL(vxsi_run_write, write_run,
            (const vxsi_details *details, const vxsi_run *run, vxsi_stack *stack, bool *has_shapes),
            (details, run, stack, has_shapes))

void vxsi_profiles_measure_room(const vxsi_details *details, const vxsi_profiles *columns, vxsi_reals *room) {
    const pass work = start_pass(details, NULL, columns, 0);
    const vxsi_reals girth = arch_girth(&work, vxsi_reals_all(0));
    const vxsi_reals from_arch = vxsi_reals_max(vxsi_reals_abs(columns->arch_across) - 1.25F * girth,
                                                vxsi_reals_abs(columns->arch_along) - columns->arch_radius - girth);
    vxsi_reals least = vxsi_reals_min(from_arch, columns->spire.distance - spire_reach(&work));
    least = vxsi_reals_min(least,
                           vxsi_reals_pick(vxsi_reals_below(columns->ground, columns->pile), vxsi_reals_all(0), least));
    for (int tier = 0; tier < 2; tier++) {
        const vxsi_reals foot = columns->mesa_edge - (float)tier * (VXSI_MESA_SETBACK - 3);
        const vxsi_reals brink =
            foot - batter * (columns->mesa_tops[tier] - columns->base) - hollow_most * details->overhangs;
        least = vxsi_reals_min(least, vxsi_reals_max(-foot, brink));
    }
    const vxsi_tunnel *tunnel = &columns->tunnels[0];
    const vxsi_reals from_mouth =
        vxsi_hypot(tunnel->side, vxsi_at_least(columns->ground - tunnel->middle, 0)) - tunnel->radius;
    *room = vxsi_reals_min(least, from_mouth - (0.8F * work.rough + 0.4F * rounding));
}
