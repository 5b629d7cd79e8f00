// What tints a surface: the water over it and, in a picture of changes, what was added, repainted or removed.
#include "cli/render_scene.h"

#include <string.h>

enum { MOST_SPANS = 64 };

static const colour ADDED = {0.06F, 0.52F, 0.14F}, REMOVED = {0.85F, 0.07F, 0.06F}, REPAINTED = {0.90F, 0.62F, 0.05F};

static vxs_point just_behind(const render_scene *scene, const vxs_hit *hit) {
    const vxs_point depth = {hit->normal.x * scene->world.cell, hit->normal.y * scene->world.height_step,
                             hit->normal.z * scene->world.cell};
    return point_along(hit->point, depth, -0.5);
}

/// The span of that layer at a point. Its layer is 0 if there is none.
static vxs_span span_at(viewer view, uint32_t layer, vxs_point at) {
    vxs_span spans[MOST_SPANS];
    view.layers = layer;
    for (uint32_t index = view_column(&view, at, spans, MOST_SPANS); index-- > 0;)
        if (spans[index].bottom <= at.y && at.y < spans[index].top)
            return spans[index];
    return (vxs_span){0};
}

static colour show_water(const render_scene *scene, viewer view, vxs_segment ray, const vxs_hit *ground,
                         colour albedo) {
    static const colour water = {0.05F, 0.24F, 0.42F};
    view.layers = VXS_LAYER_WATER;
    const vxs_hit hit = view_ray(&view, (vxs_segment){ray.from, ground->hit ? ground->point : ray.to});
    if (!hit.hit)
        return albedo;
    const double depth = ground->hit ? ground->distance - hit.distance : INFINITY;
    return scene->options->colouring == RENDER_MATERIAL ? colour_mix(albedo, water, 0.92 - 0.6 * exp(-depth / 1.5))
                                                        : colour_mix(albedo, water, 0.3);
}

/// Each layer is looked at alone, so that water and air walls show through each other.
static colour show_layer(const surveyor *eye, uint32_t layer, vxs_segment ray, const vxs_hit *ground, colour albedo) {
    viewer now = eye->view, before = eye->before;
    now.layers = before.layers = layer;
    const vxs_segment seen = {ray.from, ground->hit ? ground->point : ray.to};
    const vxs_hit hit = layer == VXS_LAYER_GROUND ? *ground : view_ray(&now, seen), old = view_ray(&before, seen);
    if (hit.hit) {
        const vxs_span span = span_at(before, layer, just_behind(eye->scene, &hit));
        if (!span.layer && span_at(now, layer, just_behind(eye->scene, &hit)).layer)
            albedo = colour_mix(albedo, ADDED, layer == VXS_LAYER_GROUND ? 1 : 0.5);
        else if (span.layer && hit.normal.y > 0 && span.top - hit.point.y < eye->scene->world.height_step / 2 &&
                 strcmp(vxs_query_get_material(before.query, span.material).name,
                        vxs_query_get_material(now.query, hit.material).name) != 0)
            albedo = REPAINTED;
    }
    const vxs_point behind = just_behind(eye->scene, &old);
    if (old.hit && span_at(before, layer, behind).layer && !span_at(now, layer, behind).layer)
        albedo = colour_mix(albedo, colour_scale(REMOVED, 0.75 + 0.25 * old.normal.y + 0.12 * old.normal.x), 0.8);
    return albedo;
}

colour veil_surface(const surveyor *eye, vxs_segment ray, const vxs_hit *ground, colour albedo) {
    albedo = show_water(eye->scene, eye->view, ray, ground, albedo);
    for (uint32_t layer = VXS_LAYER_GROUND; eye->before.query && layer <= VXS_LAYER_WATER; layer *= 2)
        albedo = show_layer(eye, layer, ray, ground, albedo);
    return albedo;
}
