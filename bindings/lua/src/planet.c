#include "binding.h"

#include <stdlib.h>

static void destroy(void *pointer) {
    vxl_globe *self = pointer;
    vxs_generator_destroy(self->generator);
    vxs_planet_destroy(self->planet);
    free(self);
}

/// Pushes a handle that has no planet yet. A land may keep what it points at for longer.
static vxl_globe *new_globe(lua_State *L) {
    return vxl_allocate(L, vxl_new(L, &vxl_planet, 0), sizeof(vxl_globe));
}

static const vxl_globe *pin_globe(lua_State *L) {
    return ((vxl_handle *)vxl_pin(L, 1, &vxl_planet))->pointer;
}

static const vxl_globe *use_globe(lua_State *L) {
    return ((vxl_handle *)vxl_use(L, 1, &vxl_planet))->pointer;
}

static int open_planet(lua_State *L, vxl_globe *self, vxs_status status, vxs_error *error) {
    return vxl_open(L, self, status == VXS_OK ? vxs_generator_create(NULL, &self->generator, error) : status, error);
}

static int generate(lua_State *L) {
    const uint64_t seed = luaL_checkinteger(L, 1);
    const uint32_t orbit = vxl_opt_u32(L, 2);
    vxl_globe *self = new_globe(L);
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    vxs_error error;
    vxs_status status = vxs_system_generate(seed, (vxs_coord){0}, &system, &error);
    if (status == VXS_OK)
        status = vxs_planet_describe(&system, orbit, &def, &error);
    if (status == VXS_OK)
        status = vxs_planet_create(&def, NULL, &self->planet, &error);
    return open_planet(L, self, status, &error);
}

static int load(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    vxl_globe *self = new_globe(L);
    vxs_error error;
    return open_planet(L, self, vxs_planet_load(bytes, size, NULL, &self->planet, &error), &error);
}

static int save(lua_State *L) {
    const vxl_globe *self = pin_globe(L);
    vxl_buffer *sink = vxl_new_sink(L);
    vxs_error error;
    return vxl_push_sink(L, sink, vxs_planet_save(self->planet, vxl_append, sink, &error), &error);
}

static int save_edits(lua_State *L) {
    const vxl_globe *self = pin_globe(L);
    const uint32_t since = vxl_opt_u32(L, 2);
    vxl_buffer *sink = vxl_new_sink(L);
    vxs_error error;
    return vxl_push_sink(L, sink, vxs_planet_save_edits(self->planet, since, vxl_append, sink, &error), &error);
}

static int apply(lua_State *L) {
    const vxl_globe *self = pin_globe(L);
    size_t size;
    const char *delta = luaL_checklstring(L, 2, &size);
    vxs_error error;
    return vxl_finish(L, vxs_planet_apply(self->planet, delta, size, &error), &error);
}

static int info(lua_State *L) {
    const vxl_globe *self = pin_globe(L);
    const vxs_planet_info got = vxs_planet_get_info(self->planet);
    vxl_push_struct(L, vxl_planet_info_layout, &got);
    return 1;
}

static int edit_ground(lua_State *L) {
    const vxl_globe *self = pin_globe(L);
    vxs_planet_edit edit = {.size = sizeof edit};
    vxl_read(L, 2, vxl_planet_edit_layout, &edit, "");
    if (!vxl_get(L, 2, "to"))
        edit.to = edit.from;
    vxs_error error;
    return vxl_finish(L, vxs_planet_edit_ground(self->planet, &edit, &error), &error);
}

static int locate(lua_State *L) {
    const vxl_globe *self = use_globe(L);
    const double latitude = luaL_checknumber(L, 2), longitude = luaL_checknumber(L, 3);
    return vxl_push_point(L, vxs_planet_locate(self->planet, latitude, longitude, luaL_optnumber(L, 4, 0)));
}

static int find_ground(lua_State *L) {
    const vxl_globe *self = use_globe(L);
    vxs_point ground;
    vxs_error error;
    const vxs_status status =
        vxs_planet_find_ground(self->planet, self->generator, vxl_check_point(L, 2), &ground, &error);
    return status == VXS_OK ? vxl_push_point(L, ground) : vxl_fail(L, status, error.message);
}

static const vxl_call methods[] = {{"save", save, false},
                                   {"save_edits", save_edits, false},
                                   {"apply", apply, false},
                                   {"info", info, false},
                                   {"edit_ground", edit_ground, false},
                                   {"locate", locate, true},
                                   {"find_ground", find_ground, true},
                                   {0}};
static const vxl_call makers[] = {{"planet", generate, false}, {"load_planet", load, false}, {0}};
const vxl_kind vxl_planet = {"planet", sizeof(vxl_handle), destroy, methods, makers, false};
