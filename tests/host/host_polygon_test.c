// The oracle is the even-odd rule: a point lies in one triangle if the outline holds it, and otherwise in none.
#include "scratch.h"

#include "import/polygon.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct outline {
    double corners[VXSI_MOST_CONCAVE_CORNERS + 2][2];
    int count;
} outline;

static outline shape;

static void add_corner(double u, double v) {
    shape.corners[shape.count][0] = u;
    shape.corners[shape.count++][1] = v;
}

static bool holds(double u, double v) {
    bool inside = false;
    for (int corner = 0; corner < shape.count; corner++) {
        const double *a = shape.corners[corner], *b = shape.corners[(corner + 1) % shape.count];
        inside ^= (a[1] > v) != (b[1] > v) && u < a[0] + (b[0] - a[0]) * (v - a[1]) / (b[1] - a[1]);
    }
    return inside;
}

/// Lays the outline over the axes `u` and `v`, tilted.
static const char *save_face(int u, int v, int start) {
    FILE *file = fopen(save_text("face.obj", ""), "a");
    assert_that(file, "cannot append");
    for (int corner = 0; corner < shape.count; corner++) {
        double at[3];
        at[u] = shape.corners[corner][0];
        at[v] = shape.corners[corner][1];
        at[3 - u - v] = 1000 + at[u] / 4;
        fprintf(file, "v %.17g %.17g %.17g\n", at[0], at[1], at[2]);
    }
    fprintf(file, "f");
    for (int corner = 0; corner < shape.count; corner++)
        fprintf(file, " %d", 1 + (start + corner) % shape.count);
    assert_int_equal(fclose(file), 0);
    return "face.obj";
}

/// The outline must run counter-clockwise, within 0 to 10.
static void assert_covered(rng *random) {
    int u = random_int(random, 0, 2), v = (u + random_int(random, 1, 2)) % 3;
    vxs_mesh_file *model = open_model(save_face(u, v, random_int(random, 0, shape.count - 1)));
    size_t count;
    triangle *all = list_triangles(model, &count);
    for (int probe = 0; probe < 300; probe++) {
        double pu = random_real(random, 0, 10), pv = random_real(random, 0, 10);
        int fronts = 0, backs = 0;
        for (size_t index = 0; index < count; index++) {
            int lefts = 0;
            for (int corner = 0; corner < 3; corner++) {
                const double *a = all[index].corners[corner], *b = all[index].corners[(corner + 1) % 3];
                lefts += (b[u] - a[u]) * (pv - a[v]) > (b[v] - a[v]) * (pu - a[u]);
            }
            fronts += lefts == 3;
            backs += lefts == 0;
        }
        assert_that(fronts == holds(pu, pv) && !backs, "(%g, %g) is in %d and %d triangles of a face of %d corners", pu,
                    pv, fronts, backs, shape.count);
    }
    free(all);
    vxs_mesh_file_destroy(model);
}

static void make_star(rng *random, int count) {
    shape.count = 0;
    for (int corner = 0; corner < count; corner++) {
        double angle = 2 * M_PI * (corner + random_real(random, 0, 0.9)) / count, reach = random_real(random, 0.3, 5);
        add_corner(5 + reach * cos(angle), 5 + reach * sin(angle));
    }
}

TEST(stars_are_covered_exactly) {
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        make_star(&random, 4 + round % 30);
        assert_covered(&random);
    }
}

static bool is_set(bool cells[12][12], const int *point, int heading, int side) {
    static const int ahead_left[4][2] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    const int *offset = ahead_left[(heading + side) % 4];
    return cells[point[0] + offset[0] + 1][point[1] + offset[1] + 1];
}

/// The border of random cells: it has corners in a line, and touches itself where cells meet at a corner.
static void make_floor_plan(rng *random) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    bool cells[12][12] = {{0}};
    for (int cell = 0; cell < 100; cell++)
        cells[1 + cell / 10][1 + cell % 10] = cell < 4 || random_chance(random, 0.68);
    int point[2] = {0, 0}, heading = 0, turned = 1;
    shape.count = 0;
    do {
        if (turned || random_chance(random, 0.3))
            add_corner(point[0], point[1]);
        point[0] += steps[heading][0];
        point[1] += steps[heading][1];
        turned = !is_set(cells, point, heading, 0) ? 1 : is_set(cells, point, heading, 3) ? 3 : 0;
        heading = (heading + turned) % 4;
    } while (point[0] || point[1]);
}

TEST(floor_plans_are_covered_exactly) {
    rng random = {2};
    for (int round = 0; round < 400; round++) {
        make_floor_plan(&random);
        assert_covered(&random);
    }
}

TEST(holes_spikes_and_repeated_corners_are_respected) {
    static const double wall[][2] = {{0, 0},  {2, 2}, {2, 8}, {4, 8}, {4, 2}, {2, 2}, {0, 0}, {9, 0}, {9, 0}, {9, 5},
                                     {10, 5}, {9, 5}, {9, 9}, {8, 7}, {8, 3}, {6, 3}, {6, 7}, {8, 7}, {9, 9}, {0, 9}};
    rng random = {3};
    shape.count = 0;
    for (size_t corner = 0; corner < sizeof wall / sizeof *wall; corner++)
        add_corner(wall[corner][0], wall[corner][1]);
    for (int round = 0; round < 100; round++)
        assert_covered(&random);
}

TEST(a_huge_concave_face_is_refused) {
    make_star(&(rng){4}, VXSI_MOST_CONCAVE_CORNERS + 1);
    assert_refused(save_face(0, 2, 0), VXS_TOO_LARGE, "10001 corners");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stars_are_covered_exactly),
        cmocka_unit_test(floor_plans_are_covered_exactly),
        cmocka_unit_test(holes_spikes_and_repeated_corners_are_respected),
        cmocka_unit_test(a_huge_concave_face_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
