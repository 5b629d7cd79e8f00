// Volumes against a dense array.
#include "support/lump.h"

#include <stdlib.h>
#include <string.h>

static vxs_volume *make_volume(void) {
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    return volume;
}

static vxs_volume *make_edited(lump *oracle, uint64_t seed, int edits) {
    vxs_volume *volume = make_volume();
    rng random = {seed};
    for (int edit = 0; edit < edits; edit++)
        assert_ok(lump_edit(oracle, volume, &random));
    return volume;
}

static void brush(vxs_volume *volume, vxs_brush stroke) {
    stroke.size = sizeof stroke;
    assert_ok(vxs_volume_brush(volume, &stroke, NULL));
}

static vxs_voxel get(const vxs_volume *volume, int32_t x, int32_t y, int32_t z) {
    vxs_voxel voxel;
    assert_ok(vxs_voxel_get(volume, (vxs_coord){x, y, z}, &voxel));
    return voxel;
}

/// Reads a small window, which may stick out of the oracle, whole and by the voxel.
static void check_window(const lump *oracle, const vxs_volume *volume, rng *random) {
    enum { SIDE = 11, COUNT = SIDE * SIDE * SIDE };
    const int32_t x = random_int(random, -48, 38), y = random_int(random, -48, 38), z = random_int(random, -48, 38);
    uint8_t materials[COUNT];
    int8_t densities[COUNT];
    const vxs_extent extent = {{x, y, z}, {x + SIDE, y + SIDE, z + SIDE}};
    assert_ok(vxs_voxels_read(volume, extent, materials, NULL, NULL));
    assert_ok(vxs_voxels_read(volume, extent, NULL, densities, NULL));
    for (int32_t i = 0; i < COUNT; i++) {
        const vxs_coord at = {x + i % SIDE, y + i / SIDE % SIDE, z + i / SIDE / SIDE};
        const vxs_voxel want = lump_get(oracle, at.x, at.y, at.z), got = get(volume, at.x, at.y, at.z);
        assert_true(got.material == want.material && got.density == want.density);
        assert_true(materials[i] == want.material && densities[i] == want.density);
    }
}

static void edit_and_undo(const vxs_volume_options *options, uint64_t seed) {
    vxs_volume *volume, *snapshot;
    assert_ok(vxs_volume_create(options, &volume, NULL));
    assert_ok(vxs_volume_copy(volume, &snapshot, NULL));
    lump *oracle = lump_make(), *saved = lump_make();
    rng random = {seed};
    for (int step = 0; step < 60; step++) {
        const int32_t choice = random_int(&random, 0, 11);
        if (choice == 0) {
            assert_ok(vxs_volume_restore(volume, snapshot, NULL));
            memcpy(oracle, saved, sizeof *saved);
        } else if (choice <= 2) {
            vxs_volume_destroy(snapshot);
            assert_ok(vxs_volume_copy(volume, &snapshot, NULL));
            memcpy(saved, oracle, sizeof *saved);
        } else {
            assert_ok(lump_edit(oracle, volume, &random));
        }
        check_window(oracle, volume, &random);
        if (step % 4 == 3)
            lump_check(oracle, volume);
    }
    if (options) {
        assert_true(vxs_volume_get_info(volume).paged_bytes > 0);
        assert_true(vxs_volume_get_info(volume).memory_bytes <= options->budget_bytes);
    }
    vxs_volume_destroy(volume);
    lump_check(saved, snapshot);
    vxs_volume_destroy(snapshot);
    free(oracle);
    free(saved);
}

TEST(edits_and_snapshots_agree_with_an_array) {
    edit_and_undo(NULL, 1);
}

TEST(and_so_they_do_under_a_budget) {
    tape space = {0};
    edit_and_undo(&(vxs_volume_options){sizeof(vxs_volume_options), 160000, tape_pager(&space), {0}}, 2);
    assert_int_equal(space.closes, 1);
    free(space.bytes);
}

static bool count_block(void *user, const vxs_block *block) {
    (void)block;
    ++*(int *)user;
    return true;
}

static int count_changes(const vxs_volume *volume, const vxs_volume *before) {
    int count = 0;
    assert_ok(vxs_volume_compare(volume, before, count_block, &count, NULL));
    return count;
}

TEST(a_clump_of_any_number_of_materials_is_the_same_written_or_brushed) {
    rng random = {12};
    for (int32_t round = 0; round < 4 * 64; round++) {
        vxs_volume *written = make_volume(), *brushed = make_volume();
        const int32_t count = 1 + round % 64, first = random_int(&random, 0, 255),
                      step = 2 * random_int(&random, 0, 127) + 1;
        uint8_t materials[64], read[64];
        for (int32_t i = 0; i < 64; i++) {
            const int32_t x = i % 4, y = i / 4 % 4, z = i / 16;
            materials[i] = (uint8_t)(first + step * (i < count ? i : random_int(&random, 0, count - 1)));
            if (materials[i])
                brush(brushed, (vxs_brush){.material = materials[i], .from = {x, y, z}, .to = {x + 1, y + 1, z + 1}});
        }
        const vxs_extent clump = {{0, 0, 0}, {4, 4, 4}};
        assert_ok(vxs_voxels_write(written, clump, materials, NULL, NULL));
        assert_int_equal(vxs_volume_get_info(written).hash, vxs_volume_get_info(brushed).hash);
        assert_ok(vxs_voxels_read(brushed, clump, read, NULL, NULL));
        assert_memory_equal(read, materials, sizeof read);
        vxs_volume_destroy(written);
        vxs_volume_destroy(brushed);
    }
}

TEST(the_hash_and_the_file_do_not_depend_on_history) {
    lump *oracle = lump_make();
    vxs_volume *edited = make_edited(oracle, 3, 25), *fresh = make_volume(), *sibling;
    const vxs_brush far = {.shape = VXS_BRUSH_BALL, .material = 1, .from = {-9e6, 5, 7e5}, .radius = 3};
    brush(edited, far);
    brush(edited, (vxs_brush){.shape = VXS_BRUSH_BALL, .op = VXS_BRUSH_CARVE, .from = far.from, .radius = 4});
    assert_ok(vxs_volume_copy(edited, &sibling, NULL));
    vxs_volume_clear(sibling);
    tape file = {0};
    assert_ok(vxs_volume_save(edited, tape_append, &file, NULL));
    vxs_volume *const others[] = {fresh, sibling};
    for (int i = 0; i < 2; i++) {
        tape again = {0};
        assert_ok(vxs_voxels_write(others[i], LUMP_EXTENT, oracle->materials, oracle->densities, NULL));
        assert_int_equal(vxs_volume_get_info(others[i]).hash, vxs_volume_get_info(edited).hash);
        assert_int_equal(count_changes(others[i], edited), 0);
        assert_ok(vxs_volume_save(others[i], tape_append, &again, NULL));
        assert_true(again.size == file.size && memcmp(again.bytes, file.bytes, file.size) == 0);
        brush(others[i], (vxs_brush){.material = 200, .to = {1, 1, 1}});
        assert_int_not_equal(vxs_volume_get_info(others[i]).hash, vxs_volume_get_info(edited).hash);
        assert_int_equal(count_changes(others[i], edited), 1);
        vxs_volume_destroy(others[i]);
        free(again.bytes);
    }
    vxs_volume_destroy(edited);
    free(file.bytes);
    free(oracle);
}

typedef struct follower {
    const vxs_volume *source;
    vxs_volume *copy;
} follower;

static bool follow_block(void *user, const vxs_block *block) {
    const follower *pair = user;
    const vxs_coord min = block->extent.min, max = block->extent.max;
    if (block->is_uniform) {
        brush(pair->copy, (vxs_brush){.op = block->voxel.material ? VXS_BRUSH_ADD : VXS_BRUSH_CARVE,
                                      .material = block->voxel.material,
                                      .from = {min.x, min.y, min.z},
                                      .to = {max.x, max.y, max.z}});
        return true;
    }
    static uint8_t materials[32 * 32 * 32];
    static int8_t densities[32 * 32 * 32];
    assert_int_equal(max.x - min.x, VXS_VOLUME_REGION);
    assert_ok(vxs_voxels_read(pair->source, block->extent, materials, densities, NULL));
    assert_ok(vxs_voxels_write(pair->copy, block->extent, materials, densities, NULL));
    return true;
}

static bool cancel(void *user, const vxs_block *block) {
    return !count_block(user, block);
}

TEST(visits_and_comparisons_are_enough_to_keep_a_copy) {
    vxs_volume *volume = make_edited(NULL, 4, 6), *before;
    follower pair = {volume, make_volume()};
    assert_ok(vxs_volume_visit(volume, NULL, follow_block, &pair, NULL));
    rng random = {5};
    for (int step = 0; step < 12; step++) {
        assert_int_equal(vxs_volume_get_info(pair.copy).hash, vxs_volume_get_info(volume).hash);
        assert_ok(vxs_volume_copy(volume, &before, NULL));
        if (step % 3) // The tree grows, and then shrinks.
            brush(volume, (vxs_brush){.op = step % 3 - 1, .material = 9, .from = {-64, 0, 256}, .to = {70, 64, 384}});
        else
            assert_ok(lump_edit(NULL, volume, &random));
        assert_ok(vxs_volume_compare(volume, before, follow_block, &pair, NULL));
        vxs_volume_destroy(before);
    }
    int count = 0;
    assert_ok(vxs_volume_visit(volume, &(vxs_extent){{0, 0, 0}, {32, 1, 1}}, count_block, &count, NULL));
    assert_int_equal(vxs_volume_visit(volume, NULL, cancel, &count, NULL), VXS_CANCELLED);
    assert_int_equal(count, 2);
    vxs_volume_destroy(volume);
    vxs_volume_destroy(pair.copy);
}

static vxs_voxel coarse_voxel(const lump *oracle, uint32_t level, int32_t x, int32_t y, int32_t z) {
    const int64_t side = 1 << level;
    if (level == 0)
        return lump_get(oracle, x, y, z);
    if (llabs(2 * x + 1) * side > LUMP_SIDE + side || llabs(2 * y + 1) * side > LUMP_SIDE + side ||
        llabs(2 * z + 1) * side > LUMP_SIDE + side)
        return (vxs_voxel){0, -VXS_DENSITY_MAX};
    uint8_t below[8], best = 0;
    int sum = 0, most = 0;
    for (int i = 0; i < 8; i++) {
        const vxs_voxel voxel = coarse_voxel(oracle, level - 1, 2 * x + i % 2, 2 * y + i / 2 % 2, 2 * z + i / 4);
        below[i] = voxel.material;
        sum += voxel.density;
    }
    for (int i = 0; i < 8; i++) {
        int count = 0;
        for (int k = 0; k < 8; k++)
            count += below[i] && below[k] == below[i];
        if (count > most || (count == most && below[i] < best))
            most = count, best = below[i];
    }
    const long density = abs(sum) == 8 * VXS_DENSITY_MAX ? sum / 8 : lround(sum / 16.0);
    return sum >= 0 && best ? (vxs_voxel){best, (int8_t)(density ? density : 1)} : (vxs_voxel){0, (int8_t)density};
}

TEST(levels_follow_their_rule_and_the_edits) {
    lump *oracle = lump_make(), *read = lump_make();
    vxs_volume *volume = make_edited(oracle, 6, 12);
    rng random = {7};
    const uint32_t levels[] = {1, 3, 2, 1, 7, 20};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        const int32_t reach = (LUMP_HIGH >> levels[i]) + 2, side = 2 * reach;
        const vxs_extent extent = {{-reach, -reach, -reach}, {reach, reach, reach}};
        assert_ok(vxs_voxels_read_level(volume, levels[i], extent, read->materials, read->densities, NULL));
        for (int32_t k = 0; k < side * side * side; k++) {
            const vxs_voxel want =
                coarse_voxel(oracle, levels[i], k % side - reach, k / side % side - reach, k / side / side - reach);
            assert_that(read->materials[k] == want.material && read->densities[k] == want.density, "level %u, %d\n",
                        levels[i], k);
        }
        assert_ok(lump_edit(oracle, volume, &random));
    }
    vxs_volume_destroy(volume);
    free(oracle);
    free(read);
}

static vxs_voxel_hit walk_voxels(const lump *oracle, vxs_point from, vxs_point to) {
    const double start[3] = {from.x, from.y, from.z}, run[3] = {to.x - from.x, to.y - from.y, to.z - from.z};
    int32_t at[3] = {(int32_t)floor(from.x), (int32_t)floor(from.y), (int32_t)floor(from.z)}, normal[3] = {0};
    for (double time = 0; time < 1;) {
        const uint8_t material = lump_get(oracle, at[0], at[1], at[2]).material;
        if (material)
            return (vxs_voxel_hit){{from.x + time * run[0], from.y + time * run[1], from.z + time * run[2]},
                                   time * sqrt(run[0] * run[0] + run[1] * run[1] + run[2] * run[2]),
                                   {at[0], at[1], at[2]},
                                   {normal[0], normal[1], normal[2]},
                                   material};
        int next = 0;
        time = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            const double leave = run[axis] != 0 ? (at[axis] + (run[axis] > 0) - start[axis]) / run[axis] : INFINITY;
            normal[axis] = 0;
            if (leave < time)
                time = leave, next = axis;
        }
        normal[next] = run[next] > 0 ? -1 : 1;
        at[next] -= normal[next];
    }
    return (vxs_voxel_hit){0};
}

TEST(rays_agree_with_a_walk) {
    int hits = 0, rays = 0;
    for (uint64_t seed = 10; seed < 14; seed++) {
        lump *oracle = lump_make();
        vxs_volume *volume = make_edited(oracle, seed, 8);
        rng random = {seed};
        for (int i = 0; i < 8000; i++, rays++) {
            double ends[6];
            for (int k = 0; k < 6; k++)
                ends[k] =
                    k >= 3 && random_chance(&random, 0.15) ? ends[k - 3] : random_real(&random, -70, 70) / (1 + i % 2);
            const vxs_point from = {ends[0], ends[1], ends[2]}, to = {ends[3], ends[4], ends[5]};
            vxs_voxel_hit got, want = walk_voxels(oracle, from, to);
            assert_ok(vxs_volume_cast_ray(volume, from, to, &got));
            assert_int_equal(got.material, want.material);
            assert_memory_equal(&got.at, &want.at, sizeof got.at);
            assert_memory_equal(&got.normal, &want.normal, sizeof got.normal);
            assert_near(got.distance, want.distance, 1e-9);
            assert_near(
                hypot(got.point.x - want.point.x, hypot(got.point.y - want.point.y, got.point.z - want.point.z)), 0,
                1e-9);
            hits += got.material != 0;
        }
        vxs_volume_destroy(volume);
        free(oracle);
    }
    assert_in_range(hits, rays / 10, rays - rays / 10);
}

static uint8_t cast(const vxs_volume *volume, vxs_point from, vxs_point to) {
    vxs_voxel_hit hit;
    assert_ok(vxs_volume_cast_ray(volume, from, to, &hit));
    return hit.material;
}

TEST(rays_do_not_slip_between_voxels_that_share_an_edge) {
    vxs_volume *volume = make_volume();
    for (int i = -70; i < 70; i++) // A wall of steps, along x = y.
        brush(volume, (vxs_brush){.material = 1, .from = {i, i, -70}, .to = {i + 1, i + 1, 70}});
    rng random = {8};
    for (int i = 0; i < 20000; i++) {
        const int32_t edge = random_int(&random, -64, 64), z = random_int(&random, -60, 60);
        const double x = random_int(&random, 2, 9), y = -random_int(&random, 0, 9), dz = random_int(&random, -3, 3);
        const vxs_point a = {edge + x, edge + y, z + dz}, b = {edge - x, edge - y, z - dz};
        assert_true(cast(volume, a, b) && cast(volume, b, a));
    }
    assert_false(cast(volume, (vxs_point){0.5, 0.5, 70}, (vxs_point){0.5, 0.5, 119}));
    assert_false(cast(volume, (vxs_point){0.5, 0.5, 119}, (vxs_point){0.5, 0.5, 70}));
    vxs_volume_destroy(volume);
}

TEST(a_thin_line_has_each_voxel_that_it_passes) {
    rng random = {9};
    for (int i = 0; i < 40; i++) {
        vxs_volume *volume = make_volume();
        double ends[6], crossings = 0;
        for (int k = 0; k < 6; k++)
            ends[k] = random_real(&random, -60, 60);
        const vxs_point a = {ends[0], ends[1], ends[2]}, b = {ends[3], ends[4], ends[5]};
        brush(volume, (vxs_brush){.shape = VXS_BRUSH_LINE, .material = 1, .from = a, .to = b, .smooth = i % 2});
        for (int axis = 0; axis < 3; axis++)
            crossings += fabs(floor(ends[axis]) - floor(ends[3 + axis]));
        assert_int_equal(vxs_volume_get_info(volume).voxels, (uint64_t)crossings + 1);
        for (int k = 0; k <= 500; k++)
            assert_true(get(volume, (int32_t)floor(a.x + (b.x - a.x) * k / 500),
                            (int32_t)floor(a.y + (b.y - a.y) * k / 500), (int32_t)floor(a.z + (b.z - a.z) * k / 500))
                            .material);
        vxs_volume_destroy(volume);
    }
}

TEST(a_huge_scene_stays_small) {
    for (uint32_t smooth = 0; smooth < 2; smooth++) {
        vxs_volume *volume = make_volume();
        brush(volume, (vxs_brush){.material = 1, .from = {-3, 5, 7}, .to = {4093, 4101, 4103}, .smooth = smooth});
        assert_int_equal(vxs_volume_get_info(volume).voxels, 1ull << 36);
        assert_int_equal(get(volume, 900, 4100, 77).density, smooth ? VXS_DENSITY_VOXEL / 2 : VXS_DENSITY_MAX);
        brush(volume, (vxs_brush){.op = VXS_BRUSH_PAINT, .material = 2, .from = {-9, 0, 0}, .to = {1001, 5000, 5000}});
        assert_true(get(volume, 1000, 5, 4102).material == 2 && get(volume, 1001, 5, 4102).material == 1);
        assert_in_range(vxs_volume_get_info(volume).memory_bytes, 1, 100000);
        brush(volume, (vxs_brush){.shape = VXS_BRUSH_BALL,
                                  .op = VXS_BRUSH_CARVE,
                                  .from = {2000, 2000, 2000},
                                  .radius = 100,
                                  .smooth = smooth});
        const vxs_volume_info info = vxs_volume_get_info(volume);
        assert_near((double)((1ull << 36) - info.voxels), 4188790, 4000);
        assert_in_range(info.memory_bytes, 1, smooth ? 1000000 : 300000);
        brush(volume, (vxs_brush){.material = 3, .from = {-2e7, -2e7, -2e7}, .to = {2e7, 77, 2e7}});
        assert_int_equal(vxs_volume_get_info(volume).voxels, UINT64_MAX);
        assert_int_equal(get(volume, -VXS_VOLUME_REACH, 76, VXS_VOLUME_REACH - 1).material, 3);
        assert_false(get(volume, 0, 0, VXS_VOLUME_REACH).material || get(volume, INT32_MIN, 0, INT32_MAX).material);
        assert_int_equal(cast(volume, (vxs_point){-3e7, 1e7, 0}, (vxs_point){0, -1e7, 0}), 3);
        vxs_volume_destroy(volume);
    }
}

TEST(the_densest_region_can_be_edited_throughout) {
    lump *oracle = lump_make();
    vxs_volume *volume = make_volume();
    rng random = {11};
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < LUMP_VOXELS; i++) {
            oracle->materials[i] = (uint8_t)random_int(&random, 1, 255);
            oracle->densities[i] = (int8_t)random_int(&random, 1, 126);
        }
        assert_ok(vxs_voxels_write(volume, LUMP_EXTENT, oracle->materials, oracle->densities, NULL));
    }
    uint8_t *materials = oracle->materials;
    assert_ok(vxs_voxels_write(volume, (vxs_extent){{0, 0, 0}, {32, 32, 31}}, materials, oracle->densities, NULL));
    for (int32_t i = 0; i < 32 * 32 * 31; i++) {
        const vxs_voxel voxel = get(volume, i % 32, i / 32 % 32, i / 1024);
        assert_true(voxel.material == materials[i] && voxel.density == oracle->densities[i]);
    }
    assert_int_equal(get(volume, 5, 6, 31).material, lump_get(oracle, 5, 6, 31).material);
    vxs_volume_destroy(volume);
    free(oracle);
}

TEST(bad_arguments_are_refused) {
    vxs_volume *volume = make_volume(), *other = make_volume();
    const vxs_brush brushes[] = {{.material = 0},
                                 {.material = 256},
                                 {.material = 1, .op = 3},
                                 {.material = 1, .shape = 4},
                                 {.material = 1, .yaw = INFINITY},
                                 {.material = 1, .to = {NAN, 0, 0}},
                                 {.material = 1, .shape = VXS_BRUSH_BALL, .radius = -1},
                                 {.material = 1, .shape = VXS_BRUSH_CYLINDER, .radius = 1}};
    for (size_t i = 0; i < sizeof brushes / sizeof *brushes; i++) {
        vxs_brush bad = brushes[i];
        bad.size = sizeof bad;
        assert_int_equal(vxs_volume_brush(volume, &bad, NULL), VXS_INVALID);
    }
    const vxs_brush vast = {.size = sizeof vast, .shape = VXS_BRUSH_BALL, .material = 1, .radius = 1e6};
    assert_int_equal(vxs_volume_brush(volume, &vast, NULL), VXS_TOO_LARGE);
    uint8_t one = 1;
    const vxs_extent beyond = {{INT32_MAX - 1, 0, 0}, {INT32_MAX, 1, 1}}, inside_out = {{1, 0, 0}, {0, 1, 1}};
    assert_int_equal(vxs_voxels_write(volume, beyond, &one, NULL, NULL), VXS_TOO_LARGE);
    assert_int_equal(vxs_voxels_read(volume, inside_out, &one, NULL, NULL), VXS_INVALID);
    assert_int_equal(vxs_voxels_read_level(volume, 21, beyond, &one, NULL, NULL), VXS_INVALID);
    assert_ok(vxs_voxels_read_level(volume, 20, beyond, &one, NULL, NULL));
    assert_int_equal(one, 0);
    assert_int_equal(vxs_volume_restore(volume, other, NULL), VXS_INVALID);
    vxs_voxel_hit hit;
    assert_int_equal(vxs_volume_cast_ray(volume, (vxs_point){NAN, 0, 0}, (vxs_point){0}, &hit), VXS_INVALID);
    assert_int_equal(vxs_volume_get_info(volume).hash, vxs_volume_get_info(other).hash);
    vxs_volume_destroy(volume);
    vxs_volume_destroy(other);
    const vxs_volume_options unpaged = {.size = sizeof unpaged, .budget_bytes = 1};
    assert_int_equal(vxs_volume_create(&unpaged, &volume, NULL), VXS_INVALID);
}

TEST(a_snapshot_keeps_its_palette) {
    vxs_volume *volume = make_volume(), *snapshot;
    assert_ok(vxs_volume_copy(volume, &snapshot, NULL));
    vxs_palette palette = *vxs_volume_get_palette(volume);
    assert_memory_equal(palette.swatches[2].rgba, "\xFF\xFF\xCC\xFF", 4);
    assert_memory_equal(palette.swatches[216].rgba, "\xEE\x00\x00\xFF", 4);
    assert_memory_equal(palette.swatches[255].rgba, "\x11\x11\x11\xFF", 4);
    palette.swatches[9] = (vxs_swatch){.name = "moss", .emission = NAN};
    assert_int_equal(vxs_volume_set_palette(volume, &palette, NULL), VXS_INVALID);
    palette.swatches[9].emission = 1;
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    assert_string_equal(vxs_volume_get_palette(volume)->swatches[9].name, "moss");
    assert_ok(vxs_volume_restore(volume, snapshot, NULL));
    assert_string_equal(vxs_volume_get_palette(volume)->swatches[9].name, "");
    vxs_volume_destroy(volume);
    vxs_volume_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_and_snapshots_agree_with_an_array),
        cmocka_unit_test(and_so_they_do_under_a_budget),
        cmocka_unit_test(a_clump_of_any_number_of_materials_is_the_same_written_or_brushed),
        cmocka_unit_test(the_hash_and_the_file_do_not_depend_on_history),
        cmocka_unit_test(visits_and_comparisons_are_enough_to_keep_a_copy),
        cmocka_unit_test(levels_follow_their_rule_and_the_edits),
        cmocka_unit_test(rays_agree_with_a_walk),
        cmocka_unit_test(rays_do_not_slip_between_voxels_that_share_an_edge),
        cmocka_unit_test(a_thin_line_has_each_voxel_that_it_passes),
        cmocka_unit_test(a_huge_scene_stays_small),
        cmocka_unit_test(the_densest_region_can_be_edited_throughout),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_snapshot_keeps_its_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
