// Copies of paths, which outlast the search, plan or actor that had them.
#include "binding.h"

#include <string.h>

/// `names` moves on to the next, if there are any.
static const char *take_name(vxs_leg leg, const char **names) {
    const char *name = leg.link && *names ? *names : leg.link;
    if (*names && name)
        *names += vxl_measure_text(name);
    return name;
}

int vxl_push_copy(lua_State *L, uint32_t frame, const vxs_path *path, const char *names) {
    if (!path->count) {
        luaL_pushfail(L);
        return 1;
    }
    vxl_kept_path *self = vxl_new(L, &vxl_path, frame);
    const uint32_t leg_count = path->count - 1;
    size_t size = path->count * sizeof *path->points + leg_count * sizeof *path->legs;
    const char *measured = names;
    for (uint32_t leg = 0; leg < leg_count; leg++)
        size += vxl_measure_text(take_name(path->legs[leg], &measured));
    if (!vxl_reserve(&self->handle.buffer, size))
        return vxl_fail(L, VXS_NO_MEMORY, NULL);
    vxs_point *points = memcpy(self->handle.buffer.bytes, path->points, path->count * sizeof *points);
    vxs_leg *legs = (vxs_leg *)(points + path->count);
    char *room = (char *)(legs + leg_count);
    for (uint32_t leg = 0; leg < leg_count; leg++)
        legs[leg] = (vxs_leg){vxl_copy_text(take_name(path->legs[leg], &names), &room), path->legs[leg].kind};
    self->path = (vxs_path){points, legs, .length = path->length, .stamp = path->stamp, .count = path->count};
    self->handle.pointer = &self->path;
    return 1;
}

vxl_kept_path *vxl_use_path(lua_State *L, int index, uint32_t frame) {
    vxl_kept_path *self = vxl_use(L, index, &vxl_path);
    luaL_argcheck(L, self->handle.frame == frame, index, "it is of another frame");
    return self;
}

static int get(lua_State *L) {
    const vxl_kept_path *self = vxl_use(L, 1, &vxl_path);
    lua_pushinteger(L, self->path.count);
    lua_pushnumber(L, self->path.length);
    return 2;
}

static int point(lua_State *L) {
    const vxl_kept_path *self = vxl_use(L, 1, &vxl_path);
    return vxl_push_point(L, self->path.points[vxl_check_place(L, 2, self->path.count)]);
}

static int leg(lua_State *L) {
    const vxl_kept_path *self = vxl_use(L, 1, &vxl_path);
    return vxl_push_leg(L, self->path.legs[vxl_check_place(L, 2, self->path.count - 1)]);
}

static int next(lua_State *L) {
    const vxl_kept_path *self = vxl_use(L, 1, &vxl_path);
    if (self->next < self->path.count)
        lua_pushinteger(L, self->next + 1);
    else
        luaL_pushfail(L);
    return 1;
}

static const vxl_call methods[] = {
    {"get", get, true}, {"point", point, true}, {"leg", leg, true}, {"next", next, true}, {0}};
const vxl_kind vxl_path = {"path", sizeof(vxl_kept_path), NULL, methods, NULL, false};
