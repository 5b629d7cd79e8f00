// The box round all that a picture may show.
#include "cli/render_scene.h"

/// Takes in a box of the renderer's frame.
static void widen(vxs_world_info *info, vxs_point min, vxs_point max) {
    const vxs_point low = info->spans ? info->min : min, high = info->spans ? info->max : max;
    info->min = (vxs_point){fmin(low.x, min.x), fmin(low.y, min.y), fmin(low.z, min.z)};
    info->max = (vxs_point){fmax(high.x, max.x), fmax(high.y, max.y), fmax(high.z, max.z)};
    info->spans++;
}

/// Takes in a box that may be turned by any yaw about `pivot`, and rounded outward to the grid.
static void widen_by_turning(vxs_world_info *info, vxs_point min, vxs_point max, vxs_point pivot) {
    const double reach =
        hypot(fmax(max.x - pivot.x, pivot.x - min.x), fmax(max.z - pivot.z, pivot.z - min.z)) + 2 * info->cell;
    widen(info, (vxs_point){pivot.x - reach, min.y - info->height_step, pivot.z - reach},
          (vxs_point){pivot.x + reach, max.y + info->height_step, pivot.z + reach});
}

static void widen_by_object(vxs_world_info *info, const vxs_object_def *def, const vxs_catalog *catalog) {
    vxs_point min = def->min, max = def->max, pivot = point_along(min, point_along(max, min, -1), 0.5);
    if (def->shape == VXS_SHAPE_PIECE) {
        const vxs_piece_type type = vxs_catalog_find(catalog, def->piece);
        min = point_along(def->at, type.min, 1);
        max = point_along(def->at, type.max, 1);
        pivot = def->at;
    }
    view_box(info->frame, &min, &max);
    const double amount = def->amount / vxs_frame_get_metre(info->frame);
    if (def->role == VXS_ROLE_RAISE) {
        min.y = fmax(min.y, info->min.y) + fmin(amount, 0);
        max.y = fmin(max.y, info->max.y) + fmax(amount, 0);
    } else if (def->role == VXS_ROLE_FLATTEN) {
        min.y = max.y = amount;
    }
    widen_by_turning(info, min, max, vxs_point_convert(pivot, info->frame, VXS_FRAME_GLTF));
}

static vxs_world_info view_info(const vxs_world *world) {
    vxs_world_info info = vxs_world_get_info(world);
    info.cell /= vxs_frame_get_metre(info.frame);
    info.height_step /= vxs_frame_get_metre(info.frame);
    view_box(info.frame, &info.min, &info.max);
    return info;
}

vxs_world_info bounds_measure(const vxs_world *world, const render_options *options) {
    vxs_world_info info = view_info(world);
    if (options->before) {
        const vxs_world_info old = view_info(options->before);
        if (old.spans)
            widen(&info, old.min, old.max);
    }
    for (vxs_object id = {0}; options->instance && vxs_object_next(options->instance, &id);) {
        vxs_object_def def = {.size = sizeof def};
        vxs_object_get(options->instance, id, &def);
        if (!def.off && (def.role == VXS_ROLE_SOLID || def.role == VXS_ROLE_RAISE || def.role == VXS_ROLE_FLATTEN))
            widen_by_object(&info, &def, options->catalog);
    }
    return info;
}
