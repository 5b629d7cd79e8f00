// Shards are closed and connected, and together fill just what the piece did.
#include "fracture/exact.h"
#include "host/rubble.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 8 };

typedef struct half_edge {
    vec ends[2]; ///< In a fixed order.
    int way;
    size_t face;
} half_edge;

static int compare_vecs(const vec *a, const vec *b, int count) {
    for (int at = 0; at < 3 * count; at++)
        if (a[at / 3].on[at % 3] != b[at / 3].on[at % 3])
            return a[at / 3].on[at % 3] < b[at / 3].on[at % 3] ? -1 : 1;
    return 0;
}

static int compare_edges(const void *a, const void *b) {
    return compare_vecs(((const half_edge *)a)->ends, ((const half_edge *)b)->ends, 2);
}

static size_t leader_of(const size_t *leaders, size_t item) {
    while (leaders[item] != item)
        item = leaders[item];
    return item;
}

/// Each edge is run along as often each way, and just one of the surfaces faces outward.
static void assert_closed_and_connected(const shard *own) {
    const size_t count = 3 * own->face_count;
    half_edge *edges = calloc(count + 1, sizeof *edges);
    size_t *leaders = calloc(count + 1, sizeof *leaders), outward = 0;
    double *volumes = calloc(count + 1, sizeof *volumes);
    for (size_t index = 0; index < count; index++) {
        const vec from = own->faces[index / 3].corners[index % 3], to = own->faces[index / 3].corners[(index + 1) % 3];
        const int way = compare_vecs(&from, &to, 1);
        edges[index] = (half_edge){{way < 0 ? from : to, way < 0 ? to : from}, way, index / 3};
        leaders[index] = index;
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    int excess = 0;
    for (size_t index = 0; index < count; index++) {
        excess += edges[index].way;
        if (index + 1 < count && !compare_edges(&edges[index], &edges[index + 1]))
            leaders[leader_of(leaders, edges[index].face)] = leader_of(leaders, edges[index + 1].face);
        else
            assert_int_equal(excess, 0);
    }
    for (size_t index = 0; index < own->face_count; index++)
        volumes[leader_of(leaders, index)] += shard_volume(&(shard){.faces = own->faces + index, .face_count = 1});
    for (size_t index = 0; index < own->face_count; index++)
        outward += volumes[index] > 1e-5 * shard_volume(own);
    assert_int_equal(outward, 1);
    free(edges);
    free(leaders);
    free(volumes);
}

/// Reads the shards in their first pose, and checks each and their volume.
static rubble read_sound_shards(double volume) {
    rubble heap = rubble_read();
    double sum = 0;
    for (size_t index = 0; index < heap.count; index++) {
        assert_closed_and_connected(&heap.shards[index]);
        sum += shard_volume(&heap.shards[index]);
    }
    assert_near(sum, volume, 2e-5 * volume);
    (void)rubble_pose(&heap, 0);
    return heap;
}

static int shards_round(const rubble *heap, vec point) {
    int count = 0;
    for (size_t index = 0; index < heap->count; index++)
        count += abs(shard_winding(&heap->shards[index], point));
    return count;
}

static double area_of(const rubble *heap, const char *material) {
    double area = 0;
    for (const shard *own = heap->shards; own < heap->shards + heap->count; own++)
        for (const face *side = own->faces; side < own->faces + own->face_count; side++)
            if (!strcmp(side->material, material))
                area += vec_length(vec_normal(side->corners[0], side->corners[1], side->corners[2])) / 2;
    return area;
}

typedef struct voxels {
    bool is_solid[SIDE + 1][SIDE + 1][SIDE + 1];
    int volume, area;
} voxels;

/// Boxes that overlap, abut, share planes and face either way.
static voxels save_boxes(rng *random, quat rotation) {
    voxels grid = {0};
    FILE *file = fopen("piece.obj", "w");
    const bool inside_out = random_chance(random, 0.5);
    for (int count = random_int(random, 2, 7); count--;) {
        int low[3], high[3];
        for (int axis = 0; axis < 3; axis++)
            high[axis] = random_int(random, (low[axis] = random_int(random, 1, SIDE - 3)) + 1, SIDE);
        print_box(file, count % 2 ? "stone" : "wood", vec_of(low[0], low[1], low[2]), vec_of(high[0], high[1], high[2]),
                  rotation, inside_out);
        for (int x = low[0]; x < high[0]; x++)
            for (int y = low[1]; y < high[1]; y++)
                for (int z = low[2]; z < high[2]; z++)
                    grid.is_solid[x][y][z] = true;
    }
    fclose(file);
    for (int index = 0; index < SIDE * SIDE * SIDE; index++) {
        const int x = index % SIDE, y = index / SIDE % SIDE, z = index / SIDE / SIDE;
        const bool is_solid = grid.is_solid[x][y][z];
        grid.volume += is_solid;
        grid.area += (is_solid != grid.is_solid[x + 1][y][z]) + (is_solid != grid.is_solid[x][y + 1][z]) +
                     (is_solid != grid.is_solid[x][y][z + 1]);
    }
    return grid;
}

TEST(the_shards_of_random_boxes_fill_their_union) {
    const char *asked = getenv("VOXSPAN_TEST_WORLDS");
    for (long seed = 0; seed < (asked ? strtol(asked, NULL, 10) : 10); seed++) {
        rng random = {(uint64_t)seed};
        const bool is_turned = seed % 2;
        const quat rotation = is_turned ? quat_unit(vec_of(0.3, random_real(&random, 0, 1), -0.2), 1) : NO_ROTATION;
        const voxels grid = save_boxes(&random, rotation);
        const uint32_t wanted = (uint32_t)random_int(&random, 7, 16);
        const vxs_fracture_info info =
            break_file("piece.obj", (vxs_fracture_options){.shards = wanted, .seed = (uint32_t)seed});
        rubble heap = read_sound_shards(grid.volume);
        assert_int_equal(heap.count, info.shards);
        assert_near(info.shards, wanted, 2);
        assert_near(info.volume, grid.volume, 2e-5 * grid.volume);
        if (!is_turned) // Rounding leaves hairline gaps between turned boxes.
            assert_near(area_of(&heap, "stone") + area_of(&heap, "wood"), grid.area, 1e-3);
        for (int sample = 0; sample < 150; sample++) {
            vec point;
            for (int axis = 0; axis < 3; axis++)
                point.on[axis] = random_int(&random, 1, SIDE - 1) + random_real(&random, 0.001, 0.999);
            assert_int_equal(shards_round(&heap, quat_apply(rotation, point)),
                             grid.is_solid[(int)point.x][(int)point.y][(int)point.z]);
        }
        rubble_free(&heap);
    }
}

TEST(cavities_stay_empty_and_a_mirrored_beam_stays_solid) {
    for (int inside_out = 0; inside_out < 2; inside_out++) {
        FILE *file = fopen("piece.obj", "w");
        print_box(file, "core", vec_of(2, 2, 2), vec_of(3, 3, 3), NO_ROTATION, inside_out);
        print_box(file, "lining", vec_of(1, 1, 1), vec_of(4, 4, 4), NO_ROTATION, !inside_out);
        print_box(file, "stone", vec_of(0, 0, 0), vec_of(5, 5, 5), NO_ROTATION, inside_out);
        print_box(file, "stone", vec_of(9, 0, 0), vec_of(11, 5, 2), NO_ROTATION, inside_out);
        print_box(file, "wood", vec_of(4.5, 0.5, 0.5), vec_of(9.5, 1.5, 1.5), NO_ROTATION, !inside_out);
        fclose(file);
        (void)break_file("piece.obj", (vxs_fracture_options){.shards = inside_out ? 2 : 12});
        rubble heap = read_sound_shards(125 - 27 + 1 + 20 + 4);
        assert_int_equal(shards_round(&heap, vec_of(1.5, 1.5, 1.5)), 0);
        assert_int_equal(shards_round(&heap, vec_of(2.5, 2.5, 2.5)), 1);
        assert_near(area_of(&heap, "lining"), 54, 1e-4);
        assert_near(area_of(&heap, "wood"), 16, 1e-4);
        rubble_free(&heap);
    }
}

TEST(a_rough_torus_with_some_faces_flipped_keeps_its_shape) {
    enum { ROUND = 40, ACROSS = 16, CORNERS = ROUND * ACROSS };
    static vec points[CORNERS];
    static face faces[2 * CORNERS];
    rng random = {5};
    FILE *file = fopen("piece.obj", "w");
    for (int index = 0; index < CORNERS; index++) {
        const int ring = index / ACROSS;
        const double a = 2 * M_PI * ring / ROUND, b = 2 * M_PI * (index % ACROSS) / ACROSS,
                     tube = random_real(&random, 0.45, 0.5);
        points[index] = vec_of((1.5 + tube * cos(b)) * cos(a), (1.5 + tube * cos(b)) * sin(a), tube * sin(b));
        fprintf(file, "v %.17g %.17g %.17g\n", points[index].x, points[index].y, points[index].z);
    }
    for (int index = 0; index < 2 * CORNERS; index++) {
        const int a = index / 2, beside = a - a % ACROSS + (a + 1) % ACROSS, far = (beside + ACROSS) % CORNERS;
        const int b = index % 2 ? far : (a + ACROSS) % CORNERS, c = index % 2 ? beside : far;
        const bool flips = random_chance(&random, 0.2);
        faces[index] = (face){{points[a], points[b], points[c]}, NULL};
        fprintf(file, "f %d %d %d\n", a + 1, (flips ? c : b) + 1, (flips ? b : c) + 1);
    }
    fclose(file);
    const shard torus = {.faces = faces, .posed = faces, .face_count = 2 * CORNERS, .radius = 3};
    const vxs_fracture_info info = break_file("piece.obj", (vxs_fracture_options){.shards = 9});
    assert_int_equal(info.shards, 9);
    assert_in_range(info.triangles, 2 * CORNERS, 4 * CORNERS);
    rubble heap = read_sound_shards(shard_volume(&torus));
    for (int sample = 0; sample < 150; sample++) {
        const vec point = vec_scale(points[random_int(&random, 0, CORNERS - 1)], random_real(&random, 0.8, 1.2));
        assert_int_equal(shards_round(&heap, point), shard_winding(&torus, point));
    }
    rubble_free(&heap);
}

#define CUBE_BUT_TOP                                                                                                   \
    "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 2 2 0\nv 0 0 2\nv 2 0 2\nv 0 2 2\nv 2 2 2\no crate\nusemtl wood\n"                   \
    "f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 1 3 4 2\nf 5 6 8 7\n"

TEST(materials_that_share_a_plane_keep_their_borders_across_cracks) {
    save_text("piece.obj", CUBE_BUT_TOP "v 0.5 2 0\nv 0.7 2 2\nusemtl red\nf 3 7 10 9\nusemtl blue\nf 9 10 8 4\n");
    for (uint32_t shards = 1; shards < 20; shards += 9) {
        const vxs_fracture_info info = break_file("piece.obj", (vxs_fracture_options){.shards = shards});
        rubble heap = read_sound_shards(8);
        assert_near(area_of(&heap, "red"), 1.2, 1e-5);
        assert_near(area_of(&heap, "blue"), 2.8, 1e-5);
        assert_near(area_of(&heap, "wood"), 20, 1e-4);
        assert_true(shards == 1 ? info.triangles == 16 && area_of(&heap, "inner") == 0 : area_of(&heap, "inner") > 8);
        rubble_free(&heap);
    }
}

TEST(an_open_mesh_is_refused_with_the_place_or_patched) {
    vxs_mesh_file *model = open_model(save_text("piece.obj", CUBE_BUT_TOP));
    vxs_error error;
    assert_int_equal(vxs_mesh_file_fracture(model, "open.glb", NULL, NULL, NULL, &error), VXS_INVALID);
    vxs_mesh_file_destroy(model);
    assert_that(strstr(error.message, "not closed: 4 edges") && strstr(error.message, "(0, 2, 0)") &&
                    strstr(error.message, "in node crate"),
                "%s\n", error.message);
    assert_int_equal(break_file("piece.obj", (vxs_fracture_options){.shards = 5, .close_holes = 1}).holes, 1);
    rubble heap = read_sound_shards(8);
    rubble_free(&heap);
}

TEST(parts_are_skipped_by_node_parent_or_material_and_scaled) {
    FILE *file = fopen("piece.obj", "w");
    print_box(file, "stone", vec_of(0, 0, 0), vec_of(100, 100, 100), NO_ROTATION, false);
    print_box(file, "glass", vec_of(200, 0, 0), vec_of(300, 100, 100), NO_ROTATION, false);
    fputs("o Door\ng handle\nusemtl iron\nf 1 2 30\n", file);
    fclose(file);
    (void)break_file("piece.obj", (vxs_fracture_options){.shards = 4,
                                                         .scale = 0.02,
                                                         .inner_material = "stone",
                                                         .skip = (const char *[]){"do*", "glass"},
                                                         .skip_count = 2});
    rubble heap = read_sound_shards(8);
    assert_int_equal(json_array_size(json_object_get(heap.root, "materials")), 1);
    rubble_free(&heap);
}

static __int128 plain_side(vec normal, vec on_plane, vec point) {
    __int128 sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += (__int128)(int64_t)normal.on[axis] * (int64_t)(point.on[axis] - on_plane.on[axis]);
    return sum;
}

static vec far_point(rng *random) {
    vec point;
    for (int axis = 0; axis < 3; axis++)
        point.on[axis] = (random_chance(random, 0.5) ? 1 : -1) * (VXSI_LATTICE_REACH - random_int(random, 0, 1000));
    return point;
}

TEST(sides_are_exact_at_the_rim_of_the_lattice) {
    rng random = {1};
    for (int round = 0; round < 2000; round++) {
        const vec point = far_point(&random);
        vxsi_plane planes[3];
        for (int index = 0; index < 3; index++) {
            const vec first = far_point(&random);
            planes[index] = vxsi_plane_through(point, vec_normal(point, first, far_point(&random)));
        }
        const vxsi_exact_point found = vxsi_point_where(&planes[0], &planes[1], &planes[2]);
        const vec near = vec_add(point, vec_along(round % 3, round % 5 - 2)),
                  normal = vec_add(planes[0].normal, planes[1].normal);
        const vxsi_plane plane = vxsi_plane_through(near, normal);
        const __int128 side = plain_side(normal, near, point);
        assert_int_equal(vxsi_side(&plane, &found), (side > 0) - (side < 0));
        assert_int_equal(vxsi_side_exactly(&plane, &found), (side > 0) - (side < 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shards_of_random_boxes_fill_their_union),
        cmocka_unit_test(cavities_stay_empty_and_a_mirrored_beam_stays_solid),
        cmocka_unit_test(a_rough_torus_with_some_faces_flipped_keeps_its_shape),
        cmocka_unit_test(materials_that_share_a_plane_keep_their_borders_across_cracks),
        cmocka_unit_test(an_open_mesh_is_refused_with_the_place_or_patched),
        cmocka_unit_test(parts_are_skipped_by_node_parent_or_material_and_scaled),
        cmocka_unit_test(sides_are_exact_at_the_rim_of_the_lattice),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
