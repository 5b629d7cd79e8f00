#include "cli/commands.h"

#include <stdio.h>

bool command_schema(session *run, int argc, char **argv) {
    syntax options = {
        .command = "schema",
        .usage = "> scene.schema.json",
        .about = "Prints the JSON Schema of scene files. With \"$schema\": \"./scene.schema.json\" in a scene,\n"
                 "editors complete and check its keys.",
        .examples = "  voxspan schema > scene.schema.json\n",
    };
    (void)run;
    syntax_parse(&options, argc, argv);
    fputs(vxs_scene_get_schema(), stdout);
    return true;
}
