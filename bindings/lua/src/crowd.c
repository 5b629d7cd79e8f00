#include "binding.h"

enum { INSTANCE, NEIGHBOURS, PROFILE }; ///< What it may need. Any kind's profile serves to make impulses.

typedef struct crowd {
    vxl_handle handle;
    const vxs_crowd_event *events;
    uint32_t event_count;
} crowd;

VXL_DESTROYER(crowd)

/// Returns a profile of theirs, if they have one.
static vxl_handle *read_kinds(lua_State *L, vxs_crowd_def *def, const vxl_handle *source) {
    static const vxl_field no_fields[] = {{0}};
    vxl_get(L, 2, "kinds");
    def->kind_count = vxl_count(L, -1, "kinds");
    vxs_actor_kind *kinds = vxl_scratch(L, def->kind_count, sizeof *kinds);
    def->kinds = kinds;
    vxl_handle *profile = NULL;
    for (uint32_t index = 0; index < def->kind_count; index++) {
        lua_rawgeti(L, -1, index + 1);
        vxl_read(L, -1, no_fields, NULL, "profile graph ");
        kinds[index].profile = vxl_get_handle(L, -1, "profile", &vxl_profile);
        profile = lua_touserdata(L, -1);
        kinds[index].graph = vxl_get_handle(L, -2, "graph", &vxl_graph);
        lua_pop(L, 3);
        vxs_error error;
        if (kinds[index].graph && def->instance &&
            vxs_instance_add_graph(source->pointer, kinds[index].graph, &error) != VXS_OK)
            luaL_error(L, "%s", error.message);
    }
    return profile;
}

static int create(lua_State *L) {
    const vxl_handle *source = vxl_pin(L, 1, vxl_source_kind(L, 1));
    vxs_crowd_def def = {.size = sizeof def, .world = vxl_get_world(source)};
    def.instance = source->kind == &vxl_instance ? source->pointer : NULL;
    vxl_read(L, 2, vxl_crowd_def_layout, &def, "kinds neighbours ");
    vxl_handle *profile = read_kinds(L, &def, source);
    def.neighbours = vxl_get_handle(L, 2, "neighbours", &vxl_neighbours);
    vxl_new(L, &vxl_crowd, source->frame);
    vxl_need(L, -1, INSTANCE, def.instance ? 1 : 0);
    vxl_need(L, -1, NEIGHBOURS, -2);
    if (profile) {
        vxl_push_twin(L, profile);
        vxl_need(L, -2, PROFILE, -1);
        lua_pop(L, 1);
    }
    vxs_crowd *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_crowd_create(&def, &made, &error);
    return vxl_open(L, made, status, &error);
}

static vxs_actor check_actor(lua_State *L) {
    const vxs_body_id id = vxl_check_body(L, 2);
    return (vxs_actor){id.slot, id.generation};
}

static void push_actor(lua_State *L, vxs_actor id) {
    vxl_push_body(L, (vxs_body_id){id.slot, id.generation});
}

static vxs_actor_def read_def(lua_State *L, int index, vxs_path_options *options) {
    vxs_actor_def def = {.size = sizeof def, .kind = 1, .options = options};
    *options = (vxs_path_options){.size = sizeof *options};
    vxl_read(L, index, vxl_actor_def_layout, &def, "options ");
    vxl_get(L, index, "options");
    vxl_read(L, -1, vxl_path_options_layout, options, "");
    if (def.kind-- == 0)
        luaL_error(L, "'kind' is a place in the list of kinds, from 1");
    return def;
}

static int add(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_crowd);
    const vxs_point at = vxl_check_point(L, 2);
    vxs_path_options options;
    const vxs_actor_def def = read_def(L, 5, &options);
    vxs_actor id;
    vxs_error error;
    const vxs_status status = vxs_actor_add(self->pointer, &def, at, &id, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    push_actor(L, id);
    return 1;
}

static int set(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_crowd);
    vxs_path_options options;
    const vxs_actor_def def = read_def(L, 3, &options);
    vxs_error error;
    return vxl_finish(L, vxs_actor_set(self->pointer, check_actor(L), &def, &error), &error);
}

static int order(lua_State *L, vxs_status (*give)(vxs_crowd *, vxs_actor, vxs_error *)) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_crowd);
    vxs_error error;
    return vxl_finish(L, give(self->pointer, check_actor(L), &error), &error);
}

static int order_with_point(lua_State *L, vxs_status (*give)(vxs_crowd *, vxs_actor, vxs_point, vxs_error *)) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_crowd);
    vxs_error error;
    return vxl_finish(L, give(self->pointer, check_actor(L), vxl_check_point(L, 3), &error), &error);
}

static int remove_actor(lua_State *L) {
    return order(L, vxs_actor_remove);
}

static int stop(lua_State *L) {
    return order(L, vxs_actor_stop);
}

static int cross(lua_State *L) {
    return order(L, vxs_actor_cross);
}

static int send(lua_State *L) {
    return order_with_point(L, vxs_actor_send);
}

static int drive(lua_State *L) {
    return order_with_point(L, vxs_actor_drive);
}

static int place(lua_State *L) {
    return order_with_point(L, vxs_actor_place);
}

static int push(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_crowd);
    const vxs_actor id = check_actor(L);
    const vxs_point velocity = vxl_check_point(L, 3);
    const vxs_impulse impulse = vxs_impulse_make(self->needs[PROFILE]->pointer, velocity, vxl_opt_u32(L, 6));
    vxs_error error;
    return vxl_finish(L, vxs_actor_push(self->pointer, id, impulse, &error), &error);
}

static int copy_path(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_crowd);
    vxs_actor_info info = {.size = sizeof info};
    vxs_error error;
    const vxs_status status = vxs_actor_get(self->pointer, check_actor(L), &info, &error);
    return status == VXS_OK ? vxl_push_copy(L, self->frame, &info.path, NULL) : vxl_fail(L, status, error.message);
}

static int get(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_crowd);
    vxs_actor_info info = {.size = sizeof info};
    vxs_error error;
    const vxs_status status = vxs_actor_get(self->pointer, check_actor(L), &info, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    vxl_push_point(L, info.at);
    vxl_push_choice(L, &vxl_actor_state_choices, info.state);
    return 4 + vxl_push_point(L, info.velocity);
}

static int tick(lua_State *L) {
    crowd *self = vxl_use(L, 1, &vxl_crowd);
    uint32_t count;
    vxs_error error;
    self->event_count = 0;
    const vxs_status status = vxs_crowd_tick(self->handle.pointer, &self->events, &count, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    self->event_count = count;
    lua_pushinteger(L, count);
    return 1;
}

static int event(lua_State *L) {
    const crowd *self = vxl_use(L, 1, &vxl_crowd);
    const vxs_crowd_event *one = &self->events[vxl_check_place(L, 2, self->event_count)];
    push_actor(L, one->actor);
    lua_pushinteger(L, one->news);
    lua_pushinteger(L, one->events);
    lua_pushinteger(L, (lua_Integer)one->data);
    return 4;
}

static const vxl_call methods[] = {{"add", add, false},
                                   {"set", set, false},
                                   {"remove", remove_actor, true},
                                   {"stop", stop, true},
                                   {"cross", cross, true},
                                   {"send", send, true},
                                   {"drive", drive, true},
                                   {"place", place, true},
                                   {"get", get, true},
                                   {"tick", tick, true},
                                   {"event", event, true},
                                   {"push", push, true},
                                   {"path", copy_path, false},
                                   {0}};
static const vxl_call makers[] = {{"crowd", create, false}, {0}};
const vxl_kind vxl_crowd = {"crowd", sizeof(crowd), destroy_crowd, methods, makers, false};
