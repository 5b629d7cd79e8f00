// Nothing that is read is trusted: sums wrap until they are checked, and memory is taken only for spans that are there.
#include "world/codec.h"

enum { LEAST_SPAN_BYTES = 5, LAYERS = 3, LAYER_BITS = VXSI_MATERIAL_SHIFT - VXSI_LAYER_SHIFT };

/// A span as it was read.
typedef struct span_fields {
    uint32_t bottom, top, flattest, top_slope, substance;
} span_fields;

typedef struct column_reader {
    const vxs_allocator *allocator;
    vxsi_coder *coder;
    vxsi_source *lists, *substances;
    const uint8_t *kinds;
    vxsi_expected expected;
    vxsi_list latest;
    uint32_t all_traits; // The bits of those of every listed span.
} column_reader;

/// False if a field is out of range.
VXSI_INLINE bool make_span(span_fields fields, uint32_t materials, vxsi_span *span) {
    *span = (vxsi_span){(int32_t)fields.bottom, (int32_t)fields.top,
                        fields.substance << VXSI_LAYER_SHIFT | vxsi_traits_make(0, fields.top_slope, fields.flattest)};
    return span->bottom >= -VXSI_HEIGHT_LIMIT && span->bottom < span->top && span->top <= VXSI_HEIGHT_LIMIT &&
           fields.flattest <= fields.top_slope && fields.top_slope <= VXSI_SLOPE_MAX &&
           fields.substance % (1 << LAYER_BITS) < LAYERS && fields.substance >> LAYER_BITS < materials;
}

/// Whether one span may be the next over another.
VXSI_INLINE bool may_stack(vxsi_span below, vxsi_span above) {
    return below.top < above.bottom ||
           (below.top == above.bottom && vxsi_traits_layer(below.traits) != vxsi_traits_layer(above.traits));
}

static vxs_status read_list(column_reader *self, vxsi_list model) {
    vxsi_coder *coder = self->coder;
    vxsi_list list = {(uint32_t)coder->pool.count, vxsi_take_count(self->lists)};
    if (list.count == 0 || list.count > self->lists->left / LEAST_SPAN_BYTES)
        return VXS_CORRUPT;
    if (!vxsi_array_reserve(self->allocator, &coder->pool, coder->pool.count + list.count))
        return VXS_NO_MEMORY;
    for (uint32_t rank = 0; rank < list.count; rank++) {
        vxsi_span guess = vxsi_coder_guess(coder, model, list, rank), *span = &coder->pool.items[coder->pool.count++];
        span_fields fields;
        fields.bottom = (uint32_t)guess.bottom + vxsi_take_change(self->lists);
        fields.top = (uint32_t)guess.top + vxsi_take_change(self->lists);
        fields.flattest = vxsi_traits_flattest_slope(guess.traits) + vxsi_take_change(self->lists);
        fields.top_slope = vxsi_traits_top_slope(guess.traits) + vxsi_take_change(self->lists);
        fields.substance = vxsi_traits_substance(guess.traits) + vxsi_take_change(self->lists);
        if (!make_span(fields, self->expected.materials, span) || (rank && !may_stack(span[-1], *span)))
            return VXS_CORRUPT;
        self->all_traits |= span->traits;
    }
    self->latest = list;
    return VXS_OK;
}

/// Finds each cell's list, and checks that the region has as many spans as it claims.
static vxs_status read_lists(column_reader *self, size_t terrain_spans) {
    vxsi_coder *coder = self->coder;
    const uint8_t *kind = self->kinds;
    uint64_t listed = 0, terrain = 0;
    for (uint32_t z = 0; z < coder->side; z++) {
        for (size_t place = vxsi_coder_place(coder, 0, z), end = place + coder->side; place < end; place++, kind++) {
            uint32_t origin = *kind & VXSI_KIND_LIST_MASK, rest = *kind - origin;
            if (rest != 0 && (rest & ~(uint32_t)VXSI_KIND_NEW_SUBSTANCE) != VXSI_KIND_TERRAIN)
                return VXS_CORRUPT;
            terrain += rest != 0;
            if (origin == VXSI_LIST_NONE)
                continue;
            vxsi_list list = vxsi_coder_model(coder, place, origin, self->latest);
            if (origin >= VXSI_LIST_FROM_NORTH) {
                vxs_status status = read_list(self, list);
                if (status != VXS_OK)
                    return status;
                list = self->latest;
            }
            coder->lists.items[place] = list;
            listed += list.count;
        }
    }
    bool adds_up = terrain == terrain_spans && listed + terrain == self->expected.spans;
    return adds_up && vxsi_source_is_spent(self->lists) ? VXS_OK : VXS_CORRUPT;
}

/// Moves the last span of a column down to its rank. False if it does not fit there.
VXSI_INLINE bool sink_last_span(vxsi_span *spans, uint32_t last) {
    const vxsi_span terrain = spans[last];
    uint32_t rank = last;
    for (; rank > 0 && may_stack(terrain, spans[rank - 1]); rank--)
        spans[rank] = spans[rank - 1];
    spans[rank] = terrain;
    return rank == 0 || may_stack(spans[rank - 1], terrain);
}

static bool join_columns(const column_reader *self, vxsi_columns *columns) {
    const vxsi_coder coder = *self->coder;
    const uint8_t *kind = self->kinds;
    vxsi_span *spans = columns->spans.items;
    uint32_t *start = columns->starts.items, count = 0, substance = 0;
    for (uint32_t z = 0; z < coder.side; z++) {
        for (size_t place = vxsi_coder_place(&coder, 0, z), end = place + coder.side; place < end; place++, kind++) {
            const vxsi_list list = coder.lists.items[place];
            *start++ = count;
            for (uint32_t rank = 0; rank < list.count; rank++)
                spans[count++] = coder.pool.items[list.first + rank];
            if (!(*kind & VXSI_KIND_TERRAIN))
                continue;
            if (*kind & VXSI_KIND_NEW_SUBSTANCE)
                substance = vxsi_take_count(self->substances);
            span_fields fields = {vxsi_coder_plane(&coder, VXSI_TERRAIN_BOTTOM)[place],
                                  vxsi_coder_plane(&coder, VXSI_TERRAIN_TOP)[place],
                                  vxsi_coder_plane(&coder, VXSI_TERRAIN_FLATTEST)[place],
                                  vxsi_coder_plane(&coder, VXSI_TERRAIN_TOP_SLOPE)[place], substance};
            if (!make_span(fields, self->expected.materials, &spans[count]) ||
                !vxsi_traits_is_ground(spans[count].traits) ||
                (list.count && !sink_last_span(spans + count - list.count, list.count)))
                return false;
            count++;
        }
    }
    columns->spans.count = *start = count;
    return true;
}

/// Undoes vxsi_span_for_list. False unless that could have given `span`.
static bool restore_span(vxsi_span *span, const vxsi_span *below) {
    const uint32_t rests = vxsi_traits_top_slope(span->traits), layer = vxsi_traits_layer(span->traits);
    if (rests > 1 || vxsi_traits_flattest_slope(span->traits))
        return false;
    span->traits = vxsi_traits_of_layer(vxsi_traits_material(span->traits), layer);
    if (!rests)
        return !below || below->top < span->bottom;
    if (!below || span->bottom != span->top - 1)
        return false;
    span->bottom = below->top;
    return may_stack(*below, *span);
}

static bool restore_layers(vxsi_columns *columns) {
    const uint32_t *starts = columns->starts.items;
    vxsi_span *spans = columns->spans.items;
    for (size_t cell = 0; cell + 1 < columns->starts.count; cell++)
        for (uint32_t index = starts[cell]; index < starts[cell + 1]; index++)
            if (!vxsi_traits_is_ground(spans[index].traits) &&
                !restore_span(&spans[index], index > starts[cell] ? &spans[index - 1] : NULL))
                return false;
    return true;
}

vxs_status vxsi_columns_read(const vxs_allocator *allocator, vxsi_coder *coder, vxsi_source streams[VXSI_STREAMS],
                             vxsi_expected expected, vxsi_columns *columns) {
    const vxsi_source kinds = streams[VXSI_STREAM_KINDS], codes = streams[VXSI_STREAM_CODES];
    if (kinds.left != (size_t)1 << 2 * expected.shift)
        return VXS_CORRUPT;
    if (!vxsi_coder_reset(allocator, coder, expected.shift))
        return VXS_NO_MEMORY;
    column_reader self = {
        allocator, coder, &streams[VXSI_STREAM_LISTS], &streams[VXSI_STREAM_SUBSTANCES], kinds.next, expected,
        {0, 0},    0};
    vxs_status status = read_lists(&self, codes.left);
    if (status != VXS_OK)
        return status;
    if (codes.left)
        vxsi_terrain_read(coder, kinds.next, codes.next, &streams[VXSI_STREAM_ESCAPES]);
    if (!vxsi_source_is_spent(&streams[VXSI_STREAM_ESCAPES]))
        return VXS_CORRUPT;
    if (!vxsi_columns_reset(allocator, columns, expected.shift) ||
        !vxsi_array_reserve(allocator, &columns->spans, expected.spans))
        return VXS_NO_MEMORY;
    if (!join_columns(&self, columns) || !vxsi_source_is_spent(self.substances))
        return VXS_CORRUPT;
    return vxsi_traits_is_ground(self.all_traits) || restore_layers(columns) ? VXS_OK : VXS_CORRUPT;
}
