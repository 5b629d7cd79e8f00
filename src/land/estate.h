// All that is built on a planet, in its own coordinates and by the nearest anchor.
#ifndef VXSI_ESTATE_H
#define VXSI_ESTATE_H

#include "land/anchors.h"
#include "voxspan/land.h"

/// It never changes: one that is moved is another.
typedef struct vxsi_land_piece {
    uint64_t id, owner;
    vxs_point at;
    double yaw;
    uint32_t name; ///< Where its type's starts among the names.
} vxsi_land_piece;

typedef VXSI_ARRAY(vxsi_land_piece) vxsi_land_pieces;

/// One after the other, each with its zero.
typedef VXSI_ARRAY(char) vxsi_names;

typedef struct vxsi_estate {
    const vxs_allocator *allocator;
    vxsi_lattice lattice;
    vxsi_map lots; ///< From an anchor to its `vxsi_land_pieces`.
    vxsi_names names;
    uint64_t last_id;
    uint32_t count;
} vxsi_estate;

/// It allocates nothing.
vxsi_estate vxsi_estate_empty(const vxs_allocator *allocator, vxsi_lattice lattice);
void vxsi_estate_release(vxsi_estate *estate);

/// Finds or adds a name. False if there is no memory.
bool vxsi_estate_name(vxsi_estate *estate, const char *text, uint32_t *name);

/// Gives the piece its id. False if there is no memory.
bool vxsi_estate_add(vxsi_estate *estate, vxsi_land_piece *piece);

/// One that is gone already is ignored.
void vxsi_estate_remove(vxsi_estate *estate, const vxsi_land_piece *piece);

/// Whether a piece that reaches so far from its origin may touch the patch on a chart.
bool vxsi_piece_touches(const vxsi_land_piece *piece, double reach, const vxs_chart *chart);

/// Lists those. False if there is no memory.
bool vxsi_estate_gather(const vxsi_estate *estate, double reach, const vxs_chart *chart, vxsi_land_pieces *found);

void vxsi_pieces_sort(vxsi_land_pieces *pieces);

/// `planet_hash` is that of its description.
vxs_status vxsi_estate_save(const vxsi_estate *estate, uint64_t planet_hash, vxs_writer *write, void *user,
                            vxs_error *error);

/// Into an empty estate. Release it even if this fails.
vxs_status vxsi_estate_load(vxsi_estate *estate, uint64_t planet_hash, const void *bytes, size_t size,
                            vxs_error *error);

#endif
