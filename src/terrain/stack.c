#include "terrain/stack.h"

#include <string.h>

vxsi_stack vxsi_stack_make(uint8_t *room, int32_t columns) {
    uint8_t *layer_zero = room + (ptrdiff_t)-VXSI_STACK_FIRST * columns;
    return (vxsi_stack){(int8_t *)layer_zero, layer_zero + VXSI_STACK_BYTES(columns) / 2, columns, 0, 0, false};
}

static void fill_layers(vxsi_stack *stack, int32_t low, int32_t high, int8_t density) {
    const size_t bytes = (size_t)vxsi_stack_index(stack, high - low, 0);
    memset(stack->densities + vxsi_stack_index(stack, low, 0), density, bytes);
    if (stack->has_blocks)
        memset(stack->blocks + vxsi_stack_index(stack, low, 0), 0, bytes);
}

void vxsi_stack_extend(vxsi_stack *stack, int32_t low, int32_t high) {
    if (low < stack->low) {
        fill_layers(stack, low, stack->low, VXS_DENSITY_MAX);
        stack->low = low;
    }
    if (high > stack->high) {
        fill_layers(stack, stack->high, high, -VXS_DENSITY_MAX);
        stack->high = high;
    }
}

void vxsi_stack_allow_blocks(vxsi_stack *stack) {
    if (!stack->has_blocks)
        memset(stack->blocks + vxsi_stack_index(stack, stack->low, 0), 0,
               (size_t)vxsi_stack_index(stack, stack->high - stack->low, 0));
    stack->has_blocks = true;
}

double vxsi_stack_top(const vxsi_stack *stack, uint32_t level, int32_t column) {
    int32_t layer = stack->high - 1;
    while (vxsi_stack_density(stack, layer, column) <= 0)
        layer--;
    const double solid = vxsi_stack_density(stack, layer, column), air = vxsi_stack_density(stack, layer + 1, column);
    return (layer + 0.5 + solid / (solid - air)) * (1 << level);
}
