#include "message.h"
#include "solar_file/reader.h"
#include "system/file.h"
#include "system/glob.h"

#include <stdlib.h>
#include <string.h>

static uint32_t find_kind(const char *path, vxsi_contents start) {
    if (!strncmp(start.bytes, "VXPL", 4))
        return VXS_PLANET_FILE_SAVED;
    if (vxsi_text_begin(path, &start, NULL))
        return VXS_PLANET_FILE_NONE;
    if (vxsi_json_says(start.bytes, "kind", "system"))
        return VXS_PLANET_FILE_SYSTEM;
    return vxsi_json_says(start.bytes, "kind", "planet") ? VXS_PLANET_FILE_DESCRIPTION : VXS_PLANET_FILE_NONE;
}

uint32_t vxs_planet_file_get_kind(const char *path) {
    if (vxsi_glob_fits("*.vxp", path))
        return VXS_PLANET_FILE_SAVED;
    vxsi_input input;
    if (vxsi_input_open(path, UINT64_MAX, &input, NULL))
        return VXS_PLANET_FILE_NONE;
    const size_t size = input.size < VXSI_SOLAR_BYTES_MAX ? input.size : VXSI_SOLAR_BYTES_MAX;
    const vxsi_contents start = {calloc(size + 1, 1), size};
    const bool is_read = start.bytes && !vxsi_input_read(&input, 0, start.bytes, size, path, NULL);
    const uint32_t kind = is_read ? find_kind(path, start) : VXS_PLANET_FILE_NONE;
    vxsi_input_close(&input);
    free(start.bytes);
    return kind;
}

static vxs_status open_saved(const char *path, vxs_planet **planet, vxs_error *error) {
    enum { MOST_BYTES = 64 * VXS_PLANET_EDITS_MAX };
    vxsi_contents contents;
    vxs_status status = vxsi_contents_read(path, MOST_BYTES, &contents, error);
    if (status)
        return status;
    vxs_error cause;
    status = vxs_planet_load(contents.bytes, contents.size, NULL, planet, &cause);
    free(contents.bytes);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message) : VXS_OK;
}

vxs_status vxs_planet_open(const char *path, vxs_planet **planet, vxs_error *error) {
    *planet = NULL;
    const uint32_t kind = vxs_planet_file_get_kind(path);
    if (kind == VXS_PLANET_FILE_SAVED || (kind == VXS_PLANET_FILE_NONE && !vxsi_glob_fits("*.json", path)))
        return open_saved(path, planet, error);
    vxs_planet_def def = {.size = sizeof def};
    vxs_status status = vxs_planet_def_read(path, &def, error);
    if (status)
        return status;
    vxs_error cause;
    status = vxs_planet_create(&def, NULL, planet, &cause);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message) : VXS_OK;
}

vxs_status vxs_planet_write(const vxs_planet *planet, const char *path, vxs_error *error) {
    vxsi_output output;
    const vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    vxs_error cause;
    return vxsi_output_end(&output, vxs_planet_save(planet, vxsi_output_write, &output, &cause), &cause, error);
}
