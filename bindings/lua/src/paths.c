// Graphs and searches.
#include "binding.h"

#include <string.h>

typedef struct search {
    vxl_handle handle; ///< Its buffer has the names of the path's links in a row, since an edit may free the real ones.
    vxs_path_options options;
    vxs_path path;
    const vxs_graph *graph;
} search;

VXL_DESTROYER(graph)
VXL_DESTROYER(search)

static int build_graph(lua_State *L) {
    const vxl_handle *world = vxl_pin(L, 1, &vxl_world);
    const vxl_handle *profile = vxl_test(L, 2, &vxl_profile) ? vxl_pin(L, 2, &vxl_profile) : NULL;
    const vxs_agent agent = profile ? (vxs_agent){0} : vxl_read_agent(L, 2, world->frame);
    vxl_new(L, &vxl_graph, world->frame);
    vxs_graph *made = NULL;
    vxs_error error;
    const vxs_status status = profile
                                  ? vxs_graph_build_for_profile(world->pointer, profile->pointer, NULL, &made, &error)
                                  : vxs_graph_build(world->pointer, &agent, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

/// Argument 2 is the instance, if there is one.
static void read_instance(lua_State *L, int index, const vxl_handle *instance) {
    search *self = lua_touserdata(L, index);
    vxs_error error;
    if (instance && vxs_instance_add_graph(instance->pointer, self->graph, &error) != VXS_OK)
        luaL_error(L, "%s", error.message);
    if (instance)
        vxs_search_use_instance(self->handle.pointer, instance->pointer);
    else
        vxs_search_use_world(self->handle.pointer);
    vxl_need(L, index, 0, instance ? 2 : 0);
    self->path.count = 0;
}

/// The search at `index` keeps what its options point at.
static void read_options(lua_State *L, int index, int from) {
    index = lua_absindex(L, index);
    vxs_path_options options = {.size = sizeof options};
    vxl_read(L, from, vxl_path_options_layout, &options, "");
    vxl_push_anchors(L);
    lua_setiuservalue(L, index, VXL_KEPT);
    ((search *)lua_touserdata(L, index))->options = options;
}

static int create(lua_State *L) {
    const vxl_handle *graph = vxl_pin(L, 1, &vxl_graph);
    const vxl_handle *instance = lua_isnil(L, 2) ? NULL : vxl_pin(L, 2, &vxl_instance);
    search *self = vxl_new(L, &vxl_search, graph->frame);
    read_options(L, -1, 3);
    self->graph = graph->pointer;
    vxs_search *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_search_create(graph->pointer, &made, &error);
    const int results = vxl_open(L, made, status, &error);
    if (status == VXS_OK)
        read_instance(L, -1, instance);
    return results;
}

static int use(lua_State *L) {
    vxl_use_alone(L, 1, &vxl_search);
    read_instance(L, 1, lua_isnoneornil(L, 2) ? NULL : vxl_use(L, 2, &vxl_instance));
    return 0;
}

static int set(lua_State *L) {
    vxl_pin(L, 1, &vxl_search);
    read_options(L, 1, 2);
    return 0;
}

vxs_point vxl_check_goal(lua_State *L) {
    luaL_argcheck(L, !lua_istable(L, 8), 8, "options go to 'set'");
    return vxl_check_point(L, 5);
}

int vxl_push_answer(lua_State *L, vxs_status status, const vxs_path *path) {
    if (status != VXS_OK && status != VXS_PARTIAL)
        return vxl_fail(L, status, path->reason);
    lua_pushinteger(L, path->count);
    lua_pushnumber(L, path->length);
    lua_pushboolean(L, status == VXS_OK);
    return 3;
}

int vxl_push_leg(lua_State *L, vxs_leg leg) {
    if (leg.link)
        lua_pushstring(L, leg.link); // First, as the next push could run a finaliser that frees it.
    vxl_push_choice(L, &vxl_leg_kind_choices, leg.kind);
    if (!leg.link)
        return 1;
    lua_insert(L, -2);
    return 2;
}

static int push_path(lua_State *L, search *self, vxs_status status, const vxs_path *path) {
    self->path.count = 0;
    self->handle.buffer.size = 0;
    if (status != VXS_OK && status != VXS_PARTIAL)
        return vxl_fail(L, status, path->reason);
    for (uint32_t leg = 0; leg + 1 < path->count; leg++) {
        const char *link = path->legs[leg].link;
        if (link && !vxl_append(&self->handle.buffer, link, strlen(link) + 1))
            return vxl_fail(L, VXS_NO_MEMORY, NULL);
    }
    self->path = *path;
    return vxl_push_answer(L, status, path);
}

static int find(lua_State *L) {
    search *self = vxl_use(L, 1, &vxl_search);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_goal(L);
    vxs_path path;
    return push_path(L, self, vxs_path_find(self->handle.pointer, from, to, &self->options, &path), &path);
}

static int begin(lua_State *L) {
    search *self = vxl_use(L, 1, &vxl_search);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_goal(L);
    vxs_error error;
    self->path.count = 0;
    return vxl_finish(L, vxs_path_begin(self->handle.pointer, from, &to, 1, &self->options, &error), &error);
}

static int resume(lua_State *L) {
    search *self = vxl_use(L, 1, &vxl_search);
    vxs_path path;
    return push_path(L, self, vxs_path_resume(self->handle.pointer, vxl_check_u32(L, 2), &path), &path);
}

static int reaches(lua_State *L) {
    search *self = vxl_use(L, 1, &vxl_search);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_goal(L);
    vxs_path path;
    self->path.count = 0;
    const vxs_status status = vxs_reach_check(self->handle.pointer, from, to, &self->options, &path);
    if (status != VXS_OK)
        return vxl_fail(L, status, path.reason);
    lua_pushboolean(L, true);
    return 1;
}

static int point(lua_State *L) {
    const search *self = vxl_use(L, 1, &vxl_search);
    return vxl_push_point(L, self->path.points[vxl_check_place(L, 2, self->path.count)]);
}

static int leg(lua_State *L) {
    const search *self = vxl_use(L, 1, &vxl_search);
    const uint32_t place = vxl_check_place(L, 2, self->path.count ? self->path.count - 1 : 0);
    const vxs_leg *legs = self->path.legs;
    if (!legs[place].link)
        return vxl_push_leg(L, legs[place]);
    const char *name = self->handle.buffer.bytes;
    for (uint32_t before = 0; before < place; before++)
        name += legs[before].link ? strlen(name) + 1 : 0;
    return vxl_push_leg(L, (vxs_leg){name, VXS_LEG_LINK});
}

static const vxl_call methods[] = {{"use", use, true},     {"set", set, false},      {"find", find, true},
                                   {"begin", begin, true}, {"resume", resume, true}, {"reaches", reaches, true},
                                   {"point", point, true}, {"leg", leg, true},       {0}};
static const vxl_call makers[] = {{"graph", build_graph, false}, {"search", create, false}, {0}};
const vxl_kind vxl_graph = {"graph", sizeof(vxl_handle), destroy_graph, NULL, NULL, true};
const vxl_kind vxl_search = {"search", sizeof(search), destroy_search, methods, makers, false};
