// The noise: its spread, its spectrum, and that it has no direction and no seam.
#include "base/point.h"
#include "support/check.h"
#include "support/planets.h"

enum { LINE = 256, LINES = 96, BANDS = 16 };

static const double pi = 3.141592653589793;

static int32_t whole(double metres) {
    return (int32_t)lround(metres * VXS_PLANET_METRE);
}

static void sample_line(const vxs_noise *noise, vxs_point from, vxs_point step, float values[LINE]) {
    int32_t x[LINE], y[LINE], z[LINE];
    for (int index = 0; index < LINE; index++) {
        const vxs_point at = vxsi_point_add(from, vxsi_point_times(step, index));
        x[index] = whole(at.x), y[index] = whole(at.y), z[index] = whole(at.z);
    }
    assert_ok(vxs_noise_sample(noise, x, y, z, LINE, values, NULL));
}

static vxs_point random_start(rng *random, double reach) {
    return vxsi_point_times(random_direction(random), random_real(random, 0, reach));
}

/// The share of the power in each quarter of a wave to a cell, along lines of 32 cells that run one way.
static void measure_spectrum(const vxs_noise *noise, vxs_point way, rng *random, double bands[BANDS]) {
    double cosines[LINE], total = 0;
    for (int index = 0; index < LINE; index++)
        cosines[index] = cos(2 * pi * index / LINE);
    for (int line = 0; line < LINES; line++) {
        float values[LINE];
        sample_line(noise, random_start(random, 300 * noise->cell), vxsi_point_times(way, noise->cell / 8), values);
        for (int wave = 2; wave < LINE / 2; wave++) {
            double real = 0, imaginary = 0;
            for (int index = 0; index < LINE; index++) {
                const double windowed = values[index] * (1 - cosines[index]);
                real += windowed * cosines[wave * index % LINE];
                imaginary += windowed * cosines[(wave * index + LINE / 4) % LINE];
            }
            bands[wave / 8] += real * real + imaginary * imaginary;
            total += real * real + imaginary * imaginary;
        }
    }
    for (int band = 0; band < BANDS; band++)
        bands[band] /= total;
}

static double share_of(const double bands[BANDS], int first, int end) {
    double sum = 0;
    for (int band = first; band < end; band++)
        sum += bands[band];
    return sum;
}

TEST(one_octave_keeps_to_a_band_that_is_the_same_in_every_direction) {
    rng random = {1};
    for (uint32_t kind = 0; kind < 3; kind++) {
        const vxs_noise noise = {sizeof noise, kind, 7 + kind, .cell = 10};
        double least = 1, most = 0;
        for (int trial = 0; trial < 8; trial++) {
            const vxs_point axes[4] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
            double bands[BANDS] = {0};
            measure_spectrum(&noise, trial < 4 ? vxsi_point_unit(axes[trial]) : random_direction(&random), &random,
                             bands);
            // White noise would have half its power above two waves a cell, and a blur nearly all below a half.
            assert_that(share_of(bands, 8, BANDS) < (kind == VXS_NOISE_CELLULAR ? 0.04 : 0.02), "%u: %g\n", kind,
                        share_of(bands, 8, BANDS));
            assert_that(share_of(bands, 2, 8) > 0.25, "%u: %g\n", kind, share_of(bands, 2, 8));
            least = fmin(least, share_of(bands, 0, 3)), most = fmax(most, share_of(bands, 0, 3));
        }
        // Cellular points keep near their lattice, which shows a little.
        assert_that(most - least < (kind == VXS_NOISE_CELLULAR ? 0.2 : 0.15), "kind %u: from %g to %g\n", kind, least,
                    most);
    }
}

TEST(further_octaves_fall_off_by_the_gain) {
    rng random = {2};
    double one[BANDS] = {0}, three[BANDS] = {0}, rough[BANDS] = {0};
    const vxs_point way = random_direction(&random);
    measure_spectrum(&(vxs_noise){sizeof(vxs_noise), .cell = 16}, way, &random, one);
    measure_spectrum(&(vxs_noise){sizeof(vxs_noise), .cell = 16, .octaves = 3}, way, &random, three);
    measure_spectrum(&(vxs_noise){sizeof(vxs_noise), .cell = 16, .gain = 1, .octaves = 3}, way, &random, rough);
    assert_true(share_of(three, 8, BANDS) > 10 * share_of(one, 8, BANDS));
    assert_true(share_of(rough, 8, BANDS) > 4 * share_of(three, 8, BANDS));
}

typedef struct moments {
    double mean, deviation, slope, steepest; ///< Slopes are for each cell.
} moments;

static moments measure(const vxs_noise *noise, vxs_point centre, vxs_point way, rng *random) {
    double sum = 0, squares = 0, slopes = 0, steepest = 0;
    for (int line = 0; line < 4 * LINES; line++) {
        float values[LINE];
        const vxs_point from = vxsi_point_add(centre, random_start(random, 1500 * noise->cell));
        sample_line(noise, from, vxsi_point_times(way, noise->cell / 16), values);
        for (int index = 1; index < LINE; index++) {
            const double slope = 16 * (values[index] - values[index - 1]);
            sum += values[index], squares += values[index] * values[index];
            slopes += slope * slope, steepest = fmax(steepest, fabs(slope));
        }
    }
    const double count = 4.0 * LINES * (LINE - 1), mean = sum / count;
    return (moments){mean, sqrt(squares / count - mean * mean), sqrt(slopes / count), steepest};
}

TEST(it_is_as_steep_every_way_at_every_size_and_far_out_and_has_no_seam) {
    rng random = {3};
    for (uint32_t kind = 0; kind < 3; kind++) {
        const moments first =
            measure(&(vxs_noise){sizeof(vxs_noise), kind, .cell = 1}, (vxs_point){0}, (vxs_point){1, 0, 0}, &random);
        if (kind != VXS_NOISE_CELLULAR) {
            assert_near(first.mean, 0, 0.02);
            assert_near(first.deviation, 0.3, 0.02);
        }
        for (int trial = 0; trial < 10; trial++) {
            const vxs_noise noise = {sizeof noise, kind, trial, .cell = 0.25 * pow(2.3, trial)};
            const vxs_point centre = vxsi_point_times(random_direction(&random), 1e6);
            const moments other = measure(&noise, centre, random_direction(&random), &random);
            assert_near(other.deviation, first.deviation, 0.02);
            assert_near(other.slope / first.slope, 1, 0.12);
            assert_true(other.steepest < 6 * other.slope);
        }
    }
}

TEST(a_point_gives_the_same_alone_as_among_others_and_seeds_and_turbulence_change_it) {
    rng random = {4};
    int32_t x[LINE + 3], y[LINE + 3], z[LINE + 3];
    float all[LINE + 3];
    for (int index = 0; index < LINE + 3; index++) {
        const vxs_point at = random_start(&random, 1e4);
        x[index] = whole(at.x), y[index] = whole(at.y), z[index] = whole(at.z);
    }
    const vxs_noise noise = {sizeof noise, VXS_NOISE_SIMPLEX, 5, 40, .turbulence = 9, .octaves = 4};
    vxs_noise calm = noise, reseeded = noise;
    calm.turbulence = 0, reseeded.seed++;
    assert_ok(vxs_noise_sample(&noise, x, y, z, LINE + 3, all, NULL));
    for (int index = 0; index < LINE + 3; index++) {
        float values[3];
        const vxs_noise *noises[3] = {&noise, &calm, &reseeded};
        for (int which = 0; which < 3; which++)
            assert_ok(vxs_noise_sample(noises[which], x + index, y + index, z + index, 1, values + which, NULL));
        assert_true(values[0] == all[index] && values[1] != all[index] && values[2] != all[index]);
    }
}

TEST(what_is_out_of_range_is_refused) {
    const int32_t zero = 0;
    float value;
    const uint32_t size = sizeof(vxs_noise);
    const vxs_noise noises[] = {{0},
                                {size, .kind = 3},
                                {size, .cell = 0.1},
                                {size, .cell = NAN},
                                {size, .gain = 2},
                                {size, .turbulence = -1},
                                {size, .octaves = 17}};
    for (size_t index = 0; index < sizeof noises / sizeof *noises; index++)
        assert_int_equal(vxs_noise_sample(noises + index, &zero, &zero, &zero, 1, &value, NULL), VXS_INVALID);
    assert_ok(vxs_noise_sample(&(vxs_noise){size, .cell = 0.25, .octaves = 16}, &zero, &zero, &zero, 1, &value, NULL));
    assert_ok(
        vxs_noise_sample(&(vxs_noise){size, VXS_NOISE_SIMPLEX, .cell = 1e6}, &zero, &zero, &zero, 1, &value, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_octave_keeps_to_a_band_that_is_the_same_in_every_direction),
        cmocka_unit_test(further_octaves_fall_off_by_the_gain),
        cmocka_unit_test(it_is_as_steep_every_way_at_every_size_and_far_out_and_has_no_seam),
        cmocka_unit_test(a_point_gives_the_same_alone_as_among_others_and_seeds_and_turbulence_change_it),
        cmocka_unit_test(what_is_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
