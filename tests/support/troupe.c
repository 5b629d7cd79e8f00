#include "support/troupe.h"

#include "support/check.h"

vxs_world *troupe_bake(shapes *scene, double cell) {
    const vxs_bake_options options = {.size = sizeof options, .cell = cell};
    vxs_world *world;
    assert_ok(shapes_bake_with(scene, &options, NULL, &world, NULL));
    shapes_release(scene);
    return world;
}

void troupe_open(troupe *self, vxs_world *world, const vxs_agent *agent, const vxs_abilities *can) {
    *self = (troupe){.world = world, .tick_rate = can ? can->tick_rate : 20};
    assert_ok(vxs_instance_create(world, &self->instance, NULL));
    assert_ok(vxs_query_create(world, &self->query, NULL));
    vxs_query_use_instance(self->query, self->instance);
    vxs_query_set_factions(self->query, VXS_GATE_OPEN);
    self->setup = (vxs_crowd_def){sizeof self->setup, .kinds = self->kinds, .instance = self->instance};
    troupe_add_kind(self, agent, can);
}

void troupe_close(troupe *self) {
    vxs_crowd_destroy(self->crowd);
    for (uint32_t kind = 0; kind < self->setup.kind_count; kind++) {
        vxs_profile_destroy((vxs_profile *)self->kinds[kind].profile);
        vxs_graph_destroy((vxs_graph *)self->kinds[kind].graph);
    }
    vxs_query_destroy(self->query);
    vxs_instance_destroy(self->instance);
    vxs_world_destroy(self->world);
}

uint32_t troupe_add_kind(troupe *self, const vxs_agent *agent, const vxs_abilities *can) {
    const uint32_t kind = self->setup.kind_count++;
    vxs_profile *profile;
    vxs_graph *graph;
    vxs_error error;
    vxs_agent usual = {.size = sizeof usual};
    assert_ok(vxs_agent_get_default(vxs_world_get_info(self->world).frame, &usual));
    self->agents[kind] = agent ? *agent : usual;
    assert_ok(vxs_profile_create(self->world, agent, can, &profile, NULL));
    assert_ok(can ? vxs_graph_build_for_profile(self->world, profile, NULL, &graph, NULL)
                  : vxs_graph_build(self->world, agent, NULL, &graph, NULL));
    assert_ok(vxs_instance_add_graph(self->instance, graph, NULL));
    self->kinds[kind] = (vxs_actor_kind){profile, graph};
    const vxs_status status =
        kind ? vxs_crowd_set(self->crowd, &self->setup, &error) : vxs_crowd_create(&self->setup, &self->crowd, &error);
    assert_that(status == VXS_OK, "%s\n", error.message);
    return kind;
}

uint32_t troupe_add(troupe *self, const vxs_actor_def *def, vxs_point at) {
    vxs_actor_def tagged = def ? *def : (vxs_actor_def){0};
    vxs_error error;
    tagged.size = sizeof tagged;
    tagged.data = self->count;
    assert_true(self->count < TROUPE_ACTORS);
    assert_that(vxs_actor_add(self->crowd, &tagged, at, &self->actors[self->count], &error) == VXS_OK, "%s\n",
                error.message);
    self->kind_of[self->count] = tagged.kind;
    return self->count++;
}

void troupe_send(troupe *self, uint32_t index, vxs_point target) {
    assert_ok(vxs_actor_send(self->crowd, self->actors[index], target, NULL));
}

vxs_actor_info troupe_get(const troupe *self, uint32_t index) {
    vxs_actor_info info = {.size = sizeof info};
    assert_ok(vxs_actor_get(self->crowd, self->actors[index], &info, NULL));
    return info;
}

double plan_gap(vxs_point a, vxs_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

double troupe_overlap(const troupe *self) {
    const uint32_t frame = vxs_world_get_info(self->world).frame;
    const double metre = vxs_frame_get_metre(frame);
    vxs_point places[TROUPE_ACTORS];
    double deepest = 0;
    for (uint32_t one = 0; one < self->count; one++) {
        places[one] = vxs_point_convert(troupe_get(self, one).at, frame, VXS_FRAME_GLTF);
        for (uint32_t other = 0; other < one; other++) {
            const vxs_agent *a = &self->agents[self->kind_of[one]], *b = &self->agents[self->kind_of[other]];
            const double rise = (places[other].y - places[one].y) * metre;
            const double depth = 1 - plan_gap(places[one], places[other]) * metre / (a->radius + b->radius);
            deepest = rise < a->height && -rise < b->height && depth > deepest ? depth : deepest;
        }
    }
    return deepest;
}

static bool is_clear(const troupe *self, uint32_t index, vxs_point at) {
    const vxs_agent *agent = &self->agents[self->kind_of[index]];
    vxs_floor floor;
    return vxs_floor_find_nearest(self->query, agent, at, agent->height / 1000, &floor) == VXS_OK;
}

static bool is_in_solid(const troupe *self, uint32_t index, vxs_point at) {
    enum { MOST_SPANS = 32 };
    const double height = self->agents[self->kind_of[index]].height, slack = height / 1e6;
    const double feet = vxs_world_get_info(self->world).frame == VXS_FRAME_UNREAL ? at.z : at.y;
    vxs_span spans[MOST_SPANS];
    uint32_t count;
    assert_ok(vxs_column_get(self->query, at, spans, MOST_SPANS, &count));
    for (const vxs_span *span = spans; span < spans + count && span < spans + MOST_SPANS; span++)
        if (span->layer != VXS_LAYER_WATER && span->top > feet + slack && span->bottom < feet + height - slack)
            return true;
    return false;
}

void troupe_tick(troupe *self) {
    bool was_clear[TROUPE_ACTORS] = {0};

    int64_t heights[TROUPE_ACTORS] = {0};
    for (uint32_t index = 0; index < self->count; index++) {
        const vxs_actor_info info = troupe_get(self, index);
        was_clear[index] = info.character.mode == VXS_MODE_WALKING && is_clear(self, index, info.at);
        heights[index] = info.character.y;
    }
    const vxs_crowd_event *events;
    uint32_t count;
    assert_ok(vxs_crowd_tick(self->crowd, &events, &count, NULL));
    self->ticks++;
    for (size_t index = 0; index < count; index++) {
        assert_memory_equal(&events[index].actor, &self->actors[events[index].data], sizeof(vxs_actor));
        self->news[events[index].data] |= events[index].news;
        self->events[events[index].data] |= events[index].events;
    }
    for (uint32_t index = 0; index < self->count; index++) {
        const vxs_actor_info info = troupe_get(self, index);
        const bool keeps_clear =
            was_clear[index] && info.character.mode == VXS_MODE_WALKING && info.character.y == heights[index];
        assert_that(info.character.mode == VXS_MODE_FLYING ||
                        (!is_in_solid(self, index, info.at) && (!keeps_clear || is_clear(self, index, info.at))),
                    "in tick %u, actor %u went into a wall at (%g, %g, %g)\n", self->ticks, index, info.at.x, info.at.y,
                    info.at.z);
    }
    self->deepest = fmax(self->deepest, troupe_overlap(self));
}

void troupe_run(troupe *self, double seconds) {
    for (uint32_t tick = 0; tick < seconds * self->tick_rate; tick++)
        troupe_tick(self);
}

uint32_t troupe_count(const troupe *self, vxs_actor_state state) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < self->count; index++)
        count += troupe_get(self, index).state == state;
    return count;
}

double troupe_settle(troupe *self, double most) {
    for (uint32_t tick = 1; tick <= most * self->tick_rate; tick++) {
        troupe_tick(self);
        if (!troupe_count(self, VXS_ACTOR_PLANNING) && !troupe_count(self, VXS_ACTOR_FOLLOWING))
            return (double)tick / self->tick_rate;
    }
    return INFINITY;
}

shapes troupe_yard(double reach) {
    shapes scene = {0};
    shapes_box(&scene, -reach, -1, -reach, reach, 0, reach);
    return scene;
}

void troupe_wall(shapes *scene, double reach, double thickness, double door, double width) {
    shapes_box(scene, 0, 0, -reach, thickness, 3, door);
    shapes_box(scene, 0, 0, door + width, thickness, 3, reach);
}
