// DetourCrowd, which steers agents over a navmesh.
#ifndef BENCH_DETOUR_CROWD_H
#define BENCH_DETOUR_CROWD_H

#include "peers/recast.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct herd_settings {
    float speed, acceleration;
    float range; ///< Metres within which an agent minds others and walls.
    int samples; ///< 0 to 3: the presets of Recast's demo for sampling velocities, from low to high.
    int flags;   ///< A sum of `UpdateFlags`.
} herd_settings;

typedef struct herd herd;

herd *herd_create(const navmesh *mesh, int count, herd_settings settings);
void herd_destroy(herd *agents);

/// Agents are numbered as they are added.
void herd_add(herd *agents, vxs_point at, uint32_t polygon, vxs_point target, uint32_t target_polygon);

/// `dtCrowd::update`.
void herd_tick(herd *agents, double seconds);

vxs_point herd_position(herd *agents, int index);

#ifdef __cplusplus
}
#endif
#endif
