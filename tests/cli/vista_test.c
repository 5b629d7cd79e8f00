// The pictures of planets.
#include "cli/vista/pattern.h"
#include "cli/vista/raster.h"
#include "cli/vista/vista.h"
#include "support/check.h"
#include "support/planets.h"
#include "voxspan/host.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 48, HEIGHT = 32, PIXELS = WIDTH * HEIGHT };

static vxs_runtime runtime_with(uint32_t threads, vxs_pool **pool) {
    assert_ok(vxs_pool_create(threads, pool, NULL));
    return (vxs_runtime){.size = sizeof(vxs_runtime), .jobs = vxs_pool_get_jobs(*pool)};
}

static vec random_vec(rng *random, double reach) {
    return vec_from((vxs_point){random_real(random, -reach, reach), random_real(random, -reach, reach),
                                random_real(random, -reach, reach)});
}

/// One over the depth at which a ray meets the front of a triangle that is grown by `slack`, or 0.
static float cast_ray(vec ray, const vec corners[3], float slack) {
    const vec face = cross(corners[1] - corners[0], corners[2] - corners[0]);
    for (int corner = 0; corner < 3; corner++)
        if (dot(unit(cross(corners[corner], corners[(corner + 1) % 3])), ray) > slack)
            return 0;
    return dot(face, corners[0]) < 0 ? greater(dot(face, ray) / dot(face, corners[0]), 0) : 0;
}

TEST(the_nearest_triangle_is_the_one_that_a_ray_meets) {
    enum { CORNERS = 90 };
    vxs_pool *pool;
    const vxs_runtime runtime = runtime_with(2, &pool);
    rng random = {1};
    int hits = 0;
    for (int round = 0; round < 24; round++) {
        vec corners[CORNERS];
        uint32_t indices[CORNERS];
        batch batches[CORNERS / 3];
        for (uint32_t index = 0; index < CORNERS; index++) {
            corners[index] = index % 3 ? corners[index - index % 3] + random_vec(&random, 30) : random_vec(&random, 40);
            indices[index] = index % 3;
            if (index % 3 == 0)
                batches[index / 3] = (batch){{0},
                                             {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                             corners[index],
                                             52,
                                             corners + index,
                                             indices,
                                             sizeof(vec),
                                             3,
                                             3,
                                             0,
                                             false};
        }
        raster frame = {.lens = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, .scale = 20, .width = WIDTH, .height = HEIGHT}};
        assert_true(raster_fill(&frame, batches, CORNERS / 3, &runtime.jobs));
        for (int sample = 0; sample < PIXELS; sample++) {
            const int x = sample % WIDTH, y = sample / WIDTH;
            const vec ray = lens_ray(&frame.lens, x, y);
            float least = 0, most = 0;
            for (int first = 0; first < CORNERS; first += 3) {
                least = greater(least, cast_ray(ray, corners + first, -1e-3f));
                most = greater(most, cast_ray(ray, corners + first, 1e-3f));
            }
            const float found = greater(frame.nearness[sample], 0);
            assert_that(found >= 0.99f * least && found <= 1.01f * most, "round %d, sample %d\n", round, sample);
            if (found > 0)
                assert_near(cast_ray(ray, corners + 3 * frame.sightings[sample].batch, 1e-3f), found, 0.01 * found);
            hits += found > 0;
        }
        raster_release(&frame);
    }
    assert_true(hits > 2 * PIXELS);
    vxs_pool_destroy(pool);
}

TEST(the_slope_of_the_noise_is_that_of_its_values) {
    rng random = {2};
    double squares = 0;
    for (int round = 0; round < 2000; round++) {
        const vec at = random_vec(&random, 20), step = unit(random_vec(&random, 1)) * 0.002f, noise = pattern_noise(at);
        assert_near((pattern_value(at + step) - pattern_value(at - step)) / 0.004, dot(noise, step) / 0.002, 0.03);
        squares += noise[3] * noise[3];
    }
    assert_near(sqrt(squares / 2000), 0.3, 0.05);
}

/// A grey ball, as nearly smooth as can be, under a clear blue sky.
static vxs_planet_def plain_def(void) {
    vxs_planet_def def = planet_def(1, VXS_STYLE_TEMPERATE, 1000);
    def.relief = def.has_sea = def.growth_count = 0;
    def.sites.spacing = 0;
    def.landforms = (vxs_landforms){.plain = 1};
    def.features.hill_height = def.features.spires = def.features.arches = def.features.caves = def.features.blocks = 0;
    def.sky = (vxs_sky){600, 1, 0, {40, 90, 220}, {170, 200, 240}};
    for (uint32_t index = 0; index < def.ground_count; index++)
        def.grounds[index] = (vxs_ground){{(char)('a' + index)}, {128, 128, 128}, {128, 128, 128}, VXS_GRAIN_SOIL, 0};
    return def;
}

static vxs_planet *planet_of(vxs_planet_def def) {
    vxs_planet *planet;
    assert_ok(vxs_planet_create(&def, NULL, &planet, NULL));
    return planet;
}

typedef struct shot {
    uint8_t pixels[HEIGHT][WIDTH][3];
} shot;

/// Destroys the planet.
static shot shoot(vxs_planet *planet, vista_view view, uint32_t threads) {
    vxs_pool *pool;
    const vxs_runtime runtime = runtime_with(threads, &pool);
    const vista_options options = {view, WIDTH, HEIGHT, 2, 16, {255, 255, 255}, false};
    render_picture picture;
    assert_ok(vista_draw(planet, &options, &runtime, &picture));
    shot taken;
    memcpy(taken.pixels, picture.pixels, sizeof taken.pixels);
    free(picture.pixels);
    vxs_pool_destroy(pool);
    vxs_planet_destroy(planet);
    return taken;
}

/// Of the five by five pixels round one.
static vec colour_at(const shot *taken, int x, int y) {
    vec sum = {0};
    for (int index = 0; index < 25; index++) {
        const uint8_t *pixel = taken->pixels[y + index / 5 - 2][x + index % 5 - 2];
        sum += (vec){pixel[0], pixel[1], pixel[2]};
    }
    return sum / 25;
}

static const vista_view from_orbit = {true, 0, 0, 5000, 0, 90, 90, 0, 40, 0};

TEST(from_orbit_the_day_side_is_toward_the_sun_and_the_sea_has_its_colour) {
    vxs_planet_def def = plain_def();
    const shot dry = shoot(planet_of(def), from_orbit, 1);
    assert_true(brightness(colour_at(&dry, 28, 16)) > 2 * brightness(colour_at(&dry, 19, 16)));
    assert_true(brightness(colour_at(&dry, 3, 3)) < 40);
    def.has_sea = true;
    def.sea_level = 80;
    memcpy(def.sea_colour, (uint8_t[]){200, 60, 20}, 3);
    const shot wet = shoot(planet_of(def), from_orbit, 1);
    assert_true(colour_at(&wet, 28, 16)[0] > 1.2 * colour_at(&wet, 28, 16)[2]);
    def.sea_glow = 1;
    const shot molten = shoot(planet_of(def), from_orbit, 1);
    assert_true(colour_at(&molten, 19, 16)[0] > 2 * colour_at(&wet, 19, 16)[0]);
}

TEST(from_the_ground_the_sky_is_the_descriptions_and_without_air_it_is_black) {
    const vista_view upward = {false, 0, 0, 100, 0, -80, 0, 15, 40, 0};
    vxs_planet_def def = plain_def();
    memcpy(def.sky.zenith, (uint8_t[]){200, 60, 40}, 3);
    const shot red = shoot(planet_of(def), upward, 1);
    assert_true(colour_at(&red, 24, 16)[0] > 1.5 * colour_at(&red, 24, 16)[2]);
    def.sky.density = 0;
    const shot airless = shoot(planet_of(def), upward, 1);
    assert_true(brightness(colour_at(&airless, 24, 16)) < 40);
}

TEST(a_ball_in_the_air_casts_its_shadow_away_from_the_sun) {
    vxs_planet *planet = planet_of(plain_def());
    vxs_generator *generator = generator_make();
    planet_ball(planet, planet_over(planet, generator, (vxs_point){0, 0, 1}, 14), 7, 1);
    vxs_generator_destroy(generator);
    // The eye is 80 m over the ground, so 14 m there are about 10 pixels.
    const shot taken = shoot(planet, (vista_view){false, 0, 0, 59, 0, 90, 90, 45, 31, 0}, 1);
    assert_true(brightness(colour_at(&taken, 14, 16)) < 0.75 * brightness(colour_at(&taken, 35, 16)));
}

TEST(the_chosen_place_is_on_land_and_threads_change_nothing) {
    vxs_planet *planet = planet_make(3, VXS_STYLE_TEMPERATE, 1000);
    vxs_pool *pool;
    const vxs_runtime runtime = runtime_with(2, &pool);
    vista_view view = {false, NAN, NAN, NAN, NAN, NAN, NAN, 33, NAN, 0};
    assert_true(vista_choose(planet, &runtime.jobs, &view));
    vxs_pool_destroy(pool);
    assert_true(view.sun_elevation == 33 &&
                isfinite(view.height + view.heading + view.pitch + view.sun_bearing + view.field));
    vxs_generator *generator = generator_make();
    vxs_point ground = vxs_planet_locate(planet, view.latitude, view.longitude, 0);
    assert_ok(vxs_planet_find_ground(planet, generator, ground, &ground, NULL));
    vxs_generator_destroy(generator);
    assert_true(point_length(ground) > 1000 + vxs_planet_get_def(planet)->sea_level);
    const shot one = shoot(planet, view, 1), many = shoot(planet_make(3, VXS_STYLE_TEMPERATE, 1000), view, 3);
    assert_memory_equal(&one, &many, sizeof one);
}

TEST(with_a_given_heading_the_pitch_follows_the_skyline_there) {
    vxs_planet *planet = planet_of(plain_def());
    vxs_generator *generator = generator_make();
    planet_ball(planet, planet_over(planet, generator, vxs_planet_locate(planet, 0, 8, 0), 55), 60, 1);
    vxs_generator_destroy(generator);
    vxs_pool *pool;
    const vxs_runtime runtime = runtime_with(1, &pool);
    vista_view toward = {false, 0, 0, NAN, 90, NAN, NAN, NAN, NAN, 0}, away = toward;
    away.heading = 270;
    assert_true(vista_choose(planet, &runtime.jobs, &toward) && vista_choose(planet, &runtime.jobs, &away));
    assert_true(toward.pitch < away.pitch - 10);
    vxs_pool_destroy(pool);
    vxs_planet_destroy(planet);
}

static bool cancel_late(void *user, double fraction) {
    return fraction < *(const double *)user;
}

TEST(a_cancelled_picture_leaves_nothing) {
    vxs_planet *planet = planet_of(plain_def());
    vxs_pool *pool;
    vxs_runtime runtime = runtime_with(1, &pool);
    for (int round = 0; round < 2; round++) {
        runtime.progress = (vxs_progress){cancel_late, &(double){round ? 0.8 : 0.1}};
        render_picture picture;
        assert_int_equal(
            vista_draw(planet, &(vista_options){from_orbit, WIDTH, HEIGHT, 1, 16, {0}, false}, &runtime, &picture),
            VXS_CANCELLED);
        assert_null(picture.pixels);
    }
    vxs_pool_destroy(pool);
    vxs_planet_destroy(planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_triangle_is_the_one_that_a_ray_meets),
        cmocka_unit_test(the_slope_of_the_noise_is_that_of_its_values),
        cmocka_unit_test(from_orbit_the_day_side_is_toward_the_sun_and_the_sea_has_its_colour),
        cmocka_unit_test(from_the_ground_the_sky_is_the_descriptions_and_without_air_it_is_black),
        cmocka_unit_test(a_ball_in_the_air_casts_its_shadow_away_from_the_sun),
        cmocka_unit_test(the_chosen_place_is_on_land_and_threads_change_nothing),
        cmocka_unit_test(with_a_given_heading_the_pitch_follows_the_skyline_there),
        cmocka_unit_test(a_cancelled_picture_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
