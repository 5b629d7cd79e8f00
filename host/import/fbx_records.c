#include "import/fbx_records.h"

#include "import/decimal.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    const char *bytes;
    size_t word; ///< The size of a binary record's three counts.
    vxsi_fbx_visitor *visit;
    void *user;
} reader;

static uint64_t load(const char *at, size_t size) {
    uint64_t value = 0;
    memcpy(&value, at, size);
    return value;
}

/// Returns the value's end, or NULL if it is an array, of a type that is not needed, or cut short.
static const char *read_binary_value(const char *at, const char *end, vxsi_fbx_value *value) {
    const char type = *at++;
    const size_t size = type == 'L' || type == 'D' ? 8 : type == 'I' || type == 'S' ? 4 : 0;
    if (!size || size > (size_t)(end - at))
        return NULL;
    const uint64_t bits = load(at, size);
    at += size;
    if (type == 'S') {
        if (bits > (size_t)(end - at))
            return NULL;
        *value = (vxsi_fbx_value){.text = at, .length = (size_t)bits};
        return at + bits;
    }
    value->whole = type == 'I' ? (int32_t)bits : (int64_t)bits;
    value->real = (double)value->whole;
    if (type == 'D')
        memcpy(&value->real, &bits, sizeof bits);
    return at;
}

/// A record is its end's offset, its values' count and size, its name, its values and its children.
static bool visit_binary(const reader *file, size_t at, size_t end, size_t depth) {
    const size_t header = 3 * file->word + 1;
    while (depth <= VXSI_FBX_DEEPEST && end - at >= header) {
        const char *start = file->bytes + at;
        const uint64_t next = load(start, file->word), size = load(start + 2 * file->word, file->word);
        vxsi_fbx_record record = {.name = {.text = start + header, .length = (uint8_t)start[header - 1]},
                                  .depth = depth};
        const size_t values = at + header + record.name.length;
        if (next > end || next < values || size > next - values)
            break;
        const char *value = file->bytes + values, *values_end = value + size;
        for (int index = 0; index < VXSI_FBX_VALUES && value && value < values_end; index++)
            value = read_binary_value(value, values_end, &record.values[index]);
        if (!file->visit(file->user, &record) || !visit_binary(file, values + (size_t)size, (size_t)next, depth + 1))
            return false;
        at = (size_t)next;
    }
    return true;
}

static vxsi_fbx_value read_text_value(const char *at, size_t length) {
    if (*at == '"')
        return (vxsi_fbx_value){.text = at + 1, .length = length - 1};
    vxsi_fbx_value value = {.whole = strtoll(at, NULL, 10)};
    (void)vxsi_decimal_read(at, &value.real);
    return value;
}

/// A record is a name, a colon and values, and then its children in braces.
static bool visit_text(const reader *file) {
    vxsi_fbx_record record = {0};
    size_t depth = 0, count = 0;
    for (const char *at = file->bytes;;) {
        at += strspn(at, " \t\r\n\f,:");
        if (*at == ';') {
            at += strcspn(at, "\r\n");
            continue;
        }
        const size_t length = *at == '"' ? 1 + strcspn(at + 1, "\"") : strcspn(at, " \t\r\n\f,:;{}\"");
        const bool is_name = *at != '"' && at[length + strspn(at + length, " \t")] == ':';
        if (length && !is_name) {
            if (count < VXSI_FBX_VALUES)
                record.values[count++] = read_text_value(at, length);
            at += length + (*at == '"' && at[length]);
            continue;
        }
        if (record.name.length && record.depth <= VXSI_FBX_DEEPEST && !file->visit(file->user, &record))
            return false;
        if (!*at)
            return true;
        depth = *at == '}' ? depth - (depth > 0) : depth + (*at == '{');
        record = (vxsi_fbx_record){.name = {.text = at, .length = length}, .depth = depth};
        count = 0;
        at += length ? length : 1;
    }
}

bool vxsi_fbx_visit(const char *bytes, size_t size, vxsi_fbx_visitor *visit, void *user) {
    static const char mark[] = "Kaydara FBX Binary";
    enum { VERSION_AT = 23, RECORDS_AT = 27, FIRST_WIDE_VERSION = 7500 };
    reader file = {bytes, 0, visit, user};
    if (size < RECORDS_AT || strncmp(bytes, mark, sizeof mark - 1) != 0)
        return visit_text(&file);
    file.word = load(bytes + VERSION_AT, 4) < FIRST_WIDE_VERSION ? 4 : 8;
    return visit_binary(&file, RECORDS_AT, size, 0);
}
