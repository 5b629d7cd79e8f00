#include "instance/prism.h"

#include "bake/soup.h"
#include "base/status.h"

enum { CELL = VXSI_SNAP_CELL, STEP = VXSI_SNAP_STEP };

static int64_t divide_up(int64_t value, int64_t divisor) {
    return -vxsi_divide_down(-value, divisor);
}

static int64_t snap(double units) {
    return (int64_t)vxsi_reals_round(vxsi_reals_all(units))[0];
}

static vxs_status check_size(const vxsi_grid *grid, const vxsi_record *record, vxs_error *error) {
    const vxs_point at = record->at, size = record->size;
    const double widest = VXSI_PRISM_CELLS_LIMIT * grid->cell, highest = (VXSI_HEIGHT_LIMIT - 1) * grid->height_step;
    const double furthest = (VXSI_CELL_LIMIT - VXSI_PRISM_CELLS_LIMIT) * grid->cell;
    if (size.x > widest || size.z > widest)
        return vxsi_fail(error, VXS_TOO_LARGE, "the shape is %g by %g m, and may be at most %d cells (%g m) across",
                         size.x / grid->metre, size.z / grid->metre, VXSI_PRISM_CELLS_LIMIT, widest / grid->metre);
    if (__builtin_fabs(at.x) > furthest || __builtin_fabs(at.z) > furthest)
        return vxsi_fail(error, VXS_TOO_LARGE, "the shape lies past the grid's reach of %.0f m",
                         furthest / grid->metre);
    if (at.y < -highest || at.y + size.y > highest || __builtin_fabs(record->amount) > 2 * highest)
        return vxsi_fail(error, VXS_TOO_LARGE, "a height lies past the grid's reach of %.0f m", highest / grid->metre);
    return VXS_OK;
}

/// Corner `index` before it is turned, as fractions of half the box.
static void unit_corner(uint32_t shape, uint32_t index, double *u, double *v) {
    if (shape == VXS_SHAPE_BOX) {
        *u = index == 1 || index == 2 ? 1 : -1;
        *v = index >= 2 ? 1 : -1;
        return;
    }
    const vxsi_turn turn = index * (UINT32_MAX / VXSI_CYLINDER_SIDES + 1);
    *u = (double)vxsi_turn_cosine(turn) / VXSI_TRIG_ONE;
    *v = (double)vxsi_turn_sine(turn) / VXSI_TRIG_ONE;
}

vxs_status vxsi_prism_make(const vxsi_grid *grid, const vxsi_record *record, vxsi_prism *prism, vxs_error *error) {
    const vxs_status status = check_size(grid, record, error);
    if (status != VXS_OK)
        return status;
    const double plan = CELL / grid->cell, rise = STEP / grid->height_step;
    const double sine = (double)vxsi_turn_sine(record->turn) / VXSI_TRIG_ONE;
    const double cosine = (double)vxsi_turn_cosine(record->turn) / VXSI_TRIG_ONE;
    // However thin a shape is, snapping must leave something of it.
    const double half_x = record->size.x * plan > 2 ? record->size.x * plan / 2 : 1;
    const double half_z = record->size.z * plan > 2 ? record->size.z * plan / 2 : 1;
    prism->corners = record->shape == VXS_SHAPE_BOX ? 4 : VXSI_CYLINDER_SIDES;
    vxsi_extent cells = VXSI_NO_EXTENT;
    for (uint32_t index = 0; index < prism->corners; index++) {
        double u, v;
        unit_corner(record->shape, index, &u, &v);
        const int64_t x = prism->x[index] = snap(record->at.x * plan + (cosine * u * half_x + sine * v * half_z));
        const int64_t z = prism->z[index] = snap(record->at.z * plan + (cosine * v * half_z - sine * u * half_x));
        cells = (vxsi_extent){vxsi_min(cells.min_x, (int32_t)vxsi_divide_down(x, CELL)),
                              vxsi_min(cells.min_z, (int32_t)vxsi_divide_down(z, CELL)),
                              vxsi_max(cells.max_x, (int32_t)divide_up(x, CELL) - 1),
                              vxsi_max(cells.max_z, (int32_t)divide_up(z, CELL) - 1)};
    }
    prism->cells = cells;
    prism->top = (int32_t)divide_up(snap((record->at.y + record->size.y) * rise), STEP);
    prism->bottom = vxsi_min((int32_t)vxsi_divide_down(snap(record->at.y * rise), STEP), prism->top - 1);
    return VXS_OK;
}

/// An edge that runs toward +z.
typedef struct edge {
    int64_t x, z, run, depth;
} edge;

/// Widens a row to where an edge crosses the line `z`.
static void take_crossing(edge side, int64_t z, bool by_centres, vxsi_row *row) {
    const int64_t whole = vxsi_divide_down(side.x, CELL), divisor = side.depth * CELL;
    const int64_t rest = (side.x - whole * CELL - (by_centres ? CELL / 2 : 0)) * side.depth + side.run * (z - side.z);
    const int64_t after = divide_up(rest, divisor);
    row->first = vxsi_min(row->first, (int32_t)(whole + (by_centres ? after : vxsi_divide_down(rest, divisor))));
    row->last = vxsi_max(row->last, (int32_t)(whole + after - 1));
}

static void trace_edge(edge side, int32_t first_row, bool by_centres, vxsi_row *rows) {
    const int64_t end = side.z + side.depth;
    for (int64_t z = vxsi_divide_down(side.z, CELL); z * CELL < end; z++) {
        const int64_t near = z * CELL, centre = near + CELL / 2;
        if (!by_centres) {
            take_crossing(side, vxsi_max64(near, side.z), false, &rows[z - first_row]);
            take_crossing(side, vxsi_min64(near + CELL, end), false, &rows[z - first_row]);
        } else if (centre >= side.z && centre < end) {
            take_crossing(side, centre, true, &rows[z - first_row]);
        }
    }
}

void vxsi_prism_rows(const vxsi_prism *prism, bool by_centres, vxsi_row *rows) {
    const int32_t count = prism->cells.max_z - prism->cells.min_z + 1;
    for (int32_t row = 0; row < count; row++)
        rows[row] = VXSI_NO_ROW;
    for (uint32_t index = 0; index < prism->corners; index++) {
        const uint32_t next = (index + 1) % prism->corners;
        const uint32_t from = prism->z[index] < prism->z[next] ? index : next, to = from ^ index ^ next;
        const edge side = {prism->x[from], prism->z[from], prism->x[to] - prism->x[from],
                           prism->z[to] - prism->z[from]};
        if (side.depth)
            trace_edge(side, prism->cells.min_z, by_centres, rows);
    }
    for (int32_t row = 0; row < count; row++)
        if (rows[row].first > rows[row].last)
            rows[row] = VXSI_NO_ROW;
}
