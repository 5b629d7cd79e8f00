#include "cli/planets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *read_seed(const option_row *row, const char *text) {
    char *end;
    *(uint64_t *)row->target = strtoull(text, &end, 10);
    return *end ? "a whole number" : NULL;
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

void planet_add_options(planet_source *source, syntax *line) {
    source->style = UINT32_MAX;
    const option_row rows[] = {
        {"seed", "S", "Of the stars", read_seed, .target = &source->seed},
        {"planet", "N", "Which of the system's planets (default 0)", read_count, &source->index,
         .range = {0, VXS_ORBITS_MAX - 1}},
        {"style", "STYLE", "The nearest planet of this style", read_style, .target = &source->style},
    };
    syntax_add(line, rows, COUNT_OF(rows));
}

bool planet_open(session *run, planet_source *source) {
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    vxs_error error;
    for (int32_t x = 0, found = 0; !found && x < 1000; x++) {
        vxs_system_generate(source->seed, (vxs_coord){x, 0, 0}, &system, &error);
        found = source->style == UINT32_MAX;
        for (uint32_t index = 0; !found && index < system.orbit_count; index++) {
            found = system.orbits[index].style == source->style;
            source->index = index;
        }
    }
    memcpy(source->star_colour, system.star_colour, 3);
    return (vxs_planet_describe(&system, source->index, &def, &error) == VXS_OK &&
            vxs_planet_create(&def, NULL, &run->planet, &error) == VXS_OK) ||
           session_fail(run, "%s", error.message);
}
