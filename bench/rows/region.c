// Generating, meshing, bending and painting the regions of the default planet's land, against the noise alone.
#include <stdlib.h>

#include "peers/stb_noise.h"
#include "rows/groups.h"

enum { TRACTS = 200, POINTS = VXS_SMOOTH_SIDE * VXS_SMOOTH_SIDE * VXS_SMOOTH_SIDE };

// The octaves that shape all land of the default planet: 14 of the broad elevation, and 8 of the weights, hills and
// bumps. Those of mesas, dunes, caves, scattered shapes, the 3D pass and the paint are in our time, but not counted.
enum { LAND_OCTAVES = 22, SOLID_OCTAVES = 3 };

// In the second, the peer has only the octaves that we take in three dimensions.
static const bench_row rows[] = {
    {"planet.region", "us", 6, 40}, {"planet.region.3d", "us", 0, 0}, {"planet.edited", "ms", 0, 0}};

typedef struct work {
    vxs_planet *planet;
    vxs_generator *generator;
    vxs_tract_key keys[TRACTS];
    uint32_t regions;
    int32_t octaves;
    float cells[3][POINTS], values[POINTS], sums[POINTS];
} work;

static void make_ours(void *data) {
    work *job = data;
    job->regions = 0;
    for (size_t index = 0; index < TRACTS; index++) {
        vxs_tract tract;
        vxs_error error;
        require_ok(vxs_tract_make(job->planet, job->generator, job->keys[index], 0, &tract, &error), &error);
        if (tract.index_count < 6 * VXS_VOLUME_REGION * VXS_VOLUME_REGION)
            die("WRONG: a tract of %u triangles", tract.index_count / 3);
        job->regions += tract.regions;
    }
}

/// One region.
static void make_peer(void *data) {
    work *job = data;
    for (int32_t octave = 0; octave < job->octaves; octave++) {
        stb_noise_sample(job->cells[octave % 3], job->cells[(octave + 1) % 3], job->cells[(octave + 2) % 3], POINTS,
                         job->values);
        for (size_t index = 0; index < POINTS; index++)
            job->sums[index] += job->values[index];
    }
}

static void choose_land(work *job, rng *random) {
    const size_t across = vxs_planet_get_info(job->planet).side / VXS_VOLUME_REGION;
    const double radius = vxs_planet_get_def(job->planet)->radius;
    for (size_t found = 0; found < TRACTS;) {
        vxs_tract_key key = {.face = (uint32_t)random_index(random, 6)};
        key.u = (uint32_t)random_index(random, across), key.v = (uint32_t)random_index(random, across);
        const vxs_cube_place place = {key.u * VXS_VOLUME_REGION, key.v * VXS_VOLUME_REGION, 128, key.face};
        const vxs_point at = vxs_planet_from_cube(job->planet, place);
        if (at.x * at.x + at.y * at.y + at.z * at.z > radius * radius)
            job->keys[found++] = key;
    }
}

static work *begin_work(uint64_t seed) {
    work *job = allocate(1, sizeof *job);
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    vxs_error error;
    require_ok(vxs_system_generate(seed, (vxs_coord){0}, &system, &error), &error);
    require_ok(vxs_planet_describe(&system, 0, &def, &error), &error);
    require_ok(vxs_planet_create(&def, NULL, &job->planet, &error), &error);
    require_ok(vxs_generator_create(NULL, &job->generator, &error), &error);
    choose_land(job, &(rng){seed});
    return job;
}

static void end_work(work *job) {
    vxs_generator_destroy(job->generator);
    vxs_planet_destroy(job->planet);
    free(job);
}

static void measure_planet(const char *name, uint64_t seed) {
    work *job = begin_work(seed);
    for (size_t index = 0; index < POINTS; index++)
        for (size_t axis = 0, rest = index; axis < 3; axis++, rest /= VXS_SMOOTH_SIDE)
            job->cells[axis][index] = (100.5F + (float)(rest % VXS_SMOOTH_SIDE)) / 32;
    for (size_t row = 0; row < 2; row++) {
        if (!row_wanted(&rows[row]))
            continue;
        job->octaves = row == 0 ? LAND_OCTAVES : SOLID_OCTAVES;
        const contender peer = {options.with_peer ? make_peer : NULL, NULL};
        figures times = scaled(time_runs((contender){make_ours, NULL}, peer, job, CLOCK_THREAD_CPUTIME_ID), 1e6);
        times.ours /= job->regions;
        row_record(&rows[row], name, times);
    }
    end_work(job);
}

static void make_first(void *data) {
    work *job = data;
    vxs_tract tract;
    vxs_error error;
    require_ok(vxs_tract_make(job->planet, job->generator, job->keys[0], 0, &tract, &error), &error);
}

/// Digs or fills a ball somewhere in the cube of 32 voxels whose middle is on the ground of the first tract.
static void edit_first(work *job, vxs_cube_place ground, rng *random, bool fills) {
    const double half = VXS_VOLUME_REGION / 2.0;
    ground.u += random_real(random, -half, half);
    ground.v += random_real(random, -half, half);
    ground.layer += random_real(random, -half, half);
    const vxs_point at = vxs_planet_from_cube(job->planet, ground);
    const vxs_planet_edit ball = {sizeof ball, .material = fills, .from = at, .to = at, .radius = 2};
    vxs_error error;
    require_ok(vxs_planet_edit_ground(job->planet, &ball, &error), &error);
}

static void measure_edits(void) {
    static const struct {
        const char *name;
        int edits;
    } stages[] = {{"no edit", 0}, {"100 edits", 100}, {"1,000 edits", 1000}, {"10,000 edits", 10000}};
    work *job = begin_work(7);
    const vxs_tract_key key = job->keys[0];
    const vxs_cube_place middle = {(key.u + 0.5) * VXS_VOLUME_REGION, (key.v + 0.5) * VXS_VOLUME_REGION, 128, key.face};
    vxs_point ground;
    vxs_error error;
    require_ok(
        vxs_planet_find_ground(job->planet, job->generator, vxs_planet_from_cube(job->planet, middle), &ground, &error),
        &error);
    rng random = {1};
    int edits = 0;
    for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
        for (; edits < stages[stage].edits; edits++)
            edit_first(job, vxs_planet_to_cube(job->planet, ground), &random, edits % 4 == 0);
        const figures seconds = time_runs((contender){make_first, NULL}, (contender){0}, job, CLOCK_THREAD_CPUTIME_ID);
        row_record(&rows[2], stages[stage].name, scaled(seconds, 1e3));
    }
    end_work(job);
}

static void measure(bench_scene *scene) {
    (void)scene;
    measure_planet("seed 1", 1);
    measure_planet("seed 7", 7);
    if (row_wanted(&rows[2]))
        measure_edits();
}

const bench_group region_group = {rows, COUNT_OF(rows), SCENE_PLANET, measure};
