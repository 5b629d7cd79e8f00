// A box divided by planes into convex rooms. Rooms share their walls and walls their edges, so whatever is divided is
// divided for its neighbours too, and the walls round any set of rooms are a closed surface.
#ifndef VXSI_FRACTURE_ROOMS_H
#define VXSI_FRACTURE_ROOMS_H

#include "fracture/exact.h"
#include "fracture/task.h"

enum { VXSI_OUTSIDE_ROOM = 0, VXSI_FIRST_ROOM = 1 };

/// A stretch of some list.
typedef struct vxsi_run {
    uint32_t first, count;
} vxsi_run;

typedef struct vxsi_edge {
    uint32_t ends[2];
    uint32_t planes[2]; ///< They meet in its line.
    uint32_t halves;    ///< The first of the two that have replaced it, or 0.
} vxsi_edge;

typedef struct vxsi_wall {
    uint32_t plane;
    vxsi_run edges;    ///< Of `uses`, in any order. They run counter-clockwise, seen from the front.
    uint32_t rooms[2]; ///< Behind it, and in front.
    uint32_t halves;   ///< Likewise: the one behind the plane that cut it, then the one in front.
    vxsi_run coat;     ///< For the caller, like `material`. Halves inherit both.
    uint32_t material;
} vxsi_wall;

typedef struct vxsi_room {
    vxsi_run walls; ///< Of `members`.
    bool is_solid;
} vxsi_room;

/// What was last asked about a point.
typedef struct vxsi_point_note {
    uint32_t plane;
    int32_t side;
    uint32_t listing;
} vxsi_point_note;

/// Calls that return false have run out of memory.
typedef struct vxsi_rooms {
    VXSI_LIST_OF(vxsi_plane) planes;
    VXSI_LIST_OF(vxsi_exact_point) points;
    VXSI_LIST_OF(vxsi_point_note) notes;
    VXSI_LIST_OF(vxsi_edge) edges;
    VXSI_LIST_OF(vxsi_wall) walls;
    VXSI_LIST_OF(vxsi_room) rooms;
    vxsi_numbers uses;    ///< Twice an edge, plus 1 if it is run backward.
    vxsi_numbers members; ///< Walls.
    vxsi_numbers corners; ///< The points of the room that was last listed.
    uint32_t listings;
    uint64_t effort; ///< Work so far, in tests of sides.
} vxsi_rooms;

/// Makes VXSI_FIRST_ROOM, on zeroed `self`. `box` is in whole numbers.
bool vxsi_rooms_begin(vxsi_rooms *self, bounds box);
void vxsi_rooms_free(vxsi_rooms *self);

bool vxsi_rooms_add_point(vxsi_rooms *self, vxsi_exact_point point);

/// Adds the point where three of `planes` meet.
bool vxsi_rooms_add_crossing(vxsi_rooms *self, uint32_t a, uint32_t b, uint32_t c);

int vxsi_rooms_side(vxsi_rooms *self, uint32_t plane, uint32_t point);

/// Brings a wall's `edges` up to date with the edges that have been halved.
bool vxsi_rooms_refresh_wall(vxsi_rooms *self, uint32_t wall);

/// The same for a room and all its walls. It fills `corners`.
bool vxsi_rooms_list(vxsi_rooms *self, uint32_t room);

enum { VXSI_BEHIND = 1, VXSI_IN_FRONT = 2, VXSI_ACROSS = 3 };

/// Halves a wall if it lies across a plane, and says where it lay.
bool vxsi_rooms_cut_wall(vxsi_rooms *self, uint32_t wall, uint32_t plane, int *lay);

/// The same for a room, which must just have been listed. If it lay across, it keeps what is behind, and the last room
/// and the last wall are new.
bool vxsi_rooms_cut(vxsi_rooms *self, uint32_t room, uint32_t plane, int *lay);

static inline int vxsi_lay_of_side(int side) {
    return side < 0 ? VXSI_BEHIND : side > 0 ? VXSI_IN_FRONT : 0;
}

/// Where a use of an edge starts. That of `use ^ 1` is where it ends.
static inline uint32_t vxsi_rooms_start(const vxsi_rooms *self, uint32_t use) {
    return self->edges.items[use / 2].ends[use % 2];
}

#endif
