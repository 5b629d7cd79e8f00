// A crowd in an instance of baked shapes, whose every tick is checked against the walls.
#ifndef TEST_TROUPE_H
#define TEST_TROUPE_H

#include "support/shapes.h"
#include "voxspan/voxspan.h"

enum { TROUPE_ACTORS = 256, TROUPE_KINDS = 3 };

typedef struct troupe {
    vxs_world *world;
    vxs_instance *instance;
    vxs_query *query;
    vxs_crowd *crowd;
    vxs_crowd_def setup;
    vxs_actor_kind kinds[TROUPE_KINDS];
    vxs_agent agents[TROUPE_KINDS];
    uint32_t tick_rate, ticks, count;
    vxs_actor actors[TROUPE_ACTORS];
    uint32_t kind_of[TROUPE_ACTORS];
    uint32_t news[TROUPE_ACTORS], events[TROUPE_ACTORS]; // All that each has had.
    double deepest; // The most that two actors have overlapped after a tick, as a share of their two radii.
} troupe;

/// Bakes the shapes with cells of that size, and leaves them empty.
vxs_world *troupe_bake(shapes *scene, double cell);

/// It takes over the world. NULL means the default, and for `can` also paths with no jumps or swims.
void troupe_open(troupe *self, vxs_world *world, const vxs_agent *agent, const vxs_abilities *can);
void troupe_close(troupe *self);

/// Returns its index.
uint32_t troupe_add_kind(troupe *self, const vxs_agent *agent, const vxs_abilities *can);

/// Returns its index. `def` may be NULL.
uint32_t troupe_add(troupe *self, const vxs_actor_def *def, vxs_point at);
void troupe_send(troupe *self, uint32_t index, vxs_point target);
vxs_actor_info troupe_get(const troupe *self, uint32_t index);

/// Of the pair that overlaps most now.
double troupe_overlap(const troupe *self);

/// One tick, in which nobody may enter a solid, and a walker that was clear of walls must stay so on level ground.
void troupe_tick(troupe *self);
void troupe_run(troupe *self, double seconds);

/// Runs until nobody plans or follows a path. Returns the seconds that it took; infinite if more than `most`.
double troupe_settle(troupe *self, double most);

uint32_t troupe_count(const troupe *self, vxs_actor_state state);

/// Level ground at 0, from -`reach` to `reach` along both axes.
shapes troupe_yard(double reach);

/// A wall 3 m tall across the yard, from x = 0 to `thickness`, with a gap from z = `door` to `door + width`.
void troupe_wall(shapes *scene, double reach, double thickness, double door, double width);

/// For a frame with y up.
double plan_gap(vxs_point a, vxs_point b);

#endif
