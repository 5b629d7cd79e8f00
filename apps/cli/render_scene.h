// What the parts of the renderer share.
#ifndef CLI_RENDER_SCENE_H
#define CLI_RENDER_SCENE_H

#include "cli/render.h"

#include <math.h>

static const double RENDER_TURN = 6.283185307179586; // Radians.

static inline vxs_point point_along(vxs_point from, vxs_point way, double distance) {
    return (vxs_point){from.x + way.x * distance, from.y + way.y * distance, from.z + way.z * distance};
}

static inline double point_dot(vxs_point a, vxs_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vxs_point point_cross(vxs_point a, vxs_point b) {
    return (vxs_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vxs_point point_unit(vxs_point way) {
    return point_along((vxs_point){0}, way, 1 / sqrt(point_dot(way, way)));
}

/// Unlike fmin and fmax, this needs no call to the C library.
static inline double clamp_real(double value, double low, double high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

/// Linear light, 1 being white.
typedef struct colour {
    float red, green, blue;
} colour;

static inline colour colour_scale(colour shade, double factor) {
    return (colour){shade.red * (float)factor, shade.green * (float)factor, shade.blue * (float)factor};
}

static inline colour colour_add(colour a, colour b) {
    return (colour){a.red + b.red, a.green + b.green, a.blue + b.blue};
}

static inline colour colour_mix(colour a, colour b, double share_of_b) {
    return colour_add(colour_scale(a, 1 - share_of_b), colour_scale(b, share_of_b));
}

typedef struct paint {
    colour base;
    float mottle; // How much it varies from place to place, as grass does and plaster does not.
} paint;

// render_view.c

/// One thread's sight of some layers of a world.
typedef struct viewer {
    vxs_query *query;
    uint32_t frame, layers;
} viewer;

/// From a world's frame to the renderer's.
vxs_point view_point(uint32_t frame, vxs_point at);
void view_box(uint32_t frame, vxs_point *min, vxs_point *max);

/// Returns how many spans it wrote. Those over the first `capacity` of all layers are left out.
uint32_t view_column(const viewer *view, vxs_point at, vxs_span *spans, uint32_t capacity);
vxs_hit view_ray(const viewer *view, vxs_segment ray);
bool view_is_clear(const viewer *view, vxs_segment ray);
bool view_is_walkable(const viewer *view, const vxs_agent *agent, vxs_point at, double within);

/// All is in the renderer's frame. The camera is orthographic.
typedef struct render_scene {
    const render_options *options;
    vxs_world_info world;
    const paint *paints;    // By material.
    vxs_point min, max;     // The box that is shown.
    double lowest, highest; // The range of the tops in it.
    vxs_point centre;       // Of the picture.
    vxs_point right, up, toward_camera, toward_sun;
    double pixel; // Metres.
} render_scene;

// render_camera.c

/// In the renderer's frame, with the box round all that the options show: also the world before, or the instance.
vxs_world_info bounds_measure(const vxs_world *world, const render_options *options);

/// Sets the box, the camera and the sun. False if the box holds no part of the world's bounds.
bool camera_frame(render_scene *scene, const viewer *view);

/// The part of the line through `from` that is in the box, from `nearest` to `furthest` along the unit vector `way`.
/// False if there is none.
bool camera_clip(const render_scene *scene, vxs_point from, vxs_point way, double nearest, double furthest,
                 vxs_segment *part);

/// Whether nothing in the box lies within `reach` of `from` along `way`.
bool camera_is_open(const render_scene *scene, const viewer *view, vxs_point from, vxs_point way, double reach);

/// Pixels from the picture's top left corner, in x and y.
vxs_point camera_project(const render_scene *scene, vxs_point at);
vxs_point camera_unproject(const render_scene *scene, double x, double y);

// render_colour.c

/// From 0xRRGGBB in sRGB.
colour colour_from_hex(uint32_t hex);
void colour_to_bytes(colour shade, uint8_t bytes[3]);
paint paint_for_material(const char *name);
colour paint_at(paint coat, vxs_point at);

/// `share` runs from 0 at the lowest top to 1 at the highest.
colour colour_for_height(double share);

// render_surface.c

/// A span's top, seen with its neighbours.
typedef struct patch {
    int32_t x, z;
    double bottom, top; // Equal in a patch that is not yet in use.
    double slope_x, slope_z;
    double rise; // The tallest step to a neighbour that only stands for a slope.
    bool walkable;
} patch;

/// One side of a cell, seen with the sides that carry its wall on.
typedef struct facet {
    int32_t x, z;
    int side;           // Quarter turns from +x toward +z.
    double bottom, top; // The heights at which this holds. Equal in a facet that is not yet in use.
    vxs_point normal;
    bool is_stepped; // The wall runs at an angle to the grid.
} facet;

enum { PATCHES = 4096 };

/// One worker's way to look at the world. Zero but for the first three is ready.
typedef struct surveyor {
    const render_scene *scene;
    viewer view, before;    // The latter has no query unless changes are shown.
    patch patches[PATCHES]; // The latest ones.
    facet facets[PATCHES];
} surveyor;

typedef struct surface {
    vxs_point normal;
    vxs_point lit_at; // Clear of the steps that stand for a slope, which would shade each other.
    colour albedo;
} surface;

surface surface_at_hit(surveyor *eye, const vxs_hit *hit);

/// The top in the column at `at` that is nearest it in height, if one is within `reach`; else NAN.
double surface_nearest_top(const viewer *view, vxs_point at, double reach);

// render_veil.c

/// The albedo of what a ray has hit, or of the backdrop, as it shows through all that lies before it.
colour veil_surface(const surveyor *eye, vxs_segment ray, const vxs_hit *ground, colour albedo);

// render_tile.c

enum { TILE_PIXELS = 64 };

/// One worker's memory.
typedef struct painter painter;

/// NULL if there is no memory. It borrows `scene` and the queries; pass it to free().
painter *painter_create(const render_scene *scene, viewer view, viewer before);

/// Fills the square of the picture whose top left pixel is (x, y).
void painter_fill_tile(painter *worker, uint32_t x, uint32_t y, render_picture *picture);

// render_path.c

/// Draws the options' path over the finished picture. False if there is no memory.
bool path_draw(const render_scene *scene, const viewer *view, render_picture *picture);

#endif
