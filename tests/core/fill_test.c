// Filling, against a flood of voxels.
#include "support/check.h"
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 84, HALF = SIDE / 2, TALL = 14, VOXELS = SIDE * SIDE * TALL }; // Of 0.5 m, from (-21, -1, -21) m.
enum { AIR, GROUND, OPEN };

static int voxel_at(int x, int y, int z) {
    return (z * SIDE + x) * TALL + y;
}

static uint8_t *read_voxels(const vxs_world *world) {
    uint8_t *voxels = calloc(VOXELS, 1);
    vxs_query *query;
    assert_that(voxels, "no memory");
    assert_ok(vxs_query_create(world, &query, NULL));
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++) {
            const column spans = column_at(query, (x - HALF + 0.5) / 2, (z - HALF + 0.5) / 2);
            for (int y = 0; y < TALL; y++)
                voxels[voxel_at(x, y, z)] = layer_in(&spans, y * 0.5 - 0.75) == VXS_LAYER_GROUND;
        }
    vxs_query_destroy(query);
    return voxels;
}

/// Marks the air that is joined to a voxel.
static void flood(uint8_t *voxels, int start) {
    static int queue[VOXELS];
    int count = 0;
    voxels[queue[count++] = start] = OPEN;
    while (count) {
        const int at = queue[--count], x = at / TALL % SIDE, y = at % TALL, z = at / TALL / SIDE;
        const int near[6][3] = {{x - 1, y, z}, {x + 1, y, z}, {x, y - 1, z},
                                {x, y + 1, z}, {x, y, z - 1}, {x, y, z + 1}};
        for (const int(*next)[3] = near; next < near + 6; next++)
            if ((unsigned)(*next)[0] < SIDE && (unsigned)(*next)[1] < TALL && (unsigned)(*next)[2] < SIDE &&
                voxels[voxel_at((*next)[0], (*next)[1], (*next)[2])] == AIR)
                voxels[queue[count++] = voxel_at((*next)[0], (*next)[1], (*next)[2])] = OPEN;
    }
}

static void add_random_box(shapes *part, rng *random, int32_t longest) {
    const double x = random_int(random, -40, 38) / 2.0, y = random_int(random, 0, 6) / 2.0,
                 z = random_int(random, -40, 38) / 2.0;
    const double width = random_int(random, 1, longest) / 2.0, height = random_int(random, 1, 4) / 2.0,
                 depth = random_int(random, 1, longest) / 2.0;
    shapes_box(part, x, y, z, fmin(x + width, 20), y + height, fmin(z + depth, 20));
}

TEST(just_the_air_that_is_joined_to_no_spawn_and_not_to_the_outside_is_filled) {
    rng random = {1};
    int spared = 0;
    for (int round = 0; round < 12; round++) {
        stage level = stage_create();
        level.options.height_step = 0.5;
        for (int box = 0; box < 40; box++)
            add_random_box(&level.parts[box % 8 ? PART_GROUND : PART_AIR_WALL], &random, box % 3 ? 16 : 70);
        for (int hole = 0; hole < 6; hole++) {
            const vxs_point at = {random_int(&random, -19, 18), random_int(&random, 0, 4),
                                  random_int(&random, -19, 18)};
            stage_edit(&level, VXS_HAND_CARVE, at, (vxs_point){at.x + 1, at.y + 1, at.z + 1});
        }
        vxs_world *raw = stage_bake(&level);
        uint8_t *want = read_voxels(raw);
        flood(want, 0);
        stage_spawn(&level, 0, 9, 0);
        for (int attempt = 0; attempt < 30; attempt++) {
            const int x = random_int(&random, 0, SIDE - 1), y = random_int(&random, 2, 9),
                      z = random_int(&random, 0, SIDE - 1);
            if (want[voxel_at(x, y, z)] != AIR)
                continue;
            level.links[level.scene.link_count++] =
                (vxs_link){"hatch", {0, 9, 0}, {(x - HALF + 0.5) / 2, y * 0.5 - 1, (z - HALF + 0.5) / 2}, false};
            flood(want, voxel_at(x, y, z));
            spared++;
        }
        vxs_baker *baker;
        vxs_world *filled;
        assert_ok(vxs_baker_create(NULL, NULL, &baker, NULL));
        const vxs_bake_report report = stage_run(&level, baker);
        assert_ok(vxs_baker_make_world(baker, NULL, &filled, NULL));
        uint8_t *got = read_voxels(filled);
        double volume = 0;
        uint32_t hollows = 0;
        for (int at = 0; at < VOXELS; at++) {
            assert_that(got[at] == (want[at] != OPEN), "round %d, voxel %d\n", round, at);
            volume += want[at] == AIR ? 0.125 : 0;
        }
        for (int at = 0; at < VOXELS; at++)
            if (want[at] == AIR && ++hollows)
                flood(want, at);
        assert_true(hollows > 0);
        assert_int_equal(count_notes(&report, VXS_NOTE_FILLED, NULL), hollows);
        for (uint32_t index = 0; index < report.note_count; index++)
            volume -= report.notes[index].kind == VXS_NOTE_FILLED ? report.notes[index].amount : 0;
        assert_near(volume, 0, 1e-9);
        free(got);
        free(want);
        vxs_world_destroy(filled);
        vxs_world_destroy(raw);
        vxs_baker_destroy(baker);
        stage_release(&level);
    }
    assert_true(spared > 3);
}

TEST(a_spawn_keeps_its_room_and_one_inside_a_solid_is_an_error_with_its_place) {
    stage level = stage_create();
    shapes_box(&level.parts[PART_GROUND], -20, 0, 0, 20, 4, 4);
    shapes_box(&level.parts[PART_GROUND], -20, 0, 8, 20, 4, 12);
    stage_spawn(&level, 18, 0.01, 2);
    vxs_world *world = stage_bake(&level);
    assert_column(world, -18, 2, "0..0.01 earth, 3.99..4 earth");
    assert_column(world, -18, 10, "0..4 earth");
    vxs_world_destroy(world);
    level.scene.fill = VXS_FILL_NOTHING;
    world = stage_bake(&level);
    assert_column(world, -18, 10, "0..0.01 earth, 3.99..4 earth");
    vxs_world_destroy(world);
    stage_spawn(&level, 19.75, 1.5, 9);
    vxs_error error;
    assert_int_equal(vxs_scene_bake(stage_scene(&level), NULL, &world, &error), VXS_INVALID);
    assert_that(strstr(error.message, "19.75") && strstr(error.message, "inside"), "%s\n", error.message);
    stage_release(&level);
}

/// A room 8 m square, whose west wall has a door.
static void add_room(stage *level, double x, double y, double z) {
    shapes_box(&level->parts[PART_GROUND], x, y - 0.01, z, x + 8, y + 3, z + 8);
    stage_edit(level, VXS_HAND_CARVE, (vxs_point){x, y, z + 3}, (vxs_point){x + 0.5, y + 2.5, z + 5});
}

TEST(filling_by_walking_reach_takes_the_rooms_that_only_a_flyer_enters) {
    stage level = stage_create();
    shapes_sheet(&level.parts[PART_BEDROCK], -30, -10, 30, 50, 0);
    add_room(&level, 12, 0, 0);
    add_room(&level, 12, 0.9, 12);
    add_room(&level, 12, 6, 24);
    add_room(&level, 12, 6, 36);
    level.links[level.scene.link_count++] = (vxs_link){"ladder", {10, 0, 40}, {13, 6, 40}, false};
    stage_spawn(&level, -20, 0, 0);
    vxs_world *world = stage_bake(&level);
    assert_column(world, 18, 28, "-32..0 earth, 5.99..6 earth, 8.99..9 earth");
    vxs_world_destroy(world);
    level.scene.fill = VXS_FILL_UNWALKED;
    world = stage_bake(&level);
    assert_column(world, 18, 4, "-32..0 earth, 2.99..3 earth");
    assert_column(world, 18, 16, "-32..0.9 earth, 3.89..3.9 earth");
    assert_column(world, 18, 28, "-32..0 earth, 5.99..9 earth");
    assert_column(world, 18, 40, "-32..0 earth, 5.99..6 earth, 8.99..9 earth");
    vxs_world_destroy(world);
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.jump_height = 0;
    level.scene.abilities = &can;
    world = stage_bake(&level);
    assert_column(world, 18, 16, "-32..3.9 earth");
    vxs_world_destroy(world);
    stage_release(&level);
}

static vxs_move walk(const vxs_world *world, vxs_point from, vxs_point to) {
    vxs_query *query;
    vxs_move move;
    assert_ok(vxs_query_create(world, &query, NULL));
    assert_ok(vxs_move_check(query, NULL, from, to, &move));
    vxs_query_destroy(query);
    return move;
}

TEST(filling_by_walking_reach_changes_no_walk_from_a_spawn) {
    rng random = {2};
    for (int round = 0; round < 6; round++) {
        stage level = stage_create();
        shapes_sheet(&level.parts[PART_BEDROCK], -22, -22, 22, 22, 0);
        for (int box = 0; box < 50; box++)
            add_random_box(&level.parts[PART_GROUND], &random, 14);
        vxs_world *raw = stage_bake(&level);
        vxs_point at = {21, 0, 21};
        stage_spawn(&level, at.x, at.y, at.z);
        level.scene.fill = VXS_FILL_UNWALKED;
        vxs_world *filled = stage_bake(&level);
        assert_true(vxs_world_get_info(filled).spans < vxs_world_get_info(raw).spans);
        for (int step = 0; step < 2000; step++) {
            const vxs_point to = {at.x + random_real(&random, -9, 9), 0, at.z + random_real(&random, -9, 9)};
            const vxs_move want = walk(raw, at, to), got = walk(filled, at, to);
            assert_memory_equal(&got.point, &want.point, sizeof got.point);
            at = want.point;
        }
        vxs_world_destroy(raw);
        vxs_world_destroy(filled);
        stage_release(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(just_the_air_that_is_joined_to_no_spawn_and_not_to_the_outside_is_filled),
        cmocka_unit_test(a_spawn_keeps_its_room_and_one_inside_a_solid_is_an_error_with_its_place),
        cmocka_unit_test(filling_by_walking_reach_takes_the_rooms_that_only_a_flyer_enters),
        cmocka_unit_test(filling_by_walking_reach_changes_no_walk_from_a_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
