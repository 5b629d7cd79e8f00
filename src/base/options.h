// The caller's structs that start with their own `size`, and so may be older or newer than this release's.
#ifndef VXSI_OPTIONS_H
#define VXSI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/// False if its `size` was not set, or is beyond reason.
bool vxsi_options_are_sized(const void *given);

/// Copies as much of `given` over `known` as both have. NULL copies nothing. `known` gets its own size, so it can be
/// passed on. False if `given` is not sized, or if a newer caller set a field that this release does not have.
bool vxsi_options_read(void *known, size_t known_size, const void *given);

/// Fills `given`, which is sized, as far as its `size`, and keeps that. Fields that this release lacks become zero.
void vxsi_options_write(void *given, const void *known, size_t known_size);

#endif
