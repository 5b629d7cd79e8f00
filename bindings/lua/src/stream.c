// Streams. The script fetches what they ask for, so no Lua runs inside the library, and a fetch may yield.
#include "binding.h"

VXL_DESTROYER(stream)

static vxs_stream *pin_stream(lua_State *L) {
    return ((vxl_handle *)vxl_pin(L, 1, &vxl_stream))->pointer;
}

static int head_size(lua_State *L) {
    size_t size;
    const char *start = luaL_checklstring(L, 1, &size);
    uint64_t found;
    vxs_error error;
    const vxs_status status = vxs_file_get_head_size(start, size, &found, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    lua_pushinteger(L, (lua_Integer)found);
    return 1;
}

static int create(lua_State *L) {
    vxs_stream_source source = {.size = sizeof source};
    source.head = luaL_checklstring(L, 1, &source.head_size);
    vxs_stream_options options = {.size = sizeof options};
    vxl_read(L, 2, vxl_stream_options_layout, &options, "");
    vxl_new(L, &vxl_stream, 0);
    vxs_stream *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_stream_create(&source, &options, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int update(lua_State *L) {
    static const vxl_field list = {"foci", .item = VXL_STRUCT, .layout = &vxl_focus_layout,
                                   .item_size = sizeof(vxs_focus)};
    vxs_stream *self = pin_stream(L);
    uint32_t count;
    const vxs_focus *foci = vxl_read_list(L, 2, &list, &count);
    vxs_error error;
    const vxs_status status = vxs_stream_update(self, foci, count, &error);
    if (status != VXS_OK && status != VXS_PARTIAL)
        return vxl_fail(L, status, error.message);
    lua_pushboolean(L, status == VXS_OK);
    return 1;
}

static int requests(lua_State *L) {
    uint32_t count;
    const vxs_stream_request *all = vxs_stream_get_requests(pin_stream(L), &count);
    vxl_push_structs(L, vxl_stream_request_layout, all, sizeof *all, count);
    return 1;
}

static int supply(lua_State *L) {
    vxs_stream *self = pin_stream(L);
    vxs_region region = {0};
    luaL_checktype(L, 2, LUA_TTABLE);
    vxl_read(L, 2, vxl_region_layout, &region, "");
    size_t size;
    const char *bytes = luaL_optlstring(L, 3, NULL, &size);
    vxs_error error;
    return vxl_finish(L, vxs_stream_supply(self, region, bytes, size, &error), &error);
}

static int world(lua_State *L) {
    return vxl_push_world(L, vxs_stream_get_world(pin_stream(L)));
}

static int info(lua_State *L) {
    const vxs_stream_info got = vxs_stream_get_info(pin_stream(L));
    vxl_push_struct(L, vxl_stream_info_layout, &got);
    return 1;
}

static const vxl_call methods[] = {{"update", update, false}, {"requests", requests, false}, {"supply", supply, false},
                                   {"world", world, false},   {"info", info, false},         {0}};
static const vxl_call makers[] = {{"head_size", head_size, false}, {"stream", create, false}, {0}};
const vxl_kind vxl_stream = {"stream", sizeof(vxl_handle), destroy_stream, methods, makers, false};
