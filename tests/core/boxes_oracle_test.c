// Boxes against the columns, causes, zones and reachability that other calls report, on random worlds and instances.
#include "support/boxes.h"
#include "support/check.h"
#include "support/edits.h"
#include "support/partial.h"
#include "support/routes.h"

enum { MOST = 64, ZONES = 4, ALL_KEYS = 31 };

typedef struct trial {
    vxs_query *query;
    vxs_box_options options;
    double width; // Of a column.
    uint32_t zone_keys[1 << ZONES];
    uint32_t causes;
} trial;

typedef struct stack {
    vxs_span spans[MOST];
    uint32_t count;
} stack;

/// The middle of the cell that stands for a column.
static vxs_point sample(const trial *self, int x, int z) {
    const double inset = self->options.stride > 1 ? self->width / 2 + 0.25 : 0.25;
    return (vxs_point){x * self->width + inset, 0, z * self->width + inset};
}

static stack stack_at(const trial *self, int x, int z) {
    stack found;
    const vxs_status status = vxs_column_get(self->query, sample(self, x, z), found.spans, MOST, &found.count);
    found.count = status == VXS_NOT_LOADED ? 0 : found.count;
    assert_true(found.count <= MOST);
    return found;
}

static bool is_drawn(const trial *self, const vxs_span *span) {
    return (!self->options.layers || span->layer & self->options.layers) && span->top > self->options.min.y &&
           span->bottom < self->options.max.y;
}

static bool is_in_part(const trial *self, int x, int z) {
    const double middle_x = (x + 0.5) * self->width, middle_z = (z + 0.5) * self->width;
    return middle_x >= self->options.min.x && middle_x < self->options.max.x && middle_z >= self->options.min.z &&
           middle_z < self->options.max.z;
}

/// Each set of zones must have one key, and no other set the same.
static void check_zones(trial *self, vxs_point top, uint32_t key) {
    vxs_zone zones[MOST];
    uint32_t count, set = 0;
    assert_ok(vxs_zones_find(self->query, top, zones, MOST, &count));
    for (uint32_t index = 0; index < count; index++)
        set |= 1U << ((zones[index].name[0] - 'a') * 2 + (int)zones[index].data);
    assert_int_equal(set == 0, key == 0);
    for (uint32_t other = 1; other < 1 << ZONES; other++)
        assert_true(!self->zone_keys[other] || (self->zone_keys[other] == key) == (other == set));
    self->zone_keys[set] = key;
}

static void check_top(trial *self, const vxs_box *box, const vxs_span *span, vxs_point top) {
    const uint32_t keys = self->options.keys;
    vxs_explanation why = {0};
    top.y = span->top;
    assert_int_equal(box->material, keys & VXS_BOX_MATERIAL ? span->material : 0);
    assert_int_equal(box->slope, keys & VXS_BOX_SLOPE ? span->flattest_slope : 0);
    assert_int_equal(box->flags, (span->top > self->options.max.y ? VXS_BOX_CUT_TOP : 0) |
                                     (span->bottom < self->options.min.y ? VXS_BOX_CUT_BOTTOM : 0));
    if (keys & VXS_BOX_ZONES)
        check_zones(self, top, box->zones);
    if (keys & VXS_BOX_CAUSE && span->layer != VXS_LAYER_WATER &&
        vxs_spot_explain(self->query, self->options.agent, top, &why) == VXS_NOT_LOADED)
        return;
    assert_that(box->cause == why.cause, "at (%g, %g, %g): %u, not %u\n", top.x, top.y, top.z, box->cause, why.cause);
    self->causes |= 1U << why.cause;
}

static bool is_covered(const stack *beside, uint32_t layer, double low, double high) {
    for (const vxs_span *span = beside->spans; span < beside->spans + beside->count; span++)
        if ((span->layer == VXS_LAYER_GROUND || span->layer == layer) && span->bottom <= low && span->top >= high)
            return true;
    return false;
}

/// Tries each height step.
static void widen_bare(const trial *self, const vxs_box *box, int x, int z, double bare[2]) {
    const stack beside = stack_at(self, x, z);
    for (long step = lrint(box->min.y * 100); step < lrint(box->max.y * 100); step++) {
        if (!is_covered(&beside, box->layer, (double)step / 100, (double)(step + 1) / 100)) {
            bare[0] = fmin(bare[0], (double)step / 100);
            bare[1] = fmax(bare[1], (double)(step + 1) / 100);
        }
    }
}

static vxsi_extent columns_of(const trial *self, const vxs_box *box) {
    return (vxsi_extent){(int)(box->min.x / self->width), (int)(box->min.z / self->width),
                         (int)(box->max.x / self->width) - 1, (int)(box->max.z / self->width) - 1};
}

static void check_bare(const trial *self, const vxs_box *box) {
    const vxsi_extent own = columns_of(self, box);
    double bare[4][2] = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}, {INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (int z = own.min_z; z <= own.max_z; z++) {
        widen_bare(self, box, own.min_x - 1, z, bare[0]);
        widen_bare(self, box, own.max_x + 1, z, bare[1]);
    }
    for (int x = own.min_x; x <= own.max_x; x++) {
        widen_bare(self, box, x, own.min_z - 1, bare[2]);
        widen_bare(self, box, x, own.max_z + 1, bare[3]);
    }
    for (size_t side = 0; side < 4; side++) {
        const double *got = &box->bare[2 * side];
        assert_true(bare[side][0] < bare[side][1] ? got[0] == bare[side][0] && got[1] == bare[side][1]
                                                  : got[0] == got[1]);
    }
}

enum { REACH = 64 }; // Columns from the origin.

static void check_box(trial *self, const vxs_box *box, uint64_t seen[2 * REACH][2 * REACH]) {
    const vxsi_extent own = columns_of(self, box);
    assert_false(vxsi_extent_is_empty(own));
    for (int z = own.min_z; z <= own.max_z; z++) {
        for (int x = own.min_x; x <= own.max_x; x++) {
            const stack here = stack_at(self, x, z);
            uint32_t index = 0;
            while (index < here.count && here.spans[index].top <= box->min.y)
                index++;
            assert_that(index < here.count && is_in_part(self, x, z), "no span in column (%d, %d)\n", x, z);
            const vxs_span *span = &here.spans[index];
            assert_true(box->layer == span->layer && box->min.y == fmax(span->bottom, self->options.min.y) &&
                        box->max.y == fmin(span->top, self->options.max.y));
            assert_false(seen[z + REACH][x + REACH] >> index & 1);
            seen[z + REACH][x + REACH] |= (uint64_t)1 << index;
            check_top(self, box, span, sample(self, x, z));
        }
    }
}

static void check_boxes(trial *self, rng *random) {
    uint64_t seen[2 * REACH][2 * REACH] = {0};
    const box_list boxes = boxes_of(self->query, self->options);
    for (size_t index = 0; index < boxes.count; index++) {
        if (boxes.items[index].flags & VXS_BOX_GATE)
            continue;
        check_box(self, &boxes.items[index], seen);
        if (random_chance(random, 0.2))
            check_bare(self, &boxes.items[index]);
    }
    for (int z = -REACH; z < REACH; z++) {
        for (int x = -REACH; x < REACH; x++) {
            const stack here = is_in_part(self, x, z) ? stack_at(self, x, z) : (stack){.count = 0};
            for (uint32_t index = 0; index < here.count; index++)
                assert_int_equal(seen[z + REACH][x + REACH] >> index & 1, is_drawn(self, &here.spans[index]));
        }
    }
    free(boxes.items);
}

static vxs_point random_place(rng *random, double y) {
    return (vxs_point){random_real(random, -12, 8), y, random_real(random, -12, 8)};
}

static void add_zones_and_gates(vxs_instance *instance, rng *random) {
    for (uint64_t index = 0; index < 12; index++) {
        const vxs_point min = random_place(random, random_real(random, -2, 1));
        const vxs_object_def def = {sizeof def, index < 9 ? VXS_ROLE_ZONE : VXS_ROLE_GATE, .min = min,
                                    .max = {min.x + (index < 9 ? 8 : 0.5), min.y + 4, min.z + 7},
                                    .zone = {index & 2 ? "a" : "b", index & 1}};
        assert_ok(vxs_object_add(instance, &def, NULL, NULL));
    }
}

static vxs_box_options random_options(rng *random) {
    vxs_box_options options =
        boxes_within(16, (uint32_t)random_int(random, 0, 15) | VXS_BOX_CAUSE * random_chance(random, 0.5));
    options.layers = (uint32_t)random_int(random, 0, 7);
    options.stride = (1U << random_int(random, 0, 3)) / 2;
    options.min.x = random_int(random, -60, 0) / 4.0;
    options.max.z = random_real(random, 0, 16);
    if (random_chance(random, 0.6)) {
        options.min.y = random_int(random, -100, 100) / 100.0;
        options.max.y = random_int(random, 101, 400) / 100.0;
    }
    return options;
}

TEST(boxes_hold_each_span_once_and_describe_it_as_other_calls_do) {
    uint32_t causes = 0;
    for (uint64_t seed = 0; seed < count_worlds(18); seed++) {
        rng random = {seed};
        model plain = model_random(&random, seed % 6 ? 40 : 72);
        model_add_layers(&plain, &random);
        vxs_world *whole = model_world(&plain, 32, NULL), *part = partial_world(whole, keep_most_regions, &random);
        vxs_instance *instance;
        const vxs_snapshot *snapshot;
        vxs_query *query;
        assert_ok(vxs_instance_create(whole, &instance, NULL));
        editor edits = {&plain, NULL, {seed}, true};
        for (int edit = 0; edit < 4; edit++) {
            const vxs_object_def def = edits_random_def(&edits);
            assert_ok(def.role == VXS_ROLE_ZONE ? VXS_OK : vxs_object_add(instance, &def, NULL, NULL));
        }
        add_zones_and_gates(instance, &random);
        assert_ok(vxs_instance_snapshot(instance, &snapshot, NULL));
        assert_ok(vxs_query_create(seed % 4 == 3 ? part : whole, &query, NULL));
        if (seed % 4 == 1)
            vxs_query_use_instance(query, instance);
        if (seed % 4 == 2)
            vxs_query_use_snapshot(query, snapshot);
        vxs_agent agent = rule_random_agent(&random);
        agent.radius = seed % 3 ? agent.radius : random_real(&random, 1.5, 2.5);
        trial self = {query, boxes_within(20, ALL_KEYS ^ VXS_BOX_AREA), .width = 0.5};
        for (int round = 0; round < 3; round++, self.options = random_options(&random)) {
            self.options.agent = round == 1 ? NULL : &agent;
            self.width = 0.5 * fmax(self.options.stride, 1);
            check_boxes(&self, &random);
        }
        causes |= self.causes;
        vxs_query_destroy(query);
        vxs_snapshot_release(snapshot);
        vxs_instance_destroy(instance);
        vxs_world_destroy(part);
        vxs_world_destroy(whole);
        model_destroy(&plain);
    }
    assert_true(__builtin_popcount(causes) >= 8);
}

typedef struct reach_tally {
    int same, one_way, apart, afloat;
} reach_tally;

static vxs_point standing_on(const vxs_box *box, rng *random) {
    const double x = floor(random_real(random, box->min.x, box->max.x) * 2) / 2 + 0.25;
    const double z = floor(random_real(random, box->min.z, box->max.z) * 2) / 2 + 0.25;
    const vxs_abilities usual = VXS_ABILITIES_DEFAULT;
    return (vxs_point){x, box->max.y - (box->layer == VXS_LAYER_WATER ? usual.swim_depth : 0), z};
}

/// The boxes come from two calls, which must agree.
static void check_areas(vxs_query *query, vxs_search *search, uint32_t factions, rng *random, reach_tally *tally) {
    vxs_box_options options = boxes_within(24, VXS_BOX_AREA | VXS_BOX_CAUSE);
    box_list all = {0};
    options.search = search;
    vxs_query_set_factions(query, factions);
    for (int half = 0; half < 2; half++) {
        options.min.x = half ? 0 : -24;
        options.max.x = half ? 24 : 0;
        assert_ok(vxs_boxes_find(query, &options, box_list_append, &all, NULL));
    }
    size_t floors = 0;
    for (size_t index = 0; index < all.count; index++)
        if (all.items[index].area)
            all.items[floors++] = all.items[index];
    const vxs_path_options rules = {sizeof rules, .factions = factions};
    for (int pair = 0; floors && pair < 250; pair++) {
        const vxs_box *a = &all.items[random_bits(random) % floors], *b = &all.items[random_bits(random) % floors];
        const vxs_point from = standing_on(a, random), to = standing_on(b, random);
        const vxs_status there = vxs_reach_check(search, from, to, &rules, NULL);
        const vxs_status back = vxs_reach_check(search, to, from, &rules, NULL);
        assert_true(there != VXS_NO_FLOOR);
        assert_that((there == VXS_OK && back == VXS_OK) == (a->area == b->area), "(%g, %g, %g) and (%g, %g, %g)\n",
                    from.x, from.y, from.z, to.x, to.y, to.z);
        *(a->area == b->area ? &tally->same : there == back ? &tally->apart : &tally->one_way) += 1;
        tally->afloat += a->layer == VXS_LAYER_WATER;
    }
    free(all.items);
}

static void add_links(vxs_instance *instance, const rule *walk, rng *random) {
    stand from, to;
    for (int index = 0; index < 6 && rule_random_floor(walk, random, &from) && rule_random_floor(walk, random, &to);
         index++) {
        const vxs_link link = {"rope", rule_point(walk, from, 0.5, 0.5), rule_point(walk, to, 0.5, 0.5), index == 0};
        assert_ok(vxs_object_add(instance, &(vxs_object_def){sizeof(vxs_object_def), VXS_ROLE_LINK, .link = link}, NULL,
                                 NULL));
    }
}

TEST(tops_share_an_area_just_if_each_can_be_reached_from_the_other) {
    reach_tally tally = {0};
    for (uint64_t seed = 0; seed < count_worlds(12); seed++) {
        rng random = {seed};
        model plain = model_random(&random, 44);
        model_add_layers(&plain, &random);
        const rule walk = {&plain, {sizeof(vxs_agent), 0, 0.25 * (double)(seed % 3), 1.8, 0.5, 45, seed % 2 ? 4 : 0.5}};
        vxs_abilities can = VXS_ABILITIES_DEFAULT;
        can.jump_height = seed % 4 == 2 ? 1 : 0;
        can.swim_speed = seed % 4 == 0 ? 0 : 2;
        pathing made = {plain, .world = model_world(&plain, 32, NULL)};
        vxs_profile *profile;
        assert_ok(vxs_profile_create(made.world, &walk.agent, &can, &profile, NULL));
        assert_ok(vxs_graph_build_for_profile(made.world, profile, NULL, &made.graph, NULL));
        assert_ok(vxs_search_create(made.graph, &made.search, NULL));
        assert_ok(vxs_query_create(made.world, &made.query, NULL));
        check_areas(made.query, made.search, 1, &random, &tally);
        vxs_instance *instance = pathing_open_instance(&made);
        add_links(instance, &walk, &random);
        check_areas(made.query, made.search, 1, &random, &tally);
        editor edits = {&plain, NULL, {seed}, true};
        assert_ok(edits_make(&edits, instance));
        const vxs_object gate = add_box(instance, VXS_ROLE_GATE, (vxs_point){1, -9, -20}, (vxs_point){1.5, 20, 20});
        assert_ok(vxs_gate_set(instance, gate, 2, NULL));
        for (uint32_t factions = 1; factions <= 2; factions++)
            check_areas(made.query, made.search, factions, &random, &tally);
        vxs_instance_destroy(instance);
        vxs_profile_destroy(profile);
        pathing_close(&made);
    }
    assert_that(tally.same > 500 && tally.apart > 500 && tally.one_way > 200 && tally.afloat > 20, "%d %d %d %d\n",
                tally.same, tally.apart, tally.one_way, tally.afloat);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_hold_each_span_once_and_describe_it_as_other_calls_do),
        cmocka_unit_test(tops_share_an_area_just_if_each_can_be_reached_from_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
