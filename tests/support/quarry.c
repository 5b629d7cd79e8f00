#include "support/quarry.h"

#include "support/check.h"

#include <stdlib.h>

quarry *quarry_open(const vxs_planet_def *def) {
    quarry *pit = calloc(1, sizeof *pit);
    assert_that(pit, "no memory\n");
    vxs_error error;
    assert_that(vxsi_terrain_create(def, &(vxs_allocator){0}, &pit->terrain, &error) == VXS_OK, "%s\n", error.message);
    return pit;
}

void quarry_close(quarry *pit) {
    vxsi_terrain_release(pit->terrain);
    free(pit);
}

const vxsi_stack *quarry_cut(quarry *pit, vxsi_area area) {
    pit->stack = vxsi_stack_make(pit->room, area.width * area.depth);
    vxsi_terrain_fill(pit->terrain, &pit->scratch, &area, &pit->stack);
    return &pit->stack;
}

vxsi_area quarry_area(const quarry *pit, rng *random, uint32_t level, int32_t width, int32_t depth) {
    const vxsi_globe *globe = &pit->terrain->globe;
    const int32_t side = globe->side >> level;
    vxsi_area area = {0, level, 0, 0, vxsi_min(width, side), vxsi_min(depth, side)};
    for (int trial = 0; trial < 8; trial++) {
        area.face = (uint32_t)random_int(random, 0, VXSI_FACES - 1);
        area.u = random_int(random, 0, side - area.width);
        area.v = random_int(random, 0, side - area.depth);
        if (vxsi_terrain_elevation(pit->terrain, vxsi_area_direction(globe, &area, 0, 0)) >= 0)
            break;
    }
    return area;
}

uint8_t stack_block(const vxsi_stack *stack, int32_t layer, int32_t column) {
    const bool is_written = stack->has_blocks && layer >= stack->low && layer < stack->high;
    return is_written ? stack->blocks[vxsi_stack_index(stack, layer, column)] : 0;
}

int32_t quarry_count_floating(const quarry *pit) {
    const vxsi_stack *stack = &pit->stack;
    const int32_t width = pit->scratch.area.width, columns = stack->columns;
    const int32_t count = columns * (stack->high - stack->low);
    const int8_t *densities = stack->densities + vxsi_stack_index(stack, stack->low, 0);
    bool *is_held = calloc((size_t)count + 1, sizeof *is_held);
    int32_t *queue = malloc(((size_t)count + 1) * sizeof *queue), queued = 0, solid = 0;
    assert_that(is_held && queue, "no memory\n");
    for (int32_t voxel = 0; voxel < count; voxel++) {
        const int32_t column = voxel % columns, u = column % width;
        solid += densities[voxel] > 0;
        if (densities[voxel] > 0 &&
            (voxel < columns || u == 0 || u == width - 1 || column < width || column >= columns - width))
            is_held[voxel] = true, queue[queued++] = voxel;
    }
    // A step that wraps round leads from a side to a side, which is held already.
    const int32_t steps[6] = {-1, 1, -width, width, -columns, columns};
    for (int32_t done = 0; done < queued; done++)
        for (int way = 0; way < 6; way++) {
            const int32_t next = queue[done] + steps[way];
            if (next >= 0 && next < count && !is_held[next] && densities[next] > 0)
                is_held[next] = true, queue[queued++] = next;
        }
    free(is_held), free(queue);
    return solid - queued;
}

vxs_planet_def blank_def(uint64_t seed, bool is_rock) {
    vxs_planet_def def = planet_def(seed, VXS_STYLE_TEMPERATE, 15646);
    def.has_sea = false, def.sites.spacing = 0;
    def.landforms = (vxs_landforms){.plain = !is_rock, .rock = is_rock};
    def.features = (vxs_features){.land = 1,
                                  .range_size = 3000,
                                  .hill_size = 300,
                                  .dune_size = 100,
                                  .river_width = 40,
                                  .mesa_size = 200,
                                  .spire_height = 30,
                                  .cave_width = 8,
                                  .block_height = 10};
    def.climate = (vxs_climate){.moisture = 0.5, .snow_line = 5000, .strata = 10};
    return def;
}
