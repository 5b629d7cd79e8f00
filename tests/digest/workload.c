#include "digest/workload.h"

#include <string.h>

enum { HALF_SIDE = 30, BLOCKS = 160, STOREYS = 3, BLOCK_CAPACITY = BLOCKS + 2 * STOREYS };
enum { EARTH, STONE, LAVA };

uint64_t work_mix(uint64_t hash, uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8)
        hash = (hash ^ (value >> shift & 255)) * 0x100000001B3;
    return hash;
}

uint64_t work_mix_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++)
        hash = (hash ^ ((const uint8_t *)bytes)[index]) * 0x100000001B3;
    return hash;
}

static uint64_t mix_real(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return work_mix(hash, bits);
}

static uint64_t mix_point(uint64_t hash, vxs_point point) {
    return mix_real(mix_real(mix_real(hash, point.x), point.y), point.z);
}

/// One draw a statement: compilers evaluate the items of a list in different orders.
vxs_point work_random_point(rng *random, vxs_point centre, double reach, double rise) {
    centre.x += random_real(random, -reach, reach);
    centre.y += random_real(random, -rise, rise);
    centre.z += random_real(random, -reach, reach);
    return centre;
}

typedef struct scene {
    float ground[HALF_SIDE + 1][HALF_SIDE + 1][3];
    uint32_t ground_indices[HALF_SIDE][HALF_SIDE][6];
    double transforms[BLOCK_CAPACITY][12];
    vxs_mesh meshes[BLOCK_CAPACITY + 1];
    uint32_t block_count;
} scene;

static void add_ground(scene *level, rng *random) {
    for (uint32_t row = 0; row <= HALF_SIDE; row++) {
        for (uint32_t column = 0; column <= HALF_SIDE; column++) {
            float corner[] = {2.0F * column - HALF_SIDE, (float)random_real(random, -0.9, 0), 2.0F * row - HALF_SIDE};
            memcpy(level->ground[row][column], corner, sizeof corner);
            uint32_t here = row * (HALF_SIDE + 1) + column, next = here + HALF_SIDE + 1;
            if (row < HALF_SIDE && column < HALF_SIDE)
                memcpy(level->ground_indices[row][column], (uint32_t[]){here, next, next + 1, here, next + 1, here + 1},
                       sizeof level->ground_indices[row][column]);
        }
    }
    level->meshes[0] = (vxs_mesh){.positions = (const float *)level->ground,
                                  .indices = (const uint32_t *)level->ground_indices,
                                  .vertex_count = (HALF_SIDE + 1) * (HALF_SIDE + 1),
                                  .triangle_count = 2 * HALF_SIDE * HALF_SIDE};
}

/// A unit cube from `corner`, its x edge becoming `along` and its z edge `across`.
static void add_block(scene *level, vxs_point corner, vxs_point along, vxs_point across, double height,
                      uint32_t material) {
    static const float cube[] = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0};
    static const uint32_t faces[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                     1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
    const double rows[3][4] = {
        {along.x, 0, across.x, corner.x}, {along.y, height, across.y, corner.y}, {along.z, 0, across.z, corner.z}};
    double *transform = memcpy(level->transforms[level->block_count++], rows, sizeof rows);
    level->meshes[level->block_count] = (vxs_mesh){.positions = cube,
                                                   .indices = faces,
                                                   .transform = transform,
                                                   .vertex_count = 8,
                                                   .triangle_count = 12,
                                                   .material = material};
}

/// Terrain, water, air walls, a zone, hand edits and filling.
static vxs_status bake_scene(const vxs_geometry *geometry, rng *random, const vxs_runtime *runtime, vxs_world **world,
                             vxs_error *error) {
    static const double corners[] = {-25, -21.3, 17.7, -9, -3, 1.1, 22, 26, -14.2, 19};
    vxs_usage usages[BLOCK_CAPACITY + 1] = {{.solid_below = 1}};
    for (size_t block = 20; block < BLOCKS; block += 20)
        usages[block].layer = block % 40 ? VXS_LAYER_WATER : VXS_LAYER_AIR_WALL;
    uint16_t samples[9 * 9];
    for (size_t index = 0; index < sizeof samples / sizeof *samples; index++)
        samples[index] = (uint16_t)random_bits(random);
    const vxs_hand_edit edits[] = {{VXS_HAND_CARVE, .min = {-3, -0.8, 21}, .max = {1, 2, 25}},
                                   {VXS_HAND_RAISE, .min = {-28, -2, 22}, .max = {-22, 1, 27}, .amount = 0.35},
                                   {VXS_HAND_REPAINT, .min = {5, -2, 5}, .max = {8, 9, 8}, .material = LAVA}};
    const vxs_scene whole = {
        sizeof whole,
        .options = &(vxs_bake_options){.size = sizeof(vxs_bake_options), .region = 64, .cell = 0.3},
        .geometry = *geometry,
        .usages = usages,
        .heightmaps = &(vxs_heightmap){samples, NULL, 9, 9, {19.1, 18.3}, {1.3, 1.45}, {-0.5, 0.6}, .material = STONE},
        .zones = &(vxs_zone_def){{.name = "field"}, corners, .corner_count = 5},
        .edits = edits,
        .landmarks = &(vxs_landmark){"sky", {0, 30, 0}, true},
        .heightmap_count = 1,
        .zone_count = 1,
        .edit_count = 3,
        .landmark_count = 1,
    };
    return vxs_scene_bake(&whole, runtime, world, error);
}

vxs_status work_bake(const vxs_runtime *runtime, vxs_world **world, vxs_error *error) {
    static const vxs_material materials[] = {[EARTH] = {"earth", 0}, [STONE] = {"stone", 0}, [LAVA] = {"lava", 1}};
    scene level = {0};
    rng random = {2024};
    add_ground(&level, &random);
    for (int storey = 1; storey <= STOREYS; storey++) {
        double top = 3.5 * storey, edge = 24 - 6 * storey;
        add_block(&level, (vxs_point){-20, top - 0.3, -20}, (vxs_point){edge + 20, 0, 0}, (vxs_point){0, 0, 38}, 0.3,
                  STONE);
        add_block(&level, (vxs_point){edge, top - 0.3, 7.0 * storey - 20}, (vxs_point){5.5, -3.9, 0},
                  (vxs_point){0, 0, 5}, 0.3, STONE);
    }
    // Sheared, tilted and, half the time, mirrored.
    for (int block = 0; block < BLOCKS; block++) {
        vxs_point corner = work_random_point(&random, (vxs_point){0, 3.5 * (block % 4) - 0.5, 0}, HALF_SIDE, 0.4);
        vxs_point along = work_random_point(&random, (vxs_point){0}, 4, 0.5);
        vxs_point across = work_random_point(&random, (vxs_point){0}, 3, 0.3);
        add_block(&level, corner, along, across, random_real(&random, 0.1, 2.5), (uint32_t)block % 3);
    }
    vxs_geometry geometry = {level.meshes, materials, level.block_count + 1, 3};
    return bake_scene(&geometry, &random, runtime, world, error);
}

static bool hash_bytes(void *user, const void *bytes, size_t size) {
    uint64_t *hash = user;
    for (size_t index = 0; index < size; index++)
        *hash = work_mix(*hash, ((const uint8_t *)bytes)[index]);
    return true;
}

vxs_status work_hash_file(const vxs_world *world, const vxs_runtime *runtime, uint64_t *hash, vxs_error *error) {
    *hash = 1;
    vxs_save_options options = {.size = sizeof options, .uncompressed = 1};
    return vxs_world_save(world, &options, runtime, hash_bytes, hash, error);
}

void work_record(work_result *result, bool positive, uint64_t code, vxs_point point) {
    result->hash = mix_point(work_mix(work_mix(result->hash, positive), code), point);
    result->asked++;
    result->positive += positive;
}

static void ask_floors(vxs_query *query, vxs_point at, work_result *results) {
    vxs_span spans[4] = {0};
    uint32_t count = 0;
    vxs_column_get(query, at, spans, 4, &count);
    work_record(&results[WORK_COLUMN], count > 1, count, at);
    for (const vxs_span *span = spans; span < spans + 4; span++) {
        uint64_t code = span->material << 24 | span->layer << 16 | span->top_slope << 8 | span->flattest_slope;
        results[WORK_COLUMN].hash =
            mix_real(mix_real(work_mix(results[WORK_COLUMN].hash, code), span->bottom), span->top);
    }
    vxs_floor below;
    vxs_floor_find_below(query, at, &below);
    work_record(&results[WORK_FLOOR], below.status == VXS_OK, below.material, below.point);
}

static void ask_rays(vxs_query *query, vxs_point from, vxs_point to, work_result *results) {
    vxs_hit hit;
    vxs_ray_cast(query, from, to, 0, &hit);
    work_record(&results[WORK_RAY], hit.hit, hit.material << 8 | hit.layer << 1 | hit.inside, hit.point);
    results[WORK_RAY].hash = mix_real(mix_point(results[WORK_RAY].hash, hit.normal), hit.distance);
    bool clear = false;
    vxs_status status = vxs_sight_check(query, to, from, 0, &clear);
    work_record(&results[WORK_SIGHT], clear, status, from);
}

static void ask_path(vxs_search *search, vxs_point from, vxs_point to, uint32_t flags, work_result *result) {
    vxs_path path;
    vxs_status status =
        vxs_path_find(search, from, to, &(vxs_path_options){sizeof(vxs_path_options), .flags = flags}, &path);
    work_record(result, status == VXS_OK, status, (vxs_point){path.length, path.count, 0});
    for (uint32_t index = 0; index < path.count; index++)
        result->hash = mix_point(result->hash, path.points[index]);
}

static void ask_rounds(vxs_query *query, vxs_search *search, const vxs_agent *agent, rng *random, int rounds,
                       work_result *results) {
    vxs_point previous = {0};
    for (int round = 0; round < rounds; round++) {
        vxs_point at = work_random_point(random, (vxs_point){0, 5, 0}, HALF_SIDE + 3, 7);
        ask_floors(query, at, results);
        ask_rays(query, at, work_random_point(random, at, round % 2 ? 60 : 5, 4), results);
        vxs_floor spot;
        vxs_floor_find_nearest(query, agent, at, 3, &spot);
        work_record(&results[WORK_NEAREST], spot.status == VXS_OK, spot.material, spot.point);
        if (spot.status != VXS_OK)
            continue;
        vxs_move move;
        vxs_move_check(query, agent, spot.point, work_random_point(random, spot.point, 8, 0), &move);
        work_record(&results[WORK_MOVE], move.arrived, move.material << 8 | move.status, move.point);
        ask_path(search, previous, spot.point, round % 3 ? 0 : VXS_PATH_PARTIAL, &results[WORK_PATH]);
        if (round % 10 == 0)
            ask_path(search, previous, spot.point, VXS_PATH_EXACT, &results[WORK_EXACT_PATH]);
        previous = spot.point;
    }
}

/// Some are long enough for coarse tiles.
static vxs_status ask_flights(const vxs_world *world, const vxs_agent *agent, rng *random, int rounds,
                              work_result *result, vxs_error *error) {
    vxs_flier *flier;
    const vxs_status made = vxs_flier_create(world, &flier, error);
    for (int round = 0; made == VXS_OK && round < rounds; round++) {
        const vxs_flight_options options = {sizeof options, round % 2 ? VXS_MEDIUM_AIR : VXS_MEDIUM_BOTH, agent,
                                            .top = round % 2 ? 0 : 11};
        const vxs_point from = work_random_point(random, (vxs_point){0, 5, 0}, HALF_SIDE, 5);
        const vxs_point to = work_random_point(random, (vxs_point){0, 5, 0}, HALF_SIDE, 5);
        vxs_flight flight;
        const vxs_status status = vxs_flight_find(flier, from, to, &options, &flight);
        work_record(result, flight.count > 2, status, (vxs_point){flight.length, flight.count, flight.visited});
        for (uint32_t index = 0; index < flight.count; index++)
            result->hash = mix_point(result->hash, flight.points[index]);
    }
    vxs_flier_destroy(flier);
    return made;
}

vxs_status work_ask(const vxs_world *world, const vxs_graph *graph, const vxs_agent *agent, uint64_t seed, int rounds,
                    work_result results[WORK_KINDS], vxs_error *error) {
    vxs_query *query = NULL;
    vxs_search *search = NULL;
    vxs_status status = vxs_query_create(world, &query, error);
    if (status == VXS_OK)
        status = vxs_search_create(graph, &search, error);
    if (status == VXS_OK)
        ask_rounds(query, search, agent, &(rng){seed}, rounds, results);
    if (status == VXS_OK)
        status = ask_flights(world, agent, &(rng){seed}, rounds / 10, &results[WORK_FLIGHT], error);
    vxs_search_destroy(search);
    vxs_query_destroy(query);
    return status;
}
