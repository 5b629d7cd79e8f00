#include "nav/search.h"
#include "support/check.h"
#include "support/edits.h"
#include "support/heap.h"
#include "support/rule.h"
#include "support/shuffle.h"

#include <stdlib.h>

typedef struct tally {
    long two_way, one_way, left_out, gated;
} tally;

static const vxsi_portal *portal_at(const vxsi_rect *rect, uint32_t way, int32_t offset) {
    const vxsi_portal *found = NULL;
    for (uint32_t index = 0; index < rect->portals; index++) {
        const vxsi_portal *portal = vxsi_rect_portals(rect) + index;
        if (portal->way == way && offset >= portal->offset && offset < portal->offset + portal->length) {
            assert_null(found);
            found = portal;
        }
    }
    return found;
}

static void check_step(const vxs_graph *graph, const vxsi_rect *rect, vxsi_floor from, uint32_t way, tally *sums) {
    vxsi_floor to, back;
    const bool is_open = vxsi_step(&graph->view, &graph->walker, from, way, &to);
    if (vxsi_rect_covers(rect, to.x, to.z)) {
        assert_true(is_open && vxsi_rect_holds(rect, &to));
        assert_int_equal(vxsi_traits_material(to.gap.traits), vxsi_traits_material(from.gap.traits));
        return;
    }
    const int32_t offset = way & 1 ? from.x - rect->corner[0] : from.z - rect->corner[1];
    const vxsi_portal *portal = portal_at(rect, way, offset), *before = portal_at(rect, way, offset - 1);
    assert_int_equal(portal && vxsi_portal_is_open(graph, rect, portal), is_open);
    if (!portal)
        return;
    sums->gated += portal->is_gated && !is_open;
    assert_int_equal(portal->to, vxsi_rect_find(graph, &to));
    vxsi_view all_open = graph->view;
    all_open.factions = UINT32_MAX;
    if (!vxsi_view_has_gates(&all_open) ||
        !vxsi_gates_may_bar(&all_open, vxsi_extent_grow(vxsi_square_cells(to.x, to.z, 0), 8)))
        assert_int_equal(portal->two_way,
                         vxsi_step(&all_open, &graph->walker, to, way ^ 2, &back) && back.gap.top == from.gap.top);
    assert_true(!before || before == portal || before->to != portal->to || before->two_way != portal->two_way);
    assert_true(!portal->two_way || graph->mends ||
                graph->components[graph->rects[portal->to].sheet] == graph->components[rect->sheet]);
    ++*(portal->two_way ? &sums->two_way : &sums->one_way);
}

/// Each sliver has a way to a main rectangle, and the main ones of a component are joined without slivers.
static void check_slivers(const vxs_graph *graph) {
    uint32_t *queue = test_calloc((size_t)graph->rect_count + 1, sizeof *queue), count = 0, floods = 0;
    bool *is_seen = test_calloc((size_t)graph->rect_count + 1, sizeof *is_seen);
    for (uint32_t start = 0, next = 0; start < graph->main_count; start++) {
        if (is_seen[start])
            continue;
        floods++;
        is_seen[queue[count++] = start] = true;
        while (next < count) {
            const vxsi_rect *rect = &graph->rects[queue[next++]];
            const vxsi_portal *portal = vxsi_rect_portals(rect);
            for (const vxsi_portal *end = portal + rect->main_portals; portal < end; portal++)
                if (portal->two_way && !is_seen[portal->to])
                    is_seen[queue[count++] = portal->to] = true;
        }
    }
    assert_int_equal(count, graph->main_count);
    assert_int_equal(floods, graph->component_count);
    for (const vxsi_rect *rect = graph->rects + count; rect < graph->rects + graph->rect_count; rect++) {
        bool leads_out = false;
        const vxsi_portal *portal = vxsi_rect_portals(rect);
        for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++)
            leads_out |=
                (int64_t)graph->rects[portal->to].depth + vxsi_max(rect->size[0], rect->size[1]) <= rect->depth;
        assert_true(leads_out && rect->depth < UINT16_MAX);
    }
    test_free(queue);
    test_free(is_seen);
}

static void check_floors(const vxs_graph *graph, const model *plain, tally *sums) {
    long uncovered = 0;
    for (int32_t z = plain->z >> VXSI_TILE_SHIFT; z * VXSI_TILE_SIDE < plain->z + plain->depth; z++) {
        for (int32_t x = plain->x >> VXSI_TILE_SHIFT; x * VXSI_TILE_SIDE < plain->x + plain->width; x++) {
            const vxsi_tile_rects rects = vxsi_graph_tile_rects(graph, x, z);
            for (uint32_t index = 0; index < rects.count; index++)
                uncovered += vxsi_graph_rect(graph, rects.numbers[index])->size[0] *
                             vxsi_graph_rect(graph, rects.numbers[index])->size[1];
        }
    }
    for (int32_t cell = 0; cell < plain->width * plain->depth; cell++) {
        vxsi_floor floor = {.x = plain->x + cell % plain->width, .z = plain->z + cell / plain->width};
        vxsi_column column = vxsi_view_column(&graph->view, floor.x, floor.z);
        while (vxsi_column_take_floor(&graph->view, &graph->walker, &column, &floor.gap)) {
            const uint32_t rect = vxsi_rect_find(graph, &floor);
            if (rect == VXSI_NONE) {
                assert_false(vxsi_is_clear(&graph->view, &graph->walker, &floor));
                sums->left_out++;
                continue;
            }
            uncovered--;
            for (uint32_t way = 0; way < VXSI_WAYS; way++)
                check_step(graph, vxsi_graph_rect(graph, rect), floor, way, sums);
        }
    }
    assert_int_equal(uncovered, 0);
}

static void check_graph(const model *plain, uint32_t region, vxs_agent agent, tally *sums) {
    vxs_world *world = model_world(plain, region, NULL);
    vxs_graph *graph;
    assert_ok(vxs_graph_build(world, &agent, NULL, &graph, NULL));
    check_floors(graph, plain, sums);
    check_slivers(graph);
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
}

TEST(rectangles_cover_each_floor_once_and_portals_are_exactly_the_open_steps) {
    const char *more = getenv("VOXSPAN_TEST_WORLDS"); // NOLINT(concurrency-mt-unsafe)
    tally sums = {0};
    for (uint64_t seed = 0; seed < (more ? strtoull(more, NULL, 10) : 40); seed++) {
        rng random = {seed};
        model plain = model_random(&random, seed % 8 ? 44 : 100);
        check_graph(&plain, 32U << seed % 3, rule_random_agent(&random), &sums);
        model_destroy(&plain);
    }
    assert_true(sums.two_way > 10000 && sums.one_way > 1000 && sums.left_out > 1000);
}

TEST(after_any_edits_the_mended_graph_is_still_exactly_the_open_steps) {
    const char *more = getenv("VOXSPAN_TEST_WORLDS"); // NOLINT(concurrency-mt-unsafe)
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    tally sums = {0};
    for (uint64_t seed = 0; seed < (more ? strtoull(more, NULL, 10) : 16); seed++) {
        rng random = {seed};
        model plain = model_random(&random, seed % 4 ? 50 : 110);
        const vxs_agent agent = rule_random_agent(&random);
        vxs_world *world = model_world(&plain, 32U << seed % 3, NULL);
        vxs_graph *graph;
        vxs_instance *instance;
        vxs_search *search;
        assert_ok(vxs_graph_build(world, &agent, NULL, &graph, NULL));
        assert_ok(vxs_instance_create(world, &instance, NULL));
        assert_ok(vxs_search_create(graph, &search, NULL));
        vxs_search_use_instance(search, instance);
        editor edits = {&plain, prefab, random, true};
        for (uint32_t round = 0; round < 30; round++) {
            assert_ok(edits_make(&edits, instance));
            assert_ok(round < seed % 3 ? VXS_OK : vxs_instance_add_graph(instance, graph, NULL));
            if (round % 10 != 2 + seed % 8)
                continue;
            vxs_path_options options = {sizeof options, .factions = 1 + round / 10};
            assert_ok(vxsi_errand_read(search, &options));
            const model round_it = {
                .x = plain.x - 16, .z = plain.z - 16, .width = plain.width + 32, .depth = plain.depth + 32};
            check_floors(search->graph, &round_it, &sums);
        }
        vxs_search_destroy(search);
        vxs_instance_destroy(instance);
        vxs_graph_destroy(graph);
        vxs_world_destroy(world);
        model_destroy(&plain);
    }
    vxs_prefab_destroy(prefab);
    assert_true(sums.two_way > 10000 && sums.one_way > 1000 && sums.gated > 200);
}

TEST(the_widest_agent_keeps_clear_of_a_pillar) {
    model plain = model_create(-4, -4, 80, 12);
    model_add_box(&plain, -4, -10, -4, 76, 0, 8);
    model_add_box(&plain, 0, 0, 0, 1, 300, 1);
    vxs_agent agent = VXS_AGENT_DEFAULT;
    agent.radius = VXSI_RADIUS_LIMIT * plain.cell;
    tally sums = {0};
    check_graph(&plain, 64, agent, &sums);
    assert_true(sums.left_out > 0 && sums.two_way > 0);
    model_destroy(&plain);
}

TEST(a_floor_is_one_rectangle_a_tile_whatever_lies_under_it) {
    model plain = model_create(0, 0, 256, 32);
    model_add_box(&plain, 0, 3000, 0, 256, 3010, 32);
    for (int32_t storey = 0; storey < 8; storey++)
        model_add_box(&plain, 5, 300 * storey, 5, 150, 300 * storey + 10, 27);
    vxs_world *world = model_world(&plain, 256, NULL);
    vxs_graph *graph;
    assert_ok(vxs_graph_build(world, NULL, NULL, &graph, NULL));
    assert_int_equal(graph->rect_count, 8 + 8 * 5);
    assert_int_equal(graph->component_count, 9);
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
    check_graph(&plain, 256, (vxs_agent)VXS_AGENT_DEFAULT, &(tally){0});
    model_destroy(&plain);
}

static void assert_same_graph(const vxs_graph *got, const vxs_graph *want) {
    assert_int_equal(got->memory_bytes, want->memory_bytes);
    assert_int_equal(got->main_count, want->main_count);
    assert_memory_equal(got->rects, want->rects, want->rect_count * sizeof *want->rects);
    assert_memory_equal(got->landmarks, want->landmarks, want->main_count * sizeof *want->landmarks);
    for (uint32_t portal = 0; portal < want->portal_count; portal++) {
        const vxsi_portal *a = vxsi_rect_portals(got->rects) + portal, *b = vxsi_rect_portals(want->rects) + portal;
        assert_true(a->to == b->to && a->corners == b->corners);
    }
}

TEST(the_graph_is_the_same_in_any_order_of_jobs) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        rng random = {seed};
        model plain = model_random(&random, 130);
        vxs_world *world = model_world(&plain, 32, NULL);
        const vxs_runtime runtime = {.size = sizeof runtime, .jobs = shuffled_jobs(&random)};
        vxs_graph *got, *want;
        assert_ok(vxs_graph_build(world, NULL, NULL, &want, NULL));
        assert_ok(vxs_graph_build(world, NULL, &runtime, &got, NULL));
        assert_true(want->main_count < want->rect_count);
        assert_same_graph(got, want);
        vxs_graph_destroy(got);
        vxs_graph_destroy(want);
        vxs_world_destroy(world);
        model_destroy(&plain);
    }
}

typedef struct countdown {
    int left;
    double latest;
} countdown;

static bool count_down(void *user, double fraction) {
    countdown *reports = user;
    assert_true(fraction >= reports->latest && reports->latest < 1 && reports->left > 0);
    reports->latest = fraction;
    return --reports->left > 0;
}

TEST(a_build_can_be_cancelled_at_every_report) {
    model plain = model_random(&(rng){4}, 48);
    vxs_world *world = model_world(&plain, 32, NULL);
    test_heap heap = {0};
    countdown reports;
    vxs_runtime runtime = heap_runtime(&heap);
    runtime.progress = (vxs_progress){count_down, &reports};
    vxs_status status = VXS_CANCELLED;
    for (int allowed = 1; status == VXS_CANCELLED; allowed++) {
        vxs_graph *graph;
        reports = (countdown){allowed, 0};
        status = vxs_graph_build(world, NULL, &runtime, &graph, NULL);
        assert_int_equal(status, reports.left ? VXS_OK : VXS_CANCELLED);
        vxs_graph_destroy(graph);
        assert_int_equal(heap.live_blocks, 0);
    }
    assert_true(reports.latest == 1);
    vxs_world_destroy(world);
    model_destroy(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_cover_each_floor_once_and_portals_are_exactly_the_open_steps),
        cmocka_unit_test(after_any_edits_the_mended_graph_is_still_exactly_the_open_steps),
        cmocka_unit_test(the_widest_agent_keeps_clear_of_a_pillar),
        cmocka_unit_test(a_floor_is_one_rectangle_a_tile_whatever_lies_under_it),
        cmocka_unit_test(the_graph_is_the_same_in_any_order_of_jobs),
        cmocka_unit_test(a_build_can_be_cancelled_at_every_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
