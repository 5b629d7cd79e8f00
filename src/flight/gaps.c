// Columns become lists of ranges, and a square keeps what is common to all the lists under the body's disc.
#include "flight/gaps.h"

#include "collide/gate.h"
#include "world/water.h"

static const vxsi_ranges NO_RANGES = {0, 0};

void vxsi_gaps_release(vxsi_gaps *gaps) {
    vxsi_release(gaps->allocator, gaps->pool.items);
    vxsi_release(gaps->allocator, gaps->wide.items);
    vxsi_release(gaps->allocator, gaps->hulls.items);
    vxsi_release(gaps->allocator, gaps->hulls_at.items);
}

VXSI_INLINE void append(vxsi_gaps *gaps, int32_t low, int32_t high) {
    if (low < high && !vxsi_array_push(gaps->allocator, &gaps->pool, (vxsi_range){low, high}))
        gaps->lacks_memory = true;
}

/// What has been appended since the pool had `first` ranges.
VXSI_INLINE vxsi_ranges appended(const vxsi_gaps *gaps, size_t first) {
    return (vxsi_ranges){(uint32_t)first, (uint32_t)(gaps->pool.count - first)};
}

VXSI_INLINE bool are_alike(const vxsi_gaps *gaps, vxsi_ranges a, vxsi_ranges b) {
    if (a.count != b.count)
        return false;
    for (uint32_t index = 0; index < a.count; index++) {
        const vxsi_range one = gaps->pool.items[a.first + index], other = gaps->pool.items[b.first + index];
        if (one.low != other.low || one.high != other.high)
            return false;
    }
    return true;
}

/// Drops the latest list for an older one, if they are alike.
VXSI_INLINE vxsi_ranges share(vxsi_gaps *gaps, vxsi_ranges latest, vxsi_ranges older) {
    if (!are_alike(gaps, latest, older))
        return latest;
    gaps->pool.count = latest.first;
    return older;
}

static vxsi_ranges intersect_unlike(vxsi_gaps *gaps, vxsi_ranges a, vxsi_ranges b) {
    const size_t first = gaps->pool.count;
    if (!vxsi_array_reserve(gaps->allocator, &gaps->pool, first + a.count + b.count)) {
        gaps->lacks_memory = true;
        return NO_RANGES;
    }
    const vxsi_range *one = gaps->pool.items + a.first, *one_end = one + a.count;
    const vxsi_range *other = gaps->pool.items + b.first, *other_end = other + b.count;
    vxsi_range *common = gaps->pool.items + first;
    uint32_t count = 0, from_a = 0, from_b = 0; // How many are whole ranges of each.
    while (one < one_end && other < other_end) {
        const vxsi_range left = *one, right = *other;
        const vxsi_range both = common[count] =
            (vxsi_range){vxsi_max(left.low, right.low), vxsi_min(left.high, right.high)};
        count += both.low < both.high;
        from_a += (both.low == left.low) & (both.high == left.high);
        from_b += (both.low == right.low) & (both.high == right.high);
        one += left.high <= right.high;
        other += right.high <= left.high;
    }
    const bool is_a = from_a == a.count, is_b = from_b == b.count;
    gaps->pool.count += is_a || is_b ? 0 : count;
    return is_a ? a : is_b ? b : (vxsi_ranges){(uint32_t)first, count};
}

VXSI_INLINE vxsi_ranges intersect(vxsi_gaps *gaps, vxsi_ranges a, vxsi_ranges b) {
    return a.first == b.first && a.count == b.count ? a : intersect_unlike(gaps, a, b);
}

/// Appends the heights of the feet for a medium that reaches from `bottom` to `top`.
VXSI_INLINE void append_room(vxsi_gaps *gaps, const vxsi_space *space, int32_t bottom, int32_t top) {
    append(gaps, vxsi_max(bottom, space->lattice.low[VXSI_Y]),
           vxsi_min(top - space->tall + 1, space->lattice.high[VXSI_Y]));
}

VXSI_INLINE void append_water(vxsi_gaps *gaps, const vxsi_space *space, vxsi_layers column) {
    vxsi_span pool = {VXSI_ABYSS, VXSI_ABYSS, 0};
    for (vxsi_span water; vxsi_water_take(&column, &water); pool.top = water.top) {
        if (water.bottom > pool.top) {
            append_room(gaps, space, pool.bottom, pool.top);
            pool.bottom = water.bottom;
        }
    }
    append_room(gaps, space, pool.bottom, pool.top);
}

/// The column's list, as the latest in the pool. It takes no account of gates.
VXSI_INLINE vxsi_ranges read_column(vxsi_gaps *gaps, const vxsi_space *space, vxsi_site site, int32_t x, int32_t z) {
    const size_t first = gaps->pool.count;
    vxsi_layers column = {vxsi_site_column(site, x, z), vxsi_column_empty().list, VXSI_ABYSS};
    if (space->rule.medium != VXS_MEDIUM_BOTH)
        column.water = vxsi_site_water(site, x, z);
    if (space->rule.medium == VXS_MEDIUM_WATER) {
        append_water(gaps, space, column);
        return appended(gaps, first);
    }
    int32_t floor = VXSI_ABYSS;
    for (vxsi_span span; vxsi_layers_take(&column, &span); floor = span.top)
        append_room(gaps, space, floor, span.bottom);
    append_room(gaps, space, floor, VXSI_SKY);
    return appended(gaps, first);
}

/// The tile of cell (x, z), if it has gates.
static const vxsi_change *find_gates(const vxsi_view *view, int32_t x, int32_t z) {
    const vxsi_change *tile = vxsi_view_has_gates(view) ? vxsi_overlay_change(view->overlay, x, z) : NULL;
    return tile && tile->gate_count ? tile : NULL;
}

static vxsi_ranges shut_gates(vxsi_gaps *gaps, const vxsi_space *space, const vxsi_change *tile, int32_t x, int32_t z,
                              vxsi_ranges column) {
    for (const vxsi_volume *gate = tile->gates; gate < tile->gates + tile->gate_count; gate++) {
        if (!vxsi_volume_covers(gate, x, z) || !vxsi_gate_is_shut(&space->view, gate->slot))
            continue;
        const size_t first = gaps->pool.count;
        append_room(gaps, space, VXSI_ABYSS, gate->bottom);
        append_room(gaps, space, gate->top, VXSI_SKY);
        column = intersect(gaps, column, appended(gaps, first));
    }
    return column;
}

/// A block of cells, as it is read.
typedef struct block {
    vxsi_site site;
    const vxsi_change *gates; // Or NULL.
    bool is_uniform;          // All its columns are alike.
    bool is_dry;
} block;

VXSI_INLINE block find_block(const vxsi_view *view, int32_t x, int32_t z) {
    const vxsi_site site = vxsi_view_site(view, x, z);
    const vxsi_change *gates = find_gates(view, x, z);
    if (!site.image)
        return (block){site, gates, !gates, true};
    const uint32_t water = vxsi_image_bounds(site.image, site.shift)->water;
    const vxsi_block *wet = (const vxsi_block *)(site.image + water) + (site.block - (const vxsi_block *)site.image);
    return (block){site, gates, !gates && !site.block->cell_bits && !wet->cell_bits,
                   !water || (!wet->cell_bits && vxsi_site_water(site, x, z)->bottom == VXSI_SKY)};
}

VXSI_INLINE vxsi_ranges read_cell(vxsi_gaps *gaps, const vxsi_space *space, const block *here, int32_t x, int32_t z,
                                  vxsi_ranges likely) {
    const vxsi_ranges column = share(gaps, read_column(gaps, space, here->site, x, z), likely);
    return here->gates ? shut_gates(gaps, space, here->gates, x, z, column) : column;
}

/// The squares that `wide` stands for.
typedef struct window {
    int32_t x, z, side;
    vxsi_extent known; // Those in the world's bounds.
} window;

VXSI_INLINE size_t index_in(const window *area, int32_t x, int32_t z) {
    return (size_t)(z - area->z) * (size_t)area->side + (size_t)(x - area->x);
}

static void read_cells(vxsi_gaps *gaps, const vxsi_space *space, const window *area) {
    const vxsi_extent blocks = vxsi_extent_squares(area->known, VXSI_BLOCK_SHIFT);
    vxsi_ranges column = NO_RANGES;
    for (int32_t block_z = blocks.min_z; block_z <= blocks.max_z; block_z++) {
        for (int32_t block_x = blocks.min_x; block_x <= blocks.max_x; block_x++) {
            const vxsi_extent cells =
                vxsi_extent_common(vxsi_square_cells(block_x, block_z, VXSI_BLOCK_SHIFT), area->known);
            const block here = find_block(&space->view, cells.min_x, cells.min_z);
            if (here.is_uniform)
                column = read_cell(gaps, space, &here, cells.min_x, cells.min_z, column);
            for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
                for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
                    column = here.is_uniform ? column : read_cell(gaps, space, &here, x, z, column);
                    gaps->wide.items[index_in(area, x, z)] = column;
                }
            }
        }
    }
}

/// Narrows a block's list by a cell's, and widens its hulls, which are the latest. Both lists are its own, the cell's
/// the later. False, with the block's list no less valid, unless their ranges pair off.
VXSI_INLINE bool merge_in_place(vxsi_gaps *gaps, vxsi_ranges common, vxsi_ranges column) {
    if (column.count != common.count)
        return false;
    const vxsi_range *own = gaps->pool.items + column.first;
    vxsi_range *shared = gaps->pool.items + common.first;
    for (uint32_t left = common.count; left; left--, own++, shared++) {
        vxsi_range *hull = &gaps->hulls.items[gaps->hulls.count - left];
        if (own->low >= shared->high || shared->low >= own->high)
            return false;
        *shared = (vxsi_range){vxsi_max(shared->low, own->low), vxsi_min(shared->high, own->high)};
        *hull = (vxsi_range){vxsi_min(hull->low, own->low), vxsi_max(hull->high, own->high)};
    }
    gaps->pool.count = common.first + common.count;
    return true;
}

/// The extremes of a block in which every cell has one span of its own, and nothing else.
typedef struct terrain {
    vxsi_span thickest, thinnest; // The second may be upside down.
} terrain;

VXSI_INLINE bool measure_terrain(const vxsi_space *space, const block *here, vxsi_extent cells, terrain *ground) {
    const vxsi_site site = here->site;
    if (here->is_uniform || here->gates || !here->is_dry || space->rule.medium == VXS_MEDIUM_WATER ||
        site.block->list_bits || vxsi_extent_area(cells) < VXSI_BLOCK_CELLS ||
        vxsi_block_column(site.image, site.block, 0, 0).list->bottom != VXSI_SKY)
        return false;
    const vxsi_block header = *site.block;
    vxsi_span thickest = {VXSI_SKY, VXSI_ABYSS, 0}, thinnest = {VXSI_ABYSS, VXSI_SKY, 0};
    for (uint32_t cell = 0; cell < VXSI_BLOCK_CELLS; cell++) {
        uint64_t word = vxsi_block_word(site.image, &header, cell);
        const uint32_t lift = vxsi_take_bits(&word, header.top_bits);
        const vxsi_span own = vxsi_own_span(&header, lift, word);
        thickest = (vxsi_span){vxsi_min(thickest.bottom, own.bottom), vxsi_max(thickest.top, own.top), 0};
        thinnest = (vxsi_span){vxsi_max(thinnest.bottom, own.bottom), vxsi_min(thinnest.top, own.top), 0};
    }
    *ground = (terrain){thickest, thinnest};
    return thinnest.top > header.top; // Else a cell has no span.
}

VXSI_INLINE vxsi_ranges list_round(vxsi_gaps *gaps, const vxsi_space *space, int32_t bottom, int32_t top) {
    const size_t first = gaps->pool.count;
    append_room(gaps, space, VXSI_ABYSS, bottom);
    append_room(gaps, space, top, VXSI_SKY);
    return appended(gaps, first);
}

VXSI_INLINE bool begin_hulls(vxsi_gaps *gaps, vxsi_ranges common) {
    gaps->lacks_memory |=
        !vxsi_array_append(gaps->allocator, &gaps->hulls, gaps->pool.items + common.first, common.count);
    return !gaps->lacks_memory;
}

/// Gives what `read_block` would, from the block's two extremes alone. False if it is not such a block.
VXSI_INLINE bool read_terrain(vxsi_gaps *gaps, const vxsi_space *space, const block *here, vxsi_extent cells,
                              vxsi_ranges *common) {
    terrain ground;
    if (!measure_terrain(space, here, cells, &ground))
        return false;
    *common = list_round(gaps, space, ground.thickest.bottom, ground.thickest.top);
    const vxsi_ranges widest = list_round(gaps, space, ground.thinnest.bottom, ground.thinnest.top);
    return widest.count == common->count && begin_hulls(gaps, *common) && merge_in_place(gaps, *common, widest);
}

VXSI_INLINE vxsi_ranges read_block(vxsi_gaps *gaps, const vxsi_space *space, vxsi_extent cells) {
    const block here = find_block(&space->view, cells.min_x, cells.min_z);
    vxsi_ranges common;
    if (read_terrain(gaps, space, &here, cells, &common))
        return common;
    common = read_cell(gaps, space, &here, cells.min_x, cells.min_z, NO_RANGES);
    common.first = common.count ? common.first : (uint32_t)gaps->pool.count;
    if (!begin_hulls(gaps, common) || here.is_uniform)
        return common;
    bool pairs_off = true;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const vxsi_ranges column = read_cell(gaps, space, &here, x, z, NO_RANGES);
            pairs_off = pairs_off && merge_in_place(gaps, common, column);
            common = pairs_off ? common : intersect(gaps, common, column);
        }
    }
    gaps->loss = pairs_off ? gaps->loss : INT32_MAX;
    return common;
}

static void read_blocks(vxsi_gaps *gaps, const vxsi_space *space, const window *area) {
    vxsi_ranges last = NO_RANGES;
    for (int32_t z = area->known.min_z; z <= area->known.max_z; z++) {
        for (int32_t x = area->known.min_x; x <= area->known.max_x; x++) {
            gaps->hulls_at.items[index_in(area, x, z)] = (uint32_t)gaps->hulls.count;
            const vxsi_ranges common =
                read_block(gaps, space, vxsi_extent_common(vxsi_square_cells(x, z, VXSI_COARSE), space->cells));
            if (common.count != last.count && (x > area->known.min_x || z > area->known.min_z))
                gaps->loss = INT32_MAX;
            last = are_alike(gaps, common, last) ? last : common;
            gaps->wide.items[index_in(area, x, z)] = last;
        }
    }
}

static void repeat_edges(vxsi_gaps *gaps, const window *area) {
    const vxsi_extent known = area->known;
    if (vxsi_extent_area(known) == (uint64_t)area->side * (uint64_t)area->side)
        return;
    for (int32_t z = area->z; z < area->z + area->side; z++)
        for (int32_t x = area->x; x < area->x + area->side; x++)
            gaps->wide.items[index_in(area, x, z)] =
                gaps->wide.items[index_in(area, (int32_t)vxsi_clamp64(x, known.min_x, known.max_x),
                                          (int32_t)vxsi_clamp64(z, known.min_z, known.max_z))];
}

/// Whether the body enters the square that is (x, z) from its own. Neither is negative.
static bool disc_enters(const vxsi_space *space, uint32_t grain, int32_t x, int32_t z) {
    const int64_t east = vxsi_max64(vxsi_cell_start(x) - VXSI_CELL_UNITS / 2, 0);
    const int64_t south = vxsi_max64(vxsi_cell_start(z) - VXSI_CELL_UNITS / 2, 0);
    return grain == VXSI_COARSE || east * east + south * south < space->rule.radius * space->rule.radius;
}

/// Narrows each square by the one of `wide` that is `x` and `z` further on.
static void narrow_squares(vxsi_gaps *gaps, const window *area, int32_t x, int32_t z, bool is_first) {
    vxsi_ranges *square = gaps->squares;
    for (int32_t row = 0; row < VXSI_GAPS_SIDE; row++) {
        const vxsi_ranges *other = &gaps->wide.items[(row + z) * area->side + x];
        for (int32_t column = 0; column < VXSI_GAPS_SIDE; column++, square++, other++)
            *square = is_first ? *other : intersect(gaps, *square, *other);
    }
}

/// The disc is a stack of rows. Each square of `wide` stands for a run that starts at it, and the runs grow until
/// every row has had one of its length.
static void erode(vxsi_gaps *gaps, const vxsi_space *space, uint32_t grain, const window *area) {
    const int32_t reach = vxsi_square_reach(space, grain);
    bool is_first = true;
    for (int32_t half = 0, row = reach; row >= 0; half++) {
        for (int32_t z = 0; half && z < area->side; z++) {
            vxsi_ranges *run = &gaps->wide.items[z * area->side];
            for (int32_t x = 0; x < area->side - 2 * half; x++)
                run[x] = intersect(gaps, half > 1 ? run[x] : intersect(gaps, run[x], run[x + 1]), run[x + 2]);
        }
        for (; row >= 0 && (half == reach || !disc_enters(space, grain, half + 1, row)); row--) {
            narrow_squares(gaps, area, reach - half, reach - row, is_first);
            is_first = false;
            if (row)
                narrow_squares(gaps, area, reach - half, reach + row, false);
        }
    }
}

/// Every block has `count` ranges. One that has lost much of its height may no longer meet its neighbours.
static int32_t measure_loss(const vxsi_gaps *gaps, const window *area, int32_t reach, uint32_t count) {
    int32_t most = 0;
    for (int32_t index = 0; index < VXSI_GAPS_SIDE * VXSI_GAPS_SIDE; index++) {
        const int32_t x = area->x + reach + index % VXSI_GAPS_SIDE, z = area->z + reach + index / VXSI_GAPS_SIDE;
        if (!vxsi_extents_overlap(area->known, (vxsi_extent){x, z, x, z}))
            continue;
        if (gaps->squares[index].count != count)
            return INT32_MAX;
        for (uint32_t rank = 0; rank < count; rank++) {
            const vxsi_range kept = gaps->pool.items[gaps->squares[index].first + rank];
            const vxsi_range hull = gaps->hulls.items[gaps->hulls_at.items[index_in(area, x, z)] + rank];
            const int32_t loss = vxsi_max(abs(kept.low - hull.low), abs(hull.high - kept.high));
            if ((kept.high - kept.low) / 4 < loss)
                return INT32_MAX;
            most = vxsi_max(most, loss);
        }
    }
    return most;
}

bool vxsi_gaps_find(vxsi_gaps *gaps, const vxsi_space *space, vxsi_tile_place place) {
    const int32_t reach = vxsi_square_reach(space, place.grain);
    const window area = {place.x * VXSI_TILE_SIDE - reach - 1, place.z * VXSI_TILE_SIDE - reach - 1,
                         VXSI_GAPS_SIDE + 2 * reach,
                         vxsi_extent_squares(vxsi_tile_surroundings(space, place), place.grain)};
    const size_t squares = (size_t)area.side * (size_t)area.side;
    gaps->pool.count = gaps->hulls.count = 0;
    gaps->loss = 0;
    gaps->lacks_memory = false;
    if (!vxsi_array_reserve(gaps->allocator, &gaps->wide, squares) ||
        !vxsi_array_reserve(gaps->allocator, &gaps->hulls_at, squares) ||
        !vxsi_array_reserve(gaps->allocator, &gaps->pool, squares))
        return false;
    if (place.grain == VXSI_FINE)
        read_cells(gaps, space, &area);
    else
        read_blocks(gaps, space, &area);
    repeat_edges(gaps, &area);
    const uint32_t count = gaps->wide.items[0].count;
    erode(gaps, space, place.grain, &area);
    if (place.grain == VXSI_COARSE && gaps->loss == 0 && !gaps->lacks_memory)
        gaps->loss = measure_loss(gaps, &area, reach, count);
    return !gaps->lacks_memory;
}
