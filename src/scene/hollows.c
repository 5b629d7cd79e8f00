#include "scene/hollows.h"

#include "base/sets.h"

void vxsi_hollows_release(const vxs_allocator *allocator, vxsi_hollows *hollows) {
    vxsi_release(allocator, hollows->list.items);
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        vxsi_release(allocator, hollows->seams[way].items);
    *hollows = (vxsi_hollows){0};
}

void vxsi_labeller_release(const vxs_allocator *allocator, vxsi_labeller *labeller) {
    vxsi_release(allocator, labeller->rungs.items);
    vxsi_release(allocator, labeller->starts.items);
    vxsi_release(allocator, labeller->parents.items);
    vxsi_release(allocator, labeller->numbers.items);
    vxsi_release(allocator, labeller->seam.bytes.items);
}

/// Opens the gaps that reach over or under all of the other column's ground.
static void vent(uint32_t *parents, vxsi_ladder own, vxsi_ladder other) {
    for (uint32_t gap = 0; gap + 1 < own.count; gap++)
        if (!other.count || own.rungs[gap].top < other.rungs[0].bottom ||
            own.rungs[gap + 1].bottom > other.rungs[other.count - 1].top)
            vxsi_sets_unite(parents, own.rungs[gap].label, 0);
}

void vxsi_ladders_join(uint32_t *parents, vxsi_ladder a, vxsi_ladder b, bool vents) {
    if (vents) {
        vent(parents, a, b);
        vent(parents, b, a);
    }
    for (uint32_t own = 0, other = 0; own + 1 < a.count && other + 1 < b.count;) {
        const vxsi_rung *p = &a.rungs[own], *q = &b.rungs[other];
        if (vxsi_max(p->top, q->top) < vxsi_min(p[1].bottom, q[1].bottom) && (vents || (p->label && q->label)))
            vxsi_sets_unite(parents, p->label, q->label);
        ++*(p[1].bottom < q[1].bottom ? &own : &other);
    }
}

VXSI_INLINE vxsi_ladder ladder_at(const vxsi_labeller *self, size_t cell) {
    const uint32_t *start = &self->starts.items[cell];
    return (vxsi_ladder){self->rungs.items + start[0], start[1] - start[0]};
}

/// Gives each gap a label of its own, and returns how many labels there are, with 0.
static uint32_t list_rungs(const vxsi_columns *columns, const uint8_t *kept, vxsi_labeller *self) {
    uint32_t count = 0, labels = 1;
    for (size_t cell = 0; cell + 1 < columns->starts.count; cell++) {
        const uint32_t first = self->starts.items[cell] = count;
        for (const vxsi_span *span = vxsi_columns_at(columns, cell); span < vxsi_columns_at(columns, cell + 1);
             span++) {
            if (!vxsi_traits_is_ground(span->traits))
                continue;
            if (count > first && !(kept && kept[count - 1]))
                self->rungs.items[count - 1].label = labels++;
            self->rungs.items[count++] = (vxsi_rung){span->bottom, span->top, 0};
        }
    }
    self->starts.count = columns->starts.count;
    self->rungs.count = self->starts.items[self->starts.count - 1] = count;
    return labels;
}

static void join_neighbours(vxsi_labeller *self, size_t side, bool vents) {
    for (size_t cell = 0; cell < side * side; cell++) {
        const vxsi_ladder own = ladder_at(self, cell);
        if (cell & (side - 1) && (own.count > 1 || ladder_at(self, cell - 1).count > 1))
            vxsi_ladders_join(self->parents.items, own, ladder_at(self, cell - 1), vents);
        if (cell >= side && (own.count > 1 || ladder_at(self, cell - side).count > 1))
            vxsi_ladders_join(self->parents.items, own, ladder_at(self, cell - side), vents);
    }
}

/// An anchor that has sunk a little into a span opens the gap over it.
static void open_at_anchors(const vxsi_plan *plan, const vxsi_lot *lot, vxsi_labeller *self) {
    for (uint32_t index = 0; index < lot->anchor_count; index++) {
        const vxsi_anchor *anchor = &plan->anchors[lot->items[lot->edit_count + index]];
        const vxsi_ladder ladder = ladder_at(self, vxsi_anchor_cell(plan, anchor));
        uint32_t below = 0;
        while (below < ladder.count && ladder.rungs[below].bottom <= anchor->feet)
            below++;
        if (below)
            vxsi_sets_unite(self->parents.items, ladder.rungs[below - 1].label, 0);
    }
}

static void number_column(vxsi_labeller *self, size_t cell) {
    for (uint32_t rung = self->starts.items[cell]; rung + 1 < self->starts.items[cell + 1]; rung++) {
        const uint32_t root = vxsi_set_root(self->parents.items, self->rungs.items[rung].label);
        if (root && !self->numbers.items[root])
            self->numbers.items[root] = ++self->count;
    }
}

/// Those on a border come first, so filling the others changes none of their numbers.
static void number_hollows(vxsi_labeller *self, size_t side) {
    for (size_t along = 0; along < side; along++) {
        const size_t cells[] = {along, along * side, along * side + side - 1, (side - 1) * side + along};
        for (size_t index = 0; index < VXSI_WAYS; index++)
            number_column(self, cells[index]);
    }
    self->crossing = self->count;
    for (size_t cell = 0; cell < side * side; cell++)
        number_column(self, cell);
    for (vxsi_rung *rung = self->rungs.items; rung < vxsi_array_end(&self->rungs); rung++)
        rung->label = self->numbers.items[vxsi_set_root(self->parents.items, rung->label)];
}

bool vxsi_hollows_label(const vxs_allocator *allocator, const vxsi_plan *plan, const vxsi_lot *lot,
                        const vxsi_columns *columns, const uint8_t *kept, vxsi_labeller *labeller) {
    labeller->rungs.count = labeller->starts.count = labeller->count = labeller->crossing = 0;
    if (!vxsi_array_reserve(allocator, &labeller->rungs, columns->spans.count + 1) ||
        !vxsi_array_reserve(allocator, &labeller->starts, columns->starts.count))
        return false;
    const uint32_t labels = list_rungs(columns, kept, labeller);
    if (labels == 1)
        return true;
    if (!vxsi_array_reserve(allocator, &labeller->parents, labels) ||
        !vxsi_array_reserve(allocator, &labeller->numbers, labels))
        return false;
    vxsi_sets_reset(labeller->parents.items, labels);
    memset(labeller->numbers.items, 0, labels * sizeof(uint32_t));
    join_neighbours(labeller, (size_t)1 << columns->shift, !kept);
    if (!kept)
        open_at_anchors(plan, lot, labeller);
    number_hollows(labeller, (size_t)1 << columns->shift);
    return true;
}

static void measure_column(vxsi_ladder ladder, int32_t x, int32_t z, vxsi_extent cells, vxsi_hollows *hollows) {
    for (const vxsi_rung *rung = ladder.rungs; rung + 1 < ladder.rungs + ladder.count; rung++) {
        if (!rung->label)
            continue;
        const int32_t ceiling = rung[1].bottom;
        const vxsi_finding gap = {VXS_NOTE_FILLED,    {x, z, x, z}, rung->top, ceiling, x, rung->top, z,
                                  ceiling - rung->top};
        vxsi_finding *hollow = &hollows->list.items[rung->label - 1];
        if (hollow->amount == 0)
            *hollow = gap;
        else
            vxsi_finding_absorb(hollow, &gap);
        hollows->sides |= (uint32_t)((x == cells.max_x) << VXSI_EAST | (z == cells.max_z) << VXSI_SOUTH |
                                     (x == cells.min_x) << VXSI_WEST | (z == cells.min_z) << VXSI_NORTH);
    }
}

static void measure_hollows(const vxsi_labeller *self, vxsi_extent cells, vxsi_hollows *hollows) {
    size_t cell = 0;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++)
        for (int32_t x = cells.min_x; x <= cells.max_x; x++)
            measure_column(ladder_at(self, cell++), x, z, cells, hollows);
}

bool vxsi_hollows_describe(const vxs_allocator *allocator, vxsi_labeller *labeller, vxsi_extent cells,
                           vxsi_hollows *hollows) {
    vxsi_hollows_release(allocator, hollows);
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        vxsi_sink *seam = &labeller->seam;
        *seam = (vxsi_sink){allocator, {seam->bytes.items, 0, seam->bytes.capacity}, false};
        vxsi_seam_write(labeller, (uint32_t)(cells.max_x - cells.min_x + 1), way, seam);
        if (seam->failed || !vxsi_array_append(allocator, &hollows->seams[way], seam->bytes.items, seam->bytes.count))
            return false;
    }
    if (!labeller->count)
        return true;
    hollows->list.items = vxsi_allocate_zeroed(allocator, labeller->count, sizeof *hollows->list.items);
    if (!hollows->list.items)
        return false;
    hollows->list.count = hollows->list.capacity = labeller->count;
    hollows->crossing = labeller->crossing;
    measure_hollows(labeller, cells, hollows);
    return true;
}

void vxsi_hollows_fill(const vxsi_labeller *labeller, const uint8_t *is_sealed, vxsi_columns *columns) {
    if (!labeller->count)
        return;
    const vxsi_rung *rung = labeller->rungs.items;
    const vxsi_span *span = columns->spans.items;
    uint32_t count = 0;
    for (size_t cell = 1; cell < columns->starts.count; cell++) {
        for (bool is_filling = false; span < vxsi_columns_at(columns, cell); span++) {
            const bool is_ground = vxsi_traits_is_ground(span->traits);
            if (!is_filling)
                columns->spans.items[count++] = *span;
            else if (is_ground)
                columns->spans.items[count - 1] =
                    (vxsi_span){columns->spans.items[count - 1].bottom, span->top, span->traits};
            if (!is_ground)
                continue;
            const uint32_t label = rung++->label;
            is_filling = label > labeller->crossing || (label && is_sealed && is_sealed[label - 1]);
        }
        columns->starts.items[cell] = count;
    }
    columns->spans.count = count;
}
