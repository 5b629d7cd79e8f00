#include "cli/commands.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct command {
    const char *name;
    bool (*run)(session *run, int argc, char **argv);
    const char *summary;
} command;

static const command commands[] = {
    {"bake", command_bake, "Turn meshes (OBJ, glTF, GLB, FBX), volumes or scenes into worlds"},
    {"studio", command_studio, "Open a mesh, scene, world, catalog, volume or planet in a browser"},
    {"info", command_info, "Check a world, a volume or a planet, and say what is in it"},
    {"render", command_render, "Draw a world or a volume"},
    {"path", command_path, "Find a route between two points"},
    {"fly", command_fly, "Find a route through air or water"},
    {"query", command_query, "Answer JSON requests, one a line: floors, rays, moves, paths and edits"},
    {"serve", command_serve, "Run a server on which players walk and build together"},
    {"explain", command_explain, "Say why a spot cannot be stood on, or a step is refused"},
    {"check", command_check, "Fail if named points do not reach each other, or players can leave the map"},
    {"diff", command_diff, "List and draw what changed between two worlds"},
    {"coarsen", command_coarsen, "Make a coarser, conservative copy of a world"},
    {"catalog", command_catalog, "Check a catalog of pieces, and list, draw or bake them"},
    {"fracture", command_fracture, "Make a piece's broken form: shards, and the animation of their fall"},
    {"mesh", command_mesh, "Write the mesh of a volume or a world, as cubes or smooth, to OBJ or GLB"},
    {"voxelize", command_voxelize, "Make a volume from a mesh, text or a seed, or convert between .vox and .vxv"},
    {"planet", command_planet, "Generate a solar system, and describe, draw, mesh or bake its planets"},
    {"schema", command_schema, "Print the JSON Schema of scenes or catalogs, for editors"},
};

static void show_overview(FILE *out) {
    fputs("Usage: voxspan COMMAND [ARGUMENT...]\n\n"
          "Bakes levels into voxel worlds in which to walk, shoot and find paths.\n"
          "Lengths are metres and y is up, unless a world is baked for another frame.\n\n"
          "Commands:\n",
          out);
    for (size_t index = 0; index < COUNT_OF(commands); index++)
        fprintf(out, "  %-9s%s\n", commands[index].name, commands[index].summary);
    fputs("\nExamples:\n"
          "  voxspan bake level.glb -o level.vxs\n"
          "  voxspan render level.vxs -o level.png\n"
          "  voxspan path level.vxs 0,0,0 -20,4,35 --picture route.png\n\n"
          "'voxspan COMMAND --help' explains a command, and 'voxspan --version' prints the version.\n",
          out);
}

static int run_command(const char *name, int argc, char **argv) {
    for (size_t index = 0; index < COUNT_OF(commands); index++) {
        if (strcmp(name, commands[index].name) == 0) {
            session run = {0};
            bool succeeded = commands[index].run(&run, argc, argv);
            session_end(&run, succeeded);
            return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }
    fprintf(stderr, "voxspan: there is no command '%s'\n\n", name);
    show_overview(stderr);
    return EXIT_USAGE;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        show_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("voxspan %s\n", vxs_version_get());
        return EXIT_SUCCESS;
    }
    if (!asks_for_help(argv[1]))
        return run_command(argv[1], argc - 1, argv + 1);
    if (argc > 3)
        return run_command(argv[2], 3, (char *[]){argv[2], argv[3], "--help", NULL});
    if (argc > 2 && !asks_for_help(argv[2]))
        return run_command(argv[2], 2, (char *[]){argv[2], "--help", NULL});
    show_overview(stdout);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    // Past a limit on file size, a write should fail and be cleaned up, not end the program.
    signal(SIGXFSZ, SIG_IGN);
    int status = dispatch(argc, argv);
    // errno may no longer tell of an earlier write, and a command that failed has said why.
    if (fflush(stdout) != 0)
        perror("voxspan: standard output");
    else if (ferror(stdout) && status == EXIT_SUCCESS)
        fputs("voxspan: standard output: it could not be written\n", stderr);
    return ferror(stdout) ? EXIT_FAILURE : status;
}
