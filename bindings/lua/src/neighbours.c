#include "binding.h"

typedef struct neighbours {
    vxl_handle handle; ///< Its buffer has those that were last found.
    const vxs_watch_event *events;
    uint32_t event_count, found_count;
} neighbours;

VXL_DESTROYER(neighbours)

static int create(lua_State *L) {
    const vxl_handle *source = vxl_pin(L, 1, vxl_source_kind(L, 1));
    vxl_new(L, &vxl_neighbours, source->frame);
    vxs_neighbours *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_neighbours_create(vxl_get_world(source), &made, &error);
    return vxl_open(L, made, status, &error);
}

static int add(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_neighbours);
    vxs_body_def def = {.size = sizeof def};
    vxl_read(L, 2, vxl_body_def_layout, &def, "");
    vxs_body_id id;
    vxs_error error;
    const vxs_status status = vxs_body_add(self->pointer, &def, &id, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    vxl_push_body(L, id);
    return 1;
}

static int set(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_neighbours);
    const vxs_body_id id = vxl_check_body(L, 2);
    vxs_body_def def = {.size = sizeof def};
    vxs_error error;
    const vxs_status status = vxs_body_get(self->pointer, id, &def, &error);
    vxl_read(L, 3, vxl_body_def_layout, &def, "");
    return vxl_finish(L, status == VXS_OK ? vxs_body_set(self->pointer, id, &def, &error) : status, &error);
}

static int watch(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_neighbours);
    const vxs_body_id id = vxl_check_body(L, 2);
    vxs_range range = {.size = sizeof range};
    vxl_read(L, 3, vxl_range_layout, &range, "");
    vxs_error error;
    return vxl_finish(L, vxs_body_watch(self->pointer, id, lua_isnil(L, 3) ? NULL : &range, &error), &error);
}

static int move(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_neighbours);
    vxs_error error;
    return vxl_finish(L, vxs_body_move(self->pointer, vxl_check_body(L, 2), vxl_check_point(L, 3), &error), &error);
}

static int remove_body(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_neighbours);
    vxs_error error;
    return vxl_finish(L, vxs_body_remove(self->pointer, vxl_check_body(L, 2), &error), &error);
}

/// With `probe` it is a sweep.
static int find_all(lua_State *L, neighbours *self, vxs_segment way, const vxs_range *range, const vxs_probe *probe) {
    vxl_buffer *buffer = &self->handle.buffer;
    self->found_count = 0;
    for (uint32_t count = 16; vxl_reserve(buffer, count * sizeof(vxs_neighbour));) {
        vxs_neighbour *room = (void *)buffer->bytes;
        const uint32_t capacity = buffer->capacity / sizeof *room;
        vxs_error error;
        const vxs_status status =
            probe ? vxs_neighbours_sweep(self->handle.pointer, probe, way.from, way.to, range->groups, room, capacity,
                                         &count, &error)
                  : vxs_neighbours_find(self->handle.pointer, way.from, range, room, capacity, &count, &error);
        if (status != VXS_OK)
            return vxl_fail(L, status, error.message);
        if (count <= capacity) {
            self->found_count = count;
            lua_pushinteger(L, count);
            return 1;
        }
    }
    return vxl_fail(L, VXS_NO_MEMORY, NULL);
}

static int find(lua_State *L) {
    neighbours *self = vxl_use(L, 1, &vxl_neighbours);
    const vxs_segment way = {.from = vxl_check_point(L, 2)};
    const vxs_range range = {sizeof range, vxl_opt_u32(L, 7), luaL_checknumber(L, 5), .rise = luaL_optnumber(L, 6, 0)};
    return find_all(L, self, way, &range, NULL);
}

static int sweep(lua_State *L) {
    neighbours *self = vxl_use(L, 1, &vxl_neighbours);
    const vxs_segment way = {vxl_check_point(L, 2), vxl_check_point(L, 5)};
    const vxs_probe probe = vxl_check_probe(L, 8);
    return find_all(L, self, way, &(vxs_range){.groups = vxl_opt_u32(L, 10)}, &probe);
}

static int found(lua_State *L) {
    const neighbours *self = vxl_use(L, 1, &vxl_neighbours);
    const vxs_neighbour *all = (void *)self->handle.buffer.bytes, *one = &all[vxl_check_place(L, 2, self->found_count)];
    vxl_push_body(L, one->body);
    lua_pushinteger(L, (lua_Integer)one->data);
    lua_pushnumber(L, one->distance);
    return 3 + vxl_push_point(L, one->at);
}

static int update(lua_State *L) {
    neighbours *self = vxl_use(L, 1, &vxl_neighbours);
    uint32_t count;
    vxs_error error;
    self->event_count = 0;
    const vxs_status status = vxs_neighbours_update(self->handle.pointer, &self->events, &count, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    self->event_count = count;
    lua_pushinteger(L, count);
    return 1;
}

static int event(lua_State *L) {
    const neighbours *self = vxl_use(L, 1, &vxl_neighbours);
    const vxs_watch_event *one = &self->events[vxl_check_place(L, 2, self->event_count)];
    vxl_push_body(L, one->watcher);
    vxl_push_body(L, one->body);
    lua_pushboolean(L, one->entered);
    lua_pushinteger(L, (lua_Integer)one->watcher_data);
    lua_pushinteger(L, (lua_Integer)one->data);
    return 5;
}

static const vxl_call methods[] = {{"add", add, false},
                                   {"set", set, false},
                                   {"watch", watch, false},
                                   {"move", move, true},
                                   {"remove", remove_body, true},
                                   {"find", find, true},
                                   {"sweep", sweep, true},
                                   {"found", found, true},
                                   {"update", update, true},
                                   {"event", event, true},
                                   {0}};
static const vxl_call makers[] = {{"neighbours", create, false}, {0}};
const vxl_kind vxl_neighbours = {"set of neighbours", sizeof(neighbours), destroy_neighbours, methods, makers, false};
