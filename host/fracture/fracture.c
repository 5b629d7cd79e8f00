// The public call: it checks the options, and runs the stages.
#include "fracture/body.h"
#include "options.h"

#include <string.h>

static bool is_within(vxs_point point, double reach) {
    return vec_length(vec_of(point.x, point.y, point.z)) <= reach;
}

static bool is_a_name(const char *text) {
    char clean[256];
    return *text && vxsi_text_escape(clean, sizeof clean, text, strlen(text)) && !strcmp(clean, text);
}

static bool settle_options(vxsi_fracture *task) {
    vxs_fracture_options *options = &task->options;
    options->shards = options->shards ? options->shards : 64;
    options->seconds = options->seconds != 0 ? options->seconds : 3;
    options->scale = options->scale != 0 ? options->scale : 1;
    options->strength = options->strength != 0 ? options->strength : 1;
    options->inner_material = options->inner_material ? options->inner_material : "inner";
    if (options->shards > VXS_FRACTURE_SHARDS_MAX)
        return vxsi_fracture_fail(task, VXS_TOO_LARGE, "there can be at most %d shards", VXS_FRACTURE_SHARDS_MAX);
    if (!(options->seconds >= 0.1 && options->seconds <= VXS_FRACTURE_SECONDS_MAX))
        return vxsi_fracture_fail(task, VXS_INVALID, "the animation must last 0.1 to %d seconds",
                                  VXS_FRACTURE_SECONDS_MAX);
    if (!(options->scale > 0 && isfinite(options->scale)))
        return vxsi_fracture_fail(task, VXS_INVALID, "the scale must be a number above 0");
    if (!(options->strength > 0 && options->strength <= 10))
        return vxsi_fracture_fail(task, VXS_INVALID, "the strength must be above 0, and at most 10");
    if ((options->impact && !is_within(*options->impact, 1e9)) || !is_within(options->direction, 1e9))
        return vxsi_fracture_fail(task, VXS_INVALID, "the impact and its direction must be numbers within 1e9");
    if (!is_a_name(options->inner_material))
        return vxsi_fracture_fail(task, VXS_INVALID,
                                  "the inner material's name must be 1 to 255 bytes of printable UTF-8");
    for (uint32_t index = 0; index < options->skip_count; index++)
        if (!options->skip || !options->skip[index])
            return vxsi_fracture_fail(task, VXS_INVALID, "skip[%u] is NULL", index);
    return true;
}

static bool make(vxsi_fracture *task, const char *path) {
    vxsi_solid solid = {0};
    vxsi_shards shards = {0};
    vxsi_film film = {0};
    bool done = vxsi_solid_gather(task, &solid) && vxsi_solid_close(task, &solid) && vxsi_solid_index(task, &solid) &&
                vxsi_shatter(task, &solid, &shards);
    free(solid.facets.items);
    task->info.shards = (uint32_t)shards.count;
    for (size_t index = 0; index < shards.count; index++) {
        task->info.triangles += (uint32_t)shards.items[index].triangles.count;
        task->info.volume += shards.items[index].volume;
    }
    done = done && vxsi_settle(task, &shards, &film) && vxsi_fracture_proceed(task, 1) &&
           vxsi_fracture_export(task, &shards, &film, path);
    free(film.poses.items);
    vxsi_shards_free(&shards);
    return done;
}

vxs_status vxs_mesh_file_fracture(const vxs_mesh_file *model, const char *path, const vxs_fracture_options *options,
                                  const vxs_runtime *runtime, vxs_fracture_info *info, vxs_error *error) {
    if (!model || !path)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "the model or the path is NULL");
    vxsi_fracture task = {.model = model};
    if (vxsi_options_take(vxs_fracture_options, &task.options, options, NULL, error) ||
        vxsi_options_take(vxs_runtime, &task.runtime, runtime, NULL, error))
        return VXS_INVALID;
    const bool done = settle_options(&task) && make(&task, path);
    vxsi_blocks_free(&task.scratch);
    if (done && info)
        *info = task.info;
    if (done)
        return VXS_OK;
    if (!task.error.status)
        vxsi_report(&task.error, VXS_NO_MEMORY, NULL, "out of memory");
    if (error)
        *error = task.error;
    return task.error.status;
}
