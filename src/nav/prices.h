// What one query's costs make of each floor, jump and link.
#ifndef VXSI_PRICES_H
#define VXSI_PRICES_H

#include "nav/waypoint.h"

/// All floors of a sheet have one price.
typedef struct vxsi_price {
    float factor;     // Of an excluded floor too: so high that a route leaves it by about the shortest way.
    bool is_excluded; // Only a route that starts on such floors may be on them.
    bool is_wet;      // It is the surface of deep water.
} vxsi_price;

typedef struct vxsi_known_price {
    uint32_t mark;
    vxsi_price price;
} vxsi_known_price;

typedef struct vxsi_prices {
    const vxs_cost *costs;
    uint32_t count;
    VXSI_ARRAY(char) room;               // For those and their names.
    VXSI_ARRAY(vxsi_known_price) sheets; // Those that have `mark`.
    uint32_t mark;
    float least;   // No floor or jump has a lower factor.
    float leaving; // The factor of excluded floors.
    float jump;
    bool has_floor_costs, excludes;
    bool differ; // Whether floors may differ at all, in factor or in being wet.
} vxsi_prices;

/// Makes them those of a query with no costs, in a graph with no deep water.
VXSI_INLINE void vxsi_prices_clear(vxsi_prices *prices) {
    prices->count = 0;
    prices->least = prices->jump = 1;
    prices->has_floor_costs = prices->excludes = prices->differ = false;
}

VXSI_INLINE bool vxsi_price_admits(vxsi_price from, vxsi_price to) {
    return from.is_excluded || !to.is_excluded;
}

VXSI_INLINE bool vxsi_prices_are_alike(vxsi_price a, vxsi_price b) {
    return a.factor == b.factor && a.is_wet == b.is_wet;
}

/// NULL, or what is wrong with a query's costs.
const char *vxsi_costs_find_fault(const vxs_cost *costs, uint32_t count);

/// The room that they take with their names, and a copy of them in it.
size_t vxsi_costs_bytes(const vxs_cost *costs, uint32_t count);
const vxs_cost *vxsi_costs_copy(const vxs_cost *costs, uint32_t count, void *room);

/// Copies costs that have no fault. False if there is no memory.
bool vxsi_prices_read(vxs_search *search, const vxs_cost *costs, uint32_t count);

/// Forgets the prices of sheets, as the lens may have turned. False if there is no memory.
bool vxsi_prices_refresh(vxs_search *search);

vxsi_price vxsi_rect_price(vxs_search *search, uint32_t number);

/// `x` and `z` are the sheet's tile.
vxsi_price vxsi_sheet_price(vxs_search *search, uint32_t sheet, int32_t x, int32_t z);

float vxsi_link_factor(const vxsi_prices *prices, const char *name);

/// What a straight line comes to.
typedef struct vxsi_fare {
    uint32_t rect; // Where it arrives; VXSI_NONE if it is refused, and then the cost is infinite.
    float cost;    // Cells.
    float dry;     // The cells of it that are not in deep water.
    bool is_wet;
} vxsi_fare;

/// A line from a waypoint that is in no rectangle is refused.
vxsi_fare vxsi_line_price(vxs_search *search, const vxsi_waypoint *from, vxsi_spot to);

/// The cost of a line that may be one leg: it arrives, and is all a walk or all but its ends a swim. Else infinite.
float vxsi_leg_cost(vxs_search *search, const vxsi_waypoint *from, const vxsi_waypoint *to);

#endif
