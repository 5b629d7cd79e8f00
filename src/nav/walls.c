// Keeping a window's steps clear of walls: vxsi_walls_allow for all its floors at once.
//
// A board is a set of floors, with a word for each patch. Walls spread back along the strides that lead to them, in
// order of distance, so that one floor has less room than another if it is ever marked while the other is not.
#include "nav/window.h"

enum { TURNS = 2 * VXSI_WAYS }; // A first leg along `turn / 2`, and a second to one of its sides.

typedef struct spreading {
    vxsi_window *window;
    size_t patches;
    vxsi_cells *cramped[VXSI_WAYS]; // A wall found so far is ahead or abreast.
    vxsi_cells *nearing[VXSI_WAYS]; // That stride ends with less room ahead than it starts with.
    vxsi_cells *facing[VXSI_WAYS];  // A wall within reach is straight ahead.
    vxsi_cells *spare;
    // By the second leg's cells less one, and by turn: the floors that meet a wall so, after `first_legs` cells.
    vxsi_cells *fronts[VXSI_RADIUS_LIMIT][TURNS];
    int32_t first_legs[VXSI_RADIUS_LIMIT];
} spreading;

VXSI_INLINE uint32_t second_leg(uint32_t turn) {
    return turn / 2 ^ (turn & 1 ? 3 : 1);
}

static bool lay_boards(spreading *work, const vxs_graph *graph) {
    const size_t boards = 3 * VXSI_WAYS + 1 + (size_t)graph->walker.reach * TURNS;
    if (work->patches > SIZE_MAX / boards ||
        !vxsi_array_reserve(&graph->allocator, &work->window->boards, boards * work->patches))
        return false;
    vxsi_cells *board = work->window->boards.items;
    memset(board, 0, work->patches * 3 * VXSI_WAYS * sizeof *board);
    for (uint32_t way = 0; way < VXSI_WAYS; way++, board += 3 * work->patches) {
        work->cramped[way] = board;
        work->nearing[way] = board + work->patches;
        work->facing[way] = board + 2 * work->patches;
    }
    work->spare = board;
    for (int32_t leg = 0; leg < graph->walker.reach; leg++) {
        work->first_legs[leg] = 0;
        for (uint32_t turn = 0; turn < TURNS; turn++)
            work->fronts[leg][turn] = board += work->patches;
    }
    return true;
}

VXSI_INLINE vxsi_cells look_along(const vxsi_link *link, uint32_t way, const vxsi_cells *board) {
    return vxsi_cells_ahead(way, board[link->near], board[link->far]);
}

VXSI_INLINE void walk_back_along(const spreading *work, uint32_t way, const vxsi_cells *ends, vxsi_cells *starts) {
    const vxsi_link *links = work->window->links[way].items, *end = links + work->window->links[way].count;
    const size_t patches = work->patches;
    for (size_t patch = 0; patch < patches; patch++)
        starts[patch] = links[patch].walks & vxsi_cells_ahead(way, ends[patch], ends[links[patch].far]);
    for (const vxsi_link *link = links + patches; link < end; link++)
        starts[link->from] |= link->walks & look_along(link, way, ends);
}

/// Finds the floors that walk along `way` to one of `ends`. Each way has a loop of its own, with constant shifts.
static void walk_back(const spreading *work, uint32_t way, const vxsi_cells *ends, vxsi_cells *starts) {
#pragma GCC unroll 4
    for (uint32_t each = 0; each < VXSI_WAYS; each++)
        if (each == way)
            walk_back_along(work, each, ends, starts);
}

VXSI_INLINE void unite(vxsi_cells *restrict board, const vxsi_cells *restrict more, size_t patches) {
    for (size_t patch = 0; patch < patches; patch++)
        board[patch] |= more[patch];
}

/// Starts the fronts whose second leg is along `way`.
VXSI_INLINE void find_straight_runs(spreading *work, int32_t reach, uint32_t way) {
    const uint32_t turn = 2 * (way ^ 1), other_turn = 2 * (way ^ 3) + 1;
    for (size_t patch = 0; patch < work->patches; patch++)
        work->fronts[0][turn][patch] = work->window->marks.items[patch].unsettled[way];
    for (int32_t leg = 0; leg < reach; leg++) {
        if (leg > 0)
            walk_back(work, way, work->fronts[leg - 1][turn], work->fronts[leg][turn]);
        memcpy(work->fronts[leg][other_turn], work->fronts[leg][turn], work->patches * sizeof(vxsi_cells));
        unite(work->facing[way], work->fronts[leg][turn], work->patches);
    }
}

/// A wall that is met by walking one way and then turning is ahead, facing either.
VXSI_INLINE void advance_fronts(spreading *work, int32_t leg) {
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        vxsi_cells *front = work->fronts[leg][turn];
        if (work->first_legs[leg] > 0) {
            walk_back(work, turn / 2, front, work->spare);
            work->fronts[leg][turn] = work->spare;
            work->spare = front;
        }
        unite(work->cramped[turn / 2], work->fronts[leg][turn], work->patches);
        unite(work->cramped[second_leg(turn)], work->fronts[leg][turn], work->patches);
    }
    work->first_legs[leg]++;
}

VXSI_INLINE void note_nearing(const spreading *work, uint32_t way) {
    const vxsi_link *link = work->window->links[way].items, *end = link + work->window->links[way].count;
    const vxsi_cells *cramped = work->cramped[way];
    for (vxsi_cells *nearing = work->nearing[way]; link < end; link++)
        nearing[link->from] |= link->open & look_along(link, way, cramped) & ~cramped[link->from];
}

/// The distance of the walls that the fronts bring next; at most the clearance.
VXSI_INLINE uint32_t next_distance(const spreading *work, const vxsi_walker *walker) {
    int32_t least = (int32_t)walker->clearance;
    for (int32_t leg = 0; leg < walker->reach; leg++)
        least = vxsi_min(least, (int32_t)vxsi_wall_distance(work->first_legs[leg], leg + 1));
    return (uint32_t)least;
}

VXSI_INLINE void spread_walls(spreading *work, const vxsi_walker *walker) {
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        find_straight_runs(work, walker->reach, way);
    for (uint32_t distance; (distance = next_distance(work, walker)) < walker->clearance;) {
        for (int32_t leg = 0; leg < walker->reach; leg++)
            if (vxsi_wall_distance(work->first_legs[leg], leg + 1) == distance)
                advance_fronts(work, leg);
#pragma GCC unroll 4
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            note_nearing(work, way);
    }
}

/// Steps from `cells` along a link. Says whether that keeps any more floors.
VXSI_INLINE bool enter(vxsi_marks *marks, const vxsi_link *link, uint32_t way, vxsi_cells cells) {
    vxsi_cells near = vxsi_cells_near(way, cells) & ~marks[link->near].kept;
    vxsi_cells far = vxsi_cells_far(way, cells) & ~marks[link->far].kept;
    if (VXSI_LIKELY(!(near | far)))
        return false;
    marks[link->near].kept |= near;
    marks[link->far].kept |= far;
    return true;
}

/// vxsi_is_excused, for a patch.
VXSI_INLINE vxsi_cells find_excused(vxsi_cells falls, vxsi_cells wall_behind, vxsi_cells cramped, vxsi_cells nearing) {
    return (falls & ~cramped) | (wall_behind & ~nearing);
}

/// Closes the steps that end too near a wall and have no excuse, and adds the ends of the others to `entered`.
VXSI_INLINE void close_steps(const spreading *work, uint32_t way, vxsi_cells *entered) {
    vxsi_link *link = work->window->links[way].items, *end = link + work->window->links[way].count;
    const vxsi_cells *cramped = work->cramped[way], *nearing = work->nearing[way], *backed = work->facing[way ^ 2];
    for (; link < end; link++) {
        const uint32_t from = link->from;
        link->open &=
            ~look_along(link, way, cramped) | find_excused(~link->walks, backed[from], cramped[from], nearing[from]);
        entered[link->near] |= vxsi_cells_near(way, link->open);
        entered[link->far] |= vxsi_cells_far(way, link->open);
    }
}

/// Keeps the floors that a step from another tile ends on, if that tile may keep the floor that it starts from.
VXSI_INLINE void keep_crossings(const vxsi_window *window, uint32_t way, const vxsi_cells *may_be_kept) {
    const vxsi_link *link = window->links[way].items, *end = link + window->links[way].count;
    for (vxsi_marks *marks = window->marks.items; link < end; link++) {
        const vxsi_cells ends = vxsi_cells_far(way, link->open & may_be_kept[link->from]) & ~marks[link->far].kept;
        if (VXSI_UNLIKELY(ends) && vxsi_stack_ends_tile(&window->stacks.items[marks[link->from].stack], way))
            marks[link->far].kept |= ends;
    }
}

VXSI_INLINE bool keep_entered(const vxsi_window *window, uint32_t way) {
    bool has_grown = false;
    const vxsi_link *link = window->links[way].items, *end = link + window->links[way].count;
    for (vxsi_marks *marks = window->marks.items; link < end; link++)
        has_grown |= enter(marks, link, way, link->open & marks[link->from].kept);
    return has_grown;
}

VXSI_INLINE void keep_clear(spreading *work, const vxsi_walker *walker, bool closes_steps) {
    spread_walls(work, walker);
    vxsi_cells *const *cramped = work->cramped;
    vxsi_cells *may_be_kept = work->spare;
    for (size_t patch = 0; patch < work->patches; patch++)
        may_be_kept[patch] = work->window->marks.items[patch].kept &=
            ~(cramped[VXSI_EAST][patch] | cramped[VXSI_WEST][patch]);
    if (!closes_steps)
        return;
#pragma GCC unroll 4
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        close_steps(work, way, may_be_kept);
#pragma GCC unroll 4
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        keep_crossings(work->window, way, may_be_kept);
    // No step may leave the graph.
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
#pragma GCC unroll 4
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            has_grown |= keep_entered(work->window, way);
    }
}

bool vxsi_walls_keep_clear(vxsi_window *window, const vxs_graph *graph, bool closes_steps) {
    vxsi_cells walls = 0;
    for (vxsi_marks *marks = window->marks.items; marks < vxsi_array_end(&window->marks); marks++) {
        marks->kept = marks->floors;
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            walls |= marks->unsettled[way];
    }
    if (!walls || graph->walker.reach == 0)
        return true;
    spreading work;
    work.window = window;
    work.patches = window->patches.count;
    if (!lay_boards(&work, graph))
        return false;
    keep_clear(&work, &graph->walker, closes_steps);
    return true;
}
