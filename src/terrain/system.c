// From a seed to a solar system, and from an orbit to its planet's description.
#include "base/mix.h"
#include "base/options.h"
#include "base/status.h"
#include "base/trig.h"
#include "terrain/check.h"
#include "terrain/growth.h"
#include "terrain/style.h"

#include <math.h>
#include <string.h>

const char *vxs_planet_style_name(uint32_t style) {
    return style < VXSI_STYLES ? vxsi_styles[style].name : NULL;
}

static uint64_t next(uint64_t *state) {
    return *state = vxsi_hash_mix(*state, 1);
}

/// One of 1,001 evenly spaced values, so that it is short in a file.
static double draw(uint64_t *state, double least, double most) {
    return (least * 1000 + (most - least) * (double)(next(state) % 1001)) / 1000;
}

/// By up to a share of it either way, to three decimals.
static void vary(uint64_t *state, double *value, double share, double most) {
    *value = fmin(floor(*value * draw(state, 1 - share, 1 + share) * 1000 + 0.5) / 1000, most);
}

static void vary_colour(uint64_t *state, uint8_t colour[3], double share) {
    for (int channel = 0; channel < 3; channel++)
        colour[channel] = (uint8_t)fmin(colour[channel] * draw(state, 1 - share, 1 + share) + 0.5, UINT8_MAX);
}

/// One whose voxels are a metre wide: an edge of the cube then has 2 or 3 times a power of two.
static double draw_radius(uint64_t *state, bool is_home) {
    static const int32_t sides[] = {24576, 32768, 24576, 16384, 24576, 32768, 49152, 32768};
    return floor(sides[next(state) % (is_home ? 3 : 8)] / 1.5707963267948966 + 0.5);
}

static vxs_orbit draw_orbit(uint64_t *state, uint32_t style, double distance, bool is_home) {
    vxs_orbit orbit = {.seed = next(state) >> 11, .distance = distance, .sky = vxsi_styles[style].sky, .style = style};
    orbit.inclination = draw(state, -6, 6);
    orbit.phase = draw(state, 0, 360);
    // Kepler's third law, with a day for an orbit of 1,000 km.
    orbit.period = floor(86400 * (distance / 1e6) * sqrt(distance / 1e6));
    orbit.radius = draw_radius(state, is_home);
    orbit.sky.height = floor(1500 + orbit.radius / 10);
    vary(state, &orbit.sky.density, 0.15, 10);
    vary(state, &orbit.sky.clouds, 0.3, 1);
    vary_colour(state, orbit.sky.zenith, 0.06);
    vary_colour(state, orbit.sky.horizon, 0.03);
    return orbit;
}

static void draw_star(uint64_t *state, bool is_home, vxs_system *system) {
    static const uint8_t colours[][3] = {{255, 244, 224}, {255, 250, 244}, {255, 226, 188}, {226, 234, 255}};
    system->star_radius = draw(state, 30e3, 50e3);
    memcpy(system->star_colour, colours[next(state) % (is_home ? 2 : 4)], sizeof system->star_colour);
}

/// No style comes twice before each has come once.
static void draw_orbits(uint64_t *state, bool is_home, vxs_system *system) {
    uint32_t styles[VXSI_STYLES];
    for (uint32_t style = 0; style < VXSI_STYLES; style++)
        styles[style] = style;
    for (uint32_t place = is_home; place < VXSI_STYLES; place++) {
        const uint32_t other = place + (uint32_t)(next(state) % (VXSI_STYLES - place)), style = styles[other];
        styles[other] = styles[place], styles[place] = style;
    }
    const uint32_t least = is_home ? VXSI_STYLES : 2;
    system->orbit_count = least + (uint32_t)(next(state) % (VXS_ORBITS_MAX - least + 1));
    double distance = 800e3;
    for (uint32_t index = 0; index < system->orbit_count; index++) {
        distance += draw(state, 150e3, 300e3);
        system->orbits[index] = draw_orbit(state, styles[index % VXSI_STYLES], distance, is_home && index == 0);
    }
}

vxs_status vxs_system_generate(uint64_t seed, vxs_coord position, vxs_system *system, vxs_error *error) {
    if (!vxsi_options_are_sized(system))
        return vxsi_fail(error, VXS_INVALID, "system.size must be sizeof(vxs_system)");
    vxs_system made;
    memset(&made, 0, sizeof made);
    made.generator = system->generator ? system->generator : VXS_GENERATOR;
    const vxs_status status = vxsi_generator_check(made.generator, error);
    if (status != VXS_OK)
        return status;
    uint64_t state = vxsi_hash_mix(vxsi_hash_mix(0, seed), (uint32_t)position.x);
    state = vxsi_hash_mix(vxsi_hash_mix(state, (uint32_t)position.y), (uint32_t)position.z);
    const bool is_home = (position.x | position.y | position.z) == 0;
    draw_star(&state, is_home, &made);
    draw_orbits(&state, is_home, &made);
    vxsi_options_write(system, &made, sizeof made);
    return VXS_OK;
}

vxs_point vxs_orbit_locate(const vxs_orbit *orbit, double seconds) {
    const double degrees = orbit->phase + 360 * seconds / orbit->period;
    const vxsi_turn along = vxsi_turn_from_degrees(isfinite(degrees) ? degrees : 0);
    const vxsi_turn tilt = vxsi_turn_from_degrees(isfinite(orbit->inclination) ? orbit->inclination : 0);
    const double across = orbit->distance * vxsi_turn_sine(along) / VXSI_TRIG_ONE / VXSI_TRIG_ONE;
    return (vxs_point){orbit->distance * vxsi_turn_cosine(along) / VXSI_TRIG_ONE, across * vxsi_turn_sine(tilt),
                       -across * vxsi_turn_cosine(tilt)};
}

/// No two planets of a style are quite alike.
static void vary_planet(vxs_planet_def *def) {
    uint64_t state = vxsi_hash_mix(def->seed, def->style);
    vxs_features *features = &def->features;
    vary(&state, &def->gravity, 0.08, 100);
    vary(&state, &def->landforms.mountain, 0.2, 1000);
    vary(&state, &def->landforms.river, 0.2, 1000);
    vary(&state, &def->landforms.rock, 0.2, 1000);
    vary(&state, &features->land, 0.08, 1);
    vary(&state, &features->continents, 0.3, 1);
    vary(&state, &features->range_size, 0.1, 20000);
    vary(&state, &features->hill_height, 0.2, 30);
    vary(&state, &features->mesa_size, 0.2, 1000);
    vary(&state, &features->spires, 0.2, 1);
    vary(&state, &def->climate.moisture, 0.1, 1);
    vary(&state, &def->climate.snow_line, 0.1, 1e4);
    vary(&state, &def->climate.ice_caps, 0.3, 1);
    vary(&state, &def->climate.strata, 0.2, 200);
    vary_colour(&state, def->sea_colour, 0.06);
}

static void apply_style(const vxsi_style *style, vxs_planet_def *def) {
    def->gravity = style->gravity, def->relief = floor(fmin(def->radius / 16, 1000));
    def->has_sea = true, def->sea_glow = style->sea_glow;
    memcpy(def->sea_colour, style->sea_colour, sizeof def->sea_colour);
    def->landforms = style->landforms, def->features = style->features, def->climate = style->climate;
    def->climate.snow_line *= fmax(def->relief / 1000, 0.25);
    def->roles = (vxs_roles){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    def->ground_count = VXSI_ROLES;
    memcpy(def->grounds, style->grounds, sizeof style->grounds);
}

vxs_status vxs_planet_describe(const vxs_system *system, uint32_t index, vxs_planet_def *def, vxs_error *error) {
    if (!vxsi_options_are_sized(def))
        return vxsi_fail(error, VXS_INVALID, "def.size must be sizeof(vxs_planet_def)");
    vxs_system known;
    const vxs_status status = vxsi_system_read(system, &known, error);
    if (status != VXS_OK)
        return status;
    if (index >= known.orbit_count)
        return vxsi_fail(error, VXS_INVALID, "the system has no planet %u: it has %u, from 0", index,
                         known.orbit_count);
    const vxs_orbit *orbit = &known.orbits[index];
    vxs_planet_def made;
    memset(&made, 0, sizeof made);
    made.generator = known.generator, made.seed = orbit->seed, made.style = orbit->style;
    made.radius = orbit->radius, made.sky = orbit->sky;
    apply_style(&vxsi_styles[orbit->style], &made);
    vary_planet(&made);
    vxsi_life_describe(&made);
    vxsi_options_write(def, &made, sizeof made);
    return VXS_OK;
}
