// The limits of worlds and scenes.
#include "limits/limit.h"

static vxs_status bake(trial *test, vxs_scene scene) {
    vxs_world *world;
    scene.size = sizeof scene;
    const vxs_status status = vxs_scene_bake(&scene, test->runtime, &world, test->error);
    assert_true(!world == (status != VXS_OK));
    vxs_world_destroy(world);
    return status;
}

static vxs_status bake_mesh(trial *test, const vxs_mesh *mesh, vxs_bake_options options) {
    options.size = sizeof options;
    return bake(test, (vxs_scene){.options = &options, .geometry = {mesh, .mesh_count = 1}});
}

static vxs_status cell(trial *test, double metres) {
    return bake_mesh(test, trial_triangles(test, 1, 1, 1), (vxs_bake_options){.cell = metres});
}

static vxs_status height_step(trial *test, double metres) {
    return bake_mesh(test, trial_triangles(test, 1, 1, 1), (vxs_bake_options){.height_step = metres});
}

static vxs_status region(trial *test, double cells) {
    return bake_mesh(test, trial_triangles(test, 1, 1, 1), (vxs_bake_options){.region = (uint32_t)cells});
}

static vxs_status bake_at(trial *test, double x, double y) {
    vxs_mesh *speck = trial_triangles(test, 1, 0.1, 0.1);
    const double shift[12] = {1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, 0};
    speck->transform = shift;
    return bake_mesh(test, speck, (vxs_bake_options){0});
}

static vxs_status reach_in_plan(trial *test, double cells) {
    return bake_at(test, cells / 4, 0);
}

static vxs_status reach_in_height(trial *test, double steps) {
    return bake_at(test, 0, steps / 100);
}

static vxs_status triangles(trial *test, double count) {
    enum { EACH = 1 << 16 };
    const vxs_mesh *mesh = trial_triangles(test, EACH, 1, 1);
    vxs_mesh *copies = trial_array(test, count / EACH, sizeof *copies);
    for (int index = 0; index < count / EACH; index++)
        copies[index] = *mesh;
    return bake(test, (vxs_scene){.geometry = {copies, .mesh_count = (uint32_t)(count / EACH)}});
}

static vxs_status crossed_cells(trial *test, double count) {
    const double side = sqrt(2 * count) / 4;
    return bake_mesh(test, trial_triangles(test, 1, side, side), (vxs_bake_options){0});
}

/// One speck in each region of 256 cells a side.
static vxs_status cells_of_regions(trial *test, double count) {
    const uint32_t regions = (uint32_t)ceil(count / (256 * 256));
    double(*corners)[9] = trial_array(test, regions, sizeof *corners);
    for (uint32_t index = 0; index < regions; index++) {
        const double x = 64.0 * index + 1;
        corners[index][0] = corners[index][3] = x, corners[index][6] = x + 1;
        corners[index][2] = corners[index][8] = 1, corners[index][5] = 2;
    }
    const vxs_mesh mesh = {.positions64 = corners[0], .vertex_count = 3 * regions, .triangle_count = regions};
    return bake_mesh(test, &mesh, (vxs_bake_options){.region = 256});
}

/// Triangles that each cross half of one region of 256 cells a side.
static vxs_status spans_of_a_region(trial *test, double count) {
    const vxs_mesh *pile = trial_triangles(test, 2 * ceil(count / (256 * 256)), 64, 64);
    return bake_mesh(test, pile, (vxs_bake_options){.region = 256});
}

static vxs_status materials(trial *test, double count) {
    return bake(test, (vxs_scene){.geometry = {NULL, trial_materials(test, count), 0, (uint32_t)count}});
}

static vxs_status material_name(trial *test, double length) {
    return bake(test, (vxs_scene){.geometry = {NULL, &(vxs_material){trial_text(test, length), 0}, 0, 1}});
}

static vxs_heightmap level_map(trial *test, double columns, double spacing) {
    return (vxs_heightmap){trial_array(test, 2 * columns, sizeof(uint16_t)), .columns = (uint32_t)columns, .rows = 2,
                           .spacing = {spacing, spacing}};
}

static vxs_status heightmaps(trial *test, double count) {
    vxs_heightmap *maps = trial_array(test, count, sizeof *maps), map = level_map(test, 2, 0.1);
    for (int index = 0; index < count; index++)
        maps[index] = map;
    return bake(test, (vxs_scene){.heightmaps = maps, .heightmap_count = (uint32_t)count});
}

static vxs_status heightmap_side(trial *test, double samples) {
    const vxs_heightmap map = level_map(test, samples, 0.25 / 8);
    return bake(test, (vxs_scene){.heightmaps = &map, .heightmap_count = 1});
}

static vxs_status heightmap_spacing(trial *test, double cells) {
    const vxs_heightmap map = level_map(test, 2, cells / 4);
    return bake(test, (vxs_scene){.heightmaps = &map, .heightmap_count = 1});
}

static vxs_status zones(trial *test, double count) {
    vxs_zone_def *defs = trial_array(test, count, sizeof *defs);
    for (int index = 0; index < count; index++)
        defs[index].zone.name = "meadow";
    return bake(test, (vxs_scene){.zones = defs, .zone_count = (uint32_t)count});
}

static vxs_status links(trial *test, double count) {
    return bake(test, (vxs_scene){.links = trial_array(test, count, sizeof(vxs_link)), .link_count = (uint32_t)count});
}

static vxs_status landmarks(trial *test, double count) {
    const vxs_landmark *marks = trial_array(test, count, sizeof *marks);
    return bake(test, (vxs_scene){.landmarks = marks, .landmark_count = (uint32_t)count});
}

static vxs_status hand_edits(trial *test, double count) {
    const vxs_hand_edit *edits = trial_array(test, count, sizeof *edits);
    return bake(test, (vxs_scene){.edits = edits, .edit_count = (uint32_t)count});
}

/// Each edit reaches 64 by 64 regions of 32 cells a side. The first adds.
static vxs_status edit_regions(trial *test, double count, uint32_t op) {
    const uint32_t edit_count = (uint32_t)ceil(count / (64 * 64));
    vxs_hand_edit *edits = trial_array(test, edit_count, sizeof *edits);
    for (uint32_t index = 0; index < edit_count; index++)
        edits[index] = (vxs_hand_edit){.op = index ? op : VXS_HAND_ADD, .min = {1, 0, 1}, .max = {511, 1, 511}};
    const vxs_bake_options options = {.size = sizeof options, .region = 32};
    return bake(test, (vxs_scene){.options = &options, .edits = edits, .edit_count = edit_count});
}

static vxs_status added_regions(trial *test, double count) {
    return edit_regions(test, count, VXS_HAND_ADD);
}

static vxs_status carved_regions(trial *test, double count) {
    return edit_regions(test, count, VXS_HAND_CARVE);
}

static vxs_status added_cells(trial *test, double count) {
    const vxs_hand_edit block = {.max = {sqrt(count) / 4, 1, sqrt(count) / 4}};
    return bake(test, (vxs_scene){.edits = &block, .edit_count = 1});
}

static vxs_status zone_text(trial *test, double length) {
    const vxs_zone_def def = {.zone = {"meadow", 0, trial_text(test, length)}};
    return bake(test, (vxs_scene){.zones = &def, .zone_count = 1});
}

static vxs_status zone_corners(trial *test, double count) {
    double(*ring)[2] = trial_array(test, count, sizeof *ring);
    for (int index = 0; index < count; index++)
        ring[index][0] = cos(index * 6.28 / count), ring[index][1] = sin(index * 6.28 / count);
    const vxs_zone_def def = {{.name = "ring"}, ring[0], .corner_count = (uint32_t)count};
    return bake(
        test,
        (vxs_scene){.geometry = {trial_triangles(test, 1, 2, 2), .mesh_count = 1}, .zones = &def, .zone_count = 1});
}

/// A zone over all of a world that has a speck in each of two corners.
static vxs_status bake_zone(trial *test, double width, double depth) {
    const vxs_hand_edit specks[] = {{.max = {0.25, 1, 0.25}},
                                    {.min = {width - 0.25, 0, depth - 0.25}, .max = {width, 1, depth}}};
    const vxs_zone_def def = {{.name = "all"}, .patches = (double[]){0, 0, width, depth}, .patch_count = 1};
    return bake(test, (vxs_scene){.zones = &def, .edits = specks, .zone_count = 1, .edit_count = 2});
}

static vxs_status zone_width(trial *test, double cells) {
    return bake_zone(test, cells / 4, 0.25);
}

static vxs_status zone_cells(trial *test, double count) {
    return bake_zone(test, sqrt(count) / 4, sqrt(count) / 4);
}

static vxs_status coarsen(trial *test, double factor, double height_factor) {
    vxs_world *coarse;
    const vxs_status status =
        vxs_world_coarsen(test->ground, (uint32_t)factor, (uint32_t)height_factor, test->runtime, &coarse, test->error);
    vxs_world_destroy(coarse);
    return status;
}

static vxs_status coarser_cells(trial *test, double factor) {
    return coarsen(test, factor, 1);
}

static vxs_status coarser_steps(trial *test, double factor) {
    return coarsen(test, 1, factor);
}

const limit world_limits[] = {
    {"the least cell", cell, 0.01, 0.0099, .words = "0.01 to 100 m"},
    {"the greatest cell", cell, 100, 100.01, .words = "0.01 to 100 m"},
    {"the least height step", height_step, 0.0001, 0.000099, .words = "0.0001 to 100 m"},
    {"the greatest height step", height_step, 100, 100.01, .words = "0.0001 to 100 m"},
    {"the least region", region, 32, 16, .words = "region"},
    {"the greatest region", region, 256, 512, .words = "region"},
    {"reach to the east", reach_in_plan, 0x1p27 - 2, 0x1p27, .words = "a larger cell"},
    {"reach to the west", reach_in_plan, 2 - 0x1p27, -0x1p27, .words = "a larger cell"},
    {"reach upward", reach_in_height, 0x1p26 - 2, 0x1p26, .words = "a larger height step"},
    {"reach downward", reach_in_height, 2 - 0x1p26, -0x1p26, .words = "a larger height step"},
    {"triangles", triangles, UNTRIED, 0x1p32, "4294967296 triangles", 32},
    {"cells that triangles cross", crossed_cells, UNTRIED, 1.001 * 0x1p32, .words = "cross more than 4.29 billion"},
    {"cells in the regions", cells_of_regions, UNTRIED, 0x1p32 + 1, "the regions that it touches", 32},
    {"spans in one region", spans_of_a_region, UNTRIED, 0x1p26 + 1,
     .words = "in one region cross more than 67 million"},
    {"materials", materials, 16384, 16385, .words = "at most 16384"},
    {"a material's name", material_name, 255, 256, .words = "at most 255 bytes"},
    {"heightmaps", heightmaps, 65536, 65537, "at most 65536 each", 32},
    {"the least heightmap", heightmap_side, 2, 1, .words = "2 to 65,536 samples"},
    {"the greatest heightmap", heightmap_side, 65536, 65537, .words = "2 to 65,536 samples"},
    {"a heightmap's spacing", heightmap_spacing, 0.125, 0.124, .words = "an eighth of a cell"},
    {"zones", zones, 65536, 65537, "at most 65536 each", 64},
    {"links", links, 65536, 65537, "at most 65536 each", 32},
    {"landmarks", landmarks, 65536, 65537, .words = "at most 65536 each"},
    {"hand edits", hand_edits, UNTRIED, 0x1p22 + 1, .words = "4194304 edits"},
    {"regions that they add to", added_regions, UNTRIED, 0x1p26 + 1, .words = "over 67108864 regions"},
    {"regions that they carve", carved_regions, UNTRIED, 0x1p26 + 1, .words = "over 67108864 regions"},
    {"cells that they add to", added_cells, UNTRIED, 1.001 * 0x1p32, .words = "more than 4.29 billion cells"},
    {"a zone's text", zone_text, 65535, 65536, .words = "65,535 bytes"},
    {"a zone's corners", zone_corners, 65536, 65537, .words = "3 to 65,536 corners"},
    {"a zone's width", zone_width, 0x1p21, 0x1p21 + 1, "2 million cells wide", 64},
    {"cells in zones", zone_cells, UNTRIED, 69e9, .words = "68 billion cells"},
    {"a coarser world's cells", coarser_cells, 64, 65, .words = "1 to 64"},
    {"a coarser world's steps", coarser_steps, 64, 65, .words = "1 to 64"},
    {0},
};
