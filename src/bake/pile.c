#include "bake/pile.h"

#include <stdlib.h>

static void swap_spans(vxsi_pile *self) {
    const vxsi_spans spans = self->spans;
    self->spans = self->spare;
    self->spare = spans;
    self->spare.count = 0;
}

static int compare_spans(const void *first, const void *second) {
    const vxsi_span *a = first, *b = second;
    const int layers = (int)vxsi_traits_layer(a->traits) - (int)vxsi_traits_layer(b->traits);
    return layers ? layers : (a->bottom > b->bottom) - (a->bottom < b->bottom);
}

static uint32_t first_material(const vxsi_pile *self, uint32_t a, uint32_t b) {
    return self->first_material ? self->first_material(self->materials, a, b) : a < b ? a : b;
}

/// The traits of spans that merge, as the bake has them.
static uint32_t merge_traits(const vxsi_pile *self, const vxsi_span *first, const vxsi_span *end, int32_t top) {
    uint32_t material = VXSI_MATERIAL_LIMIT;
    int32_t top_slope = VXSI_SLOPE_MASK, flattest = VXSI_SLOPE_MASK;
    for (const vxsi_span *span = first; span < end; span++) {
        if (top - span->top <= self->cell_steps)
            flattest = vxsi_min(flattest, (int32_t)vxsi_traits_flattest_slope(span->traits));
        if (span->top < top)
            continue;
        const uint32_t own = vxsi_traits_material(span->traits);
        material = material == VXSI_MATERIAL_LIMIT ? own : first_material(self, material, own);
        top_slope = vxsi_min(top_slope, (int32_t)vxsi_traits_top_slope(span->traits));
    }
    return vxsi_traits_is_ground(first->traits) ? vxsi_traits_make(material, (uint32_t)top_slope, (uint32_t)flattest)
                                                : vxsi_traits_of_layer(material, vxsi_traits_layer(first->traits));
}

/// Sorts the spans by layer, and merges those of one layer that touch.
static void merge_layers(vxsi_pile *self) {
    vxsi_span *spans = self->spans.items, *kept = spans, *end = spans + self->spans.count;
    qsort(spans, self->spans.count, sizeof *spans, compare_spans);
    for (const vxsi_span *first = spans, *next = first; first < end; first = next) {
        vxsi_span whole = *first;
        const uint32_t layer = vxsi_traits_layer(whole.traits);
        for (; next < end && next->bottom <= whole.top && vxsi_traits_layer(next->traits) == layer; next++)
            whole.top = vxsi_max(whole.top, next->top);
        whole.traits = next == first + 1 ? whole.traits : merge_traits(self, first, next, whole.top);
        *kept++ = whole;
    }
    self->spans.count = (size_t)(kept - spans);
}

void vxsi_spans_lay_under(const vxsi_span *over, const vxsi_span *over_end, const vxsi_span *under,
                          const vxsi_span *under_end, vxsi_spans *out) {
    for (int32_t done = VXSI_ABYSS; over < over_end || under < under_end;) {
        const int32_t ceiling = over < over_end ? over->bottom : VXSI_SKY;
        if (under < under_end && under->top <= done) {
            under++;
        } else if (under < under_end && vxsi_max(under->bottom, done) < ceiling) {
            out->items[out->count++] =
                (vxsi_span){vxsi_max(under->bottom, done), vxsi_min(under->top, ceiling), under->traits};
            done = vxsi_min(under->top, ceiling);
        } else {
            done = over->top;
            out->items[out->count++] = *over++;
        }
    }
}

bool vxsi_pile_settle(vxsi_pile *self) {
    if (self->spans.count < 2)
        return true;
    merge_layers(self);
    for (uint32_t layer = VXS_LAYER_AIR_WALL; layer <= VXS_LAYER_WATER; layer *= 2) {
        const vxsi_span *spans = self->spans.items, *end = spans + self->spans.count, *under = spans;
        while (under < end && vxsi_traits_layer(under->traits) < layer)
            under++;
        const vxsi_span *rest = under;
        while (rest < end && vxsi_traits_layer(rest->traits) == layer)
            rest++;
        if (under == rest)
            continue;
        if (!vxsi_array_reserve(self->allocator, &self->spare, 2 * self->spans.count))
            return false;
        vxsi_spans_lay_under(spans, under, under, rest, &self->spare);
        while (rest < end)
            self->spare.items[self->spare.count++] = *rest++;
        swap_spans(self);
    }
    return true;
}

bool vxsi_pile_carve(vxsi_pile *self, const vxsi_span *hole, uint32_t count) {
    if (!vxsi_array_reserve(self->allocator, &self->spare, self->spans.count + count))
        return false;
    const vxsi_span *end = hole + count;
    const uint32_t layer = count ? vxsi_traits_layer(hole->traits) : 0;
    for (size_t index = 0; index < self->spans.count; index++) {
        vxsi_span span = self->spans.items[index];
        const uint32_t level = vxsi_traits_is_ground(span.traits)
                                   ? vxsi_traits_make(vxsi_traits_material(span.traits), 0, 0)
                                   : span.traits;
        while (hole < end && hole->top <= span.bottom)
            hole++;
        const bool is_cut = layer == VXSI_EVERY_LAYER || layer == vxsi_traits_layer(span.traits);
        for (const vxsi_span *cut = hole; is_cut && cut < end && cut->bottom < span.top; span.bottom = cut++->top)
            if (span.bottom < cut->bottom)
                self->spare.items[self->spare.count++] = (vxsi_span){span.bottom, cut->bottom, level};
        if (span.bottom < span.top)
            self->spare.items[self->spare.count++] = span;
    }
    swap_spans(self);
    return true;
}
