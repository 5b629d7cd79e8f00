// Strings: their characters, and keeping them at the end of their owner's block.
#ifndef VXSI_TEXT_H
#define VXSI_TEXT_H

#include <stdbool.h>
#include <stdint.h>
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

/// The bytes of the printable UTF-8 character that a string starts with, or 0 if it starts with none.
static inline size_t vxsi_text_character(const char *text) {
    static const uint32_t smallest[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    const uint8_t first = (uint8_t)*text;
    if (first < 0xC0 || first >= 0xF8)
        return first >= ' ' && first < 0x7F;
    const size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    uint32_t code = first & 0x7FU >> length;
    for (size_t at = 1; at < length; at++) {
        if ((text[at] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[at] & 0x3F);
    }
    return code >= smallest[length] && code <= 0x10FFFF && (code < 0xD800 || code >= 0xE000) ? length : 0;
}

/// Whether it is UTF-8 of at most `most` bytes, as a name must be to pass through JSON or a binding. NULL is.
static inline bool vxsi_text_is_sound(const char *text, size_t most) {
    size_t at = 0;
    for (size_t length; text && text[at] && at <= most; at += length) {
        const uint8_t first = (uint8_t)text[at];
        length = first < 0x80 ? 1 : first == 0xC2 && (text[at + 1] & 0xC0) == 0x80 ? 2 : vxsi_text_character(text + at);
        if (!length)
            return false;
    }
    return at <= most;
}

#endif
