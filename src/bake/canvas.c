// Each cell has a chain of spans, lowest first, which takes the fragments one by one and is kept in the room of those
// already taken. A span's flattest slope depends on where its top ends up, so that is settled last: it would otherwise
// depend on the order of the triangles.
#include "bake/canvas.h"

#include <stdlib.h>
#include <string.h>

enum {
    SLOPE_BITS = VXSI_SLOPE_MASK << VXSI_FLATTEST_SHIFT | VXSI_SLOPE_MASK << VXSI_TOP_SLOPE_SHIFT,
    HOPS_ALLOWED = 16, // Along chains, for each fragment. Past that it pays to sort the fragments first.
};

typedef struct merger {
    vxsi_canvas *canvas;
    vxsi_fragment *chained; // The canvas's fragments.
    uint32_t *heads;        // Of each cell's chain.
    uint32_t count;         // Of those chained.
    int32_t cell_steps;     // A cell's width in height steps.
    int64_t hops_left;
    bool failed; // There was no memory.
} merger;

bool vxsi_canvas_reset(const vxs_allocator *allocator, vxsi_canvas *canvas, uint32_t shift) {
    canvas->allocator = allocator;
    canvas->shift = shift;
    canvas->fragments.count = canvas->buried.count = 0;
    if (!vxsi_canvas_reserve(canvas, (size_t)4 << 2 * shift))
        return false;
    canvas->fragments.items[canvas->fragments.count++] = (vxsi_fragment){.span = {VXSI_SKY, VXSI_SKY, 0}};
    return true;
}

void vxsi_canvas_release(const vxs_allocator *allocator, vxsi_canvas *canvas) {
    vxsi_release(allocator, canvas->fragments.items);
    vxsi_release(allocator, canvas->buried.items);
}

VXSI_INLINE uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

VXSI_INLINE uint32_t choose(bool condition, uint32_t a, uint32_t b) {
    return (uint32_t)vxsi_select(condition, (int32_t)a, (int32_t)b);
}

/// Both of a span's slopes are still those of its top face. Of equal tops, the first material and the flattest count.
VXSI_INLINE void absorb(merger *self, vxsi_span *span, const vxsi_span *other, uint32_t cell) {
    const vxsi_span a = *span, b = *other;
    const int32_t rise = b.top - a.top;
    // No branch here could be guessed.
    const uint32_t upper = choose(rise > 0, b.traits, a.traits), lower = upper ^ a.traits ^ b.traits;
    const uint32_t slopes = least(upper & SLOPE_BITS, lower & SLOPE_BITS);
    const uint32_t traits = choose(rise == 0, (least(upper, lower) & ~(uint32_t)SLOPE_BITS) | slopes, upper);
    *span = (vxsi_span){vxsi_min(a.bottom, b.bottom), vxsi_max(a.top, b.top), traits};
    vxsi_canvas *canvas = self->canvas;
    if (!vxsi_array_reserve(canvas->allocator, &canvas->buried, canvas->buried.count + 1)) {
        self->failed = true;
        return;
    }
    canvas->buried.items[canvas->buried.count] = (vxsi_fragment){{0, vxsi_min(a.top, b.top), lower}, {cell}};
    canvas->buried.count += (slopes < (traits & SLOPE_BITS)) & (abs(rise) <= self->cell_steps);
}

/// Adds a fragment to a chain, from `link` on. Returns the link to the span that holds it.
VXSI_INLINE uint32_t *chain_fragment(merger *self, uint32_t *link, const vxsi_fragment *fragment) {
    const uint32_t cell = fragment->cell;
    vxsi_fragment *found = &self->chained[*link];
    for (; found->span.top < fragment->span.bottom; found = &self->chained[*link], self->hops_left--)
        link = &found->next;
    if (found->span.bottom > fragment->span.top) {
        vxsi_fragment *added = &self->chained[self->count];
        *added = *fragment;
        added->next = *link;
        *link = self->count++;
        return link;
    }
    absorb(self, &found->span, &fragment->span, cell);
    while (VXSI_UNLIKELY(self->chained[found->next].span.bottom <= found->span.top)) {
        absorb(self, &found->span, &self->chained[found->next].span, cell);
        found->next = self->chained[found->next].next;
    }
    return link;
}

static int compare_fragments(const void *first, const void *second) {
    const vxsi_fragment *a = first, *b = second;
    return a->cell != b->cell ? (int)a->cell - (int)b->cell : a->span.bottom - b->span.bottom;
}

VXSI_INLINE void chain_fragments(merger *self) {
    vxsi_fragment *next = self->chained + 1, *const end = self->chained + self->canvas->fragments.count;
    self->hops_left = (int64_t)(end - next) * HOPS_ALLOWED;
    for (; next < end && self->hops_left >= 0; next++)
        chain_fragment(self, &self->heads[next->cell], next);
    // In order, each search can start where the last one ended.
    qsort(next, (size_t)(end - next), sizeof *next, compare_fragments);
    while (next < end) {
        const uint32_t cell = next->cell;
        for (uint32_t *link = &self->heads[cell]; next < end && next->cell == cell; next++)
            link = chain_fragment(self, link, next);
    }
}

/// The heads lie in the columns' starts, which replace them.
VXSI_INLINE void unchain(const vxsi_fragment *chained, vxsi_columns *columns) {
    vxsi_span *span = columns->spans.items;
    uint32_t count = 0;
    for (uint32_t *start = columns->starts.items, *end = start + columns->starts.count; start < end; start++) {
        uint32_t next = *start;
        for (*start = count; next; next = chained[next].next, count++)
            memcpy(span++, &chained[next], sizeof *chained); // One move, which runs into the next span.
    }
    columns->spans.count = count;
}

VXSI_INLINE void settle_flattest(const vxsi_canvas *canvas, int32_t cell_steps, vxsi_columns *columns) {
    for (size_t index = 0; index < canvas->buried.count; index++) {
        const vxsi_fragment face = canvas->buried.items[index];
        const uint32_t *start = &columns->starts.items[face.cell];
        vxsi_span *span = &columns->spans.items[start[0]];
        for (uint32_t count = start[1] - start[0]; count > 1; count -= count / 2)
            span += span[count / 2].bottom < face.span.top ? count / 2 : 0;
        const uint32_t known = vxsi_traits_flattest_slope(span->traits);
        if (span->top - face.span.top <= cell_steps)
            span->traits -= (known - least(known, vxsi_traits_flattest_slope(face.span.traits))) << VXSI_FLATTEST_SHIFT;
    }
}

vxs_status vxsi_canvas_merge(vxsi_canvas *canvas, const vxsi_grid *grid, vxsi_columns *columns) {
    if (!vxsi_columns_reset(canvas->allocator, columns, canvas->shift))
        return VXS_NO_MEMORY;
    merger self = {.canvas = canvas,
                   .chained = canvas->fragments.items,
                   .heads = memset(columns->starts.items, 0, columns->starts.count * sizeof(uint32_t)),
                   .count = 1,
                   .cell_steps = vxsi_cell_steps(grid)};
    chain_fragments(&self);
    if (self.failed || !vxsi_array_reserve(canvas->allocator, &columns->spans, self.count))
        return VXS_NO_MEMORY;
    unchain(self.chained, columns);
    settle_flattest(canvas, self.cell_steps, columns);
    return columns->spans.count > VXSI_REGION_SPAN_LIMIT ? VXS_TOO_LARGE : VXS_OK;
}
