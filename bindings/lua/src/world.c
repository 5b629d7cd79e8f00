#include "binding.h"

VXL_DESTROYER(world)

static const vxs_world *pin_world(lua_State *L) {
    return ((vxl_handle *)vxl_pin(L, 1, &vxl_world))->pointer;
}

int vxl_push_world(lua_State *L, const vxs_world *world) {
    vxl_handle *handle = vxl_new(L, &vxl_world, vxs_world_get_info(world).frame);
    vxs_world_hold(world);
    handle->pointer = (vxs_world *)world;
    return 1;
}

static int load_world(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    vxl_handle *handle = vxl_new(L, &vxl_world, 0);
    vxs_world *world = NULL;
    vxs_error error;
    const vxs_status status = vxs_world_load(bytes, size, NULL, &world, &error);
    if (status == VXS_OK)
        handle->frame = vxs_world_get_info(world).frame;
    return vxl_open(L, world, status, &error);
}

static int bake(lua_State *L) {
    vxs_bake_options options = {.size = sizeof options};
    vxl_read(L, 1, vxl_bake_options_layout, &options, "meshes materials ");
    const vxs_geometry geometry = vxl_read_geometry(L, 1);
    vxl_new(L, &vxl_world, options.frame);
    vxs_world *world = NULL;
    vxs_error error;
    const vxs_status status = vxs_world_bake(&geometry, &options, NULL, &world, &error);
    return vxl_open(L, world, status, &error);
}

static int save(lua_State *L) {
    const vxs_world *world = pin_world(L);
    vxs_save_options options = {.size = sizeof options};
    vxl_read(L, 2, vxl_save_options_layout, &options, "");
    vxl_buffer *sink = vxl_new_sink(L);
    vxs_error error;
    return vxl_push_sink(L, sink, vxs_world_save(world, &options, NULL, vxl_append, sink, &error), &error);
}

static int info(lua_State *L) {
    const vxs_world_info got = vxs_world_get_info(pin_world(L));
    vxl_push_struct(L, vxl_world_info_layout, &got);
    return 1;
}

static int landmarks(lua_State *L) {
    const vxs_world *world = pin_world(L);
    lua_newtable(L);
    for (uint32_t index = 0;; index++) {
        const vxs_landmark landmark = vxs_world_get_landmark(world, index);
        if (!landmark.name)
            return 1;
        vxl_push_struct(L, vxl_landmark_layout, &landmark);
        lua_rawseti(L, -2, index + 1);
    }
}

static const vxl_call methods[] = {{"save", save, false}, {"info", info, false}, {"landmarks", landmarks, false}, {0}};
static const vxl_call makers[] = {{"load_world", load_world, false}, {"bake", bake, false}, {0}};
const vxl_kind vxl_world = {"world", sizeof(vxl_handle), destroy_world, methods, makers, true};
