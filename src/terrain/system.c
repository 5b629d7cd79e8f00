#include "base/mix.h"
#include "base/status.h"
#include "base/trig.h"
#include "terrain/growth.h"

const char *vxs_planet_style_name(uint32_t style) {
    static const char *const names[] = {"temperate", "desert", "frozen", "volcanic", "fungal", "crystal"};
    return style < sizeof names / sizeof *names ? names[style] : NULL;
}

vxs_status vxs_system_generate(uint64_t seed, vxs_coord position, vxs_system *system, vxs_error *error) {
    (void)error;
    seed = vxsi_hash_mix(vxsi_hash_mix(vxsi_hash_mix(seed, position.x), position.y), position.z);
    *system = (vxs_system){sizeof *system, VXS_GENERATOR, 60e3, {255, 244, 224}, 6, {{0}}};
    for (uint32_t index = 0; index < system->orbit_count; index++)
        system->orbits[index] = (vxs_orbit){vxsi_hash_mix(seed, index),
                                            1e6 + 2e5 * index,
                                            0,
                                            10.0 * index,
                                            1e5,
                                            15646,
                                            {3000, 1, 0.4, {60, 120, 220}, {190, 215, 240}},
                                            index};
    return VXS_OK;
}

vxs_point vxs_orbit_locate(const vxs_orbit *orbit, double seconds) {
    const vxsi_turn along = vxsi_turn_from_degrees(orbit->phase + 360 * seconds / orbit->period);
    const vxsi_turn tilt = vxsi_turn_from_degrees(orbit->inclination);
    const double across = orbit->distance * vxsi_turn_sine(along) / VXSI_TRIG_ONE / VXSI_TRIG_ONE;
    return (vxs_point){orbit->distance * vxsi_turn_cosine(along) / VXSI_TRIG_ONE, across * vxsi_turn_sine(tilt),
                       -across * vxsi_turn_cosine(tilt)};
}

vxs_status vxs_planet_describe(const vxs_system *system, uint32_t index, vxs_planet_def *def, vxs_error *error) {
    if (index >= system->orbit_count)
        return vxsi_fail(error, VXS_INVALID, "the system has no planet %u", index);
    const vxs_orbit *orbit = &system->orbits[index];
    *def = (vxs_planet_def){sizeof *def,
                            system->generator,
                            orbit->seed,
                            orbit->style,
                            true,
                            orbit->radius,
                            9.8,
                            .relief = orbit->radius < 1e4 ? orbit->radius / 10 : 1000,
                            .sea_level = -100,
                            .sea_colour = {20, 80, 130},
                            .sky = orbit->sky,
                            .landforms = {1, 1, 1, 1},
                            .ground_count = 2,
                            .grounds = {{"grass", {80, 130, 50}, {130, 150, 60}, VXS_GRAIN_GRASS, 0},
                                        {"rock", {120, 112, 104}, {150, 140, 128}, VXS_GRAIN_ROCK, 0}}};
    vxsi_life_describe(def);
    return VXS_OK;
}
