#include "cli/picture.h"
#include "cli/planets.h"
#include "cli/vista/vista.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 1 << 26 }; // Each takes 28 bytes.

typedef struct request {
    planet_source source;
    const char *output;
    vista_options options;
} request;

static const char *read_viewpoint(const option_row *row, const char *text) {
    const bool from_orbit = *(bool *)row->target = strcmp(text, "orbit") == 0;
    return from_orbit || strcmp(text, "ground") == 0 ? NULL : "orbit or ground";
}

static const char *read_sun(const option_row *row, const char *text) {
    vista_view *view = row->target;
    double angles[2];
    size_t count = 0;
    if (!parse_numbers(text, angles, 2, &count) || count != 2 || fabs(angles[0]) > 360 || fabs(angles[1]) > 90)
        return "a bearing from -360 to 360 and an elevation from -90 to 90";
    view->sun_bearing = angles[0];
    view->sun_elevation = angles[1];
    return NULL;
}

static void parse(session *run, request *job, int argc, char **argv) {
    syntax line = {
        .command = "planet render",
        .usage = "[FILE] -o OUT.png [OPTION...]",
        .about = "Draws a planet. What you leave out of the view is chosen to suit the rest, and printed.\n"
                 "Angles are degrees, and bearings run clockwise from north.",
        .examples = "  voxspan planet render --seed 7 --from orbit -o globe.png\n"
                    "  voxspan planet render --seed 7 --style fungal --choice 2 -o grove.png\n"
                    "  voxspan planet render mine.json --at 12,34 --height 2 --heading 90 --sun 100,5 -o dawn.png\n",
        .operands_max = 1,
    };
    vista_options *options = &job->options;
    vista_view *view = &options->view;
    double place[2] = {NAN, NAN};
    render_options size = {.width = 1280, .height = 720};
    const option_row rows[] = {
        {"output", "OUT.png", "The file to write", read_text, &job->output, .letter = 'o'},
        {"from", "WHERE", "ground (default) or orbit", read_viewpoint, .target = &view->from_orbit},
        {"at", "LAT,LON", "The place under the eye", read_place, .target = place},
        {"choice", "N", "Without --at: which of the good places to take (default 0)", read_count, &view->choice,
         .range = {0, 31}},
        {"height", "METRES", "Of the eye, over the ground or the sea", read_number, &view->height, .range = {0.2, 1e7}},
        {"heading", "BEARING", "Where it looks", read_number, &view->heading, .range = {-360, 360}},
        {"pitch", "DEGREES", "How steeply it looks down", read_number, &view->pitch, .range = {-90, 90}},
        {"field", "DEGREES", "Of view, from top to bottom", read_number, &view->field, .range = {1, 120}},
        {"sun", "BEARING,ELEVATION", "Where the sun stands", read_sun, .target = view},
        {"bare", NULL, "Leave out plants, rocks, buildings and clouds", read_switch, .target = &options->is_bare},
        {"size", "WxH", "Pixels (default 1280x720)", read_size, &size, .range = {RENDER_SIDE_MIN, 4096}},
        {"samples", "N", "Along each side of a pixel (default 2)", read_count, &options->samples, .range = {1, 4}},
        {"detail", "METRES", "How far the finest voxels reach (default: by the size)", read_number, &options->detail,
         .range = {16, 1024}},
    };
    syntax_add(&line, rows, COUNT_OF(rows));
    planet_add_options(&job->source, &line);
    session_add_options(run, &line);
    syntax_parse(&line, argc, argv);
    if (!job->output)
        syntax_refuse(&line, "planet render needs -o and the name of the picture to write");
    planet_settle_options(&job->source, &line, job->output);
    picture_check_name(&line, "", job->output);
    if ((uint64_t)size.width * size.height * options->samples * options->samples > MOST_SAMPLES)
        syntax_refuse(&line, "a picture has at most %d samples: choose a smaller --size or fewer --samples",
                      MOST_SAMPLES);
    if (view->choice && !isnan(place[0]))
        syntax_refuse(&line, "--at and --choice both choose the place: give one");
    view->latitude = place[0];
    view->longitude = place[1];
    options->width = size.width;
    options->height = size.height;
}

bool command_planet_render(session *run, int argc, char **argv) {
    request job = {.options = {.view = {false, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, 0}, .samples = 2}};
    parse(run, &job, argc, argv);
    if (!session_start(run) || !planet_open(run, &job.source))
        return false;
    memcpy(job.options.star_colour, job.source.system.star_colour, sizeof job.options.star_colour);
    vista_view *view = &job.options.view;
    render_picture picture;
    session_defer_interrupts();
    session_show_stage(run, "Drawing");
    vxs_status status = vista_choose(run->planet, &run->runtime.jobs, view)
                            ? vista_draw(run->planet, &job.options, &run->runtime, &picture)
                            : VXS_NO_MEMORY;
    if (status != VXS_OK)
        return session_fail(run, "%s: %s", job.output, vxs_status_name(status));
    vxs_error error;
    status = vxs_picture_write(picture.pixels, picture.width, picture.height, job.output, &error);
    free(picture.pixels);
    session_show_stage(run, NULL);
    if (status != VXS_OK)
        return session_fail(run, "%s", error.message);
    printf("%s: %u x %u pixels\n%s--at %.10g,%.10g --height %.10g --heading %.10g --pitch %.10g --field %.10g --sun "
           "%.10g,%.10g\n",
           job.output, picture.width, picture.height, view->from_orbit ? "--from orbit " : "", view->latitude,
           view->longitude, view->height, view->heading, view->pitch, view->field, view->sun_bearing,
           view->sun_elevation);
    return true;
}
