// A ray against what the walks of static solids leave out: an instance's changed tiles, its gates, and water. These are
// sparse, so the ray finds the tiles or regions that it crosses, and tries their blocks.
#include "collide/gate.h"
#include "collide/ray_block.h"
#include "world/water.h"

typedef struct scan {
    const vxsi_view *view;
    vxsi_ray ray;
    vxsi_run x, z;
    vxsi_track track;
    double per_x, per_z; // The share of the ray in a unit of its move; 0 if it has none.
    vxsi_contact *contact;
    bool found;
} scan;

/// Shares of the ray.
typedef struct stretch {
    double enter, leave;
} stretch;

/// Narrows a stretch to where the ray is from `low` to `high` along x or z, or a unit outside.
VXSI_INLINE stretch clip(const scan *self, stretch part, int axis, int64_t low, int64_t high) {
    const int64_t from = self->ray.from[axis];
    const double per_unit = axis == VXSI_X ? self->per_x : self->per_z;
    if (per_unit == 0)
        return from >= low && from < high ? part : (stretch){1, 0};
    const double a = (double)(low - 1 - from) * per_unit, b = (double)(high + 1 - from) * per_unit;
    const double enter = a < b ? a : b, leave = a < b ? b : a;
    return (stretch){enter > part.enter ? enter : part.enter, leave < part.leave ? leave : part.leave};
}

/// The part of the ray that lies before its first contact so far, and in those rows of cells.
VXSI_INLINE stretch in_rows(const scan *self, int32_t first, int32_t last) {
    const stretch left = {0, self->found ? self->contact->share : 1};
    return clip(self, left, VXSI_Z, vxsi_cell_start(first), vxsi_cell_start(last + 1));
}

VXSI_INLINE stretch in_cells(const scan *self, vxsi_extent cells) {
    return clip(self, in_rows(self, cells.min_z, cells.max_z), VXSI_X, vxsi_cell_start(cells.min_x),
                vxsi_cell_start(cells.max_x + 1));
}

/// Whole cells, steps or squares, both ends included.
typedef struct range {
    int32_t low, high;
} range;

/// Those of 1 << `bits` units that a stretch reaches along an axis.
VXSI_INLINE range reach_of(const scan *self, stretch part, int axis, uint32_t bits) {
    const int64_t from = self->ray.from[axis];
    const double move = (double)(self->ray.to[axis] - from);
    const int64_t a = from + (int64_t)(part.enter * move), b = from + (int64_t)(part.leave * move);
    return (range){(int32_t)((vxsi_min64(a, b) - 2) >> bits), (int32_t)((vxsi_max64(a, b) + 2) >> bits)};
}

static void keep_if_first(scan *self, const vxsi_contact *contact) {
    if (!self->found || contact->share < self->contact->share)
        *self->contact = *contact;
    self->found = true;
}

static void try_span(scan *self, int32_t x, int32_t z, vxsi_span span) {
    vxsi_contact contact;
    if (vxsi_ray_meet_span(&self->ray, x, z, span, &contact))
        keep_if_first(self, &contact);
}

/// A block that the ray may cross.
typedef struct crossing {
    int32_t x, z;   // Its first cell.
    uint64_t cells; // Those that the ray's line may cross.
    range heights;
} crossing;

/// Units from the ray's start to where it leaves the block that starts at `cell`.
VXSI_INLINE int64_t to_exit(int64_t from, int32_t cell, vxsi_run run) {
    return run.backward ? from - vxsi_cell_start(cell) : vxsi_cell_start(cell + VXSI_BLOCK_SIDE) - from;
}

static uint64_t line_cells(const scan *self, int32_t x, int32_t z) {
    const uint64_t lead = (uint64_t)to_exit(self->ray.from[VXSI_X], x, self->x) * (uint64_t)self->z.length -
                          (uint64_t)to_exit(self->ray.from[VXSI_Z], z, self->z) * (uint64_t)self->x.length;
    return vxsi_track_cells(&self->track, (int64_t)lead, VXSI_PLAIN_KERNELS);
}

/// The crossed cells of a block in which an image's bounds allow a span at the ray's heights.
static uint64_t suspect_cells(const uint8_t *image, uint32_t shift, const crossing *block) {
    const vxsi_bounds *bounds = vxsi_image_bounds(image, shift);
    const vxsi_block_bounds *rough = &bounds->blocks[vxsi_block_index(shift, block->x, block->z)];
    const int64_t low = (int64_t)block->heights.low - bounds->bottom;
    const int64_t high = (int64_t)block->heights.high - bounds->bottom;
    if (!vxsi_bounds_reach(rough, low >> bounds->rough_shift, high >> bounds->rough_shift))
        return 0;
    return block->cells & vxsi_slabs_cells(vxsi_bounds_slabs(bounds, rough->slabs), low, high);
}

static void try_solids(scan *self, const uint8_t *image, const crossing *block) {
    const int64_t fine = 1 << VXSI_FINE_BITS;
    const vxsi_suspects suspects = {image,
                                    vxsi_image_block(image, VXSI_TILE_SHIFT, block->x, block->z),
                                    block->x,
                                    block->z,
                                    suspect_cells(image, VXSI_TILE_SHIFT, block),
                                    {block->heights.low * fine, block->heights.high * fine, 0, 0}};
    vxsi_contact contact;
    if (suspects.cells && vxsi_ray_visit_cells(&self->ray, &suspects, &contact))
        keep_if_first(self, &contact);
}

static void try_water(scan *self, const uint8_t *image, uint32_t shift, const crossing *block) {
    const uint32_t water = vxsi_image_bounds(image, shift)->water;
    for (uint64_t cells = water ? suspect_cells(image + water, shift, block) : 0; cells; cells &= cells - 1) {
        const int32_t x = block->x + __builtin_ctzll(cells) % VXSI_BLOCK_SIDE;
        const int32_t z = block->z + __builtin_ctzll(cells) / VXSI_BLOCK_SIDE;
        vxsi_layers layers = vxsi_view_water(self->view, x, z);
        for (vxsi_span span; vxsi_water_take(&layers, &span) && span.bottom <= block->heights.high;)
            try_span(self, x, z, span);
    }
}

static void try_gate(scan *self, const vxsi_volume *gate, const crossing *block) {
    if (gate->bottom > block->heights.high || gate->top <= block->heights.low ||
        !vxsi_gate_stops_ray(self->view, gate, self->ray.layers))
        return;
    for (uint64_t cells = block->cells; cells; cells &= cells - 1) {
        const int32_t x = block->x + __builtin_ctzll(cells) % VXSI_BLOCK_SIDE;
        const int32_t z = block->z + __builtin_ctzll(cells) / VXSI_BLOCK_SIDE;
        if (vxsi_volume_covers(gate, x, z))
            try_span(self, x, z, (vxsi_span){gate->bottom, gate->top, gate->traits});
    }
}

/// Tries the square (x, z), for which a table has `value`; NULL where there is no table.
typedef void square_visitor(scan *self, const void *value, int32_t x, int32_t z);

/// Visits the squares of 1 << shift cells that the ray may cross within `cells`, from its start on. With no `table`,
/// all of them, and each gets `value`.
VXSI_INLINE void visit_crossed(scan *self, vxsi_extent cells, uint32_t shift, const vxsi_table *table,
                               const void *value, square_visitor *visit) {
    const stretch whole = in_cells(self, cells);
    if (whole.enter > whole.leave)
        return;
    const vxsi_extent squares = vxsi_extent_squares(cells, shift);
    range rows = reach_of(self, whole, VXSI_Z, VXSI_CELL_BITS + shift);
    rows = (range){vxsi_max(rows.low, squares.min_z), vxsi_min(rows.high, squares.max_z)};
    for (int32_t row = 0; row <= rows.high - rows.low; row++) {
        const int32_t z = self->z.backward ? rows.high - row : rows.low + row;
        const vxsi_extent first = vxsi_square_cells(0, z, shift);
        const stretch part = in_rows(self, first.min_z, first.max_z);
        range along = reach_of(self, part, VXSI_X, VXSI_CELL_BITS + shift);
        along = (range){vxsi_max(along.low, squares.min_x), vxsi_min(along.high, squares.max_x)};
        for (int32_t index = 0; part.enter <= part.leave && index <= along.high - along.low; index++) {
            const int32_t x = self->x.backward ? along.high - index : along.low + index;
            const void *found = table ? vxsi_table_find(table, x, z) : value;
            if (found)
                visit(self, found, x, z);
        }
    }
}

/// The same for a table's squares, in time that is bounded by their number.
VXSI_INLINE void visit_table(scan *self, vxsi_extent cells, uint32_t shift, const vxsi_table *table,
                             square_visitor *visit) {
    if ((self->x.length + self->z.length) >> VXSI_CELL_BITS >> shift <= table->mask) {
        visit_crossed(self, cells, shift, table, NULL, visit);
        return;
    }
    for (const vxsi_slot *slot = table->slots; slot <= table->slots + table->mask; slot++)
        if (slot->value)
            visit(self, slot->value, (int32_t)slot->place, (int32_t)(slot->place >> 32));
}

/// False if the ray misses the block, or has stopped before it.
static bool cross_block(const scan *self, int32_t x, int32_t z, crossing *block) {
    const vxsi_extent cells = vxsi_square_cells(x, z, VXSI_BLOCK_SHIFT);
    const stretch part = in_cells(self, cells);
    if (part.enter > part.leave)
        return false;
    *block = (crossing){cells.min_x, cells.min_z, line_cells(self, cells.min_x, cells.min_z),
                        reach_of(self, part, VXSI_Y, VXSI_STEP_BITS)};
    return true;
}

static void visit_changed_block(scan *self, const void *value, int32_t x, int32_t z) {
    const vxsi_change *tile = value;
    crossing block;
    if (!cross_block(self, x, z, &block))
        return;
    if (tile->image)
        try_solids(self, tile->image, &block);
    for (uint32_t index = 0; index < tile->gate_count; index++)
        try_gate(self, &tile->gates[index], &block);
    if (tile->image && (self->ray.layers & VXS_LAYER_WATER))
        try_water(self, tile->image, VXSI_TILE_SHIFT, &block);
}

static void visit_changed_tile(scan *self, const void *value, int32_t x, int32_t z) {
    const vxsi_change *tile = value;
    const vxsi_extent cells = tile->image ? vxsi_square_cells(x, z, VXSI_TILE_SHIFT) : tile->touched;
    if (!vxsi_extent_is_empty(cells))
        visit_crossed(self, cells, VXSI_BLOCK_SHIFT, NULL, tile, visit_changed_block);
}

static void visit_wet_block(scan *self, const void *image, int32_t x, int32_t z) {
    crossing block;
    if (cross_block(self, x, z, &block) && !vxsi_overlay_hides(self->view->overlay, block.x, block.z))
        try_water(self, image, self->view->grid.region_shift, &block);
}

static void visit_region(scan *self, const void *image, int32_t x, int32_t z) {
    const uint32_t shift = self->view->grid.region_shift;
    if (vxsi_image_bounds(image, shift)->water)
        visit_crossed(self, vxsi_square_cells(x, z, shift), VXSI_BLOCK_SHIFT, NULL, image, visit_wet_block);
}

/// Whether a short ray is plainly in tiles that have not changed, as most are.
static bool avoids_changes(const vxsi_overlay *overlay, const vxsi_ray *ray) {
    enum { BITS = VXSI_CELL_BITS + VXSI_TILE_SHIFT };
    const int32_t x0 = (int32_t)(ray->from[VXSI_X] >> BITS), z0 = (int32_t)(ray->from[VXSI_Z] >> BITS);
    const int32_t x1 = (int32_t)(ray->to[VXSI_X] >> BITS), z1 = (int32_t)(ray->to[VXSI_Z] >> BITS);
    const vxsi_table *tiles = &overlay->tiles.table;
    if (x0 == x1 && z0 == z1)
        return !vxsi_table_find(tiles, x0, z0);
    return __builtin_abs(x1 - x0) <= 1 && __builtin_abs(z1 - z0) <= 1 && !vxsi_table_find(tiles, x0, z0) &&
           !vxsi_table_find(tiles, x1, z0) && !vxsi_table_find(tiles, x0, z1) && !vxsi_table_find(tiles, x1, z1);
}

bool vxsi_ray_walk_layers(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    const vxsi_view *view = &query->view;
    const bool meets_changes = view->overlay && view->overlay->tiles.count && !avoids_changes(view->overlay, ray);
    const bool meets_water = (ray->layers & VXS_LAYER_WATER) && query->world->region_count;
    if (!meets_changes && !meets_water)
        return vxsi_ray_walk(query, ray, contact);
    scan self = {view, *ray, vxsi_ray_run(ray, VXSI_X), vxsi_ray_run(ray, VXSI_Z), .contact = contact};
    self.ray.hider = meets_changes ? view->overlay : NULL;
    self.found = vxsi_ray_walk(query, &self.ray, contact);
    self.ray.hider = NULL;
    self.per_x = self.x.length ? 1 / (double)(ray->to[VXSI_X] - ray->from[VXSI_X]) : 0;
    self.per_z = self.z.length ? 1 / (double)(ray->to[VXSI_Z] - ray->from[VXSI_Z]) : 0;
    vxsi_track_make(&self.track, self.x, self.z);
    if (meets_changes)
        visit_table(&self, view->overlay->cells, VXSI_TILE_SHIFT, &view->overlay->tiles.table, visit_changed_tile);
    if (meets_water)
        visit_table(&self, query->world->cells, view->grid.region_shift, &view->regions, visit_region);
    return self.found;
}
