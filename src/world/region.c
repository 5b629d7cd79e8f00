#include "world/region.h"

#include "base/hash.h"

enum {
    SPAN_WORDS = sizeof(vxsi_span) / sizeof(uint32_t),
    EMPTY_LIST = 0,
};

// The fields of a packed cell, from its lowest bit.
enum { LIST, TOP, THICKNESS, FLATTEST, TOP_SLOPE, OTHER_TRAITS, FIELDS };

/// A block's cells before packing. A cell without a span of its own has VXSI_SKY in all fields but LIST.
typedef struct block_fields {
    int32_t values[FIELDS][VXSI_BLOCK_CELLS];
    int32_t lowest[FIELDS];
    uint32_t bits[FIELDS];
    uint32_t cell_bits;
} block_fields;

void vxsi_encoder_release(const vxs_allocator *allocator, vxsi_encoder *encoder) {
    vxsi_release(allocator, encoder->links.items);
    vxsi_release(allocator, encoder->blocks.items);
    vxsi_release(allocator, encoder->lists.items);
    vxsi_release(allocator, encoder->list_table.items);
    vxsi_release(allocator, encoder->cells.items);
    vxsi_release(allocator, encoder->bounds.items);
}

static bool reset_encoder(const vxs_allocator *allocator, vxsi_encoder *encoder, const vxsi_columns *columns,
                          uint32_t filled) {
    size_t cells = columns->starts.count - 1, spans = columns->spans.count;
    // A block that overflows is gathered twice, so each column may bring two lists.
    size_t slots = (size_t)1 << vxsi_bit_width(2 * filled + filled / 2);
    encoder->lists.count = encoder->cells.count = encoder->blocks.count = 0;
    if (!vxsi_array_reserve(allocator, &encoder->links, spans + 1) ||
        !vxsi_array_reserve(allocator, &encoder->blocks, cells / VXSI_BLOCK_CELLS) ||
        !vxsi_array_reserve(allocator, &encoder->lists, 2 * (spans * SPAN_WORDS + cells) + SPAN_WORDS) ||
        !vxsi_array_reserve(allocator, &encoder->list_table, slots) ||
        !vxsi_array_reserve(allocator, &encoder->cells, cells * sizeof(uint64_t) + VXSI_IMAGE_PADDING))
        return false;
    encoder->list_table.count = slots;
    memset(encoder->list_table.items, 0, slots * sizeof(uint32_t));
    encoder->lists.items[encoder->lists.count++] = VXSI_SKY;
    return true;
}

VXSI_INLINE bool same_span(const uint32_t *words, const vxsi_span *span) {
    return words[0] == (uint32_t)span->bottom && words[1] == (uint32_t)span->top && words[2] == span->traits;
}

/// Whether `list` is the spans from `span` to `end` but `skipped`. No bottom is VXSI_SKY, so a shorter list differs
/// before it ends.
VXSI_INLINE bool is_list_of(const uint32_t *list, const vxsi_span *span, const vxsi_span *end,
                            const vxsi_span *skipped) {
    for (; span < end; span++) {
        if (span == skipped)
            continue;
        if (!same_span(list, span))
            return false;
        list += SPAN_WORDS;
    }
    return *list == VXSI_SKY;
}

/// The offset of a list of the spans from `first` to `end` but `skipped`, which is added if it is new.
static uint32_t share_list(vxsi_encoder *encoder, const vxsi_span *first, const vxsi_span *end,
                           const vxsi_span *skipped) {
    uint32_t *pool = encoder->lists.items, *list_end = pool + encoder->lists.count;
    uint64_t hash = 0;
    for (const vxsi_span *span = first; span < end; span++) {
        if (span == skipped)
            continue;
        memcpy(list_end, span, sizeof *span);
        list_end += SPAN_WORDS;
        hash = (hash >> 29 ^ hash ^ vxsi_place(span->bottom, span->top)) * 0x9E3779B97F4A7C15;
        hash = (hash + span->traits) * 0xC2B2AE3D27D4EB4F;
    }
    *list_end++ = VXSI_SKY;
    for (size_t index = hash >> 40;; index++) {
        uint32_t *slot = &encoder->list_table.items[index & (encoder->list_table.count - 1)];
        if (*slot == EMPTY_LIST) {
            *slot = (uint32_t)encoder->lists.count;
            encoder->lists.count = (size_t)(list_end - pool);
            return *slot;
        }
        if (is_list_of(pool + *slot, first, end, skipped))
            return *slot;
    }
}

/// A sloping top is likely to be terrain, which few columns have in common.
VXSI_INLINE bool is_terrain(vxsi_span span) {
    return vxsi_traits_top_slope(span.traits) - 1 < VXSI_SLOPE_MAX - 1 && span.top - span.bottom <= UINT16_MAX;
}

/// Gathering leaves an own span's bottom and traits in two of the fields; this unpacks them.
VXSI_INLINE void split_own_spans(block_fields *fields) {
    for (uint32_t cell = 0; cell < VXSI_BLOCK_CELLS; cell++) {
        const int32_t top = fields->values[TOP][cell], thickness = top - fields->values[THICKNESS][cell];
        const uint32_t traits = (uint32_t)fields->values[OTHER_TRAITS][cell];
        const int32_t absent = top == VXSI_SKY ? VXSI_SKY : 0;
        fields->values[THICKNESS][cell] = thickness | absent;
        fields->values[FLATTEST][cell] = (int32_t)vxsi_traits_flattest_slope(traits) | absent;
        fields->values[TOP_SLOPE][cell] = (int32_t)vxsi_traits_top_slope(traits) | absent;
        fields->values[OTHER_TRAITS][cell] = (int32_t)(traits >> VXSI_CALM_SHIFT) | absent;
    }
}

/// Splits each column of the block whose first cell is `corner` into its own span and a shared list.
VXSI_INLINE void gather_block(vxsi_encoder *encoder, const vxsi_columns *columns, uint32_t corner, bool own_spans,
                              block_fields *fields) {
    static const vxsi_span no_span = {VXSI_SKY, VXSI_SKY, 0};
    const vxsi_span *spans = columns->spans.items;
    const uint32_t *row = columns->starts.items + corner, *pool = encoder->lists.items;
    uint32_t latest_list = EMPTY_LIST;
    for (size_t cell = 0; cell < VXSI_BLOCK_CELLS; row += (size_t)1 << columns->shift) {
        const vxsi_span *first = spans + row[0];
        for (size_t x = 0; x < VXSI_BLOCK_SIDE; x++, cell++) {
            const vxsi_span *end = spans + row[x + 1], *own = first;
            uint32_t list = EMPTY_LIST;
            if (end != first + 1 || !own_spans || !is_terrain(*own)) {
                while (own < end && !is_terrain(*own))
                    own++;
                own = own < end && own_spans ? own : &no_span;
                if (first < end && !is_list_of(pool + latest_list, first, end, own))
                    latest_list = share_list(encoder, first, end, own);
                list = first < end ? latest_list : EMPTY_LIST;
            }
            fields->values[LIST][cell] = (int32_t)list;
            fields->values[TOP][cell] = own->top;
            fields->values[THICKNESS][cell] = own->bottom;
            fields->values[OTHER_TRAITS][cell] = (int32_t)own->traits;
            first = end;
        }
    }
    split_own_spans(fields);
}

/// Turns each field into offsets from its lowest value, and finds the bits that they need.
VXSI_INLINE void narrow_block(block_fields *fields) {
    fields->cell_bits = 0;
    for (int field = 0; field < FIELDS; field++) {
        int32_t *values = fields->values[field], lowest = VXSI_SKY, all_bits = 0;
        for (uint32_t cell = 0; cell < VXSI_BLOCK_CELLS; cell++)
            lowest = vxsi_min(lowest, values[cell]);
        lowest = lowest == VXSI_SKY ? 0 : lowest - (field == TOP);
        for (uint32_t cell = 0; cell < VXSI_BLOCK_CELLS; cell++) {
            values[cell] = values[cell] == VXSI_SKY ? 0 : values[cell] - lowest;
            all_bits |= values[cell];
        }
        fields->lowest[field] = lowest;
        fields->bits[field] = vxsi_bit_width((uint32_t)all_bits);
        fields->cell_bits += fields->bits[field];
    }
}

/// Writes up to 8 bytes past the block's last.
VXSI_INLINE void pack_cells(const block_fields *fields, uint8_t *out) {
    uint64_t words[VXSI_BLOCK_CELLS] = {0};
    uint32_t shift = 0;
    for (int field = 0; field < FIELDS; shift += fields->bits[field++])
        for (uint32_t cell = 0; fields->bits[field] && cell < VXSI_BLOCK_CELLS; cell++)
            words[cell] |= (uint64_t)(uint32_t)fields->values[field][cell] << shift;
    // Narrow cells are joined in pairs first, which leaves fewer to write.
    uint32_t count = VXSI_BLOCK_CELLS, bits = fields->cell_bits;
    for (; 2 * bits <= VXSI_CELL_BITS_LIMIT; count /= 2, bits *= 2)
        for (size_t pair = 0; pair < count / 2; pair++)
            words[pair] = words[2 * pair] | words[2 * pair + 1] << bits;
    uint64_t pending = 0;
    uint32_t pending_bits = 0;
    for (uint32_t word = 0; word < count; word++) {
        pending |= words[word] << pending_bits;
        pending_bits += bits;
        memcpy(out, &pending, sizeof pending);
        uint32_t bytes = pending_bits / 8;
        out += bytes;
        pending_bits %= 8;
        pending = pending >> 4 * bytes >> 4 * bytes; // In halves, as a shift by 64 is undefined.
    }
}

VXSI_INLINE bool is_empty_block(const vxsi_columns *columns, uint32_t corner) {
    const uint32_t *row = columns->starts.items + corner;
    for (int z = 0; z < VXSI_BLOCK_SIDE; z++, row += (size_t)1 << columns->shift)
        if (row[0] != row[VXSI_BLOCK_SIDE])
            return false;
    return true;
}

/// Appends a block whose offsets count from the starts of the encoder's arrays.
VXSI_INLINE void encode_block(vxsi_encoder *encoder, const vxsi_columns *columns, uint32_t corner) {
    if (is_empty_block(columns, corner)) {
        encoder->blocks.items[encoder->blocks.count++] = (vxsi_block){.cells = (uint32_t)encoder->cells.count};
        return;
    }
    block_fields fields;
    for (bool own_spans = true;; own_spans = false) {
        gather_block(encoder, columns, corner, own_spans, &fields);
        narrow_block(&fields);
        if (fields.cell_bits <= VXSI_CELL_BITS_LIMIT)
            break;
    }
    encoder->blocks.items[encoder->blocks.count++] = (vxsi_block){
        .cells = (uint32_t)encoder->cells.count,
        .list = (uint32_t)fields.lowest[LIST],
        .top = fields.lowest[TOP],
        .traits = (uint32_t)fields.lowest[OTHER_TRAITS] << VXSI_CALM_SHIFT |
                  vxsi_traits_make(0, (uint32_t)fields.lowest[TOP_SLOPE], (uint32_t)fields.lowest[FLATTEST]),
        .thickness = (uint16_t)fields.lowest[THICKNESS],
        .cell_bits = (uint8_t)fields.cell_bits,
        .list_bits = (uint8_t)fields.bits[LIST],
        .top_bits = (uint8_t)fields.bits[TOP],
        .thickness_bits = (uint8_t)fields.bits[THICKNESS],
        .flattest_bits = (uint8_t)fields.bits[FLATTEST],
        .top_slope_bits = (uint8_t)fields.bits[TOP_SLOPE],
    };
    if (fields.cell_bits)
        pack_cells(&fields, encoder->cells.items + encoder->cells.count);
    encoder->cells.count += fields.cell_bits * VXSI_BLOCK_CELLS / 8;
}

VXSI_INLINE void encode_blocks(vxsi_encoder *encoder, const vxsi_columns *columns) {
    uint32_t side = 1U << columns->shift;
    for (uint32_t z = 0; z < side; z += VXSI_BLOCK_SIDE)
        for (uint32_t x = 0; x < side; x += VXSI_BLOCK_SIDE)
            encode_block(encoder, columns, z * side + x);
}

VXSI_AVX2 static void encode_blocks_avx2(vxsi_encoder *encoder, const vxsi_columns *columns) {
    encode_blocks(encoder, columns);
}

static vxs_status join_image(const vxs_allocator *allocator, vxsi_encoder *encoder, vxsi_region *region) {
    size_t bounds_at = encoder->blocks.count * sizeof(vxsi_block);
    const int32_t list_end[] = {VXSI_SKY, VXSI_SKY}; // The first list comes after one too.
    size_t bounds_end = bounds_at + encoder->bounds.count * sizeof(uint64_t), lists_at = bounds_end + sizeof list_end;
    size_t cells_at = lists_at + encoder->lists.count * sizeof(uint32_t);
    size_t padding_at = cells_at + encoder->cells.count;
    region->image_bytes = padding_at + VXSI_IMAGE_PADDING;
    region->image = vxsi_allocate(allocator, region->image_bytes, 1);
    if (!region->image)
        return VXS_NO_MEMORY;
    for (size_t index = 0; index < encoder->blocks.count; index++) {
        encoder->blocks.items[index].list += (uint32_t)(lists_at / sizeof(uint32_t));
        encoder->blocks.items[index].cells += (uint32_t)cells_at;
    }
    memcpy(region->image, encoder->blocks.items, bounds_at);
    memcpy(region->image + bounds_at, encoder->bounds.items, bounds_end - bounds_at);
    memcpy(region->image + bounds_end, list_end, sizeof list_end);
    memcpy(region->image + lists_at, encoder->lists.items, cells_at - lists_at);
    memcpy(region->image + cells_at, encoder->cells.items, encoder->cells.count);
    memset(region->image + padding_at, 0, VXSI_IMAGE_PADDING);
    return VXS_OK;
}

/// The counts, the bounds and the hash.
VXSI_INLINE void measure(const vxsi_columns *columns, vxsi_region *region) {
    const int32_t side = 1 << columns->shift;
    const vxsi_span *spans = columns->spans.items;
    const uint32_t *row = columns->starts.items;
    for (int32_t z = 0; z < side; z++, row += side) {
        if (row[0] == row[side])
            continue;
        int32_t first = 0, last = side - 1;
        while (row[first] == row[first + 1])
            first++;
        while (row[last] == row[last + 1])
            last--;
        vxsi_extent_include(&region->cells, region->x * side + first, region->z * side + z);
        vxsi_extent_include(&region->cells, region->x * side + last, region->z * side + z);
        uint32_t filled = 0;
        for (int32_t x = 0; x < side; x++)
            filled += row[x] != row[x + 1];
        region->columns += filled;
    }
    int32_t bottom = VXSI_SKY, top = VXSI_ABYSS;
    for (size_t span = 0; span < columns->spans.count; span++) {
        bottom = vxsi_min(bottom, spans[span].bottom);
        top = vxsi_max(top, spans[span].top);
    }
    region->bottom = bottom;
    region->top = top;
    region->spans = (uint32_t)columns->spans.count;
    uint64_t hashes[] = {XXH3_64bits(columns->starts.items, columns->starts.count * sizeof(uint32_t)),
                         XXH3_64bits(spans, columns->spans.count * sizeof *spans)};
    region->hash = XXH3_64bits(hashes, sizeof hashes);
}

VXSI_AVX2 static void measure_avx2(const vxsi_columns *columns, vxsi_region *region) {
    measure(columns, region);
}

vxs_status vxsi_region_encode(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_encoder *encoder,
                              vxsi_columns *columns, vxsi_region *region) {
    *region = (vxsi_region){.x = region->x, .z = region->z, .cells = VXSI_NO_EXTENT};
    if (columns->spans.count == 0)
        return VXS_OK;
    if (vxsi_has_avx2())
        measure_avx2(columns, region);
    else
        measure(columns, region);
    if (!reset_encoder(allocator, encoder, columns, region->columns))
        return VXS_NO_MEMORY;
    if (!vxsi_bounds_build(allocator, grid, columns, region->bottom, region->top, &encoder->bounds))
        return VXS_NO_MEMORY;
    vxsi_calm_mark(grid, columns, encoder->links.items);
    if (vxsi_has_avx2())
        encode_blocks_avx2(encoder, columns);
    else
        encode_blocks(encoder, columns);
    return join_image(allocator, encoder, region);
}

vxs_status vxsi_region_decode(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_region *region,
                              vxsi_columns *columns) {
    if (!vxsi_columns_reset(allocator, columns, grid->region_shift) ||
        !vxsi_array_reserve(allocator, &columns->spans, region->spans))
        return VXS_NO_MEMORY;
    const int32_t side = 1 << grid->region_shift;
    uint32_t *start = columns->starts.items, count = 0;
    for (int32_t z = 0; z < side; z++) {
        for (int32_t x = 0; x < side; x++) {
            const vxsi_block *block = vxsi_image_block(region->image, grid->region_shift, x, z);
            vxsi_column column = vxsi_block_column(region->image, block, x, z);
            *start++ = count;
            while (vxsi_column_bottom(&column) != VXSI_SKY) {
                vxsi_span span = vxsi_column_take(&column);
                span.traits &= ~((uint32_t)VXSI_CALM_MASK << VXSI_CALM_SHIFT);
                columns->spans.items[count++] = span;
            }
        }
    }
    *start = count;
    columns->spans.count = count;
    return VXS_OK;
}
