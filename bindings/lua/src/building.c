// Catalogs and builders.
#include "binding.h"

enum { INSTANCE, BODIES, SEARCH }; ///< What a builder needs.

VXL_DESTROYER(catalog)
VXL_DESTROYER(builder)

static int create_catalog(lua_State *L) {
    const vxl_handle *world = vxl_pin(L, 1, &vxl_world);
    const uint32_t count = vxl_count(L, 2, "pieces");
    vxs_piece_def *defs = vxl_scratch(L, count, sizeof *defs);
    for (uint32_t index = 0; index < count; index++) {
        lua_rawgeti(L, 2, index + 1);
        defs[index].size = sizeof *defs;
        vxl_read(L, -1, vxl_piece_def_layout, &defs[index], "meshes materials ");
        defs[index].geometry = vxl_read_geometry(L, -1);
        lua_pop(L, 1);
    }
    vxl_new(L, &vxl_catalog, world->frame);
    vxs_catalog *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_catalog_create(world->pointer, defs, count, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int load_catalog(lua_State *L) {
    const vxl_handle *world = vxl_pin(L, 1, &vxl_world);
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    vxl_new(L, &vxl_catalog, world->frame);
    vxs_catalog *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_catalog_load(world->pointer, bytes, size, NULL, &made, &error);
    return vxl_open(L, made, status, &error);
}

static int save_catalog(lua_State *L) {
    const vxl_handle *self = vxl_pin(L, 1, &vxl_catalog);
    vxl_buffer *sink = vxl_new_sink(L);
    vxs_error error;
    return vxl_push_sink(L, sink, vxs_catalog_save(self->pointer, vxl_append, sink, &error), &error);
}

static int create(lua_State *L) {
    const vxl_handle *instance = vxl_pin(L, 1, &vxl_instance);
    vxs_builder_options options = {.size = sizeof options};
    vxl_read(L, 2, vxl_builder_options_layout, &options, "bodies search ");
    options.bodies = vxl_get_handle(L, 2, "bodies", &vxl_neighbours);
    options.search = vxl_get_handle(L, 2, "search", &vxl_search);
    if (options.search)
        vxl_add_graph(L, lua_touserdata(L, -1), instance->pointer);
    vxl_new(L, &vxl_builder, instance->frame);
    vxl_need(L, -1, INSTANCE, 1);
    vxl_need(L, -1, BODIES, -3);
    vxl_need(L, -1, SEARCH, -2);
    vxl_push_anchors(L); // They have the ways to keep open.
    lua_setiuservalue(L, -2, VXL_KEPT);
    vxs_builder *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_builder_create(instance->pointer, &options, &made, &error);
    return vxl_open(L, made, status, &error);
}

static vxs_builder *pin_builder(lua_State *L) {
    return ((vxl_handle *)vxl_pin(L, 1, &vxl_builder))->pointer;
}

/// Each call that judges a step comes here at once, before anything can raise.
static int push_verdict(lua_State *L, vxs_status status, const vxs_outcome *outcome, const vxs_error *error) {
    const vxl_handle *self = lua_touserdata(L, 1);
    if (self->needs[SEARCH])
        vxl_restore_search(self->needs[SEARCH]);
    if (status == VXS_REFUSED) {
        luaL_pushfail(L);
        lua_pushstring(L, vxs_refusal_name(outcome->refusal));
        lua_pushstring(L, vxs_status_name(status));
        vxl_push_struct(L, vxl_outcome_layout, outcome);
        return 4;
    }
    if (status != VXS_OK)
        return vxl_fail(L, status, error->message);
    vxl_push_struct(L, vxl_outcome_layout, outcome);
    return 1;
}

/// Ends a call that edits.
static int push_outcome(lua_State *L, vxs_status status, const vxs_outcome *outcome, const vxs_error *error) {
    const int results = push_verdict(L, status, outcome, error);
    if (status != VXS_OK)
        return results;
    lua_getiuservalue(L, 1, INSTANCE + 1);
    lua_insert(L, -2);
    return vxl_announce(L, lua_gettop(L) - 1, 1);
}

static vxs_placing read_placing(lua_State *L) {
    vxs_placing placing = {.size = sizeof placing};
    vxl_read(L, 3, vxl_placing_layout, &placing, "");
    return placing;
}

static int place(lua_State *L) {
    vxs_builder *self = pin_builder(L);
    const vxs_placing placing = read_placing(L);
    vxs_outcome outcome;
    vxs_error error;
    return push_outcome(L, vxs_piece_place(self, vxl_check_text(L, 2), &placing, &outcome, &error), &outcome, &error);
}

static int place_blueprint(lua_State *L) {
    vxs_builder *self = pin_builder(L);
    const vxl_handle *blueprint = vxl_pin(L, 2, &vxl_blueprint);
    const vxs_placing placing = read_placing(L);
    vxs_outcome outcome;
    vxs_error error;
    return push_outcome(L, vxs_blueprint_place(self, blueprint->pointer, &placing, &outcome, &error), &outcome, &error);
}

static int aim(lua_State *L) {
    vxs_builder *self = pin_builder(L);
    vxs_aim given = {.size = sizeof given};
    vxl_read(L, 2, vxl_aim_layout, &given, "");
    vxs_placing placing = {.size = sizeof placing};
    vxs_outcome outcome;
    vxs_error error;
    const vxs_status status = vxs_piece_aim(self, &given, &placing, &outcome, &error);
    const int results = push_verdict(L, status, &outcome, &error);
    if (status != VXS_OK && status != VXS_REFUSED)
        return results;
    vxl_push_struct(L, vxl_placing_layout, &placing);
    return results + 1;
}

static int move(lua_State *L) {
    vxs_builder *self = pin_builder(L);
    const vxs_placing placing = read_placing(L);
    vxs_outcome outcome;
    vxs_error error;
    return push_outcome(L, vxs_piece_move(self, vxl_check_object(L, 2), &placing, &outcome, &error), &outcome, &error);
}

static int take_away(lua_State *L,
                     vxs_status (*take)(vxs_builder *, vxs_object, uint32_t, vxs_outcome *, vxs_error *)) {
    vxs_builder *self = pin_builder(L);
    vxs_outcome outcome;
    vxs_error error;
    return push_outcome(L, take(self, vxl_check_object(L, 2), vxl_opt_u32(L, 3), &outcome, &error), &outcome, &error);
}

static int remove_piece(lua_State *L) {
    return take_away(L, vxs_piece_remove);
}

static int break_piece(lua_State *L) {
    return take_away(L, vxs_piece_break);
}

static int reverse(lua_State *L, vxs_status (*go)(vxs_builder *, uint32_t, vxs_outcome *, vxs_error *)) {
    vxs_builder *self = pin_builder(L);
    vxs_outcome outcome;
    vxs_error error;
    return push_outcome(L, go(self, vxl_opt_u32(L, 2), &outcome, &error), &outcome, &error);
}

static int undo(lua_State *L) {
    return reverse(L, vxs_builder_undo);
}

static int redo(lua_State *L) {
    return reverse(L, vxs_builder_redo);
}

static int pick(lua_State *L) {
    vxs_builder *self = pin_builder(L);
    const vxs_point from = vxl_check_point(L, 2), to = vxl_check_point(L, 5);
    vxs_pick picked;
    vxs_error error;
    const vxs_status status = vxs_piece_pick(self, from, to, &picked, &error);
    if (status != VXS_OK)
        return vxl_fail(L, status, error.message);
    if (picked.piece.type)
        vxl_push_struct(L, vxl_pick_layout, &picked);
    else
        luaL_pushfail(L);
    return 1;
}

static const vxl_call catalog_methods[] = {{"save", save_catalog, false}, {0}};
static const vxl_call methods[] = {{"place", place, false},
                                   {"move", move, false},
                                   {"remove", remove_piece, false},
                                   {"break_", break_piece, false},
                                   {"undo", undo, false},
                                   {"redo", redo, false},
                                   {"pick", pick, false},
                                   {"aim", aim, false},
                                   {"place_blueprint", place_blueprint, false},
                                   {0}};
static const vxl_call makers[] = {
    {"catalog", create_catalog, false}, {"load_catalog", load_catalog, false}, {"builder", create, false}, {0}};
const vxl_kind vxl_catalog = {"catalog", sizeof(vxl_handle), destroy_catalog, catalog_methods, NULL, true};
const vxl_kind vxl_builder = {"builder", sizeof(vxl_handle), destroy_builder, methods, makers, false};
