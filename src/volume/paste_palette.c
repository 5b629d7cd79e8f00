#include "volume/paste_palette.h"

#include "volume/swatch.h"

#include <string.h>

typedef struct matcher {
    const vxs_volume *counted;
    vxsi_range within;
    bool *found;
    vxs_status status;
    vxs_error *error;
    vxs_palette palette;
    uint8_t materials[VXSI_REGION_VOXELS];
} matcher;

static bool note_materials(void *user, const vxs_block *block) {
    matcher *match = user;
    bool *found = match->found;
    if (block->is_uniform)
        return found[block->voxel.material] = true;
    const vxsi_range range = vxsi_range_overlap(vxsi_range_of(block->extent), match->within);
    match->status = vxs_voxels_read(match->counted, vxsi_range_extent(range), match->materials, NULL, match->error);
    for (size_t index = 0, count = match->status ? 0 : (size_t)vxsi_range_count(range); index < count; index++)
        found[match->materials[index]] = true;
    return !match->status;
}

static vxs_status find_materials(matcher *match, const vxs_volume *volume, vxsi_range within, bool found[256]) {
    const vxs_extent extent = vxsi_range_extent(within);
    match->counted = volume;
    match->within = within;
    match->found = found;
    vxs_error cause;
    const vxs_status status = vxs_volume_visit(volume, &extent, note_materials, match, &cause);
    return match->status || !status ? match->status : vxsi_fail(match->error, status, "%s", cause.message);
}

static bool is_same(const vxs_swatch *a, const vxs_swatch *b) {
    return !memcmp(a->rgba, b->rgba, sizeof a->rgba) && !strncmp(a->name, b->name, sizeof a->name) &&
           a->roughness == b->roughness && a->metalness == b->metalness && a->emission == b->emission;
}

/// 0 if there is none.
static uint8_t find_same(const vxs_palette *palette, const vxs_swatch *swatch, int own) {
    if (is_same(&palette->swatches[own], swatch))
        return (uint8_t)own;
    for (int material = 1; material < 256; material++)
        if (is_same(&palette->swatches[material], swatch))
            return (uint8_t)material;
    return 0;
}

static uint8_t find_nearest(const vxs_palette *palette, const vxs_swatch *swatch) {
    int32_t best = INT32_MAX;
    for (int32_t material = 1; material < 256; material++) {
        int32_t distance = 0;
        for (int part = 0; part < 4; part++) {
            const int32_t gap = palette->swatches[material].rgba[part] - swatch->rgba[part];
            distance += gap * gap;
        }
        best = vxsi_min(best, distance << 8 | material);
    }
    return (uint8_t)best;
}

/// A swatch that is still as in a new volume goes first, and one with a name never does. They are taken from the top,
/// as people paint with the low ones first. 0 if there is none.
static uint8_t find_vacant(const matcher *match, const bool taken[256]) {
    uint8_t vacant = 0;
    for (uint8_t material = 255; material; material--) {
        const vxs_swatch *swatch = &match->palette.swatches[material], plain = vxsi_swatch_default(material);
        if (taken[material] || *swatch->name)
            continue;
        if (is_same(swatch, &plain))
            return material;
        vacant = vacant ? vacant : material;
    }
    return vacant;
}

static vxs_status add_swatches(matcher *match, vxs_volume *target, const vxs_palette *given, const bool pasted[256],
                               uint8_t numbers[256]) {
    bool taken[256] = {0};
    const vxs_status status = find_materials(match, target, vxsi_range_all(), taken);
    if (status)
        return status;
    for (int material = 1; material < 256; material++)
        taken[numbers[material]] |= pasted[material];
    match->palette = *vxs_volume_get_palette(target);
    for (int material = 1; material < 256; material++) {
        const uint8_t vacant = pasted[material] && !numbers[material] ? find_vacant(match, taken) : 0;
        if (vacant) {
            match->palette.swatches[vacant] = given->swatches[material];
            numbers[material] = vacant;
            taken[vacant] = true;
        }
    }
    return vxs_volume_set_palette(target, &match->palette, match->error);
}

static bool lacks_any(const bool pasted[256], const uint8_t numbers[256]) {
    bool lacks = false;
    for (int material = 1; material < 256; material++)
        lacks |= pasted[material] && !numbers[material];
    return lacks;
}

vxs_status vxsi_palette_match(vxs_volume *target, const vxs_volume *source, vxsi_range from, bool may_add,
                              uint8_t numbers[256], vxs_error *error) {
    const vxs_palette *given = vxs_volume_get_palette(source);
    numbers[0] = 0;
    for (int material = 1; material < 256; material++)
        numbers[material] = find_same(vxs_volume_get_palette(target), &given->swatches[material], material);
    if (!memchr(numbers + 1, 0, 255))
        return VXS_OK;
    matcher *match = vxsi_allocate_zeroed(vxsi_reshape_allocator(target), 1, sizeof *match);
    if (!match)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    match->error = error;
    bool pasted[256] = {0};
    vxs_status status = find_materials(match, source, from, pasted);
    if (!status && may_add && lacks_any(pasted, numbers))
        status = add_swatches(match, target, given, pasted, numbers);
    for (int material = 1; material < 256; material++)
        if (pasted[material] && !numbers[material])
            numbers[material] = find_nearest(vxs_volume_get_palette(target), &given->swatches[material]);
    vxsi_release(vxsi_reshape_allocator(target), match);
    return status;
}
