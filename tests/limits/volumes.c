// The limits of volumes, .vox files and meshes.
#include "limits/limit.h"
#include "support/vox.h"

#include <stdlib.h>
#include <string.h>

static vxs_volume_options storage_of(const trial *test) {
    return (vxs_volume_options){.size = sizeof(vxs_volume_options), .allocator = test->runtime->allocator};
}

static vxs_status drop_volume(vxs_status status, vxs_volume **volume) {
    assert_true(!*volume == (status != VXS_OK));
    vxs_volume_destroy(*volume);
    return status;
}

static vxs_status fill_box(trial *test, vxs_point to, uint32_t material) {
    const vxs_brush box = {.size = sizeof box, .material = material, .to = to};
    return vxs_volume_brush(test->volume, &box, test->error);
}

static vxs_status coordinate(trial *test, double x) {
    const vxs_extent voxel = {{(int32_t)x, 0, 0}, {(int32_t)x + 1, 1, 1}};
    return vxs_voxels_write(test->volume, voxel, &(uint8_t){1}, NULL, test->error);
}

static vxs_status materials(trial *test, double last) {
    return fill_box(test, (vxs_point){1, 1, 1}, (uint32_t)last);
}

static vxs_status swatch_name(trial *test, double length) {
    vxs_palette palette = *vxs_volume_get_palette(test->volume);
    memset(palette.swatches[1].name, 'a', (size_t)length);
    return vxs_volume_set_palette(test->volume, &palette, test->error);
}

static vxs_status ball(trial *test, double radius) {
    const vxs_brush brush = {.size = sizeof brush, .shape = VXS_BRUSH_BALL, .material = 1, .radius = radius};
    return vxs_volume_brush(test->volume, &brush, test->error);
}

static vxs_status levels(trial *test, double level) {
    uint8_t material;
    assert_ok(fill_box(test, (vxs_point){9, 9, 9}, 1));
    return vxs_voxels_read_level(test->volume, (uint32_t)level, (vxs_extent){.max = {1, 1, 1}}, &material, NULL,
                                 test->error);
}

static vxs_status resize(trial *test, double side) {
    assert_ok(fill_box(test, (vxs_point){1, 1, 1}, 1));
    return vxs_volume_resize(test->volume, (vxs_extent){.max = {1, 1, 1}}, (vxs_extent){.max = {(int32_t)side, 1, 1}},
                             test->error);
}

static vxs_status voxelize(trial *test, vxs_geometry geometry) {
    const vxs_voxelize_options options = {.size = sizeof options, .voxel = 1};
    const vxs_volume_options storage = storage_of(test);
    vxs_volume *volume;
    return drop_volume(vxs_volume_from_geometry(&geometry, &options, &storage, &volume, test->error), &volume);
}

static vxs_status voxelized_side(trial *test, double voxels) {
    return voxelize(test, (vxs_geometry){trial_triangles(test, 1, voxels, 1), .mesh_count = 1});
}

static vxs_status voxelized_triangles(trial *test, double count) {
    enum { EACH = 1 << 12 };
    const uint32_t mesh_count = (uint32_t)ceil(count / EACH);
    vxs_mesh *meshes = trial_array(test, mesh_count, sizeof *meshes), mesh = *trial_triangles(test, EACH, 1, 1);
    for (uint32_t index = 0; index < mesh_count; index++) {
        meshes[index] = mesh;
        meshes[index].triangle_count = (uint32_t)fmin(EACH, count - index * EACH);
    }
    return voxelize(test, (vxs_geometry){meshes, .mesh_count = mesh_count});
}

static vxs_status tree(trial *test, double height) {
    const vxs_tree_options options = {sizeof options, VXS_TREE_PALM, .height = (uint32_t)height};
    const vxs_volume_options storage = storage_of(test);
    vxs_volume *volume;
    return drop_volume(vxs_volume_from_tree(&options, &storage, &volume, test->error), &volume);
}

/// A model under a chain of groups, of which each shows the next so many times.
static vxs_status load_chain(trial *test, int groups, int branches, const int size[3], int voxels) {
    vox_bytes file = {0};
    uint8_t(*dots)[4] = trial_array(test, voxels, sizeof *dots);
    for (int index = 0; index < voxels; index++)
        dots[index][3] = 1;
    vox_add_model(&file, size, dots[0], voxels);
    for (int id = 0; id < groups; id++)
        vox_add(&file, "nGRP", "idiii", id, "", branches, id + 1, id + 1);
    vox_add(&file, "nSHP", "idiid", groups, "", 1, 0, "");
    const vxs_volume_options storage = storage_of(test);
    const vxs_vox_options options = {.size = sizeof options, .storage = &storage};
    vxs_volume *volume;
    const vxs_status status = vxs_vox_load(file.bytes, file.size, &options, &volume, NULL, test->error);
    free(file.bytes);
    return drop_volume(status, &volume);
}

static vxs_status vox_depth(trial *test, double groups) {
    return load_chain(test, (int)groups, 1, (int[]){1, 1, 1}, 1);
}

static vxs_status vox_nodes(trial *test, double count) {
    return load_chain(test, (int)ceil(log2(count + 1)) - 1, 2, (int[]){1, 1, 1}, 0);
}

static vxs_status vox_voxels(trial *test, double count) {
    return load_chain(test, 18, 2, (int[]){1, 1, 1}, (int)ceil(count / (1 << 18)));
}

static vxs_status vox_regions(trial *test, double count) {
    return load_chain(test, 18, 2, (int[]){256, 256, 256}, (int)ceil(count / (1 << 18)));
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

static vxs_status vox_frames(trial *test, double count) {
    const vxs_volume **frames = trial_array(test, count, sizeof(const vxs_volume *));
    for (int index = 0; index < count; index++)
        frames[index] = test->volume;
    return vxs_vox_save(frames, (uint32_t)count, &test->runtime->allocator, discard, NULL, test->error);
}

/// At four bytes a voxel.
static vxs_status vox_size(trial *test, double bytes) {
    assert_ok(fill_box(test, (vxs_point){1024, 1024, ceil(bytes / (4 << 20))}, 1));
    return vox_frames(test, 1);
}

static vxs_status remesh(trial *test, vxs_point corner, vxs_remesh_options options) {
    assert_ok(fill_box(test, corner, 1));
    options.size = sizeof options, options.allocator = test->runtime->allocator;
    vxs_remesher *remesher;
    assert_ok(vxs_remesher_create(&options, &remesher, NULL));
    assert_ok(vxs_remesher_update(remesher, test->volume, (vxs_point){0}, NULL));
    const vxs_status status = vxs_remesher_work(remesher, 1, NULL, NULL, test->error);
    vxs_remesher_destroy(remesher);
    return status == VXS_IN_PROGRESS ? VXS_OK : status;
}

/// A slab that is one region thick.
static vxs_status chunks(trial *test, double count) {
    return remesh(test, (vxs_point){32 * 1024, 32, 32 * ceil(count / 1024)}, (vxs_remesh_options){0});
}

/// Of a solid cube, whose levels each have too few chunks to reach the limit.
static vxs_status remeshed_detail(trial *test, double voxels) {
    const vxs_remesh_options options = {.style = VXS_MESH_DUAL, .detail = (uint32_t)voxels};
    return remesh(test, (vxs_point){0x1p22, 0x1p22, 0x1p22}, options);
}

/// A slab that is one voxel thick, with its own cells or larger ones.
static vxs_status bake_slab(trial *test, double side, double voxel) {
    assert_ok(fill_box(test, (vxs_point){side, 1, side}, 1));
    const vxs_placement placement = {.size = sizeof placement, .voxel = voxel};
    vxs_world *world;
    const vxs_status status = vxs_volume_bake(test->volume, &placement, NULL, test->runtime, &world, test->error);
    vxs_world_destroy(world);
    return status;
}

static vxs_status covered_cells(trial *test, double count) {
    return bake_slab(test, 64, sqrt(count) / 64 / 4);
}

static vxs_status baked_columns(trial *test, double count) {
    return bake_slab(test, ceil(sqrt(count)), 0.001);
}

/// Objects have all but the last, which a dig brings.
static vxs_status dug_materials(trial *test, double count) {
    const vxs_material *list = trial_materials(test, count);
    for (int index = 1; index < count; index++) {
        const vxs_object_def box = {sizeof box, .max = {1, 1, 1}, .material = list[index], .off = true};
        assert_ok(vxs_object_add(test->instance, &box, NULL, NULL));
    }
    vxs_volume *before;
    assert_ok(vxs_volume_copy(test->volume, &before, NULL));
    assert_ok(fill_box(test, (vxs_point){1, 1, 1}, 1));
    const uint64_t hash = vxs_instance_get_info(test->instance).hash;
    const vxs_status status = vxs_instance_dig(test->instance, test->volume, before, NULL, test->error);
    assert_int_equal(vxs_instance_get_info(test->instance).hash == hash, status != VXS_OK);
    vxs_volume_destroy(before);
    return status;
}

/// Of a block of 256 cells a side in plan.
static vxs_status sampled_voxels(trial *test, double count) {
    const vxs_hand_edit block = {.max = {64, count / (256 * 256) / 4, 64}};
    const vxs_scene scene = {.size = sizeof scene, .edits = &block, .edit_count = 1};
    vxs_world *world;
    assert_ok(vxs_scene_bake(&scene, test->runtime, &world, NULL));
    const vxs_volume_options storage = storage_of(test);
    const vxs_sampling_options options = {.size = sizeof options, .storage = &storage};
    vxs_volume *volume;
    const vxs_status status = vxs_world_sample(world, &options, &volume, NULL, test->error);
    vxs_world_destroy(world);
    return drop_volume(status, &volume);
}

const limit volume_limits[] = {
    {"the greatest coordinate", coordinate, 0x1p24 - 1, 0x1p24, .words = "reach of 16777216"},
    {"the least coordinate", coordinate, -0x1p24, -0x1p24 - 1, .words = "reach of 16777216"},
    {"a volume's materials", materials, 255, 256, .words = "1 to 255"},
    {"a swatch's name", swatch_name, 63, 64, .words = "name"},
    {"a ball's radius", ball, UNTRIED, 4625, .words = "the most is 268435456"},
    {"coarser levels", levels, 20, 21, .words = "levels 0 to 20"},
    {"a resize", resize, 8192, 8193, .words = "at most 8192 voxels"},
    {"the side of what is voxelized", voxelized_side, 4096, 4096.01, .words = "the most is 4096"},
    {"its triangles", voxelized_triangles, UNTRIED, 0x1p25 + 1, .words = "more than 33554432 triangles"},
    {"the least tree", tree, 8, 7, .words = "8 to 256"},
    {"the greatest tree", tree, 256, 257, "8 to 256", 128},
    {"the depth of a .vox", vox_depth, 256, 257, .words = "256 nodes deep"},
    {"its nodes", vox_nodes, 0x1p21 - 1, 0x1p21 + 1, .words = "2097152 nodes"},
    {"its voxels", vox_voxels, UNTRIED, 0x1p30 + 1, .words = "1073741824 voxels"},
    {"its regions", vox_regions, UNTRIED, 0x1p21 + 1, .words = "2097152 regions"},
    {"the frames of one that is written", vox_frames, 65536, 65537, "1 to 65536 frames", 32},
    {"its size", vox_size, UNTRIED, 0x1p31 + 1, .words = "save it as .vxv"},
    {"a remesher's chunks", chunks, UNTRIED, 0x1p20 + 1, .words = "more than 1048576 chunks"},
    {"its chunks at all levels", remeshed_detail, 64, 8192, .words = "more than 1048576 chunks"},
    {"cells that baked voxels cover", covered_cells, UNTRIED, 1.01 * 0x1p32, .words = "a larger cell"},
    {"columns of a baked volume", baked_columns, UNTRIED, 0x1p28 + 1, "268 million columns", 64},
    {"materials that a dig adds", dug_materials, 1024, 1025, .words = "at most 1024 materials"},
    {"voxels of a sampled world", sampled_voxels, UNTRIED, 1.01 * 0x1p37, .words = "137 billion voxels"},
    {0},
};
