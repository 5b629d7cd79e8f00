#include "bake/touchup.h"

#include "base/hash.h"
#include "base/label.h"
#include "base/status.h"

static bool has_material(uint32_t op) {
    return op == VXS_HAND_ADD || op == VXS_HAND_REPAINT;
}

/// Snaps both ends as vertices are, and finds the cells or steps [first, end) that they reach. Equal ends reach one.
static bool round_outward(double low, double high, double size, int32_t parts, int32_t limit, int32_t *first,
                          int32_t *end) {
    const double from = __builtin_floor(__builtin_rint(low / size * parts) / parts);
    const double to = __builtin_fmax(__builtin_ceil(__builtin_rint(high / size * parts) / parts), from + 1);
    if (!(low <= high && from > -limit && to < limit))
        return false;
    *first = (int32_t)from;
    *end = (int32_t)to;
    return true;
}

static const char *convert(const vxsi_grid *grid, uint32_t materials, const vxs_hand_edit *given, vxsi_touchup *edit) {
    const vxs_point min = vxsi_swap_axes(grid, given->min), max = vxsi_swap_axes(grid, given->max);
    vxsi_extent *cells = &edit->cells;
    if (given->op > VXS_HAND_REPAINT || !vxsi_is_layer_or_none(given->layer))
        return "needs a vxs_hand_op, and one vxs_layer or none";
    if (min.x > max.x || min.y > max.y || min.z > max.z)
        return "has a min that is past its max; swap them along that axis";
    if (!round_outward(min.x, max.x, grid->cell, VXSI_SNAP_CELL, VXSI_CELL_LIMIT, &cells->min_x, &cells->max_x) ||
        !round_outward(min.z, max.z, grid->cell, VXSI_SNAP_CELL, VXSI_CELL_LIMIT, &cells->min_z, &cells->max_z) ||
        !round_outward(min.y, max.y, grid->height_step, VXSI_SNAP_STEP, VXSI_HEIGHT_LIMIT, &edit->bottom, &edit->top))
        return "has a corner that is not a number, or lies outside the grid's range";
    cells->max_x--;
    cells->max_z--;
    const double amount = given->op == VXS_HAND_RAISE ? __builtin_rint(given->amount * grid->steps) : 0;
    if (!(edit->bottom + amount > 1 - VXSI_HEIGHT_LIMIT && edit->top + amount < VXSI_HEIGHT_LIMIT))
        return "has an amount that is not a number, or leads outside the grid's range";
    edit->amount = (int32_t)amount;
    if (has_material(given->op) && given->material >= materials)
        return "names a material that the geometry lacks";
    edit->material = has_material(given->op) ? given->material : 0;
    return NULL;
}

vxs_status vxsi_touchup_read(const vxsi_grid *grid, uint32_t materials, const vxs_hand_edit *given, uint32_t index,
                             vxsi_touchup *edit, vxs_error *error) {
    const uint32_t usual = given->op == VXS_HAND_CARVE ? VXSI_EVERY_LAYER : VXS_LAYER_GROUND;
    *edit =
        (vxsi_touchup){.op = given->op, .layer = given->layer && given->op != VXS_HAND_RAISE ? given->layer : usual};
    const char *fault = convert(grid, materials, given, edit);
    return fault ? vxsi_fail(error, VXS_INVALID, "%s %s", vxsi_label_of("edit", given->name, index).text, fault)
                 : VXS_OK;
}

uint64_t vxsi_touchup_hash(const vxsi_touchup *edit, const uint64_t *names, uint64_t hash) {
    return XXH3_64bits_withSeed(edit, offsetof(vxsi_touchup, material), hash) +
           (has_material(edit->op) ? names[edit->material] : 0);
}

static bool holds_top(const vxsi_touchup *edit, const vxsi_span *span) {
    return vxsi_traits_layer(span->traits) == edit->layer && edit->bottom <= span->top && span->top <= edit->top;
}

static bool touches_span(const vxsi_touchup *edit, const vxsi_span *span) {
    if (edit->op == VXS_HAND_ADD)
        return span->bottom <= edit->top && span->top >= edit->bottom;
    if (edit->op != VXS_HAND_CARVE)
        return holds_top(edit, span);
    return span->bottom < edit->top && span->top > edit->bottom &&
           (edit->layer == VXSI_EVERY_LAYER || edit->layer == vxsi_traits_layer(span->traits));
}

bool vxsi_touchup_touches(const vxsi_touchup *edit, const vxsi_spans *column) {
    for (size_t index = 0; index < column->count; index++)
        if (touches_span(edit, &column->items[index]))
            return true;
    return false;
}

/// A sheet that is lowered stays a sheet, and what rested on a top goes down with it.
static void raise_tops(const vxsi_touchup *edit, vxsi_spans *column) {
    for (vxsi_span *span = column->items, *end = span + column->count; span < end; span++) {
        if (!holds_top(edit, span))
            continue;
        if (edit->amount < 0 && span + 1 < end && span[1].bottom == span->top)
            span[1].bottom += edit->amount;
        span->top += edit->amount;
        span->bottom = vxsi_min(span->bottom, span->top - 1);
    }
}

bool vxsi_touchup_apply(const vxsi_touchup *edit, vxsi_pile *pile) {
    const vxsi_span box = {edit->bottom, edit->top,
                           edit->layer == VXS_LAYER_GROUND ? vxsi_traits_make(edit->material, 0, 0)
                                                           : vxsi_traits_of_layer(edit->material, edit->layer)};
    if (edit->op == VXS_HAND_ADD)
        return vxsi_array_push(pile->allocator, &pile->spans, box) && vxsi_pile_settle(pile);
    if (!vxsi_touchup_touches(edit, &pile->spans))
        return true;
    if (edit->op == VXS_HAND_CARVE)
        return vxsi_pile_carve(pile, &box, 1);
    if (edit->op == VXS_HAND_RAISE) {
        raise_tops(edit, &pile->spans);
        return vxsi_pile_settle(pile);
    }
    for (vxsi_span *span = pile->spans.items; span < vxsi_array_end(&pile->spans); span++)
        if (holds_top(edit, span))
            span->traits = vxsi_traits_with_material(span->traits, edit->material);
    return true;
}
