// A planet's land, with the unseen scenery that makes its patches.
#include "binding.h"

#include <stdlib.h>

/// What its handle points at. A fauna may keep it for longer.
typedef struct land {
    vxs_land *land;
    vxs_scenery *scenery;
    struct vxl_share *planet; ///< It must outlive the land, whichever is closed first.
} land;

static void destroy(void *pointer) {
    land *self = pointer;
    vxs_scenery_destroy(self->scenery);
    vxs_land_destroy(self->land);
    vxl_share_release(self->planet);
    free(self);
}

vxs_land *vxl_get_land(const vxl_handle *handle) {
    return ((const land *)handle->pointer)->land;
}

static vxs_status start(land *self, const vxl_globe *globe, const vxs_land_options *options, vxs_error *error) {
    const vxs_scenery_options unseen = {.size = sizeof unseen, .unseen = 1};
    vxs_status status = vxs_land_create(globe->planet, options, &self->land, error);
    if (status == VXS_OK)
        status = vxs_scenery_create(&unseen, &self->scenery, error);
    return status == VXS_OK ? vxs_scenery_set_planet(self->scenery, globe->planet, self->land, error) : status;
}

static int create(lua_State *L) {
    vxl_handle *planet = vxl_pin(L, 1, &vxl_planet);
    vxs_land_options options = {.size = sizeof options};
    vxl_read(L, 2, vxl_land_options_layout, &options, "agent abilities ");
    vxl_get(L, 2, "agent");
    const vxs_agent agent = vxl_read_agent(L, -1, planet->frame);
    options.agent = &agent;
    vxs_abilities abilities = VXS_ABILITIES_DEFAULT;
    options.abilities = vxl_get(L, 2, "abilities") ? &abilities : NULL;
    vxl_read(L, -1, vxl_abilities_layout, &abilities, "");
    land *self = vxl_allocate(L, vxl_new(L, &vxl_land, planet->frame), sizeof *self);
    vxl_need(L, -1, 0, 1);
    self->planet = vxl_share_hold(planet);
    if (!self->planet)
        return vxl_fail(L, VXS_NO_MEMORY, NULL);
    vxs_error error;
    return vxl_open(L, self, start(self, planet->pointer, &options, &error), &error);
}

static int grid(lua_State *L) {
    return vxl_push_world(L, vxs_land_get_grid(vxl_get_land(vxl_pin(L, 1, &vxl_land))));
}

static int want(lua_State *L) {
    vxs_land *self = vxl_get_land(vxl_pin(L, 1, &vxl_land));
    vxs_need need = {0};
    luaL_checktype(L, 2, LUA_TTABLE);
    vxl_read(L, 2, vxl_need_layout, &need, "");
    vxs_error error;
    return vxl_finish(L, vxs_land_want(self, &need, &error), &error);
}

static bool has_tasks_left(void *tasks) {
    return --*(uint32_t *)tasks;
}

static int update(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_land);
    uint32_t tasks = vxl_check_u32(L, 2);
    luaL_argcheck(L, tasks, 2, "an update runs at least one task");
    vxs_scenery *scenery = ((const land *)self->pointer)->scenery;
    const vxl_globe *globe = self->needs[0]->pointer;
    vxs_error error;
    vxs_status status = vxs_scenery_update(scenery, NULL, &error);
    if (status == VXS_OK)
        status = vxs_scenery_work(scenery, globe->generator, has_tasks_left, &tasks, &error);
    if (status != VXS_OK && status != VXS_IN_PROGRESS)
        return vxl_fail(L, status, error.message);
    lua_pushboolean(L, status == VXS_OK);
    return 1;
}

static int ray(lua_State *L) {
    const vxs_land *self = vxl_get_land(vxl_use(L, 1, &vxl_land));
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_point(L, 5);
    vxs_hit hit;
    vxs_error error;
    const vxs_status status = vxs_land_cast_ray(self, from, to, vxl_opt_u32(L, 8), &hit, &error);
    return status == VXS_OK ? vxl_push_hit(L, &hit) : vxl_fail(L, status, error.message);
}

static int info(lua_State *L) {
    const vxs_land_info got = vxs_land_get_info(vxl_get_land(vxl_pin(L, 1, &vxl_land)));
    vxl_push_struct(L, vxl_land_info_layout, &got);
    return 1;
}

static const vxl_call methods[] = {{"grid", grid, false}, {"want", want, false}, {"update", update, true},
                                   {"ray", ray, true},    {"info", info, false}, {0}};
static const vxl_call makers[] = {{"land", create, false}, {0}};
const vxl_kind vxl_land = {"land", sizeof(vxl_handle), destroy, methods, makers, false};
