#include "cli/text.h"

#include "requests/reply.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

phrase phrase_bytes(uint64_t bytes) {
    static const char *const units[] = {"bytes", "kB", "MB", "GB"};
    double amount = (double)bytes;
    int unit = 0;
    for (; amount >= 1000 && unit < 3; unit++)
        amount /= 1000;
    phrase out;
    snprintf(out.text, sizeof out.text, "%.*f %s", unit > 0, amount, units[unit]);
    return out;
}

phrase phrase_file_size(const char *path) {
    struct stat file;
    return phrase_bytes(stat(path, &file) == 0 ? (uint64_t)file.st_size : 0);
}

phrase phrase_extent(const vxs_world_info *info) {
    phrase out;
    snprintf(out.text, sizeof out.text, "%.7g x %.7g x %.7g m", info->max.x - info->min.x, info->max.y - info->min.y,
             info->max.z - info->min.z);
    return out;
}

static double cell_of(double metres, double cell) {
    return floor(metres / cell + 1e-5); // 0.3 / 0.1 is a hair under 3.
}

/// Corners of paths lie just inside their cell, and plain rounding would put them in the wall next to it.
static double round_within_cell(double metres, double cell) {
    double parts = cell < 0.05 ? 1000 : 100, rounded = round(metres * parts);
    rounded += cell_of(metres, cell) - cell_of(rounded / parts, cell);
    return rounded / parts + 0.0;
}

phrase phrase_point(vxs_point point, double cell) {
    phrase out;
    snprintf(out.text, sizeof out.text, "%.15g,%.15g,%.15g", round_within_cell(point.x, cell), point.y + 0.0,
             round_within_cell(point.z, cell));
    return out;
}

bool print_json(json_t *object) {
    char *line = reply_format(object, NULL);
    json_decref(object);
    if (!line)
        return false;
    puts(line);
    free(line);
    return true;
}
