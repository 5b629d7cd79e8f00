// Everywhere that a player without flight gets to: by walking, jumping up, dropping, swimming and links.
// A leap across a pit is not tried.
#ifndef VXSI_ROAM_H
#define VXSI_ROAM_H

#include "collide/rule.h"
#include "scene/marks.h"
#include "voxspan/character.h"
#include "world/world.h"

typedef struct vxsi_rover {
    vxsi_walker walker;
    int32_t jump; // Height steps.
    bool swims;
} vxsi_rover;

/// NULL means the default. Fails as vxs_profile_create does.
vxs_status vxsi_rover_make(const vxs_world *world, const vxs_agent *agent, const vxs_abilities *abilities,
                           vxsi_rover *rover, vxs_error *error);

/// Hears of a place from which a step leads over nothing. False if there is no memory.
typedef bool vxsi_leak_listener(void *user, const vxsi_floor *floor);

typedef struct vxsi_outing {
    const vxs_world *world;
    vxsi_rover rover;
    bool from_spawns;           // If false, from the other landmarks.
    vxsi_leak_listener *listen; // May be NULL.
    void *user;
    double progress; // What is reported meanwhile.
} vxsi_outing;

/// Marks each top that is reached, nearest first, by its rank among its column's spans that are not water.
/// Fails with VXS_NO_MEMORY or VXS_CANCELLED. Release the marks even then.
vxs_status vxsi_roam(const vxs_runtime *runtime, const vxsi_outing *outing, vxsi_marks *reached);

#endif
