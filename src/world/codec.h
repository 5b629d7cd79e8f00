// A region's columns as five streams of bytes that compress well. docs/format.md specifies them.
//
// A column is at most one span of terrain, which differs a little in every cell and is predicted from its neighbours,
// and a list of other spans, which is most often that of a neighbour.
#ifndef VXSI_CODEC_H
#define VXSI_CODEC_H

#include "world/bytes.h"
#include "world/grid.h"
#include "world/span.h"

enum {
    VXSI_STREAM_KINDS,
    VXSI_STREAM_CODES,
    VXSI_STREAM_ESCAPES,
    VXSI_STREAM_SUBSTANCES,
    VXSI_STREAM_LISTS,
    VXSI_STREAMS
};

// A cell's kind says where its list comes from, and whether it has terrain.
enum {
    VXSI_LIST_NONE,
    VXSI_LIST_AS_NORTH,
    VXSI_LIST_AS_WEST,
    VXSI_LIST_AS_NORTH_EAST,
    VXSI_LIST_AS_NORTH_WEST,
    VXSI_LIST_FROM_NORTH,
    VXSI_LIST_FROM_WEST,
    VXSI_LIST_FROM_LATEST,
    VXSI_KIND_LIST_MASK = 7,
    VXSI_KIND_TERRAIN = 8,
    VXSI_KIND_NEW_SUBSTANCE = 16, // The terrain's layer and material are not those of the terrain before.
};

enum { VXSI_TERRAIN_TOP, VXSI_TERRAIN_FLATTEST, VXSI_TERRAIN_TOP_SLOPE, VXSI_TERRAIN_BOTTOM, VXSI_TERRAIN_PLANES };

/// Spans in a coder's pool.
typedef struct vxsi_list {
    uint32_t first, count;
} vxsi_list;

/// One worker's scratch memory, reused from region to region. All zero is ready.
typedef struct vxsi_coder {
    uint32_t side, stride;       // The planes and `lists` have a border of one cell, so their rows are two longer.
    VXSI_ARRAY(uint32_t) planes; // The terrain's fields.
    VXSI_ARRAY(vxsi_list) lists; // By cell.
    VXSI_ARRAY(vxsi_span) pool;
} vxsi_coder;

/// Clears the planes and lists. False if there is no memory.
bool vxsi_coder_reset(const vxs_allocator *allocator, vxsi_coder *coder, uint32_t shift);
void vxsi_coder_release(const vxs_allocator *allocator, vxsi_coder *coder);

/// Where a cell lies in a plane, and in `lists`.
VXSI_INLINE size_t vxsi_coder_place(const vxsi_coder *coder, uint32_t x, uint32_t z) {
    return (size_t)(z + 1) * coder->stride + x + 1;
}

VXSI_INLINE uint32_t *vxsi_coder_plane(const vxsi_coder *coder, int plane) {
    return coder->planes.items + (size_t)plane * coder->stride * coder->stride;
}

/// The list that the cell at `place` copies, or changes. `latest` is the last one that was spelt out.
VXSI_INLINE vxsi_list vxsi_coder_model(const vxsi_coder *coder, size_t place, uint32_t origin, vxsi_list latest) {
    const vxsi_list *here = coder->lists.items + place, *north = here - coder->stride;
    switch (origin) {
    case VXSI_LIST_AS_NORTH:
    case VXSI_LIST_FROM_NORTH:
        return north[0];
    case VXSI_LIST_AS_WEST:
    case VXSI_LIST_FROM_WEST:
        return here[-1];
    case VXSI_LIST_AS_NORTH_EAST:
        return north[1];
    case VXSI_LIST_AS_NORTH_WEST:
        return north[-1];
    case VXSI_LIST_FROM_LATEST:
        return latest;
    default:
        return (vxsi_list){0, 0};
    }
}

/// What span `rank` of `list` is coded against: the span of that rank in `from`, else the one below it in `list`.
VXSI_INLINE vxsi_span vxsi_coder_guess(const vxsi_coder *coder, vxsi_list from, vxsi_list list, uint32_t rank) {
    if (rank < from.count)
        return coder->pool.items[from.first + rank];
    return rank ? coder->pool.items[list.first + rank - 1] : (vxsi_span){0, 0, 0};
}

/// A span's layer and material as one number.
VXSI_INLINE uint32_t vxsi_traits_substance(uint32_t traits) {
    return traits >> VXSI_LAYER_SHIFT;
}

/// A span that is not ground, as a list holds it. It has no slopes, so a top slope of 1 says that it rests on the span
/// under it, whose top is `below`; see vxsi_span_rest.
VXSI_INLINE vxsi_span vxsi_span_for_list(vxsi_span span, int32_t below) {
    const vxsi_span stored = vxsi_span_rest(span, below);
    return (vxsi_span){stored.bottom, stored.top,
                       vxsi_traits_substance(span.traits) << VXSI_LAYER_SHIFT |
                           vxsi_traits_make(0, (stored.traits & VXSI_RESTS) != 0, 0)};
}

/// From the planes to the code of each cell that has terrain, with escapes for what a code cannot hold, and back.
void vxsi_terrain_write(vxsi_coder *coder, const uint8_t *kinds, uint8_t *codes, vxsi_sink *escapes);
void vxsi_terrain_read(vxsi_coder *coder, const uint8_t *kinds, const uint8_t *codes, vxsi_source *escapes);

/// Replaces what `streams` hold. False if there is no memory.
bool vxsi_columns_write(const vxs_allocator *allocator, vxsi_coder *coder, const vxsi_columns *columns,
                        vxsi_sink streams[VXSI_STREAMS]);

/// What a region's streams must come to.
typedef struct vxsi_expected {
    uint32_t shift, spans, materials;
} vxsi_expected;

/// Fails with VXS_NO_MEMORY, or with VXS_CORRUPT unless the streams hold exactly such columns as a bake could make.
vxs_status vxsi_columns_read(const vxs_allocator *allocator, vxsi_coder *coder, vxsi_source streams[VXSI_STREAMS],
                             vxsi_expected expected, vxsi_columns *columns);

#endif
