// The caller's structs that start with their own `size`, by the core's rule. The core does not export its code for it,
// so host_sizes_test holds the two alike.
#ifndef VXSI_HOST_OPTIONS_H
#define VXSI_HOST_OPTIONS_H

#include "voxspan/base.h"

/// Copies as much of `given` over `known` as both have. NULL copies nothing. `known` gets its own size, so it can be
/// passed on. Fails with VXS_INVALID if `size` was not set, or if a field that this release does not have is.
/// `path`, which may be NULL, and the name of `given` are for the message.
#define vxsi_options_take(type, known, given, path, error)                                                             \
    vxsi_sized_read(known, sizeof(type), given, #given ".size must be sizeof(" #type ")", path, error)

/// Fails likewise if the `size` of a struct that is to be filled was not set.
#define vxsi_options_expect(type, given, path, error)                                                                  \
    vxsi_sized_check(given, #given ".size must be sizeof(" #type ")", path, error)

/// Fills such a struct as far as its `size`, and keeps that. Fields that this release lacks become zero.
void vxsi_options_give(void *given, const void *known, size_t known_size);

vxs_status vxsi_sized_read(void *known, size_t known_size, const void *given, const char *fault, const char *path,
                           vxs_error *error);
vxs_status vxsi_sized_check(const void *given, const char *fault, const char *path, vxs_error *error);

#endif
