#include "world/codec.h"

enum { SPAN_FIELDS = 5 };

typedef struct column_writer {
    vxsi_coder *coder;
    vxsi_sink *lists;
    vxsi_list latest;
    uint32_t substance; // Of the latest terrain.
    vxsi_sink *substances;
} column_writer;

static void find_changes(vxsi_span span, vxsi_span guess, uint32_t changes[SPAN_FIELDS]) {
    changes[0] = (uint32_t)(span.bottom - guess.bottom);
    changes[1] = (uint32_t)(span.top - guess.top);
    changes[2] = vxsi_traits_flattest_slope(span.traits) - vxsi_traits_flattest_slope(guess.traits);
    changes[3] = vxsi_traits_top_slope(span.traits) - vxsi_traits_top_slope(guess.traits);
    changes[4] = vxsi_traits_substance(span.traits) - vxsi_traits_substance(guess.traits);
}

/// About the bits that `list` takes as changes to `model`.
static uint64_t estimate_bits(const vxsi_coder *coder, vxsi_list list, vxsi_list model) {
    uint64_t bits = 0;
    for (uint32_t rank = 0; rank < list.count; rank++) {
        uint32_t changes[SPAN_FIELDS];
        find_changes(coder->pool.items[list.first + rank], vxsi_coder_guess(coder, model, list, rank), changes);
        for (int field = 0; field < SPAN_FIELDS; field++)
            bits += changes[field] ? 2 + vxsi_bit_width((uint32_t)vxsi_abs64((int32_t)changes[field])) : 0;
    }
    return bits;
}

/// Writes `list` against the model that suits it best, and returns which that is.
static uint32_t spell_list(column_writer *self, size_t place, vxsi_list list) {
    const vxsi_coder *coder = self->coder;
    uint32_t best = VXSI_LIST_FROM_NORTH;
    uint64_t fewest = UINT64_MAX;
    for (uint32_t origin = VXSI_LIST_FROM_NORTH; origin <= VXSI_LIST_FROM_LATEST; origin++) {
        uint64_t bits = estimate_bits(coder, list, vxsi_coder_model(coder, place, origin, self->latest));
        if (bits < fewest) {
            fewest = bits;
            best = origin;
        }
    }
    vxsi_list model = vxsi_coder_model(coder, place, best, self->latest);
    vxsi_put_count(self->lists, list.count);
    for (uint32_t rank = 0; rank < list.count; rank++) {
        uint32_t changes[SPAN_FIELDS];
        find_changes(coder->pool.items[list.first + rank], vxsi_coder_guess(coder, model, list, rank), changes);
        for (int field = 0; field < SPAN_FIELDS; field++)
            vxsi_put_change(self->lists, changes[field]);
    }
    self->latest = list;
    return best;
}

/// `list` lies just past the pool's end, and joins the pool if no neighbour has it. Returns its origin.
static uint32_t write_list(column_writer *self, size_t place, vxsi_list list) {
    vxsi_coder *coder = self->coder;
    const vxsi_span *pool = coder->pool.items;
    for (uint32_t origin = VXSI_LIST_AS_NORTH; origin < VXSI_LIST_FROM_NORTH; origin++) {
        vxsi_list model = vxsi_coder_model(coder, place, origin, self->latest);
        if (model.count == list.count &&
            memcmp(pool + model.first, pool + list.first, list.count * sizeof *pool) == 0) {
            coder->lists.items[place] = model;
            return origin;
        }
    }
    coder->pool.count += list.count;
    coder->lists.items[place] = list;
    return spell_list(self, place, list);
}

/// Puts a span in the planes, and returns what that adds to its cell's kind.
static uint32_t keep_terrain(column_writer *self, size_t place, vxsi_span span) {
    vxsi_coder_plane(self->coder, VXSI_TERRAIN_TOP)[place] = (uint32_t)span.top;
    vxsi_coder_plane(self->coder, VXSI_TERRAIN_BOTTOM)[place] = (uint32_t)span.bottom;
    vxsi_coder_plane(self->coder, VXSI_TERRAIN_FLATTEST)[place] = vxsi_traits_flattest_slope(span.traits);
    vxsi_coder_plane(self->coder, VXSI_TERRAIN_TOP_SLOPE)[place] = vxsi_traits_top_slope(span.traits);
    if (vxsi_traits_substance(span.traits) == self->substance)
        return VXSI_KIND_TERRAIN;
    self->substance = vxsi_traits_substance(span.traits);
    vxsi_put_count(self->substances, self->substance);
    return VXSI_KIND_TERRAIN | VXSI_KIND_NEW_SUBSTANCE;
}

/// Takes the lowest ground that is neither level nor upright as the terrain. Returns the cell's kind.
static uint32_t write_column(column_writer *self, size_t place, const vxsi_span *spans, uint32_t count) {
    uint32_t kind = VXSI_LIST_NONE;
    vxsi_list list = {(uint32_t)self->coder->pool.count, 0};
    vxsi_span *listed = self->coder->pool.items + list.first;
    for (const vxsi_span *span = spans; span < spans + count; span++) {
        uint32_t slope = vxsi_traits_top_slope(span->traits);
        if (!(kind & VXSI_KIND_TERRAIN) && slope > 0 && slope < VXSI_SLOPE_MAX)
            kind = keep_terrain(self, place, *span);
        else if (VXSI_LIKELY(vxsi_traits_is_ground(span->traits)))
            listed[list.count++] = *span;
        else
            listed[list.count++] = vxsi_span_for_list(*span, span > spans ? span[-1].top : VXSI_ABYSS);
    }
    return list.count ? kind | write_list(self, place, list) : kind;
}

bool vxsi_columns_write(const vxs_allocator *allocator, vxsi_coder *coder, const vxsi_columns *columns,
                        vxsi_sink streams[VXSI_STREAMS]) {
    for (int stream = 0; stream < VXSI_STREAMS; stream++) {
        streams[stream].allocator = allocator;
        streams[stream].bytes.count = 0;
    }
    const size_t cells = columns->starts.count - 1;
    vxsi_bytes *kinds = &streams[VXSI_STREAM_KINDS].bytes, *codes = &streams[VXSI_STREAM_CODES].bytes;
    if (!vxsi_coder_reset(allocator, coder, columns->shift) ||
        !vxsi_array_reserve(allocator, &coder->pool, columns->spans.count) ||
        !vxsi_array_reserve(allocator, kinds, cells) || !vxsi_array_reserve(allocator, codes, cells))
        return false;
    column_writer self = {
        .coder = coder, .lists = &streams[VXSI_STREAM_LISTS], .substances = &streams[VXSI_STREAM_SUBSTANCES]};
    const uint32_t *start = columns->starts.items;
    for (uint32_t z = 0; z < coder->side; z++) {
        for (uint32_t x = 0; x < coder->side; x++, start++) {
            uint32_t kind = write_column(&self, vxsi_coder_place(coder, x, z), columns->spans.items + start[0],
                                         start[1] - start[0]);
            kinds->items[kinds->count++] = (uint8_t)kind;
            codes->count += (kind & VXSI_KIND_TERRAIN) != 0;
        }
    }
    if (codes->count) {
        memset(codes->items, 0, codes->count);
        vxsi_terrain_write(coder, kinds->items, codes->items, &streams[VXSI_STREAM_ESCAPES]);
    }
    return !streams[VXSI_STREAM_ESCAPES].failed && !self.lists->failed && !self.substances->failed;
}
