#include "options.h"

#include "message.h"

#include <string.h>

enum { SMALLEST = 8, LARGEST = 4096 };

static uint32_t size_of(const void *given) {
    uint32_t size;
    memcpy(&size, given, sizeof size);
    return size;
}

vxs_status vxsi_sized_check(const void *given, const char *fault, const char *path, vxs_error *error) {
    const uint32_t size = size_of(given);
    return size >= SMALLEST && size <= LARGEST ? VXS_OK : vxsi_fail_file(error, VXS_INVALID, path, "%s", fault);
}

vxs_status vxsi_sized_read(void *known, size_t known_size, const void *given, const char *fault, const char *path,
                           vxs_error *error) {
    if (given) {
        if (vxsi_sized_check(given, fault, path, error))
            return VXS_INVALID;
        const uint32_t size = size_of(given);
        for (size_t at = known_size; at < size; at++)
            if (((const uint8_t *)given)[at])
                return vxsi_fail_file(error, VXS_INVALID, path, "%s", fault);
        memcpy(known, given, size < known_size ? size : known_size);
    }
    memcpy(known, &(uint32_t){(uint32_t)known_size}, sizeof(uint32_t));
    return VXS_OK;
}

void vxsi_options_give(void *given, const void *known, size_t known_size) {
    const uint32_t size = size_of(given);
    memcpy(given, known, size < known_size ? size : known_size);
    if (size > known_size)
        memset((uint8_t *)given + known_size, 0, size - known_size);
    memcpy(given, &size, sizeof size);
}
