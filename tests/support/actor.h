// A character in an instance of a model, with a tracker that rules on each of its ticks.
#ifndef TEST_ACTOR_H
#define TEST_ACTOR_H

#include "support/model.h"
#include "voxspan/voxspan.h"

typedef struct actor {
    model plain;
    vxs_agent agent;
    vxs_abilities can;
    vxs_world *world;
    vxs_instance *instance;
    vxs_query *query;
    vxs_profile *profile;
    vxs_character body;
    vxs_tracker tracker;
    vxs_tick tick;   // The latest.
    uint32_t events; // Of all ticks since it was placed.
} actor;

/// It takes over the model. NULL means the default.
actor actor_open(model plain, const vxs_agent *agent, const vxs_abilities *can);
void actor_close(actor *self);

/// Level ground at 0, from -`cells` to `cells` along both axes.
model actor_yard(int32_t cells);

void actor_place(actor *self, vxs_point at);
void actor_push(actor *self, vxs_point velocity, uint32_t ticks);

/// One tick, which must end outside all solids and be accepted with no tolerance.
void actor_step(actor *self, vxs_input input);

/// So many such ticks. Returns the feet.
vxs_point actor_run(actor *self, vxs_point wish, uint32_t buttons, int ticks);

#endif
