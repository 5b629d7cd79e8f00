// A zone is drawn a band of squares at a time, into rows of bits. Each edge flips the bit where it crosses a row, and
// a running sum along the row then leaves the inside set.
#include "scene/zones.h"

#include "base/label.h"
#include "base/status.h"
#include "base/text.h"

enum {
    MOST_CORNERS = 1 << 16,
    MOST_PATCHES = 1 << 24,
    MOST_TILES = 1 << 26,
    WIDEST_TILES = 1 << 16,
    MOST_BYTES = 1 << 30
};

typedef struct piece {
    int32_t x, z;
    uint32_t zone;
    uint64_t whole, partial;
    size_t boards; // Where they start in the pool.
} piece;

typedef struct drawer {
    const vxs_allocator *allocator;
    const vxsi_grid *grid;
    vxsi_extent world, zone, band; // Cells. The band's box is of whole tiles.
    size_t stride;                 // Words in one of its rows.
    VXSI_ARRAY(uint32_t) words;
    VXSI_ARRAY(piece) pieces;
    vxsi_sink pool;
    uint64_t tiles; // The work so far.
} drawer;

static bool are_finite(const double *numbers, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (!(__builtin_fabs(numbers[index]) < 1e15))
            return false;
    return true;
}

static const char *find_fault(const vxs_zone_def *def) {
    if (!def->zone.name || !vxsi_text_is_sound(def->zone.name, VXSI_NAME_LIMIT))
        return "needs a name of at most 255 bytes of UTF-8";
    if (!vxsi_text_is_sound(def->zone.text, VXSI_ZONE_TEXT_LIMIT))
        return "may have a text of at most 65,535 bytes of UTF-8";
    if (def->corner_count && (!def->polygon || def->corner_count < 3 || def->corner_count > MOST_CORNERS))
        return "needs a polygon of 3 to 65,536 corners";
    if (def->patch_count && (!def->patches || def->patch_count > MOST_PATCHES))
        return "needs an array of at most 16,777,216 patches";
    if (!are_finite(def->polygon, 2 * (size_t)def->corner_count) ||
        !are_finite(def->patches, 4 * (size_t)def->patch_count))
        return "has a corner that is not a number, or lies outside the grid's range";
    return def->heights && !(def->heights[0] <= def->heights[1])
               ? "has heights that are not the lowest and then the highest"
               : NULL;
}

vxs_status vxsi_zones_check(const vxs_scene *scene, vxs_error *error) {
    for (uint32_t index = 0; index < scene->zone_count; index++) {
        const char *fault = find_fault(&scene->zones[index]);
        if (fault)
            return vxsi_fail(error, VXS_INVALID, "%s %s",
                             vxsi_label_of("zone", scene->zones[index].zone.name, index).text, fault);
    }
    return VXS_OK;
}

static int32_t whole_within(double number, int32_t limit) {
    return (int32_t)__builtin_fmax(__builtin_fmin(number, limit), -limit);
}

/// The first cell whose centre is not before a coordinate.
static int32_t cell_from(const drawer *self, double metres) {
    return whole_within(__builtin_ceil(metres / self->grid->cell - 0.5), VXSI_CELL_LIMIT);
}

/// Along an axis on which a patch holds no centre, it has the cell of its middle.
static vxsi_extent patch_cells(const drawer *self, const double *corners) {
    int32_t first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        const double low = __builtin_fmin(corners[axis], corners[axis + 2]),
                     high = __builtin_fmax(corners[axis], corners[axis + 2]);
        first[axis] = cell_from(self, low);
        last[axis] = cell_from(self, high) - 1;
        if (last[axis] < first[axis])
            first[axis] = last[axis] =
                whole_within(__builtin_floor((low + high) / 2 / self->grid->cell + 1e-6), VXSI_CELL_LIMIT);
    }
    return (vxsi_extent){first[0], first[1], last[0], last[1]};
}

static uint32_t *row_at(const drawer *self, int32_t z) {
    return self->words.items + (size_t)(z - self->band.min_z) * self->stride;
}

/// From the lower end to the higher, so that two zones agree on an edge that they share.
static void draw_edge(const drawer *self, const double *from, const double *to) {
    const int32_t last = vxsi_min(cell_from(self, to[1]) - 1, vxsi_min(self->band.max_z, self->zone.max_z));
    for (int32_t z = vxsi_max(cell_from(self, from[1]), vxsi_max(self->band.min_z, self->zone.min_z)); z <= last; z++) {
        const double share = ((z + 0.5) * self->grid->cell - from[1]) / (to[1] - from[1]);
        const int32_t cell = cell_from(self, from[0] + share * (to[0] - from[0]));
        const int32_t x = vxsi_min(vxsi_max(cell, self->zone.min_x), self->zone.max_x + 1) - self->band.min_x;
        if ((size_t)x / 32 < self->stride)
            row_at(self, z)[x / 32] ^= 1U << x % 32;
    }
}

static void draw_polygon(const drawer *self, const vxs_zone_def *def) {
    for (size_t index = 0; index < def->corner_count; index++) {
        const double *a = def->polygon + 2 * index, *b = def->polygon + 2 * ((index + 1) % def->corner_count);
        draw_edge(self, a[1] < b[1] ? a : b, a[1] < b[1] ? b : a);
    }
    for (int32_t z = self->band.min_z; def->corner_count && z <= self->band.max_z; z++) {
        uint32_t carry = 0;
        for (uint32_t *word = row_at(self, z), *end = word + self->stride; word < end; word++) {
            for (uint32_t shift = 1; *word && shift < 32; shift *= 2)
                *word ^= *word << shift;
            *word ^= carry;
            carry = 0 - (*word >> 31);
        }
    }
}

static void draw_patch(const drawer *self, vxsi_extent patch) {
    const vxsi_extent cells = vxsi_extent_common(vxsi_extent_common(patch, self->zone), self->band);
    const int32_t first = cells.min_x - self->band.min_x, last = cells.max_x - self->band.min_x;
    for (int32_t z = cells.min_z; first <= last && z <= cells.max_z; z++)
        for (int32_t word = first / 32; word <= last / 32; word++)
            row_at(self, z)[word] |=
                UINT32_MAX << vxsi_max(first - 32 * word, 0) & UINT32_MAX >> vxsi_max(32 * word + 31 - last, 0);
}

static bool cut_piece(drawer *self, piece part) {
    const vxsi_extent band = vxsi_extent_squares(self->band, VXSI_TILE_SHIFT);
    const vxsi_extent tiles = vxsi_extent_common(band, vxsi_square_cells(part.x, part.z, 3));
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            uint32_t board[VXSI_TILE_SIDE], all = UINT32_MAX, any = 0;
            for (int32_t row = 0; row < VXSI_TILE_SIDE; row++) {
                board[row] = row_at(self, z * VXSI_TILE_SIDE + row)[x - band.min_x];
                all &= board[row];
                any |= board[row];
            }
            *(all == UINT32_MAX ? &part.whole : &part.partial) |= (uint64_t)(any != 0) << ((z & 7) * 8 + (x & 7));
            if (any && all != UINT32_MAX)
                vxsi_put_bytes(&self->pool, board, sizeof board);
        }
    }
    return !self->pool.failed &&
           (!(part.whole | part.partial) || vxsi_array_push(self->allocator, &self->pieces, part));
}

static void measure_zone(drawer *self, const vxs_zone_def *def) {
    vxsi_extent cells = VXSI_NO_EXTENT;
    for (size_t index = 0; index < def->corner_count; index++)
        vxsi_extent_include(&cells, cell_from(self, def->polygon[2 * index]),
                            cell_from(self, def->polygon[2 * index + 1]));
    for (size_t index = 0; index < def->patch_count; index++) {
        const vxsi_extent patch = patch_cells(self, def->patches + 4 * index);
        cells = vxsi_extent_join(cells, patch);
        self->tiles += vxsi_extent_area(vxsi_extent_common(patch, self->world)) >> 2 * VXSI_TILE_SHIFT;
    }
    self->zone = vxsi_extent_common(cells, self->world);
}

static vxs_status draw_zone(drawer *self, const vxs_zone_def *def, uint32_t number) {
    measure_zone(self, def);
    if (vxsi_extent_is_empty(self->zone))
        return VXS_OK;
    const vxsi_extent tiles = vxsi_extent_squares(self->zone, VXSI_TILE_SHIFT), squares = vxsi_extent_squares(tiles, 3);
    self->stride = (size_t)(tiles.max_x - tiles.min_x) + 1;
    self->tiles += vxsi_extent_area(tiles);
    if (self->tiles > MOST_TILES || self->stride > WIDEST_TILES)
        return VXS_TOO_LARGE;
    for (int32_t z = squares.min_z; z <= squares.max_z; z++) {
        self->band = (vxsi_extent){tiles.min_x * VXSI_TILE_SIDE, vxsi_max(tiles.min_z, z * 8) * VXSI_TILE_SIDE,
                                   (tiles.max_x + 1) * VXSI_TILE_SIDE - 1,
                                   vxsi_min(tiles.max_z + 1, z * 8 + 8) * VXSI_TILE_SIDE - 1};
        const size_t words = self->stride * (size_t)(self->band.max_z - self->band.min_z + 1);
        if (!vxsi_array_reserve(self->allocator, &self->words, words))
            return VXS_NO_MEMORY;
        VXSI_KNOWN(self->words.items);
        memset(self->words.items, 0, words * sizeof(uint32_t));
        draw_polygon(self, def);
        for (size_t index = 0; index < def->patch_count; index++)
            draw_patch(self, patch_cells(self, def->patches + 4 * index));
        for (int32_t x = squares.min_x; x <= squares.max_x; x++)
            if (!cut_piece(self, (piece){x, z, number, .boards = self->pool.bytes.count}))
                return VXS_NO_MEMORY;
        if (self->pool.bytes.count > MOST_BYTES)
            return VXS_TOO_LARGE;
    }
    return VXS_OK;
}

static int compare_pieces(const void *first, const void *second) {
    const piece *a = first, *b = second;
    return a->z != b->z ? a->z - b->z : a->x != b->x ? a->x - b->x : (int)a->zone - (int)b->zone;
}

static void put_zone(vxsi_sink *sink, const vxsi_grid *grid, const vxs_zone_def *def) {
    int32_t bottom = VXSI_ABYSS, top = VXSI_SKY;
    if (def->heights) {
        bottom =
            vxsi_min(whole_within(__builtin_ceil(def->heights[0] * grid->steps - 1.0 / 32), VXSI_SKY), VXSI_SKY - 1);
        top =
            vxsi_max(whole_within(__builtin_floor(def->heights[1] * grid->steps + 1.0 / 32) + 1, VXSI_SKY), bottom + 1);
    }
    vxsi_put_name(sink, def->zone.name);
    vxsi_put_field(sink, def->zone.data, 8);
    vxsi_put_name(sink, def->zone.text);
    vxsi_put_field(sink, (uint32_t)bottom, 4);
    vxsi_put_field(sink, (uint32_t)top, 4);
}

static void put_annex(vxsi_sink *sink, const vxs_scene *scene, const drawer *self) {
    const uint32_t counts[] = {scene->zone_count, scene->link_count, scene->landmark_count,
                               (uint32_t)self->pieces.count};
    for (size_t index = 0; index < sizeof counts / sizeof *counts; index++)
        vxsi_put_count(sink, counts[index]);
    for (uint32_t index = 0; index < scene->zone_count; index++)
        put_zone(sink, self->grid, &scene->zones[index]);
    for (uint32_t index = 0; index < scene->link_count; index++) {
        const vxs_link *link = &scene->links[index];
        vxsi_put_name(sink, link->name ? link->name : "");
        vxsi_put_point(sink, link->from);
        vxsi_put_point(sink, link->to);
        vxsi_put_field(sink, link->both_ways, 1);
    }
    for (uint32_t index = 0; index < scene->landmark_count; index++) {
        const vxs_landmark *mark = &scene->landmarks[index];
        vxsi_put_name(sink, mark->name ? mark->name : "");
        vxsi_put_point(sink, mark->at);
        vxsi_put_field(sink, mark->is_spawn, 1);
    }
    for (size_t index = 0; index < self->pieces.count; index++) {
        const piece *part = &self->pieces.items[index];
        vxsi_put_change(sink, (uint32_t)part->x);
        vxsi_put_change(sink, (uint32_t)part->z);
        vxsi_put_count(sink, part->zone);
        vxsi_put_field(sink, part->whole, 8);
        vxsi_put_field(sink, part->partial, 8);
        if (part->partial)
            vxsi_put_bytes(sink, self->pool.bytes.items + part->boards,
                           (size_t)__builtin_popcountll(part->partial) * VXSI_BOARD_BYTES);
    }
}

vxs_status vxsi_annex_make(const vxs_scene *scene, vxsi_extent cells, vxs_world *world, vxs_error *error) {
    const vxs_allocator *allocator = &world->allocator;
    drawer self = {.allocator = allocator, .grid = &world->view.grid, .world = cells, .pool.allocator = allocator};
    vxsi_sink sink = {.allocator = allocator};
    vxs_status status = VXS_OK;
    uint32_t drawn = 0;
    for (; drawn < scene->zone_count && status == VXS_OK; drawn++)
        status = draw_zone(&self, &scene->zones[drawn], drawn);
    if (status == VXS_OK && scene->zone_count + scene->link_count + scene->landmark_count) {
        vxsi_array_sort(&self.pieces, compare_pieces);
        put_annex(&sink, scene, &self);
        status = sink.failed ? VXS_NO_MEMORY
                 : sink.bytes.count > 2U * MOST_BYTES
                     ? VXS_TOO_LARGE
                     : vxsi_world_attach(world, (vxsi_source){sink.bytes.items, sink.bytes.count, false});
    }
    vxsi_release(allocator, self.words.items);
    vxsi_release(allocator, self.pieces.items);
    vxsi_release(allocator, self.pool.bytes.items);
    vxsi_release(allocator, sink.bytes.items);
    if (status == VXS_TOO_LARGE && drawn)
        return vxsi_fail(
            error, status,
            "with %s the zones cover over 68 billion cells, take over a gigabyte, or one is over 2 million cells wide; "
            "use fewer or smaller ones",
            vxsi_label_of("zone", scene->zones[drawn - 1].zone.name, drawn - 1).text);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}
