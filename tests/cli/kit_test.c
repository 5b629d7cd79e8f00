// The example kit makes a house that can be lived in, and `voxspan catalog` shows its pieces.
#include "cli/converse.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS_MAX = 64 };

/// A lawn with the kit, on which the demo's house is built round the origin.
typedef struct site {
    uint32_t frame;
    double yaw; // In glTF's frame, as are the points that `spot` takes.
    vxs_world *world;
    vxs_catalog *catalog;
    vxs_graph *graph;
    vxs_instance *instance;
    vxs_builder *builder;
    vxs_object ids[PARTS_MAX];
    uint32_t count;
} site;

/// The middle of the house's first foundation in the town.
static const vxs_point anchor = {39, 0, 10};

static vxs_point spot(const site *self, double x, double y, double z) {
    const double c = cos(self->yaw * M_PI / 180), s = sin(self->yaw * M_PI / 180);
    return vxs_point_convert((vxs_point){c * x + s * z, y, c * z - s * x}, VXS_FRAME_GLTF, self->frame);
}

static double yaw_in(uint32_t frame, double yaw) {
    return frame == VXS_FRAME_GLTF ? yaw : -yaw;
}

static site site_open(uint32_t frame) {
    static const float lawn[] = {-40, 0, -20, 0, 0, 40, 40, 0, -20};
    double corners[9];
    for (int index = 0; index < 9; index += 3) {
        const vxs_point at = vxs_point_convert((vxs_point){lawn[index], 0, lawn[index + 2]}, VXS_FRAME_GLTF, frame);
        memcpy(corners + index, &at, sizeof at);
    }
    const vxs_mesh mesh = {
        .positions64 = corners, .vertex_count = 3, .triangle_count = 1, .reversed = frame != VXS_FRAME_GLTF};
    site made = {.frame = frame};
    assert_ok(vxs_world_bake(&(vxs_geometry){&mesh, .mesh_count = 1},
                             &(vxs_bake_options){sizeof(vxs_bake_options), .frame = frame}, NULL, &made.world, NULL));
    assert_ok(vxs_catalog_open("kit/catalog.json", made.world, NULL, &made.catalog, NULL));
    assert_ok(vxs_graph_build(made.world, NULL, NULL, &made.graph, NULL));
    return made;
}

static void site_clear(site *self, double yaw) {
    vxs_builder_destroy(self->builder);
    vxs_instance_destroy(self->instance);
    self->yaw = yaw;
    self->count = 0;
    assert_ok(vxs_instance_create(self->world, &self->instance, NULL));
    assert_ok(vxs_instance_set_catalog(self->instance, self->catalog, NULL));
    assert_ok(vxs_builder_create(self->instance,
                                 &(vxs_builder_options){sizeof(vxs_builder_options), .rules = VXS_RULE_SUPPORT},
                                 &self->builder, NULL));
}

static void site_close(site *self) {
    vxs_builder_destroy(self->builder);
    vxs_instance_destroy(self->instance);
    vxs_graph_destroy(self->graph);
    vxs_catalog_destroy(self->catalog);
    vxs_world_destroy(self->world);
}

/// Each piece but the first is held out a little off its place and angle, and must snap to just those.
static void snap(site *self, const char *type, vxs_point at, double yaw, rng *seed) {
    const double miss = self->count ? random_real(seed, -1, 1) : 0, metre = vxs_frame_get_metre(self->frame);
    const vxs_placing placing = {sizeof placing, 0, spot(self, at.x + 0.2 * miss, at.y + 0.1 * miss, at.z - 0.1 * miss),
                                 yaw_in(self->frame, self->yaw + yaw + 3 * miss), 0.5 * metre};
    vxs_outcome result;
    const vxs_status status = vxs_piece_place(self->builder, type, &placing, &result, NULL);
    const vxs_point got = result.piece.smooth, want = spot(self, at.x, at.y, at.z);
    assert_that(status == VXS_OK && hypot(hypot(got.x - want.x, got.y - want.y), got.z - want.z) < 0.001 * metre &&
                    fabs(remainder(result.piece.yaw - yaw_in(self->frame, self->yaw + yaw), 360)) < 0.001,
                "%s, piece %u at %g degrees: %s\n", type, self->count, self->yaw, vxs_refusal_name(result.refusal));
    self->ids[self->count++] = result.piece.id;
}

/// Without its furniture, which has no sockets.
static void build_house(site *self, rng *seed) {
    char *lines = load_bytes(SOURCE_FOLDER "/examples/kit/house.jsonl", &(size_t){0});
    for (char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n")) {
        json_t *asked = json_of(line);
        const char *type;
        vxs_point at;
        double yaw = 0, reach;
        if (json_unpack(asked, "{ss s[FFF] s?F sF}", "piece", &type, "at", &at.x, &at.y, &at.z, "yaw", &yaw, "snap",
                        &reach) == 0)
            snap(self, type, (vxs_point){at.x - anchor.x, at.y, at.z - anchor.z}, yaw, seed);
        json_decref(asked);
    }
    free(lines);
    assert_int_equal(self->count, 30);
}

/// From the lawn, by the doorway and the stairs, to the upper floor; and with the doorway walled up, by no other way.
static void assert_lived_in(const site *self) {
    vxs_search *search;
    vxs_path path;
    const vxs_point lawn = spot(self, 4, 0, 9), upstairs = spot(self, 2, 3.5, 0);
    assert_ok(vxs_instance_add_graph(self->instance, self->graph, NULL));
    assert_ok(vxs_search_create(self->graph, &search, NULL));
    vxs_search_use_instance(search, self->instance);
    assert_that(vxs_path_find(search, lawn, upstairs, NULL, &path) == VXS_OK, "no way up at %g degrees\n", self->yaw);
    assert_near(vxs_point_convert(path.points[path.count - 1], self->frame, VXS_FRAME_GLTF).y, 3.5, 1e-6);
    assert_that(vxs_path_find(search, upstairs, lawn, NULL, &path) == VXS_OK, "no way down at %g degrees\n", self->yaw);
    vxs_piece doorway;
    assert_true(vxs_piece_get(self->instance, self->ids[6], &doorway));
    const vxs_object_def plug = {sizeof plug, .shape = VXS_SHAPE_PIECE, .piece = "wall", .at = doorway.at,
                                 .yaw = doorway.yaw};
    assert_ok(vxs_object_add(self->instance, &plug, NULL, NULL));
    assert_int_equal(vxs_path_find(search, lawn, upstairs, NULL, &path), VXS_UNREACHABLE);
    vxs_search_destroy(search);
}

TEST(a_house_snaps_together_and_is_walked_at_any_angle_in_every_frame) {
    static const double yaws[] = {0, 90, 45, 43.4, 1, 222};
    rng seed = {6};
    for (uint32_t frame = VXS_FRAME_GLTF; frame <= VXS_FRAME_UNREAL; frame++) {
        site here = site_open(frame);
        for (size_t round = 0; round < 12; round++) {
            site_clear(&here, round < 6 ? yaws[round] : random_real(&seed, 0, 360));
            build_house(&here, &seed);
            assert_lived_in(&here);
        }
        site_close(&here);
    }
}

TEST(a_captured_house_is_placed_whole_at_another_angle) {
    site here = site_open(VXS_FRAME_GLTF);
    vxs_blueprint *house;
    vxs_outcome result;
    site_clear(&here, 0);
    build_house(&here, &(rng){1});
    assert_ok(vxs_blueprint_capture(here.instance, here.ids, here.count, (vxs_point){0}, &house, NULL));
    site_clear(&here, 117);
    assert_ok(vxs_blueprint_place(here.builder, house, &(vxs_placing){sizeof(vxs_placing), .yaw = 117}, &result, NULL));
    for (uint32_t index = 0; index < result.change_count; index++)
        here.ids[index] = result.changes[index].piece.id;
    assert_lived_in(&here);
    vxs_blueprint_destroy(house);
    site_close(&here);
}

TEST(roofs_meet_in_a_ridge_and_fences_turn_in_eighths) {
    site here = site_open(VXS_FRAME_GLTF);
    rng seed = {2};
    for (int round = 0; round < 2; round++) {
        site_clear(&here, 25 * round);
        snap(&here, "roof", (vxs_point){0}, 0, &seed);
        snap(&here, "roof", (vxs_point){0, 0, -4}, 180, &seed);
        snap(&here, "roof_corner", (vxs_point){4, 0, 0}, 0, &seed);
        snap(&here, "roof_corner", (vxs_point){4, 0, -4}, 90, &seed);
        site_clear(&here, 25 * round);
        snap(&here, "fence", (vxs_point){0}, 0, &seed);
        snap(&here, "fence", (vxs_point){2 + M_SQRT2, 0, -M_SQRT2}, 45, &seed);
        snap(&here, "wall", (vxs_point){-2, 0, -2}, 270, &seed);
    }
    site_close(&here);
}

TEST(the_catalog_command_lists_draws_and_bakes_pieces) {
    assert_contains(run(0, "voxspan catalog kit/catalog.json --picture kit.png --size 64x48").out,
                    "doorway          4 x 2.75 x 0.25 m, 4 sockets, breaks into rubble\n");
    assert_true(file_exists("kit.png"));
    run(0, "voxspan catalog kit/catalog.json --piece doorway --turn 90 -o doorway.vxs");
    converse("voxspan query doorway.vxs",
             &(exchange){"{`op`: `column`, `at`: [-0.1, 0, 0.5]}", "~{`spans`: [{`bottom`: 2.25, `top`: 2.75}]}"}, 1);
    run(0, "voxspan bake yard.obj -o fine.vxs --frame unreal --cell 10");
    assert_contains(run(0, "voxspan catalog kit/catalog.json --world fine.vxs --piece wall").out, "400 x 30 x 275 cm");
    assert_contains(run(1, "voxspan catalog kit/catalog.json --piece moat -o moat.vxs").err, "no piece \"moat\"");
    assert_false(file_exists("moat.vxs"));
    assert_contains(run(2, "voxspan catalog kit/catalog.json -o all.vxs").err, "--piece");
    assert_contains(run(1, "voxspan bake kit/catalog.json -o all.vxs").err, "voxspan catalog");
    assert_contains(run(0, "voxspan schema catalog").out, "turn_step");
    run(2, "voxspan schema world");
}

TEST(a_picture_shows_what_the_requests_have_built) {
    // It stands beside the world and above it.
    tell("voxspan query yard.vxs --catalog kit/catalog.json --size 96x64 --picture built.png",
         "{`op`: `place`, `piece`: `wall`, `at`: [20, 9, 0]}");
    tell("voxspan query yard.vxs --size 96x64 --picture bare.png", "");
    run(0, "voxspan render yard.vxs --size 96x64 -o yard.png");
    assert_true(files_match("bare.png", "yard.png"));
    assert_false(files_match("built.png", "yard.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_house_snaps_together_and_is_walked_at_any_angle_in_every_frame),
        cmocka_unit_test(a_captured_house_is_placed_whole_at_another_angle),
        cmocka_unit_test(roofs_meet_in_a_ridge_and_fences_turn_in_eighths),
        cmocka_unit_test(the_catalog_command_lists_draws_and_bakes_pieces),
        cmocka_unit_test(a_picture_shows_what_the_requests_have_built),
    };
    return cmocka_run_group_tests(tests, scratch_enter_with_kit, scratch_leave);
}
