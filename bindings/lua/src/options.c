// Reads tables into structs.
#include "binding.h"

#include <string.h>

static void require_type(lua_State *L, int index, int type, const char *name) {
    if (lua_type(L, index) != type)
        luaL_error(L, "'%s' must be a %s, not a %s", name, lua_typename(L, type), luaL_typename(L, index));
}

bool vxl_get(lua_State *L, int index, const char *key) {
    luaL_checkstack(L, 8, NULL);
    if (!lua_istable(L, index)) {
        lua_pushnil(L);
        return false;
    }
    index = lua_absindex(L, index);
    lua_pushstring(L, key);
    return lua_rawget(L, index) != LUA_TNIL;
}

uint32_t vxl_count(lua_State *L, int index, const char *name) {
    require_type(L, index, LUA_TTABLE, name);
    const lua_Unsigned count = lua_rawlen(L, index);
    if (count > INT32_MAX)
        luaL_error(L, "'%s' is too long", name);
    return (uint32_t)count;
}

// These read the value on top.

static double read_real(lua_State *L, const char *name) {
    require_type(L, -1, LUA_TNUMBER, name);
    return lua_tonumber(L, -1);
}

static uint64_t read_whole(lua_State *L, const char *name, size_t size) {
    int is_whole;
    require_type(L, -1, LUA_TNUMBER, name);
    const uint64_t value = lua_tointegerx(L, -1, &is_whole);
    if (!is_whole || (size < 8 && value >> 8 * size))
        luaL_error(L, "'%s' must be a whole number of %d bits", name, 8 * (int)size);
    return value;
}

static int32_t read_signed(lua_State *L, const char *name) {
    const lua_Integer value = (lua_Integer)read_whole(L, name, sizeof value);
    if (value < INT32_MIN || value > INT32_MAX)
        luaL_error(L, "'%s' is out of range", name);
    return (int32_t)value;
}

static const char *read_text(lua_State *L, const char *name) {
    size_t size;
    require_type(L, -1, LUA_TSTRING, name);
    const char *text = lua_tolstring(L, -1, &size);
    if (strlen(text) != size)
        luaL_error(L, "'%s' holds a zero byte", name);
    vxl_anchor(L, -1);
    return text;
}

static uint32_t read_choice(lua_State *L, const vxl_field *field) {
    const char *name = read_text(L, field->name);
    for (const vxl_choice *member = field->choices->members; member->name; member++)
        if (strcmp(member->name, name) == 0)
            return member->value;
    lua_pushfstring(L, "'%s' cannot be '%s', but", field->name, name);
    for (const vxl_choice *member = field->choices->members; member->name; member++) {
        lua_pushfstring(L, member[1].name ? " '%s'," : " or '%s'", member->name);
        lua_concat(L, 2);
    }
    return luaL_error(L, "%s", lua_tostring(L, -1));
}

static void *read_numbers(lua_State *L, const char *name, bool are_whole, uint32_t multiple, uint32_t *count) {
    const uint32_t length = vxl_count(L, -1, name);
    if (length % multiple)
        luaL_error(L, "'%s' must have a multiple of %d numbers", name, (int)multiple);
    void *numbers = vxl_scratch(L, length, are_whole ? sizeof(uint32_t) : sizeof(double));
    for (uint32_t index = 0; index < length; index++) {
        lua_rawgeti(L, -1, index + 1);
        if (are_whole)
            ((uint32_t *)numbers)[index] = read_whole(L, name, sizeof(uint32_t));
        else
            ((double *)numbers)[index] = read_real(L, name);
        lua_pop(L, 1);
    }
    *count = length / multiple;
    return numbers;
}

static void read_reals(lua_State *L, const char *name, double *into, uint32_t count) {
    if (vxl_count(L, -1, name) != count)
        luaL_error(L, "'%s' must be a list of %d numbers", name, (int)count);
    for (uint32_t index = 0; index < count; index++) {
        lua_rawgeti(L, -1, index + 1);
        into[index] = read_real(L, name);
        lua_pop(L, 1);
    }
}

static void store_whole(void *into, size_t size, uint64_t value) {
    if (size == 1)
        *(bool *)into = value;
    else if (size == 2)
        *(uint16_t *)into = value;
    else if (size == 4)
        *(uint32_t *)into = value;
    else
        *(uint64_t *)into = value;
}

static void read_value(lua_State *L, const vxl_field *field, vxl_type type, void *into) {
    if (type == VXL_REAL) {
        *(double *)into = read_real(L, field->name);
    } else if (type == VXL_WHOLE) {
        const bool is_name = field->choices && lua_type(L, -1) != LUA_TNUMBER;
        store_whole(into, field->size, is_name ? read_choice(L, field) : read_whole(L, field->name, field->size));
    } else if (type == VXL_SIGNED) {
        *(int32_t *)into = read_signed(L, field->name);
    } else if (type == VXL_TRUTH) {
        require_type(L, -1, LUA_TBOOLEAN, field->name);
        store_whole(into, field->size, lua_toboolean(L, -1));
    } else if (type == VXL_TEXT) {
        *(const char **)into = read_text(L, field->name);
    } else if (type == VXL_POINT) {
        read_reals(L, field->name, into, 3);
    } else if (type == VXL_BODY) {
        read_whole(L, field->name, 7);
        *(vxs_body_id *)into = vxl_check_body(L, -1);
    } else if (type == VXL_OBJECT) {
        read_whole(L, field->name, 7);
        *(vxs_object *)into = vxl_check_object(L, -1);
    } else { // No struct that is read has a coordinate.
        require_type(L, -1, LUA_TTABLE, field->name);
        vxl_read(L, -1, *field->layout, into, "");
    }
}

void *vxl_read_list(lua_State *L, int index, const vxl_field *list, uint32_t *count) {
    index = lua_absindex(L, index);
    *count = vxl_count(L, index, list->name);
    if (!*count && (lua_pushnil(L), lua_next(L, index))) // One item, without its list, must not pass for none.
        luaL_error(L, "'%s' must be a list", list->name);
    char *items = vxl_scratch(L, *count, list->item_size);
    for (uint32_t item = 0; item < *count; item++) {
        lua_rawgeti(L, index, item + 1);
        read_value(L, list, list->item, items + item * list->item_size);
        lua_pop(L, 1);
    }
    return items;
}

const vxs_point *vxl_read_points(lua_State *L, int index, const char *name, uint32_t *count) {
    return vxl_read_list(L, index, &(vxl_field){name, .item = VXL_POINT, .item_size = sizeof(vxs_point)}, count);
}

static void read_list(lua_State *L, const vxl_field *field, char *owner) {
    uint32_t count;
    void *items = vxl_read_list(L, -1, field, &count);
    memcpy(owner + field->offset, &items, sizeof items);
    store_whole(owner + field->count_offset, 4, count);
}

static bool is_among(const char *key, const char *words) {
    for (const char *word = words; *word; word = strchr(word, ' ') + 1)
        if (strcspn(word, " ") == strlen(key) && strncmp(word, key, strlen(key)) == 0)
            return true;
    return false;
}

void vxl_read(lua_State *L, int index, const vxl_field *layout, void *into, const char *others) {
    if (lua_isnil(L, index))
        return;
    index = lua_absindex(L, index);
    luaL_checkstack(L, 12, NULL);
    require_type(L, index, LUA_TTABLE, "options");
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            luaL_error(L, "options have names, but one has a %s as its key", luaL_typename(L, -2));
        const char *key = lua_tostring(L, -2);
        const vxl_field *field = layout;
        while (field->name && strcmp(field->name, key) != 0)
            field++;
        if (field->name && field->type == VXL_LIST)
            read_list(L, field, into);
        else if (field->name)
            read_value(L, field, field->type, (char *)into + field->offset);
        else if (!is_among(key, others))
            luaL_error(L, "there is no option '%s'", key);
    }
}

static void read_mesh(lua_State *L, vxs_mesh *mesh) {
    const int top = lua_gettop(L);
    require_type(L, top, LUA_TTABLE, "meshes");
    vxl_read(L, top, vxl_mesh_layout, mesh, "positions indices transform ");
    if (vxl_get(L, top, "indices"))
        mesh->indices = read_numbers(L, "indices", true, 3, &mesh->triangle_count);
    vxl_get(L, top, "positions");
    mesh->positions64 = read_numbers(L, "positions", false, mesh->indices ? 3 : 9, &mesh->vertex_count);
    if (!mesh->indices) {
        mesh->triangle_count = mesh->vertex_count;
        mesh->vertex_count *= 3;
    }
    if (vxl_get(L, top, "transform")) {
        double *transform = vxl_scratch(L, 12, sizeof *transform);
        read_reals(L, "transform", transform, 12);
        mesh->transform = transform;
    }
    lua_settop(L, top);
}

vxs_geometry vxl_read_geometry(lua_State *L, int index) {
    static const vxl_field materials = {.name = "materials",
                                        .offset = offsetof(vxs_geometry, materials),
                                        .item = VXL_STRUCT,
                                        .layout = &vxl_material_layout,
                                        .item_size = sizeof(vxs_material),
                                        .count_offset = offsetof(vxs_geometry, material_count)};
    vxs_geometry geometry = {0};
    index = lua_absindex(L, index);
    if (vxl_get(L, index, "materials"))
        read_list(L, &materials, (char *)&geometry);
    vxl_get(L, index, "meshes");
    geometry.mesh_count = vxl_count(L, -1, "meshes");
    vxs_mesh *meshes = vxl_scratch(L, geometry.mesh_count, sizeof *meshes);
    for (uint32_t mesh = 0; mesh < geometry.mesh_count; mesh++) {
        lua_rawgeti(L, -1, mesh + 1);
        read_mesh(L, &meshes[mesh]);
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
    geometry.meshes = meshes;
    return geometry;
}
