// Baking again gives the bytes of a fresh bake, whatever changed and whatever failed.
#include "base/hash.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/partial.h"
#include "support/shuffle.h"
#include "support/stage.h"

#include <stdlib.h>

static vxs_baker *make_baker(void) {
    vxs_baker *baker;
    assert_ok(vxs_baker_create(NULL, NULL, &baker, NULL));
    return baker;
}

static vxsi_bytes world_of(const vxs_baker *baker) {
    vxsi_sink sink = {.allocator = &(vxs_allocator){0}};
    assert_ok(vxs_baker_save_world(baker, NULL, file_append, &sink, NULL));
    return sink.bytes;
}

static vxsi_bytes cache_of(const vxs_baker *baker) {
    vxsi_sink sink = {.allocator = &(vxs_allocator){0}};
    assert_ok(vxs_baker_save_cache(baker, file_append, &sink, NULL));
    return sink.bytes;
}

static void assert_same_bytes(vxsi_bytes got, vxsi_bytes want) {
    assert_int_equal(got.count, want.count);
    assert_true(memcmp(got.items, want.items, want.count) == 0);
    free(got.items);
    free(want.items);
}

static void assert_as_fresh(const vxs_baker *baker, stage *level) {
    vxs_baker *fresh = make_baker();
    const vxs_bake_report want = stage_run(level, fresh), got = vxs_baker_get_report(baker);
    assert_int_equal(want.rasterised, want.regions);
    assert_same_bytes(world_of(baker), world_of(fresh));
    assert_int_equal(got.note_count, want.note_count);
    if (want.note_count)
        assert_memory_equal(got.notes, want.notes, want.note_count * sizeof *want.notes);
    vxs_baker_destroy(fresh);
}

/// Ends a baker, and makes another from what it saved.
static vxs_baker *hand_over(vxs_baker *baker) {
    const vxsi_bytes cache = cache_of(baker), world = world_of(baker);
    vxs_baker_destroy(baker);
    baker = make_baker();
    assert_ok(vxs_baker_load_cache(baker, cache.items, cache.count, world.items, world.count, NULL));
    free(cache.items);
    free(world.items);
    return baker;
}

/// A tunnel that runs east for `length` from its mouth at x = 2.
static stage make_cave(double length) {
    stage level = stage_create();
    shapes_sheet(&level.parts[PART_BEDROCK], 0, 0, length + 4, 12, 0);
    shapes_box(&level.parts[PART_GROUND], 2, -1, 2, length + 2, 4, 8);
    stage_edit(&level, VXS_HAND_CARVE, (vxs_point){2, 0, 4}, (vxs_point){2.5, 3, 6});
    stage_spawn(&level, 1, 0, 1);
    return level;
}

static void assert_depth_of_cave(const vxs_baker *baker, const char *want) {
    vxs_world *world;
    assert_ok(vxs_baker_make_world(baker, NULL, &world, NULL));
    assert_column(world, 150, 5, want);
    assert_same_bytes(world_of(baker), file_of(world, NULL, NULL));
    vxs_world_destroy(world);
}

TEST(sealing_the_mouth_of_a_cave_rasterises_one_region_and_fills_the_far_end) {
    stage level = make_cave(155);
    vxs_baker *baker = make_baker();
    assert_int_equal(stage_run(&level, baker).rasterised, 10);
    assert_depth_of_cave(baker, "-32..0 earth, 3.99..4 earth");
    assert_int_equal(stage_run(&level, baker).rasterised, 0);
    baker = hand_over(baker);
    const uint32_t unsealed = level.parts[PART_GROUND].count;
    shapes_box(&level.parts[PART_GROUND], 3, 0, 2, 3.5, 4, 8);
    assert_int_equal(stage_run(&level, baker).rasterised, 1);
    assert_depth_of_cave(baker, "-32..4 earth");
    assert_as_fresh(baker, &level);
    baker = hand_over(baker);
    level.parts[PART_GROUND].count = unsealed;
    assert_int_equal(stage_run(&level, baker).rasterised, 1);
    assert_depth_of_cave(baker, "-32..0 earth, 3.99..4 earth");
    assert_as_fresh(baker, &level);
    vxs_baker_destroy(baker);
    stage_release(&level);
}

TEST(a_material_that_comes_to_sort_first_rasterises_only_where_it_lies) {
    stage level = make_cave(60);
    level.parts[PART_GROUND].material = LAVA;
    shapes_box(&level.parts[PART_GROUND], 20, 0, 9, 22, 1, 11);
    vxs_baker *baker = make_baker();
    stage_run(&level, baker);
    baker = hand_over(baker);
    level.materials[LAVA].name = "ash";
    assert_int_equal(stage_run(&level, baker).rasterised, 1);
    assert_as_fresh(baker, &level);
    vxs_baker_destroy(baker);
    stage_release(&level);
}

enum { SAMPLES = 12 };

static void change_something(stage *level, uint16_t *samples, rng *random) {
    static const char *const names[] = {"ash", "lava", "tar"};
    static const double bases[] = {-5, -6};
    static vxs_agent agent = VXS_AGENT_DEFAULT;
    const vxs_point at = {random_real(random, -24, 16), random_real(random, -1, 3), random_real(random, -24, 16)};
    const vxs_point far = {at.x + random_real(random, 0.5, 14), at.y + random_real(random, 0.5, 4),
                           at.z + random_real(random, 0.5, 14)};
    shapes *part = &level->parts[random_chance(random, 0.6) ? PART_GROUND : random_int(random, 0, STAGE_PARTS - 1)];
    const int32_t kind = random_int(random, 0, 15);
    part->material = (uint16_t)random_int(random, 0, 2);
    if (kind < 5)
        shapes_box(part, at.x, at.y, at.z, far.x, far.y, far.z);
    else if (kind < 7)
        part->count -= part->count ? 1 : 0;
    else if (kind < 10 && level->scene.edit_count < STAGE_ITEMS) {
        vxs_hand_edit *edit = stage_edit(level, (vxs_hand_op)random_int(random, 0, 3), at, far);
        edit->amount = random_real(random, -1, 1);
        edit->material = part->material;
    } else if (kind == 10)
        level->scene.edit_count /= 2;
    else if (kind == 11)
        samples[random_int(random, 0, SAMPLES * SAMPLES - 1)] = (uint16_t)random_int(random, 0, 65535);
    else if (kind == 12)
        level->materials[LAVA] = (vxs_material){names[part->material], part->material};
    else if (kind == 13)
        level->scene.fill = part->material;
    else if (kind == 14)
        level->links[0].to = at;
    else if (part->material)
        level->scene.base = &bases[part->material - 1];
    else
        agent.radius = 0.75 - agent.radius;
    level->scene.agent = &agent;
}

TEST(after_any_change_a_baker_gives_the_bytes_and_notes_of_a_fresh_one) {
    rng random = {1};
    const vxs_runtime shuffled = {.size = sizeof shuffled, .jobs = shuffled_jobs(&random)};
    uint32_t regions = 0, rasterised = 0;
    for (int round = 0; round < 3; round++) {
        uint16_t samples[SAMPLES * SAMPLES] = {0};
        stage level = stage_create();
        level.heightmaps[level.scene.heightmap_count++] =
            (vxs_heightmap){samples, NULL, SAMPLES, SAMPLES, {-20, -20}, {3.7, 3.7}, .heights = {0, 2}};
        level.links[level.scene.link_count++] = (vxs_link){.name = "rope"};
        stage_spawn(&level, 0, 60, 0);
        vxs_baker *baker = make_baker();
        for (int change = 0; change < 50; change++) {
            change_something(&level, samples, &random);
            assert_ok(vxs_baker_run(baker, stage_scene(&level), &shuffled, NULL));
            assert_as_fresh(baker, &level);
            regions += vxs_baker_get_report(baker).regions;
            rasterised += vxs_baker_get_report(baker).rasterised;
            baker = change % 3 ? baker : hand_over(baker);
        }
        vxs_baker_destroy(baker);
        stage_release(&level);
    }
    assert_true(rasterised < regions / 2);
}

TEST(a_cache_that_is_damaged_or_belongs_to_another_world_only_costs_time) {
    stage level = make_cave(40);
    vxs_baker *baker = make_baker();
    stage_run(&level, baker);
    const vxsi_bytes cache = cache_of(baker), world = world_of(baker);
    for (size_t at = 0; at < cache.count; at++) {
        assert_int_not_equal(vxs_baker_load_cache(baker, cache.items, at, world.items, world.count, NULL), VXS_OK);
        cache.items[at] ^= 4;
        assert_int_not_equal(vxs_baker_load_cache(baker, cache.items, cache.count, world.items, world.count, NULL),
                             VXS_OK);
        cache.items[at] ^= 4;
    }
    for (size_t at = 0; at < world.count; at += 7) {
        world.items[at] ^= 4;
        vxs_baker_load_cache(baker, cache.items, cache.count, world.items, world.count, NULL);
        world.items[at] ^= 4;
        stage_run(&level, baker);
        const vxsi_bytes again = world_of(baker);
        assert_true(again.count == world.count && memcmp(again.items, world.items, world.count) == 0);
        free(again.items);
    }
    shapes_box(&level.parts[PART_GROUND], 20, 0, 9, 22, 1, 11);
    stage_run(&level, baker);
    const vxsi_bytes newer = world_of(baker);
    level.parts[PART_GROUND].count -= 12;
    assert_ok(vxs_baker_load_cache(baker, cache.items, cache.count, newer.items, newer.count, NULL));
    assert_int_equal(stage_run(&level, baker).rasterised, 1);
    assert_as_fresh(baker, &level);
    free(newer.items);
    free(cache.items);
    free(world.items);
    vxs_baker_destroy(baker);
    stage_release(&level);
}

/// Has all that a scene can.
static stage make_busy_cave(vxs_fill fill) {
    static const uint16_t samples[4] = {0};
    static const double corners[] = {0, 0, 9, 0, 0, 9};
    stage level = make_cave(20);
    level.scene.fill = fill;
    level.heightmaps[level.scene.heightmap_count++] = (vxs_heightmap){samples, NULL, 2, 2, .spacing = {3, 3}};
    level.zones[level.scene.zone_count++] = (vxs_zone_def){{.name = "mouth"}, corners, .corner_count = 3};
    level.links[level.scene.link_count++] = (vxs_link){"rope", {1, 0, 1}, {4, 4, 4}, true};
    shapes_sheet(&level.parts[PART_WATER], 0, 9, 9, 12, 0.3);
    shapes_box(&level.parts[PART_GROUND], 14, 0, 8.6, 18, 3, 11);
    return level;
}

TEST(any_allocation_may_fail_and_the_next_run_is_sound) {
    for (vxs_fill fill = VXS_FILL_SEALED; fill <= VXS_FILL_UNWALKED; fill++) {
        stage before = make_cave(20), level = make_busy_cave(fill);
        before.scene.fill = fill;
        vxs_baker *plain = make_baker();
        stage_run(&before, plain);
        const vxsi_bytes cache = cache_of(plain), old = world_of(plain);
        const uint64_t want = stage_run(&level, plain).world.hash;
        for (long call = 1, calls = 1; call <= calls; call++) {
            test_heap heap = {.failing_call = call};
            const vxs_runtime runtime = heap_runtime(&heap);
            vxs_baker *baker;
            vxs_world *world = NULL;
            vxs_status status = vxs_baker_create(NULL, &runtime.allocator, &baker, NULL);
            status =
                status ? status : vxs_baker_load_cache(baker, cache.items, cache.count, old.items, old.count, NULL);
            status = status ? status : vxs_baker_run(baker, stage_scene(&level), &runtime, NULL);
            status = status ? status : vxs_baker_make_world(baker, &runtime, &world, NULL);
            assert_int_equal(status, heap.calls < call ? VXS_OK : VXS_NO_MEMORY);
            calls = status == VXS_OK ? calls : call + 1;
            heap.failing_call = 0;
            if (baker)
                assert_int_equal(stage_run(&level, baker).world.hash, want);
            vxs_world_destroy(world);
            vxs_baker_destroy(baker);
            assert_int_equal(heap.live_blocks, 0);
        }
        free(cache.items);
        free(old.items);
        vxs_baker_destroy(plain);
        stage_release(&before);
        stage_release(&level);
    }
}

static bool count_down(void *user, double fraction) {
    (void)fraction;
    return --*(int *)user > 0;
}

TEST(a_cancelled_run_has_no_result_and_the_next_is_sound) {
    stage level = make_busy_cave(VXS_FILL_SEALED);
    vxs_status status = VXS_CANCELLED;
    int reports = 0;
    while (status == VXS_CANCELLED) {
        vxs_baker *baker = make_baker();
        vxs_world *world;
        const vxs_runtime runtime = {.size = sizeof runtime, .progress = {count_down, &(int){++reports}}};
        status = vxs_baker_run(baker, stage_scene(&level), &runtime, NULL);
        if (status == VXS_CANCELLED)
            assert_int_equal(vxs_baker_make_world(baker, NULL, &world, NULL), VXS_INVALID);
        stage_run(&level, baker);
        assert_as_fresh(baker, &level);
        vxs_baker_destroy(baker);
    }
    assert_true(status == VXS_OK && reports > 3);
    stage_release(&level);
}

TEST(the_cache_of_another_release_is_named_and_left_unused) {
    enum { AT_VERSION = 8, AT_RELEASE = 12 };
    stage level = make_cave(20);
    vxs_baker *baker = make_baker();
    stage_run(&level, baker);
    const vxsi_bytes cache = cache_of(baker), world = world_of(baker);
    for (size_t at = AT_VERSION; at <= AT_RELEASE; at += AT_RELEASE - AT_VERSION) {
        cache.items[at] ^= 2;
        const uint64_t checksum = XXH3_64bits(cache.items, cache.count - sizeof checksum);
        memcpy(cache.items + cache.count - sizeof checksum, &checksum, sizeof checksum);
        assert_int_equal(vxs_baker_load_cache(baker, cache.items, cache.count, world.items, world.count, NULL),
                         VXS_UNSUPPORTED);
        const vxs_bake_report report = stage_run(&level, baker);
        assert_int_equal(report.rasterised, report.regions);
        cache.items[at] ^= 2;
    }
    free(cache.items);
    free(world.items);
    vxs_baker_destroy(baker);
    stage_release(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sealing_the_mouth_of_a_cave_rasterises_one_region_and_fills_the_far_end),
        cmocka_unit_test(a_material_that_comes_to_sort_first_rasterises_only_where_it_lies),
        cmocka_unit_test(after_any_change_a_baker_gives_the_bytes_and_notes_of_a_fresh_one),
        cmocka_unit_test(a_cache_that_is_damaged_or_belongs_to_another_world_only_costs_time),
        cmocka_unit_test(any_allocation_may_fail_and_the_next_run_is_sound),
        cmocka_unit_test(a_cancelled_run_has_no_result_and_the_next_is_sound),
        cmocka_unit_test(the_cache_of_another_release_is_named_and_left_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
