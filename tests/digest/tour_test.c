// A tour of the library that is short enough for each binding's tests to repeat, call for call. They read the hashes
// that they must reach from tour.inc.
#include "voxspan/voxspan.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCKS = 40, ROUNDS = 200 };

static vxs_error error;
static uint32_t state = 1;
static uint64_t hash;

static void require(vxs_status status) {
    if (status == VXS_OK)
        return;
    printf("%s: %s\n", vxs_status_name(status), error.message);
    exit(1);
}

/// A multiple of 1/64, which a float holds exactly.
static double draw(double low, uint32_t width) {
    state = state * 48271ULL % 2147483647;
    return low + (state % (64 * width)) / 64.0;
}

static vxs_point draw_point(double y) {
    const double x = draw(-19, 38);
    return (vxs_point){x, y, draw(-19, 38)};
}

static void mix(uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
}

static void mix_real(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    mix(bits);
}

static void mix_point(vxs_point point) {
    mix_real(point.x), mix_real(point.y), mix_real(point.z);
}

static vxs_mesh make_box(const double *transform) {
    static const float cube[] = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0};
    static const uint32_t faces[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                     1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
    return (vxs_mesh){cube, .indices = faces, .transform = transform, .vertex_count = 8, .triangle_count = 12};
}

static vxs_world *bake(void) {
    double transforms[BLOCKS + 1][12] = {{40, 0, 0, -20, 0, 1, 0, -1, 0, 0, 40, -20}};
    vxs_mesh meshes[BLOCKS + 1] = {make_box(transforms[0])};
    for (int block = 1; block <= BLOCKS; block++) {
        const vxs_point at = draw_point(0);
        const double shear = draw(-2, 4), height = draw(0.25, 3);
        memcpy(transforms[block], (double[]){3, 0, shear, at.x, 0, height, 0, 0, 0, 0, 2, at.z}, sizeof *transforms);
        meshes[block] = make_box(transforms[block]);
    }
    vxs_world *world;
    require(vxs_world_bake(&(vxs_geometry){meshes, .mesh_count = BLOCKS + 1}, NULL, NULL, &world, &error));
    mix(vxs_world_get_info(world).hash);
    return world;
}

static void query(const vxs_world *world) {
    vxs_query *asking;
    require(vxs_query_create(world, &asking, &error));
    for (int round = 0; round < ROUNDS; round++) {
        const vxs_point from = draw_point(5), to = draw_point(0.5);
        vxs_floor floor;
        vxs_hit hit;
        vxs_move move;
        require(vxs_floor_find_below(asking, from, &floor));
        require(vxs_ray_cast(asking, from, to, 0, &hit));
        require(vxs_move_check(asking, NULL, floor.point, to, &move));
        mix_point(floor.point), mix(hit.hit), mix_point(hit.point), mix(move.arrived), mix_point(move.point);
    }
    vxs_query_destroy(asking);
}

static void walk(const vxs_world *world) {
    vxs_query *asking;
    vxs_profile *profile;
    vxs_character character;
    require(vxs_query_create(world, &asking, &error));
    require(vxs_profile_create(world, NULL, NULL, &profile, &error));
    require(vxs_character_place(asking, profile, (vxs_point){0, 5, 0}, &character));
    vxs_point wish = {0};
    for (int round = 0; round < ROUNDS; round++) {
        wish = round % 10 ? wish : draw_point(0);
        const vxs_input input = vxs_input_make(profile, wish, round % 25 ? 0 : VXS_BUTTON_JUMP);
        vxs_tick tick;
        require(vxs_character_step(asking, profile, &character, input, NULL, 0, &tick));
        mix_point(tick.point), mix(tick.events);
    }
    vxs_profile_destroy(profile);
    vxs_query_destroy(asking);
}

static void find_paths(const vxs_world *world) {
    vxs_graph *graph;
    vxs_search *search;
    require(vxs_graph_build(world, NULL, NULL, &graph, &error));
    require(vxs_search_create(graph, &search, &error));
    for (int round = 0; round < ROUNDS; round++) {
        const vxs_point from = draw_point(0), to = draw_point(0);
        vxs_path path;
        mix(vxs_path_find(search, from, to, NULL, &path));
        for (uint32_t index = 0; index < path.count; index++)
            mix_point(path.points[index]);
    }
    vxs_search_destroy(search);
    vxs_graph_destroy(graph);
}

static void build(const vxs_world *world) {
    const double transform[12] = {4, 0, 0, -2, 0, 3, 0, 0, 0, 0, 0.25, 0};
    const vxs_mesh wall = make_box(transform);
    const vxs_piece_def def = {sizeof def, .name = "wall", .geometry = {&wall, .mesh_count = 1}};
    vxs_catalog *catalog;
    vxs_instance *instance;
    vxs_builder *builder;
    require(vxs_catalog_create(world, &def, 1, NULL, &catalog, &error));
    require(vxs_instance_create(world, &instance, &error));
    require(vxs_instance_set_catalog(instance, catalog, &error));
    require(vxs_builder_create(instance, NULL, &builder, &error));
    for (int round = 0; round < BLOCKS; round++) {
        const vxs_placing placing = {sizeof placing, .at = draw_point(0), .yaw = 15.0 * round};
        vxs_outcome outcome;
        const vxs_status status = vxs_piece_place(builder, "wall", &placing, &outcome, &error);
        require(status == VXS_REFUSED ? VXS_OK : status);
        mix(outcome.refusal), mix(vxs_instance_get_info(instance).hash);
    }
    vxs_builder_destroy(builder);
    vxs_instance_destroy(instance);
    vxs_catalog_destroy(catalog);
}

static bool mix_chunk(void *user, const vxs_chunk *chunk) {
    (void)user;
    for (uint32_t index = 0; index < chunk->surface.index_count; index++) {
        const float *at = chunk->surface.vertices[chunk->surface.indices[index]].position;
        mix_point((vxs_point){at[0], at[1], at[2]});
    }
    return true;
}

static void mesh(void) {
    vxs_volume *volume;
    require(vxs_volume_create(NULL, &volume, &error));
    for (int round = 0; round < 6; round++) {
        const vxs_brush ball = {sizeof ball, VXS_BRUSH_BALL, round % 3 == 2 ? VXS_BRUSH_CARVE : VXS_BRUSH_ADD,
                                1,           draw_point(3),  .radius = 9,
                                .smooth = 1};
        require(vxs_volume_brush(volume, &ball, &error));
    }
    mix(vxs_volume_get_info(volume).hash);
    for (int round = 0; round < 2; round++) {
        const vxs_remesh_options options = {sizeof options, .style = round ? VXS_MESH_DUAL : VXS_MESH_CUBES};
        require(vxs_volume_mesh(volume, &options, mix_chunk, NULL, &error));
    }
    vxs_volume_destroy(volume);
}

static void visit_planet(void) {
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    vxs_planet *planet;
    vxs_generator *generator;
    require(vxs_system_generate(7, (vxs_coord){0}, &system, &error));
    require(vxs_planet_describe(&system, 0, &def, &error));
    require(vxs_planet_create(&def, NULL, &planet, &error));
    require(vxs_generator_create(NULL, &generator, &error));
    for (int round = 0; round < 10; round++) {
        vxs_point ground;
        const vxs_point above = vxs_planet_locate(planet, 7.0 * round, 30.0 * round, 0);
        require(vxs_planet_find_ground(planet, generator, above, &ground, &error));
        require(vxs_planet_edit_ground(
            planet, &(vxs_planet_edit){sizeof(vxs_planet_edit), 0, ground, ground, .radius = 3}, &error));
        require(vxs_planet_find_ground(planet, generator, above, &ground, &error));
        mix_point(ground);
    }
    mix(vxs_planet_get_info(planet).hash);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

/// Each stop's hash starts from 0. The random numbers run on.
static bool leave(const char *stop) {
    static const char *const pinned[] = {
#include "tour.inc"
    };
    static size_t count;
    char line[64];
    snprintf(line, sizeof line, "%s %016" PRIx64, stop, hash);
    hash = 0;
    const bool agrees = strcmp(line, pinned[count++]) == 0;
    printf("\"%s\",%s\n", line, agrees ? "" : " // Not as pinned.");
    return agrees;
}

int main(void) {
    vxs_world *world = bake();
    int agreeing = leave("bake");
    query(world), agreeing += leave("queries");
    walk(world), agreeing += leave("controller");
    find_paths(world), agreeing += leave("paths");
    build(world), agreeing += leave("building");
    mesh(), agreeing += leave("meshes");
    visit_planet(), agreeing += leave("planets");
    vxs_world_destroy(world);
    return agreeing != 7;
}
