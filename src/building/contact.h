// Whether a piece overlaps or touches what is round it. A failure stays in the builder.
#ifndef VXSI_CONTACT_H
#define VXSI_CONTACT_H

#include "building/land.h"

/// The height up to which a piece may lie in the land.
VXSI_INLINE int32_t vxsi_piece_waterline(const vxsi_grid *grid, const vxsi_figure *piece) {
    const double steps =
        __builtin_fmin(piece->type->def.sink * grid->steps + 0.5, piece->span.top - piece->span.bottom);
    return piece->span.bottom + (int32_t)steps;
}

/// A piece's socket in the world, with the grid's axes.
VXSI_INLINE vxs_point vxsi_socket_place(const vxsi_socket *socket, vxs_point at, int32_t sine, int32_t cosine) {
    const vxs_point way = vxsi_point_turn(socket->at, sine, cosine);
    return (vxs_point){at.x + way.x, at.y + way.y, at.z + way.z};
}

// overlap.c

bool vxsi_overlaps_land(vxs_builder *builder, const vxsi_figure *piece);

/// `other` is any solid object.
bool vxsi_overlaps_object(vxs_builder *builder, const vxsi_figure *piece, const vxsi_figure *other);

/// Whether one of the builder's bodies is in it.
bool vxsi_overlaps_body(const vxs_builder *builder, const vxsi_figure *piece);

// touch.c

/// Touching is coming within a height step, in one cell or two that share a side or a corner. Only ground counts.
bool vxsi_touches_land(vxs_builder *builder, const vxsi_figure *piece);
bool vxsi_touches_object(const vxsi_figure *piece, const vxsi_figure *other);

#endif
