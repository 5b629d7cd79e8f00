// The limits of catalogs, builders and blueprints.
#include "limits/limit.h"

/// One cell, at the origin.
static vxs_piece_def speck(trial *test) {
    return (vxs_piece_def){.size = sizeof(vxs_piece_def),
                           .name = "speck",
                           .geometry = {trial_triangles(test, 1, 0.2, 0.2), .mesh_count = 1}};
}

/// Also gives it to the instance.
static vxs_status make_catalog(trial *test, const vxs_piece_def *defs, double count) {
    vxs_catalog *catalog;
    const vxs_status status =
        vxs_catalog_create(test->ground, defs, (uint32_t)count, test->runtime, &catalog, test->error);
    assert_ok(vxs_instance_set_catalog(test->instance, catalog, NULL));
    vxs_catalog_destroy(catalog);
    return status;
}

static vxs_status repeat_type(trial *test, double count, vxs_piece_def def) {
    const vxs_material *names = trial_materials(test, count);
    vxs_piece_def *defs = trial_array(test, count, sizeof *defs);
    for (int index = 0; index < count; index++)
        defs[index] = def, defs[index].name = names[index].name;
    return make_catalog(test, defs, count);
}

static vxs_status types(trial *test, double count) {
    return repeat_type(test, count, speck(test));
}

/// Each has as many triangles as a prefab may, and keeps their corners: 72 MiB.
static vxs_status heavy_types(trial *test, double count) {
    const vxs_geometry geometry = {trial_triangles(test, 0x1p20, 0.2, 0.2), .mesh_count = 1};
    return repeat_type(test, count, (vxs_piece_def){.size = sizeof(vxs_piece_def), .geometry = geometry});
}

static vxs_status add_sockets(trial *test, double count, double x) {
    vxs_socket *list = trial_array(test, count, sizeof *list);
    for (int index = 0; index < count; index++)
        list[index] = (vxs_socket){"edge", .at = {x, 0, 0.125}};
    vxs_piece_def def = speck(test);
    def.sockets = list, def.socket_count = (uint32_t)count;
    return make_catalog(test, &def, 1);
}

static vxs_status sockets(trial *test, double count) {
    return add_sockets(test, count, 0);
}

static vxs_status socket_distance(trial *test, double cells) {
    return add_sockets(test, 1, (0.5 + cells) / 4);
}

static vxs_status add_edits(trial *test, double count, double width, double depth) {
    vxs_hand_edit *list = trial_array(test, count, sizeof *list);
    for (int index = 0; index < count; index++)
        list[index].max = (vxs_point){width, 1, depth};
    vxs_piece_def def = speck(test);
    def.edits = list, def.edit_count = (uint32_t)count;
    return make_catalog(test, &def, 1);
}

static vxs_status edits(trial *test, double count) {
    return add_edits(test, count, 1, 1);
}

static vxs_status edited_width(trial *test, double cells) {
    return add_edits(test, 1, cells / 4, 1);
}

static vxs_status edited_cells(trial *test, double count) {
    return add_edits(test, ceil(count / (512 * 512)), 128, 128);
}

static vxs_status type_name(trial *test, double length) {
    vxs_piece_def def = speck(test);
    def.name = trial_text(test, length);
    return make_catalog(test, &def, 1);
}

static vxs_status animation(trial *test, double length) {
    vxs_piece_def def = speck(test);
    def.animation = trial_text(test, length);
    return make_catalog(test, &def, 1);
}

static vxs_status model(trial *test, double length) {
    vxs_piece_def def = speck(test);
    def.model = trial_text(test, length);
    return make_catalog(test, &def, 1);
}

static vxs_builder *open_builder(trial *test) {
    const vxs_piece_def def = speck(test);
    vxs_builder *builder;
    assert_ok(make_catalog(test, &def, 1));
    assert_ok(vxs_builder_create(test->instance, NULL, &builder, NULL));
    return builder;
}

static vxs_status close_builder(vxs_builder *builder, vxs_status status) {
    vxs_builder_destroy(builder);
    return status;
}

static vxs_status snap(trial *test, double cells) {
    vxs_builder *builder = open_builder(test);
    const vxs_placing placing = {sizeof placing, .at.y = 1, .snap = cells / 4};
    return close_builder(builder, vxs_piece_place(builder, "speck", &placing, NULL, test->error));
}

static vxs_status aim(trial *test, double cells) {
    vxs_builder *builder = open_builder(test);
    const vxs_aim down = {sizeof down, VXS_BUILD_FORCE, "speck", .from.y = 2, .to.y = 2 - cells / 4};
    return close_builder(builder, vxs_piece_aim(builder, &down, NULL, NULL, test->error));
}

static vxs_status pick(trial *test, double cells) {
    vxs_builder *builder = open_builder(test);
    const vxs_point from = {0, 1, 0}, to = {cells / 4, 1, 0};
    vxs_pick found;
    return close_builder(builder, vxs_piece_pick(builder, from, to, &found, test->error));
}

static vxs_status history(trial *test, double steps) {
    vxs_builder *builder = open_builder(test);
    const vxs_builder_options options = {.size = sizeof options, .history = (uint32_t)steps};
    return close_builder(builder, vxs_builder_set(builder, &options, test->error));
}

static vxs_status open_ways(trial *test, double count) {
    vxs_builder *builder = open_builder(test);
    assert_ok(vxs_instance_add_graph(test->instance, test->graph, NULL));
    const vxs_builder_options options = {.size = sizeof options,
                                         .keep_open = trial_array(test, count, sizeof(vxs_segment)),
                                         .keep_open_count = (uint32_t)count,
                                         .search = test->search};
    return close_builder(builder, vxs_builder_set(builder, &options, test->error));
}

static vxs_status parts(trial *test, double count) {
    vxs_part *list = trial_array(test, count, sizeof *list);
    for (int index = 0; index < count; index++)
        list[index].type = "speck";
    vxs_blueprint *blueprint;
    const vxs_status status =
        vxs_blueprint_create(list, (uint32_t)count, &test->runtime->allocator, &blueprint, test->error);
    vxs_blueprint_destroy(blueprint);
    return status;
}

const limit building_limits[] = {
    {"types", types, 16384, 16385, "1 to 16384 pieces", 64},
    {"a catalog's size", heavy_types, UNTRIED, 16384, "more than 512 MiB", 1024},
    {"sockets", sockets, 64, 65, .words = "64 sockets"},
    {"a socket's distance", socket_distance, 128, 128.01, .words = "at most 128 cells away"},
    {"a type's edits", edits, 1024, 1025, .words = "1024 edits"},
    {"a type's width with its edits", edited_width, 1024, 1026, .words = "1024 cells across"},
    {"cells in the rows of its edits", edited_cells, UNTRIED, 0x1p24 + 1, .words = "16777216 cells"},
    {"a type's name", type_name, 255, 256, .words = "1 to 255 bytes"},
    {"its animation", animation, 4095, 4096, .words = "4,095 bytes"},
    {"its model", model, 4095, 4096, .words = "4,095 bytes"},
    {"snapping", snap, 128, 128.01, .words = "128 cells"},
    {"a ray that aims", aim, 4096, 4096.01, .words = "4096 cells"},
    {"a ray that picks", pick, 4096, 4096.01, .words = "4096 cells"},
    {"steps that can be undone", history, 4096, 4097, .words = "4096 steps"},
    {"ways that are kept open", open_ways, 64, 65, .words = "64 ways"},
    {"a blueprint's parts", parts, 1024, 1025, .words = "1 to 1024 parts"},
    {0},
};
