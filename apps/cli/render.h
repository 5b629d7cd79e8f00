// A shaded picture of a world, made by casting rays at its spans.
#ifndef CLI_RENDER_H
#define CLI_RENDER_H

#include "voxspan/catalog.h"
#include "voxspan/character.h"

enum { RENDER_SIDE_MIN = 16, RENDER_SIDE_MAX = 8192 };

typedef enum render_view {
    RENDER_OBLIQUE, ///< From `yaw` and `pitch`.
    RENDER_TOP,     ///< Straight down, with +x to the right and +z downward.
} render_view;

typedef enum render_colouring {
    RENDER_MATERIAL, ///< Names such as "grass" or "roof" get their natural colour, others a hue of their own.
    RENDER_HEIGHT,
    RENDER_WALKABLE, ///< Green where `agent` can stand.
    RENDER_CHANGES,  ///< Since `before`: green was added, red removed and yellow repainted.
} render_colouring;

/// Start from RENDER_OPTIONS_DEFAULT. Points and heights are in the world's frame; the camera's angles are in glTF's.
typedef struct render_options {
    uint32_t width, height; ///< Pixels, RENDER_SIDE_MIN to RENDER_SIDE_MAX.
    render_view view;
    render_colouring colouring;
    double yaw;   ///< Degrees about +y. At 0 the camera stands toward +z, at 90 toward +x.
    double pitch; ///< Degrees below the horizon, 5 to 90.
    bool cut;     ///< Leave out all that is above `cut_height`.
    double cut_height;
    bool focus;                   ///< Show only what lies in the box from `focus_min` to `focus_max`.
    vxs_point focus_min;          ///< Its sides may be infinite.
    vxs_point focus_max;          ///< No less than `focus_min`, along each axis.
    const vxs_agent *agent;       ///< For RENDER_WALKABLE. NULL: the default.
    const vxs_world *before;      ///< For RENDER_CHANGES.
    const vxs_instance *instance; ///< Not NULL: the world is drawn with these changes,
    const vxs_catalog *catalog;   ///< whose pieces are of these types.
    const vxs_point *path;        ///< Drawn as a line, with marks at its ends.
    const vxs_leg *legs;          ///< NULL: all are walks.
    double jump_height;           ///< For the arcs of jumps.
    uint32_t path_count;
    bool flies; ///< The line goes straight from point to point, and not along the floor.
} render_options;

#define RENDER_OPTIONS_DEFAULT                                                                                         \
    { .width = 1280, .height = 800, .yaw = 30, .pitch = 35 }

typedef struct render_picture {
    uint8_t *pixels; ///< Red, green and blue bytes, row by row from the top. The caller passes it to free().
    uint32_t width, height;
} render_picture;

/// Uses the jobs and the progress callback of `runtime`, which may be NULL; the picture does not depend on them.
/// Fails with VXS_INVALID (a bad option, or nothing to show), VXS_NO_MEMORY or VXS_CANCELLED, leaving no pixels.
vxs_status render_world(const vxs_world *world, const render_options *options, const vxs_runtime *runtime,
                        render_picture *picture, vxs_error *error);

#endif
