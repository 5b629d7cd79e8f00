#include "binding.h"

VXL_DESTROYER(flow)

static int create(lua_State *L) {
    const vxl_handle *graph = vxl_pin(L, 1, &vxl_graph);
    vxl_new(L, &vxl_flow, graph->frame);
    vxs_flow *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_flow_create(graph->pointer, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int spread(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_flow);
    vxl_handle *search = vxl_use(L, 2, &vxl_search);
    const vxs_point target = vxl_check_point(L, 3);
    const double within = luaL_checknumber(L, 6);
    luaL_argcheck(L, !lua_istable(L, 7), 7, "options go to the search's 'set'");
    const vxs_path_options *options = vxl_ready_search(search);
    vxs_error error;
    return vxl_finish(L, vxs_flow_spread(self->pointer, search->pointer, target, within, options, &error), &error);
}

static int follow(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_flow);
    vxl_handle *search = vxl_use(L, 2, &vxl_search);
    const vxs_point at = vxl_check_point(L, 3);
    const double ahead = luaL_optnumber(L, 6, 0);
    vxs_path path;
    vxl_ready_search(search);
    return vxl_push_found(L, search, vxs_flow_follow(self->pointer, search->pointer, at, ahead, &path), &path);
}

static const vxl_call methods[] = {{"spread", spread, true}, {"follow", follow, true}, {0}};
static const vxl_call makers[] = {{"flow", create, false}, {0}};
const vxl_kind vxl_flow = {"flow", sizeof(vxl_handle), destroy_flow, methods, makers, false};
