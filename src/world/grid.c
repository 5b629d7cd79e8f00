#include "world/grid.h"

#include "base/status.h"
#include "base/trig.h"
#include "world/image.h"
#include "world/table.h"

vxs_status vxsi_grid_make(double cell, double height_step, uint32_t region, uint32_t frame, vxsi_grid *grid,
                          vxs_error *error) {
    if (frame > VXS_FRAME_UNREAL)
        return vxsi_fail(error, VXS_INVALID, "the frame is none of vxs_frame");
    const double metre = vxs_frame_get_metre(frame);
    const char *unit = vxsi_grid_unit(&(vxsi_grid){.metre = metre});
    if (!(cell >= 0.01 * metre && cell <= 100 * metre))
        return vxsi_fail(error, VXS_INVALID, "the cell size must be %g to %g %s, not %g", 0.01 * metre, 100 * metre,
                         unit, cell);
    if (!(height_step >= 0.0001 * metre && height_step <= 100 * metre))
        return vxsi_fail(error, VXS_INVALID, "the height step must be %g to %g %s, not %g", 0.0001 * metre, 100 * metre,
                         unit, height_step);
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
        .frame = (uint16_t)frame,
        .is_z_up = frame == VXS_FRAME_UNREAL,
        .metre = metre,
    };
    return VXS_OK;
}

double vxsi_slope_tangent(uint32_t degrees) {
    double angle = degrees ? degrees + 0.1 : 0;
    return vxsi_sine(angle) / vxsi_cosine(angle);
}
