#include "cli/picture.h"

#include "cli/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *read_view(const option_row *row, const char *text) {
    bool top = strcmp(text, "top") == 0;
    *(render_view *)row->target = top ? RENDER_TOP : RENDER_OBLIQUE;
    return top || strcmp(text, "oblique") == 0 ? NULL : "oblique or top";
}

static const char *read_colouring(const option_row *row, const char *text) {
    static const char *const names[] = {
        [RENDER_MATERIAL] = "material", [RENDER_HEIGHT] = "height", [RENDER_WALKABLE] = "walkable"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (strcmp(text, names[index]) == 0) {
            *(render_colouring *)row->target = (render_colouring)index;
            return NULL;
        }
    }
    return "material, height or walkable";
}

const char *read_size(const option_row *row, const char *text) {
    render_options *view = row->target;
    char width[8], height[8], rest;
    if (sscanf(text, "%7[0-9]%*1[xX,]%7[0-9]%c", width, height, &rest) != 2 ||
        read_count(&(option_row){.target = &view->width, .range = row->range}, width) ||
        read_count(&(option_row){.target = &view->height, .range = row->range}, height))
        return "WIDTHxHEIGHT, each";
    return NULL;
}

static const char *read_cut(const option_row *row, const char *text) {
    render_options *view = row->target;
    size_t count = 0;
    view->cut = true;
    return parse_numbers(text, &view->cut_height, 1, &count) && count ? NULL : "a height";
}

static const char *read_area(const option_row *row, const char *text) {
    render_options *view = row->target;
    double corners[4];
    size_t count = 0;
    if (!parse_numbers(text, corners, 4, &count) || count != 4)
        return "two corners in plan, X,Z,X,Z";
    view->focus = true;
    view->focus_min = (vxs_point){fmin(corners[0], corners[2]), -INFINITY, fmin(corners[1], corners[3])};
    view->focus_max = (vxs_point){fmax(corners[0], corners[2]), INFINITY, fmax(corners[1], corners[3])};
    return NULL;
}

void picture_add_options(render_options *view, syntax *options) {
    const option_row rows[] = {
        {"view", "VIEW", "oblique (default), or top: straight down, +x right and +z down", read_view,
         .target = &view->view},
        {"colour", "BY", "material (default), height, or walkable for the agent", read_colouring,
         .target = &view->colouring},
        {"color", "BY", "The same", read_colouring, .target = &view->colouring},
        {"cut", "Y", "Leave out all above this height, to see indoors", read_cut, .target = view},
        {"area", "X,Z,X,Z", "Show only what lies between these two corners", read_area, .target = view},
        {"yaw", "DEGREES", "Where the camera stands: 0 toward +z, 90 toward +x (default 30)", read_number, &view->yaw,
         .range = {-360, 360}},
        {"pitch", "DEGREES", "How steeply it looks down (default 35)", read_number, &view->pitch, .range = {5, 90}},
        {"size", "WxH", "Pixels (default 1280x800)", read_size, view, .range = {RENDER_SIDE_MIN, RENDER_SIDE_MAX}},
    };
    syntax_add(options, rows, COUNT_OF(rows));
}

void picture_check_name(const syntax *options, const char *world, const char *path) {
    if (!path) {
        syntax_refuse_idle(options, "view colour color cut area yaw pitch size", "--picture");
        return;
    }
    refuse_overwriting(options, world, path);
    if (!has_extension(path, ".png"))
        syntax_refuse(options, "pictures are PNG files, so '%s' should end in .png", path);
}

bool picture_save(session *run, const render_options *view, const char *world, const char *path) {
    render_picture picture;
    vxs_error error;
    session_defer_interrupts();
    session_show_stage(run, "Drawing");
    render_options own = *view;
    if (vxs_world_get_info(run->world).frame == VXS_FRAME_UNREAL) {
        own.focus_min = (vxs_point){own.focus_min.x, own.focus_min.z, own.focus_min.y};
        own.focus_max = (vxs_point){own.focus_max.x, own.focus_max.z, own.focus_max.y};
    }
    if (render_world(run->world, &own, &run->runtime, &picture, &error) != VXS_OK)
        return session_fail(run, "%s: %s", world, error.message);
    vxs_status status = vxs_picture_write(picture.pixels, picture.width, picture.height, path, &error);
    free(picture.pixels);
    session_show_stage(run, NULL);
    return status == VXS_OK || session_fail(run, "%s", error.message);
}
