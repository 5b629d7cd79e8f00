// Errors that name their file, and text from files made safe to show and to store.
#ifndef VXSI_MESSAGE_H
#define VXSI_MESSAGE_H

#include "voxspan/host.h"

/// Writes "PATH: cause" into `error`, unless it is NULL. A NULL `path` is left out.
__attribute__((format(printf, 4, 5))) void vxsi_report(vxs_error *error, vxs_status status, const char *path,
                                                       const char *format, ...);

/// Reports, and yields `status`.
#define vxsi_fail_file(error, status, ...) (vxsi_report(error, status, __VA_ARGS__), status)

/// Copies whole characters of `text` into `out` and ends it with a zero. Control characters, and bytes that are not
/// UTF-8, become %XX. Returns false if not all of it fitted.
bool vxsi_text_escape(char *out, size_t capacity, const char *text, size_t length);

#endif
