#include "binding.h"

#include <string.h>

/// A guarded call finds its arguments, made up with nils, and then its anchors.
enum { ARGUMENTS = 8, ANCHORS };

static const char guards_key;

vxl_guards *vxl_get_guards(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &guards_key) == LUA_TNIL) {
        *(vxl_guards *)lua_newuserdatauv(L, sizeof(vxl_guards), 0) = (vxl_guards){0};
        lua_copy(L, -1, -2);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &guards_key);
    }
    vxl_guards *guards = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return guards;
}

static int return_all(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    return lua_gettop(L);
}

/// Puts back what the protected call hid from the message: the script's line, and the call's name.
static int raise_again(lua_State *L, const vxl_call *call, int status) {
    if (status == LUA_ERRRUN && lua_type(L, -1) == LUA_TSTRING) {
        const char *message = lua_tostring(L, -1), *name = lua_pushfstring(L, "to '%s'", call->name);
        luaL_where(L, 1);
        luaL_gsub(L, message, "to '?'", name);
        lua_concat(L, 2);
    }
    return lua_error(L);
}

static int call_guarded(lua_State *L) {
    const vxl_call *call = lua_touserdata(L, lua_upvalueindex(1));
    vxl_guards *guards = lua_touserdata(L, lua_upvalueindex(2));
    lua_settop(L, ARGUMENTS);
    lua_pushnil(L);
    lua_pushcfunction(L, call->function);
    lua_insert(L, 1);
    vxl_guard guard = {++guards->serial, guards->inner, false};
    guards->inner = &guard;
    const int status = lua_pcall(L, ANCHORS, LUA_MULTRET, 0);
    guards->inner = guard.outer;
    if (status != LUA_OK)
        return raise_again(L, call, status);
    if (guard.has_delta)
        lua_callk(L, 1, 0, 0, return_all);
    return lua_gettop(L);
}

void vxl_add_calls(lua_State *L, const vxl_call *calls) {
    for (const vxl_call *call = calls; call && call->name; call++) {
        if (call->is_hot) {
            lua_pushcfunction(L, call->function);
        } else {
            lua_pushlightuserdata(L, (void *)call);
            lua_pushlightuserdata(L, vxl_get_guards(L));
            lua_pushcclosure(L, call_guarded, 2);
        }
        lua_setfield(L, -2, call->name);
    }
}

void vxl_anchor(lua_State *L, int index) {
    luaL_checkstack(L, 2, NULL);
    lua_pushvalue(L, index);
    if (lua_isnil(L, ANCHORS)) {
        lua_newtable(L);
        lua_replace(L, ANCHORS);
    }
    lua_rawseti(L, ANCHORS, (lua_Integer)lua_rawlen(L, ANCHORS) + 1);
}

void *vxl_scratch(lua_State *L, size_t count, size_t size) {
    if (count > SIZE_MAX / size)
        luaL_error(L, "a list is too long");
    void *memory = memset(lua_newuserdatauv(L, count * size, 0), 0, count * size);
    vxl_anchor(L, -1);
    lua_pop(L, 1);
    return memory;
}

void vxl_push_anchors(lua_State *L) {
    lua_pushvalue(L, ANCHORS);
}

int vxl_fail(lua_State *L, vxs_status status, const char *message) {
    message = message ? message : vxs_status_name(status);
    if (status == VXS_INVALID || status == VXS_NO_MEMORY)
        return luaL_error(L, "%s", message);
    luaL_pushfail(L);
    lua_pushstring(L, message);
    lua_pushstring(L, vxs_status_name(status));
    return 3;
}

int vxl_finish(lua_State *L, vxs_status status, const vxs_error *error) {
    if (status != VXS_OK)
        return vxl_fail(L, status, error->message);
    lua_pushboolean(L, true);
    return 1;
}
