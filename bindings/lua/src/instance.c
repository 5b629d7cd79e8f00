#include "binding.h"

typedef struct instance {
    vxl_handle handle; ///< Its buffer has the latest delta, until that is announced.
    const vxs_world *world;
    bool lost_delta;
} instance;

VXL_DESTROYER(instance)
VXL_DESTROYER(prefab)

const vxl_kind *vxl_source_kind(lua_State *L, int index) {
    if (vxl_test(L, index, &vxl_instance))
        return &vxl_instance;
    luaL_argexpected(L, vxl_test(L, index, &vxl_world), index, "world or instance");
    return &vxl_world;
}

const vxs_world *vxl_get_world(const vxl_handle *source) {
    return source->kind == &vxl_instance ? ((const instance *)source)->world : source->pointer;
}

static void *pin(lua_State *L, int index, const vxl_kind *kind) {
    return ((vxl_handle *)vxl_pin(L, index, kind))->pointer;
}

static int create_prefab(lua_State *L) {
    vxs_prefab_options options = {.size = sizeof options};
    vxl_read(L, 1, vxl_prefab_options_layout, &options, "meshes materials ");
    const vxs_geometry geometry = vxl_read_geometry(L, 1);
    vxl_new(L, &vxl_prefab, 0);
    vxs_prefab *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_prefab_create(&geometry, &options, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

static vxs_prefab_list read_known(lua_State *L, int index) {
    const uint32_t count = lua_isnil(L, index) ? 0 : vxl_count(L, index, "known");
    const vxs_prefab **prefabs = vxl_scratch(L, count, sizeof *prefabs);
    for (uint32_t prefab = 0; prefab < count; prefab++) {
        lua_rawgeti(L, index, prefab + 1);
        luaL_argexpected(L, vxl_test(L, -1, &vxl_prefab), index, "list of prefabs");
        vxl_anchor(L, -1);
        prefabs[prefab] = pin(L, -1, &vxl_prefab);
        lua_pop(L, 1);
    }
    return (vxs_prefab_list){prefabs, count};
}

static int create(lua_State *L) {
    const vxl_handle *source = vxl_pin(L, 1, vxl_source_kind(L, 1));
    luaL_argcheck(L, source->kind == &vxl_instance || lua_isnil(L, 2), 2, "only an instance is copied onto a world");
    const vxs_world *world = lua_isnil(L, 2) ? vxl_get_world(source) : pin(L, 2, &vxl_world);
    instance *self = vxl_new(L, &vxl_instance, source->frame);
    self->world = world;
    vxs_instance *made = NULL;
    vxs_error error;
    const vxs_status status = source->kind == &vxl_instance ? vxs_instance_copy(source->pointer, world, &made, &error)
                                                            : vxs_instance_create(source->pointer, &made, &error);
    return vxl_open(L, made, status, &error);
}

/// Lua runs only once the edit is over, so that a listener may do anything.
static void keep_delta(void *user, const void *delta, size_t size) {
    instance *self = user;
    self->handle.buffer.size = 0;
    self->lost_delta = !vxl_append(&self->handle.buffer, delta, size);
}

int vxl_announce(lua_State *L, int index, int results) {
    instance *self = lua_touserdata(L, index);
    const size_t size = self->handle.buffer.size;
    const bool is_lost = self->lost_delta;
    self->handle.buffer.size = 0;
    self->lost_delta = false;
    if (is_lost)
        return luaL_error(L, "the edit was made, but there is no memory for its delta");
    if (!size)
        return results;
    lua_getiuservalue(L, index, VXL_KEPT);
    lua_pushlstring(L, self->handle.buffer.bytes, size);
    self->handle.guards->inner->has_delta = true;
    return results + 2;
}

static int finish_edit(lua_State *L, vxs_status status, const vxs_error *error) {
    return vxl_announce(L, 1, vxl_finish(L, status, error));
}

static int listen_to(lua_State *L) {
    instance *self = vxl_pin(L, 1, &vxl_instance);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_isfunction(L, 2), 2, "function or nil");
    vxs_instance_listen(self->handle.pointer, lua_isnil(L, 2) ? NULL : keep_delta, self);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, 1, VXL_KEPT);
    return 0;
}

static int add(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    vxs_object_def def = {.size = sizeof def};
    def.prefab = vxl_get_handle(L, 2, "prefab", &vxl_prefab);
    def.shape = def.prefab ? VXS_SHAPE_PREFAB : VXS_SHAPE_BOX;
    vxl_read(L, 2, vxl_object_def_layout, &def, "prefab ");
    vxs_object id;
    vxs_error error;
    const vxs_status status = vxs_object_add(self, &def, &id, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    vxl_push_object(L, id);
    return vxl_announce(L, 1, 1);
}

static int move(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    const vxs_object id = vxl_check_object(L, 2);
    const vxs_point at = vxl_check_point(L, 3);
    vxs_error error;
    return finish_edit(L, vxs_object_move(self, id, at, luaL_optnumber(L, 6, 0), &error), &error);
}

static int switch_object(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    luaL_checktype(L, 3, LUA_TBOOLEAN);
    vxs_error error;
    return finish_edit(L, vxs_object_switch(self, vxl_check_object(L, 2), lua_toboolean(L, 3), &error), &error);
}

static int remove_object(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    vxs_error error;
    return finish_edit(L, vxs_object_remove(self, vxl_check_object(L, 2), &error), &error);
}

static int set_gate(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    vxs_error error;
    return finish_edit(L, vxs_gate_set(self, vxl_check_object(L, 2), vxl_check_u32(L, 3), &error), &error);
}

static int set_link(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    vxs_error error;
    return finish_edit(L, vxs_link_set(self, vxl_check_text(L, 2), vxl_check_u32(L, 3), &error), &error);
}

static int set_catalog(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    const vxs_catalog *catalog = lua_isnil(L, 2) ? NULL : pin(L, 2, &vxl_catalog);
    vxs_error error;
    return vxl_finish(L, vxs_instance_set_catalog(self, catalog, &error), &error);
}

static int dig(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    const vxs_volume *volume = pin(L, 2, &vxl_volume), *before = pin(L, 3, &vxl_volume);
    vxs_placement placement = {.size = sizeof placement};
    vxl_read(L, 4, vxl_placement_layout, &placement, "");
    vxs_error error;
    return finish_edit(L, vxs_instance_dig(self, volume, before, &placement, &error), &error);
}

static int apply(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    size_t size;
    const char *delta = luaL_checklstring(L, 2, &size);
    const vxs_prefab_list known = read_known(L, 3);
    vxs_error error;
    return finish_edit(L, vxs_instance_apply(self, delta, size, &known, &error), &error);
}

static int load(lua_State *L) {
    vxs_instance *self = pin(L, 1, &vxl_instance);
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    const vxs_prefab_list known = read_known(L, 3);
    vxs_error error;
    const vxs_status status = vxs_instance_load(self, bytes, size, &known, &error);
    if (status != VXS_PARTIAL)
        return vxl_finish(L, status, &error);
    lua_pushboolean(L, true);
    lua_pushstring(L, vxs_status_name(status));
    return 2;
}

static int save(lua_State *L) {
    const vxs_instance *self = pin(L, 1, &vxl_instance);
    const vxs_prefab_list known = read_known(L, 2);
    vxl_buffer *sink = vxl_new_sink(L);
    vxs_error error;
    return vxl_push_sink(L, sink, vxs_instance_save(self, &known, vxl_append, sink, &error), &error);
}

static int get(lua_State *L) {
    const vxs_instance *self = pin(L, 1, &vxl_instance);
    vxs_object_def def = {.size = sizeof def};
    if (vxs_object_get(self, vxl_check_object(L, 2), &def))
        vxl_push_struct(L, vxl_object_def_layout, &def);
    else
        luaL_pushfail(L);
    return 1;
}

static int ids(lua_State *L) {
    const vxs_instance *self = pin(L, 1, &vxl_instance);
    lua_newtable(L);
    vxs_object id = {0};
    for (lua_Integer place = 1; vxs_object_next(self, &id); place++) {
        vxl_push_object(L, id);
        lua_rawseti(L, -2, place);
    }
    return 1;
}

static int info(lua_State *L) {
    const vxs_instance_info got = vxs_instance_get_info(pin(L, 1, &vxl_instance));
    vxl_push_struct(L, vxl_instance_info_layout, &got);
    return 1;
}

static const vxl_call methods[] = {{"listen", listen_to, false},
                                   {"add", add, false},
                                   {"move", move, false},
                                   {"switch", switch_object, false},
                                   {"remove", remove_object, false},
                                   {"set_gate", set_gate, false},
                                   {"set_link", set_link, false},
                                   {"set_catalog", set_catalog, false},
                                   {"apply", apply, false},
                                   {"load", load, false},
                                   {"save", save, false},
                                   {"get", get, false},
                                   {"ids", ids, false},
                                   {"info", info, false},
                                   {"dig", dig, false},
                                   {0}};
static const vxl_call makers[] = {{"instance", create, false}, {"prefab", create_prefab, false}, {0}};
const vxl_kind vxl_instance = {"instance", sizeof(instance), destroy_instance, methods, makers, false};
const vxl_kind vxl_prefab = {"prefab", sizeof(vxl_handle), destroy_prefab, NULL, NULL, true};
