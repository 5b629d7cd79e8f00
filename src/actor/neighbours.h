// The neighbour grid. Cells are never stored: each is hashed to a chain that runs through the bodies themselves. So the
// grid's size follows the number of bodies alone, and moving one never allocates.
#ifndef VXSI_NEIGHBOURS_H
#define VXSI_NEIGHBOURS_H

#include "collide/sweep.h"
#include "voxspan/neighbours.h"

/// A body is in the cell of its feet on two levels: in COARSE, and in FINE unless it is wider than such a cell. A wide
/// one is in WIDE instead, whose cells are coarse, so that one giant does not widen every search of the fine cells.
typedef enum vxsi_level_name { VXSI_FINE, VXSI_WIDE, VXSI_COARSE, VXSI_LEVELS } vxsi_level_name;

enum { VXSI_CHAINS = 2, VXSI_NO_BODY = 1 << 30 };

typedef struct vxsi_level {
    uint32_t shift; // A cell is 1 << shift position units.
    uint32_t count;
    int32_t widest; // No radius on this level is greater.
} vxsi_level;

typedef struct vxsi_chain_link {
    uint32_t next, previous;
} vxsi_chain_link;

/// A body, in position units. A free slot has no groups, and its first link leads to the next free one.
typedef struct vxsi_member {
    vxsi_position at;
    int32_t radius, height;
    uint32_t groups;
    uint32_t generation;
    vxsi_chain_link links[VXSI_CHAINS];
    uint64_t data;
} vxsi_member;

/// A vxs_range in position units.
typedef struct vxsi_reach {
    int64_t radius, rise;
} vxsi_reach;

typedef struct vxsi_watch {
    vxsi_reach enter, leave;
    uint32_t groups;   // 0: the body is no watcher.
    uint32_t seen;     // How many bodies the latest update found,
    size_t first_seen; // and where they start.
} vxsi_watch;

typedef struct vxsi_seen {
    vxs_body_id body;
    uint64_t data;
} vxsi_seen;

typedef VXSI_ARRAY(vxsi_seen) vxsi_seen_list;

struct vxs_neighbours {
    vxsi_member *members;
    uint32_t *heads; // The first slot of each chain. They follow the members in one block.
    uint32_t capacity, used, first_free;
    uint32_t hash_shift;
    vxsi_level levels[VXSI_LEVELS];
    vxsi_grid grid;
    vxs_allocator allocator;
    uint32_t watchers;
    VXSI_ARRAY(vxsi_watch) watches; // By slot, up to the last that ever watched.
    vxsi_seen_list seen, seeing;    // Those of the latest update, and room for those of the next.
    VXSI_ARRAY(uint64_t) order;     // Room to sort one watcher's.
    VXSI_ARRAY(vxs_watch_event) events;
};

/// NULL, with `error` filled, unless the body is live.
vxsi_member *vxsi_member_find(const vxs_neighbours *neighbours, vxs_body_id body, vxs_error *error);

void vxsi_member_move(vxs_neighbours *neighbours, vxsi_member *member, vxsi_position at);

/// Gives a watch its ranges and groups, or fails with VXS_INVALID.
vxs_status vxsi_range_read(const vxsi_grid *grid, const vxs_range *given, vxsi_watch *watch, vxs_error *error);

VXSI_INLINE vxs_body_id vxsi_member_id(const vxs_neighbours *neighbours, const vxsi_member *member) {
    return (vxs_body_id){(uint32_t)(member - neighbours->members), member->generation};
}

/// The level on which a search for contacts finds a body.
VXSI_INLINE vxsi_level_name vxsi_member_level(const vxs_neighbours *neighbours, const vxsi_member *member) {
    return 2 * (int64_t)member->radius > (int64_t)1 << neighbours->levels[VXSI_FINE].shift ? VXSI_WIDE : VXSI_FINE;
}

/// The head of the chain that a cell's bodies are in, with those of other cells.
VXSI_INLINE uint32_t *vxsi_chain_head(const vxs_neighbours *neighbours, vxsi_level_name level, int64_t x, int64_t z) {
    const uint64_t hash = (uint64_t)x * 0xC13FA9A902A6328F + (uint64_t)z * 0x91E10DA5C79E7B1D;
    VXSI_KNOWN(neighbours->hash_shift < 64);
    return &neighbours->heads[(hash >> neighbours->hash_shift) * VXSI_CHAINS + (level == VXSI_COARSE)];
}

/// Its squared distance in plan, or -1 if it is out of reach.
VXSI_INLINE int64_t vxsi_reach_measure(vxsi_reach reach, vxsi_position from, vxsi_position to) {
    const int64_t x = vxsi_abs64(to.x - from.x), z = vxsi_abs64(to.z - from.z);
    if ((x > reach.radius) | (z > reach.radius) | (vxsi_abs64(to.y - from.y) > reach.rise))
        return -1;
    return x * x + z * z <= reach.radius * reach.radius ? x * x + z * z : -1;
}

#endif
