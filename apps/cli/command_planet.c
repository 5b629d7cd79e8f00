// The planet commands, and the two of them that write JSON.
#include "cli/commands.h"
#include "cli/planets.h"
#include "cli/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool command_planet_system(session *run, int argc, char **argv) {
    syntax line = {
        .command = "planet system",
        .usage = "[SYSTEM.json] [OPTION...]",
        .about = "Prints a solar system as JSON: its star, and each planet's orbit, size and sky. Change it as you\n"
                 "like, and give it to the other planet commands. A file is checked, and its missing keys filled in.",
        .examples = "  voxspan planet system --seed 7 -o home.json\n"
                    "  voxspan planet system --seed 7 --star 4,0,-2\n",
        .operands_max = 1,
    };
    planet_source source = {0};
    const char *output = NULL;
    syntax_add(&line, &(option_row){"output", "OUT.json", "Write this file instead", read_text, &output, .letter = 'o'},
               1);
    system_add_options(&source, &line);
    session_add_options(run, &line);
    syntax_parse(&line, argc, argv);
    planet_settle_options(&source, &line, output);
    if (output && !has_extension(output, ".json"))
        syntax_refuse(&line, "-o needs a name that ends in .json; without it the system is printed");
    if (!system_open(run, &source))
        return false;
    vxs_error error;
    if (vxs_system_write(&source.system, output, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    if (output)
        printf("%s: %u planet%s\n", output, source.system.orbit_count, plural(source.system.orbit_count));
    return true;
}

static bool command_planet_describe(session *run, int argc, char **argv) {
    syntax line = {
        .command = "planet describe",
        .usage = "[FILE] [OPTION...]",
        .about = "Prints all that decides one planet as JSON: its landforms, sea, sky, grounds and life. Change it as\n"
                 "you like, and give it to the other planet commands. A name that ends in .vxp gets a saved planet.",
        .examples = "  voxspan planet describe --seed 7 --style desert -o dunes.json\n"
                    "  voxspan planet describe home.json --planet 2\n"
                    "  voxspan planet describe dunes.json -o dunes.vxp\n",
        .operands_max = 1,
    };
    planet_source source = {0};
    const char *output = NULL;
    syntax_add(&line, &(option_row){"output", "OUT", "Write this file instead", read_text, &output, .letter = 'o'}, 1);
    planet_add_options(&source, &line);
    session_add_options(run, &line);
    syntax_parse(&line, argc, argv);
    planet_settle_options(&source, &line, output);
    const bool saves = output && has_extension(output, ".vxp");
    if (output && !saves && !has_extension(output, ".json"))
        syntax_refuse(&line, "-o needs a name that ends in .json or .vxp; without it the description is printed");
    if (!planet_open(run, &source))
        return false;
    const vxs_planet_def *def = vxs_planet_get_def(run->planet);
    vxs_error error;
    if ((saves ? vxs_planet_write(run->planet, output, &error) : vxs_planet_def_write(def, output, &error)) != VXS_OK)
        return session_fail(run, "%s", error.message);
    if (!saves && vxs_planet_get_info(run->planet).revision)
        fprintf(stderr, "voxspan: warning: a description leaves out what was dug and filled in %s\n", source.file);
    if (output)
        printf("%s: a %s planet with a radius of %.1f km\n", output, vxs_planet_style_name(def->style),
               def->radius / 1000);
    return true;
}

static const struct {
    const char *name;
    bool (*run)(session *run, int argc, char **argv);
} commands[] = {{"system", command_planet_system},
                {"describe", command_planet_describe},
                {"render", command_planet_render},
                {"mesh", command_planet_mesh},
                {"bake", command_planet_bake}};

bool command_planet(session *run, int argc, char **argv) {
    for (size_t index = 0; argc > 1 && index < COUNT_OF(commands); index++)
        if (strcmp(argv[1], commands[index].name) == 0)
            return commands[index].run(run, argc - 1, argv + 1);
    const bool wants_help = argc > 1 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
    if (argc > 1 && !wants_help)
        fprintf(stderr, "voxspan: planet has no command '%s'\n\n", argv[1]);
    fputs("Usage: voxspan planet COMMAND [FILE] [OPTION...]\n\n"
          "A seed gives a solar system, that gives each planet's description, and that gives its ground.\n"
          "FILE is a system or a description (.json), or a saved planet (.vxp), in place of the seed.\n\n"
          "Commands:\n"
          "  system   Print a solar system as JSON\n"
          "  describe Print a planet's description as JSON, or save the planet\n"
          "  render   Draw a planet from orbit or from the ground\n"
          "  mesh     Write the whole planet's ground to OBJ or GLB\n"
          "  bake     Turn a square of a planet into a world\n\n"
          "Examples:\n"
          "  voxspan planet render --seed 7 --from orbit -o globe.png\n"
          "  voxspan planet describe --seed 7 -o mine.json\n"
          "  voxspan planet bake mine.json --at 12,34 --size 256 -o valley.vxs\n\n"
          "'voxspan planet COMMAND --help' explains a command.\n",
          wants_help ? stdout : stderr);
    if (!wants_help)
        exit(EXIT_USAGE);
    return true;
}
