#include "cli/agent.h"
#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/volumes.h"

#include <stdio.h>

/// Without their names, materials are drawn in their own colours.
static bool bake_volume(session *run, const char *path, const vxs_vox_options *reading, double scale) {
    if (!session_open_volume(run, path, reading))
        return false;
    vxs_palette palette = *vxs_volume_get_palette(run->volume);
    for (size_t index = 0; index < COUNT_OF(palette.swatches); index++)
        palette.swatches[index].name[0] = 0;
    const vxs_placement placement = {.size = sizeof placement, .voxel = scale};
    const vxs_bake_options grid = {.size = sizeof grid, .cell = scale, .height_step = scale / 16};
    vxs_error error;
    return (vxs_volume_set_palette(run->volume, &palette, &error) == VXS_OK &&
            vxs_volume_bake(run->volume, &placement, &grid, &run->runtime, &run->world, &error) == VXS_OK) ||
           session_fail(run, "%s: %s", path, error.message);
}

bool command_render(session *run, int argc, char **argv) {
    syntax options = {
        .command = "render",
        .usage = "WORLD|VOLUME -o OUT.png [OPTION...]",
        .about = "Draws the spans of a world, as the queries see them. The agent's options count for\n"
                 "--colour walkable. 'voxspan path --picture' draws a route into the same picture.\nA volume (.vox or "
                 ".vxv) is drawn in its own colours.",
        .examples = "  voxspan render level.vxs -o level.png\n"
                    "  voxspan render level.vxs -o plan.png --view top --cut 2.5       # the ground floor\n"
                    "  voxspan render level.vxs -o walk.png --colour walkable --radius 0.6\n"
                    "  voxspan render level.vxs -o gate.png --area -10,-10,15,20 --yaw 200\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    const char *output = NULL;
    vxs_agent agent;
    render_options view = RENDER_OPTIONS_DEFAULT;
    view.agent = &agent;
    syntax_add(&options, &(option_row){"output", "OUT.png", "The file to write", read_text, &output, .letter = 'o'}, 1);
    vxs_vox_options reading = {.size = sizeof reading};
    double scale = 1;
    volume_add_frame_option(&reading, &options);
    syntax_add(&options,
               &(option_row){"scale", "METRES", "The side of a volume's voxel (default 1)", read_number, &scale,
                             .range = {0.02, 16}},
               1);
    picture_add_options(&view, &options);
    agent_add_options(&agent, &options);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    const char *world = options.operands[0];
    if (!output)
        syntax_refuse(&options, "render needs -o and the name of the picture to write");
    picture_check_name(&options, world, output);
    if (!vxs_file_is_volume(world))
        syntax_refuse_idle(&options, "vox-frame scale", "a volume");
    if (!session_start(run) ||
        !(vxs_file_is_volume(world) ? bake_volume(run, world, &reading, scale) : session_open_world(run, world)))
        return false;
    agent_settle(&agent, run->world);
    if (!picture_save(run, &view, world, output))
        return false;
    printf("%s: %u x %u pixels\n", output, view.width, view.height);
    return true;
}
