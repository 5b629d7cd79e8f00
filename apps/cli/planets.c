#include "cli/planets.h"

#include "cli/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STAR_REACH = 1000000000 };

const char *read_seed(const option_row *row, const char *text) {
    errno = 0;
    *(uint64_t *)row->target = strtoull(text, NULL, 10);
    return errno || !*text || text[strspn(text, "0123456789")] ? "a whole number from 0 to 18446744073709551615" : NULL;
}

static const char *read_source_seed(const option_row *row, const char *text) {
    planet_source *source = row->target;
    source->has_seed = true;
    return read_seed(&(option_row){.target = &source->seed}, text);
}

static const char *read_star(const option_row *row, const char *text) {
    planet_source *source = row->target;
    double at[3] = {0};
    size_t count = 0;
    bool is_sound = parse_numbers(text, at, 3, &count) && count == 3;
    for (int axis = 0; axis < 3; axis++)
        is_sound &= at[axis] == floor(at[axis]) && fabs(at[axis]) <= STAR_REACH;
    if (!is_sound)
        return "three whole numbers, X,Y,Z, each";
    source->star = (vxs_coord){(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]};
    source->has_star = true;
    return NULL;
}

static const char *read_style(const option_row *row, const char *text) {
    for (uint32_t style = 0; vxs_planet_style_name(style); style++) {
        if (strcmp(text, vxs_planet_style_name(style)) == 0) {
            *(uint32_t *)row->target = style;
            return NULL;
        }
    }
    return "temperate, desert, frozen, volcanic, fungal or crystal";
}

const char *read_place(const option_row *row, const char *text) {
    double *place = row->target;
    size_t count = 0;
    if (!parse_numbers(text, place, 2, &count) || count != 2 || fabs(place[0]) > 90 || fabs(place[1]) > 360)
        return "LAT,LON: a latitude from -90 to 90 and a longitude from -360 to 360";
    return NULL;
}

void system_add_options(planet_source *source, syntax *line) {
    source->index = source->style = PLANET_UNSAID;
    const option_row rows[] = {
        {"seed", "S", "Without a file: the seed of all the stars (default 0)", read_source_seed, .target = source},
        {"star", "X,Y,Z", "Which of them (default 0,0,0)", read_star, source, .range = {-STAR_REACH, STAR_REACH}},
    };
    syntax_add(line, rows, COUNT_OF(rows));
}

void planet_add_options(planet_source *source, syntax *line) {
    system_add_options(source, line);
    const option_row rows[] = {
        {"planet", "N", "Which of the system's planets (default 0)", read_count, &source->index,
         .range = {0, VXS_ORBITS_MAX - 1}},
        {"style", "STYLE", "Or the first that is temperate, desert, frozen, volcanic, fungal or crystal", read_style,
         .target = &source->style},
    };
    syntax_add(line, rows, COUNT_OF(rows));
}

void planet_settle_options(planet_source *source, const syntax *line, const char *output) {
    source->file = line->operand_count ? line->operands[0] : NULL;
    if (source->index != PLANET_UNSAID && source->style != PLANET_UNSAID)
        syntax_refuse(line, "--planet and --style both choose the planet: give one");
    if (!source->file)
        return;
    if (source->has_seed || source->has_star)
        syntax_refuse(line, "--%s is for when there is no file, and here is '%s'", source->has_seed ? "seed" : "star",
                      source->file);
    const uint32_t kind = vxs_planet_file_get_kind(source->file);
    if (kind > VXS_PLANET_FILE_SYSTEM && (source->index != PLANET_UNSAID || source->style != PLANET_UNSAID))
        syntax_refuse(line, "--%s chooses from a system, and %s is one planet",
                      source->index != PLANET_UNSAID ? "planet" : "style", source->file);
    if (output)
        refuse_overwriting(line, source->file, output);
}

bool system_open(session *run, planet_source *source) {
    source->system = (vxs_system){.size = sizeof source->system};
    if (source->file && vxs_planet_file_get_kind(source->file) == VXS_PLANET_FILE_SAVED)
        return session_fail(run, "%s: a saved planet does not hold its system", source->file);
    vxs_error error;
    const vxs_status status = source->file ? vxs_system_read(source->file, &source->system, &error)
                                           : vxs_system_generate(source->seed, source->star, &source->system, &error);
    return status == VXS_OK || session_fail(run, "%s", error.message);
}

/// Unless the system was named, the search goes on to the next stars along x.
static bool find_style(session *run, planet_source *source) {
    for (int stars = 0; stars < 1000; stars++) {
        for (source->index = 0; source->index < source->system.orbit_count; source->index++)
            if (source->system.orbits[source->index].style == source->style)
                return true;
        if (source->file || source->has_star)
            break;
        source->star.x++;
        if (!system_open(run, source))
            return false;
    }
    return session_fail(run, "%s has no %s planet", source->file ? source->file : "that system",
                        vxs_planet_style_name(source->style));
}

bool planet_open(session *run, planet_source *source) {
    vxs_error error;
    if (source->file && vxs_planet_file_get_kind(source->file) != VXS_PLANET_FILE_SYSTEM) {
        source->system = (vxs_system){.star_colour = {255, 248, 236}};
        return vxs_planet_open(source->file, &run->planet, &error) == VXS_OK || session_fail(run, "%s", error.message);
    }
    if (!system_open(run, source) || (source->style != PLANET_UNSAID && !find_style(run, source)))
        return false;
    const uint32_t index = source->index == PLANET_UNSAID ? 0 : source->index, count = source->system.orbit_count;
    if (index >= count)
        return session_fail(run, "%s has no planet %u: the last is %u", source->file ? source->file : "that system",
                            index, count - 1);
    vxs_planet_def def = {.size = sizeof def};
    return (vxs_planet_describe(&source->system, index, &def, &error) == VXS_OK &&
            vxs_planet_create(&def, NULL, &run->planet, &error) == VXS_OK) ||
           session_fail(run, "%s", error.message);
}
