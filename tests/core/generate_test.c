// Voxels from triangles, against the shapes' own formulas, and trees.
#include "support/check.h"
#include "support/heap.h"
#include "support/random.h"

#include <string.h>

enum { MOST_TRIANGLES = 512, LOW = -8, SIDE = 112, COUNT = SIDE * SIDE * SIDE };

typedef struct soup {
    double corners[MOST_TRIANGLES][3][3];
    uint32_t count;
} soup;

static uint8_t materials[COUNT];
static int8_t densities[COUNT];

/// Adds the faces whose bits are set, in the order -x, +x, -y and so on.
static void add_box(soup *mesh, const double low[3], const double high[3], unsigned faces) {
    static const int quad[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    for (int face = 0; face < 6; face++) {
        for (int half = 0; half < 2 && faces >> face & 1; half++, mesh->count++) {
            for (int corner = 0; corner < 3; corner++) {
                double *point = mesh->corners[mesh->count][face & 1 ? corner : 2 - corner];
                const int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
                point[axis] = (face & 1 ? high : low)[axis];
                point[u] = (quad[half][corner][0] ? high : low)[u];
                point[v] = (quad[half][corner][1] ? high : low)[v];
            }
        }
    }
}

static vxs_status try_soup(const soup *mesh, const double *transform, vxs_voxelize_options options,
                           const vxs_volume_options *home, vxs_volume **volume) {
    const vxs_mesh shape = {.positions64 = &mesh->corners[0][0][0],
                            .transform = transform,
                            .vertex_count = 3 * mesh->count,
                            .triangle_count = mesh->count};
    options.size = sizeof options;
    return vxs_volume_from_geometry(&(vxs_geometry){.meshes = &shape, .mesh_count = 1}, &options, home, volume, NULL);
}

/// Also fills `materials` and `densities`.
static vxs_volume *voxelize(const soup *mesh, const double *transform, vxs_voxelize_options options) {
    vxs_volume *volume = NULL;
    assert_ok(try_soup(mesh, transform, options, NULL, &volume));
    const vxs_extent room = {{LOW, LOW, LOW}, {LOW + SIDE, LOW + SIDE, LOW + SIDE}};
    assert_ok(vxs_voxels_read(volume, room, materials, densities, NULL));
    return volume;
}

static uint64_t count_voxels(const soup *mesh, vxs_voxelize_options options) {
    vxs_volume *volume = voxelize(mesh, NULL, options);
    const uint64_t voxels = vxs_volume_get_info(volume).voxels;
    vxs_volume_destroy(volume);
    return voxels;
}

static uint32_t count_parts(const vxs_volume *volume) {
    const vxs_loose_options all = {.size = sizeof all, .anchor = VXS_ANCHOR_NONE};
    uint32_t count = 0;
    assert_ok(vxs_volume_find_loose(volume, &all, NULL, 0, &count, NULL));
    return count;
}

static uint8_t material_at(int x, int y, int z) {
    return materials[((z - LOW) * SIDE + y - LOW) * SIDE + x - LOW];
}

TEST(boxes_on_the_grid_fill_just_their_voxels_however_they_are_made) {
    static soup mesh;
    const double low[3] = {0, 0, 0}, high[3] = {100, 70, 68};
    const vxs_voxelize_options metre = {.voxel = 1};
    for (int missing = 0; missing <= 6; missing++) {
        mesh.count = 0;
        add_box(&mesh, low, high, ~(1U << missing));
        assert_int_equal(count_voxels(&mesh, metre), 100 * 70 * 68);
    }
    assert_int_equal(count_voxels(&mesh, (vxs_voxelize_options){.resolution = 50}), 50 * 35 * 34);
    assert_int_equal(count_voxels(&mesh, (vxs_voxelize_options){.voxel = 1, .hollow = 1}),
                     100 * 70 * 68 - 98 * 68 * 66);
    add_box(&mesh, (double[]){10, 60, 10}, (double[]){20, 80, 20}, 63);
    assert_int_equal(count_voxels(&mesh, metre), 100 * 70 * 68 + 1000);
    mesh.count = 0;
    add_box(&mesh, low, high, 62);
    add_box(&mesh, (double[]){0, 70, 0}, (double[]){0, 0, 68}, 1); // A face that is turned over.
    assert_int_equal(count_voxels(&mesh, metre), 100 * 70 * 68);
}

TEST(a_turned_box_has_the_voxels_and_depths_of_its_formula) {
    static soup mesh;
    const double half[3] = {30, 21, 12.5};
    add_box(&mesh, (double[]){-half[0], -half[1], -half[2]}, half, 63);
    rng random = {5};
    for (int round = 0; round < 4; round++) {
        const double a = random_real(&random, 0, 6), b = random_real(&random, 0, 6), flip = round % 2 ? -1 : 1;
        const double turn[3][4] = {{cos(a), -sin(a) * cos(b), sin(a) * sin(b), 48},
                                   {sin(a), cos(a) * cos(b), -cos(a) * sin(b), 48.3},
                                   {0, flip * sin(b), flip * cos(b), 47}};
        vxs_volume *volume = voxelize(&mesh, &turn[0][0], (vxs_voxelize_options){.voxel = 1, .smooth = 1});
        for (int index = 0; index < COUNT; index++) {
            const int at[3] = {LOW + index % SIDE, LOW + index / SIDE % SIDE, LOW + index / SIDE / SIDE};
            double depth = INFINITY, outside = 0;
            int near_faces = 0;
            for (int axis = 0; axis < 3; axis++) {
                double own = 0;
                for (int row = 0; row < 3; row++)
                    own += turn[row][axis] * (at[row] + 0.5 - turn[row][3]);
                const double gap = half[axis] - fabs(own);
                depth = fmin(depth, gap);
                outside += gap < 0 ? gap * gap : 0;
                near_faces += fabs(gap) < 3;
            }
            depth = outside > 0 ? -sqrt(outside) : depth;
            if (near_faces > 1 && depth < 0 && depth > -0.9) // A corner that is too sharp for the grid may be kept.
                continue;
            assert_that(fabs(depth) < 0.01 || (materials[index] != 0) == (depth > 0), "voxel %d is wrong\n", index);
            if (fabs(depth) < 1)
                assert_near((double)densities[index] / VXS_DENSITY_VOXEL, depth, 0.03);
        }
        vxs_volume_destroy(volume);
    }
}

TEST(sheets_and_wires_stay_joined_and_leave_a_body_solid) {
    static soup mesh = {.corners = {{{-6, 95, -6}, {95, -6, -6}, {-6, -6, 95}}}, .count = 1};
    add_box(&mesh, (double[]){15, 15, 15}, (double[]){40, 40, 40}, 63);
    add_box(&mesh, (double[]){30.1, 39, 30.1}, (double[]){30.2, 90, 30.2}, 63);
    vxs_volume *volume = voxelize(&mesh, NULL, (vxs_voxelize_options){.voxel = 1});
    assert_int_equal(count_parts(volume), 1);
    for (int index = 0; index < 25 * 25 * 25; index++)
        assert_true(material_at(15 + index % 25, 15 + index / 25 % 25, 15 + index / 625));
    assert_true(material_at(30, 89, 30) && material_at(0, 82, 0));
    assert_false(material_at(31, 80, 30) || material_at(5, 5, 5) || material_at(20, 20, 8));
    vxs_volume_destroy(volume);
}

static uint32_t colour_by_face(void *user, uint32_t mesh, uint32_t triangle, double u, double v) {
    (void)user, (void)mesh, (void)u, (void)v;
    return 0x102030 + triangle / 2;
}

static uint32_t colour_by_place(void *user, uint32_t mesh, uint32_t triangle, double u, double v) {
    (void)mesh;
    double(*corners)[3] = ((soup *)user)->corners[triangle];
    uint32_t colour = 0;
    for (int axis = 0; axis < 3; axis++)
        colour = colour << 8 |
                 (uint32_t)(5 * ((1 - u - v) * corners[0][axis] + u * corners[1][axis] + v * corners[2][axis]) + 0.5);
    return colour;
}

TEST(few_colours_are_exact_and_many_are_close) {
    static soup mesh;
    add_box(&mesh, (double[]){0, 0, 0}, (double[]){50, 50, 50}, 63);
    vxs_volume *volume = voxelize(&mesh, NULL, (vxs_voxelize_options){.voxel = 1, .colour = colour_by_face});
    for (int face = 0; face < 6; face++) {
        int at[3] = {20, 20, 20};
        at[face / 2] = face & 1 ? 49 : 0;
        const uint8_t want[4] = {0x10, 0x20, 0x30 + face, 255};
        assert_memory_equal(vxs_volume_get_palette(volume)->swatches[material_at(at[0], at[1], at[2])].rgba, want, 4);
    }
    vxs_volume_destroy(volume);
    volume = voxelize(&mesh, NULL, (vxs_voxelize_options){.voxel = 1, .colour = colour_by_place, .user = &mesh});
    for (int index = 0; index < 2500; index++) {
        const int x = index % 50, z = index / 50;
        const uint8_t *got = vxs_volume_get_palette(volume)->swatches[material_at(x, 49, z)].rgba;
        assert_near(got[0], 5 * x + 2.5, 36);
        assert_near(got[1], 250, 36);
        assert_near(got[2], 5 * z + 2.5, 36);
    }
    vxs_volume_destroy(volume);
}

TEST(bad_triangles_and_lack_of_memory_are_reported) {
    static soup mesh;
    vxs_volume *volume = NULL;
    assert_int_equal(try_soup(&mesh, NULL, (vxs_voxelize_options){0}, NULL, &volume), VXS_INVALID);
    mesh.count = 1;
    assert_int_equal(try_soup(&mesh, NULL, (vxs_voxelize_options){0}, NULL, &volume), VXS_INVALID);
    add_box(&mesh, (double[]){1, 1, 1}, (double[]){9, 9, 9}, 63);
    assert_int_equal(try_soup(&mesh, NULL, (vxs_voxelize_options){.voxel = 1e-5}, NULL, &volume), VXS_TOO_LARGE);
    assert_int_equal(try_soup(&mesh, NULL, (vxs_voxelize_options){.resolution = 5000}, NULL, &volume), VXS_TOO_LARGE);
    vxs_status status = VXS_NO_MEMORY;
    for (long call = 1; status == VXS_NO_MEMORY; call++) {
        test_heap heap = {.failing_call = call};
        const vxs_volume_options home = {.size = sizeof home, .allocator = heap_runtime(&heap).allocator};
        status = try_soup(&mesh, NULL, (vxs_voxelize_options){.voxel = 1}, &home, &volume);
        assert_true(!volume == (status != VXS_OK));
        vxs_volume_destroy(volume);
        assert_int_equal(heap.live_blocks, 0);
    }
    assert_ok(status);
    mesh.corners[3][1][2] = NAN;
    assert_int_equal(try_soup(&mesh, NULL, (vxs_voxelize_options){0}, NULL, &volume), VXS_INVALID);
}

static vxs_volume_info grow(uint32_t kind, uint32_t height, uint32_t seed) {
    const vxs_tree_options options = {sizeof options, kind, height, seed};
    vxs_volume *tree = NULL;
    assert_ok(vxs_volume_from_tree(&options, NULL, &tree, NULL));
    vxs_voxel root;
    assert_ok(vxs_voxel_get(tree, (vxs_coord){0}, &root));
    assert_memory_equal(vxs_volume_get_palette(tree)->swatches[root.material].name, "bark", 4);
    assert_int_equal(count_parts(tree), 1);
    const vxs_volume_info info = vxs_volume_get_info(tree);
    vxs_volume_destroy(tree);
    return info;
}

TEST(a_tree_is_one_part_of_about_its_height_that_follows_its_seed) {
    for (uint32_t kind = VXS_TREE_OAK; kind <= VXS_TREE_PALM; kind++) {
        for (uint32_t height = 8; height < 80; height += height / 2) {
            const vxs_volume_info info = grow(kind, height, height);
            assert_int_equal(info.bounds.min.y, 0);
            assert_near(info.bounds.max.y, height, 0.15 * height + 1);
            assert_true(info.bounds.max.x - info.bounds.min.x > (int32_t)height / 4);
        }
        assert_int_equal(grow(kind, 24, 1).hash, grow(kind, 24, 1).hash);
        assert_int_not_equal(grow(kind, 24, 1).hash, grow(kind, 24, 2).hash);
    }
    vxs_volume *tree = NULL;
    const vxs_tree_options giant = {.size = sizeof giant, .height = 257};
    assert_int_equal(vxs_volume_from_tree(&giant, NULL, &tree, NULL), VXS_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_on_the_grid_fill_just_their_voxels_however_they_are_made),
        cmocka_unit_test(a_turned_box_has_the_voxels_and_depths_of_its_formula),
        cmocka_unit_test(sheets_and_wires_stay_joined_and_leave_a_body_solid),
        cmocka_unit_test(few_colours_are_exact_and_many_are_close),
        cmocka_unit_test(bad_triangles_and_lack_of_memory_are_reported),
        cmocka_unit_test(a_tree_is_one_part_of_about_its_height_that_follows_its_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
