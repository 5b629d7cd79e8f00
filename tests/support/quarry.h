// The voxels of a planet's generator, without edits or meshes.
#ifndef TEST_QUARRY_H
#define TEST_QUARRY_H

#include "support/planets.h"
#include "terrain/terrain.h"

typedef struct quarry {
    vxsi_terrain *terrain;
    vxsi_terrain_scratch scratch;
    vxsi_stack stack; ///< Of the area that was cut last.
    uint8_t room[VXSI_STACK_BYTES(VXSI_AREA_COLUMNS_MOST)];
} quarry;

quarry *quarry_open(const vxs_planet_def *def);
void quarry_close(quarry *pit);

const vxsi_stack *quarry_cut(quarry *pit, vxsi_area area);

/// Anywhere on a face, and on dry land if there is much of that.
vxsi_area quarry_area(const quarry *pit, rng *random, uint32_t level, int32_t width, int32_t depth);

/// The material of a cube, or 0.
uint8_t stack_block(const vxsi_stack *stack, int32_t layer, int32_t column);

/// The solid voxels of the area that was cut last from which no solid way leads, face to face, to its bottom or sides.
int32_t quarry_count_floating(const quarry *pit);

/// A planet of flat land, with no feature at all, that is all rock country or all plain.
vxs_planet_def blank_def(uint64_t seed, bool is_rock);

#endif
