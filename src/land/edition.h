// A patch as it is from one renewal to the next. A worker makes it, the land's thread uses it, and a worker frees it.
#ifndef VXSI_EDITION_H
#define VXSI_EDITION_H

#include "land/estate.h"

/// A piece of the estate as an object of the instance.
typedef struct vxsi_placed_piece {
    vxsi_land_piece piece; ///< Its id is 0 if there is none.
    uint32_t generation;
    vxs_point at; ///< On the chart, as the instance had it when it was last looked at.
    double yaw;
} vxsi_placed_piece;

typedef struct vxsi_edition {
    vxs_allocator allocator;
    vxs_chart chart;
    const vxs_world *world; ///< Held.
    const vxs_graph *graph; ///< Held.
    vxs_instance *instance;
    vxs_query *query;
    vxs_search *search;
    VXSI_ARRAY(vxsi_placed_piece) placed; ///< By the slots of their objects.
    uint64_t revision;                    ///< The instance's, when `placed` was last true.
    uint64_t seen;                        ///< It has the land's changes before this one.
    uint64_t bytes;                       ///< As it counts toward the budget.
    uint32_t number;
    bool is_built_in; ///< The game has edited its instance.
    struct vxsi_edition *next_spent;
} vxsi_edition;

/// Gives an edition with a world, and perhaps a graph, all the rest. False if there is no memory.
bool vxsi_edition_furnish(vxsi_edition *edition, const vxs_catalog *catalog, const vxsi_land_pieces *pieces,
                          const char *names);

/// These leave out a piece that the instance will not have. False, with nothing changed, if there is no memory.
bool vxsi_edition_add(vxsi_edition *edition, const vxsi_land_piece *piece, const char *names);
bool vxsi_edition_remove(vxsi_edition *edition, uint64_t id);

/// Makes `placed` reach that slot. False if there is no memory.
bool vxsi_edition_reach(vxsi_edition *edition, uint32_t slot);

/// Notes which piece a live object is. `placed` reaches it.
void vxsi_edition_note(vxsi_edition *edition, vxs_object object, const vxsi_land_piece *piece);

/// Takes away all but its world and its graph.
void vxsi_edition_strip(vxsi_edition *edition);

uint64_t vxsi_edition_measure(const vxsi_edition *edition);

/// NULL is ignored.
void vxsi_edition_destroy(vxsi_edition *edition);

#endif
