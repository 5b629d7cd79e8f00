// It has what a careful programmer would give it: dense arrays that are never cleared, the exact distance through open
// space as its estimate, whole costs so that equal routes tie, and ties broken toward the goal.
#include "peers/voxel_astar.h"

#include <math.h>
#include <stdlib.h>

#include "harness/support.h"
#include "peers/heap.h"

enum { MOVES = 27, STAY = 13, AXIS_BITS = 10, AXIS_MASK = (1 << AXIS_BITS) - 1 };

/// Of a move along none, one, two and three axes.
static const uint32_t move_costs[] = {0, 100000, 141421, 173205};

typedef struct voxel_node {
    uint32_t cost;
    uint16_t search; // The latest to reach it.
    uint8_t move;    // That led here.
    bool is_closed;
} voxel_node;

typedef struct move {
    int by[3];
    ptrdiff_t offset;
    uint32_t cost;
    uint32_t needs; // A bit for each neighbour that must be open.
} move;

struct voxel_astar {
    const voxel_map *map;
    voxel_node *nodes;
    peer_heap heap;
    uint16_t search;
    move moves[MOVES];
};

voxel_astar *voxel_astar_create(const voxel_map *map) {
    voxel_astar *self = allocate(1, sizeof *self);
    self->map = map;
    self->nodes = allocate(voxel_count(map), sizeof *self->nodes);
    for (size_t index = 0; index < voxel_count(map); index++)
        self->nodes[index].move = STAY; // So that no search waits for the system to supply a page.
    for (int index = 0; index < MOVES; index++) {
        move *step = &self->moves[index];
        const int x = index % 3 - 1, y = index / 3 % 3 - 1, z = index / 9 - 1;
        *step = (move){{x, y, z}, .cost = move_costs[abs(x) + abs(y) + abs(z)]};
        step->offset = (ptrdiff_t)voxel_index(map, step->by) - (ptrdiff_t)voxel_index(map, (int[]){0, 0, 0});
        for (int part = 0; part < 8; part++)
            step->needs |= 1U << (STAY + (part & 1) * x + (part >> 1 & 1) * 3 * y + (part >> 2) * 9 * z);
    }
    return self;
}

void voxel_astar_destroy(voxel_astar *search) {
    free(search->nodes);
    free(search->heap.entries);
    free(search);
}

static inline void push(voxel_astar *self, const int *at, const int *to, uint32_t cost) {
    const int x = abs(at[0] - to[0]), y = abs(at[1] - to[1]), z = abs(at[2] - to[2]);
    const int wider = x > y ? x : y, narrower = x > y ? y : x;
    const int most = wider > z ? wider : z, least = narrower < z ? narrower : z, middle = x + y + z - most - least;
    const uint32_t ahead = move_costs[3] * (uint32_t)least + move_costs[2] * (uint32_t)(middle - least) +
                           move_costs[1] * (uint32_t)(most - middle);
    peer_heap_push(&self->heap, cost, ahead, (uint32_t)(at[0] | at[1] << AXIS_BITS | at[2] << 2 * AXIS_BITS));
}

static void expand(voxel_astar *self, const int *at, size_t index, const int *to) {
    uint32_t solid = 0;
    for (int side = 0; side < MOVES; side++)
        solid |= (uint32_t)(self->map->is_solid + index)[self->moves[side].offset] << side;
    const uint32_t cost = self->nodes[index].cost;
    for (int side = 0; side < MOVES; side++) {
        const move *step = &self->moves[side];
        voxel_node *next = self->nodes + index + step->offset;
        if (solid & step->needs || (next->search == self->search && next->cost <= cost + step->cost))
            continue;
        *next = (voxel_node){cost + step->cost, self->search, (uint8_t)side, false};
        push(self, (int[]){at[0] + step->by[0], at[1] + step->by[1], at[2] + step->by[2]}, to, next->cost);
    }
}

static double trace(const voxel_astar *self, const voxel_node *node) {
    double length = 0;
    for (; node->move != STAY; node -= self->moves[node->move].offset)
        length += self->moves[node->move].cost;
    return length / move_costs[1];
}

double voxel_astar_find(voxel_astar *search, const int from[3], const int to[3]) {
    if (++search->search == 0) {
        free(search->nodes);
        search->nodes = allocate(voxel_count(search->map), sizeof *search->nodes);
        search->search = 1;
    }
    search->nodes[voxel_index(search->map, from)] = (voxel_node){0, search->search, STAY, false};
    const size_t goal = voxel_index(search->map, to);
    search->heap.count = 0;
    for (bool is_first = true; is_first || search->heap.count; is_first = false) {
        peer_heap_reserve(&search->heap, MOVES);
        if (is_first)
            push(search, from, to, 0);
        const uint32_t voxel = peer_heap_pop(&search->heap);
        const int at[] = {(int)(voxel & AXIS_MASK), (int)(voxel >> AXIS_BITS & AXIS_MASK),
                          (int)(voxel >> 2 * AXIS_BITS)};
        const size_t index = voxel_index(search->map, at);
        if (index == goal)
            return trace(search, &search->nodes[goal]);
        if (!search->nodes[index].is_closed) {
            search->nodes[index].is_closed = true;
            expand(search, at, index, to);
        }
    }
    return INFINITY;
}
