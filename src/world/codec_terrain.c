// Each of terrain's four fields is guessed from the cells round it, and the four misses share one byte, since a
// Huffman code spends a bit or more on every symbol. One walk serves writing and reading, so their guesses agree.
#include "world/codec.h"

enum { MISS_BITS = 2, ESCAPE = 3 }; // The other values of a miss stand for -1, 0 and 1.
enum { SOLID_DEPTH = 16 };          // Height steps.

/// One half is set: the walk writes if it has a sink.
typedef struct terrain_streams {
    uint8_t *written_codes;
    vxsi_sink *sink;
    const uint8_t *codes;
    vxsi_source *source;
} terrain_streams;

bool vxsi_coder_reset(const vxs_allocator *allocator, vxsi_coder *coder, uint32_t shift) {
    coder->side = 1U << shift;
    coder->stride = coder->side + 2;
    coder->pool.count = 0;
    size_t places = (size_t)coder->stride * coder->stride;
    if (!vxsi_array_reserve(allocator, &coder->planes, places * VXSI_TERRAIN_PLANES) ||
        !vxsi_array_reserve(allocator, &coder->lists, places))
        return false;
    memset(coder->planes.items, 0, places * VXSI_TERRAIN_PLANES * sizeof *coder->planes.items);
    memset(coder->lists.items, 0, places * sizeof *coder->lists.items);
    return true;
}

void vxsi_coder_release(const vxs_allocator *allocator, vxsi_coder *coder) {
    vxsi_release(allocator, coder->planes.items);
    vxsi_release(allocator, coder->lists.items);
    vxsi_release(allocator, coder->pool.items);
}

/// Codes one field of terrain span number `span`, and returns its value. `known` counts only in writing.
VXSI_INLINE uint32_t code_field(terrain_streams streams, bool writing, size_t span, int plane, uint32_t guess,
                                uint32_t known) {
    if (writing) {
        uint32_t miss = known - guess + 1;
        if (VXSI_UNLIKELY(miss >= ESCAPE)) {
            vxsi_put_change(streams.sink, known - guess);
            miss = ESCAPE;
        }
        streams.written_codes[span] |= (uint8_t)(miss << plane * MISS_BITS);
        return known;
    }
    uint32_t miss = streams.codes[span] >> plane * MISS_BITS & ESCAPE;
    return guess + (VXSI_UNLIKELY(miss == ESCAPE) ? vxsi_take_change(streams.source) : miss - 1);
}

VXSI_INLINE uint32_t median(uint32_t a, uint32_t b, uint32_t c) {
    int32_t least = vxsi_min((int32_t)a, (int32_t)b), most = vxsi_max((int32_t)a, (int32_t)b);
    return (uint32_t)vxsi_min(vxsi_max((int32_t)c, least), most);
}

/// The plane through three neighbours, kept between those round it: it follows an edge that runs either way.
VXSI_INLINE uint32_t guess_slope(uint32_t west, const uint32_t *north) {
    return median(west, north[1], median(west, north[0], west + north[0] - north[-1]));
}

/// The plane through three neighbours. Where the ground is smooth, three more even out their rounding.
VXSI_INLINE uint32_t guess_top(const uint32_t *here, uint32_t west, const uint8_t *kind, ptrdiff_t x, ptrdiff_t z,
                               ptrdiff_t side) {
    const uint32_t *north = here - (side + 2), *far_north = z > 0 ? north - (side + 2) : north;
    const uint32_t plane = west + north[0] - north[-1];
    if (VXSI_LIKELY(x > 1 && z > 1 && x + 1 < side)) {
        int32_t lift = (int32_t)(north[1] - 2 * north[0] + 3 * north[-1] - here[-2] - far_north[0]) / 3;
        return plane + (uint32_t)(lift >= -2 && lift <= 2 ? lift : 0);
    }
    if (z == 0 && x > 1 && (kind[0] & kind[-1] & kind[-2] & VXSI_KIND_TERRAIN))
        return 2 * west - here[-2];
    if (x == 0 && z > 1 && (kind[0] & kind[-side] & kind[-2 * side] & VXSI_KIND_TERRAIN))
        return 2 * north[0] - far_north[0];
    return plane;
}

/// A cell without terrain takes its guesses, so that they carry on across a wall.
VXSI_INLINE void code_surface(const vxsi_coder *coder, const uint8_t *kinds, terrain_streams streams, bool writing) {
    const ptrdiff_t side = coder->side, stride = coder->stride;
    size_t span = 0;
    for (uint32_t z = 0; z < coder->side; z++, kinds += side) {
        uint32_t *tops = vxsi_coder_plane(coder, VXSI_TERRAIN_TOP) + vxsi_coder_place(coder, 0, z);
        uint32_t *flats = vxsi_coder_plane(coder, VXSI_TERRAIN_FLATTEST) + vxsi_coder_place(coder, 0, z);
        uint32_t *slopes = vxsi_coder_plane(coder, VXSI_TERRAIN_TOP_SLOPE) + vxsi_coder_place(coder, 0, z);
        uint32_t top = 0, flat = 0, slope = 0;
        for (ptrdiff_t x = 0; x < side; x++) {
            top = guess_top(tops + x, top, kinds + x, x, (ptrdiff_t)z, side);
            flat = guess_slope(flat, flats + x - stride);
            slope = flat;
            if (kinds[x] & VXSI_KIND_TERRAIN) {
                top = code_field(streams, writing, span, VXSI_TERRAIN_TOP, top, tops[x]);
                flat = code_field(streams, writing, span, VXSI_TERRAIN_FLATTEST, flat, flats[x]);
                slope = code_field(streams, writing, span, VXSI_TERRAIN_TOP_SLOPE, flat, slopes[x]);
                span++;
            }
            tops[x] = top;
            flats[x] = flat;
            slopes[x] = slope;
        }
    }
}

/// Carries the tops straight on into the border.
static void extend_tops(const vxsi_coder *coder) {
    const size_t side = coder->side, stride = coder->stride;
    uint32_t *tops = vxsi_coder_plane(coder, VXSI_TERRAIN_TOP);
    for (uint32_t *row = tops + stride; row <= tops + side * stride; row += stride) {
        row[0] = 2 * row[1] - row[2];
        row[side + 1] = 2 * row[side] - row[side - 1];
    }
    for (uint32_t *column = tops; column < tops + stride; column++) {
        column[0] = 2 * column[stride] - column[2 * stride];
        column[(side + 1) * stride] = 2 * column[side * stride] - column[(side - 1) * stride];
    }
}

/// A sheet's lowest corner in a cell is its highest in the next cell diagonally downhill. Solid terrain shows itself
/// by two equal bottoms in a row that lie well below that.
VXSI_INLINE void code_bottoms(const vxsi_coder *coder, const uint8_t *kinds, terrain_streams streams, bool writing) {
    const ptrdiff_t side = coder->side, stride = coder->stride;
    size_t span = 0;
    uint32_t latest = 0;
    bool is_solid = false;
    for (uint32_t z = 0; z < coder->side; z++, kinds += side) {
        const int32_t *tops = (int32_t *)vxsi_coder_plane(coder, VXSI_TERRAIN_TOP) + vxsi_coder_place(coder, 0, z);
        uint32_t *bottoms = vxsi_coder_plane(coder, VXSI_TERRAIN_BOTTOM) + vxsi_coder_place(coder, 0, z);
        for (ptrdiff_t x = 0; x < side; x++) {
            if (!(kinds[x] & VXSI_KIND_TERRAIN))
                continue;
            int32_t north = vxsi_min(tops[x - stride - 1], tops[x - stride + 1]);
            int32_t south = vxsi_min(tops[x + stride - 1], tops[x + stride + 1]);
            uint32_t guess = (uint32_t)vxsi_min(vxsi_min(north, south), tops[x]) - 1;
            bottoms[x] =
                code_field(streams, writing, span++, VXSI_TERRAIN_BOTTOM, is_solid ? latest : guess, bottoms[x]);
            is_solid = (bottoms[x] == latest) & ((int32_t)(guess - latest) > SOLID_DEPTH);
            latest = bottoms[x];
        }
    }
}

VXSI_INLINE void code_terrain(const vxsi_coder *coder, const uint8_t *kinds, terrain_streams streams, bool writing) {
    code_surface(coder, kinds, streams, writing);
    extend_tops(coder);
    code_bottoms(coder, kinds, streams, writing);
}

void vxsi_terrain_write(vxsi_coder *coder, const uint8_t *kinds, uint8_t *codes, vxsi_sink *escapes) {
    code_terrain(coder, kinds, (terrain_streams){.written_codes = codes, .sink = escapes}, true);
}

void vxsi_terrain_read(vxsi_coder *coder, const uint8_t *kinds, const uint8_t *codes, vxsi_source *escapes) {
    code_terrain(coder, kinds, (terrain_streams){.codes = codes, .source = escapes}, false);
}
