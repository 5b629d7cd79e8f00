#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *vxs_version_get(void) {
    return VXS_VERSION;
}

const char *vxs_status_name(vxs_status status) {
    static const char *const names[] = {
        [VXS_OK] = "ok",
        [VXS_PARTIAL] = "partial",
        [VXS_UNREACHABLE] = "unreachable",
        [VXS_NO_FLOOR] = "no floor",
        [VXS_INVALID] = "invalid argument",
        [VXS_TOO_LARGE] = "too large",
        [VXS_NO_MEMORY] = "out of memory",
        [VXS_CANCELLED] = "cancelled",
        [VXS_CORRUPT] = "corrupt",
        [VXS_UNSUPPORTED] = "unsupported",
        [VXS_IO] = "input or output failed",
        [VXS_NOT_LOADED] = "not loaded",
        [VXS_OUT_OF_STEP] = "out of step",
        [VXS_IN_PROGRESS] = "in progress",
        [VXS_AT_LINK] = "at a link",
        [VXS_REFUSED] = "refused",
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown status";
}

/// A long name is cut at a number of bytes, which may leave a part of a character.
static void drop_cut_characters(char *text) {
    char *kept = text;
    while (*text) {
        const unsigned char first = (unsigned char)*text;
        const size_t wanted = 1U + (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
        size_t length = 1;
        while (length < wanted && (text[length] & 0xC0) == 0x80)
            length++;
        if (length == wanted)
            kept = (char *)memmove(kept, text, length) + length;
        text += length;
    }
    *kept = 0;
}

vxs_status(vxsi_fail)(vxs_error *error, vxs_status status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        drop_cut_characters(error->message);
    }
    return status;
}

vxs_status(vxsi_fail_plainly)(vxs_error *error, vxs_status status) {
    return vxsi_fail(error, status, "%s", vxs_status_name(status));
}
