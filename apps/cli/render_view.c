// The renderer works in metres with y up, as in glTF, so a level looks the same in every frame. These calls convert.
#include "cli/render_scene.h"

static vxs_point to_world(const viewer *view, vxs_point at) {
    return view->frame ? vxs_point_convert(at, VXS_FRAME_GLTF, view->frame) : at;
}

vxs_point view_point(uint32_t frame, vxs_point at) {
    return frame ? vxs_point_convert(at, frame, VXS_FRAME_GLTF) : at;
}

void view_box(uint32_t frame, vxs_point *min, vxs_point *max) {
    const vxs_point low = view_point(frame, *min), high = view_point(frame, *max);
    const bool is_mirrored = frame == VXS_FRAME_UNITY;
    *min = (vxs_point){is_mirrored ? high.x : low.x, low.y, low.z};
    *max = (vxs_point){is_mirrored ? low.x : high.x, high.y, high.z};
}

uint32_t view_column(const viewer *view, vxs_point at, vxs_span *spans, uint32_t capacity) {
    const double metre = vxs_frame_get_metre(view->frame);
    uint32_t count = 0, kept = 0;
    vxs_column_get(view->query, to_world(view, at), spans, capacity, &count);
    for (uint32_t index = 0; index < count && index < capacity; index++) {
        spans[index].bottom /= metre;
        spans[index].top /= metre;
        if (spans[index].layer & view->layers)
            spans[kept++] = spans[index];
    }
    return kept;
}

vxs_hit view_ray(const viewer *view, vxs_segment ray) {
    vxs_hit hit = {0};
    vxs_ray_cast(view->query, to_world(view, ray.from), to_world(view, ray.to), view->layers, &hit);
    const double metre = vxs_frame_get_metre(view->frame);
    hit.point = view_point(view->frame, hit.point);
    hit.normal = view_point(view->frame, point_along((vxs_point){0}, hit.normal, metre));
    hit.distance /= metre;
    return hit;
}

bool view_is_clear(const viewer *view, vxs_segment ray) {
    bool clear = true;
    vxs_sight_check(view->query, to_world(view, ray.from), to_world(view, ray.to), 0, &clear);
    return clear;
}

bool view_is_walkable(const viewer *view, const vxs_agent *agent, vxs_point at, double within) {
    vxs_floor floor;
    return vxs_floor_find_nearest(view->query, agent, to_world(view, at), within * vxs_frame_get_metre(view->frame),
                                  &floor) == VXS_OK;
}
