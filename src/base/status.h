// Reporting failures, and reading option structs that may grow.
#ifndef VXSI_STATUS_H
#define VXSI_STATUS_H

#include "voxspan/base.h"

/// Fills `error`, unless it is NULL, and returns `status`.
__attribute__((format(printf, 3, 4))) vxs_status vxsi_fail(vxs_error *error, vxs_status status, const char *format,
                                                           ...);

/// For the statuses that need no more words than their name: no memory, cancelled.
vxs_status vxsi_fail_plainly(vxs_error *error, vxs_status status);

#ifdef __clang_analyzer__
// Static analysis reads one file at a time, so it is told what these return.
#define vxsi_fail(error, status, ...) (vxsi_fail(error, status, __VA_ARGS__), status)
#define vxsi_fail_plainly(error, status) (vxsi_fail_plainly(error, status), status)
#endif

/// Copies as much of the caller's struct over `known` as its leading `size` field says that it has. NULL copies
/// nothing. False if `size` was not set, or if a newer caller set a field that this version does not have.
bool vxsi_options_read(void *known, size_t known_size, const void *given);

#endif
