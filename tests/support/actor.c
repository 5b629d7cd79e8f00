#include "support/actor.h"

#include "support/check.h"

actor actor_open(model plain, const vxs_agent *agent, const vxs_abilities *can) {
    actor made = {plain, VXS_AGENT_DEFAULT, VXS_ABILITIES_DEFAULT, .world = model_world(&plain, 32, NULL)};
    made.agent = agent ? *agent : made.agent;
    made.can = can ? *can : made.can;
    assert_ok(vxs_instance_create(made.world, &made.instance, NULL));
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    assert_ok(vxs_profile_create(made.world, agent, can, &made.profile, NULL));
    vxs_query_use_instance(made.query, made.instance);
    return made;
}

void actor_close(actor *self) {
    vxs_profile_destroy(self->profile);
    vxs_query_destroy(self->query);
    vxs_instance_destroy(self->instance);
    vxs_world_destroy(self->world);
    model_destroy(&self->plain);
}

model actor_yard(int32_t cells) {
    model plain = model_create(-cells, -cells, 2 * cells, 2 * cells);
    model_add_box(&plain, -cells, -10, -cells, cells, 0, cells);
    return plain;
}

void actor_place(actor *self, vxs_point at) {
    assert_ok(vxs_character_place(self->query, self->profile, at, &self->body));
    assert_ok(vxs_tracker_place(self->query, self->profile, at, &self->tracker));
    self->tick = (vxs_tick){.point = vxs_character_get_point(self->profile, &self->body)};
    self->events = 0;
}

void actor_push(actor *self, vxs_point velocity, uint32_t ticks) {
    vxs_character_push(&self->body, vxs_impulse_make(self->profile, velocity, ticks));
    vxs_tracker_push(self->profile, &self->tracker, vxs_impulse_make(self->profile, velocity, ticks));
}

void actor_step(actor *self, vxs_input input) {
    const vxs_point from = self->tick.point, *at = &self->tick.point;
    const uint8_t mode = self->body.mode;
    assert_ok(vxs_character_step(self->query, self->profile, &self->body, input, NULL, 0, &self->tick));
    self->events |= self->tick.events;
    vxs_span spans[2 * MODEL_SPANS];
    uint32_t count;
    assert_ok(vxs_column_get(self->query, *at, spans, 2 * MODEL_SPANS, &count));
    for (const vxs_span *span = spans; span < spans + count; span++)
        assert_that(span->layer == VXS_LAYER_WATER || span->top <= at->y ||
                        span->bottom > at->y + self->agent.height - 1e-9,
                    "inside a solid at %.4f %.4f %.4f", at->x, at->y, at->z);
    vxs_ruling ruling;
    assert_ok(vxs_claim_check(self->query, self->profile, &self->tracker, *at, 1, 0, &ruling));
    assert_that(ruling.verdict == VXS_VERDICT_ACCEPTED, "%s: %.4f %.4f %.4f (mode %d) to %.4f %.4f %.4f (%d), not %.4f",
                ruling.reason, from.x, from.y, from.z, mode, at->x, at->y, at->z, self->body.mode, ruling.point.y);
}

vxs_point actor_run(actor *self, vxs_point wish, uint32_t buttons, int ticks) {
    for (; ticks > 0; ticks--)
        actor_step(self, vxs_input_make(self->profile, wish, buttons));
    return self->tick.point;
}
