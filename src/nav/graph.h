// One agent's graph: rectangles that cover its floors exactly, and portals for the steps between them.
#ifndef VXSI_GRAPH_H
#define VXSI_GRAPH_H

#include "collide/profile.h"
#include "voxspan/path.h"
#include "world/world.h"

#define VXSI_NONE UINT32_MAX

/// Floors of one material within one tile, one to a cell, between which every step is open both ways.
/// Pairs are indexed by axis: x, then z.
typedef struct vxsi_rect {
    int32_t corner[2];
    int32_t low, high;     // In each of its cells, no other floor has a top in this range.
    uint32_t first_portal; // Once it is finished, counted from its own address; see vxsi_rect_portals.
    uint32_t sheet;
    uint8_t size[2];
    uint8_t portals;
    uint8_t main_portals; // Those that lead to no sliver. They come first.
    uint32_t depth;       // Not 0 for a sliver: within so many cells lies a way to a rectangle that is none.
} vxsi_rect;

/// What a route that turns round the end of a portal goes round.
typedef enum vxsi_corner {
    VXSI_IN_OPEN,
    VXSI_AT_SLIVER,
    VXSI_AT_WALL,
    VXSI_AT_BORDER, // Between two costs, or at a shore. Only waypoints have it.
} vxsi_corner;

/// A run of open steps out of one side of a rectangle, into one other.
typedef struct vxsi_portal {
    uint32_t to;
    uint8_t way;
    uint8_t offset, length; // Cells along that side.
    bool two_way : 1;
    uint8_t corners : 4; // A vxsi_corner for its lower end, and one above that for the other. Set by vxsi_corners_mark.
    bool is_gated : 1;   // It leads near a gate, which may refuse it.
} vxsi_portal;

/// All the portals from one sheet to another. Sheets and joins are a coarse graph, which says what can be reached.
typedef struct vxsi_join {
    uint32_t from, to;
    int8_t x, z; // From the one's tile to the other's.
    bool two_way, is_gated;
} vxsi_join;

typedef VXSI_ARRAY(vxsi_join) vxsi_joins;

typedef struct vxsi_tile {
    int32_t x, z; // In tiles.
    uint32_t first_rect, rects;
    uint32_t first_join, joins; // Those that leave its sheets, in the order of `from`.
} vxsi_tile;

enum {
    VXSI_MOST_PORTALS = VXSI_WAYS * VXSI_TILE_SIDE, // Of one rectangle.
    VXSI_PORTAL_PADDING = 4,                        // So many may be read from any rectangle's first.
    VXSI_LANDMARKS = 8,
};

typedef struct vxsi_landmarks {
    int16_t distances[VXSI_LANDMARKS]; // To a rectangle's centre, in the graph's landmark units.
} vxsi_landmarks;

/// How far a jump can go at most. All zero for an agent that makes none.
typedef struct vxsi_leap {
    int32_t reach;    // Cells.
    int32_t up, down; // Steps.
} vxsi_leap;

/// A search, and an edit, work on a copy that they turn to an instance: a lens.
struct vxs_graph {
    vxsi_view view;
    const struct vxsi_mends *mends; // NULL but in a lens on an instance that has changed some tile.
    vxsi_walker walker;
    vxs_allocator allocator;
    vxsi_table tile_table; // To a vxsi_tile.
    vxsi_tile *tiles;      // Only those with rectangles.
    vxsi_rect *rects;      // The portals follow them, in the same block.
    uint32_t *boxes;       // Tile by tile: the places of its rectangles, from vxsi_box_pack, for a quick scan.
    uint32_t *rect_of_box;
    vxsi_landmarks *landmarks; // By main rectangle.
    float landmark_unit;       // Cells.
    uint32_t main_count;       // The rectangles that are no slivers. They come first.
    vxsi_join *joins;
    uint32_t *components; // By sheet. One is shared by all that two-way portals join.
    uint32_t *first_exit; // By component, and one more: its range in `exits`.
    uint32_t *exits;      // The components that one-way portals lead to.
    uint32_t tile_count, rect_count, portal_count, sheet_count, join_count, component_count;
    const vxsi_link_set *links; // The world's; NULL if it has none.
    vxs_profile profile;        // Only for the two below.
    vxsi_leap leap;
    int32_t float_depth; // Steps; 0 unless it swims.
    bool has_deep_water;
    uint32_t jump_count;
    vxsi_map jumps;         // From a tile to a vxsi_jump_list.
    vxsi_region *shores;    // By the world's region: a swimmer's copy, if it needs one.
    vxsi_table shore_table; // Which the view then reads.
    uint64_t memory_bytes;
    const vxs_world *world; // Held.
    vxsi_count count;
};

/// Each hold is ended by a vxsi_graph_release.
VXSI_INLINE const vxs_graph *vxsi_graph_hold(const vxs_graph *graph) {
    vxsi_count_hold(&graph->count);
    return graph;
}

VXSI_INLINE void vxsi_graph_release(const vxs_graph *graph) {
    vxs_graph_destroy((vxs_graph *)graph);
}

/// Wherever a finished rectangle lies, in a graph or in a mend, its portals lie further on in the same block.
VXSI_INLINE const vxsi_portal *vxsi_rect_portals(const vxsi_rect *rect) {
    return (const vxsi_portal *)rect + rect->first_portal;
}

/// Cells round a tile whose spans can change its rectangles: the steps into it start two out, and look for walls.
VXSI_INLINE int32_t vxsi_graph_margin(const vxs_graph *graph) {
    return graph->walker.reach + 2;
}

/// Whether a graph is too large to stay in a core's own cache, so that fetching ahead pays.
VXSI_INLINE bool vxsi_graph_is_large(const vxs_graph *graph) {
    return graph->memory_bytes > 1 << 20;
}

/// As vxsi_allocate, for a part that the graph keeps.
void *vxsi_graph_allocate(vxs_graph *graph, size_t count, size_t item_size);

/// The distances of a box's first and last cells from the four sides of their tile, a byte each.
VXSI_INLINE uint32_t vxsi_box_pack(int32_t x0, int32_t z0, int32_t x1, int32_t z1) {
    const uint32_t mask = VXSI_TILE_SIDE - 1;
    return ((uint32_t)x0 & mask) | ((uint32_t)z0 & mask) << 8 | (~(uint32_t)x1 & mask) << 16 |
           (~(uint32_t)z1 & mask) << 24;
}

VXSI_INLINE vxsi_extent vxsi_rect_cells(const vxsi_rect *rect) {
    return (vxsi_extent){rect->corner[0], rect->corner[1], rect->corner[0] + rect->size[0] - 1,
                         rect->corner[1] + rect->size[1] - 1};
}

VXSI_INLINE uint32_t vxsi_rect_box(const vxsi_rect *rect) {
    const vxsi_extent cells = vxsi_rect_cells(rect);
    return vxsi_box_pack(cells.min_x, cells.min_z, cells.max_x, cells.max_z);
}

VXSI_INLINE bool vxsi_rect_covers(const vxsi_rect *rect, int32_t x, int32_t z) {
    return ((uint32_t)(x - rect->corner[0]) < rect->size[0]) & ((uint32_t)(z - rect->corner[1]) < rect->size[1]);
}

VXSI_INLINE bool vxsi_rect_holds(const vxsi_rect *rect, const vxsi_floor *floor) {
    return vxsi_rect_covers(rect, floor->x, floor->z) && floor->gap.top >= rect->low && floor->gap.top <= rect->high;
}

/// The grid line that a rectangle's side lies on.
VXSI_INLINE int32_t vxsi_rect_side(const vxsi_rect *rect, uint32_t way) {
    return rect->corner[way & 1] + (rect->size[way & 1] & ((int32_t)(way >> 1) - 1));
}

VXSI_INLINE bool vxsi_side_ends_tile(const vxsi_rect *rect, uint32_t way) {
    return (vxsi_rect_side(rect, way) & (VXSI_TILE_SIDE - 1)) == 0;
}

/// The first cell of a portal, along its side.
VXSI_INLINE int32_t vxsi_portal_start(const vxsi_rect *rect, const vxsi_portal *portal) {
    return rect->corner[~portal->way & 1] + portal->offset;
}

/// A spot by a rectangle's side: `cells` and `nudge` units along it, and `inset` units in from it.
VXSI_INLINE vxsi_spot vxsi_spot_on_side(const vxsi_rect *rect, uint32_t way, int32_t cells, int64_t nudge,
                                        int64_t inset) {
    int64_t across = vxsi_cell_start(vxsi_rect_side(rect, way)) + (way < VXSI_WEST ? -inset : inset);
    int64_t along = vxsi_cell_start(rect->corner[~way & 1] + cells) + nudge;
    return way & 1 ? (vxsi_spot){along, across} : (vxsi_spot){across, along};
}

/// Which end of a portal, 0 for the lower, is on the left of a body that heads through it.
VXSI_INLINE uint32_t vxsi_left_end(uint32_t way) {
    return (way ^ way >> 1) & 1;
}

/// Search costs are floats: they only choose between routes, and with + - * / and sqrt all platforms choose alike.
VXSI_INLINE float vxsi_length_of(float a, float b) {
    return __builtin_sqrtf(a * a + b * b);
}

/// A bit for each cell of its side.
VXSI_INLINE uint32_t vxsi_portal_cells(const vxsi_portal *portal) {
    return (uint32_t)((((uint64_t)1 << portal->length) - 1) << portal->offset);
}

VXSI_INLINE bool vxsi_is_among(const uint32_t *rects, uint32_t count, uint32_t rect) {
    bool found = false;
    for (uint32_t index = 0; index < count; index++)
        found |= rects[index] == rect;
    return found;
}

/// Notes a portal to another sheet among the joins of its tile, which start at `first`. False if there is no memory.
bool vxsi_join_add(const vxs_allocator *allocator, vxsi_joins *joins, size_t first, const vxsi_rect *rect,
                   const vxsi_portal *portal, uint32_t sheet);

/// A rectangle if it is no sliver, else the main one that it leads to most directly, in the graph that it was made for.
uint32_t vxsi_main_rect_by(const vxs_graph *graph, uint32_t rect);

/// The rectangle that holds a floor. VXSI_NONE for one so near a wall that a body can only start there.
uint32_t vxsi_rect_find(const vxs_graph *graph, const vxsi_floor *floor);

/// A rectangle's floor in one of its cells.
vxsi_floor vxsi_rect_floor(const vxs_graph *graph, const vxsi_rect *rect, int32_t x, int32_t z);

#endif
