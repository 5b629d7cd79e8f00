// What the planet commands share: the options that say which planet, and where on it.
#ifndef CLI_PLANETS_H
#define CLI_PLANETS_H

#include "cli/session.h"

#define PLANET_UNSAID UINT32_MAX

typedef struct planet_source {
    const char *file; ///< A system, a description or a saved planet. NULL: it comes from the seed.
    bool has_seed, has_star;
    uint64_t seed;
    vxs_coord star;
    uint32_t index, style; ///< Each may be PLANET_UNSAID.
    vxs_system system;     ///< Once it is opened. A planet's own file has no orbits, and a white star.
} planet_source;

/// Adds --seed and --star.
void system_add_options(planet_source *source, syntax *line);

/// Adds those, and --planet and --style.
void planet_add_options(planet_source *source, syntax *line);

/// Takes the file from a parsed line, and refuses options that contradict each other. `output` may be NULL.
void planet_settle_options(planet_source *source, const syntax *line, const char *output);

/// These report their own failures. The second makes the session's planet.
bool system_open(session *run, planet_source *source);
bool planet_open(session *run, planet_source *source);

/// For `voxspan info`.
bool planet_tell(session *run, const char *path, bool json);

option_reader read_seed;  ///< A uint64_t.
option_reader read_place; ///< Two doubles: a latitude and a longitude.

bool command_planet_bake(session *run, int argc, char **argv);
bool command_planet_mesh(session *run, int argc, char **argv);
bool command_planet_render(session *run, int argc, char **argv);

#endif
