// A planet is its terrain, and the list of its edits. Any level of detail is generated, and then has them applied.
#ifndef VXSI_PLANET_H
#define VXSI_PLANET_H

#include "terrain/terrain.h"
#include "world/map.h"

/// An edit, in 1/1,024 m.
typedef struct vxsi_dig {
    uint64_t hash; ///< Of the planet, with this edit.
    int32_t from[3], to[3], radius;
    uint8_t material;
    bool is_blocky;
} vxsi_dig;

struct vxs_planet {
    const vxsi_terrain *terrain;
    uint64_t def_hash;
    VXSI_ARRAY(vxsi_dig) digs;
    vxsi_map lists; ///< From a cell of space, at each level, to the numbers of the edits that show in it.
    size_t list_bytes;
    bool is_excerpt; ///< It has only some edits, and no lists.
};

/// A ball round a point of the planet's radius. It stands for all that is over and under it.
typedef struct vxsi_footprint {
    vxs_point centre;
    double radius;
} vxsi_footprint;

VXSI_INLINE bool vxsi_footprints_meet(vxsi_footprint a, vxsi_footprint b) {
    const vxs_point between = vxsi_point_less(a.centre, b.centre);
    return vxsi_point_dot(between, between) <= (a.radius + b.radius) * (a.radius + b.radius);
}

VXSI_INLINE vxs_point vxsi_point_from_whole(const int32_t whole[3]) {
    return vxsi_point_times((vxs_point){whole[0], whole[1], whole[2]}, 1.0 / VXSI_METRE);
}

/// It holds the area, which may reach beyond its face.
vxsi_footprint vxsi_area_footprint(const vxsi_globe *globe, const vxsi_area *area);

/// An edit is left out where it is thinner than a voxel.
VXSI_INLINE bool vxsi_dig_shows(const vxsi_dig *dig, uint32_t level) {
    return level < 16 && dig->radius >= VXSI_METRE / 2 << level;
}

/// It holds all that the edit changes at a level.
vxsi_footprint vxsi_dig_footprint(const vxsi_globe *globe, const vxsi_dig *dig, uint32_t level);

/// Refuses one that is past a limit, or misses the shell.
vxs_status vxsi_dig_check(const vxsi_terrain *terrain, const vxsi_dig *dig, vxs_error *error);

/// The planet's hash when it had so many edits.
VXSI_INLINE uint64_t vxsi_planet_hash_at(const vxs_planet *planet, size_t revision) {
    return revision ? planet->digs.items[revision - 1].hash : planet->def_hash;
}

/// What the hash becomes with one more edit.
uint64_t vxsi_dig_hash(uint64_t before, const vxsi_dig *dig);

/// Adds a checked edit, and sets its hash. False, with the planet as it was, if there is no memory.
bool vxsi_planet_add(vxs_planet *planet, vxsi_dig dig);

/// Takes back the edits after a revision.
void vxsi_planet_take_back(vxs_planet *planet, size_t revision);

typedef VXSI_ARRAY(uint32_t) vxsi_dig_numbers;

/// Lists in order the edits that show at a level, and may reach a footprint. False if there is no memory.
bool vxsi_planet_find_digs(const vxs_planet *planet, vxsi_footprint within, uint32_t level,
                           const vxs_allocator *allocator, vxsi_dig_numbers *found);

/// Makes a planet for another thread. Within the footprint, at `level` and the next two, it is what this one was at
/// `revision`. Free it with vxs_planet_destroy. NULL if there is no memory.
vxs_planet *vxsi_planet_excerpt(const vxs_planet *planet, vxsi_footprint within, uint32_t level, size_t revision);

#endif
