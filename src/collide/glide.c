#include "collide/glide.h"

#include "world/calm.h"

static vxsi_glide_shape shape_of(const vxsi_grid *grid, int32_t across, int32_t down) {
    const int32_t steps = across + down, farthest = vxsi_max(across, down);
    vxsi_glide_shape shape = {.drift = (uint32_t)(steps * vxsi_calm_rise(grid))};
    // The square must hold the start, and the reach of the first cell entered. That cell is as far from the last as the
    // start is, unless the move is straight.
    for (int32_t reach = 0; reach <= VXSI_CALM_MASK; reach++)
        shape.calm[reach] = (uint8_t)vxsi_max(vxsi_max(farthest, 1), vxsi_min(steps - 1, farthest) + reach);
    return shape;
}

void vxsi_glider_make(const vxsi_grid *grid, vxsi_glider *glider) {
    // The sums of vxsi_plan_from_metres, scaled by a power of two, which changes no rounding.
    const double rounder = 0x1.8p41 / VXSI_CELL_UNITS, bias = 1.0 / 64 / VXSI_CELL_UNITS;
    const int32_t lift = 2 * VXSI_CELL_LIMIT;
    for (int axis = 0; axis < 2; axis++) {
        glider->cells[axis] = grid->plan_units / VXSI_CELL_UNITS;
        glider->rounder[axis] = rounder + bias;
        glider->start_shift[axis] = lift - VXSI_GLIDE_CELLS - rounder;
        glider->goal_shift[axis] = lift - rounder;
        glider->lift[axis] = glider->lift[2 + axis] = lift;
    }
    for (int32_t offset = 0; offset < VXSI_BLOCK_CELLS; offset++)
        glider->shapes[offset] = shape_of(grid, __builtin_abs(offset % VXSI_BLOCK_SIDE - VXSI_GLIDE_CELLS),
                                          __builtin_abs(offset / VXSI_BLOCK_SIDE - VXSI_GLIDE_CELLS));
}
