#include "cli/agent.h"
#include "cli/commands.h"
#include "cli/picture.h"

#include <stdio.h>

bool command_render(session *run, int argc, char **argv) {
    syntax options = {
        .command = "render",
        .usage = "WORLD -o OUT.png [OPTION...]",
        .about = "Draws the spans of a world, as the queries see them. The agent's options count for\n"
                 "--colour walkable. 'voxspan path --picture' draws a route into the same picture.",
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
    picture_add_options(&view, &options);
    agent_add_options(&agent, &options);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    const char *world = options.operands[0];
    if (!output)
        syntax_refuse(&options, "render needs -o and the name of the picture to write");
    picture_check_name(&options, world, output);
    if (!session_start(run) || !session_open_world(run, world))
        return false;
    agent_settle(&agent, run->world);
    if (!picture_save(run, &view, world, output))
        return false;
    printf("%s: %u x %u pixels\n", output, view.width, view.height);
    return true;
}
