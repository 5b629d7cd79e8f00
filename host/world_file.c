#include "message.h"
#include "system/file.h"

#include <stdlib.h>
#include <string.h>

vxs_status vxs_world_open(const char *path, const vxs_runtime *runtime, vxs_world **world, vxs_error *error) {
    *world = NULL;
    vxsi_contents contents;
    vxs_status status = vxsi_contents_read(path, SIZE_MAX, &contents, error);
    if (status)
        return status;
    vxs_error cause;
    status = vxs_world_load(contents.bytes, contents.size, runtime, world, &cause);
    free(contents.bytes);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message) : VXS_OK;
}

vxs_status vxs_world_map(const char *path, const vxs_borrow_options *options, const vxs_runtime *runtime,
                         vxs_world **world, vxs_error *error) {
    *world = NULL;
    vxs_loan loan;
    vxs_status status = vxsi_contents_map(path, &loan, error);
    if (status)
        return status;
    vxs_error cause;
    status = vxs_world_borrow(loan, options, runtime, world, &cause);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message) : VXS_OK;
}

typedef struct streamed_file {
    vxsi_input input;
    char path[];
} streamed_file;

static bool read_streamed(void *user, uint64_t offset, void *bytes, size_t size) {
    const streamed_file *file = user;
    return vxsi_input_read(&file->input, offset, bytes, size, file->path, NULL) == VXS_OK;
}

static void close_streamed(void *user) {
    vxsi_input_close(&((streamed_file *)user)->input);
    free(user);
}

vxs_status vxs_stream_open(const char *path, const vxs_stream_options *options, const vxs_runtime *runtime,
                           vxs_stream **stream, vxs_error *error) {
    *stream = NULL;
    const size_t path_bytes = strlen(path) + 1;
    streamed_file *file = malloc(sizeof *file + path_bytes);
    if (!file)
        return vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
    const vxs_status status = vxsi_input_open(path, SIZE_MAX, &file->input, error);
    if (status) {
        free(file);
        return status;
    }
    memcpy(file->path, path, path_bytes);
    const vxs_stream_source source = {.size = sizeof source,
                                      .read = read_streamed,
                                      .close = close_streamed,
                                      .user = file,
                                      .file_size = file->input.size,
                                      .name = file->path};
    return vxs_stream_create(&source, options, runtime, stream, error);
}

vxs_status vxs_world_write(const vxs_world *world, const char *path, const vxs_save_options *options,
                           const vxs_runtime *runtime, vxs_error *error) {
    vxsi_output output;
    vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    vxs_error cause;
    return vxsi_output_end(&output, vxs_world_save(world, options, runtime, vxsi_output_write, &output, &cause), &cause,
                           error);
}
