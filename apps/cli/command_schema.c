#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

bool command_schema(session *run, int argc, char **argv) {
    syntax options = {
        .command = "schema",
        .usage = "[scene|catalog] > FILE",
        .about = "Prints the JSON Schema of scenes (the default) or catalogs. With \"$schema\": \"./FILE\" in one,\n"
                 "editors complete and check its keys.",
        .examples = "  voxspan schema > scene.schema.json\n"
                    "  voxspan schema catalog > catalog.schema.json\n",
        .operands_max = 1,
    };
    (void)run;
    syntax_parse(&options, argc, argv);
    const char *kind = options.operand_count ? options.operands[0] : "scene";
    const bool is_catalog = strcmp(kind, "catalog") == 0;
    if (!is_catalog && strcmp(kind, "scene") != 0)
        syntax_refuse(&options, "there is no schema '%s': use scene or catalog", kind);
    fputs(is_catalog ? vxs_catalog_get_schema() : vxs_scene_get_schema(), stdout);
    return true;
}
