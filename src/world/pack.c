#include "world/pack.h"

#include "world/table.h"

enum {
    SPAN_WORDS = sizeof(vxsi_span) / sizeof(uint32_t),
    EMPTY_LIST = 0,
    THICKNESS_LIMIT = 1 << 23,
};

// The fields of a packed cell, from its lowest bit.
enum { LIST, TOP, THICKNESS, FLATTEST, TOP_SLOPE, OTHER_TRAITS, FIELDS };

/// A block's cells before packing. A cell without a span of its own has VXSI_SKY in all fields but LIST.
typedef struct block_fields {
    int32_t values[FIELDS][VXSI_BLOCK_CELLS];
    int32_t lowest[FIELDS];
    uint32_t bits[FIELDS];
    uint32_t cell_bits;
    int32_t bottom; // Of all its own spans; VXSI_SKY unless they have the same.
} block_fields;

void vxsi_packer_release(const vxs_allocator *allocator, vxsi_packer *packer) {
    vxsi_release(allocator, packer->blocks.items);
    vxsi_release(allocator, packer->lists.items);
    vxsi_release(allocator, packer->list_table.items);
    vxsi_release(allocator, packer->cells.items);
}

static bool reset_packer(const vxs_allocator *allocator, vxsi_packer *packer, const vxsi_columns *columns,
                         uint32_t filled) {
    size_t cells = columns->starts.count - 1, spans = columns->spans.count;
    // A block that overflows is gathered twice, so each column may bring two lists.
    size_t slots = (size_t)1 << vxsi_bit_width(2 * filled + filled / 2);
    packer->lists.count = packer->cells.count = packer->blocks.count = 0;
    if (!vxsi_array_reserve(allocator, &packer->blocks, cells / VXSI_BLOCK_CELLS) ||
        !vxsi_array_reserve(allocator, &packer->lists, 2 * (spans * SPAN_WORDS + cells) + SPAN_WORDS) ||
        !vxsi_array_reserve(allocator, &packer->list_table, slots) ||
        !vxsi_array_reserve(allocator, &packer->cells, cells * sizeof(uint64_t) + VXSI_IMAGE_PADDING))
        return false;
    packer->list_table.count = slots;
    memset(packer->list_table.items, 0, slots * sizeof(uint32_t));
    packer->lists.items[packer->lists.count++] = VXSI_SKY;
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
static uint32_t share_list(vxsi_packer *packer, const vxsi_span *first, const vxsi_span *end,
                           const vxsi_span *skipped) {
    uint32_t *pool = packer->lists.items, *list_end = pool + packer->lists.count;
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
        uint32_t *slot = &packer->list_table.items[index & (packer->list_table.count - 1)];
        if (*slot == EMPTY_LIST) {
            *slot = (uint32_t)packer->lists.count;
            packer->lists.count = (size_t)(list_end - pool);
            return *slot;
        }
        if (is_list_of(pool + *slot, first, end, skipped))
            return *slot;
    }
}

/// A sloping top is likely to be terrain, which few columns have in common.
VXSI_INLINE bool is_terrain(vxsi_span span) {
    return vxsi_traits_top_slope(span.traits) - 1 < VXSI_SLOPE_MAX - 1 && span.top - span.bottom < THICKNESS_LIMIT;
}

/// Gathering leaves an own span's bottom and traits in two of the fields; this unpacks them.
VXSI_INLINE void split_own_spans(block_fields *fields) {
    int32_t lowest = VXSI_SKY, highest = VXSI_ABYSS;
    for (uint32_t cell = 0; cell < VXSI_BLOCK_CELLS; cell++) {
        const int32_t bottom = fields->values[THICKNESS][cell];
        lowest = vxsi_min(lowest, bottom);
        highest = vxsi_max(highest, bottom == VXSI_SKY ? VXSI_ABYSS : bottom);
    }
    fields->bottom = lowest == highest ? lowest : VXSI_SKY;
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
VXSI_INLINE void gather_block(vxsi_packer *packer, const vxsi_columns *columns, uint32_t corner, bool own_spans,
                              block_fields *fields) {
    static const vxsi_span no_span = {VXSI_SKY, VXSI_SKY, 0};
    const vxsi_span *spans = columns->spans.items;
    const uint32_t *row = columns->starts.items + corner, *pool = packer->lists.items;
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
                    latest_list = share_list(packer, first, end, own);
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
    }
    uint32_t *bits = fields->bits;
    bits[THICKNESS] = fields->bottom == VXSI_SKY ? bits[THICKNESS] : 0;
    bits[FLATTEST] = bits[TOP_SLOPE] = bits[FLATTEST] > bits[TOP_SLOPE] ? bits[FLATTEST] : bits[TOP_SLOPE];
    fields->cell_bits = bits[LIST] + bits[TOP] + bits[THICKNESS] + 2 * bits[FLATTEST] + bits[OTHER_TRAITS];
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

/// Appends a block whose offsets count from the starts of the packer's arrays.
VXSI_INLINE void pack_block(vxsi_packer *packer, const vxsi_columns *columns, uint32_t corner) {
    if (is_empty_block(columns, corner)) {
        packer->blocks.items[packer->blocks.count++] = (vxsi_block){.cells = (uint32_t)packer->cells.count};
        return;
    }
    block_fields fields;
    for (bool own_spans = true;; own_spans = false) {
        gather_block(packer, columns, corner, own_spans, &fields);
        narrow_block(&fields);
        if (fields.cell_bits <= VXSI_CELL_BITS_LIMIT)
            break;
    }
    const int32_t thickness =
        fields.bottom == VXSI_SKY ? fields.lowest[THICKNESS] : ~(fields.lowest[TOP] - fields.bottom);
    packer->blocks.items[packer->blocks.count++] = (vxsi_block){
        .cells = (uint32_t)packer->cells.count,
        .list = (uint32_t)fields.lowest[LIST],
        .top = fields.lowest[TOP],
        .traits = (uint32_t)fields.lowest[OTHER_TRAITS] << VXSI_CALM_SHIFT |
                  vxsi_traits_make(0, (uint32_t)fields.lowest[TOP_SLOPE], (uint32_t)fields.lowest[FLATTEST]),
        .thickness = thickness * 256 + (int32_t)fields.bits[THICKNESS],
        .cell_bits = (uint8_t)fields.cell_bits,
        .list_bits = (uint8_t)fields.bits[LIST],
        .top_bits = (uint8_t)fields.bits[TOP],
        .slope_bits = (uint8_t)fields.bits[FLATTEST],
    };
    if (fields.cell_bits)
        pack_cells(&fields, packer->cells.items + packer->cells.count);
    packer->cells.count += fields.cell_bits * VXSI_BLOCK_CELLS / 8;
}

VXSI_INLINE void pack_blocks(vxsi_packer *packer, const vxsi_columns *columns) {
    uint32_t side = 1U << columns->shift;
    for (uint32_t z = 0; z < side; z += VXSI_BLOCK_SIDE)
        for (uint32_t x = 0; x < side; x += VXSI_BLOCK_SIDE)
            pack_block(packer, columns, z * side + x);
}

VXSI_AVX2 static void pack_blocks_avx2(vxsi_packer *packer, const vxsi_columns *columns) {
    pack_blocks(packer, columns);
}

bool vxsi_pack(const vxs_allocator *allocator, vxsi_packer *packer, const vxsi_columns *columns, uint32_t filled) {
    if (!reset_packer(allocator, packer, columns, filled))
        return false;
    if (vxsi_has_avx2())
        pack_blocks_avx2(packer, columns);
    else
        pack_blocks(packer, columns);
    return true;
}

static const int32_t LIST_END[] = {VXSI_SKY, VXSI_SKY}; // The first list comes after one too.

size_t vxsi_packed_bytes(const vxsi_packer *packer, const vxsi_bounds_words *bounds) {
    return packer->blocks.count * sizeof(vxsi_block) + bounds->count * sizeof(uint64_t) + sizeof LIST_END +
           packer->lists.count * sizeof(uint32_t) + packer->cells.count + VXSI_IMAGE_PADDING;
}

void vxsi_packed_write(vxsi_packer *packer, const vxsi_bounds_words *bounds, uint8_t *image) {
    const size_t bounds_at = packer->blocks.count * sizeof(vxsi_block);
    const size_t bounds_end = bounds_at + bounds->count * sizeof(uint64_t), lists_at = bounds_end + sizeof LIST_END;
    const size_t cells_at = lists_at + packer->lists.count * sizeof(uint32_t);
    for (size_t index = 0; index < packer->blocks.count; index++) {
        packer->blocks.items[index].list += (uint32_t)(lists_at / sizeof(uint32_t));
        packer->blocks.items[index].cells += (uint32_t)cells_at;
    }
    memcpy(image, packer->blocks.items, bounds_at);
    memcpy(image + bounds_at, bounds->items, bounds_end - bounds_at);
    memcpy(image + bounds_end, LIST_END, sizeof LIST_END);
    memcpy(image + lists_at, packer->lists.items, cells_at - lists_at);
    memcpy(image + cells_at, packer->cells.items, packer->cells.count);
    memset(image + cells_at + packer->cells.count, 0, VXSI_IMAGE_PADDING);
}
