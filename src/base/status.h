// Reporting failures.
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

#endif
