#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/text.h"
#include "requests/reply.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { PATCHES_SHOWN = 20 };

static const char *const subjects[] = {"spans", "material", "zone", "link", "landmark"};

typedef struct diff_job {
    const char *before, *after, *picture;
    render_options view;
    bool json, exit_code;
} diff_job;

static const char *change_of(const vxs_difference *change) {
    return !change->was ? "added" : !change->is ? "removed" : "changed";
}

static void print_patch(const vxs_difference *patch, const vxs_world_info *info) {
    printf("%" PRIu64 " column%s from %s to %s:", patch->columns, plural(patch->columns),
           phrase_point(patch->min, info).text, phrase_point(patch->max, info).text);
    if (patch->added > 0)
        printf(" %s added%s", phrase_volume(patch->added, info).text,
               patch->removed > 0 || patch->repainted ? "," : "");
    if (patch->removed > 0)
        printf(" %s removed%s", phrase_volume(patch->removed, info).text, patch->repainted ? "," : "");
    if (patch->repainted)
        printf(" %" PRIu64 " with only another material or slope", patch->repainted);
    putchar('\n');
}

static void print_changes(const vxs_difference *changes, uint32_t count, const vxs_world_info *info) {
    uint32_t index = 0;
    for (; index < count && changes[index].subject == VXS_SUBJECT_SPANS; index++)
        if (index < PATCHES_SHOWN)
            print_patch(&changes[index], info);
    if (index > PATCHES_SHOWN)
        printf("And %u more, none larger; --json lists them all\n", index - PATCHES_SHOWN);
    for (; index < count; index++)
        printf("The %s \"%s\" was %s\n", subjects[changes[index].subject], changes[index].name,
               change_of(&changes[index]));
    if (!count)
        puts("Nothing has changed.");
}

static json_t *describe(const vxs_difference *changes, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t index = 0; index < count; index++) {
        const vxs_difference *one = &changes[index];
        list =
            reply_append(list, one->name ? json_pack("{ss ss ss}", "subject", subjects[one->subject], "name", one->name,
                                                     "change", change_of(one))
                                         : json_pack("{ss so so sI sI sf sf}", "subject", subjects[one->subject], "min",
                                                     reply_point(one->min), "max", reply_point(one->max), "columns",
                                                     (json_int_t)one->columns, "repainted", (json_int_t)one->repainted,
                                                     "added", one->added, "removed", one->removed));
    }
    return json_pack("{so}", "changes", list);
}

/// Unless an area was asked for, shows the patches and as much again round them.
static void frame_changes(const vxs_difference *changes, uint32_t count, const vxs_world_info *info,
                          render_options *view) {
    const bool is_z_up = info->frame == VXS_FRAME_UNREAL;
    vxs_point min = {INFINITY, -INFINITY, INFINITY}, max = {-INFINITY, INFINITY, -INFINITY};
    for (uint32_t index = 0; index < count && changes[index].subject == VXS_SUBJECT_SPANS; index++) {
        const vxs_point low = changes[index].min, high = changes[index].max;
        min = (vxs_point){fmin(min.x, low.x), min.y, fmin(min.z, is_z_up ? low.y : low.z)};
        max = (vxs_point){fmax(max.x, high.x), max.y, fmax(max.z, is_z_up ? high.y : high.z)};
    }
    if (view->focus || min.x > max.x)
        return;
    const double margin = fmax(fmax(max.x - min.x, max.z - min.z) / 2, 48 * info->cell);
    view->focus = true;
    view->focus_min = (vxs_point){min.x - margin, min.y, min.z - margin};
    view->focus_max = (vxs_point){max.x + margin, max.y, max.z + margin};
}

static bool show_diff(session *run, diff_job *job, const vxs_diff *diff) {
    const vxs_world_info info = vxs_world_get_info(run->world);
    uint32_t count;
    const vxs_difference *changes = vxs_diff_get(diff, &count);
    frame_changes(changes, count, &info, &job->view);
    if (job->picture && !picture_save(run, &job->view, job->after, job->picture))
        return false;
    if (job->json && !print_json(describe(changes, count)))
        return session_fail(run, "out of memory");
    if (!job->json)
        print_changes(changes, count, &info);
    if (!job->json && job->picture)
        printf("In %s green was added, red removed and yellow repainted.\n", job->picture);
    return !count || !job->exit_code || session_fail(run, "%s and %s differ", job->before, job->after);
}

static void parse(session *run, diff_job *job, int argc, char **argv) {
    syntax options = {
        .command = "diff",
        .usage = "OLD NEW [OPTION...]",
        .about = "Lists what changed between two worlds of one grid: patches of columns, largest first, and\n"
                 "materials, zones, links and landmarks.",
        .examples = "  voxspan diff yesterday.vxs today.vxs\n"
                    "  voxspan diff yesterday.vxs today.vxs --picture changes.png --view top\n",
        .operands_min = 2,
        .operands_max = 2,
    };
    const option_row rows[] = {
        {"json", NULL, "Print one JSON object", read_switch, .target = &job->json},
        {"exit-code", NULL, "Exit with 1 if anything has changed", read_switch, .target = &job->exit_code},
        {"picture", "OUT.png", "Draw the changes, as the next options say", read_text, .target = &job->picture},
    };
    syntax_add(&options, rows, COUNT_OF(rows));
    picture_add_options(&job->view, &options);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    job->before = options.operands[0];
    job->after = options.operands[1];
    for (size_t index = 0; index < 2; index++)
        picture_check_name(&options, options.operands[index], job->picture);
}

bool command_diff(session *run, int argc, char **argv) {
    diff_job job = {.view = RENDER_OPTIONS_DEFAULT};
    job.view.colouring = RENDER_CHANGES;
    parse(run, &job, argc, argv);
    if (!session_start(run) || !session_open_world(run, job.before))
        return false;
    vxs_world *before = run->world;
    vxs_diff *diff = NULL;
    vxs_error error;
    job.view.before = before;
    const bool is_shown = session_open_world(run, job.after) &&
                          (vxs_world_diff(before, run->world, &run->runtime, &diff, &error) == VXS_OK ||
                           session_fail(run, "%s and %s: %s", job.before, job.after, error.message)) &&
                          show_diff(run, &job, diff);
    vxs_diff_destroy(diff);
    vxs_world_destroy(before);
    return is_shown;
}
