#include "binding.h"

typedef struct query {
    /// Its buffer has the latest crossings, and then their texts, as an edit may free the real ones.
    vxl_handle handle;
    vxs_agent agent;
    uint32_t crossing_count;
    bool logs_crossings;
} query;

VXL_DESTROYER(query)

vxs_agent vxl_read_agent(lua_State *L, int index, uint32_t frame) {
    vxs_agent agent = {.size = sizeof agent};
    vxs_agent_get_default(frame, &agent);
    vxl_read(L, index, vxl_agent_layout, &agent, "");
    return agent;
}

int vxl_query_fail(lua_State *L, const vxl_handle *asker, vxs_status status) {
    return vxl_fail(L, status, status == VXS_INVALID ? vxs_query_get_cause(asker->pointer) : NULL);
}

static void read_source(lua_State *L, int index, int source_index) {
    const vxl_handle *self = lua_touserdata(L, index), *source = lua_touserdata(L, source_index);
    const bool is_instance = source->kind == &vxl_instance;
    if (is_instance)
        vxs_query_use_instance(self->pointer, source->pointer);
    else
        vxs_query_use_world(self->pointer, source->pointer);
    vxl_need(L, index, 0, is_instance ? source_index : 0);
}

static int create(lua_State *L) {
    const vxl_handle *source = vxl_pin(L, 1, vxl_source_kind(L, 1));
    const vxs_agent agent = vxl_read_agent(L, 2, source->frame);
    query *self = vxl_new(L, &vxl_query, source->frame);
    self->agent = agent;
    vxs_query *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_query_create(vxl_get_world(source), &made, &error);
    const int results = vxl_open(L, made, status, &error);
    if (status == VXS_OK)
        read_source(L, -1, 1);
    return results;
}

static int use(lua_State *L) {
    const vxl_handle *self = vxl_use_alone(L, 1, &vxl_query), *source = vxl_use(L, 2, vxl_source_kind(L, 2));
    const uint32_t factions = vxl_opt_u32(L, 3);
    luaL_argcheck(L, source->frame == self->frame, 2, "it is of another frame than the query's agent");
    read_source(L, 1, 2);
    vxs_query_set_factions(self->pointer, factions);
    return 0;
}

static int push_floor(lua_State *L, const vxl_handle *self, vxs_status status, const vxs_floor *found) {
    if (status != VXS_OK)
        return vxl_query_fail(L, self, status);
    vxl_push_point(L, found->point);
    lua_pushinteger(L, found->material);
    return 4;
}

static int floor_below(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_query);
    vxs_floor found;
    return push_floor(L, self, vxs_floor_find_below(self->pointer, vxl_check_point(L, 2), &found), &found);
}

static int nearest_floor(lua_State *L) {
    const query *self = vxl_use(L, 1, &vxl_query);
    const vxs_point at = vxl_check_point(L, 2);
    vxs_floor found;
    const vxs_status status =
        vxs_floor_find_nearest(self->handle.pointer, &self->agent, at, luaL_checknumber(L, 5), &found);
    return push_floor(L, &self->handle, status, &found);
}

int vxl_push_hit(lua_State *L, const vxs_hit *hit) {
    if (!hit->hit) {
        luaL_pushfail(L);
        return 1;
    }
    lua_pushnumber(L, hit->distance);
    vxl_push_point(L, hit->point);
    vxl_push_point(L, hit->normal);
    lua_pushinteger(L, hit->material);
    return 8;
}

static int ray(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_query);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_point(L, 5);
    vxs_hit hit;
    const vxs_status status = vxs_ray_cast(self->pointer, from, to, vxl_opt_u32(L, 8), &hit);
    if (status != VXS_OK)
        return vxl_query_fail(L, self, status);
    return vxl_push_hit(L, &hit);
}

static int sweep(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_query);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_point(L, 5);
    const vxs_probe probe = vxl_check_probe(L, 8);
    vxs_sweep hit;
    const vxs_status status = vxs_sweep_cast(self->pointer, &probe, from, to, vxl_opt_u32(L, 10), &hit);
    if (status != VXS_OK)
        return vxl_query_fail(L, self, status);
    return vxl_push_hit(L, &(vxs_hit){hit.point, hit.normal, hit.distance, hit.material, .hit = hit.hit});
}

static int sight(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_query);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_point(L, 5);
    bool clear;
    const vxs_status status = vxs_sight_check(self->pointer, from, to, vxl_opt_u32(L, 8), &clear);
    if (status != VXS_OK)
        return vxl_query_fail(L, self, status);
    lua_pushboolean(L, clear);
    return 1;
}

static bool keep_texts(vxl_buffer *buffer, uint32_t count) {
    vxs_crossing *crossings = (void *)buffer->bytes;
    size_t size = count * sizeof *crossings;
    for (uint32_t index = 0; index < count; index++)
        size += vxl_measure_text(crossings[index].zone.name) + vxl_measure_text(crossings[index].zone.text);
    if (!vxl_reserve(buffer, size))
        return false;
    crossings = (void *)buffer->bytes;
    char *texts = (char *)(crossings + count);
    for (uint32_t index = 0; index < count; index++) {
        vxs_zone *zone = &crossings[index].zone;
        zone->name = vxl_copy_text(zone->name, &texts);
        zone->text = vxl_copy_text(zone->text, &texts);
    }
    return true;
}

vxs_status vxl_make_walk(vxl_handle *asker, vxl_walk *walk, void *work) {
    query *self = (query *)asker;
    if (!self->logs_crossings)
        return walk(work);
    self->crossing_count = 0;
    for (vxs_crossing_log log = {.count = 16}; vxl_reserve(&asker->buffer, log.count * sizeof *log.crossings);) {
        log = (vxs_crossing_log){(void *)asker->buffer.bytes, asker->buffer.capacity / sizeof *log.crossings, 0};
        vxs_query_log_crossings(asker->pointer, &log);
        const vxs_status status = walk(work);
        vxs_query_log_crossings(asker->pointer, NULL);
        if (status != VXS_OK)
            return status;
        if (log.count > log.capacity)
            continue;
        if (!keep_texts(&asker->buffer, log.count))
            break;
        self->crossing_count = log.count;
        return VXS_OK;
    }
    return VXS_NO_MEMORY;
}

static int log_crossings(lua_State *L) {
    query *self = vxl_use(L, 1, &vxl_query);
    luaL_checktype(L, 2, LUA_TBOOLEAN);
    self->logs_crossings = lua_toboolean(L, 2);
    self->crossing_count = 0;
    return 0;
}

static int crossings(lua_State *L) {
    const query *self = vxl_use(L, 1, &vxl_query);
    if (!self->logs_crossings)
        return luaL_error(L, "the query logs no crossings: call 'log_crossings' first");
    lua_pushinteger(L, self->crossing_count);
    return 1;
}

static int crossing(lua_State *L) {
    const query *self = vxl_pin(L, 1, &vxl_query);
    const vxs_crossing *all = (void *)self->handle.buffer.bytes;
    vxl_push_struct(L, vxl_crossing_layout, &all[vxl_check_place(L, 2, self->crossing_count)]);
    return 1;
}

typedef struct moving {
    query *self;
    vxs_point from, to;
    vxs_move made;
} moving;

static vxs_status make_move(void *user) {
    moving *work = user;
    return vxs_move_check(work->self->handle.pointer, &work->self->agent, work->from, work->to, &work->made);
}

static int move(lua_State *L) {
    query *self = vxl_use(L, 1, &vxl_query);
    const vxs_point from = vxl_check_point(L, 2);
    moving work = {self, from, .to = vxl_check_point(L, 5)};
    const vxs_status status = vxl_make_walk(&self->handle, make_move, &work);
    if (status != VXS_OK)
        return vxl_query_fail(L, &self->handle, status);
    lua_pushboolean(L, work.made.arrived);
    vxl_push_point(L, work.made.point);
    lua_pushinteger(L, work.made.material);
    return 5;
}

static int material(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_query);
    const vxs_material found = vxs_query_get_material(self->pointer, vxl_check_u32(L, 2));
    luaL_argcheck(L, found.name, 2, "there is no such material");
    lua_pushstring(L, found.name);
    lua_pushinteger(L, found.flags);
    return 2;
}

static int zones(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_query);
    const vxs_point at = vxl_check_point(L, 2);
    uint32_t count;
    const vxs_status status = vxs_zones_find(self->pointer, at, NULL, 0, &count);
    if (status != VXS_OK)
        return vxl_query_fail(L, self, status);
    vxs_zone *found = vxl_scratch(L, count, sizeof *found);
    vxs_zones_find(self->pointer, at, found, count, &count);
    vxl_push_structs(L, vxl_zone_layout, found, sizeof *found, count);
    return 1;
}

static const vxl_call methods[] = {{"use", use, true},
                                   {"floor_below", floor_below, true},
                                   {"nearest_floor", nearest_floor, true},
                                   {"ray", ray, true},
                                   {"sweep", sweep, true},
                                   {"sight", sight, true},
                                   {"move", move, true},
                                   {"material", material, true},
                                   {"zones", zones, false},
                                   {"log_crossings", log_crossings, true},
                                   {"crossings", crossings, true},
                                   {"crossing", crossing, false},
                                   {0}};
static const vxl_call makers[] = {{"query", create, false}, {0}};
const vxl_kind vxl_query = {"query", sizeof(query), destroy_query, methods, makers, false};
