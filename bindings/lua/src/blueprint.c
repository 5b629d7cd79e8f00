#include "binding.h"

VXL_DESTROYER(blueprint)

static int create(lua_State *L) {
    static const vxl_field list = {"parts", .item = VXL_STRUCT, .layout = &vxl_part_layout,
                                   .item_size = sizeof(vxs_part)};
    uint32_t count;
    const vxs_part *given = vxl_read_list(L, 1, &list, &count);
    vxl_new(L, &vxl_blueprint, 0);
    vxs_blueprint *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_blueprint_create(given, count, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int capture(lua_State *L) {
    static const vxl_field list = {"ids", .item = VXL_OBJECT, .item_size = sizeof(vxs_object)};
    const vxl_handle *instance = vxl_pin(L, 1, &vxl_instance);
    uint32_t count;
    const vxs_object *ids = vxl_read_list(L, 2, &list, &count);
    const vxs_point origin = vxl_check_point(L, 3);
    vxl_new(L, &vxl_blueprint, 0);
    vxs_blueprint *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_blueprint_capture(instance->pointer, ids, count, origin, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int load(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    vxl_new(L, &vxl_blueprint, 0);
    vxs_blueprint *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_blueprint_load(bytes, size, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int save(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_blueprint);
    vxl_buffer *sink = vxl_new_sink(L);
    vxs_error error;
    return vxl_push_sink(L, sink, vxs_blueprint_save(self->pointer, vxl_append, sink, &error), &error);
}

static int parts(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_blueprint);
    uint32_t count;
    const vxs_part *all = vxs_blueprint_get_parts(self->pointer, &count);
    vxl_push_structs(L, vxl_part_layout, all, sizeof *all, count);
    return 1;
}

static const vxl_call methods[] = {{"save", save, false}, {"parts", parts, false}, {0}};
static const vxl_call makers[] = {
    {"blueprint", create, false}, {"capture_blueprint", capture, false}, {"load_blueprint", load, false}, {0}};
const vxl_kind vxl_blueprint = {"blueprint", sizeof(vxl_handle), destroy_blueprint, methods, makers, true};
