#include "requests/reply.h"
#include "studio/state.h"

enum { ORIGINS_MAX = 64 };

json_t *op_origins(studio *self, task *doing) {
    request *asked = &doing->asked;
    vxs_point at;
    vxs_span span = {0};
    uint32_t layer = VXS_LAYER_GROUND, count = 0;
    if (!request_get_point(asked, "at", &at) || !request_require(asked, "bottom") || !request_require(asked, "top") ||
        !request_get_number(asked, "bottom", &span.bottom) || !request_get_number(asked, "top", &span.top) ||
        !request_get_layer(asked, "layer", &layer))
        return NULL;
    span.layer = layer;
    const vxs_scene *scene = doing->result->scene ? vxs_scene_file_get_scene(doing->result->scene) : NULL;
    vxs_runtime runtime = task_get_runtime(self, doing);
    runtime.jobs = (vxs_jobs){0}; // The pool may be in the middle of a long bake.
    vxs_origin origins[ORIGINS_MAX];
    vxs_error error;
    if (scene && vxs_scene_find_origins(scene, &runtime, at, &span, origins, ORIGINS_MAX, &count, &error) != VXS_OK)
        return task_fail(doing, &error);
    return json_pack("{so}", "origins", reply_origins(scene, origins, count < ORIGINS_MAX ? count : ORIGINS_MAX));
}
