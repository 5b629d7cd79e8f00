#include "cli/agent.h"
#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/text.h"
#include "requests/reply.h"

#include <stdio.h>

typedef struct fly_job {
    const char *world, *picture;
    vxs_point ends[2];
    vxs_agent agent;
    vxs_flight_options options;
    render_options view;
    bool json;
} fly_job;

static const char *read_medium(const option_row *row, const char *text) {
    return reply_find_medium(text, row->target) ? NULL : "air, water or both";
}

static const char *read_band(const option_row *row, const char *text) {
    vxs_flight_options *options = row->target;
    double heights[2];
    size_t count = 0;
    if (!parse_numbers(text, heights, 2, &count) || count != 2 || heights[0] >= heights[1])
        return "two heights, the lower first, such as 0,30";
    options->bottom = heights[0];
    options->top = heights[1];
    return NULL;
}

static void parse(session *run, fly_job *job, int argc, char **argv) {
    syntax options = {
        .command = "fly",
        .usage = "WORLD FROM TO [OPTION...]",
        .about =
            "Finds a route through air or water for a body of --radius and --height. FROM and TO are its feet, as\n"
            "X,Y,Z in the world's frame. The exit status is 1 if there is no route.",
        .examples = "  voxspan fly level.vxs 0,2,0 -20,15,35 --height 0.5 --picture flight.png\n"
                    "  voxspan fly level.vxs 0,-3,0 40,-8,9 --medium water --json\n",
        .operands_min = 3,
        .operands_max = 7,
    };
    const option_row rows[] = {
        {"json", NULL, "Print the reply of the fly request", read_switch, .target = &job->json},
        {"medium", "NAME", "air (default), water or both", read_medium, .target = &job->options.medium},
        {"band", "LOW,HIGH", "Keep the whole body between two heights", read_band, .target = &job->options},
    };
    const option_row picture = {"picture", "OUT.png", "Draw the route, as the next options say", read_text,
                                .target = &job->picture};
    syntax_add(&options, rows, COUNT_OF(rows));
    agent_add_body_options(&job->agent, &options);
    syntax_add(&options, &picture, 1);
    picture_add_options(&job->view, &options);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    job->world = options.operands[0];
    parse_points(&options, 2, "FROM and TO", job->ends);
    picture_check_name(&options, job->world, job->picture);
}

static bool find_flight(session *run, const fly_job *job, vxs_flier *flier) {
    vxs_flight flight;
    const vxs_status status = vxs_flight_find(flier, job->ends[0], job->ends[1], &job->options, &flight);
    if (status != VXS_OK && status != VXS_UNREACHABLE)
        return session_fail(run, "%s: %s", job->world, flight.reason);
    if (status == VXS_OK && job->picture) {
        render_options view = job->view;
        view.path = flight.points;
        view.path_count = flight.count;
        view.flies = true;
        if (!picture_save(run, &view, job->world, job->picture))
            return false;
    }
    if (job->json && !print_json(reply_flight(status, &flight)))
        return session_fail(run, "out of memory");
    if (status != VXS_OK)
        return session_fail(run, "no flight in %s: %s", job->world, flight.reason);
    if (job->json)
        return true;
    const vxs_world_info info = vxs_world_get_info(run->world);
    printf("A flight of %.1f %s, through %u points:\n", flight.length, frame_unit(info.frame), flight.count);
    print_points(flight.points, NULL, flight.count, &info);
    if (job->picture)
        printf("It is drawn in %s.\n", job->picture);
    return true;
}

bool command_fly(session *run, int argc, char **argv) {
    fly_job job = {.options = {sizeof job.options, .agent = &job.agent}, .view = RENDER_OPTIONS_DEFAULT};
    parse(run, &job, argc, argv);
    if (!session_start(run) || !session_open_world(run, job.world))
        return false;
    agent_settle(&job.agent, run->world);
    vxs_flier *flier;
    vxs_error error;
    if (vxs_flier_create(run->world, &flier, &error) != VXS_OK)
        return session_fail(run, "%s: %s", job.world, error.message);
    const bool found = find_flight(run, &job, flier);
    vxs_flier_destroy(flier);
    return found;
}
