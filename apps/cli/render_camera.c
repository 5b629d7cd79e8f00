// Where the camera stands, and the box that it sees.
#include "cli/render_scene.h"

enum { SURVEY_SIDE = 1024, SURVEY_SPANS = 64 };

static const double BORDER = 0.045;                            // Of the picture's shorter side.
static const double SUN_PITCH = 44, SUN_YAW_FROM_CAMERA = -68; // Degrees.

static vxs_point direction(double yaw, double pitch) {
    yaw *= RENDER_TURN / 360;
    pitch *= RENDER_TURN / 360;
    return (vxs_point){sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
}

static void aim(render_scene *scene) {
    const render_options *options = scene->options;
    bool top = options->view == RENDER_TOP;
    double yaw = top ? 0 : fmod(options->yaw, 360);
    scene->toward_camera = top ? (vxs_point){0, 1, 0} : direction(yaw, options->pitch);
    scene->right = top ? (vxs_point){1, 0, 0} : direction(yaw + 90, 0);
    scene->up = point_cross(scene->toward_camera, scene->right);
    // Maps are lit from the top left, or hills look like hollows.
    scene->toward_sun = top ? direction(-130, SUN_PITCH + 10) : direction(yaw + SUN_YAW_FROM_CAMERA, SUN_PITCH);
}

/// A little larger than the world, so that only a cut starts a ray inside a solid.
static bool choose_box(render_scene *scene) {
    const render_options *options = scene->options;
    const vxs_point spare = {scene->world.cell / 16, scene->world.height_step, scene->world.cell / 16};
    vxs_point min = point_along(scene->world.min, spare, -1), max = point_along(scene->world.max, spare, 1);
    if (options->focus) {
        const vxs_point low = options->focus_min, high = options->focus_max;
        min = (vxs_point){fmax(min.x, low.x), fmax(min.y, low.y), fmax(min.z, low.z)};
        max = (vxs_point){fmin(max.x, high.x), fmin(max.y, high.y), fmin(max.z, high.z)};
    }
    if (options->cut)
        max.y = fmin(max.y, options->cut_height);
    scene->min = min;
    scene->max = max;
    return scene->world.spans > 0 && min.x < max.x && min.y < max.y && min.z < max.z;
}

/// How far things reach from the scene's centre, along the camera's right and up.
typedef struct outline {
    double left, right, low, high;
} outline;

static void include(const render_scene *scene, outline *seen, vxs_point at) {
    vxs_point offset = point_along(at, scene->centre, -1);
    double x = point_dot(offset, scene->right), y = point_dot(offset, scene->up);
    *seen = (outline){clamp_real(x, -INFINITY, seen->left), clamp_real(x, seen->right, INFINITY),
                      clamp_real(y, -INFINITY, seen->low), clamp_real(y, seen->high, INFINITY)};
}

static void include_column(render_scene *scene, const viewer *view, outline *seen, double x, double z) {
    vxs_span spans[SURVEY_SPANS];
    const uint32_t count = view_column(view, (vxs_point){x, 0, z}, spans, SURVEY_SPANS);
    if (count == SURVEY_SPANS)
        spans[count - 1].top = scene->world.max.y;
    for (const vxs_span *span = spans; span < spans + count; span++) {
        if (span->top <= scene->min.y || span->bottom >= scene->max.y)
            continue;
        double top = clamp_real(span->top, scene->min.y, scene->max.y);
        include(scene, seen, (vxs_point){x, clamp_real(span->bottom, scene->min.y, top), z});
        include(scene, seen, (vxs_point){x, top, z});
        scene->lowest = clamp_real(top, -INFINITY, scene->lowest);
        scene->highest = clamp_real(top, scene->highest, INFINITY);
    }
}

/// Most of a box round a level is air, so the frame goes round the columns themselves, or an even sample of them.
static outline survey(render_scene *scene, const viewer *view) {
    const vxs_point min = scene->min, size = point_along(scene->max, min, -1);
    int across = (int)fmin(ceil(size.x / scene->world.cell), SURVEY_SIDE);
    int along = (int)fmin(ceil(size.z / scene->world.cell), SURVEY_SIDE);
    outline seen = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    scene->lowest = INFINITY;
    scene->highest = -INFINITY;
    for (int z = 0; z < along; z++)
        for (int x = 0; x < across; x++)
            include_column(scene, view, &seen, min.x + size.x * (x + 0.5) / across, min.z + size.z * (z + 0.5) / along);
    if (seen.left > seen.right) {
        scene->lowest = min.y;
        scene->highest = scene->max.y;
        for (int corner = 0; corner < 8; corner++)
            include(scene, &seen,
                    (vxs_point){min.x + size.x * (corner & 1), min.y + size.y * (corner >> 1 & 1),
                                min.z + size.z * (corner >> 2)});
    }
    return seen;
}

bool camera_frame(render_scene *scene, const viewer *view) {
    if (!choose_box(scene))
        return false;
    aim(scene);
    scene->centre = scene->min;
    outline seen = survey(scene, view);
    scene->centre = point_along(point_along(scene->centre, scene->right, (seen.left + seen.right) / 2), scene->up,
                                (seen.low + seen.high) / 2);
    double width = scene->options->width, height = scene->options->height, borders = 2 * BORDER * fmin(width, height);
    double column = sqrt(2) * scene->world.cell; // The survey saw only their centres.
    scene->pixel = fmax((seen.right - seen.left + column) / (width - borders),
                        (seen.high - seen.low + column) / (height - borders));
    return true;
}

static void clip_axis(double from, double way, double min, double max, double *nearest, double *furthest) {
    if (way == 0) {
        *furthest = from >= min && from <= max ? *furthest : -INFINITY;
        return;
    }
    *nearest = clamp_real(((way > 0 ? min : max) - from) / way, *nearest, INFINITY);
    *furthest = clamp_real(((way > 0 ? max : min) - from) / way, -INFINITY, *furthest);
}

bool camera_clip(const render_scene *scene, vxs_point from, vxs_point way, double nearest, double furthest,
                 vxs_segment *part) {
    clip_axis(from.x, way.x, scene->min.x, scene->max.x, &nearest, &furthest);
    clip_axis(from.y, way.y, scene->min.y, scene->max.y, &nearest, &furthest);
    clip_axis(from.z, way.z, scene->min.z, scene->max.z, &nearest, &furthest);
    *part = (vxs_segment){point_along(from, way, nearest), point_along(from, way, furthest)};
    return nearest < furthest;
}

bool camera_is_open(const render_scene *scene, const viewer *view, vxs_point from, vxs_point way, double reach) {
    vxs_segment part;
    return !camera_clip(scene, from, way, 0, reach, &part) || view_is_clear(view, part);
}

vxs_point camera_project(const render_scene *scene, vxs_point at) {
    vxs_point offset = point_along(at, scene->centre, -1);
    return (vxs_point){scene->options->width / 2.0 + point_dot(offset, scene->right) / scene->pixel,
                       scene->options->height / 2.0 - point_dot(offset, scene->up) / scene->pixel, 0};
}

vxs_point camera_unproject(const render_scene *scene, double x, double y) {
    vxs_point at = point_along(scene->centre, scene->right, (x - scene->options->width / 2.0) * scene->pixel);
    return point_along(at, scene->up, (scene->options->height / 2.0 - y) * scene->pixel);
}
