// A path over the picture: a line that follows the floor, faint and dotted where it is hidden, with a mark at each end.
#include "cli/render_scene.h"

#include <stdlib.h>

enum { LINE_HEX = 0xF5225F, START_HEX = 0x1668E3, CASING_HEX = 0xFFFFFF, MOST_STEPS = 1 << 15 };

/// How much of a pixel the line and the casing round it cover, 0 to 255.
typedef struct cover {
    uint8_t casing, line;
} cover;

typedef struct pen {
    const render_scene *scene;
    const viewer *view;
    render_picture *picture;
    cover *covers;
    double radius;    // Of the line, in pixels.
    double travelled; // Pixels.
} pen;

/// The pixels within `reach` of `centre`, as [x0, x1) by [y0, y1).
typedef struct pixel_box {
    uint32_t x0, y0, x1, y1;
} pixel_box;

static pixel_box pixels_round(const render_picture *picture, vxs_point centre, double reach) {
    return (pixel_box){(uint32_t)clamp_real(centre.x - reach - 1, 0, picture->width),
                       (uint32_t)clamp_real(centre.y - reach - 1, 0, picture->height),
                       (uint32_t)clamp_real(centre.x + reach + 2, 0, picture->width),
                       (uint32_t)clamp_real(centre.y + reach + 2, 0, picture->height)};
}

static double disc_cover(vxs_point centre, double radius, uint32_t x, uint32_t y) {
    return clamp_real(radius + 0.5 - hypot(x + 0.5 - centre.x, y + 0.5 - centre.y), 0, 1);
}

static void blend(uint8_t *pixel, uint32_t hex, double share) {
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)lrint(pixel[channel] * (1 - share) + (hex >> (16 - 8 * channel) & 255) * share);
}

static void dab(pen *ink, vxs_point centre, double radius, double strength) {
    const double casing = 1.55 * radius;
    pixel_box box = pixels_round(ink->picture, centre, casing);
    for (uint32_t y = box.y0; y < box.y1; y++) {
        for (uint32_t x = box.x0; x < box.x1; x++) {
            cover *old = &ink->covers[(size_t)y * ink->picture->width + x];
            *old = (cover){(uint8_t)fmax(old->casing, 255 * strength * strength * disc_cover(centre, casing, x, y)),
                           (uint8_t)fmax(old->line, 255 * strength * disc_cover(centre, radius, x, y))};
        }
    }
}

/// The line is drawn a little over the floor, where bumps and steps do not hide it.
static vxs_point lift(const render_scene *scene, vxs_point at) {
    at.y += scene->world.cell;
    return at;
}

static void draw_spot(pen *ink, vxs_point at, double floor) {
    const render_scene *scene = ink->scene;
    vxs_point eye_at = lift(scene, (vxs_point){at.x, fmax(at.y, floor), at.z});
    vxs_point centre = camera_project(scene, lift(scene, at));
    bool is_in_box = at.x >= scene->min.x && at.x <= scene->max.x && at.z >= scene->min.z && at.z <= scene->max.z &&
                     floor >= scene->min.y && floor <= scene->max.y;
    if (is_in_box && camera_is_open(scene, ink->view, eye_at, scene->toward_camera, INFINITY))
        dab(ink, centre, ink->radius, 1);
    else if (fmod(ink->travelled, 4.5 * ink->radius) < 1.2 * ink->radius)
        dab(ink, centre, 0.75 * ink->radius, 0.7);
}

/// A segment is straight only in plan; in between, it runs over whatever hills and stairs there are.
static void draw_segment(pen *ink, vxs_point from, vxs_point to) {
    const render_scene *scene = ink->scene;
    const double cell = scene->world.cell;
    vxs_point move = point_along(to, from, -1), last_centre = camera_project(scene, from);
    double length = sqrt(point_dot(move, move));
    int steps = (int)clamp_real(ceil(2 * length / fmin(scene->pixel, cell)), 1, MOST_STEPS);
    double floor = from.y, height = from.y, easing = fmin(length / steps / (1.5 * cell), 1);
    for (int step = 0; step <= steps; step++) {
        vxs_point at = point_along(from, move, (double)step / steps);
        double top = surface_nearest_top(ink->view, (vxs_point){at.x, floor, at.z}, 1 + 2 * cell);
        floor = isnan(top) ? at.y : top;
        height += (floor - height) * easing;
        // The height lags, to smooth the steps, and catches up at the segment's end.
        at.y = height + (to.y - height) * clamp_real(1 - (steps - step) * easing / 2, 0, 1);
        vxs_point centre = camera_project(scene, at);
        ink->travelled += hypot(centre.x - last_centre.x, centre.y - last_centre.y);
        last_centre = centre;
        draw_spot(ink, at, floor);
    }
}

/// A leg that leaves the floor. It bows up in the middle by `rise`.
static void draw_arc(pen *ink, vxs_point from, vxs_point to, double rise) {
    vxs_point move = point_along(to, from, -1), last_centre = camera_project(ink->scene, from);
    int steps = (int)clamp_real(ceil(2 * (sqrt(point_dot(move, move)) + 4 * rise) / ink->scene->pixel), 1, MOST_STEPS);
    for (int step = 0; step <= steps; step++) {
        const double share = (double)step / steps;
        vxs_point at = point_along(from, move, share);
        at.y += 4 * rise * share * (1 - share);
        vxs_point centre = camera_project(ink->scene, at);
        ink->travelled += hypot(centre.x - last_centre.x, centre.y - last_centre.y);
        last_centre = centre;
        draw_spot(ink, at, fmin(at.y, ink->scene->max.y));
    }
}

static void draw_leg(pen *ink, uint32_t index) {
    const render_options *options = ink->scene->options;
    const vxs_point from = view_point(ink->view->frame, options->path[index]);
    const vxs_point to = view_point(ink->view->frame, options->path[index + 1]);
    const uint32_t kind = options->legs ? options->legs[index].kind : VXS_LEG_WALK;
    // A parabola whose top is the jump's height over its start.
    const double height = options->jump_height, rise = to.y - from.y;
    const double bow = (2 * height - rise + 2 * sqrt(height * fmax(height - rise, 0))) / 4;
    if (options->flies || kind > VXS_LEG_DROP)
        draw_arc(ink, from, to, kind == VXS_LEG_JUMP ? fmax(bow, rise / 4) : 0);
    else
        draw_segment(ink, from, to);
}

static void draw_disc(render_picture *picture, vxs_point centre, double radius, uint32_t hex) {
    pixel_box box = pixels_round(picture, centre, radius);
    for (uint32_t y = box.y0; y < box.y1; y++)
        for (uint32_t x = box.x0; x < box.x1; x++)
            blend(picture->pixels + 3 * ((size_t)y * picture->width + x), hex, disc_cover(centre, radius, x, y));
}

/// The start is a blue dot, and the goal a target.
static void draw_marks(const pen *ink, vxs_point from, vxs_point to) {
    vxs_point start = camera_project(ink->scene, lift(ink->scene, from));
    vxs_point goal = camera_project(ink->scene, lift(ink->scene, to));
    draw_disc(ink->picture, start, 4 * ink->radius, CASING_HEX);
    draw_disc(ink->picture, start, 3 * ink->radius, START_HEX);
    draw_disc(ink->picture, goal, 4.4 * ink->radius, CASING_HEX);
    draw_disc(ink->picture, goal, 3.5 * ink->radius, LINE_HEX);
    draw_disc(ink->picture, goal, 1.4 * ink->radius, CASING_HEX);
}

bool path_draw(const render_scene *scene, const viewer *view, render_picture *picture) {
    const vxs_point *points = scene->options->path;
    const uint32_t count = scene->options->path_count;
    const size_t pixels = (size_t)picture->width * picture->height;
    if (count == 0)
        return true;
    pen ink = {scene, view, picture, calloc(pixels, sizeof(cover)), fmax(sqrt((double)pixels) / 480, 1.2), 0};
    if (!ink.covers)
        return false;
    for (uint32_t index = 1; index < count; index++)
        draw_leg(&ink, index - 1);
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        if (ink.covers[pixel].casing) {
            blend(picture->pixels + 3 * pixel, CASING_HEX, ink.covers[pixel].casing / 255.0);
            blend(picture->pixels + 3 * pixel, LINE_HEX, ink.covers[pixel].line / 255.0);
        }
    }
    free(ink.covers);
    draw_marks(&ink, view_point(view->frame, points[0]), view_point(view->frame, points[count - 1]));
    return true;
}
