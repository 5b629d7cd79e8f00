#include "building/contact.h"

static bool spans_touch(vxsi_span a, vxsi_span b) {
    return a.bottom <= b.top + 1 && b.bottom <= a.top + 1 && vxsi_traits_is_ground(a.traits | b.traits);
}

/// Whether the piece touches a column that stands at (x, z).
static bool touches_stack(const vxsi_figure *piece, vxsi_stack stack, int32_t x, int32_t z) {
    for (uint32_t index = 0; index < stack.count; index++) {
        const vxsi_span span = vxsi_stack_span(stack, index);
        for (int32_t cell = 0; cell < 9 && spans_touch(span, piece->span); cell++) {
            const vxsi_stack own = vxsi_figure_stack(piece, x + cell % 3 - 1, z + cell / 3 - 1);
            for (uint32_t other = 0; other < own.count; other++)
                if (spans_touch(span, vxsi_stack_span(own, other)))
                    return true;
        }
    }
    return false;
}

static bool touches_land_in(vxs_builder *builder, const vxsi_figure *piece, vxsi_extent cells) {
    if (!vxsi_land_may_reach(builder, cells.min_x, cells.min_z, piece->span.bottom - 2, piece->span.top + 1))
        return false;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        const vxsi_row row = vxsi_figure_reach(piece, z, z, 1);
        for (int32_t x = vxsi_max(row.first, cells.min_x); x <= vxsi_min(row.last, cells.max_x); x++)
            if (touches_stack(piece, vxsi_land_stack(builder, x, z), x, z))
                return true;
    }
    return false;
}

bool vxsi_touches_land(vxs_builder *builder, const vxsi_figure *piece) {
    const vxsi_extent blocks = vxsi_extent_squares(vxsi_extent_grow(piece->cells, 1), VXSI_BLOCK_SHIFT);
    for (int32_t z = blocks.min_z; z <= blocks.max_z; z++)
        for (int32_t x = blocks.min_x; x <= blocks.max_x; x++)
            if (touches_land_in(builder, piece, vxsi_square_cells(x, z, VXSI_BLOCK_SHIFT)))
                return true;
    return false;
}

bool vxsi_touches_object(const vxsi_figure *piece, const vxsi_figure *other) {
    if (other->type && !spans_touch(piece->span, other->span))
        return false;
    const vxsi_extent cells = vxsi_extent_common(vxsi_extent_grow(piece->cells, 1), other->cells);
    for (int32_t z = cells.min_z; z <= cells.max_z; z++)
        for (int32_t x = cells.min_x; x <= cells.max_x; x++)
            if (touches_stack(piece, vxsi_figure_stack(other, x, z), x, z))
                return true;
    return false;
}
