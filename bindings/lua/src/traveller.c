#include "binding.h"

enum { LAND, PROFILE }; ///< What it needs.

typedef struct traveller {
    vxl_handle handle; ///< It points at `state`.
    vxs_traveller state;
} traveller;

static vxs_status put(const vxl_handle *self, vxs_point at, vxs_error *error) {
    return vxs_traveller_place(vxl_get_land(self->needs[LAND]), self->needs[PROFILE]->pointer, at, self->pointer,
                               error);
}

static int create(lua_State *L) {
    vxl_pin(L, 1, &vxl_land);
    vxl_pin(L, 2, &vxl_profile);
    const vxs_point at = vxl_check_point(L, 3);
    traveller *self = vxl_new(L, &vxl_traveller, 0);
    vxl_need(L, -1, LAND, 1);
    vxl_need(L, -1, PROFILE, 2);
    self->handle.pointer = &self->state;
    vxs_error error;
    const vxs_status status = put(&self->handle, at, &error);
    return status == VXS_OK || status == VXS_NOT_LOADED ? 1 : vxl_fail(L, status, error.message);
}

static int use(lua_State *L) {
    vxl_use_alone(L, 1, &vxl_traveller);
    vxl_use(L, 2, &vxl_profile);
    vxl_need(L, 1, PROFILE, 2);
    return 0;
}

static int place(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_traveller);
    vxs_error error;
    return vxl_finish(L, put(self, vxl_check_point(L, 2), &error), &error);
}

static int step(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_traveller);
    const vxs_point wish = vxl_check_point(L, 2);
    vxs_tick tick;
    vxs_error error;
    const vxs_status status = vxs_traveller_step(vxl_get_land(self->needs[LAND]), self->needs[PROFILE]->pointer,
                                                 self->pointer, wish, vxl_opt_u32(L, 5), &tick, &error);
    return status == VXS_OK ? vxl_push_tick(L, &tick) : vxl_fail(L, status, error.message);
}

static int get(lua_State *L) {
    const traveller *self = vxl_use(L, 1, &vxl_traveller);
    vxl_push_point(L, self->state.at);
    vxl_push_choice(L, &vxl_mode_choices, self->state.character.mode);
    return 4;
}

static const vxl_call methods[] = {
    {"use", use, true}, {"place", place, true}, {"step", step, true}, {"get", get, true}, {0}};
static const vxl_call makers[] = {{"traveller", create, false}, {0}};
const vxl_kind vxl_traveller = {"traveller", sizeof(traveller), NULL, methods, makers, false};
