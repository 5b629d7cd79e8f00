// The movement rule, applied to every floor of a few tiles at once. A window is those tiles and as wide a margin as
// their walls can matter in. What it finds for a tile does not depend on which others it holds.
//
// The nth floors of the columns of a block of 8 x 8 cells make a patch, and any set of a patch's floors is one word.
#ifndef VXSI_WINDOW_H
#define VXSI_WINDOW_H

#include "nav/block.h"
#include "nav/graph.h"

/// Patch 0 has no floors, and stands in for any that is missing.
typedef struct vxsi_patch {
    int32_t tops[VXSI_BLOCK_CELLS]; // VXSI_SKY where there is no floor.
    union {
        int32_t ceilings[VXSI_BLOCK_CELLS]; // Until the window is filled.
        uint32_t rects[VXSI_BLOCK_CELLS];   // Once it is covered.
    };
    uint32_t traits[VXSI_BLOCK_CELLS];
} vxsi_patch;

/// What is known of a patch's floors.
typedef struct vxsi_marks {
    vxsi_cells floors;
    vxsi_cells kept; // Clear of walls, or open to a step from a floor that is kept, or may be by another tile.
    vxsi_cells unsettled[VXSI_WAYS]; // That stride is yet to be made. Once all are, those that meet a wall.
    vxsi_cells on_sheet, reached;    // For the cover; empty between sheets.
    uint32_t stack, layer;
} vxsi_marks;

/// A block's patches, from the lowest layer.
typedef struct vxsi_stack {
    vxsi_cells within; // The window.
    int32_t x, z;      // Its first cell.
    uint32_t first, layers;
} vxsi_stack;

/// The strides one way from a patch that end in one layer.
typedef struct vxsi_link {
    vxsi_cells open; // Once the window is filled, only the steps that the whole rule allows.
    union {
        vxsi_cells walks;   // Until the window is filled.
        vxsi_cells two_way; // Afterwards.
    };
    uint32_t from, near, far; // Patches: that layer's are `near` in the same block, and `far` in the next.
    uint32_t layer;
    uint32_t more; // The next link from the same patch; 0 after the last.
} vxsi_link;

/// Floors that are alike in all the gates and zones so far.
typedef struct vxsi_floor_class {
    uint32_t cut;      // The latest to split it,
    uint32_t parts[2]; // into these; 0 until there is one.
} vxsi_floor_class;

/// All zero is ready.
typedef struct vxsi_window {
    VXSI_ARRAY(vxsi_stack) stacks; // Row by row, with a ring of empty ones round them.
    VXSI_ARRAY(vxsi_patch) patches;
    VXSI_ARRAY(vxsi_marks) marks;           // By patch.
    VXSI_ARRAY(vxsi_link) links[VXSI_WAYS]; // First, by patch, those that stay in their layer.
    VXSI_ARRAY(vxsi_cells) boards;          // Scratch for the walls.
    VXSI_ARRAY(uint32_t) sheet;             // Scratch for the cover.
    VXSI_ARRAY(vxsi_floor_class) classes;   // Empty until a cut is made.
    uint32_t cut;
    vxsi_extent cells;     // Of the tiles.
    uint32_t sheet_traits; // The bits of `traits` in which all floors of a sheet agree.
    int32_t pitch;         // Stacks in a row.
} vxsi_window;

/// Finds the steps out of, and into, every floor of the tiles that `cells` is made of. False if there is no memory.
bool vxsi_window_fill(vxsi_window *window, const vxs_graph *graph, vxsi_extent cells);

/// Less than a fill, for any box of cells: it only leaves as `kept` the floors that vxsi_has_room. Of the graph it
/// reads the view, the walker and the allocator.
bool vxsi_window_find_room(vxsi_window *window, const vxs_graph *graph, vxsi_extent cells);

void vxsi_window_release(const vxs_allocator *allocator, vxsi_window *window);

// classes.c: setting floors of a filled window apart, so that no sheet mixes them. False if there is no memory.

/// Says which of two parts a floor goes to, counted from 1; or 0, if it stays.
typedef uint32_t vxsi_cutter(const void *data, vxsi_stance at);

/// Asks about each floor in `cells`.
bool vxsi_window_cut(const vxs_allocator *allocator, vxsi_window *window, vxsi_extent cells, vxsi_cutter *choose,
                     const void *data);

/// Cuts along the edges of zones and of deep water, where a route's cost may change.
bool vxsi_window_cut_by_cost(vxsi_window *window, const vxs_graph *graph);

// The first and last stages of a fill. False if there is no memory.

bool vxsi_patches_read(vxsi_window *window, const vxs_graph *graph);
bool vxsi_walls_keep_clear(vxsi_window *window, const vxs_graph *graph, bool closes_steps);

VXSI_INLINE const vxsi_stack *vxsi_stack_at(const vxsi_window *window, int32_t x, int32_t z) {
    const vxsi_stack *first = window->stacks.items;
    return first + ((z - first->z) >> VXSI_BLOCK_SHIFT) * window->pitch + ((x - first->x) >> VXSI_BLOCK_SHIFT);
}

VXSI_INLINE const vxsi_stack *vxsi_stack_ahead(const vxsi_window *window, const vxsi_stack *stack, uint32_t way) {
    return stack + vxsi_way_x(way) + vxsi_way_z(way) * window->pitch;
}

VXSI_INLINE uint32_t vxsi_stack_patch(const vxsi_stack *stack, uint32_t layer) {
    return layer < stack->layers ? stack->first + layer : 0;
}

/// Whether a step along `way` out of a block also leaves its tile.
VXSI_INLINE bool vxsi_stack_ends_tile(const vxsi_stack *stack, uint32_t way) {
    return (((way & 1 ? stack->z : stack->x) + (way < VXSI_WEST ? VXSI_BLOCK_SIDE : 0)) & (VXSI_TILE_SIDE - 1)) == 0;
}

/// The lowest patch whose top in `cell` is at least `top`. There must be one.
VXSI_INLINE uint32_t vxsi_stack_find(const vxsi_window *window, const vxsi_stack *stack, uint32_t cell, int32_t top) {
    uint32_t patch = stack->first;
    while (window->patches.items[patch].tops[cell] < top)
        patch++;
    return patch;
}

#endif
