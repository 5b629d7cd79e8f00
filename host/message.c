#include "message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// The bytes of the printable UTF-8 character that `text` starts with, or 0 if it starts with none.
static size_t character_length(const uint8_t *text, size_t left) {
    static const uint32_t smallest[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0x80)
        return text[0] >= ' ' && text[0] != 0x7F;
    size_t length = text[0] >= 0xF0 ? 4 : text[0] >= 0xE0 ? 3 : 2;
    if (text[0] < 0xC0 || text[0] >= 0xF8 || length > left)
        return 0;
    uint32_t code = text[0] & 0x7FU >> length;
    for (size_t at = 1; at < length; at++) {
        if ((text[at] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[at] & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= smallest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool vxsi_text_escape(char *out, size_t capacity, const char *text, size_t length) {
    size_t at = 0, used = 0;
    while (at < length) {
        size_t bytes = character_length((const uint8_t *)text + at, length - at);
        if (used + (bytes ? bytes : 3) >= capacity)
            break;
        if (bytes)
            memcpy(out + used, text + at, bytes);
        else
            (void)snprintf(out + used, 4, "%%%02X", (uint8_t)text[at]);
        used += bytes ? bytes : 3;
        at += bytes ? bytes : 1;
    }
    out[used] = 0;
    return at == length;
}

void vxsi_report(vxs_error *error, vxs_status status, const char *path, const char *format, ...) {
    enum { LONGEST_PATH = 400 };
    if (!error)
        return;
    char text[sizeof error->message];
    size_t used = 0;
    if (path) {
        // A long path loses its start, so that the file's name and the cause both fit.
        size_t length = strlen(path), cut = length > LONGEST_PATH ? length - LONGEST_PATH : 0;
        while (cut && (path[cut] & 0xC0) == 0x80)
            cut++;
        used = (size_t)snprintf(text, sizeof text, "%s%s: ", cut ? "..." : "", length ? path + cut : "\"\"");
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    error->status = status;
    (void)vxsi_text_escape(error->message, sizeof error->message, text, strlen(text));
}
