// The animation, played as a client would.
#include "host/rubble.h"

#include <stdlib.h>

static void save_wall(double ground) {
    save_box(vec_of(-2, ground, -0.15), vec_of(2, ground + 3, 0.15));
}

/// The least and the greatest of a shard's points along `axis`.
static void span_along(const shard *own, vec axis, double *low, double *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (size_t corner = 0; corner < 3 * own->face_count; corner++) {
        const double along = vec_dot(axis, own->posed[corner / 3].corners[corner % 3]);
        *low = lesser(*low, along);
        *high = greater(*high, along);
    }
}

static double gap_along(const shard *a, const shard *b, vec axis) {
    double lows[2], highs[2];
    span_along(a, vec_unit(axis), &lows[0], &highs[0]);
    span_along(b, vec_unit(axis), &lows[1], &highs[1]);
    return vec_length(axis) > 1e-9 ? greater(lows[0] - highs[1], lows[1] - highs[0]) : -INFINITY;
}

static vec edge_of(const shard *own, size_t corner) {
    return vec_sub(own->posed[corner / 3].corners[(corner + 1) % 3], own->posed[corner / 3].corners[corner % 3]);
}

/// Between convex shards, along every axis that could part them, until it is over `enough`. Negative if they overlap.
static double gap_between(const shard *a, const shard *b, double enough) {
    double gap = -INFINITY;
    for (size_t index = 0; gap <= enough && index < a->face_count + b->face_count; index++) {
        const vec *corners = (index < a->face_count ? a->posed[index] : b->posed[index - a->face_count]).corners;
        gap = greater(gap, gap_along(a, b, vec_normal(corners[0], corners[1], corners[2])));
    }
    for (size_t first = 0; gap <= enough && first < 3 * a->face_count; first++)
        for (size_t second = 0; edge_of(a, first).x >= 0 && second < 3 * b->face_count; second++)
            if (edge_of(b, second).x >= 0)
                gap = greater(gap, gap_along(a, b, vec_cross(edge_of(a, first), edge_of(b, second))));
    return gap;
}

/// No two are deep in each other, and a chain of touches leads from each to the ground.
static void assert_heaped(const rubble *heap, double ground) {
    size_t *held = calloc(heap->count, sizeof *held), held_count = 0;
    bool *is_held = calloc(heap->count, sizeof *is_held);
    for (size_t index = 0; index < heap->count; index++) {
        double low, high;
        span_along(&heap->shards[index], vec_of(0, 1, 0), &low, &high);
        is_held[index] = low < ground + 0.005;
        if (is_held[index])
            held[held_count++] = index;
    }
    for (size_t next = 0; next < held_count; next++) {
        for (size_t other = 0; other < heap->count; other++) {
            if (other == held[next] || (is_held[other] && other < held[next]))
                continue;
            const double gap =
                gap_between(&heap->shards[held[next]], &heap->shards[other], is_held[other] ? -0.015 : 0.005);
            assert_that(gap > -0.015, "shards %zu and %zu overlap by %g m\n", held[next], other, -gap);
            if (!is_held[other] && gap <= 0.005) {
                is_held[other] = true;
                held[held_count++] = other;
            }
        }
    }
    assert_int_equal(held_count, heap->count);
    free(held);
    free(is_held);
}

static double farthest_move(rubble *heap, double from, double to) {
    vec *before = calloc(heap->count, sizeof *before);
    (void)rubble_pose(heap, from);
    for (size_t index = 0; index < heap->count; index++)
        before[index] = heap->shards[index].posed->corners[0];
    (void)rubble_pose(heap, to);
    double most = 0;
    for (size_t index = 0; index < heap->count; index++)
        most = fmax(most, vec_distance(before[index], heap->shards[index].posed->corners[0]));
    free(before);
    return most;
}

TEST(a_wall_falls_into_a_low_heap_and_rests_however_short_the_film) {
    const char *asked = getenv("VOXSPAN_TEST_WORLDS");
    for (uint32_t seed = 0; seed < (asked ? strtol(asked, NULL, 10) : 3); seed++) {
        const double ground = -1.5 * (seed % 3), seconds = (const double[]){3, 0.7, 8}[seed % 3];
        save_wall(ground);
        const vxs_fracture_info info =
            break_file("piece.obj", (vxs_fracture_options){.shards = 40, .seed = seed, .seconds = seconds});
        rubble heap = rubble_read();
        assert_int_equal(heap.count, 40);
        for (const shard *own = heap.shards; own < heap.shards + heap.count; own++)
            assert_near(own->times[own->key_count - 1], seconds, 1e-6);
        assert_near(rubble_pose(&heap, 0).high.y, ground + 3, 1e-5);
        for (int frame = 0; seconds >= 3 && frame <= 200; frame++)
            assert_near(fmin(rubble_pose(&heap, frame * 3.0 / 200).low.y, ground), ground, 0.02);
        assert_near(farthest_move(&heap, 0.93 * seconds, seconds), 0, 0.01);
        const bounds box = rubble_pose(&heap, seconds);
        assert_near(box.low.y, ground, 1e-4);
        assert_near(box.high.y - ground, info.height, 0.01);
        assert_true(info.height < 1.5 && vec_distance(box.low, box.high) < 14);
        assert_heaped(&heap, ground);
        assert_true(seconds < 8 || info.keyframes < 40 * 8 * 30 / 4);
        rubble_free(&heap);
    }
}

TEST(what_hangs_in_the_air_falls_as_on_earth) {
    FILE *file = fopen("piece.obj", "w");
    print_box(file, "stone", vec_of(0, 0, 0), vec_of(1, 1, 1), NO_ROTATION, false);
    print_box(file, "wood", vec_of(3, 5, 0), vec_of(4, 6, 1), NO_ROTATION, false);
    fclose(file);
    (void)break_file("piece.obj", (vxs_fracture_options){.shards = 2, .strength = 0.001});
    rubble heap = rubble_read();
    assert_near(rubble_pose(&heap, 0.8).high.y, 6 - 9.81 * 0.8 * 0.8 / 2, 0.04);
    assert_near(rubble_pose(&heap, 3).high.y, 1, 0.01);
    rubble_free(&heap);
}

TEST(a_blow_makes_small_shards_and_carries_them_its_way) {
    save_wall(0);
    const vec impact = vec_of(1.2, 2, 0);
    (void)break_file(
        "piece.obj",
        (vxs_fracture_options){.shards = 40, .impact = &(vxs_point){1.2, 2, 0}, .direction = {0, 0, 5}, .strength = 2});
    rubble heap = rubble_read();
    double counts[2] = {0}, volumes[2] = {0}, ways[2] = {0};
    for (const shard *own = heap.shards; own < heap.shards + heap.count; own++) {
        const double *moves = own->translations;
        const bool is_near = vec_distance(vec_of(moves[0], moves[1], moves[2]), impact) < 1;
        counts[is_near]++;
        volumes[is_near] += shard_volume(own);
        ways[is_near] += moves[3 * own->key_count - 1];
    }
    assert_true(volumes[1] / counts[1] < 0.5 * volumes[0] / counts[0]);
    assert_true(ways[1] / counts[1] > ways[0] / counts[0] + 1);
    rubble_free(&heap);
}

// A hard blow keeps every shard tumbling, which takes the most keyframes.
TEST(the_animation_of_260_shards_over_3_seconds_is_under_a_megabyte) {
    save_wall(0);
    const vxs_fracture_info info = break_file("piece.obj", (vxs_fracture_options){.shards = 260, .strength = 8});
    rubble heap = rubble_read();
    assert_int_equal(heap.count, 260);
    assert_in_range(info.animation_bytes, heap.animation_bytes, heap.animation_bytes + 2000);
    assert_in_range(info.animation_bytes, 1, 1000000);
    rubble_free(&heap);
}

TEST(an_import_gives_the_last_frame_and_bakes_to_the_heap) {
    save_wall(0);
    const vxs_fracture_info info = break_file("piece.obj", (vxs_fracture_options){.shards = 12});
    rubble heap = rubble_read();
    (void)rubble_pose(&heap, 3);
    vxs_mesh_file *model = open_model("broken.glb");
    size_t count, next = 0;
    triangle *triangles = list_triangles(model, &count);
    assert_int_equal(count, info.triangles);
    for (const shard *own = heap.shards; own < heap.shards + heap.count; own++)
        for (size_t number = 0; number < 9 * own->face_count; number++, next++)
            assert_near(triangles[next / 9].corners[next / 3 % 3][next % 3],
                        own->posed[number / 9].corners[number / 3 % 3].on[number % 3], 1e-5);
    vxs_world *world;
    assert_ok(vxs_world_bake(vxs_mesh_file_get_geometry(model), NULL, NULL, &world, NULL));
    assert_near(vxs_world_get_info(world).max.y, info.height, 0.02);
    assert_near(vxs_world_get_info(world).min.y, 0, 0.011);
    vxs_world_destroy(world);
    vxs_mesh_file_destroy(model);
    free(triangles);
    rubble_free(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_falls_into_a_low_heap_and_rests_however_short_the_film),
        cmocka_unit_test(what_hangs_in_the_air_falls_as_on_earth),
        cmocka_unit_test(a_blow_makes_small_shards_and_carries_them_its_way),
        cmocka_unit_test(the_animation_of_260_shards_over_3_seconds_is_under_a_megabyte),
        cmocka_unit_test(an_import_gives_the_last_frame_and_bakes_to_the_heap),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
