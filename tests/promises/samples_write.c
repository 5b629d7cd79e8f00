// Each file uses as many of its format's parts as it can while it stays small.
#include "promises/samples.h"
#include "support/lands.h"

#include <stdio.h>

static bool append_to(void *name, const void *data, size_t size) {
    FILE *file = fopen(name, "ab");
    assert_non_null(file);
    const bool is_whole = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

static void write_sources(void) {
    uint16_t samples[9][9] = {0};
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 4; column++)
            samples[row][column] = (uint16_t)((7 * row + 13 * column * column) % 11 * 90);
    save_bytes("hills.r16", samples, sizeof samples);
    save_box("box.obj", 1, 1, 1);
    save_json("edits.jsonl",
              "{'name': 'fence', 'op': 'add', 'layer': 'air_wall', 'min': [11, 0, -4], 'max': [12, 3, 0]}\n"
              "{'op': 'add', 'layer': 'water', 'material': 'pond', 'min': [4, 0, -4], 'max': [6, 0.5, -2]}\n");
    save_json("scene.json",
              "{'version': 1, 'cell': 0.5, 'height_step': 0.02, 'region': 32, 'base': -3, 'flags': {'stone': 2},\n"
              " 'meshes': [{'file': 'box.obj', 'scale': [3, 1, 2], 'yaw': 90, 'translate': [0, 3, 2]}],\n"
              " 'rules': [{'match': '*', 'material': 'stone'}],\n"
              " 'heightmaps': [{'file': 'hills.r16', 'origin': [-4, -4], 'spacing': 2, 'heights': [0, 65.535],\n"
              "                 'material': 'grass'}],\n"
              " 'spawns': [{'name': 'start', 'at': [8, 0, 2]}], 'points': {'roof': [1, 4, 1]},\n"
              " 'zones': [{'name': 'yard', 'polygon': [[4, 4], [10, 4], [10, 9], [4, 9]], 'data': {'safe': true}}],\n"
              " 'links': [{'name': 'ladder', 'from': [5, 0, 1], 'to': [1, 4, 1], 'both_ways': true}],\n"
              " 'edits': ['edits.jsonl', {'op': 'raise', 'amount': 0.4, 'min': [9, -1, -4], 'max': [10, 1, -3]}]}\n");
    save_json("catalog.json",
              "{'version': 1, 'flags': {'oak': 4}, 'pieces': [\n"
              " {'name': 'wall', 'mesh': 'box.obj', 'scale': [4, 3, 0.5], 'material': 'oak', 'broken': 'crate',\n"
              "  'animation': 'crash', 'model': 'wall.glb', 'sink': 0.25,\n"
              "  'edits': [{'name': 'door', 'op': 'carve', 'min': [1, 0, -1], 'max': [3, 2, 1]}],\n"
              "  'sockets': [{'type': 'end', 'at': [4, 0, 0], 'side': 'plug', 'facing': 180, 'turn_step': 90,\n"
              "               'slack': 0.5}]},\n"
              " {'name': 'crate', 'mesh': 'box.obj', 'hollow': true}]}\n");
}

static vxs_world *write_worlds(void) {
    vxs_scene_file *file;
    vxs_world *world;
    assert_done(vxs_scene_file_open("scene.json", NULL, &file, &error));
    assert_done(vxs_scene_bake(vxs_scene_file_get_scene(file), NULL, &world, &error));
    vxs_scene_file_destroy(file);
    const vxs_save_options plain = {sizeof plain, .uncompressed = 1}, mappable = {sizeof mappable, .mappable = 1};
    assert_done(vxs_world_write(world, "compressed.vxs", NULL, NULL, &error));
    assert_done(vxs_world_write(world, "plain.vxs", &plain, NULL, &error));
    assert_done(vxs_world_write(world, "mappable.vxs", &mappable, NULL, &error));
    return world;
}

vxs_prefab *sample_prefab(void) {
    static const float corners[] = {0, 0, 0, 0, 1, 2, 2, 0, 0};
    const vxs_mesh mesh = {corners, .vertex_count = 3, .triangle_count = 1};
    vxs_prefab *prefab;
    assert_done(
        vxs_prefab_create(&(vxs_geometry){&mesh, &(vxs_material){"canvas", 8}, 1, 1}, NULL, NULL, &prefab, &error));
    return prefab;
}

static void write_delta(void *count, const void *delta, size_t size) {
    char name[32];
    snprintf(name, sizeof name, "delta-%d.bin", ++*(int *)count);
    save_bytes(name, delta, size);
}

/// In two batches: an object of each role and shape, and then an edit of each other kind.
static void edit_objects(vxs_instance *instance, const vxs_prefab *prefab) {
    enum { SIZE = sizeof(vxs_object_def) };
    const vxs_point min = {-3, 0, 6}, max = {-1, 2, 9};
    const vxs_object_def defs[] = {
        {SIZE, VXS_ROLE_SOLID, .min = min, .max = max, .yaw = 45, .material = {"brick", 16}},
        {SIZE, VXS_ROLE_CARVE, VXS_SHAPE_CYLINDER, .min = min, .max = max},
        {SIZE, VXS_ROLE_GATE, .min = min, .max = max, .open_to = 1},
        {SIZE, VXS_ROLE_SOLID, .layer = VXS_LAYER_WATER, .min = min, .max = max},
        {SIZE, VXS_ROLE_RAISE, .min = min, .max = max, .amount = 0.5, .edge = 1},
        {SIZE, VXS_ROLE_FLATTEN, .min = min, .max = max, .amount = 0.25, .off = 1},
        {SIZE, VXS_ROLE_ZONE, .min = min, .max = max, .zone = {"camp", 77, "quiet"}},
        {SIZE, VXS_ROLE_LINK, .link = {"rope", {5, 0, 2}, {1, 4, 0}, true}},
        {SIZE, VXS_ROLE_LINK_GATE, .open_to = 2, .link = {"ladder"}},
        {SIZE, VXS_ROLE_SOLID, VXS_SHAPE_PREFAB, .prefab = prefab, .at = {0, 1, 9}, .yaw = 90},
    };
    enum { COUNT = sizeof defs / sizeof *defs };
    vxs_edit adds[COUNT];
    for (int index = 0; index < COUNT; index++)
        adds[index] = (vxs_edit){VXS_EDIT_ADD, .def = &defs[index]};
    assert_done(vxs_instance_edit(instance, adds, COUNT, &error));
    vxs_edit changes[] = {{VXS_EDIT_MOVE, .object = adds[0].object, .at = {2, 0, 8}, .yaw = 180},
                          {VXS_EDIT_SWITCH, 0, .object = adds[1].object},
                          {VXS_EDIT_GATE, 6, .object = adds[2].object},
                          {VXS_EDIT_REMOVE, .object = adds[3].object}};
    assert_done(vxs_instance_edit(instance, changes, 4, &error));
}

static void place_wall(vxs_instance *instance, vxs_point at, const vxs_point *then) {
    vxs_builder *builder;
    vxs_outcome placed;
    vxs_placing placing = {sizeof placing, VXS_BUILD_FORCE, at, .yaw = 90};
    assert_done(vxs_builder_create(instance, &(vxs_builder_options){sizeof(vxs_builder_options), .owner = 42}, &builder,
                                   &error));
    assert_done(vxs_piece_place(builder, "wall", &placing, &placed, &error));
    if (then) {
        placing.at = *then;
        assert_done(vxs_piece_move(builder, placed.piece.id, &placing, NULL, &error));
    }
    vxs_builder_destroy(builder);
}

static void write_building(const vxs_world *world) {
    vxs_catalog *catalog;
    vxs_instance *instance;
    vxs_blueprint *blueprint;
    vxs_prefab *prefab = sample_prefab();
    int deltas = 0;
    assert_done(vxs_catalog_open("catalog.json", world, NULL, &catalog, &error));
    assert_done(vxs_catalog_save(catalog, append_to, "catalog.bin", &error));
    assert_done(vxs_instance_create(world, &instance, &error));
    assert_done(vxs_instance_set_catalog(instance, catalog, &error));
    vxs_instance_listen(instance, write_delta, &deltas);
    edit_objects(instance, prefab);
    place_wall(instance, (vxs_point){8, 0, 10}, &(vxs_point){9, 0, 10});
    assert_int_equal(deltas, SAMPLE_DELTAS);
    assert_done(vxs_instance_write(instance, "instance.bin", NULL, &error));
    const vxs_part parts[] = {{"wall", {0, 0, 0}, 0}, {"crate", {1.5, 3, -2}, 22.5}};
    assert_done(vxs_blueprint_create(parts, 2, NULL, &blueprint, &error));
    assert_done(vxs_blueprint_save(blueprint, append_to, "blueprint.bin", &error));
    vxs_blueprint_destroy(blueprint);
    vxs_instance_destroy(instance);
    vxs_prefab_destroy(prefab);
    vxs_catalog_destroy(catalog);
}

static void write_volumes(void) {
    enum { SIZE = sizeof(vxs_brush) };
    const vxs_brush cubes = {SIZE, VXS_BRUSH_BOX, .material = 1, .from = {-3, 0, -2}, .to = {5, 2, 1}},
                    ball = {SIZE, VXS_BRUSH_BALL, .material = 2, .from = {4, 4, 0}, .radius = 3.5, .smooth = 1},
                    far_off = {SIZE, VXS_BRUSH_BOX, .material = 3, .from = {960, 0, 0}, .to = {1024, 64, 72}};
    vxs_volume *volume;
    assert_done(vxs_volume_create(NULL, &volume, &error));
    vxs_palette palette = *vxs_volume_get_palette(volume);
    palette.swatches[2] = (vxs_swatch){"copper", {200, 120, 60, 255}, 0.25F, 1, 0};
    assert_done(vxs_volume_set_palette(volume, &palette, &error));
    assert_done(vxs_volume_brush(volume, &cubes, &error));
    assert_done(vxs_volume_brush(volume, &ball, &error));
    assert_done(vxs_volume_write(volume, "volume.vox", &error));
    assert_done(vxs_volume_brush(volume, &far_off, &error));
    assert_done(vxs_volume_write(volume, "volume.vxv", &error));
    vxs_volume_destroy(volume);
}

static void write_land(vxs_planet *planet, vxs_point ground) {
    country here = country_of(planet, &(vxs_land_options){sizeof(vxs_land_options), .cell = 1});
    vxs_catalog *catalog;
    assert_done(vxs_catalog_open("catalog.json", vxs_land_get_grid(here.land), NULL, &catalog, &error));
    assert_done(vxs_land_set_catalog(here.land, catalog, &error));
    const vxs_patch patch = country_visit(&here, ground, false);
    place_wall(patch.instance, vxs_chart_from_planet(&patch.chart, ground), NULL);
    assert_done(vxs_land_save(here.land, append_to, "land.bin", &error));
    vxs_catalog_destroy(catalog);
    country_release(&here);
}

static void write_planets(void) {
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    vxs_planet *planet;
    assert_done(vxs_system_generate(7, (vxs_coord){0}, &system, &error));
    assert_done(vxs_planet_describe(&system, 0, &def, &error));
    def.gravity = 7.5;
    assert_done(vxs_system_write(&system, "system.json", &error));
    assert_done(vxs_planet_def_write(&def, "description.json", &error));
    assert_done(vxs_planet_create(&def, NULL, &planet, &error));
    vxs_generator *generator = generator_make();
    const vxs_point pole = planet_over(planet, generator, (vxs_point){0, 1, 0}, 0),
                    front = planet_over(planet, generator, (vxs_point){0, 0, 1}, 0);
    vxs_generator_destroy(generator);
    planet_ball(planet, pole, 5, 0);
    const vxs_planet_edit heap = {sizeof heap, 2, front, {front.x + 6, front.y, front.z}, 3, .blocky = 1};
    assert_done(vxs_planet_edit_ground(planet, &heap, &error));
    assert_done(vxs_planet_write(planet, "planet.vxp", &error));
    assert_done(vxs_planet_save_edits(planet, 0, append_to, "planet-delta.bin", &error));
    write_land(planet, front);
}

/// Stopping leaves a save, and a backup of the second run also has deltas.
static void write_database(void) {
    served_start(SERVE_SAMPLES);
    guest *owner = enter(served.token);
    const json_t *granted = ask(owner, "{`op`: `grant`, `role`: `builder`, `name`: `Zoë`}");
    save_text("builder.txt", text_of(granted, "token"));
    guest *builder = enter(text_of(granted, "token"));
    ask(builder, KEYED_REQUEST);
    served_stop();
    served_start(SERVE_SAMPLES);
    owner = enter(served.token);
    ask(owner, "{`op`: `place`, `piece`: `wall`, `at`: [6, 0, 10]}");
    ask(owner, "{`op`: `place`, `piece`: `crate`, `at`: [9, 0, 6], `yaw`: 90}");
    sqlite3 *db;
    assert_int_equal(sqlite3_open("site.db", &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, "VACUUM INTO 'backup.db'", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
    served_stop();
    served_forget(NULL);
    assert_int_equal(remove("server.err"), 0);
    assert_int_equal(rename("backup.db", "site.db"), 0);
}

void samples_write(void) {
    write_sources();
    vxs_world *world = write_worlds();
    write_building(world);
    vxs_world_destroy(world);
    write_volumes();
    write_planets();
    write_database();
}
