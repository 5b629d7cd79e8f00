// What the host's generators do alike before they have a volume.
#ifndef VXSI_GENERATE_OPTIONS_H
#define VXSI_GENERATE_OPTIONS_H

#include "voxspan/host.h"

#include <string.h>

/// Copies as much as the leading size says. False if that is unset, or if a field that this version lacks is set.
static inline bool vxsi_generator_options(void *known, size_t known_size, const void *given) {
    const size_t size = given ? *(const uint32_t *)given : known_size;
    for (size_t byte = known_size; byte < size; byte++)
        if (((const uint8_t *)given)[byte])
            return false;
    if (given)
        memcpy(known, given, size < known_size ? size : known_size);
    *(uint32_t *)known = (uint32_t)known_size;
    return size >= sizeof(uint32_t);
}

/// For a failure before `vxs_volume_create`, which would have closed the pager.
static inline void vxsi_storage_abandon(const vxs_volume_options *storage) {
    vxs_volume *unused = NULL;
    if (storage && !vxs_volume_create(storage, &unused, NULL))
        vxs_volume_destroy(unused);
}

#endif
