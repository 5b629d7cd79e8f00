#include "nav/window.h"

void vxsi_window_release(const vxs_allocator *allocator, vxsi_window *window) {
    vxsi_release(allocator, window->pads.items);
    vxsi_release(allocator, window->starts.items);
    vxsi_release(allocator, window->queue.items);
}

/// Joins a new pad to the one among [first, end) that is level with it, if there is one.
VXSI_INLINE void join_level(const vxsi_walker *walker, vxsi_pad *pads, uint32_t pad, uint32_t way, uint32_t first,
                            uint32_t end) {
    for (uint32_t other = first; other < end; other++) {
        if (vxsi_floors_are_level(walker, pads[pad].gap, pads[other].gap)) {
            pads[pad].next[way] = other;
            pads[other].next[way ^ 2] = pad;
            return;
        }
    }
}

/// Lists the floors, and makes the level strides between them, which are nearly all.
static bool find_pads(vxsi_window *window, const vxs_graph *graph) {
    const int32_t first = -window->margin, end = VXSI_TILE_SIDE + window->margin;
    uint32_t *start = window->starts.items;
    window->pads.count = 0;
    for (int32_t z = first; z < end; z++) {
        for (int32_t x = first; x < end; x++, start++) {
            *start = (uint32_t)window->pads.count;
            vxsi_column column = vxsi_view_column(&graph->view, window->x + x, window->z + z);
            for (vxsi_gap gap; vxsi_column_take_floor(&graph->view, &graph->walker, &column, &gap);) {
                uint32_t pad = (uint32_t)window->pads.count;
                if (!vxsi_array_push(&graph->allocator, &window->pads,
                                     (vxsi_pad){.gap = gap,
                                                .next = {VXSI_NONE, VXSI_NONE, VXSI_NONE, VXSI_NONE},
                                                .rect = VXSI_NONE,
                                                .x = (int16_t)x,
                                                .z = (int16_t)z,
                                                .is_kept = (uint32_t)(x | z) < VXSI_TILE_SIDE}))
                    return false;
                if (x > first)
                    join_level(&graph->walker, window->pads.items, pad, VXSI_WEST, start[-1], start[0]);
                if (z > first)
                    join_level(&graph->walker, window->pads.items, pad, VXSI_NORTH, start[-window->side],
                               start[1 - window->side]);
            }
        }
    }
    *start = (uint32_t)window->pads.count;
    return true;
}

static bool is_within(int32_t x, int32_t z, int32_t margin) {
    return vxsi_min(x, z) >= -margin && vxsi_max(x, z) < VXSI_TILE_SIDE + margin;
}

static void make_stride(vxsi_window *window, const vxs_graph *graph, vxsi_pad *pad, uint32_t way) {
    int32_t x = pad->x + vxsi_way_x(way), z = pad->z + vxsi_way_z(way);
    pad->strides[way] = VXSI_EDGE;
    if (!is_within(x, z, window->margin))
        return;
    vxsi_floor from = {window->x + pad->x, window->z + pad->z, pad->gap}, to;
    pad->strides[way] = (uint8_t)vxsi_stride_along(&graph->view, &graph->walker, from, way, &to);
    if (pad->strides[way] > VXSI_FALLS)
        return;
    uint32_t next = *vxsi_window_cell(window, x, z);
    while (window->pads.items[next].gap.top != to.gap.top)
        next++;
    pad->next[way] = next;
}

/// Makes the strides that are not level. Says whether any meets a wall.
static bool find_other_strides(vxsi_window *window, const vxs_graph *graph) {
    bool has_walls = false;
    for (vxsi_pad *pad = window->pads.items; pad < window->pads.items + window->pads.count; pad++) {
        if (VXSI_LIKELY((pad->next[0] | pad->next[1] | pad->next[2] | pad->next[3]) != VXSI_NONE))
            continue;
        for (uint32_t way = 0; way < VXSI_WAYS; way++) {
            if (pad->next[way] == VXSI_NONE) {
                make_stride(window, graph, pad, way);
                has_walls |= pad->strides[way] == VXSI_WALL;
            }
        }
    }
    return has_walls;
}

VXSI_INLINE void extend_wall_run(const vxsi_pad *pads, vxsi_pad *pad, uint32_t way, int32_t reach) {
    uint8_t beyond = pad->strides[way] == VXSI_WALKS ? pads[pad->next[way]].wall_runs[way] : 0;
    pad->wall_runs[way] = pad->strides[way] == VXSI_WALL ? 1 : beyond && beyond < reach ? beyond + 1 : 0;
}

/// Lists the pads that may have a wall within reach, and finds their straight runs to walls.
static void find_wall_runs(vxsi_window *window, const vxsi_walker *walker) {
    vxsi_pad *pads = window->pads.items;
    uint32_t *restless = window->queue.items;
    size_t count = 0;
    for (uint32_t pad = 0; pad < window->pads.count; pad++) {
        restless[count] = pad;
        count += vxsi_traits_calm(pads[pad].gap.traits) < walker->calm;
    }
    window->queue.count = count;
    for (size_t index = 0; index < count; index++) {
        vxsi_pad *early = &pads[restless[index]], *late = &pads[restless[count - 1 - index]];
        extend_wall_run(pads, early, VXSI_WEST, walker->reach);
        extend_wall_run(pads, early, VXSI_NORTH, walker->reach);
        extend_wall_run(pads, late, VXSI_EAST, walker->reach);
        extend_wall_run(pads, late, VXSI_SOUTH, walker->reach);
    }
}

VXSI_INLINE void note_wall(vxsi_pad *pad, uint32_t way, uint32_t distance) {
    if (distance < pad->rooms[way]) {
        pad->rooms[way] = (uint16_t)distance;
        pad->is_tight = true;
    }
}

/// A wall that is met by walking one way and then turning is ahead, facing either.
static void measure_rooms(const vxsi_pad *pads, vxsi_pad *pad, const vxsi_walker *walker) {
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        pad->rooms[way] = (uint16_t)walker->clearance;
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        const vxsi_pad *at = pad;
        for (int32_t cells = 0;; cells++) {
            for (uint32_t turn = 1; turn < VXSI_WAYS; turn += 2) {
                if (at->wall_runs[way ^ turn]) {
                    uint32_t distance = vxsi_wall_distance(cells, at->wall_runs[way ^ turn]);
                    note_wall(pad, way, distance);
                    note_wall(pad, way ^ turn, distance);
                }
            }
            if (cells == walker->reach || at->strides[way] != VXSI_WALKS)
                break;
            at = &pads[at->next[way]];
        }
    }
}

static uint32_t room_ahead(const vxsi_walker *walker, const vxsi_pad *pad, uint32_t way) {
    return pad->is_tight ? pad->rooms[way] : walker->clearance;
}

/// Closes the steps into one tight pad that its walls forbid.
static void close_steps_into(vxsi_window *window, const vxsi_walker *walker, uint32_t tight) {
    vxsi_pad *pads = window->pads.items;
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        uint32_t after = pads[tight].rooms[way];
        int32_t x = pads[tight].x - vxsi_way_x(way), z = pads[tight].z - vxsi_way_z(way);
        if (after >= walker->clearance || !is_within(x, z, 1))
            continue;
        const uint32_t *range = vxsi_window_cell(window, x, z);
        for (vxsi_pad *from = pads + range[0]; from < pads + range[1]; from++)
            if (from->next[way] == tight && !vxsi_is_excused(walker, from->strides[way], from->wall_runs[way ^ 2] > 0,
                                                             room_ahead(walker, from, way), after))
                from->next[way] = VXSI_NONE;
    }
}

/// Whether a pad that is kept, or one in another tile, which may be, steps to this one.
static bool is_entered(const vxsi_window *window, uint32_t pad) {
    const vxsi_pad *pads = window->pads.items;
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        const uint32_t *range = vxsi_window_cell(window, pads[pad].x - vxsi_way_x(way), pads[pad].z - vxsi_way_z(way));
        for (const vxsi_pad *from = pads + range[0]; from < pads + range[1]; from++)
            if (from->next[way] == pad && (from->is_kept || !vxsi_pad_is_in_tile(from)))
                return true;
    }
    return false;
}

/// Keeps those of the tight pads in the queue that a body can get to, so that no step leaves the graph.
static void keep_entered_pads(vxsi_window *window) {
    vxsi_pad *pads = window->pads.items;
    uint32_t *stack = window->queue.items;
    size_t count = 0;
    for (size_t index = 0; index < window->queue.count; index++) {
        uint32_t pad = stack[index];
        if (vxsi_pad_is_in_tile(&pads[pad]) && is_entered(window, pad)) {
            pads[pad].is_kept = true;
            stack[count++] = pad;
        }
    }
    while (count) {
        const vxsi_pad *pad = &pads[stack[--count]];
        for (uint32_t way = 0; way < VXSI_WAYS; way++) {
            uint32_t next = pad->next[way];
            if (next != VXSI_NONE && !pads[next].is_kept && vxsi_pad_is_in_tile(&pads[next])) {
                pads[next].is_kept = true;
                stack[count++] = next;
            }
        }
    }
}

static void keep_clear_of_walls(vxsi_window *window, const vxsi_walker *walker) {
    vxsi_pad *pads = window->pads.items;
    uint32_t *queue = window->queue.items;
    find_wall_runs(window, walker);
    size_t tight = 0;
    for (size_t index = 0; index < window->queue.count; index++) {
        vxsi_pad *pad = &pads[queue[index]];
        if (is_within(pad->x, pad->z, 1))
            measure_rooms(pads, pad, walker);
        if (pad->is_tight) {
            pad->is_kept = false;
            queue[tight++] = queue[index];
        }
    }
    window->queue.count = tight;
    for (size_t index = 0; index < tight; index++)
        close_steps_into(window, walker, queue[index]);
    keep_entered_pads(window);
}

bool vxsi_window_fill(vxsi_window *window, const vxs_graph *graph, int32_t tile_x, int32_t tile_z) {
    window->x = tile_x * VXSI_TILE_SIDE;
    window->z = tile_z * VXSI_TILE_SIDE;
    window->margin = graph->walker.reach + 1;
    window->side = VXSI_TILE_SIDE + 2 * window->margin;
    window->queue.count = 0;
    if (!vxsi_array_reserve(&graph->allocator, &window->starts, (size_t)window->side * (size_t)window->side + 1) ||
        !find_pads(window, graph) || !vxsi_array_reserve(&graph->allocator, &window->queue, window->pads.count))
        return false;
    if (window->pads.count && find_other_strides(window, graph) && graph->walker.reach > 0)
        keep_clear_of_walls(window, &graph->walker);
    return true;
}
