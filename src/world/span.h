// A span, and a region's columns in the plain form that bakes make and files are read into.
#ifndef VXSI_SPAN_H
#define VXSI_SPAN_H

#include "base/memory.h"

/// [bottom, top) in height steps.
typedef struct vxsi_span {
    int32_t bottom, top;
    uint32_t traits;
} vxsi_span;

// The fields of `traits`, from the lowest bit.
enum {
    VXSI_FLATTEST_SHIFT = 0,  // 7 bits: degrees.
    VXSI_TOP_SLOPE_SHIFT = 7, // 7 bits: degrees.
    VXSI_CALM_SHIFT = 14,     // 2 bits: see calm.h. Derived, so neither stored in files nor hashed.
    VXSI_LAYER_SHIFT = 16,    // 2 bits: the log2 of a vxs_layer.
    VXSI_MATERIAL_SHIFT = 18, // 14 bits.
    VXSI_SLOPE_MASK = 127,
    VXSI_CALM_MASK = 3,
    VXSI_MATERIAL_LIMIT = 1 << 14,
};

/// The fourth layer. A region that is not loaded reads as one span of it, from the lowest height to the highest.
enum { VXSI_LAYER_UNLOADED = 8 };

/// A height above, and one below, every span and every sum of a few heights.
enum { VXSI_SKY = 1 << 30, VXSI_ABYSS = -VXSI_SKY };

/// The traits of a span of ground.
VXSI_INLINE uint32_t vxsi_traits_make(uint32_t material, uint32_t top_slope, uint32_t flattest_slope) {
    return material << VXSI_MATERIAL_SHIFT | top_slope << VXSI_TOP_SLOPE_SHIFT | flattest_slope << VXSI_FLATTEST_SHIFT;
}

/// The traits of a span of any other layer. It is steeper than any agent's slope, so its top is never a floor.
VXSI_INLINE uint32_t vxsi_traits_of_layer(uint32_t material, uint32_t layer) {
    return vxsi_traits_make(material, VXSI_SLOPE_MASK, VXSI_SLOPE_MASK) | (uint32_t)__builtin_ctz(layer)
                                                                              << VXSI_LAYER_SHIFT;
}

VXSI_INLINE uint32_t vxsi_traits_flattest_slope(uint32_t traits) {
    return traits >> VXSI_FLATTEST_SHIFT & VXSI_SLOPE_MASK;
}

VXSI_INLINE uint32_t vxsi_traits_top_slope(uint32_t traits) {
    return traits >> VXSI_TOP_SLOPE_SHIFT & VXSI_SLOPE_MASK;
}

VXSI_INLINE uint32_t vxsi_traits_calm(uint32_t traits) {
    return traits >> VXSI_CALM_SHIFT & VXSI_CALM_MASK;
}

/// A vxs_layer.
VXSI_INLINE uint32_t vxsi_traits_layer(uint32_t traits) {
    return 1U << (traits >> VXSI_LAYER_SHIFT & 3);
}

VXSI_INLINE bool vxsi_traits_is_ground(uint32_t traits) {
    return !(traits & 3U << VXSI_LAYER_SHIFT);
}

VXSI_INLINE uint32_t vxsi_traits_material(uint32_t traits) {
    return traits >> VXSI_MATERIAL_SHIFT;
}

VXSI_INLINE uint32_t vxsi_traits_with_material(uint32_t traits, uint32_t material) {
    return (traits & ((1U << VXSI_MATERIAL_SHIFT) - 1)) | material << VXSI_MATERIAL_SHIFT;
}

// Water and air walls mostly rest on terrain, so their bottoms differ in every cell. Stored as their highest step and a
// mark, neighbours are alike again. The mark is in the bits of calm, which only ground has.
enum { VXSI_RESTS = 1 << VXSI_CALM_SHIFT };

/// How a span that is not ground is stored. `below` is the top of the span under it.
VXSI_INLINE vxsi_span vxsi_span_rest(vxsi_span span, int32_t below) {
    return span.bottom == below ? (vxsi_span){span.top - 1, span.top, span.traits | VXSI_RESTS} : span;
}

/// The reverse.
VXSI_INLINE vxsi_span vxsi_span_restore(vxsi_span stored, int32_t below) {
    return stored.traits & VXSI_RESTS ? (vxsi_span){below, stored.top, stored.traits ^ VXSI_RESTS} : stored;
}

/// The spans of column c = z * side + x are spans.items[starts.items[c]] up to [starts.items[c + 1]]: of all layers,
/// lowest first, not empty and not overlapping. Only spans of different layers touch. All zero is ready for
/// vxsi_columns_reset.
typedef struct vxsi_columns {
    VXSI_ARRAY(uint32_t) starts;
    VXSI_ARRAY(vxsi_span) spans;
    uint32_t shift; // The side is 1 << shift.
} vxsi_columns;

/// A column's first span, which is also the end of the column before.
VXSI_INLINE vxsi_span *vxsi_columns_at(const vxsi_columns *columns, size_t cell) {
    return columns->spans.items + columns->starts.items[cell];
}

/// The most spans in one region, so that offsets into its image fit 32 bits.
enum { VXSI_REGION_SPAN_LIMIT = 1 << 26 };

/// Leaves no spans, and side² + 1 starts for the caller to write. False if there is no memory.
static inline bool vxsi_columns_reset(const vxs_allocator *allocator, vxsi_columns *columns, uint32_t shift) {
    size_t starts = ((size_t)1 << 2 * shift) + 1;
    // With room for a span, even an empty column has an address.
    if (!vxsi_array_reserve(allocator, &columns->starts, starts) || !vxsi_array_reserve(allocator, &columns->spans, 1))
        return false;
    columns->starts.count = starts;
    columns->spans.count = 0;
    columns->shift = shift;
    return true;
}

static inline void vxsi_columns_release(const vxs_allocator *allocator, vxsi_columns *columns) {
    vxsi_release(allocator, columns->starts.items);
    vxsi_release(allocator, columns->spans.items);
}

#endif
