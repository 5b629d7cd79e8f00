// Undoing, when more than the builder has changed the instance.
#include "support/yard.h"

#include <string.h>

static uint32_t undo(yard *site) {
    return yard_verdict(site, vxs_builder_undo(site->builder, 0, &site->outcome, NULL));
}

static uint32_t redo(yard *site) {
    return yard_verdict(site, vxs_builder_redo(site->builder, 0, &site->outcome, NULL));
}

/// The same place, with a builder of its own.
static yard join_yard(const yard *site) {
    yard other = {.instance = site->instance};
    assert_ok(vxs_builder_create(site->instance, NULL, &other.builder, NULL));
    return other;
}

static bool is_off(const yard *site, vxs_object id) {
    vxs_object_def def = {.size = sizeof def};
    assert_true(vxs_object_get(site->instance, id, &def));
    return def.off;
}

TEST(a_piece_comes_back_under_what_lay_over_it_but_not_under_what_came_since) {
    for (int was_covered = 0; was_covered < 2; was_covered++) {
        for (int is_box = 0; is_box < 2; is_box++) {
            yard site = yard_open(NULL, 0, NULL), other = join_yard(&site);
            const vxs_object wall = yard_put(&site, "wall", (vxs_placing){.at = {0, 0, 0}});
            vxs_object cover;
            if (!was_covered)
                assert_ok(vxs_piece_remove(site.builder, wall, 0, NULL, NULL));
            yard_put(&other, "crate", (vxs_placing){.at = {0, 0, 0.5}});
            const vxs_object_def box = {sizeof box, .min = {0, 0, 0}, .max = {1, 1, 1}};
            if (is_box)
                assert_ok(vxs_object_add(site.instance, &box, &cover, NULL));
            else
                cover = yard_put(&other, "crate", (vxs_placing){.flags = VXS_BUILD_FORCE, .at = {0, 0, 0}});
            if (was_covered)
                assert_ok(vxs_piece_remove(site.builder, wall, 0, NULL, NULL));
            assert_int_equal(undo(&site), was_covered ? VXS_REFUSAL_NONE : VXS_REFUSAL_OVERLAP);
            assert_true(was_covered ? !redo(&site) && !undo(&site) : is_same_id(site.outcome.with[0], cover));
            vxs_builder_destroy(other.builder);
            yard_close(&site);
        }
    }
}

TEST(a_piece_that_came_back_under_another_is_not_forced_from_then_on) {
    yard site = yard_open(NULL, 0, NULL), other = join_yard(&site);
    vxs_object wall = yard_put(&site, "wall", (vxs_placing){.at = {0, 0, 0}});
    yard_put(&other, "crate", (vxs_placing){.flags = VXS_BUILD_FORCE, .at = {0, 0, 0}});
    assert_true(!vxs_piece_remove(site.builder, wall, 0, NULL, NULL) && !undo(&site) && !redo(&site));
    yard_put(&other, "crate", (vxs_placing){.at = {-2, 0, 0}});
    assert_int_equal(undo(&site), VXS_REFUSAL_OVERLAP);
    vxs_builder_destroy(other.builder);
    yard_close(&site);
}

TEST(a_piece_that_is_off_comes_back_off_and_so_is_its_broken_form) {
    yard site = yard_open(NULL, VXS_RULE_SUPPORT, NULL);
    vxs_object wall = yard_put(&site, "wall", (vxs_placing){.at = {0, 0, 0}});
    assert_ok(vxs_object_switch(site.instance, wall, false, NULL));
    assert_true(!vxs_piece_remove(site.builder, wall, 0, NULL, NULL) && !undo(&site));
    wall = site.outcome.changes[0].piece.id;
    assert_true(is_off(&site, wall));
    assert_ok(vxs_piece_break(site.builder, wall, 0, &site.outcome, NULL));
    assert_true(is_off(&site, site.outcome.piece.id) && !undo(&site) && !redo(&site) && yard_hash(&site) == 0);
    yard_close(&site);
}

TEST(a_step_whose_type_has_left_the_catalog_does_not_block_those_before_it) {
    yard site = yard_open(NULL, 0, NULL);
    yard_put(&site, "crate", (vxs_placing){.at = {0, 0, 9}});
    const vxs_object beam = yard_put(&site, "beam", (vxs_placing){.at = {0, 0, 0}});
    assert_ok(vxs_piece_remove(site.builder, beam, 0, NULL, NULL));
    vxs_catalog_destroy(site.catalog);
    assert_ok(yard_catalog(site.world, "beam", NULL, &site.catalog) ||
              vxs_instance_set_catalog(site.instance, site.catalog, NULL));
    assert_int_equal(vxs_builder_undo(site.builder, 4, NULL, NULL), VXS_INVALID);
    assert_int_equal(undo(&site), VXS_REFUSAL_STALE);
    assert_int_equal(undo(&site), VXS_REFUSAL_STALE);
    assert_true(!undo(&site) && yard_hash(&site) == 0);
    yard_close(&site);
}

TEST(the_name_of_a_type_outlasts_the_next_call_and_the_piece) {
    yard site = yard_open(NULL, 0, NULL);
    const vxs_object id = yard_put(&site, "wall", (vxs_placing){.at = {0, 0, 0}});
    yard_try(&site, "crate", (vxs_placing){.flags = VXS_BUILD_DRY_RUN, .at = {0, 0, 9}});
    const vxs_piece ghost = site.outcome.piece;
    vxs_pick pick;
    assert_ok(vxs_piece_pick(site.builder, (vxs_point){0, 1, -2}, (vxs_point){0, 1, 2}, &pick, NULL) ||
              vxs_object_remove(site.instance, id, NULL));
    assert_true(!strcmp(ghost.type, "crate") && !strcmp(pick.piece.type, "wall"));
    yard_close(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_comes_back_under_what_lay_over_it_but_not_under_what_came_since),
        cmocka_unit_test(a_piece_that_came_back_under_another_is_not_forced_from_then_on),
        cmocka_unit_test(a_piece_that_is_off_comes_back_off_and_so_is_its_broken_form),
        cmocka_unit_test(a_step_whose_type_has_left_the_catalog_does_not_block_those_before_it),
        cmocka_unit_test(the_name_of_a_type_outlasts_the_next_call_and_the_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
