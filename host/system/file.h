// Regular files in, atomic files out.
#ifndef VXSI_SYSTEM_FILE_H
#define VXSI_SYSTEM_FILE_H

#include "voxspan/host.h"

#include <stdio.h>

typedef struct vxsi_input {
    int file;
    size_t size;
} vxsi_input;

/// Opens a regular file of 1 to `limit` bytes. A Git LFS pointer is refused.
vxs_status vxsi_input_open(const char *path, uint64_t limit, vxsi_input *input, vxs_error *error);
void vxsi_input_close(const vxsi_input *input);

/// Fills all of `bytes`. `path` is for the message.
vxs_status vxsi_input_read(const vxsi_input *input, uint64_t offset, void *bytes, size_t size, const char *path,
                           vxs_error *error);

typedef struct vxsi_contents {
    char *bytes; ///< From malloc, with a zero after the last.
    size_t size;
} vxsi_contents;

/// Reads the whole of such a file.
vxs_status vxsi_contents_read(const char *path, uint64_t limit, vxsi_contents *contents, vxs_error *error);

/// Moves `text` past a byte order mark, so it can no longer be freed. UTF-16 and UTF-32 are refused.
vxs_status vxsi_text_begin(const char *path, vxsi_contents *text, vxs_error *error);

bool vxsi_file_exists(const char *path);
bool vxsi_file_is_empty(const char *path);

/// Maps the whole of such a file, read-only, until the loan ends.
vxs_status vxsi_contents_map(const char *path, vxs_loan *loan, vxs_error *error);

/// A file that takes its name only once it is whole.
typedef struct vxsi_output {
    const char *path;
    FILE *stream;
    char *target;    ///< `path` with its links followed.
    char *temporary; ///< NULL for a device or a pipe, which is written in place.
    int failure;     ///< The errno of the first write that failed.
} vxsi_output;

vxs_status vxsi_output_open(vxsi_output *output, const char *path, vxs_error *error);

/// A `vxs_writer` whose `user` is a `vxsi_output`.
bool vxsi_output_write(void *user, const void *bytes, size_t size);

/// Closes the output, and puts it in place if every write went well.
vxs_status vxsi_output_commit(vxsi_output *output, vxs_error *error);

/// Commits the output if the call that filled it returned VXS_OK. Else it discards it, and reports `cause`.
vxs_status vxsi_output_end(vxsi_output *output, vxs_status status, const vxs_error *cause, vxs_error *error);

/// Closes the output, and leaves its path as it was.
void vxsi_output_discard(vxsi_output *output);

#endif
