// The bake and each of its kernels against an exact oracle, on seeded random triangles that favour the grid's planes.
#include "bake/raster.h"
#include "support/check.h"
#include "support/exact.h"
#include "support/shapes.h"
#include "world/world.h"

enum { SIDE = 32, REGION_UNITS = SIDE * EXACT_CELL };

static const vxs_bake_options options = {.size = sizeof options, .region = SIDE, .cell = 0.5};

/// Within `reach` of `middle`; often on a multiple of `unit`, or just beside one.
static int64_t random_coordinate(rng *random, int64_t middle, int64_t reach, int64_t unit) {
    int64_t value = middle - reach + (int64_t)(random_bits(random) % (uint64_t)(2 * reach + 1));
    int32_t kind = random_int(random, 0, 5);
    return kind < 2 ? value : value / unit * unit + (kind == 2 ? random_int(random, -1, 1) : 0);
}

/// Makes some triangles level, some upright, and some into lines or points.
static void flatten_some(rng *random, exact_triangle *triangle) {
    int64_t *a = triangle->corners[0], *b = triangle->corners[1], *c = triangle->corners[2];
    for (int axis = 0; axis < 3; axis++)
        if (random_chance(random, 0.15))
            b[axis] = c[axis] = a[axis];
    int32_t kind = random_int(random, 0, 11);
    for (int axis = 0; axis < 3; axis++)
        if (kind == 0 || (kind < 3 && axis != 1))
            c[axis] = (a[axis] + b[axis]) / 2;
    triangle->material = (uint32_t)random_int(random, 0, SHAPES_MATERIALS - 1);
}

static exact_triangle random_triangle(rng *random, const int64_t middle[3], int64_t plan_reach, int64_t rise_reach) {
    exact_triangle triangle;
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            triangle.corners[corner][axis] = axis == 1
                                                 ? random_coordinate(random, middle[1], rise_reach, EXACT_STEP)
                                                 : random_coordinate(random, middle[axis], plan_reach, EXACT_CELL);
    flatten_some(random, &triangle);
    return triangle;
}

static shapes in_metres(const exact_triangle *triangles, uint32_t count) {
    shapes scene = {0};
    for (uint32_t index = 0; index < count; index++) {
        vxs_point points[3];
        for (int corner = 0; corner < 3; corner++) {
            const int64_t *at = triangles[index].corners[corner];
            points[corner] = (vxs_point){(double)at[0] / 512, (double)at[1] / 1600, (double)at[2] / 512};
        }
        scene.material = (uint16_t)triangles[index].material;
        shapes_triangle(&scene, points[0], points[1], points[2]);
    }
    return scene;
}

static void check_span(vxsi_span got, vxsi_span want, int32_t x, int32_t z, uint64_t seed) {
    got.traits &= ~((uint32_t)VXSI_CALM_MASK << VXSI_CALM_SHIFT);
    assert_that(got.bottom == want.bottom && got.top == want.top && got.traits == want.traits,
                "seed %d, cell (%d, %d): got [%d, %d) %x, want [%d, %d) %x", (int)seed, x, z, got.bottom, got.top,
                got.traits, want.bottom, want.top, want.traits);
}

/// Bakes triangles that lie within `reach` cells of cell (x0, z0), and compares every span.
static void check_bake(const exact_triangle *triangles, uint32_t count, int32_t x0, int32_t z0, int32_t reach,
                       uint64_t seed) {
    shapes scene = in_metres(triangles, count);
    vxs_world *world;
    assert_ok(shapes_bake_with(&scene, &options, NULL, &world, NULL));
    uint64_t total = 0;
    for (int32_t z = z0 - reach; z < z0 + reach; z++) {
        for (int32_t x = x0 - reach; x < x0 + reach; x++) {
            vxsi_span want[EXACT_TRIANGLES];
            vxsi_column got = vxsi_view_column(&world->view, x, z);
            for (uint32_t span = 0, spans = exact_column(triangles, count, x, z, want); span < spans; span++, total++) {
                assert_that(vxsi_column_bottom(&got) != VXSI_SKY, "seed %d, cell (%d, %d) lacks a span", (int)seed, x,
                            z);
                check_span(vxsi_column_take(&got), want[span], x, z, seed);
            }
        }
    }
    assert_true(total > 0);
    assert_int_equal(world->info.spans, total);
    vxs_world_destroy(world);
    shapes_release(&scene);
}

TEST(heaps_of_small_triangles_merge_as_the_oracle_does_near_and_far) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        const int32_t far = seed % 3 ? 0 : VXSI_CELL_LIMIT - SIDE, x = seed % 2 ? far : -far;
        const int64_t floor = far ? ((int64_t)VXSI_HEIGHT_LIMIT - 9000) * EXACT_STEP * (seed % 4 ? 1 : -1) : 0;
        exact_triangle triangles[100];
        for (int index = 0; index < 100; index++) {
            int64_t middle[3] = {(int64_t)x * EXACT_CELL, floor, (int64_t)-far * EXACT_CELL};
            for (int axis = 0; axis < 3; axis++)
                middle[axis] += random_int(&random, -1200, 1200) * (axis == 1 ? (int64_t)seed % 7 : 1);
            int64_t plan_reach = 20 << random_int(&random, 0, 6), rise_reach = 4 << random_int(&random, 0, 9);
            triangles[index] = random_triangle(&random, middle, plan_reach, rise_reach);
        }
        check_bake(triangles, 100, x, -far, 12, seed);
    }
}

TEST(long_triangles_reach_every_region_that_they_cross) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        rng random = {seed};
        exact_triangle triangles[8];
        for (int index = 0; index < 8; index++) {
            const int64_t middle[3] = {0, (int64_t)index * 20000, 0};
            triangles[index] = random_triangle(&random, middle, (int64_t)2 * REGION_UNITS, 5000);
            int64_t *corner = triangles[index].corners[index % 3];
            corner[0] = corner[0] / REGION_UNITS * REGION_UNITS;
            corner[2] = corner[2] / REGION_UNITS * REGION_UNITS;
        }
        check_bake(triangles, 8, 0, 0, 2 * SIDE + 2, seed);
    }
}

TEST(a_cell_with_hundreds_of_spans_merges_in_any_order) {
    rng random = {1};
    exact_triangle triangles[EXACT_TRIANGLES];
    for (int index = 0; index < EXACT_TRIANGLES; index++) {
        const int64_t middle[3] = {0, random_int(&random, 0, 200000), 0};
        triangles[index] = random_triangle(&random, middle, 700, 200);
    }
    check_bake(triangles, EXACT_TRIANGLES, 0, 0, 5, 1);
}

/// Draws the region at the origin alone, which lets triangles be larger than a whole bake allows.
static void draw_region(const exact_triangle *triangles, uint32_t count, vxsi_kernel kernel, vxsi_columns *columns) {
    static const vxs_allocator allocator;
    static const vxs_material materials[SHAPES_MATERIALS] = {{"a", 0}, {"b", 0}, {"c", 0}};
    shapes source = in_metres(triangles, count);
    vxs_mesh mesh = shapes_mesh(&source);
    vxsi_soup scene;
    vxsi_grid grid;
    double scale;
    assert_ok(vxsi_bake_options_read(&options, &grid, &scale, NULL));
    assert_ok(
        vxsi_soup_read(&allocator, &(vxs_geometry){&mesh, materials, 1, SHAPES_MATERIALS}, &grid, scale, &scene, NULL));
    vxsi_bins bins = {{&(vxsi_bin){.count = 1}, 1, 1}, &(vxsi_run){0, 0, count}};
    vxsi_canvas canvas = {0};
    assert_true(vxsi_canvas_reset(&allocator, &canvas, scene.grid.region_shift));
    assert_true(vxsi_raster_bin(&canvas, &scene, &bins, 0, kernel));
    assert_ok(vxsi_canvas_merge(&canvas, &scene.grid, columns));
    vxsi_canvas_release(&allocator, &canvas);
    vxsi_soup_release(&allocator, &scene);
    shapes_release(&source);
}

/// Of any size up to the world's, with an edge that passes through the region at the origin.
static exact_triangle random_giant(rng *random) {
    int64_t middle[3] = {0};
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = random_coordinate(random, REGION_UNITS / 2, REGION_UNITS / 2, EXACT_CELL);
    int64_t plan_reach = ((int64_t)1 << random_int(random, 7, random_chance(random, 0.7) ? 20 : 34)) * 15 / 8;
    exact_triangle triangle = random_triangle(random, middle, plan_reach, ((int64_t)15 << random_int(random, 0, 26)));
    for (int axis = 0; axis < 3; axis++)
        if (triangle.corners[1][axis] != triangle.corners[0][axis])
            triangle.corners[1][axis] = 2 * middle[axis] - triangle.corners[0][axis];
    return triangle;
}

/// Its plane meets every corner of a cell exactly on a step, where the least error would round the wrong way.
static exact_triangle random_exact_slope(rng *random) {
    const int64_t reach = (int64_t)1 << random_int(random, 6, 20);
    const int64_t by_x = random_int(random, -40, 40), by_z = random_int(random, -40, 40);
    exact_triangle triangle = {0};
    for (int corner = 0; corner < 3; corner++) {
        const int64_t x = random_coordinate(random, 0, reach, 1), z = random_coordinate(random, 0, reach, 1);
        triangle.corners[corner][0] = x * (EXACT_CELL / EXACT_STEP);
        triangle.corners[corner][1] = by_x * x + by_z * z;
        triangle.corners[corner][2] = z * (EXACT_CELL / EXACT_STEP);
    }
    return triangle;
}

TEST(every_kernel_is_exact_for_triangles_of_every_size) {
    enum { KERNELS = VXSI_KERNEL_WIDE + 1, COUNT = 3 };
    vxsi_columns drawn[KERNELS] = {0};
    uint64_t total = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        rng random = {seed};
        exact_triangle triangles[COUNT];
        for (int index = 0; index < COUNT; index++)
            triangles[index] = seed % 2 ? random_giant(&random) : random_exact_slope(&random);
        for (int kernel = 0; kernel < KERNELS; kernel++)
            draw_region(triangles, COUNT, (vxsi_kernel)kernel, &drawn[kernel]);
        for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
            vxsi_span want[COUNT];
            uint32_t spans = exact_column(triangles, COUNT, cell % SIDE, cell / SIDE, want);
            for (const vxsi_columns *got = drawn; got < drawn + KERNELS; got++) {
                const uint32_t *start = &got->starts.items[cell];
                assert_that(start[1] - start[0] == spans, "seed %d, cell %d: want %u spans", (int)seed, cell, spans);
                for (uint32_t span = 0; span < spans; span++)
                    check_span(got->spans.items[start[0] + span], want[span], cell % SIDE, cell / SIDE, seed);
            }
            total += spans;
        }
    }
    assert_true(total > 100000);
    for (int kernel = 0; kernel < KERNELS; kernel++)
        vxsi_columns_release(&(vxs_allocator){0}, &drawn[kernel]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heaps_of_small_triangles_merge_as_the_oracle_does_near_and_far),
        cmocka_unit_test(long_triangles_reach_every_region_that_they_cross),
        cmocka_unit_test(a_cell_with_hundreds_of_spans_merges_in_any_order),
        cmocka_unit_test(every_kernel_is_exact_for_triangles_of_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
