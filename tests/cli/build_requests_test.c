// The requests of building, with the example kit in the yard.
#include "cli/converse.h"

#define CONVERSE(rows)                                                                                                 \
    converse("voxspan query yard.vxs --catalog kit/catalog.json", rows, sizeof(rows) / sizeof *(rows))

// The ids of the first three objects.
#define FIRST "1048576"
#define SECOND "1048577"
#define THIRD "1048578"

TEST(a_piece_is_placed_moved_broken_and_removed) {
    static const exchange rows[] = {
        {"{`op`: `place`, `piece`: `window`, `at`: [0, 0, 7], `dry_run`: true}",
         "~{`id`: null, `changes`: [{`change`: `placed`}]}"},
        {"{`op`: `pieces`}", "{`pieces`: []}"},
        {"{`op`: `place`, `piece`: `window`, `at`: [-1.1, 0, 0.2], `yaw`: -90}",
         "~{`id`: " FIRST ", `at`: [-1, 0, 0.25], `yaw`: 270, `joined`: null}"},
        {"{`op`: `place`, `piece`: `barrel`, `at`: [-1, 0, 0]}",
         "~{`id`: null, `refused`: `overlap`, `with`: [" FIRST "], `at`: [-1, 0, 0], `changes`: null}"},
        {"{`op`: `place`, `piece`: `barrel`, `at`: [-1, 0, 0], `force`: true}", "~{`id`: " SECOND "}"},
        {"{`op`: `move_piece`, `id`: " SECOND ", `at`: [2.5, 0, 0]}",
         "~{`id`: null, `refused`: `overlap`, `with`: []}"},
        {"{`op`: `move_piece`, `id`: " FIRST ", `at`: [7, 0, 0]}",
         "~{`id`: " FIRST ", `yaw`: 270, `changes`: [{`change`: `moved`}]}"},
        {"{`op`: `place`, `piece`: `doorway`, `at`: [7.3, 0, 4.2], `yaw`: 262, `snap`: 1}",
         "~{`at`: [7, 0, 4], `yaw`: 270, `joined`: " FIRST "}"},
        {"{`op`: `move`, `from`: [9, 0, 0], `to`: [5, 0, 0]}", "~{`arrived`: false}"},
        {"{`op`: `break`, `id`: " FIRST "}",
         "~{`piece`: `rubble`, `changes`: [{`change`: `broke`, `id`: " FIRST "}, {`change`: `placed`}]}"},
        {"{`op`: `move`, `from`: [9, 0, 0], `to`: [5, 0, 0]}", "~{`arrived`: true}"},
        {"{`op`: `remove`, `id`: " SECOND ", `dry_run`: true}", "~{`removed`: true}"},
        {"{`op`: `piece`, `id`: " SECOND "}",
         "{`id`: " SECOND ", `piece`: `barrel`, `at`: [-1, 0, 0], `smooth`: [-1, 0, 0], `yaw`: 0, `owner`: 0}"},
        {"{`op`: `remove`, `id`: " SECOND "}",
         "~{`removed`: true, `changes`: [{`change`: `removed`, `piece`: `barrel`}]}"},
        {"{`op`: `piece`, `id`: " SECOND "}", "not live"},
        {"{`op`: `place`, `piece`: `wall`, `at`: [7, 0, 0], `instance`: 1}", "~{`id`: " FIRST "}"},
        {"{`op`: `break`, `id`: " FIRST ", `instance`: 1}",
         "~{`changes`: [{`animation`: `wall_shards.glb`}, {`piece`: `wall_shards`}]}"},
        {"{`op`: `move`, `from`: [7, 0, -3], `to`: [7, 0, 3], `instance`: 1}", "~{`arrived`: true}"},
    };
    CONVERSE(rows);
}

TEST(a_ray_aims_and_picks) {
    static const exchange rows[] = {
        {"{`op`: `aim`, `piece`: `barrel`, `from`: [7.1, 5, 7], `to`: [7.1, -1, 7], `force`: true}",
         "~{`at`: [7, 0, 7], `smooth`: [7.1, 0, 7], `placing`: {`at`: [7, 0, 7], `yaw`: 0, `force`: true}}"},
        {"{`op`: `aim`, `piece`: `barrel`, `from`: [7, 5, 7], `to`: [7, 9, 7]}",
         "{`refused`: `no_surface`, `with`: []}"},
        {"{`op`: `place`, `piece`: `foundation`, `at`: [7, 0, 0]}", "~{`id`: " FIRST "}"},
        {"{`op`: `aim`, `piece`: `wall`, `from`: [8.7, 5, 0.3], `to`: [8.7, 0, 0.3], `snap`: 1}",
         "~{`at`: [9, 0.5, 0], `yaw`: 90, `joined`: " FIRST "}"},
        {"{`op`: `aim`, `id`: " FIRST ", `from`: [7.5, 5, 0], `to`: [7.5, -1, 0]}",
         "~{`at`: [7.5, 0, 0], `changes`: [{`change`: `moved`}]}"},
        {"{`op`: `pick`, `from`: [8, 2, 1], `to`: [8, -2, 1]}",
         "~{`hit`: true, `id`: " FIRST ", `at`: [7, 0, 0], `point`: [8, 0.5, 1], `distance`: 1.5}"},
        {"{`op`: `pick`, `from`: [0, 0.2, 0], `to`: [9, 0.2, 0]}", "{`hit`: false}"},
    };
    CONVERSE(rows);
}

TEST(each_owner_has_plots_pieces_and_a_history) {
    static const exchange rows[] = {
        {"{`op`: `plot`, `owner`: 7, `min`: [4, -1, -9], `max`: [9, 9, 0]}", "{`id`: " FIRST "}"},
        {"{`op`: `plots`}",
         "~{`plots`: [{`id`: " FIRST ", `owner`: 7, `min`: [4, -1, -9], `max`: [9, 9, 0], `shape`: `box`}]}"},
        {"{`op`: `builder`, `owner`: 7, `rules`: [`owners`, `own_plot`]}", "{`owner`: 7}"},
        {"{`op`: `place`, `piece`: `chair`, `at`: [6, 0, 5]}", "~{`refused`: `plot`}"},
        {"{`op`: `place`, `piece`: `chair`, `at`: [6, 0, -5]}", "~{`id`: " SECOND ", `owner`: 7}"},
        {"{`op`: `builder`, `owner`: 8, `rules`: [`owners`]}", "{`owner`: 8}"},
        {"{`op`: `builder`, `owner`: 9, `rules`: [`gravity`]}", "\"support\""},
        {"{`op`: `remove`, `id`: " SECOND "}", "{`refused`: `owner`, `with`: [" SECOND "]}"},
        {"{`op`: `undo`}", "{`refused`: `no_history`, `with`: []}"},
        {"{`op`: `place`, `piece`: `table`, `at`: [6, 0, 5]}", "~{`owner`: 8}"},
        {"{`op`: `builder`, `owner`: 7}", "{`owner`: 7}"},
        {"{`op`: `undo`, `instance`: 1}", "~{`refused`: `no_history`}"},
        {"{`op`: `undo`}", "~{`changes`: [{`change`: `removed`, `piece`: `chair`}]}"},
        {"{`op`: `redo`}", "~{`changes`: [{`change`: `placed`, `piece`: `chair`}]}"},
        {"{`op`: `reset`}", "{`reset`: true}"},
        {"{`op`: `undo`}", "~{`refused`: `no_history`}"},
    };
    CONVERSE(rows);
}

TEST(pieces_need_support_and_leave_a_way_open) {
    static const exchange rows[] = {
        {"{`op`: `builder`, `rules`: [`support`], `keep_open`: [[[0, 0, 0], [6, 0, 0]]], `agent`: {`radius`: 0.75}}",
         "{`owner`: 0}"},
        {"{`op`: `place`, `piece`: `table`, `at`: [-2, 1, 7]}", "~{`refused`: `unsupported`}"},
        {"{`op`: `place`, `piece`: `table`, `at`: [-2, 0, 7]}", "~{`id`: " FIRST "}"},
        {"{`op`: `place`, `piece`: `chair`, `at`: [-2, 0.78, 7]}", "~{`id`: " SECOND "}"},
        {"{`op`: `place`, `piece`: `wall`, `at`: [3, 0, 8], `yaw`: 90}", "~{`refused`: `seals`}"},
        {"{`op`: `builder`, `keep_open`: [[[0, 0, 0], [6, 0, 0]]]}", "{`owner`: 0}"},
        {"{`op`: `place`, `piece`: `wall`, `at`: [3, 0, 8], `yaw`: 90}", "~{`id`: " THIRD "}"},
        {"{`op`: `remove`, `id`: " FIRST "}",
         "~{`changes`: [{`change`: `removed`}, {`change`: `fell`, `id`: " SECOND "}]}"},
    };
    CONVERSE(rows);
}

TEST(pieces_are_listed_in_pages_captured_and_placed_as_one) {
    static const exchange rows[] = {
        {"{`op`: `place`, `piece`: `table`, `at`: [6, 0, 6]}", "~{`id`: " FIRST "}"},
        {"{`op`: `add`, `min`: [-9, 0, -9], `max`: [-8, 1, -8]}", "{`id`: " SECOND "}"},
        {"{`op`: `place`, `piece`: `chair`, `at`: [7, 0, 6], `yaw`: 270}", "~{`id`: " THIRD "}"},
        {"{`op`: `pieces`, `count`: 1}", "~{`pieces`: [{`piece`: `table`}], `next`: " FIRST "}"},
        {"{`op`: `pieces`, `count`: 1, `after`: " FIRST "}", "~{`pieces`: [{`piece`: `chair`}], `next`: null}"},
        {"{`op`: `catalog`, `count`: 1, `after`: 1}", "~{`pieces`: [{`name`: `steps`, `max`: [1, 0.5, 1], `sockets`: "
                                                      "[{`type`: `edge`, `side`: `plug`}]}], `next`: 2}"},
        {"{`op`: `catalog`, `after`: 99}", "~{`pieces`: [], `next`: null}"},
        {"{`op`: `capture`, `ids`: [" FIRST ", " THIRD "], `at`: [6, 0, 6]}",
         "{`parts`: [{`piece`: `table`, `at`: [0, 0, 0], `yaw`: 0}, {`piece`: `chair`, `at`: [1, 0, 0], `yaw`: 270}]}"},
        {"{`op`: `place_blueprint`, `at`: [6, 0, 0], `yaw`: 90, `parts`: [{`piece`: `table`, `at`: [0, 0, 0]}, "
         "{`piece`: `chair`, `at`: [1, 0, 0], `yaw`: 270}]}",
         "~{`changes`: [{`piece`: `table`, `at`: [6, 0, 0], `yaw`: 90}, {`piece`: `chair`, `at`: [6, 0, -1], `yaw`: "
         "0}]}"},
        {"{`op`: `place_blueprint`, `at`: [6, 0, 6], `parts`: [{`piece`: `barrel`, `at`: [0, 0, 0]}]}",
         "~{`refused`: `overlap`, `with`: [" FIRST "]}"},
        {"{`op`: `break`, `id`: " SECOND "}", "no piece's"},
        {"{`op`: `change`, `id`: " FIRST ", `yaw`: 10}", "move_piece"},
        {"{`op`: `remove`, `id`: " SECOND ", `dry_run`: true}", "{`removed`: true}"},
        {"{`op`: `remove`, `id`: " SECOND "}", "{`removed`: true}"},
    };
    CONVERSE(rows);
}

TEST(a_bad_request_is_told_its_fault) {
    static const exchange rows[] = {
        {"{`op`: `place`, `at`: [0, 0, 0]}", "'piece' is missing"},
        {"{`op`: `place`, `piece`: `moat`, `at`: [0, 0, 0]}", "no piece \"moat\""},
        {"{`op`: `place`, `piece`: `wall`, `at`: [0, 0, 0], `snap`: true}", "'snap' must be a number"},
        {"{`op`: `place`, `piece`: `wall`, `at`: [0, 0, 0], `snap`: -1}", "snap must be"},
        {"{`op`: `aim`, `from`: [0, 1, 0], `to`: [0, 0, 0]}", "either 'piece'"},
        {"{`op`: `pick`, `from`: [0, 1, 0], `to`: [9000, 0, 0]}", "cells"},
        {"{`op`: `pieces`, `count`: 0}", "1 or more"},
        {"{`op`: `capture`, `at`: [0, 0, 0]}", "'ids' must list"},
        {"{`op`: `capture`, `ids`: [1.5], `at`: [0, 0, 0]}", "ids[0]"},
        {"{`op`: `capture`, `ids`: [5], `at`: [0, 0, 0], `instance`: 3}", "not live"},
        {"{`op`: `place_blueprint`, `at`: [0, 0, 0], `parts`: {}}", "'parts' must list"},
        {"{`op`: `place_blueprint`, `at`: [0, 0, 0], `parts`: [{`piece`: `bed`, `at`: [0, 0, 0]}, 4]}",
         "parts[1]: a part must be"},
        {"{`op`: `place_blueprint`, `at`: [0, 0, 0], `parts`: [{`type`: `bed`}]}", "does not take 'type'"},
        {"{`op`: `builder`, `keep_open`: [[0, 0, 0], [1, 0, 0]]}", "pairs of points"},
        {"{`op`: `builder`, `keep_open`: [[[0, 0, 0], [1, 0, 0]]], `agent`: {`height`: -1}}", "height"},
        {"{`op`: `plot`, `min`: [0, 0, 0], `max`: [1, 1, 1]}", "'owner' is missing"},
        {"{`op`: `place`, `piece`: `chair`, `at`: [0, 0, 0]}", "~{`id`: " FIRST "}"},
    };
    CONVERSE(rows);
    converse("voxspan query yard.vxs", &(exchange){"{`op`: `place`, `piece`: `wall`, `at`: [0, 0, 0]}", "--catalog"},
             1);
    assert_contains(run(1, "voxspan query yard.vxs --catalog gone.json").err, "gone.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_is_placed_moved_broken_and_removed),
        cmocka_unit_test(a_ray_aims_and_picks),
        cmocka_unit_test(each_owner_has_plots_pieces_and_a_history),
        cmocka_unit_test(pieces_need_support_and_leave_a_way_open),
        cmocka_unit_test(pieces_are_listed_in_pages_captured_and_placed_as_one),
        cmocka_unit_test(a_bad_request_is_told_its_fault),
    };
    return cmocka_run_group_tests(tests, scratch_enter_with_kit, scratch_leave);
}
