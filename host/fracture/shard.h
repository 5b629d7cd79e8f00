// Shards, and the stages that make them.
#ifndef VXSI_FRACTURE_SHARD_H
#define VXSI_FRACTURE_SHARD_H

#include "fracture/rooms.h"
#include "fracture/solid.h"

#include <stdatomic.h>

/// The material of cut faces.
#define VXSI_INNER VXSI_NONE

typedef struct vxsi_shard_triangle {
    uint32_t corners[3];
    uint32_t material;
    vec normal;    ///< With `offset`, the plane that it was cut from,
    double offset; ///< in lattice steps.
} vxsi_shard_triangle;

/// A connected, closed part of one cell.
typedef struct vxsi_shard {
    VXSI_LIST_OF(vec) vertices; ///< In lattice steps while it is made; at last in metres from `centre`.
    VXSI_LIST_OF(vxsi_shard_triangle) triangles;
    vec centre; ///< Of its mass.
    double volume;
    uint32_t cell;
} vxsi_shard;

typedef VXSI_LIST_OF(vxsi_shard) vxsi_shards;

void vxsi_shard_free(vxsi_shard *shard);
void vxsi_shards_free(vxsi_shards *shards);

/// Cuts the solid into about as many shards as the options ask for.
bool vxsi_shatter(vxsi_fracture *task, const vxsi_solid *solid, vxsi_shards *shards);

/// Draws `count` distinct lattice points in the solid, or on it where it is thin.
bool vxsi_sites_draw(vxsi_fracture *task, const vxsi_solid *solid, uint64_t *random, vec *sites, uint32_t count);

/// One Voronoi cell, as it is divided into rooms that are wholly inside the solid or wholly outside.
typedef struct vxsi_cell {
    const vxsi_solid *solid;
    vxsi_rooms rooms;
    VXSI_LIST_OF(struct vxsi_coat) coats; ///< A wall's `coat` is the facets that lie in its plane.
    atomic_uint_fast64_t *total_effort;   ///< Of all cells.
} vxsi_cell;

typedef struct vxsi_coat {
    uint32_t facet;
    uint32_t plane; ///< Its own, which those of its three rims follow.
} vxsi_coat;

/// Passes its rooms' effort on to the total. False once that is too much.
static inline bool vxsi_cell_can_go_on(vxsi_cell *cell) {
    const uint64_t spent = cell->rooms.effort;
    cell->rooms.effort = 0;
    return atomic_fetch_add(cell->total_effort, spent) + spent <= VXSI_MOST_EFFORT;
}

/// Makes the rooms of the cell round one of `sites`. `cell` has only its pointers set, and is the caller's to free.
bool vxsi_cell_carve(vxsi_cell *cell, const vec *sites, uint32_t site_count, uint32_t site);

/// Appends a shard for each connected set of its solid rooms.
bool vxsi_cell_skin(vxsi_cell *cell, vxsi_shards *shards);

/// Removes the vertices that do not shape a shard: those within a face, or on a straight edge.
bool vxsi_shard_simplify(vxsi_shard *shard);

#endif
