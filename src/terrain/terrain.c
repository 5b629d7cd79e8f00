#include "terrain/terrain.h"

#include "base/memory.h"
#include "base/status.h"
#include "terrain/growth.h"

vxs_status vxsi_terrain_create(const vxs_planet_def *def, const vxs_allocator *allocator, vxsi_terrain **terrain,
                               vxs_error *error) {
    if (!(def->radius >= 1e3 && def->radius <= 1e6))
        return vxsi_fail(error, VXS_INVALID, "radius must be from 1,000 to 1,000,000");
    if (vxsi_life_check(def, error) != VXS_OK)
        return VXS_INVALID;
    vxsi_terrain *made = *terrain = vxsi_allocate(allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxsi_terrain){.count = {1}, .allocator = *allocator, .def = *def, .globe = vxsi_globe_make(def->radius)};
    for (uint32_t octave = 0; octave < 8; octave++)
        made->broad[octave] =
            vxsi_octave_make(VXS_NOISE_GRADIENT, def->seed + octave, 128 + def->radius / (2 << octave));
    for (uint32_t octave = 0; octave < 4; octave++)
        made->hills[octave] = vxsi_octave_make(VXS_NOISE_GRADIENT, def->seed + 8 + octave, 160 >> octave);
    made->caves = vxsi_octave_make(VXS_NOISE_GRADIENT, def->seed + 12, 24);
    return VXS_OK;
}

void vxsi_terrain_release(const vxsi_terrain *terrain) {
    const vxs_allocator allocator = terrain->allocator;
    if (vxsi_count_drop(&terrain->count))
        vxsi_release(&allocator, (void *)terrain);
}

static vxsi_reals sum_octaves(const vxsi_octave *octaves, int count, vxsi_spots at) {
    vxsi_reals sum = {0};
    while (count-- > 0)
        sum = sum / 2 + vxsi_noise_gradient(&octaves[count], at);
    return sum;
}

void vxsi_terrain_elevate(const vxsi_terrain *terrain, vxsi_spot_batch *spots) {
    for (uint32_t first = 0; first < spots->count; first += VXSI_LANES) {
        const vxsi_spots at = {*(vxsi_words *)&spots->x[first], *(vxsi_words *)&spots->y[first],
                               *(vxsi_words *)&spots->z[first]};
        *(vxsi_reals *)&spots->elevations[first] =
            vxsi_reals_clamp(sum_octaves(terrain->broad, 8, at), -1, 1) * (float)terrain->def.relief;
    }
}

float vxsi_terrain_elevation(const vxsi_terrain *terrain, vxs_point direction) {
    vxsi_spot_batch spots;
    spots.count = 1;
    for (int lane = 0; lane < VXSI_LANES; lane++)
        vxsi_globe_spot(&terrain->globe, direction, &spots.x[lane], &spots.y[lane], &spots.z[lane]);
    vxsi_terrain_elevate(terrain, &spots);
    return spots.elevations[0];
}

void vxsi_terrain_fill(const vxsi_terrain *terrain, vxsi_terrain_scratch *scratch, const vxsi_area *area,
                       vxsi_stack *stack) {
    scratch->area = *area;
    const float side = (float)(1 << area->level);
    stack->low = (88 >> area->level) - 3;
    stack->high = stack->low + ((80 >> area->level) + 14) / VXSI_LANES * VXSI_LANES;
    for (int32_t column = 0; column < stack->columns; column++) {
        const vxs_point up = vxsi_area_direction(&terrain->globe, area, column % area->width, column / area->width);
        int32_t x, y, z;
        vxsi_globe_spot(&terrain->globe, up, &x, &y, &z);
        const vxsi_spots at = {(vxsi_words){0} + x, (vxsi_words){0} + y, (vxsi_words){0} + z};
        const vxsi_reals top = VXSI_SHELL_MIDDLE + 16 * vxsi_reals_clamp(sum_octaves(terrain->hills, 4, at), -1, 1);
        for (int32_t layer = stack->low; layer < stack->high; layer += VXSI_LANES) {
            const vxsi_reals height = ((vxsi_reals){0, 1, 2, 3, 4, 5, 6, 7} + ((float)layer + 0.5F)) * side;
            const vxsi_spots in = {at.x + (vxsi_words)vxsi_ints_from(height * (float)(up.x * VXSI_METRE)),
                                   at.y + (vxsi_words)vxsi_ints_from(height * (float)(up.y * VXSI_METRE)),
                                   at.z + (vxsi_words)vxsi_ints_from(height * (float)(up.z * VXSI_METRE))};
            const vxsi_reals depth =
                top - height + 20 * vxsi_reals_clamp(vxsi_noise_gradient(&terrain->caves, in), -1, 1);
            const vxsi_ints density = vxsi_ints_from(vxsi_reals_clamp(depth * (VXS_DENSITY_VOXEL / side), -127, 127));
            for (int lane = 0; lane < VXSI_LANES; lane++)
                stack->densities[vxsi_stack_index(stack, layer + lane, column)] = (int8_t)density[lane];
        }
    }
}

void vxsi_terrain_paint(const vxsi_terrain *terrain, const vxsi_terrain_scratch *scratch, vxsi_paint_batch *batch) {
    (void)terrain, (void)scratch;
    for (uint32_t spot = 0; spot < batch->spots.count; spot++) {
        batch->first_materials[spot] = 1, batch->second_materials[spot] = 2;
        batch->blends[spot] = batch->uprights[spot] < 0.7F ? UINT8_MAX : 0;
        batch->tints[spot] = 0, batch->lights[spot] = UINT8_MAX;
    }
}
