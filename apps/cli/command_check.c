#include "cli/agent.h"
#include "cli/commands.h"
#include "cli/text.h"
#include "requests/reply.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_FAULTS = 1 << 18, LEAKS_SHOWN = 10 }; // Landmarks have at most half as many faults.

typedef struct check_job {
    const char *path;
    vxs_agent agent;
    double jump;
    bool open_edges, sinks, json;
} check_job;

typedef struct title {
    char text[400];
} title;

static title title_of(const vxs_world *world, uint32_t index) {
    const vxs_landmark mark = vxs_world_get_landmark(world, index);
    const vxs_world_info info = vxs_world_get_info(world);
    const char *quote = *mark.name ? "\"" : "";
    title out;
    snprintf(out.text, sizeof out.text, "%s%s%s%s%s at %s", mark.is_spawn ? "the spawn" : "the point",
             *quote ? " " : "", quote, mark.name, quote, phrase_point(mark.at, &info).text);
    return out;
}

static void print_faults(const vxs_world *world, const vxs_fault *faults, uint32_t count, uint32_t total) {
    const vxs_world_info info = vxs_world_get_info(world);
    uint32_t index = 0;
    for (uint32_t leaks = 0; index < count && leaks < LEAKS_SHOWN; index++) {
        const vxs_fault *fault = &faults[index];
        leaks += fault->kind == VXS_FAULT_LEAK;
        if (fault->kind == VXS_FAULT_NO_FLOOR)
            printf("There is no floor to stand on by %s\n", title_of(world, fault->landmark).text);
        else if (fault->kind == VXS_FAULT_UNREACHABLE)
            printf("There is no way from %s to %s\n", title_of(world, fault->landmark).text,
                   title_of(world, fault->other).text);
        else
            printf("A player can leave the map at %s\n", phrase_point(fault->at, &info).text);
    }
    if (index < total)
        printf("And at %u more place%s\n", total - index, plural(total - index));
}

static json_t *describe(const vxs_world *world, const vxs_fault *faults, uint32_t count) {
    static const char *const kinds[] = {"no_floor", "unreachable", "leak"};
    json_t *list = json_array();
    for (const vxs_fault *fault = faults; fault < faults + count; fault++)
        list = reply_append(
            list,
            json_pack("{ss so ss* ss*}", "kind", kinds[fault->kind], "at", reply_point(fault->at), "name",
                      fault->kind == VXS_FAULT_LEAK ? NULL : vxs_world_get_landmark(world, fault->landmark).name,
                      "other",
                      fault->kind == VXS_FAULT_UNREACHABLE ? vxs_world_get_landmark(world, fault->other).name : NULL));
    return json_pack("{sb so}", "sound", count == 0, "faults", list);
}

static bool check_world(session *run, const check_job *job, vxs_fault *faults) {
    const vxs_world_info info = vxs_world_get_info(run->world);
    vxs_abilities can = {.size = sizeof can};
    vxs_abilities_get_default(info.frame, &can);
    can.jump_height = isnan(job->jump) ? can.jump_height : job->jump;
    can.swim_speed *= !job->sinks;
    const vxs_check_options options = {sizeof options, job->open_edges, &job->agent, &can};
    vxs_error error;
    uint32_t total;
    session_show_stage(run, "Checking");
    if (vxs_world_check(run->world, &options, &run->runtime, faults, MOST_FAULTS, &total, &error) != VXS_OK)
        return session_fail(run, "%s: %s", job->path, error.message);
    session_show_stage(run, NULL);
    const uint32_t count = total < MOST_FAULTS ? total : MOST_FAULTS;
    if (job->json && !print_json(describe(run->world, faults, count)))
        return session_fail(run, "out of memory");
    if (!job->json && total)
        print_faults(run->world, faults, count, total);
    else if (!job->json)
        printf("%s: no fault with its %u landmark%s%s\n", job->path, info.landmarks, plural(info.landmarks),
               job->open_edges ? "" : ", and no way off the map");
    fflush(stdout);
    return !total ||
           session_fail(run, "%s has %u fault%s. %s", job->path, total, plural(total),
                        faults->kind == VXS_FAULT_LEAK
                            ? "Close the map with air walls, or pass --open-edges."
                            : "'voxspan path --partial' shows how far the agent gets, and 'voxspan explain' why.");
}

bool command_check(session *run, int argc, char **argv) {
    syntax options = {
        .command = "check",
        .usage = "WORLD [OPTION...]",
        .about = "Checks that the named points of a world's scene reach each other by paths and links, that each\n"
                 "spawn reaches them, and that no player can walk, jump, drop or swim off the map.\n"
                 "The exit status is 1 if there is a fault.",
        .examples = "  voxspan check level.vxs\n"
                    "  voxspan check level.vxs --radius 0.6 --height 2.4 --drop 3 --jump 1.5\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    check_job job = {.jump = NAN};
    const option_row rows[] = {
        {"jump", "HEIGHT", "How high a player jumps, to leave the map (default 1 m)", read_number, &job.jump,
         .range = {0, 1e6}},
        {"no-swim", NULL, "Players cannot swim", read_switch, .target = &job.sinks},
        {"open-edges", NULL, "Players may leave the map", read_switch, .target = &job.open_edges},
        {"json", NULL, "Print one JSON object", read_switch, .target = &job.json},
    };
    agent_add_options(&job.agent, &options);
    syntax_add(&options, rows, COUNT_OF(rows));
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    job.path = options.operands[0];
    if (!session_start(run) || !session_open_world(run, job.path))
        return false;
    agent_settle(&job.agent, run->world);
    vxs_fault *faults = calloc(MOST_FAULTS, sizeof *faults);
    const bool is_sound = faults ? check_world(run, &job, faults) : session_fail(run, "out of memory");
    free(faults);
    return is_sound;
}
