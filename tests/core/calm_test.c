// Too much calm lets a body through a wall. Too little is only slow, so no other test would see it.
#include "support/check.h"
#include "support/model.h"

#include "world/calm.h"

#include <stdlib.h>

enum { REGION = 32, WIDEST = 2 * VXSI_CALM_MASK + 1 };
enum { RISE = 35, HEADROOM = 211 }; // In the model's steps.

/// The top in a cell that is gentle, roomy and within the rise of `near`, or VXSI_SKY.
static int32_t find_top(const model *plain, int32_t x, int32_t z, int32_t near) {
    const model_column *column = model_at(plain, x, z);
    for (int index = 0; index < column->count; index++) {
        const vxsi_span span = column->spans[index];
        if (abs(span.top - near) <= RISE && vxsi_traits_flattest_slope(span.traits) <= VXSI_CALM_SLOPE &&
            (index + 1 == column->count || column->spans[index + 1].bottom - span.top >= HEADROOM + RISE))
            return span.top;
    }
    return VXSI_SKY;
}

/// Follows the surface out from the middle, and then checks every pair of neighbours.
static bool is_calm_within(const model *plain, int32_t x, int32_t z, int32_t top, int32_t reach) {
    const int32_t column = x & (REGION - 1), row = z & (REGION - 1);
    if (vxsi_min(column, row) < reach || vxsi_max(column, row) + reach >= REGION || find_top(plain, x, z, top) != top)
        return false;
    for (int32_t step = 1; step <= 2 * reach && top != VXSI_SKY; step++)
        top = find_top(plain, x - vxsi_min(step, reach), z - vxsi_max(step - reach, 0), top);
    int32_t tops[WIDEST][WIDEST];
    for (int32_t down = 0; down <= 2 * reach; down++) {
        for (int32_t along = 0; along <= 2 * reach; along++) {
            const int32_t near = along ? tops[down][along - 1] : down ? tops[down - 1][0] : top;
            const int32_t found = near == VXSI_SKY ? near : find_top(plain, x - reach + along, z - reach + down, near);
            if (found == VXSI_SKY || (down && abs(found - tops[down - 1][along]) > RISE))
                return false;
            tops[down][along] = found;
        }
    }
    return true;
}

/// Bumpy ground with a few holes, ledges and steep cells, under some decks.
static model make_meadow(rng *random) {
    model plain = model_create(-40, -40, 80, 80);
    for (int32_t z = -40; z < 40; z++) {
        for (int32_t x = -40; x < 40; x++) {
            const int32_t oddity = random_int(random, 0, 199), top = 9 * x + random_int(random, 0, 28);
            const uint32_t slope = VXSI_CALM_SLOPE + (oddity == 0);
            if (oddity != 1)
                model_add(&plain, x, z, (vxsi_span){-999, top + 60 * (oddity == 2), vxsi_traits_make(0, slope, slope)});
        }
    }
    for (int deck = 0; deck < 8; deck++) {
        const int32_t x = random_int(random, -40, 30), z = random_int(random, -40, 30);
        const int32_t bottom = 9 * x + random_int(random, 200, 500);
        model_add_box(&plain, x, bottom, z, x + random_int(random, 1, 12), bottom + 10, z + 10);
    }
    return plain;
}

TEST(each_top_has_the_calm_of_the_widest_open_square_round_it) {
    uint32_t seen[VXSI_CALM_MASK + 1] = {0};
    for (uint64_t seed = 0; seed < 16; seed++) {
        rng random = {seed};
        model plain = seed % 2 ? make_meadow(&random) : model_random(&random, 70);
        vxs_world *world = model_world(&plain, REGION, NULL);
        for (int32_t z = plain.z; z < plain.z + plain.depth; z++) {
            for (int32_t x = plain.x; x < plain.x + plain.width; x++) {
                for (vxsi_column column = vxsi_view_column(&world->view, x, z);
                     vxsi_column_bottom(&column) != VXSI_SKY;) {
                    const vxsi_span span = vxsi_column_take(&column);
                    int32_t want = 0;
                    while (want < VXSI_CALM_MASK && is_calm_within(&plain, x, z, span.top, want + 1))
                        want++;
                    assert_int_equal(vxsi_traits_calm(span.traits), want);
                    seen[want]++;
                }
            }
        }
        vxs_world_destroy(world);
        model_destroy(&plain);
    }
    for (int calm = 0; calm <= VXSI_CALM_MASK; calm++)
        assert_true(seen[calm] > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_top_has_the_calm_of_the_widest_open_square_round_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
