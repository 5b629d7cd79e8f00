// What the planet commands share: the options that say which planet, and where on it.
#ifndef CLI_PLANETS_H
#define CLI_PLANETS_H

#include "cli/session.h"

typedef struct planet_source {
    uint64_t seed;
    uint32_t index, style;
    uint8_t star_colour[3]; ///< Set by `planet_open`.
} planet_source;

void planet_add_options(planet_source *source, syntax *line);

/// Makes the session's planet, and reports its own failure.
bool planet_open(session *run, planet_source *source);

option_reader read_place; ///< Two doubles: a latitude and a longitude.

bool command_planet_render(session *run, int argc, char **argv);

#endif
