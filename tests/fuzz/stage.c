// A scene and a catalog that use most of what their files can say, and are small enough to bake for every input.
#include "fuzz/fuzz.h"

vxs_world *stage_world;
vxs_catalog *stage_catalog;

static const char box[] =
    "o box\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 0\n"
    "usemtl stone\nf 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\nusemtl moss\nf 5 6 7 8\n";

const char stage_scene[] =
    "{'version': 1, 'cell': 0.5, 'height_step': 0.05, 'region': 32, 'base': -2, 'flags': {'moss': 1},\n"
    "'meshes': [{'file': 'box.obj', 'scale': [12, 0.5, 10], 'translate': [-6, -0.5, 1]},\n"
    "{'file': 'box.obj', 'scale': [4, 3, 3], 'translate': [-2, 0, 7]},\n"
    "{'file': 'box.obj', 'scale': 2, 'yaw': 30, 'translate': [3, 0, 3], 'layer': 'air_wall'},\n"
    "{'file': 'box.obj', 'scale': [2, 1, 2], 'translate': [-6, 0.5, 9], 'layer': 'water'}],\n"
    "'heightmaps': [{'file': 'hill.r16', 'origin': [6, 1], 'spacing': 2, 'heights': [0, 3], 'material': 'grass'}],\n"
    "'spawns': [{'name': 'start', 'at': [-4, 0, 3]}], 'points': {'well': [1, 0, 2]},\n"
    "'zones': [{'name': 'yard', 'polygon': [[-5, 2], [2, 2], [0, 6]], 'heights': [-1, 2], 'data': {'a': 1}}],\n"
    "'edits': [{'op': 'add', 'min': [-1, 0, 4], 'max': [0, 0.5, 5], 'material': 'wood'}],\n"
    "'links': [{'name': 'ladder', 'from': [1, 0, 6], 'to': [1, 3, 8], 'both_ways': true}]}";

const char stage_pieces[] =
    "{'version': 1, 'flags': {'moss': 1}, 'rules': [{'match': 'st*', 'material': 'rock'}], 'pieces': [\n"
    "{'name': 'wall', 'mesh': 'box.obj', 'scale': [2, 2, 0.5], 'translate': [-1, 0, 0], 'broken': 'heap',\n"
    "'animation': 'fall', 'model': 'wall.glb', 'sink': 0.25, 'sockets': [\n"
    "{'type': 'end', 'at': [1, 0, 0], 'turn_step': 15, 'slack': 0.5, 'side': 'plug'},\n"
    "{'type': 'end', 'at': [-1, 0, 0], 'facing': 180, 'turn_step': 90, 'side': 'seat'}]},\n"
    "{'name': 'heap', 'mesh': 'box.obj', 'yaw': 20, 'hollow': true, 'material': 'wood', 'edits': [\n"
    "{'op': 'carve', 'min': [0, 0.5, 0], 'max': [0.5, 1, 0.5], 'name': 'dent'},\n"
    "{'op': 'add', 'layer': 'air_wall', 'min': [0, 1, 0], 'max': [1, 2, 1]}]}]}";

vxs_volume *make_volume(bool is_rich) {
    const vxs_brush brushes[] = {
        {sizeof *brushes, VXS_BRUSH_BOX, VXS_BRUSH_ADD, 1, .to = {2, 1, 1}},
        {sizeof *brushes, VXS_BRUSH_BOX, VXS_BRUSH_PAINT, 2, .to = {1, 1, 1}},
        {sizeof *brushes, VXS_BRUSH_BALL, VXS_BRUSH_ADD, 3, {4, 4, 4}, .radius = 3, .smooth = 1},
        {sizeof *brushes, VXS_BRUSH_BOX, VXS_BRUSH_ADD, 4, {-64, 0, 64}, .to = {32, 64, 128}},
        {sizeof *brushes, VXS_BRUSH_BOX, VXS_BRUSH_ADD, 5, {0, -32, 0}, .to = {32, -29, 8}}};
    vxs_volume *volume;
    REQUIRE(vxs_volume_create(NULL, &volume, &failure));
    for (size_t index = 0; index < (is_rich ? COUNT(brushes) : 2); index++)
        REQUIRE(vxs_volume_brush(volume, &brushes[index], &failure));
    return volume;
}

static void write_named_files(void) {
    uint16_t hill[4 * 4];
    uint8_t grey[3 * COUNT(hill)];
    for (size_t index = 0; index < COUNT(hill); index++) {
        hill[index] = (uint16_t)(index % 4 * 9000 + index * index * 97);
        memset(grey + 3 * index, hill[index] >> 8, 3);
    }
    write_text("box.obj", box);
    write_file("hill.r16", (vxsi_source){(const uint8_t *)hill, sizeof hill, false});
    REQUIRE(vxs_picture_write(grey, 4, 4, path_of("hill.png"), &failure));
    vxs_volume *volume = make_volume(false);
    REQUIRE(vxs_volume_write(volume, path_of("bar.vox"), &failure));
    REQUIRE(vxs_volume_export(volume, path_of("bar.glb"), NULL, NULL, &failure));
    REQUIRE(vxs_volume_export(volume, path_of("bar.obj"), NULL, NULL, &failure));
    vxs_volume_destroy(volume);
}

void set_stage(void) {
    write_named_files();
    write_text("stage.json", stage_scene);
    write_text("pieces.json", stage_pieces);
    vxs_scene_file *file;
    REQUIRE(vxs_scene_file_open(path_of("stage.json"), NULL, &file, &failure));
    REQUIRE(vxs_scene_bake(vxs_scene_file_get_scene(file), &rationed, &stage_world, &failure));
    vxs_scene_file_destroy(file);
    REQUIRE(vxs_catalog_open(path_of("pieces.json"), stage_world, &rationed, &stage_catalog, &failure));
}
