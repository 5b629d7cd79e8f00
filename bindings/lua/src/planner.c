#include "binding.h"

VXL_DESTROYER(planner)

static int create(lua_State *L) {
    const vxl_handle *graph = vxl_pin(L, 1, &vxl_graph);
    const vxl_handle *instance = lua_isnil(L, 2) ? NULL : vxl_pin(L, 2, &vxl_instance);
    const uint32_t lanes = luaL_opt(L, vxl_check_u32, 3, 1);
    vxl_new(L, &vxl_planner, graph->frame);
    vxl_need(L, -1, 0, instance ? 2 : 0);
    vxs_planner *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_planner_create(graph->pointer, lanes, &made, &error);
    const int results = vxl_open(L, made, status, &error);
    if (status == VXS_OK && instance && vxs_instance_add_graph(instance->pointer, graph->pointer, &error) != VXS_OK)
        return luaL_error(L, "%s", error.message);
    return results;
}

/// Its options are at `index`.
static int add_plan(lua_State *L, const vxl_handle *self, const vxs_point *goals, uint32_t count, int index) {
    const vxs_point from = vxl_check_point(L, 2);
    vxs_path_options options = {.size = sizeof options};
    vxl_read(L, index, vxl_path_options_layout, &options, "");
    const vxs_plan_def def = {sizeof def, count,    from,
                              goals,      &options, .instance = self->needs[0] ? self->needs[0]->pointer : NULL};
    vxs_plan plan;
    vxs_error error;
    const vxs_status status = vxs_plan_add(self->pointer, &def, &plan, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    vxl_push_object(L, (vxs_object){plan.slot, plan.generation});
    return 1;
}

static int add(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_planner);
    const vxs_point to = vxl_check_point(L, 5);
    return add_plan(L, self, &to, 1, 8);
}

static int add_nearest(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_planner);
    uint32_t count;
    const vxs_point *goals = vxl_read_points(L, 5, "goals", &count);
    return add_plan(L, self, goals, count, 6);
}

static int update(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_planner);
    lua_pushinteger(L, vxs_planner_update(self->pointer, vxl_check_u32(L, 2), NULL));
    return 1;
}

static vxs_plan check_plan(lua_State *L) {
    const vxs_object id = vxl_check_object(L, 2);
    return (vxs_plan){id.slot, id.generation};
}

/// The path has no points unless the plan has found a route.
static vxs_status read_answer(lua_State *L, const vxl_handle *self, vxs_path *path) {
    const vxs_status status = vxs_plan_get(self->pointer, check_plan(L), path);
    if (status == VXS_CANCELLED)
        luaL_error(L, "%s", path->reason);
    if (status != VXS_OK && status != VXS_PARTIAL)
        path->count = 0;
    return status;
}

static int get(lua_State *L) {
    vxs_path path;
    const vxs_status status = read_answer(L, vxl_use(L, 1, &vxl_planner), &path);
    return vxl_push_answer(L, status, &path);
}

static int goal(lua_State *L) {
    vxs_path path;
    const vxs_status status = read_answer(L, vxl_use(L, 1, &vxl_planner), &path);
    if (!path.count)
        return vxl_fail(L, status, path.reason);
    lua_pushinteger(L, path.goal + 1);
    return 1;
}

static int copy_path(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_planner);
    vxs_path path;
    read_answer(L, self, &path);
    return vxl_push_copy(L, self->frame, &path, NULL);
}

static int point(lua_State *L) {
    vxs_path path;
    read_answer(L, vxl_use(L, 1, &vxl_planner), &path);
    const uint32_t place = vxl_check_place(L, 3, path.count);
    return vxl_push_point(L, path.points[place]);
}

static int leg(lua_State *L) {
    vxs_path path;
    read_answer(L, vxl_use(L, 1, &vxl_planner), &path);
    const uint32_t place = vxl_check_place(L, 3, path.count ? path.count - 1 : 0);
    return vxl_push_leg(L, path.legs[place]);
}

static int remove_plan(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_planner);
    vxs_plan_remove(self->pointer, check_plan(L));
    return 0;
}

static const vxl_call methods[] = {{"add", add, false},
                                   {"update", update, true},
                                   {"get", get, true},
                                   {"point", point, true},
                                   {"leg", leg, true},
                                   {"remove", remove_plan, true},
                                   {"add_nearest", add_nearest, false},
                                   {"goal", goal, true},
                                   {"path", copy_path, false},
                                   {0}};
static const vxl_call makers[] = {{"planner", create, false}, {0}};
const vxl_kind vxl_planner = {"planner", sizeof(vxl_handle), destroy_planner, methods, makers, false};
