#include "volume/reshape.h"

vxs_status vxsi_range_check(vxsi_range range, const char *name, vxs_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        if (range.min[axis] > range.max[axis])
            return vxsi_fail(error, VXS_INVALID, "the extent %s has its min above its max along %c", name, 'x' + axis);
        if (range.min[axis] < -VXS_VOLUME_REACH || range.max[axis] > VXS_VOLUME_REACH)
            return vxsi_fail(error, VXS_TOO_LARGE, "the extent %s goes beyond %d along %c", name, VXS_VOLUME_REACH,
                             'x' + axis);
    }
    return VXS_OK;
}

vxs_status vxsi_range_fill(vxs_volume *volume, vxsi_range range, uint8_t material, vxs_error *error) {
    if (vxsi_range_is_empty(range))
        return VXS_OK;
    const vxs_brush box = {.size = sizeof box,
                           .shape = VXS_BRUSH_BOX,
                           .op = material ? VXS_BRUSH_ADD : VXS_BRUSH_CARVE,
                           .material = material,
                           .from = {range.min[0], range.min[1], range.min[2]},
                           .to = {range.max[0], range.max[1], range.max[2]}};
    return vxs_volume_brush(volume, &box, error);
}

const vxs_allocator *vxsi_reshape_allocator(const vxs_volume *volume) {
    return &volume->family->allocator;
}

vxs_status vxsi_reshape_end(vxs_volume *volume, vxs_volume *draft, vxs_status status, vxs_error *error) {
    if (!status)
        status = vxs_volume_restore(volume, draft, error);
    vxs_volume_destroy(draft);
    return status;
}

static void spread_line(uint64_t *first, size_t stride) {
    uint64_t before = 0;
    for (size_t step = 0; step < VXSI_PADDED; step++) {
        const uint64_t own = first[step * stride];
        first[step * stride] |= before | (step + 1 < VXSI_PADDED ? first[(step + 1) * stride] : 0);
        before = own;
    }
}

void vxsi_rows_spread(uint64_t rows[VXSI_PADDED_ROWS]) {
    for (size_t row = 0; row < VXSI_PADDED_ROWS; row++)
        rows[row] |= rows[row] << 1 | rows[row] >> 1;
    for (size_t z = 0; z < VXSI_PADDED; z++)
        spread_line(rows + z * VXSI_PADDED, 1);
    for (size_t y = 0; y < VXSI_PADDED; y++)
        spread_line(rows + y, VXSI_PADDED);
}
