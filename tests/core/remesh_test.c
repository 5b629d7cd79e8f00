// The remesher against meshing afresh.
#include "mesh/remesher.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/screen.h"

static screen shown;

typedef struct rig {
    vxs_remesh_options options;
    vxs_volume *volume;
    vxs_remesher *remesher;
    vxs_mesher *mesher;
    vxs_point viewer;
} rig;

static rig rig_make(vxs_remesh_options options) {
    rig made = {.options = options};
    made.options.size = sizeof options;
    assert_ok(vxs_volume_create(NULL, &made.volume, NULL));
    assert_ok(vxs_remesher_create(&made.options, &made.remesher, NULL));
    assert_ok(vxs_mesher_create(NULL, &made.mesher, NULL));
    shown.count = 0;
    return made;
}

static void rig_end(rig *test) {
    vxs_volume_destroy(test->volume);
    vxs_remesher_destroy(test->remesher);
    vxs_mesher_destroy(test->mesher);
}

static void update(rig *test) {
    assert_ok(vxs_remesher_update(test->remesher, test->volume, test->viewer, NULL));
}

/// Returns the number of changes.
static uint32_t catch_up(rig *test) {
    update(test);
    assert_ok(vxs_remesher_work(test->remesher, 0, NULL, NULL, NULL));
    const vxs_chunk_changes changes = screen_collect(&shown, test->remesher);
    assert_true(changes.is_current);
    return changes.count;
}

static void check_fresh(const rig *test) {
    screen_check_fresh(&shown, test->volume, test->options, test->viewer);
}

static vxs_remesh_task *take(rig *test) {
    vxs_remesh_task *task;
    assert_ok(vxs_remesher_take(test->remesher, &task, NULL));
    return task;
}

static void complete(rig *test, vxs_remesh_task *task) {
    assert_ok(vxs_remesh_task_run(task, test->mesher, NULL));
    vxs_remesher_finish(test->remesher, task);
}

static void add(rig *test, uint32_t shape, vxs_point from, vxs_point to, double radius, uint32_t material) {
    const vxs_brush brush = {.size = sizeof brush,
                             .shape = shape,
                             .material = material,
                             .from = from,
                             .to = to,
                             .radius = radius,
                             .smooth = shape != VXS_BRUSH_BOX};
    assert_ok(vxs_volume_brush(test->volume, &brush, NULL));
}

static void add_rod(rig *test, double reach) {
    add(test, VXS_BRUSH_LINE, (vxs_point){-reach, -3, 2}, (vxs_point){reach, 4, -5}, 11, 1);
}

static void put(rig *test, int32_t x, int32_t y, int32_t z, uint8_t material) {
    assert_ok(vxs_voxels_write(test->volume, (vxs_extent){{x, y, z}, {x + 1, y + 1, z + 1}}, &material, NULL, NULL));
}

static void set_alpha(rig *test, int material, uint8_t alpha) {
    static vxs_palette palette;
    palette = *vxs_volume_get_palette(test->volume);
    palette.swatches[material].rgba[3] = alpha;
    assert_ok(vxs_volume_set_palette(test->volume, &palette, NULL));
}

TEST(meshing_after_edits_equals_meshing_afresh) {
    for (uint32_t style = 0; style <= VXS_MESH_MARCHING; style++) {
        rig test = rig_make((vxs_remesh_options){.style = style, .shaded = style != VXS_MESH_BARE_CUBES});
        rng random = {style};
        add_rod(&test, 30);
        for (int round = 0; round < 16; round++) {
            brush_at_random(&random, test.volume, 40);
            put(&test, random_int(&random, -3, 2), random_int(&random, -3, 2), 9, (uint8_t)(round % 3));
            catch_up(&test);
            check_fresh(&test);
            assert_int_equal(screen_total(&shown).openness, 0);
            if (style <= VXS_MESH_BARE_CUBES)
                assert_near(screen_total(&shown).volume, (double)vxs_volume_get_info(test.volume).voxels, 0.01);
        }
        vxs_volume_clear(test.volume);
        catch_up(&test);
        assert_int_equal(shown.count, 0);
        rig_end(&test);
    }
}

static int count_tasks(rig *test) {
    int count = 0;
    update(test);
    for (vxs_remesh_task *task; (task = take(test)); count++)
        complete(test, task);
    screen_collect(&shown, test->remesher);
    check_fresh(test);
    return count;
}

TEST(only_touched_chunks_are_meshed_again) {
    rig test = rig_make((vxs_remesh_options){.shaded = 1});
    add(&test, VXS_BRUSH_BOX, (vxs_point){-40, 0, -40}, (vxs_point){40, 9, 40}, 0, 1);
    assert_int_equal(count_tasks(&test), 16);
    assert_int_equal(count_tasks(&test), 0);
    put(&test, 1, 9, 30, 2);
    assert_int_equal(count_tasks(&test), 1);
    put(&test, 0, 9, 5, 2);
    assert_int_equal(count_tasks(&test), 2);
    put(&test, 31, 9, 0, 2);
    assert_int_equal(count_tasks(&test), 4);
    test.viewer.x = 500;
    assert_int_equal(count_tasks(&test), 0);
    rig_end(&test);
}

TEST(a_change_of_transparency_replaces_the_chunks_that_show_it) {
    rig test = rig_make((vxs_remesh_options){.style = VXS_MESH_QUADS});
    add(&test, VXS_BRUSH_BOX, (vxs_point){-96, -96, -96}, (vxs_point){96, 96, 96}, 0, 1);
    add(&test, VXS_BRUSH_BOX, (vxs_point){0, 0, 0}, (vxs_point){32, 32, 32}, 0, 2);
    catch_up(&test);
    set_alpha(&test, 2, 100);
    assert_int_equal(catch_up(&test), 6); // The walls round it.
    set_alpha(&test, 2, 50);
    assert_int_equal(count_tasks(&test), 0);
    set_alpha(&test, 2, 255);
    assert_int_equal(catch_up(&test), 6);
    check_fresh(&test);
    rig_end(&test);
}

static bool count_down(void *user) {
    return --*(int *)user > 0;
}

TEST(the_nearest_come_first_within_a_budget) {
    rig test = rig_make((vxs_remesh_options){0});
    for (int32_t at = -5; at < 5; at++)
        put(&test, 32 * at + 9, 9, 9, 1);
    test.viewer.x = 70;
    update(&test);
    assert_int_equal(vxs_remesher_work(test.remesher, 2, NULL, NULL, NULL), VXS_IN_PROGRESS);
    assert_false(screen_collect(&shown, test.remesher).is_current);
    test.viewer.x = -1000;
    update(&test);
    assert_int_equal(vxs_remesher_work(test.remesher, 0, count_down, &(int){3}, NULL), VXS_IN_PROGRESS);
    screen_collect(&shown, test.remesher);
    assert_int_equal(shown.count, 5);
    for (int at = 0; at < 5; at++)
        assert_int_equal(shown.chunks[at].origin.x, ((int[]){64, 32, -160, -128, -96})[at]);
    rig_end(&test);
}

TEST(a_stale_result_never_replaces_a_newer_one) {
    rig test = rig_make((vxs_remesh_options){0});
    put(&test, 5, 5, 5, 1);
    update(&test);
    vxs_remesh_task *old = take(&test);
    put(&test, 9, 9, 9, 1);
    assert_int_equal(catch_up(&test), 1);
    complete(&test, old);
    assert_int_equal(catch_up(&test), 0);
    assert_near(screen_total(&shown).volume, 2, 1e-9);
    rig_end(&test);
}

TEST(steady_editing_is_shown_while_it_lasts) {
    rig test = rig_make((vxs_remesh_options){0});
    put(&test, 0, 5, 5, 1);
    catch_up(&test);
    vxs_remesh_task *slow = NULL;
    for (int frame = 1; frame <= 20; frame++) {
        put(&test, frame, 5, 5, 1);
        update(&test);
        if (slow)
            complete(&test, slow);
        slow = take(&test);
        screen_collect(&shown, test.remesher);
        assert_near(screen_total(&shown).volume, frame, 1e-9);
    }
    vxs_remesher_finish(test.remesher, slow);
    rig_end(&test);
}

/// Edits and moves while tasks are out, and gives them back in any order, some of them not run.
static void play(rig *test, rng *random, bool stays_closed) {
    vxs_remesh_task *out[6] = {0};
    for (int step = 0; step < 400; step++) {
        vxs_remesh_task **task = &out[random_int(random, 0, 5)];
        if (*task && random_chance(random, 0.9))
            complete(test, *task);
        else
            vxs_remesher_finish(test->remesher, *task);
        if (step % 10 == 0)
            brush_at_random(random, test->volume, 300);
        if (step % 70 == 20)
            test->viewer = (vxs_point){16 * random_int(random, -20, 20), 16 * random_int(random, -5, 5), 0};
        update(test);
        *task = take(test);
        if (random_chance(random, 0.7))
            screen_collect(&shown, test->remesher);
        assert_that(!stays_closed || screen_total(&shown).openness == 0, "a crack at step %d", step);
    }
    for (int at = 0; at < 6; at++)
        vxs_remesher_finish(test->remesher, out[at]);
    catch_up(test);
    check_fresh(test);
    assert_int_equal(screen_total(&shown).openness, 0);
}

TEST(levels_never_crack_whatever_the_order_of_results) {
    const uint32_t styles[] = {VXS_MESH_CUBES, VXS_MESH_DUAL, VXS_MESH_MARCHING};
    for (uint32_t at = 0; at < 3; at++) {
        rig test = rig_make((vxs_remesh_options){.style = styles[at], .shaded = 1, .detail = VXS_DETAIL_MIN});
        rng random = {at + 10};
        add_rod(&test, 300);
        play(&test, &random, false); // The first meshes come one by one.
        play(&test, &random, true);
        assert_int_equal(screen_levels(&shown) & 6, 6);
        const double voxels = (double)vxs_volume_get_info(test.volume).voxels;
        assert_near(screen_total(&shown).volume, voxels, voxels / 4);
        rig_end(&test);
    }
}

TEST(a_seam_of_cubes_has_no_faces_where_both_sides_are_solid) {
    for (int is_glass = 0; is_glass < 2; is_glass++) {
        rig test = rig_make((vxs_remesh_options){.style = VXS_MESH_QUADS, .detail = VXS_DETAIL_MIN});
        add(&test, VXS_BRUSH_BOX, (vxs_point){8, 8, 8}, (vxs_point){400, 24, 24}, 0, 1);
        set_alpha(&test, 1, is_glass ? 9 : 255);
        update(&test);
        assert_ok(vxs_remesher_work(test.remesher, 0, NULL, NULL, NULL));
        const vxs_chunk_changes changes = screen_collect(&shown, test.remesher);
        uint32_t quads = 0;
        for (uint32_t at = 0; at < changes.count; at++)
            quads += changes.changes[at].chunk.quads.count;
        assert_int_equal(screen_levels(&shown), 15);
        assert_int_equal(quads, 4 * changes.count + 2);
        rig_end(&test);
    }
}

TEST(a_huge_scene_is_edited_in_a_few_chunks) {
    rig test = rig_make((vxs_remesh_options){.detail = VXS_DETAIL_MIN});
    add(&test, VXS_BRUSH_BOX, (vxs_point){0, -4096, 0}, (vxs_point){4096, 0, 4096}, 0, 1);
    test.viewer = (vxs_point){1000, 2, 1500};
    assert_in_range(catch_up(&test), 50, 600);
    assert_near(screen_total(&shown).volume, 0x1p36, 1);
    put(&test, 1000, -1, 1500, 0);
    assert_int_equal(count_tasks(&test), 1);
    assert_near(screen_total(&shown).volume, 0x1p36 - 1, 0.01);
    assert_int_equal(screen_total(&shown).openness, 0);
    rig_end(&test);
}

TEST(voxels_at_the_ends_of_reach_are_closed) {
    for (uint32_t style = VXS_MESH_CUBES; style <= VXS_MESH_DUAL; style += VXS_MESH_DUAL) {
        rig test = rig_make((vxs_remesh_options){.style = style});
        put(&test, -VXS_VOLUME_REACH, -VXS_VOLUME_REACH, -VXS_VOLUME_REACH, 1);
        put(&test, VXS_VOLUME_REACH - 1, VXS_VOLUME_REACH - 1, VXS_VOLUME_REACH - 1, 1);
        test.viewer = (vxs_point){1e300, -1e300, 1e300};
        assert_true(catch_up(&test) >= 2);
        assert_int_equal(screen_total(&shown).openness, 0);
        rig_end(&test);
    }
}

TEST(after_a_failed_allocation_it_goes_on) {
    test_heap heap = {0};
    rig test = rig_make((vxs_remesh_options){.detail = VXS_DETAIL_MIN, .allocator = heap_runtime(&heap).allocator});
    rng random = {7};
    add_rod(&test, 100);
    int failures = 0;
    for (int round = 0; round < 600; round++) {
        // The plan that failed must also take up an edit and a move.
        if (round % 25 == 0)
            brush_at_random(&random, test.volume, 100);
        if (round % 60 == 1)
            test.viewer.x = 16 * random_int(&random, -12, 12);
        heap.failing_call = heap.calls + random_int(&random, 1, 12);
        update(&test);
        const vxs_status status = vxs_remesher_work(test.remesher, 0, NULL, NULL, NULL);
        assert_true(status == VXS_OK || status == VXS_NO_MEMORY);
        failures += status == VXS_NO_MEMORY;
        if (screen_collect(&shown, test.remesher).is_current && round % 25 == 24)
            check_fresh(&test);
    }
    assert_true(failures > 50);
    heap.failing_call = 0;
    catch_up(&test);
    check_fresh(&test);
    rig_end(&test);
    assert_int_equal(heap.live_blocks, 0);
}

static bool cancel(void *user, const vxs_chunk *chunk) {
    (void)chunk;
    return count_down(user);
}

TEST(a_walk_may_be_cancelled_or_run_out_of_memory) {
    rig test = rig_make((vxs_remesh_options){0});
    put(&test, 0, 0, 0, 1);
    put(&test, 90, 0, 0, 1);
    assert_int_equal(vxs_volume_mesh(test.volume, NULL, cancel, &(int){1}, NULL), VXS_CANCELLED);
    vxs_status status = VXS_NO_MEMORY;
    for (long failing = 1; status != VXS_OK; failing++) {
        test_heap heap = {.failing_call = failing};
        const vxs_remesh_options options = {.size = sizeof options, .allocator = heap_runtime(&heap).allocator};
        status = vxs_volume_mesh(test.volume, &options, cancel, &(int){9}, NULL);
        assert_int_equal(status, heap.calls < failing ? VXS_OK : VXS_NO_MEMORY);
        assert_int_equal(heap.live_blocks, 0);
    }
    rig_end(&test);
}

TEST(bad_input_is_refused) {
    rig test = rig_make((vxs_remesh_options){.detail = 100});
    const uint32_t size = sizeof(vxs_remesh_options);
    const vxs_remesh_options bad[] = {{0}, {.size = size, .style = 5}, {.size = size, .detail = VXS_DETAIL_MIN - 1}};
    vxs_remesher *none;
    for (int at = 0; at < 3; at++)
        assert_int_equal(vxs_remesher_create(&bad[at], &none, NULL), VXS_INVALID);
    assert_int_equal(vxs_volume_mesh(test.volume, &test.options, screen_add, &shown, NULL), VXS_INVALID);
    assert_int_equal(vxs_remesher_update(test.remesher, test.volume, (vxs_point){0, NAN, 0}, NULL), VXS_INVALID);
    assert_null(take(&test));
    rig_end(&test);
}

/// Boxes of stone, glass and air, most of them whole regions.
static void pile_boxes(rig *test, rng *random) {
    vxs_palette palette = *vxs_volume_get_palette(test->volume);
    palette.swatches[3].rgba[3] = 100;
    assert_ok(vxs_volume_set_palette(test->volume, &palette, NULL));
    for (int count = 0; count < 6; count++) {
        const int grain = count % 3 == 2 ? 8 : 32 << random_int(random, 0, 1);
        double ends[6];
        for (int axis = 0; axis < 3; axis++) {
            ends[axis] = grain * random_int(random, -5, 2);
            ends[axis + 3] = ends[axis] + grain * random_int(random, 1, 6);
        }
        const vxs_brush box = {.size = sizeof box,
                               .op = count == 4 ? VXS_BRUSH_CARVE : 0,
                               .material = (uint32_t)random_int(random, 1, 3),
                               .from = {ends[0], ends[1], ends[2]},
                               .to = {ends[3], ends[4], ends[5]}};
        assert_ok(vxs_volume_brush(test->volume, &box, NULL));
    }
}

TEST(a_count_finds_most_chunks_of_a_plan_and_never_more) {
    size_t counted = 0, planned = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        rng random = {seed};
        rig test = rig_make((vxs_remesh_options){.style = seed % 2 ? VXS_MESH_DUAL : 0, .detail = seed / 2 % 2 * 64});
        test.viewer.x = seed * seed;
        pile_boxes(&test, &random);
        update(&test);
        assert_ok(vxsi_remesher_plan(test.remesher, NULL));
        const size_t count = vxsi_remesher_count(test.remesher);
        assert_in_range(count, 0, test.remesher->chunk_count);
        counted += count, planned += test.remesher->chunk_count;
        rig_end(&test);
    }
    assert_in_range(counted, planned * 2 / 3, planned);
}

TEST(a_plan_that_is_counted_first_is_still_whole) {
    rig test = rig_make((vxs_remesh_options){0});
    const vxs_brush slab = {.size = sizeof slab, .material = 1, .to = {32 * 80, 32, 32 * 70}};
    assert_ok(vxs_volume_brush(test.volume, &slab, NULL));
    update(&test);
    assert_ok(vxsi_remesher_plan(test.remesher, NULL));
    assert_int_equal(test.remesher->early.awaited, 80 * 70);
    assert_int_equal(vxsi_remesher_count(test.remesher), 80 * 70);
    rig_end(&test);
}

TEST(after_too_many_chunks_it_takes_a_smaller_volume) {
    rig test = rig_make((vxs_remesh_options){0});
    vxs_brush box = {.size = sizeof box, .material = 1, .to = {40, 9, 9}};
    assert_ok(vxs_volume_brush(test.volume, &box, NULL));
    catch_up(&test);
    box.to = (vxs_point){1 << 14, 1 << 14, 1 << 14};
    assert_ok(vxs_volume_brush(test.volume, &box, NULL));
    update(&test);
    assert_int_equal(vxs_remesher_work(test.remesher, 0, NULL, NULL, NULL), VXS_TOO_LARGE);
    assert_int_equal(screen_collect(&shown, test.remesher).count, 0);
    vxs_volume_clear(test.volume);
    box.to = (vxs_point){9, 40, 9};
    assert_ok(vxs_volume_brush(test.volume, &box, NULL));
    catch_up(&test);
    check_fresh(&test);
    rig_end(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshing_after_edits_equals_meshing_afresh),
        cmocka_unit_test(only_touched_chunks_are_meshed_again),
        cmocka_unit_test(a_change_of_transparency_replaces_the_chunks_that_show_it),
        cmocka_unit_test(the_nearest_come_first_within_a_budget),
        cmocka_unit_test(a_stale_result_never_replaces_a_newer_one),
        cmocka_unit_test(steady_editing_is_shown_while_it_lasts),
        cmocka_unit_test(levels_never_crack_whatever_the_order_of_results),
        cmocka_unit_test(a_seam_of_cubes_has_no_faces_where_both_sides_are_solid),
        cmocka_unit_test(a_huge_scene_is_edited_in_a_few_chunks),
        cmocka_unit_test(voxels_at_the_ends_of_reach_are_closed),
        cmocka_unit_test(after_a_failed_allocation_it_goes_on),
        cmocka_unit_test(a_walk_may_be_cancelled_or_run_out_of_memory),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(a_count_finds_most_chunks_of_a_plan_and_never_more),
        cmocka_unit_test(a_plan_that_is_counted_first_is_still_whole),
        cmocka_unit_test(after_too_many_chunks_it_takes_a_smaller_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
