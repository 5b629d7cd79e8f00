#include "world/grid.h"

#include "base/status.h"
#include "base/trig.h"
#include "world/image.h"
#include "world/table.h"

vxs_status vxsi_grid_make(double cell, double height_step, uint32_t region, vxsi_grid *grid, vxs_error *error) {
    if (!(cell >= 0.01 && cell <= 100))
        return vxsi_fail(error, VXS_INVALID, "the cell size must be 0.01 to 100 m, not %g", cell);
    if (!(height_step >= 0.0001 && height_step <= 100))
        return vxsi_fail(error, VXS_INVALID, "the height step must be 0.0001 to 100 m, not %g", height_step);
    uint32_t shift = vxsi_bit_width(region >> 1);
    if (shift < VXSI_REGION_SHIFT_MIN || shift > VXSI_REGION_SHIFT_MAX || region != 1U << shift)
        return vxsi_fail(error, VXS_INVALID, "a region must be 32, 64, 128 or 256 cells, not %u", region);
    *grid = (vxsi_grid){
        .cell = cell,
        .height_step = height_step,
        .plan_units = VXSI_CELL_UNITS / cell,
        .rise_units = VXSI_STEP_UNITS / height_step,
        .plan_unit = cell / VXSI_CELL_UNITS,
        .rise_unit = height_step / VXSI_STEP_UNITS,
        .steps = 1 / height_step,
        .block_mask = vxsi_place((int32_t)region - VXSI_BLOCK_SIDE, (int32_t)region - VXSI_BLOCK_SIDE),
        .block_factor = vxsi_place((int32_t)region / VXSI_BLOCK_SIDE, 1),
        .region_shift = shift,
    };
    return VXS_OK;
}

double vxsi_slope_tangent(uint32_t degrees) {
    double angle = degrees ? degrees + 0.1 : 0;
    return vxsi_sine(angle) / vxsi_cosine(angle);
}
