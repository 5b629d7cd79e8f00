// What a bake warns of, and what it keeps quiet about.
#include "support/check.h"
#include "support/stage.h"

static stage make_yard(void) {
    stage level = stage_create();
    shapes_box(&level.parts[PART_GROUND], -20, -1, -20, 20, 0, 20);
    return level;
}

/// Releases the stage.
static uint32_t find_notes(stage *level, vxs_note_kind kind, vxs_note *first) {
    vxs_baker *baker;
    assert_ok(vxs_baker_create(NULL, NULL, &baker, NULL));
    const vxs_bake_report report = stage_run(level, baker);
    const uint32_t count = count_notes(&report, kind, first);
    assert_int_equal(report.note_count, count);
    vxs_baker_destroy(baker);
    stage_release(level);
    return count;
}

/// A wall across the yard, with a door from `start` on.
static stage make_door(double start, double width, bool along_x) {
    stage level = make_yard();
    const double parts[3][3] = {{-20, start, 0}, {start + width, 20, 0}, {start, start + width, 2.2}};
    for (const double(*part)[3] = parts; part < parts + 3; part++)
        if (along_x)
            shapes_box(&level.parts[PART_GROUND], (*part)[0], (*part)[2], 3.1, (*part)[1], 3, 3.4);
        else
            shapes_box(&level.parts[PART_GROUND], 3.1, (*part)[2], (*part)[0], 3.4, 3, (*part)[1]);
    return level;
}

static bool can_pass(stage *level, double start, bool along_x) {
    vxs_world *world = stage_bake(level);
    vxs_query *query;
    bool passes = false;
    assert_ok(vxs_query_create(world, &query, NULL));
    for (int lane = 0; lane < 5; lane++) {
        const double across = floor(2 * start) / 2 + 0.25 + 0.5 * lane;
        vxs_move move;
        assert_ok(vxs_move_check(query, NULL, along_x ? (vxs_point){across, 0, 1} : (vxs_point){1, 0, across},
                                 along_x ? (vxs_point){across, 0, 6} : (vxs_point){6, 0, across}, &move));
        passes |= move.arrived;
    }
    vxs_query_destroy(query);
    vxs_world_destroy(world);
    return passes;
}

TEST(a_door_is_reported_just_if_the_agent_fits_it_and_the_cells_close_it) {
    rng random = {1};
    int closed = 0;
    for (int round = 0; round < 60; round++) {
        // Some lie on the border between two regions.
        const double start = round % 3 ? random_real(&random, -10, 10) : random_real(&random, -0.9, 0);
        const double width = round % 5 ? random_real(&random, 0.6, 1.1) : random_real(&random, 0.1, 0.45);
        const bool along_x = round % 2;
        stage level = make_door(start, width, along_x);
        const bool expected = width > 0.5 && !can_pass(&level, start, along_x);
        vxs_note note;
        assert_that(find_notes(&level, VXS_NOTE_CLOSED_OPENING, &note) == expected, "%g wide at %g\n", width, start);
        if (!expected)
            continue;
        closed++;
        assert_near(note.amount, width, 0.13);
        assert_near(along_x ? note.at.x : note.at.z, start + width / 2, 0.3);
        assert_near(along_x ? note.at.z : note.at.x, 3.25, 0.75);
    }
    assert_true(closed > 5);
}

TEST(no_door_is_reported_if_the_scene_asks_for_no_warnings) {
    stage level = make_door(0.1, 0.8, true);
    assert_int_equal(find_notes(&level, VXS_NOTE_CLOSED_OPENING, NULL), 1);
    level = make_door(0.1, 0.8, true);
    level.scene.uninspected = 1;
    assert_int_equal(find_notes(&level, VXS_NOTE_CLOSED_OPENING, NULL), 0);
}

/// It crosses the border between two regions.
static stage make_stairs(double tread, double rise) {
    stage level = make_yard();
    for (int step = 0; step < 8; step++)
        shapes_box(&level.parts[PART_GROUND], -1 + step * tread, 0, 4, 8, (step + 1) * rise, 6);
    return level;
}

TEST(stairs_are_reported_if_they_rise_more_in_a_cell_than_the_agent_climbs) {
    vxs_note note;
    stage level = make_stairs(0.5, 0.6);
    assert_int_equal(find_notes(&level, VXS_NOTE_STEEP_STAIRS, &note), 1);
    assert_near(note.amount, 0.6, 1e-9);
    assert_true(note.at.x > -2 && note.at.x < 3.5 && note.at.z > 4 && note.at.z < 6);
    level = make_stairs(0.25, 0.3); // Two treads fall into each cell.
    assert_int_equal(find_notes(&level, VXS_NOTE_STEEP_STAIRS, &note), 1);
    assert_near(note.amount, 0.6, 1e-9);
    level = make_stairs(0.5, 0.5);
    assert_int_equal(find_notes(&level, VXS_NOTE_STEEP_STAIRS, NULL), 0);

    vxs_agent giant = VXS_AGENT_DEFAULT;
    giant.climb = 0.7;
    level = make_stairs(0.5, 0.6);
    level.scene.agent = &giant;
    assert_int_equal(find_notes(&level, VXS_NOTE_STEEP_STAIRS, NULL), 0);
}

TEST(cliffs_and_terraces_are_no_stairs) {
    stage level = make_stairs(1, 0.8);
    shapes_wedge(&level.parts[PART_GROUND], -10, 0, -10, -6, 0, 8, -6);
    assert_int_equal(find_notes(&level, VXS_NOTE_STEEP_STAIRS, NULL), 0);
}

TEST(an_edit_of_any_kind_is_reported_once_it_touches_nothing) {
    for (vxs_hand_op op = VXS_HAND_ADD; op <= VXS_HAND_REPAINT; op++)
        for (uint32_t gone = 0; gone < 2; gone++) {
            stage level = make_yard();
            stage_edit(&level, VXS_HAND_ADD, (vxs_point){9, 0, 9}, (vxs_point){10, 1, 10});
            if (!gone)
                shapes_box(&level.parts[PART_GROUND], -3, 0, -3, -0.5, 5, -0.5);
            stage_edit(&level, op, (vxs_point){-1, 4, -1}, (vxs_point){1, 6, 1})->amount = 0.2;
            vxs_note note;
            assert_int_equal(find_notes(&level, VXS_NOTE_STALE_EDIT, &note), gone);
            assert_true(!gone || (note.index == 1 && note.min.y == 4 && note.max.x == 1));
        }
}

TEST(an_end_of_a_link_with_no_ground_is_reported) {
    stage level = make_yard();
    level.links[level.scene.link_count++] = (vxs_link){"portal", {1, 0, 1}, {-18, 1, 18}, true};
    level.links[level.scene.link_count++] = (vxs_link){"ladder", {1, 0, 1}, {2, 6, 1}, true};
    vxs_note note;
    assert_int_equal(find_notes(&level, VXS_NOTE_LOOSE_LINK, &note), 1);
    assert_true(note.index == 1 && note.at.x == 2 && note.at.y == 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_is_reported_just_if_the_agent_fits_it_and_the_cells_close_it),
        cmocka_unit_test(no_door_is_reported_if_the_scene_asks_for_no_warnings),
        cmocka_unit_test(stairs_are_reported_if_they_rise_more_in_a_cell_than_the_agent_climbs),
        cmocka_unit_test(cliffs_and_terraces_are_no_stairs),
        cmocka_unit_test(an_edit_of_any_kind_is_reported_once_it_touches_nothing),
        cmocka_unit_test(an_end_of_a_link_with_no_ground_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
