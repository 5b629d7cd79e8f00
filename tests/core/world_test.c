#include "support/check.h"
#include "support/heap.h"
#include "support/model.h"

#include "base/trig.h"

static void assert_same_columns(const model *plain, const vxs_world *world) {
    uint64_t columns = 0, spans = 0;
    for (int32_t z = plain->z - 40; z < plain->z + plain->depth + 40; z++) {
        for (int32_t x = plain->x - 40; x < plain->x + plain->width + 40; x++) {
            const model_column *want = model_at(plain, x, z);
            vxsi_column column = vxsi_view_column(&world->view, x, z);
            for (int index = 0; index < want->count; index++) {
                assert_int_not_equal(vxsi_column_bottom(&column), VXSI_SKY);
                vxsi_span span = vxsi_column_take(&column);
                span.traits -= vxsi_traits_calm(span.traits) << VXSI_CALM_SHIFT;
                assert_memory_equal(&span, &want->spans[index], sizeof span);
            }
            assert_int_equal(vxsi_column_bottom(&column), VXSI_SKY);
            columns += want->count > 0;
            spans += (uint64_t)want->count;
        }
    }
    assert_int_equal(vxs_world_get_info(world).columns, columns);
    assert_int_equal(vxs_world_get_info(world).spans, spans);
}

TEST(an_image_holds_the_columns_that_it_was_made_from) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng random = {seed};
        model plain = model_random(&random, 70);
        vxs_world *world = model_world(&plain, 32U << seed % 4, NULL);
        assert_same_columns(&plain, world);
        vxs_world_destroy(world);
        model_destroy(&plain);
    }
}

TEST(cells_of_every_width_are_packed_and_wider_ones_are_listed) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        model plain = model_create(-8, -8, 16, 16);
        int32_t range = (VXSI_HEIGHT_LIMIT - 100000) >> seed % 26, thickest = 1 + (80000 >> seed % 17);
        for (int32_t cell = 0; cell < 256 * 2; cell++) {
            int32_t top = random_int(&random, -range, range), thickness = random_int(&random, 1, thickest);
            uint32_t slope = (uint32_t)random_int(&random, 0, 90);
            model_add(&plain, cell % 16 - 8, cell / 16 % 16 - 8,
                      (vxsi_span){top - thickness, top, vxsi_traits_make(slope % MODEL_MATERIALS, slope, slope / 2)});
        }
        vxs_world *world = model_world(&plain, 32, NULL);
        assert_same_columns(&plain, world);
        vxs_world_destroy(world);
        model_destroy(&plain);
    }
}

TEST(identical_columns_are_shared_and_memory_is_counted) {
    model plain = model_create(0, 0, 128, 128);
    for (int32_t storey = 0; storey < 8; storey++)
        model_add_box(&plain, 0, storey * 200, 0, 128, storey * 200 + 20, 128);
    test_heap heap = {0};
    vxs_runtime runtime = heap_runtime(&heap);
    vxs_world *world = model_world(&plain, 128, &runtime);
    vxs_world_info info = vxs_world_get_info(world);
    assert_int_equal(info.memory_bytes, heap.live_bytes);
    assert_true(info.memory_bytes < 2 * info.columns);
    assert_near(info.max.x, 64, 0);
    assert_near(info.max.y, 14.2, 0);
    vxs_world_destroy(world);
    assert_int_equal(heap.live_blocks, 0);
    model_destroy(&plain);
}

TEST(a_table_finds_close_and_scattered_places) {
    enum { PLACES = 500 };
    static const char values[PLACES];
    const vxs_allocator allocator = {0};
    for (int32_t spread = 1; spread < 1 << 20; spread *= 8) {
        vxsi_table table;
        vxsi_extent extent = {-10 * spread, -12 * spread, 9 * spread, 12 * spread};
        assert_true(vxsi_table_make(&allocator, extent, PLACES, &table));
        for (int32_t place = 0; place < PLACES; place++)
            vxsi_table_add(&table, (place % 20 - 10) * spread, (place / 20 - 12) * spread, &values[place]);
        for (int32_t place = 0; place < PLACES; place++) {
            int32_t x = (place % 20 - 10) * spread, z = (place / 20 - 12) * spread;
            assert_ptr_equal(vxsi_table_find(&table, x, z), &values[place]);
            assert_null(vxsi_table_find(&table, x + 20 * spread, z));
        }
        vxsi_release(&allocator, table.slots);
    }
}

TEST(a_returned_position_converts_back_to_the_same_integers) {
    rng random = {1};
    for (int round = 0; round < 100000; round++) {
        vxsi_grid grid;
        assert_ok(vxsi_grid_make(random_int(&random, 1, 300) / 100.0, random_int(&random, 1, 999) / 1e4, 32,
                                 VXS_FRAME_GLTF, &grid, NULL));
        int64_t x =
            vxsi_cell_start(random_int(&random, 1 - VXSI_CELL_LIMIT, VXSI_CELL_LIMIT - 2) >> round % 28) + round % 3;
        int32_t top = random_int(&random, -VXSI_HEIGHT_LIMIT, VXSI_HEIGHT_LIMIT) >> round % 27;
        vxsi_position back = {0};
        assert_true(vxsi_position_from_point(&grid, vxsi_point_on_floor(&grid, x, top, -x), &back));
        assert_true(back.x == x && back.z == -x && back.y == (int64_t)top * VXSI_STEP_UNITS);
    }
}

TEST(our_sine_is_the_c_librarys_and_exact_at_its_ends) {
    for (int tenths = 0; tenths <= 900; tenths++)
        assert_near(vxsi_sine(tenths / 10.0), sin(tenths / 900.0 * asin(1)), 1e-15);
    assert_true(vxsi_sine(0) == 0 && vxsi_sine(90) == 1 && vxsi_cosine(90) == 0 && vxsi_cosine(0) == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_holds_the_columns_that_it_was_made_from),
        cmocka_unit_test(cells_of_every_width_are_packed_and_wider_ones_are_listed),
        cmocka_unit_test(identical_columns_are_shared_and_memory_is_counted),
        cmocka_unit_test(a_table_finds_close_and_scattered_places),
        cmocka_unit_test(a_returned_position_converts_back_to_the_same_integers),
        cmocka_unit_test(our_sine_is_the_c_librarys_and_exact_at_its_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
