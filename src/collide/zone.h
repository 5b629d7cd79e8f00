// The zones of a floor: those that hold the height step just over its top. And those that a moving body crosses.
#ifndef VXSI_ZONE_H
#define VXSI_ZONE_H

#include "collide/gate.h"

/// Writes up to `capacity` zones of the feet at `at`, and returns their full number.
uint32_t vxsi_zones_list(const vxsi_view *view, vxsi_stance at, vxs_zone *zones, uint32_t capacity);

/// Stands for that set of zones, by their names and `data`. 0 just if there are none.
uint32_t vxsi_zones_hash(const vxsi_view *view, vxsi_stance at);

bool vxsi_zone_holds(const vxsi_view *view, vxsi_stance at, const char *name);

/// Whether a zone with the name of `like`, and either its `data` or another, reaches the cell anywhere from the feet up
/// to the step `head`.
bool vxsi_zone_meets(const vxsi_view *view, vxsi_stance at, int32_t head, const vxs_zone *like, bool has_its_data);

/// Where a body was last seen, and the log of its crossings.
typedef struct vxsi_trail {
    const vxsi_view *view;
    vxs_crossing_log *log;
    vxsi_stance last;
} vxsi_trail;

/// Logs what the body leaves and enters by coming to `at`.
void vxsi_trail_extend(vxsi_trail *trail, vxsi_stance at);

#endif
