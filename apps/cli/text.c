#include "cli/text.h"

#include "requests/reply.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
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
    snprintf(out.text, sizeof out.text, "%.7g x %.7g x %.7g %s", info->max.x - info->min.x, info->max.y - info->min.y,
             info->max.z - info->min.z, frame_unit(info->frame));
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

phrase phrase_point(vxs_point point, const vxs_world_info *info) {
    double *plan = info->frame == VXS_FRAME_UNREAL ? &point.y : &point.z;
    *plan = round_within_cell(*plan, info->cell);
    phrase out;
    snprintf(out.text, sizeof out.text, "%.15g,%.15g,%.15g", round_within_cell(point.x, info->cell), point.y + 0.0,
             point.z + 0.0);
    return out;
}

phrase phrase_length(double length, const vxs_world_info *info) {
    phrase out;
    snprintf(out.text, sizeof out.text, "%.7g %s", round(length * 1000) / 1000 + 0.0, frame_unit(info->frame));
    return out;
}

phrase phrase_volume(double volume, const vxs_world_info *info) {
    const double metres = volume / pow(vxs_frame_get_metre(info->frame), 3);
    phrase out;
    snprintf(out.text, sizeof out.text, metres < 100 ? "%.3g m3" : "%.0f m3", metres);
    return out;
}

const char *frame_name(uint32_t frame) {
    return frame == VXS_FRAME_UNREAL ? "unreal" : frame == VXS_FRAME_UNITY ? "unity" : "gltf";
}

const char *frame_unit(uint32_t frame) {
    return frame == VXS_FRAME_UNREAL ? "cm" : "m";
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

bool is_listed(const char *word, const char *words) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (strncasecmp(word, words, length) == 0 && !word[length])
            return true;
    }
    return false;
}

bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    return dot && is_listed(dot, extensions);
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

double point_distance(vxs_point a, vxs_point b) {
    return hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y);
}

void print_points(const vxs_point *points, const vxs_leg *legs, uint32_t count, const vxs_world_info *info) {
    double length = 0;
    for (uint32_t index = 0; index < count; index++) {
        const vxs_leg leg = index && legs ? legs[index - 1] : (vxs_leg){0};
        length += index ? point_distance(points[index - 1], points[index]) : 0;
        printf("%8.1f %s  %s", length, frame_unit(info->frame), phrase_point(points[index], info).text);
        if (leg.kind != VXS_LEG_WALK)
            printf("  by a %s%s%s", reply_leg_name(leg.kind), leg.link ? ", " : "", leg.link ? leg.link : "");
        putchar('\n');
    }
}
