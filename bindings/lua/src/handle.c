#include "binding.h"

#include <stdlib.h>
#include <string.h>

void *vxl_test(lua_State *L, int index, const vxl_kind *kind) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index))
        return NULL;
    lua_rawgetp(L, LUA_REGISTRYINDEX, kind);
    const bool is_of_kind = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_of_kind ? lua_touserdata(L, index) : NULL;
}

static vxl_handle *check(lua_State *L, int index, const vxl_kind *kind) {
    vxl_handle *handle = vxl_test(L, index, kind);
    if (!handle)
        luaL_typeerror(L, index, kind->name);
    return handle;
}

static bool is_pinned(const vxl_handle *handle, const vxl_guard *guard) {
    for (; guard; guard = guard->outer)
        if (guard->serial == handle->pin)
            return true;
    return false;
}

static int refuse_pinned(lua_State *L, const vxl_handle *handle) {
    return luaL_error(L, "the %s is in use by the call that this finaliser has interrupted", handle->kind->name);
}

/// `own` is NULL in a hot call.
static void take_alone(lua_State *L, vxl_handle *handle, const vxl_guard *own) {
    if (!handle->pointer)
        luaL_error(L, "the %s is closed", handle->kind->name);
    if (!is_pinned(handle, own ? own->outer : handle->guards->inner))
        handle->pin = own ? own->serial : 0;
    else if (!handle->kind->is_constant)
        refuse_pinned(L, handle);
}

static vxl_handle *take(lua_State *L, vxl_handle *handle, const vxl_guard *own) {
    take_alone(L, handle, own);
    for (int slot = 0; slot < VXL_NEEDS; slot++)
        if (handle->needs[slot])
            take(L, handle->needs[slot], own);
    return handle;
}

void *vxl_use(lua_State *L, int index, const vxl_kind *kind) {
    return take(L, check(L, index, kind), NULL);
}

void *vxl_use_alone(lua_State *L, int index, const vxl_kind *kind) {
    vxl_handle *handle = check(L, index, kind);
    take_alone(L, handle, NULL);
    return handle;
}

void *vxl_pin(lua_State *L, int index, const vxl_kind *kind) {
    vxl_handle *handle = check(L, index, kind);
    return take(L, handle, handle->guards->inner);
}

void *vxl_get_handle(lua_State *L, int index, const char *key, const vxl_kind *kind) {
    if (!vxl_get(L, index, key))
        return NULL;
    if (!vxl_test(L, -1, kind))
        luaL_error(L, "'%s' must be a %s", key, kind->name);
    vxl_anchor(L, -1);
    return ((vxl_handle *)vxl_pin(L, -1, kind))->pointer;
}

void vxl_need(lua_State *L, int index, int slot, int need) {
    index = lua_absindex(L, index);
    if (need)
        lua_pushvalue(L, need);
    else
        lua_pushnil(L);
    ((vxl_handle *)lua_touserdata(L, index))->needs[slot] = lua_touserdata(L, -1);
    lua_setiuservalue(L, index, slot + 1);
}

static void free_buffer(vxl_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (vxl_buffer){0};
}

static void release(vxl_handle *handle) {
    if (handle->share)
        vxl_share_release(handle->share);
    else if (handle->pointer && handle->kind->destroy)
        handle->kind->destroy(handle->pointer);
    handle->pointer = NULL;
    handle->share = NULL;
    free_buffer(&handle->buffer);
}

static int close_handle(lua_State *L) {
    vxl_handle *handle = check(L, 1, lua_touserdata(L, lua_upvalueindex(1)));
    if (is_pinned(handle, handle->guards->inner))
        return refuse_pinned(L, handle);
    release(handle);
    return 0;
}

static int collect_handle(lua_State *L) {
    vxl_handle *handle = check(L, 1, lua_touserdata(L, lua_upvalueindex(1)));
    if (!is_pinned(handle, handle->guards->inner))
        release(handle);
    else if (lua_getmetatable(L, 1)) // Another finaliser has brought it back to life. This asks for another turn.
        lua_setmetatable(L, 1);
    return 0;
}

static void set_closer(lua_State *L, const vxl_kind *kind, const char *key, lua_CFunction function) {
    lua_pushlightuserdata(L, (void *)kind);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, key);
}

void vxl_register(lua_State *L, const vxl_kind *kind) {
    vxl_add_calls(L, kind->makers);
    const bool is_known = lua_rawgetp(L, LUA_REGISTRYINDEX, kind) != LUA_TNIL;
    lua_pop(L, 1);
    if (is_known)
        return;
    lua_newtable(L);
    lua_pushstring(L, kind->name);
    lua_setfield(L, -2, "__metatable");
    lua_pushstring(L, kind->name);
    lua_setfield(L, -2, "__name");
    set_closer(L, kind, "__gc", collect_handle);
    set_closer(L, kind, "__close", close_handle);
    lua_newtable(L);
    set_closer(L, kind, "close", close_handle);
    vxl_add_calls(L, kind->methods);
    lua_setfield(L, -2, "__index");
    lua_rawsetp(L, LUA_REGISTRYINDEX, kind);
}

void *vxl_new(lua_State *L, const vxl_kind *kind, uint32_t frame) {
    vxl_guards *guards = vxl_get_guards(L);
    vxl_handle *handle = memset(lua_newuserdatauv(L, kind->size, VXL_KEPT), 0, kind->size);
    *handle = (vxl_handle){.kind = kind, .guards = guards, .frame = frame};
    lua_rawgetp(L, LUA_REGISTRYINDEX, kind);
    lua_setmetatable(L, -2);
    return handle;
}

void *vxl_allocate(lua_State *L, vxl_handle *handle, size_t size) {
    handle->pointer = calloc(1, size);
    if (!handle->pointer)
        vxl_fail(L, VXS_NO_MEMORY, NULL);
    return handle->pointer;
}

int vxl_open(lua_State *L, void *pointer, vxs_status status, const vxs_error *error) {
    if (status != VXS_OK)
        return vxl_fail(L, status, error->message);
    ((vxl_handle *)lua_touserdata(L, -1))->pointer = pointer;
    return 1;
}

bool vxl_reserve(vxl_buffer *buffer, size_t size) {
    if (size <= buffer->capacity)
        return true;
    const size_t capacity = size > 2 * buffer->capacity ? size : 2 * buffer->capacity;
    char *bytes = realloc(buffer->bytes, capacity);
    if (bytes)
        *buffer = (vxl_buffer){bytes, buffer->size, capacity};
    return bytes;
}

bool vxl_append(void *user, const void *bytes, size_t size) {
    vxl_buffer *buffer = user;
    if (!vxl_reserve(buffer, buffer->size + size))
        return false;
    if (size)
        memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

size_t vxl_measure_text(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

const char *vxl_copy_text(const char *text, char **room) {
    if (!text)
        return NULL;
    const size_t size = vxl_measure_text(text);
    *room += size;
    return memcpy(*room - size, text, size);
}

const vxl_kind vxl_sink = {.name = "buffer", .size = sizeof(vxl_handle)};

vxl_buffer *vxl_new_sink(lua_State *L) {
    return &((vxl_handle *)vxl_new(L, &vxl_sink, 0))->buffer;
}

int vxl_push_sink(lua_State *L, vxl_buffer *sink, vxs_status status, const vxs_error *error) {
    if (status == VXS_IO) // Only the sink writes.
        return vxl_fail(L, VXS_NO_MEMORY, NULL);
    if (status != VXS_OK)
        return vxl_fail(L, status, error->message);
    lua_pushlstring(L, sink->bytes, sink->size);
    free_buffer(sink);
    return 1;
}
