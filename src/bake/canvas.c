#include "bake/canvas.h"

#include <stdlib.h>
#include <string.h>

enum {
    FLATTEST_BITS = VXSI_SLOPE_MASK << VXSI_FLATTEST_SHIFT,
    TOP_SLOPE_BITS = VXSI_SLOPE_MASK << VXSI_TOP_SLOPE_SHIFT,
    FEW = 32, // So many fragments are sorted by insertion.
};

bool vxsi_canvas_reset(const vxs_allocator *allocator, vxsi_canvas *canvas, uint32_t shift) {
    size_t cells = (size_t)1 << 2 * shift;
    canvas->allocator = allocator;
    canvas->shift = shift;
    canvas->fragments.count = 0;
    if (!vxsi_array_reserve(allocator, &canvas->latest, cells + VXSI_CANVAS_SPARE) ||
        !vxsi_canvas_reserve(canvas, cells))
        return false;
    memset(canvas->latest.items, 0, (cells + VXSI_CANVAS_SPARE) * sizeof *canvas->latest.items);
    canvas->fragments.items[canvas->fragments.count++] = (vxsi_fragment){0};
    return true;
}

void vxsi_canvas_release(const vxs_allocator *allocator, vxsi_canvas *canvas) {
    vxsi_release(allocator, canvas->latest.items);
    vxsi_release(allocator, canvas->fragments.items);
    vxsi_release(allocator, canvas->pile.items);
}

static int compare_tops(const void *a, const void *b) {
    return ((const vxsi_span *)b)->top - ((const vxsi_span *)a)->top;
}

/// Highest top first.
static void sort_pile(vxsi_span *pile, size_t count) {
    if (count > FEW) {
        qsort(pile, count, sizeof *pile, compare_tops);
        return;
    }
    for (size_t sorted = 1; sorted < count; sorted++) {
        vxsi_span moved = pile[sorted];
        size_t at = sorted;
        for (; at > 0 && pile[at - 1].top < moved.top; at--)
            pile[at] = pile[at - 1];
        pile[at] = moved;
    }
}

VXSI_INLINE uint32_t least_field(uint32_t traits, uint32_t other, uint32_t field) {
    return (other & field) < (traits & field) ? (traits & ~field) | (other & field) : traits;
}

/// Merges in a fragment that touches `span` and is no higher. Of equal tops, the first material and the flattest count.
VXSI_INLINE vxsi_span absorb(vxsi_span span, vxsi_span lower, int32_t cell_steps) {
    span.bottom = vxsi_min(span.bottom, lower.bottom);
    if (lower.top == span.top)
        span.traits = least_field(least_field(span.traits, lower.traits, TOP_SLOPE_BITS), lower.traits,
                                  UINT32_MAX << VXSI_MATERIAL_SHIFT);
    if (span.top - lower.top <= cell_steps)
        span.traits = least_field(span.traits, lower.traits, FLATTEST_BITS);
    return span;
}

/// Merges in place, and returns the number of spans. They are left highest first.
static size_t merge_pile(vxsi_span *pile, size_t count, int32_t cell_steps) {
    sort_pile(pile, count);
    size_t last = 0;
    for (size_t index = 1; index < count; index++) {
        if (pile[index].top < pile[last].bottom)
            pile[++last] = pile[index];
        else
            pile[last] = absorb(pile[last], pile[index], cell_steps);
    }
    return last + 1;
}

vxs_status vxsi_canvas_merge(vxsi_canvas *canvas, const vxsi_grid *grid, vxsi_columns *columns) {
    const int32_t cell_steps = (int32_t)(grid->cell * grid->steps + 1.0 / 32);
    const uint32_t cells = 1U << 2 * canvas->shift;
    const vxsi_fragment *fragments = canvas->fragments.items;
    if (!vxsi_columns_reset(canvas->allocator, columns, canvas->shift))
        return VXS_NO_MEMORY;
    for (uint32_t cell = 0; cell < cells; cell++) {
        columns->starts.items[cell] = (uint32_t)columns->spans.count;
        canvas->pile.count = 0;
        for (uint32_t at = canvas->latest.items[cell]; at; at = fragments[at].next)
            if (!vxsi_array_push(canvas->allocator, &canvas->pile,
                                 (vxsi_span){fragments[at].bottom, fragments[at].top, fragments[at].traits}))
                return VXS_NO_MEMORY;
        size_t count = canvas->pile.count ? merge_pile(canvas->pile.items, canvas->pile.count, cell_steps) : 0;
        if (columns->spans.count + count > VXSI_REGION_SPAN_LIMIT)
            return VXS_TOO_LARGE;
        if (!vxsi_array_reserve(canvas->allocator, &columns->spans, columns->spans.count + count))
            return VXS_NO_MEMORY;
        while (count)
            columns->spans.items[columns->spans.count++] = canvas->pile.items[--count];
    }
    columns->starts.items[cells] = (uint32_t)columns->spans.count;
    return VXS_OK;
}
