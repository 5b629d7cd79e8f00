#include "terrain/crumb.h"

/// Voxels that hang together, as places in their stack.
typedef struct piece {
    int32_t voxels[VXSI_CRUMB_VOXELS], count;
    bool is_cut; ///< It reaches a side of the area.
} piece;

static bool has(const piece *found, int32_t voxel) {
    for (int32_t index = found->count - 1; index >= 0; index--)
        if (found->voxels[index] == voxel)
            return true;
    return false;
}

/// Gathers the piece that holds a voxel. False if it is too large for a crumb, or has a voxel before `earliest`.
static bool gather(const vxsi_area *area, const vxsi_stack *stack, int32_t first, int32_t earliest, piece *found) {
    const int32_t columns = stack->columns, bottom = stack->low * columns, top = stack->high * columns;
    int32_t least[2] = {INT32_MAX, INT32_MAX}, most[2] = {0, 0};
    found->voxels[0] = first, found->count = 1, found->is_cut = false;
    for (int32_t done = 0; done < found->count; done++) {
        const int32_t voxel = found->voxels[done], column = (voxel - bottom) % columns;
        const int32_t at[2] = {column % area->width, column / area->width};
        for (int axis = 0; axis < 2; axis++) {
            least[axis] = vxsi_min(least[axis], at[axis]), most[axis] = vxsi_max(most[axis], at[axis]);
            if (most[axis] - least[axis] >= VXSI_CRUMB_WIDTH)
                return false;
        }
        const int32_t steps[6] = {-1, 1, -area->width, area->width, -columns, columns};
        const bool is_open[6] = {at[0] > 0, at[0] + 1 < area->width, at[1] > 0, at[1] + 1 < area->depth, true, true};
        for (int way = 0; way < 6; way++) {
            const int32_t next = voxel + steps[way];
            found->is_cut |= !is_open[way];
            if (!is_open[way] || next >= top || (next >= bottom && stack->densities[next] <= 0) || has(found, next))
                continue;
            if (next < earliest || found->count == VXSI_CRUMB_VOXELS)
                return false;
            found->voxels[found->count++] = next;
        }
    }
    return true;
}

typedef struct sweep {
    const vxsi_area *area;
    int32_t side;
    vxsi_stack *stack;
    vxsi_crumb_source *source;
    void *user;
} sweep;

static bool is_crumb_in_full(const sweep *work, int32_t layer, int32_t column) {
    const vxsi_area *area = work->area;
    const int32_t u = area->u + column % area->width, v = area->v + column / area->width;
    vxsi_area round = {area->face, area->level, vxsi_max(u - VXSI_CRUMB_WIDTH, 0), vxsi_max(v - VXSI_CRUMB_WIDTH, 0), 0,
                       0};
    round.width = vxsi_min(u + VXSI_CRUMB_WIDTH + 1, work->side) - round.u;
    round.depth = vxsi_min(v + VXSI_CRUMB_WIDTH + 1, work->side) - round.v;
    const vxsi_stack stack = work->source(work->user, &round);
    const int32_t first = layer * stack.columns + (v - round.v) * round.width + u - round.u;
    piece whole;
    return gather(&round, &stack, first, stack.low * stack.columns, &whole) && !whole.is_cut;
}

/// A piece is tried once, from its first voxel.
static void try_voxel(const sweep *work, int32_t layer, int32_t column) {
    vxsi_stack *stack = work->stack;
    const int32_t first = layer * stack->columns + column;
    piece found;
    if (!gather(work->area, stack, first, first, &found) || (found.is_cut && !is_crumb_in_full(work, layer, column)))
        return;
    for (const int32_t *voxel = found.voxels; voxel < found.voxels + found.count; voxel++) {
        stack->densities[*voxel] = (int8_t)-stack->densities[*voxel];
        if (stack->has_blocks)
            stack->blocks[*voxel] = 0;
    }
}

enum { STRETCH = 48 };

static bool hangs_anywhere(const int8_t *over, const int8_t *under) {
    uint8_t found = 0;
    for (int32_t column = 0; column < STRETCH; column++)
        found |= (over[column] > 0) & (under[column] <= 0);
    return found;
}

void vxsi_crumbs_sweep(const vxsi_area *area, int32_t side, vxsi_stack *stack, vxsi_crumb_source *source, void *user) {
    const sweep work = {area, side, stack, source, user};
    for (int32_t layer = stack->low + 1; layer < stack->high; layer++) {
        const int8_t *over = stack->densities + vxsi_stack_index(stack, layer, 0), *under = over - stack->columns;
        for (int32_t first = 0; first < stack->columns; first += STRETCH) {
            const int32_t end = vxsi_min(first + STRETCH, stack->columns);
            if (end - first == STRETCH && !hangs_anywhere(over + first, under + first))
                continue;
            for (int32_t column = first; column < end; column++)
                if (over[column] > 0 && under[column] <= 0)
                    try_voxel(&work, layer, column);
        }
    }
}
