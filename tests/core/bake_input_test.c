// How a bake takes its input and its runtime: the forms of a mesh, faults, limits, memory and cancelling.
#include "support/check.h"
#include "support/heap.h"
#include "support/shapes.h"
#include "support/shuffle.h"
#include "world/world.h"

#include <stdlib.h>

static const vxs_material materials[SHAPES_MATERIALS] = {{"earth", 1}, {"lava", 2}, {"stone", 4}};
static const vxs_bake_options small_regions = {.size = sizeof small_regions, .region = 32, .cell = 0.5};

static uint64_t hash_of(const vxs_mesh *meshes, uint32_t count, const vxs_runtime *runtime) {
    vxs_world *world;
    assert_ok(vxs_world_bake(&(vxs_geometry){meshes, materials, count, SHAPES_MATERIALS}, &small_regions, runtime,
                             &world, NULL));
    uint64_t hash = world->info.hash;
    vxs_world_destroy(world);
    return hash;
}

TEST(neither_order_nor_meshes_nor_workers_change_the_world) {
    enum { COUNT = 40000, MESHES = 700 };
    rng random = {1};
    shapes scene = {0};
    shapes_rubble(&scene, &random, COUNT - 50, 40, 0.4);
    shapes_rubble(&scene, &random, 50, 40, 25);
    uint32_t *indices = calloc((size_t)3 * COUNT, sizeof *indices), stride = 7919;
    uint16_t *shuffled_materials = calloc(COUNT, sizeof *shuffled_materials);
    vxs_mesh whole = shapes_mesh(&scene), *parts = calloc(MESHES, sizeof *parts);
    assert_that(indices && shuffled_materials && parts, "no memory");
    for (uint32_t index = 0; index < COUNT; index++) {
        for (uint32_t corner = 0; corner < 3; corner++)
            indices[3 * index + corner] = 3 * (index * stride % COUNT) + (corner + index) % 3;
        shuffled_materials[index] = scene.materials[index * stride % COUNT];
    }
    for (uint32_t mesh = 0, first = 0; mesh < MESHES; first += parts[mesh++].triangle_count) {
        parts[mesh] = whole;
        parts[mesh].indices = indices + (size_t)3 * first;
        parts[mesh].materials = shuffled_materials + first;
        parts[mesh].triangle_count = mesh + 1 < MESHES ? mesh % 3 * mesh % 50 : COUNT - first;
    }
    vxs_runtime runtime = {.size = sizeof runtime, .jobs = shuffled_jobs(&random)};
    assert_int_equal(hash_of(parts, MESHES, &runtime), hash_of(&whole, 1, NULL));
    free(parts);
    free(shuffled_materials);
    free(indices);
    shapes_release(&scene);
}

TEST(the_region_size_changes_no_column) {
    rng random = {2};
    shapes scene = {0};
    shapes_rubble(&scene, &random, 150, 50, 14);
    vxs_bake_options large_regions = small_regions;
    large_regions.region = 256;
    vxs_world *small, *large;
    assert_ok(shapes_bake_with(&scene, &small_regions, NULL, &small, NULL));
    assert_ok(shapes_bake_with(&scene, &large_regions, NULL, &large, NULL));
    uint64_t spans = 0;
    for (int32_t cell = 0; cell < 260 * 260; cell++) {
        vxsi_column a = vxsi_view_column(&small->view, cell % 260 - 130, cell / 260 - 130);
        vxsi_column b = vxsi_view_column(&large->view, cell % 260 - 130, cell / 260 - 130);
        for (; vxsi_column_bottom(&a) != VXSI_SKY && vxsi_column_bottom(&b) != VXSI_SKY; spans++) {
            vxsi_span got = vxsi_column_take(&a), want = vxsi_column_take(&b);
            assert_true(got.bottom == want.bottom && got.top == want.top);
            assert_false((got.traits ^ want.traits) & ~((uint32_t)VXSI_CALM_MASK << VXSI_CALM_SHIFT));
        }
    }
    assert_true(spans > 10000 && small->info.spans == spans && large->info.spans == spans);
    vxs_world_destroy(small);
    vxs_world_destroy(large);
    shapes_release(&scene);
}

TEST(floats_doubles_and_transforms_give_one_world_whatever_the_unused_vertices_hold) {
    const float narrow[] = {1, 2, 3, NAN, 0, 0, 1, 2.5F, 9, 7, 2, 3};
    const double wide[] = {1, 2, 3, 1, 2.5, 9, 7, 2, 3}, identity[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const uint32_t indices[] = {0, 2, 3};
    vxs_mesh indexed = {.positions = narrow, .indices = indices, .vertex_count = 4, .triangle_count = 1};
    vxs_mesh plain = {.positions64 = wide, .vertex_count = 3, .triangle_count = 1};
    assert_int_equal(hash_of(&indexed, 1, NULL), hash_of(&plain, 1, NULL));
    indexed.transform = identity;
    assert_int_equal(hash_of(&indexed, 1, NULL), hash_of(&plain, 1, NULL));
    indexed.material = 1;
    assert_int_not_equal(hash_of(&indexed, 1, NULL), hash_of(&plain, 1, NULL));
}

/// A refusal must say `words`, leak nothing, and take at most `most_bytes`.
static void check_refusal(vxs_geometry geometry, const vxs_bake_options *options, vxs_status status, const char *words,
                          long most_bytes) {
    test_heap heap = {0};
    rng random = {3};
    vxs_runtime runtime = heap_runtime(&heap);
    runtime.jobs = shuffled_jobs(&random);
    vxs_world *world;
    vxs_error error = {0};
    assert_int_equal(vxs_world_bake(&geometry, options, &runtime, &world, &error), status);
    assert_that(error.status == status && strstr(error.message, words), "the message is: %s", error.message);
    assert_null(world);
    assert_int_equal(heap.live_blocks, 0);
    assert_in_range(heap.peak_bytes, 0, most_bytes);
}

static void check_mesh_refusal(vxs_mesh mesh, vxs_status status, const char *words) {
    const vxs_mesh meshes[] = {{0}, mesh};
    check_refusal((vxs_geometry){meshes, materials, 2, SHAPES_MATERIALS}, NULL, status, words, 1 << 20);
}

TEST(a_faulty_mesh_is_named_with_its_first_faulty_triangle) {
    shapes scene = {0};
    for (int square = 0; square < 20000; square++)
        shapes_sheet(&scene, 1, 1, 2, 2, 0);
    vxs_mesh mesh = shapes_mesh(&scene);
    scene.materials[39000] = SHAPES_MATERIALS;
    check_mesh_refusal(mesh, VXS_INVALID, "mesh \"shapes\", triangle 39000: it names material 3");
    scene.corners[60001].x = -1e30;
    check_mesh_refusal(mesh, VXS_TOO_LARGE, "triangle 20000: a vertex lies 1e+30 m from the origin");
    scene.corners[300].y = 700000;
    check_mesh_refusal(mesh, VXS_TOO_LARGE, "triangle 100: a vertex lies at a height of 700000 m");
    for (int corner = 0; corner < 3; corner++) {
        scene.corners[30 + corner].z = corner == 1 ? INFINITY : NAN;
        check_mesh_refusal(mesh, VXS_INVALID, "is NaN or infinite");
        scene.corners[30 + corner].z = 1;
    }
    mesh.name = NULL;
    mesh.vertex_count--;
    check_mesh_refusal(mesh, VXS_INVALID, "mesh 1 has no indices");
    mesh.indices = (const uint32_t[]){0, 1, 2, 0, UINT32_MAX, 1};
    mesh.triangle_count = 2;
    check_mesh_refusal(mesh, VXS_INVALID, "mesh 1, triangle 1: it names vertex 4294967295");
    mesh.transform = (const double[12]){NAN};
    check_mesh_refusal(mesh, VXS_INVALID, "has a transform");
    mesh.positions64 = NULL;
    check_mesh_refusal(mesh, VXS_INVALID, "needs either positions");
    shapes_release(&scene);
}

TEST(bad_options_and_materials_are_refused) {
    const uint32_t size = sizeof(vxs_bake_options);
    const vxs_geometry none = {0};
    check_refusal(none, &(vxs_bake_options){.cell = 1}, VXS_INVALID, "options.size", 0);
    check_refusal(none, &(vxs_bake_options){size, .cell = NAN}, VXS_INVALID, "cell size", 0);
    check_refusal(none, &(vxs_bake_options){size, .cell = 101}, VXS_INVALID, "0.01 to 100 m", 0);
    check_refusal(none, &(vxs_bake_options){size, .region = 100}, VXS_INVALID, "region", 0);
    check_refusal(none, &(vxs_bake_options){size, .scale = -1}, VXS_INVALID, "scale", 0);
    check_refusal((vxs_geometry){.mesh_count = 1}, NULL, VXS_INVALID, "NULL", 0);
    check_refusal((vxs_geometry){NULL, &(vxs_material){0}, 0, 1}, NULL, VXS_INVALID, "material 0 needs a name", 0);
    enum { MANY = VXSI_MATERIAL_LIMIT + 1 };
    static char names[MANY][4];
    static vxs_material many[MANY];
    for (int index = 0; index < MANY; index++) {
        for (int letter = 0; letter < 3; letter++)
            names[index][letter] = (char)('A' + (index >> 5 * letter & 31));
        many[index].name = names[index];
    }
    check_refusal((vxs_geometry){NULL, many, 0, MANY}, NULL, VXS_INVALID, "16385 materials", 1 << 20);
}

static void check_too_large(shapes *scene, const char *words, long most_bytes) {
    vxs_mesh mesh = shapes_mesh(scene);
    check_refusal((vxs_geometry){&mesh, materials, 1, SHAPES_MATERIALS}, NULL, VXS_TOO_LARGE, words, most_bytes);
    shapes_release(scene);
}

TEST(a_scene_past_a_limit_is_refused_before_it_takes_memory) {
    shapes scene = {0};
    shapes_sheet(&scene, -400000, -300000, 400000, 300000, 0);
    check_too_large(&scene, "measures 800000 by 600000 m", 1 << 16);
    shapes_sheet(&scene, 0, 0, 16500, 16500, 0);
    check_too_large(&scene, "smaller scale", 1 << 16);
    for (int storey = 0; storey < 4200; storey++)
        shapes_sheet(&scene, 0, 0, 32, 32, storey);
    check_too_large(&scene, "stacked in one region", 1 << 16);
    for (int fence = 0; fence < 10; fence++)
        shapes_fence(&scene, 0, fence * 100, 1000000, fence * 100, 0, 1);
    check_too_large(&scene, "the regions that it touches", 40 << 20);
}

typedef struct listener {
    double latest, cancel_at;
    bool cancelled;
} listener;

static bool hear(void *user, double fraction) {
    listener *self = user;
    assert_true(fraction >= self->latest && fraction <= 1 && !self->cancelled);
    self->latest = fraction;
    self->cancelled = fraction >= self->cancel_at;
    return !self->cancelled;
}

/// Bakes until the progress reaches `cancel_at`, and returns the most memory that was held.
static long bake_until(const shapes *scene, double cancel_at, vxs_status status) {
    test_heap heap = {0};
    listener heard = {.cancel_at = cancel_at};
    vxs_runtime runtime = heap_runtime(&heap);
    runtime.progress = (vxs_progress){hear, &heard};
    vxs_world *world;
    assert_int_equal(shapes_bake_with(scene, NULL, &runtime, &world, NULL), status);
    assert_true(status == VXS_OK ? heard.latest == 1 : !world && heard.latest < cancel_at + 0.11);
    vxs_world_destroy(world);
    assert_int_equal(heap.live_blocks, 0);
    return heap.peak_bytes;
}

TEST(progress_rises_to_one_and_can_cancel) {
    shapes scene = {0};
    shapes_sheet(&scene, 0, 0, 150, 150, 0);
    bake_until(&scene, 2, VXS_OK);
    bake_until(&scene, 0, VXS_CANCELLED);
    bake_until(&scene, 0.5, VXS_CANCELLED);
    shapes_release(&scene);
}

TEST(eight_kilometres_square_are_within_the_limits) {
    shapes scene = {0};
    shapes_box(&scene, 0, 0, 0, 8000, 30, 8000);
    bake_until(&scene, 0.1001, VXS_CANCELLED);
    shapes_release(&scene);
}

TEST(a_long_thin_diagonal_costs_only_the_regions_that_it_crosses) {
    shapes scene = {0};
    shapes_triangle(&scene, (vxs_point){0, 0, 0}, (vxs_point){8000, 9, 8000.2}, (vxs_point){8000, 9, 8000});
    assert_in_range(bake_until(&scene, 2, VXS_OK), 1, 16 << 20);
    shapes_release(&scene);
}

TEST(any_allocation_may_fail) {
    rng random = {4};
    shapes scene = {0};
    shapes_rubble(&scene, &random, 120, 6, 8);
    shapes_wedge(&scene, -40, 0, -20, 30, 1, 9000, 20);
    for (long failing = 1;; failing++) {
        test_heap heap = {.failing_call = failing};
        vxs_runtime runtime = heap_runtime(&heap);
        vxs_world *world;
        vxs_error error = {0};
        vxs_status status = shapes_bake_with(&scene, &small_regions, &runtime, &world, &error);
        vxs_world_destroy(world);
        assert_int_equal(heap.live_blocks, 0);
        assert_int_equal(status, heap.calls < failing ? VXS_OK : VXS_NO_MEMORY);
        assert_int_equal(error.status, status);
        if (status == VXS_OK)
            break;
    }
    shapes_release(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_order_nor_meshes_nor_workers_change_the_world),
        cmocka_unit_test(the_region_size_changes_no_column),
        cmocka_unit_test(floats_doubles_and_transforms_give_one_world_whatever_the_unused_vertices_hold),
        cmocka_unit_test(a_faulty_mesh_is_named_with_its_first_faulty_triangle),
        cmocka_unit_test(bad_options_and_materials_are_refused),
        cmocka_unit_test(a_scene_past_a_limit_is_refused_before_it_takes_memory),
        cmocka_unit_test(progress_rises_to_one_and_can_cancel),
        cmocka_unit_test(eight_kilometres_square_are_within_the_limits),
        cmocka_unit_test(a_long_thin_diagonal_costs_only_the_regions_that_it_crosses),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
