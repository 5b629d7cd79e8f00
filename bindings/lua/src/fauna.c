#include "binding.h"

#include <stdlib.h>

/// What its handle points at.
typedef struct fauna {
    vxs_fauna *fauna;
    struct vxl_share *land; ///< It must outlive the fauna, whichever is closed first.
} fauna;

static void destroy(void *pointer) {
    fauna *self = pointer;
    vxs_fauna_destroy(self->fauna);
    vxl_share_release(self->land);
    free(self);
}

static vxs_fauna *fauna_of(const vxl_handle *handle) {
    return ((const fauna *)handle->pointer)->fauna;
}

static int create(lua_State *L) {
    vxl_handle *land = vxl_pin(L, 1, &vxl_land);
    vxs_fauna_options options = {.size = sizeof options};
    vxl_read(L, 2, vxl_fauna_options_layout, &options, "");
    fauna *self = vxl_allocate(L, vxl_new(L, &vxl_fauna, land->frame), sizeof *self);
    vxl_need(L, -1, 0, 1);
    self->land = vxl_share_hold(land);
    if (!self->land)
        return vxl_fail(L, VXS_NO_MEMORY, NULL);
    vxs_error error;
    return vxl_open(L, self, vxs_fauna_create(vxl_get_land(land), &options, &self->fauna, &error), &error);
}

static int tick(lua_State *L) {
    vxs_fauna *self = fauna_of(vxl_pin(L, 1, &vxl_fauna));
    uint32_t count;
    const vxs_point *players = vxl_read_points(L, 2, "players", &count);
    vxs_error error;
    const vxs_status status = vxs_fauna_tick(self, players, count, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    vxs_fauna_get_creatures(self, &count);
    lua_pushinteger(L, count);
    return 1;
}

static int creature(lua_State *L) {
    uint32_t count;
    const vxs_creature *all = vxs_fauna_get_creatures(fauna_of(vxl_use(L, 1, &vxl_fauna)), &count);
    const vxs_creature *one = &all[vxl_check_place(L, 2, count)];
    lua_pushinteger(L, (lua_Integer)one->id);
    lua_pushinteger(L, one->species);
    vxl_push_point(L, one->at);
    vxl_push_point(L, one->facing);
    lua_pushnumber(L, one->speed);
    return 9;
}

static int send(lua_State *L) {
    vxs_fauna *self = fauna_of(vxl_use(L, 1, &vxl_fauna));
    const uint64_t id = luaL_checkinteger(L, 2);
    vxs_error error;
    return vxl_finish(L, vxs_creature_send(self, id, vxl_check_point(L, 3), &error), &error);
}

static int remove_creature(lua_State *L) {
    vxs_fauna *self = fauna_of(vxl_use(L, 1, &vxl_fauna));
    vxs_error error;
    return vxl_finish(L, vxs_creature_remove(self, luaL_checkinteger(L, 2), &error), &error);
}

static const vxl_call methods[] = {
    {"tick", tick, false}, {"creature", creature, true}, {"send", send, true}, {"remove", remove_creature, true}, {0}};
static const vxl_call makers[] = {{"fauna", create, false}, {0}};
const vxl_kind vxl_fauna = {"fauna", sizeof(vxl_handle), destroy, methods, makers, false};
