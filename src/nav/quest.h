// The search for all that the usual one leaves out: costs, jumps, links, swimming, ranges and several goals.
#ifndef VXSI_QUEST_H
#define VXSI_QUEST_H

#include "nav/prices.h"

/// A goal, or the start of a link that is a shortcut, with the least that a route costs from there.
typedef struct vxsi_aim {
    vxsi_spot spot;
    float rest;
} vxsi_aim;

/// What a quest knows of a node besides its vxsi_rect_node. Places of both are from the corner of its rectangle.
typedef struct vxsi_label {
    vxsi_beam beam;
    uint32_t earlier; // The node before it in the same rectangle, if that is a lower number.
    uint32_t hop;     // Among those taken, if one leads here; else VXSI_NONE.
    bool is_done, is_outdone;
} vxsi_label;

typedef struct vxsi_quest {
    VXSI_ARRAY(vxsi_aim) aims;
    VXSI_ARRAY(vxsi_label) labels;
    vxsi_hops taken;
    float most; // No route that takes a shortcut which is not among the aims costs less.
    float weight;
    uint32_t patience;  // Nodes until it asks whether there is a way at all.
    float cost;         // Of the best route so far,
    uint32_t node;      // which ends in this node, or is the search's `first_route` if this is VXSI_NONE,
    vxsi_waypoint stop; // and at this spot.
} vxsi_quest;

// aims.c

/// Lists the aims of the errand. False if there is no memory.
bool vxsi_aims_list(vxs_search *search);

/// About the least that a route from a spot costs. `toward`, which may be NULL, gets where that route heads.
float vxsi_aims_bound(const vxs_search *search, vxsi_spot from, vxsi_spot *toward);

/// Whether a route from the start that takes a link might cost much less than `cost`.
bool vxsi_links_may_beat(const vxs_search *search, float cost);

// range.c: only for an errand with a range.

/// Whether a body at a waypoint, whose top is set, is in range of a goal, and in sight of it if that is asked.
bool vxsi_range_is_met(vxs_search *search, const vxsi_path_end *goal, const vxsi_waypoint *at);

/// Finds such a spot in a rectangle, near `from`. Unless it `is_thorough`, it tries only the likeliest two.
bool vxsi_range_spot_find(vxs_search *search, const vxsi_path_end *goal, uint32_t rect, vxsi_spot from,
                          bool is_thorough, vxsi_waypoint *found);

/// The box round the cells that may be in range of a goal.
vxsi_extent vxsi_range_cells(const vxs_search *search, const vxsi_path_end *goal);

// quest.c

/// Starts from the sources. `cost` is that of the search's `first_route`, or infinite. False if there is no memory.
bool vxsi_quest_begin(vxs_search *search, float cost);

/// Returns VXS_OK, with the waypoints; VXS_UNREACHABLE, VXS_IN_PROGRESS or VXS_NO_MEMORY.
vxs_status vxsi_quest_go_on(vxs_search *search);

// quest_route.c

/// Appends the straightened route to the quest's best node. False if there is no memory.
bool vxsi_quest_route_add(vxs_search *search);

#endif
