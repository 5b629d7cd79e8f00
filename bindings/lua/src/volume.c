#include "binding.h"

VXL_DESTROYER(volume)

static vxs_volume *pin_volume(lua_State *L) {
    return ((vxl_handle *)vxl_pin(L, 1, &vxl_volume))->pointer;
}

static int create(lua_State *L) {
    vxl_new(L, &vxl_volume, 0);
    vxs_volume *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_volume_create(NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int load(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    vxl_new(L, &vxl_volume, 0);
    vxs_volume *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_volume_load(bytes, size, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int copy(lua_State *L) {
    const vxs_volume *self = pin_volume(L);
    vxl_new(L, &vxl_volume, 0);
    vxs_volume *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_volume_copy(self, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int save(lua_State *L) {
    const vxs_volume *self = pin_volume(L);
    vxl_buffer *sink = vxl_new_sink(L);
    vxs_error error;
    return vxl_push_sink(L, sink, vxs_volume_save(self, vxl_append, sink, &error), &error);
}

static int info(lua_State *L) {
    const vxs_volume_info got = vxs_volume_get_info(pin_volume(L));
    vxl_push_struct(L, vxl_volume_info_layout, &got);
    return 1;
}

static int brush(lua_State *L) {
    vxs_volume *self = pin_volume(L);
    vxs_brush stroke = {.size = sizeof stroke, .material = 1};
    vxl_read(L, 2, vxl_brush_layout, &stroke, "");
    vxs_error error;
    return vxl_finish(L, vxs_volume_brush(self, &stroke, &error), &error);
}

static int get(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_volume);
    vxs_voxel voxel;
    const vxs_status status = vxs_voxel_get(self->pointer, vxl_check_coord(L, 2), &voxel);
    if (status != VXS_OK)
        return vxl_fail(L, status, NULL);
    lua_pushinteger(L, voxel.material);
    lua_pushinteger(L, voxel.density);
    return 2;
}

static int set(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_volume);
    const vxs_coord at = vxl_check_coord(L, 2);
    const lua_Integer material = luaL_checkinteger(L, 5);
    luaL_argcheck(L, material >= 0 && material <= UINT8_MAX, 5, "a material is 0 to 255");
    const lua_Integer density = luaL_optinteger(L, 6, material ? VXS_DENSITY_MAX : -VXS_DENSITY_MAX);
    luaL_argcheck(L, density >= -VXS_DENSITY_MAX && density <= VXS_DENSITY_MAX, 6, "a density is -127 to 127");
    const vxs_voxel voxel = {(uint8_t)material, (int8_t)density};
    const vxs_extent extent = {at, {at.x + 1, at.y + 1, at.z + 1}};
    vxs_error error;
    return vxl_finish(L, vxs_voxels_write(self->pointer, extent, &voxel.material, &voxel.density, &error), &error);
}

static int bake(lua_State *L) {
    const vxs_volume *self = pin_volume(L);
    vxs_placement placement = {.size = sizeof placement};
    vxs_bake_options options = {.size = sizeof options};
    vxl_read(L, 2, vxl_placement_layout, &placement, "");
    vxl_read(L, 3, vxl_bake_options_layout, &options, "");
    vxl_new(L, &vxl_world, options.frame);
    vxs_world *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_volume_bake(self, &placement, &options, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

/// No Lua runs in here, since an error would jump out of the library.
static bool keep_chunk(void *sink, const vxs_chunk *chunk) {
    const vxs_surface *surface = &chunk->surface;
    const uint32_t counts[] = {surface->vertex_count, surface->index_count};
    return vxl_append(sink, &chunk->origin, sizeof chunk->origin) && vxl_append(sink, counts, sizeof counts) &&
           vxl_append(sink, surface->vertices, counts[0] * sizeof *surface->vertices) &&
           vxl_append(sink, surface->indices, counts[1] * sizeof *surface->indices);
}

/// Returns where the next starts.
static const void *push_chunk(lua_State *L, const void *kept) {
    const int32_t *origin = kept;
    const uint32_t *counts = (const uint32_t *)(origin + 3);
    const vxs_vertex *vertices = (const vxs_vertex *)(counts + 2);
    const uint32_t *indices = (const uint32_t *)(vertices + counts[0]);
    lua_createtable(L, 0, 3);
    lua_createtable(L, 3, 0);
    for (int axis = 0; axis < 3; axis++)
        lua_pushinteger(L, origin[axis]), lua_rawseti(L, -2, axis + 1);
    lua_setfield(L, -2, "origin");
    lua_createtable(L, 3 * (int)counts[0], 0);
    for (uint32_t index = 0; index < 3 * counts[0]; index++)
        lua_pushnumber(L, vertices[index / 3].position[index % 3]), lua_rawseti(L, -2, index + 1);
    lua_setfield(L, -2, "positions");
    lua_createtable(L, (int)counts[1], 0);
    for (uint32_t index = 0; index < counts[1]; index++)
        lua_pushinteger(L, indices[index]), lua_rawseti(L, -2, index + 1);
    lua_setfield(L, -2, "indices");
    return indices + counts[1];
}

static int mesh(lua_State *L) {
    const vxs_volume *self = pin_volume(L);
    vxs_remesh_options options = {.size = sizeof options};
    vxl_read(L, 2, vxl_remesh_options_layout, &options, "");
    luaL_argcheck(L, options.style != VXS_MESH_QUADS, 2, "quads are no triangles");
    vxl_buffer *sink = vxl_new_sink(L);
    vxs_error error;
    const vxs_status status = vxs_volume_mesh(self, &options, keep_chunk, sink, &error);
    if (status != VXS_OK)
        return status == VXS_CANCELLED ? vxl_fail(L, VXS_NO_MEMORY, NULL) : vxl_fail(L, status, error.message);
    lua_newtable(L);
    const char *next = sink->bytes;
    for (lua_Integer place = 1; next && next < sink->bytes + sink->size; place++) {
        next = push_chunk(L, next);
        lua_rawseti(L, -2, place);
    }
    return 1;
}

static const vxl_call methods[] = {{"save", save, false}, {"info", info, false}, {"brush", brush, false},
                                   {"bake", bake, false}, {"mesh", mesh, false}, {"copy", copy, false},
                                   {"get", get, true},    {"set", set, true},    {0}};
static const vxl_call makers[] = {{"volume", create, false}, {"load_volume", load, false}, {0}};
const vxl_kind vxl_volume = {"volume", sizeof(vxl_handle), destroy_volume, methods, makers, false};
