// Smooth surfaces of one level: their shape, normals and materials.
#include "mesh/smooth.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/random.h"
#include "support/skin.h"

#include <stdlib.h>

static const vxs_coord ORIGIN = {0, 0, 0};
static const vxs_voxel AIR = {0, -VXS_DENSITY_MAX};
static vxs_mesher *mesher;

static vxs_surface make(const skin_input *input, vxs_smooth_options options) {
    options.size = sizeof options;
    vxs_surface surface;
    assert_ok(vxs_surface_make(mesher, input->materials, input->densities, &options, &surface, NULL));
    return surface;
}

/// The region at the origin. The surface lasts until the next.
static vxs_surface make_one(skin_source source, vxs_smooth_options options) {
    skin_input *input = skin_input_read(source, 0, ORIGIN, NULL);
    const vxs_surface surface = make(input, options);
    skin_input_free(input);
    return surface;
}

static skin measure(const vxs_surface *surface) {
    skin whole = {0};
    skin_add(&whole, surface, 0, ORIGIN);
    return whole;
}

/// The eight regions round the origin.
static skin measure_eight(skin_source source, vxs_smooth_options options) {
    skin whole = {0};
    for (int32_t index = 0; index < 8; index++) {
        const vxs_coord region = {-(index & 1), -(index >> 1 & 1), -(index >> 2)};
        skin_input *input = skin_input_read(source, 0, region, NULL);
        const vxs_surface surface = make(input, options);
        skin_add(&whole, &surface, 0, region);
        skin_input_free(input);
    }
    return whole;
}

typedef struct noise {
    uint64_t salt;
    int32_t first, last; ///< All else is air.
    uint32_t percent_solid, material_count;
    bool is_plain;
} noise;

static vxs_voxel noise_voxel(const void *user, int32_t level, vxs_coord at) {
    const noise *kind = user;
    if (vxsi_min(at.x, vxsi_min(at.y, at.z)) < kind->first || vxsi_max(at.x, vxsi_max(at.y, at.z)) > kind->last)
        return AIR;
    const uint64_t bits =
        random_bits(&(rng){kind->salt + (uint64_t)(at.x + 256 * (at.y + 256 * (at.z + 256 * level)))});
    const int32_t depth = kind->is_plain ? VXS_DENSITY_MAX : (int32_t)(bits >> 32 & 127);
    if (bits % 100 >= kind->percent_solid)
        return (vxs_voxel){0, (int8_t)(-depth - (!kind->is_plain && bits >> 63))};
    return (vxs_voxel){(uint8_t)(UINT8_MAX - (bits >> 40) % kind->material_count * 254 / kind->material_count),
                       (int8_t)vxsi_max(depth, 1)};
}

static noise random_noise(rng *random, int32_t first, int32_t last) {
    noise kind = {random_bits(random), first, last, 0, 0, false};
    kind.percent_solid = (uint32_t)random_int(random, 10, 90);
    kind.material_count = (uint32_t)random_int(random, 1, 5);
    kind.is_plain = random_chance(random, 0.3);
    return kind;
}

TEST(noise_is_closed_across_regions) {
    rng random = {1};
    for (uint32_t round = 0; round < 12; round++) {
        const noise kind = random_noise(&random, -9, 8);
        const skin whole = measure_eight((skin_source){noise_voxel, &kind}, (vxs_smooth_options){.method = round % 2});
        assert_that(whole.open_edges == 0 && whole.vertex_sum == 0, "round %u is open", round);
        assert_true(whole.triangle_count > 1000 && whole.volume > 0 && whole.volume < 20 * 20 * 20);
    }
}

static int compare_edges(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

TEST(marching_cubes_has_two_triangles_at_each_edge_in_every_case) {
    const noise kind = {5, 1, 24, 50, 1, false};
    skin_input *input = skin_input_read((skin_source){noise_voxel, &kind}, 0, ORIGIN, NULL);
    bool is_met[256] = {false};
    for (int32_t point = vxsi_place_of(0, 0, 0); point < VXSI_PLACES; point++) {
        int solids = 0;
        for (int corner = 0; corner < 8; corner++)
            solids |= (input->densities[vxsi_corner_place(point, corner)] > 0) << corner;
        is_met[solids] = true;
    }
    assert_null(memchr(is_met, false, sizeof is_met));

    const vxs_surface surface = make(input, (vxs_smooth_options){.method = VXS_SMOOTHING_MARCHING});
    assert_int_equal(measure(&surface).open_edges, 0);
    uint64_t *edges = calloc(surface.index_count, sizeof *edges);
    for (uint32_t index = 0; index < surface.index_count; index++)
        edges[index] = (uint64_t)surface.indices[index] << 32 | surface.indices[index % 3 == 2 ? index - 2 : index + 1];
    qsort(edges, surface.index_count, sizeof *edges, compare_edges);
    for (uint32_t index = 1; index < surface.index_count; index++)
        assert_int_not_equal(edges[index - 1], edges[index]);
    free(edges);
    skin_input_free(input);
}

static const double BALL[3] = {15.7, 16.2, 16.4}, RADIUS = 12.3;

static double from_ball(const double at[3], double outward[3]) {
    const double distance = hypot(hypot(at[0] - BALL[0], at[1] - BALL[1]), at[2] - BALL[2]);
    for (int axis = 0; axis < 3; axis++)
        outward[axis] = (at[axis] - BALL[axis]) / distance;
    return distance - RADIUS;
}

static vxs_voxel ball_voxel(const void *user, int32_t level, vxs_coord at) {
    (void)user, (void)level;
    return skin_voxel_at_depth(-from_ball((double[]){at.x + 0.5, at.y + 0.5, at.z + 0.5}, (double[3]){0}));
}

static double degrees_between(const int8_t normal[3], const double wanted[3]) {
    const double dot = normal[0] * wanted[0] + normal[1] * wanted[1] + normal[2] * wanted[2];
    const double lengths =
        hypot(hypot(normal[0], normal[1]), normal[2]) * hypot(hypot(wanted[0], wanted[1]), wanted[2]);
    return acos(fmin(dot / lengths, 1)) * 180 / acos(-1);
}

TEST(a_ball_has_its_surface_normals_and_volume) {
    for (uint32_t method = 0; method < 2; method++) {
        const vxs_surface surface = make_one((skin_source){ball_voxel, NULL}, (vxs_smooth_options){.method = method});
        for (const vxs_vertex *vertex = surface.vertices; vertex < surface.vertices + surface.vertex_count; vertex++) {
            double outward[3];
            assert_near(from_ball((double[]){vertex->position[0], vertex->position[1], vertex->position[2]}, outward),
                        0, 0.04);
            assert_near(degrees_between(vertex->normal, outward), 0, 1.5);
            assert_int_equal(vertex->light, UINT8_MAX);
        }
        assert_near(measure(&surface).volume / (4 * acos(-1) * pow(RADIUS, 3) / 3), 1, 0.006);
    }
}

TEST(facets_have_the_same_shape_and_their_own_normals) {
    for (uint32_t method = 0; method < 2; method++) {
        const skin_source ball = {ball_voxel, NULL};
        vxs_surface surface = make_one(ball, (vxs_smooth_options){.method = method});
        const double volume = measure(&surface).volume;
        surface = make_one(ball, (vxs_smooth_options){.method = method, .faceted = 1});
        assert_int_equal(surface.vertex_count, surface.index_count);
        assert_near(measure(&surface).volume, volume, 0);
        for (uint32_t index = 0; index < surface.index_count; index++) {
            const uint32_t *triangle = surface.indices + index - index % 3;
            const float *a = surface.vertices[triangle[0]].position, *b = surface.vertices[triangle[1]].position;
            const float *c = surface.vertices[triangle[2]].position;
            double normal[3];
            for (int axis = 0, u = 1, v = 2; axis < 3; u = v, v = axis++)
                normal[axis] = (double)(b[u] - a[u]) * (c[v] - a[v]) - (double)(b[v] - a[v]) * (c[u] - a[u]);
            assert_near(degrees_between(surface.vertices[surface.indices[index]].normal, normal), 0, 0.5);
        }
    }
}

typedef struct box {
    double middle[3], axes[3][3], halves[3];
} box;

static box random_box(rng *random) {
    box made = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int axis = 0; axis < 3; axis++) {
        made.middle[axis] = random_real(random, 15.5, 16.5);
        made.halves[axis] = random_real(random, 4, 8);
        const double angle = random_real(random, 0, 7);
        for (int row = 0; row < 3; row++) {
            double *u = &made.axes[row][(axis + 1) % 3], *v = &made.axes[row][(axis + 2) % 3], old = *u;
            *u = old * cos(angle) - *v * sin(angle);
            *v = old * sin(angle) + *v * cos(angle);
        }
    }
    return made;
}

/// How far outside the nearest face's plane.
static double from_box(const box *shape, const double at[3], float outward[3]) {
    double most = -INFINITY;
    for (int row = 0; row < 3; row++) {
        double along = 0;
        for (int axis = 0; axis < 3; axis++)
            along += (at[axis] - shape->middle[axis]) * shape->axes[row][axis];
        for (int axis = 0; axis < 3 && fabs(along) - shape->halves[row] > most; axis++)
            outward[axis] = (float)(copysign(1, along) * shape->axes[row][axis]);
        most = fmax(most, fabs(along) - shape->halves[row]);
    }
    return most;
}

static vxs_voxel box_voxel(const void *user, int32_t level, vxs_coord at) {
    (void)level;
    const double depth = -from_box(user, (double[]){at.x + 0.5, at.y + 0.5, at.z + 0.5}, (float[3]){0});
    return skin_voxel_at_depth(depth + 0.5 / VXS_DENSITY_VOXEL); // Rounds up, which keeps the sign.
}

static void box_field(void *user, vxs_surface_edge *edges, uint32_t count) {
    for (vxs_surface_edge *edge = edges; edge < edges + count; edge++) {
        double at[3] = {edge->from.x + 0.5, edge->from.y + 0.5, edge->from.z + 0.5}, share = 0;
        const double start = at[edge->axis];
        const bool starts_inside = from_box(user, at, edge->normal) < 0;
        for (int bit = 1; bit <= 16; bit++) {
            at[edge->axis] = start + share + ldexp(1, -bit);
            share += (from_box(user, at, edge->normal) < 0) == starts_inside ? ldexp(1, -bit) : 0;
        }
        edge->share = (float)share;
    }
}

static double corner_miss(const box *shape, int corner, const vxs_surface *surface) {
    double at[3], least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = shape->middle[axis];
        for (int row = 0; row < 3; row++)
            at[axis] += (corner >> row & 1 ? 1 : -1) * shape->halves[row] * shape->axes[row][axis];
    }
    for (const vxs_vertex *vertex = surface->vertices; vertex < surface->vertices + surface->vertex_count; vertex++)
        least = fmin(
            least, hypot(hypot(vertex->position[0] - at[0], vertex->position[1] - at[1]), vertex->position[2] - at[2]));
    return least;
}

TEST(a_field_keeps_the_corners_of_turned_boxes) {
    rng random = {3};
    for (int round = 0; round < 40; round++) {
        box shape = random_box(&random);
        const vxs_surface surface =
            make_one((skin_source){box_voxel, &shape}, (vxs_smooth_options){.field = box_field, .user = &shape});
        for (int corner = 0; corner < 8; corner++)
            assert_near(corner_miss(&shape, corner, &surface), 0, 0.05);
        for (uint32_t first = 0; first < surface.index_count; first += 3) {
            double middle[3] = {0};
            for (uint32_t index = first; index < first + 3; index++) {
                const float *at = surface.vertices[surface.indices[index]].position;
                assert_near(from_box(&shape, (double[]){at[0], at[1], at[2]}, (float[3]){0}), 0, 0.05);
                for (int axis = 0; axis < 3; axis++)
                    middle[axis] += at[axis] / 3;
            }
            assert_near(from_box(&shape, middle, (float[3]){0}), 0, 0.05);
        }
        const skin whole = measure(&surface);
        assert_int_equal(whole.open_edges, 0);
        assert_near(whole.volume / (8 * shape.halves[0] * shape.halves[1] * shape.halves[2]), 1, 0.002);
    }
}

TEST(marching_cubes_takes_a_fields_crossings) {
    box shape = random_box(&(rng){4});
    const vxs_smooth_options options = {.method = VXS_SMOOTHING_MARCHING, .field = box_field, .user = &shape};
    const vxs_surface surface = make_one((skin_source){box_voxel, &shape}, options);
    assert_true(surface.vertex_count > 100);
    for (uint32_t vertex = 0; vertex < surface.vertex_count; vertex++) {
        const float *at = surface.vertices[vertex].position;
        assert_near(from_box(&shape, (double[]){at[0], at[1], at[2]}, (float[3]){0}), 0, 0.005);
    }
}

/// Plain cubes from the origin less one, up to but not including `user`.
static vxs_voxel block_voxel(const void *user, int32_t level, vxs_coord at) {
    (void)level;
    const vxs_coord *end = user;
    const bool is_solid = vxsi_min(at.x, vxsi_min(at.y, at.z)) >= -1 && at.x < end->x && at.y < end->y && at.z < end->z;
    return is_solid ? (vxs_voxel){9, VXS_DENSITY_MAX} : AIR;
}

TEST(plain_cubes_one_voxel_thin_keep_most_of_their_bulk) {
    const vxs_coord ends[] = {{0, 0, 0}, {9, 0, 0}, {0, 9, 9}};
    const double least_shares[] = {0.5, 0.65, 0.9};
    for (int shape = 0; shape < 3; shape++) {
        const skin whole = measure_eight((skin_source){block_voxel, &ends[shape]}, (vxs_smooth_options){0});
        assert_int_equal(whole.open_edges, 0);
        const double share = whole.volume / pow(10, shape);
        assert_that(share > least_shares[shape] && share <= 1, "shape %d keeps %f", shape, share);
    }
}

static void check_blend(const skin_input *input, const vxs_vertex *vertex) {
    const int32_t point = vxsi_place_of((int32_t)(vertex->position[0] + 0.5F), (int32_t)(vertex->position[1] + 0.5F),
                                        (int32_t)(vertex->position[2] + 0.5F));
    int counts[256] = {0}, first = 0, second = 0;
    for (int corner = 0; corner < 8; corner++)
        counts[input->materials[vxsi_corner_place(point, corner)]]++;
    counts[0] = 0;
    for (int material = 1; material < 256; material++)
        if (counts[material] > counts[first])
            second = first, first = material;
        else if (counts[material] > counts[second])
            second = material;
    assert_int_equal(vertex->materials[0], first);
    assert_int_equal(vertex->materials[1], second ? second : first);
    assert_near(vertex->blend, 255.0 * counts[second] / (counts[first] + counts[second]), 0.5);
}

TEST(a_vertex_blends_the_two_commonest_materials_round_it) {
    for (uint32_t count = 1; count <= 6; count++) {
        const noise kind = {count, 20, 33, 60, count, false};
        skin_input *input = skin_input_read((skin_source){noise_voxel, &kind}, 0, ORIGIN, NULL);
        const vxs_surface surface = make(input, (vxs_smooth_options){0});
        assert_true(surface.vertex_count > 1000);
        for (uint32_t vertex = 0; vertex < surface.vertex_count; vertex++)
            check_blend(input, &surface.vertices[vertex]);
        skin_input_free(input);
    }
}

static void keep_crossings(void *user, vxs_surface_edge *edges, uint32_t count) {
    (void)user, (void)edges, (void)count;
}

/// Noise in a corner of the region, where it meets other levels if `round` says so. Each bit of that is an option.
static skin_input *random_job(rng *random, uint32_t round, vxs_smooth_options *options) {
    const noise kind = round & 16 ? random_noise(random, -9, 9) : random_noise(random, 22, 70);
    int32_t steps[VXS_BORDERS] = {0};
    for (int side = 0; round & 8 && side < VXS_BORDERS; side++)
        steps[side] = side == VXS_BORDERS / 2 ? 0 : random_int(random, -1, 1);
    skin_input *input = skin_input_read((skin_source){noise_voxel, &kind}, 0, ORIGIN, steps);
    *options = (vxs_smooth_options){sizeof *options, round & 1, round & 2, round & 4 ? keep_crossings : NULL, NULL,
                                    input->borders};
    return input;
}

static void assert_same(const vxs_surface *got, const vxs_surface *wanted) {
    assert_true(wanted->index_count > 0);
    assert_int_equal(got->vertex_count, wanted->vertex_count);
    assert_int_equal(got->index_count, wanted->index_count);
    assert_memory_equal(got->vertices, wanted->vertices, wanted->vertex_count * sizeof *wanted->vertices);
    assert_memory_equal(got->indices, wanted->indices, wanted->index_count * sizeof *wanted->indices);
}

TEST(a_fresh_mesher_without_avx2_gives_the_same_bytes) {
    rng random = {6};
    for (uint32_t round = 0; round < 32; round++) {
        vxs_smooth_options options;
        skin_input *input = random_job(&random, round, &options);
        const vxs_surface wanted = make(input, options);
        vxs_mesher *twin;
        vxs_surface got;
        assert_ok(vxs_mesher_create(NULL, &twin, NULL));
        assert_ok(vxsi_surface_make(twin, input->materials, input->densities, &options, 0, false, &got, NULL));
        assert_same(&got, &wanted);
        vxs_mesher_destroy(twin);
        skin_input_free(input);
    }
}

/// False once the call makes fewer allocations than `failing`.
static bool fail_once(const skin_input *input, const vxs_smooth_options *options, const vxs_surface *wanted,
                      long failing) {
    test_heap heap = {.failing_call = failing + 1};
    const vxs_allocator allocator = heap_runtime(&heap).allocator;
    vxs_mesher *tried;
    vxs_surface got;
    assert_ok(vxs_mesher_create(&allocator, &tried, NULL));
    const vxs_status status = vxs_surface_make(tried, input->materials, input->densities, options, &got, NULL);
    const long calls = heap.calls;
    assert_int_equal(status, calls > failing ? VXS_NO_MEMORY : VXS_OK);
    assert_true(status == VXS_OK || got.index_count == 0);
    assert_ok(vxs_surface_make(tried, input->materials, input->densities, options, &got, NULL));
    assert_same(&got, wanted);
    assert_true(status != VXS_OK || heap.calls == calls);
    vxs_mesher_destroy(tried);
    assert_int_equal(heap.live_blocks, 0);
    return status != VXS_OK;
}

TEST(a_failed_allocation_spoils_nothing_and_a_warm_mesher_makes_none) {
    rng random = {7};
    for (uint32_t round = 0; round < 16; round++) {
        vxs_smooth_options options;
        skin_input *input = random_job(&random, round, &options);
        const vxs_surface wanted = make(input, options);
        long failing = 1;
        while (fail_once(input, &options, &wanted, failing))
            failing++;
        assert_true(failing > 3);
        skin_input_free(input);
    }
}

static void spoil_share(void *user, vxs_surface_edge *edges, uint32_t count) {
    edges[count - 1].share = *(float *)user;
}

static void spoil_normal(void *user, vxs_surface_edge *edges, uint32_t count) {
    edges[count - 1].normal[1] = *(float *)user;
}

static void assert_refused(const skin_input *input, vxs_smooth_options options, const char *cause) {
    vxs_surface surface;
    vxs_error error;
    assert_int_equal(vxs_surface_make(mesher, input->materials, input->densities, &options, &surface, &error),
                     VXS_INVALID);
    assert_that(strstr(error.message, cause), "\"%s\" does not name %s", error.message, cause);
    assert_int_equal(surface.index_count, 0);
}

TEST(bad_input_is_refused_by_name) {
    skin_input *input = skin_input_read((skin_source){ball_voxel, NULL}, 0, ORIGIN, NULL);
    const uint32_t size = sizeof(vxs_smooth_options);
    assert_refused(input, (vxs_smooth_options){0}, "size");
    assert_refused(input, (vxs_smooth_options){.size = size, .method = 2}, "method");
    float faults[] = {NAN, INFINITY, -2, 3};
    for (uint32_t fault = 0; fault < 4; fault++) {
        assert_refused(input, (vxs_smooth_options){size, fault % 2, 0, spoil_share, &faults[fault], NULL}, "field");
        assert_refused(input, (vxs_smooth_options){size, fault % 2, 0, spoil_normal, &faults[fault], NULL}, "field");
    }
    vxs_border borders[VXS_BORDERS] = {[4] = {.step = 2}};
    assert_refused(input, (vxs_smooth_options){.size = size, .borders = borders}, "border 4 has a step of 2");
    borders[4].step = 1;
    assert_refused(input, (vxs_smooth_options){.size = size, .borders = borders}, "needs materials and densities");
    assert_int_equal(vxs_surface_make(mesher, input->materials, NULL, NULL, &(vxs_surface){0}, NULL), VXS_INVALID);
    skin_input_free(input);
}

TEST(all_air_and_all_solid_have_no_surface) {
    for (uint32_t round = 0; round < 8; round++) {
        const noise kind = {0, -9, 99, round & 4 ? 100 : 0, 1, false};
        const vxs_surface surface = make_one((skin_source){noise_voxel, &kind},
                                             (vxs_smooth_options){.method = round & 1, .faceted = round & 2});
        assert_int_equal(surface.vertex_count + surface.index_count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_air_and_all_solid_have_no_surface),
        cmocka_unit_test(noise_is_closed_across_regions),
        cmocka_unit_test(marching_cubes_has_two_triangles_at_each_edge_in_every_case),
        cmocka_unit_test(a_ball_has_its_surface_normals_and_volume),
        cmocka_unit_test(facets_have_the_same_shape_and_their_own_normals),
        cmocka_unit_test(a_field_keeps_the_corners_of_turned_boxes),
        cmocka_unit_test(marching_cubes_takes_a_fields_crossings),
        cmocka_unit_test(plain_cubes_one_voxel_thin_keep_most_of_their_bulk),
        cmocka_unit_test(a_vertex_blends_the_two_commonest_materials_round_it),
        cmocka_unit_test(a_fresh_mesher_without_avx2_gives_the_same_bytes),
        cmocka_unit_test(a_failed_allocation_spoils_nothing_and_a_warm_mesher_makes_none),
        cmocka_unit_test(bad_input_is_refused_by_name),
    };
    if (vxs_mesher_create(NULL, &mesher, NULL) != VXS_OK)
        return 1;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    vxs_mesher_destroy(mesher);
    return failures;
}
