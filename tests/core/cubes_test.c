// The cube mesher against a face-by-face oracle.
#include "mesh/cubes.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/random.h"

#include <string.h>

enum { SIDE = VXS_CUBES_SIDE, REGION = VXS_VOLUME_REGION, KINDS = 6 };

static uint8_t voxels[SIDE][SIDE][SIDE];
static const int width_axes[3] = {1, 0, 0}, height_axes[3] = {2, 2, 1};

static uint8_t *voxel(const int at[3]) {
    return &voxels[at[2] + 1][at[1] + 1][at[0] + 1];
}

static void fill(const int low[3], const int high[3], int material) {
    for (int z = low[2]; z <= high[2]; z++)
        for (int y = low[1]; y <= high[1]; y++)
            for (int x = low[0]; x <= high[0]; x++)
                *voxel((int[]){x, y, z}) = (uint8_t)material;
}

/// Boxes, noise of few or many colours, a checkerboard, or hills.
static void make_voxels(rng *random, int kind) {
    const double share = random_real(random, 0.02, 0.98);
    for (int at = 0; at < SIDE * SIDE * SIDE; at++) {
        const int x = at % SIDE, y = at / SIDE % SIDE, z = at / SIDE / SIDE;
        const int noise = random_chance(random, share) ? random_int(random, 1, kind == 2 ? 3 : 255) : 0;
        const int hill = y < 16 + 9 * sin(x * share * 0.4) * cos(z * 0.2) ? 1 + y / 7 : 0;
        voxels[z][y][x] = (uint8_t)(kind < 2 ? kind : kind < 4 ? noise : kind == 4 ? (x + y + z) % 2 : hill);
    }
    for (int boxes = random_int(random, 0, 12); boxes > 0; boxes--) {
        int low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = vxsi_max(-1, random_int(random, -8, REGION));
            high[axis] = vxsi_min(REGION, low[axis] + random_int(random, 0, 40));
        }
        fill(low, high, random_int(random, 0, 4));
    }
}

static bool is_opaque(const vxsi_glass *glass, const int at[3]) {
    return *voxel(at) && !glass->is_transparent[*voxel(at)];
}

/// The face's material and shade, or 0 if it is hidden.
static int true_face(const vxsi_cube_job *job, const int at[3], int face) {
    int front[3] = {at[0], at[1], at[2]}, shade = 0;
    front[face / 2] += face % 2 ? 1 : -1;
    if (!*voxel(at) || *voxel(front) == *voxel(at) || is_opaque(job->glass, front))
        return 0;
    for (int corner = 0; job->is_shaded && corner < 4; corner++) {
        for (int which = 1; which < 4; which++) {
            int near[3] = {front[0], front[1], front[2]};
            near[width_axes[face / 2]] += (which & 1) * (corner & 1 ? 1 : -1);
            near[height_axes[face / 2]] += (which >> 1) * (corner & 2 ? 1 : -1);
            shade += is_opaque(job->glass, near) << 2 * corner;
        }
    }
    return *voxel(at) | shade << 8;
}

/// The quads cover each open face once, and no other.
static void check_faces(const vxsi_cube_job *job, const vxs_quads *quads) {
    static uint16_t drawn[6][REGION][REGION][REGION];
    memset(drawn, 0, sizeof drawn);
    for (uint32_t index = 0; index < quads->count; index++) {
        const vxs_quad quad = quads->quads[index];
        assert_that(job->glass->is_transparent[quad.material] == (index >= quads->opaque_count), "out of order");
        assert_that(quad.material && quad.width && quad.height, "an empty quad");
        for (int cell = 0; cell < quad.width * quad.height; cell++) {
            int at[3] = {quad.x, quad.y, quad.z};
            at[width_axes[quad.face / 2]] += cell % quad.width;
            at[height_axes[quad.face / 2]] += cell / quad.width;
            assert_that((at[0] | at[1] | at[2]) < REGION && !drawn[quad.face][at[2]][at[1]][at[0]], "an overlap");
            drawn[quad.face][at[2]][at[1]][at[0]] = (uint16_t)(quad.material | quad.shade << 8);
        }
    }
    for (int cell = 0; cell < 6 * REGION * REGION * REGION; cell++) {
        const int at[3] = {cell & 31, cell >> 5 & 31, cell >> 10 & 31}, face = cell >> 15;
        const int got = drawn[face][at[2]][at[1]][at[0]], want = true_face(job, at, face);
        assert_that(got == want, "face %d of (%d, %d, %d) is %x, not %x", face, at[0], at[1], at[2], got, want);
    }
}

TEST(quads_are_the_open_faces_with_and_without_avx2) {
    vxs_mesher *mesher, *plain;
    assert_ok(vxs_mesher_create(NULL, &mesher, NULL));
    assert_ok(vxs_mesher_create(NULL, &plain, NULL));
    rng random = {1};
    for (int round = 0; round < 12 * KINDS; round++) {
        const bool has_glass = round / KINDS % 2;
        const vxsi_glass glass = {.is_transparent = {[2] = has_glass, [3] = has_glass}, .has_any = has_glass};
        vxsi_cube_job job = {.materials = (uint8_t *)voxels, .glass = &glass, .is_shaded = round / KINDS % 4 >= 2};
        make_voxels(&random, round % KINDS);
        vxs_quads quads, twin;
        assert_ok(vxsi_quads_make(mesher, &job, &quads, NULL));
        check_faces(&job, &quads);
        job.is_plain = true;
        assert_ok(vxsi_quads_make(plain, &job, &twin, NULL));
        assert_int_equal(twin.count, quads.count);
        assert_true(quads.count == 0 || memcmp(twin.quads, quads.quads, quads.count * sizeof(vxs_quad)) == 0);
    }
    vxs_mesher_destroy(mesher);
    vxs_mesher_destroy(plain);
}

TEST(a_box_is_six_quads_and_eight_vertices) {
    vxs_mesher *mesher;
    assert_ok(vxs_mesher_create(NULL, &mesher, NULL));
    rng random = {2};
    for (uint32_t round = 0; round < 40; round++) {
        int low[3] = {0, 0, 0}, high[3] = {31, 31, 31};
        for (int axis = 0; round > 1 && axis < 3; axis++) {
            low[axis] = random_int(&random, 0, 31);
            high[axis] = random_int(&random, low[axis], 31);
        }
        memset(voxels, 0, sizeof voxels);
        fill(low, high, 9);
        const vxs_cube_options options = {.size = sizeof options, .shaded = round % 2};
        vxs_quads quads;
        vxs_surface surface;
        assert_ok(vxs_quads_make(mesher, (uint8_t *)voxels, &options, &quads, NULL));
        assert_int_equal(quads.count, 6);
        assert_ok(vxs_quads_triangulate(mesher, &quads, false, &surface, NULL));
        assert_int_equal(surface.vertex_count, 8);
        assert_ok(vxs_quads_triangulate(mesher, &quads, true, &surface, NULL));
        assert_int_equal(surface.vertex_count, 24);
    }
    vxs_mesher_destroy(mesher);
}

/// Returns six times the volume under the triangles. Each has its vertices' normal.
static double check_triangles(const vxs_surface *surface) {
    double volume = 0, area[3] = {0};
    for (uint32_t at = 0; at < surface->index_count; at += 3) {
        const vxs_vertex *first = &surface->vertices[surface->indices[at]];
        const float *a = first->position, *b = surface->vertices[surface->indices[at + 1]].position;
        const float *c = surface->vertices[surface->indices[at + 2]].position;
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3, v = (axis + 2) % 3;
            const double normal = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
            assert_that(first->normal[axis] == 127 * ((normal > 0) - (normal < 0)), "a wrong normal");
            volume += normal * a[axis];
            area[axis] += normal;
        }
    }
    assert_true(area[0] == 0 && area[1] == 0 && area[2] == 0);
    return volume;
}

TEST(triangles_face_outward_and_enclose_the_voxels) {
    vxs_mesher *mesher;
    assert_ok(vxs_mesher_create(NULL, &mesher, NULL));
    rng random = {3};
    for (uint32_t round = 0; round < 2 * KINDS; round++) {
        make_voxels(&random, (int)round % KINDS);
        int count = 0;
        for (int at = 0; at < SIDE * SIDE * SIDE; at++) {
            const int x = at % SIDE, y = at / SIDE % SIDE, z = at / SIDE / SIDE;
            if (x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 || z % (SIDE - 1) == 0)
                voxels[z][y][x] = 0;
            count += voxels[z][y][x] != 0;
        }
        const vxs_cube_options options = {.size = sizeof options, .shaded = round / KINDS};
        vxs_quads quads;
        vxs_surface surface;
        assert_ok(vxs_quads_make(mesher, (uint8_t *)voxels, &options, &quads, NULL));
        assert_ok(vxs_quads_triangulate(mesher, &quads, true, &surface, NULL));
        assert_near(check_triangles(&surface) / 6, count, 0);
        for (uint32_t at = 0; at < surface.index_count; at++)
            assert_that(surface.vertices[surface.indices[at]].materials[0] == quads.quads[at / 6].material, "material");
    }
    vxs_mesher_destroy(mesher);
}

TEST(a_dark_corner_is_in_one_triangle) {
    vxs_mesher *mesher;
    assert_ok(vxs_mesher_create(NULL, &mesher, NULL));
    for (int round = 0; round < 24; round++) {
        const vxs_quad quad = {.face = round / 4, .width = 1, .height = 1, .material = 1, .shade = 1 << round % 4 * 2};
        vxs_surface surface;
        assert_ok(vxs_quads_triangulate(mesher, &(vxs_quads){&quad, 1, 1}, true, &surface, NULL));
        int dark = 0;
        for (int at = 0; at < 6; at++)
            dark += surface.vertices[surface.indices[at]].light < 255;
        assert_int_equal(dark, 1);
    }
    vxs_mesher_destroy(mesher);
}

TEST(bad_input_is_refused) {
    vxs_mesher *mesher;
    assert_ok(vxs_mesher_create(NULL, &mesher, NULL));
    vxs_quads quads;
    vxs_surface surface;
    assert_int_equal(vxs_quads_make(mesher, NULL, NULL, &quads, NULL), VXS_INVALID);
    assert_int_equal(vxs_quads_make(mesher, (uint8_t *)voxels, &(vxs_cube_options){0}, &quads, NULL), VXS_INVALID);
    const vxs_quad bad[] = {{.face = 6, .width = 1, .height = 1},
                            {.x = 32, .width = 1, .height = 1},
                            {.y = 31, .width = 2, .height = 1},
                            {.width = 1}};
    for (int at = 0; at < 4; at++)
        assert_int_equal(vxs_quads_triangulate(mesher, &(vxs_quads){bad + at, 1, 1}, true, &surface, NULL),
                         VXS_INVALID);
    vxs_mesher_destroy(mesher);
}

static vxs_status mesh_once(vxs_mesher *mesher, vxs_surface *surface) {
    vxs_quads quads;
    const vxs_status status = vxs_quads_make(mesher, (uint8_t *)voxels, NULL, &quads, NULL);
    return status == VXS_OK ? vxs_quads_triangulate(mesher, &quads, true, surface, NULL) : status;
}

TEST(each_allocation_may_fail_and_a_warm_mesher_needs_none) {
    make_voxels(&(rng){4}, 5);
    for (long failing = 2, calls = 2; failing <= calls; failing++) {
        test_heap heap = {.failing_call = failing};
        const vxs_runtime runtime = heap_runtime(&heap);
        vxs_mesher *mesher;
        vxs_surface surface;
        assert_ok(vxs_mesher_create(&runtime.allocator, &mesher, NULL));
        assert_int_equal(mesh_once(mesher, &surface), VXS_NO_MEMORY);
        assert_ok(mesh_once(mesher, &surface));
        calls = heap.calls - 1;
        assert_ok(mesh_once(mesher, &surface));
        assert_int_equal(heap.calls - 1, calls);
        vxs_mesher_destroy(mesher);
        assert_int_equal(heap.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_are_the_open_faces_with_and_without_avx2),
        cmocka_unit_test(a_box_is_six_quads_and_eight_vertices),
        cmocka_unit_test(triangles_face_outward_and_enclose_the_voxels),
        cmocka_unit_test(a_dark_corner_is_in_one_triangle),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(each_allocation_may_fail_and_a_warm_mesher_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
