#include "cli/commands.h"
#include "cli/text.h"

#include <inttypes.h>
#include <stdio.h>

bool command_coarsen(session *run, int argc, char **argv) {
    syntax options = {
        .command = "coarsen",
        .usage = "WORLD -o COARSE [OPTION...]",
        .about = "Makes a smaller world for far queries and small devices. All that was ground stays ground, so a\n"
                 "ray that is clear in it is clear in WORLD. Narrow ways close.",
        .examples = "  voxspan coarsen level.vxs -o far.vxs\n"
                    "  voxspan coarsen level.vxs -o phone.vxs --factor 2 --height-factor 10\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    const char *output = NULL;
    uint32_t factor = 4, height_factor = 0;
    bool uncompressed = false, mappable = false;
    const option_row rows[] = {
        {"output", "COARSE", "The file to write", read_text, &output, .letter = 'o'},
        {"factor", "N", "How many times wider a cell becomes (default 4)", read_count, &factor, .range = {1, 64}},
        {"height-factor", "N", "How many times taller a height step becomes (default: as --factor)", read_count,
         &height_factor, .range = {1, 64}},
        {"uncompressed", NULL, "As for bake", read_switch, .target = &uncompressed},
        {"mappable", NULL, "As for bake", read_switch, .target = &mappable},
    };
    syntax_add(&options, rows, COUNT_OF(rows));
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    const char *input = options.operands[0];
    if (!output)
        syntax_refuse(&options, "coarsen needs -o and the name of the world to write");
    refuse_overwriting(&options, input, output);
    check_world_name(&options, output);
    if (!session_start(run) || !session_open_world(run, input))
        return false;
    vxs_world *coarse;
    vxs_error error;
    session_defer_interrupts();
    session_show_stage(run, "Coarsening");
    if (vxs_world_coarsen(run->world, factor, height_factor ? height_factor : factor, &run->runtime, &coarse, &error) !=
        VXS_OK)
        return session_fail(run, "%s: %s", input, error.message);
    const vxs_world_info info = vxs_world_get_info(coarse);
    session_show_stage(run, "Writing");
    const vxs_status status = vxs_world_write(
        coarse, output, &(vxs_save_options){sizeof(vxs_save_options), uncompressed, mappable}, &run->runtime, &error);
    vxs_world_destroy(coarse);
    if (status != VXS_OK)
        return session_fail(run, "%s", error.message);
    session_show_stage(run, NULL);
    printf("%s: %" PRIu64 " spans in cells of %s; %s, and %s in memory instead of %s\n", output, info.spans,
           phrase_length(info.cell, &info).text, phrase_file_size(output).text, phrase_bytes(info.memory_bytes).text,
           phrase_bytes(vxs_world_get_info(run->world).memory_bytes).text);
    return true;
}
