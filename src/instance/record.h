// What the caller asked an object to be. It has the grid's axes but the frame's unit, and so means the same at
// every cell size.
#ifndef VXSI_RECORD_H
#define VXSI_RECORD_H

#include "base/mix.h"
#include "base/trig.h"
#include "voxspan/instance.h"
#include "world/grid.h"

/// What the rules of building found when a piece was put down, by which a later change under it can be told.
typedef enum vxsi_piece_mark {
    VXSI_CLEAR_OF_LAND = 1,
    VXSI_CLEAR_OF_OBJECTS = 2,
    VXSI_GROUNDED = 4,
    VXSI_EVERY_MARK = 7,
} vxsi_piece_mark;

/// Fields that the role and shape do not use are zero. It owns nothing.
typedef struct vxsi_record {
    uint8_t role, shape;
    uint8_t layer; // 0 for a carve of every layer.
    uint8_t marks; // A piece's: a sum of vxsi_piece_mark.
    vxsi_turn turn;
    vxs_point at;   // The middle of the box's bottom, a prefab's or a piece's origin, or where a link starts.
    vxs_point size; // For a link, the way to its other end.
    double amount;  // A flattened height counts from `at`, so that it moves with it.
    double edge;
    vxs_material material; // No name: it has none, or leaves the prefab's or the terrain's.
    vxs_zone zone; // A link has its name here, and data of 1 if it goes both ways; a piece its type and its owner.
    const vxs_prefab *prefab;
} vxsi_record;

VXSI_INLINE bool vxsi_role_is_terrain(uint32_t role) {
    return role == VXS_ROLE_RAISE || role == VXS_ROLE_FLATTEN;
}

/// Gates and zones lie beside the spans, and leave them as they are.
VXSI_INLINE bool vxsi_role_is_volume(uint32_t role) {
    return role == VXS_ROLE_GATE || role == VXS_ROLE_ZONE;
}

VXSI_INLINE bool vxsi_role_is_link(uint32_t role) {
    return role == VXS_ROLE_LINK || role == VXS_ROLE_LINK_GATE;
}

VXSI_INLINE bool vxsi_role_is_gate(uint32_t role) {
    return role == VXS_ROLE_GATE || role == VXS_ROLE_LINK_GATE;
}

/// Whether it uses `zone` rather than `material`.
VXSI_INLINE bool vxsi_role_is_named(uint32_t role) {
    return role == VXS_ROLE_ZONE || vxsi_role_is_link(role);
}

/// `def` is whole: as long as this version's. Fails with VXS_INVALID.
vxs_status vxsi_record_from_def(const vxsi_grid *grid, const vxs_object_def *def, vxsi_record *record,
                                vxs_error *error);

/// Checks a record from any source, and clears the fields that it does not use. Fails with VXS_INVALID.
vxs_status vxsi_record_settle(vxsi_record *record, vxs_error *error);

/// Fails with VXS_INVALID.
vxs_status vxsi_turn_from_yaw(const vxsi_grid *grid, double yaw, vxsi_turn *turn, vxs_error *error);

/// A yaw that was given with up to six decimals comes back as it was, from 0 up to 360.
double vxsi_yaw_from_turn(const vxsi_grid *grid, vxsi_turn turn);

vxs_object_def vxsi_record_to_def(const vxsi_grid *grid, const vxsi_record *record);
vxs_link vxsi_record_link(const vxsi_grid *grid, const vxsi_record *record);
uint64_t vxsi_record_hash(const vxsi_record *record);

/// Of a name, which may be NULL, and what goes with it.
uint64_t vxsi_hash_name(const char *name, uint64_t extra);
uint64_t vxsi_hash_zone(const vxs_zone *zone);

#endif
