// How boxes merge, what is refused, and the colours of materials.
#include "support/boxes.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/routes.h"

#include <string.h>

static bool has_corners(const vxs_box *box, vxs_point min, vxs_point max) {
    return box->min.x == min.x && box->min.y == min.y && box->min.z == min.z && box->max.x == max.x &&
           box->max.y == max.y && box->max.z == max.z;
}

/// 50 m by 20, across four regions, with a wall that cuts off the last 14.5 m.
static void open_yard(pathing *made) {
    model plain = flat_model(100, 40);
    model_add_box(&plain, 70, 0, 0, 71, 300, 40);
    pathing_open(made, plain, (vxs_agent)VXS_AGENT_DEFAULT, NULL);
}

TEST(level_ground_is_one_box_and_areas_go_by_size) {
    pathing made;
    open_yard(&made);
    vxs_box_options options = boxes_within(60, VXS_BOX_AREA);
    options.search = made.search;
    const box_list boxes = boxes_of(made.query, options);
    assert_that(boxes.count == 3, "%zu boxes\n", boxes.count);
    assert_true(has_corners(&boxes.items[0], (vxs_point){0, -0.1, 0}, (vxs_point){35, 0, 20}));
    assert_true(has_corners(&boxes.items[1], (vxs_point){35, -0.1, 0}, (vxs_point){35.5, 3, 20}));
    assert_true(boxes.items[0].area == 1 && boxes.items[1].area == 3 && boxes.items[2].area == 2);
    assert_memory_equal(boxes.items[1].bare, ((double[]){0, 3, 0, 3, -0.1, 3, -0.1, 3}), sizeof boxes.items->bare);
    free(boxes.items);
    pathing_close(&made);
}

TEST(a_gate_is_a_box_while_it_is_shut_to_the_query) {
    pathing made;
    open_yard(&made);
    vxs_instance *instance = pathing_open_instance(&made);
    const vxs_point min = {10, 0, 0}, max = {20, 2, 20};
    assert_ok(vxs_gate_set(instance, add_box(instance, VXS_ROLE_GATE, min, max), 2, NULL));
    for (uint32_t factions = 1; factions <= 2; factions++) {
        vxs_query_set_factions(made.query, factions);
        const box_list boxes = boxes_of(made.query, boxes_within(60, 0));
        uint32_t gates = 0;
        for (size_t index = 0; index < boxes.count; index++)
            gates += boxes.items[index].flags == VXS_BOX_GATE && has_corners(&boxes.items[index], min, max);
        assert_int_equal(gates, factions == 1);
        assert_int_equal(boxes.count, 3 + gates);
        free(boxes.items);
    }
    vxs_instance_destroy(instance);
    pathing_close(&made);
}

static bool refuse(void *calls, const vxs_box *boxes, uint32_t count) {
    (void)boxes, (void)count;
    ++*(int *)calls;
    return false;
}

static void assert_refused(vxs_query *query, vxs_box_options options, vxs_status status, const char *words) {
    vxs_error error;
    int calls = 0;
    assert_int_equal(vxs_boxes_find(query, &options, refuse, &calls, &error), status);
    assert_that(strstr(error.message, words) && calls == (status == VXS_CANCELLED), "%s\n", error.message);
}

TEST(bad_options_are_named) {
    pathing made;
    rng random = {1};
    pathing_open(&made, model_random(&random, 64), (vxs_agent)VXS_AGENT_DEFAULT, NULL);
    const uint32_t size = sizeof(vxs_box_options);
    assert_refused(made.query, (vxs_box_options){0}, VXS_INVALID, "size");
    assert_refused(made.query, boxes_within(1, 32), VXS_INVALID, "keys");
    assert_refused(made.query, (vxs_box_options){size, .layers = 8}, VXS_INVALID, "layers");
    assert_refused(made.query, (vxs_box_options){size, .stride = 3}, VXS_INVALID, "stride");
    assert_refused(made.query, (vxs_box_options){size, .stride = 64}, VXS_INVALID, "stride");
    assert_refused(made.query, boxes_within(NAN, 0), VXS_INVALID, "min");
    assert_refused(made.query, boxes_within(-1, 0), VXS_INVALID, "min");
    assert_refused(made.query, boxes_within(256.5, 0), VXS_TOO_LARGE, "1026 by 1026");
    assert_refused(made.query, boxes_within(INFINITY, 0), VXS_TOO_LARGE, "stride");
    assert_refused(made.query, (vxs_box_options){size, VXS_BOX_CAUSE, .agent = &(vxs_agent){.size = sizeof(vxs_agent)}},
                   VXS_INVALID, "height");
    assert_refused(made.query, boxes_within(1, VXS_BOX_AREA), VXS_INVALID, "search");
    assert_refused(made.query, boxes_within(256, 0), VXS_CANCELLED, "cancel");
    vxs_instance *instance = pathing_open_instance(&made);
    add_box(instance, VXS_ROLE_SOLID, (vxs_point){0, 20, 0}, (vxs_point){1, 21, 1});
    vxs_search_use_world(made.search);
    assert_refused(made.query, (vxs_box_options){size, VXS_BOX_AREA, .search = made.search}, VXS_INVALID, "the same");
    assert_int_equal(boxes_of(made.query, (vxs_box_options){size, .min = {1e300, 0, 0}, .max = {INFINITY, 1, 1}}).count,
                     0);
    vxs_instance_destroy(instance);
    pathing_close(&made);
}

TEST(any_allocation_may_fail_and_areas_are_found_once) {
    rng random = {2};
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    pathing made = {.plain = model_random(&random, 40)};
    made.world = model_world(&made.plain, 32, &runtime);
    assert_ok(vxs_graph_build(made.world, NULL, &runtime, &made.graph, NULL));
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    assert_ok(vxs_search_create(made.graph, &made.search, NULL));
    vxs_box_options options = boxes_within(12, VXS_BOX_AREA | VXS_BOX_CAUSE);
    options.agent = &(vxs_agent){sizeof(vxs_agent), 0, 2, 1.8, 0.5, 45, 0.5};
    options.search = made.search;
    const long before = heap.calls;
    const box_list want = boxes_of(made.query, options);
    const long cold = heap.calls - before;
    free(boxes_of(made.query, options).items);
    assert_true(heap.calls - before - cold <= cold - 4);
    for (long failing = 1; failing <= cold; failing++) {
        box_list part = {0};
        assert_ok(vxs_search_create(made.graph, &options.search, NULL));
        heap.failing_call = heap.calls + failing;
        assert_int_equal(vxs_boxes_find(made.query, &options, box_list_append, &part, NULL), VXS_NO_MEMORY);
        const box_list got = boxes_of(made.query, options);
        assert_int_equal(got.count, want.count);
        assert_memory_equal(got.items, want.items, want.count * sizeof *want.items);
        free(got.items);
        free(part.items);
        vxs_search_destroy(options.search);
    }
    free(want.items);
    pathing_close(&made);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(a_name_gets_the_colour_of_its_words) {
    const uint32_t grass = vxs_material_get_colour("Grass_02"), leaves = vxs_material_get_colour("leaves");
    assert_true((grass >> 8 & 255) > grass >> 16 && (grass >> 8 & 255) > (grass & 255));
    assert_int_equal(vxs_material_get_colour("oakTree"), leaves);
    assert_int_equal(vxs_material_get_colour("OAK_TREES"), leaves);
    assert_int_equal(vxs_material_get_colour("street"), vxs_material_get_colour("road"));
    assert_int_not_equal(vxs_material_get_colour("street"), leaves);
    assert_int_not_equal(vxs_material_get_colour("\xE7\x9F\xB3"), vxs_material_get_colour("\xE6\x9C\xA8"));
    for (char name[] = "m?"; name[1] < 'z'; name[1]++)
        for (uint32_t colour = vxs_material_get_colour(name), channel = 0; channel < 3; channel++)
            assert_in_range(channel < 2 ? colour >> 8 * channel & 255 : colour >> 16, 110, 240);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_ground_is_one_box_and_areas_go_by_size),
        cmocka_unit_test(a_gate_is_a_box_while_it_is_shut_to_the_query),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(any_allocation_may_fail_and_areas_are_found_once),
        cmocka_unit_test(a_name_gets_the_colour_of_its_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
