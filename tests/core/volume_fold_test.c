// Folded bricks against a dense array, and against the same voxels made by brushes, which never fold.
#include "support/lump.h"

#include <stdlib.h>
#include <string.h>

typedef struct twins {
    lump *oracle;
    vxs_volume *folded, *brushed;
} twins;

static size_t index_of(int32_t x, int32_t y, int32_t z) {
    const int32_t index = x - LUMP_LOW + LUMP_SIDE * (y - LUMP_LOW + LUMP_SIDE * (z - LUMP_LOW));
    return (size_t)index;
}

static void put_box(const twins *made, const int32_t *min, const int32_t *max, int32_t material) {
    const vxs_brush box = {.size = sizeof box,
                           .op = material ? VXS_BRUSH_ADD : VXS_BRUSH_CARVE,
                           .material = (uint32_t)material,
                           .from = {min[0], min[1], min[2]},
                           .to = {max[0], max[1], max[2]}};
    assert_ok(vxs_volume_brush(made->brushed, &box, NULL));
    for (int32_t z = min[2]; z < max[2]; z++)
        for (int32_t y = min[1]; y < max[1]; y++) {
            const size_t first = index_of(min[0], y, z), width = (size_t)(max[0] - min[0]);
            memset(made->oracle->materials + first, material, width);
            memset(made->oracle->densities + first, material ? VXS_DENSITY_MAX : -VXS_DENSITY_MAX, width);
        }
}

static twins begin_twins(void) {
    twins made = {.oracle = lump_make()};
    assert_ok(vxs_volume_create(NULL, &made.folded, NULL));
    assert_ok(vxs_volume_create(NULL, &made.brushed, NULL));
    return made;
}

/// Walls, floors and beams.
static twins make_building(uint64_t seed, int boxes) {
    const twins made = begin_twins();
    rng random = {seed};
    for (int box = 0; box < boxes; box++) {
        int32_t min[3], max[3];
        for (int axis = 0; axis < 3; axis++) {
            const int32_t side = random_int(&random, 1, axis == box % 3 ? 3 : 50);
            min[axis] = random_int(&random, LUMP_LOW + 1, LUMP_HIGH - 1 - side);
            max[axis] = min[axis] + side;
        }
        put_box(&made, min, max, random_chance(&random, 0.2) ? 0 : random_int(&random, 1, 255));
    }
    assert_ok(vxs_voxels_write(made.folded, LUMP_EXTENT, made.oracle->materials, NULL, NULL));
    return made;
}

static void free_twins(const twins *made) {
    vxs_volume_destroy(made->folded);
    vxs_volume_destroy(made->brushed);
    free(made->oracle);
}

static uint64_t voxel_bytes(const vxs_volume *volume) {
    return vxs_volume_get_info(volume).memory_bytes - sizeof(vxs_palette);
}

static void check_twins(const twins *made) {
    lump_check(made->oracle, made->folded);
    assert_int_equal(vxs_volume_get_info(made->folded).hash, vxs_volume_get_info(made->brushed).hash);
}

/// Whole and by the voxel.
static void check_window(const twins *made, vxs_coord min, int32_t side) {
    enum { MOST = 12 * 12 * 12 };
    uint8_t materials[MOST];
    int8_t densities[MOST];
    const vxs_extent extent = {min, {min.x + side, min.y + side, min.z + side}};
    assert_ok(vxs_voxels_read(made->folded, extent, materials, NULL, NULL));
    assert_ok(vxs_voxels_read(made->folded, extent, NULL, densities, NULL));
    for (int32_t i = 0; i < side * side * side; i++) {
        const vxs_coord at = {min.x + i % side, min.y + i / side % side, min.z + i / side / side};
        vxs_voxel want = lump_get(made->oracle, at.x, at.y, at.z), got;
        assert_ok(vxs_voxel_get(made->folded, at, &got));
        assert_true(got.material == want.material && got.density == want.density);
        assert_true(materials[i] == want.material && densities[i] == want.density);
    }
}

TEST(folded_bricks_read_as_they_were_written) {
    for (int boxes = 1; boxes < 300; boxes *= 4) {
        const twins made = make_building((uint64_t)boxes, boxes);
        check_twins(&made);
        rng random = {1};
        for (int window = 0; window < 120; window++) {
            const int32_t x = random_int(&random, -44, 36), y = random_int(&random, -44, 36);
            check_window(&made, (vxs_coord){x, y, random_int(&random, -44, 36)}, 1 + window % 12);
        }
        free_twins(&made);
    }
}

/// Up to the most materials and kinds of stack that fold, and past them.
TEST(bricks_of_ever_more_materials_and_stacks_are_kept) {
    for (int32_t count = 1; count < 20; count++) {
        const twins made = begin_twins();
        for (int32_t i = 0; i < count; i++) {
            const int32_t x = i % 4 * 2, y = i / 4, z = i / 8 * 3;
            put_box(&made, (int32_t[]){x, y, 0}, (int32_t[]){x + 2, y + 1, 8}, 255 - i);
            put_box(&made, (int32_t[]){8 + i % 8, i % 7, z}, (int32_t[]){9 + i % 8, i % 7 + 1 + i / 8 % 2, z + 3},
                    1 + i / 5);
        }
        assert_ok(vxs_voxels_write(made.folded, LUMP_EXTENT, made.oracle->materials, NULL, NULL));
        check_twins(&made);
        check_window(&made, (vxs_coord){0, 0, 0}, 8);
        check_window(&made, (vxs_coord){8, 0, 0}, 8);
        free_twins(&made);
    }
}

TEST(rays_hit_what_they_would_without_folding) {
    const twins made = make_building(2, 60);
    rng random = {2};
    enum { RAYS = 20000 };
    int hits = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        double ends[6];
        for (int k = 0; k < 6; k++)
            ends[k] = ray % 4 ? random_real(&random, -60, 60) : random_int(&random, -60, 60);
        const vxs_point from = {ends[0], ends[1], ends[2]}, to = {ends[3], ends[4], ends[5]};
        vxs_voxel_hit got, want;
        assert_ok(vxs_volume_cast_ray(made.folded, from, to, &got));
        assert_ok(vxs_volume_cast_ray(made.brushed, from, to, &want));
        assert_int_equal(got.material, want.material);
        assert_memory_equal(&got.at, &want.at, sizeof got.at);
        assert_near(got.distance, want.distance, 1e-9);
        hits += got.material != 0;
    }
    assert_in_range(hits, RAYS / 10, RAYS - RAYS / 10);
    free_twins(&made);
}

TEST(folded_bricks_can_be_edited) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        const twins made = make_building(seed, 80);
        for (uint64_t edit = 0; edit < 5; edit++) {
            assert_ok(lump_edit(made.oracle, made.folded, &(rng){10 * seed + edit}));
            assert_ok(lump_edit(NULL, made.brushed, &(rng){10 * seed + edit}));
            check_twins(&made);
        }
        free_twins(&made);
    }
}

static bool refuse_block(void *user, const vxs_block *block) {
    (void)user;
    (void)block;
    return false;
}

TEST(a_family_knows_a_region_whether_or_not_it_is_folded) {
    const twins made = make_building(3, 60);
    vxs_volume *sibling;
    assert_ok(vxs_volume_copy(made.brushed, &sibling, NULL));
    vxs_volume_clear(sibling);
    assert_ok(vxs_voxels_write(sibling, LUMP_EXTENT, made.oracle->materials, NULL, NULL));
    assert_ok(vxs_volume_compare(sibling, made.brushed, refuse_block, NULL, NULL));
    vxs_volume_destroy(sibling);
    free_twins(&made);
}

TEST(a_building_is_small_when_written_or_loaded) {
    const twins made = make_building(4, 120);
    tape file = {0}, other = {0};
    assert_ok(vxs_volume_save(made.folded, tape_append, &file, NULL));
    assert_ok(vxs_volume_save(made.brushed, tape_append, &other, NULL));
    assert_true(file.size == other.size && memcmp(file.bytes, other.bytes, file.size) == 0);
    vxs_volume *loaded;
    assert_ok(vxs_volume_load(file.bytes, file.size, NULL, &loaded, NULL));
    lump_check(made.oracle, loaded);
    assert_in_range(voxel_bytes(made.folded), 1, voxel_bytes(made.brushed) / 2);
    assert_in_range(voxel_bytes(loaded), 1, voxel_bytes(made.brushed) / 2);
    vxs_volume_destroy(loaded);
    free(file.bytes);
    free(other.bytes);
    free_twins(&made);
}

TEST(small_writes_leave_little_behind) {
    const twins made = make_building(5, 60);
    const uint64_t before = voxel_bytes(made.folded);
    rng random = {5};
    for (int i = 0; i < 3000; i++) {
        const int32_t x = random_int(&random, 0, 9), y = random_int(&random, 0, 9), z = random_int(&random, 0, 9);
        const vxs_extent one = {{x, y, z}, {x + 1, y + 1, z + 1}};
        assert_ok(vxs_voxels_write(made.folded, one, &(uint8_t){77}, NULL, NULL));
        assert_ok(vxs_voxels_write(made.folded, one, made.oracle->materials + index_of(x, y, z), NULL, NULL));
    }
    check_twins(&made);
    assert_in_range(voxel_bytes(made.folded), 1, before + before / 4);
    free_twins(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folded_bricks_read_as_they_were_written),
        cmocka_unit_test(bricks_of_ever_more_materials_and_stacks_are_kept),
        cmocka_unit_test(rays_hit_what_they_would_without_folding),
        cmocka_unit_test(folded_bricks_can_be_edited),
        cmocka_unit_test(a_family_knows_a_region_whether_or_not_it_is_folded),
        cmocka_unit_test(a_building_is_small_when_written_or_loaded),
        cmocka_unit_test(small_writes_leave_little_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
