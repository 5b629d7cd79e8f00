#include "dig/swatches.h"

#include "base/options.h"
#include "base/status.h"
#include "world/world.h"

enum { NAME_BYTES = sizeof(vxs_swatch){0}.name };

void vxs_swatch_get_name(const vxs_swatch *swatch, char name[64]) {
    static const char digits[] = "0123456789abcdef";
    memcpy(name, swatch->name, NAME_BYTES);
    name[NAME_BYTES - 1] = '\0';
    if (*name)
        return;
    *name++ = '#';
    for (int channel = 0; channel < 3; channel++) {
        *name++ = digits[swatch->rgba[channel] >> 4];
        *name++ = digits[swatch->rgba[channel] & 15];
    }
    *name = '\0';
}

void vxsi_roll_call(const vxs_palette *one, const vxs_palette *other, const bool *is_used, vxsi_roll *roll) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < (other ? 2 : 1) * VXSI_SWATCHES; index++) {
        const uint32_t swatch = index % VXSI_SWATCHES;
        if (!swatch || (is_used && !is_used[swatch]))
            continue;
        vxs_swatch_get_name(&(index == swatch ? one : other)->swatches[swatch], roll->names[index]);
        roll->materials[count++] = (vxs_material){roll->names[index], .flags = (uint16_t)index};
    }
    qsort(roll->materials, count, sizeof *roll->materials, vxsi_materials_compare);
    memset(roll->ranks, 0, sizeof roll->ranks);
    roll->count = 0;
    for (uint32_t index = 0; index < count; index++) {
        const vxs_material named = roll->materials[index]; // Its flags have carried its swatch through the sort.
        if (!roll->count || vxsi_materials_compare(&roll->materials[roll->count - 1], &named) != 0)
            roll->materials[roll->count++] = (vxs_material){named.name, 0};
        roll->ranks[named.flags / VXSI_SWATCHES][named.flags % VXSI_SWATCHES] = (uint16_t)(roll->count - 1);
    }
    if (!roll->count)
        roll->materials[roll->count++] = (vxs_material){"default", 0};
}

vxs_status vxsi_placement_read(const vxsi_grid *grid, const vxs_placement *placement, double transform[12],
                               vxs_error *error) {
    vxs_placement known = {0};
    if (!vxsi_options_read(&known, sizeof known, placement))
        return vxsi_fail(error, VXS_INVALID, "placement.size must be sizeof(vxs_placement)");
    const vxs_point origin = known.origin;
    if (!(known.voxel >= 0 && __builtin_isfinite(known.voxel + origin.x + origin.y + origin.z)))
        return vxsi_fail(error, VXS_INVALID, "the placement needs a voxel's size above 0, and an origin of numbers");
    const double side = known.voxel != 0 ? known.voxel : grid->metre;
    const double kept = grid->is_z_up ? 0 : side, swapped = side - kept;
    memcpy(transform, (double[]){side, 0, 0, origin.x, 0, kept, swapped, origin.y, 0, swapped, kept, origin.z},
           12 * sizeof *transform);
    return VXS_OK;
}
