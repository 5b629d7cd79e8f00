// Layers, terrain and hand edits.
#include "support/check.h"
#include "support/stage.h"

#include <string.h>

TEST(a_scene_of_plain_meshes_is_what_a_plain_bake_gives) {
    stage level = stage_create();
    shapes_rubble(&level.parts[PART_GROUND], &(rng){1}, 300, 30, 3);
    vxs_world *whole = stage_bake(&level), *plain;
    assert_ok(shapes_bake_with(&level.parts[PART_GROUND], &level.options, NULL, &plain, NULL));
    assert_int_equal(vxs_world_get_info(whole).hash, vxs_world_get_info(plain).hash);
    vxs_world_destroy(whole);
    vxs_world_destroy(plain);
    stage_release(&level);
}

TEST(water_reaches_down_to_the_highest_ground_under_it_and_ground_wins) {
    stage level = stage_create();
    shapes *ground = &level.parts[PART_GROUND];
    shapes_box(ground, 0, -4, 0, 10, -3.99, 4);
    shapes_box(ground, 2, -2, 0, 3, -1.99, 4);
    shapes_box(ground, 4, -1, 0, 4.5, 1, 4);
    shapes_box(ground, 6, 2, 0, 7, 2.01, 4);
    level.parts[PART_WATER].material = LAVA;
    shapes_sheet(&level.parts[PART_WATER], 0, 0, 12, 4, 0);
    level.parts[PART_AIR_WALL].material = STONE;
    shapes_box(&level.parts[PART_AIR_WALL], 8, -5, 0, 8.5, -1, 4);
    vxs_world *world = stage_bake(&level);
    assert_column(world, 1.2, 1.2, "-4..-3.99 earth, -3.99..0 water lava");
    assert_column(world, 2.2, 1.2, "-4..-3.99 earth, -2..-1.99 earth, -1.99..0 water lava");
    assert_column(world, 4.2, 1.2, "-4..-3.99 earth, -3.99..-1 water lava, -1..1 earth");
    assert_column(world, 6.2, 1.2, "-4..-3.99 earth, -3.99..0 water lava, 2..2.01 earth");
    assert_column(world, 8.2, 1.2,
                  "-5..-4 air_wall stone, -4..-3.99 earth, -3.99..-1 air_wall stone, -1..0 water lava");
    assert_column(world, 11.2, 1.2, "-0.01..0 water lava");
    vxs_world_destroy(world);
    stage_release(&level);
}

TEST(what_is_solid_below_reaches_the_base) {
    stage level = stage_create();
    shapes_sheet(&level.parts[PART_BEDROCK], 0, 0, 4, 4, 3);
    shapes_sheet(&level.parts[PART_BEDROCK], 40, 0, 44, 4, -1);
    shapes_sheet(&level.parts[PART_GROUND], 8, 0, 9, 4, -90);
    vxs_world *world = stage_bake(&level);
    assert_column(world, 1, 1, "-33..3 earth");
    assert_column(world, 8.2, 1, "-90.01..-90 earth");
    vxs_world_destroy(world);
    level.scene.base = &(double){0};
    world = stage_bake(&level);
    assert_column(world, 1, 1, "0..3 earth");
    assert_column(world, 41, 1, "-1.01..-1 earth");
    vxs_world_destroy(world);
    stage_release(&level);
}

static vxs_point sample_point(const vxs_heightmap *map, uint32_t x, uint32_t z) {
    return (vxs_point){map->origin[0] + map->spacing[0] * x,
                       map->heights[0] +
                           (map->heights[1] - map->heights[0]) * map->samples[z * map->columns + x] / 65535,
                       map->origin[1] + map->spacing[1] * z};
}

static void triangulate(const vxs_heightmap *map, shapes *out) {
    for (uint32_t z = 0; z + 1 < map->rows; z++)
        for (uint32_t x = 0; x + 1 < map->columns; x++) {
            const uint16_t *near = &map->samples[z * map->columns + x], *far = near + map->columns;
            if (near[0] && near[1] && far[0] && far[1])
                shapes_quad(out, sample_point(map, x, z), sample_point(map, x, z + 1), sample_point(map, x + 1, z + 1),
                            sample_point(map, x + 1, z));
        }
}

TEST(a_heightmap_bakes_as_its_triangles_do) {
    enum { COLUMNS = 17, ROWS = 13 };
    rng random = {2};
    for (int round = 0; round < 40; round++) {
        uint16_t samples[ROWS * COLUMNS];
        for (int index = 0; index < ROWS * COLUMNS; index++)
            samples[index] = random_chance(&random, 0.02) ? 0
                                                          : (uint16_t)(round % 4 ? random_int(&random, 1, 65535)
                                                                                 : 13107 * random_int(&random, 1, 3));
        stage mapped = stage_create(), meshed = stage_create();
        vxs_heightmap *map = &mapped.heightmaps[mapped.scene.heightmap_count++];
        *map = (vxs_heightmap){samples, .columns = COLUMNS, .rows = ROWS, .material = STONE, .has_holes = true};
        for (int axis = 0; axis < 2; axis++) {
            map->origin[axis] = round % 2 ? random_real(&random, -20, 5) : random_int(&random, -20, 5);
            map->spacing[axis] = round % 2 ? random_real(&random, 0.1, 3) : 0.25 * random_int(&random, 1, 8);
            map->heights[axis] = random_int(&random, -6, 6);
        }
        meshed.parts[PART_BEDROCK].material = STONE;
        triangulate(map, &meshed.parts[PART_BEDROCK]);
        vxs_world *got = stage_bake(&mapped), *want = stage_bake(&meshed);
        assert_true(vxs_world_get_info(got).columns > 0);
        assert_that(vxs_world_get_info(got).hash == vxs_world_get_info(want).hash, "round %d\n", round);
        vxs_world_destroy(got);
        vxs_world_destroy(want);
        stage_release(&meshed);
    }
}

// Adding and carving, in a plain array of voxels of 0.5 m that starts at (-8, 0, -8) m.

enum { SIDE = 32, TALL = 8 };
typedef uint8_t voxels[SIDE][TALL][SIDE];

static void apply_to_voxels(const vxs_hand_edit *edit, voxels layers) {
    for (int x = (int)floor(2 * edit->min.x); x < ceil(2 * edit->max.x); x++)
        for (int y = (int)floor(2 * edit->min.y); y < ceil(2 * edit->max.y); y++)
            for (int z = (int)floor(2 * edit->min.z); z < ceil(2 * edit->max.z); z++) {
                uint8_t *layer = &layers[x + SIDE / 2][y][z + SIDE / 2];
                const uint8_t added = (uint8_t)(edit->layer ? edit->layer : VXS_LAYER_GROUND);
                if (edit->op == VXS_HAND_ADD)
                    *layer = *layer && *layer < added ? *layer : added;
                else if (!edit->layer || edit->layer == *layer)
                    *layer = 0;
            }
}

TEST(boxes_are_added_and_carved_in_order_and_rounded_outward) {
    rng random = {3};
    for (int round = 0; round < 20; round++) {
        stage level = stage_create();
        level.options.height_step = 0.5;
        voxels want = {0};
        for (int index = 0; index < STAGE_ITEMS; index++) {
            vxs_point min = {random_int(&random, -80, 20) / 10.0, random_int(&random, 0, 20) / 10.0,
                             random_int(&random, -80, 20) / 10.0};
            vxs_point max = {min.x + random_int(&random, 1, 23) / 4.0, min.y + random_int(&random, 1, 7) / 4.0,
                             min.z + random_int(&random, 1, 23) / 4.0};
            vxs_hand_edit *edit = stage_edit(&level, index % 3 == 2 ? VXS_HAND_CARVE : VXS_HAND_ADD, min, max);
            edit->layer = (1U << random_int(&random, 0, 3)) / 2;
            apply_to_voxels(edit, want);
        }
        vxs_world *world = stage_bake(&level);
        vxs_query *query;
        assert_ok(vxs_query_create(world, &query, NULL));
        for (int x = 0; x < SIDE; x++)
            for (int z = 0; z < SIDE; z++) {
                const column got = column_at(query, x * 0.5 - 7.75, z * 0.5 - 7.75);
                for (int y = 0; y < TALL; y++)
                    assert_that(layer_in(&got, y * 0.5 + 0.25) == want[x][y][z], "round %d at %d %d %d\n", round, x, y,
                                z);
            }
        vxs_query_destroy(query);
        vxs_world_destroy(world);
    }
}

TEST(raising_and_repainting_take_the_tops_in_their_box) {
    stage level = stage_create();
    level.scene.base = &(double){-5};
    shapes_sheet(&level.parts[PART_BEDROCK], 0, 0, 20, 4, 0);
    shapes_sheet(&level.parts[PART_GROUND], 0, 0, 20, 4, 4);
    shapes_sheet(&level.parts[PART_WATER], 8, 0, 10, 4, 1);
    stage_edit(&level, VXS_HAND_RAISE, (vxs_point){0, -1, 0}, (vxs_point){2, 1, 4})->amount = 1.5;
    stage_edit(&level, VXS_HAND_RAISE, (vxs_point){4, -1, 0}, (vxs_point){6, 1, 4})->amount = 6;
    stage_edit(&level, VXS_HAND_RAISE, (vxs_point){8, -1, 0}, (vxs_point){10, 1, 4})->amount = -2;
    stage_edit(&level, VXS_HAND_REPAINT, (vxs_point){14, 3, 0}, (vxs_point){18, 5, 4})->material = LAVA;
    vxs_world *world = stage_bake(&level);
    assert_column(world, 1, 1, "-5..1.5 earth, 3.99..4 earth");
    assert_column(world, 2.1, 1, "-5..0 earth, 3.99..4 earth");
    assert_column(world, 5, 1, "-5..6 earth");
    assert_column(world, 9, 1, "-5..-2 earth, -2..1 water earth, 3.99..4 earth");
    assert_column(world, 17, 1, "-5..0 earth, 3.99..4 lava");
    vxs_world_destroy(world);
    stage_release(&level);
}

TEST(a_span_names_the_meshes_heightmaps_and_edits_that_made_it) {
    stage level = stage_create();
    level.heightmaps[level.scene.heightmap_count++] =
        (vxs_heightmap){(uint16_t[4]){0}, .columns = 2, .rows = 2, .spacing = {8, 8}};
    shapes_box(&level.parts[PART_GROUND], 1, 0, 1, 1.5, 2, 1.5);
    shapes_sheet(&level.parts[PART_WATER], 0, 0, 8, 8, 1);
    stage_edit(&level, VXS_HAND_ADD, (vxs_point){6, 0, 6}, (vxs_point){7, 1, 7});
    stage_edit(&level, VXS_HAND_ADD, (vxs_point){1, 2, 1}, (vxs_point){2, 3, 2});
    const vxs_span span = {-32, 3, .layer = VXS_LAYER_GROUND};
    vxs_origin origins[4];
    uint32_t count;
    assert_ok(
        vxs_scene_find_origins(stage_scene(&level), NULL, (vxs_point){1.2, 0, 1.2}, &span, origins, 4, &count, NULL));
    assert_int_equal(count, 3);
    assert_true(origins[0].kind == VXS_ORIGIN_MESH && origins[0].index == PART_GROUND && origins[0].top == 2);
    assert_true(origins[1].kind == VXS_ORIGIN_HEIGHTMAP && origins[1].top == 0);
    assert_true(origins[2].kind == VXS_ORIGIN_EDIT && origins[2].index == 1);
    stage_release(&level);
}

static void assert_refused(stage level, vxs_status status, const char *words) {
    vxs_world *world;
    vxs_error error;
    assert_int_equal(vxs_scene_bake(stage_scene(&level), NULL, &world, &error), status);
    assert_that(!world && strstr(error.message, words), "\"%s\" lacks \"%s\"\n", error.message, words);
}

TEST(bad_parts_are_named) {
    const uint16_t samples[4] = {0};
    stage level = stage_create();
    stage_edit(&level, VXS_HAND_ADD, (vxs_point){1, 0, 0}, (vxs_point){0, 1, 1})->name = "plank";
    assert_refused(level, VXS_INVALID, "plank");
    level.edits[0].min.x = NAN;
    assert_refused(level, VXS_INVALID, "not a number");
    level.edits[0] = (vxs_hand_edit){.min = {-1e5, 0, -1e5}, .max = {1e5, 1, 1e5}};
    assert_refused(level, VXS_TOO_LARGE, "larger cell");
    level = stage_create();
    level.heightmaps[level.scene.heightmap_count++] = (vxs_heightmap){samples, "hills", 2, 2, .spacing = {1, 0}};
    assert_refused(level, VXS_INVALID, "spacing");
    level.heightmaps[0].spacing[1] = 1;
    level.heightmaps[0].heights[1] = INFINITY;
    assert_refused(level, VXS_INVALID, "hills");
    level = stage_create();
    stage_point(&level, "gate", 0, NAN, 0);
    assert_refused(level, VXS_INVALID, "gate");
    level = stage_create();
    level.zones[level.scene.zone_count++] =
        (vxs_zone_def){{.name = "inn"}, (double[]){0, 0, 1, NAN, 1, 1}, .corner_count = 3};
    assert_refused(level, VXS_INVALID, "inn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_of_plain_meshes_is_what_a_plain_bake_gives),
        cmocka_unit_test(water_reaches_down_to_the_highest_ground_under_it_and_ground_wins),
        cmocka_unit_test(what_is_solid_below_reaches_the_base),
        cmocka_unit_test(a_heightmap_bakes_as_its_triangles_do),
        cmocka_unit_test(boxes_are_added_and_carved_in_order_and_rounded_outward),
        cmocka_unit_test(raising_and_repainting_take_the_tops_in_their_box),
        cmocka_unit_test(a_span_names_the_meshes_heightmaps_and_edits_that_made_it),
        cmocka_unit_test(bad_parts_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
