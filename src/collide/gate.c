#include "collide/gate.h"

#include "collide/rule.h"

/// Cells along a row from `x`, which may lie outside it, to the nearest of `cells`, which has some.
static int32_t cells_to_nearest(uint32_t cells, int32_t x) {
    const uint32_t west = x < 0 ? 0 : cells & UINT32_MAX >> (31 - vxsi_min(x, 31)), east = cells & ~west;
    return vxsi_min(west ? x - (31 - __builtin_clz(west)) : INT16_MAX, east ? __builtin_ctz(east) - x : INT16_MAX);
}

vxsi_gate_depth vxsi_gate_part_depth(const vxsi_walker *walker, const vxsi_change *tile, const vxsi_volume *gate,
                                     vxsi_stance at) {
    const int32_t x = at.x - tile->x * VXSI_TILE_SIDE, z = at.z - tile->z * VXSI_TILE_SIDE;
    if (at.feet >= gate->top || at.feet + walker->height <= gate->bottom)
        return VXSI_OUT_OF_GATE;
    uint32_t nearest = UINT32_MAX;
    for (int32_t row = vxsi_max(z - walker->reach, 0); row <= vxsi_min(z + walker->reach, VXSI_TILE_SIDE - 1); row++) {
        if (!gate->rows[row])
            continue;
        const uint32_t distance = vxsi_wall_distance(cells_to_nearest(gate->rows[row], x), __builtin_abs(row - z));
        nearest = distance < nearest ? distance : nearest;
    }
    if (nearest == 0)
        return VXSI_IN_GATE;
    return nearest < walker->clearance ? VXSI_NEAR_GATE : VXSI_OUT_OF_GATE;
}

/// The tiles that a gate may be in, if a body is near it.
static vxsi_extent tiles_round(const vxsi_walker *walker, vxsi_stance at) {
    return (vxsi_extent){(at.x - walker->reach) >> VXSI_TILE_SHIFT, (at.z - walker->reach) >> VXSI_TILE_SHIFT,
                         (at.x + walker->reach) >> VXSI_TILE_SHIFT, (at.z + walker->reach) >> VXSI_TILE_SHIFT};
}

static bool is_as_deep(const vxsi_view *view, const vxsi_walker *walker, vxsi_stance at, uint32_t slot,
                       vxsi_gate_depth depth) {
    const vxsi_extent tiles = tiles_round(walker, at);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_change *tile = vxsi_table_find(&view->overlay->tiles.table, x, z);
            for (uint32_t index = 0; tile && index < tile->gate_count; index++)
                if (tile->gates[index].slot == slot &&
                    vxsi_gate_part_depth(walker, tile, &tile->gates[index], at) >= depth)
                    return true;
        }
    }
    return false;
}

bool vxsi_gates_allow(const vxsi_view *view, const vxsi_walker *walker, vxsi_stance from, vxsi_stance to) {
    const vxsi_extent tiles = tiles_round(walker, to);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_change *tile = vxsi_table_find(&view->overlay->tiles.table, x, z);
            for (uint32_t index = 0; tile && index < tile->gate_count; index++) {
                const vxsi_volume *gate = &tile->gates[index];
                if (!vxsi_gate_is_shut(view, gate->slot))
                    continue;
                const vxsi_gate_depth depth = vxsi_gate_part_depth(walker, tile, gate, to);
                if (depth && !is_as_deep(view, walker, from, gate->slot, depth))
                    return false;
            }
        }
    }
    return true;
}

bool vxsi_gates_are_clear(const vxsi_view *view, const vxsi_walker *walker, vxsi_stance at) {
    const vxsi_stance aloft = {at.x, at.z, VXSI_SKY};
    return vxsi_gates_allow(view, walker, aloft, at);
}
