#include "binding.h"

#include <string.h>

enum { OBJECT_BITS = 20, BODY_BITS = 24 }; ///< For an id's slot.

vxs_point vxl_check_point(lua_State *L, int first) {
    const double x = luaL_checknumber(L, first), y = luaL_checknumber(L, first + 1);
    return (vxs_point){x, y, luaL_checknumber(L, first + 2)};
}

uint32_t vxl_check_u32(lua_State *L, int index) {
    const lua_Integer value = luaL_checkinteger(L, index);
    luaL_argcheck(L, (lua_Unsigned)value <= UINT32_MAX, index, "out of range");
    return (uint32_t)value;
}

uint32_t vxl_opt_u32(lua_State *L, int index) {
    return luaL_opt(L, vxl_check_u32, index, 0);
}

static int32_t check_axis(lua_State *L, int index) {
    const lua_Integer value = luaL_checkinteger(L, index);
    luaL_argcheck(L, value >= INT32_MIN && value < INT32_MAX, index, "out of range"); // An extent ends one further.
    return (int32_t)value;
}

vxs_coord vxl_check_coord(lua_State *L, int first) {
    const int32_t x = check_axis(L, first), y = check_axis(L, first + 1);
    return (vxs_coord){x, y, check_axis(L, first + 2)};
}

vxs_probe vxl_check_probe(lua_State *L, int first) {
    const uint32_t kind = lua_isnoneornil(L, first + 1) ? VXS_PROBE_SPHERE : VXS_PROBE_CYLINDER;
    const double radius = luaL_checknumber(L, first);
    return (vxs_probe){sizeof(vxs_probe), kind, .radius = radius, .height = luaL_optnumber(L, first + 1, 0)};
}

uint32_t vxl_check_place(lua_State *L, int index, size_t count) {
    const lua_Unsigned place = (lua_Unsigned)luaL_checkinteger(L, index) - 1;
    luaL_argcheck(L, place < count, index, "there are not so many");
    return (uint32_t)place;
}

static vxs_object check_id(lua_State *L, int index, int bits) {
    const lua_Unsigned id = luaL_checkinteger(L, index);
    luaL_argcheck(L, id >> bits <= UINT32_MAX, index, "no id");
    return (vxs_object){id & ((1U << bits) - 1), id >> bits};
}

vxs_object vxl_check_object(lua_State *L, int index) {
    return check_id(L, index, OBJECT_BITS);
}

vxs_body_id vxl_check_body(lua_State *L, int index) {
    const vxs_object id = check_id(L, index, BODY_BITS);
    return (vxs_body_id){id.slot, id.generation};
}

void vxl_push_object(lua_State *L, vxs_object id) {
    lua_pushinteger(L, (lua_Integer)id.generation << OBJECT_BITS | id.slot);
}

void vxl_push_body(lua_State *L, vxs_body_id id) {
    lua_pushinteger(L, (lua_Integer)id.generation << BODY_BITS | id.slot);
}

int vxl_push_point(lua_State *L, vxs_point point) {
    lua_pushnumber(L, point.x), lua_pushnumber(L, point.y), lua_pushnumber(L, point.z);
    return 3;
}

int vxl_push_tick(lua_State *L, const vxs_tick *tick) {
    vxl_push_point(L, tick->point);
    lua_pushinteger(L, tick->events);
    lua_pushnumber(L, tick->impact);
    return 5;
}

void vxl_push_choice(lua_State *L, const vxl_choices *choices, uint32_t value) {
    for (const vxl_choice *member = choices->members; member->name && !choices->is_sum; member++) {
        if (member->value == value) {
            lua_pushstring(L, member->name);
            return;
        }
    }
    lua_pushinteger(L, value);
}

const char *vxl_check_text(lua_State *L, int index) {
    size_t size;
    const char *text = luaL_checklstring(L, index, &size);
    luaL_argcheck(L, strlen(text) == size, index, "it holds a zero byte");
    return text;
}

static uint64_t load_whole(const void *from, size_t size) {
    return size == 1   ? *(const bool *)from
           : size == 2 ? *(const uint16_t *)from
           : size == 4 ? *(const uint32_t *)from
                       : *(const uint64_t *)from;
}

static void push_triple(lua_State *L, const void *from, bool is_whole) {
    lua_createtable(L, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (is_whole)
            lua_pushinteger(L, ((const int32_t *)from)[axis]);
        else
            lua_pushnumber(L, ((const double *)from)[axis]);
        lua_rawseti(L, -2, axis + 1);
    }
}

static void push_value(lua_State *L, const vxl_field *field, vxl_type type, const void *from) {
    if (type == VXL_REAL)
        lua_pushnumber(L, *(const double *)from);
    else if (type == VXL_WHOLE && field->choices)
        vxl_push_choice(L, field->choices, load_whole(from, field->size));
    else if (type == VXL_WHOLE)
        lua_pushinteger(L, (lua_Integer)load_whole(from, field->size));
    else if (type == VXL_SIGNED)
        lua_pushinteger(L, *(const int32_t *)from);
    else if (type == VXL_TRUTH)
        lua_pushboolean(L, load_whole(from, field->size) != 0);
    else if (type == VXL_TEXT)
        lua_pushstring(L, *(const char *const *)from);
    else if (type == VXL_POINT || type == VXL_COORD)
        push_triple(L, from, type == VXL_COORD);
    else if (type == VXL_OBJECT)
        vxl_push_object(L, *(const vxs_object *)from);
    else if (type == VXL_BODY)
        vxl_push_body(L, *(const vxs_body_id *)from);
    else
        vxl_push_struct(L, *field->layout, from);
}

static void push_list(lua_State *L, const vxl_field *field, const char *owner) {
    const char *items;
    memcpy(&items, owner + field->offset, sizeof items);
    const uint64_t count = load_whole(owner + field->count_offset, 4);
    lua_newtable(L);
    for (uint32_t index = 0; index < count; index++) {
        push_value(L, field, field->item, items + index * field->item_size);
        lua_rawseti(L, -2, index + 1);
    }
}

void vxl_push_struct(lua_State *L, const vxl_field *layout, const void *from) {
    luaL_checkstack(L, 8, NULL);
    lua_newtable(L);
    for (const vxl_field *field = layout; field->name; field++) {
        if (field->type == VXL_LIST)
            push_list(L, field, from);
        else
            push_value(L, field, field->type, (const char *)from + field->offset);
        lua_setfield(L, -2, field->name);
    }
}

void vxl_push_structs(lua_State *L, const vxl_field *layout, const void *from, size_t size, uint32_t count) {
    lua_newtable(L);
    for (uint32_t index = 0; index < count; index++) {
        vxl_push_struct(L, layout, (const char *)from + index * size);
        lua_rawseti(L, -2, index + 1);
    }
}
