#include "terrain/check.h"

#include "base/options.h"
#include "base/status.h"
#include "base/text.h"
#include "terrain/growth.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>

/// A double in a struct, and the values that it may have.
typedef struct range {
    const char *name;
    size_t offset;
    double least, most;
} range;

#define OF(type, field, least, most)                                                                                   \
    { #field, offsetof(type, field), least, most }
#define OF_DEF(field, least, most) OF(vxs_planet_def, field, least, most)
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const range sky_ranges[] = {OF(vxs_sky, height, 0, 1e6), OF(vxs_sky, density, 0, 10), OF(vxs_sky, clouds, 0, 1)};

static const range orbit_ranges[] = {
    OF(vxs_orbit, distance, 0, 1e15), OF(vxs_orbit, inclination, -180, 180), OF(vxs_orbit, phase, -360, 360),
    OF(vxs_orbit, period, 1, 1e15),   OF(vxs_orbit, radius, 1e3, 1e6),
};

static const range def_ranges[] = {
    OF_DEF(radius, 1e3, 1e6),
    OF_DEF(gravity, 0.1, 100),
    OF_DEF(sea_glow, 0, 1),
    OF_DEF(landforms.mountain, 0, 1000),
    OF_DEF(landforms.plain, 0, 1000),
    OF_DEF(landforms.river, 0, 1000),
    OF_DEF(landforms.rock, 0, 1000),
    OF_DEF(features.land, 0, 1),
    OF_DEF(features.continents, 0, 1),
    OF_DEF(features.range_size, 1000, 20000),
    OF_DEF(features.erosion, 0, 1),
    OF_DEF(features.volcanoes, 0, 1),
    OF_DEF(features.craters, 0, 1),
    OF_DEF(features.hill_height, 0, 30),
    OF_DEF(features.hill_size, 100, 1000),
    OF_DEF(features.dune_height, 0, 20),
    OF_DEF(features.dune_size, 40, 400),
    OF_DEF(features.river_width, 8, 200),
    OF_DEF(features.mesa_height, 0, 48),
    OF_DEF(features.mesa_size, 100, 1000),
    OF_DEF(features.overhangs, 0, 1),
    OF_DEF(features.roughness, 0, 1),
    OF_DEF(features.spires, 0, 1),
    OF_DEF(features.spire_height, 8, 56),
    OF_DEF(features.spire_caps, 0, 1),
    OF_DEF(features.arches, 0, 1),
    OF_DEF(features.caves, 0, 1),
    OF_DEF(features.cave_width, 4, 16),
    OF_DEF(features.floating, 0, 1),
    OF_DEF(features.blocks, 0, 1),
    OF_DEF(features.block_height, 2, 32),
    OF_DEF(climate.moisture, 0, 1),
    OF_DEF(climate.snow_line, -1e4, 1e4),
    OF_DEF(climate.ice_caps, 0, 1),
    OF_DEF(climate.shore_height, 0, 100),
    OF_DEF(climate.strata, 2, 200),
};

/// `path` leads from the stage's own struct to `owner`.
static bool is_in_ranges(const void *owner, const char *path, const range *ranges, size_t count, vxs_error *error) {
    for (const range *field = ranges; field < ranges + count; field++) {
        const double value = *(const double *)((const char *)owner + field->offset);
        if (!(value >= field->least && value <= field->most)) {
            vxsi_fail(error, VXS_INVALID, "%s%s must be from %.10g to %.10g", path, field->name, field->least,
                      field->most);
            return false;
        }
    }
    return true;
}

vxs_status vxsi_generator_check(uint32_t generator, vxs_error *error) {
    if (generator > VXS_GENERATOR)
        return vxsi_fail(error, VXS_UNSUPPORTED, "generator %u is newer than this release's, %d", generator,
                         VXS_GENERATOR);
    return generator ? VXS_OK : vxsi_fail(error, VXS_INVALID, "generator must be at least 1");
}

static vxs_status check_orbit(const vxs_orbit *orbit, uint32_t index, vxs_error *error) {
    char path[32], sky_path[32];
    snprintf(path, sizeof path, "orbits[%u].", index);
    snprintf(sky_path, sizeof sky_path, "orbits[%u].sky.", index);
    if (!is_in_ranges(orbit, path, orbit_ranges, COUNT(orbit_ranges), error) ||
        !is_in_ranges(&orbit->sky, sky_path, sky_ranges, COUNT(sky_ranges), error))
        return VXS_INVALID;
    return vxs_planet_style_name(orbit->style) ? VXS_OK : vxsi_fail(error, VXS_INVALID, "%sstyle is unknown", path);
}

vxs_status vxsi_system_read(const vxs_system *given, vxs_system *system, vxs_error *error) {
    static const range star = OF(vxs_system, star_radius, 1, 1e12);
    *system = (vxs_system){0};
    if (!given || !vxsi_options_read(system, sizeof *system, given))
        return vxsi_fail(error, VXS_INVALID, "system.size must be sizeof(vxs_system)");
    vxs_status status = vxsi_generator_check(system->generator, error);
    if (status != VXS_OK)
        return status;
    if (!is_in_ranges(system, "", &star, 1, error))
        return VXS_INVALID;
    if (system->orbit_count > VXS_ORBITS_MAX)
        return vxsi_fail(error, VXS_INVALID, "orbit_count must be at most %d", VXS_ORBITS_MAX);
    for (uint32_t index = 0; index < system->orbit_count && status == VXS_OK; index++)
        status = check_orbit(&system->orbits[index], index, error);
    return status;
}

static bool is_name(const char *name, size_t room) {
    if (!*name || !memchr(name, 0, room))
        return false;
    for (size_t length; (length = vxsi_text_character(name));)
        name += length;
    return !*name;
}

static vxs_status check_grounds(const vxs_planet_def *def, vxs_error *error) {
    if (def->ground_count < 1 || def->ground_count > VXS_GROUNDS_MAX)
        return vxsi_fail(error, VXS_INVALID, "ground_count must be from 1 to %d", VXS_GROUNDS_MAX);
    for (uint32_t index = 0; index < def->ground_count; index++) {
        const vxs_ground *ground = &def->grounds[index];
        if (!is_name(ground->name, sizeof ground->name))
            return vxsi_fail(error, VXS_INVALID, "grounds[%u].name must be 1 to 31 bytes of printable UTF-8", index);
        for (uint32_t other = 0; other < index; other++)
            if (strcmp(def->grounds[other].name, ground->name) == 0)
                return vxsi_fail(error, VXS_INVALID, "grounds[%u].name is that of grounds[%u] too", index, other);
        if (ground->grain > VXS_GRAIN_CRYSTAL)
            return vxsi_fail(error, VXS_INVALID, "grounds[%u].grain is unknown", index);
        if (!(ground->emission >= 0 && ground->emission <= 1))
            return vxsi_fail(error, VXS_INVALID, "grounds[%u].emission must be from 0 to 1", index);
    }
    return VXS_OK;
}

static vxs_status check_roles(const vxs_planet_def *def, vxs_error *error) {
    static const char *const names[] = {"seabed",   "shore", "riverbed", "dry",    "plain", "lush",
                                        "highland", "snow",  "cliff",    "strata", "cave",  "blocks"};
    uint32_t materials[COUNT(names)];
    _Static_assert(sizeof materials == sizeof def->roles, "each role has a name");
    memcpy(materials, &def->roles, sizeof materials);
    for (size_t role = 0; role < COUNT(names); role++)
        if (materials[role] < 1 || materials[role] > def->ground_count)
            return vxsi_fail(error, VXS_INVALID, "roles.%s must be one of the grounds, from 1 to %u", names[role],
                             def->ground_count);
    return VXS_OK;
}

static vxs_status check_numbers(const vxs_planet_def *def, vxs_error *error) {
    const double deepest = fmin(2000, def->radius / 2);
    const range by_radius[] = {OF_DEF(relief, 0, fmin(1000, def->radius / 10)), OF_DEF(sea_level, -deepest, deepest)};
    if (!is_in_ranges(def, "", def_ranges, COUNT(def_ranges), error) ||
        !is_in_ranges(def, "", by_radius, COUNT(by_radius), error) ||
        !is_in_ranges(&def->sky, "sky.", sky_ranges, COUNT(sky_ranges), error))
        return VXS_INVALID;
    if (def->landforms.mountain + def->landforms.plain + def->landforms.river + def->landforms.rock == 0)
        return vxsi_fail(error, VXS_INVALID, "landforms must not all be 0");
    if (def->has_sea > 1)
        return vxsi_fail(error, VXS_INVALID, "has_sea must be 0 or 1");
    return vxs_planet_style_name(def->style) ? VXS_OK : vxsi_fail(error, VXS_INVALID, "style is unknown");
}

vxs_status vxsi_planet_def_read(const vxs_planet_def *given, vxs_planet_def *def, vxs_error *error) {
    *def = (vxs_planet_def){0};
    if (!given || !vxsi_options_read(def, sizeof *def, given))
        return vxsi_fail(error, VXS_INVALID, "def.size must be sizeof(vxs_planet_def)");
    vxs_status status = vxsi_generator_check(def->generator, error);
    if (status == VXS_OK)
        status = check_numbers(def, error);
    if (status == VXS_OK)
        status = check_grounds(def, error);
    if (status == VXS_OK)
        status = check_roles(def, error);
    return status == VXS_OK ? vxsi_life_check(def, error) : status;
}
