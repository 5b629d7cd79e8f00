#include "base/options.h"

#include <stdint.h>
#include <string.h>

enum { SMALLEST = 8, LARGEST = 4096 };

static uint32_t size_of(const void *given) {
    uint32_t size;
    memcpy(&size, given, sizeof size);
    return size;
}

bool vxsi_options_are_sized(const void *given) {
    return size_of(given) >= SMALLEST && size_of(given) <= LARGEST;
}

bool vxsi_options_read(void *known, size_t known_size, const void *given) {
    if (given) {
        if (!vxsi_options_are_sized(given))
            return false;
        const uint32_t size = size_of(given);
        for (size_t at = known_size; at < size; at++)
            if (((const uint8_t *)given)[at])
                return false;
        memcpy(known, given, size < known_size ? size : known_size);
    }
    memcpy(known, &(uint32_t){(uint32_t)known_size}, sizeof(uint32_t));
    return true;
}

void vxsi_options_write(void *given, const void *known, size_t known_size) {
    const uint32_t size = size_of(given);
    memcpy(given, known, size < known_size ? size : known_size);
    if (size > known_size)
        memset((uint8_t *)given + known_size, 0, size - known_size);
    memcpy(given, &size, sizeof size);
}
