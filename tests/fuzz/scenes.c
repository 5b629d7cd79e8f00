// Scenes and catalogs. An input is their JSON and then a file that it may name, as "side.jsonl" or as the heightmap
// "side.raw"; or else a bake's cache or a saved catalog, without its checksum.
#include "fuzz/fuzz.h"

static void write_input(vxsi_source input) {
    write_file("input.json", next_part(&input));
    write_file("side.jsonl", input);
    write_file("side.raw", input);
}

static bool run_scene(vxsi_source input) {
    if (starts_with(input, "\x89"))
        return run_cache(input);
    write_input(input);
    vxs_scene_file *file;
    if (!succeeds(vxs_scene_file_open("input.json", NULL, &file, &failure)))
        return false;
    vxs_baker *baker;
    vxs_world *world;
    REQUIRE(vxs_baker_create(&(vxs_save_options){sizeof(vxs_save_options), .uncompressed = 1}, &rationed.allocator,
                             &baker, &failure));
    const bool bakes = succeeds(vxs_baker_run(baker, vxs_scene_file_get_scene(file), &rationed, &failure));
    if (bakes) {
        REQUIRE(vxs_baker_make_world(baker, NULL, &world, &failure));
        CHECK(vxs_world_get_info(world).hash == vxs_baker_get_report(baker).world.hash);
        probe_world(world);
        vxs_world_destroy(world);
    }
    vxs_baker_destroy(baker);
    vxs_scene_file_destroy(file);
    return bakes;
}

static void sow_scenes(void) {
    sow_text(stage_scene);
    // The first lot that is painted has no spans.
    sow_text("{'cell': 7, 'meshes': [{'file': 'box.obj', 'scale': [4, 3, 3], 'translate': [-12, 7, 0]}], "
             "'spawns': [[-1024, 0, 3]], 'edits': [{'op': 'add', 'min': [-1, 0, 4], 'max': [0, 0.5, 5]}]}");
    sow_text("{'region': 32, 'cell': 1, 'fill': 'unwalked', 'spawns': [[1, 2, 1]], 'agent': {'radius': 0.25, "
             "'height': 2, 'climb': 0.5, 'drop': 1, 'slope': 45, 'jump': 1, 'avoid': 2}, 'meshes': [{'file': "
             "'box.obj', 'scale': [4, 2, 4], 'solid_below': true}], 'rules': [{'match': 'm?s*', 'smaller_than': 9, "
             "'material': 'a', 'layer': 'ground', 'skip': false}]}");
    sow_text("{'region': 32, 'frame': 'unreal', 'cell': 100, 'meshes': [{'file': 'bar.vox', 'scale': 2, 'yaw': 45, "
             "'translate': [500, 500, 0]}, {'file': 'bar.glb', 'rotation': [0, 0.6, 0, 0.8], 'material': 'a', "
             "'translate': [500, 500, 300]}], 'zones': [{'name': 'a', 'cells': [[500, 500], [0, 0, 600, 700]]}]}");
    sow_text("{'region': 32, 'cell': 1, 'frame': 'unity', 'fill': 'nothing', 'heightmaps': [{'file': 'side.raw', "
             "'size': [3, 2], 'spacing': [2, 3], 'heights': [0, 9], 'hole': 24929, 'big_endian': true, 'flip': true}, "
             "{'file': 'hill.png', 'origin': [9, 1], 'heights': [-1, 1]}]}" BREAK "aabbccddeeff");
    sow_text("{'region': 32, 'cell': 1, 'edits': ['side.jsonl', {'op': 'repaint', 'min': [1, 0, 1], 'max': [2, 4, 2], "
             "'material': 'b'}], 'meshes': [{'file': 'box.obj', 'scale': 3}]}" BREAK
             "{'op': 'raise', 'min': [0, 0, 0], 'max': [2, 4, 2], 'amount': -0.5, 'name': 'a'}\r\n\n"
             "{'op': 'carve', 'min': [1, 1, 1], 'max': [3, 2, 3], 'layer': 'ground'}\n");
    sow_cache();
}

static void build_with(const vxs_catalog *catalog) {
    vxs_instance *instance;
    vxs_builder *builder;
    REQUIRE(vxs_instance_create(stage_world, &instance, &failure));
    REQUIRE(vxs_instance_set_catalog(instance, catalog, &failure));
    REQUIRE(vxs_builder_create(instance, NULL, &builder, &failure));
    const uint64_t bare = vxs_instance_get_info(instance).hash;
    renew_ration();
    for (uint32_t round = 0; round < 2; round++) {
        const vxs_placing placing = {sizeof placing, VXS_BUILD_FORCE, {1 + 2 * round, 0, 3}, 20.0 * round, .snap = 1};
        succeeds(vxs_piece_place(builder, vxs_catalog_get(catalog, 0).def->name, &placing, NULL, &failure));
    }
    lift_ration();
    while (vxs_builder_undo(builder, VXS_BUILD_FORCE, NULL, &failure) == VXS_OK)
        continue;
    CHECK(vxs_instance_get_info(instance).hash == bare);
    vxs_builder_destroy(builder);
    vxs_instance_destroy(instance);
}

static void use_catalog(const vxs_catalog *catalog) {
    lift_ration();
    vxsi_sink file = new_sink();
    vxs_catalog *again;
    REQUIRE(vxs_catalog_save(catalog, append, &file, &failure));
    REQUIRE(vxs_catalog_load(stage_world, file.bytes.items, file.bytes.count, NULL, &again, &failure));
    CHECK(vxs_catalog_get_info(again).hash == vxs_catalog_get_info(catalog).hash);
    CHECK(is_text(vxs_catalog_get(again, 0).def->name));
    vxs_catalog_destroy(again);
    drop(&file);
    build_with(catalog);
}

static bool run_catalog(vxsi_source input) {
    vxs_catalog *catalog;
    vxs_status status;
    if (starts_with(input, "VXSC")) {
        vxsi_sink file = seal(input);
        status = vxs_catalog_load(stage_world, file.bytes.items, file.bytes.count, &rationed, &catalog, &failure);
        drop(&file);
    } else {
        write_input(input);
        status = vxs_catalog_open("input.json", stage_world, &rationed, &catalog, &failure);
    }
    if (!succeeds(status))
        return false;
    use_catalog(catalog);
    vxs_catalog_destroy(catalog);
    return true;
}

static void sow_catalogs(void) {
    vxsi_sink seed = new_sink();
    REQUIRE(vxs_catalog_save(stage_catalog, append, &seed, &failure));
    seed.bytes.count -= sizeof(uint64_t);
    sow(&seed);
    sow_text(stage_pieces);
    sow_text("{'frame': 'gltf', 'pieces': [{'name': 'a', 'mesh': 'bar.glb', 'rotation': [0, 0.6, 0, 0.8], 'passable': "
             "true, 'rules': [{'smaller_than': 0.5, 'skip': true}], 'edits': ['side.jsonl']}]}" BREAK
             "{'op': 'raise', 'min': [0, 0, -1], 'max': [2, 4, 2], 'amount': 0.5}\n"
             "{'op': 'repaint', 'min': [0, 0, -1], 'max': [1, 4, 1], 'material': 'b'}\n");
}

const target scene_target = {"scene", sow_scenes, run_scene}, catalog_target = {"catalog", sow_catalogs, run_catalog};
