// Places in a region's padded array, and sets of them as bits.
// A place names a voxel; the point at its least corner; and, with an axis, its face at that end, or the edge from the
// middle of the voxel before to its own, which crosses that face. A point's cell joins the eight middles round it.
#ifndef VXSI_LATTICE_H
#define VXSI_LATTICE_H

#include "base/compiler.h"
#include "voxspan/mesh.h"

#include <string.h>

// Vectors pass only between inlined functions, so no calling convention is involved.
#pragma GCC diagnostic ignored "-Wpsabi"

enum {
    VXSI_PAD = (VXS_SMOOTH_SIDE - VXS_VOLUME_REGION) / 2,
    VXSI_ROW = VXS_SMOOTH_SIDE,
    VXSI_SLAB = VXSI_ROW * VXSI_ROW,
    VXSI_PLACES = VXSI_SLAB * VXSI_ROW,
    VXSI_PLACE_WORDS = VXSI_PLACES / 64,
    VXSI_SPARE_WORDS = 28, // A shift by a slab, a row and one, from the last vector.
};

/// The words before and after the places stay clear, so that shifts may read them.
typedef struct vxsi_places {
    uint64_t words[VXSI_SPARE_WORDS + VXSI_PLACE_WORDS + VXSI_SPARE_WORDS];
} vxsi_places;

typedef uint64_t vxsi_place_words __attribute__((vector_size(32), aligned(1), may_alias));

VXSI_INLINE int32_t vxsi_stride(int axis) {
    return axis == 0 ? 1 : axis == 1 ? VXSI_ROW : VXSI_SLAB;
}

/// The two strides across an axis, in the order that turns counter-clockwise seen from its high end.
VXSI_INLINE int32_t vxsi_stride_u(int axis) {
    return vxsi_stride((axis + 1) % 3);
}

VXSI_INLINE int32_t vxsi_stride_v(int axis) {
    return vxsi_stride((axis + 2) % 3);
}

VXSI_INLINE int32_t vxsi_place_of(int32_t x, int32_t y, int32_t z) {
    return x + VXSI_PAD + (y + VXSI_PAD) * VXSI_ROW + (z + VXSI_PAD) * VXSI_SLAB;
}

VXSI_INLINE void vxsi_place_split(int32_t place, int32_t at[3]) {
    at[0] = place % VXSI_ROW - VXSI_PAD;
    at[1] = place / VXSI_ROW % VXSI_ROW - VXSI_PAD;
    at[2] = place / VXSI_SLAB - VXSI_PAD;
}

/// One of the eight voxels round a point. Bits 0, 1 and 2 of `corner` are set for the greater x, y and z.
VXSI_INLINE int32_t vxsi_corner_place(int32_t point, int corner) {
    return point - (corner & 1 ? 0 : 1) - (corner & 2 ? 0 : VXSI_ROW) - (corner & 4 ? 0 : VXSI_SLAB);
}

/// A cell's edges are numbered by 4 × axis, plus 1 and 2 for the greater u and v. This is the corner at the lesser end.
VXSI_INLINE int vxsi_edge_corner(int edge) {
    const int axis = edge / 4;
    return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}

VXSI_INLINE int32_t vxsi_edge_place(int32_t point, int edge) {
    return vxsi_corner_place(point, vxsi_edge_corner(edge) | 1 << edge / 4);
}

VXSI_INLINE uint64_t vxsi_places_word(const vxsi_places *set, int32_t word) {
    return set->words[VXSI_SPARE_WORDS + word];
}

VXSI_INLINE bool vxsi_places_have(const vxsi_places *set, int32_t place) {
    return vxsi_places_word(set, place >> 6) >> (place & 63) & 1;
}

VXSI_INLINE void vxsi_places_put(vxsi_places *set, int32_t place, bool is_in) {
    uint64_t *word = &set->words[VXSI_SPARE_WORDS + (place >> 6)];
    *word = (*word & ~(UINT64_C(1) << (place & 63))) | (uint64_t)is_in << (place & 63);
}

/// The first place of the set at or after `place`, or else VXSI_PLACES.
VXSI_INLINE int32_t vxsi_places_next(const vxsi_places *set, int32_t place) {
    int32_t word = place >> 6;
    uint64_t bits = vxsi_places_word(set, word) & UINT64_MAX << (place & 63);
    while (!bits && ++word < VXSI_PLACE_WORDS)
        bits = vxsi_places_word(set, word);
    return bits ? word * 64 + __builtin_ctzll(bits) : VXSI_PLACES;
}

#define VXSI_EACH_PLACE(place, set)                                                                                    \
    for (int32_t place = vxsi_places_next(set, 0); (place) < VXSI_PLACES; (place) = vxsi_places_next(set, (place) + 1))

/// For each of the 256 places from word `word` on, whether the place `offset` further is in the set.
VXSI_INLINE vxsi_place_words vxsi_places_read(const vxsi_places *set, int32_t word, int32_t offset) {
    const uint8_t *first = (const uint8_t *)set->words + (8 * (VXSI_SPARE_WORDS + word) + (offset >> 3));
    const vxsi_place_words low = *(const vxsi_place_words *)first;
    if (offset % 8 == 0)
        return low;
    return low >> (offset & 7) | *(const vxsi_place_words *)(first + 1) << (-offset & 7);
}

VXSI_INLINE void vxsi_places_write(vxsi_places *set, int32_t word, vxsi_place_words bits) {
    *(vxsi_place_words *)&set->words[VXSI_SPARE_WORDS + word] = bits;
}

/// Likewise, whether the surface crosses each edge along `axis`.
VXSI_INLINE vxsi_place_words vxsi_places_crossed(const vxsi_places *solid, int32_t word, int axis) {
    return vxsi_places_read(solid, word, 0) ^ vxsi_places_read(solid, word, -vxsi_stride(axis));
}

/// Likewise, whether the set has a corner of each face across `axis`; with a `sense` of -1, a face at each point.
VXSI_INLINE vxsi_place_words vxsi_places_round(const vxsi_places *set, int32_t word, int axis, int32_t sense) {
    const int32_t u = sense * vxsi_stride_u(axis), v = sense * vxsi_stride_v(axis);
    return vxsi_places_read(set, word, 0) | vxsi_places_read(set, word, u) | vxsi_places_read(set, word, v) |
           vxsi_places_read(set, word, u + v);
}

/// Adds or removes the places from `first` to `last`, both included.
void vxsi_places_put_box(vxsi_places *set, const int32_t first[3], const int32_t last[3], bool is_in);

/// Makes the set of the solid voxels.
void vxsi_places_from_signs(vxsi_places *solid, const int8_t *densities, bool may_use_avx2);

#endif
