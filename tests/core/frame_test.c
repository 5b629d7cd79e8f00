// One lopsided level answers alike in every frame.
#include "support/boxes.h"
#include "support/check.h"
#include "support/stage.h"

typedef struct game {
    uint32_t frame;
    double metre;
    vxs_world *world;
    vxs_instance *instance;
    vxs_query *query;
    vxs_graph *graph;
    vxs_search *search;
    vxs_profile *profile;
} game;

static vxs_point in_frame(const game *self, vxs_point point) {
    return vxs_point_convert(point, VXS_FRAME_GLTF, self->frame);
}

static void assert_same_place(const game *self, vxs_point got, vxs_point want, double within) {
    got = vxs_point_convert(got, self->frame, VXS_FRAME_GLTF);
    assert_near(got.x, want.x, within);
    assert_near(got.y, want.y, within);
    assert_near(got.z, want.z, within);
}

static void convert_box(const game *self, vxs_point *min, vxs_point *max) {
    const vxs_point a = in_frame(self, *min), b = in_frame(self, *max);
    *min = (vxs_point){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
    *max = (vxs_point){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

static stage make_level(const game *self, double *polygon) {
    stage level = stage_create();
    level.options.frame = self->frame;
    level.options.cell *= self->metre;
    shapes_box(&level.parts[PART_GROUND], -8, -1, -12, 20, 0, 9);
    shapes_box(&level.parts[PART_GROUND], 3, 0, -12, 4, 3, 5);
    shapes_wedge(&level.parts[PART_GROUND], 8, 0, -9, 16, 0, 2, -5);
    shapes_box(&level.parts[PART_AIR_WALL], -6, 0, 2, -5, 4, 7);
    shapes_sheet(&level.parts[PART_WATER], 10, 2, 18, 7, 0.5);
    // Both other frames are mirror images, so their triangles run the other way.
    for (shapes *part = level.parts; part < level.parts + STAGE_PARTS; part++)
        for (vxs_point *corners = part->corners; part->count && corners < part->corners + 3 * (size_t)part->count;
             corners += 3) {
            const vxs_point b = corners[self->frame ? 2 : 1], c = corners[self->frame ? 1 : 2];
            corners[0] = in_frame(self, corners[0]);
            corners[1] = in_frame(self, b);
            corners[2] = in_frame(self, c);
        }
    vxs_hand_edit *pit = stage_edit(&level, VXS_HAND_CARVE, (vxs_point){-3, -0.25, -9}, (vxs_point){1, 1, -6});
    convert_box(self, &pit->min, &pit->max);
    const vxs_point start = in_frame(self, (vxs_point){0, 0, 1}), triangle[] = {{-7, 0, -11}, {13, 0, -2}, {1, 0, 8}};
    stage_spawn(&level, start.x, start.y, start.z);
    for (size_t index = 0; index < 3; index++) {
        const vxs_point corner = in_frame(self, triangle[index]);
        polygon[2 * index] = corner.x;
        polygon[2 * index + 1] = self->frame == VXS_FRAME_UNREAL ? corner.y : corner.z;
    }
    level.zones[level.scene.zone_count++] = (vxs_zone_def){{.name = "camp"}, polygon, .corner_count = 3};
    return level;
}

static game game_open(uint32_t frame) {
    game self = {frame, .metre = vxs_frame_get_metre(frame)};
    double polygon[6];
    stage level = make_level(&self, polygon);
    self.world = stage_bake(&level);
    stage_release(&level);
    assert_ok(vxs_instance_create(self.world, &self.instance, NULL));
    assert_ok(vxs_query_create(self.world, &self.query, NULL));
    assert_ok(vxs_graph_build(self.world, NULL, NULL, &self.graph, NULL));
    assert_ok(vxs_search_create(self.graph, &self.search, NULL));
    assert_ok(vxs_profile_create(self.world, NULL, NULL, &self.profile, NULL));
    // A turn in a mirror goes the other way. Unreal's yaw already does.
    vxs_object_def fence = {sizeof fence, .min = {6, 0, -1}, .max = {12, 2, 0},
                            .yaw = frame == VXS_FRAME_GLTF ? 30 : -30};
    convert_box(&self, &fence.min, &fence.max);
    assert_ok(vxs_object_add(self.instance, &fence, NULL, NULL));
    vxs_query_use_instance(self.query, self.instance);
    return self;
}

static void game_close(const game *self) {
    vxs_profile_destroy(self->profile);
    vxs_search_destroy(self->search);
    vxs_graph_destroy(self->graph);
    vxs_query_destroy(self->query);
    vxs_instance_destroy(self->instance);
    vxs_world_destroy(self->world);
}

TEST(points_convert_as_the_engines_import_a_level) {
    const vxs_point unity = vxs_point_convert((vxs_point){1, 2, 3}, VXS_FRAME_GLTF, VXS_FRAME_UNITY);
    const vxs_point unreal = vxs_point_convert(unity, VXS_FRAME_UNITY, VXS_FRAME_UNREAL);
    assert_true(unity.x == -1 && unity.y == 2 && unity.z == 3);
    assert_true(unreal.x == 100 && unreal.y == 300 && unreal.z == 200);
}

static void compare_rays(const game *plain, const game *other, vxs_point from, vxs_point to) {
    vxs_hit want, got;
    assert_ok(vxs_ray_cast(plain->query, from, to, 7, &want));
    assert_ok(vxs_ray_cast(other->query, in_frame(other, from), in_frame(other, to), 7, &got));
    assert_int_equal(got.layer, want.layer);
    assert_near(got.distance / other->metre, want.distance, 0.05);
    assert_same_place(other, got.point, want.point, 0.05);
    const double metre = other->metre;
    assert_same_place(other, (vxs_point){got.normal.x * metre, got.normal.y * metre, got.normal.z * metre}, want.normal,
                      1e-9);

    vxs_probe ball = {sizeof ball, VXS_PROBE_SPHERE, .radius = 0.4};
    vxs_sweep swept, twin;
    assert_ok(vxs_sweep_cast(plain->query, &ball, from, to, 0, &swept));
    ball.radius *= metre;
    assert_ok(vxs_sweep_cast(other->query, &ball, in_frame(other, from), in_frame(other, to), 0, &twin));
    assert_same_place(other, twin.point, swept.point, 0.05);
}

static void compare_walks(const game *plain, const game *other, vxs_point from, vxs_point to) {
    vxs_floor floors[2];
    assert_ok(vxs_floor_find_below(plain->query, from, &floors[0]));
    assert_ok(vxs_floor_find_below(other->query, in_frame(other, from), &floors[1]));
    assert_same_place(other, floors[1].point, floors[0].point, 0.002);
    uint32_t counts[2];
    assert_ok(vxs_zones_find(plain->query, floors[0].point, NULL, 0, &counts[0]));
    assert_ok(vxs_zones_find(other->query, floors[1].point, NULL, 0, &counts[1]));
    assert_int_equal(counts[0], counts[1]);
    vxs_move want, got;
    assert_int_equal(vxs_move_check(plain->query, NULL, floors[0].point, to, &want),
                     vxs_move_check(other->query, NULL, floors[1].point, in_frame(other, to), &got));
    assert_int_equal(got.arrived, want.arrived);
    assert_same_place(other, got.point, want.point, 0.05);
}

/// Halfway through a cell's quarter, so that no mirror image lies on a border.
static vxs_point random_place(rng *random, double y) {
    const double x = random_int(random, -31, 78) / 4.0 + 0.125;
    return (vxs_point){x, y, random_int(random, -47, 34) / 4.0 + 0.0625};
}

TEST(rays_sweeps_floors_zones_and_moves_agree) {
    const game plain = game_open(VXS_FRAME_GLTF);
    for (uint32_t frame = VXS_FRAME_UNITY; frame <= VXS_FRAME_UNREAL; frame++) {
        const game other = game_open(frame);
        rng random = {1};
        for (int round = 0; round < 500; round++) {
            const vxs_point from = random_place(&random, 4.75), to = random_place(&random, -0.75);
            compare_rays(&plain, &other, from, to);
            compare_walks(&plain, &other, from, to);
        }
        game_close(&other);
    }
    game_close(&plain);
}

TEST(a_character_follows_a_path_round_the_open_end_of_the_wall) {
    for (uint32_t frame = VXS_FRAME_GLTF; frame <= VXS_FRAME_UNREAL; frame++) {
        const game self = game_open(frame);
        const vxs_point start = {0, 0, 0}, goal = {5, 0, -3};
        vxs_path path;
        vxs_character body;
        assert_ok(vxs_path_find(self.search, in_frame(&self, start), in_frame(&self, goal), NULL, &path));
        assert_near(path.length / self.metre, 15.3, 0.8);
        assert_ok(vxs_character_place(self.query, self.profile, in_frame(&self, start), &body));
        double furthest = 0;
        for (uint32_t next = 0, ticks = 0; next < path.count; ticks++) {
            vxs_input input;
            vxs_tick tick;
            assert_true(ticks < 70);
            assert_ok(vxs_character_steer(self.profile, &body, path.points, path.legs, path.count, &next, &input));
            assert_ok(vxs_character_step(self.query, self.profile, &body, input, NULL, 0, &tick));
            furthest = fmax(furthest, vxs_point_convert(tick.point, frame, VXS_FRAME_GLTF).z);
        }
        assert_near(furthest, 5.3, 0.3);
        assert_same_place(&self, vxs_character_get_point(self.profile, &body), goal, 0.01);
        game_close(&self);
    }
}

/// The volume of the boxes of a part, its moments about the origin, and the most that is bare toward +z.
static void weigh_boxes(uint32_t frame, double sums[5]) {
    const game self = game_open(frame);
    vxs_box_options options = {sizeof options, .min = {-7, -0.5, -10}, .max = {19, 2.5, 8}};
    convert_box(&self, &options.min, &options.max);
    const box_list boxes = boxes_of(self.query, options);
    for (size_t index = 0; index < boxes.count; index++) {
        const vxs_box *box = &boxes.items[index];
        const vxs_point a = vxs_point_convert(box->min, frame, VXS_FRAME_GLTF);
        const vxs_point b = vxs_point_convert(box->max, frame, VXS_FRAME_GLTF);
        const double volume = fabs((b.x - a.x) * (b.y - a.y) * (b.z - a.z));
        sums[0] += volume;
        sums[1] += volume * (a.x + b.x) / 2;
        sums[2] += volume * (a.y + b.y) / 2;
        sums[3] += volume * (a.z + b.z) / 2;
        sums[4] = fmax(sums[4], (box->bare[7] - box->bare[6]) / self.metre);
    }
    free(boxes.items);
    game_close(&self);
}

TEST(boxes_lie_in_the_same_places) {
    double want[5] = {0};
    weigh_boxes(VXS_FRAME_GLTF, want);
    assert_that(want[0] > 100 && want[4] == 2.5, "%g, %g\n", want[0], want[4]);
    for (uint32_t frame = VXS_FRAME_UNITY; frame <= VXS_FRAME_UNREAL; frame++) {
        double got[5] = {0};
        weigh_boxes(frame, got);
        for (int sum = 0; sum < 5; sum++)
            assert_near(got[sum], want[sum], 0.005 * fabs(want[sum]));
    }
}

TEST(defaults_are_in_the_frames_unit_and_stay_within_the_callers_size) {
    vxs_agent agent = {.size = sizeof agent};
    vxs_abilities can = {.size = sizeof can};
    assert_ok(vxs_agent_get_default(VXS_FRAME_GLTF, &agent));
    assert_ok(vxs_abilities_get_default(VXS_FRAME_GLTF, &can));
    assert_memory_equal(&agent, &(vxs_agent)VXS_AGENT_DEFAULT, sizeof agent);
    assert_memory_equal(&can, &(vxs_abilities)VXS_ABILITIES_DEFAULT, sizeof can);

    agent = (vxs_agent){.size = offsetof(vxs_agent, climb), .climb = 7};
    can = (vxs_abilities){.size = offsetof(vxs_abilities, gravity), .gravity = 7};
    assert_ok(vxs_agent_get_default(VXS_FRAME_UNREAL, &agent));
    assert_ok(vxs_abilities_get_default(VXS_FRAME_UNREAL, &can));
    assert_true(agent.size == offsetof(vxs_agent, climb) && agent.height == 180 && agent.climb == 7);
    assert_true(can.size == offsetof(vxs_abilities, gravity) && can.speed == 500 && can.gravity == 7);

    assert_int_equal(vxs_agent_get_default(VXS_FRAME_GLTF, &(vxs_agent){0}), VXS_INVALID);
    assert_int_equal(vxs_abilities_get_default(VXS_FRAME_GLTF, &(vxs_abilities){0}), VXS_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_convert_as_the_engines_import_a_level),
        cmocka_unit_test(rays_sweeps_floors_zones_and_moves_agree),
        cmocka_unit_test(defaults_are_in_the_frames_unit_and_stay_within_the_callers_size),
        cmocka_unit_test(boxes_lie_in_the_same_places),
        cmocka_unit_test(a_character_follows_a_path_round_the_open_end_of_the_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
