// It has what a careful programmer would give it: dense arrays that are never cleared, each tile's moves worked out
// ahead, the octile distance as its estimate, whole costs so that equal routes tie, and ties broken toward the goal.
#include "peers/grid_astar.h"

#include <math.h>
#include <stdlib.h>

#include "harness/support.h"
#include "peers/heap.h"

enum { MOVES = 8, STRAIGHT = 100000, DIAGONAL = 141421 };

static const int move_x[MOVES] = {1, -1, 0, 0, 1, 1, -1, -1}, move_z[MOVES] = {0, 0, 1, -1, 1, -1, 1, -1};

typedef struct grid_node {
    uint32_t cost;
    uint16_t search; // The latest to reach it.
    uint8_t move : 7, is_closed : 1;
    uint8_t moves; // A bit for each that is open.
} grid_node;

struct grid_astar {
    grid_node *nodes;
    size_t tiles;
    int width;
    peer_heap heap;
    uint16_t search;
};

grid_astar *grid_astar_create(const grid_map *map) {
    grid_astar *self = allocate(1, sizeof *self);
    self->width = map->width;
    self->tiles = (size_t)map->width * map->height;
    self->nodes = allocate(self->tiles, sizeof *self->nodes);
    for (int tile = 0; tile < map->width * map->height; tile++) {
        const int x = tile % map->width, z = tile / map->width;
        for (int move = 0; move < MOVES; move++)
            self->nodes[tile].moves |=
                (grid_map_is_open(map, x + move_x[move], z + move_z[move]) &&
                 grid_map_is_open(map, x + move_x[move], z) && grid_map_is_open(map, x, z + move_z[move]))
                << move;
    }
    return self;
}

void grid_astar_destroy(grid_astar *search) {
    free(search->nodes);
    free(search->heap.entries);
    free(search);
}

static inline void reach(grid_astar *self, int x, int z, const int *to, uint32_t cost, int move) {
    grid_node *node = &self->nodes[z * self->width + x];
    if (node->search == self->search && node->cost <= cost)
        return;
    *node = (grid_node){cost, self->search, (uint8_t)move & 127, 0, node->moves};
    const uint32_t wide = (uint32_t)abs(x - to[0]), deep = (uint32_t)abs(z - to[1]);
    const uint32_t ahead = STRAIGHT * (wide + deep) - (2 * STRAIGHT - DIAGONAL) * (wide < deep ? wide : deep);
    peer_heap_push(&self->heap, cost, ahead, (uint32_t)(z << 16 | x));
}

static double trace(const grid_astar *self, const grid_node *node) {
    double length = 0;
    for (; node->move != MOVES; node -= move_z[node->move] * self->width + move_x[node->move])
        length += node->move < 4 ? 1 : sqrt(2);
    return length;
}

double grid_astar_find(grid_astar *search, const int from[2], const int to[2]) {
    for (size_t tile = 0; search->search == UINT16_MAX && tile < search->tiles; tile++)
        search->nodes[tile].search = 0;
    search->search = (uint16_t)(search->search % UINT16_MAX + 1);
    search->heap.count = 0;
    peer_heap_reserve(&search->heap, 1);
    for (reach(search, from[0], from[1], to, 0, MOVES); search->heap.count;) {
        const uint32_t place = peer_heap_pop(&search->heap);
        const int x = (int)(place & UINT16_MAX), z = (int)(place >> 16);
        grid_node *node = &search->nodes[z * search->width + x];
        if (x == to[0] && z == to[1])
            return trace(search, node);
        if (node->is_closed)
            continue;
        node->is_closed = 1;
        peer_heap_reserve(&search->heap, MOVES);
        for (unsigned moves = node->moves; moves; moves &= moves - 1) {
            const int move = __builtin_ctz(moves);
            reach(search, x + move_x[move], z + move_z[move], to, node->cost + (move < 4 ? STRAIGHT : DIAGONAL), move);
        }
    }
    return INFINITY;
}
