// Graphs and searches.
#include "binding.h"

#include <string.h>

enum { MOST_DRAWN = 65536 };

typedef struct search {
    /// Its buffer has the drawn points, or the names of the path's links in a row, since an edit may free the real
    /// ones.
    vxl_handle handle;
    vxs_path_options options;
    vxs_path path; ///< Drawn points have no legs.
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

const vxs_path_options *vxl_ready_search(vxl_handle *searcher) {
    search *self = (search *)searcher;
    self->path = (vxs_path){0};
    self->handle.buffer.size = 0;
    return &self->options;
}

void vxl_add_graph(lua_State *L, const vxl_handle *searcher, vxs_instance *instance) {
    vxs_error error;
    if (vxs_instance_add_graph(instance, ((const search *)searcher)->graph, &error) != VXS_OK)
        luaL_error(L, "%s", error.message);
}

void vxl_restore_search(vxl_handle *searcher) {
    if (searcher->needs[0])
        vxs_search_use_instance(searcher->pointer, searcher->needs[0]->pointer);
    else
        vxs_search_use_world(searcher->pointer);
    vxl_ready_search(searcher);
}

/// Argument 2 is the instance, if there is one.
static void read_instance(lua_State *L, int index, const vxl_handle *instance) {
    vxl_handle *self = lua_touserdata(L, index);
    if (instance)
        vxl_add_graph(L, self, instance->pointer);
    vxl_need(L, index, 0, instance ? 2 : 0);
    vxl_restore_search(self);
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

int vxl_push_found(lua_State *L, vxl_handle *searcher, vxs_status status, const vxs_path *path) {
    search *self = (search *)searcher;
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
    vxl_handle *self = vxl_use(L, 1, &vxl_search);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_goal(L);
    vxs_path path;
    return vxl_push_found(L, self, vxs_path_find(self->pointer, from, to, vxl_ready_search(self), &path), &path);
}

static int find_nearest(lua_State *L) {
    vxl_handle *self = vxl_pin(L, 1, &vxl_search);
    const vxs_point from = vxl_check_point(L, 2);
    luaL_argcheck(L, lua_isnil(L, 6), 6, "options go to 'set'");
    uint32_t count;
    const vxs_point *goals = vxl_read_points(L, 5, "goals", &count);
    vxs_path path;
    const vxs_status status = vxs_path_find_nearest(self->pointer, from, goals, count, vxl_ready_search(self), &path);
    const int results = vxl_push_found(L, self, status, &path);
    if (status != VXS_OK && status != VXS_PARTIAL)
        return results;
    lua_pushinteger(L, path.goal + 1);
    return results + 1;
}

static int begin(lua_State *L) {
    vxl_handle *self = vxl_use(L, 1, &vxl_search);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_goal(L);
    vxs_error error;
    return vxl_finish(L, vxs_path_begin(self->pointer, from, &to, 1, vxl_ready_search(self), &error), &error);
}

static int resume(lua_State *L) {
    vxl_handle *self = vxl_use(L, 1, &vxl_search);
    const uint32_t budget = vxl_check_u32(L, 2);
    vxs_path path;
    vxl_ready_search(self);
    return vxl_push_found(L, self, vxs_path_resume(self->pointer, budget, &path), &path);
}

static int push_ruling(lua_State *L, vxs_status status, const vxs_path *path) {
    if (status != VXS_OK)
        return vxl_fail(L, status, path->reason);
    lua_pushboolean(L, true);
    return 1;
}

static int reaches(lua_State *L) {
    vxl_handle *self = vxl_use(L, 1, &vxl_search);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_goal(L);
    vxs_path path;
    return push_ruling(L, vxs_reach_check(self->pointer, from, to, vxl_ready_search(self), &path), &path);
}

static int check(lua_State *L) {
    vxl_handle *self = vxl_use(L, 1, &vxl_search);
    vxl_kept_path *kept = vxl_use_path(L, 2, self->frame);
    const uint32_t passed = kept->next ? kept->next - 1 : 0;
    vxs_path rest = kept->path;
    rest.points += passed, rest.legs += passed, rest.count -= passed;
    const vxs_status status = vxs_path_check(self->pointer, vxl_ready_search(self), &rest);
    kept->path.stamp = rest.stamp;
    return push_ruling(L, status, &rest);
}

static int draw_points(lua_State *L) {
    search *self = vxl_use(L, 1, &vxl_search);
    const vxs_point at = vxl_check_point(L, 2);
    const double within = luaL_checknumber(L, 5);
    const uint32_t count = vxl_check_u32(L, 6);
    luaL_argcheck(L, count <= MOST_DRAWN, 6, "at most 65,536 points are drawn at a time");
    const uint64_t seed = luaL_optinteger(L, 7, 0);
    const vxs_path_options *options = vxl_ready_search(&self->handle);
    if (!vxl_reserve(&self->handle.buffer, count * sizeof(vxs_point)))
        return vxl_fail(L, VXS_NO_MEMORY, NULL);
    vxs_point *points = (void *)self->handle.buffer.bytes;
    vxs_error error;
    const vxs_status status = vxs_points_draw(self->handle.pointer, at, within, seed, options, points, count, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    self->path = (vxs_path){points, .count = count};
    lua_pushinteger(L, count);
    return 1;
}

static int copy_path(lua_State *L) {
    const search *self = vxl_pin(L, 1, &vxl_search);
    return vxl_push_copy(L, self->handle.frame, self->path.legs ? &self->path : &(vxs_path){0},
                         self->handle.buffer.bytes);
}

static int point(lua_State *L) {
    const search *self = vxl_use(L, 1, &vxl_search);
    return vxl_push_point(L, self->path.points[vxl_check_place(L, 2, self->path.count)]);
}

static int leg(lua_State *L) {
    const search *self = vxl_use(L, 1, &vxl_search);
    const vxs_leg *legs = self->path.legs;
    if (!legs)
        return luaL_argerror(L, 2, "there are not so many");
    const uint32_t place = vxl_check_place(L, 2, self->path.count - 1);
    if (!legs[place].link)
        return vxl_push_leg(L, legs[place]);
    const char *name = self->handle.buffer.bytes;
    for (uint32_t before = 0; before < place; before++)
        name += legs[before].link ? strlen(name) + 1 : 0;
    return vxl_push_leg(L, (vxs_leg){name, VXS_LEG_LINK});
}

static const vxl_call methods[] = {{"use", use, true},
                                   {"set", set, false},
                                   {"find", find, true},
                                   {"begin", begin, true},
                                   {"resume", resume, true},
                                   {"reaches", reaches, true},
                                   {"point", point, true},
                                   {"leg", leg, true},
                                   {"find_nearest", find_nearest, false},
                                   {"draw_points", draw_points, true},
                                   {"path", copy_path, false},
                                   {"check", check, true},
                                   {0}};
static const vxl_call makers[] = {{"graph", build_graph, false}, {"search", create, false}, {0}};
const vxl_kind vxl_graph = {"graph", sizeof(vxl_handle), destroy_graph, NULL, NULL, true};
const vxl_kind vxl_search = {"search", sizeof(search), destroy_search, methods, makers, false};
