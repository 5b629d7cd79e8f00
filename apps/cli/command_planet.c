#include "cli/commands.h"
#include "cli/planets.h"

#include <string.h>

bool command_planet(session *run, int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "render") == 0)
        return command_planet_render(run, argc - 1, argv + 1);
    return session_fail(run, "planet wants render");
}
