// The integer grid, and the only conversions between it and the caller's frame.
//
// The grid's y is always up. "Metres" below are the frame's own unit, so only constants need scaling, by `metre`.
#ifndef VXSI_GRID_H
#define VXSI_GRID_H

#include "base/compiler.h"
#include "voxspan/base.h"

enum {
    VXSI_CELL_BITS = 10, // A position has 1,024 units to a cell in plan,
    VXSI_CELL_UNITS = 1 << VXSI_CELL_BITS,
    VXSI_STEP_BITS = 8, // and 256 to a height step.
    VXSI_STEP_UNITS = 1 << VXSI_STEP_BITS,
    VXSI_CELL_LIMIT = 1 << 27,   // Cells lie in [-limit, limit),
    VXSI_HEIGHT_LIMIT = 1 << 26, // and the ends of spans in [-limit, limit].
    VXSI_REGION_SHIFT_MIN = 5,
    VXSI_REGION_SHIFT_MAX = 8,
    VXSI_SLOPE_MAX = 90,
};

typedef struct vxsi_position {
    int64_t x, y, z;
} vxsi_position;

typedef struct vxsi_grid {
    double cell, height_step;          // Metres.
    double plan_units, rise_units;     // Position units in a metre.
    double plan_unit, rise_unit;       // Metres in a position unit.
    double steps;                      // Height steps in a metre.
    uint64_t block_mask, block_factor; // For vxsi_place_block.
    uint32_t region_shift;             // A region is 1 << region_shift cells along a side.
    uint16_t frame;                    // A vxs_frame.
    bool is_z_up;
    double metre; // The frame's units in a true metre.
} vxsi_grid;

/// Fails with VXS_INVALID and the allowed range. `region` is in cells.
vxs_status vxsi_grid_make(double cell, double height_step, uint32_t region, uint32_t frame, vxsi_grid *grid,
                          vxs_error *error);

/// For messages.
VXSI_INLINE const char *vxsi_grid_unit(const vxsi_grid *grid) {
    return grid->metre == 1 ? "m" : "cm";
}

/// Whether positions on one grid mean the same on the other.
VXSI_INLINE bool vxsi_grids_agree(const vxsi_grid *a, const vxsi_grid *b) {
    return a->cell == b->cell && a->height_step == b->height_step && a->frame == b->frame;
}

/// From the frame's axes to the grid's, or back.
VXSI_INLINE vxs_point vxsi_swap_axes(const vxsi_grid *grid, vxs_point point) {
    return VXSI_UNLIKELY(grid->is_z_up) ? (vxs_point){point.x, point.z, point.y} : point;
}

/// Likewise. Swapping two axes reverses a turn.
VXSI_INLINE double vxsi_swap_yaw(const vxsi_grid *grid, double degrees) {
    return grid->is_z_up ? 0 - degrees : degrees;
}

/// A length in true metres, as whole height steps.
VXSI_INLINE int32_t vxsi_steps_in(const vxsi_grid *grid, double metres) {
    return (int32_t)(metres * grid->metre * grid->steps + 1.0 / 32);
}

/// A cell's width in height steps.
VXSI_INLINE int32_t vxsi_cell_steps(const vxsi_grid *grid) {
    return (int32_t)(grid->cell * grid->steps + 1.0 / 32);
}

/// The greatest rise over run of a face that is stored as `degrees` steep, for 0 to 89. Only a level face is 0. Each
/// other degree reaches a tenth further, so that snapping its vertices does not make a 45 degree ramp 46.
double vxsi_slope_tangent(uint32_t degrees);

/// Truncation rounds down once `value` is lifted above zero. For |value| up to 2^40, to within 2^-11.
VXSI_INLINE int64_t vxsi_round_down(double value) {
    const int64_t lift = (int64_t)1 << 41;
    return (int64_t)(value + (double)lift) - lift;
}

/// Rounds `value + bias` down. False unless the result is in [-limit, limit), where `limit` is at most 2^39.
/// A double near 1.5 * 2^41 counts in steps of 2^-11, so adding that leaves the answer in the sum's low bits, and a NaN
/// or an infinity leaves them far out of range.
VXSI_INLINE bool vxsi_units_round(double value, double bias, int64_t limit, int64_t *rounded) {
    enum { FRACTION_BITS = 11 };
    const uint64_t lift_bits = 0x4288000000000000;
    const double sum = value + (0x1.8p41 + bias);
    uint64_t bits;
    __builtin_memcpy(&bits, &sum, sizeof bits);
    *rounded = (int64_t)(bits - lift_bits) >> FRACTION_BITS;
    return (uint64_t)(*rounded + limit) < (uint64_t)(2 * limit);
}

/// x or z. The bias lets a returned coordinate convert back to its integer. False for a NaN or out of range.
VXSI_INLINE bool vxsi_plan_from_metres(const vxsi_grid *grid, double metres, int64_t *units) {
    return VXSI_LIKELY(
        vxsi_units_round(metres * grid->plan_units, 1.0 / 64, (int64_t)VXSI_CELL_LIMIT * VXSI_CELL_UNITS, units));
}

VXSI_INLINE bool vxsi_rise_from_metres(const vxsi_grid *grid, double metres, int64_t *units) {
    return VXSI_LIKELY(
        vxsi_units_round(metres * grid->rise_units, 0.5, (int64_t)2 * VXSI_HEIGHT_LIMIT * VXSI_STEP_UNITS, units));
}

/// For a point that has the grid's axes already.
VXSI_INLINE bool vxsi_position_from_upright(const vxsi_grid *grid, vxs_point point, vxsi_position *position) {
    return vxsi_plan_from_metres(grid, point.x, &position->x) && vxsi_rise_from_metres(grid, point.y, &position->y) &&
           vxsi_plan_from_metres(grid, point.z, &position->z);
}

VXSI_INLINE bool vxsi_position_from_point(const vxsi_grid *grid, vxs_point point, vxsi_position *position) {
    return vxsi_position_from_upright(grid, vxsi_swap_axes(grid, point), position);
}

/// Dividing gives 0.35 for 35 steps of 0.01, where multiplying gives 0.35000000000000003.
VXSI_INLINE double vxsi_metres_from_steps(const vxsi_grid *grid, int32_t steps) {
    return steps / grid->steps;
}

/// A spot on a floor: x and z in position units, `top` in height steps.
VXSI_INLINE vxs_point vxsi_point_on_floor(const vxsi_grid *grid, int64_t x, int32_t top, int64_t z) {
    return vxsi_swap_axes(
        grid, (vxs_point){(double)x * grid->plan_unit, vxsi_metres_from_steps(grid, top), (double)z * grid->plan_unit});
}

VXSI_INLINE vxs_point vxsi_point_from_position(const vxsi_grid *grid, vxsi_position at) {
    return vxsi_swap_axes(grid,
                          (vxs_point){(double)at.x * grid->plan_unit, (double)at.y / VXSI_STEP_UNITS / grid->steps,
                                      (double)at.z * grid->plan_unit});
}

/// The middle of a cell, at a height in steps.
VXSI_INLINE vxs_point vxsi_point_in_cell(const vxsi_grid *grid, int32_t x, int32_t height, int32_t z) {
    return vxsi_swap_axes(
        grid, (vxs_point){(x + 0.5) * grid->cell, vxsi_metres_from_steps(grid, height), (z + 0.5) * grid->cell});
}

/// `point` with the height of a top.
VXSI_INLINE vxs_point vxsi_point_at_top(const vxsi_grid *grid, vxs_point point, int32_t top) {
    point = vxsi_swap_axes(grid, point);
    return vxsi_swap_axes(grid, (vxs_point){point.x, vxsi_metres_from_steps(grid, top), point.z});
}

/// Whether a position is one that a point can convert to.
VXSI_INLINE bool vxsi_is_in_range(vxsi_position at) {
    const uint64_t plan = (uint64_t)VXSI_CELL_LIMIT * VXSI_CELL_UNITS;
    const uint64_t rise = (uint64_t)2 * VXSI_HEIGHT_LIMIT * VXSI_STEP_UNITS;
    return (((uint64_t)at.x + plan) | ((uint64_t)at.z + plan)) < 2 * plan && (uint64_t)at.y + rise < 2 * rise;
}

VXSI_INLINE int32_t vxsi_cell_of(int64_t units) {
    return (int32_t)(units >> VXSI_CELL_BITS);
}

/// The height step that feet are in. They are snapped as vertices are, so that a top that went through a float is not
/// fallen through.
VXSI_INLINE int32_t vxsi_step_of_feet(int64_t units) {
    return (int32_t)((units + VXSI_STEP_UNITS / 32) >> VXSI_STEP_BITS);
}

VXSI_INLINE int64_t vxsi_cell_start(int32_t cell) {
    return (int64_t)cell * VXSI_CELL_UNITS;
}

#endif
