// Lighting one square of the picture.
//
// A pixel has 2 x 2 samples. Each casts one ray at the sun and one at the sky, in directions that repeat every few
// samples. Averaging over one such period, among samples of the same surface, gives soft light with no grain.
#include "cli/render_scene.h"

#include <stdlib.h>

enum {
    SUN_PERIOD = 3,
    SKY_PERIOD = 7,
    SUN_RAYS = SUN_PERIOD * SUN_PERIOD,
    SKY_RAYS = SKY_PERIOD * SKY_PERIOD,
    APRON = SKY_PERIOD / 2,
    SIDE = 2 * TILE_PIXELS + 2 * APRON,
};

static const double SUN_RADIUS = 0.035; // Radians.
static const double SKY_REACH = 0.045;  // Of the picture's diagonal: what is further does not darken a corner.

typedef struct sample {
    vxs_point at, normal;
    colour albedo;
    bool is_backdrop;
} sample;

/// The shares of the sun and of the sky that are open.
typedef struct light {
    float sun, sky;
} light;

struct painter {
    surveyor eye;
    vxs_point sun_ways[SUN_RAYS];
    vxs_point sky_ways[SKY_RAYS]; // Round +y.
    double sky_reach;
    colour backdrop_top, backdrop_bottom;
    sample samples[SIDE * SIDE];
    light lights[SIDE * SIDE], row_lights[SIDE * SIDE];
};

/// One of `count` points spread evenly over a disc of radius 1, in x and z.
static vxs_point on_disc(int index, int count) {
    const double golden_turn = 0.381966 * RENDER_TURN;
    double radius = sqrt((index + 0.5) / count);
    return (vxs_point){radius * cos(index * golden_turn), 0, radius * sin(index * golden_turn)};
}

/// `local` in a frame whose y is the unit vector `axis`.
static vxs_point turn_to(vxs_point axis, vxs_point local) {
    vxs_point x = point_unit(point_cross(axis, fabs(axis.y) > 0.1 ? (vxs_point){0, 0, 1} : (vxs_point){0, 1, 0}));
    vxs_point way = point_along(point_along((vxs_point){0}, x, local.x), axis, local.y);
    return point_along(way, point_cross(x, axis), local.z);
}

painter *painter_create(const render_scene *scene, viewer view, viewer before) {
    painter *worker = calloc(1, sizeof *worker);
    if (!worker)
        return NULL;
    worker->eye.scene = scene;
    worker->eye.view = view;
    worker->eye.before = before;
    for (int index = 0; index < SUN_RAYS; index++) {
        vxs_point local = point_along((vxs_point){0, 1, 0}, on_disc(index * 4 % SUN_RAYS, SUN_RAYS), SUN_RADIUS);
        worker->sun_ways[index] = turn_to(scene->toward_sun, point_unit(local));
    }
    // Lifting a disc onto a dome weighs the sky as a matt surface does. Rays that would skim the surface are left out.
    for (int index = 0; index < SKY_RAYS; index++) {
        vxs_point way = point_along((vxs_point){0}, on_disc(index * 19 % SKY_RAYS, SKY_RAYS), 0.96);
        worker->sky_ways[index] = (vxs_point){way.x, sqrt(1 - point_dot(way, way)), way.z};
    }
    worker->sky_reach = SKY_REACH * hypot(scene->options->width, scene->options->height) * scene->pixel;
    worker->backdrop_top = colour_from_hex(0xD3E0EC);
    worker->backdrop_bottom = colour_from_hex(0xF3F0EA);
    return worker;
}

/// (x, y) counts samples from the picture's corner.
static void take_sample(painter *worker, int x, int y, sample *out, light *open) {
    const render_scene *scene = worker->eye.scene;
    const viewer *view = &worker->eye.view;
    // The samples of a pixel sit on a turned grid, which gives four shades to edges that are nearly level or upright.
    vxs_point origin = camera_unproject(scene, x / 2.0 + (y & 1 ? 0.125 : 0.375), y / 2.0 + (x & 1 ? 0.375 : 0.125));
    vxs_point way = point_along((vxs_point){0}, scene->toward_camera, -1);
    vxs_segment ray;
    const bool is_in_box = camera_clip(scene, origin, way, -INFINITY, INFINITY, &ray);
    const vxs_hit hit = is_in_box ? view_ray(view, ray) : (vxs_hit){0};
    // A ray that misses lands on a table under the box, which shows the backdrop and the world's shadow.
    vxs_point on_table = point_along(origin, way, (scene->min.y - origin.y) / way.y);
    surface seen = hit.hit ? surface_at_hit(&worker->eye, &hit)
                           : (surface){.normal = {0, 1, 0}, .lit_at = on_table, .albedo = {1, 1, 1}};
    if (is_in_box && !hit.inside)
        seen.albedo = veil_surface(&worker->eye, ray, &hit, seen.albedo);
    *out = (sample){hit.hit ? hit.point : on_table, seen.normal, seen.albedo, !hit.hit};
    x += SUN_PERIOD * SKY_PERIOD;
    y += SUN_PERIOD * SKY_PERIOD;
    vxs_point sun = worker->sun_ways[y % SUN_PERIOD * SUN_PERIOD + x % SUN_PERIOD];
    vxs_point sky = turn_to(seen.normal, worker->sky_ways[y % SKY_PERIOD * SKY_PERIOD + x % SKY_PERIOD]);
    open->sun =
        point_dot(seen.normal, scene->toward_sun) > 0 && camera_is_open(scene, view, seen.lit_at, sun, INFINITY);
    open->sky = camera_is_open(scene, view, seen.lit_at, sky, worker->sky_reach);
}

/// Averages the lights of one period along a row or column, where they are of the same surface as `centre`.
static light average(const painter *worker, const light *lights, int centre, int stride) {
    const render_scene *scene = worker->eye.scene;
    const sample *own = &worker->samples[centre];
    const double tolerance = 2 * scene->pixel + scene->world.cell;
    light sum = {0}, count = {0};
    for (int step = -APRON; step <= APRON; step++) {
        const sample *other = own + step * stride;
        double facing = point_dot(own->normal, other->normal);
        bool is_near = other->is_backdrop == own->is_backdrop &&
                       fabs(point_dot(point_along(other->at, own->at, -1), own->normal)) < tolerance;
        float for_sky = is_near ? (facing > 0.7 ? 1 : 0.3F) : 0;
        float for_sun = is_near && facing > 0.7 && abs(step) <= SUN_PERIOD / 2;
        sum = (light){sum.sun + for_sun * lights[centre + step * stride].sun,
                      sum.sky + for_sky * lights[centre + step * stride].sky};
        count = (light){count.sun + for_sun, count.sky + for_sky};
    }
    return (light){sum.sun / count.sun, sum.sky / count.sky};
}

static colour shade(const render_scene *scene, const sample *seen, light open) {
    static const colour sun = {0.92F, 0.82F, 0.66F}, sky = {0.42F, 0.49F, 0.62F}, bounce = {0.36F, 0.33F, 0.30F};
    double facing = clamp_real(point_dot(seen->normal, scene->toward_sun), 0, 1);
    colour ambient = colour_scale(colour_mix(bounce, sky, 0.5 + 0.5 * seen->normal.y), 0.2 + 0.8 * open.sky);
    colour sum = colour_add(colour_scale(sun, facing * open.sun * (0.75 + 0.25 * open.sky)), ambient);
    return (colour){sum.red * seen->albedo.red, sum.green * seen->albedo.green, sum.blue * seen->albedo.blue};
}

static colour shade_table(colour backdrop, colour tint, light open) {
    backdrop = (colour){backdrop.red * tint.red, backdrop.green * tint.green, backdrop.blue * tint.blue};
    const colour shadow = {0.30F * backdrop.red, 0.33F * backdrop.green, 0.40F * backdrop.blue};
    return colour_mix(backdrop, shadow, 0.25 * (1 - open.sun) + 0.55 * (1 - open.sky));
}

/// `corner` is the pixel's first sample.
static colour mix_pixel(const painter *worker, int corner, colour backdrop) {
    colour sum = {0};
    for (int part = 0; part < 4; part++) {
        int index = corner + part / 2 * SIDE + part % 2;
        const sample *seen = &worker->samples[index];
        light open = average(worker, worker->row_lights, index, SIDE);
        sum = colour_add(sum, seen->is_backdrop ? shade_table(backdrop, seen->albedo, open)
                                                : shade(worker->eye.scene, seen, open));
    }
    return colour_scale(sum, 0.25);
}

void painter_fill_tile(painter *worker, uint32_t x, uint32_t y, render_picture *picture) {
    const int width = (int)fmin(TILE_PIXELS, picture->width - x), height = (int)fmin(TILE_PIXELS, picture->height - y);
    for (int row = 0; row < 2 * (height + APRON); row++) {
        for (int column = 0; column < 2 * (width + APRON); column++)
            take_sample(worker, 2 * (int)x + column - APRON, 2 * (int)y + row - APRON,
                        &worker->samples[row * SIDE + column], &worker->lights[row * SIDE + column]);
        for (int index = row * SIDE + APRON; index < row * SIDE + APRON + 2 * width; index++)
            worker->row_lights[index] = average(worker, worker->lights, index, 1);
    }
    for (int row = 0; row < height; row++) {
        colour backdrop = colour_mix(worker->backdrop_top, worker->backdrop_bottom, (y + row + 0.5) / picture->height);
        uint8_t *pixel = picture->pixels + 3 * ((size_t)(y + row) * picture->width + x);
        for (int column = 0; column < width; column++, pixel += 3)
            colour_to_bytes(mix_pixel(worker, (2 * row + APRON) * SIDE + 2 * column + APRON, backdrop), pixel);
    }
}
