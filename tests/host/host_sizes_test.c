// Every public struct that starts with its `size`, as a caller that was built for another release would pass it.
#include "scratch.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ROOM = 1 << 16, NEWER = 16, UNTOUCHED = 0xA5 };

static const vxs_point spot = {2, 0, 2};
static const float corners[] = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0};
static const uint32_t faces[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
static const double flatten[12] = {8, 0, 0, 0, 0, 1, 0, -1, 0, 0, 8, 0};
static const vxs_mesh box = {corners, .indices = faces, .vertex_count = 8, .triangle_count = 12};
static const vxs_mesh slab = {corners, .indices = faces, .transform = flatten, .vertex_count = 8, .triangle_count = 12};
static const vxs_geometry cube = {&box, .mesh_count = 1}, ground = {&slab, .mesh_count = 1};
static const vxs_piece_def crate = {sizeof crate, .name = "crate", .geometry = {&box, .mesh_count = 1}};
static const vxs_object_def block = {sizeof block, .min = {6, 0, 6}, .max = {7, 1, 7}};
static const vxs_body_def person = {sizeof person, .at = {2, 0, 2}, .radius = 0.3, .height = 1.8};
static const vxs_aim down = {sizeof down, .type = "crate", .from = {4, 5, 4}, .to = {4, -5, 4}};
static const vxs_brush ball = {sizeof ball, VXS_BRUSH_BALL, VXS_BRUSH_ADD, 1, .radius = 3};
static const uint8_t air[VXS_SMOOTH_SIDE * VXS_SMOOTH_SIDE * VXS_SMOOTH_SIDE];
static const int8_t densities[sizeof air];

/// What the calls work on.
static struct {
    uint8_t *fence; // Memory from here on can be neither read nor written.
    vxs_world *world;
    vxs_query *query;
    vxs_graph *graph;
    vxs_search *search;
    vxs_planner *planner;
    vxs_flier *flier;
    vxs_profile *profile;
    vxs_catalog *catalog;
    vxs_instance *instance;
    vxs_object object;
    vxs_builder *builder;
    vxs_neighbours *neighbours;
    vxs_body_id body;
    vxs_actor_kind kind;
    vxs_crowd *crowd;
    vxs_actor actor;
    vxs_volume *volume;
    vxs_mesher *mesher;
    vxs_mesh_file *model;
    vxs_system system;
    vxs_planet_def def;
    vxs_planet *planet;
    vxs_land *land;
    char *file;
    size_t file_size;
} the;

static bool give_up(void *user, double fraction) {
    (void)user, (void)fraction;
    return false;
}

/// Ends a long call once it has read its options.
static const vxs_runtime impatient = {sizeof impatient, .progress = {give_up, NULL}};

static bool take_boxes(void *user, const vxs_box *boxes, uint32_t count) {
    (void)user, (void)boxes, (void)count;
    return true;
}

static bool take_tract(void *user, const vxs_tract *tract) {
    (void)user, (void)tract;
    return false;
}

static vxs_status read_heights(void *given) {
    vxs_heightmap map = {0};
    const vxs_status status = vxs_heightmap_read("heights.raw", given, &map, NULL);
    vxs_heightmap_release(&map);
    return status;
}

#define CALL(name, call)                                                                                               \
    static vxs_status name(void *given) {                                                                              \
        return call;                                                                                                   \
    }

#define MAKE(name, type, call)                                                                                         \
    static vxs_status name(void *given) {                                                                              \
        vxs_##type *made = NULL;                                                                                       \
        const vxs_status status = call;                                                                                \
        vxs_##type##_destroy(made);                                                                                    \
        return status;                                                                                                 \
    }

#define WITH(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})
#define PLAIN(type) (&(type){.size = sizeof(type)})

// clang-format off
MAKE(bake, world, vxs_world_bake(&ground, given, NULL, &made, NULL))
MAKE(bake_on, world, vxs_world_bake(&ground, NULL, given, &made, NULL))
MAKE(bake_scene, world, vxs_scene_bake(given, NULL, &made, NULL))
MAKE(bake_scene_for, world, vxs_scene_bake(WITH(vxs_scene, .geometry = ground, .agent = given), NULL, &made, NULL))
MAKE(bake_volume, world, vxs_volume_bake(the.volume, given, NULL, NULL, &made, NULL))
MAKE(open_scene, scene_file, vxs_scene_file_open("scene.json", given, &made, NULL))
CALL(save, vxs_world_write(the.world, "saved.vxs", given, NULL, NULL))
MAKE(make_baker, baker, vxs_baker_create(given, NULL, &made, NULL))
MAKE(map_world, world, vxs_world_map("world.vxs", given, NULL, &made, NULL))
MAKE(open_stream, stream, vxs_stream_open("world.vxs", given, NULL, &made, NULL))
MAKE(make_stream, stream, vxs_stream_create(given, NULL, NULL, &made, NULL))
CALL(check, vxs_world_check(the.world, given, NULL, NULL, 0, &(uint32_t){0}, NULL))
CALL(find_boxes, vxs_boxes_find(the.query, given, take_boxes, NULL, NULL))
CALL(move, vxs_move_check(the.query, given, spot, spot, &(vxs_move){0}))
CALL(sweep, vxs_sweep_cast(the.query, given, (vxs_point){2, 3, 2}, spot, 0, &(vxs_sweep){0}))
MAKE(make_profile, profile, vxs_profile_create(the.world, NULL, given, &made, NULL))
MAKE(make_graph, graph, vxs_graph_build(the.world, given, NULL, &made, NULL))
CALL(find_path, vxs_path_find(the.search, spot, spot, given, &(vxs_path){0}))
CALL(plan, vxs_plan_add(the.planner, given, &(vxs_plan){0}, NULL))
CALL(fly, vxs_flight_begin(the.flier, spot, spot, given, NULL))
MAKE(make_prefab, prefab, vxs_prefab_create(&cube, given, NULL, &made, NULL))
CALL(add_object, vxs_object_add(the.instance, given, &(vxs_object){0}, NULL))
CALL(get_object, vxs_object_get(the.instance, the.object, given) ? VXS_OK : VXS_INVALID)
MAKE(make_catalog, catalog, vxs_catalog_create(the.world, given, 1, NULL, &made, NULL))
MAKE(make_builder, builder, vxs_builder_create(the.instance, given, &made, NULL))
CALL(place, vxs_piece_place(the.builder, "crate", given, NULL, NULL))
CALL(aim, vxs_piece_aim(the.builder, given, NULL, NULL, NULL))
CALL(get_placing, vxs_piece_aim(the.builder, &down, given, NULL, NULL))
CALL(add_body, vxs_body_add(the.neighbours, given, &(vxs_body_id){0}, NULL))
CALL(get_body, vxs_body_get(the.neighbours, the.body, given, NULL))
CALL(find_bodies, vxs_neighbours_find(the.neighbours, spot, given, NULL, 0, &(uint32_t){0}, NULL))
MAKE(make_crowd, crowd, vxs_crowd_create(given, &made, NULL))
CALL(set_actor, vxs_actor_set(the.crowd, the.actor, given, NULL))
CALL(get_actor, vxs_actor_get(the.crowd, the.actor, given, NULL))
MAKE(make_volume, volume, vxs_volume_create(given, &made, NULL))
CALL(brush, vxs_volume_brush(the.volume, given, NULL))
CALL(paste, vxs_volume_paste(the.volume, the.volume, given, NULL))
CALL(find_loose, vxs_volume_find_loose(the.volume, given, NULL, 0, &(uint32_t){0}, NULL))
MAKE(sample, volume, vxs_world_sample(the.world, given, &made, NULL, NULL))
MAKE(get_placement, volume, vxs_world_sample(the.world, NULL, &made, given, NULL))
MAKE(voxelize, volume, vxs_volume_from_geometry(&cube, given, NULL, &made, NULL))
MAKE(voxelize_file, volume, vxs_volume_from_mesh_file("model.obj", given, NULL, &made, NULL, NULL))
MAKE(grow, volume, vxs_volume_from_tree(given, NULL, &made, NULL))
MAKE(set_text, volume, vxs_volume_from_text("I", given, NULL, &made, NULL))
MAKE(open_vox, volume, vxs_volume_open("ball.vox", given, &made, NULL, NULL))
MAKE(open_volume, volume, vxs_volume_open("ball.vxv", given, &made, NULL, NULL))
CALL(export_volume, vxs_volume_export(the.volume, "ball.glb", given, NULL, NULL))
CALL(make_quads, vxs_quads_make(the.mesher, air, given, &(vxs_quads){0}, NULL))
CALL(make_surface, vxs_surface_make(the.mesher, air, densities, given, &(vxs_surface){0}, NULL))
MAKE(make_remesher, remesher, vxs_remesher_create(given, &made, NULL))
CALL(fracture, vxs_mesh_file_fracture(the.model, "shards.glb", given, &impatient, NULL, NULL))
CALL(fracture_on, vxs_mesh_file_fracture(the.model, "shards.glb", WITH(vxs_fracture_options, .shards = 2, .seconds = 0.1), given, NULL, NULL))
CALL(hiss, vxs_noise_sample(given, &(int32_t){1}, &(int32_t){2}, &(int32_t){3}, 1, &(float){0}, NULL))
CALL(get_system, vxs_system_generate(1, (vxs_coord){0}, given, NULL))
CALL(read_system, vxs_system_read("system.json", given, NULL))
CALL(write_system, vxs_system_write(given, "saved.json", NULL))
CALL(describe, vxs_planet_describe(given, 0, PLAIN(vxs_planet_def), NULL))
CALL(get_def, vxs_planet_describe(&the.system, 0, given, NULL))
CALL(read_def, vxs_planet_def_read("planet.json", given, NULL))
CALL(write_def, vxs_planet_def_write(given, "saved.json", NULL))
MAKE(make_planet, planet, vxs_planet_create(given, NULL, &made, NULL))
CALL(carve, vxs_planet_edit_ground(the.planet, given, NULL))
CALL(mesh_planet, vxs_planet_mesh(the.planet, (vxs_point){0, 1e6, 0}, given, &impatient, take_tract, NULL, NULL))
CALL(export_planet, vxs_planet_export(the.planet, (vxs_point){0, 1e6, 0}, "planet.glb", given, &impatient, NULL, NULL))
MAKE(make_scenery, scenery, vxs_scenery_create(given, &made, NULL))
MAKE(make_land, land, vxs_land_create(the.planet, given, &made, NULL))
MAKE(make_land_for, land, vxs_land_create(the.planet, WITH(vxs_land_options, .agent = given), &made, NULL))
MAKE(make_fauna, fauna, vxs_fauna_create(the.land, given, &made, NULL))
// clang-format on

typedef struct use {
    const char *type, *name;
    vxs_status (*call)(void *given);
    const void *sound; // Of this release.
    size_t size;
    enum { ZERO_IS_DEFAULT, SOUND_IS_DEFAULT, WRITTEN } kind;
    vxs_status status; // For `sound`.
} use;

#define USE(type, call, sound, kind, status)                                                                           \
    { #type, #call, call, sound, sizeof(type), kind, status }
#define READS(type, call, sound) USE(type, call, sound, ZERO_IS_DEFAULT, VXS_OK)
#define READS_PLAIN(type, call) READS(type, call, PLAIN(type))
#define READS_OVER(type, call, usual) USE(type, call, &(usual), SOUND_IS_DEFAULT, VXS_OK)
#define READS_AND_STOPS(type, call) USE(type, call, PLAIN(type), ZERO_IS_DEFAULT, VXS_CANCELLED)
#define WRITES(type, call) USE(type, call, PLAIN(type), WRITTEN, VXS_OK)

static void visit_uses(void (*visit)(const use *)) {
    const vxs_agent agent = VXS_AGENT_DEFAULT;
    const vxs_abilities abilities = VXS_ABILITIES_DEFAULT;
    const vxs_point surface = vxs_planet_locate(the.planet, 0, 0, 0);
    const use uses[] = {
        READS_PLAIN(vxs_bake_options, bake),
        READS_PLAIN(vxs_bake_options, open_scene),
        READS_PLAIN(vxs_runtime, bake_on),
        READS_PLAIN(vxs_runtime, fracture_on),
        READS(vxs_scene, bake_scene, WITH(vxs_scene, .geometry = ground)),
        READS_PLAIN(vxs_save_options, save),
        READS_PLAIN(vxs_save_options, make_baker),
        READS_PLAIN(vxs_borrow_options, map_world),
        READS_PLAIN(vxs_stream_options, open_stream),
        READS(vxs_stream_source, make_stream, WITH(vxs_stream_source, .head = the.file, .head_size = the.file_size)),
        READS_PLAIN(vxs_heightmap_options, read_heights),
        READS_PLAIN(vxs_check_options, check),
        READS(vxs_box_options, find_boxes, WITH(vxs_box_options, .max = {4, 4, 4})),
        READS_OVER(vxs_agent, move, agent),
        READS_OVER(vxs_agent, make_graph, agent),
        READS_OVER(vxs_agent, bake_scene_for, agent),
        READS_OVER(vxs_agent, make_land_for, agent),
        READS_OVER(vxs_abilities, make_profile, abilities),
        READS(vxs_probe, sweep, WITH(vxs_probe, .radius = 0.5, .height = 1)),
        READS_PLAIN(vxs_path_options, find_path),
        READS(vxs_plan_def, plan, WITH(vxs_plan_def, .goal_count = 1, .from = spot, .goals = &spot)),
        READS_PLAIN(vxs_flight_options, fly),
        READS_PLAIN(vxs_prefab_options, make_prefab),
        READS(vxs_object_def, add_object, &block),
        WRITES(vxs_object_def, get_object),
        READS(vxs_piece_def, make_catalog, &crate),
        READS_PLAIN(vxs_builder_options, make_builder),
        READS(vxs_placing, place, WITH(vxs_placing, .flags = VXS_BUILD_DRY_RUN, .at = {4, 0, 4})),
        WRITES(vxs_placing, get_placing),
        READS(vxs_aim, aim, &down),
        READS(vxs_body_def, add_body, &person),
        WRITES(vxs_body_def, get_body),
        READS(vxs_range, find_bodies, WITH(vxs_range, .radius = 5)),
        READS(vxs_crowd_def, make_crowd, WITH(vxs_crowd_def, .kind_count = 1, .kinds = &the.kind, .world = the.world)),
        READS_PLAIN(vxs_actor_def, set_actor),
        WRITES(vxs_actor_info, get_actor),
        READS_PLAIN(vxs_volume_options, make_volume),
        READS(vxs_brush, brush, &ball),
        READS_PLAIN(vxs_paste_options, paste),
        READS_PLAIN(vxs_loose_options, find_loose),
        READS_PLAIN(vxs_sampling_options, sample),
        READS_PLAIN(vxs_placement, bake_volume),
        WRITES(vxs_placement, get_placement),
        READS(vxs_voxelize_options, voxelize, WITH(vxs_voxelize_options, .resolution = 4)),
        READS(vxs_voxelize_options, voxelize_file, WITH(vxs_voxelize_options, .resolution = 4)),
        READS_PLAIN(vxs_tree_options, grow),
        READS_PLAIN(vxs_text_options, set_text),
        READS_PLAIN(vxs_vox_options, open_vox),
        READS_PLAIN(vxs_vox_options, open_volume),
        READS_PLAIN(vxs_volume_export_options, export_volume),
        READS_PLAIN(vxs_cube_options, make_quads),
        READS_PLAIN(vxs_smooth_options, make_surface),
        READS_PLAIN(vxs_remesh_options, make_remesher),
        READS_AND_STOPS(vxs_fracture_options, fracture),
        READS_PLAIN(vxs_noise, hiss),
        READS(vxs_system, describe, &the.system),
        READS(vxs_system, write_system, &the.system),
        WRITES(vxs_system, get_system),
        WRITES(vxs_system, read_system),
        READS(vxs_planet_def, make_planet, &the.def),
        READS(vxs_planet_def, write_def, &the.def),
        WRITES(vxs_planet_def, get_def),
        WRITES(vxs_planet_def, read_def),
        READS(vxs_planet_edit, carve, WITH(vxs_planet_edit, .from = surface, .to = surface, .radius = 2)),
        READS_AND_STOPS(vxs_planet_mesh_options, mesh_planet),
        READS_AND_STOPS(vxs_planet_export_options, export_planet),
        READS_PLAIN(vxs_scenery_options, make_scenery),
        READS_PLAIN(vxs_land_options, make_land),
        READS_PLAIN(vxs_fauna_options, make_fauna),
    };
    for (size_t index = 0; index < sizeof uses / sizeof *uses; index++)
        visit(&uses[index]);
}

/// A struct of `size` bytes that ends at the fence. Its first `kept` are the sound one's, and the rest are `filler`.
static uint8_t *lay_out(const use *self, size_t size, size_t kept, int filler) {
    uint8_t *given = memset(the.fence - size, filler, size);
    memcpy(given, self->sound, kept);
    *(uint32_t *)given = (uint32_t)size;
    return given;
}

static void expect(const use *self, uint8_t *given, vxs_status wanted) {
    const uint32_t size = *(uint32_t *)given;
    const vxs_status status = self->call(given);
    assert_that(status == wanted, "%s with a %s of %u bytes: %s, not %s\n", self->name, self->type, size,
                vxs_status_name(status), vxs_status_name(wanted));
    assert_that(*(uint32_t *)given == size, "%s changed the size of its %s\n", self->name, self->type);
}

static void pass_older(const use *self) {
    const size_t step = 8 * (1 + self->size / 128);
    for (size_t size = 8; size <= self->size; size += step) {
        if (self->kind == WRITTEN) {
            expect(self, lay_out(self, size, 8, UNTOUCHED), VXS_OK);
            assert_that(size == 8 || *(uint64_t *)(the.fence - 8) != UNTOUCHED * (UINT64_MAX / UINT8_MAX),
                        "%s left the end of %zu bytes unwritten\n", self->name, size);
        } else {
            const size_t kept = self->kind == SOUND_IS_DEFAULT ? self->size : size;
            const vxs_status with_defaults = self->call(lay_out(self, self->size, kept, 0));
            expect(self, lay_out(self, size, size, 0), with_defaults);
        }
    }
}

TEST(an_older_struct_is_as_one_with_defaults_and_nothing_beyond_it_is_touched) {
    visit_uses(pass_older);
}

static void pass_newer(const use *self) {
    expect(self, lay_out(self, self->size + NEWER, self->size, 0), self->status);
    uint8_t *given = lay_out(self, self->size + NEWER, self->size, 0);
    the.fence[-1] = 1;
    expect(self, given, self->kind == WRITTEN ? VXS_OK : VXS_INVALID);
    assert_that(the.fence[-1] == (self->kind != WRITTEN), "%s left an unknown field as it should not\n", self->name);
}

TEST(an_unknown_field_must_be_zero_and_is_written_as_zero) {
    visit_uses(pass_newer);
}

static void pass_unsized(const use *self) {
    static const uint32_t sizes[] = {0, 4, 4104, UINT32_MAX};
    for (size_t index = 0; index < sizeof sizes / sizeof *sizes; index++) {
        uint8_t *given = lay_out(self, self->size, self->size, 0);
        *(uint32_t *)given = sizes[index];
        expect(self, given, VXS_INVALID);
    }
}

TEST(a_size_that_was_not_set_is_refused) {
    visit_uses(pass_unsized);
}

static char sought[64];

static void cross_off(const use *self) {
    if (!strcmp(self->type, sought))
        *sought = 0;
}

TEST(each_such_struct_of_the_headers_has_a_use_here) {
    glob_t headers;
    assert_int_equal(glob(HEADER_FOLDER "/*.h", 0, NULL, &headers), 0);
    assert_int_equal(glob(HEADER_FOLDER "/host/*.h", GLOB_APPEND, NULL, &headers), 0);
    int count = 0;
    for (size_t index = 0; index < headers.gl_pathc; index++) {
        size_t size;
        char *text = load_bytes(headers.gl_pathv[index], &size), end;
        for (const char *at = text; (at = strstr(at, "typedef struct ")); at++) {
            if (sscanf(at, "typedef struct %63s { uint32_t size%c", sought, &end) != 2 || end != ';')
                continue;
            visit_uses(cross_off);
            assert_that(!*sought, "%s has no use in this test\n", sought);
            count++;
        }
        free(text);
    }
    globfree(&headers);
    assert_true(count > 50);
}

static void make_play(void) {
    const vxs_landmark well = {"well", spot, false};
    assert_ok(vxs_scene_bake(WITH(vxs_scene, .geometry = ground, .landmarks = &well, .landmark_count = 1), NULL,
                             &the.world, NULL));
    assert_ok(vxs_query_create(the.world, &the.query, NULL));
    assert_ok(vxs_graph_build(the.world, NULL, NULL, &the.graph, NULL));
    assert_ok(vxs_search_create(the.graph, &the.search, NULL));
    assert_ok(vxs_planner_create(the.graph, 1, &the.planner, NULL));
    assert_ok(vxs_flier_create(the.world, &the.flier, NULL));
    assert_ok(vxs_profile_create(the.world, NULL, NULL, &the.profile, NULL));
    assert_ok(vxs_catalog_create(the.world, &crate, 1, NULL, &the.catalog, NULL));
    assert_ok(vxs_instance_create(the.world, &the.instance, NULL));
    assert_ok(vxs_instance_set_catalog(the.instance, the.catalog, NULL));
    assert_ok(vxs_object_add(the.instance, &block, &the.object, NULL));
    assert_ok(vxs_builder_create(the.instance, NULL, &the.builder, NULL));
    assert_ok(vxs_neighbours_create(the.world, &the.neighbours, NULL));
    assert_ok(vxs_body_add(the.neighbours, &person, &the.body, NULL));
    the.kind = (vxs_actor_kind){the.profile, the.graph};
    assert_ok(vxs_crowd_create(WITH(vxs_crowd_def, .kind_count = 1, .kinds = &the.kind, .world = the.world), &the.crowd,
                               NULL));
    assert_ok(vxs_actor_add(the.crowd, NULL, spot, &the.actor, NULL));
}

static void make_shapes(void) {
    assert_ok(vxs_volume_create(NULL, &the.volume, NULL));
    assert_ok(vxs_volume_brush(the.volume, &ball, NULL));
    assert_ok(vxs_mesher_create(NULL, &the.mesher, NULL));
    the.system.size = sizeof the.system, the.def.size = sizeof the.def;
    assert_ok(get_system(&the.system));
    assert_ok(get_def(&the.def));
    assert_ok(vxs_planet_create(&the.def, NULL, &the.planet, NULL));
    assert_ok(vxs_land_create(the.planet, NULL, &the.land, NULL));
}

static void make_files(void) {
    the.model =
        open_model(save_text("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"));
    save_json("scene.json", "{'meshes': [{'file': 'model.obj'}]}");
    save_bytes("heights.raw", air, 32);
    assert_ok(vxs_world_write(the.world, "world.vxs", NULL, NULL, NULL));
    the.file = load_bytes("world.vxs", &the.file_size);
    assert_ok(vxs_volume_write(the.volume, "ball.vox", NULL));
    assert_ok(vxs_volume_write(the.volume, "ball.vxv", NULL));
    assert_ok(vxs_system_write(&the.system, "system.json", NULL));
    assert_ok(vxs_planet_def_write(&the.def, "planet.json", NULL));
}

static int set_up(void **state) {
    assert_int_equal(scratch_enter(state), 0);
    uint8_t *room = mmap(NULL, 2 * (size_t)ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(room != MAP_FAILED);
    the.fence = room + ROOM;
    make_play();
    make_shapes();
    make_files();
    return mprotect(the.fence, ROOM, PROT_NONE);
}

/// What `the` holds lasts until the program ends.
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_older_struct_is_as_one_with_defaults_and_nothing_beyond_it_is_touched),
        cmocka_unit_test(an_unknown_field_must_be_zero_and_is_written_as_zero),
        cmocka_unit_test(a_size_that_was_not_set_is_refused),
        cmocka_unit_test(each_such_struct_of_the_headers_has_a_use_here),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
