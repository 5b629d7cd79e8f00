// A file is read over what the generator gives for its seed and style, and then checked by the library.
#include "options.h"
#include "solar_file/reader.h"
#include "system/file.h"

#include <stdlib.h>
#include <string.h>

vxs_orbit vxsi_orbit_imagine(uint32_t generator, uint64_t seed, uint32_t style) {
    enum { MOST_STARS = 1000 };
    vxs_system system = {.size = sizeof system, .generator = generator};
    uint32_t index = 0;
    for (int32_t star = 0; index == system.orbit_count && star < MOST_STARS; star++) {
        (void)vxs_system_generate(seed, (vxs_coord){star, 0, 0}, &system, NULL);
        for (index = 0; index < system.orbit_count && system.orbits[index].style != style;)
            index++;
    }
    vxs_orbit orbit = system.orbits[index < system.orbit_count ? index : 0];
    orbit.seed = seed;
    orbit.style = style;
    return orbit;
}

/// The library's message starts with the field at fault, whose line is looked up.
static bool pass_on(vxsi_solar_reader *reader, vxs_status status, const vxs_error *cause) {
    if (!status)
        return true;
    const int length = (int)strcspn(cause->message, " ");
    (void)snprintf(reader->file.place, sizeof reader->file.place, "%.*s", length, cause->message);
    return vxsi_solar_fail(reader, status, "%s", cause->message + length + (cause->message[length] != 0));
}

static bool refuse_key(vxsi_solar_reader *reader, vxs_status status, const char *key, const char *cause) {
    (void)snprintf(reader->file.place, sizeof reader->file.place, "%s", key);
    return vxsi_solar_fail(reader, status, "%s", cause);
}

/// Checks the keys that are no fields, and takes them out.
static bool read_heading(vxsi_solar_reader *reader, bool is_system) {
    const char *kind = vxsi_json_text(reader->root, "kind");
    const json_t *version = json_object_get(reader->root, "version");
    if (!kind || (strcmp(kind, "system") != 0 && strcmp(kind, "planet") != 0))
        return refuse_key(reader, VXS_INVALID, "kind",
                          "must be \"planet\" for a description, or \"system\" for a system");
    if (strcmp(kind, is_system ? "system" : "planet") != 0)
        return refuse_key(reader, VXS_INVALID, "kind",
                          is_system ? "must be \"system\", as in what 'voxspan planet system' writes"
                                    : "must be \"planet\", as in what 'voxspan planet describe' writes");
    if (json_number_value(version) > VXSI_SOLAR_VERSION)
        return refuse_key(reader, VXS_UNSUPPORTED, "version", "is newer than this program reads; update voxspan");
    if (version && json_number_value(version) != VXSI_SOLAR_VERSION)
        return refuse_key(reader, VXS_INVALID, "version", "must be 1, without quotes");
    json_object_del(reader->root, "kind");
    json_object_del(reader->root, "version");
    return true;
}

/// Without a generator, a file has the first, so that it keeps its ground in every release.
static bool start_system(vxsi_solar_reader *reader, vxs_system *system) {
    *system = (vxs_system){.size = sizeof *system, .generator = 1};
    if (!vxsi_solar_read_key(reader, vxsi_system_fields, "generator", reader->root, system))
        return false;
    if (system->generator > VXS_GENERATOR)
        return refuse_key(reader, VXS_UNSUPPORTED, "generator", "is newer than this program has; update voxspan");
    vxs_error cause;
    return system->generator ? pass_on(reader, vxs_system_generate(0, (vxs_coord){0}, system, &cause), &cause)
                             : refuse_key(reader, VXS_INVALID, "generator", "must be at least 1");
}

static bool read_system(vxsi_solar_reader *reader, void *result) {
    vxs_system system;
    vxs_error cause;
    const bool is_read = read_heading(reader, true) && start_system(reader, &system) &&
                         vxsi_solar_read_record(reader, vxsi_system_fields, reader->root, &system) &&
                         pass_on(reader, vxsi_system_check(&system, &cause), &cause);
    if (is_read)
        vxsi_options_give(result, &system, sizeof system);
    return is_read;
}

static bool start_def(vxsi_solar_reader *reader, vxs_planet_def *def) {
    vxs_system system;
    vxs_orbit *orbit = &system.orbits[0], asked = {0};
    if (!start_system(reader, &system) ||
        !vxsi_solar_read_key(reader, vxsi_orbit_fields, "seed", reader->root, &asked) ||
        !vxsi_solar_read_key(reader, vxsi_orbit_fields, "style", reader->root, &asked))
        return false;
    *orbit = vxsi_orbit_imagine(system.generator, asked.seed, asked.style);
    vxs_error cause;
    if (!pass_on(reader, vxs_planet_describe(&system, 0, def, &cause), &cause))
        return false;
    // The relief and the like follow the file's radius. If that is wrong, the last check says so.
    orbit->radius = vxsi_json_number(reader->root, "radius", orbit->radius);
    (void)vxs_planet_describe(&system, 0, def, NULL);
    return true;
}

static bool read_def(vxsi_solar_reader *reader, void *result) {
    vxs_planet_def usual = {.size = sizeof usual};
    if (!read_heading(reader, false) || !start_def(reader, &usual))
        return false;
    vxs_planet_def def = usual;
    reader->def = &def;
    reader->usual = &usual;
    vxs_error cause;
    const bool is_read = vxsi_solar_read_record(reader, vxsi_planet_fields, reader->root, &def) &&
                         pass_on(reader, vxsi_planet_def_check(&def, &cause), &cause);
    reader->def = reader->usual = NULL;
    if (is_read)
        vxsi_options_give(result, &def, sizeof def);
    return is_read;
}

static vxs_status read_file(const char *path, bool (*read)(vxsi_solar_reader *, void *), void *result,
                            vxs_error *error) {
    vxsi_contents contents;
    vxs_status status = vxsi_contents_read(path, VXSI_SOLAR_BYTES_MAX, &contents, error);
    if (status)
        return status;
    char *block = contents.bytes;
    vxsi_solar_reader reader = {.file = {.path = path, .source = path}};
    if (vxsi_text_begin(path, &contents, &reader.file.error) == VXS_OK) {
        reader.text = contents.bytes;
        reader.root = vxsi_scene_parse(&reader.file, contents.bytes, contents.size, 1);
    }
    status = reader.root && read(&reader, result) ? VXS_OK : reader.file.error.status;
    if (status && error)
        *error = reader.file.error;
    json_decref(reader.root);
    free(block);
    return status;
}

vxs_status vxs_system_read(const char *path, vxs_system *system, vxs_error *error) {
    return vxsi_options_expect(vxs_system, system, path, error) ? VXS_INVALID
                                                                : read_file(path, read_system, system, error);
}

vxs_status vxs_planet_def_read(const char *path, vxs_planet_def *def, vxs_error *error) {
    return vxsi_options_expect(vxs_planet_def, def, path, error) ? VXS_INVALID : read_file(path, read_def, def, error);
}
