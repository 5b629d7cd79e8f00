#include "message.h"
#include "system/file.h"

vxs_status vxs_baker_write_world(const vxs_baker *baker, const char *path, const vxs_runtime *runtime,
                                 vxs_error *error) {
    vxsi_output output;
    const vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    vxs_error cause;
    return vxsi_output_end(&output, vxs_baker_save_world(baker, runtime, vxsi_output_write, &output, &cause), &cause,
                           error);
}

vxs_status vxs_baker_write_cache(const vxs_baker *baker, const char *path, vxs_error *error) {
    vxsi_output output;
    const vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    vxs_error cause;
    return vxsi_output_end(&output, vxs_baker_save_cache(baker, vxsi_output_write, &output, &cause), &cause, error);
}

vxs_status vxs_baker_read_cache(vxs_baker *baker, const char *cache_path, const char *world_path, vxs_error *error) {
    vxs_loan cache, world;
    vxs_status status = vxsi_contents_map(cache_path, &cache, error);
    if (status)
        return status;
    status = vxsi_contents_map(world_path, &world, error);
    if (!status) {
        vxs_error cause;
        status = vxs_baker_load_cache(baker, cache.bytes, cache.size, world.bytes, world.size, &cause);
        if (status)
            vxsi_report(error, status, cache_path, "%s", cause.message);
        world.end(world.user, world.bytes, world.size);
    }
    cache.end(cache.user, cache.bytes, cache.size);
    return status;
}
