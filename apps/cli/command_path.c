#include "cli/agent.h"
#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/text.h"
#include "requests/reply.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_COSTS = 32, NAME_BYTES = 256 };

typedef struct path_job {
    const char *world, *picture;
    vxs_segment ends;
    vxs_agent agent;
    render_options view;
    vxs_path_options options;
    vxs_cost costs[MOST_COSTS];
    char names[MOST_COSTS][NAME_BYTES];
    double jump_height;
    bool json, exact, partial, sight, swims;
} path_job;

static const char *read_cost(path_job *job, const char *text, vxs_cost_kind kind) {
    const char *sign = strrchr(text, '=');
    const uint32_t count = job->options.cost_count;
    double factor = INFINITY;
    size_t numbers = 0;
    if (count == MOST_COSTS)
        return "to be given at most 32 times";
    if (!sign || sign - text >= NAME_BYTES ||
        (strcmp(sign + 1, "never") != 0 && !(parse_numbers(sign + 1, &factor, 1, &numbers) && numbers)))
        return "a name and a factor, such as road=0.5 or lava=never";
    job->costs[job->options.cost_count++] =
        (vxs_cost){memcpy(job->names[count], text, (size_t)(sign - text)), factor, kind};
    return NULL;
}

static const char *read_material_cost(const option_row *row, const char *text) {
    return read_cost(row->target, text, VXS_COST_MATERIAL);
}

static const char *read_zone_cost(const option_row *row, const char *text) {
    return read_cost(row->target, text, VXS_COST_ZONE);
}

static void parse(session *run, path_job *job, int argc, char **argv) {
    syntax options = {
        .command = "path",
        .usage = "WORLD FROM TO [OPTION...]",
        .about = "Finds a route that an agent can walk. FROM and TO are X,Y,Z in the world's frame, each within 2 m\n"
                 "above or below a floor. The exit status is 1 if there is no route.",
        .examples = "  voxspan path level.vxs 0,0,0 -20,4,35\n"
                    "  voxspan path level.vxs 0,0,0 -20,4,35 --picture route.png --cut 6\n"
                    "  voxspan path level.vxs 0,0,0 -20,4,35 --cost road=0.5 --zone-cost mines=never --jump 1\n"
                    "  voxspan path level.vxs 0,0,0 -20,4,35 --radius 1 --height 3 --partial --json\n",
        .operands_min = 3,
        .operands_max = 7,
    };
    const option_row rows[] = {
        {"json", NULL, "Print the reply of the path request", read_switch, .target = &job->json},
        {"partial", NULL, "If TO cannot be reached, go as near as possible", read_switch, .target = &job->partial},
        {"exact", NULL, "The shortest route from cell to cell, not straightened", read_switch, .target = &job->exact},
        {"cost", "MATERIAL=F", "A metre of it costs F metres; 'never' keeps off it. May be repeated",
         read_material_cost, .target = job},
        {"zone-cost", "ZONE=F", "The same for a zone", read_zone_cost, .target = job},
        {"range", "LENGTH", "Stop this near TO, which then needs no floor", read_number, &job->options.range,
         .range = {0, 1e6}},
        {"sight", NULL, "Stop only where TO can also be seen", read_switch, .target = &job->sight},
        {"jump", "HEIGHT", "The agent jumps this high, and runs at 5 m/s", read_number, &job->jump_height,
         .range = {0, 1e6}},
        {"swim", NULL, "It swims across deep water", read_switch, .target = &job->swims},
    };
    const option_row picture = {"picture", "OUT.png", "Draw the route, as the next options say", read_text,
                                .target = &job->picture};
    syntax_add(&options, rows, COUNT_OF(rows));
    agent_add_options(&job->agent, &options);
    syntax_add(&options, &picture, 1);
    picture_add_options(&job->view, &options);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    job->world = options.operands[0];
    vxs_point ends[2];
    parse_points(&options, 2, "FROM and TO", ends);
    job->ends = (vxs_segment){ends[0], ends[1]};
    picture_check_name(&options, job->world, job->picture);
}

/// Most often only the height was a guess, so the floor straight below comes first; then the nearest; and for a point
/// far from everything, the nearest to where the world comes closest.
static bool find_standing_spot(vxs_query *query, const vxs_agent *agent, const vxs_world_info *info, vxs_point at,
                               vxs_floor *spot) {
    double within = 256 * info->cell;
    if (vxs_floor_find_below(query, at, spot) == VXS_OK &&
        vxs_floor_find_nearest(query, agent, spot->point, info->cell, spot) == VXS_OK)
        return true;
    if (vxs_floor_find_nearest(query, agent, at, within, spot) == VXS_OK)
        return true;
    const bool is_z_up = info->frame == VXS_FRAME_UNREAL;
    const vxs_point min = info->min, max = info->max;
    const vxs_point inside = {fmin(fmax(at.x, min.x), max.x - info->cell),
                              fmin(fmax(at.y, min.y), max.y - is_z_up * info->cell),
                              fmin(fmax(at.z, min.z), max.z - !is_z_up * info->cell)};
    const vxs_point above = {inside.x, is_z_up ? inside.y : max.y, is_z_up ? max.z : inside.z};
    at = vxs_floor_find_below(query, above, spot) == VXS_OK ? spot->point : inside;
    return vxs_floor_find_nearest(query, agent, at, within, spot) == VXS_OK;
}

static void explain_end(vxs_query *query, const vxs_agent *agent, const vxs_world_info *info, const char *name,
                        vxs_point at) {
    vxs_move stay;
    if (vxs_move_check(query, agent, at, at, &stay) != VXS_NO_FLOOR)
        return;
    fprintf(stderr, "The agent has no floor within 2 m above or below %s, %.15g,%.15g,%.15g.\n", name, at.x, at.y,
            at.z);
    vxs_floor spot;
    if (find_standing_spot(query, agent, info, at, &spot))
        fprintf(stderr, "  It can stand at %s, %.1f %s away.\n", phrase_point(spot.point, info).text,
                point_distance(at, spot.point), frame_unit(info->frame));
    else
        fprintf(stderr, "  It can stand nowhere near. The world reaches from %s to %s.\n",
                phrase_point(info->min, info).text, phrase_point(info->max, info).text);
}

static bool explain_failure(session *run, const path_job *job, vxs_status status, const vxs_path *path) {
    session_fail(run, "no path in %s: %s", job->world, path->reason);
    vxs_query *query;
    if (status != VXS_NO_FLOOR || vxs_query_create(run->world, &query, NULL) != VXS_OK) {
        fputs("Add --partial --picture OUT.png --colour walkable to see how far the agent gets.\n", stderr);
        return false;
    }
    vxs_world_info info = vxs_world_get_info(run->world);
    explain_end(query, &job->agent, &info, "FROM", job->ends.from);
    explain_end(query, &job->agent, &info, "TO", job->ends.to);
    vxs_query_destroy(query);
    return false;
}

static void print_route(const session *run, const path_job *job, vxs_status status, const vxs_path *path) {
    const vxs_world_info info = vxs_world_get_info(run->world);
    const char *unit = frame_unit(info.frame);
    if (status == VXS_OK)
        printf("A path of %.1f %s, through %u points:\n", path->length, unit, path->count);
    else
        printf("A partial path of %.1f %s, which ends %.1f %s from the goal, through %u points:\n", path->length, unit,
               point_distance(path->points[path->count - 1], job->ends.to), unit, path->count);
    print_points(path->points, path->legs, path->count, &info);
    if (job->picture)
        printf("It is drawn in %s.\n", job->picture);
}

static bool find_route(session *run, const path_job *job, vxs_search *search) {
    vxs_path_options options = job->options;
    options.flags =
        (job->exact ? VXS_PATH_EXACT : 0) | (job->partial ? VXS_PATH_PARTIAL : 0) | (job->sight ? VXS_PATH_SIGHT : 0);
    vxs_path path;
    vxs_status status = vxs_path_find(search, job->ends.from, job->ends.to, &options, &path);
    bool found = status == VXS_OK || status == VXS_PARTIAL;
    if (!found && status != VXS_UNREACHABLE && status != VXS_NO_FLOOR)
        return session_fail(run, "%s: %s", job->world, path.reason);
    if (found && job->picture) {
        render_options view = job->view;
        view.agent = &job->agent;
        view.path = path.points;
        view.path_count = path.count;
        view.legs = path.legs;
        view.jump_height = job->jump_height;
        if (!picture_save(run, &view, job->world, job->picture))
            return false;
    }
    if (job->json && !print_json(reply_path(status, &path)))
        return session_fail(run, "out of memory");
    if (found && !job->json)
        print_route(run, job, status, &path);
    return found || explain_failure(run, job, status, &path);
}

static bool has_name(const vxs_world *world, const vxs_cost *cost) {
    const vxs_world_info info = vxs_world_get_info(world);
    const bool is_zone = cost->kind == VXS_COST_ZONE;
    for (uint32_t index = 0; index < (is_zone ? info.zones : info.materials); index++)
        if (strcmp(cost->name, is_zone ? vxs_world_get_zone(world, index).zone.name
                                       : vxs_world_get_material(world, index).name) == 0)
            return true;
    return false;
}

/// The library passes over such a cost, so that one list serves many worlds. Typed here, it is more likely a slip.
static void warn_of_unknown_costs(const session *run, const path_job *job) {
    for (const vxs_cost *cost = job->costs; cost < job->costs + job->options.cost_count; cost++)
        if (!has_name(run->world, cost))
            fprintf(stderr, "voxspan: warning: %s has no %s '%s'; 'voxspan info' lists those there are\n", job->world,
                    cost->kind == VXS_COST_ZONE ? "zone" : "material", cost->name);
}

bool command_path(session *run, int argc, char **argv) {
    path_job job = {.options = {sizeof job.options, .costs = job.costs}, .view = RENDER_OPTIONS_DEFAULT};
    parse(run, &job, argc, argv);
    if (!session_start(run) || !session_open_world(run, job.world))
        return false;
    warn_of_unknown_costs(run, &job);
    agent_settle(&job.agent, run->world);
    vxs_abilities can = {.size = sizeof can};
    vxs_abilities_get_default(vxs_world_get_info(run->world).frame, &can);
    can.jump_height = job.jump_height;
    can.swim_speed *= job.swims;
    vxs_profile *profile = NULL;
    vxs_graph *graph = NULL;
    vxs_search *search = NULL;
    vxs_error error;
    session_show_stage(run, "Mapping the floors");
    bool ready = vxs_profile_create(run->world, &job.agent, &can, &profile, &error) == VXS_OK &&
                 vxs_graph_build_for_profile(run->world, profile, &run->runtime, &graph, &error) == VXS_OK &&
                 vxs_search_create(graph, &search, &error) == VXS_OK;
    session_show_stage(run, NULL);
    bool found = ready ? find_route(run, &job, search) : session_fail(run, "%s: %s", job.world, error.message);
    vxs_search_destroy(search);
    vxs_graph_destroy(graph);
    vxs_profile_destroy(profile);
    return found;
}
