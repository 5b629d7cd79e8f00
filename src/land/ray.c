// A ray over the planet. A straight line is a curve on a chart, so it is cast in short stretches.
#include "base/status.h"
#include "land/land.h"

#include <math.h>

enum { LENGTH_MOST = 1024, STRETCH = 12, EVERY_LAYER = VXS_LAYER_GROUND | VXS_LAYER_AIR_WALL | VXS_LAYER_WATER };

static vxs_status cast_stretch(const vxs_land *land, vxs_point from, vxs_point to, uint32_t blocked_by, vxs_hit *hit) {
    const vxsi_patch *patch = vxsi_land_nearest(land, vxsi_point_times(vxsi_point_add(from, to), 0.5), NULL);
    const vxs_chart *chart = patch ? &patch->chart : NULL;
    const vxs_point start = chart ? vxs_chart_from_planet(chart, from) : from;
    const vxs_point end = chart ? vxs_chart_from_planet(chart, to) : to;
    if (!chart || !(vxsi_patch_margin(start) > 0 && vxsi_patch_margin(end) > 0))
        return vxsi_land_clearance(land, from) > 0 && vxsi_land_clearance(land, to) > 0 ? VXS_OK : VXS_NOT_LOADED;
    vxs_query_use_instance(patch->edition->query, patch->edition->instance);
    const vxs_status status = vxs_ray_cast(patch->edition->query, start, end, blocked_by, hit);
    if (hit->hit) {
        hit->point = vxs_chart_to_planet(chart, hit->point);
        hit->normal = vxs_chart_turn_to_planet(chart, hit->point, hit->normal);
    }
    return status;
}

vxs_status vxs_land_cast_ray(const vxs_land *land, vxs_point from, vxs_point to, uint32_t blocked_by, vxs_hit *hit,
                             vxs_error *error) {
    *hit = (vxs_hit){.status = VXS_INVALID};
    const vxs_point way = vxsi_point_less(to, from);
    if (!(vxsi_point_length(way) <= LENGTH_MOST) || !isfinite(vxsi_point_length(from)))
        return vxsi_fail(error, VXS_INVALID, "a ray's ends must be finite, and at most %d m apart", LENGTH_MOST);
    if (blocked_by > EVERY_LAYER)
        return vxsi_fail(error, VXS_INVALID, "blocked_by is no sum of vxs_layer");
    const int stretches = (int)(vxsi_point_length(way) / STRETCH) + 1;
    vxs_status status = VXS_OK;
    for (int stretch = 0; stretch < stretches && status == VXS_OK && !hit->hit; stretch++) {
        status =
            cast_stretch(land, vxsi_point_add(from, vxsi_point_times(way, (double)stretch / stretches)),
                         vxsi_point_add(from, vxsi_point_times(way, (stretch + 1.0) / stretches)), blocked_by, hit);
        // Two patches differ by a cell, so a later stretch may start in what the one before just missed.
        if (hit->inside && stretch > 0)
            hit->inside = false, hit->normal = vxsi_point_times(vxsi_point_unit(way), -1);
    }
    hit->distance = hit->hit ? vxsi_point_distance(from, hit->point) : 0;
    hit->status = status;
    if (status == VXS_INVALID)
        return vxsi_fail(error, status, "the ray is too far above or below the ground");
    return status == VXS_OK ? VXS_OK : vxsi_fail(error, status, "the ray comes to ground that is not there yet");
}
