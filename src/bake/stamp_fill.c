// The air under and over a column is outside, and so is all beyond the stamp. It floods the gaps between spans that
// share a side with it. A gap is named by the span under it.
#include "bake/stamp.h"

typedef struct gap {
    uint32_t cell, span;
} gap;

typedef struct flood {
    const uint32_t *starts;
    const vxsi_span *spans;
    int32_t width, depth;
    bool *is_open;
    gap *waiting;
    size_t waiting_count;
} flood;

static void open_gap(flood *self, gap found) {
    if (!self->is_open[found.span])
        self->waiting[self->waiting_count++] = found;
    self->is_open[found.span] = true;
}

/// False if that side of the cell is the stamp's.
static bool find_neighbour(const flood *self, uint32_t cell, int side, uint32_t *neighbour) {
    const int32_t x = (int32_t)cell % self->width + (side == 0) - (side == 1);
    const int32_t z = (int32_t)cell / self->width + (side == 2) - (side == 3);
    *neighbour = (uint32_t)(z * self->width + x);
    return x >= 0 && x < self->width && z >= 0 && z < self->depth;
}

/// Opens a cell's gaps that reach under or over a neighbour's column.
static void open_from_outside(flood *self, uint32_t cell) {
    int32_t floor = VXSI_ABYSS, roof = VXSI_SKY; // All four neighbours are closed between these.
    for (int side = 0; side < 4; side++) {
        uint32_t next;
        const bool has_spans = find_neighbour(self, cell, side, &next) && self->starts[next] < self->starts[next + 1];
        floor = vxsi_max(floor, has_spans ? self->spans[self->starts[next]].bottom : VXSI_SKY);
        roof = vxsi_min(roof, has_spans ? self->spans[self->starts[next + 1] - 1].top : VXSI_ABYSS);
    }
    for (uint32_t span = self->starts[cell]; span + 1 < self->starts[cell + 1]; span++)
        if (self->spans[span].top < floor || self->spans[span + 1].bottom > roof)
            open_gap(self, (gap){cell, span});
}

static void spread(flood *self, gap from) {
    const int32_t bottom = self->spans[from.span].top, top = self->spans[from.span + 1].bottom;
    for (int side = 0; side < 4; side++) {
        uint32_t cell;
        if (!find_neighbour(self, from.cell, side, &cell))
            continue;
        uint32_t span = self->starts[cell];
        const uint32_t end = self->starts[cell + 1];
        for (uint32_t count = end - span; count > 1; count -= count / 2)
            span += self->spans[span + count / 2].bottom <= bottom ? count / 2 : 0;
        for (; span + 1 < end && self->spans[span].top < top; span++)
            open_gap(self, (gap){cell, span});
    }
}

static void close_gaps(const bool *is_open, vxsi_columns *columns) {
    uint32_t *starts = columns->starts.items, kept = 0;
    vxsi_span *spans = columns->spans.items;
    for (size_t cell = 0; cell + 1 < columns->starts.count; cell++) {
        const uint32_t first = starts[cell], end = starts[cell + 1];
        starts[cell] = kept;
        for (uint32_t span = first; span < end; span++) {
            if (span + 1 < end && !is_open[span])
                spans[span + 1].bottom = spans[span].bottom;
            else
                spans[kept++] = spans[span];
        }
    }
    starts[columns->starts.count - 1] = kept;
    columns->spans.count = kept;
}

bool vxsi_stamp_fill(const vxs_allocator *allocator, vxsi_stamp *stamp) {
    const size_t spans = stamp->columns.spans.count;
    if (!spans)
        return true;
    flood self = {.starts = stamp->columns.starts.items,
                  .spans = stamp->columns.spans.items,
                  .width = stamp->cells.max_x - stamp->cells.min_x + 1,
                  .depth = stamp->cells.max_z - stamp->cells.min_z + 1,
                  .is_open = vxsi_allocate_zeroed(allocator, spans, sizeof(bool)),
                  .waiting = vxsi_allocate(allocator, spans, sizeof(gap))};
    const bool has_memory = self.is_open && self.waiting;
    if (has_memory) {
        for (uint32_t cell = 0; cell < (uint32_t)(self.width * self.depth); cell++)
            if (self.starts[cell + 1] - self.starts[cell] > 1)
                open_from_outside(&self, cell);
        while (self.waiting_count)
            spread(&self, self.waiting[--self.waiting_count]);
        close_gaps(self.is_open, &stamp->columns);
    }
    vxsi_release(allocator, self.is_open);
    vxsi_release(allocator, self.waiting);
    return has_memory;
}
