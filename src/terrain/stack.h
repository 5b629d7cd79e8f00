// The voxels of a rectangle of columns, layer upon layer. So 36 layers of 36 × 36 columns are a mesher's dense array.
#ifndef VXSI_STACK_H
#define VXSI_STACK_H

#include "terrain/globe.h"

#include <stddef.h>

enum {
    VXSI_AREA_SIDE_MOST = 66,
    VXSI_AREA_COLUMNS_MOST = 36 * 36,
    VXSI_STACK_FIRST = -16, ///< There is room for the layers from this one
    VXSI_STACK_END = 336,   ///< up to this, at any level,
    VXSI_STACK_SPARE = 64,  ///< and for so many bytes more.
};

/// Columns of one level. The first is (u, v), and they run along u first.
typedef struct vxsi_area {
    uint32_t face, level;
    int32_t u, v, width, depth;
} vxsi_area;

/// Layer n of a level has the voxels from n × 2^level metres up.
typedef struct vxsi_stack {
    int8_t *densities; ///< At layer 0, with a byte for each column. As a `vxs_voxel`'s, in voxels of the level.
    uint8_t *blocks;   ///< Likewise: the material of a solid voxel that is a cube, else 0. Only level 0 has any.
    int32_t columns;
    /// Only the layers from `low` up to `high` are written. All below has VXS_DENSITY_MAX, and all above its negative.
    int32_t low, high;
    bool has_blocks; ///< Else `blocks` is not written.
} vxsi_stack;

/// The room that a stack of so many columns needs.
#define VXSI_STACK_BYTES(columns) (2 * ((size_t)(columns) * (VXSI_STACK_END - VXSI_STACK_FIRST) + VXSI_STACK_SPARE))

/// No layer of it is written yet.
vxsi_stack vxsi_stack_make(uint8_t *room, int32_t columns);

/// Writes what it lacks of the layers from `low` up to `high`.
void vxsi_stack_extend(vxsi_stack *stack, int32_t low, int32_t high);

/// Writes its blocks, as none, unless it has some.
void vxsi_stack_allow_blocks(vxsi_stack *stack);

VXSI_INLINE ptrdiff_t vxsi_stack_index(const vxsi_stack *stack, int32_t layer, int32_t column) {
    return (ptrdiff_t)layer * stack->columns + column;
}

/// Of any layer.
VXSI_INLINE int8_t vxsi_stack_density(const vxsi_stack *stack, int32_t layer, int32_t column) {
    if (layer < stack->low || layer >= stack->high)
        return layer < stack->low ? VXS_DENSITY_MAX : -VXS_DENSITY_MAX;
    return stack->densities[vxsi_stack_index(stack, layer, column)];
}

/// Metres from layer 0 to the highest ground in a column.
double vxsi_stack_top(const vxsi_stack *stack, uint32_t level, int32_t column);

/// The direction of the middle of one of an area's columns.
VXSI_INLINE vxs_point vxsi_area_direction(const vxsi_globe *globe, const vxsi_area *area, int32_t u, int32_t v) {
    const vxsi_face_point middle = {area->face, 2 * (area->u + u) + 1, 2 * (area->v + v) + 1};
    return vxsi_face_point_direction(middle, 2 * (globe->side >> area->level));
}

#endif
