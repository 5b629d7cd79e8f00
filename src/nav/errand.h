// The task of a search, and how far it has come, so that it can be left and taken up again.
#ifndef VXSI_ERRAND_H
#define VXSI_ERRAND_H

#include "nav/waypoint.h"

typedef enum vxsi_phase {
    VXSI_IDLE,
    VXSI_SETTING_OUT,
    VXSI_FIRST_CORRIDOR,
    VXSI_SECOND_CORRIDOR, // Without landmarks, which an edit may have made wrong.
    VXSI_JUMP_POINTS,
    VXSI_QUEST,
    VXSI_CELLS, // An exact route with costs or hops.
} vxsi_phase;

/// The state of the usual search.
typedef struct vxsi_corridor {
    float trust;       // Landmarks are used if they put the route under so many cells. Set to 0 if they were not.
    bool is_reachable; // Known to be. Only a search with mends asks, and it sets this once it knows.
    bool is_begun, sees_all;
    uint32_t patience; // Nodes until it asks.
    uint32_t last;     // Gets the goal's node.
} vxsi_corridor;

/// What a search had covered when it was left, for resume.c.
typedef struct vxsi_footprint {
    uint64_t content, links;
    bool was_mended;
    uint64_t sum; // Over so many nodes, of the search that began at `first_mark`.
    size_t nodes;
    uint32_t first_mark;
    bool was_edited;
} vxsi_footprint;

typedef struct vxsi_errand {
    vxsi_phase phase;
    vxs_path_options options; // Its costs are in the search's prices.
    vxs_point from;
    const vxs_point *points; // The goals as given: the caller's, or `kept`.
    uint32_t point_count;
    VXSI_ARRAY(vxs_point) kept;
    vxsi_path_end start;
    VXSI_ARRAY(vxsi_path_end) goals; // Never empty. Once they prove out of reach, the spot that a partial path ends at.
    double range;                    // Metres; 0 for that spot.
    uint32_t chosen;                 // The number of the goal that the waypoints lead to.
    vxs_status ending;               // VXS_OK, or why they lead only to that spot.
    const char *reason;              // For that.
    vxs_region missing;
    vxsi_corridor corridor;
    vxsi_footprint footprint;
} vxsi_errand;

/// NULL, or what is wrong with the radius of a circle that a call looks at.
VXSI_INLINE const char *vxsi_within_find_fault(const vxsi_grid *grid, double within) {
    return within >= 0 && within <= 4096 * grid->cell ? NULL : "'within' must be 0 to 4,096 cells";
}

VXSI_INLINE const char *vxsi_goals_find_fault(const vxs_point *goals, uint32_t count) {
    return goals && count - 1 < 1024 ? NULL : "a path needs 1 to 1,024 goals";
}

// errand.c

/// Turns the lens, and reads a call's options into the errand, which it leaves idle. Returns VXS_OK, or VXS_INVALID or
/// VXS_NO_MEMORY with the errand's reason.
vxs_status vxsi_errand_read(vxs_search *search, const vxs_path_options *given);

/// The same, with the ends of a path. `goals` is not copied.
vxs_status vxsi_errand_take(vxs_search *search, vxs_point from, const vxs_point *goals, uint32_t count,
                            const vxs_path_options *given);

/// The same, and then finds those ends as vxsi_errand_find_ends does.
vxs_status vxsi_errand_open(vxs_search *search, const vxs_point *from, const vxs_point *goals, uint32_t count,
                            const vxs_path_options *given);

/// Puts a start on its floor. Returns VXS_OK; or VXS_INVALID, VXS_NO_FLOOR or VXS_NOT_LOADED with the errand's reason.
vxs_status vxsi_errand_find_start(vxs_search *search, vxs_point from);

/// Likewise for the start and all the goals. It may also return VXS_NO_MEMORY.
vxs_status vxsi_errand_find_ends(vxs_search *search);

/// Reads the options, and finds the start and the sources, for a call about what lies within so many metres of it.
/// It fails as the calls above do.
vxs_status vxsi_errand_take_circle(vxs_search *search, vxs_point at, double within, const vxs_path_options *given);

/// Makes the sources from the start. False if there is no memory.
bool vxsi_errand_find_sources(vxs_search *search);

/// The goal that the start itself, or its escape, has reached; else NULL. `node` gets where, or VXSI_NONE at the start.
const vxsi_path_end *vxsi_errand_find_near_goal(vxs_search *search, uint32_t *node);

/// For goals that are out of reach: VXS_UNREACHABLE or VXS_NOT_LOADED with the errand's reason, or VXS_NO_MEMORY.
vxs_status vxsi_errand_give_up(vxs_search *search);

/// Whether any cell within `margin` of a line is not loaded, and then which region that is in.
bool vxsi_line_meets_unloaded(const vxs_graph *graph, vxsi_spot from, vxsi_spot to, int32_t margin,
                              vxs_region *missing);

#endif
