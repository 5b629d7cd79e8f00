// Strings that are kept at the end of their owner's block.
#ifndef VXSI_TEXT_H
#define VXSI_TEXT_H

#include <string.h>

/// With its zero. NULL has none.
static inline size_t vxsi_text_bytes(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

/// Copies it to `*room`, and moves that past it. NULL stays NULL.
static inline const char *vxsi_text_copy(const char *text, char **room) {
    const char *copy = text ? memcpy(*room, text, vxsi_text_bytes(text)) : NULL;
    *room += vxsi_text_bytes(text);
    return copy;
}

#endif
