#include "binding.h"

typedef struct flier {
    vxl_handle handle;
    vxs_flight_options options;
    vxs_agent agent;
    vxs_flight flight;
} flier;

VXL_DESTROYER(flier)

static void read_source(lua_State *L, int index, int source_index) {
    flier *self = lua_touserdata(L, index);
    const vxl_handle *source = lua_touserdata(L, source_index);
    const bool is_instance = source->kind == &vxl_instance;
    if (is_instance)
        vxs_flier_use_instance(self->handle.pointer, source->pointer);
    else
        vxs_flier_use_world(self->handle.pointer, source->pointer);
    vxl_need(L, index, 0, is_instance ? source_index : 0);
    self->flight.count = 0;
}

static void read_options(lua_State *L, flier *self) {
    vxs_flight_options options = {.size = sizeof options, .agent = &self->agent};
    vxl_read(L, 2, vxl_flight_options_layout, &options, "agent ");
    vxl_get(L, 2, "agent");
    self->agent = vxl_read_agent(L, -1, self->handle.frame);
    self->options = options;
    lua_pop(L, 1);
}

static int create(lua_State *L) {
    const vxl_handle *source = vxl_pin(L, 1, vxl_source_kind(L, 1));
    read_options(L, vxl_new(L, &vxl_flier, source->frame));
    vxs_flier *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_flier_create(vxl_get_world(source), &made, &error);
    const int results = vxl_open(L, made, status, &error);
    if (status == VXS_OK)
        read_source(L, -1, 1);
    return results;
}

static int use(lua_State *L) {
    const vxl_handle *self = vxl_use_alone(L, 1, &vxl_flier), *source = vxl_use(L, 2, vxl_source_kind(L, 2));
    luaL_argcheck(L, source->frame == self->frame, 2, "it is of another frame than the flier's agent");
    read_source(L, 1, 2);
    return 0;
}

static int set(lua_State *L) {
    read_options(L, vxl_pin(L, 1, &vxl_flier));
    return 0;
}

static int find(lua_State *L) {
    flier *self = vxl_use(L, 1, &vxl_flier);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_goal(L);
    const vxs_status status = vxs_flight_find(self->handle.pointer, from, to, &self->options, &self->flight);
    if (status != VXS_OK)
        return vxl_fail(L, status, self->flight.reason);
    lua_pushinteger(L, self->flight.count);
    lua_pushnumber(L, self->flight.length);
    return 2;
}

static int point(lua_State *L) {
    const flier *self = vxl_use(L, 1, &vxl_flier);
    return vxl_push_point(L, self->flight.points[vxl_check_place(L, 2, self->flight.count)]);
}

static const vxl_call methods[] = {
    {"use", use, true}, {"set", set, false}, {"find", find, true}, {"point", point, true}, {0}};
static const vxl_call makers[] = {{"flier", create, false}, {0}};
const vxl_kind vxl_flier = {"flier", sizeof(flier), destroy_flier, methods, makers, false};
