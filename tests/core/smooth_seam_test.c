// Smooth surfaces across the levels of random balanced octrees.
#include "support/check.h"
#include "support/random.h"
#include "support/skin.h"

#include <string.h>

enum { TOP = 3, ACROSS = 1 << TOP, WIDTH = 32 * ACROSS };

/// The level of the leaf over each region of level 0.
typedef struct octree {
    int8_t levels[ACROSS][ACROSS][ACROSS];
} octree;

static vxs_coord beside(vxs_coord at, int side) {
    return (vxs_coord){at.x + side % 3 - 1, at.y + side / 3 % 3 - 1, at.z + side / 9 - 1};
}

static bool is_inside(vxs_coord at, int32_t width) {
    return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < width && at.y < width && at.z < width;
}

/// Splits leaves until the one over `at` is of `level` or finer, and those round them to keep the balance.
static void refine(octree *tree, vxs_coord at, int level) {
    while (is_inside(at, ACROSS) && tree->levels[at.z][at.y][at.x] > level) {
        const int old = (uint8_t)tree->levels[at.z][at.y][at.x], width = 1 << old;
        const vxs_coord leaf = {at.x >> old, at.y >> old, at.z >> old};
        for (int index = 0; index < width * width * width; index++)
            tree->levels[leaf.z * width + index / width / width][leaf.y * width + index / width % width]
                        [leaf.x * width + index % width]--;
        for (int side = 0; side < VXS_BORDERS; side++) {
            const vxs_coord next = beside(leaf, side);
            refine(tree, (vxs_coord){next.x * width, next.y * width, next.z * width}, old);
        }
    }
}

static octree random_octree(rng *random) {
    octree tree;
    memset(&tree, TOP, sizeof tree);
    for (int spot = 0; spot < 3; spot++) {
        const vxs_coord at = {random_int(random, 0, 5), random_int(random, 0, 5), random_int(random, 0, 5)};
        refine(&tree, (vxs_coord){at.x / (spot ? 1 : 2), at.y / (spot ? 1 : 2), at.z / (spot ? 1 : 2)}, spot ? 1 : 0);
    }
    return tree;
}

static void read_steps(const octree *tree, int level, vxs_coord region, int32_t steps[VXS_BORDERS]) {
    for (int side = 0; side < VXS_BORDERS; side++) {
        const vxs_coord next = beside(region, side);
        const int last = (1 << level) - 1;
        steps[side] = 0;
        if (is_inside(next, ACROSS >> level))
            steps[side] = tree->levels[(next.z << level) + (next.z < region.z) * last]
                                      [(next.y << level) + (next.y < region.y) * last]
                                      [(next.x << level) + (next.x < region.x) * last] -
                          level;
    }
}

/// Moves each crossing, the same for every region of one level.
static void shift_crossings(void *user, vxs_surface_edge *edges, uint32_t count) {
    (void)user;
    for (uint32_t edge = 0; edge < count; edge++)
        edges[edge].share = 0.1F + 0.8F * edges[edge].share;
}

enum { WAYS = 4 }; // Each method, without a field and with one.

static void mesh_octree(const octree *tree, skin_source source, skin wholes[WAYS]) {
    vxs_mesher *mesher;
    assert_ok(vxs_mesher_create(NULL, &mesher, NULL));
    for (int index = 0; index < ACROSS * ACROSS * ACROSS; index++) {
        const vxs_coord at = {index % ACROSS, index / ACROSS % ACROSS, index / ACROSS / ACROSS};
        const int level = (uint8_t)tree->levels[at.z][at.y][at.x];
        if ((at.x | at.y | at.z) & ((1 << level) - 1))
            continue;
        const vxs_coord region = {at.x >> level, at.y >> level, at.z >> level};
        int32_t steps[VXS_BORDERS];
        read_steps(tree, level, region, steps);
        skin_input *input = skin_input_read(source, level, region, steps);
        for (uint32_t way = 0; way < WAYS; way++) {
            const vxs_smooth_options options = {.size = sizeof options,
                                                .method = way % 2,
                                                .field = way / 2 ? shift_crossings : NULL,
                                                .borders = input->borders};
            vxs_surface surface;
            assert_ok(vxs_surface_make(mesher, input->materials, input->densities, &options, &surface, NULL));
            skin_add(&wholes[way], &surface, level, region);
        }
        skin_input_free(input);
    }
    vxs_mesher_destroy(mesher);
}

static int near_border(int32_t along) {
    return ((along + 2) & 31) < 4;
}

/// Noise that no two levels agree on. It is dense along the regions' edges, sparse on their sides, and air elsewhere.
static vxs_voxel noise_voxel(const void *user, int32_t level, vxs_coord at) {
    const int borders = near_border(at.x) + near_border(at.y) + near_border(at.z), margin = 8 >> level;
    const vxs_coord inner = {at.x - margin, at.y - margin, at.z - margin};
    if (borders == 0 || !is_inside(inner, (WIDTH >> level) - 2 * margin))
        return (vxs_voxel){0, -VXS_DENSITY_MAX};
    const uint64_t place = at.x + WIDTH * (at.y + WIDTH * (at.z + WIDTH * (uint64_t)level));
    const uint64_t bits = random_bits(&(rng){*(const uint64_t *)user + place});
    if (bits % 256 >= (borders == 1 ? 4 : borders == 2 ? 24 : 128))
        return (vxs_voxel){0, (int8_t) - (int32_t)(bits >> 8 & 127)};
    return (vxs_voxel){(uint8_t)(1 + (bits >> 16) % 3), (int8_t)(1 + (bits >> 8) % 127)};
}

TEST(noise_is_closed_across_levels_and_shared_vertices_are_alike) {
    for (uint64_t seed = 1; seed <= 2; seed++) {
        rng random = {seed};
        const octree tree = random_octree(&random);
        const uint64_t salt = random_bits(&random);
        skin wholes[WAYS] = {{0}};
        mesh_octree(&tree, (skin_source){noise_voxel, &salt}, wholes);
        for (int way = 0; way < WAYS; way++) {
            assert_that(wholes[way].open_edges == 0, "seed %d, way %d: open", (int)seed, way);
            assert_that(wholes[way].vertex_sum == 0, "seed %d, way %d: vertices differ", (int)seed, way);
            assert_true(wholes[way].triangle_count > 10000 && wholes[way].volume > 0);
        }
    }
}

static const double RADIUS = 97.3;

static vxs_voxel ball_voxel(const void *user, int32_t level, vxs_coord at) {
    (void)user;
    const double side = 1 << level;
    const double x = (at.x + 0.5) * side - 112.2, y = (at.y + 0.5) * side - 114.7, z = (at.z + 0.5) * side - 110.1;
    return skin_voxel_at_depth((RADIUS - sqrt(x * x + y * y + z * z)) / side);
}

TEST(a_ball_across_levels_has_its_volume_and_area) {
    const octree tree = random_octree(&(rng){7});
    skin wholes[WAYS] = {{0}};
    mesh_octree(&tree, (skin_source){ball_voxel, NULL}, wholes);
    const double area = 4 * acos(-1) * RADIUS * RADIUS;
    for (int way = 0; way < WAYS; way++) {
        assert_int_equal(wholes[way].open_edges, 0);
        assert_near(wholes[way].volume / (area * RADIUS / 3), 1, 0.003);
        // Folds or skirts would add to it. The field roughens the ball.
        assert_near(wholes[way].area / area, 1, way / 2 ? 0.05 : 0.002);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_closed_across_levels_and_shared_vertices_are_alike),
        cmocka_unit_test(a_ball_across_levels_has_its_volume_and_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
