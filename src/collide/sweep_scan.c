// Finding the spans that a moving probe may enter: regions, then blocks by their ray bounds, then rows of cells. Each
// level narrows the period in which the probe is there, and with it the heights that matter.
#include "collide/gate.h"
#include "collide/sweep.h"
#include "world/bounds.h"
#include "world/water.h"

enum {
    SHORT_TRIP = 4 * VXSI_BLOCK_SIDE * VXSI_CELL_UNITS, // Up to this, regions are not worth a look of their own.
    FEW_REGIONS = 64,
    ROW_MASK = (1 << VXSI_BLOCK_SIDE) - 1,
};

/// Height steps, both included.
typedef struct band {
    int64_t low, high;
} band;

/// A square of cells, and when the probe is over it.
typedef struct square {
    int32_t corner[VXSI_AXES]; // Its first cell. The y is not used.
    uint32_t shift;            // Its side is 1 << shift cells.
    vxsi_period period;
} square;

typedef void square_visitor(vxsi_scan *scan, const square *part);

VXSI_INLINE band band_during(const vxsi_scan *scan, vxsi_period period) {
    band heights;
    vxsi_trip_cover(scan->trip, period, VXSI_Y, &heights.low, &heights.high);
    return (band){heights.low >> VXSI_STEP_BITS, heights.high >> VXSI_STEP_BITS};
}

/// What is left of `period` over `count` cells from `first` along one axis.
VXSI_INLINE vxsi_period period_over(const vxsi_scan *scan, vxsi_period period, int axis, int32_t first, int32_t count) {
    const int64_t low = vxsi_cell_start(first) - scan->trip->from[axis];
    period.until = period.until < scan->period.until ? period.until : scan->period.until;
    return vxsi_trip_clip(scan->trip, period, axis, (double)low, (double)(low + vxsi_cell_start(count)));
}

/// The first and last cell of `area` that the probe covers along one axis during a period.
VXSI_INLINE void cells_during(const vxsi_scan *scan, vxsi_period period, const square *area, int axis, int32_t *first,
                              int32_t *last) {
    int64_t low, high;
    vxsi_trip_cover(scan->trip, period, axis, &low, &high);
    *first = vxsi_max(vxsi_cell_of(low), area->corner[axis]);
    *last = vxsi_min(vxsi_cell_of(high), area->corner[axis] + (1 << area->shift) - 1);
}

VXSI_INLINE void offer(vxsi_scan *scan, int32_t x, int32_t z, vxsi_span span) {
    if (!(vxsi_traits_layer(span.traits) & scan->layers))
        return;
    const vxsi_box box = vxsi_span_box(x, z, span);
    vxsi_obstacle obstacle = {.radius = 0};
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        obstacle.low[axis] = (double)(box.low[axis] - scan->trip->from[axis]);
        obstacle.high[axis] = (double)(box.high[axis] - scan->trip->from[axis]);
    }
    scan->visit(scan, &obstacle, span.traits);
}

VXSI_INLINE void offer_column(vxsi_scan *scan, vxsi_site site, int32_t x, int32_t z, band heights) {
    vxsi_layers column = {vxsi_site_column(site, x, z),
                          scan->layers & VXS_LAYER_WATER ? vxsi_site_water(site, x, z) : vxsi_column_empty().list,
                          VXSI_ABYSS};
    for (vxsi_span span; vxsi_layers_take(&column, &span) && span.bottom <= heights.high;)
        if (span.top > heights.low)
            offer(scan, x, z, span);
}

/// The cells of a block's `row` that the probe covers, as bits, and the heights that it has there.
VXSI_INLINE uint32_t cover_row(const vxsi_scan *scan, const square *block, int32_t row, band *heights) {
    const vxsi_period period = period_over(scan, block->period, VXSI_Z, block->corner[VXSI_Z] + row, 1);
    if (vxsi_period_is_empty(period))
        return 0;
    int32_t first, last;
    cells_during(scan, period, block, VXSI_X, &first, &last);
    *heights = band_during(scan, period);
    return first > last ? 0 : (2U << (last - block->corner[VXSI_X])) - (1U << (first - block->corner[VXSI_X]));
}

/// The image whose bounds cover all the layers that the scan wants.
VXSI_INLINE const uint8_t *bounding_image(const vxsi_scan *scan, const uint8_t *image, uint32_t shift) {
    return image + (scan->layers & VXS_LAYER_WATER ? vxsi_image_bounds(image, shift)->water : 0);
}

/// The cells of a block that its bounds do not rule out.
VXSI_INLINE uint64_t suspect_cells(const uint8_t *image, uint32_t region_shift, const square *block, band heights) {
    const vxsi_bounds *bounds = vxsi_image_bounds(image, region_shift);
    const vxsi_block_bounds *rough =
        &bounds->blocks[vxsi_block_index(region_shift, block->corner[VXSI_X], block->corner[VXSI_Z])];
    const int64_t low = heights.low - bounds->bottom, high = heights.high - bounds->bottom;
    if (!vxsi_bounds_reach(rough, low >> bounds->rough_shift, high >> bounds->rough_shift))
        return 0;
    return vxsi_slabs_cells(vxsi_bounds_slabs(bounds, rough->slabs), low, high);
}

static void visit_spans(vxsi_scan *scan, const square *block, vxsi_site site) {
    const int32_t x = block->corner[VXSI_X], z = block->corner[VXSI_Z];
    band heights = band_during(scan, block->period);
    const uint64_t suspects = suspect_cells(bounding_image(scan, site.image, site.shift), site.shift, block, heights);
    if (!suspects)
        return;
    int32_t first, last;
    cells_during(scan, block->period, block, VXSI_Z, &first, &last);
    for (int32_t row = first - z; row <= last - z; row++) {
        uint32_t cells = (uint32_t)(suspects >> row * VXSI_BLOCK_SIDE) & ROW_MASK;
        for (cells &= cells ? cover_row(scan, block, row, &heights) : 0; cells; cells &= cells - 1)
            offer_column(scan, site, x + __builtin_ctz(cells), z + row, heights);
    }
}

static void visit_gate(vxsi_scan *scan, const square *block, const vxsi_volume *gate) {
    const int32_t x = block->corner[VXSI_X], z = block->corner[VXSI_Z];
    for (int32_t row = 0; row < VXSI_BLOCK_SIDE; row++) {
        band heights;
        uint32_t cells = gate->rows[(z + row) & (VXSI_TILE_SIDE - 1)] >> (x & (VXSI_TILE_SIDE - 1)) & ROW_MASK;
        for (cells &= cells ? cover_row(scan, block, row, &heights) : 0; cells; cells &= cells - 1)
            offer(scan, x + __builtin_ctz(cells), z + row, (vxsi_span){gate->bottom, gate->top, gate->traits});
    }
}

static void visit_block(vxsi_scan *scan, const square *block) {
    const vxsi_view *view = scan->view;
    const int32_t x = block->corner[VXSI_X], z = block->corner[VXSI_Z];
    const vxsi_site site = vxsi_view_site(view, x, z);
    if (site.image)
        visit_spans(scan, block, site);
    const vxsi_change *tile = vxsi_view_has_gates(view) ? vxsi_overlay_change(view->overlay, x, z) : NULL;
    for (uint32_t index = 0; tile && index < tile->gate_count; index++)
        if (vxsi_gate_is_shut(view, tile->gates[index].slot))
            visit_gate(scan, block, &tile->gates[index]);
}

VXSI_INLINE int main_axis(const vxsi_trip *trip) {
    return __builtin_fabs(trip->run[VXSI_X]) > __builtin_fabs(trip->run[VXSI_Z]) ? VXSI_X : VXSI_Z;
}

/// Visits the squares of side 1 << shift within `area` that the probe passes over, rank by rank as it comes to them.
VXSI_INLINE void march(vxsi_scan *scan, const square *area, uint32_t shift, square_visitor *visit) {
    const int along = main_axis(scan->trip), across = VXSI_Z - along;
    const int32_t side = 1 << shift;
    int32_t first, last;
    cells_during(scan, area->period, area, along, &first, &last);
    for (int32_t passed = 0; passed <= (last >> shift) - (first >> shift); passed++) {
        square part = {.shift = shift};
        part.corner[along] = (scan->trip->run[along] < 0 ? (last >> shift) - passed : (first >> shift) + passed) * side;
        const vxsi_period rank = period_over(scan, area->period, along, part.corner[along], side);
        if (rank.since > scan->period.until)
            return;
        if (vxsi_period_is_empty(rank))
            continue;
        int32_t left, right;
        cells_during(scan, rank, area, across, &left, &right);
        for (part.corner[across] = left & -side; part.corner[across] <= right; part.corner[across] += side) {
            part.period = period_over(scan, rank, across, part.corner[across], side);
            if (!vxsi_period_is_empty(part.period))
                visit(scan, &part);
        }
    }
}

static void visit_blocks(vxsi_scan *scan, const square *area) {
    march(scan, area, VXSI_BLOCK_SHIFT, visit_block);
}

static bool may_be_changed(const vxsi_overlay *overlay, const square *area) {
    const int32_t x = area->corner[VXSI_X], z = area->corner[VXSI_Z], side = 1 << area->shift;
    return overlay && overlay->cells.max_x >= x && overlay->cells.min_x < x + side && overlay->cells.max_z >= z &&
           overlay->cells.min_z < z + side;
}

static void visit_region(vxsi_scan *scan, const square *region) {
    if (!may_be_changed(scan->view->overlay, region)) {
        const uint8_t *image = vxsi_view_image(scan->view, region->corner[VXSI_X], region->corner[VXSI_Z]);
        if (!image)
            return;
        const vxsi_bounds *bounds = vxsi_image_bounds(image, region->shift);
        const band heights = band_during(scan, region->period);
        if (heights.low >= bounds->top || heights.high < bounds->bottom)
            return;
    }
    visit_blocks(scan, region);
}

/// Visits each square of a table that the probe passes over.
static void visit_table(vxsi_scan *scan, const vxsi_table *table, uint32_t shift, square_visitor *visit) {
    const int32_t side = 1 << shift;
    for (const vxsi_slot *slot = table->slots; slot <= table->slots + table->mask; slot++) {
        if (!slot->value)
            continue;
        square area = {{(int32_t)slot->place * side, 0, (int32_t)(slot->place >> 32) * side}, shift, scan->period};
        area.period = period_over(scan, area.period, VXSI_X, area.corner[VXSI_X], side);
        area.period = period_over(scan, area.period, VXSI_Z, area.corner[VXSI_Z], side);
        if (!vxsi_period_is_empty(area.period))
            visit(scan, &area);
    }
}

void vxsi_scan_run(vxsi_scan *scan) {
    const vxsi_view *view = scan->view;
    const square everywhere = {{-VXSI_CELL_LIMIT, 0, -VXSI_CELL_LIMIT}, vxsi_bit_width(VXSI_CELL_LIMIT), scan->period};
    const double length =
        __builtin_fabs(scan->trip->run[main_axis(scan->trip)]) * (scan->period.until - scan->period.since);
    const vxsi_table *regions = view->unloaded ? view->existing : &view->regions;
    const double listed = (double)regions->mask + (view->overlay ? view->overlay->tiles.table.mask : 0);
    if (length <= SHORT_TRIP) {
        visit_blocks(scan, &everywhere);
    } else if (length <= (listed + FEW_REGIONS) * (VXSI_CELL_UNITS << view->grid.region_shift)) {
        march(scan, &everywhere, view->grid.region_shift, visit_region);
    } else { // It passes more places than there are regions.
        visit_table(scan, regions, view->grid.region_shift, visit_region);
        if (view->overlay)
            visit_table(scan, &view->overlay->tiles.table, VXSI_TILE_SHIFT, visit_blocks);
    }
}
