#include "cli/agent.h"
#include "cli/commands.h"
#include "cli/source.h"
#include "cli/text.h"
#include "requests/reply.h"
#include "studio/document.h"

#include <stdio.h>

enum { MOST_ORIGINS = 16 };

typedef struct explain_job {
    const char *input, *source_path;
    vxs_point points[2];
    size_t point_count;
    vxs_agent agent;
    source_options reading;
    bool json;
    bool is_baked; ///< The input is a world.
    source read;   ///< Its file is NULL if there is no source.
    vxs_explanation found;
    vxs_origin origins[MOST_ORIGINS];
    uint32_t origin_count;
} explain_job;

static void parse(session *run, explain_job *job, int argc, char **argv) {
    syntax options = {
        .command = "explain",
        .usage = "INPUT AT [TO] [OPTION...]",
        .about = "Says why an agent cannot stand at AT, or cannot walk straight from there to TO, and which span is\n"
                 "to blame. INPUT is a world, or a scene or mesh, which is then baked in memory.\n"
                 "With a scene or mesh, or with --source, it also names what made that span.",
        .examples = "  voxspan explain level.json 4,0,-2.5\n"
                    "  voxspan explain level.vxs 4,0,-2.5 6,0,-2.5 --source level.json --radius 0.4\n",
        .operands_min = 2,
        .operands_max = 7,
    };
    const option_row rows[] = {
        {"source", "SCENE", "The scene or mesh that the world was baked from", read_text, .target = &job->source_path},
        {"json", NULL, "Print one JSON object", read_switch, .target = &job->json},
    };
    syntax_add(&options, rows, COUNT_OF(rows));
    agent_add_options(&job->agent, &options);
    source_add_options(&job->reading, &options);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    job->input = options.operands[0];
    job->point_count = parse_points(&options, 1, "AT and TO", job->points);
    job->is_baked = job->source_path || document_guess_kind(job->input) == KIND_WORLD;
    if (job->is_baked)
        syntax_refuse_idle(&options, "cell height-step frame region flags", "a scene or a mesh; a world has its own");
    if (job->is_baked && !job->source_path)
        syntax_refuse_idle(&options, "scale", "a scene, a mesh or --source");
}

static bool open_inputs(session *run, explain_job *job) {
    vxs_error error;
    if (!job->is_baked) {
        if (!source_open(run, &job->reading, job->input, &job->read))
            return false;
        session_show_stage(run, "Baking");
        return vxs_scene_bake(&job->read.scene, &run->runtime, &run->world, &error) == VXS_OK ||
               source_fail(run, job->input, &error);
    }
    if (!session_open_world(run, job->input))
        return false;
    const vxs_world_info info = vxs_world_get_info(run->world);
    job->reading.bake = (vxs_bake_options){sizeof job->reading.bake, info.region, info.cell, info.height_step,
                                           job->reading.bake.scale,  info.frame};
    job->reading.has_frame = true;
    return !job->source_path || source_open(run, &job->reading, job->source_path, &job->read);
}

static bool investigate(session *run, explain_job *job) {
    vxs_query *query;
    vxs_error error;
    if (vxs_query_create(run->world, &query, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    const vxs_status status = job->point_count == 1
                                  ? vxs_spot_explain(query, &job->agent, job->points[0], &job->found)
                                  : vxs_move_explain(query, &job->agent, job->points[0], job->points[1], &job->found);
    const char *cause = vxs_query_get_cause(query);
    vxs_query_destroy(query);
    if (status != VXS_OK)
        return session_fail(run, "%s: %s", job->input, cause);
    if (job->read.file && job->found.span.layer &&
        vxs_scene_find_origins(&job->read.scene, &run->runtime, job->found.column, &job->found.span, job->origins,
                               MOST_ORIGINS, &job->origin_count, &error) != VXS_OK)
        return source_fail(run, job->source_path ? job->source_path : job->input, &error);
    job->origin_count = job->origin_count < MOST_ORIGINS ? job->origin_count : MOST_ORIGINS;
    session_show_stage(run, NULL);
    return true;
}

static void print_measures(const vxs_explanation *found, const vxs_world_info *info) {
    static const char *const sentences[VXS_CAUSE_CORNER + 1][2] = {
        [VXS_CAUSE_LOW_CEILING] = {"The headroom is", "the agent's height is"},
        [VXS_CAUSE_TOO_HIGH] = {"It rises", "the agent climbs"},
        [VXS_CAUSE_TOO_DEEP] = {"It falls", "the agent drops"},
        [VXS_CAUSE_NEAR_WALL] = {"From the middle of the cell it is", "the radius is"},
    };
    const char *const *words = sentences[found->cause];
    if (found->cause == VXS_CAUSE_TOO_STEEP)
        printf("  It slopes by %g degrees, and the agent takes %g.\n", found->measured, found->allowed);
    else if (found->cause == VXS_CAUSE_IN_SOLID)
        printf("  It is %s under the top.\n", phrase_length(found->measured, info).text);
    else if (words[0])
        printf("  %s %s, and %s %s.\n", words[0], phrase_length(found->measured, info).text, words[1],
               phrase_length(found->allowed, info).text);
}

static void print_explanation(const session *run, const explain_job *job) {
    const vxs_world_info info = vxs_world_get_info(run->world);
    const vxs_explanation *found = &job->found;
    const phrase at = phrase_point(found->point, &info);
    if (found->cause == VXS_CAUSE_NONE)
        printf("The agent %s at %s.\n", job->point_count == 1 ? "can stand" : "arrives", at.text);
    else
        printf("The agent %s %s: %s.\n", job->point_count == 1 ? "cannot stand at" : "gets no further than", at.text,
               found->reason);
    print_measures(found, &info);
    if (!found->span.layer)
        return;
    printf("  The %s at %s is %s of \"%s\", from %s up to %s.\n",
           found->cause == VXS_CAUSE_NO_GROUND ? "nearest span" : "span", phrase_point(found->column, &info).text,
           reply_layer_name(found->span.layer), vxs_world_get_material(run->world, found->span.material).name,
           phrase_length(found->span.bottom, &info).text, phrase_length(found->span.top, &info).text);
    for (const vxs_origin *origin = job->origins; origin < job->origins + job->origin_count; origin++)
        printf("  From %s up to %s it has the %s %s.\n", phrase_length(origin->bottom, &info).text,
               phrase_length(origin->top, &info).text, reply_origin_name(origin->kind),
               reply_origin_label(&job->read.scene, origin));
    if (!job->origin_count)
        puts(job->read.file ? "  Nothing in the source lies there. If it has changed, bake it again."
                            : "  Add --source and the scene or mesh to see what made it.");
}

static json_t *describe(const session *run, const explain_job *job) {
    static const char *const causes[] = {"none",        "no_ground", "in_solid", "air_wall",  "too_steep", "avoided",
                                         "low_ceiling", "too_high",  "too_deep", "near_wall", "gate",      "corner"};
    const vxs_explanation *found = &job->found;
    json_t *origins = reply_origins(&job->read.scene, job->origins, job->origin_count);
    json_t *span = !found->span.layer ? json_null()
                                      : json_pack("{sf sf ss ss}", "bottom", found->span.bottom, "top", found->span.top,
                                                  "layer", reply_layer_name(found->span.layer), "material",
                                                  vxs_world_get_material(run->world, found->span.material).name);
    return json_pack("{ss ss so so sf sf so so}", "cause", causes[found->cause], "reason", found->reason, "point",
                     reply_point(found->point), "column", reply_point(found->column), "measured", found->measured,
                     "allowed", found->allowed, "span", span, "origins", origins);
}

bool command_explain(session *run, int argc, char **argv) {
    explain_job job = {0};
    parse(run, &job, argc, argv);
    bool is_done = session_start(run) && open_inputs(run, &job);
    if (is_done)
        agent_settle(&job.agent, run->world);
    is_done = is_done && investigate(run, &job);
    if (is_done && job.json)
        is_done = print_json(describe(run, &job)) || session_fail(run, "out of memory");
    else if (is_done)
        print_explanation(run, &job);
    source_close(&job.read);
    return is_done;
}
